/// Objects and their Transforms, for the rest of the engine.
#ifndef JN_SIM_OBJECTS_H
#define JN_SIM_OBJECTS_H

#include "sim/world/scene.h"

static inline jn_object_data *jn_object_at(const jn_sim *sim, jn_slot slot) {
    return jn_chunks_at(&sim->objects, slot);
}

static inline jn_slot jn_slot_of(const jn_object_data *object) {
    return jn_slot_in(object->handle.slot_);
}

/// NULL unless the object is alive or was destroyed in this tick.
static inline jn_object_data *jn_readable(const jn_sim *sim, jn_object object) {
    jn_slot slot = jn_slot_in(object.slot_);
    if (object.id == 0 || slot >= sim->objects.count) return NULL;
    jn_object_data *data = jn_object_at(sim, slot);
    return jn_same(data->handle, object) ? data : NULL;
}

static inline jn_object_data *jn_living(const jn_sim *sim, jn_object object) {
    jn_object_data *data = jn_readable(sim, object);
    return data && data->alive ? data : NULL;
}

/// Notes that something about how the object looks has changed.
static inline void jn_note_new_look(jn_sim *sim, const jn_object_data *object) {
    sim->changes.items[jn_slot_of(object) / JN_BLOCK_SLOTS].looks++;
}

/// Notes that the object's position or rotation has changed.
static inline void jn_note_new_pose(jn_sim *sim, const jn_object_data *object) {
    sim->changes.items[jn_slot_of(object) / JN_BLOCK_SLOTS].poses++;
}

/// The next of `root`'s descendants, parents before children; NULL after the last.
jn_object_data *jn_next_descendant(const jn_sim *sim, const jn_object_data *root,
                                   const jn_object_data *after);
/// Makes the object its parent's last child, or with 0 a root, without touching its Transform.
void jn_link_parent(jn_sim *sim, jn_object_data *object, jn_slot parent);
/// Whether `levels` more levels fit below `parent`.
bool jn_check_depth(jn_scene *scene, const jn_object_data *parent, uint32_t levels);
/// Frees the objects destroyed so far, whose components must have ended.
void jn_free_destroyed(jn_sim *sim);

/// Turns a list of tags into bits, adding those that are new to the scene, and makes room to index
/// one more object under each.
bool jn_open_tags(jn_scene *scene, const char *list, uint64_t *bits);
/// These keep the indexes of living objects. There must be room: see above, and `jn_map_make_room`.
/// An object is unindexed just after it stops being alive.
void jn_index_name(jn_sim *sim, jn_object_data *object);
void jn_index_tags(jn_sim *sim, const jn_object_data *object);
void jn_unindex_name(jn_sim *sim, const jn_object_data *object);
void jn_unindex_tags(jn_sim *sim, const jn_object_data *object);

typedef enum jn_mover {
    JN_MOVED_BY_GAME,
    JN_TELEPORTED,
    JN_MOVED_BY_PHYSICS, ///< The body has moved already, and dynamic descendants stay put.
} jn_mover;

/// Sets the world Transform, and brings the local one, the body and the descendants along.
void jn_move(jn_scene *scene, jn_object_data *object, const jn_transform *world, jn_mover mover);
bool jn_check_transform(jn_scene *scene, const jn_transform *transform);
void jn_set_local_transform(jn_scene *scene, jn_object_data *object, const jn_transform *local);

/// `local` as seen from outside `parent`.
jn_transform jn_compose(const jn_transform *parent, const jn_transform *local);
/// `world` as seen from inside `parent`.
jn_transform jn_relative(const jn_transform *parent, const jn_transform *world);

static inline bool jn_vec3_equal(jn_vec3 a, jn_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool jn_quat_equal(jn_quat a, jn_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline jn_vec3 jn_vec3_abs(jn_vec3 v) {
    return (jn_vec3){jn_abs(v.x), jn_abs(v.y), jn_abs(v.z)};
}

static inline jn_vec3 jn_vec3_limit(jn_vec3 v, float limit) {
    return (jn_vec3){jn_clamp(v.x, -limit, limit), jn_clamp(v.y, -limit, limit),
                     jn_clamp(v.z, -limit, limit)};
}

static inline float jn_vec3_greatest(jn_vec3 v) {
    return jn_max(v.x, jn_max(v.y, v.z));
}

static inline float jn_vec3_least(jn_vec3 v) {
    return jn_min(v.x, jn_min(v.y, v.z));
}

#endif
