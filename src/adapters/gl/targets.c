/// The framebuffers whose size follows the picture's.
#include "adapters/gl/renderer.h"

#include <math.h>
#include <string.h>

/// In a larger window, the world is drawn with this many pixels and upscaled. The HUD stays sharp.
static const float LOW_QUALITY_PIXELS = 1280 * 720;
static const float HIGH_QUALITY_PIXELS = 2560 * 1440;
/// More pixels than this are small enough for two samples each, in place of four.
static const float FOUR_SAMPLE_PIXELS = 1920 * 1200;
static const float RESOLUTION_STEP = 0.8f;

static bool same_size(jn_gl_size a, jn_gl_size b) {
    return a.width == b.width && a.height == b.height;
}

void jn_gl_check_target(jn_gl_renderer *renderer) {
    if (GL(CheckFramebufferStatus)(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        renderer->failure = JN_GL_BAD_TARGET;
}

static int halvings_of(int canvas) {
    if (canvas < JN_GL_RAW_OCCLUSION_CANVAS) return 0;
    if (canvas < JN_GL_DOWNSAMPLED_CANVAS) return 1;
    return 1 + (canvas - JN_GL_DOWNSAMPLED_CANVAS) % JN_GL_BLOOM_LEVELS;
}

jn_gl_size jn_gl_canvas_size(const jn_gl_renderer *renderer, int canvas) {
    jn_gl_size size = renderer->world_size;
    for (int i = halvings_of(canvas); i > 0; i--)
        size = (jn_gl_size){(size.width + 1) / 2, (size.height + 1) / 2};
    return size;
}

static void allocate_canvas(int canvas, jn_gl_size size) {
    GLint format = GL_RGBA8;
    GLenum channels = GL_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
    if (canvas == JN_GL_DEPTH_CANVAS) {
        format = GL_DEPTH_COMPONENT24;
        channels = GL_DEPTH_COMPONENT;
        type = GL_UNSIGNED_INT;
    } else if (canvas >= JN_GL_DOWNSAMPLED_CANVAS) {
        format = GL_RGB10_A2;
        type = GL_UNSIGNED_INT_2_10_10_10_REV;
    } else if (canvas >= JN_GL_RAW_OCCLUSION_CANVAS) {
        format = GL_R8;
        channels = GL_RED;
    }
    GL(TexImage2D)(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, channels, type, NULL);
    jn_gl_set_sampling(canvas == JN_GL_DEPTH_CANVAS ? GL_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);
}

/// Makes or resizes the canvas if need be, and binds it as the framebuffer.
static const jn_gl_canvas *bind_canvas(jn_gl_renderer *renderer, int index) {
    jn_gl_canvas *canvas = &renderer->canvases[index];
    jn_gl_size size = jn_gl_canvas_size(renderer, index);
    if (!canvas->texture) {
        GL(GenTextures)(1, &canvas->texture);
        GL(GenFramebuffers)(1, &canvas->target);
    }
    GL(BindFramebuffer)(GL_FRAMEBUFFER, canvas->target);
    if (same_size(canvas->size, size)) return canvas;

    bool is_depth = index == JN_GL_DEPTH_CANVAS;
    canvas->size = size;
    jn_gl_bind_texture(is_depth ? JN_GL_DEPTH_UNIT : JN_GL_MORPH_UNIT, canvas->texture);
    allocate_canvas(index, size);
    GL(FramebufferTexture2D)(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             GL_TEXTURE_2D, canvas->texture, 0);
    if (is_depth) {
        const GLenum no_color = GL_NONE;
        GL(DrawBuffers)(1, &no_color);
        GL(ReadBuffer)(GL_NONE);
    }
    jn_gl_check_target(renderer);
    return canvas;
}

void jn_gl_destroy_canvases(jn_gl_renderer *renderer) {
    for (int i = 0; i < JN_GL_CANVAS_COUNT; i++) {
        GL(DeleteFramebuffers)(1, &renderer->canvases[i].target);
        GL(DeleteTextures)(1, &renderer->canvases[i].texture);
    }
}

void jn_gl_draw_on(jn_gl_renderer *renderer, int canvas) {
    jn_gl_size size = bind_canvas(renderer, canvas)->size;
    GL(Viewport)(0, 0, size.width, size.height);
}

void jn_gl_read_from(const jn_gl_renderer *renderer, int index, int canvas) {
    jn_gl_bind_texture(JN_GL_FIRST_IMAGE_UNIT + index, renderer->canvases[canvas].texture);
}

static float pixels_in(jn_gl_size size) {
    return (float)size.width * (float)size.height;
}

/// Shrinks the size, keeping its shape, until it fits a target and has at most that many pixels.
static jn_gl_size limit_size(const jn_gl_renderer *renderer, jn_gl_size size, float most_pixels) {
    float width = (float)size.width;
    float height = (float)size.height;
    float scale = (float)renderer->largest_side / jn_max(width, height);
    scale = jn_min(scale, sqrtf(most_pixels / pixels_in(size)));
    if (scale >= 1) return size;
    return (jn_gl_size){(int)jn_max(width * scale + 0.01f, 1),
                        (int)jn_max(height * scale + 0.01f, 1)};
}

static jn_gl_size world_size_for(const jn_gl_renderer *renderer, jn_gl_size screen) {
    float pixels = pixels_in(screen);
    if (!renderer->desc.offscreen)
        pixels = jn_min(pixels, renderer->high_quality ? HIGH_QUALITY_PIXELS : LOW_QUALITY_PIXELS);
    for (int i = 0; i < renderer->frame->savings.resolution_steps; i++)
        pixels *= RESOLUTION_STEP * RESOLUTION_STEP;
    return limit_size(renderer, screen, pixels / (float)(1 << renderer->fallback.halvings));
}

static void attach_renderbuffer(GLenum attachment, GLuint renderbuffer, GLenum format, int samples,
                                jn_gl_size size) {
    GL(BindRenderbuffer)(GL_RENDERBUFFER, renderbuffer);
    GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, samples, format, size.width, size.height);
    GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static int samples_for(const jn_gl_renderer *renderer) {
    if (!renderer->high_quality) return 0;
    GLint most = 0;
    GL(GetIntegerv)(GL_MAX_SAMPLES, &most);
    bool is_dense =
        pixels_in(renderer->world_size) > FOUR_SAMPLE_PIXELS && !renderer->desc.offscreen;
    int wanted = is_dense ? 2 : 4;
    return wanted < most ? wanted : most;
}

static void fit_world(jn_gl_renderer *renderer) {
    const GLenum outputs[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    jn_gl_size size = renderer->world_size;
    int samples = samples_for(renderer);
    GLuint texture = bind_canvas(renderer, JN_GL_WORLD_CANVAS)->texture;
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_WORLD_TARGET]);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, renderer->renderbuffers[JN_GL_WORLD_DEPTH],
                        GL_DEPTH_COMPONENT24, samples, size);
    if (renderer->high_quality) {
        attach_renderbuffer(outputs[0], renderer->renderbuffers[JN_GL_WORLD_COLOR], GL_RGBA8,
                            samples, size);
        attach_renderbuffer(outputs[1], renderer->renderbuffers[JN_GL_WORLD_EFFECTS], GL_RGBA8,
                            samples, size);
        GL(DrawBuffers)(2, outputs);
    } else {
        GL(FramebufferTexture2D)(GL_FRAMEBUFFER, outputs[0], GL_TEXTURE_2D, texture, 0);
    }
    jn_gl_check_target(renderer);
}

void jn_gl_fit_targets(jn_gl_renderer *renderer) {
    jn_gl_size screen = {renderer->frame->width, renderer->frame->height};
    jn_gl_size world = world_size_for(renderer, screen);
    if (!same_size(world, renderer->world_size)) {
        renderer->world_size = world;
        fit_world(renderer);
    }
    if (renderer->desc.offscreen && !same_size(screen, renderer->screen_size)) {
        GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_OFFSCREEN_TARGET]);
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, renderer->renderbuffers[JN_GL_OFFSCREEN_COLOR],
                            GL_RGBA8, 0, limit_size(renderer, screen, INFINITY));
        jn_gl_check_target(renderer);
    }
    renderer->screen_size = screen;
}

void jn_gl_draw_on_view(const jn_gl_renderer *renderer) {
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_WORLD_TARGET]);
    jn_gl_set_viewport(renderer->view_rect);
}

/// Leaves the world bound for reading.
static void copy_from_world(jn_gl_renderer *renderer, int canvas, jn_gl_rect rect) {
    int right = rect.x + rect.width;
    int top = rect.y + rect.height;
    bool is_depth = canvas == JN_GL_DEPTH_CANVAS;
    bind_canvas(renderer, canvas);
    GL(BindFramebuffer)(GL_READ_FRAMEBUFFER, renderer->targets[JN_GL_WORLD_TARGET]);
    GL(ReadBuffer)(canvas == JN_GL_EFFECTS_CANVAS ? GL_COLOR_ATTACHMENT1 : GL_COLOR_ATTACHMENT0);
    GL(BlitFramebuffer)(rect.x, rect.y, right, top, rect.x, rect.y, right, top,
                        is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void jn_gl_copy_depth(jn_gl_renderer *renderer) {
    if (renderer->has_depth_copy) return;
    renderer->has_depth_copy = true;
    jn_gl_write_depth(renderer, true);
    copy_from_world(renderer, JN_GL_DEPTH_CANVAS, renderer->view_rect);
    jn_gl_draw_on_view(renderer);
}

void jn_gl_end_picture(jn_gl_renderer *renderer) {
    jn_gl_rect picture = {0, 0, renderer->picture_size.width, renderer->picture_size.height};
    if (renderer->has_post_effects && !renderer->view->target)
        copy_from_world(renderer, JN_GL_EFFECTS_CANVAS, picture);
    if (renderer->high_quality) copy_from_world(renderer, JN_GL_WORLD_CANVAS, picture);
    if (renderer->desktop) return;
    // A tiled GPU would otherwise write these back to memory.
    const GLenum spent[] = {GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_WORLD_TARGET]);
    GL(InvalidateFramebuffer)(GL_FRAMEBUFFER, renderer->high_quality ? 3 : 1, spent);
}

static void bind_screen(const jn_gl_renderer *renderer) {
    GLuint screen = renderer->desc.offscreen ? renderer->targets[JN_GL_OFFSCREEN_TARGET] : 0;
    GL(BindFramebuffer)(GL_FRAMEBUFFER, screen);
}

void jn_gl_draw_on_screen(const jn_gl_renderer *renderer) {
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
