/// Copies the world to the screen. High quality adds occlusion and bloom on the way. Low quality
/// has no multisampling, and smooths edges here.
#include "adapters/gl/renderer.h"

// clang-format off
static const char finish_fragment[] = JN_GLSL(
    uniform sampler2D first_map;  // The world.
    uniform sampler2D second_map; // Effects.
    uniform sampler2D third_map;  // Occlusion.
    uniform sampler2D fourth_map; // Bloom.
    in vec2 screen_point;
    out vec4 pixel;

    vec2 pixel_size;

    vec3 world_at(vec2 pixels_away) {
        return textureLod(first_map, screen_point + pixels_away * pixel_size, 0.0).rgb;
    }

    float brightness_at(vec2 pixels_away) {
        return dot(world_at(pixels_away), vec3(0.35, 0.5, 0.15));
    }

    // Finds which way an edge runs from the pixel's four corners, and blurs along it.
    vec3 smooth_edges() {
        float rising = brightness_at(vec2(0.5, 0.5)) - brightness_at(vec2(-0.5, -0.5));
        float falling = brightness_at(vec2(0.5, -0.5)) - brightness_at(vec2(-0.5, 0.5));
        vec2 along = vec2(falling - rising, falling + rising);
        vec2 size = abs(along);
        float contrast = max(size.x, size.y);
        float shallowness = contrast / (min(size.x, size.y) + 0.02);
        float reach = contrast < 0.04 ? 0.0 : clamp(0.35 * shallowness, 0.4, 1.3);
        vec2 offset = along / max(contrast, 1e-4) * reach;
        return 0.5 * (world_at(offset) + world_at(-offset));
    }

    // Applies occlusion and bloom at gamma 2, so a pixel with neither is unchanged.
    vec3 add_effects() {
        vec3 shown = world_at(vec2(0.0));
        float occluded = textureLod(second_map, screen_point, 0.0).a *
                         textureLod(third_map, screen_point, 0.0).r;
        occluded = min(occluded * occlusion_strength, 1.0);
        // Occlusion is tinted by the surface's hue, to mimic bounced light.
        vec3 hue = shown / max(max(shown.r, shown.g), max(shown.b, 1e-3));
        vec3 light = shown * shown * (1.0 - occluded * (0.92 - 0.22 * hue));
        vec3 root = textureLod(fourth_map, screen_point, 0.0).rgb;
        vec3 bloom = root * root * (8.0 * 1.4 * bloom_strength * light_exposure);
        light += (1.0 - light) * bloom / (1.0 + max(bloom.r, max(bloom.g, bloom.b)));
        return sqrt(light) + (pixel_noise() - 0.5) * (0.9 / 255.0);
    }

    void main() {
        pixel_size = 1.0 / vec2(textureSize(first_map, 0));
        pixel = vec4(HIGH_QUALITY ? add_effects() : smooth_edges(), 1.0);
    }
);
// clang-format on

const jn_gl_shader jn_gl_finish_shader = JN_GL_SCREEN_SHADER(jn_glsl_color, finish_fragment);

void jn_gl_draw_finish(jn_gl_renderer *renderer) {
    const int effects[] = {JN_GL_EFFECTS_CANVAS, JN_GL_OCCLUSION_CANVAS, JN_GL_UPSAMPLED_CANVAS};
    jn_gl_read_from(renderer, 0, JN_GL_WORLD_CANVAS);
    // An effect that is off has no strength, but browsers complain of a sampler with no texture.
    for (int i = 0; renderer->high_quality && i < 3; i++) {
        bool exists = renderer->canvases[effects[i]].texture;
        jn_gl_read_from(renderer, 1 + i, exists ? effects[i] : JN_GL_WORLD_CANVAS);
    }
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = false});
    jn_gl_draw_fullscreen(renderer, &jn_gl_finish_shader);
}
