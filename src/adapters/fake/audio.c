#include "adapters/fake/fake.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static jn_audio_status poll_speaker(void *context, double seconds) {
    jn_fake_audio *audio = context;
    audio->polls++;
    double wanted = audio->unplayed + seconds * audio->rate;
    audio->unplayed = audio->block ? fmod(wanted, audio->block) : 0;
    audio->played += wanted - audio->unplayed;
    if (audio->played > audio->frames) {
        audio->dry_spells += audio->frames > 0;
        audio->played = audio->frames;
    }
    return (jn_audio_status){audio->rate, audio->frames - (uint32_t)audio->played};
}

static void queue(void *context, const float *samples, uint32_t frames) {
    jn_fake_audio *audio = context;
    const size_t frame_size = 2 * sizeof(float);
    if (audio->frames + frames > audio->capacity) {
        audio->capacity = 2 * (audio->frames + frames);
        float *grown = realloc(audio->samples, audio->capacity * frame_size);
        if (!grown) abort();
        audio->samples = grown;
    }
    memcpy((char *)audio->samples + audio->frames * frame_size, samples, frames * frame_size);
    audio->frames += frames;
}

jn_audio_port jn_fake_audio_port(jn_fake_audio *audio) {
    return (jn_audio_port){.context = audio, .poll = poll_speaker, .queue = queue};
}
