/// Morphs and skins vertices, and measures the result.
#include "sim/pose/pose.h"

#include <math.h>

static jn_vec3 morph(const jn_model_primitive *primitive, const float *weights, uint32_t vertex) {
    jn_vec3 position = primitive->positions[vertex];
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        const jn_vec3 *offsets = primitive->targets[i].positions;
        if (weights[i] == 0 || !offsets) continue;
        position = jn_vec3_along(position, offsets[vertex], weights[i]);
    }
    return position;
}

static jn_vec3 skin(const jn_model_primitive *primitive, const jn_mat4 *joints, uint32_t vertex,
                    jn_vec3 position) {
    const jn_model_influences *sets =
        &primitive->influences[(size_t)vertex * primitive->influence_sets];
    jn_vec3 sum = {0};
    for (uint32_t set = 0; set < primitive->influence_sets; set++) {
        for (int i = 0; i < 4; i++) {
            float weight = sets[set].weights[i];
            if (weight == 0) continue;
            sum = jn_vec3_along(sum, jn_mat4_point(&joints[sets[set].joints[i]], position), weight);
        }
    }
    return sum;
}

jn_vec3 jn_pose_vertex(const jn_pose *pose, uint32_t node, const jn_model_primitive *primitive,
                       uint32_t vertex) {
    const jn_model_node *owner = &pose->model->nodes[node];
    jn_vec3 position = morph(primitive, &pose->weights[owner->first_weight], vertex);
    if (owner->skin == JN_MODEL_NONE || primitive->influence_sets == 0) {
        return jn_mat4_point(&pose->worlds[node], position);
    }
    const jn_mat4 *joints = &pose->joints[pose->model->skins[owner->skin].first_joint];
    return skin(primitive, joints, vertex, position);
}

static void enclose(jn_pose_extent *extent, jn_vec3 point) {
    if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) extent->overflowed = true;
    jn_vec3 min = extent->min;
    jn_vec3 max = extent->max;
    extent->min = (jn_vec3){jn_min(min.x, point.x), jn_min(min.y, point.y), jn_min(min.z, point.z)};
    extent->max = (jn_vec3){jn_max(max.x, point.x), jn_max(max.y, point.y), jn_max(max.z, point.z)};
}

static void measure_node(const jn_pose *pose, uint32_t node, jn_pose_extent *extent) {
    int32_t mesh_index = pose->model->nodes[node].mesh;
    if (mesh_index == JN_MODEL_NONE) return;
    const jn_model_mesh *mesh = &pose->model->meshes[mesh_index];
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const jn_model_primitive *primitive = &mesh->primitives[i];
        if (primitive->topology != JN_MODEL_TRIANGLES) continue;
        extent->triangles += primitive->index_count / 3;
        for (uint32_t corner = 0; corner < primitive->index_count; corner++)
            enclose(extent, jn_pose_vertex(pose, node, primitive, primitive->indices[corner]));
    }
}

jn_pose_extent jn_pose_measure(const jn_pose *pose, int32_t scene) {
    jn_pose_extent extent = {.min = {INFINITY, INFINITY, INFINITY},
                             .max = {-INFINITY, -INFINITY, -INFINITY}};
    for (jn_node_walk walk = {0}; jn_walk_nodes(pose->model, scene, &walk);)
        measure_node(pose, walk.node, &extent);
    return extent.triangles ? extent : (jn_pose_extent){0};
}
