/// How a jelly walks, charges and dashes, and what a bot does with one.
#ifndef MOVES_H
#define MOVES_H

#include "tuning.h"
#include <jounce/value.h>

/// `charge` goes from 0 to 1, and `dash` is the seconds that are left of a dash.
JN_STRUCT(Stance, (jn_vec3, facing), (float, charge), (float, dash));

typedef struct Controls {
    jn_vec3 move; ///< Level, and at most 1 long.
    bool dash;    ///< Holding it charges, and letting go dashes.
} Controls;

typedef struct Step {
    Stance stance;
    jn_vec3 velocity;
    bool dashed;
} Step;

Step take_step(Stance stance, jn_vec3 velocity, Controls controls);
/// `room` is how far from the middle the island is safe, and a `temper` over 0 attacks.
Controls bot_controls(Stance stance, jn_vec3 self, jn_vec3 rival, float room, float temper);

#endif
