/// The fixed timestep: turns the time that frames take into whole ticks.
#ifndef JN_RUN_PACER_H
#define JN_RUN_PACER_H

#include "sim/world/limits.h"

#include <jounce/maths.h>

typedef struct jn_pacer {
    double owed; ///< The accumulator, in ticks. Between frames it is how far to interpolate.
} jn_pacer;

/// The ticks that are due in a frame. Time beyond the cap is dropped, so that a slow machine plays
/// slowly and never falls ever further behind.
static inline int jn_pace(jn_pacer *pacer, double seconds) {
    const double rounding_slack = 1e-6;
    if (seconds > 0) pacer->owed += seconds * JN_TICKS_PER_SECOND;
    if (pacer->owed >= JN_MAX_TICKS_PER_FRAME) {
        pacer->owed = 0;
        return JN_MAX_TICKS_PER_FRAME;
    }
    int ticks = (int)(pacer->owed + rounding_slack);
    pacer->owed = pacer->owed > ticks ? pacer->owed - ticks : 0;
    return ticks;
}

#endif
