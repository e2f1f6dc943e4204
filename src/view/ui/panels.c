/// Panels that hold, clip and scroll what is drawn in them.
#include "sim/world/check.h"
#include "view/ui/widgets.h"

/// Left under the lowest thing in a panel that scrolls, outside a menu.
static const float bottom_margin = 12;

void jn_begin_panel_with(jn_scene *scene, const jn_panel_desc *desc) {
    if (!jn_check_panel(scene, "jn_begin_panel", desc) ||
        !jn_check_range(scene, "size.x", desc->size.x, 1, JN_MAX_SIZE) ||
        !jn_check_range(scene, "size.y", desc->size.y, 1, JN_MAX_SIZE)) {
        return;
    }
    jn_hud *hud = jn_hud_of(scene);
    if (hud->in_panel) {
        jn_fail(scene, JN_ERR_WRONG_PHASE, "another panel is open; call jn_end_panel first");
        return;
    }
    bool in_menu = hud->rows.width > 0;
    jn_vec2 size = {in_menu ? hud->rows.width : desc->size.x, desc->size.y};
    jn_vec2 position = {in_menu ? 0 : desc->position.x, desc->position.y};
    jn_rect rect = jn_place(hud, desc->anchor, position, size);
    // Panels have no names, so each is known by its height, and among equals by its order.
    jn_widget_desc identity = {.value = size.y, .pointer_only = true};
    jn_widget *panel = jn_add_placed_widget(scene, JN_PANEL, &identity, rect);
    if (!panel) return;
    jn_add_quad(scene, jn_rounded(rect, desc->rounding, desc->color, desc->opacity));

    jn_widgets *widgets = hud->widgets;
    const jn_widget *before = jn_find_widget(&widgets->shown, panel->id);
    if (before) panel->scroll = before->scroll;
    widgets->panel_widget = widgets->drawn.count - 1;
    widgets->panel_first_quad = hud->quads.count;
    widgets->rows_outside_panel = hud->rows;
    hud->in_panel = true;
    hud->area = rect;
    hud->lowest = rect.position.y;
    if (in_menu) {
        hud->rows =
            (jn_rows){.width = jn_max(size.x - JN_SCROLLBAR_ROOM, 1), .height = rect.position.y};
    }
}

static void draw_scrollbar(jn_scene *scene, const jn_widget *panel) {
    const float width = 8;
    const float inset = 6;
    const jn_hud *hud = jn_hud_of(scene);
    jn_rect rect = panel->rect;
    float track = rect.size.y - 2 * inset;
    float length = jn_max(track / (1 + panel->reach), jn_min(4 * width, track));
    jn_rect thumb = {{rect.position.x + rect.size.x - width - inset / 2,
                      rect.position.y + inset + (track - length) * panel->scroll / panel->reach},
                     {width, length}};
    bool lit = hud->widgets->focused == panel->id || hud->widgets->held == panel->id;
    jn_add_quad(scene, lit ? jn_rounded(thumb, width, hud->theme.accent, 1)
                           : jn_rounded(thumb, width, hud->theme.text, 0.45f));
}

static bool holds_focusable(const jn_widgets *widgets) {
    for (uint32_t i = widgets->panel_widget + 1; i < widgets->drawn.count; i++) {
        if (widgets->drawn.items[i].focusable) return true;
    }
    return false;
}

void jn_end_panel(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_end_panel")) return;
    jn_hud *hud = jn_hud_of(scene);
    if (!hud->in_panel) {
        jn_fail(scene, JN_ERR_WRONG_PHASE, "no panel is open; call jn_begin_panel first");
        return;
    }
    jn_widgets *widgets = hud->widgets;
    jn_widget *panel = &widgets->drawn.items[widgets->panel_widget];
    jn_rect rect = panel->rect;
    bool in_menu = hud->rows.width > 0;
    float lowest = in_menu ? hud->rows.height - JN_ROW_GAP : hud->lowest;
    float excess = lowest - rect.position.y - rect.size.y;
    panel->reach = excess > 0.5f ? (excess + (in_menu ? 0 : bottom_margin)) / rect.size.y : 0;
    panel->scroll = jn_min(panel->scroll, panel->reach);
    // With nothing in it to take the focus, keys and pads could not scroll it otherwise.
    panel->focusable = in_menu && panel->reach > 0 && !holds_focusable(widgets);

    jn_vec2 offset = {0, -panel->scroll * rect.size.y};
    // With no scrollbar beside them, a menu's rows go in the middle.
    if (in_menu && panel->reach == 0) offset.x = (float)JN_SCROLLBAR_ROOM / 2;
    jn_move_quads(hud, widgets->panel_first_quad, 1, offset);
    jn_move_widgets(widgets, widgets->panel_widget + 1, 1, offset);
    for (uint32_t i = widgets->panel_first_quad; i < hud->quads.count; i++) {
        hud->quads.items[i].clip_position = rect.position;
        hud->quads.items[i].clip_size = rect.size;
    }
    if (panel->reach > 0) draw_scrollbar(scene, panel);
    hud->rows = widgets->rows_outside_panel;
    hud->area = (jn_rect){.size = hud->size};
    hud->in_panel = false;
}
