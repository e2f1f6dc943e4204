/// The widget that gives an action another key or button.
#include "sim/world/check.h"
#include "view/ui/widgets.h"

enum { SLOTS = 6 };

/// The first key or button on that device; failing that, a free slot or the last.
static jn_control *slot_for(jn_control list[SLOTS], jn_device device) {
    jn_control *free_slot = &list[SLOTS - 1];
    for (int i = SLOTS - 1; i >= 0; i--) {
        if (list[i] == JN_NO_CONTROL) free_slot = &list[i];
    }
    for (int i = 0; i < SLOTS; i++) {
        if (jn_is_button(list[i]) && jn_device_of(list[i]) == device) return &list[i];
    }
    return free_slot;
}

static jn_control *list_of(jn_action *action, const jn_widget_desc *desc) {
    return desc->negative ? action->negative : action->controls;
}

static void rebind(jn_scene *scene, const jn_widget_desc *desc, jn_control control) {
    jn_action *target = &jn_controls_of(scene)->bindings[jn_find_action(scene, desc->action)];
    jn_control *slot = slot_for(list_of(target, desc), jn_device_of(control));
    jn_control old = jn_is_button(*slot) ? *slot : JN_NO_CONTROL;
    for (uint32_t index = 0; index < scene->action_count; index++) {
        jn_action bindings = jn_controls_of(scene)->bindings[index];
        for (int i = 0; i < SLOTS; i++) {
            if (bindings.controls[i] == control) bindings.controls[i] = old;
            if (bindings.negative[i] == control) bindings.negative[i] = old;
        }
        jn_set_bindings(scene, bindings);
    }
    jn_action bindings = *target;
    list_of(&bindings, desc)[slot - list_of(target, desc)] = control;
    jn_set_bindings(scene, bindings);
}

static const char *current_label(jn_scene *scene, const jn_widget_desc *desc) {
    jn_action bindings = jn_bindings(scene, desc->action);
    jn_device device = jn_controls_of(scene)->device == JN_GAMEPAD ? JN_GAMEPAD : JN_KEYBOARD;
    jn_control control = *slot_for(list_of(&bindings, desc), device);
    bool has_one = jn_is_button(control) && jn_device_of(control) == device;
    return has_one ? jn_control_label(scene, control) : "–";
}

bool jn_rebinder_with(jn_scene *scene, const jn_widget_desc *desc) {
    if (!jn_check_widget(scene, "jn_rebinder", desc) || jn_check_action(scene, desc->action) < 0) {
        return false;
    }
    const jn_widget *widget = jn_add_widget(scene, JN_REBINDER, desc);
    if (!widget) return false;
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (widget->use.pressed) widgets->rebinding = widget->id;
    jn_control control =
        widgets->rebinding == widget->id ? jn_capture_control(scene) : JN_NO_CONTROL;
    if (control) widgets->rebinding = 0;
    bool changes = control && control != JN_KEY_ESCAPE;
    if (changes) rebind(scene, desc, control);
    jn_draw_rebinder(scene, widget, desc,
                     widgets->rebinding == widget->id ? "…" : current_label(scene, desc));
    return changes;
}
