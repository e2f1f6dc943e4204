/// The rendering port: the renderer's life, its quality, and what it falls back to.
#include "adapters/gl/renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HIGH_SHADOW_SIZE = 2048, LOW_SHADOW_SIZE = 1024, MOST_HALVINGS = 4 };

/// Nothing reads this. It makes the linker look at each technique, and keep those that a game's
/// packets can name.
const jn_render_techniques jn_gl_techniques = {
    &jn_sprite_technique,   &jn_line_technique,    &jn_decal_technique, &jn_outline_technique,
    &jn_panorama_technique, &jn_texture_technique, &jn_look_technique,
};

static bool mentions(GLenum property, const char *word) {
    const char *text = (const char *)GL(GetString)(property);
    return text && strstr(text, word);
}

static bool is_software(void) {
    const char *rasterisers[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < sizeof rasterisers / sizeof *rasterisers; i++) {
        if (mentions(GL_RENDERER, rasterisers[i])) return true;
    }
    return false;
}

static bool wants_high_quality(const jn_gl_renderer *renderer, const jn_frame *frame) {
    const jn_gl_desc *desc = &renderer->desc;
    if (renderer->fallback.low_quality) return false;
    jn_quality asked = desc->quality == JN_QUALITY_AUTO ? frame->quality : desc->quality;
    if (asked != JN_QUALITY_AUTO) return asked == JN_QUALITY_HIGH;
    return !desc->low_end_device && !desc->software && !frame->savings.low_quality;
}

static int at_most(GLenum limit, int wanted) {
    GLint most = 0;
    GL(GetIntegerv)(limit, &most);
    return wanted < most ? wanted : most;
}

static void choose_settings(jn_gl_renderer *renderer, bool high) {
    renderer->high_quality = high;
    renderer->desktop = !mentions(GL_VERSION, "OpenGL ES");
    // Desktop GL has no such string to ask for. Every driver for it has these extensions, or is
    // none the worse for being asked about parallel compiling.
    renderer->anisotropic =
        high && (renderer->desktop || mentions(GL_EXTENSIONS, "texture_filter_anisotropic"));
    renderer->compiles_in_parallel =
        renderer->desktop || mentions(GL_EXTENSIONS, "parallel_shader_compile");
    renderer->switches_srgb = renderer->desktop || mentions(GL_EXTENSIONS, "sRGB_write_control");
    renderer->largest_side =
        at_most(GL_MAX_TEXTURE_SIZE, at_most(GL_MAX_RENDERBUFFER_SIZE, INT32_MAX));
    int shadow_size =
        (high ? HIGH_SHADOW_SIZE : LOW_SHADOW_SIZE) >> renderer->fallback.halvings / 2;
    renderer->shadow_size = at_most(GL_MAX_TEXTURE_SIZE, 2 * shadow_size) / 2;
}

/// All are started before any is waited for, so that a driver can compile them side by side.
static void build_essential_programs(jn_gl_renderer *renderer) {
    enum { FOR_LOW_QUALITY = 3 };
    static const jn_gl_shader *const shaders[] = {
        &jn_gl_sky_shader,       &jn_gl_finish_shader, &jn_gl_hud_shader,
        &jn_gl_occlusion_shader, &jn_gl_soften_shader, &jn_gl_downsample_shader,
        &jn_gl_upsample_shader,
    };
    size_t count = renderer->high_quality ? sizeof shaders / sizeof *shaders : FOR_LOW_QUALITY;
    for (int round = 0; round < 2; round++) {
        renderer->is_preparing = round == 0;
        for (size_t i = 0; i < count; i++)
            jn_gl_use_shader(renderer, shaders[i], 0, (jn_gl_game_code){0});
    }
}

static void prepare(jn_gl_renderer *renderer, bool high_quality) {
    // Until asked, desktop GL ignores a shader's `gl_PointSize`.
    enum { PROGRAM_POINT_SIZE = 0x8642 };
    choose_settings(renderer, high_quality);
    jn_gl_reset_state(renderer);
    GL(GenTextures)(JN_GL_TEXTURE_COUNT, renderer->textures);
    GL(GenFramebuffers)(JN_GL_TARGET_COUNT, renderer->targets);
    GL(GenRenderbuffers)(JN_GL_RENDERBUFFER_COUNT, renderer->renderbuffers);
    GL(GenBuffers)(JN_GL_BUFFER_COUNT, renderer->buffers);
    GL(GenVertexArrays)(JN_GL_ARRAY_COUNT, renderer->arrays);
    if (renderer->desktop) GL(Enable)(PROGRAM_POINT_SIZE);
    GL(PixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    GL(DepthFunc)(GL_LEQUAL);
    jn_gl_prepare_screen(renderer);
    jn_gl_prepare_shadows(renderer);
    jn_gl_prepare_hud(renderer);
    if (!jn_gl_prepare_clouds(renderer)) renderer->failure = JN_GL_BAD_TARGET;
    build_essential_programs(renderer);
}

static void release(jn_gl_renderer *renderer) {
    GL(UseProgram)(0);
    jn_gl_destroy_resources(renderer);
    jn_gl_destroy_canvases(renderer);
    GL(DeleteVertexArrays)(JN_GL_ARRAY_COUNT, renderer->arrays);
    GL(DeleteBuffers)(JN_GL_BUFFER_COUNT, renderer->buffers);
    GL(DeleteFramebuffers)(JN_GL_TARGET_COUNT, renderer->targets);
    GL(DeleteRenderbuffers)(JN_GL_RENDERBUFFER_COUNT, renderer->renderbuffers);
    GL(DeleteTextures)(JN_GL_TEXTURE_COUNT, renderer->textures);
    *renderer = (jn_gl_renderer){
        .desc = renderer->desc, .fallback = renderer->fallback, .frame = renderer->frame};
}

/// After a failure: notes its cause, and starts again with less. False if there is no less to try.
static bool fall_back(jn_gl_renderer *renderer) {
    jn_gl_fallback *fallback = &renderer->fallback;
    bool is_shader = renderer->failure == JN_GL_BAD_SHADER;
    const char *remedy = "";
    if (renderer->high_quality) {
        fallback->low_quality = true;
        remedy = ", so the picture is at low quality";
    } else if (!is_shader && fallback->halvings < MOST_HALVINGS) {
        fallback->halvings++;
        remedy = ", so the picture has fewer pixels";
    }
    fallback->is_unreported = true;
    (void)snprintf(fallback->cause, sizeof fallback->cause,
                   "the graphics driver refused a %s%s%s%s", is_shader ? "shader" : "framebuffer",
                   remedy, is_shader ? ": " : "", is_shader ? renderer->log : "");
    renderer->failure = JN_GL_NO_FAILURE;
    if (!*remedy) return false;
    release(renderer);
    prepare(renderer, false);
    return true;
}

static jn_render_complaint draw(void *context, const jn_frame *frame) {
    jn_gl_renderer *renderer = context;
    const jn_render_complaint none = {0};
    if (frame->width <= 0 || frame->height <= 0 || frame->view_count == 0) return none;
    renderer->frame = frame;
    renderer->complaint = none;
    bool high = wants_high_quality(renderer, frame);
    if (high != renderer->high_quality) {
        release(renderer);
        prepare(renderer, high);
    }
    do {
        jn_gl_draw_frame(renderer);
        if ((renderer->failure || renderer->complaint.path) && jn_gl_is_lost(renderer)) return none;
    } while (renderer->failure && fall_back(renderer));

    if (renderer->complaint.path || !renderer->fallback.is_unreported) return renderer->complaint;
    renderer->fallback.is_unreported = false;
    return (jn_render_complaint){"the renderer", 0, renderer->fallback.cause};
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
    for (int i = 0; i < JN_GL_CANVAS_COUNT; i++)
        others += renderer->canvases[i].texture ? 2 : 0;
    return (jn_render_stats){
        .quality = renderer->high_quality ? "high" : "low",
        .draw_calls = renderer->draw_calls,
        .triangles = renderer->triangles,
        .resources = lasting_objects + others,
        .compiling = renderer->compiling,
        .world_width = renderer->world_size.width,
        .world_height = renderer->world_size.height,
    };
}

static void destroy(void *context) {
    release(context);
    free(context);
}

const char *jn_create_gl_renderer(const jn_gl_desc *desc, jn_render_port *port) {
    static const jn_frame no_frame;
    static jn_gl_fallback last_resort;
    if (!jn_gl_find_functions(desc)) {
        return "the graphics driver offers neither OpenGL ES 3.0 nor OpenGL 3.3";
    }
    jn_gl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return "out of memory";
    renderer->desc = *desc;
    renderer->desc.software |= is_software();
    renderer->frame = &no_frame;
    prepare(renderer, wants_high_quality(renderer, &no_frame));
    while (renderer->failure) {
        if (fall_back(renderer)) continue;
        last_resort = renderer->fallback;
        destroy(renderer);
        return last_resort.cause;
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
