/// A panorama as the backdrop, and as the light from all around.
///
/// That light comes from a small copy whose mipmaps are ever wider blurs: the first for mirrors,
/// and the last for the diffuse light that falls on a surface.
#include "adapters/gl/renderer.h"

#include <math.h>
#include <stdlib.h>

// clang-format off
static const char environment[] = JN_GLSL(
    uniform sampler2D panorama_map;

    vec2 panorama_point(vec3 direction) {
        float turns = atan(direction.x, 1e-6 - direction.z) * 0.15915494;
        return vec2(turns + 0.5 + panorama_style.x, acos(clamp(direction.y, -1.0, 1.0)) * 0.31830989);
    }

    vec3 blurred_sky(vec3 direction, float level) {
        return textureLod(panorama_map, panorama_point(direction), level).rgb * panorama_style.y;
    }

    vec3 ambient_light(vec3 normal) {
        // Eyes adapt to the colour of a sky, and so only a part of its hue is kept.
        vec3 sky = blurred_sky(normal, 5.0) * panorama_style.z;
        sky = mix(vec3(dot(sky, vec3(0.2126, 0.7152, 0.0722))), sky, 0.35);
        return mix(ambient_up.rgb, sky, ambient_up.w);
    }

    vec3 reflected_sky(Facet facet) {
        float level = clamp(6.0 * sqrt(facet.roughness) - 0.8, 0.0, 5.0);
        vec3 sky = blurred_sky(reflect(-facet.to_eye, facet.normal), level) * panorama_style.z;
        return mix(ambient_up.rgb, sky, ambient_up.w);
    }

    vec3 clear_sky(vec3 direction) {
        return blurred_sky(direction, 3.0);
    }
);

static const char backdrop_fragment[] = JN_GLSL(
    uniform sampler2D color_map;

    void main() {
        vec3 light = textureLod(color_map, panorama_point(view_ray()), 0.0).rgb * panorama_style.y;
        pixel = vec4(to_display(light), 0.0);
        effects = vec4(encode_bloom(vec3(0.0), light), 0.0);
    }
);
// clang-format on

enum { SHARPEST_WIDTH = 512, LAST_LEVEL = 5 };

/// How often each level's lobe squares the cosine; or -1 if the level is merely smaller.
static const int squarings[LAST_LEVEL + 1] = {-1, -1, -1, 7, 4, 0};

static jn_vec3 light_of(const jn_image *image, const float *srgb_curve, size_t index) {
    if (!image->radiance) {
        const uint8_t *pixel = image->pixels + 4 * index;
        return (jn_vec3){srgb_curve[pixel[0]], srgb_curve[pixel[1]], srgb_curve[pixel[2]]};
    }
    uint32_t packed = image->radiance[index];
    jn_vec3 mantissas = {(float)(packed & 511), (float)(packed >> 9 & 511),
                         (float)(packed >> 18 & 511)};
    return jn_vec3_scale(mantissas, (float)(1U << (packed >> 27)) / (1 << 24));
}

/// Gives each texel of the sharpest level the mean of the pixels that it covers.
static void shrink_image(const jn_image *image, jn_vec3 *texels) {
    float srgb_curve[256];
    for (int i = 0; i < 256; i++)
        srgb_curve[i] = i < 11 ? (float)i / 3294.6f : jn_pow(((float)i + 14.025f) / 269.025f, 2.4f);
    const int height = SHARPEST_WIDTH / 2;
    for (int i = 0; i < SHARPEST_WIDTH * height; i++) {
        int x = i % SHARPEST_WIDTH;
        int y = i / SHARPEST_WIDTH;
        int left = x * image->width / SHARPEST_WIDTH;
        int right = ((x + 1) * image->width - 1) / SHARPEST_WIDTH;
        int top = y * image->height / height;
        int bottom = ((y + 1) * image->height - 1) / height;
        jn_vec3 sum = {0};
        for (int row = top; row <= bottom; row++) {
            size_t first = (size_t)row * (size_t)image->width;
            for (int column = left; column <= right; column++)
                sum = jn_vec3_add(sum, light_of(image, srgb_curve, first + (size_t)column));
        }
        texels[i] = jn_vec3_scale(sum, 1 / (float)((right - left + 1) * (bottom - top + 1)));
    }
}

/// In place, to `width`.
static void halve(jn_vec3 *texels, int width) {
    for (ptrdiff_t y = 0; y < width / 2; y++) {
        for (ptrdiff_t x = 0; x < width; x++) {
            const jn_vec3 *upper = texels + 4 * y * width + 2 * x;
            const jn_vec3 *lower = upper + 2 * (ptrdiff_t)width;
            jn_vec3 sum =
                jn_vec3_add(jn_vec3_add(upper[0], upper[1]), jn_vec3_add(lower[0], lower[1]));
            texels[y * width + x] = jn_vec3_scale(sum, 0.25f);
        }
    }
}

/// Weighs all texels by a power of their cosine to each. `directions` is room for one for each.
static void blur(const jn_vec3 *texels, int width, int squaring_count, jn_vec3 *directions,
                 jn_vec3 *blurred) {
    int count = width * width / 2;
    for (int i = 0; i < count; i++) {
        int row = i / width;
        float around = 2 * JN_PI * ((float)(i % width) + 0.5f) / (float)width;
        float down = 2 * JN_PI * ((float)row + 0.5f) / (float)width;
        directions[i] =
            (jn_vec3){jn_sin(down) * jn_sin(around), jn_cos(down), jn_sin(down) * jn_cos(around)};
    }
    // Beyond this cosine, the lobe is too faint to count.
    float least = jn_max(1 - 8 / (float)(1 << squaring_count), 0);
    for (int i = 0; i < count; i++) {
        // The first and last rows stand for the poles, so that level ground gets one colour.
        jn_vec3 axis = directions[i];
        if (i < width || i >= count - width) axis = (jn_vec3){0, i < width ? 1 : -1, 0};
        jn_vec3 sum = {0};
        float total = 0;
        for (int j = 0; j < count; j++) {
            float weight = jn_vec3_dot(axis, directions[j]);
            if (weight <= least) continue;
            for (int k = 0; k < squaring_count; k++)
                weight *= weight;
            weight *= sqrtf(1 - directions[j].y * directions[j].y);
            sum = jn_vec3_along(sum, texels[j], weight);
            total += weight;
        }
        blurred[i] = jn_vec3_scale(sum, 1 / total);
    }
}

static void begin_frame(jn_gl_renderer *renderer) {
    enum { TEXELS = SHARPEST_WIDTH * SHARPEST_WIDTH / 2 };
    const jn_image *image = renderer->frame->sky.panorama;
    jn_gl_resource *texture =
        jn_gl_open_texture(renderer, JN_GL_PANORAMA_UNIT, image->id, JN_GL_BLURRED);
    jn_vec3 *texels = texture && !texture->kilobytes ? malloc(TEXELS * sizeof *texels) : NULL;
    if (!texels) return;
    texture->kilobytes = TEXELS * 4 / 1024;
    shrink_image(image, texels);
    for (int level = 0; level <= LAST_LEVEL; level++) {
        int width = SHARPEST_WIDTH >> level;
        if (level > 0) halve(texels, width);
        // Once the texels have been halved, most of their memory is free.
        jn_vec3 *result = squarings[level] < 0 ? texels : texels + TEXELS / 2;
        if (result != texels) blur(texels, width, squarings[level], texels + TEXELS / 4, result);
        GL(TexImage2D)(GL_TEXTURE_2D, level, GL_RGB9_E5, width, width / 2, 0, GL_RGB, GL_FLOAT,
                       result);
    }
    free(texels);
    jn_gl_set_sampling(GL_LINEAR, GL_CLAMP_TO_EDGE);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, LAST_LEVEL);
}

static void bind_backdrop(jn_gl_renderer *renderer, const jn_image *image) {
    static const jn_sampler sampler = {.between_mipmaps = JN_FILTER_NO_MIPMAPS,
                                       .wrap_v = JN_WRAP_CLAMP};
    if (!image->radiance) {
        jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT, image, &sampler, JN_GL_DECODES_SRGB);
        return;
    }
    jn_gl_resource *texture =
        jn_gl_open_texture(renderer, JN_GL_FIRST_IMAGE_UNIT, image->id, JN_GL_RADIANCE);
    if (!texture || texture->kilobytes > 0) return;
    jn_gl_upload_texels(renderer, texture, image, JN_GL_RADIANCE);
    jn_gl_set_sampling(GL_LINEAR, GL_CLAMP_TO_EDGE);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
}

static void draw(jn_gl_renderer *renderer, const jn_render_batch *unused) {
    static const jn_gl_shader shader =
        JN_GL_SCREEN_SHADER(jn_glsl_color, jn_glsl_world_outputs, jn_glsl_view_ray, jn_glsl_facet,
                            environment, backdrop_fragment);
    (void)unused;
    bind_backdrop(renderer, renderer->frame->sky.panorama);
    jn_gl_draw_fullscreen(renderer, &shader);
}

const jn_render_technique jn_panorama_technique = {draw, begin_frame, environment};
