/// The Animator component: clip times, which ticks advance, and the pose that they stand for.
#include "sim/pose/models.h"
#include "sim/world/check.h"

#include <math.h>

JN_DESCRIBE_BUILT_IN(jn_animator, "Animator", (char, clip, JN_MODEL_NAME_SIZE), (float, time),
                     (float, speed), (bool, loop), (float, duration), (bool, finished));

enum { MAX_FADING = 3 };
static const float max_speed = 1000;

/// A clip, and how far it has taken over from those before it.
typedef struct Layer {
    jn_animator play;
    float weight;
    float fade;
    float last_step; ///< How far its time moved in the last tick that moved it, for frames.
} Layer;
JN_DESCRIBE_(Layer, (jn_animator, play), (float, weight), (float, fade));

typedef struct FadingLayers {
    Layer items[MAX_FADING]; ///< Oldest first.
    uint32_t count;
} FadingLayers;

/// Its `play` is the component's public struct, which has been visited already.
static void visit_current(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    jn_visit_fields(visitor, JN_TYPE(Layer), member, 1);
}

static void visit_fading(jn_visitor *visitor, const char *name, const void *member) {
    const FadingLayers *layers = member;
    jn_visit_list(visitor, name, JN_TYPE(Layer), layers->items, layers->count);
}

static const jn_member_ops current_ops = {.visit = visit_current};
static const jn_member_ops fading_ops = {.visit = visit_fading};

// clang-format off
JN_STATE(Animator,
    JN_CUSTOM(Layer, current, current_ops),
    JN_CUSTOM(FadingLayers, fading, fading_ops),
    JN_DERIVED(uint32_t, advanced_tick), // For frames.
    JN_DERIVED(bool, reported));         // An unknown clip has been reported.
// clang-format on

jn_clip_desc jn_clip_defaults(void) {
    return (jn_clip_desc){JN_CLIP_DEFAULTS};
}

static const jn_model_clip *find_clip(const jn_model_data *model, const char *name) {
    for (uint32_t i = 0; name[0] && i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0) return &model->clips[i];
    }
    int32_t number = jn_numbered_name(name, model->clip_count);
    return number == JN_MODEL_NONE ? NULL : &model->clips[number];
}

static void report_unknown_clip(jn_scene *scene, jn_object self, const jn_asset_data *asset,
                                const char *name) {
    const jn_model_data *model = ((const jn_model_asset *)asset->data)->data;
    jn_string known = {0};
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const char *each = model->clips[i].name;
        jn_append(&known, "%s", i ? ", " : "");
        if (each[0]) {
            jn_append(&known, "%s", each);
        } else {
            jn_append(&known, "%u", i);
        }
    }
    jn_begin_object_read(scene, "Animator", self);
    jn_fail_unknown_name(scene, name, &known, "%s has no clip \"%s\"; it has", asset->path, name);
}

static float wrapped(float time, float duration) {
    return duration > 0 ? time - duration * floorf(time / duration) : 0;
}

/// `model` is NULL if it failed to load; clips then take no time, so that nothing waits for one.
static void advance(Layer *layer, const jn_model_data *model) {
    jn_animator *play = &layer->play;
    const jn_model_clip *clip = model ? find_clip(model, play->clip) : NULL;
    play->duration = clip ? clip->duration : 0;
    float before = jn_clamp(play->time, 0, play->duration);
    float time = (play->loop ? play->time : before) + play->speed * JN_DT;
    play->time = play->loop ? wrapped(time, play->duration) : jn_clamp(time, 0, play->duration);
    play->finished = !play->loop && play->time == (play->speed < 0 ? 0 : play->duration);
    layer->last_step = play->loop ? play->speed * JN_DT : play->time - before;
    layer->weight = layer->fade > 0 ? jn_min(layer->weight + JN_DT / layer->fade, 1) : 1;
}

static void drop_oldest(Animator *animator) {
    memmove(animator->fading.items, animator->fading.items + 1,
            --animator->fading.count * sizeof(Layer));
}

static void start(jn_scene *scene, jn_object self, void *data) {
    (void)data;
    jn_require_model_loaded(scene, jn_model_of(&scene->sim, jn_living(&scene->sim, self)));
}

static void update(jn_scene *scene, jn_object self, void *data) {
    Animator *animator = data;
    jn_model_state *state = jn_model_of(&scene->sim, jn_living(&scene->sim, self));
    if (!jn_require_model_loaded(scene, state)) return;
    const jn_model_asset *asset = state->asset->data;
    const jn_model_data *model = asset ? asset->data : NULL;
    const char *name = animator->current.play.clip;
    if (model && name[0] && !animator->reported && !find_clip(model, name)) {
        animator->reported = true;
        report_unknown_clip(scene, self, state->asset, name);
    }

    // A layer under one of full weight can no longer show, even between ticks, and is dropped.
    if (animator->current.weight == 1) animator->fading.count = 0;
    while (animator->fading.count > 1 && animator->fading.items[1].weight == 1)
        drop_oldest(animator);
    advance(&animator->current, model);
    for (uint32_t i = 0; i < animator->fading.count; i++)
        advance(&animator->fading.items[i], model);
    animator->advanced_tick = scene->sim.tick;
}

static void sample(jn_pose *pose, const Layer *layer, float ticks_ago) {
    const jn_model_clip *clip = find_clip(pose->model, layer->play.clip);
    if (!clip) return;
    float time = layer->play.time - layer->last_step * ticks_ago;
    jn_pose_sample(pose, clip, layer->play.loop ? wrapped(time, clip->duration) : time);
}

static void blend(jn_pose *pose, const jn_pose *other, float part) {
    for (uint32_t i = 0; i < pose->model->node_count; i++) {
        jn_trs *local = &pose->locals[i];
        const jn_trs *goal = &other->locals[i];
        local->translation = jn_vec3_lerp(local->translation, goal->translation, part);
        local->rotation = jn_quat_slerp(local->rotation, goal->rotation, part);
        local->scale = jn_vec3_lerp(local->scale, goal->scale, part);
    }
    for (uint32_t i = 0; i < pose->model->weight_count; i++)
        pose->weights[i] = jn_lerp(pose->weights[i], other->weights[i], part);
}

bool jn_animate_pose(const jn_sim *sim, const jn_object_data *object, const jn_model_data *model,
                     float ticks_ago, jn_pose_blender *blender) {
    const Animator *animator = jn_data_of(sim, object, &jn_animator_component);
    if (!jn_pose_bind(&blender->pose, model)) return false;
    if (!animator) return true;
    if (animator->advanced_tick != sim->tick) ticks_ago = 0;

    uint32_t count = animator->fading.count;
    sample(&blender->pose, count ? &animator->fading.items[0] : &animator->current, ticks_ago);
    for (uint32_t i = 1; i <= count; i++) {
        const Layer *layer = i < count ? &animator->fading.items[i] : &animator->current;
        if (!jn_pose_bind(&blender->layer, model)) return false;
        sample(&blender->layer, layer, ticks_ago);
        float weight = layer->weight - (layer->fade > 0 ? ticks_ago * JN_DT / layer->fade : 0);
        blend(&blender->pose, &blender->layer, jn_max(weight, 0));
    }
    return true;
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_animator *play = value;
    return jn_check_model_name(scene, "clip", play->clip) &&
           jn_check_range(scene, "time", play->time, 0, JN_MAX_TIMER_SECONDS) &&
           jn_check_range(scene, "speed", play->speed, -max_speed, max_speed);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)scene;
    (void)object;
    Animator *animator = data;
    const jn_animator *old = before;
    const jn_animator *play = &animator->current.play;
    if (old && old->time != play->time) animator->current.last_step = 0;
    if (old && strcmp(old->clip, play->clip) == 0) return;
    *animator = (Animator){.current = {.play = *play, .weight = 1}};
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(Animator), .check = check, .changed = changed};
    desc->type = JN_TYPE(jn_animator);
    desc->built_in_ = &built_in;
    desc->start = start;
    desc->update = update;
    desc->needs[0] = &jn_model_component;
}
const jn_component jn_animator_component = {describe};

static bool check_desc(jn_scene *scene, const jn_clip_desc *desc) {
    if (!jn_check_defaults(scene, desc->defaults_, "jn_clip_defaults")) return false;
    if (desc->clip && strlen(desc->clip) >= JN_MODEL_NAME_SIZE) {
        return jn_fail(scene, JN_ERR_LIMIT, "clip may have %d bytes", JN_MODEL_NAME_SIZE - 1);
    }
    return jn_check_range(scene, "fade", desc->fade, 0, JN_MAX_TIMER_SECONDS) &&
           jn_check_range(scene, "speed", desc->speed, -max_speed, max_speed);
}

void jn_play_clip_with(jn_scene *scene, jn_object object, const jn_clip_desc *desc) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_play_clip", object);
    if (!data || !check_desc(scene, desc)) return;
    jn_animator play = {.speed = desc->speed, .loop = desc->loop};
    if (desc->clip) memcpy(play.clip, desc->clip, strlen(desc->clip));
    // The next tick clamps this to the clip's duration, which is not known yet.
    if (desc->speed < 0 && !desc->loop) play.time = JN_MAX_TIMER_SECONDS;

    Animator *animator = jn_data_of(&scene->sim, data, &jn_animator_component);
    if (!animator) {
        jn_attach(scene, data, &jn_animator_component, &play);
    } else if (!desc->restart && strcmp(animator->current.play.clip, play.clip) == 0) {
        animator->current.play.speed = play.speed;
        animator->current.play.loop = play.loop;
    } else {
        if (animator->fading.count == MAX_FADING) drop_oldest(animator);
        animator->fading.items[animator->fading.count++] = animator->current;
        animator->current = (Layer){play, desc->fade > 0 ? 0.0f : 1.0f, desc->fade, 0};
        animator->reported = false;
    }
}
