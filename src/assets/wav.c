/// WAV files of whole or floating-point samples.
#include "assets/sound.h"

#include <stdlib.h>
#include <string.h>

enum { WHOLE_NUMBERS = 1, FLOATS = 3, EXTENSIBLE = 0xfffe };
enum { FILE_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, FORMAT_SIZE = 16, EXTENDED_FORMAT_SIZE = 40 };

typedef struct Chunk {
    const uint8_t *bytes;
    size_t size;
} Chunk;

typedef struct Format {
    uint32_t encoding;
    uint32_t channels;
    uint32_t rate;
    uint32_t frame_size;
    uint32_t sample_size;
} Format;

static bool find_chunk(jn_decoding *job, const char *name, Chunk *chunk) {
    const uint8_t *file = (const uint8_t *)job->bytes;
    for (size_t at = FILE_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= job->size;) {
        bool found = memcmp(file + at, name, 4) == 0;
        size_t size = (size_t)jn_little_endian(file + at + 4, 4);
        at += CHUNK_HEADER_SIZE;
        // A program that writes to a pipe cannot go back to fill the size in.
        if (size == UINT32_MAX) size = job->size - at;
        if (size > job->size - at) break;
        *chunk = (Chunk){file + at, size};
        if (found) return true;
        at += size + size % 2;
    }
    jn_refuse_sound(job, "the sound is cut short: it has no whole \"%s\" chunk", name);
    return false;
}

static bool read_format(jn_decoding *job, Chunk chunk, Format *format) {
    if (chunk.size < FORMAT_SIZE) return jn_refuse_sound(job, "the sound's format is cut short");
    uint32_t bits = (uint32_t)jn_little_endian(chunk.bytes + 14, 2);
    *format = (Format){
        .encoding = (uint32_t)jn_little_endian(chunk.bytes, 2),
        .channels = (uint32_t)jn_little_endian(chunk.bytes + 2, 2),
        .rate = (uint32_t)jn_little_endian(chunk.bytes + 4, 4),
        .frame_size = (uint32_t)jn_little_endian(chunk.bytes + 12, 2),
        .sample_size = (bits + 7) / 8,
    };
    if (format->encoding == EXTENSIBLE && chunk.size >= EXTENDED_FORMAT_SIZE) {
        format->encoding = (uint32_t)jn_little_endian(chunk.bytes + 24, 2);
    }
    bool is_whole = format->encoding == WHOLE_NUMBERS && bits >= 8 && bits <= 32;
    bool is_float = format->encoding == FLOATS && (bits == 32 || bits == 64);
    if (!is_whole && !is_float) {
        return jn_refuse_sound(job,
                               "the sound has encoding %u with %u bits; convert it to 16-bit PCM, "
                               "or to Ogg Vorbis",
                               format->encoding, bits);
    }
    if (format->frame_size == format->channels * format->sample_size) return true;
    return jn_refuse_sound(job, "the sound is damaged: %u channels of %u bits are not %u bytes",
                           format->channels, bits, format->frame_size);
}

static int16_t read_sample(const uint8_t *bytes, const Format *format) {
    if (format->encoding == FLOATS && format->sample_size == sizeof(float)) {
        float sample;
        memcpy(&sample, bytes, sizeof sample);
        return jn_quantize_sample(sample);
    }
    if (format->encoding == FLOATS) {
        double sample;
        memcpy(&sample, bytes, sizeof sample);
        return jn_quantize_sample((float)sample);
    }
    if (format->sample_size == 1) return (int16_t)((bytes[0] - 128) * 256);
    return (int16_t)jn_little_endian(bytes + format->sample_size - 2, 2);
}

static void *decode(jn_decoding *job) {
    if (job->size < FILE_HEADER_SIZE || memcmp(job->bytes, "RIFF", 4) != 0 ||
        memcmp(job->bytes + 8, "WAVE", 4) != 0) {
        jn_refuse_sound(job, "this is not a WAV file; convert it to one");
        return NULL;
    }
    Chunk header;
    Chunk data;
    Format format = {0};
    if (!find_chunk(job, "fmt ", &header)) return NULL;
    if (!read_format(job, header, &format)) return NULL;
    if (!find_chunk(job, "data", &data)) return NULL;
    uint32_t frames = format.frame_size ? (uint32_t)(data.size / format.frame_size) : 0;
    if (!jn_check_sound_format(job, format.channels, format.rate, frames)) return NULL;

    size_t count = (size_t)frames * format.channels;
    jn_samples *sound = malloc(sizeof *sound + count * sizeof(int16_t));
    if (!sound) {
        jn_refuse_sound(job, "there is not enough memory");
        return NULL;
    }
    int16_t *samples = (int16_t *)(sound + 1);
    for (size_t i = 0; i < count; i++)
        samples[i] = read_sample(data.bytes + i * format.sample_size, &format);
    *sound = (jn_samples){format.rate, format.channels, frames, samples, NULL};
    return sound;
}

const jn_decoder jn_wav_decoder = {JN_SOUND_MAX_FILE_BYTES, decode, free};
