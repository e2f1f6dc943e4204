/// Each node's transform, and what it carries.
#include "assets/gltf/fields.h"

#include <string.h>

static void read_transform(jn_gltf *gltf, const jn_json *json, jn_model_node *node) {
    jn_mat4 matrix = {0};
    if (jn_gltf_numbers(gltf, json, "matrix", matrix.m, 16)) {
        jn_mat4 *kept = jn_gltf_keep(gltf, json, 1, sizeof *kept);
        if (kept) *kept = matrix;
        node->matrix = kept;
        node->rest = jn_mat4_to_trs(&matrix);
        return;
    }
    float turn[4] = {0, 0, 0, 1};
    jn_gltf_numbers(gltf, json, "rotation", turn, 4);
    node->rest.rotation = (jn_quat){turn[0], turn[1], turn[2], turn[3]};
    node->rest.translation = jn_gltf_vec3(gltf, json, "translation", (jn_vec3){0});
    node->rest.scale = jn_gltf_vec3(gltf, json, "scale", (jn_vec3){1, 1, 1});
}

static void read_node(jn_gltf *gltf, const jn_json *json, void *item) {
    jn_model_data *model = &gltf->model;
    jn_model_node *node = item;
    node->name = jn_gltf_name(gltf, json);
    node->parent = JN_MODEL_NONE;
    node->mesh = jn_gltf_index(gltf, json, "mesh", model->mesh_count);
    node->skin = jn_gltf_index(gltf, json, "skin", model->skin_count);
    const jn_json *lit = jn_gltf_extension(gltf, json, "KHR_lights_punctual");
    node->light = jn_gltf_index(gltf, lit, "light", model->light_count);
    read_transform(gltf, json, node);
    jn_gltf_read_extras(gltf, json, node);
    if (node->mesh == JN_MODEL_NONE) return;

    const jn_model_mesh *mesh = &model->meshes[node->mesh];
    node->first_weight = model->weight_count;
    model->weight_count += mesh->target_count;
    if (node->skin != JN_MODEL_NONE && mesh->joints_needed > model->skins[node->skin].joint_count) {
        jn_gltf_fail(gltf, json, "meshes[%d] uses joint %u, but skins[%d] has only %u", node->mesh,
                     mesh->joints_needed - 1, node->skin, model->skins[node->skin].joint_count);
    }
}

/// A few bytes of JSON can use a large mesh again, so memory alone does not bound this work.
static void limit_pose_steps(jn_gltf *gltf, const jn_json *list) {
    const jn_model_data *model = &gltf->model;
    uint64_t *mesh_steps = jn_gltf_scratch(gltf, list, model->mesh_count, sizeof *mesh_steps);
    if (!mesh_steps) return;
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
        for (uint32_t i = 0; i < model->meshes[mesh].primitive_count; i++) {
            const jn_model_primitive *primitive = &model->meshes[mesh].primitives[i];
            uint64_t per_index = 1 + primitive->target_count + 4 * primitive->influence_sets;
            mesh_steps[mesh] += primitive->index_count ? primitive->index_count * per_index : 1;
        }
    }
    uint64_t steps = 0;
    for (uint32_t i = 0; i < model->node_count && !gltf->failed; i++) {
        if (model->nodes[i].mesh != JN_MODEL_NONE) steps += mesh_steps[model->nodes[i].mesh];
        if (steps <= JN_GLTF_MAX_POSE_STEPS) continue;
        jn_gltf_fail(gltf, &list->items[i],
                     "posing the model would take more than the limit of %d steps; use fewer "
                     "triangles, morph targets or copies of meshes",
                     JN_GLTF_MAX_POSE_STEPS);
    }
}

static void read_weights(jn_gltf *gltf, const jn_json *list) {
    jn_model_data *model = &gltf->model;
    float *weights = jn_gltf_keep(gltf, list, model->weight_count, sizeof *weights);
    if (!weights) return;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const jn_model_node *node = &model->nodes[i];
        if (node->mesh == JN_MODEL_NONE) continue;
        const jn_model_mesh *mesh = &model->meshes[node->mesh];
        if (mesh->target_count == 0) continue;
        float *own = &weights[node->first_weight];
        memcpy(own, mesh->weights, mesh->target_count * sizeof *own);
        jn_gltf_numbers(gltf, &list->items[i], "weights", own, mesh->target_count);
    }
    model->weights = weights;
}

static void mark_joints(jn_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->model.skin_count && !gltf->failed; i++) {
        const jn_model_skin *skin = &gltf->model.skins[i];
        for (uint32_t joint = 0; joint < skin->joint_count; joint++)
            gltf->nodes[skin->joints[joint]].is_joint = true;
    }
}

void jn_gltf_read_nodes(jn_gltf *gltf) {
    jn_model_data *model = &gltf->model;
    const jn_json *list = jn_json_member(gltf->root, "nodes");
    if (!list) return;
    gltf->nodes =
        jn_gltf_list(gltf, list, jn_gltf_keep, sizeof *gltf->nodes, read_node, &model->node_count);
    model->nodes = gltf->nodes;
    limit_pose_steps(gltf, list);
    read_weights(gltf, list);
    mark_joints(gltf);
}
