/// Writes small TrueType fonts, for the example and for tests.
#ifndef TESTS_FONTS_TTF_H
#define TESTS_FONTS_TTF_H

#include "base/array.h"

enum { TTF_UNITS_PER_EM = 1000, TTF_MAX_GLYPHS = 128, TTF_MAX_POINTS = 4096 };

typedef struct TtfPoint {
    int x;
    int y;
    bool ends_contour;
} TtfPoint;

/// All zero is ready to use. The first glyph is the missing one, the next the space, and so on.
typedef struct Ttf {
    int glyph_count;
    jn_string glyf;
    jn_string loca;
    jn_string hmtx;
    jn_string pairs;
} Ttf;

/// Its contours have straight edges.
void ttf_add_glyph(Ttf *font, int advance, const TtfPoint *points, int count);
/// A glyph that is `copies` of another, each moved right by `shift`.
void ttf_add_composite(Ttf *font, int part, int copies, int shift);
/// Pairs must come in order.
void ttf_add_kerning(Ttf *font, char left, char right, int units);
/// Returns the file, and frees the font.
jn_string ttf_finish(Ttf *font);

#endif
