/// Checkpoints, the clock, the bonus, the exit and medals.
#ifndef JELLY_PROGRESS_H
#define JELLY_PROGRESS_H

#include <jounce/value.h>

/// Checkpoints count from 1; 0 is the start. The clock stops at the finish.
JN_STRUCT(Progress, (int32_t, mass_needed), (int32_t, checkpoint), (jn_vec3, respawn_point),
          (int32_t, ticks), (int32_t, hits), (int32_t, respawns), (bool, has_bonus),
          (bool, finished), (int32_t, ticks_since_finish));

typedef struct ProgressEvent {
    enum {
        TICK_PASSED,
        CHECKPOINT_TOUCHED,
        EXIT_TOUCHED,
        HIT_TAKEN,
        CUBE_LOST,
        BONUS_TOUCHED
    } kind;
    int32_t checkpoint;
    jn_vec3 point; ///< Of that checkpoint.
    int32_t mass;  ///< The cube's mass on touching the exit.
} ProgressEvent;

typedef struct ProgressResult {
    Progress state;
    enum { NO_EFFECT, RAISE_FLAG, TURN_AWAY, FINISH, RESPAWN, TAKE_BONUS } effect;
} ProgressResult;

Progress progress_start(jn_vec3 start, int32_t mass_needed);
ProgressResult progress_rule(Progress state, ProgressEvent event);

JN_ENUM(Medal, NO_MEDAL, BRONZE_MEDAL, SILVER_MEDAL, GOLD_MEDAL);
/// The longest time that earns each medal, in seconds. All zero is a level without medals.
JN_STRUCT(MedalTimes, (float, gold), (float, silver), (float, bronze));

/// The clock shows whole tenths of a second, and medals go by what it shows.
int32_t clock_tenths(int32_t ticks);
int32_t nearest_ticks(float seconds);
Medal medal_rule(MedalTimes times, Progress progress);

#endif
