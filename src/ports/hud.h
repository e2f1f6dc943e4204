/// The part of a frame's packet that lies flat over the picture.
#ifndef JN_PORTS_HUD_H
#define JN_PORTS_HUD_H

#include <jounce/value.h>

#include "ports/image.h"

/// A rounded rectangle, an image or a glyph, in pixels from the top left.
typedef struct jn_render_quad {
    jn_vec2 position;
    jn_vec2 size;
    jn_vec2 atlas_position; ///< In texels; for an image, in shares of its size.
    jn_vec2 atlas_size;     ///< Zero for a rectangle.
    jn_color color;         ///< sRGB.
    float opacity;
    jn_color gradient; ///< What has been added to the colour by the bottom edge.
    float rounding;    ///< A rectangle's corner radius, or the pixels by which a glyph is grown.
    float blur;        ///< The edge fades out over this far, each way.
    float ring;        ///< If not 0, only this much is filled, from the edge inwards.
    float angle;       ///< Clockwise, about its centre.
    jn_vec2 clip_position; ///< Nothing shows outside this rectangle,
    jn_vec2 clip_size;     ///< unless its width is 0.
    const jn_image *image;
} jn_render_quad;

/// Glyphs as a signed distance field: 128 on the edge, and `JN_RENDER_ATLAS_SLOPE` more for each
/// texel inwards.
typedef struct jn_render_atlas {
    uint64_t id; ///< The same id always means the same texels.
    const uint8_t *texels;
    int width;
    int height;
    uint64_t earlier_id;   ///< An atlas of the same size, or 0,
    int first_changed_row; ///< from which this one differs only in these rows.
    int changed_rows;
} jn_render_atlas;
enum { JN_RENDER_ATLAS_SLOPE = 10 };

typedef struct jn_render_hud {
    const jn_render_quad *quads;
    uint32_t quad_count;
    jn_render_atlas atlas;
    const char *text; ///< All the text that the quads spell, a line for each piece.
} jn_render_hud;

#endif
