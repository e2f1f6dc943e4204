/// The framebuffers whose size follows the picture's.
#include "adapters/gl/renderer.h"

#include <math.h>
#include <string.h>

/// In a larger window, low quality draws the world with this many pixels and upscales it. The HUD
/// stays sharp.
static const float LOW_QUALITY_PIXELS = 1280 * 720;

static void attach_renderbuffer(GLenum attachment, GLuint renderbuffer, GLenum format, int samples,
                                jn_gl_size size) {
    GL(BindRenderbuffer)(GL_RENDERBUFFER, renderbuffer);
    GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, samples, format, size.width, size.height);
    GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void attach_world_texture(const jn_gl_renderer *renderer) {
    jn_gl_size size = renderer->world_size;
    jn_gl_prepare_texture(renderer, JN_GL_WORLD_TEXTURE, GL_CLAMP_TO_EDGE);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    GL(FramebufferTexture2D)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             renderer->textures[JN_GL_WORLD_TEXTURE], 0);
}

static void fit_canvas(jn_gl_canvas *canvas, GLint format, jn_gl_size size) {
    bool is_depth = format == GL_DEPTH_COMPONENT24;
    GLenum type = format == GL_RGB10_A2 ? GL_UNSIGNED_INT_2_10_10_10_REV : GL_UNSIGNED_BYTE;
    GLenum channels = format == GL_R8 ? GL_RED : GL_RGBA;
    if (!canvas->texture) {
        GL(GenTextures)(1, &canvas->texture);
        GL(GenFramebuffers)(1, &canvas->target);
    }
    canvas->size = size;
    GL(ActiveTexture)(GL_TEXTURE0 + JN_GL_FIRST_IMAGE_UNIT);
    GL(BindTexture)(GL_TEXTURE_2D, canvas->texture);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, format, size.width, size.height, 0,
                   is_depth ? GL_DEPTH_COMPONENT : channels, is_depth ? GL_UNSIGNED_INT : type,
                   NULL);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, canvas->target);
    GL(FramebufferTexture2D)(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             GL_TEXTURE_2D, canvas->texture, 0);
    if (!is_depth) return;
    const GLenum no_color = GL_NONE;
    GL(DrawBuffers)(1, &no_color);
    GL(ReadBuffer)(GL_NONE);
}

static jn_gl_size halved(jn_gl_size size) {
    return (jn_gl_size){(size.width + 1) / 2, (size.height + 1) / 2};
}

static void fit_canvases(jn_gl_renderer *renderer) {
    // The last level's size decides how far a halo spreads, as a share of the picture.
    const int smallest_side = 16;
    jn_gl_canvas *canvases = renderer->canvases;
    jn_gl_size size = renderer->world_size;
    fit_canvas(&canvases[JN_GL_EFFECTS_CANVAS], GL_RGBA8, size);
    fit_canvas(&canvases[JN_GL_DEPTH_CANVAS], GL_DEPTH_COMPONENT24, size);
    fit_canvas(&canvases[JN_GL_RAW_OCCLUSION_CANVAS], GL_R8, halved(size));
    fit_canvas(&canvases[JN_GL_OCCLUSION_CANVAS], GL_R8, halved(size));
    for (int level = 0; level < JN_GL_BLOOM_LEVELS; level++) {
        if (level >= 2 && (size.width <= smallest_side || size.height <= smallest_side)) break;
        size = halved(size);
        fit_canvas(&canvases[JN_GL_DOWNSAMPLED_CANVAS + level], GL_RGB10_A2, size);
        fit_canvas(&canvases[JN_GL_UPSAMPLED_CANVAS + level], GL_RGB10_A2, size);
        renderer->bloom_levels = level + 1;
    }
}

void jn_gl_destroy_canvases(jn_gl_renderer *renderer) {
    for (int i = 0; i < JN_GL_CANVAS_COUNT; i++) {
        GL(DeleteFramebuffers)(1, &renderer->canvases[i].target);
        GL(DeleteTextures)(1, &renderer->canvases[i].texture);
    }
}

void jn_gl_draw_on(const jn_gl_renderer *renderer, int canvas) {
    jn_gl_size size = renderer->canvases[canvas].size;
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->canvases[canvas].target);
    GL(Viewport)(0, 0, size.width, size.height);
}

void jn_gl_read_from(const jn_gl_renderer *renderer, int index, int canvas) {
    GL(ActiveTexture)(GL_TEXTURE0 + JN_GL_FIRST_IMAGE_UNIT + (GLenum)index);
    GL(BindTexture)(GL_TEXTURE_2D, renderer->canvases[canvas].texture);
}

/// Shrinks the size, keeping its shape, until it fits a target and has at most that many pixels.
static jn_gl_size limit_size(const jn_gl_renderer *renderer, jn_gl_size size, float most_pixels) {
    float width = (float)size.width;
    float height = (float)size.height;
    float scale = (float)renderer->largest_side / jn_max(width, height);
    scale = jn_min(scale, sqrtf(most_pixels / (width * height)));
    if (scale >= 1) return size;
    return (jn_gl_size){(int)jn_max(width * scale, 1), (int)jn_max(height * scale, 1)};
}

void jn_gl_fit_targets(jn_gl_renderer *renderer, jn_gl_size size) {
    if (size.width == renderer->screen_size.width && size.height == renderer->screen_size.height) {
        return;
    }
    bool thrifty = !renderer->high_quality && !renderer->desc.offscreen;
    jn_gl_size world = limit_size(renderer, size, thrifty ? LOW_QUALITY_PIXELS : INFINITY);
    renderer->screen_size = size;
    renderer->world_size = world;

    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_WORLD_TARGET]);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, renderer->renderbuffers[JN_GL_WORLD_DEPTH],
                        GL_DEPTH_COMPONENT24, renderer->samples, world);
    if (renderer->high_quality) {
        const GLenum outputs[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
        attach_renderbuffer(outputs[0], renderer->renderbuffers[JN_GL_WORLD_COLOR], GL_RGBA8,
                            renderer->samples, world);
        attach_renderbuffer(outputs[1], renderer->renderbuffers[JN_GL_WORLD_EFFECTS], GL_RGBA8,
                            renderer->samples, world);
        GL(DrawBuffers)(2, outputs);
        fit_canvases(renderer);
        GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_RESOLVE_TARGET]);
    }
    attach_world_texture(renderer);

    if (renderer->desc.offscreen) {
        GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_OFFSCREEN_TARGET]);
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, renderer->renderbuffers[JN_GL_OFFSCREEN_COLOR],
                            GL_RGBA8, 0, world);
    }
}

void jn_gl_begin_world(jn_gl_renderer *renderer) {
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_WORLD_TARGET]);
    GL(Viewport)(0, 0, renderer->world_size.width, renderer->world_size.height);
    jn_gl_write_depth(renderer, true);
    GL(Clear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void bind_screen(const jn_gl_renderer *renderer) {
    GLuint screen = renderer->desc.offscreen ? renderer->targets[JN_GL_OFFSCREEN_TARGET] : 0;
    GL(BindFramebuffer)(GL_FRAMEBUFFER, screen);
}

static void resolve(const jn_gl_renderer *renderer, GLuint target, GLbitfield parts) {
    jn_gl_size size = renderer->world_size;
    GL(BindFramebuffer)(GL_DRAW_FRAMEBUFFER, target);
    GL(BlitFramebuffer)(0, 0, size.width, size.height, 0, 0, size.width, size.height, parts,
                        GL_NEAREST);
}

void jn_gl_end_world(jn_gl_renderer *renderer) {
    if (!renderer->high_quality) return;
    GL(ReadBuffer)(GL_COLOR_ATTACHMENT1);
    resolve(renderer, renderer->canvases[JN_GL_EFFECTS_CANVAS].target, GL_COLOR_BUFFER_BIT);
    GL(ReadBuffer)(GL_COLOR_ATTACHMENT0);
    resolve(renderer, renderer->targets[JN_GL_RESOLVE_TARGET], GL_COLOR_BUFFER_BIT);
    jn_gl_write_depth(renderer, true);
    resolve(renderer, renderer->canvases[JN_GL_DEPTH_CANVAS].target, GL_DEPTH_BUFFER_BIT);
}

void jn_gl_begin_screen(const jn_gl_renderer *renderer) {
    bind_screen(renderer);
    GL(Viewport)(0, 0, renderer->screen_size.width, renderer->screen_size.height);
}

static void flip_rows(uint8_t *pixels, size_t row_size, size_t rows) {
    for (size_t row = 0; row < rows / 2; row++) {
        uint8_t *upper = pixels + row * row_size;
        uint8_t *lower = pixels + (rows - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t held = upper[i];
            upper[i] = lower[i];
            lower[i] = held;
        }
    }
}

void jn_gl_read_screen(const jn_gl_renderer *renderer, uint8_t *pixels) {
    jn_gl_size size = renderer->screen_size;
    size_t row_size = 4 * (size_t)size.width;
    // GL leaves alone any pixels that lie beyond the largest target.
    memset(pixels, 0, row_size * (size_t)size.height);
    bind_screen(renderer);
    GL(ReadPixels)(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, row_size, (size_t)size.height);
}
