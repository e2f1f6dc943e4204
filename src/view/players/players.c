/// The players at this machine: their controls, and their coming and going.
#include "view/players/sofa.h"

#include "sim/input/seats.h"
#include "sim/world/check.h"

#include <stdlib.h>

/// How long a seat is kept for a player whose pad is unplugged.
static const float grace_seconds = 10;
static const float seconds_to_leave = 1.5f;

/// These parts of the controls are the machine's, and so go along to whoever acts.
static void pass_on_machine(jn_controls *to, const jn_controls *from) {
    to->cursor = from->cursor;
    to->hud_size = from->hud_size;
    to->clock = from->clock;
    to->last_click = from->last_click;
    to->filter = from->filter;
    to->menu_is_up = from->menu_is_up;
    to->capture = from->capture;
    to->requests = from->requests;
    to->window = from->window;
    memcpy(to->key_labels, from->key_labels, sizeof to->key_labels);
}

void jn_act_as(jn_scene *scene, uint32_t player) {
    jn_sofa *sofa = jn_sofa_of(scene);
    if (player == sofa->acting) return;
    pass_on_machine(sofa->players[player].controls, jn_controls_of(scene));
    jn_presentation_of(scene)->controls = sofa->players[player].controls;
    sofa->acting = player;
}

static void repeat_for_others(jn_scene *scene, void (*function)(jn_scene *scene)) {
    if (jn_sofa_of(scene)->acting != 0) return;
    for (uint32_t player = 1; player < scene->seat_count; player++) {
        jn_act_as(scene, player);
        function(scene);
    }
    jn_act_as(scene, 0);
}

void jn_feed_player(jn_scene *scene, uint32_t player, jn_control control, float value) {
    jn_act_as(scene, player);
    jn_feed_control(scene, control, value);
    jn_act_as(scene, 0);
}

int jn_next_to_join(const jn_scene *scene) {
    const jn_sofa *sofa = jn_sofa_of(scene);
    for (uint32_t player = 0; player < sofa->base.limit; player++) {
        if (!jn_is_present(sofa, player)) return (int)player;
    }
    return JN_NOBODY;
}

void jn_set_present(jn_scene *scene, uint32_t player, bool present) {
    jn_sofa *sofa = jn_sofa_of(scene);
    jn_local_player *local = &sofa->players[player];
    if (present) {
        sofa->base.present |= 1U << player;
        return;
    }
    sofa->base.present &= ~(1U << player);
    jn_drop_pad(scene, player);
    if (local->has_lent_keys) jn_give_default_bindings(scene, player, false);
    jn_controls *controls = local->controls;
    memset(controls->values, 0, sizeof controls->values);
    memset(controls->queues, 0, scene->action_count * sizeof *controls->queues);
    memset(controls->deltas, 0, sizeof controls->deltas);
    controls->typed = 0;
    *local = (jn_local_player){.controls = controls, .pad = JN_NOBODY};
}

/// Player 0 stays, and gives up only the pad.
static void leave(jn_scene *scene, uint32_t player) {
    jn_sofa *sofa = jn_sofa_of(scene);
    if (player != 0) jn_set_present(scene, player, false);
    if (player == 0) jn_drop_pad(scene, 0);
    // Whoever has put the keyboard down for a pad may now have that as player 0.
    sofa->players[0].is_at_keyboard = false;
}

static void end_frame(jn_scene *scene) {
    jn_sofa *sofa = jn_sofa_of(scene);
    float seconds = jn_stage_of(scene)->seconds;
    jn_hand_over_sticks(scene);
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        jn_local_player *local = &sofa->players[player];
        const float *held = local->controls->values;
        bool is_leaving = held[JN_PAD_SELECT] > 0 || (player > 0 && held[JN_KEY_BACKSPACE] > 0);
        local->leaving_seconds = is_leaving ? local->leaving_seconds + seconds : 0;
        if (local->leaving_seconds >= seconds_to_leave) leave(scene, player);

        local->unplugged_seconds = local->is_unplugged ? local->unplugged_seconds + seconds : 0;
        if (local->unplugged_seconds < grace_seconds) continue;
        local->is_unplugged = false;
        if (player > 0 && !local->is_at_keyboard) jn_set_present(scene, player, false);
    }
}

static void latch(jn_scene *scene, jn_input *inputs) {
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        inputs[player] = (jn_input){0};
        if (!jn_is_present(jn_sofa_of(scene), player)) continue;
        jn_act_as(scene, player);
        inputs[player] = jn_latch_input(scene);
        jn_fill_seat(scene, &inputs[player], player, "");
    }
    jn_act_as(scene, 0);
}

static void destroy(jn_players *players) {
    jn_sofa *sofa = (jn_sofa *)players;
    for (int player = 1; player < JN_MAX_PLAYERS; player++)
        free(sofa->players[player].controls);
    JN_FREE(&sofa->easing.before);
    JN_FREE(&sofa->easing.errors);
    free(sofa);
}

bool jn_open_players(jn_scene *scene, uint32_t count) {
    jn_sofa *sofa = calloc(1, sizeof *sofa);
    if (!sofa) return jn_fail_memory(scene);
    sofa->base = (jn_players){
        .latch = latch,
        .destroy = destroy,
        .before_rollback = jn_note_poses,
        .after_rollback = jn_note_corrections,
        .set_present = jn_set_present,
        .act_as = jn_act_as,
        .repeat_for_others = repeat_for_others,
        .take_key = jn_take_key,
        .take_pad = jn_take_pad,
        .plug = jn_note_plug,
        .draw_seats = jn_draw_seats,
        .draw_notices = jn_draw_notices,
        .end_frame = end_frame,
        .present = (1U << count) - 1,
        .limit = scene->seat_count,
    };
    jn_presentation_of(scene)->players = &sofa->base;
    jn_stage_of(scene)->panes = sofa->panes;
    sofa->players[0] = (jn_local_player){.controls = jn_controls_of(scene), .pad = JN_NOBODY};
    for (uint32_t player = 1; player < scene->seat_count; player++) {
        jn_controls *controls = calloc(1, sizeof *controls);
        if (!controls) return jn_fail_memory(scene);
        sofa->players[player] = (jn_local_player){.controls = controls, .pad = JN_NOBODY};
        memcpy(controls->bindings, scene->actions, scene->action_count * sizeof *scene->actions);
        jn_give_default_bindings(scene, player, player == 1 && count > 1);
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

const bool jn_players_anchor = true;
