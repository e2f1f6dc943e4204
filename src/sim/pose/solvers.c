/// The geometry of posing a node, aiming one, and two-bone IK. Each works in a parent's space, so
/// that scaled and mirrored skeletons need no cases of their own.
#include "sim/pose/edits.h"
#include "sim/world/objects.h"

static const jn_quat no_turn = JN_IDENTITY;
static const float tiny = 1e-6f;

static jn_transform parent_in_world(const jn_pose *pose, const jn_transform *place, uint32_t node) {
    jn_mat4 matrix = jn_mat4_identity();
    for (int32_t above = pose->model->nodes[node].parent; above != JN_MODEL_NONE;
         above = pose->model->nodes[above].parent) {
        jn_mat4 local = jn_pose_local_matrix(pose, (uint32_t)above);
        matrix = jn_mat4_mul(&local, &matrix);
    }
    jn_transform in_model = jn_transform_of_trs(jn_mat4_to_trs(&matrix));
    return jn_compose(place, &in_model);
}

static jn_vec3 point_inside(const jn_transform *space, jn_vec3 point) {
    return jn_relative(space, &(jn_transform){point, no_turn, {1, 1, 1}}).position;
}

static jn_vec3 perpendicular_to(jn_vec3 direction) {
    jn_vec3 other = jn_abs(direction.x) < 0.7f ? (jn_vec3){1, 0, 0} : (jn_vec3){0, 1, 0};
    return jn_vec3_normalize(jn_vec3_cross(direction, other));
}

/// The shortest turn from one direction towards another, by no more than `limit`.
static jn_quat turn_towards(jn_vec3 from, jn_vec3 to, float limit) {
    from = jn_vec3_normalize(from);
    to = jn_vec3_normalize(to);
    jn_vec3 axis = jn_vec3_cross(from, to);
    float sine = jn_vec3_length(axis);
    float cosine = jn_vec3_dot(from, to);
    if (sine < tiny && cosine >= 0) return no_turn;
    if (sine < tiny) axis = perpendicular_to(from);
    return jn_quat_axis_angle(jn_vec3_normalize(axis), jn_min(jn_atan2(sine, cosine), limit));
}

static void turn(jn_transform *local, jn_quat by) {
    local->rotation = jn_quat_normalize(jn_quat_mul(by, local->rotation));
}

/// A vector of the node's own space, in its parent's.
static jn_vec3 outside(const jn_transform *local, jn_vec3 vector) {
    return jn_quat_rotate(local->rotation, jn_vec3_mul(vector, local->scale));
}

static void blend_towards(jn_pose *pose, uint32_t node, const jn_transform *goal, float weight) {
    jn_trs *local = &pose->locals[node];
    local->translation = jn_vec3_lerp(local->translation, goal->position, weight);
    local->rotation = jn_quat_slerp(local->rotation, goal->rotation, weight);
    pose->edited[node] = true;
}

static void pose_node(jn_pose *pose, const jn_transform *place, const jn_node_edit *edit,
                      const jn_edit_goal *goal) {
    jn_transform wanted = {goal->point, goal->rotation, {1, 1, 1}};
    if (edit->space == JN_NODE_OFFSET) {
        jn_transform local = jn_transform_of_trs(pose->locals[edit->node]);
        local.scale = wanted.scale;
        wanted = jn_compose(&local, &wanted);
    } else if (edit->space == JN_NODE_WORLD) {
        jn_transform parent = parent_in_world(pose, place, edit->node);
        wanted = jn_relative(&parent, &wanted);
    }
    blend_towards(pose, edit->node, &wanted, goal->weight);
}

static void aim(jn_pose *pose, const jn_transform *place, uint32_t node, const jn_edit_goal *goal) {
    jn_transform parent = parent_in_world(pose, place, node);
    jn_transform local = jn_transform_of_trs(pose->locals[node]);
    jn_vec3 to_target = jn_vec3_sub(point_inside(&parent, goal->point), local.position);
    turn(&local, turn_towards(outside(&local, goal->direction), to_target, goal->limit));
    blend_towards(pose, node, &local, goal->weight);
}

/// The part of a vector that is at right angles to a unit axis.
static jn_vec3 across(jn_vec3 vector, jn_vec3 axis) {
    return jn_vec3_along(vector, axis, -jn_vec3_dot(vector, axis));
}

/// Rolls a limb that lies along `axis` until its joint points towards `wanted`, if that is not
/// zero. Returns the direction in which to bend it.
static jn_vec3 roll_limb(jn_transform *upper, jn_vec3 joint, jn_vec3 axis, jn_vec3 wanted) {
    const float straight = 1e-3f;
    jn_vec3 bend = across(jn_vec3_normalize(outside(upper, joint)), axis);
    bool is_bent = jn_vec3_length(bend) > straight;
    wanted = across(jn_vec3_normalize(wanted), axis);
    if (jn_vec3_length(wanted) <= straight) {
        return is_bent ? jn_vec3_normalize(bend) : perpendicular_to(axis);
    }
    if (is_bent) {
        float sine = jn_vec3_dot(jn_vec3_cross(bend, wanted), axis);
        turn(upper, jn_quat_axis_angle(axis, jn_atan2(sine, jn_vec3_dot(bend, wanted))));
    }
    return jn_vec3_normalize(wanted);
}

static void reach(jn_pose *pose, const jn_transform *place, uint32_t node,
                  const jn_edit_goal *goal) {
    uint32_t lower_node = (uint32_t)pose->model->nodes[node].parent;
    uint32_t upper_node = (uint32_t)pose->model->nodes[lower_node].parent;
    jn_transform parent = parent_in_world(pose, place, upper_node);
    jn_transform upper = jn_transform_of_trs(pose->locals[upper_node]);
    jn_transform lower = jn_transform_of_trs(pose->locals[lower_node]);
    jn_vec3 forearm = outside(&lower, pose->locals[node].translation);
    float first = jn_vec3_length(outside(&upper, lower.position));
    float second = jn_vec3_length(outside(&upper, forearm));
    jn_vec3 to_target = jn_vec3_sub(point_inside(&parent, goal->point), upper.position);
    float distance = jn_vec3_length(to_target);
    if (first < tiny || second < tiny || distance < tiny) return;
    jn_vec3 axis = jn_vec3_normalize(to_target);
    distance = jn_clamp(distance, jn_abs(first - second), first + second);

    turn(&upper, turn_towards(outside(&upper, jn_vec3_add(lower.position, forearm)), axis, JN_PI));
    parent.position = (jn_vec3){0, 0, 0};
    jn_vec3 bend = roll_limb(&upper, lower.position, axis, point_inside(&parent, goal->direction));
    // The law of cosines places the joint.
    float along = (first * first - second * second + distance * distance) / (2 * distance);
    float aside = jn_sqrt(jn_max(first * first - along * along, 0));
    jn_vec3 joint = jn_vec3_along(jn_vec3_scale(axis, along), bend, aside);
    turn(&upper, turn_towards(outside(&upper, lower.position), joint, JN_PI));
    jn_vec3 end = point_inside(&upper, jn_vec3_along(upper.position, axis, distance));
    turn(&lower, turn_towards(forearm, jn_vec3_sub(end, lower.position), JN_PI));
    blend_towards(pose, upper_node, &upper, goal->weight);
    blend_towards(pose, lower_node, &lower, goal->weight);
}

void jn_apply_edit(jn_pose *pose, const jn_transform *place, const jn_node_edit *edit,
                   const jn_edit_goal *goal) {
    if (edit->kind == JN_EDIT_POSE) pose_node(pose, place, edit, goal);
    if (edit->kind == JN_EDIT_AIM) aim(pose, place, edit->node, goal);
    if (edit->kind == JN_EDIT_REACH) reach(pose, place, edit->node, goal);
}
