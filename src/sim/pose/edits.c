/// Keeps a Model's poses, aims and reaches, in the order in which they are applied.
#include "sim/pose/models.h"
#include "sim/world/check.h"

static jn_edit_goal goal_between_ticks(const jn_node_edit *edit, float ticks_ago) {
    jn_edit_goal goal = edit->goal;
    goal.point = jn_vec3_lerp(goal.point, edit->previous.point, ticks_ago);
    goal.rotation = jn_quat_slerp(goal.rotation, edit->previous.rotation, ticks_ago);
    goal.weight = jn_lerp(goal.weight, edit->previous.weight, ticks_ago);
    return goal;
}

static void apply_edits(const jn_sim *sim, const jn_model_state *model, const jn_transform *place,
                        float ticks_ago, jn_pose *pose) {
    for (uint32_t i = 0; i < model->edits.count; i++) {
        const jn_node_edit *edit = &model->edits.items[i];
        bool is_moving = ticks_ago > 0 && edit->set_tick == sim->tick;
        jn_edit_goal goal = is_moving ? goal_between_ticks(edit, ticks_ago) : edit->goal;
        jn_apply_edit(pose, place, edit, &goal);
    }
}

/// Sorts by the highest node that an edit turns, parents first.
static uint64_t rank_of(const jn_model_data *data, const jn_node_edit *edit) {
    const jn_model_node *top = &data->nodes[edit->node];
    if (edit->kind == JN_EDIT_REACH) top = &data->nodes[data->nodes[top->parent].parent];
    return (uint64_t)top->first_in_order << 34 | (uint64_t)edit->kind << 32 | edit->node;
}

/// The edit's index, or the index at which to insert it.
static uint32_t place_of(const jn_model_state *model, const jn_node_edit *edit) {
    const jn_model_data *data = jn_model_data_of(model->asset);
    uint32_t low = 0;
    uint32_t high = model->edits.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rank_of(data, &model->edits.items[middle]) < rank_of(data, edit)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void set_edit(jn_scene *scene, jn_model_state *model, jn_node_edit edit) {
    if (!jn_check_range(scene, "weight", edit.goal.weight, 0, 1)) return;
    uint32_t place = place_of(model, &edit);
    uint32_t after = model->edits.count - place;
    jn_node_edit *old = after ? &model->edits.items[place] : NULL;
    if (old && (old->node != edit.node || old->kind != edit.kind)) old = NULL;
    edit.goal.rotation = jn_quat_normalize(edit.goal.rotation);
    edit.previous = edit.goal;
    edit.set_tick = scene->sim.tick;
    if (old && old->space == edit.space) {
        edit.previous = old->set_tick == edit.set_tick ? old->previous : old->goal;
    }
    jn_forget_current_pose(scene);
    model->apply_edits = apply_edits;

    if (edit.goal.weight == 0) {
        if (!old) return;
        memmove(old, old + 1, (after - 1) * sizeof edit);
        model->edits.count--;
    } else if (old) {
        *old = edit;
    } else if (JN_PUSH(&model->edits, edit)) {
        jn_node_edit *slot = &model->edits.items[place];
        memmove(slot + 1, slot, after * sizeof edit);
        *slot = edit;
    } else {
        jn_fail_memory(scene);
    }
}

jn_node_pose jn_node_pose_defaults(void) {
    return (jn_node_pose){JN_NODE_POSE_DEFAULTS};
}

JN_DESCRIBE_ENUM_(jn_node_space, JN_NODE_OFFSET, JN_NODE_LOCAL, JN_NODE_WORLD);

void jn_pose_node_with(jn_scene *scene, jn_object object, int32_t node, const jn_node_pose *pose) {
    jn_model_state *model =
        jn_check_node(scene, jn_begin_object_change(scene, "jn_pose_node", object), node);
    if (!model || !jn_check_defaults(scene, pose->defaults_, "jn_node_pose_defaults") ||
        !jn_check_vec3(scene, "position", pose->position, JN_MAX_COORDINATE) ||
        !jn_check_rotation(scene, pose->rotation) ||
        !jn_check_choice(scene, "space", (int)pose->space, JN_TYPE(jn_node_space))) {
        return;
    }
    jn_edit_goal goal = {
        .point = pose->position, .rotation = pose->rotation, .weight = pose->weight};
    set_edit(scene, model,
             (jn_node_edit){
                 .node = (uint32_t)node, .kind = JN_EDIT_POSE, .space = pose->space, .goal = goal});
}

jn_node_aim jn_node_aim_defaults(void) {
    return (jn_node_aim){JN_NODE_AIM_DEFAULTS};
}

void jn_aim_node_with(jn_scene *scene, jn_object object, int32_t node, const jn_node_aim *aim) {
    jn_model_state *model =
        jn_check_node(scene, jn_begin_object_change(scene, "jn_aim_node", object), node);
    if (!model || !jn_check_defaults(scene, aim->defaults_, "jn_node_aim_defaults") ||
        !jn_check_vec3(scene, "target", aim->target, JN_MAX_COORDINATE) ||
        !jn_check_vec3(scene, "axis", aim->axis, JN_MAX_COORDINATE) ||
        !jn_check_range(scene, "limit", aim->limit, 0, JN_PI)) {
        return;
    }
    jn_vec3 axis = jn_vec3_equal(aim->axis, (jn_vec3){0, 0, 0}) ? (jn_vec3){0, 0, 1} : aim->axis;
    jn_edit_goal goal = {aim->target, JN_IDENTITY, axis, aim->limit, aim->weight};
    set_edit(scene, model,
             (jn_node_edit){.node = (uint32_t)node, .kind = JN_EDIT_AIM, .goal = goal});
}

jn_node_reach jn_node_reach_defaults(void) {
    return (jn_node_reach){JN_NODE_REACH_DEFAULTS};
}

void jn_reach_node_with(jn_scene *scene, jn_object object, int32_t node,
                        const jn_node_reach *reach) {
    jn_model_state *model =
        jn_check_node(scene, jn_begin_object_change(scene, "jn_reach_node", object), node);
    if (!model || !jn_check_defaults(scene, reach->defaults_, "jn_node_reach_defaults") ||
        !jn_check_vec3(scene, "target", reach->target, JN_MAX_COORDINATE) ||
        !jn_check_vec3(scene, "bend", reach->bend, JN_MAX_COORDINATE)) {
        return;
    }
    const jn_model_node *nodes = jn_model_data_of(model->asset)->nodes;
    int32_t parent = nodes[node].parent;
    if (parent == JN_MODEL_NONE || nodes[parent].parent == JN_MODEL_NONE) {
        jn_fail(scene, JN_ERR_BAD_VALUE,
                "\"%.95s\" needs a parent and a grandparent to turn; name the hand or the foot",
                nodes[node].name);
        return;
    }
    jn_edit_goal goal = {reach->target, JN_IDENTITY, reach->bend, 0, reach->weight};
    set_edit(scene, model,
             (jn_node_edit){.node = (uint32_t)node, .kind = JN_EDIT_REACH, .goal = goal});
}
