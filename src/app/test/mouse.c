/// The part of the test helper that works the HUD.
#include <jounce/test.h>

#include "base/utf8.h"
#include "sim/world/check.h"
#include "view/ui/widgets.h"

/// Long enough for a tooltip, and for the next click not to be half of a double click.
static const double resting_seconds = 1;

static bool begin_using_hud(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase != JN_PHASE_IDLE) {
        return jn_fail(scene, JN_ERR_WRONG_PHASE, "a callback cannot run ticks or frames");
    }
    jn_test_draw(scene);
    jn_begin_call(scene, call);
    return true;
}

static void rest_at(jn_scene *scene, jn_vec2 position) {
    jn_controls *controls = jn_controls_of(scene);
    jn_feed_pointer(
        scene, (jn_vec2){position.x / controls->hud_size.x, position.y / controls->hud_size.y});
    jn_test_draw(scene);
    controls->clock += resting_seconds;
    jn_test_draw(scene);
    jn_test_point(scene, jn_ray_through(scene, controls->cursor));
}

void jn_test_move_pointer(jn_scene *scene, jn_vec2 position) {
    if (!begin_using_hud(scene, "jn_test_move_pointer")) return;
    if (jn_check_placement(scene, JN_TOP_LEFT, position)) rest_at(scene, position);
}

/// Begins a public call about the widget with that label. NULL after an error.
static const jn_widget *find_labelled(jn_scene *scene, const char *call, const char *label) {
    if (!begin_using_hud(scene, call)) return NULL;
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

static void hover(jn_scene *scene, const jn_widget *widget) {
    jn_widget_list *shown = &jn_hud_of(scene)->widgets->shown;
    if (!jn_is_in_view(shown, widget)) jn_scroll_into_view(shown, widget);
    rest_at(scene, jn_rect_center(widget->rect));
}

static void click(jn_scene *scene) {
    jn_controls_of(scene)->clock += resting_seconds;
    jn_feed_control(scene, JN_MOUSE_LEFT, 1);
    jn_feed_control(scene, JN_MOUSE_LEFT, 0);
    jn_test_draw(scene);
}

bool jn_test_hover(jn_scene *scene, const char *label) {
    const jn_widget *widget = find_labelled(scene, "jn_test_hover", label);
    if (widget) hover(scene, widget);
    return widget != NULL;
}

bool jn_test_click(jn_scene *scene, const char *label) {
    if (label) {
        const jn_widget *widget = find_labelled(scene, "jn_test_click", label);
        if (!widget) return false;
        hover(scene, widget);
    } else if (!begin_using_hud(scene, "jn_test_click")) {
        return false;
    }
    click(scene);
    return true;
}

void jn_test_turn_wheel(jn_scene *scene, float notches) {
    if (!begin_using_hud(scene, "jn_test_turn_wheel") ||
        !jn_check_range(scene, "notches", notches, -JN_MAX_ACTION_VALUE, JN_MAX_ACTION_VALUE)) {
        return;
    }
    jn_feed_control(scene, JN_MOUSE_WHEEL, notches);
    jn_test_draw(scene);
}

bool jn_test_type(jn_scene *scene, const char *label, const char *text) {
    const jn_widget *widget = find_labelled(scene, "jn_test_type", label);
    if (!widget) return false;
    if (!text) return jn_fail(scene, JN_ERR_BAD_VALUE, "text is NULL");
    if (widget->kind != JN_TEXT_FIELD) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "\"%s\" is no text field", widget->label);
    }
    uint64_t id = widget->id;
    hover(scene, widget);
    click(scene);
    jn_test_draw(scene); // Any field that was open has closed by now.
    jn_typing *typing = &jn_hud_of(scene)->widgets->typing;
    if (typing->field != id) {
        jn_begin_call(scene, "jn_test_type");
        return jn_fail(scene, JN_ERR_BAD_VALUE, "the field is disabled or covered");
    }
    jn_copy_utf8(typing->edit.text, sizeof typing->edit.text, text);
    typing->edit.state = JN_EDIT_ENTERED;
    jn_test_draw(scene);
    return true;
}
