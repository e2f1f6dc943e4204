/// What a game may ask of the player's devices, and change about them.
#include "sim/world/check.h"
#include "view/controls/controls.h"
#include "view/stage/stage.h"

static void apply_bindings(jn_scene *scene, uint32_t index, jn_action bindings) {
    jn_action *current = &scene->controls->bindings[index];
    bool same = memcmp(current->controls, bindings.controls, sizeof bindings.controls) == 0 &&
                memcmp(current->negative, bindings.negative, sizeof bindings.negative) == 0;
    if (same) return;
    bindings.name = current->name;
    *current = bindings;
    scene->controls->bindings_changed = true;
    jn_refresh_action(scene, index);
}

void jn_set_bindings(jn_scene *scene, jn_action bindings) {
    jn_begin_call(scene, "jn_set_bindings");
    int index = jn_check_action(scene, bindings.name);
    if (index >= 0 && jn_check_controls(scene, &bindings))
        apply_bindings(scene, (uint32_t)index, bindings);
}

void jn_reset_bindings(jn_scene *scene) {
    for (uint32_t i = 0; i < scene->action_count; i++)
        apply_bindings(scene, i, scene->actions[i]);
}

jn_action jn_bindings(jn_scene *scene, const char *action) {
    int index = jn_begin_presenting(scene, "jn_bindings") ? jn_check_action(scene, action) : -1;
    return index < 0 ? (jn_action){.name = ""} : scene->controls->bindings[index];
}

jn_control jn_capture_control(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_capture_control")) return JN_NO_CONTROL;
    jn_controls *controls = scene->controls;
    controls->requests.capture = controls->captured == JN_NO_CONTROL;
    return controls->captured;
}

void jn_send_action(jn_scene *scene, const char *action, float value) {
    if (scene->phase != JN_PHASE_IDLE && !jn_begin_presenting(scene, "jn_send_action")) return;
    jn_begin_call(scene, "jn_send_action");
    int index = jn_check_action(scene, action);
    if (index < 0 ||
        !jn_check_range(scene, "the size of value", jn_abs(value), 0.5f, JN_MAX_ACTION_VALUE)) {
        return;
    }
    // It is a press of its own, even if a control is holding the action down.
    jn_feed_action(scene, index, 0);
    jn_feed_action(scene, index, value);
    jn_feed_action(scene, index, 0);
}

jn_device jn_last_device(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_last_device") ? scene->controls->device : JN_KEYBOARD;
}

bool jn_lock_pointer(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_lock_pointer")) return false;
    scene->controls->requests.pointer_lock = true;
    return scene->controls->window.pointer_locked;
}

void jn_set_fullscreen(jn_scene *scene, bool fullscreen) {
    if (!jn_begin_presenting(scene, "jn_set_fullscreen")) return;
    scene->controls->requests.sets_fullscreen = true;
    scene->controls->requests.fullscreen = fullscreen;
}

bool jn_fullscreen(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_fullscreen") && scene->controls->window.fullscreen;
}

bool jn_fullscreen_allowed(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_fullscreen_allowed") &&
           scene->controls->window.fullscreen_allowed;
}
