/// Detects a cube that is out of bounds, stuck or non-finite.
#ifndef JELLY_WATCHDOG_H
#define JELLY_WATCHDOG_H

#include <jounce/value.h>

JN_ENUM(Trouble, NO_TROUBLE, FELL, TRAPPED, NOT_FINITE);
JN_STRUCT(Watchdog, (float, floor), (int32_t, stuck_ticks), (Trouble, last_trouble));

/// The cube on one tick.
typedef struct WatchEvent {
    jn_vec3 position;
    jn_vec3 velocity;
    bool stuck;
    bool recovered; ///< Physics found it non-finite, and has already stopped it.
} WatchEvent;

typedef struct WatchResult {
    Watchdog state;
    Trouble trouble;
} WatchResult;

Watchdog watchdog_start(float lowest_ground);
WatchResult watchdog_rule(Watchdog state, WatchEvent event);

#endif
