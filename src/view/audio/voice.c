/// One voice's samples: reading, resampling and fading.
#include "view/audio/mixer.h"

/// A change of volume any quicker than this would click.
static const float shortest_fade_seconds = 0.01f;

static void read_stream(jn_voice *voice, const jn_streaming *streaming) {
    voice->unread = voice->streamed;
    voice->unread_frames = streaming->read(voice->stream, voice->streamed, JN_STREAM_FRAMES);
}

static void refill(jn_voice *voice, const jn_samples *sound) {
    if (voice->stream) read_stream(voice, sound->streaming);
    if (voice->unread_frames > 0 || !voice->loops) return;
    if (voice->stream) {
        sound->streaming->rewind(voice->stream);
        read_stream(voice, sound->streaming);
    } else {
        voice->unread = sound->whole;
        voice->unread_frames = sound->frames;
    }
}

static jn_stereo next_frame(jn_voice *voice) {
    const jn_samples *sound = voice->asset->data;
    if (voice->unread_frames == 0 && voice->frames_past_end == 0) refill(voice, sound);
    if (voice->unread_frames == 0) {
        voice->frames_past_end++;
        return (jn_stereo){0, 0};
    }
    float left = (float)voice->unread[0] / INT16_MAX;
    float right = (float)voice->unread[sound->channels - 1] / INT16_MAX;
    voice->unread += sound->channels;
    voice->unread_frames--;
    if (voice->desc.range > 0) left = right = (left + right) / 2;
    return (jn_stereo){left, right};
}

/// A Catmull-Rom curve, from `b` at 0 to `c` at 1.
static float interpolate(float a, float b, float c, float d, float part) {
    float cubic = 3 * (b - c) + d - a;
    float quadratic = 2 * a - 5 * b + 4 * c - d;
    return b + part * (c - a + part * (quadratic + part * cubic)) / 2;
}

static jn_stereo resample(jn_voice *voice, double step) {
    jn_stereo *recent = voice->recent;
    while (voice->between >= 1) {
        memmove(recent, recent + 1, 3 * sizeof *recent);
        recent[3] = next_frame(voice);
        voice->between -= 1;
    }
    float part = (float)voice->between;
    voice->between += step;
    return (jn_stereo){
        interpolate(recent[0].left, recent[1].left, recent[2].left, recent[3].left, part),
        interpolate(recent[0].right, recent[1].right, recent[2].right, recent[3].right, part),
    };
}

bool jn_start_voice(jn_voice *voice, jn_asset_data *asset, bool loops) {
    const jn_samples *sound = asset->data;

    *voice = (jn_voice){
        .loops = loops,
        .fade = loops ? 0 : 1, // An effect keeps its own attack.
        .unread = sound->whole,
        .unread_frames = sound->whole ? sound->frames : 0,
        .between = 3, // Brings the first frame to the second place in `recent`.
    };
    if (!sound->whole) voice->stream = sound->streaming->open(sound, &voice->room);
    if (!sound->whole && !voice->stream) return false;
    voice->asset = asset;
    asset->references++;
    return true;
}

void jn_free_voice(jn_voice *voice) {
    if (!voice->asset) return;
    const jn_samples *sound = voice->asset->data;
    if (voice->stream && sound->streaming->close) sound->streaming->close(voice->stream);
    jn_release_asset(voice->asset);
    voice->asset = NULL;
}

void jn_mix_voice(jn_voice *voice, float *mix, uint32_t frames, uint32_t rate) {
    const jn_samples *sound = voice->asset->data;
    double step = (double)voice->desc.pitch * sound->rate / rate;
    float gain_step = 1 / (shortest_fade_seconds * (float)rate);
    float fade_step = 1 / (jn_max(voice->fade_seconds, shortest_fade_seconds) * (float)rate);
    float wanted_fade = voice->ending || voice->held ? 0 : 1;
    for (size_t i = 0; i < frames && (voice->fade > 0 || wanted_fade > 0); i++) {
        jn_stereo frame = resample(voice, step);
        voice->fade = jn_approach(voice->fade, wanted_fade, fade_step);
        voice->gain.left = jn_approach(voice->gain.left, voice->wanted_gain.left, gain_step);
        voice->gain.right = jn_approach(voice->gain.right, voice->wanted_gain.right, gain_step);
        mix[2 * i] += frame.left * voice->gain.left * voice->fade;
        mix[2 * i + 1] += frame.right * voice->gain.right * voice->fade;
    }
    bool played_out = voice->frames_past_end >= JN_LENGTH(voice->recent);
    if (played_out || (voice->ending && voice->fade == 0)) jn_free_voice(voice);
}
