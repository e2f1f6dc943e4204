/// Decides, once a frame, which sounds have a voice and how loud each is in each ear.
#include "view/audio/mixer.h"
#include "view/stage/stage.h"

/// An effect whose file takes longer than this to load no longer matches the picture.
static const float longest_wait_seconds = 0.25f;

static void follow_object(const jn_scene *scene, jn_play_desc *desc) {
    const jn_object_data *object = jn_living(&scene->sim, desc->object);
    if (object) desc->position = jn_blended_transform(scene, object).position;
}

/// On a split screen, a sound is heard once, from the camera that is nearest to it.
static const jn_render_camera *listener_of(const jn_scene *scene, const jn_play_desc *desc) {
    const jn_stage *stage = jn_stage_of(scene);
    const jn_render_camera *nearest = &stage->listener;
    for (uint32_t i = 1; i < stage->pane_count; i++) {
        const jn_render_camera *camera = &stage->panes[i].placed;
        float distance = jn_vec3_distance(desc->position, camera->position);
        if (distance < jn_vec3_distance(desc->position, nearest->position)) nearest = camera;
    }
    return nearest;
}

/// From 1 at the camera to 0 at the end of its range.
static float nearness(const jn_scene *scene, const jn_play_desc *desc) {
    if (desc->range == 0) return 1;
    float distance = jn_vec3_distance(desc->position, listener_of(scene, desc)->position);
    return jn_max(1 - distance / desc->range, 0);
}

/// From -1 on the left to 1 on the right. Panning is never total, as both ears hear something.
static float side(const jn_scene *scene, const jn_play_desc *desc) {
    const float widest = 0.95f;
    if (desc->range == 0) return 0;
    const jn_render_camera *camera = listener_of(scene, desc);
    jn_vec3 offset = jn_vec3_sub(desc->position, camera->position);
    jn_vec3 right = jn_quat_rotate(camera->rotation, (jn_vec3){1, 0, 0});
    // Within a metre the pan eases to the centre, so that a passing sound does not jump sides.
    return widest * jn_vec3_dot(offset, right) / jn_max(jn_vec3_length(offset), 1);
}

static float loudness(const jn_scene *scene, const jn_play_desc *desc) {
    const float *volumes = jn_mixer_of(scene)->volumes;
    float group_volume = desc->group == JN_SOUND_MASTER ? 1 : volumes[desc->group];
    float near = nearness(scene, desc);
    return desc->volume * group_volume * volumes[JN_SOUND_MASTER] * near * near;
}

static jn_stereo gain_of(const jn_scene *scene, const jn_play_desc *desc) {
    float level = loudness(scene, desc);
    float pan = side(scene, desc);
    return (jn_stereo){level * jn_sqrt(1 - pan), level * jn_sqrt(1 + pan)};
}

/// Loops with no place, such as music, come before all else; and then the loudest.
static float priority(const jn_scene *scene, const jn_play_desc *desc, bool loops) {
    const float above_any_loudness = 100;
    return loudness(scene, desc) + (loops && desc->range == 0 ? above_any_loudness : 0);
}

/// An effect's priority falls as it plays, so that a new one steals the voice of an equal old one.
static float priority_of_voice(const jn_scene *scene, const jn_voice *voice) {
    const jn_samples *sound = voice->asset->data;
    float rank = priority(scene, &voice->desc, voice->loops);
    if (voice->loops || voice->stream) return rank;
    return rank * (float)voice->unread_frames / (float)sound->frames;
}

/// Steals the voice of lowest priority if need be. NULL if every voice has a higher one.
static jn_voice *allocate_voice(jn_scene *scene, jn_asset_data *asset, const jn_play_desc *desc,
                                bool loops) {
    jn_voice *vacant = NULL;
    jn_voice *least = NULL;
    float least_priority = priority(scene, desc, loops);
    int sounding = 0;
    for (int i = 0; i < JN_MAX_VOICES; i++) {
        jn_voice *voice = &jn_mixer_of(scene)->voices[i];
        if (!voice->asset) vacant = voice;
        if (!voice->asset || voice->ending) continue;
        sounding++;
        float rank = priority_of_voice(scene, voice);
        if (rank >= least_priority) continue;
        least = voice;
        least_priority = rank;
    }
    bool crowded = sounding >= JN_MAX_SOUNDS;
    if (!vacant || (crowded && !least) || !jn_start_voice(vacant, asset, loops)) return NULL;
    if (crowded) {
        least->ending = least->evicted = true;
        least->fade_seconds = 0;
    }
    vacant->desc = *desc;
    vacant->gain = gain_of(scene, desc);
    return vacant;
}

static void start_effects(jn_scene *scene, bool audible, float seconds) {
    jn_mixer *mixer = jn_mixer_of(scene);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mixer->waiting_count; i++) {
        jn_waiting_effect effect = mixer->waiting[i];
        // More ticks than one frame runs, or fewer than none, mean that there has been a seek.
        bool timely = audible && scene->sim.tick - effect.tick <= JN_MAX_TICKS_PER_FRAME &&
                      effect.waited <= longest_wait_seconds;
        if (timely && !effect.asset->ended) {
            effect.tick = scene->sim.tick;
            effect.waited += seconds;
            mixer->waiting[kept++] = effect;
            continue;
        }
        follow_object(scene, &effect.desc);
        if (timely && effect.asset->data) {
            jn_voice *voice = allocate_voice(scene, effect.asset, &effect.desc, false);
            if (voice) voice->key = effect.key;
        }
        jn_release_asset(effect.asset);
    }
    mixer->waiting_count = kept;
}

/// A loop of the same sound that no component has claimed yet; or NULL.
static jn_voice *find_loop(jn_mixer *mixer, const jn_play_desc *desc, bool of_same_object) {
    for (int i = 0; i < JN_MAX_VOICES; i++) {
        jn_voice *voice = &mixer->voices[i];
        if (!voice->asset || !voice->loops || voice->evicted || voice->claimed) continue;
        if (memcmp(&voice->desc.sound, &desc->sound, sizeof desc->sound) != 0) continue;
        if (!of_same_object || jn_same(voice->desc.object, desc->object)) return voice;
    }
    return NULL;
}

static bool has_claimed_a_voice(const jn_mixer *mixer, jn_object object) {
    for (int i = 0; i < JN_MAX_VOICES; i++) {
        const jn_voice *voice = &mixer->voices[i];
        if (voice->asset && voice->claimed && jn_same(voice->desc.object, object)) return true;
    }
    return false;
}

/// The component takes the voice that it had or, if it `may_take_another`, any that will do.
static void claim_voice(jn_scene *scene, const jn_row *row, bool may_take_another) {
    const jn_sound *sound = jn_row_data(row);
    jn_play_desc desc = {.sound = sound->sound,
                         .group = sound->group,
                         .volume = sound->volume,
                         .pitch = sound->pitch,
                         .range = sound->range,
                         .object = row->owner};
    follow_object(scene, &desc);
    if (nearness(scene, &desc) == 0 || has_claimed_a_voice(jn_mixer_of(scene), row->owner)) return;

    jn_voice *voice = find_loop(jn_mixer_of(scene), &desc, !may_take_another);
    if (!voice && may_take_another) {
        jn_asset_data *asset = jn_find_asset(&scene->sim, sound->sound);
        if (asset && asset->data) voice = allocate_voice(scene, asset, &desc, true);
    }
    if (!voice) return;
    bool ignores_pause = sound->group == JN_SOUND_MUSIC || sound->group == JN_SOUND_INTERFACE;
    voice->desc = desc;
    voice->claimed = true;
    voice->ending = false;
    voice->held = scene->sim.paused && !ignores_pause;
    voice->fade_seconds = sound->fade;
}

static void claim_voices(jn_scene *scene, bool may_take_another) {
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_sound_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (jn_row_is_active(row)) claim_voice(scene, row, may_take_another);
    }
}

void jn_update_voices(jn_scene *scene, bool audible, float seconds) {
    jn_voice *voices = jn_mixer_of(scene)->voices;
    for (int i = 0; i < JN_MAX_VOICES; i++) {
        voices[i].claimed = false;
        if (voices[i].loops) voices[i].ending = true; // Unless it is claimed again.
    }
    claim_voices(scene, false);
    claim_voices(scene, true);
    start_effects(scene, audible, seconds);

    for (int i = 0; i < JN_MAX_VOICES; i++) {
        jn_voice *voice = &voices[i];
        if (!audible && (!voice->loops || voice->ending)) jn_free_voice(voice);
        if (!voice->asset) continue;
        if (!voice->loops) follow_object(scene, &voice->desc);
        voice->wanted_gain = gain_of(scene, &voice->desc);
    }
}
