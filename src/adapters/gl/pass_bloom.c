/// Bloom: emission is downsampled through a mip chain, and the levels are summed while upsampling.
/// Every canvas holds square roots.
#include "adapters/gl/renderer.h"

// clang-format off
static const char downsample_fragment[] = JN_GLSL(
    uniform sampler2D first_map;
    in vec2 screen_point;
    out vec4 pixel;

    vec3 light_at(vec2 texels) {
        vec2 place = screen_point + texels / vec2(textureSize(first_map, 0));
        vec3 root = textureLod(first_map, place, 0.0).rgb;
        return root * root;
    }

    void main() {
        vec3 sum = light_at(vec2(-1.0, -1.0)) + light_at(vec2(1.0, -1.0)) +
                   light_at(vec2(-1.0, 1.0)) + light_at(vec2(1.0, 1.0));
        pixel = vec4(sqrt(sum * 0.1875 + light_at(vec2(0.0)) * 0.25), 1.0);
    }
);

static const char upsample_fragment[] = JN_GLSL(
    uniform sampler2D first_map;  // The smaller levels, added up.
    uniform sampler2D second_map; // This level.
    in vec2 screen_point;
    out vec4 pixel;

    void main() {
        vec2 texel = 1.0 / vec2(textureSize(first_map, 0));
        vec3 wide = vec3(0.0);
        for (int i = 0; i < 9; i++) {
            vec2 offset = vec2(i % 3 - 1, i / 3 - 1);
            vec3 root = textureLod(first_map, screen_point + offset * texel, 0.0).rgb;
            wide += root * root * ((2.0 - abs(offset.x)) * (2.0 - abs(offset.y)) / 16.0);
        }
        vec3 near = textureLod(second_map, screen_point, 0.0).rgb;
        pixel = vec4(sqrt(mix(near * near, wide, 0.7)), 1.0);
    }
);
// clang-format on

const jn_gl_shader jn_gl_downsample_shader = JN_GL_SCREEN_SHADER(downsample_fragment);
const jn_gl_shader jn_gl_upsample_shader = JN_GL_SCREEN_SHADER(upsample_fragment);

/// The last level's size decides how far a halo spreads, as a share of the picture.
static int count_levels(const jn_gl_renderer *renderer) {
    const int smallest_side = 16;
    int count = 2;
    for (; count < JN_GL_BLOOM_LEVELS; count++) {
        jn_gl_size last = jn_gl_canvas_size(renderer, JN_GL_DOWNSAMPLED_CANVAS + count - 1);
        if (last.width <= smallest_side || last.height <= smallest_side) break;
    }
    return count;
}

void jn_gl_draw_bloom(jn_gl_renderer *renderer) {
    int levels = count_levels(renderer);
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = false});
    int source = JN_GL_EFFECTS_CANVAS;
    for (int level = 0; level < levels; level++) {
        jn_gl_read_from(renderer, 0, source);
        source = JN_GL_DOWNSAMPLED_CANVAS + level;
        jn_gl_draw_on(renderer, source);
        jn_gl_draw_fullscreen(renderer, &jn_gl_downsample_shader);
    }
    for (int level = levels - 2; level >= 0; level--) {
        jn_gl_read_from(renderer, 0, source);
        jn_gl_read_from(renderer, 1, JN_GL_DOWNSAMPLED_CANVAS + level);
        source = JN_GL_UPSAMPLED_CANVAS + level;
        jn_gl_draw_on(renderer, source);
        jn_gl_draw_fullscreen(renderer, &jn_gl_upsample_shader);
    }
}
