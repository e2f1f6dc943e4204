/// Advances a track's clips, and turns them into a pose.
#include "sim/pose/track.h"

enum { MAX_FADING = 3 };

static float duration_of(const jn_model_data *model, const char *name) {
    const jn_model_clip *clip = model ? jn_clip_named(model, name) : NULL;
    return clip ? clip->duration : 0;
}

static void advance(jn_playback *playback, const jn_model_data *model) {
    jn_animator *play = &playback->play;
    const jn_playback_options *options = &playback->options;
    play->duration = duration_of(model, play->clip);
    float step = play->speed * JN_DT;
    if (options->blend) {
        float cycle = jn_lerp(play->duration, duration_of(model, options->partner), options->share);
        step = cycle > JN_DT / 1000 ? step / cycle : 0;
    }
    float period = jn_playback_period(playback);
    float position = jn_playback_position(playback);
    float before = play->loop ? jn_wrap_time(position, period) : jn_clamp(position, 0, period);
    position =
        play->loop ? jn_wrap_time(position + step, period) : jn_clamp(before + step, 0, period);
    if (options->blend) playback->phase = position;
    play->time = options->blend ? position * play->duration : position;
    play->finished = !play->loop && position == (play->speed < 0 ? 0 : period);
    playback->last_position = before;
    playback->last_step = play->loop ? step : position - before;
    playback->weight =
        playback->fade > 0 ? jn_min(playback->weight + JN_DT / playback->fade, 1) : 1;
}

void jn_drop_oldest(jn_track *track) {
    JN_DROP_FIRST(&track->fading, 1);
    JN_FREE(&track->frozen);
}

void jn_advance_track(jn_track *track, const jn_model_data *model) {
    // What lies under a clip of full weight can no longer show, even between ticks.
    if (track->fading.count && track->current.weight == 1) jn_free_track(track);
    while (track->fading.count > 1 && track->fading.items[1].weight == 1)
        jn_drop_oldest(track);
    if (track->fading.count && track->fading.items[0].weight == 1) JN_FREE(&track->frozen);
    advance(&track->current, model);
    for (uint32_t i = 0; i < track->fading.count; i++)
        advance(&track->fading.items[i], model);
}

static void blend_node(jn_pose *pose, const jn_pose *other, uint32_t node, float part) {
    jn_trs *local = &pose->locals[node];
    const jn_trs *goal = &other->locals[node];
    local->translation = jn_vec3_lerp(local->translation, goal->translation, part);
    local->rotation = jn_quat_slerp(local->rotation, goal->rotation, part);
    local->scale = jn_vec3_lerp(local->scale, goal->scale, part);

    const jn_model_node *source = &pose->model->nodes[node];
    if (source->mesh == JN_MODEL_NONE) return;
    uint32_t end = source->first_weight + pose->model->meshes[source->mesh].target_count;
    for (uint32_t i = source->first_weight; i < end; i++)
        pose->weights[i] = jn_lerp(pose->weights[i], other->weights[i], part);
}

static void blend(jn_pose *pose, const jn_pose *other, float part) {
    for (uint32_t i = 0; i < pose->model->node_count; i++)
        blend_node(pose, other, i, part);
}

/// The space of a node's parent at rest, without its position.
static jn_transform axes_of_parent(const jn_model_data *model, uint32_t node) {
    jn_transform axes = {.rotation = JN_IDENTITY, .scale = {1, 1, 1}};
    for (int32_t above = model->nodes[node].parent; above != JN_MODEL_NONE;
         above = model->nodes[above].parent) {
        jn_transform rest = jn_transform_of_trs(model->nodes[above].rest);
        axes = jn_compose(&rest, &axes);
    }
    axes.position = (jn_vec3){0, 0, 0};
    return axes;
}

jn_vec3 jn_root_travel(const jn_model_data *model, const jn_model_clip *clip, uint32_t node,
                       float seconds) {
    jn_transform axes = axes_of_parent(model, node);
    jn_vec3 moved =
        jn_vec3_sub(jn_clip_translation(clip, node, seconds), jn_clip_translation(clip, node, 0));
    moved = jn_quat_rotate(axes.rotation, jn_vec3_mul(moved, axes.scale));
    return (jn_vec3){moved.x, 0, moved.z};
}

/// Takes the root's travel out of the pose, since the game moves the object by it.
static void hold_root(jn_pose *pose, const jn_model_clip *clip, const char *root, float seconds) {
    int32_t node = jn_node_named(pose->model, root);
    if (node == JN_MODEL_NONE) return;
    jn_transform axes = axes_of_parent(pose->model, (uint32_t)node);
    jn_transform travel = axes;
    travel.position = jn_root_travel(pose->model, clip, (uint32_t)node, seconds);
    jn_vec3 *translation = &pose->locals[node].translation;
    *translation = jn_vec3_sub(*translation, jn_relative(&axes, &travel).position);
}

static bool sample_clip(jn_pose *pose, const jn_model_data *model, const jn_pose *below,
                        const jn_playback *playback, const char *name, float ticks_ago) {
    if (!(below ? jn_pose_copy(pose, below) : jn_pose_bind(pose, model))) return false;
    const jn_model_clip *clip = jn_clip_named(model, name);
    if (!clip) return true;
    float position = jn_playback_position(playback) - playback->last_step * ticks_ago;
    float seconds = jn_playback_seconds(playback, clip, position);
    if (playback->play.loop) seconds = jn_wrap_time(seconds, clip->duration);
    jn_pose_sample(pose, clip, seconds);
    if (playback->options.root[0]) hold_root(pose, clip, playback->options.root, seconds);
    return true;
}

/// Gives the nodes outside the mask back to `below`, and part of those inside it.
static void apply_mask(jn_pose *pose, const jn_pose *below, const jn_playback_options *options) {
    const jn_model_data *model = pose->model;
    uint32_t first = 0;
    uint32_t count = model->node_count;
    if (options->mask[0]) {
        int32_t top = jn_node_named(model, options->mask);
        first = top == JN_MODEL_NONE ? 0 : model->nodes[top].first_in_order;
        count = top == JN_MODEL_NONE ? 0 : model->nodes[top].subtree_size;
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        bool is_inside = i >= first && i < first + count;
        blend_node(pose, below, model->order[i], is_inside ? 1 - options->strength : 1);
    }
}

static bool sample(jn_pose *pose, const jn_model_data *model, const jn_pose *below,
                   const jn_playback *playback, float ticks_ago, jn_pose *spare) {
    const jn_playback_options *options = &playback->options;
    if (!sample_clip(pose, model, below, playback, playback->play.clip, ticks_ago)) return false;
    if (options->share > 0) {
        if (!sample_clip(spare, model, below, playback, options->partner, ticks_ago)) return false;
        blend(pose, spare, options->share);
    }
    if (!options->mask[0] && options->strength == 1) return true;
    if (!below && !jn_pose_bind(spare, model)) return false;
    apply_mask(pose, below ? below : spare, options);
    return true;
}

/// Blends the still pose and the oldest `count` clips, of which the current one is the last.
static bool sample_oldest(const jn_track *track, uint32_t count, const jn_model_data *model,
                          const jn_pose *below, float ticks_ago, jn_pose_blender *blender) {
    // The sizes differ if the Model has been given another asset.
    bool has_pose = track->frozen.count && track->frozen.count == jn_pose_float_count(model);
    if (has_pose) {
        if (!jn_pose_bind(&blender->pose, model)) return false;
        memcpy(blender->pose.locals, track->frozen.items, track->frozen.count * sizeof(float));
    }
    for (uint32_t i = 0; i < count; i++, has_pose = true) {
        const jn_playback *next =
            i < track->fading.count ? &track->fading.items[i] : &track->current;
        jn_pose *into = has_pose ? &blender->layer : &blender->pose;
        if (!sample(into, model, below, next, ticks_ago, &blender->spare)) return false;
        float weight = next->weight - (next->fade > 0 ? ticks_ago * JN_DT / next->fade : 0);
        if (has_pose) blend(&blender->pose, into, jn_max(weight, 0));
    }
    return true;
}

bool jn_sample_track(const jn_track *track, const jn_model_data *model, const jn_pose *below,
                     float ticks_ago, jn_pose_blender *blender) {
    return sample_oldest(track, track->fading.count + 1, model, below, ticks_ago, blender);
}

bool jn_is_track_full(const jn_track *track) {
    return track->fading.count == MAX_FADING;
}

bool jn_freeze_oldest(jn_track *track, const jn_model_data *model, const jn_pose *below,
                      jn_pose_blender *blender) {
    uint32_t count = jn_pose_float_count(model);
    if (count == 0 || track->fading.items[1].weight == 1) {
        jn_drop_oldest(track);
        return true;
    }
    if (!sample_oldest(track, 1, model, below, 0, blender) || !JN_RESIZE(&track->frozen, count)) {
        return false;
    }
    memcpy(track->frozen.items, blender->pose.locals, count * sizeof(float));
    JN_DROP_FIRST(&track->fading, 1);
    return true;
}
