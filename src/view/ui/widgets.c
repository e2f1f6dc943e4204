/// What buttons, toggles, sliders and choices do.
#include "view/ui/widgets.h"

#include "sim/world/check.h"

#include <math.h>

static bool check_pointer(jn_scene *scene, const char *name, const void *pointer) {
    if (pointer) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "%s is NULL", name);
}

/// The change that the widget has sent, and that no tick has seen yet.
static float unseen_change(const jn_scene *scene, const jn_widget *widget,
                           const jn_widget_desc *desc) {
    return desc->action ? widget->user->deltas[jn_find_action(scene, desc->action)] : 0;
}

static void send_change(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc,
                        float change) {
    if (desc->action) widget->user->deltas[jn_find_action(scene, desc->action)] += change;
}

static void send_press(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc,
                       float value) {
    if (!desc->action) return;
    jn_controls *drawn_for = jn_controls_of(scene);
    jn_presentation_of(scene)->controls = widget->user;
    jn_send_action(scene, desc->action, value);
    jn_presentation_of(scene)->controls = drawn_for;
}

bool jn_button_with(jn_scene *scene, const jn_widget_desc *desc) {
    if (!jn_check_widget(scene, "jn_button", desc) ||
        !jn_check_range(scene, "the size of value", jn_abs(desc->value), 0.5f,
                        JN_MAX_ACTION_VALUE)) {
        return false;
    }
    const jn_widget *widget = jn_add_widget(scene, JN_BUTTON, desc);
    if (!widget) return false;
    if (widget->use.pressed) send_press(scene, widget, desc, desc->value);
    jn_draw_button(scene, widget, desc);
    return widget->use.pressed;
}

bool jn_toggle_with(jn_scene *scene, bool *on, const jn_widget_desc *desc) {
    if (!jn_check_widget(scene, "jn_toggle", desc) || !check_pointer(scene, "on", on)) return false;
    const jn_widget *widget = jn_add_widget(scene, JN_TOGGLE, desc);
    if (!widget) return false;
    jn_draw_toggle(scene, widget, desc, *on);
    if (!widget->use.pressed) return false;
    *on = !*on;
    send_press(scene, widget, desc, *on ? 1 : -1);
    return true;
}

static bool check_slider(jn_scene *scene, const float *value, const jn_widget_desc *desc) {
    const float least_step = 1.0f / JN_ACTION_UNIT;
    return jn_check_widget(scene, "jn_slider", desc) && check_pointer(scene, "value", value) &&
           jn_check_range(scene, "value", *value, -JN_MAX_COORDINATE, JN_MAX_COORDINATE) &&
           jn_check_range(scene, "min", desc->min, -JN_MAX_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "step", desc->step, least_step, JN_MAX_SIZE) &&
           jn_check_range(scene, "max", desc->max, -JN_MAX_SIZE, JN_MAX_SIZE) &&
           (desc->max > desc->min || jn_fail(scene, JN_ERR_BAD_VALUE, "max must be above min"));
}

bool jn_slider_with(jn_scene *scene, float *value, const jn_widget_desc *desc) {
    jn_widget *widget =
        check_slider(scene, value, desc) ? jn_add_widget(scene, JN_SLIDER, desc) : NULL;
    if (!widget) return false;
    jn_widget_use use = widget->use;
    float before = *value + unseen_change(scene, widget, desc);
    float after = before;
    if (use.dragged || use.steps != 0) {
        float aim = use.dragged ? jn_lerp(desc->min, desc->max, use.share) : before;
        float notch = floorf((aim - desc->min) / desc->step + 0.5f) + (float)use.steps;
        after = jn_clamp(desc->min + notch * desc->step, desc->min, desc->max);
        if (use.dragged && use.share == 1) after = desc->max;
    }
    jn_draw_slider(scene, widget, desc,
                   jn_clamp((after - desc->min) / (desc->max - desc->min), 0, 1));
    if (jn_abs(after - before) < 0.5f / JN_ACTION_UNIT) return false;
    *value = after;
    send_change(scene, widget, desc, after - before);
    return true;
}

static const char *option_at(jn_scene *scene, const char *options, int index) {
    for (; index > 0; index--)
        options += strcspn(options, "|") + 1;
    return jn_format(scene, "%.*s", (int)strcspn(options, "|"), options);
}

bool jn_choice_with(jn_scene *scene, int *index, const jn_widget_desc *desc) {
    if (!jn_check_widget(scene, "jn_choice", desc) || !check_pointer(scene, "index", index) ||
        !check_pointer(scene, "options", desc->options)) {
        return false;
    }
    int count = 1;
    for (const char *next = desc->options; *next; next++)
        count += *next == '|';
    if (!jn_check_range(scene, "index", (float)*index, 0, (float)count - 1)) return false;
    jn_widget *widget = jn_add_widget(scene, JN_CHOICE, desc);
    if (!widget) return false;
    int before =
        (int)jn_clamp((float)*index + unseen_change(scene, widget, desc), 0, (float)count - 1);
    int after = ((before + widget->use.steps + widget->use.pressed) % count + count) % count;
    jn_draw_choice(scene, widget, desc, option_at(scene, desc->options, after));
    if (after == before) return false;
    *index = after;
    send_change(scene, widget, desc, (float)(after - before));
    return true;
}
