/// Presentation from outside: making a frame, and performing the effects of ticks.
#ifndef JN_VIEW_PRESENT_H
#define JN_VIEW_PRESENT_H

#include "view/stage/stage.h"

/// For a scene that has been opened. On failure it reports why. Close it in either case.
bool jn_open_presentation(jn_scene *scene);
void jn_close_presentation(jn_scene *scene);

typedef struct jn_frame_request {
    int width;
    int height;
    float seconds; ///< Since the last frame.
    float blend;
    /// Optional: draws over the game, as a `present` would.
    void (*draw_over)(jn_scene *scene, void *context);
    void *context;

    jn_render_savings savings; ///< This and the next go into the packet.
    bool allows_stand_ins;
    bool prepares;          ///< Gives the packet its `upcoming` view.
    bool waits_for_shaders; ///< Keeps the loading screen up.
} jn_frame_request;

/// Runs every `present` and makes the packet, which lasts until the scene next changes.
const jn_frame *jn_present(jn_scene *scene, const jn_frame_request *request);

/// Performs one of a log's effects, unless the run is not live and the effect is no setting.
void jn_perform_effect(jn_scene *scene, const jn_effect_log *log, const jn_effect *effect);
/// Performs all that is in the scene's log, and empties the log.
void jn_perform_effects(jn_scene *scene);

#endif
