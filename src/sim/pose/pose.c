/// A pose's storage, and its matrices.
#include "sim/pose/pose.h"

#include <stdlib.h>

bool jn_walk_nodes(const jn_model_data *model, int32_t scene, jn_node_walk *walk) {
    if (scene == JN_MODEL_NONE || walk->root_ == model->scenes[scene].root_count) return false;
    const jn_model_node *root = &model->nodes[model->scenes[scene].roots[walk->root_]];
    walk->node = model->order[root->first_in_order + walk->below_];
    if (++walk->below_ == root->subtree_size)
        *walk = (jn_node_walk){walk->node, walk->root_ + 1, 0};
    return true;
}

bool jn_pose_bind(jn_pose *pose, const jn_model_data *model) {
    size_t matrices = (size_t)model->node_count + model->joint_count;
    size_t size = matrices * sizeof(jn_mat4) + model->node_count * sizeof(jn_trs) +
                  model->weight_count * sizeof(float) + model->node_count * sizeof(bool);
    if (!jn_array_reserve(&pose->memory_, 1, size + 1)) return false;
    pose->model = model;
    pose->worlds = pose->memory_.items;
    pose->joints = pose->worlds + model->node_count;
    pose->locals = (jn_trs *)(pose->joints + model->joint_count);
    pose->weights = (float *)(pose->locals + model->node_count);
    pose->edited = (bool *)(pose->weights + model->weight_count);
    jn_pose_reset(pose);
    return true;
}

bool jn_pose_copy(jn_pose *pose, const jn_pose *other) {
    if (!jn_pose_bind(pose, other->model)) return false;
    memcpy(pose->locals, other->locals, jn_pose_float_count(pose->model) * sizeof(float));
    return true;
}

jn_pose *jn_pose_create(const jn_model_data *model) {
    jn_pose *pose = calloc(1, sizeof *pose);
    if (!pose || !jn_pose_bind(pose, model)) {
        free(pose);
        return NULL;
    }
    jn_pose_update(pose);
    return pose;
}

void jn_pose_destroy(jn_pose *pose) {
    if (pose) jn_array_free(&pose->memory_);
    free(pose);
}

void jn_pose_reset(jn_pose *pose) {
    const jn_model_data *model = pose->model;
    for (uint32_t i = 0; i < model->node_count; i++)
        pose->locals[i] = model->nodes[i].rest;
    for (uint32_t i = 0; i < model->weight_count; i++)
        pose->weights[i] = model->weights[i];
    memset(pose->edited, 0, model->node_count * sizeof(bool));
}

void jn_pose_update(jn_pose *pose) {
    const jn_model_data *model = pose->model;
    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t index = model->order[i];
        const jn_model_node *node = &model->nodes[index];
        jn_mat4 local = jn_pose_local_matrix(pose, index);
        bool is_root = node->parent == JN_MODEL_NONE;
        pose->worlds[index] = is_root ? local : jn_mat4_mul(&pose->worlds[node->parent], &local);
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const jn_model_skin *skin = &model->skins[i];
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            pose->joints[skin->first_joint + joint] =
                jn_mat4_mul(&pose->worlds[skin->joints[joint]], &skin->inverse_binds[joint]);
        }
    }
}
