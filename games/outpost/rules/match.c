#include "match.h"

static int32_t count_down(int32_t value, int32_t step) {
    return value > step ? value - step : 0;
}

static Outcome next_wave(Match match) {
    if (match.wave == WAVES) {
        match.phase = WON;
        match.score += match.health * POINTS_PER_HEALTH;
        return (Outcome){match, .finish = true};
    }
    match.wave++;
    match.waiting = match.wave * TROOPERS_PER_WAVE + 1;
    match.arrival_ticks = BREAK_TICKS;
    return (Outcome){match, .new_wave = true};
}

static Outcome send_trooper(Match match) {
    Rank rank = match.waiting % SCOUT_EVERY == 0 ? SCOUT : SOLDIER;
    if (match.wave >= FIRST_HEAVY_WAVE && match.waiting % HEAVY_EVERY == 0) rank = HEAVY;
    match.waiting--;
    match.arrival_ticks = ARRIVAL_TICKS;
    return (Outcome){match, .spawn = true, .rank = rank};
}

static Outcome tick(Match match) {
    match.safe_ticks = count_down(match.safe_ticks, 1);
    match.reload_ticks = count_down(match.reload_ticks, 1);
    match.arrival_ticks = count_down(match.arrival_ticks, 1);
    match.heat = count_down(match.heat, match.venting ? VENT_RATE : 1);
    if (match.heat == 0) match.venting = false;
    if (match.phase != PLAYING) return (Outcome){.match = match};
    if (match.alive == 0 && match.waiting == 0) return next_wave(match);
    bool has_room = match.alive < MOST_TROOPERS;
    if (match.waiting > 0 && match.arrival_ticks == 0 && has_room) return send_trooper(match);
    return (Outcome){.match = match};
}

static Outcome fire(Match match) {
    match.reload_ticks = RELOAD_TICKS;
    match.heat += SHOT_HEAT;
    match.venting = match.heat >= MOST_HEAT;
    if (match.venting) match.heat = MOST_HEAT;
    return (Outcome){match, .fire = true, .overheat = match.venting};
}

static Outcome hurt(Match match) {
    match.health = count_down(match.health, BOLT_DAMAGE);
    match.safe_ticks = SAFE_TICKS;
    if (match.health == 0) match.phase = LOST;
    return (Outcome){match, .hurt = true, .finish = match.phase == LOST};
}

static Outcome heal(Match match) {
    match.health += MEDKIT_HEALTH;
    if (match.health > FULL_HEALTH) match.health = FULL_HEALTH;
    return (Outcome){match, .heal = true};
}

Outcome match_step(Match match, Event event) {
    if (event == TICKED) return tick(match);
    if (event == TROOPER_ARRIVED) match.alive++;
    if (event == STARTED && match.phase == TITLE) {
        match.phase = PLAYING;
        match.wave = 1;
        return (Outcome){match, .new_wave = true};
    }
    if (match.phase != PLAYING) return (Outcome){.match = match};
    if (event == PULLED_TRIGGER && match.reload_ticks == 0 && !match.venting) return fire(match);
    if (event == STRUCK_BY_BOLT && match.safe_ticks == 0) return hurt(match);
    if (event == TOUCHED_MEDKIT && match.health < FULL_HEALTH) return heal(match);
    if (event == KILLED || event == KILLED_IN_STYLE) {
        match.alive--;
        match.score += event == KILLED ? KILL_POINTS : 2 * KILL_POINTS;
    }
    return (Outcome){.match = match};
}
