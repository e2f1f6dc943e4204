/// A checked font, read by stb_truetype.
#include "assets/font/check.h"
#include "assets/font/field.h"

#include <stdlib.h>

/// stb looks at one point past a glyph that ends in a contour of one control point.
enum { SPARE_BYTES = 32 };

#ifndef __clang_analyzer__ // The analyzer would report on stb's own code.
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#define STBTT_assert(condition) ((void)0)
#define STBTT_malloc(size, user) ((void)(user), calloc(1, (size) + SPARE_BYTES))
#define STBTT_free(block, user) ((void)(user), free(block))
#include <stb_truetype.h>

typedef struct Font {
    jn_font port;
    stbtt_fontinfo info;
    stbtt_fontinfo kern_only; ///< With no GPOS table, which would hide the kern table from stb.
    float ems_per_unit;
} Font;

static uint32_t find(const jn_font *port, uint32_t code) {
    const Font *font = (const Font *)port;
    int glyph = code == 0xffff ? 0 : stbtt_FindGlyphIndex(&font->info, (int)code);
    return glyph < font->info.numGlyphs ? (uint32_t)glyph : 0;
}

static float advance(const jn_font *port, uint32_t glyph) {
    const Font *font = (const Font *)port;
    int units = 0;
    stbtt_GetGlyphHMetrics(&font->info, (int)glyph, &units, NULL);
    return (float)units * font->ems_per_unit;
}

static float kerning(const jn_font *port, uint32_t left, uint32_t right) {
    const Font *font = (const Font *)port;
    int units = stbtt_GetGlyphKernAdvance(&font->info, (int)left, (int)right);
    if (units == 0) units = stbtt_GetGlyphKernAdvance(&font->kern_only, (int)left, (int)right);
    return (float)units * font->ems_per_unit;
}

static bool bake(const jn_font *port, uint32_t glyph, float texels_per_em, int margin,
                 jn_glyph_field *field) {
    const Font *font = (const Font *)port;
    float scale = texels_per_em * font->ems_per_unit;
    stbtt_vertex *vertices = NULL;
    int vertex_count = stbtt_GetGlyphShape(&font->info, (int)glyph, &vertices);
    jn_curve *curves = malloc(((size_t)vertex_count + 1) * sizeof *curves);
    size_t count = 0;
    jn_vec2 pen = {0, 0};
    for (int i = 0; curves && i < vertex_count; i++) {
        const stbtt_vertex *vertex = &vertices[i];
        jn_vec2 to = {(float)vertex->x * scale, (float)-vertex->y * scale};
        jn_vec2 control = {(pen.x + to.x) / 2, (pen.y + to.y) / 2};
        if (vertex->type == STBTT_vcurve) {
            control = (jn_vec2){(float)vertex->cx * scale, (float)-vertex->cy * scale};
        }
        // A contour of one point is an anchor for hinting, and must leave no mark.
        bool has_length = to.x != pen.x || to.y != pen.y;
        if (vertex->type != STBTT_vmove && has_length)
            curves[count++] = (jn_curve){pen, control, to};
        pen = to;
    }
    bool baked = false;
    if (curves) baked = jn_bake_curves(curves, count, margin, field);
    free(curves);
    stbtt_FreeShape(&font->info, vertices);
    return baked;
}

static void *decode(jn_decoding *job) {
    jn_font_check check;
    if (!jn_check_font(&check, job->bytes, job->size, job->problem)) return NULL;
    Font *font = calloc(1, sizeof *font);
    if (!font || !stbtt_InitFont(&font->info, (const unsigned char *)job->bytes, 0)) {
        jn_refuse_font(&check, font ? "the font is damaged" : "there is not enough memory");
        free(font);
        return NULL;
    }
    job->bytes = NULL;
    font->port = (jn_font){job->id, find, advance, kerning, bake};
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    font->info.index_map = (int)check.character_map;
    font->kern_only = font->info;
    font->kern_only.gpos = 0;
    if (!check.has_kern_pairs) font->kern_only.kern = 0;
    font->info.kern = 0;
    return font;
}

static void destroy(void *data) {
    Font *font = data;
    free(font->info.data);
    free(font);
}

const jn_decoder jn_font_decoder = {JN_FONT_MAX_FILE_BYTES, decode, destroy};
