/// Writes the examples' font and image into the folder given, which is examples/assets.
#include "ttf.h"

#include "view/hud/font.h"

#include <math.h>
#include <stdio.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

// The font is the built-in one's strokes, slanted and written with a broad nib.

enum { UNITS_PER_GRID = 44, BADGE_SIDE = 256 };
static const float slant = 0.2f;
static const jn_vec2 nib = {1.35f, 0.75f};
static const float hairline = 0.36f;

typedef struct Outline {
    TtfPoint points[TTF_MAX_POINTS];
    int count;
} Outline;

/// Adds the shape that the nib sweeps, which is the hull of its corners at both ends.
static void sweep(void *context, jn_vec2 from, jn_vec2 to, float radius) {
    Outline *outline = context;
    float thickness = radius > JN_FONT_PEN_RADIUS ? 1 : hairline;
    jn_vec2 edge = {-nib.y * thickness, nib.x * thickness};
    const jn_vec2 corners[] = {{nib.x + edge.x, nib.y + edge.y},
                               {nib.x - edge.x, nib.y - edge.y},
                               {-nib.x - edge.x, -nib.y - edge.y},
                               {-nib.x + edge.x, -nib.y + edge.y}};
    bool leads[4];
    for (int i = 0; i < 4; i++) {
        jn_vec2 side = {corners[(i + 1) % 4].x - corners[i].x,
                        corners[(i + 1) % 4].y - corners[i].y};
        leads[i] = side.x * (to.y - from.y) - side.y * (to.x - from.x) > 0;
    }
    for (int i = 0; i < 8; i++) {
        int corner = i / 2;
        bool before = leads[(corner + 3) % 4];
        if (i % 2 && before == leads[corner]) continue;
        jn_vec2 end = (i % 2 ? leads[corner] : before) ? to : from;
        float x = end.x + corners[corner].x + slant * (end.y - 5) + JN_FONT_LETTER_GAP / 2;
        float y = end.y + corners[corner].y + 1;
        outline->points[outline->count++] =
            (TtfPoint){(int)lroundf(x * UNITS_PER_GRID), (int)lroundf(y * UNITS_PER_GRID), false};
    }
    outline->points[outline->count - 1].ends_contour = true;
}

static bool write_font(const char *path) {
    Ttf font = {0};
    ttf_add_glyph(&font, 0, NULL, 0);
    for (uint32_t code = ' '; code <= '~'; code++) {
        Outline outline = {0};
        float width = jn_trace_built_in(code, sweep, &outline) + JN_FONT_LETTER_GAP;
        ttf_add_glyph(&font, (int)(width * UNITS_PER_GRID), outline.points, outline.count);
    }
    const char *const pairs[] = {"AV", "AW", "Ta", "Te", "To", "VA", "WA", "Wa", "Yo"};
    for (size_t i = 0; i < JN_LENGTH(pairs); i++)
        ttf_add_kerning(&font, pairs[i][0], pairs[i][1], -110);
    jn_string bytes = ttf_finish(&font);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes.bytes.items, bytes.bytes.count, 1, file) == 1;
    jn_string_free(&bytes);
    return file && fclose(file) == 0 && written;
}

/// How much of the pixel a rounded rectangle covers.
static float cover(jn_vec2 pixel, jn_vec2 center, jn_vec2 half, float rounding) {
    float x = jn_max(jn_abs(pixel.x - center.x) - half.x + rounding, 0);
    float y = jn_max(jn_abs(pixel.y - center.y) - half.y + rounding, 0);
    return jn_clamp(rounding - hypotf(x, y) + 0.5f, 0, 1);
}

static jn_color face_color(jn_vec2 pixel) {
    const jn_color dark = JN_RGB(0x14233c);
    const jn_color white = {1, 1, 1};
    jn_color color =
        jn_color_lerp((jn_color)JN_RGB(0xa4f5c4), (jn_color)JN_RGB(0x25b368), pixel.y / BADGE_SIDE);
    color =
        jn_color_lerp(color, white, 0.7f * cover(pixel, (jn_vec2){78, 54}, (jn_vec2){30, 9}, 9));
    jn_vec2 mirrored = {jn_abs(pixel.x - 128), pixel.y};
    color = jn_color_lerp(color, dark, cover(mirrored, (jn_vec2){44, 126}, (jn_vec2){13, 21}, 13));
    color = jn_color_lerp(color, (jn_color)JN_RGB(0xff9db0),
                          0.8f * cover(mirrored, (jn_vec2){76, 164}, (jn_vec2){17, 10}, 10));
    float mouth =
        cover(pixel, (jn_vec2){128, 162}, (jn_vec2){26, 26}, 26) * jn_clamp(pixel.y - 164, 0, 1);
    return jn_color_lerp(color, dark, mouth);
}

static bool write_badge(const char *path) {
    static uint8_t pixels[BADGE_SIDE][BADGE_SIDE][4];
    for (int y = 0; y < BADGE_SIDE; y++) {
        for (int x = 0; x < BADGE_SIDE; x++) {
            jn_vec2 pixel = {(float)x + 0.5f, (float)y + 0.5f};
            jn_color color = face_color(pixel);
            float alpha = cover(pixel, (jn_vec2){128, 132}, (jn_vec2){120, 110}, 62);
            const float channels[] = {color.r, color.g, color.b, alpha};
            for (int i = 0; i < 4; i++)
                pixels[y][x][i] = (uint8_t)lroundf(channels[i] * 255);
        }
    }
    return stbi_write_png(path, BADGE_SIDE, BADGE_SIDE, 4, pixels, 0);
}

int main(int count, char **arguments) {
    char font[1024];
    char badge[1024];
    if (count == 2) {
        snprintf(font, sizeof font, "%s/lettering/quill.ttf", arguments[1]);
        snprintf(badge, sizeof badge, "%s/menu/badge.png", arguments[1]);
        if (write_font(font) && write_badge(badge)) return 0;
    }
    fputs("usage: make_ui_assets examples/assets\n", stderr);
    return 2;
}
