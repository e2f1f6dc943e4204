/// From the controls of this machine's players to the changes that it sends.
#include "run/net/match.h"
#include "view/controls/players.h"

/// After a longer gap, as when a tab was hidden, the ticks in between get no input of their own.
enum { MOST_TICKS_AT_ONCE = 16 };

/// No one player may pause the rest, so that action is for the room's menu.
static void take_out_pause(jn_match *match, jn_input *inputs) {
    const jn_scene *scene = match->run->scene;
    int pause = jn_find_action(scene, "pause");
    if (pause < 0) return;
    bool holds = false;
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        holds |= jn_is_down(inputs[player].actions[pause]);
        inputs[player].actions[pause] = 0;
        inputs[player].cancelled &= ~(1ULL << pause);
    }
    match->pause_pressed |= holds && !match->holds_pause && !match->run->desc.monkey;
    match->holds_pause = holds;
}

static void queue_change(jn_match *match, uint32_t player, uint32_t seat) {
    const jn_input *last = match->known_seats >> seat & 1 ? &match->sent[player] : NULL;
    jn_writer data = JN_WRITER(JN_MAX_CHANGE_BYTES);
    jn_change change = {.tick = match->input_tick, .player = (uint8_t)player};
    change.is_edge = jn_write_change(&data, match->run->scene, last, &match->local[player]);
    if (data.size == 0) return;
    change.data = (jn_bytes){.next = data.bytes, .size = data.size};
    jn_queue_change(match->link, &change);
    match->sent[player] = match->local[player];
    match->known_seats |= 1U << seat;
}

void jn_send_local_input(jn_match *match, uint32_t last_tick) {
    const jn_scene *scene = match->run->scene;
    const jn_presentation *presentation = jn_presentation_of(scene);
    if (last_tick > match->input_tick + MOST_TICKS_AT_ONCE) match->input_tick = last_tick - 1;
    while (match->input_tick < last_tick) {
        match->input_tick++;
        for (uint32_t player = 0; player < scene->seat_count; player++)
            match->local[player].taken = presentation->local_seats[player] >= 0;
        jn_take_local_inputs(match->run, match->local);
        take_out_pause(match, match->local);
        for (uint32_t player = 0; player < scene->seat_count && jn_outbox_has_room(match->link);
             player++) {
            int8_t seat = presentation->local_seats[player];
            if (seat >= 0) queue_change(match, player, (uint32_t)seat);
        }
    }
}
