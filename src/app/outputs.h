/// Carries out the sounds and saves that a frame's ticks have asked for.
#ifndef JN_APP_OUTPUTS_H
#define JN_APP_OUTPUTS_H

#include "app/main_loop.h"
#include "ports/audio.h"

typedef struct jn_effects {
    // Either may be left zero.
    jn_audio_port audio;
    /// Tells the player about their save. An empty notice withdraws the last.
    void (*show_notice)(const char *notice);

    uint64_t shown; ///< A digest of the last notice; 0 for none.
} jn_effects;

/// Has the player do so after each frame. It borrows `effects`.
void jn_attach_effects(jn_player *player, jn_effects *effects);

#endif
