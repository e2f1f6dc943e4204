// The computer's play. It remembers nothing, so it can take over any jelly on any tick.
#include "bout.h"

static jn_vec3 towards(const Jelly *jelly, jn_vec3 place) {
    return (jn_vec3){place.x - jelly->position.x, 0, place.z - jelly->position.z};
}

/// The way to where the nearest other jelly was a moment ago, so that a sidestep beats a bot.
static jn_vec3 way_to_rival(const Bout *bout, int seat) {
    const Jelly *self = &bout->jellies[seat];
    jn_vec3 nearest = towards(self, (jn_vec3){0, 0, 0});
    float least = 1e9f;
    for (int other = 0; other < MOST_JELLIES; other++) {
        if (other == seat || !is_standing(&bout->jellies[other])) continue;
        const Jelly *rival = &bout->jellies[other];
        jn_vec3 way = towards(self, jn_vec3_along(rival->position, rival->velocity, -0.12f));
        if (jn_vec3_dot(way, way) >= least) continue;
        least = jn_vec3_dot(way, way);
        nearest = way;
    }
    return nearest;
}

static bool is_safe(Island island, jn_vec3 point) {
    return seconds_left(island, tile_at(point)) > 0.6f * WARNING_SECONDS;
}

Controls bot_controls(const Bout *bout, int seat) {
    const Jelly *self = &bout->jellies[seat];
    if (!is_standing(self)) return (Controls){0};
    Island island = bout->island;
    // Each bot swings between circling and attacking, to a rhythm of its own, and all grow
    // bolder as the round goes on.
    float boldness = jn_min(0.3f + island.age / CRUMBLE_SECONDS, 1);
    float phase = (float)seat * 2.4f + (float)(island.seed % 16);
    float temper = jn_sin(island.age * (1.1f + 0.05f * (float)seat) + phase);
    jn_vec3 way = way_to_rival(bout, seat);
    float distance = jn_vec3_length(way);
    jn_vec3 aim = jn_vec3_normalize(way);

    if (self->stance == CHARGING) {
        bool is_ready = self->charge > boldness * (0.65f + 0.3f * jn_sin(3 * island.age + phase));
        return (Controls){aim, .dash = !is_ready};
    }
    jn_vec3 move = aim;
    if (temper < 0) {
        jn_vec3 aside = {-aim.z, 0, aim.x};
        move = jn_vec3_along(jn_vec3_scale(aside, seat % 2 ? 1 : -1), self->position, -0.25f);
        move = jn_vec3_scale(jn_vec3_normalize(move), 0.7f);
    }
    jn_vec3 soon = jn_vec3_along(jn_vec3_along(self->position, self->velocity, 0.15f), move, 0.6f);
    if (!is_safe(island, self->position) || !is_safe(island, soon)) {
        jn_vec3 retreat = towards(self, refuge_near(island, self->position));
        return (Controls){.move = jn_vec3_approach((jn_vec3){0, 0, 0}, retreat, 1)};
    }
    return (Controls){move, .dash = temper > 0.5f && distance < 3.4f};
}
