/// Images on the GPU: uploaded when first drawn, with mipmaps, and dropped when long unused.
#include "adapters/gl/renderer.h"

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

/// Keeps every `step`th pixel; NULL if memory runs out.
static uint8_t *downsample(const jn_image *image, int step, int width, int height) {
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
    uint8_t *next = pixels;
    for (size_t y = 0; pixels && y < (size_t)height; y++) {
        for (size_t x = 0; x < (size_t)width; x++, next += 4)
            memcpy(next, image->pixels + (y * (size_t)image->width + x) * (size_t)step * 4, 4);
    }
    return pixels;
}

static void upload(const jn_gl_renderer *renderer, const jn_image *image, bool srgb) {
    int longest = image->width > image->height ? image->width : image->height;
    int step = (longest + renderer->largest_side - 1) / renderer->largest_side;
    int width = (image->width + step - 1) / step;
    int height = (image->height + step - 1) / step;
    uint8_t *smaller = step > 1 ? downsample(image, step, width, height) : NULL;
    GL(TexImage2D)(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, step > 1 ? smaller : image->pixels);
    GL(GenerateMipmap)(GL_TEXTURE_2D);
    free(smaller);
}

void jn_gl_bind_image(jn_gl_renderer *renderer, int unit, const jn_image *image,
                      const jn_sampler *sampler, bool srgb) {
    static const jn_sampler crisp = {.magnify = JN_FILTER_NEAREST, .minify = JN_FILTER_NEAREST};
    if (image->id == jn_placeholder_image()->id) sampler = &crisp;
    uint64_t id = image->id * 2 + srgb;
    jn_gl_resource *texture = jn_gl_find_resource(renderer, JN_GL_IMAGE, id);
    if (!texture) return;
    bool is_new = texture->names[0] == 0;
    if (is_new) GL(GenTextures)(1, texture->names);
    GL(ActiveTexture)(GL_TEXTURE0 + (GLenum)unit);
    GL(BindTexture)(GL_TEXTURE_2D, texture->names[0]);
    if (is_new) upload(renderer, image, srgb);
    if (is_new || memcmp(&texture->sampler, sampler, sizeof *sampler) != 0)
        apply_sampler(renderer, sampler);
    texture->sampler = *sampler;
}
