/// A game on a fake screen with fake speakers, and measures of what came out of them.
#ifndef TESTS_LISTENING_H
#define TESTS_LISTENING_H

#include "screen.h"

#include "adapters/files/files.h"
#include "app/outputs.h"
#include "assets/sound.h"
#include "view/audio/mixer.h"

#include <stdlib.h>

/// The assembler finds the file by way of the include path, which has src/.
#define FIXTURE(name)                                                                         \
    __asm__(".pushsection .rodata\n" #name "_ogg: .incbin \"../tests/fixtures/sounds/" #name  \
            ".ogg\"\n" #name "_end:\n.balign 4\n" #name "_size: .long " #name "_end - " #name \
            "_ogg\n.popsection");                                                             \
    extern const unsigned char name##_ogg[] __attribute__((visibility("hidden")));            \
    extern const uint32_t name##_size __attribute__((visibility("hidden")))

/// A quarter of a second at 44.1 kHz: 440 Hz on the left and 880 Hz on the right, at half scale.
FIXTURE(short);
/// Eleven seconds of 300 Hz, in mono at 48 kHz and half scale.
FIXTURE(long);

enum { LEFT, RIGHT, RATE = 48000 };

/// One channel of some samples.
typedef struct Heard {
    const float *samples; ///< The channel's first; the next is two on.
    size_t frames;
    double rate;
} Heard;

static inline double sample_of(Heard heard, size_t frame) {
    return heard.samples[2 * frame];
}

/// The height of the sine that has the same power.
static inline double level_of(Heard heard) {
    double sum = 0;
    for (size_t i = 0; i < heard.frames; i++)
        sum += sample_of(heard, i) * sample_of(heard, i);
    return sqrt(2 * sum / (double)heard.frames);
}

/// The height of the part that has this frequency.
static inline double level_at(Heard heard, double hertz) {
    double sine = 0;
    double cosine = 0;
    for (size_t i = 0; i < heard.frames; i++) {
        double angle = 2 * (double)JN_PI * hertz * (double)i / heard.rate;
        sine += sample_of(heard, i) * sin(angle);
        cosine += sample_of(heard, i) * cos(angle);
    }
    return 2 * hypot(sine, cosine) / (double)heard.frames;
}

/// From the first and the last upward crossing of zero.
static inline double frequency_of(Heard heard) {
    double first = 0;
    double last = 0;
    int count = 0;
    for (size_t i = 1; i < heard.frames; i++) {
        double before = sample_of(heard, i - 1);
        if (before >= 0 || sample_of(heard, i) < 0) continue;
        last = (double)i + before / (before - sample_of(heard, i));
        if (count++ == 0) first = last;
    }
    return (count - 1) * heard.rate / (last - first);
}

/// The sharpest bend from one sample to the next two. A click is a large one.
static inline double roughness_of(Heard heard) {
    double worst = 0;
    for (size_t i = 2; i < heard.frames; i++) {
        double bend = sample_of(heard, i) - 2 * sample_of(heard, i - 1) + sample_of(heard, i - 2);
        worst = fmax(worst, fabs(bend));
    }
    return worst;
}

typedef struct Room {
    Screen *screen;
    jn_scene *scene;
    jn_fake_audio audio;
    jn_outputs outputs;
    jn_bundled_file files[4];
    jn_bundle bundle;
    uint32_t mark; ///< The frame at which the last `listen` began.
} Room;

static inline Room *open_room(const jn_game *game) {
    static const jn_decoder_choice decoders[] = {
        {".ogg", &jn_ogg_decoder}, {".wav", &jn_wav_decoder}, {NULL, NULL}};
    Room *room = test_calloc(1, sizeof *room);
    room->screen = open_screen(game);
    room->scene = room->screen->scene;
    room->files[0] = (jn_bundled_file){"short.ogg", short_ogg, short_size};
    room->files[1] = (jn_bundled_file){"long.ogg", long_ogg, long_size};
    room->bundle = (jn_bundle){"", room->files, decoders};
    room->scene->host.files = jn_bundle_files(&room->bundle);
    room->audio.rate = RATE;
    room->outputs.audio = jn_fake_audio_port(&room->audio);
    jn_attach_outputs(&room->screen->loop, &room->outputs);
    return room;
}

static inline void close_room(Room *room) {
    close_screen(room->screen);
    free(room->audio.samples);
    test_free(room);
}

/// All that has been mixed from that frame on. It lasts until the next `listen`.
static inline Heard heard_since(const Room *room, uint32_t frame, int channel) {
    const jn_fake_audio *audio = &room->audio;
    return (Heard){audio->samples + (size_t)2 * frame + channel, audio->frames - frame,
                   audio->rate};
}

static inline void wait_for(Room *room, double seconds) {
    room->mark = room->audio.frames;
    show_frames(room->screen, (int)lround(seconds * 60), 60);
}

/// Plays for that long, and gives the left channel.
static inline Heard listen(Room *room, double seconds) {
    wait_for(room, seconds);
    return heard_since(room, room->mark, LEFT);
}

static inline Heard right_of(Heard left) {
    left.samples += RIGHT;
    return left;
}

#endif
