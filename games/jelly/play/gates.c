/// Gates, which have a gap or a door in them, and the plates that open doors.
#include "play/machines.h"

static bool is_on(jn_scene *scene, jn_object plate, jn_vec3 underside) {
    jn_vec3 middle = jn_position(scene, plate);
    return horizontal_distance(middle, underside) < PLATE_RADIUS &&
           jn_abs(underside.y - middle.y) < PLATE_SLACK;
}

jn_object plate_under(jn_scene *scene, jn_vec3 underside) {
    JN_EACH (scene, Plate, plate) {
        if (is_on(scene, plate, underside)) return plate;
    }
    return (jn_object){0};
}

static int32_t load_on(jn_scene *scene, jn_object plate) {
    const Director *director = director_of(scene);
    bool has_cube = is_on(scene, plate, feet_of(scene, director->cube));
    int32_t load = 0;
    JN_EACH (scene, Crate, crate) {
        if (!is_on(scene, plate, underside_of_crate(scene, crate))) continue;
        load += jn_get(scene, crate, Crate)->mass;
        has_cube = has_cube || cube_stands_on(scene, crate);
    }
    JN_EACH (scene, Stray, drop)
        load += jn_same(jn_get(scene, drop, Stray)->plate, plate);
    return load + (has_cube ? director->drops.mass : 0);
}

static void plate_update(jn_scene *scene, jn_object self, Plate *plate) {
    PlateEvent event = {load_on(scene, self), plate->mass, plate->hold_ticks};
    PlateResult result = plate_rule(plate->state, event);
    plate->state = result.state;
    if (result.effect == PLATE_SINKS) announce(scene, EVENT_PLATE_DOWN, jn_position(scene, self));
    if (result.effect == PLATE_RISES) announce(scene, EVENT_PLATE_UP, jn_position(scene, self));
}
JN_COMPONENT(Plate, .update = plate_update);

void make_plate(jn_scene *scene, jn_object plate, const Thing *thing, jn_object door) {
    float seconds = jn_max(thing->hold, PLATE_HOLD_SECONDS);
    jn_add(scene, plate, Plate, .mass = thing->mass, .door = door,
           .hold_ticks = (int32_t)(seconds * JN_TICKS_PER_SECOND));
}

static bool all_plates_down(jn_scene *scene, jn_object door) {
    JN_EACH (scene, Plate, object) {
        const Plate *plate = jn_get(scene, object, Plate);
        if (jn_same(plate->door, door) && plate->state.ticks_left == 0) return false;
    }
    return true;
}

static bool is_in_doorway(jn_scene *scene, jn_object gate, jn_vec3 point) {
    jn_vec3 local = jn_quat_rotate(jn_quat_inverse(jn_rotation(scene, gate)),
                                   jn_vec3_sub(point, jn_position(scene, gate)));
    return jn_abs(local.x) < DOORWAY_WIDTH / 2 && jn_abs(local.z) < DOORWAY_DEPTH / 2 &&
           local.y > 0 && local.y < GATE_HEIGHT;
}

static void door_update(jn_scene *scene, jn_object self, Door *door) {
    jn_vec3 cube = jn_position(scene, director_of(scene)->cube);
    DoorEvent event = {all_plates_down(scene, self), is_in_doorway(scene, self, cube)};
    DoorResult result = door_rule(door->state, event);
    jn_vec3 sill = jn_position(scene, self);
    if (result.effect == DOOR_OPENS) announce(scene, EVENT_DOOR_OPENS, sill);
    if (result.effect == DOOR_SHUTS) announce(scene, EVENT_DOOR_SHUTS, sill);
    if (result.state.openness != door->state.openness) {
        sill.y -= result.state.openness * (GATE_HEIGHT + GATE_DEPTH / 4);
        jn_set_position(scene, door->panel, sill);
    }
    door->state = result.state;
}
JN_COMPONENT(Door, .update = door_update);

/// A piece of fence, from `bottom` up. Fences do not block the camera.
static void add_fence(jn_scene *scene, jn_object object, float x, float width, float bottom) {
    jn_add_collider(scene, object, .size = {width, GATE_HEIGHT - bottom, GATE_DEPTH},
                    .offset = {x, (GATE_HEIGHT + bottom) / 2, 0}, .layer = LAYER_PROP);
}

static void add_wings(jn_scene *scene, jn_object gate, const Thing *thing) {
    float wing = (thing->width - DOORWAY_WIDTH) / 2;
    jn_set_rotation(scene, gate, jn_quat_euler(JN_DEGREES(thing->turn), 0, 0));
    add_fence(scene, gate, -(DOORWAY_WIDTH + wing) / 2, wing, 0);
    add_fence(scene, gate, (DOORWAY_WIDTH + wing) / 2, wing, 0);
}

void make_door(jn_scene *scene, jn_object gate, const Thing *thing) {
    add_wings(scene, gate, thing);
    jn_object panel = jn_spawn(scene, .name = "door panel", .parent = gate);
    jn_add(scene, panel, jn_rigid_body, .motion = JN_KINEMATIC);
    add_fence(scene, panel, 0, DOORWAY_WIDTH, 0);
    jn_add(scene, gate, Door, .panel = panel);
}

void make_gap(jn_scene *scene, jn_object gate, const Thing *thing) {
    add_wings(scene, gate, thing);
    add_fence(scene, gate, 0, DOORWAY_WIDTH, gap_height(thing->mass));
}
