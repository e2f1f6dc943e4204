/// The audio port, on SDL's default playback device.
#include "adapters/sdl/audio.h"

#include <SDL3/SDL.h>

enum { RATE = 48000, CHANNELS = 2, FRAME_SIZE = CHANNELS * sizeof(float), RAMP_FRAMES = 240 };

typedef struct AudioDevice {
    SDL_AudioStream *stream;
    bool tried;
    char notice[200];
    // SDL's audio thread shares the fields below, under the stream's lock.
    float last[CHANNELS];
    uint32_t frames_since_dry;
} AudioDevice;

/// On an underrun, fades from the last sample to silence.
static void SDLCALL on_demand(void *context, SDL_AudioStream *stream, int lacking, int total) {
    (void)total;
    AudioDevice *speaker = context;
    if (lacking <= 0 || speaker->frames_since_dry == 0) return;
    float ramp[RAMP_FRAMES][CHANNELS];
    for (int i = 0; i < RAMP_FRAMES; i++) {
        float share = 1 - (float)(i + 1) / RAMP_FRAMES;
        ramp[i][0] = speaker->last[0] * share;
        ramp[i][1] = speaker->last[1] * share;
    }
    SDL_PutAudioStreamData(stream, ramp, sizeof ramp);
    speaker->frames_since_dry = 0;
}

static void open_device(AudioDevice *speaker) {
    const SDL_AudioSpec spec = {SDL_AUDIO_F32, CHANNELS, RATE};
    speaker->tried = true;
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO)) {
        speaker->stream =
            SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, on_demand, speaker);
    }
    if (speaker->stream) {
        SDL_ResumeAudioStreamDevice(speaker->stream);
        return;
    }
    (void)SDL_snprintf(speaker->notice, sizeof speaker->notice,
                       "There is no sound: no device could be opened (%s)", SDL_GetError());
}

static const char *notice(void *context) {
    const AudioDevice *speaker = context;
    return speaker->notice[0] ? speaker->notice : NULL;
}

static jn_audio_status poll_device(void *context, double seconds) {
    (void)seconds;
    AudioDevice *speaker = context;
    if (!speaker->tried) open_device(speaker);
    int queued = speaker->stream ? SDL_GetAudioStreamQueued(speaker->stream) : -1;
    if (queued < 0) return (jn_audio_status){0};
    return (jn_audio_status){RATE, (uint32_t)queued / FRAME_SIZE};
}

static void put(AudioDevice *speaker, const float *samples, uint32_t frames) {
    if (frames == 0) return;
    SDL_PutAudioStreamData(speaker->stream, samples, (int)(frames * FRAME_SIZE));
    SDL_memcpy(speaker->last, samples + (size_t)CHANNELS * (frames - 1), FRAME_SIZE);
}

static void queue(void *context, const float *samples, uint32_t frames) {
    AudioDevice *speaker = context;
    float ramp[RAMP_FRAMES][CHANNELS];
    uint32_t ramped = 0;
    SDL_LockAudioStream(speaker->stream);
    for (; ramped < frames && speaker->frames_since_dry < RAMP_FRAMES; ramped++) {
        float share = (float)++speaker->frames_since_dry / RAMP_FRAMES;
        ramp[ramped][0] = *samples++ * share;
        ramp[ramped][1] = *samples++ * share;
    }
    put(speaker, &ramp[0][0], ramped);
    put(speaker, samples, frames - ramped);
    SDL_UnlockAudioStream(speaker->stream);
}

jn_audio_port jn_sdl_audio(void) {
    static AudioDevice speaker;
    return (jn_audio_port){&speaker, poll_device, queue, notice};
}

void jn_close_sdl_audio(const jn_audio_port *port) {
    AudioDevice *speaker = port->context;
    if (speaker->stream) SDL_DestroyAudioStream(speaker->stream);
    *speaker = (AudioDevice){0};
}
