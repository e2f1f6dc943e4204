/// Several players at one keyboard. A key is player 0's unless another who is there has it bound.
#include "sim/effects/kinds.h"
#include "view/players/sofa.h"

enum { SLOTS = 6 };

/// What a second player at the keyboard has, in place of each of the first's controls.
static const struct {
    jn_control left;
    jn_control right;
} twins[] = {
    {JN_KEY_W, JN_KEY_UP},
    {JN_KEY_A, JN_KEY_LEFT},
    {JN_KEY_S, JN_KEY_DOWN},
    {JN_KEY_D, JN_KEY_RIGHT},
    {JN_KEY_SPACE, JN_KEY_ENTER},
    {JN_KEY_Q, JN_KEY_COMMA},
    {JN_KEY_E, JN_KEY_PERIOD},
    {JN_MOUSE_LEFT, JN_KEY_SLASH},
    {JN_KEY_LEFT_SHIFT, JN_KEY_RIGHT_SHIFT},
    {JN_KEY_LEFT_CONTROL, JN_KEY_RIGHT_CONTROL},
};

static bool is_key(jn_control control) {
    return control != JN_NO_CONTROL && control < JN_MOUSE_LEFT;
}

static jn_control twin_of(jn_control control) {
    for (size_t i = 0; i < JN_LENGTH(twins); i++) {
        if (twins[i].left == control) return twins[i].right;
    }
    return JN_NO_CONTROL;
}

/// Keeps the pad's controls in `list`, and gives it the twins of `declared`'s, if that is not NULL.
static void replace_keys(jn_control list[SLOTS], const jn_control *declared) {
    jn_control kept[SLOTS] = {0};
    int count = 0;
    for (int i = 0; i < SLOTS; i++) {
        if (jn_device_of(list[i]) == JN_GAMEPAD) kept[count++] = list[i];
    }
    for (int i = 0; declared && i < SLOTS && count < SLOTS; i++) {
        if (twin_of(declared[i])) kept[count++] = twin_of(declared[i]);
    }
    memcpy(list, kept, sizeof kept);
}

void jn_give_default_bindings(jn_scene *scene, uint32_t player, bool lends_keys) {
    jn_local_player *local = &jn_sofa_of(scene)->players[player];
    for (uint32_t i = 0; i < scene->action_count; i++) {
        jn_action *action = &local->controls->bindings[i];
        replace_keys(action->controls, lends_keys ? scene->actions[i].controls : NULL);
        replace_keys(action->negative, lends_keys ? scene->actions[i].negative : NULL);
    }
    local->has_lent_keys = lends_keys;
    local->controls->device = lends_keys ? JN_KEYBOARD : JN_GAMEPAD;
}

static const jn_action *bindings_of(const jn_scene *scene, uint32_t player) {
    return jn_sofa_of(scene)->players[player].controls->bindings;
}

static bool has_control(const jn_action *action, jn_control control) {
    for (int i = 0; i < SLOTS; i++) {
        if (action->controls[i] == control || action->negative[i] == control) return true;
    }
    return false;
}

static bool binds(const jn_scene *scene, uint32_t player, jn_control control) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (has_control(&bindings_of(scene, player)[i], control)) return true;
    }
    return false;
}

static bool has_key(const jn_control list[SLOTS]) {
    for (int i = 0; i < SLOTS; i++) {
        if (is_key(list[i])) return true;
    }
    return false;
}

static bool has_keys(const jn_scene *scene, uint32_t player) {
    const jn_action *bindings = bindings_of(scene, player);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (has_key(bindings[i].controls) || has_key(bindings[i].negative)) return true;
    }
    return false;
}

/// Whether the key steers or, in a game with no keys that do, is bound at all. Someone who has only
/// pressed a key to start the game may well pick up a pad next.
static bool is_for_play(const jn_scene *scene, uint32_t player, jn_control key) {
    bool can_steer = false;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const jn_action *action = &bindings_of(scene, player)[i];
        if (!has_key(action->negative)) continue;
        if (has_control(action, key)) return true;
        can_steer = true;
    }
    return !can_steer && binds(scene, player, key);
}

/// The key with which someone takes the right-hand keys, if they are free and would be of use.
static jn_control key_to_borrow(const jn_scene *scene) {
    for (uint32_t player = 1; player < scene->seat_count; player++) {
        if (has_keys(scene, player)) return JN_NO_CONTROL;
    }
    // In a game that is played with the arrows alone, player 0 would be left with nothing.
    bool has_wasd = binds(scene, 0, JN_KEY_D) || binds(scene, 0, JN_KEY_W);
    bool has_arrows = binds(scene, 0, JN_KEY_RIGHT) || binds(scene, 0, JN_KEY_UP);
    if (!has_wasd && (has_arrows || !binds(scene, 0, JN_KEY_SPACE))) return JN_NO_CONTROL;
    if (!binds(scene, 0, JN_KEY_ENTER)) return JN_KEY_ENTER;
    return binds(scene, 0, JN_KEY_RIGHT_SHIFT) ? JN_NO_CONTROL : JN_KEY_RIGHT_SHIFT;
}

/// The player to whom the game has given this key, if they could join with it; or `JN_NOBODY`.
static int find_invited(const jn_scene *scene, jn_control key) {
    const jn_sofa *sofa = jn_sofa_of(scene);
    for (uint32_t player = 1; player < sofa->base.limit; player++) {
        if (jn_is_present(sofa, player) || !binds(scene, player, key)) continue;
        return binds(scene, 0, key) ? JN_NOBODY : (int)player;
    }
    return JN_NOBODY;
}

jn_control jn_join_key(const jn_scene *scene) {
    if (jn_controls_of(scene)->menu_is_up || jn_next_to_join(scene) == JN_NOBODY)
        return JN_NO_CONTROL;
    jn_control key = key_to_borrow(scene);
    for (int next = JN_KEY_A; !key && next <= JN_KEY_RIGHT_ALT; next++) {
        if (find_invited(scene, (jn_control)next) != JN_NOBODY) key = (jn_control)next;
    }
    return key;
}

/// Returns whether the press had someone join.
static bool join_with(jn_scene *scene, jn_control key) {
    const jn_controls *controls = jn_controls_of(scene);
    if (controls->menu_is_up || controls->requests.capture) return false;
    bool borrows = key == key_to_borrow(scene);
    int player = borrows ? jn_next_to_join(scene) : find_invited(scene, key);
    if (player <= 0) return false;
    if (borrows) jn_give_default_bindings(scene, (uint32_t)player, true);
    jn_set_present(scene, (uint32_t)player, true);
    jn_sofa_of(scene)->players[player].is_at_keyboard = true;
    jn_sofa_of(scene)->players[player].controls->device = JN_KEYBOARD;
    return true;
}

static uint32_t owner_of(const jn_scene *scene, jn_control key) {
    const jn_sofa *sofa = jn_sofa_of(scene);
    bool leaves = key == JN_KEY_BACKSPACE && !binds(scene, 0, key);
    for (uint32_t player = scene->seat_count - 1; player > 0; player--) {
        if (!jn_is_present(sofa, player)) continue;
        bool may_leave = leaves && sofa->players[player].pad == JN_NOBODY;
        if (binds(scene, player, key) || (may_leave && has_keys(scene, player))) return player;
    }
    return 0;
}

bool jn_take_key(jn_scene *scene, jn_control control, float value) {
    jn_sofa *sofa = jn_sofa_of(scene);
    if (sofa->acting != 0 || !is_key(control)) return false;
    if (value == 0) {
        // The key may have changed hands while it was down, so everyone lets go.
        for (uint32_t player = 1; player < scene->seat_count; player++) {
            if (jn_is_present(sofa, player)) jn_feed_player(scene, player, control, 0);
        }
        return false;
    }
    jn_greet(sofa);
    uint32_t owner = owner_of(scene, control);
    if (owner == 0 && join_with(scene, control)) return true;
    if (!jn_controls_of(scene)->menu_is_up && is_for_play(scene, owner, control))
        sofa->players[owner].is_at_keyboard = true;
    if (owner != 0) jn_feed_player(scene, owner, control, value);
    return owner != 0;
}

static void set_bindings(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    const jn_player_bindings_request *request = data;
    jn_action bindings = request->change.bindings;
    jn_sofa *sofa = jn_sofa_of(scene);
    if (!sofa) {
        jn_apply_bindings(scene, request->change.action, bindings);
        return;
    }
    // Once the game shares out the keyboard itself, the engine's own split is off.
    if (request->player > 0 && (has_key(bindings.controls) || has_key(bindings.negative))) {
        for (uint32_t player = 1; player < scene->seat_count; player++) {
            if (sofa->players[player].has_lent_keys) jn_give_default_bindings(scene, player, false);
        }
        jn_local_player *local = &sofa->players[request->player];
        if (local->pad == JN_NOBODY) local->controls->device = JN_KEYBOARD;
    }
    uint32_t acting = sofa->acting;
    jn_act_as(scene, request->player);
    jn_apply_bindings(scene, request->change.action, bindings);
    jn_act_as(scene, acting);
}

const jn_performer jn_player_bindings_effect = {
    .call = "jn_set_bindings_of", .is_setting = true, .perform = set_bindings};
