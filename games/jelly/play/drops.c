/// Carries out the mass rule: drops appear, are collected, are shed, and come back.
#include "play/machines.h"

/// This much of a turn between neighbours spreads any number of things evenly round a circle.
static const float golden_angle = 2.3999632f;

static jn_vec3 outwards(uint32_t id) {
    return (jn_vec3){jn_sin((float)id * golden_angle), 0, jn_cos((float)id * golden_angle)};
}

static jn_object spawn_resting_drop(jn_scene *scene, uint32_t id, jn_vec3 ground) {
    ground.y += DROP_HOVER;
    jn_object drop = jn_spawn(scene, .name = "drop", .position = ground);
    add_trigger(scene, drop, (Trigger){TRIGGER_DROP, .id = id}, sensor_sphere(DROP_REACH));
    return drop;
}

static void spawn_loose_drop(jn_scene *scene, uint32_t id, jn_vec3 position, jn_vec3 velocity) {
    jn_object drop = jn_spawn(scene, .name = "drop", .position = position);
    jn_add(scene, drop, jn_rigid_body, .mass = DROP_MASS, .velocity = velocity,
           .damping = DROP_DAMPING, .locks = JN_LOCK_TURNING);
    jn_add_collider(scene, drop, .shape = JN_SPHERE, .radius = DROP_RADIUS, .bounce = DROP_BOUNCE,
                    .layer = LAYER_DROP, .mask = LAYER_WORLD | LAYER_PROP);
    Trigger trigger = {TRIGGER_DROP, .id = id, .armed = jn_after(scene, DROP_GRACE_SECONDS)};
    add_trigger(scene, drop, trigger, sensor_sphere(DROP_REACH));
    jn_add(scene, drop, Stray, .kind = STRAY_LOOSE, .expiry = jn_after(scene, DROP_LIFE_SECONDS));
}

/// A shed drop stays on the plate under the cube, or else is tossed behind the cube.
static void spawn_shed_drop(jn_scene *scene, const Director *director, uint32_t id) {
    jn_object plate = plate_under(scene, feet_of(scene, director->cube));
    if (plate.id) {
        jn_vec3 place = jn_vec3_along(jn_position(scene, plate), outwards(id), PLATE_DROP_RING);
        jn_object drop = spawn_resting_drop(scene, id, place);
        jn_add(scene, drop, Stray, .kind = STRAY_ON_PLATE, .plate = plate, .shy = true);
        return;
    }
    jn_vec3 heading = director->movement.heading;
    if (jn_vec3_length(heading) == 0) heading = jn_steer(scene, 0, 1);
    jn_vec3 back = jn_vec3_along(jn_vec3_scale(heading, -1), outwards(id), SHED_SPREAD);
    jn_vec3 velocity = jn_vec3_scale(jn_vec3_normalize(back), SHED_SPEED);
    velocity.y = SHED_LIFT;
    spawn_loose_drop(scene, id, jn_position(scene, director->cube), velocity);
}

static void spawn_returned_drop(jn_scene *scene, uint32_t id, jn_vec3 ground) {
    jn_object drop =
        spawn_resting_drop(scene, id, jn_vec3_along(ground, outwards(id), RETURN_RING_RADIUS));
    jn_get(scene, drop, Trigger)->armed = jn_after(scene, RETURN_GRACE_SECONDS);
    jn_add(scene, drop, Stray, .kind = STRAY_WAITING, .home = jn_position(scene, drop),
           .shy = true);
    announce(scene, EVENT_DROP_RETURNS, jn_position(scene, drop));
}

/// `drop` is the object that the event is about, and `place` is where a placed or returned one
/// goes. Returns `drop`, or the placed one.
static jn_object apply_mass_rule(jn_scene *scene, MassEvent event, jn_object drop, jn_vec3 place) {
    Director *director = director_of(scene);
    MassResult result = mass_rule(director->drops, event);
    if (result.state.mass != director->drops.mass)
        set_cube_mass(scene, director->cube, result.state.mass);
    director->drops = result.state;
    for (int i = 0; i < result.effect_count; i++) {
        uint32_t id = result.effects[i].id;
        jn_vec3 lift = {0, SCATTER_LIFT, 0};
        switch (result.effects[i].kind) {
        case PLACE_DROP:
            drop = spawn_resting_drop(scene, id, place);
            break;
        case REMOVE_DROP:
            if (event.kind == DROP_TOUCHED)
                announce(scene, EVENT_COLLECT, jn_position(scene, drop));
            jn_destroy(scene, drop);
            break;
        case SCATTER_DROP:
            spawn_loose_drop(scene, id, jn_position(scene, director->cube),
                             jn_vec3_along(lift, outwards(id), SCATTER_SPEED));
            break;
        case SHED_DROP:
            spawn_shed_drop(scene, director, id);
            announce(scene, EVENT_SHED, jn_position(scene, director->cube));
            break;
        case RETURN_DROP:
            spawn_returned_drop(scene, id, place);
            break;
        }
    }
    return drop;
}

jn_object place_drop(jn_scene *scene, jn_vec3 at) {
    return apply_mass_rule(scene, (MassEvent){.kind = DROP_PLACED}, (jn_object){0}, at);
}

static void call_waiting_drops(jn_scene *scene) {
    JN_EACH (scene, Stray, drop) {
        Stray *stray = jn_get(scene, drop, Stray);
        if (stray->kind == STRAY_WAITING) *stray = (Stray){STRAY_CALLED, .home = stray->home};
    }
}

void collect_drop(jn_scene *scene, jn_object drop) {
    const Stray *stray = jn_get(scene, drop, Stray);
    if (stray && stray->shy) return;
    if (stray && stray->kind == STRAY_WAITING) call_waiting_drops(scene);
    MassEvent touched = {DROP_TOUCHED, jn_get(scene, drop, Trigger)->id};
    apply_mass_rule(scene, touched, drop, (jn_vec3){0});
}

void shed_drop(jn_scene *scene) {
    apply_mass_rule(scene, (MassEvent){.kind = CUBE_SHED}, (jn_object){0}, (jn_vec3){0});
}

void scatter_drops(jn_scene *scene) {
    apply_mass_rule(scene, (MassEvent){.kind = CUBE_HIT}, (jn_object){0}, (jn_vec3){0});
}

static void return_drop(jn_scene *scene, jn_object drop, jn_vec3 ground) {
    MassEvent lost = {DROP_LOST, jn_get(scene, drop, Trigger)->id};
    apply_mass_rule(scene, lost, drop, ground);
}

void call_strays(jn_scene *scene, jn_vec3 ground) {
    // Each drop respawns as a new stray with a higher id, which this loop will meet too.
    uint32_t last_id = director_of(scene)->drops.last_id;
    JN_EACH (scene, Stray, drop) {
        if (jn_get(scene, drop, Trigger)->id <= last_id) return_drop(scene, drop, ground);
    }
    call_waiting_drops(scene);
}

static void stray_update(jn_scene *scene, jn_object self, Stray *stray) {
    const Director *director = director_of(scene);
    jn_vec3 cube = jn_position(scene, director->cube);
    jn_vec3 here = jn_position(scene, self);
    switch (stray->kind) {
    case STRAY_LOOSE:
        // The checkpoint is the one place that the cube can surely reach.
        if (jn_timer_fired(scene, stray->expiry) || here.y < director->watchdog.floor)
            return_drop(scene, self, director->progress.respawn_point);
        break;
    case STRAY_ON_PLATE:
        if (horizontal_distance(jn_position(scene, stray->plate), cube) > PLATE_LEAVE_RADIUS)
            stray->shy = false;
        break;
    case STRAY_WAITING:
        if (horizontal_distance(here, cube) > RETURN_LEAVE_RADIUS) stray->shy = false;
        break;
    case STRAY_CALLED: {
        jn_vec3 goal = jn_vec3_distance(here, cube) < HOMING_REACH ? cube : stray->home;
        if (jn_vec3_distance(here, goal) > 0)
            jn_set_position(scene, self, jn_vec3_approach(here, goal, HOMING_SPEED * JN_DT));
        break;
    }
    }
}
JN_COMPONENT(Stray, .update = stray_update, .needs = {&Trigger_component});
