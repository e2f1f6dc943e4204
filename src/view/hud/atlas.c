#include "view/hud/atlas.h"

#include "base/mix.h"
#include "view/hud/font.h"

#include <stdlib.h>

enum {
    MAX_ENTRIES = 16384,
    FIRST_HEIGHT = 128,
    // In texels to a line.
    LEAST_DETAIL = 24,
    USUAL_DETAIL = 48,
    MOST_DETAIL = 192,
    MAX_COARSENESS = 3,
};

typedef enum Outcome { PLACED, FULL, NO_MEMORY } Outcome;

/// About a texel to a pixel, which keeps corners sharp.
static int detail_for(const jn_atlas *atlas, float line_pixels) {
    int detail = USUAL_DETAIL;
    while (detail < MOST_DETAIL && (float)detail < line_pixels)
        detail *= 2;
    detail >>= atlas->coarseness;
    return detail > LEAST_DETAIL ? detail : LEAST_DETAIL;
}

/// The entry's index, or the index at which to insert it.
static uint32_t place_of(const jn_atlas *atlas, uint64_t key) {
    uint32_t low = 0;
    uint32_t high = atlas->entries.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (atlas->entries.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void clear(jn_atlas *atlas) {
    atlas->entries.count = 0;
    atlas->texels.count = 0;
    atlas->packet = (jn_render_atlas){0};
    atlas->row_top = atlas->row_width = atlas->row_height = 0;
}

static bool grow_to_hold(jn_atlas *atlas, int rows) {
    int height = FIRST_HEIGHT;
    while (height < rows)
        height *= 2;
    if (height <= atlas->packet.height) return true;
    if (!JN_RESIZE(&atlas->texels, (size_t)height * JN_ATLAS_SIDE)) return false;
    atlas->packet.texels = atlas->texels.items;
    atlas->packet.width = JN_ATLAS_SIDE;
    atlas->packet.height = height;
    atlas->packet.earlier_id = 0;
    return true;
}

/// A texel is left empty after each glyph, so that none bleeds into the next.
static Outcome store(jn_atlas *atlas, const jn_glyph_field *field, jn_vec2 *position) {
    if (atlas->row_width + field->width > JN_ATLAS_SIDE) {
        atlas->row_top += atlas->row_height + 1;
        atlas->row_width = atlas->row_height = 0;
    }
    int bottom = atlas->row_top + field->height;
    if (bottom > JN_ATLAS_SIDE) return FULL;
    if (!grow_to_hold(atlas, bottom)) return NO_MEMORY;
    uint8_t *corner = &atlas->texels.items[atlas->row_top * JN_ATLAS_SIDE + atlas->row_width];
    size_t width = (size_t)field->width;
    for (size_t y = 0; y < (size_t)field->height; y++)
        memcpy(corner + y * JN_ATLAS_SIDE, field->texels + y * width, width);
    *position = (jn_vec2){(float)atlas->row_width, (float)atlas->row_top};
    atlas->row_width += field->width + 1;
    if (field->height > atlas->row_height) atlas->row_height = field->height;
    atlas->packet.changed_rows =
        atlas->row_top + atlas->row_height - atlas->packet.first_changed_row;
    return PLACED;
}

static bool bake(const jn_glyph_use *use, int detail, jn_glyph_field *field) {
    if (!use->font) return jn_bake_built_in(use->glyph, (float)detail, field);
    int room_for_outline = detail / 16 + 2;
    return use->font->bake(use->font, use->glyph, (float)detail / JN_EMS_PER_LINE, room_for_outline,
                           field);
}

static Outcome find_or_add(jn_atlas *atlas, const jn_glyph_use *use, int detail,
                           jn_atlas_entry *entry) {
    uint64_t key = jn_mix(jn_mix(use->font ? use->font->id : 0, use->glyph), (uint64_t)detail);
    uint32_t place = place_of(atlas, key);
    if (place < atlas->entries.count && atlas->entries.items[place].key == key) {
        *entry = atlas->entries.items[place];
        return PLACED;
    }
    if (atlas->entries.count == MAX_ENTRIES || atlas->row_top >= JN_ATLAS_SIDE) return FULL;
    jn_glyph_field field = {0};
    if (!JN_MAKE_ROOM(&atlas->entries) || !bake(use, detail, &field)) return NO_MEMORY;
    *entry = (jn_atlas_entry){.key = key, .corner = field.corner, .size = field.size};
    Outcome outcome = field.texels ? store(atlas, &field, &entry->position) : PLACED;
    free(field.texels);
    if (outcome == FULL)
        atlas->row_top = JN_ATLAS_SIDE; // Stops baking glyphs for which there is no room.
    if (outcome != PLACED) return outcome;
    jn_atlas_entry *slot = &atlas->entries.items[place];
    memmove(slot + 1, slot, (atlas->entries.count++ - place) * sizeof *slot);
    *slot = *entry;
    atlas->packet.id = jn_mix(atlas->packet.id, key);
    return PLACED;
}

/// A glyph that finds no place gets a quad of no size.
static Outcome place_all(jn_atlas *atlas, const jn_glyph_use *uses, uint32_t count,
                         jn_render_quad *quads) {
    Outcome worst = PLACED;
    for (const jn_glyph_use *use = uses; use < uses + count; use++) {
        int detail = detail_for(atlas, use->height);
        jn_atlas_entry entry;
        Outcome outcome = find_or_add(atlas, use, detail, &entry);
        if (outcome != PLACED) entry = (jn_atlas_entry){0};
        if (outcome > worst) worst = outcome;
        float pixels = use->height / (float)detail;
        jn_render_quad *quad = &quads[use->quad];
        quad->position =
            (jn_vec2){use->pen.x + entry.corner.x * pixels, use->pen.y + entry.corner.y * pixels};
        quad->size = (jn_vec2){entry.size.x * pixels, entry.size.y * pixels};
        quad->atlas_position = entry.position;
        quad->atlas_size = entry.size;
    }
    return worst;
}

bool jn_place_glyphs(jn_atlas *atlas, jn_glyph_use *uses, uint32_t count, jn_render_quad *quads) {
    if (count == 0) return true;
    for (uint32_t i = 0; i < count; i++) {
        uses[i].pen = quads[uses[i].quad].position;
        uses[i].height = quads[uses[i].quad].size.y;
    }
    if (count < atlas->crowd_count / 2) {
        atlas->coarseness = 0;
        atlas->crowd_count = 0;
    }
    atlas->packet.earlier_id = atlas->packet.id;
    atlas->packet.first_changed_row = atlas->row_top;
    atlas->packet.changed_rows = 0;

    Outcome outcome = place_all(atlas, uses, count, quads);
    // At the lowest detail, too many glyphs are left as they are, and not baked again in every
    // frame.
    if (atlas->coarseness == MAX_COARSENESS && count == atlas->crowd_count) {
        return outcome != NO_MEMORY;
    }
    for (bool again = false; outcome == FULL; again = true) {
        if (again) atlas->crowd_count = count;
        if (again && atlas->coarseness == MAX_COARSENESS) break;
        atlas->coarseness += again;
        clear(atlas);
        outcome = place_all(atlas, uses, count, quads);
    }
    return outcome != NO_MEMORY;
}

void jn_free_atlas(jn_atlas *atlas) {
    JN_FREE(&atlas->entries);
    JN_FREE(&atlas->texels);
}
