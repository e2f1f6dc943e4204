/// What a game may ask of the player's devices, and change about them.
#include "sim/world/check.h"
#include "view/controls/controls.h"
#include "view/stage/stage.h"

void jn_open_controls(jn_scene *scene) {
    jn_controls *controls = jn_controls_of(scene);
    memcpy(controls->bindings, scene->actions, scene->action_count * sizeof *scene->actions);
    controls->cursor = (jn_vec2){0.5f, 0.5f};
}

void jn_apply_bindings(jn_scene *scene, uint32_t index, jn_action bindings) {
    jn_action *current = &jn_controls_of(scene)->bindings[index];
    bool same = memcmp(current->controls, bindings.controls, sizeof bindings.controls) == 0 &&
                memcmp(current->negative, bindings.negative, sizeof bindings.negative) == 0;
    if (same) return;
    bindings.name = current->name;
    *current = bindings;
    jn_controls_of(scene)->bindings_changed = true;
    jn_refresh_action(scene, index);
}

static void set_bindings(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    const jn_bindings_request *request = data;
    jn_apply_bindings(scene, request->action, request->bindings);
}

const jn_performer jn_bindings_effect = {
    .call = "jn_set_bindings", .is_setting = true, .perform = set_bindings};

jn_action jn_bindings(jn_scene *scene, const char *action) {
    int index = jn_begin_presenting(scene, "jn_bindings") ? jn_check_action(scene, action) : -1;
    return index < 0 ? (jn_action){.name = ""} : jn_controls_of(scene)->bindings[index];
}

void jn_send_action(jn_scene *scene, const char *action, float value) {
    if (scene->phase != JN_PHASE_IDLE && !jn_begin_presenting(scene, "jn_send_action")) return;
    jn_begin_call(scene, "jn_send_action");
    int index = jn_check_action(scene, action);
    if (index < 0 ||
        !jn_check_range(scene, "the size of value", jn_abs(value), 0.5f, JN_MAX_ACTION_VALUE)) {
        return;
    }
    // This counts as a new press, even if a control is holding the action down.
    jn_feed_action(scene, index, 0);
    jn_feed_action(scene, index, value);
    jn_feed_action(scene, index, 0);
}

jn_device jn_last_device(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_last_device") ? jn_controls_of(scene)->device
                                                        : JN_KEYBOARD;
}

bool jn_lock_pointer(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_lock_pointer")) return false;
    jn_controls_of(scene)->requests.pointer_lock = true;
    return jn_controls_of(scene)->window.pointer_locked;
}

void jn_set_fullscreen(jn_scene *scene, bool fullscreen) {
    if (!jn_begin_presenting(scene, "jn_set_fullscreen")) return;
    jn_controls_of(scene)->requests.sets_fullscreen = true;
    jn_controls_of(scene)->requests.fullscreen = fullscreen;
}

bool jn_fullscreen(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_fullscreen") && jn_controls_of(scene)->window.fullscreen;
}

bool jn_fullscreen_allowed(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_fullscreen_allowed") &&
           jn_controls_of(scene)->window.fullscreen_allowed;
}
