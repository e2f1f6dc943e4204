/// Carries out the sounds and saves that a frame's ticks have asked for.
#ifndef JN_APP_OUTPUTS_H
#define JN_APP_OUTPUTS_H

#include "app/main_loop.h"
#include "ports/audio.h"

typedef struct jn_outputs {
    // Either may be left zero.
    jn_audio_port audio;
    /// Tells the player about their save or their sound. An empty notice withdraws the last.
    void (*show_notice)(const char *notice);

    uint64_t shown; ///< A digest of the last notice; 0 for none.
} jn_outputs;

/// Has the main loop play sounds and store saves after each frame. The loop borrows `outputs`.
void jn_attach_outputs(jn_main_loop *loop, jn_outputs *outputs);

#endif
