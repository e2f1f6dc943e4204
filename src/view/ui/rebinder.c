/// The widget that gives an action another key or button.
#include "base/utf8.h"
#include "sim/world/check.h"
#include "view/ui/widgets.h"

enum { SLOTS = 6 };

static const double notice_seconds = 4;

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

/// Takes the control out of the list. The list gets `spare` instead if it lost its first control on
/// that device. Returns whether it had the control.
static bool take_from(jn_control list[SLOTS], jn_control control, jn_control spare) {
    const jn_control *first = slot_for(list, jn_device_of(control));
    bool had = false;
    for (int i = 0; i < SLOTS; i++) {
        if (list[i] != control) continue;
        list[i] = &list[i] == first ? spare : JN_NO_CONTROL;
        had = true;
    }
    return had;
}

/// Every key and button of the list that is on the device, or NULL if there is none.
static const char *list_labels(jn_scene *scene, const jn_control list[SLOTS], jn_device device) {
    const char *labels = NULL;
    for (int i = 0; i < SLOTS; i++) {
        if (!jn_is_button(list[i]) || jn_device_of(list[i]) != device) continue;
        const char *label = jn_control_label(scene, list[i]);
        labels = labels ? jn_format(scene, "%s, %s", labels, label) : label;
    }
    return labels;
}

/// The label of the rebinder for that list; failing that, the action's name.
static const char *name_of(jn_scene *scene, uint32_t action, bool negative) {
    const jn_widget_list *shown = &jn_hud_of(scene)->widgets->shown;
    for (const jn_widget *next = shown->items; next < shown->items + shown->count; next++) {
        bool matches = next->kind == JN_REBINDER && next->rebinds == action &&
                       next->rebinds_negative == negative;
        if (matches && next->label[0]) return next->label;
    }
    return scene->actions[action].name;
}

static void tell_of_loss(jn_scene *scene, const jn_widget *widget, const char *name,
                         const jn_control list[SLOTS], jn_control lost) {
    jn_rebind_notice *notice = &jn_hud_of(scene)->widgets->notice;
    const char *left = list_labels(scene, list, jn_device_of(lost));
    notice->widget = widget->id;
    notice->until = jn_controls_of(scene)->clock + notice_seconds;
    jn_copy_utf8(notice->text, sizeof notice->text,
                 jn_format(scene, "Took %s from %s, which now has %s",
                           jn_control_label(scene, lost), name, left ? left : "nothing"));
}

static void rebind(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc,
                   jn_control control) {
    jn_action *target = &jn_controls_of(scene)->bindings[widget->rebinds];
    jn_control *slot = slot_for(list_of(target, desc), jn_device_of(control));
    if (*slot == control) return;
    jn_control old = jn_is_button(*slot) ? *slot : JN_NO_CONTROL;
    for (uint32_t index = 0; index < scene->action_count; index++) {
        jn_action bindings = jn_controls_of(scene)->bindings[index];
        for (int negative = 0; negative < 2; negative++) {
            jn_control *list = negative ? bindings.negative : bindings.controls;
            bool is_own = index == widget->rebinds && negative == desc->negative;
            if (!take_from(list, control, old) || is_own) continue;
            tell_of_loss(scene, widget, name_of(scene, index, negative), list, control);
        }
        jn_set_bindings(scene, bindings);
    }
    jn_action bindings = *target;
    list_of(&bindings, desc)[slot - list_of(target, desc)] = control;
    jn_set_bindings(scene, bindings);
}

static const char *current_label(jn_scene *scene, const jn_widget_desc *desc, bool waits) {
    jn_device device = jn_controls_of(scene)->device == JN_GAMEPAD ? JN_GAMEPAD : JN_KEYBOARD;
    if (waits) return device == JN_GAMEPAD ? "Press a button" : "Press a key";
    jn_action bindings = jn_bindings(scene, desc->action);
    const char *labels = list_labels(scene, list_of(&bindings, desc), device);
    return labels ? labels : "–";
}

bool jn_rebinder_with(jn_scene *scene, const jn_widget_desc *desc) {
    if (!jn_check_widget(scene, "jn_rebinder", desc) || jn_check_action(scene, desc->action) < 0) {
        return false;
    }
    jn_widget *widget = jn_add_widget(scene, JN_REBINDER, desc);
    if (!widget) return false;
    widget->rebinds = (uint32_t)jn_find_action(scene, desc->action);
    widget->rebinds_negative = desc->negative;
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (widget->use.pressed) widgets->rebinding = widget->id;
    jn_control control =
        widgets->rebinding == widget->id ? jn_capture_control(scene) : JN_NO_CONTROL;
    if (control) widgets->rebinding = 0;
    bool changes = control && control != JN_KEY_ESCAPE;
    if (changes) rebind(scene, widget, desc, control);
    bool waits = widgets->rebinding == widget->id;
    jn_draw_rebinder(scene, widget, desc, current_label(scene, desc, waits));
    const jn_rebind_notice *notice = &widgets->notice;
    if (notice->widget == widget->id && jn_controls_of(scene)->clock < notice->until && !waits) {
        jn_show_tip(widgets, widget, notice->text);
    }
    return changes;
}
