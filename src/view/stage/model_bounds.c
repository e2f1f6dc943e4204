/// Boxes around posed parts, for culling.
///
/// A skinned vertex is a weighted mean of where each of its joints would put it. So it lies within
/// any box that holds every joint's own box, whatever the pose.
#include "view/stage/stage.h"

static jn_bounds moved(jn_bounds box, float growth, const jn_mat4 *matrix) {
    jn_vec3 half = jn_vec3_add(box.half, (jn_vec3){growth, growth, growth});
    const float halves[] = {half.x, half.y, half.z};
    jn_vec3 reach = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        const float *column = &matrix->m[4 * axis];
        jn_vec3 spread = jn_vec3_abs((jn_vec3){column[0], column[1], column[2]});
        reach = jn_vec3_along(reach, spread, halves[axis]);
    }
    return (jn_bounds){jn_mat4_point(matrix, box.center), reach};
}

static jn_vec3 greater(jn_vec3 a, jn_vec3 b) {
    return (jn_vec3){jn_max(a.x, b.x), jn_max(a.y, b.y), jn_max(a.z, b.z)};
}

static jn_bounds joined(jn_bounds a, jn_bounds b) {
    if (a.half.x < 0) return b;
    jn_vec3 high = greater(jn_vec3_add(a.center, a.half), jn_vec3_add(b.center, b.half));
    jn_vec3 depth = greater(jn_vec3_sub(a.half, a.center), jn_vec3_sub(b.half, b.center));
    return (jn_bounds){jn_vec3_scale(jn_vec3_sub(high, depth), 0.5f),
                       jn_vec3_scale(jn_vec3_add(high, depth), 0.5f)};
}

jn_bounds jn_bounds_of_part(const jn_pose *pose, uint32_t node, const jn_model_part *part) {
    const jn_model_node *owner = &pose->model->nodes[node];
    const jn_model_mesh *mesh = &pose->model->meshes[owner->mesh];
    float growth = 0;
    for (uint32_t i = 0; part->morph_reach && i < mesh->target_count; i++)
        growth += jn_abs(pose->weights[owner->first_weight + i]) * part->morph_reach[i];
    if (owner->skin == JN_MODEL_NONE || !part->joint_boxes) {
        return moved(part->box, growth, &pose->worlds[node]);
    }
    const jn_mat4 *joints = &pose->joints[pose->model->skins[owner->skin].first_joint];
    jn_bounds box = {.half = {-1, -1, -1}};
    for (uint32_t i = 0; i < mesh->joints_needed; i++) {
        if (part->joint_boxes[i].half.x < 0) continue;
        box = joined(box, moved(part->joint_boxes[i], growth, &joints[i]));
    }
    return box;
}
