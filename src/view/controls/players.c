#include "view/controls/players.h"

#include "sim/input/seats.h"
#include "sim/world/check.h"

#include <stdlib.h>

static void latch(jn_scene *scene, jn_input *inputs) {
    const jn_players *players = jn_presentation_of(scene)->players;
    for (uint32_t i = 0; i < scene->seat_count; i++) {
        inputs[i] = i == 0 ? jn_latch_input(scene) : (jn_input){0};
        if (players->present >> i & 1) jn_fill_seat(scene, &inputs[i], i, "");
    }
}

static void destroy(jn_players *players) {
    free(players);
}

bool jn_open_players(jn_scene *scene, uint32_t count) {
    jn_players *players = calloc(1, sizeof *players);
    if (!players) return jn_fail_memory(scene);
    *players = (jn_players){latch, destroy, (1U << count) - 1};
    jn_presentation_of(scene)->players = players;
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
