/// Checks every glyph's outline, and what composite glyphs add up to.
#include "assets/font/check.h"

#include <stdlib.h>

enum { HEADER = 10, MAX_COORDINATE = 32767 };
enum { SHORT_X = 2, REPEATS = 8, SAME_X = 16 }; // A point's flags; those for Y are one bit up.
enum {
    WORDS = 1,
    OFFSETS = 2,
    ONE_SCALE = 8,
    MORE = 32,
    TWO_SCALES = 64,
    MATRIX = 128
}; // The flags of a composite glyph's part.

typedef enum Progress { UNSEEN, OPEN, DONE } Progress;

typedef struct Glyph {
    Progress progress;
    uint32_t points; ///< With one more for each part, so that empty ones count.
    int depth;
    float reach; ///< The glyph's largest coordinate, ignoring sign.
} Glyph;

typedef struct Outlines {
    jn_font_check *check;
    jn_font_span loca;
    bool long_offsets;
    jn_font_span glyf;
    Glyph *glyphs;
    uint8_t flags[JN_GLYPH_MAX_POINTS];
} Outlines;

static size_t start_of(const Outlines *all, size_t index) {
    if (all->long_offsets) return jn_font_number(all->check, all->loca, 4 * index, 4);
    return 2 * (size_t)jn_font_u16(all->check, all->loca, 2 * index);
}

static bool refuse_glyph(const Outlines *all, uint32_t index, const char *fault) {
    return jn_refuse_font(all->check, "the font's glyph %u %s", index, fault);
}

/// Reads one axis of the points from `*place` on, and returns the farthest from 0.
static float read_axis(Outlines *all, jn_font_span data, size_t *place, uint32_t count, int axis) {
    int32_t position = 0;
    float reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        int flags = all->flags[i] >> axis;
        if (flags & SHORT_X) {
            int32_t step = (int32_t)jn_font_number(all->check, data, (*place)++, 1);
            position += flags & SAME_X ? step : -step;
        } else if (!(flags & SAME_X)) {
            position += (int16_t)jn_font_u16(all->check, data, *place);
            *place += 2;
        }
        reach = jn_max(reach, jn_abs((float)position));
    }
    return reach;
}

static bool check_simple(Outlines *all, uint32_t index, jn_font_span data, size_t contours) {
    jn_font_check *check = all->check;
    uint32_t count = 0;
    for (size_t i = 0; i < contours; i++) {
        uint32_t end = jn_font_u16(check, data, HEADER + 2 * i) + 1;
        if (end < count) return refuse_glyph(all, index, "has its contours out of order");
        count = end;
    }
    if (count > JN_GLYPH_MAX_POINTS) return refuse_glyph(all, index, "has too many points");
    size_t place = HEADER + 2 * contours + 2 + jn_font_u16(check, data, HEADER + 2 * contours);
    uint32_t flags = 0;
    for (uint32_t i = 0, repeats = 0; i < count && jn_font_check_range(check, data, place, 0);
         i++) {
        if (repeats > 0) {
            repeats--;
        } else {
            flags = jn_font_number(check, data, place++, 1);
            if (flags & REPEATS) repeats = jn_font_number(check, data, place++, 1);
        }
        all->flags[i] = (uint8_t)flags;
    }
    if (!jn_font_is_valid(check)) return false;
    float across = read_axis(all, data, &place, count, 0);
    all->glyphs[index].reach = jn_max(across, read_axis(all, data, &place, count, 1));
    all->glyphs[index].points = count;
    return true;
}

/// Reads a part's offset and scale from `*place` on, and returns how far they take `reach`.
static float read_part_transform(jn_font_check *check, jn_font_span data, size_t *place,
                                 uint32_t flags, float reach) {
    float shift = 0;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t number = jn_font_number(check, data, *place, flags & WORDS ? 2 : 1);
        shift =
            jn_max(shift, jn_abs(flags & WORDS ? (float)(int16_t)number : (float)(int8_t)number));
        *place += flags & WORDS ? 2 : 1;
    }
    int factors = flags & MATRIX ? 4 : 0;
    if (flags & TWO_SCALES) factors = 2;
    if (flags & ONE_SCALE) factors = 1;
    float scale = factors ? 0 : 1;
    for (int i = 0; i < factors; i++, *place += 2)
        scale = jn_max(scale, jn_abs((float)(int16_t)jn_font_u16(check, data, *place) / 16384));
    if (factors == 4) scale *= 2;
    // stb applies the scale once more, after the offset.
    return scale * (scale * reach + shift);
}

static bool check_glyph(Outlines *all, uint32_t index, int depth);

static bool check_composite(Outlines *all, uint32_t index, jn_font_span data, int depth) {
    jn_font_check *check = all->check;
    Glyph *glyph = &all->glyphs[index];
    size_t place = HEADER;
    uint32_t flags = MORE;
    for (int parts = 0; flags & MORE; parts++) {
        flags = jn_font_u16(check, data, place);
        uint32_t other = jn_font_u16(check, data, place + 2);
        place += 4;
        if (parts == JN_GLYPH_MAX_PARTS) return refuse_glyph(all, index, "has too many parts");
        if (other >= check->glyph_count)
            return refuse_glyph(all, index, "has a part that is missing");
        if (!(flags & OFFSETS)) {
            return refuse_glyph(all, index,
                                "joins its parts by points; decompose it, as FontForge can");
        }
        if (!check_glyph(all, other, depth + 1)) return false;
        const Glyph *part = &all->glyphs[other];
        glyph->reach =
            jn_max(glyph->reach, read_part_transform(check, data, &place, flags, part->reach));
        glyph->points += part->points + 1;
        if (part->depth >= glyph->depth) glyph->depth = part->depth + 1;
    }
    if (glyph->depth > JN_GLYPH_MAX_DEPTH) return refuse_glyph(all, index, "is nested too deeply");
    if (glyph->points <= JN_GLYPH_MAX_POINTS) return true;
    return refuse_glyph(all, index, "has too many points");
}

static bool check_glyph(Outlines *all, uint32_t index, int depth) {
    jn_font_check *check = all->check;
    Glyph *glyph = &all->glyphs[index];
    if (glyph->progress == DONE) return true;
    if (glyph->progress == OPEN) return refuse_glyph(all, index, "is a part of itself");
    if (depth > JN_GLYPH_MAX_DEPTH) return refuse_glyph(all, index, "is nested too deeply");
    size_t start = start_of(all, index);
    size_t end = start_of(all, (size_t)index + 1);
    if (end < start) return jn_refuse_font(check, "the font's loca table is out of order");
    if (!jn_font_check_range(check, all->glyf, start, end - start)) return false;

    glyph->progress = OPEN;
    jn_font_span data = {all->glyf.bytes + start, end - start, "glyf"};
    int contours = data.size > 0 ? (int16_t)jn_font_u16(check, data, 0) : 0;
    if (contours > 0 && !check_simple(all, index, data, (size_t)contours)) return false;
    if (contours < 0 && !check_composite(all, index, data, depth)) return false;
    glyph->progress = DONE;
    if (glyph->reach > MAX_COORDINATE) return refuse_glyph(all, index, "is too large");
    return jn_font_is_valid(check);
}

bool jn_check_outlines(jn_font_check *check, jn_font_span loca, bool long_offsets,
                       jn_font_span glyf) {
    Outlines all = {.check = check, .loca = loca, .long_offsets = long_offsets, .glyf = glyf};
    all.glyphs = calloc(check->glyph_count, sizeof *all.glyphs);
    if (!all.glyphs) return jn_refuse_font(check, "there is not enough memory");
    for (uint32_t index = 0; index < check->glyph_count && jn_font_is_valid(check); index++)
        check_glyph(&all, index, 0);
    free(all.glyphs);
    return jn_font_is_valid(check);
}
