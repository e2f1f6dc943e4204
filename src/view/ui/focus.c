/// The focus, and how keys and pads move it and press widgets.
#include "sim/world/check.h"
#include "view/ui/widgets.h"

#include <stdlib.h>

static const float first_repeat_seconds = 0.4f;
static const float repeat_seconds = 0.09f;
/// Hysteresis: a stick moves the focus when pushed this far, and again only once it has returned.
static const float stick_pushed = 0.6f;
static const float stick_returned = 0.4f;
static const float scroll_per_press = 60;

jn_widget *jn_find_widget(jn_widget_list *list, uint64_t id) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].id == id) return &list->items[i];
    }
    return NULL;
}

/// The cost of moving the focus from one widget to another; negative if that lies in another
/// direction.
static float cost_of_move(jn_rect from, jn_rect to, jn_vec2 way) {
    jn_vec2 start = jn_rect_center(from);
    jn_vec2 end = jn_rect_center(to);
    bool sideways = way.x != 0;
    float ahead = (end.x - start.x) * way.x + (end.y - start.y) * way.y;
    float aside = jn_abs(sideways ? end.y - start.y : end.x - start.x);
    float length = (sideways ? from.size.x + to.size.x : from.size.y + to.size.y) / 2;
    float breadth = (sideways ? from.size.y + to.size.y : from.size.x + to.size.x) / 2;
    if (ahead < 0.9f * length) return -1;
    return jn_max(ahead - length, 0) + 3 * jn_max(aside - breadth, 0) + 0.01f * aside;
}

/// Looks among what the panel of that id holds; with 0, among all that is in view.
static const jn_widget *find_neighbour(jn_widget_list *list, jn_rect from, jn_vec2 way,
                                       uint64_t panel) {
    const jn_widget *best = NULL;
    float least = 0;
    for (const jn_widget *next = list->items; next < list->items + list->count; next++) {
        if (!next->focusable || (panel ? next->panel != panel : !jn_is_in_view(list, next)))
            continue;
        float cost = cost_of_move(from, next->rect, way);
        if (cost < 0 || (best && cost >= least)) continue;
        best = next;
        least = cost;
    }
    return best;
}

static void steer_focus_to(jn_widgets *widgets, const jn_widget *widget) {
    widgets->focused = widget->id;
    widgets->steers_focus = true;
    widgets->guard.confirms_until = 0; // The player has seen the menu.
    jn_scroll_into_view(&widgets->shown, widget);
}

static void move_focus(jn_scene *scene, jn_vec2 way) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    jn_widget *focused = jn_find_widget(&widgets->shown, widgets->focused);
    if (!focused || widgets->rebinding || widgets->typing.field) return;
    if (way.x != 0 && (focused->kind == JN_SLIDER || focused->kind == JN_CHOICE)) {
        focused->use.steps += (int)way.x;
        focused->user = widgets->mover;
        return;
    }
    jn_widget_list *list = &widgets->shown;
    if (focused->kind == JN_PANEL && jn_scroll_panel(list, focused, way.y * scroll_per_press))
        return;
    // The wheel may have scrolled the focus out of view, to where it has other neighbours.
    jn_scroll_into_view(list, focused);
    jn_rect from = focused->rect;
    const jn_widget *next = find_neighbour(list, from, way, focused->panel);
    if (!next) next = find_neighbour(list, from, way, 0);
    // The focus wraps around, from the bottom to the top and back.
    from.position.y -= 2 * way.y * jn_hud_of(scene)->size.y;
    if (!next) next = find_neighbour(list, from, way, 0);
    if (next) steer_focus_to(widgets, next);
}

static void focus_next_in_order(jn_widgets *widgets) {
    jn_widget_list *list = &widgets->shown;
    const jn_widget *focused = jn_find_widget(list, widgets->focused);
    for (uint32_t step = 1; focused && step < list->count; step++) {
        const jn_widget *next =
            &list->items[((uint32_t)(focused - list->items) + step) % list->count];
        if (!next->focusable) continue;
        steer_focus_to(widgets, next);
        return;
    }
}

static void start_moving(jn_scene *scene, jn_control control, jn_vec2 way) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    widgets->repeating = control;
    widgets->mover = jn_controls_of(scene);
    widgets->direction = way;
    widgets->repeat_in = first_repeat_seconds;
    move_focus(scene, way);
}

static bool take_stick(jn_scene *scene, jn_control axis, float value) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    *(axis == JN_PAD_LEFT_X ? &widgets->stick.x : &widgets->stick.y) = value;
    jn_vec2 tilt = {widgets->stick.x, -widgets->stick.y};
    if (!jn_controls_of(scene)->menu_is_up) return false;
    if (widgets->repeating == JN_PAD_LEFT_X) {
        if (tilt.x * widgets->direction.x + tilt.y * widgets->direction.y >= stick_returned)
            return true;
        widgets->repeating = JN_NO_CONTROL;
    }
    if (jn_abs(tilt.y) >= jn_max(jn_abs(tilt.x), stick_pushed)) {
        start_moving(scene, JN_PAD_LEFT_X, (jn_vec2){0, tilt.y < 0 ? -1 : 1});
    } else if (jn_abs(tilt.x) >= stick_pushed) {
        start_moving(scene, JN_PAD_LEFT_X, (jn_vec2){tilt.x < 0 ? -1 : 1, 0});
    }
    return true;
}

static jn_vec2 direction_of(jn_control control) {
    if (control == JN_KEY_UP || control == JN_PAD_UP) return (jn_vec2){0, -1};
    if (control == JN_KEY_DOWN || control == JN_PAD_DOWN) return (jn_vec2){0, 1};
    if (control == JN_KEY_LEFT || control == JN_PAD_LEFT) return (jn_vec2){-1, 0};
    if (control == JN_KEY_RIGHT || control == JN_PAD_RIGHT) return (jn_vec2){1, 0};
    return (jn_vec2){0, 0};
}

static bool press_back(jn_scene *scene, jn_widget_list *list) {
    for (uint32_t i = list->count; i-- > 0;) {
        if (!list->items[i].back || list->items[i].disabled) continue;
        jn_press_widget(scene, &list->items[i]);
        return true;
    }
    return false;
}

static bool take_control(jn_scene *scene, jn_control control, float value) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (control == JN_PAD_LEFT_X || control == JN_PAD_LEFT_Y)
        return take_stick(scene, control, value);
    if (control >= JN_MOUSE_X || control == JN_MOUSE_MIDDLE || control == JN_MOUSE_RIGHT) {
        return jn_take_mouse_control(scene, control, value);
    }
    if (value < 1 && control == widgets->repeating) widgets->repeating = JN_NO_CONTROL;
    if (value < 1) return false;
    if (widgets->typing.field && jn_is_button(control)) {
        // The window's editor has the keys, from the next frame on. A pad can only leave.
        if (control == JN_PAD_SOUTH) widgets->typing.ending = JN_EDIT_ENTERED;
        if (control == JN_PAD_EAST) widgets->typing.ending = JN_EDIT_CANCELLED;
        return true;
    }
    if (control == JN_KEY_ESCAPE || control == JN_PAD_EAST)
        return press_back(scene, &widgets->shown);
    bool confirms = control == JN_KEY_ENTER || control == JN_KEY_SPACE || control == JN_PAD_SOUTH;
    if (confirms && jn_is_stray_confirm(scene, control)) return true;
    jn_widget *focused = jn_find_widget(&widgets->shown, widgets->focused);
    if (!focused) return false;

    jn_vec2 way = direction_of(control);
    if (way.x != 0 || way.y != 0) {
        start_moving(scene, control, way);
    } else if (control == JN_KEY_TAB) {
        focus_next_in_order(widgets);
    } else if (confirms) {
        jn_press_widget(scene, focused);
    } else {
        return false;
    }
    return true;
}

static void release_all(jn_scene *scene) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    widgets->held = 0;
    widgets->stick = (jn_vec2){0, 0};
    widgets->repeating = JN_NO_CONTROL;
}

/// The widget that differs from the focused one by its label alone, in an otherwise unchanged menu.
static const jn_widget *find_relabelled(const jn_widgets *widgets) {
    const jn_widget *found = NULL;
    if (widgets->drawn.count != widgets->shown.count) return NULL;
    for (uint32_t i = 0; i < widgets->drawn.count; i++) {
        uint64_t old_id = widgets->shown.items[i].id;
        if (old_id == widgets->focused) {
            found = &widgets->drawn.items[i];
        } else if (old_id != widgets->drawn.items[i].id) {
            return NULL;
        }
    }
    return found;
}

static uint64_t choose_focus(jn_widgets *widgets) {
    const jn_widget *kept = jn_find_widget(&widgets->drawn, widgets->focused);
    if (!kept) kept = find_relabelled(widgets);
    const jn_widget *chosen = kept && kept->focusable ? kept : NULL;
    for (uint32_t i = 0; i < widgets->drawn.count; i++) {
        const jn_widget *next = &widgets->drawn.items[i];
        if (!next->focusable) continue;
        if (next->wants_focus && !jn_find_widget(&widgets->shown, next->id)) return next->id;
        if (!chosen) chosen = next;
    }
    return chosen ? chosen->id : 0;
}

/// The stick belongs to a menu for as long as that is up, wherever it was tilted before.
static void hand_over_stick(jn_scene *scene, bool to_menu) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    jn_vec2 stick = widgets->stick;
    jn_set_control(scene, JN_PAD_LEFT_X, to_menu ? 0 : stick.x);
    jn_set_control(scene, JN_PAD_LEFT_Y, to_menu ? 0 : stick.y);
    // A stick that is still tilted from play must come back before it moves the focus.
    bool tilted = to_menu && jn_max(jn_abs(stick.x), jn_abs(stick.y)) >= stick_returned;
    widgets->mover = jn_controls_of(scene);
    widgets->repeating = tilted ? JN_PAD_LEFT_X : JN_NO_CONTROL;
    widgets->direction = (jn_vec2){stick.x, -stick.y};
    widgets->repeat_in = JN_MAX_TIMER_SECONDS;
}

static bool end_frame(jn_scene *scene, bool covered) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (covered) widgets->drawn.count = 0;
    uint64_t focused = choose_focus(widgets);
    bool focus_jumps = focused != widgets->focused;
    widgets->focused = focused;
    jn_date_widgets(scene);
    jn_widget_list *shown = &widgets->shown;
    shown->count = widgets->drawn.count;
    widgets->drawn.count = 0;
    for (uint32_t i = 0; i < shown->count; i++) {
        shown->items[i] = widgets->drawn.items[i];
        shown->items[i].use = (jn_widget_use){0};
    }
    if (!jn_find_widget(shown, widgets->rebinding)) widgets->rebinding = 0;

    const jn_widget *newly_focused = focus_jumps ? jn_find_widget(shown, focused) : NULL;
    if (newly_focused) jn_scroll_into_view(shown, newly_focused);
    jn_refresh_hover(scene);
    jn_end_typing_frame(scene);
    jn_draw_tip(scene);

    bool menu_is_up = widgets->focused != 0;
    if (menu_is_up && !jn_controls_of(scene)->menu_is_up) jn_guard_new_menu(scene);
    if (menu_is_up != jn_controls_of(scene)->menu_is_up) hand_over_stick(scene, menu_is_up);
    widgets->repeat_in -= jn_stage_of(scene)->seconds;
    if (widgets->repeating && widgets->repeat_in <= 0) {
        widgets->repeat_in = repeat_seconds;
        move_focus(scene, widgets->direction);
    }
    return menu_is_up;
}

jn_widgets *jn_widgets_of(jn_scene *scene) {
    static const jn_input_filter filter = {take_control, jn_take_pointer, jn_claims_click,
                                           release_all, end_frame};
    jn_hud *hud = jn_hud_of(scene);
    if (hud->widgets) return hud->widgets;
    hud->widgets = calloc(1, sizeof *hud->widgets);
    if (!hud->widgets) {
        jn_fail_memory(scene);
        return NULL;
    }
    const float *values = jn_controls_of(scene)->values;
    hud->widgets->stick = (jn_vec2){values[JN_PAD_LEFT_X], values[JN_PAD_LEFT_Y]};
    jn_controls_of(scene)->filter = &filter;
    return hud->widgets;
}
