/// One round's shoving. Jellies are discs that slide and bounce, which needs no physics engine, so
/// a tick is cheap to run again after a rollback.
#ifndef BOUT_H
#define BOUT_H

#include "island.h"

/// A jelly is on the island from `WALKING` to `REELING`.
JN_ENUM(Stance, ABSENT, WALKING, CHARGING, DASHING, SKIDDING, REELING, FALLING, SUNK);

/// `heading` is a yaw, `charge` goes from 0 to 1, and `seconds` is what is left of the stance.
/// `shover` is the seat that would be credited with its fall, or -1; in control, for `seconds`.
JN_STRUCT(Jelly, (Stance, stance), (jn_vec3, position), (jn_vec3, velocity), (float, heading),
          (float, charge), (float, seconds), (int32_t, frozen_ticks), (int32_t, shover));
/// Each seat has the jelly of the same index.
JN_STRUCT(Bout, (Island, island), (Jelly, jellies, MOST_JELLIES));

typedef struct Controls {
    jn_vec3 move; ///< Level, and at most 1 long.
    bool dash;    ///< Holding it charges, and letting go dashes.
} Controls;

/// What happened to one jelly in one tick.
typedef struct Effects {
    bool dashed, charged, slipped, sank;
    float bump; ///< By how much another jelly changed its speed.
} Effects;

/// Stands the jellies of these seats in a circle, on an island that suits their number.
Bout bout_start(const bool seats[MOST_JELLIES], uint32_t seed);
/// A jelly that drops in on the middle of the island, for a player who joins during a round.
Jelly late_jelly(void);
/// One tick. It writes all of `effects`.
void bout_step(Bout *bout, const Controls controls[MOST_JELLIES], Effects effects[MOST_JELLIES]);

bool is_standing(const Jelly *jelly);
jn_vec3 facing(const Jelly *jelly);
/// How far a dash with the jelly's present charge would take it if it hit nothing.
float dash_reach(const Jelly *jelly);
/// What the computer would do in this seat.
Controls bot_controls(const Bout *bout, int seat);

#endif
