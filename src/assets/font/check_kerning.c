/// Checks the two kinds of kerning: the `kern` table, and pair adjustments in `GPOS`.
#include "assets/font/check.h"

/// stb goes through all the lookups and their tables for each pair of letters.
enum { MAX_LOOKUPS_AND_TABLES = 4096, PAIR_ADJUSTMENT = 2, ADVANCE_ONLY = 4 };

bool jn_check_kern_table(jn_font_check *check, jn_font_span kern) {
    // stb keeps a pair of glyphs in a signed number, which a larger one would overflow.
    const uint32_t largest_glyph = 0x7fff;
    if (!kern.bytes || check->glyph_count > largest_glyph) return jn_font_is_valid(check);
    bool is_plain = jn_font_u16(check, kern, 2) > 0 && jn_font_u16(check, kern, 8) == 1;
    size_t count = is_plain ? jn_font_u16(check, kern, 10) : 0;
    for (size_t i = 0; i < count && jn_font_check_range(check, kern, 18 + 6 * i, 6); i++) {
        if (jn_font_u16(check, kern, 18 + 6 * i) <= largest_glyph) continue;
        return jn_refuse_font(check, "the font's kern table names a glyph that is missing");
    }
    check->has_kern_pairs = count > 0;
    return jn_font_is_valid(check);
}

/// Follows the offset that is at `place`.
static jn_font_span follow_offset(jn_font_check *check, jn_font_span from, size_t place) {
    return jn_font_subspan(check, from, jn_font_u16(check, from, place));
}

/// A count at `place`, and then that many records.
static size_t check_list(jn_font_check *check, jn_font_span span, size_t place,
                         size_t record_size) {
    size_t count = jn_font_u16(check, span, place);
    return jn_font_check_range(check, span, place + 2, (uint64_t)count * record_size) ? count : 0;
}

/// Returns the coverage table's highest index plus one.
static size_t check_coverage(jn_font_check *check, jn_font_span coverage) {
    uint32_t format = jn_font_u16(check, coverage, 0);
    if (format == 1) return check_list(check, coverage, 2, 2);
    size_t ranges = format == 2 ? check_list(check, coverage, 2, 6) : 0;
    size_t count = 0;
    for (size_t i = 0; i < ranges; i++) {
        size_t first = jn_font_u16(check, coverage, 4 + 6 * i);
        size_t last = jn_font_u16(check, coverage, 6 + 6 * i);
        size_t index = jn_font_u16(check, coverage, 8 + 6 * i);
        if (last >= first && index + last - first >= count) count = index + last - first + 1;
    }
    return count;
}

static void check_classes(jn_font_check *check, jn_font_span classes) {
    uint32_t format = jn_font_u16(check, classes, 0);
    if (format == 1) check_list(check, classes, 4, 2);
    if (format == 2) check_list(check, classes, 2, 6);
}

static void check_pairs(jn_font_check *check, jn_font_span table) {
    uint32_t format = jn_font_u16(check, table, 0);
    size_t covered = check_coverage(check, follow_offset(check, table, 2));
    uint32_t first_values = jn_font_u16(check, table, 4);
    uint32_t second_values = jn_font_u16(check, table, 6);
    if (first_values != ADVANCE_ONLY || second_values != 0) return; // stb reads no further.
    if (format == 1) {
        size_t sets = check_list(check, table, 8, 2);
        if (covered > sets) jn_refuse_font(check, "the font's GPOS table is inconsistent");
        for (size_t i = 0; i < sets; i++)
            check_list(check, follow_offset(check, table, 10 + 2 * i), 0, 4);
    } else if (format == 2) {
        check_classes(check, follow_offset(check, table, 8));
        check_classes(check, follow_offset(check, table, 10));
        uint64_t cells = (uint64_t)jn_font_u16(check, table, 12) * jn_font_u16(check, table, 14);
        jn_font_check_range(check, table, 16, 2 * cells);
    }
}

bool jn_check_pair_positions(jn_font_check *check, jn_font_span gpos) {
    const uint32_t version_one = 0x10000;
    if (!gpos.bytes || jn_font_number(check, gpos, 0, 4) != version_one)
        return jn_font_is_valid(check);
    jn_font_span lookups = follow_offset(check, gpos, 8);
    size_t count = check_list(check, lookups, 0, 2);
    size_t total = count;
    for (size_t i = 0; i < count && jn_font_is_valid(check); i++) {
        jn_font_span lookup = follow_offset(check, lookups, 2 + 2 * i);
        size_t tables = check_list(check, lookup, 4, 2);
        if (jn_font_u16(check, lookup, 0) != PAIR_ADJUSTMENT) tables = 0;
        total += tables;
        if (total > MAX_LOOKUPS_AND_TABLES) {
            return jn_refuse_font(check, "the font's GPOS table has more than %d parts",
                                  MAX_LOOKUPS_AND_TABLES);
        }
        for (size_t table = 0; table < tables; table++)
            check_pairs(check, follow_offset(check, lookup, 6 + 2 * table));
    }
    return jn_font_is_valid(check);
}
