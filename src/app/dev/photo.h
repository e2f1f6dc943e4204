/// Pictures of a run for an assistant: with a free camera, collider outlines and a caption.
#ifndef JN_APP_PHOTO_H
#define JN_APP_PHOTO_H

#include "app/main_loop.h"

/// As text, it is these numbers in this order.
typedef struct jn_photo {
    uint32_t tick;
    bool has_colliders;
    bool has_hud;
    bool has_caption; ///< Writes the tick in a corner.

    // With a distance of 0, the game's own cameras are used.
    float distance;
    float yaw;
    float pitch;
    bool orthographic; ///< Shows at every depth what perspective would show at that distance.
    uint32_t subject;  ///< The id of an object to look at while it lives, or 0.
    jn_vec3 target;    ///< What to look at otherwise.
} jn_photo;

bool jn_read_photo(jn_photo *photo, const char *const *words, int count);
/// Plays the loop's run, which is a replay, on to the photo's tick, and draws that. `on_progress`
/// may be NULL, and is called after each tick.
void jn_take_photo(jn_main_loop *loop, const jn_photo *photo, void (*on_progress)(void *context),
                   void *context);

#endif
