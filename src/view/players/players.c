#include "view/controls/players.h"

#include "sim/input/seats.h"
#include "sim/world/check.h"

#include <stdlib.h>

typedef struct Local {
    jn_players base;
    jn_controls *controls[JN_MAX_PLAYERS];
} Local;

static void act_as(jn_scene *scene, uint32_t player) {
    jn_presentation *parts = jn_presentation_of(scene);
    parts->controls = ((Local *)parts->players)->controls[player];
}

static void set_present(jn_scene *scene, uint32_t player, bool present) {
    jn_players *players = jn_presentation_of(scene)->players;
    players->present = (players->present & ~(1U << player)) | (uint32_t)present << player;
}

static void latch(jn_scene *scene, jn_input *inputs) {
    const jn_players *players = jn_presentation_of(scene)->players;
    for (uint32_t i = 0; i < scene->seat_count; i++) {
        inputs[i] = (jn_input){0};
        if (!(players->present >> i & 1)) continue;
        act_as(scene, i);
        inputs[i] = jn_latch_input(scene);
        jn_fill_seat(scene, &inputs[i], i, "");
    }
    act_as(scene, 0);
}

static void destroy(jn_players *players) {
    for (int i = 1; i < JN_MAX_PLAYERS; i++)
        free(((Local *)players)->controls[i]);
    free(players);
}

bool jn_open_players(jn_scene *scene, uint32_t count) {
    Local *local = calloc(1, sizeof *local);
    if (!local) return jn_fail_memory(scene);
    local->base = (jn_players){latch, destroy, set_present, act_as, (1U << count) - 1};
    jn_presentation_of(scene)->players = &local->base;
    local->controls[0] = jn_controls_of(scene);
    for (uint32_t i = 1; i < scene->seat_count; i++) {
        local->controls[i] = calloc(1, sizeof(jn_controls));
        if (!local->controls[i]) return jn_fail_memory(scene);
    }
    return true;
}

bool jn_seat_is_local(jn_scene *scene, int seat) {
    if (!jn_begin_presenting(scene, "jn_seat_is_local") || !jn_check_seat(scene, seat))
        return false;
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        if (jn_presentation_of(scene)->local_seats[player] == seat)
            return jn_seat_taken(scene, seat);
    }
    return false;
}
