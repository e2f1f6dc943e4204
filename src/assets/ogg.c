/// Ogg Vorbis files. A short sound is decoded whole, and a long one as it plays.
#include "assets/sound.h"

#include <stdlib.h>
#include <string.h>

// stb_vorbis asserts on the file's contents, and must not end the program.
#ifndef NDEBUG
#define NDEBUG
#endif
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION
#include <stb_vorbis.h>

/// Ten seconds at 48 kHz.
enum { MAX_WHOLE_FRAMES = 480000 };
enum { WORKSPACE_SIZE = 1 << 20, READ_FRAMES = 256 };

typedef struct Sound {
    jn_samples samples;
    char *file; ///< Kept only for streaming.
    size_t size;
} Sound;

typedef struct Stream {
    stb_vorbis *vorbis;
    _Alignas(16) char workspace[WORKSPACE_SIZE]; ///< All the memory that stb may use.
} Stream;

/// Returns NULL if memory runs out; for a bad file, a stream with no `vorbis`.
static Stream *create_stream(const char *file, size_t size, int *error) {
    Stream *stream = calloc(1, sizeof *stream);
    if (!stream) return NULL;
    stb_vorbis_alloc memory = {stream->workspace, WORKSPACE_SIZE};
    stream->vorbis = stb_vorbis_open_memory((const uint8_t *)file, (int)size, error, &memory);
    return stream;
}

static void *open_stream(const jn_samples *samples, jn_stream_room *room) {
    (void)room;
    const Sound *sound = (const Sound *)samples;
    return create_stream(sound->file, sound->size, NULL);
}

static uint32_t read_stream(void *opened, int16_t *samples, uint32_t most_frames) {
    stb_vorbis *vorbis = ((Stream *)opened)->vorbis;
    float decoded[2 * READ_FRAMES];
    int channels = stb_vorbis_get_info(vorbis).channels;
    int wanted = most_frames < READ_FRAMES ? (int)most_frames : READ_FRAMES;
    int frames =
        stb_vorbis_get_samples_float_interleaved(vorbis, channels, decoded, wanted * channels);
    for (size_t i = 0; i < (size_t)frames * (size_t)channels; i++)
        samples[i] = jn_quantize_sample(decoded[i]);
    return (uint32_t)frames;
}

static void rewind_stream(void *opened) {
    stb_vorbis_seek_start(((Stream *)opened)->vorbis);
}

static bool decode_whole(jn_decoding *job, Stream *stream, jn_samples *samples) {
    int16_t *whole = malloc(sizeof *whole * samples->frames * samples->channels);
    if (!whole) return jn_refuse_sound(job, "there is not enough memory");
    samples->whole = whole;
    for (uint32_t done = 0; done < samples->frames;) {
        int16_t part[2 * READ_FRAMES];
        uint32_t frames = read_stream(stream, part, samples->frames - done);
        if (frames == 0) return jn_refuse_sound(job, "the sound is not as long as it says");
        memcpy(whole + (size_t)done * samples->channels, part,
               sizeof *part * frames * samples->channels);
        done += frames;
    }
    return true;
}

static bool read_sound(jn_decoding *job, Stream *stream, uint64_t frames, Sound *sound) {
    static const jn_streaming streaming = {open_stream, read_stream, rewind_stream, free};
    stb_vorbis_info info = stb_vorbis_get_info(stream->vorbis);
    if (!jn_check_sound_format(job, (uint32_t)info.channels, info.sample_rate, frames)) {
        return false;
    }
    sound->samples = (jn_samples){
        .rate = info.sample_rate, .channels = (uint32_t)info.channels, .frames = (uint32_t)frames};
    if (frames <= MAX_WHOLE_FRAMES) return decode_whole(job, stream, &sound->samples);
    sound->samples.streaming = &streaming;
    sound->file = job->bytes;
    sound->size = job->size;
    job->bytes = NULL;
    return true;
}

static void destroy(void *data) {
    Sound *sound = data;
    free((void *)sound->samples.whole);
    free(sound->file);
    free(sound);
}

static void *decode(jn_decoding *job) {
    uint64_t frames = 0;
    if (!jn_vet_ogg(job, &frames)) return NULL;
    int error = 0;
    Stream *stream = create_stream(job->bytes, job->size, &error);
    Sound *sound = calloc(1, sizeof *sound);
    bool decoded = false;
    if (!stream || !sound) {
        jn_refuse_sound(job, "there is not enough memory");
    } else if (!stream->vorbis) {
        jn_refuse_sound(job, "the sound is damaged or unusual (Vorbis error %d); encode it again",
                        error);
    } else {
        decoded = read_sound(job, stream, frames, sound);
    }
    free(stream);
    if (sound && !decoded) destroy(sound);
    return decoded ? sound : NULL;
}

const jn_decoder jn_ogg_decoder = {JN_SOUND_MAX_FILE_BYTES, decode, destroy};
