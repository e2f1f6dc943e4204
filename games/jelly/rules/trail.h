/// A run as the places that the cube was in, for its ghost. Unlike input, those mean the same under
/// any later engine or tuning. docs/jelly.md describes the text.
#ifndef JELLY_TRAIL_H
#define JELLY_TRAIL_H

#include <jounce/value.h>

// These are part of the save's format.
enum { TRAIL_STEP_TICKS = 6, TRAIL_STEP_LETTERS = 10, TRAIL_PAGE_STEPS = 25, TRAIL_PAGES = 80 };
enum { TRAIL_MOST_TICKS = TRAIL_PAGES * TRAIL_PAGE_STEPS * TRAIL_STEP_TICKS };

JN_STRUCT(TrailPage, (char, steps, TRAIL_PAGE_STEPS *TRAIL_STEP_LETTERS + 1));
JN_STRUCT(Trail, (int32_t, step_count), (TrailPage, pages, TRAIL_PAGES));

typedef struct Footprint {
    jn_vec3 position;
    int32_t mass; ///< 0 where there is no trail.
} Footprint;

/// A trail that is full stays as it is.
void extend_trail(Trail *trail, Footprint footprint);
/// Where the cube was after that many ticks, on a smooth curve through the steps.
Footprint follow_trail(const Trail *trail, float ticks);

#endif
