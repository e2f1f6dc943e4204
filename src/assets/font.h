/// Decodes TrueType fonts.
#ifndef JN_ASSETS_FONT_H
#define JN_ASSETS_FONT_H

#include "ports/files.h"
#include "ports/font.h"

enum {
    JN_FONT_MAX_FILE_BYTES = 32 << 20,
    JN_GLYPH_MAX_POINTS = 8192,
    JN_GLYPH_MAX_PARTS = 64, ///< In one composite glyph.
    JN_GLYPH_MAX_DEPTH = 8,  ///< Of composite glyphs within composite glyphs.
};

/// Makes a `jn_font`.
extern const jn_decoder jn_font_decoder;

#endif
