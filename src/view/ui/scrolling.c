/// Scrolls the panels that the player saw. What they hold moves at once, so that further input
/// before the next frame finds it in its new place.
#include "view/ui/widgets.h"

jn_widget *jn_panel_of(jn_widget_list *list, jn_widget *widget) {
    if (!widget || widget->kind == JN_PANEL) return widget;
    return jn_find_widget(list, widget->panel);
}

bool jn_scroll_panel(jn_widget_list *list, jn_widget *panel, float distance) {
    float height = panel->rect.size.y;
    float before = panel->scroll;
    panel->scroll = jn_clamp(before + distance / height, 0, panel->reach);
    for (jn_widget *next = list->items; next < list->items + list->count; next++) {
        if (next->panel == panel->id) next->rect.position.y -= (panel->scroll - before) * height;
    }
    return panel->scroll != before;
}

void jn_scroll_into_view(jn_widget_list *list, const jn_widget *widget) {
    // A little of the next row shows too, as a sign that there is more.
    const float margin = 28;
    jn_widget *panel = jn_find_widget(list, widget->panel);
    if (!panel) return;
    float room = jn_clamp((panel->rect.size.y - widget->rect.size.y) / 2, 0, margin);
    float top = widget->rect.position.y - panel->rect.position.y;
    float below = top + widget->rect.size.y + room - panel->rect.size.y;
    jn_scroll_panel(list, panel, jn_min(top - room, jn_max(below, 0)));
}

bool jn_is_in_view(jn_widget_list *list, const jn_widget *widget) {
    const jn_widget *panel = jn_find_widget(list, widget->panel);
    return !panel || jn_rect_contains(panel->rect, jn_rect_center(widget->rect));
}
