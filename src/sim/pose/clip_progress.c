/// What a game can learn of how its clips are moving: their state, events and root motion.
#include "sim/pose/track.h"
#include "sim/world/check.h"

jn_animator jn_layer_clip(jn_scene *scene, jn_object object, int32_t layer) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_layer_clip", object);
    const jn_animator none = {.speed = 1, .loop = true};
    if (!data || !jn_check_range(scene, "layer", (float)layer, 0, JN_MAX_CLIP_LAYERS - 1))
        return none;
    const jn_animator_state *animator = jn_data_of(&scene->sim, data, &jn_animator_component);
    if (!animator || (uint32_t)layer > animator->layers.count) return none;
    return jn_track_at(animator, (uint32_t)layer)->current.play;
}

/// NULL if the object's clips are not moving.
static const jn_animator_state *watch(jn_scene *scene, const jn_object_data *object) {
    const jn_model_state *model = object ? jn_require(scene, object, &jn_model_component) : NULL;
    jn_animator_state *animator =
        model ? jn_data_of(&scene->sim, object, &jn_animator_component) : NULL;
    if (!animator) return NULL;
    animator->watched = true;
    bool is_moving = !scene->sim.paused && model->asset && jn_is_model_readable(&scene->sim, model);
    return is_moving && model->asset->data ? animator : NULL;
}

/// How often the last step wrapped around: negative if it went backwards.
static float laps_of(const jn_playback *playback) {
    float period = jn_playback_period(playback);
    float lost = playback->last_position + playback->last_step - jn_playback_position(playback);
    return playback->play.loop && period > 0 ? floorf(lost / period + 0.5f) : 0;
}

/// A step holds its start and not its end, so that each position is passed once in a lap.
static bool has_passed(const jn_playback *playback, float mark) {
    float period = jn_playback_period(playback);
    float from = playback->last_position;
    float to = jn_playback_position(playback);
    bool forwards = playback->last_step > 0;
    mark = playback->play.loop ? jn_wrap_time(mark, period) : jn_min(mark, period);
    bool started_before = forwards ? from <= mark : from >= mark;
    bool ended_after = playback->play.finished || (forwards ? to > mark : to < mark);
    float laps = jn_abs(laps_of(playback));
    if (laps == 0) return started_before && ended_after;
    return laps > 1 || started_before || ended_after;
}

bool jn_clip_passed(jn_scene *scene, jn_object object, const char *clip, float seconds) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_clip_passed", object);
    if (!data || !jn_check_range(scene, "seconds", seconds, 0, JN_MAX_TIMER_SECONDS)) return false;
    const jn_animator_state *animator = watch(scene, data);
    if (!animator) return false;
    const jn_asset_data *asset = jn_model_of(&scene->sim, data)->asset;
    const jn_model_data *model = jn_model_data_of(asset);
    const jn_model_clip *wanted = jn_clip_named(model, clip ? clip : "");
    if (!wanted) {
        jn_report_unknown_clip(scene, asset, clip ? clip : "");
        return false;
    }
    for (uint32_t layer = 0; wanted->duration > 0 && layer <= animator->layers.count; layer++) {
        const jn_playback *playback = &jn_track_at(animator, layer)->current;
        const jn_playback_options *options = &playback->options;
        const char *stronger = options->share > 0.5f ? options->partner : playback->play.clip;
        if (playback->last_step == 0 || jn_clip_named(model, stronger) != wanted) continue;
        if (has_passed(playback, options->blend ? seconds / wanted->duration : seconds))
            return true;
    }
    return false;
}

static jn_vec3 clip_stride(const jn_model_data *model, const jn_playback *playback,
                           const char *name, uint32_t root) {
    const jn_model_clip *clip = jn_clip_named(model, name);
    if (!clip) return (jn_vec3){0, 0, 0};
    float from = jn_playback_seconds(playback, clip, playback->last_position);
    float to = jn_playback_seconds(playback, clip, jn_playback_position(playback));
    jn_vec3 stride =
        jn_vec3_sub(jn_root_travel(model, clip, root, to), jn_root_travel(model, clip, root, from));
    return jn_vec3_along(stride, jn_root_travel(model, clip, root, clip->duration),
                         laps_of(playback));
}

/// How far the last step carried the root, in the model's space.
static jn_vec3 stride_of(const jn_model_data *model, const jn_playback *playback) {
    const jn_playback_options *options = &playback->options;
    int32_t root = options->root[0] ? jn_node_named(model, options->root) : JN_MODEL_NONE;
    if (root == JN_MODEL_NONE || playback->last_step == 0) return (jn_vec3){0, 0, 0};
    jn_vec3 stride = jn_vec3_lerp(clip_stride(model, playback, playback->play.clip, (uint32_t)root),
                                  clip_stride(model, playback, options->partner, (uint32_t)root),
                                  options->share);
    return jn_vec3_scale(stride, options->strength);
}

jn_vec3 jn_root_motion(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_root_motion", object);
    const jn_animator_state *animator = watch(scene, data);
    jn_vec3 stride = {0, 0, 0};
    if (!animator) return stride;
    const jn_model_data *model = jn_model_data_of(jn_model_of(&scene->sim, data)->asset);
    const jn_track *track = &animator->base;
    for (uint32_t i = 0; i <= track->fading.count; i++) {
        const jn_playback *next =
            i < track->fading.count ? &track->fading.items[i] : &track->current;
        stride = jn_vec3_lerp(stride, stride_of(model, next), i ? next->weight : 1);
    }
    stride = jn_quat_rotate(data->world.rotation, jn_vec3_mul(stride, data->world.scale));
    return jn_vec3_scale(stride, 1 / JN_DT);
}
