#include "bout.h"

bool is_standing(const Jelly *jelly) {
    return jelly->stance >= WALKING && jelly->stance <= REELING;
}

jn_vec3 facing(const Jelly *jelly) {
    return (jn_vec3){-jn_sin(jelly->heading), 0, -jn_cos(jelly->heading)};
}

static float dash_speed(const Jelly *jelly) {
    return jn_lerp(WEAKEST_DASH, STRONGEST_DASH, jelly->charge);
}

float dash_reach(const Jelly *jelly) {
    float speed = dash_speed(jelly);
    return speed * DASH_SECONDS + speed * speed / (2 * SKID_GRIP);
}

Bout bout_start(const bool seats[MOST_JELLIES], uint32_t seed) {
    int count = 0;
    for (int seat = 0; seat < MOST_JELLIES; seat++)
        count += seats[seat];
    Bout bout = {.island = island_for(count, seed)};
    float radius = 0.62f * TILE_SPACING * (float)bout.island.rings;
    float angle = -0.5f;
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (!seats[seat]) continue;
        jn_vec3 place = {radius * jn_sin(angle), 0, radius * jn_cos(angle)};
        bout.jellies[seat] = (Jelly){WALKING, place, .heading = jn_wrap_angle(angle), .shover = -1};
        angle += 2 * JN_PI / (float)count;
    }
    return bout;
}

Jelly late_jelly(void) {
    return (Jelly){WALKING, .position.y = 6, .heading = JN_PI, .shover = -1};
}

static void take_stance(Jelly *jelly, Stance stance, float seconds) {
    jelly->stance = stance;
    jelly->seconds = seconds;
    if (stance != DASHING) jelly->charge = 0;
}

static void obey(Jelly *jelly, Controls controls, Effects *effects) {
    if (jelly->seconds == 0) jelly->shover = -1;
    if (jn_vec3_length(controls.move) > 0.2f) {
        float turn = jn_wrap_angle(jn_atan2(-controls.move.x, -controls.move.z) - jelly->heading);
        jelly->heading = jn_wrap_angle(jelly->heading + jn_approach(0, turn, TURN_SPEED * JN_DT));
    }
    if (controls.dash) {
        float charge = jn_min(jelly->charge + JN_DT / CHARGE_SECONDS, 1);
        effects->charged = charge == 1 && jelly->charge < 1;
        jelly->charge = charge;
        jelly->stance = CHARGING;
    } else if (jelly->stance == CHARGING) {
        take_stance(jelly, DASHING, DASH_SECONDS);
        jelly->velocity = jn_vec3_scale(facing(jelly), dash_speed(jelly));
        jelly->shover = -1;
        effects->dashed = true;
    }
}

static void slide(Jelly *jelly, Controls controls, Effects *effects) {
    static const struct {
        float speed, grip;
    } gaits[] = {
        [WALKING] = {WALK_SPEED, GRIP}, [CHARGING] = {CHARGING_SPEED, GRIP}, [DASHING] = {0, 0},
        [SKIDDING] = {1, SKID_GRIP},    [REELING] = {1, REEL_GRIP},
    };
    jelly->seconds = jn_max(jelly->seconds - JN_DT, 0);
    if (jelly->stance <= CHARGING) {
        obey(jelly, controls, effects);
    } else if (jelly->seconds == 0 && jelly->stance == DASHING) {
        take_stance(jelly, SKIDDING, SKID_SECONDS);
    } else if (jelly->seconds == 0) {
        take_stance(jelly, WALKING, BLAME_SECONDS);
    }
    jn_vec3 wish = jn_vec3_scale(controls.move, gaits[jelly->stance].speed);
    jelly->velocity = jn_vec3_approach(jelly->velocity, wish, gaits[jelly->stance].grip * JN_DT);
    jelly->position = jn_vec3_along(jelly->position, jelly->velocity, JN_DT);
    jelly->position.y = jn_max(jelly->position.y - 12 * JN_DT, 0);
}

static void fall(Jelly *jelly, Island island, Effects *effects) {
    jelly->velocity.y -= GRAVITY * JN_DT;
    jn_vec3 ahead = jn_vec3_along(jelly->position, jelly->velocity, 4 * JN_DT);
    if (seconds_left(island, tile_at(ahead)) > 0) { // It bounces off the cliff.
        jelly->velocity = jn_vec3_mul(jelly->velocity, (jn_vec3){-0.3f, 1, -0.3f});
    }
    jelly->position = jn_vec3_along(jelly->position, jelly->velocity, JN_DT);
    effects->sank = jelly->position.y < SEA_LEVEL - JELLY_RADIUS;
    if (effects->sank) take_stance(jelly, SUNK, 0);
}

static float weight_of(const Jelly *jelly) {
    return jelly->stance == DASHING ? DASH_WEIGHT : 1;
}

/// Changes the jelly's speed along `away`, by the fault of the jelly in seat `shover`.
static void knock(Jelly *jelly, jn_vec3 away, float speed, int shover, Effects *effects) {
    jelly->velocity = jn_vec3_along(jelly->velocity, away, speed);
    effects->bump = jn_max(effects->bump, speed);
    bool is_thrown_back = jn_vec3_dot(jelly->velocity, away) > 1;
    if (is_thrown_back) jelly->shover = shover;
    if (is_thrown_back && jelly->stance <= CHARGING) jelly->seconds = BLAME_SECONDS;
    if (speed >= HARD_HIT) jelly->frozen_ticks = FREEZE_TICKS;
    if (speed >= HARD_HIT && is_thrown_back) {
        take_stance(jelly, REELING, speed * REEL_SECONDS);
    } else if (jelly->stance == DASHING && speed > 2) {
        take_stance(jelly, SKIDDING, SKID_SECONDS / 2); // A hit is quicker to recover from.
    }
}

static void collide(Bout *bout, int first, int second, Effects effects[MOST_JELLIES]) {
    Jelly *a = &bout->jellies[first];
    Jelly *b = &bout->jellies[second];
    jn_vec3 gap = jn_vec3_sub(b->position, a->position);
    if (jn_vec3_dot(gap, gap) >= 4 * JELLY_RADIUS * JELLY_RADIUS) return;
    float overlap = 2 * JELLY_RADIUS - jn_vec3_length(gap);
    // The nudge parts two jellies that are in exactly the same place.
    jn_vec3 normal = jn_vec3_normalize((jn_vec3){gap.x + 1e-4f, 0, gap.z});
    a->position = jn_vec3_along(a->position, normal, -overlap / 2);
    b->position = jn_vec3_along(b->position, normal, overlap / 2);

    float closing = jn_vec3_dot(jn_vec3_sub(a->velocity, b->velocity), normal);
    if (closing <= 0) return;
    float change = (1 + BOUNCE) * closing;
    float share = weight_of(a) / (weight_of(a) + weight_of(b));
    knock(a, jn_vec3_scale(normal, -1), change * (1 - share), second, &effects[first]);
    knock(b, normal, change * share, first, &effects[second]);
}

void bout_step(Bout *bout, const Controls controls[MOST_JELLIES], Effects effects[MOST_JELLIES]) {
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        Jelly *jelly = &bout->jellies[seat];
        effects[seat] = (Effects){0};
        if (jelly->frozen_ticks > 0) {
            jelly->frozen_ticks--;
        } else if (jelly->stance == FALLING) {
            fall(jelly, bout->island, &effects[seat]);
        } else if (is_standing(jelly)) {
            slide(jelly, controls[seat], &effects[seat]);
            // A dash carries a jelly over a hole.
            if (jelly->stance == DASHING || has_footing(bout->island, jelly->position)) continue;
            take_stance(jelly, FALLING, 0);
            jelly->velocity.y = 4; // A startled hop.
            effects[seat].slipped = true;
        }
    }
    for (int first = 0; first < MOST_JELLIES; first++) {
        if (!is_standing(&bout->jellies[first])) continue;
        for (int second = first + 1; second < MOST_JELLIES; second++) {
            if (is_standing(&bout->jellies[second])) collide(bout, first, second, effects);
        }
    }
}
