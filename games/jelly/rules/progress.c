#include "rules/progress.h"

Progress progress_start(jn_vec3 start, int32_t mass_needed) {
    return (Progress){.mass_needed = mass_needed, .respawn_point = start};
}

static ProgressResult after_finish(Progress state, ProgressEvent event) {
    if (event.kind == TICK_PASSED) state.ticks_since_finish++;
    return (ProgressResult){state, event.kind == CUBE_LOST ? RESPAWN : NO_EFFECT};
}

ProgressResult progress_rule(Progress state, ProgressEvent event) {
    if (state.finished) return after_finish(state, event);
    switch (event.kind) {
    case TICK_PASSED:
        state.ticks++;
        break;
    case CHECKPOINT_TOUCHED:
        if (event.checkpoint == state.checkpoint) break;
        state.checkpoint = event.checkpoint;
        state.respawn_point = event.point;
        return (ProgressResult){state, RAISE_FLAG};
    case EXIT_TOUCHED:
        state.finished = event.mass >= state.mass_needed;
        return (ProgressResult){state, state.finished ? FINISH : TURN_AWAY};
    case HIT_TAKEN:
        state.hits++;
        break;
    case CUBE_LOST:
        state.respawns++;
        return (ProgressResult){state, RESPAWN};
    case BONUS_TOUCHED:
        if (state.has_bonus) break;
        state.has_bonus = true;
        return (ProgressResult){state, TAKE_BONUS};
    }
    return (ProgressResult){state, NO_EFFECT};
}

int32_t clock_tenths(int32_t ticks) {
    return ticks / (JN_TICKS_PER_SECOND / 10);
}

int32_t nearest_ticks(float seconds) {
    return (int32_t)(seconds * JN_TICKS_PER_SECOND + 0.5f);
}

static bool is_within(Progress progress, float seconds) {
    return clock_tenths(progress.ticks) <= clock_tenths(nearest_ticks(seconds));
}

Medal medal_rule(MedalTimes times, Progress progress) {
    if (!progress.finished || times.bronze == 0 || !is_within(progress, times.bronze))
        return NO_MEDAL;
    if (!is_within(progress, times.silver)) return BRONZE_MEDAL;
    return is_within(progress, times.gold) ? GOLD_MEDAL : SILVER_MEDAL;
}
