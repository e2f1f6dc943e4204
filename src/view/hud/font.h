/// The built-in font: Latin, Greek and Cyrillic letters and a few symbols, drawn with a round pen.
/// Other characters show as a box. Its glyphs are numbered as their characters are.
#ifndef JN_VIEW_FONT_H
#define JN_VIEW_FONT_H

#include "ports/font.h"

/// Glyphs are designed on a grid where capitals are 14 high. These are in its units.
enum { JN_FONT_LINE = 24 };
#define JN_FONT_PEN_RADIUS 1.2f
#define JN_FONT_LETTER_GAP 4.2f
/// From the top of a line to the underside of its letters.
#define JN_FONT_BASELINE (19 + JN_FONT_PEN_RADIUS)

/// False for a character that shows as a box.
bool jn_has_built_in(uint32_t code);
/// In lines.
float jn_built_in_advance(uint32_t code);
/// False if memory runs out.
bool jn_bake_built_in(uint32_t code, float texels_per_line, jn_glyph_field *field);

/// Follows the centre line of the pen, on the grid. A dot goes from a point to the same one.
typedef void jn_stroke_follower(void *context, jn_vec2 from, jn_vec2 to, float radius);
/// Returns the glyph's width, between the centres of its outermost strokes. `follow` may be NULL.
float jn_trace_built_in(uint32_t code, jn_stroke_follower *follow, void *context);

typedef enum jn_accent_place { JN_ABOVE, JN_BELOW, JN_BESIDE, JN_BEFORE } jn_accent_place;

typedef struct jn_accent {
    char sign;
    jn_accent_place place; ///< Its origin: over or under the middle, or at the right or left foot.
    const char *strokes;
} jn_accent;

/// Strokes have Y up from the baseline:
///
///     m X Y                     lift the pen and move
///     l X Y                     draw a line
///     a X Y RX RY FROM TO       draw on into an arc about X Y, anticlockwise if TO > FROM degrees
///     o X Y RX RY FROM TO       lift the pen, and draw an arc
typedef struct jn_glyph_shape {
    const char *strokes;
    const jn_accent *accent; ///< Or NULL.
} jn_glyph_shape;

jn_glyph_shape jn_built_in_shape(uint32_t code);

/// NULL unless the character is a Greek or Cyrillic letter with a shape of its own.
const char *jn_greek_cyrillic_strokes(uint32_t code);
/// The letter whose shape the character shares, or 0. Sets the sign of its accent, or a space.
uint32_t jn_greek_cyrillic_base(uint32_t code, char *accent_sign);

#endif
