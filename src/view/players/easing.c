/// Eases the poses that a rollback has corrected. Each such object is shown with its error added
/// back, and the error dies away.
#include "view/players/sofa.h"

/// An error shrinks to 37% in this time.
static const float decay_seconds = 0.05f;
/// Sliding further than this would look worse than a jump.
static const float largest_error = 4;
static const float least_error = 0.001f;

/// A child that goes wherever its parent does is eased in the parent's space.
static jn_slot carrier_of(const jn_object_data *object) {
    return object->moves_freely ? 0 : object->parent;
}

static jn_pose_note note_of(const jn_object_data *object) {
    jn_slot carrier = carrier_of(object);
    const jn_transform *pose = carrier ? &object->local : &object->world;
    return (jn_pose_note){object->handle, object->placements, object->placed_tick,
                          carrier,        pose->position,     pose->rotation};
}

/// Whether the note is of this object, which has not been teleported or reparented since.
static bool applies_to(const jn_pose_note *note, const jn_object_data *object) {
    return jn_same(note->object, object->handle) && note->placements == object->placements &&
           note->placed_tick == object->placed_tick && note->carrier == carrier_of(object);
}

static const jn_pose_note *error_of(const jn_scene *scene, const jn_object_data *object) {
    const jn_easing *easing = &jn_sofa_of(scene)->easing;
    jn_slot slot = jn_slot_of(object);
    if (slot >= easing->errors.count) return NULL;
    return applies_to(&easing->errors.items[slot], object) ? &easing->errors.items[slot] : NULL;
}

static bool is_eased(const jn_scene *scene, const jn_object_data *object) {
    while (!error_of(scene, object)) {
        if (!carrier_of(object)) return false;
        object = jn_object_at(&scene->sim, object->parent);
    }
    return true;
}

static jn_transform add_error(jn_transform pose, const jn_pose_note *error) {
    if (!error) return pose;
    pose.position = jn_vec3_add(pose.position, error->position);
    pose.rotation = jn_quat_mul(error->rotation, pose.rotation);
    return pose;
}

static jn_transform ease(const jn_scene *scene, const jn_object_data *object) {
    jn_transform pose = jn_interpolated_transform(scene, object);
    if (!is_eased(scene, object)) return pose;
    if (!carrier_of(object)) return add_error(pose, error_of(scene, object));
    const jn_object_data *parent = jn_object_at(&scene->sim, object->parent);
    jn_transform plain = jn_interpolated_transform(scene, parent);
    jn_transform eased = ease(scene, parent);
    jn_transform local = add_error(jn_relative(&plain, &pose), error_of(scene, object));
    return jn_compose(&eased, &local);
}

void jn_note_poses(jn_scene *scene) {
    jn_easing *easing = &jn_sofa_of(scene)->easing;
    const jn_sim *sim = &scene->sim;
    easing->tick = sim->tick;
    easing->restores = scene->restores;
    easing->before.count = 0;
    // If memory runs out, the rest just snap.
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        if (!JN_PUSH(&easing->before, note_of(jn_object_at(sim, slot)))) return;
    }
}

static bool is_negligible(const jn_pose_note *error) {
    jn_quat turn = error->rotation;
    return jn_vec3_length(error->position) < least_error &&
           jn_vec3_length((jn_vec3){turn.x, turn.y, turn.z}) < least_error;
}

static void note_correction(jn_scene *scene, const jn_pose_note *before) {
    const jn_object_data *object = jn_living(&scene->sim, before->object);
    if (!object || !applies_to(before, object)) return;
    jn_pose_note error = note_of(object);
    bool is_same = jn_vec3_equal(error.position, before->position) &&
                   jn_quat_equal(error.rotation, before->rotation);
    if (is_same) return;
    jn_transform shown = {before->position, before->rotation, {1, 1, 1}};
    shown = add_error(shown, error_of(scene, object));
    error.position = jn_vec3_sub(shown.position, error.position);
    error.rotation =
        jn_quat_normalize(jn_quat_mul(shown.rotation, jn_quat_inverse(error.rotation)));
    if (jn_vec3_length(error.position) > largest_error) error.object = (jn_object){0};

    jn_easing *easing = &jn_sofa_of(scene)->easing;
    jn_slot slot = jn_slot_of(object);
    if (slot >= easing->errors.count && !JN_RESIZE(&easing->errors, slot + 1)) return;
    easing->errors.items[slot] = error;
    jn_stage_of(scene)->ease = ease;
}

void jn_note_corrections(jn_scene *scene) {
    jn_easing *easing = &jn_sofa_of(scene)->easing;
    bool is_same_moment = easing->tick == scene->sim.tick && easing->restores == scene->restores;
    for (uint32_t i = 0; is_same_moment && i < easing->before.count; i++)
        note_correction(scene, &easing->before.items[i]);
    easing->before.count = 0;
}

void jn_advance_easing(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    if (!stage->ease) return;
    jn_easing *easing = &jn_sofa_of(scene)->easing;
    float kept = jn_exp(-stage->seconds / decay_seconds);
    bool is_easing = false;
    for (uint32_t slot = 0; slot < easing->errors.count; slot++) {
        jn_pose_note *error = &easing->errors.items[slot];
        const jn_object_data *object = jn_living(&scene->sim, error->object);
        if (!object) continue;
        // The cache of meshes knows only the simulation's poses.
        for (const jn_object_data *next = object; next;
             next = jn_next_descendant(&scene->sim, object, next))
            jn_mark_dirty(&stage->world, jn_slot_of(next));
        error->position = jn_vec3_scale(error->position, kept);
        error->rotation = jn_quat_slerp((jn_quat)JN_IDENTITY, error->rotation, kept);
        if (is_negligible(error) || easing->restores != scene->restores)
            error->object = (jn_object){0};
        is_easing |= error->object.id != 0;
    }
    if (is_easing) return;
    easing->errors.count = 0;
    stage->ease = NULL;
}
