/// How the mouse and fingers work widgets.
#include "view/ui/widgets.h"

/// How far outside a slider's track a press still takes hold of it.
static const float track_slack = 24;

static jn_widget *widget_at(jn_widget_list *list, jn_vec2 point) {
    for (uint32_t i = list->count; i-- > 0;) {
        if (jn_rect_contains(list->items[i].rect, point)) return &list->items[i];
    }
    return NULL;
}

/// The position of a point across a widget, where its track goes from 0 to 1.
static float along_track(const jn_widget *widget, float x) {
    float share = (x - widget->rect.position.x) / widget->rect.size.x;
    return (share - widget->track.x) / (widget->track.y - widget->track.x);
}

static void click(jn_widget *widget, jn_vec2 point) {
    float share = along_track(widget, point.x);
    if (widget->kind == JN_CHOICE) {
        widget->use.steps += share >= 0 && share < 0.35f ? -1 : 1;
    } else {
        widget->use.pressed = true;
    }
}

static void take_hold(jn_widgets *widgets, jn_widget *widget, uint32_t pointer, jn_vec2 point) {
    widgets->held = widget->id;
    widgets->holder = pointer;
    widgets->drags = widget->kind == JN_SLIDER && along_track(widget, point.x + track_slack) >= 0 &&
                     along_track(widget, point.x - track_slack) <= 1;
    if (widgets->rebinding != widget->id) widgets->rebinding = 0;
}

bool jn_take_pointer(jn_scene *scene, uint32_t pointer, jn_touch_phase phase, jn_vec2 point) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    jn_widget *under = widget_at(&widgets->shown, point);
    bool is_mouse = pointer == JN_MOUSE_POINTER;
    bool begins = phase == JN_TOUCH_BEGAN;
    if (is_mouse) widgets->hovered = under ? under->id : 0;
    if (begins && jn_is_stray_click(scene, under, point)) return true;
    if (begins) widgets->last_pressed = under ? under->id : 0;
    // The newest finger wins, so that a thumb that rests on one widget hides no tap on another.
    if (begins && under && !is_mouse) widgets->held = 0;
    if (!widgets->held && under && under->focusable && (is_mouse || begins)) {
        widgets->focused = under->id;
    }
    if (begins && under && !widgets->held) take_hold(widgets, under, pointer, point);
    if (!widgets->held || widgets->holder != pointer) return begins && under;

    jn_widget *held = jn_find_widget(&widgets->shown, widgets->held);
    if (held && widgets->drags && phase != JN_TOUCH_CANCELLED) {
        held->use.dragged = true;
        held->use.share = jn_clamp(along_track(held, point.x), 0, 1);
    }
    if (phase == JN_TOUCH_ENDED && held && held == under) click(held, point);
    if (phase == JN_TOUCH_ENDED || phase == JN_TOUCH_CANCELLED) widgets->held = 0;
    return true;
}

bool jn_claims_click(jn_scene *scene, jn_vec2 point) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    const jn_widget *under = widget_at(&widgets->shown, point);
    return under && (under->id != widgets->last_pressed || jn_is_double_click(scene, point));
}
