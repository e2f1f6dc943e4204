/// Crates: pushed by a cube that is heavy enough, thrown by pads, and never lost.
#include "play/machines.h"

jn_vec3 underside_of_crate(jn_scene *scene, jn_object crate) {
    return jn_vec3_add(jn_position(scene, crate), (jn_vec3){0, -CRATE_SIZE / 2, 0});
}

/// Whether the crate lies on a cube that is too light to move it.
static bool pins_cube(jn_scene *scene, jn_object self, const Crate *crate) {
    const float gap = 0.03f;
    const Director *director = director_of(scene);
    if (director->drops.mass >= crate->mass) return false;
    if (!jn_get(scene, director->cube, jn_character)->grounded) return false;
    float size = cube_size(director->drops.mass);
    jn_vec3 offset = jn_vec3_sub(underside_of_crate(scene, self), feet_of(scene, director->cube));
    bool overlaps = jn_max(jn_abs(offset.x), jn_abs(offset.z)) < (CRATE_SIZE + size) / 2;
    return overlaps && jn_abs(offset.y - size) < gap;
}

static void go_home_if_lost(jn_scene *scene, jn_object self, Crate *crate) {
    const Director *director = director_of(scene);
    jn_vec3 position = jn_position(scene, self);
    CrateEvent event = {
        .fell = position.y < director->watchdog.floor,
        .pins_cube = pins_cube(scene, self, crate),
        .on_plate = plate_under(scene, underside_of_crate(scene, self)).id != 0,
        .cube_respawned = director->progress.respawns != crate->respawns_seen,
        .from_home = horizontal_distance(position, crate->home),
        .from_cube = horizontal_distance(position, jn_position(scene, director->cube)),
    };
    crate->respawns_seen = director->progress.respawns;
    if (!crate_goes_home(event)) return;
    jn_teleport(scene, self, jn_vec3_add(crate->home, (jn_vec3){0, CRATE_SPAWN_HEIGHT, 0}));
    jn_set_velocity(scene, self, (jn_vec3){0, 0, 0});
    crate->flight_end = (jn_timer){0};
    announce(scene, EVENT_CRATE_RETURNS, crate->home);
}

static void bounce_off_pads(jn_scene *scene, jn_object self, Crate *crate) {
    jn_vec3 underside = underside_of_crate(scene, self);
    jn_vec3 velocity = jn_velocity(scene, self);
    JN_EACH (scene, Pad, pad) {
        bool touches = jn_vec3_distance(underside, jn_position(scene, pad)) < PAD_RADIUS;
        if (!touches || jn_timer_left(scene, crate->flight_end) > 0) continue;
        jn_vec3 onwards = jn_vec3_normalize((jn_vec3){velocity.x, 0, velocity.z});
        crate->flight = jn_vec3_scale(onwards, CRATE_FLIGHT_SPEED);
        crate->flight_end = jn_after(scene, CRATE_FLIGHT_SECONDS);
        velocity.y = jn_sqrt(2 * GRAVITY * jn_get(scene, pad, Pad)->height);
        jn_set_velocity(scene, self, velocity);
        announce(scene, EVENT_BOUNCE, underside);
    }
}

static void crate_update(jn_scene *scene, jn_object self, Crate *crate) {
    go_home_if_lost(scene, self, crate);
    bounce_off_pads(scene, self, crate);

    jn_rigid_body body = *jn_get(scene, self, jn_rigid_body);
    bool flying = jn_timer_left(scene, crate->flight_end) > 0;
    bool movable = flying || director_of(scene)->drops.mass >= crate->mass;
    uint32_t locks = JN_LOCK_TURNING | (movable ? 0 : JN_LOCK_X | JN_LOCK_Z);
    jn_vec3 slide = {body.velocity.x, 0, body.velocity.z};
    float speed = jn_vec3_length(slide);

    bool sliding = !flying && speed > CRATE_SPEED / 4;
    if (sliding && !crate->sliding)
        announce(scene, EVENT_CRATE_SLIDES, underside_of_crate(scene, self));
    crate->sliding = sliding;

    // Setting a body wakes it, so a crate that needs no change is left to sleep.
    if (locks == body.locks && !flying && speed <= CRATE_SPEED) return;
    slide = jn_vec3_approach((jn_vec3){0, 0, 0}, slide, movable ? CRATE_SPEED : 0);
    if (flying) slide = crate->flight;
    body.velocity = (jn_vec3){slide.x, body.velocity.y, slide.z};
    body.locks = locks;
    jn_set(scene, self, jn_rigid_body, &body);
}
JN_COMPONENT(Crate, .update = crate_update, .needs = {&jn_rigid_body_component});

void make_crate(jn_scene *scene, jn_object crate, const Thing *thing) {
    jn_vec3 home = jn_vec3_add(thing->at, (jn_vec3){0, CRATE_SIZE / 2, 0});
    jn_teleport(scene, crate, home);
    jn_add(scene, crate, jn_rigid_body, .mass = CRATE_BODY_MASS,
           .locks = JN_LOCK_TURNING | JN_LOCK_X | JN_LOCK_Z);
    // Rounded edges carry the crate over the seams between islands.
    jn_add_collider(scene, crate, .size = {CRATE_SIZE, CRATE_SIZE, CRATE_SIZE}, .rounding = 0.05f,
                    .layer = LAYER_PROP);
    jn_add(scene, crate, Crate, .mass = thing->mass, .home = home);
}
