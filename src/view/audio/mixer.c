/// Mixes the voices, and keeps the device's queue filled a little ahead.
#include "view/audio/mixer.h"

#include "sim/world/check.h"

#include <stdlib.h>

/// A longer frame is a stall, such as a load, which no queue should be long enough to cover.
static const float longest_bridged = 0.25f;

/// Lengthens the queue each time that it runs dry, as it does on a device that takes large blocks
/// or in a game that hitches now and then; and shortens it again over minutes.
static void adapt_to_underruns(jn_mixer *mixer, jn_audio_status status, float frame_seconds) {
    const float step = 0.02f;
    const float most = 0.2f;
    const float shrinking_per_second = 0.0002f;
    const float fade_seconds = 0.005f; // A port may queue a fade of its own when it runs dry.
    bool is_playing = status.rate > 0;
    bool is_dry = (float)status.queued <= fade_seconds * (float)status.rate;
    if (mixer->was_playing && is_playing && is_dry && frame_seconds <= longest_bridged) {
        mixer->underrun_margin = jn_min(mixer->underrun_margin + step, most);
    } else {
        mixer->underrun_margin =
            jn_approach(mixer->underrun_margin, 0, shrinking_per_second * frame_seconds);
    }
    mixer->was_playing = is_playing;
}

/// How much to have queued: enough to last until the next frame, and no more, since effects are
/// late by that much.
static float seconds_ahead(jn_mixer *mixer, float frame_seconds) {
    const float margin = 0.025f;
    float remembered = mixer->longest_frame * (1 - frame_seconds);
    mixer->longest_frame = jn_clamp(jn_max(remembered, frame_seconds), JN_DT, longest_bridged);
    return margin + mixer->underrun_margin + 1.5f * mixer->longest_frame;
}

/// A limiter: turns the mix down at once where it would clip, and back up slowly.
static void limit(jn_mixer *mixer, uint32_t frames, uint32_t rate) {
    const float recovery_seconds = 0.5f;
    for (size_t i = 0; i < frames; i++) {
        float *frame = &mixer->mix[2 * i];
        float peak = jn_max(jn_abs(frame[0]), jn_abs(frame[1]));
        mixer->gain_reduction =
            jn_approach(mixer->gain_reduction, 0, 1 / (recovery_seconds * (float)rate));
        if (peak * (1 - mixer->gain_reduction) > 1) mixer->gain_reduction = 1 - 1 / peak;
        frame[0] = jn_clamp(frame[0] * (1 - mixer->gain_reduction), -1, 1);
        frame[1] = jn_clamp(frame[1] * (1 - mixer->gain_reduction), -1, 1);
    }
}

static void mix(jn_mixer *mixer, uint32_t frames, uint32_t rate) {
    memset(mixer->mix, 0, sizeof *mixer->mix * 2 * frames);
    for (int i = 0; i < JN_MAX_VOICES; i++) {
        if (mixer->voices[i].asset) jn_mix_voice(&mixer->voices[i], mixer->mix, frames, rate);
    }
    limit(mixer, frames, rate);
}

static void play(jn_scene *scene, const jn_audio_port *port, double seconds) {
    jn_mixer *mixer = jn_mixer_of(scene);
    jn_audio_status status = port->poll ? port->poll(port->context, seconds) : (jn_audio_status){0};
    jn_update_voices(scene, status.rate > 0, (float)seconds);
    adapt_to_underruns(mixer, status, (float)seconds);
    uint32_t wanted = (uint32_t)(seconds_ahead(mixer, (float)seconds) * (float)status.rate);
    while (status.queued < wanted) {
        uint32_t frames = wanted - status.queued;
        if (frames > JN_MIX_FRAMES) frames = JN_MIX_FRAMES;
        mix(mixer, frames, status.rate);
        port->queue(port->context, mixer->mix, frames);
        status.queued += frames;
    }
}

static void destroy(jn_mixer *mixer) {
    for (uint32_t i = 0; i < mixer->waiting_count; i++)
        jn_release_asset(mixer->waiting[i].asset);
    for (int i = 0; i < JN_MAX_VOICES; i++)
        jn_free_voice(&mixer->voices[i]);
    free(mixer);
}

jn_mixer *jn_use_mixer(jn_scene *scene) {
    if (jn_mixer_of(scene)) return jn_mixer_of(scene);
    jn_mixer *mixer = calloc(1, sizeof *mixer);
    if (!mixer) {
        jn_fail_memory(scene);
        return NULL;
    }
    mixer->play = play;
    mixer->destroy = destroy;
    for (int group = 0; group < JN_SOUND_GROUP_COUNT; group++)
        mixer->volumes[group] = 1;
    jn_presentation_of(scene)->mixer = mixer;
    return mixer;
}
