/// Checks a font's directory, its metrics and its character map.
#include "assets/font/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_STEPS = 64 << 20, MAX_CODE = 0x10ffff, DIRECTORY = 12, DIRECTORY_ENTRY = 16 };

bool jn_refuse_font(jn_font_check *check, const char *format, ...) {
    if (!jn_font_is_valid(check)) return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(check->problem, JN_PROBLEM_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

bool jn_font_check_range(jn_font_check *check, jn_font_span span, uint64_t offset, uint64_t size) {
    if (!jn_font_is_valid(check)) return false;
    if (check->steps_left-- == 0) {
        return jn_refuse_font(check, "the font is too complex; keep only the characters that you "
                                     "use, as pyftsubset can");
    }
    if (offset + size <= span.size) return true;
    return jn_refuse_font(check, "the font is damaged or cut short, in its %s table", span.table);
}

uint32_t jn_font_number(jn_font_check *check, jn_font_span span, size_t offset, size_t size) {
    uint32_t number = 0;
    if (!jn_font_check_range(check, span, offset, size) || !span.bytes) return 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | span.bytes[offset + i];
    return number;
}

jn_font_span jn_font_subspan(jn_font_check *check, jn_font_span span, size_t offset) {
    if (!jn_font_check_range(check, span, offset, 0) || !span.bytes) {
        return (jn_font_span){.table = span.table};
    }
    return (jn_font_span){span.bytes + offset, span.size - offset, span.table};
}

/// The first table with that tag, which is the one that stb uses.
static jn_font_span find_table(jn_font_check *check, const char *tag) {
    jn_font_span file = check->file;
    file.table = tag;
    size_t count = jn_font_u16(check, file, 4);
    for (size_t i = 0; i < count && jn_font_is_valid(check); i++) {
        size_t entry = DIRECTORY + i * DIRECTORY_ENTRY;
        if (memcmp(file.bytes + entry, tag, 4) != 0) continue;
        uint32_t offset = jn_font_number(check, file, entry + 8, 4);
        uint32_t size = jn_font_number(check, file, entry + 12, 4);
        if (offset < DIRECTORY) jn_refuse_font(check, "the font's %s table is misplaced", tag);
        if (jn_font_check_range(check, file, offset, size))
            return (jn_font_span){file.bytes + offset, size, tag};
    }
    return (jn_font_span){.table = tag};
}

static jn_font_span require_table(jn_font_check *check, const char *tag) {
    jn_font_span table = find_table(check, tag);
    if (!table.bytes) jn_refuse_font(check, "the font has no %s table", tag);
    return table;
}

static bool starts_with(jn_font_span file, const char *mark, size_t size) {
    return file.size >= size && memcmp(file.bytes, mark, size) == 0;
}

static bool check_kind(jn_font_check *check) {
    jn_font_span file = check->file;
    if (starts_with(file, "OTTO", 4)) {
        return jn_refuse_font(check, "the font has CFF outlines; convert them to TrueType, as "
                                     "otf2ttf or FontForge can");
    }
    if (starts_with(file, "wOF", 3) || starts_with(file, "ttcf", 4)) {
        return jn_refuse_font(check, "this is a WOFF font or a font collection; save one font of "
                                     "it as TrueType, as fontTools or FontForge can");
    }
    if (!starts_with(file, "\0\1\0\0", 4) && !starts_with(file, "true", 4)) {
        return jn_refuse_font(check, "this is not a TrueType font");
    }
    return jn_font_check_range(check, file, DIRECTORY,
                               (uint64_t)jn_font_u16(check, file, 4) * DIRECTORY_ENTRY);
}

/// Format 4. stb's search is steered by the header's figures, so they must be the right ones.
static bool check_segments(jn_font_check *check, jn_font_span map) {
    size_t count = jn_font_u16(check, map, 6) / 2;
    uint32_t levels = 0;
    while (2U << levels <= count)
        levels++;
    if (count == 0 || jn_font_u16(check, map, 8) != 2U << levels ||
        jn_font_u16(check, map, 10) != levels ||
        jn_font_u16(check, map, 12) != 2 * count - (2U << levels)) {
        return jn_refuse_font(check, "the font's cmap table is inconsistent");
    }
    for (size_t i = 0; i < count && jn_font_is_valid(check); i++) {
        size_t last = jn_font_u16(check, map, 14 + 2 * i);
        size_t first = jn_font_u16(check, map, 16 + 2 * count + 2 * i);
        size_t place = 16 + 6 * count + 2 * i;
        size_t offset = jn_font_u16(check, map, place);
        // The closing segment often points nowhere, and U+FFFF is never looked up.
        if (offset == 0 || first > last || first == 0xffff) continue;
        jn_font_check_range(check, map, place + offset, 2 * (last - first + 1));
    }
    return jn_font_is_valid(check);
}

/// Format 12.
static bool check_groups(jn_font_check *check, jn_font_span map) {
    size_t count = jn_font_number(check, map, 12, 4);
    if (!jn_font_check_range(check, map, 16, (uint64_t)count * 12)) return false;
    for (size_t i = 0; i < 3 * count; i++) {
        if (jn_font_number(check, map, 16 + 4 * i, 4) <= MAX_CODE) continue;
        return jn_refuse_font(check, "the font's cmap table is inconsistent");
    }
    return jn_font_is_valid(check);
}

static bool check_character_map(jn_font_check *check, jn_font_span cmap) {
    jn_font_span best = {0};
    uint32_t best_format = 0;
    size_t count = jn_font_u16(check, cmap, 2);
    for (size_t i = 0; i < count && jn_font_is_valid(check); i++) {
        uint32_t platform = jn_font_u16(check, cmap, 4 + 8 * i);
        uint32_t encoding = jn_font_u16(check, cmap, 6 + 8 * i);
        jn_font_span map = jn_font_subspan(check, cmap, jn_font_number(check, cmap, 8 + 8 * i, 4));
        uint32_t format = jn_font_u16(check, map, 0);
        bool is_unicode = platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10));
        if (!is_unicode || (format != 4 && format != 12) || format < best_format) continue;
        best = map;
        best_format = format;
    }
    if (!best.bytes) return jn_refuse_font(check, "the font has no Unicode character map");
    check->character_map = (size_t)(best.bytes - check->file.bytes);
    return best_format == 4 ? check_segments(check, best) : check_groups(check, best);
}

static bool check_metrics(jn_font_check *check, jn_font_span head) {
    check->glyph_count = jn_font_u16(check, require_table(check, "maxp"), 4);
    uint32_t units = jn_font_u16(check, head, 18);
    uint64_t full = jn_font_u16(check, require_table(check, "hhea"), 34);
    if (units < 16 || units > 16384 || jn_font_u16(check, head, 50) > 1) {
        return jn_refuse_font(check, "the font's head table is inconsistent");
    }
    if (full == 0 || full > check->glyph_count) {
        return jn_refuse_font(check, "the font's hhea and maxp tables disagree");
    }
    return jn_font_check_range(check, require_table(check, "hmtx"), 4 * full,
                               2 * (check->glyph_count - full));
}

bool jn_check_font(jn_font_check *check, const void *bytes, size_t size,
                   char problem[JN_PROBLEM_SIZE]) {
    *check = (jn_font_check){
        .file = {bytes, size, "directory"}, .problem = problem, .steps_left = MAX_STEPS};
    problem[0] = 0;
    if (size > JN_FONT_MAX_FILE_BYTES) return jn_refuse_font(check, "the font's file is too large");
    if (!check_kind(check)) return false;
    jn_font_span head = require_table(check, "head");
    jn_font_span loca = require_table(check, "loca");
    jn_font_span glyf = require_table(check, "glyf");
    if (!check_metrics(check, head)) return false;
    if (!check_character_map(check, require_table(check, "cmap"))) return false;
    if (!jn_check_outlines(check, loca, jn_font_u16(check, head, 50) == 1, glyf)) return false;
    if (!jn_check_kern_table(check, find_table(check, "kern"))) return false;
    return jn_check_pair_positions(check, find_table(check, "GPOS"));
}
