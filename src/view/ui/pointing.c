/// How the mouse and fingers work widgets.
#include "view/ui/widgets.h"

/// How far outside a slider's track a press still takes hold of it.
static const float track_slack = 24;
/// A press that moves this far up or down in a panel scrolls it, and clicks nothing.
static const float scroll_slack = 14;
static const float scroll_per_notch = 74;

static jn_widget *widget_at(jn_widget_list *list, jn_vec2 point) {
    for (uint32_t i = list->count; i-- > 0;) {
        jn_widget *widget = &list->items[i];
        if (!jn_rect_contains(widget->rect, point)) continue;
        const jn_widget *panel = jn_find_widget(list, widget->panel);
        if (!panel || jn_rect_contains(panel->rect, point)) return widget;
    }
    return NULL;
}

/// The position of a point across a widget, where its track goes from 0 to 1.
static float along_track(const jn_widget *widget, float x) {
    float share = (x - widget->rect.position.x) / widget->rect.size.x;
    return (share - widget->track.x) / (widget->track.y - widget->track.x);
}

static void click(jn_scene *scene, jn_widget *widget, jn_vec2 point) {
    float share = along_track(widget, point.x);
    if (widget->kind == JN_CHOICE) {
        widget->use.steps += share >= 0 && share < 0.35f ? -1 : 1;
    } else {
        jn_press_widget(scene, widget);
    }
}

static void take_hold(jn_widgets *widgets, jn_widget *widget, uint32_t pointer, jn_vec2 point) {
    widgets->held = widget->id;
    widgets->holder = pointer;
    bool has_track = widget->kind == JN_SLIDER || widget->id == widgets->typing.field;
    widgets->drags = has_track && along_track(widget, point.x + track_slack) >= 0 &&
                     along_track(widget, point.x - track_slack) <= 1;
    widgets->held_at = point;
    widgets->holds_scrollbar =
        widget->kind == JN_PANEL && pointer == JN_MOUSE_POINTER &&
        point.x > widget->rect.position.x + widget->rect.size.x - JN_SCROLLBAR_ROOM;
    if (widgets->rebinding != widget->id) widgets->rebinding = 0;
}

/// Has the held widget's panel follow the pointer, and take the hold over once it does.
static void drag_panel(jn_widgets *widgets, jn_vec2 point) {
    jn_widget *held = jn_find_widget(&widgets->shown, widgets->held);
    jn_widget *panel = jn_panel_of(&widgets->shown, held);
    if (!panel || panel->reach == 0 || widgets->drags) return;
    float moved = point.y - widgets->held_at.y;
    if (held != panel && jn_abs(moved) < scroll_slack) return;
    widgets->held = panel->id;
    widgets->held_at = point;
    jn_scroll_panel(&widgets->shown, panel,
                    widgets->holds_scrollbar ? moved * (1 + panel->reach) : -moved);
}

bool jn_take_pointer(jn_scene *scene, uint32_t pointer, jn_touch_phase phase, jn_vec2 point) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    jn_widget *under = widget_at(&widgets->shown, point);
    bool is_mouse = pointer == JN_MOUSE_POINTER;
    bool begins = phase == JN_TOUCH_BEGAN;
    if (is_mouse) {
        widgets->hovered = under ? under->id : 0;
        widgets->has_mouse = true;
        widgets->steers_focus = false;
    }
    if (begins && jn_is_stray_click(scene, under, point)) return true;
    if (begins) widgets->last_pressed = under ? under->id : 0;
    if (begins && widgets->typing.field && widgets->last_pressed != widgets->typing.field) {
        widgets->typing.ending = JN_EDIT_ENTERED;
        if (!under) return true;
    }
    // The newest finger wins, so that a thumb that rests on one widget hides no tap on another.
    if (begins && under && !is_mouse) widgets->held = 0;
    if (!widgets->held && under && under->focusable && (is_mouse || begins)) {
        widgets->focused = under->id;
    }
    if (begins && under && !widgets->held) take_hold(widgets, under, pointer, point);
    if (!widgets->held || widgets->holder != pointer) return begins && under;

    if (phase != JN_TOUCH_CANCELLED) drag_panel(widgets, point);
    jn_widget *held = jn_find_widget(&widgets->shown, widgets->held);
    if (held) held->user = jn_controls_of(scene);
    if (held && widgets->drags && phase != JN_TOUCH_CANCELLED) {
        held->use.dragged = true;
        held->use.share = jn_clamp(along_track(held, point.x), 0, 1);
    }
    if (phase == JN_TOUCH_ENDED && held && held == under) click(scene, held, point);
    if (phase == JN_TOUCH_ENDED || phase == JN_TOUCH_CANCELLED) widgets->held = 0;
    return true;
}

bool jn_claims_click(jn_scene *scene, jn_vec2 point) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    const jn_widget *under = widget_at(&widgets->shown, point);
    if (!under || under->kind == JN_PANEL) return false;
    return under->id != widgets->last_pressed || jn_is_double_click(scene, point);
}

static jn_widget *under_mouse(jn_scene *scene) {
    const jn_controls *controls = jn_controls_of(scene);
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (!widgets->has_mouse || controls->window.pointer_locked) return NULL;
    return widget_at(&widgets->shown, (jn_vec2){controls->cursor.x * controls->hud_size.x,
                                                controls->cursor.y * controls->hud_size.y});
}

void jn_refresh_hover(jn_scene *scene) {
    const jn_widget *under = under_mouse(scene);
    jn_hud_of(scene)->widgets->hovered = under ? under->id : 0;
}

bool jn_take_mouse_control(jn_scene *scene, jn_control control, float value) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (control >= JN_MOUSE_X && widgets->held && widgets->holder == JN_MOUSE_POINTER) return true;
    jn_widget *panel = jn_panel_of(&widgets->shown, under_mouse(scene));
    if (!panel) return false;
    if (control == JN_MOUSE_WHEEL)
        jn_scroll_panel(&widgets->shown, panel, -value * scroll_per_notch);
    return control == JN_MOUSE_WHEEL || control < JN_MOUSE_X;
}
