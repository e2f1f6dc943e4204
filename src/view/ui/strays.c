/// Drops presses that were meant for what was on the screen a moment ago.
#include "view/ui/widgets.h"

static const double double_click_seconds = 0.4;
static const float double_click_reach = 40;
/// A menu that interrupts play ignores the game's own buttons for this long, and for as long after
/// each press that it ignores, up to the second limit.
static const double hammering_seconds = 0.5;
static const double longest_hammering_seconds = 1.5;

static bool is_near(jn_vec2 a, jn_vec2 b, float reach) {
    return jn_abs(a.x - b.x) < reach && jn_abs(a.y - b.y) < reach;
}

bool jn_is_double_click(const jn_scene *scene, jn_vec2 point) {
    const jn_controls *controls = jn_controls_of(scene);
    const jn_click *last = &controls->last_click;
    return last->happened && controls->clock < last->ended + double_click_seconds &&
           is_near(point, last->point, double_click_reach);
}

bool jn_is_stray_click(jn_scene *scene, const jn_widget *under, jn_vec2 point) {
    const jn_controls *controls = jn_controls_of(scene);
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    jn_stray_guard *guard = &widgets->guard;
    if (!jn_is_double_click(scene, point)) return false;
    if (controls->clock < guard->clicks_until) return true;
    bool widget_came = under && under->shown_since > controls->last_click.began;
    bool widget_went =
        !under && widgets->last_pressed && !jn_find_widget(&widgets->shown, widgets->last_pressed);
    if (!widget_came && !widget_went) return false;
    guard->clicks_until = controls->last_click.ended + double_click_seconds;
    widgets->last_pressed = 0;
    return true;
}

static bool is_bound(const jn_scene *scene, jn_control control) {
    for (uint32_t index = 0; index < scene->action_count; index++) {
        const jn_action *action = &jn_controls_of(scene)->bindings[index];
        for (size_t i = 0; i < JN_LENGTH(action->controls); i++) {
            if (action->controls[i] == control || action->negative[i] == control) return true;
        }
    }
    return false;
}

bool jn_is_stray_confirm(jn_scene *scene, jn_control control) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    jn_stray_guard *guard = &widgets->guard;
    double clock = jn_controls_of(scene)->clock;
    if (!widgets->focused) {
        return control == guard->confirmed_with && clock < guard->confirmed + double_click_seconds;
    }
    if (clock < guard->confirms_until && clock < guard->menu_came + longest_hammering_seconds &&
        is_bound(scene, control)) {
        guard->confirms_until = clock + hammering_seconds;
        return true;
    }
    guard->confirmed_with = control;
    guard->confirmed = clock;
    return false;
}

void jn_guard_new_menu(jn_scene *scene) {
    // A menu that the game opens with interrupts nothing.
    if (jn_tick(scene) < JN_TICKS_PER_SECOND) return;
    jn_stray_guard *guard = &jn_hud_of(scene)->widgets->guard;
    guard->menu_came = jn_controls_of(scene)->clock;
    guard->confirms_until = guard->menu_came + hammering_seconds;
}

/// Whether the two lists differ in nothing but the id at that index, as when a label has changed.
static bool is_only_change(const jn_widgets *widgets, uint32_t index) {
    if (widgets->drawn.count != widgets->shown.count) return false;
    for (uint32_t i = 0; i < widgets->drawn.count; i++) {
        if (i != index && widgets->drawn.items[i].id != widgets->shown.items[i].id) return false;
    }
    return true;
}

void jn_date_widgets(jn_scene *scene) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    for (uint32_t i = 0; i < widgets->drawn.count; i++) {
        jn_widget *widget = &widgets->drawn.items[i];
        const jn_widget *before = jn_find_widget(&widgets->shown, widget->id);
        if (!before && !widget->has_action && is_only_change(widgets, i)) {
            before = &widgets->shown.items[i];
        }
        bool stayed = before && jn_rect_contains(before->rect, jn_rect_center(widget->rect));
        widget->shown_since = stayed ? before->shown_since : jn_controls_of(scene)->clock;
    }
}
