#include "match.h"

#include <math.h>

Match match_start(void) {
    return (Match){COUNTDOWN, .clock = -COUNTDOWN_SECONDS * JN_TICKS_PER_SECOND};
}

static Match after_finish(Match match, Event event) {
    if (match.phase != RACING) return match;
    if (event == FINISHED_FIRST) match.won = true;
    if (match.end == 0) match.end = match.clock + GRACE_SECONDS * JN_TICKS_PER_SECOND;
    if (event != NO_PLAYER_RACING) return match;
    match.end = match.clock;
    match.phase = match.won ? WON : LOST;
    return match;
}

Outcome match_step(Match match, Event event) {
    if (event != TICKED) return (Outcome){.match = after_finish(match, event)};
    if (match.end > 0 && match.clock >= match.end) match = after_finish(match, NO_PLAYER_RACING);
    bool beep = match.phase == COUNTDOWN && match.clock % JN_TICKS_PER_SECOND == 0;
    match.clock++;
    bool go = match.phase == COUNTDOWN && match.clock == 0;
    if (go) match.phase = RACING;
    return (Outcome){match, beep, go};
}

Stride progress_step(Progress progress, float distance, float length, int32_t clock) {
    float gain = distance - progress.travelled;
    gain -= length * roundf(gain / length);
    if (jn_abs(gain) > LONGEST_STRIDE) return (Stride){progress, .cut_short = true};
    progress.travelled += gain;
    bool lapped = progress.travelled >= length * (float)(progress.laps + 1);
    if (!lapped || progress.time > 0) return (Stride){.progress = progress};

    int32_t lap = clock - progress.lap_start;
    if (progress.best_lap == 0 || lap < progress.best_lap) progress.best_lap = lap;
    progress.lap_start = clock;
    progress.laps++;
    if (progress.laps < LAPS) return (Stride){progress, .lapped = true};
    progress.time = clock;
    return (Stride){progress, .finished = true};
}

bool is_ahead(Progress racer, Progress other) {
    if (racer.time == other.time) return racer.travelled > other.travelled;
    if (racer.time == 0 || other.time == 0) return racer.time > 0;
    return racer.time < other.time;
}

int turbo_level(Turbo turbo) {
    return (int)jn_min(turbo.charge / CHARGE_SECONDS, TURBO_LEVELS);
}

Turbo turbo_step(Turbo turbo, Controls controls, float speed, bool on_road) {
    turbo.boost = jn_max(turbo.boost - JN_DT, 0);
    if (speed < DRIFT_SPEED) return (Turbo){.boost = turbo.boost};
    if (!controls.drift) {
        return (Turbo){.boost = jn_max(turbo.boost, BOOST_SECONDS * (float)turbo_level(turbo))};
    }
    if (turbo.side == 0 && jn_abs(controls.steering) > 0.3f) {
        turbo.side = controls.steering > 0 ? 1 : -1;
    }
    if (turbo.side != 0 && on_road) turbo.charge += JN_DT;
    return turbo;
}

Marshal marshal_step(Marshal marshal, Trouble trouble) {
    marshal.trouble = trouble;
    marshal.seconds = trouble == NO_TROUBLE ? 0 : marshal.seconds + JN_DT;
    if (marshal.seconds < RESCUE_SECONDS) return marshal;
    return (Marshal){.rescues = marshal.rescues + 1};
}
