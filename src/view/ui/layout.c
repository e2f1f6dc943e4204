/// Menus, and each widget's place and identity.
#include "base/mix.h"
#include "base/utf8.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/ui/widgets.h"

static const float menu_padding = 28;
static const float screen_margin = 16;
static const float title_size = 52;
/// Fingers need larger targets, where there is room for them.
static const float touch_scale = 1.3f;

jn_menu_desc jn_menu_defaults(void) {
    return (jn_menu_desc){JN_MENU_DEFAULTS};
}

jn_widget_desc jn_widget_defaults(void) {
    return (jn_widget_desc){JN_WIDGET_DEFAULTS};
}

/// The shadow and the panel, whose size is known only when the menu ends.
enum { BACKDROP_QUADS = 2 };

void jn_begin_menu_with(jn_scene *scene, const jn_menu_desc *desc) {
    if (!jn_begin_presenting(scene, "jn_begin_menu") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_menu_defaults") ||
        !jn_check_placement(scene, desc->anchor, desc->position) ||
        !jn_check_range(scene, "width", desc->width, 1, JN_MAX_SIZE) ||
        !jn_check_range(scene, "opacity", desc->opacity, 0, 1)) {
        return;
    }
    jn_hud *hud = jn_hud_of(scene);
    if (hud->rows.width > 0) {
        jn_fail(scene, JN_ERR_WRONG_PHASE, "another menu is open; call jn_end_menu first");
        return;
    }
    jn_widgets *widgets = jn_check_nothing_is_open(scene) ? jn_widgets_of(scene) : NULL;
    if (!widgets) return;
    widgets->menu = *desc;
    widgets->menu_first_quad = hud->quads.count;
    widgets->menu_first_widget = widgets->drawn.count;
    if (!JN_RESIZE(&hud->quads, hud->quads.count + BACKDROP_QUADS)) {
        jn_fail_memory(scene);
        return;
    }
    hud->rows = (jn_rows){.width = desc->width};
    if (!desc->title) return;
    jn_rect row = jn_place(hud, JN_TOP, (jn_vec2){0, 0}, (jn_vec2){desc->width, title_size + 16});
    row.size.y = title_size;
    jn_add_label(scene, (jn_label){desc->title, row, 0.5f, title_size, hud->theme.text, 1});
}

static void fill_in_backdrop(jn_hud *hud, const jn_widgets *widgets, jn_vec2 size) {
    jn_rect rect = {{-menu_padding, -menu_padding}, size};
    float opacity = widgets->menu.opacity;
    float rounding = 2 * hud->theme.rounding;
    jn_render_quad *quads = &hud->quads.items[widgets->menu_first_quad];
    quads[0] = jn_rounded(rect, rounding, (jn_color){0, 0, 0.04f}, 0.4f * opacity);
    quads[0].position.y += 12;
    quads[0].blur = 32;
    quads[1] = jn_rounded(rect, rounding, hud->theme.panel, opacity);
}

void jn_move_widgets(jn_widgets *widgets, uint32_t first, float scale, jn_vec2 offset) {
    for (uint32_t i = first; i < widgets->drawn.count; i++) {
        jn_rect *rect = &widgets->drawn.items[i].rect;
        *rect =
            (jn_rect){{rect->position.x * scale + offset.x, rect->position.y * scale + offset.y},
                      {rect->size.x * scale, rect->size.y * scale}};
    }
}

void jn_end_menu(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_end_menu")) return;
    jn_hud *hud = jn_hud_of(scene);
    if (hud->rows.width == 0) {
        jn_fail(scene, JN_ERR_WRONG_PHASE, "no menu is open; call jn_begin_menu first");
        return;
    }
    if (hud->in_panel) {
        jn_fail(scene, JN_ERR_WRONG_PHASE, "a panel is open; call jn_end_panel first");
        return;
    }
    jn_widgets *widgets = hud->widgets;
    jn_vec2 size = {hud->rows.width + 2 * menu_padding,
                    jn_max(hud->rows.height - JN_ROW_GAP, 0) + 2 * menu_padding};
    hud->rows = (jn_rows){0};
    fill_in_backdrop(hud, widgets, size);

    jn_vec2 position = widgets->menu.position;
    jn_anchor anchor = widgets->menu.anchor;
    // A menu that is offset from an edge has that much less room.
    jn_vec2 room = {hud->size.x - 2 * screen_margin - (anchor % 3 == 1 ? 0 : jn_abs(position.x)),
                    hud->size.y - 2 * screen_margin - (anchor / 3 == 1 ? 0 : jn_abs(position.y))};
    float scale = jn_clamp(jn_min(room.x / size.x, room.y / size.y), 0.01f,
                           jn_controls_of(scene)->device == JN_TOUCH ? touch_scale : 1);
    jn_vec2 offset =
        jn_place(hud, anchor, position, (jn_vec2){size.x * scale, size.y * scale}).position;
    offset = (jn_vec2){offset.x + menu_padding * scale, offset.y + menu_padding * scale};
    jn_move_quads(hud, widgets->menu_first_quad, scale, offset);
    jn_move_widgets(widgets, widgets->menu_first_widget, scale, offset);
}

static jn_rect place_widget(jn_hud *hud, const jn_widget_desc *desc) {
    jn_rows *rows = &hud->rows;
    if (rows->width == 0) return jn_place(hud, desc->anchor, desc->position, desc->size);
    float width = (rows->width + JN_ROW_GAP) / (float)desc->columns - JN_ROW_GAP;
    jn_rect last = rows->last_cell;
    jn_rect cell = {{last.position.x + last.size.x + JN_ROW_GAP, last.position.y},
                    {jn_max(width, 1), desc->size.y}};
    if (last.size.x == 0 || cell.position.x + cell.size.x > rows->width + 0.5f) {
        cell = jn_place(hud, JN_TOP_LEFT, desc->position, cell.size);
    }
    rows->height = jn_max(rows->height, cell.position.y + cell.size.y + JN_ROW_GAP);
    rows->last_cell = cell;
    return cell;
}

/// A widget's id comes from its action, so that its label may change; with no action, from its
/// label.
static uint64_t identify(jn_widgets *widgets, jn_widget_kind kind, const jn_widget_desc *desc) {
    const char *name = desc->action ? desc->action : desc->label;
    uint64_t id = jn_mix_bytes(kind * 2U + desc->negative, name, name ? strlen(name) : 0);
    id = jn_mix_bytes(id, &desc->value, sizeof desc->value);
    while (id == 0 || jn_find_widget(&widgets->drawn, id))
        id++;
    return id;
}

bool jn_check_widget(jn_scene *scene, const char *call, const jn_widget_desc *desc) {
    return jn_begin_presenting(scene, call) &&
           jn_check_defaults(scene, desc->defaults_, "jn_widget_defaults") &&
           jn_check_placement(scene, desc->anchor, desc->position) &&
           jn_check_range(scene, "size.x", desc->size.x, 1, JN_MAX_SIZE) &&
           jn_check_range(scene, "size.y", desc->size.y, 1, JN_MAX_SIZE) &&
           jn_check_range(scene, "columns", (float)desc->columns, 1, 32) &&
           jn_check_asset(scene, "image", desc->image, JN_IMAGE_ASSET) &&
           (!desc->action || jn_check_action(scene, desc->action) >= 0);
}

jn_widget *jn_add_widget(jn_scene *scene, jn_widget_kind kind, const jn_widget_desc *desc) {
    return jn_add_placed_widget(scene, kind, desc, place_widget(jn_hud_of(scene), desc));
}

jn_widget *jn_add_placed_widget(jn_scene *scene, jn_widget_kind kind, const jn_widget_desc *desc,
                                jn_rect rect) {
    jn_widgets *widgets = jn_widgets_of(scene);
    if (!widgets) return NULL;
    if (widgets->drawn.count == JN_MAX_WIDGETS) {
        jn_fail(scene, JN_ERR_LIMIT, "a frame may have %d widgets", JN_MAX_WIDGETS);
        return NULL;
    }
    uint64_t id = identify(widgets, kind, desc);
    const jn_widget *before = jn_find_widget(&widgets->shown, id);
    jn_widget *widget = &widgets->drawn.items[widgets->drawn.count++];
    *widget = (jn_widget){
        .id = id,
        .kind = kind,
        .rect = rect,
        .panel = jn_hud_of(scene)->in_panel ? widgets->drawn.items[widgets->panel_widget].id : 0,
        .track = {0, 1},
        .disabled = desc->disabled,
        .focusable = !desc->disabled && !desc->pointer_only,
        .wants_focus = desc->focused,
        .back = desc->back && kind == JN_BUTTON,
        .has_action = desc->action != NULL,
        .user = before ? before->user : jn_controls_of(scene),
    };
    jn_copy_utf8(widget->label, sizeof widget->label, desc->label ? desc->label : "");
    if (before && !desc->disabled) widget->use = before->use;
    if (desc->tooltip) jn_offer_tooltip(scene, widget, desc->tooltip);
    return widget;
}

bool jn_widget_focused(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_widget_focused")) return false;
    const jn_widgets *widgets = jn_hud_of(scene)->widgets;
    if (!widgets || widgets->drawn.count == 0) return false;
    const jn_widget *widget = &widgets->drawn.items[widgets->drawn.count - 1];
    if (widget->focusable) return widget->id == widgets->focused;
    bool is_hovered =
        widget->id == widgets->hovered && jn_controls_of(scene)->device == JN_KEYBOARD;
    return !widget->disabled && (is_hovered || widget->id == widgets->held);
}
