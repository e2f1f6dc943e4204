/// Adaptive quality: gives up detail while frames are slow, and takes it back once they are not.
///
/// A display's refresh hides how much time a fast frame has to spare, so the only way to learn
/// whether more detail fits is to try it. Each try that fails puts the next one further off.
#ifndef JN_RUN_GOVERNOR_H
#define JN_RUN_GOVERNOR_H

#include "ports/render.h"

/// All zeroes is a new one.
typedef struct jn_governor {
    int step; ///< 0 gives up nothing.
    float window_seconds;
    float longest_frame; ///< Of the window, in which it is taken for a hitch and left out.
    int window_frames;

    float steady_seconds; ///< Since the last step or slow window.
    bool is_trying;       ///< The last step was up, and has yet to prove itself.
    int failed_tries;

    int descent_step;   ///< Where the present run of steps down began,
    float descent_mean; ///< and the seconds that a frame took there; 0 if there is no such run.
    float floor;        ///< The seconds of a frame that no saving has been able to shorten.
} jn_governor;

/// Takes note of a frame that took that long, and says what the next should give up. 0 seconds
/// is a frame that does not count.
jn_render_savings jn_govern(jn_governor *governor, float seconds);

#endif
