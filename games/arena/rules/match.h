/// The rules: a match and an event go in, and the next match and its effects come out.
#ifndef MATCH_H
#define MATCH_H

#include "tuning.h"
#include <jounce/value.h>

JN_ENUM(Phase, TITLE, PLAYING, WON, LOST);
/// A new match has its `hearts`, and is otherwise zeroes.
JN_STRUCT(Match, (Phase, phase), (int32_t, hearts), (int32_t, wave), (int32_t, combo),
          (int32_t, safe_ticks), (int32_t, score));

typedef enum Event { STARTED, TICKED, SPUN, STRUCK_SLIME, BITTEN, CLEARED } Event;

typedef struct Outcome {
    Match match;
    int32_t slimes; ///< How many slimes to spawn.
    bool hurt, finish;
} Outcome;

Outcome match_step(Match match, Event event);

#endif
