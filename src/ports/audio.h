/// The audio port: a queue of mixed samples.
#ifndef JN_PORTS_AUDIO_H
#define JN_PORTS_AUDIO_H

#include <stdint.h>

/// A frame is one sample for each channel.
typedef struct jn_audio_status {
    uint32_t rate;   ///< Frames a second; 0 while nothing can be heard.
    uint32_t queued; ///< The frames still to be played.
} jn_audio_status;

typedef struct jn_audio_port {
    void *context;
    /// Once for each picture, `seconds` after the last. A game that makes no sound never calls it.
    jn_audio_status (*poll)(void *context, double seconds);
    /// Left and right in turn, from -1 to 1. If the queue runs dry, it does so without a click.
    void (*queue)(void *context, const float *samples, uint32_t frames);
    /// Optional: what to tell the player if no device could be opened, or else NULL.
    const char *(*notice)(void *context);
} jn_audio_port;

#endif
