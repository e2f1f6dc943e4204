/// The HUD while a frame is being made. Its quads are in HUD units until they are packed.
#ifndef JN_VIEW_HUD_H
#define JN_VIEW_HUD_H

#include "view/hud/atlas.h"
#include "view/stage/stage.h"

enum { JN_ROW_GAP = 10 };

typedef struct jn_rect {
    jn_vec2 position; ///< Of its top left.
    jn_vec2 size;
} jn_rect;

/// A character of the text that is being laid out. Lengths are in lines.
typedef struct jn_letter {
    uint32_t code;
    uint32_t glyph;
    const jn_font *font; ///< NULL for the built-in one.
    float advance;
    float kerning; ///< With the letter before, if that is on the same line.
} jn_letter;

/// The rows of the menu that is open, which are laid out from (0, 0) and moved when it ends.
typedef struct jn_rows {
    float width; ///< 0 while no menu is open.
    float height;
    jn_rect last_cell; ///< If the last row may have room for more.
} jn_rows;

typedef struct jn_hud {
    jn_vec2 size;
    jn_theme theme;
    jn_rows rows;
    jn_rect area; ///< What anchors refer to outside a menu: the picture, or the open panel.
    bool in_panel;
    float lowest; ///< The bottom of the lowest thing placed since the open panel began.
    JN_ARRAY(jn_render_quad) quads;
    JN_ARRAY(jn_glyph_use) glyphs;
    jn_string text;

    JN_ARRAY(jn_letter) letters;
    struct jn_known_advance {
        uint32_t code;
        float advance;
    } built_in_advances[256];
    jn_atlas atlas;

    /// Above 0 while the loading screen leaves out a title that the font cannot draw.
    float undrawn_title_opacity;
    bool waits_for_shaders;
    float loading_seconds;      ///< How long the player has been kept waiting.
    struct jn_widgets *widgets; ///< One block, made along with the first widget.
} jn_hud;

// The steps of a frame.
void jn_begin_hud(jn_scene *scene);
/// Adds what the engine draws over the game's own HUD.
void jn_complete_hud(jn_scene *scene);
jn_render_hud jn_pack_hud(jn_scene *scene);
void jn_free_hud(jn_hud *hud);

/// Reports and closes any menu or panel that is still open.
void jn_refuse_unended(jn_scene *scene);
/// Returns whether the loading screen is showing.
bool jn_draw_loading_screen(jn_scene *scene);
void jn_draw_touch_controls(jn_scene *scene);

// These are for use within a public call.

bool jn_check_placement(jn_scene *scene, jn_anchor anchor, jn_vec2 position);
bool jn_check_size(jn_scene *scene, jn_vec2 size);
/// Begins a public call that takes a panel's options.
bool jn_check_panel(jn_scene *scene, const char *call, const jn_panel_desc *desc);
/// Whether neither a menu nor a panel is open.
bool jn_check_nothing_is_open(jn_scene *scene);
/// Where something goes: by its anchor, or as the next row of the menu that is open.
jn_rect jn_place(jn_hud *hud, jn_anchor anchor, jn_vec2 position, jn_vec2 size);
/// As `jn_place`, on an area, whatever is open.
jn_rect jn_place_on(jn_rect area, jn_anchor anchor, jn_vec2 position, jn_vec2 size);
void jn_add_quad(jn_scene *scene, jn_render_quad quad);
/// Scales the quads from `first` on about (0, 0), and then moves them.
void jn_move_quads(jn_hud *hud, uint32_t first, float scale, jn_vec2 offset);

/// Text on one line, shrunk if need be to fit in its box.
typedef struct jn_label {
    const char *text; ///< May be NULL.
    jn_rect box;
    float align; ///< 0 for left, 0.5 for the centre and 1 for right.
    float size;
    jn_color color;
    float opacity;
} jn_label;
void jn_add_label(jn_scene *scene, jn_label label);
/// Whether the theme's font or the built-in one has every character of the text.
bool jn_has_glyphs_for(jn_scene *scene, const char *text);

static inline jn_render_quad jn_rounded(jn_rect rect, float rounding, jn_color color,
                                        float opacity) {
    return (jn_render_quad){.position = rect.position,
                            .size = rect.size,
                            .color = color,
                            .opacity = opacity,
                            .rounding = rounding};
}

static inline jn_rect jn_rect_around(jn_vec2 center, float width, float height) {
    return (jn_rect){{center.x - width / 2, center.y - height / 2}, {width, height}};
}

static inline bool jn_rect_contains(jn_rect rect, jn_vec2 point) {
    jn_vec2 offset = {point.x - rect.position.x, point.y - rect.position.y};
    return offset.x >= 0 && offset.x < rect.size.x && offset.y >= 0 && offset.y < rect.size.y;
}

static inline jn_vec2 jn_rect_center(jn_rect rect) {
    return (jn_vec2){rect.position.x + rect.size.x / 2, rect.position.y + rect.size.y / 2};
}

#endif
