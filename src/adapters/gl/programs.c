/// Joins, compiles and links shaders.
#include "adapters/gl/renderer.h"
#include "adapters/gl/shaders.h"

#include <stdio.h>

typedef struct ProgramSource {
    jn_gl_pieces vertex;
    jn_gl_pieces fragment;
} ProgramSource;

#define WORLD jn_glsl_color, jn_glsl_world_outputs

static const char dot[] = "const bool HAS_IMAGE = false;";
static const char image[] = "const bool HAS_IMAGE = true;";

// clang-format off
static const ProgramSource program_sources[JN_GL_PROGRAM_COUNT] = {
    [JN_GL_SKY_PROGRAM] = {{jn_glsl_screen_vertex}, {WORLD, jn_glsl_atmosphere, jn_glsl_sky_fragment}},
    [JN_GL_DOT_PROGRAM] = {{jn_glsl_sprite_vertex}, {dot, WORLD, jn_glsl_sprite_fragment}},
    [JN_GL_SPRITE_PROGRAM] = {{jn_glsl_sprite_vertex}, {image, WORLD, jn_glsl_sprite_fragment}},
    [JN_GL_LINE_PROGRAM] = {{jn_glsl_line_vertex}, {WORLD, jn_glsl_line_fragment}},
    [JN_GL_OCCLUSION_PROGRAM] = {{jn_glsl_screen_vertex}, {jn_glsl_depth, jn_glsl_occlusion_fragment}},
    [JN_GL_SOFTEN_PROGRAM] = {{jn_glsl_screen_vertex}, {jn_glsl_depth, jn_glsl_soften_fragment}},
    [JN_GL_DOWNSAMPLE_PROGRAM] = {{jn_glsl_screen_vertex}, {jn_glsl_downsample_fragment}},
    [JN_GL_UPSAMPLE_PROGRAM] = {{jn_glsl_screen_vertex}, {jn_glsl_upsample_fragment}},
    [JN_GL_FINISH_PROGRAM] = {{jn_glsl_screen_vertex}, {jn_glsl_color, jn_glsl_finish_fragment}},
    [JN_GL_HUD_PROGRAM] = {{jn_glsl_hud_vertex}, {jn_glsl_hud_fragment}},
};
// clang-format on

static const struct {
    const char *name;
    int unit;
} samplers[] = {
    {"shadow_map", JN_GL_SHADOW_TEXTURE},
    {"cloud_map", JN_GL_CLOUD_TEXTURE},
    {"glyph_map", JN_GL_GLYPH_TEXTURE},
    {"world_map", JN_GL_WORLD_TEXTURE},
    {"row_map", JN_GL_ROW_TEXTURE},
    {"color_map", JN_GL_FIRST_IMAGE_UNIT + JN_COLOR_MAP},
    {"roughness_map", JN_GL_FIRST_IMAGE_UNIT + JN_ROUGHNESS_MAP},
    {"normal_map", JN_GL_FIRST_IMAGE_UNIT + JN_NORMAL_MAP},
    {"occlusion_map", JN_GL_FIRST_IMAGE_UNIT + JN_OCCLUSION_MAP},
    {"emission_map", JN_GL_FIRST_IMAGE_UNIT + JN_EMISSION_MAP},
    {"morph_map", JN_GL_MORPH_UNIT},
    {"first_map", JN_GL_FIRST_IMAGE_UNIT},
    {"second_map", JN_GL_FIRST_IMAGE_UNIT + 1},
    {"third_map", JN_GL_FIRST_IMAGE_UNIT + 2},
};

static void write_preamble(const jn_gl_renderer *renderer, char *text, size_t size) {
    const char *desktop = "#version 330 core\n";
    const char *embedded = "#version 300 es\n"
                           "precision highp float;\n"
                           "precision highp int;\n"
                           "precision mediump sampler2D;\n"
                           "precision highp sampler2DShadow;\n";
    (void)snprintf(text, size,
                   "%s"
                   "const bool HIGH_QUALITY = %s;\n"
                   "const int MAX_LIGHTS = %d;\n"
                   "const float SHADOW_SIZE = %d.0;\n"
                   "const float ATLAS_SLOPE = %d.0;\n",
                   renderer->desktop ? desktop : embedded,
                   renderer->high_quality ? "true" : "false", JN_RENDER_MAX_LIGHTS,
                   renderer->shadow_size, JN_RENDER_ATLAS_SLOPE);
}

static GLuint compile(const jn_gl_renderer *renderer, GLenum stage, const jn_gl_pieces pieces) {
    char preamble[512];
    write_preamble(renderer, preamble, sizeof preamble);
    const char *sources[2 + JN_GL_MAX_PIECES] = {preamble, jn_glsl_frame};
    GLsizei count = 2;
    for (int i = 0; i < JN_GL_MAX_PIECES && pieces[i]; i++)
        sources[count++] = pieces[i];
    GLuint shader = GL(CreateShader)(stage);
    GL(ShaderSource)(shader, count, sources, NULL);
    GL(CompileShader)(shader);
    return shader;
}

static bool read_failure(GLuint shader, char *log) {
    GLint compiled = GL_FALSE;
    GL(GetShaderiv)(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) GL(GetShaderInfoLog)(shader, JN_GL_LOG_SIZE, NULL, log);
    return !compiled;
}

static void bind_inputs(jn_gl_renderer *renderer, GLuint program) {
    jn_gl_use_program(renderer, program);
    GLuint block = GL(GetUniformBlockIndex)(program, "Frame");
    if (block != GL_INVALID_INDEX) GL(UniformBlockBinding)(program, block, 0);
    for (size_t i = 0; i < sizeof samplers / sizeof *samplers; i++) {
        GLint location = GL(GetUniformLocation)(program, samplers[i].name);
        if (location >= 0) GL(Uniform1i)(location, samplers[i].unit);
    }
}

/// A program that the driver may still be working on.
typedef struct PendingProgram {
    GLuint program;
    GLuint shaders[2];
} PendingProgram;

static PendingProgram start_linking(const jn_gl_renderer *renderer, const jn_gl_pieces vertex,
                                    const jn_gl_pieces fragment) {
    PendingProgram linking = {.program = GL(CreateProgram)()};
    linking.shaders[0] = compile(renderer, GL_VERTEX_SHADER, vertex);
    linking.shaders[1] = compile(renderer, GL_FRAGMENT_SHADER, fragment);
    GL(AttachShader)(linking.program, linking.shaders[0]);
    GL(AttachShader)(linking.program, linking.shaders[1]);
    GL(LinkProgram)(linking.program);
    return linking;
}

/// Waits for the driver, and returns as `jn_gl_link` does.
static GLuint finish_linking(jn_gl_renderer *renderer, PendingProgram linking) {
    GLuint program = linking.program;
    GLint linked = GL_FALSE;
    GL(GetProgramiv)(program, GL_LINK_STATUS, &linked);
    if (linked) {
        bind_inputs(renderer, program);
    } else {
        char *log = renderer->log;
        log[0] = 0;
        bool explained = read_failure(linking.shaders[0], log);
        if (!explained) explained = read_failure(linking.shaders[1], log);
        if (!explained) GL(GetProgramInfoLog)(program, JN_GL_LOG_SIZE, NULL, log);
        renderer->lost = !GL(IsProgram)(program);
        GL(DeleteProgram)(program);
    }
    GL(DeleteShader)(linking.shaders[0]);
    GL(DeleteShader)(linking.shaders[1]);
    return linked ? program : 0;
}

GLuint jn_gl_link(jn_gl_renderer *renderer, const jn_gl_pieces vertex,
                  const jn_gl_pieces fragment) {
    return finish_linking(renderer, start_linking(renderer, vertex, fragment));
}

static bool is_needed(const jn_gl_renderer *renderer, int program) {
    bool is_effect = program >= JN_GL_OCCLUSION_PROGRAM && program <= JN_GL_UPSAMPLE_PROGRAM;
    return !is_effect || renderer->high_quality;
}

bool jn_gl_build_programs(jn_gl_renderer *renderer) {
    // Until asked, desktop GL ignores a shader's `gl_PointSize`.
    enum { PROGRAM_POINT_SIZE = 0x8642 };
    if (renderer->desktop) GL(Enable)(PROGRAM_POINT_SIZE);

    // All are started before any is waited for, so that a driver can compile them side by side.
    PendingProgram started[JN_GL_PROGRAM_COUNT] = {0};
    for (int i = 0; i < JN_GL_PROGRAM_COUNT; i++) {
        if (is_needed(renderer, i))
            started[i] =
                start_linking(renderer, program_sources[i].vertex, program_sources[i].fragment);
    }
    bool built = true;
    for (int i = 0; i < JN_GL_PROGRAM_COUNT; i++) {
        if (!is_needed(renderer, i)) continue;
        renderer->programs[i] = finish_linking(renderer, started[i]);
        built &= renderer->programs[i] != 0;
    }
    return built;
}
