/// Seats: who is playing, and the input that a tick gets from each.
///
/// A tick's input is an array of `jn_scene.seat_count` of `jn_input`. Seat 0's is also kept in
/// `jn_sim.input`, and in a game of one player only there.
#ifndef JN_SIM_SEATS_H
#define JN_SIM_SEATS_H

#include "sim/input/actions.h"

/// Checks the game's `players`, and gives a scene of several its seats, all empty.
bool jn_open_seats(jn_scene *scene);
/// Whether the game has that seat, within a public call.
bool jn_check_seat(jn_scene *scene, int seat);

static inline const jn_input *jn_input_of(const jn_sim *sim, uint32_t seat) {
    return seat == 0 ? &sim->input : &sim->seats.items[seat].input;
}

static inline const jn_input *jn_last_input_of(const jn_sim *sim, uint32_t seat) {
    return seat == 0 ? &sim->last_input : &sim->seats.items[seat].last_input;
}

static inline bool jn_same_input(const jn_input *a, const jn_input *b) {
    return memcmp(a, b, offsetof(jn_input, taken)) == 0 && a->taken == b->taken;
}

/// Makes these the seats' current input, and what they had their last.
void jn_take_inputs(jn_scene *scene, const jn_input *inputs);
/// Fills in each seat's current input.
void jn_copy_inputs(const jn_scene *scene, jn_input *inputs);
/// Clears what lasts for one tick, which leaves the input of a next tick in which nothing changes.
void jn_hold_inputs(jn_input *inputs, uint32_t count);
/// Marks the input as that of a player with the default save. An empty name becomes "Player N".
void jn_fill_seat(const jn_scene *scene, jn_input *input, uint32_t seat, const char *name);

#endif
