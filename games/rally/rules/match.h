/// The rules of a race. Each takes a state and what happened, and gives the next state and its
/// effects. Times are in ticks from the green light.
#ifndef MATCH_H
#define MATCH_H

#include "tuning.h"
#include <jounce/value.h>

JN_ENUM(Phase, TITLE, COUNTDOWN, RACING, WON, LOST);
/// The clock is negative during the countdown. `end` is when the race ends, or 0 until a player has
/// finished, and it is `won` if any player came first.
JN_STRUCT(Match, (Phase, phase), (int32_t, clock), (int32_t, end), (bool, won));

typedef enum Event { TICKED, FINISHED_FIRST, FINISHED_BEHIND, NO_PLAYER_RACING } Event;

typedef struct Outcome {
    Match match;
    bool beep, go;
} Outcome;

Match match_start(void);
Outcome match_step(Match match, Event event);

/// One racer's way round. `travelled` is negative on the grid, and `time` is 0 until the finish.
JN_STRUCT(Progress, (float, travelled), (int32_t, laps), (int32_t, lap_start), (int32_t, best_lap),
          (int32_t, time));

typedef struct Stride {
    Progress progress;
    bool lapped, finished, cut_short;
} Stride;

/// The racer is now `distance` along a track of this `length`.
Stride progress_step(Progress progress, float distance, float length, int32_t clock);
bool is_ahead(Progress racer, Progress other);

/// `side` is -1 in a drift to the left, 1 to the right, and otherwise 0. The others are seconds.
JN_STRUCT(Turbo, (float, side), (float, charge), (float, boost));
typedef struct Controls {
    float steering;
    bool drift, brake;
} Controls;

/// One tick. A drift keeps its side and charges the turbo, and letting go turns that into a boost.
Turbo turbo_step(Turbo turbo, Controls controls, float speed, bool on_road);
int turbo_level(Turbo turbo);

JN_ENUM(Trouble, NO_TROUBLE, OFF_COURSE, FLIPPED, WRONG_WAY, STUCK);
JN_STRUCT(Marshal, (Trouble, trouble), (float, seconds), (int32_t, rescues));

/// One tick. `rescues` rises once a racer has been in trouble for `RESCUE_SECONDS` on end.
Marshal marshal_step(Marshal marshal, Trouble trouble);

#endif
