/// An object's whole pose as ticks see it. The last one is kept, so that reading each of a model's
/// nodes in turn poses the model once.
#include "sim/pose/models.h"
#include "sim/world/check.h"

static bool same_place(const jn_transform *a, const jn_transform *b) {
    return jn_vec3_equal(a->position, b->position) && jn_quat_equal(a->rotation, b->rotation) &&
           jn_vec3_equal(a->scale, b->scale);
}

const jn_pose *jn_current_pose(jn_scene *scene, const jn_object_data *object) {
    const jn_sim *sim = &scene->sim;
    const jn_model_state *model = jn_model_of(sim, object);
    jn_pose_blender *blender = scene->poses;
    const jn_pose_key *old = &blender->key;
    jn_pose_key key = {
        .object = object->handle.id,
        .tick = sim->tick,
        .rewinds = scene->restores + scene->rollbacks,
        .animated = jn_data_of(sim, object, &jn_animator_component) != NULL,
        .place = object->world,
    };
    if (old->object == key.object && old->tick == key.tick && old->rewinds == key.rewinds &&
        old->animated == key.animated && same_place(&old->place, &key.place)) {
        return &blender->pose;
    }
    jn_forget_current_pose(scene);
    if (!jn_animate_pose(sim, object, jn_model_data_of(model->asset), 0, blender)) {
        jn_fail_memory(scene);
        return NULL;
    }
    if (model->edits.count) model->apply_edits(sim, model, &object->world, 0, &blender->pose);
    jn_pose_update(&blender->pose);
    blender->key = key;
    return &blender->pose;
}
