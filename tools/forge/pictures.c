#include "forge.h"

#include "app/native/png.h"
#include "base/mix.h"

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

static jn_vec2 middle_of(int index, int side) {
    int row = index / side;
    return (jn_vec2){((float)(index % side) + 0.5f) / (float)side,
                     ((float)row + 0.5f) / (float)side};
}

static void save_pixels(const char *path, int side) {
    jn_string png = {0};
    jn_append_png(&png, pixels, side, side);
    save_file(path, png.bytes.items, png.bytes.count);
    jn_string_free(&png);
}

void save_picture(const char *path, int side, Texel (*paint)(jn_vec2 point)) {
    for (int i = 0; i < side * side; i++)
        put(i, paint(middle_of(i, side)));
    save_pixels(path, side);
}

void save_normal_map(const char *path, int side, float (*height)(jn_vec2 point)) {
    float step = 0.5f / (float)side;
    for (int i = 0; i < side * side; i++) {
        jn_vec2 at = middle_of(i, side);
        float rightwards =
            height((jn_vec2){at.x + step, at.y}) - height((jn_vec2){at.x - step, at.y});
        float upwards = height((jn_vec2){at.x, at.y - step}) - height((jn_vec2){at.x, at.y + step});
        jn_vec3 normal = jn_vec3_normalize((jn_vec3){-rightwards, -upwards, 2 * step});
        put(i, (Texel){{(1 + normal.x) / 2, (1 + normal.y) / 2, (1 + normal.z) / 2}, 1});
    }
    save_pixels(path, side);
}
