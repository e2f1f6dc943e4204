#include "run/scripted_mouse.h"

#include "base/utf8.h"
#include "sim/world/check.h"
#include "view/ui/widgets.h"

/// Long enough for a tooltip, and for the next click not to be half of a double click.
static const double resting_seconds = 1;

static bool begin_using_hud(const jn_scripted_mouse *mouse) {
    jn_scene *scene = mouse->scene;
    jn_begin_call(scene, mouse->call);
    if (scene->phase != JN_PHASE_IDLE) {
        return jn_fail(scene, JN_ERR_WRONG_PHASE, "a callback cannot run ticks or frames");
    }
    mouse->draw(scene);
    jn_begin_call(scene, mouse->call);
    return true;
}

static void rest_at(const jn_scripted_mouse *mouse, jn_vec2 position) {
    jn_scene *scene = mouse->scene;
    jn_controls *controls = jn_controls_of(scene);
    jn_feed_pointer(
        scene, (jn_vec2){position.x / controls->hud_size.x, position.y / controls->hud_size.y});
    mouse->draw(scene);
    controls->clock += resting_seconds;
    mouse->draw(scene);
    jn_quantize_ray(jn_ray_through(scene, controls->cursor), controls->pointer);
}

bool jn_move_mouse(const jn_scripted_mouse *mouse, jn_vec2 position) {
    if (!begin_using_hud(mouse) || !jn_check_placement(mouse->scene, JN_TOP_LEFT, position))
        return false;
    rest_at(mouse, position);
    return true;
}

/// Begins a public call about the widget with that label. NULL after an error.
static const jn_widget *find_labelled(const jn_scripted_mouse *mouse, const char *label) {
    if (!begin_using_hud(mouse)) return NULL;
    jn_scene *scene = mouse->scene;
    const jn_widgets *widgets = jn_hud_of(scene)->widgets;
    char wanted[sizeof widgets->shown.items[0].label];
    jn_copy_utf8(wanted, sizeof wanted, label ? label : "");
    jn_string known = {0};
    for (uint32_t i = 0; widgets && i < widgets->shown.count; i++) {
        const jn_widget *widget = &widgets->shown.items[i];
        if (!widget->label[0]) continue;
        if (strcmp(widget->label, wanted) == 0) {
            jn_string_free(&known);
            return widget;
        }
        jn_append(&known, "%s%s", known.bytes.count ? ", " : "", widget->label);
    }
    jn_fail(scene, JN_ERR_UNKNOWN_NAME, "no widget is labelled \"%s\"; the frame has: %s", wanted,
            known.bytes.count ? jn_string_text(&known) : "none");
    jn_string_free(&known);
    return NULL;
}

static void hover(const jn_scripted_mouse *mouse, const jn_widget *widget) {
    jn_widget_list *shown = &jn_hud_of(mouse->scene)->widgets->shown;
    if (!jn_is_in_view(shown, widget)) jn_scroll_into_view(shown, widget);
    rest_at(mouse, jn_rect_center(widget->rect));
}

static void click(const jn_scripted_mouse *mouse) {
    jn_scene *scene = mouse->scene;
    jn_controls_of(scene)->clock += resting_seconds;
    jn_feed_control(scene, JN_MOUSE_LEFT, 1);
    jn_feed_control(scene, JN_MOUSE_LEFT, 0);
    mouse->draw(scene);
}

bool jn_hover_over(const jn_scripted_mouse *mouse, const char *label) {
    const jn_widget *widget = find_labelled(mouse, label);
    if (widget) hover(mouse, widget);
    return widget != NULL;
}

bool jn_click_on(const jn_scripted_mouse *mouse, const char *label) {
    if (label) {
        const jn_widget *widget = find_labelled(mouse, label);
        if (!widget) return false;
        hover(mouse, widget);
    } else if (!begin_using_hud(mouse)) {
        return false;
    }
    click(mouse);
    return true;
}

void jn_turn_wheel(const jn_scripted_mouse *mouse, float notches) {
    jn_scene *scene = mouse->scene;
    if (!begin_using_hud(mouse) ||
        !jn_check_range(scene, "notches", notches, -JN_MAX_ACTION_VALUE, JN_MAX_ACTION_VALUE)) {
        return;
    }
    jn_feed_control(scene, JN_MOUSE_WHEEL, notches);
    mouse->draw(scene);
}

bool jn_type_into(const jn_scripted_mouse *mouse, const char *label, const char *text) {
    jn_scene *scene = mouse->scene;
    const jn_widget *widget = find_labelled(mouse, label);
    if (!widget) return false;
    if (!text) return jn_fail(scene, JN_ERR_BAD_VALUE, "text is NULL");
    if (widget->kind != JN_TEXT_FIELD) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "\"%s\" is no text field", widget->label);
    }
    uint64_t id = widget->id;
    hover(mouse, widget);
    click(mouse);
    mouse->draw(scene); // Any field that was open has closed by now.
    jn_typing *typing = &jn_hud_of(scene)->widgets->typing;
    if (typing->field != id) {
        jn_begin_call(scene, mouse->call);
        return jn_fail(scene, JN_ERR_BAD_VALUE, "the field is disabled or covered");
    }
    jn_copy_utf8(typing->edit.text, sizeof typing->edit.text, text);
    typing->edit.state = JN_EDIT_ENTERED;
    mouse->draw(scene);
    return true;
}
