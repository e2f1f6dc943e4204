/// What the engine tells the players: how to join, who has come or gone, and whose pad is missing.
#include "sim/input/seats.h"
#include "view/hud/hud.h"
#include "view/players/sofa.h"

#include <stdio.h>

static const float notice_seconds = 3;
static const float hint_seconds = 8;
static const float fade_seconds = 0.3f;
/// A shorter press of the control that leaves is for the game.
static const float leaving_delay = 0.4f;

void jn_offer_to_join(jn_sofa *sofa) {
    sofa->notices.hint_seconds_left = hint_seconds;
}

void jn_greet(jn_sofa *sofa) {
    if (!sofa->notices.has_seen_input) jn_offer_to_join(sofa);
    sofa->notices.has_seen_input = true;
}

static void add_notice(jn_notices *notices, const char *name, const char *event) {
    jn_notice notice = {.seconds_left = notice_seconds};
    snprintf(notice.text, sizeof notice.text, "%s %s", name, event);
    memmove(notices->items + 1, notices->items, (JN_MAX_NOTICES - 1) * sizeof notice);
    notices->items[0] = notice;
}

/// Seats, and not devices, are watched, so that those of other machines count too.
static void watch_seats(jn_scene *scene, jn_notices *notices) {
    bool follows_on = notices->has_roster && notices->restores == scene->restores;
    uint32_t taken = 0;
    for (uint32_t seat = 0; seat < scene->seat_count; seat++) {
        const jn_input *input = jn_input_of(&scene->sim, seat);
        taken |= (uint32_t)input->taken << seat;
        if (input->taken) memcpy(notices->names[seat], input->name, sizeof input->name);
        if (follows_on && input->taken != (notices->taken >> seat & 1))
            add_notice(notices, notices->names[seat], input->taken ? "joined" : "left");
    }
    notices->taken = taken;
    notices->restores = scene->restores;
    notices->has_roster = true;
}

/// Draws one line above those that are there. `bottom` is the room that they take.
static void draw_line(jn_scene *scene, float *bottom, const char *text, float opacity) {
    const float size = 22;
    const float height = 36;
    const jn_hud *hud = jn_hud_of(scene);
    float width =
        jn_min(jn_measure_text(scene, .text = text, .size = size).x + height, hud->size.x - height);
    jn_rect box = jn_place_on((jn_rect){.size = hud->size}, JN_BOTTOM, (jn_vec2){0, -*bottom},
                              (jn_vec2){width, height});
    jn_add_quad(scene, jn_rounded(box, height / 2, hud->theme.panel, 0.85f * opacity));
    jn_add_label(scene, (jn_label){text, box, 0.5f, size, hud->theme.text, opacity});
    *bottom += height + 6;
}

static float fade(const jn_scene *scene, float *seconds_left) {
    *seconds_left = jn_max(*seconds_left - jn_stage_of(scene)->seconds, 0);
    return jn_min(*seconds_left / fade_seconds, 1);
}

/// NULL if nobody could join.
static const char *spell_hint(jn_scene *scene) {
    if (jn_next_to_join(scene) == JN_NOBODY) return NULL;
    const jn_local_player *first = &jn_sofa_of(scene)->players[0];
    // Otherwise the next pad is player 0's.
    bool pad_joins = jn_has_free_pad(scene) && (first->pad != JN_NOBODY || first->is_at_keyboard);
    const char *button = jn_control_label(scene, JN_PAD_SOUTH);
    jn_control key = jn_controls_of(scene)->device == JN_TOUCH ? JN_NO_CONTROL : jn_join_key(scene);
    if (!key) return pad_joins ? jn_format(scene, "Press %s on another pad to join", button) : NULL;
    const char *label = jn_control_label(scene, key);
    if (pad_joins) return jn_format(scene, "Press %s on a pad, or %s, to join", button, label);
    return jn_format(scene, "Another player? Press %s to join", label);
}

static const char *name_of(jn_scene *scene, uint32_t player) {
    int8_t seat = jn_presentation_of(scene)->local_seats[player];
    const jn_input *input = seat < 0 ? NULL : jn_input_of(&scene->sim, (uint32_t)seat);
    return input && input->taken ? input->name : jn_format(scene, "Player %u", player + 1);
}

/// NULL if all is well with the player.
static const char *spell_warning(jn_scene *scene, uint32_t player) {
    const jn_local_player *local = &jn_sofa_of(scene)->players[player];
    if (local->is_unplugged && !local->is_at_keyboard)
        return jn_format(scene, "%s: reconnect your pad", name_of(scene, player));
    if (local->leaving_seconds < leaving_delay) return NULL;
    const char *outcome = player == 0 ? "free this pad" : "leave";
    return jn_format(scene, "%s: keep holding to %s", name_of(scene, player), outcome);
}

void jn_draw_notices(jn_scene *scene) {
    jn_notices *notices = &jn_sofa_of(scene)->notices;
    jn_refuse_unended(scene);
    watch_seats(scene, notices);
    float bottom = 64; // Games keep their own help along the edge.
    float opacity = fade(scene, &notices->hint_seconds_left);
    const char *hint = opacity > 0 ? spell_hint(scene) : NULL;
    if (hint) draw_line(scene, &bottom, hint, opacity);
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        const char *warning = spell_warning(scene, player);
        if (warning) draw_line(scene, &bottom, warning, 1);
    }
    for (int i = JN_MAX_NOTICES - 1; i >= 0; i--) {
        opacity = fade(scene, &notices->items[i].seconds_left);
        if (opacity > 0) draw_line(scene, &bottom, notices->items[i].text, opacity);
    }
}
