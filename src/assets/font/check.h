/// stb_truetype trusts every offset and count in a file. These checks walk all that it will read
/// for us, in bounded time, so that it can be given a font that has passed them.
#ifndef JN_ASSETS_FONT_CHECK_H
#define JN_ASSETS_FONT_CHECK_H

#include "assets/font.h"

/// The file from a table, or from a place in one, to that table's end.
typedef struct jn_font_span {
    const uint8_t *bytes; ///< NULL for a table that is absent.
    size_t size;
    const char *table;
} jn_font_span;

typedef struct jn_font_check {
    jn_font_span file;
    char *problem; ///< Empty until something has failed; the first cause stays.
    size_t steps_left;
    uint32_t glyph_count;
    size_t character_map; ///< The file offset of the chosen cmap subtable.
    bool has_kern_pairs;
} jn_font_check;

/// Fills in `check`, and on failure `problem`.
bool jn_check_font(jn_font_check *check, const void *bytes, size_t size,
                   char problem[JN_PROBLEM_SIZE]);
bool jn_check_outlines(jn_font_check *check, jn_font_span loca, bool long_offsets,
                       jn_font_span glyf);
bool jn_check_kern_table(jn_font_check *check, jn_font_span kern);
bool jn_check_pair_positions(jn_font_check *check, jn_font_span gpos);

// On a bad range these set `problem`, and return false, 0 or an empty span.

bool jn_refuse_font(jn_font_check *check, const char *format, ...) JN_PRINTF_(2);
/// Whether nothing has failed so far, and the span has `size` bytes from `offset` on.
bool jn_font_check_range(jn_font_check *check, jn_font_span span, uint64_t offset, uint64_t size);
/// A big-endian number of 1, 2 or 4 bytes.
uint32_t jn_font_number(jn_font_check *check, jn_font_span span, size_t offset, size_t size);
jn_font_span jn_font_subspan(jn_font_check *check, jn_font_span span, size_t offset);

static inline uint32_t jn_font_u16(jn_font_check *check, jn_font_span span, size_t offset) {
    return jn_font_number(check, span, offset, 2);
}

static inline bool jn_font_is_valid(const jn_font_check *check) {
    return check->problem[0] == 0;
}

#endif
