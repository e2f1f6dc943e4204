/// Transforms. World ones are kept up to date at every change, so reading one costs nothing.
#include "sim/world/check.h"
#include "sim/world/pools.h"
#include "sim/world/subsystem.h"

JN_DESCRIBE_BUILT_IN(jn_transform, "Transform", (jn_vec3, position), (jn_quat, rotation),
                     (jn_vec3, scale));

static void describe(jn_component_desc *desc) {
    desc->type = JN_TYPE(jn_transform);
}
const jn_component jn_transform_component = {describe};

jn_transform jn_compose(const jn_transform *parent, const jn_transform *local) {
    jn_vec3 offset = jn_quat_rotate(parent->rotation, jn_vec3_mul(local->position, parent->scale));
    // The limits keep a deep hierarchy of legal values from multiplying up to infinity.
    return (jn_transform){
        .position = jn_vec3_limit(jn_vec3_add(parent->position, offset), JN_MAX_COORDINATE),
        .rotation = jn_quat_normalize(jn_quat_mul(parent->rotation, local->rotation)),
        .scale = jn_vec3_limit(jn_vec3_mul(parent->scale, local->scale), JN_MAX_SCALE),
    };
}

/// A scale of zero cannot be inverted, so the value is then kept.
static float unscale(float value, float scale) {
    return jn_abs(scale) < 1e-12f ? value : value / scale;
}

static jn_vec3 unscale_vec3(jn_vec3 v, jn_vec3 scale) {
    return (jn_vec3){unscale(v.x, scale.x), unscale(v.y, scale.y), unscale(v.z, scale.z)};
}

jn_transform jn_relative(const jn_transform *parent, const jn_transform *world) {
    jn_quat inverse = jn_quat_inverse(parent->rotation);
    jn_vec3 offset = jn_quat_rotate(inverse, jn_vec3_sub(world->position, parent->position));
    return (jn_transform){
        .position = unscale_vec3(offset, parent->scale),
        .rotation = jn_quat_normalize(jn_quat_mul(inverse, world->rotation)),
        .scale = unscale_vec3(world->scale, parent->scale),
    };
}

/// Call before any change to the world Transform: it keeps the old one, for interpolation.
static inline void note_move(jn_scene *scene, jn_object_data *object) {
    jn_note_new_pose(&scene->sim, object);
    if (object->moved_tick == scene->sim.tick) return;
    object->moved_tick = scene->sim.tick;
    object->previous = object->world;
}

/// Whether the object has no parent, children or body to update when it moves.
static inline bool is_standalone(const jn_object_data *object) {
    return !object->parent && !object->first_child && !object->has_body;
}

static void report_moved_body(jn_scene *scene, jn_object_data *object, const jn_transform *before) {
    const jn_subsystems *attached = &scene->sim.subsystems;
    for (uint32_t i = 0; i < attached->count; i++) {
        const jn_subsystem *subsystem = attached->items[i].subsystem;
        if (subsystem->body_moved) subsystem->body_moved(scene, object, before);
    }
}

static void set_world(jn_scene *scene, jn_object_data *object, const jn_transform *world,
                      jn_mover mover) {
    uint32_t tick = scene->sim.tick;
    if (mover == JN_TELEPORTED) {
        object->placed_tick = tick;
        object->placements++;
    }
    note_move(scene, object);
    if (!jn_vec3_equal(world->scale, object->world.scale)) jn_note_new_look(&scene->sim, object);
    jn_transform before = object->world;
    object->world = *world;
    if (object->has_body && mover != JN_MOVED_BY_PHYSICS) report_moved_body(scene, object, &before);
}

static void move_descendants(jn_scene *scene, jn_object_data *root, jn_mover mover) {
    jn_sim *sim = &scene->sim;
    for (jn_object_data *next = root; (next = jn_next_descendant(sim, root, next));) {
        const jn_transform *parent = &jn_object_at(sim, next->parent)->world;
        if (mover == JN_MOVED_BY_PHYSICS && next->moves_freely) {
            next->local = jn_relative(parent, &next->world);
            continue;
        }
        jn_transform world = jn_compose(parent, &next->local);
        set_world(scene, next, &world, mover == JN_TELEPORTED ? mover : JN_MOVED_BY_GAME);
    }
}

/// Changes only the parts of the local Transform that have moved, so the others gather no rounding.
static void update_local(const jn_sim *sim, jn_object_data *object, const jn_transform *world) {
    jn_transform local = jn_relative(&jn_object_at(sim, object->parent)->world, world);
    const jn_transform *now = &object->world;
    if (!jn_vec3_equal(world->position, now->position)) object->local.position = local.position;
    if (!jn_quat_equal(world->rotation, now->rotation)) object->local.rotation = local.rotation;
    if (!jn_vec3_equal(world->scale, now->scale)) object->local.scale = local.scale;
}

void jn_move(jn_scene *scene, jn_object_data *object, const jn_transform *world, jn_mover mover) {
    if (object->parent) {
        update_local(&scene->sim, object, world);
    } else {
        object->local = *world;
    }
    set_world(scene, object, world, mover);
    if (object->first_child) move_descendants(scene, object, mover);
}

bool jn_check_transform(jn_scene *scene, const jn_transform *transform) {
    return jn_check_vec3(scene, "position", transform->position, JN_MAX_COORDINATE) &&
           jn_check_rotation(scene, transform->rotation) &&
           jn_check_vec3(scene, "scale", transform->scale, JN_MAX_SCALE);
}

void jn_set_local_transform(jn_scene *scene, jn_object_data *object, const jn_transform *local) {
    object->local = *local;
    object->local.rotation = jn_quat_normalize(local->rotation);
    jn_transform world = object->local;
    if (object->parent) {
        world = jn_compose(&jn_object_at(&scene->sim, object->parent)->world, &object->local);
    }
    set_world(scene, object, &world, JN_MOVED_BY_GAME);
    move_descendants(scene, object, JN_MOVED_BY_GAME);
}

jn_vec3 jn_position(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_position", object);
    return data ? data->world.position : (jn_vec3){0, 0, 0};
}

jn_quat jn_rotation(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_rotation", object);
    return data ? data->world.rotation : (jn_quat)JN_IDENTITY;
}

jn_vec3 jn_scale(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_scale", object);
    return data ? data->world.scale : (jn_vec3){1, 1, 1};
}

static inline void set_position(jn_scene *scene, const char *call, jn_object object,
                                jn_vec3 position, jn_mover mover) {
    jn_object_data *data = jn_begin_object_change(scene, call, object);
    if (!data || !jn_check_vec3(scene, "position", position, JN_MAX_COORDINATE)) return;
    if (mover == JN_MOVED_BY_GAME && is_standalone(data)) {
        note_move(scene, data);
        data->local.position = data->world.position = position;
        return;
    }
    jn_transform world = data->world;
    world.position = position;
    jn_move(scene, data, &world, mover);
}

void jn_set_position(jn_scene *scene, jn_object object, jn_vec3 position) {
    set_position(scene, "jn_set_position", object, position, JN_MOVED_BY_GAME);
}

void jn_teleport(jn_scene *scene, jn_object object, jn_vec3 position) {
    set_position(scene, "jn_teleport", object, position, JN_TELEPORTED);
}

void jn_set_rotation(jn_scene *scene, jn_object object, jn_quat rotation) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_set_rotation", object);
    if (data && is_standalone(data) && jn_is_unit_quat(rotation)) {
        note_move(scene, data);
        data->local.rotation = data->world.rotation = rotation;
        return;
    }
    if (!data || !jn_check_rotation(scene, rotation)) return;
    jn_transform world = data->world;
    world.rotation = jn_quat_normalize(rotation);
    jn_move(scene, data, &world, JN_MOVED_BY_GAME);
}

void jn_set_scale(jn_scene *scene, jn_object object, jn_vec3 scale) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_set_scale", object);
    if (!data || !jn_check_vec3(scene, "scale", scale, JN_MAX_SCALE)) return;
    jn_transform world = data->world;
    world.scale = scale;
    jn_move(scene, data, &world, JN_MOVED_BY_GAME);
}
