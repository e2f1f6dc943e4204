/// The rules: a match and an event go in, and the next match and its effects come out.
#ifndef MATCH_H
#define MATCH_H

#include "tuning.h"
#include <jounce/value.h>

JN_ENUM(Phase, TITLE, PLAYING, WON, LOST);
JN_ENUM(Rank, SOLDIER, SCOUT, HEAVY);
/// A new match has its `health`, and is otherwise zeroes. `waiting` counts the troopers of this
/// wave that have yet to come.
JN_STRUCT(Match, (Phase, phase), (int32_t, health), (int32_t, score), (int32_t, wave),
          (int32_t, alive), (int32_t, waiting), (int32_t, arrival_ticks), (int32_t, safe_ticks),
          (int32_t, reload_ticks), (int32_t, heat), (bool, venting));

typedef enum Event {
    STARTED,
    TICKED,
    PULLED_TRIGGER,
    STRUCK_BY_BOLT,
    TOUCHED_MEDKIT,
    TROOPER_ARRIVED,
    KILLED,
    KILLED_IN_STYLE, ///< By a headshot or a blast.
} Event;

typedef struct Outcome {
    Match match;
    bool fire, overheat, hurt, heal, new_wave, finish;
    bool spawn; ///< A trooper is due,
    Rank rank;  ///< of this rank.
} Outcome;

Outcome match_step(Match match, Event event);

#endif
