/// The pictures of the examples and tests of skies, decals, sprites and looks.
#include "forge.h"

static float ramp(float from, float to, float value) {
    float part = jn_clamp((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}

static float ridge_height(float around, float seed) {
    return 0.035f + 0.02f * jn_sin(3 * around + seed) + 0.012f * jn_sin(7 * around + 2 * seed) +
           0.005f * jn_sin(17 * around + 3 * seed);
}

/// A sun that sets behind two ranges of hills, a little to the right of -Z.
static jn_color sunset(jn_vec3 direction) {
    float sunward = jn_vec3_dot(direction, jn_vec3_normalize((jn_vec3){0.45f, 0.16f, -1}));
    float around = jn_atan2(direction.x, -direction.z);
    jn_color horizon = jn_color_lerp((jn_color){0.55f, 0.36f, 0.5f}, (jn_color){1.3f, 0.5f, 0.14f},
                                     ramp(0, 1, sunward));
    jn_color light =
        jn_color_lerp(horizon, (jn_color){0.1f, 0.17f, 0.46f}, ramp(-0.1f, 0.5f, direction.y));
    light = jn_color_lerp(light, (jn_color){2, 1.1f, 0.4f}, jn_exp(60 * (sunward - 1)));
    light = jn_color_lerp(light, (jn_color){14, 9, 4}, ramp(0.9986f, 0.9993f, sunward));

    jn_color hills = jn_color_lerp(horizon, (jn_color){0.1f, 0.06f, 0.16f}, 0.72f);
    light = jn_color_lerp(light, hills,
                          ramp(0.006f, -0.006f, direction.y - 1.7f * ridge_height(around, 1)));
    return jn_color_lerp(light, (jn_color){0.09f, 0.055f, 0.12f},
                         ramp(0.006f, -0.006f, direction.y + 0.02f - ridge_height(around, 4)));
}

static float distance_between(jn_vec2 a, jn_vec2 b) {
    return jn_sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// Drops that run into one another.
static Texel splat(jn_vec2 point) {
    const int drops = 11;
    float reach = distance_between(point, (jn_vec2){0.5f, 0.5f}) + 1e-3f;
    float field = 0.04f / (reach * reach);
    for (int i = 0; i < drops; i++) {
        float angle = 2 * JN_PI * ((float)i + cell_noise(i, 1)) / (float)drops;
        float out = 0.24f + 0.17f * cell_noise(i, 2);
        jn_vec2 drop = {0.5f + out * jn_cos(angle), 0.5f + out * jn_sin(angle)};
        float away = distance_between(point, drop) + 1e-3f;
        field += (0.0003f + 0.0009f * cell_noise(i, 3)) / (away * away);
    }
    return (Texel){{1, 1, 1}, ramp(0.95f, 1.08f, field)};
}

/// Half a turn of a coin, in eight cells side by side.
static Texel coin(jn_vec2 point) {
    int cell = (int)(point.x * 8);
    float angle = JN_PI * (float)cell / 8;
    float width = jn_max(jn_abs(jn_cos(angle)), 0.02f);
    float thickness = 0.07f * jn_sin(angle) * (cell <= 4 ? 1.0f : -1.0f);
    jn_vec2 at = {(point.x * 8 - (float)cell - 0.5f) / 0.44f, (point.y - 0.5f) / 0.44f};
    float face = distance_between((jn_vec2){(at.x + thickness) / width, at.y}, (jn_vec2){0, 0});
    float aside = jn_max(jn_abs(at.x) - jn_abs(thickness), 0) / width;
    float body = distance_between((jn_vec2){aside, at.y}, (jn_vec2){0, 0});
    jn_color color = jn_color_lerp((jn_color)JN_RGB(0xffb820), (jn_color)JN_RGB(0xffe27a),
                                   jn_max(ramp(0.7f, 0.76f, face), ramp(0.36f, 0.3f, face)));
    color = jn_color_lerp(color, (jn_color)JN_RGB(0xc97b12), ramp(0.95f, 1, face));
    return (Texel){color, ramp(1.03f, 0.97f, body)};
}

/// The colour that a point of a look-up table of that many squares stands for.
static jn_color table_entry(jn_vec2 point, float side) {
    float square = (float)(int)(point.x * side);
    float last = side - 1;
    return (jn_color){((point.x * side - square) * side - 0.5f) / last,
                      (point.y * side - 0.5f) / last, square / last};
}

static Texel moonlight(jn_vec2 point) {
    jn_color color = table_entry(point, 16);
    float grey = 0.3f * color.r + 0.59f * color.g + 0.11f * color.b;
    jn_color night = {0.7f * grey * grey, 0.04f + 0.8f * grey * grey, 0.16f + 0.8f * grey};
    return (Texel){jn_color_lerp(night, color, 0.15f), 1};
}

// For the tests.

static Texel negative(jn_vec2 point) {
    jn_color color = table_entry(point, 4);
    return (Texel){{1 - color.r, 1 - color.g, 1 - color.b}, 1};
}

static Texel grey_dot_on_clear_black(jn_vec2 point) {
    bool is_inside = distance_between(point, (jn_vec2){0.5f, 0.5f}) < 0.35f;
    return is_inside ? (Texel){JN_RGB(0xc0c0c0), 1} : (Texel){{0, 0, 0}, 0};
}

/// Red and green above, and blue and white below.
static Texel quarters(jn_vec2 point) {
    const jn_color colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    return (Texel){colors[(point.x > 0.5f) + 2 * (point.y > 0.5f)], 1};
}

/// Red at 4 towards +X and green at a quarter towards -X.
static jn_color two_sides(jn_vec3 direction) {
    return direction.x > 0 ? (jn_color){4, 0, 0} : (jn_color){0, 0.25f, 0};
}

void make_effect_assets(void) {
    save_panorama("examples/assets/panorama/sunset.hdr", 768, sunset);
    save_picture("examples/assets/marks/splat.png", 128, splat);
    save_strip("examples/assets/sprites/coin.png", 512, 64, coin);
    save_strip("examples/assets/look/moonlight.png", 256, 16, moonlight);

    save_strip("tests/fixtures/stagecraft/negative.png", 16, 4, negative);
    save_picture("tests/fixtures/stagecraft/dot.png", 8, grey_dot_on_clear_black);
    save_picture("tests/fixtures/stagecraft/quarters.png", 32, quarters);
    save_panorama("tests/fixtures/stagecraft/sides.hdr", 64, two_sides);
}
