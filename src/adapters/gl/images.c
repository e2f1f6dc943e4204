/// Images on the GPU: uploaded when first drawn, with mipmaps, and dropped when room is short.
#include "adapters/gl/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static GLint wrap_mode(jn_wrap wrap) {
    if (wrap == JN_WRAP_CLAMP) return GL_CLAMP_TO_EDGE;
    return wrap == JN_WRAP_MIRROR ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static void apply_sampler(const jn_gl_renderer *renderer, const jn_sampler *sampler) {
    enum { TEXTURE_MAX_ANISOTROPY = 0x84fe, ANISOTROPY = 8 };
    static const GLint minifiers[3][2] = {
        [JN_FILTER_SMOOTH] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [JN_FILTER_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [JN_FILTER_NO_MIPMAPS] = {GL_LINEAR, GL_NEAREST},
    };
    GLint magnifier = sampler->magnify == JN_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    GLint minifier = minifiers[sampler->between_mipmaps][sampler->minify == JN_FILTER_NEAREST];
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnifier);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minifier);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(sampler->wrap_u));
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(sampler->wrap_v));
    if (!renderer->anisotropic) return;
    // Some drivers blur an image that is meant to be crisp.
    bool smooth = magnifier == GL_LINEAR && minifier == GL_LINEAR_MIPMAP_LINEAR;
    GL(TexParameteri)(GL_TEXTURE_2D, TEXTURE_MAX_ANISOTROPY, smooth ? ANISOTROPY : 1);
}

/// The sRGB curve, near enough for the edges of a picture.
static float decode(float value) {
    return value * (0.012522878f + value * (0.682171111f + value * 0.305306011f));
}

static float encode(float light) {
    if (light <= 0.0031308f) return 12.92f * light;
    float root = sqrtf(light);
    return 0.83452f * root + 0.29813f * sqrtf(root) - 0.05631f * light - 0.077f;
}

/// An sRGB texture is filtered in linear light, and so is premultiplied in it.
static void premultiply(uint8_t *pixel, bool in_linear_light) {
    if (pixel[3] == 255) return;
    float alpha = (float)pixel[3] / 255;
    for (int channel = 0; channel < 3; channel++) {
        float value = (float)pixel[channel] / 255;
        value = in_linear_light ? encode(decode(value) * alpha) : value * alpha;
        pixel[channel] = (uint8_t)(255 * value + 0.5f);
    }
}

/// Every `step`th texel, in that form; NULL if memory runs out.
static uint8_t *convert(const jn_image *image, const uint8_t *texels, jn_gl_size size, int step,
                        int form) {
    uint8_t *copy = calloc((size_t)size.width * (size_t)size.height, 4);
    uint8_t *next = copy;
    for (size_t y = 0; copy && texels && y < (size_t)size.height; y++) {
        for (size_t x = 0; x < (size_t)size.width; x++, next += 4) {
            memcpy(next, texels + (y * (size_t)image->width + x) * (size_t)step * 4, 4);
            if (form & JN_GL_PREMULTIPLIES) premultiply(next, form & JN_GL_DECODES_SRGB);
        }
    }
    return copy;
}

void jn_gl_upload_texels(const jn_gl_renderer *renderer, jn_gl_resource *texture,
                         const jn_image *image, int form) {
    int longest = image->width > image->height ? image->width : image->height;
    int step = (longest + renderer->largest_side - 1) / renderer->largest_side;
    jn_gl_size size = {(image->width + step - 1) / step, (image->height + step - 1) / step};
    const uint8_t *texels =
        form == JN_GL_RADIANCE ? (const uint8_t *)image->radiance : image->pixels;
    bool is_ready = texels && step == 1 && !(form & JN_GL_PREMULTIPLIES);
    uint8_t *copy = is_ready ? NULL : convert(image, texels, size, step, form);
    if (!is_ready) texels = copy;
    if (form == JN_GL_RADIANCE) {
        GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_RGB9_E5, size.width, size.height, 0, GL_RGB,
                       GL_UNSIGNED_INT_5_9_9_9_REV, texels);
    } else {
        GL(TexImage2D)(GL_TEXTURE_2D, 0, form & JN_GL_DECODES_SRGB ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                       size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        GL(GenerateMipmap)(GL_TEXTURE_2D);
    }
    free(copy);
    const int texels_per_kilobyte = 192; // With their mipmaps.
    texture->kilobytes = (uint32_t)(size.width * size.height / texels_per_kilobyte + 1);
}

jn_gl_resource *jn_gl_open_texture(jn_gl_renderer *renderer, int unit, uint64_t id, int form) {
    id = id * JN_GL_IMAGE_FORMS + (uint64_t)form;
    jn_gl_resource *texture = jn_gl_find_resource(renderer, JN_GL_IMAGE, id);
    if (!texture) return NULL;
    if (!texture->names[0]) GL(GenTextures)(1, texture->names);
    jn_gl_bind_texture(unit, texture->names[0]);
    return texture;
}

jn_gl_resource *jn_gl_bind_image(jn_gl_renderer *renderer, int unit, const jn_image *image,
                                 const jn_sampler *sampler, int form) {
    static const jn_sampler crisp = {.magnify = JN_FILTER_NEAREST, .minify = JN_FILTER_NEAREST};
    if (image->id == jn_placeholder_image()->id) sampler = &crisp;
    // An opaque image is the same either way, and what views draw is premultiplied already.
    if (!image->has_alpha) form &= ~JN_GL_PREMULTIPLIES;
    jn_gl_resource *texture = jn_gl_open_texture(renderer, unit, image->id, form);
    if (!texture) return NULL;
    bool is_new = texture->kilobytes == 0;
    if (is_new) jn_gl_upload_texels(renderer, texture, image, form);
    if (is_new || memcmp(&texture->sampler, sampler, sizeof *sampler) != 0)
        apply_sampler(renderer, sampler);
    texture->sampler = *sampler;
    return texture;
}
