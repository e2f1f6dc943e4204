#include "match.h"

static Outcome lose_heart(Match match) {
    match.hearts--;
    match.safe_ticks = SAFE_TICKS;
    if (match.hearts == 0) match.phase = LOST;
    return (Outcome){match, .hurt = true, .finish = match.phase == LOST};
}

static Outcome next_wave(Match match) {
    if (match.wave == WAVES) {
        match.phase = WON;
        match.score += match.hearts * HEART_POINTS;
        return (Outcome){match, .finish = true};
    }
    int32_t slimes = FIRST_WAVE_SLIMES + match.wave * MORE_SLIMES_PER_WAVE;
    match.wave++;
    return (Outcome){match, .slimes = slimes};
}

Outcome match_step(Match match, Event event) {
    if (event == STARTED && match.phase == TITLE) match.phase = PLAYING;
    if (event == TICKED && match.safe_ticks > 0) match.safe_ticks--;
    if (match.phase != PLAYING) return (Outcome){.match = match};
    if (event == BITTEN && match.safe_ticks == 0) return lose_heart(match);
    if (event == CLEARED) return next_wave(match);
    if (event == SPUN) match.combo = 0;
    if (event == STRUCK_SLIME) {
        match.combo++;
        match.score += match.combo * SLIME_POINTS;
    }
    return (Outcome){.match = match};
}
