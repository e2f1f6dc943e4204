/// The Animator component: layers of clips, which ticks advance, and the pose that they stand for.
#include "base/mix.h"
#include "sim/pose/track.h"
#include "sim/world/check.h"

static const float max_speed = 1000;

jn_clip_desc jn_clip_defaults(void) {
    return (jn_clip_desc){JN_CLIP_DEFAULTS};
}

static jn_track *writable_track(jn_animator_state *animator, uint32_t layer) {
    return layer ? &animator->layers.items[layer - 1] : &animator->base;
}

static void check_names(jn_scene *scene, jn_object self, const jn_asset_data *asset,
                        jn_playback *playback) {
    const jn_model_data *model = jn_model_data_of(asset);
    const char *const clips[] = {playback->play.clip, playback->options.partner};
    const char *const nodes[] = {playback->options.mask, playback->options.root};
    for (size_t i = 0; i < JN_LENGTH(clips) && !playback->reported; i++) {
        bool lacks_clip = clips[i][0] && !jn_clip_named(model, clips[i]);
        bool lacks_node = nodes[i][0] && jn_node_named(model, nodes[i]) == JN_MODEL_NONE;
        playback->reported = lacks_clip || lacks_node;
        if (playback->reported) jn_begin_object_read(scene, "Animator", self);
        if (lacks_clip) jn_report_unknown_clip(scene, asset, clips[i]);
        if (lacks_node) jn_report_unknown_node(scene, asset, "bone", nodes[i]);
    }
}

static void start(jn_scene *scene, jn_object self, void *data) {
    (void)data;
    jn_require_model_loaded(scene, jn_model_of(&scene->sim, jn_living(&scene->sim, self)));
}

static void update(jn_scene *scene, jn_object self, void *data) {
    jn_animator_state *animator = data;
    jn_model_state *state = jn_model_of(&scene->sim, jn_living(&scene->sim, self));
    if (!jn_require_model_loaded(scene, state)) return;
    const jn_model_data *model = jn_model_data_of(state->asset);
    for (uint32_t layer = 0; layer <= animator->layers.count; layer++) {
        jn_track *track = writable_track(animator, layer);
        if (model) check_names(scene, self, state->asset, &track->current);
        jn_advance_track(track, model);
    }
    animator->advanced_tick = scene->sim.tick;
    jn_forget_current_pose(scene);
}

static bool is_idle(const jn_track *track) {
    return track->fading.count == 0 && !track->current.play.clip[0] &&
           !track->current.options.blend;
}

/// Sets the blender's pose to that of the layers up to `top`.
static bool sample_layers(const jn_animator_state *animator, uint32_t top,
                          const jn_model_data *model, float ticks_ago, jn_pose_blender *blender) {
    if (!jn_sample_track(&animator->base, model, NULL, ticks_ago, blender)) return false;
    for (uint32_t layer = 1; layer <= top; layer++) {
        const jn_track *track = jn_track_at(animator, layer);
        if (is_idle(track)) continue;
        if (!jn_pose_copy(&blender->below, &blender->pose)) return false;
        if (!jn_sample_track(track, model, &blender->below, ticks_ago, blender)) return false;
    }
    return true;
}

bool jn_animate_pose(const jn_sim *sim, const jn_object_data *object, const jn_model_data *model,
                     float ticks_ago, jn_pose_blender *blender) {
    const jn_animator_state *animator = jn_data_of(sim, object, &jn_animator_component);
    if (!animator) return jn_pose_bind(&blender->pose, model);
    if (animator->advanced_tick != sim->tick) ticks_ago = 0;
    return sample_layers(animator, animator->layers.count, model, ticks_ago, blender);
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_animator *play = value;
    return jn_check_model_name(scene, "clip", play->clip) &&
           jn_check_range(scene, "time", play->time, 0, JN_MAX_TIMER_SECONDS) &&
           jn_check_range(scene, "speed", play->speed, -max_speed, max_speed);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)object;
    jn_track *base = &((jn_animator_state *)data)->base;
    jn_playback *current = &base->current;
    const jn_animator *old = before;
    jn_forget_current_pose(scene);
    if (!old || strcmp(old->clip, current->play.clip) != 0) {
        jn_free_track(base);
        *current = jn_plain_playback(current->play);
    } else if (old->time != current->play.time) {
        current->last_step = 0;
        if (current->options.blend && old->duration > 0) {
            current->phase = jn_min(current->play.time / old->duration, 1);
        }
    }
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(jn_animator_state), .check = check, .changed = changed};
    desc->type = jn_animator_type();
    desc->built_in_ = &built_in;
    desc->start = start;
    desc->update = update;
    desc->needs[0] = &jn_model_component;
}
const jn_component jn_animator_component = {describe};

static bool copy_name(jn_scene *scene, const char *field, const char *name,
                      char copy[JN_MODEL_NAME_SIZE]) {
    if (!name) return true;
    if (strlen(name) >= JN_MODEL_NAME_SIZE) {
        return jn_fail(scene, JN_ERR_LIMIT, "%s may have %d bytes", field, JN_MODEL_NAME_SIZE - 1);
    }
    memcpy(copy, name, strlen(name) + 1);
    return true;
}

/// Picks the two clips of a blend that `value` lies between.
static bool read_blend(jn_scene *scene, const jn_clip_desc *desc, jn_playback *playback) {
    const jn_blend_point *points = desc->blend;
    jn_playback_options *options = &playback->options;
    if (desc->clip) return jn_fail(scene, JN_ERR_BAD_VALUE, "give a clip or a blend, not both");
    if (!jn_check_range(scene, "value", desc->value, -JN_MAX_SIZE, JN_MAX_SIZE)) return false;
    uint32_t count = 0;
    uint32_t low = 0;
    for (; count < JN_LENGTH(desc->blend) && points[count].clip; count++) {
        const jn_blend_point *point = &points[count];
        if (!jn_check_range(scene, "at", point->at, -JN_MAX_SIZE, JN_MAX_SIZE)) return false;
        if (count > 0 && point->at <= point[-1].at) {
            return jn_fail(scene, JN_ERR_BAD_VALUE,
                           "a blend's clips must be in rising order of at");
        }
        if (point->at <= desc->value) low = count;
        options->blend = jn_mix_bytes(options->blend, point->clip, strlen(point->clip) + 1) | 1;
    }
    if (!copy_name(scene, "clip", points[low].clip, playback->play.clip)) return false;
    if (low + 1 == count || desc->value <= points[low].at) return true;
    options->share = (desc->value - points[low].at) / (points[low + 1].at - points[low].at);
    return copy_name(scene, "clip", points[low + 1].clip, options->partner);
}

static bool read_desc(jn_scene *scene, const jn_clip_desc *desc, jn_playback *playback) {
    if (!jn_check_defaults(scene, desc->defaults_, "jn_clip_defaults")) return false;
    *playback = jn_plain_playback((jn_animator){.speed = desc->speed, .loop = desc->loop});
    playback->options.strength = desc->weight;
    bool is_blend = desc->blend[0].clip != NULL;
    if (desc->speed < 0 && !desc->loop) {
        // The next tick clamps this to the clip's duration, which is not known yet.
        playback->play.time = JN_MAX_TIMER_SECONDS;
        playback->phase = is_blend ? 1 : 0;
    }
    if (is_blend && !read_blend(scene, desc, playback)) return false;
    if (desc->layer > 0 && desc->root) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "only layer 0 can have root motion");
    }
    return copy_name(scene, "clip", desc->clip, playback->play.clip) &&
           copy_name(scene, "mask", desc->mask, playback->options.mask) &&
           copy_name(scene, "root", desc->root, playback->options.root) &&
           jn_check_range(scene, "fade", desc->fade, 0, JN_MAX_TIMER_SECONDS) &&
           jn_check_range(scene, "speed", desc->speed, -max_speed, max_speed) &&
           jn_check_range(scene, "layer", (float)desc->layer, 0, JN_MAX_CLIP_LAYERS - 1) &&
           jn_check_range(scene, "weight", desc->weight, 0, 1);
}

static bool is_playing(const jn_playback *current, const jn_playback *wanted) {
    return current->options.blend == wanted->options.blend &&
           (wanted->options.blend || strcmp(current->play.clip, wanted->play.clip) == 0) &&
           strcmp(current->options.mask, wanted->options.mask) == 0 &&
           strcmp(current->options.root, wanted->options.root) == 0;
}

static bool make_room_to_fade(jn_scene *scene, const jn_object_data *object,
                              jn_animator_state *animator, uint32_t layer) {
    jn_track *track = writable_track(animator, layer);
    if (!jn_is_track_full(track)) return JN_MAKE_ROOM(&track->fading);
    const jn_model_state *state = jn_model_of(&scene->sim, object);
    bool is_readable = state && state->asset && jn_is_model_readable(&scene->sim, state);
    const jn_model_data *model = is_readable ? jn_model_data_of(state->asset) : NULL;
    if (!model) {
        jn_drop_oldest(track);
        return true;
    }
    jn_pose_blender *blender = scene->poses;
    if (layer == 0) return jn_freeze_oldest(track, model, NULL, blender);
    return sample_layers(animator, layer - 1, model, 0, blender) &&
           jn_pose_copy(&blender->below, &blender->pose) &&
           jn_freeze_oldest(track, model, &blender->below, blender);
}

/// False if memory runs out.
static bool play_on_layer(jn_scene *scene, const jn_object_data *object,
                          jn_animator_state *animator, const jn_clip_desc *desc,
                          const jn_playback *wanted) {
    uint32_t layer = (uint32_t)desc->layer;
    while (animator->layers.count < layer) {
        jn_track idle = {.current = jn_plain_playback((jn_animator){.speed = 1, .loop = true})};
        if (!JN_PUSH(&animator->layers, idle)) return false;
    }
    jn_track *track = writable_track(animator, layer);
    jn_playback *current = &track->current;
    if (!desc->restart && is_playing(current, wanted)) {
        memcpy(current->play.clip, wanted->play.clip, sizeof current->play.clip);
        current->play.speed = wanted->play.speed;
        current->play.loop = wanted->play.loop;
        current->options = wanted->options;
        return true;
    }
    if (!make_room_to_fade(scene, object, animator, layer)) return false;
    track->fading.items[track->fading.count++] = *current;
    *current = *wanted;
    current->weight = desc->fade > 0 ? 0.0f : 1.0f;
    current->fade = desc->fade;
    return true;
}

void jn_play_clip_with(jn_scene *scene, jn_object object, const jn_clip_desc *desc) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_play_clip", object);
    jn_playback wanted;
    if (!data || !read_desc(scene, desc, &wanted)) return;
    jn_forget_current_pose(scene);
    jn_animator_state *animator = jn_data_of(&scene->sim, data, &jn_animator_component);
    if (!animator) {
        animator = jn_attach(scene, data, &jn_animator_component,
                             &(jn_animator){.speed = 1, .loop = true});
        if (!animator) return;
        if (desc->layer == 0) {
            animator->base.current = wanted;
            return;
        }
    }
    if (!play_on_layer(scene, data, animator, desc, &wanted)) jn_fail_memory(scene);
}
