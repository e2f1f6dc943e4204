/// The glyphs that frames have used, of every font, packed in rows into one texture.
///
/// When it is full it starts again with the glyphs of one frame. If even those do not fit, they are
/// baked more coarsely. So memory is bounded, however many glyphs a game goes through.
#ifndef JN_VIEW_ATLAS_H
#define JN_VIEW_ATLAS_H

#include "base/array.h"
#include "ports/font.h"

enum { JN_ATLAS_SIDE = 2048 };

/// The size of a game's own font, beside the height of its lines.
#define JN_EMS_PER_LINE 1.16f

/// A quad that is to show a glyph. Until then, its position is the pen's on the baseline and its
/// height is that of a line.
typedef struct jn_glyph_use {
    const jn_font *font; ///< NULL for the built-in one.
    uint32_t glyph;
    uint32_t quad;
    jn_vec2 pen;  ///< The atlas keeps the quad's position here,
    float height; ///< and its height.
} jn_glyph_use;

typedef struct jn_atlas_entry {
    uint64_t key;
    jn_vec2 position;
    jn_vec2 corner; ///< This and the next are as in `jn_glyph_field`.
    jn_vec2 size;
} jn_atlas_entry;

/// All zero is ready to use.
typedef struct jn_atlas {
    JN_ARRAY(jn_atlas_entry) entries; ///< Sorted by key.
    JN_ARRAY(uint8_t) texels;
    jn_render_atlas packet;
    int row_top; ///< Of the row being filled, as are the next two.
    int row_width;
    int row_height;
    int coarseness;       ///< How often the detail has been halved,
    uint32_t crowd_count; ///< and how many glyphs the frame had that made it so.
} jn_atlas;

/// Bakes what is missing, and completes the quads, which are in pixels. False if memory runs out.
bool jn_place_glyphs(jn_atlas *atlas, jn_glyph_use *uses, uint32_t count, jn_render_quad *quads);
void jn_free_atlas(jn_atlas *atlas);

#endif
