#include "forge.h"

#include "app/native/png.h"
#include "base/mix.h"

#include <math.h>

enum { LARGEST_SIDE = 256 };

static uint8_t pixels[LARGEST_SIDE * LARGEST_SIDE * 4];

float cell_noise(int x, int y) {
    return (float)(jn_scramble(jn_mix((uint32_t)x + 1, (uint32_t)y)) >> 40) / (float)(1 << 24);
}

static void put(int index, Texel texel) {
    const float parts[] = {texel.color.r, texel.color.g, texel.color.b, texel.alpha};
    for (int i = 0; i < 4; i++)
        pixels[4 * index + i] = (uint8_t)(jn_clamp(parts[i], 0, 1) * 255 + 0.5f);
}

static jn_vec2 middle_of(int index, int width, int height) {
    int row = index / width;
    return (jn_vec2){((float)(index % width) + 0.5f) / (float)width,
                     ((float)row + 0.5f) / (float)height};
}

static void save_pixels(const char *path, int width, int height) {
    jn_string png = {0};
    jn_append_png(&png, pixels, width, height);
    save_file(path, png.bytes.items, png.bytes.count);
    jn_string_free(&png);
}

void save_strip(const char *path, int width, int height, Texel (*paint)(jn_vec2 point)) {
    for (int i = 0; i < width * height; i++)
        put(i, paint(middle_of(i, width, height)));
    save_pixels(path, width, height);
}

void save_picture(const char *path, int side, Texel (*paint)(jn_vec2 point)) {
    save_strip(path, side, side, paint);
}

static void put_radiance(int index, jn_color light) {
    const float parts[] = {light.r, light.g, light.b};
    int exponent = 0;
    (void)frexpf(jn_max(jn_max(light.r, light.g), jn_max(light.b, 1e-6f)), &exponent);
    for (int i = 0; i < 3; i++)
        pixels[4 * index + i] = (uint8_t)ldexpf(parts[i], 8 - exponent);
    pixels[4 * index + 3] = (uint8_t)(exponent + 128);
}

static void append_byte(jn_string *file, int byte) {
    (void)JN_PUSH(&file->bytes, (char)byte);
}

/// One channel of the row that is in `pixels`, as runs of one value.
static void append_runs(jn_string *file, int channel, int width) {
    for (int x = 0, end = 0; x < width; x = end) {
        while (end < width && end - x < 127 && pixels[4 * end + channel] == pixels[4 * x + channel])
            end++;
        append_byte(file, 128 + end - x);
        append_byte(file, pixels[4 * x + channel]);
    }
}

void save_panorama(const char *path, int width, jn_color (*shine)(jn_vec3 direction)) {
    jn_string file = {0};
    jn_append(&file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", width / 2, width);
    for (int y = 0; y < width / 2; y++) {
        for (int x = 0; x < width; x++) {
            jn_vec2 at = middle_of(y * width + x, width, width / 2);
            jn_quat turn = jn_quat_euler((0.5f - at.x) * 2 * JN_PI, (0.5f - at.y) * JN_PI, 0);
            put_radiance(x, shine(jn_quat_rotate(turn, (jn_vec3){0, 0, -1})));
        }
        const int mark[] = {2, 2, width >> 8, width & 255};
        for (int i = 0; i < 4; i++)
            append_byte(&file, mark[i]);
        for (int channel = 0; channel < 4; channel++)
            append_runs(&file, channel, width);
    }
    save_file(path, file.bytes.items, file.bytes.count);
    jn_string_free(&file);
}

void save_normal_map(const char *path, int side, float (*height)(jn_vec2 point)) {
    float step = 0.5f / (float)side;
    for (int i = 0; i < side * side; i++) {
        jn_vec2 at = middle_of(i, side, side);
        float rightwards =
            height((jn_vec2){at.x + step, at.y}) - height((jn_vec2){at.x - step, at.y});
        float upwards = height((jn_vec2){at.x, at.y - step}) - height((jn_vec2){at.x, at.y + step});
        jn_vec3 normal = jn_vec3_normalize((jn_vec3){-rightwards, -upwards, 2 * step});
        put(i, (Texel){{(1 + normal.x) / 2, (1 + normal.y) / 2, (1 + normal.z) / 2}, 1});
    }
    save_pixels(path, side, side);
}
