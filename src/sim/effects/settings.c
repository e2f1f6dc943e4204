/// Requests that may come from any callback, and change the player's controls or the HUD's theme.
#include "sim/effects/kinds.h"
#include "sim/input/actions.h"
#include "sim/world/check.h"

static void request_bindings(jn_scene *scene, uint32_t action, jn_action bindings) {
    jn_bindings_request request = {action, bindings};
    jn_log_effect(scene, &jn_bindings_effect, NULL, &request, sizeof request);
}

void jn_set_bindings(jn_scene *scene, jn_action bindings) {
    jn_begin_call(scene, "jn_set_bindings");
    int index = jn_check_action(scene, bindings.name);
    if (index >= 0 && jn_check_controls(scene, &bindings))
        request_bindings(scene, (uint32_t)index, bindings);
}

void jn_reset_bindings(jn_scene *scene) {
    jn_begin_call(scene, "jn_reset_bindings");
    for (uint32_t i = 0; i < scene->action_count; i++)
        request_bindings(scene, i, scene->actions[i]);
}

void jn_set_touch_label(jn_scene *scene, const char *action, const char *label) {
    jn_begin_call(scene, "jn_set_touch_label");
    int index = jn_check_action(scene, action);
    if (index < 0) return;
    if (label && strlen(label) >= JN_TOUCH_LABEL_SIZE) {
        jn_fail(scene, JN_ERR_LIMIT, "a label may have %d bytes", JN_TOUCH_LABEL_SIZE - 1);
        return;
    }
    jn_touch_label_request request = {.action = (uint32_t)index, .omitted = label == NULL};
    if (label) memcpy(request.text, label, strlen(label) + 1);
    jn_log_effect(scene, &jn_touch_label_effect, NULL, &request, sizeof request);
}

jn_theme jn_theme_defaults(void) {
    return (jn_theme){JN_THEME_DEFAULTS};
}

void jn_set_theme_with(jn_scene *scene, const jn_theme *theme) {
    jn_begin_call(scene, "jn_set_theme");
    if (jn_check_defaults(scene, theme->defaults_, "jn_theme_defaults") &&
        jn_check_asset(scene, "font", theme->font, JN_FONT_ASSET) &&
        jn_check_color(scene, "text", theme->text) &&
        jn_check_color(scene, "panel", theme->panel) &&
        jn_check_color(scene, "widget", theme->widget) &&
        jn_check_color(scene, "accent", theme->accent) &&
        jn_check_range(scene, "rounding", theme->rounding, 0, JN_MAX_SIZE)) {
        jn_log_effect(scene, &jn_theme_effect, NULL, theme, sizeof *theme);
    }
}
