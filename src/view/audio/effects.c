/// Hands the mixer the sounds and volumes that the game has asked for.
#include "sim/effects/kinds.h"
#include "sim/world/check.h"
#include "view/audio/mixer.h"

static const float cancel_fade_seconds = 0.05f;

static void queue_sound(jn_scene *scene, const jn_effect *effect, const void *data) {
    jn_mixer *mixer = jn_use_mixer(scene);
    if (!mixer || mixer->waiting_count == JN_MAX_WAITING_EFFECTS) return;
    effect->asset->references++;
    mixer->waiting[mixer->waiting_count++] = (jn_waiting_effect){
        .asset = effect->asset,
        .desc = *(const jn_play_desc *)data,
        .key = effect->key,
        .tick = scene->sim.tick,
    };
}

static void cancel_sound(jn_scene *scene, uint64_t key) {
    jn_mixer *mixer = jn_mixer_of(scene);
    if (!mixer) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mixer->waiting_count; i++) {
        if (mixer->waiting[i].key == key) {
            jn_release_asset(mixer->waiting[i].asset);
        } else {
            mixer->waiting[kept++] = mixer->waiting[i];
        }
    }
    mixer->waiting_count = kept;

    for (jn_voice *voice = mixer->voices; voice < mixer->voices + JN_MAX_VOICES; voice++) {
        if (!voice->asset || voice->loops || voice->key != key) continue;
        voice->ending = true;
        voice->fade_seconds = cancel_fade_seconds;
    }
}

const jn_performer jn_sound_effect = {
    .call = "jn_play_sound", .may_shift = true, .perform = queue_sound, .cancel = cancel_sound};

static void set_volume(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    const jn_volume_request *request = data;
    jn_mixer *mixer = jn_use_mixer(scene);
    if (mixer) mixer->volumes[request->group] = request->volume;
}

const jn_performer jn_volume_effect = {
    .call = "jn_set_volume", .is_setting = true, .perform = set_volume};

/// The mixer finds Sound components by itself, once there is a mixer.
static void present_sound(jn_scene *scene, jn_object self, const void *data) {
    (void)self;
    (void)data;
    jn_begin_call(scene, "Sound");
    jn_use_mixer(scene);
}

const jn_presenter jn_sound_presenter = {.present = present_sound};
