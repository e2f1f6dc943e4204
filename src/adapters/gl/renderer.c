/// The rendering port: the renderer's life, and the order of its passes.
#include "adapters/gl/renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HIGH_SAMPLES = 4, HIGH_SHADOW_SIZE = 2048, LOW_SHADOW_SIZE = 1024 };

static bool mentions(GLenum property, const char *word) {
    const char *text = (const char *)GL(GetString)(property);
    return text && strstr(text, word);
}

static bool is_low_end(const jn_gl_desc *desc) {
    const char *rasterisers[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < sizeof rasterisers / sizeof *rasterisers; i++) {
        if (mentions(GL_RENDERER, rasterisers[i])) return true;
    }
    return desc->low_end_device;
}

static bool wants_high_quality(const jn_gl_desc *desc, jn_quality asked) {
    if (desc->quality != JN_QUALITY_AUTO) asked = desc->quality;
    return asked == JN_QUALITY_AUTO ? !desc->low_end_device : asked == JN_QUALITY_HIGH;
}

static int at_most(GLenum limit, int wanted) {
    GLint most = 0;
    GL(GetIntegerv)(limit, &most);
    return wanted < most ? wanted : most;
}

static void choose_settings(jn_gl_renderer *renderer, bool high) {
    int shadow_width = JN_GL_CASCADE_COUNT * (high ? HIGH_SHADOW_SIZE : LOW_SHADOW_SIZE);
    renderer->high_quality = high;
    renderer->desktop = !mentions(GL_VERSION, "OpenGL ES");
    // Desktop GL has no such string to ask for, and every driver for it has the extension.
    renderer->anisotropic =
        high && (renderer->desktop || mentions(GL_EXTENSIONS, "texture_filter_anisotropic"));
    renderer->samples = high ? at_most(GL_MAX_SAMPLES, HIGH_SAMPLES) : 0;
    renderer->largest_side =
        at_most(GL_MAX_TEXTURE_SIZE, at_most(GL_MAX_RENDERBUFFER_SIZE, INT32_MAX));
    renderer->shadow_size = at_most(GL_MAX_TEXTURE_SIZE, shadow_width) / JN_GL_CASCADE_COUNT;
}

/// Returns NULL, or the cause of failure.
static const char *prepare(jn_gl_renderer *renderer, bool high_quality) {
    static char failure[JN_GL_LOG_SIZE + 64];
    choose_settings(renderer, high_quality);
    jn_gl_reset_state(renderer);
    GL(GenTextures)(JN_GL_TEXTURE_COUNT, renderer->textures);
    GL(GenFramebuffers)(JN_GL_TARGET_COUNT, renderer->targets);
    GL(GenRenderbuffers)(JN_GL_RENDERBUFFER_COUNT, renderer->renderbuffers);
    GL(GenBuffers)(JN_GL_BUFFER_COUNT, renderer->buffers);
    GL(GenVertexArrays)(JN_GL_ARRAY_COUNT, renderer->arrays);
    if (!jn_gl_build_programs(renderer)) {
        (void)snprintf(failure, sizeof failure, "the graphics driver refused a shader: %s",
                       renderer->log);
        return failure;
    }
    GL(PixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    GL(DepthFunc)(GL_LEQUAL);
    jn_gl_prepare_screen(renderer);
    jn_gl_prepare_shadows(renderer);
    jn_gl_prepare_sprites(renderer);
    jn_gl_prepare_lines(renderer);
    jn_gl_prepare_hud(renderer);
    return jn_gl_prepare_clouds(renderer) ? NULL : "out of memory";
}

static void release(jn_gl_renderer *renderer) {
    GL(UseProgram)(0);
    jn_gl_destroy_resources(renderer);
    jn_gl_destroy_canvases(renderer);
    for (int i = 0; i < JN_GL_PROGRAM_COUNT; i++)
        GL(DeleteProgram)(renderer->programs[i]);
    GL(DeleteVertexArrays)(JN_GL_ARRAY_COUNT, renderer->arrays);
    GL(DeleteBuffers)(JN_GL_BUFFER_COUNT, renderer->buffers);
    GL(DeleteFramebuffers)(JN_GL_TARGET_COUNT, renderer->targets);
    GL(DeleteRenderbuffers)(JN_GL_RENDERBUFFER_COUNT, renderer->renderbuffers);
    GL(DeleteTextures)(JN_GL_TEXTURE_COUNT, renderer->textures);
    *renderer = (jn_gl_renderer){.desc = renderer->desc};
}

static void change_quality(jn_gl_renderer *renderer, bool high) {
    release(renderer);
    const char *failure = prepare(renderer, high);
    if (!failure) return;
    release(renderer);
    renderer->desc.quality = high ? JN_QUALITY_LOW : JN_QUALITY_HIGH;
    prepare(renderer, !high);
    renderer->complaint = (jn_render_complaint){"the renderer", 0, failure};
}

static void end_pass(const jn_gl_renderer *renderer, const char *name) {
    if (renderer->desc.after_pass) renderer->desc.after_pass(name);
}

static void draw_passes(jn_gl_renderer *renderer, const jn_frame *frame) {
    jn_gl_draw_shadows(renderer, frame);
    end_pass(renderer, "Shadows");

    jn_gl_begin_world(renderer);
    jn_gl_draw_opaque(renderer, frame);
    end_pass(renderer, "Opaque");
    jn_gl_draw_sky(renderer);
    end_pass(renderer, "Sky");
    jn_gl_draw_transparent(renderer, frame);
    jn_gl_draw_sprites(renderer, frame);
    jn_gl_draw_lines(renderer, frame);
    end_pass(renderer, "Transparent, particles and lines");
    jn_gl_end_world(renderer);
    end_pass(renderer, "Resolving samples");

    if (renderer->high_quality) jn_gl_draw_occlusion(renderer);
    end_pass(renderer, "Occlusion");
    if (renderer->high_quality) jn_gl_draw_bloom(renderer);
    end_pass(renderer, "Bloom");
    jn_gl_draw_finish(renderer);
    end_pass(renderer, "Finish");
    jn_gl_draw_hud(renderer, frame);
    end_pass(renderer, "HUD");
}

static jn_render_complaint draw(void *context, const jn_frame *frame) {
    jn_gl_renderer *renderer = context;
    renderer->draw_calls = 0;
    renderer->triangles = 0;
    renderer->complaint = (jn_render_complaint){0};
    if (frame->width <= 0 || frame->height <= 0) return renderer->complaint;
    bool high = wants_high_quality(&renderer->desc, frame->quality);
    if (high != renderer->high_quality) change_quality(renderer, high);

    renderer->frame_number++;
    jn_gl_fit_targets(renderer, (jn_gl_size){frame->width, frame->height});
    jn_gl_upload_uniforms(renderer, frame);
    jn_gl_upload_instances(renderer, frame);
    draw_passes(renderer, frame);
    jn_gl_evict_unused(renderer);
    return renderer->lost ? (jn_render_complaint){0} : renderer->complaint;
}

static void read_pixels(void *context, uint8_t *pixels) {
    jn_gl_read_screen(context, pixels);
}

static jn_render_stats stats(const void *context) {
    const jn_gl_renderer *renderer = context;
    const uint32_t lasting_objects = JN_GL_TEXTURE_COUNT + JN_GL_TARGET_COUNT +
                                     JN_GL_RENDERBUFFER_COUNT + JN_GL_BUFFER_COUNT +
                                     JN_GL_ARRAY_COUNT;
    uint32_t others = jn_gl_count_resources(renderer);
    for (int i = 0; i < JN_GL_PROGRAM_COUNT; i++)
        others += renderer->programs[i] != 0;
    for (int i = 0; i < JN_GL_CANVAS_COUNT; i++)
        others += renderer->canvases[i].texture ? 2 : 0;
    return (jn_render_stats){
        .quality = renderer->high_quality ? "high" : "low",
        .draw_calls = renderer->draw_calls,
        .triangles = renderer->triangles,
        .resources = lasting_objects + others,
    };
}

static void destroy(void *context) {
    release(context);
    free(context);
}

const char *jn_create_gl_renderer(const jn_gl_desc *desc, jn_render_port *port) {
    if (!jn_gl_find_functions(desc)) {
        return "the graphics driver offers neither OpenGL ES 3.0 nor OpenGL 3.3";
    }
    jn_gl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return "out of memory";
    renderer->desc = *desc;
    renderer->desc.low_end_device = is_low_end(desc);
    const char *failure = prepare(renderer, wants_high_quality(&renderer->desc, JN_QUALITY_AUTO));
    if (failure) {
        destroy(renderer);
        return failure;
    }
    *port = (jn_render_port){
        .context = renderer,
        .draw = draw,
        .read_pixels = read_pixels,
        .stats = stats,
        .destroy = destroy,
    };
    return NULL;
}
