/// Sounds, as their decoders give them to the mixer. A frame is one sample for each channel.
#ifndef JN_PORTS_SAMPLES_H
#define JN_PORTS_SAMPLES_H

#include <stdint.h>

/// A sound asset's data.
typedef struct jn_samples {
    uint32_t rate;
    uint32_t channels; ///< 1 or 2.
    uint32_t frames;
    const int16_t *whole;                 ///< Interleaved. NULL for a sound that is streamed.
    const struct jn_streaming *streaming; ///< Decodes a streamed sound as it plays.
} jn_samples;

/// Where a small stream can keep its state, so that starting it allocates nothing.
typedef struct jn_stream_room {
    _Alignas(8) char bytes[64];
} jn_stream_room;

typedef struct jn_streaming {
    /// A stream of one's own, at the start; NULL on failure. The sound and the room must outlive
    /// it.
    void *(*open)(const jn_samples *sound, jn_stream_room *room);
    /// Returns how many frames it wrote, which is 0 at the end.
    uint32_t (*read)(void *stream, int16_t *samples, uint32_t most_frames);
    void (*rewind)(void *stream);
    void (*close)(void *stream); ///< Optional.
} jn_streaming;

/// From -1 to 1. Anything beyond is clipped, and NaN is silence.
static inline int16_t jn_quantize_sample(float sample) {
    if (sample > -1 && sample < 1) return (int16_t)(sample * INT16_MAX);
    return (int16_t)((sample >= 1) * INT16_MAX - (sample <= -1) * INT16_MAX);
}

#endif
