/// Which player has which gamepad.
#include "view/players/sofa.h"

static const float pressed = 0.5f;

static float value_on(const jn_sofa *sofa, int pad, jn_control control) {
    if (pad == JN_NOBODY) return 0;
    return sofa->players[0].controls->pads[pad].values[control - JN_PAD_SOUTH];
}

static int owner_of(const jn_scene *scene, uint32_t pad) {
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        if (jn_sofa_of(scene)->players[player].pad == (int)pad) return (int)player;
    }
    return JN_NOBODY;
}

bool jn_has_free_pad(const jn_scene *scene) {
    const jn_pad *pads = jn_sofa_of(scene)->players[0].controls->pads;
    for (uint32_t pad = 0; pad < JN_MAX_PADS; pad++) {
        if (pads[pad].id && owner_of(scene, pad) == JN_NOBODY) return true;
    }
    return false;
}

/// Sets the player's left stick, unseen by widgets. While a menu is up, the game sees it at rest.
static void set_stick(jn_scene *scene, uint32_t player) {
    const jn_sofa *sofa = jn_sofa_of(scene);
    int pad = jn_controls_of(scene)->menu_is_up ? JN_NOBODY : sofa->players[player].pad;
    jn_act_as(scene, player);
    jn_set_control(scene, JN_PAD_LEFT_X, value_on(sofa, pad, JN_PAD_LEFT_X));
    jn_set_control(scene, JN_PAD_LEFT_Y, value_on(sofa, pad, JN_PAD_LEFT_Y));
    jn_act_as(scene, 0);
}

void jn_hand_over_sticks(jn_scene *scene) {
    jn_sofa *sofa = jn_sofa_of(scene);
    if (sofa->menu_was_up == jn_controls_of(scene)->menu_is_up) return;
    sofa->menu_was_up = !sofa->menu_was_up;
    for (uint32_t player = 0; player < scene->seat_count; player++)
        set_stick(scene, player);
}

static bool is_tilted(const jn_sofa *sofa, uint32_t player) {
    int pad = sofa->players[player].pad;
    return jn_abs(value_on(sofa, pad, JN_PAD_LEFT_X)) >= pressed ||
           jn_abs(value_on(sofa, pad, JN_PAD_LEFT_Y)) >= pressed;
}

/// Widgets follow one stick at a time, so that one which drifts does not undo another's push.
static void feed_stick(jn_scene *scene, uint32_t player) {
    jn_sofa *sofa = jn_sofa_of(scene);
    if (is_tilted(sofa, player) && !is_tilted(sofa, sofa->menu_stick)) sofa->menu_stick = player;
    if (player != sofa->menu_stick) {
        set_stick(scene, player);
        return;
    }
    int pad = sofa->players[player].pad;
    jn_feed_player(scene, player, JN_PAD_LEFT_X, value_on(sofa, pad, JN_PAD_LEFT_X));
    jn_feed_player(scene, player, JN_PAD_LEFT_Y, value_on(sofa, pad, JN_PAD_LEFT_Y));
}

static void feed(jn_scene *scene, uint32_t player, jn_control control) {
    const jn_sofa *sofa = jn_sofa_of(scene);
    if (control == JN_PAD_LEFT_X || control == JN_PAD_LEFT_Y) {
        feed_stick(scene, player);
    } else {
        jn_feed_player(scene, player, control, value_on(sofa, sofa->players[player].pad, control));
    }
}

void jn_drop_pad(jn_scene *scene, uint32_t player) {
    jn_local_player *local = &jn_sofa_of(scene)->players[player];
    if (local->pad == JN_NOBODY) return;
    local->pad = JN_NOBODY;
    local->controls->cancelling = true;
    for (int control = JN_PAD_SOUTH; control <= JN_PAD_RIGHT_Y; control++)
        feed(scene, player, (jn_control)control);
    local->controls->cancelling = false;
}

static void give_pad(jn_scene *scene, uint32_t player, uint32_t pad) {
    jn_local_player *local = &jn_sofa_of(scene)->players[player];
    local->pad = (int)pad;
    local->is_unplugged = false;
    local->controls->device = JN_GAMEPAD;
}

/// The player who has been without their pad for longest, or `JN_NOBODY`.
static int find_unplugged(const jn_scene *scene) {
    const jn_local_player *players = jn_sofa_of(scene)->players;
    int found = JN_NOBODY;
    for (int player = 0; player < (int)scene->seat_count; player++) {
        if (!players[player].is_unplugged) continue;
        if (found == JN_NOBODY ||
            players[player].unplugged_seconds > players[found].unplugged_seconds) {
            found = player;
        }
    }
    return found;
}

/// The first player who is there and has nothing to play with. With no seat left to join, a pad
/// may as well go to one who is at the keyboard.
static int find_empty_handed(const jn_scene *scene) {
    const jn_sofa *sofa = jn_sofa_of(scene);
    bool is_full = jn_next_to_join(scene) == JN_NOBODY;
    int found = JN_NOBODY;
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        if (!jn_is_present(sofa, player) || sofa->players[player].pad != JN_NOBODY) continue;
        if (!sofa->players[player].is_at_keyboard) return (int)player;
        if (is_full) found = (int)player;
    }
    return found;
}

/// Someone has picked up a pad that is nobody's. Returns who gets this first press, if anyone.
static int claim(jn_scene *scene, uint32_t pad, jn_control control) {
    int player = find_unplugged(scene);
    if (player == JN_NOBODY) player = find_empty_handed(scene);
    if (player != JN_NOBODY) {
        give_pad(scene, (uint32_t)player, pad);
        return player;
    }
    player = jn_next_to_join(scene);
    if (player == JN_NOBODY || !jn_is_button(control)) {
        jn_offer_to_join(jn_sofa_of(scene));
        return JN_NOBODY;
    }
    jn_set_present(scene, (uint32_t)player, true);
    give_pad(scene, (uint32_t)player, pad);
    return JN_NOBODY; // The press that joins does nothing else.
}

void jn_take_pad(jn_scene *scene, uint32_t pad, jn_control control) {
    jn_sofa *sofa = jn_sofa_of(scene);
    bool is_used = jn_abs(value_on(sofa, (int)pad, control)) >= pressed;
    if (is_used) jn_greet(sofa);
    int player = owner_of(scene, pad);
    if (player == JN_NOBODY && is_used) player = claim(scene, pad, control);
    if (player != JN_NOBODY) feed(scene, (uint32_t)player, control);
}

void jn_note_plug(jn_scene *scene, uint32_t pad, bool plugged) {
    jn_sofa *sofa = jn_sofa_of(scene);
    int owner = owner_of(scene, pad);
    if (!plugged && owner != JN_NOBODY) {
        jn_drop_pad(scene, (uint32_t)owner);
        sofa->players[owner].is_unplugged = true;
    }
    if (!plugged || owner != JN_NOBODY) return;
    int waiting = find_unplugged(scene);
    if (waiting != JN_NOBODY) {
        give_pad(scene, (uint32_t)waiting, pad);
    } else {
        jn_offer_to_join(sofa);
    }
}
