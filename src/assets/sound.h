/// Sound files, decoded to `jn_samples`.
#ifndef JN_ASSETS_SOUND_H
#define JN_ASSETS_SOUND_H

#include <jounce/macros.h>

#include "ports/files.h"
#include "ports/samples.h"

enum {
    JN_SOUND_MAX_FILE_BYTES = 64 << 20,
    JN_SOUND_MAX_SECONDS = 3600,
    JN_SOUND_MIN_RATE = 1000,
    JN_SOUND_MAX_RATE = 384000,
};

extern const jn_decoder jn_wav_decoder;
extern const jn_decoder jn_ogg_decoder;

/// Sets the job's problem, and returns false.
bool jn_refuse_sound(jn_decoding *job, const char *format, ...) JN_PRINTF_(2);
/// Whether the mixer can play such a sound.
bool jn_check_sound_format(jn_decoding *job, uint32_t channels, uint32_t rate, uint64_t frames);

/// Checks an Ogg file for all that stb_vorbis takes on trust, blanks its comments, and gives the
/// length that it states.
bool jn_vet_ogg(jn_decoding *job, uint64_t *frames);

static inline uint64_t jn_little_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    while (size > 0)
        value = value << 8 | bytes[--size];
    return value;
}

#endif
