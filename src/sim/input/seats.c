#include "sim/input/seats.h"

#include "base/utf8.h"
#include "sim/world/check.h"
#include "sim/world/plain_copy.h"

#include <stdio.h>

bool jn_open_seats(jn_scene *scene) {
    int players = scene->game->players;
    if (players < 0 || players > JN_MAX_PLAYERS) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "players is %d, and may be up to %d", players,
                       JN_MAX_PLAYERS);
    }
    scene->seat_count = players > 1 ? (uint32_t)players : 1;
    return players <= 1 || JN_RESIZE(&scene->sim.seats, scene->seat_count) || jn_fail_memory(scene);
}

bool jn_check_seat(jn_scene *scene, int seat) {
    if (seat >= 0 && seat < (int)scene->seat_count) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE,
                   "there is no seat %d; seats count from 0, and JN_GAME has .players = %u", seat,
                   scene->seat_count);
}

void jn_take_inputs(jn_scene *scene, const jn_input *inputs) {
    jn_sim *sim = &scene->sim;
    sim->last_input = sim->input;
    sim->input = inputs[0];
    for (uint32_t i = 0; i < sim->seats.count; i++) {
        jn_seat *seat = &sim->seats.items[i];
        seat->last_input = seat->input;
        seat->input = inputs[i];
        if (seat->input.taken == seat->last_input.taken) continue;
        memcpy(seat->shared, seat->input.shared, sizeof seat->shared);
        const jn_field *shared = jn_shared_field(scene->game);
        if (shared) jn_drop_bad_values(shared->type, seat->shared);
    }
}

void jn_copy_inputs(const jn_scene *scene, jn_input *inputs) {
    for (uint32_t seat = 0; seat < scene->seat_count; seat++)
        inputs[seat] = *jn_input_of(&scene->sim, seat);
}

void jn_hold_inputs(jn_input *inputs, uint32_t count) {
    for (jn_input *input = inputs; input < inputs + count; input++) {
        input->cancelled = 0;
        if (input->typed) jn_clear_typed(input);
    }
}

void jn_fill_seat(const jn_scene *scene, jn_input *input, uint32_t seat, const char *name) {
    input->taken = true;
    memset(input->name, 0, sizeof input->name);
    jn_copy_utf8(input->name, sizeof input->name, name);
    if (!name[0]) snprintf(input->name, sizeof input->name, "Player %u", seat + 1);
    memset(input->shared, 0, sizeof input->shared);
    const jn_field *shared = jn_shared_field(scene->game);
    const char *defaults = shared ? scene->game->save->defaults : NULL;
    if (defaults) jn_copy_plain(shared->type, input->shared, defaults + shared->offset);
}

bool jn_seat_taken(jn_scene *scene, int seat) {
    jn_begin_call(scene, "jn_seat_taken");
    if (!jn_check_seat(scene, seat)) return false;
    return scene->seat_count == 1 || jn_input_of(&scene->sim, (uint32_t)seat)->taken;
}

const char *jn_seat_name(jn_scene *scene, int seat) {
    jn_begin_call(scene, "jn_seat_name");
    if (!jn_check_seat(scene, seat)) return "";
    return scene->seat_count == 1 ? "Player 1" : jn_input_of(&scene->sim, (uint32_t)seat)->name;
}

bool jn_online(const jn_scene *scene) {
    return scene->sim.online;
}
