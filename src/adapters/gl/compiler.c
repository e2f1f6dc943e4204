/// Joins, compiles and links shaders.
#include "adapters/gl/renderer.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    int unit;
} samplers[] = {
    {"shadow_map", JN_GL_SHADOW_TEXTURE},
    {"cloud_map", JN_GL_CLOUD_TEXTURE},
    {"glyph_map", JN_GL_GLYPH_TEXTURE},
    {"row_map", JN_GL_ROW_TEXTURE},
    {"color_map", JN_GL_FIRST_IMAGE_UNIT + JN_COLOR_MAP},
    {"roughness_map", JN_GL_FIRST_IMAGE_UNIT + JN_ROUGHNESS_MAP},
    {"normal_map", JN_GL_FIRST_IMAGE_UNIT + JN_NORMAL_MAP},
    {"occlusion_map", JN_GL_FIRST_IMAGE_UNIT + JN_OCCLUSION_MAP},
    {"emission_map", JN_GL_FIRST_IMAGE_UNIT + JN_EMISSION_MAP},
    {"morph_map", JN_GL_MORPH_UNIT},
    {"depth_map", JN_GL_DEPTH_UNIT},
    {"panorama_map", JN_GL_PANORAMA_UNIT},
    {"first_map", JN_GL_FIRST_IMAGE_UNIT},
    {"second_map", JN_GL_FIRST_IMAGE_UNIT + 1},
    {"third_map", JN_GL_FIRST_IMAGE_UNIT + 2},
    {"fourth_map", JN_GL_FIRST_IMAGE_UNIT + 3},
};

enum { CONSTANTS_SIZE = 2048 };

static const char *version_of(const jn_gl_renderer *renderer) {
    if (renderer->desktop) return "#version 330 core\n";
    return "#version 300 es\n"
           "precision highp float;\n"
           "precision highp int;\n"
           "precision mediump sampler2D;\n"
           "precision highp sampler2DShadow;\n";
}

static void write_constants(const jn_gl_renderer *renderer, jn_gl_features features, char *text) {
#define AS_TEXT(name) #name,
    static const char *const names[] = {JN_GL_FEATURES(AS_TEXT)};
#undef AS_TEXT
    int used = snprintf(text, CONSTANTS_SIZE,
                        "const bool HIGH_QUALITY = %s;\n"
                        "const int MAX_LIGHTS = %d;\n"
                        "const float SHADOW_ATLAS_SIZE = %d.0;\n"
                        "const float CASCADE_HEIGHT = %d.0;\n"
                        "const float CASCADE_DEPTH = %d.0;\n"
                        "const float ATLAS_SLOPE = %d.0;\n",
                        renderer->high_quality ? "true" : "false", JN_RENDER_MAX_LIGHTS,
                        2 * renderer->shadow_size, JN_RENDER_CASCADE_HEIGHT,
                        JN_RENDER_CASCADE_DEPTH, JN_RENDER_ATLAS_SLOPE);
    for (int i = 0; i < JN_GL_FEATURE_COUNT; i++) {
        used += snprintf(text + used, CONSTANTS_SIZE - (size_t)used, "const bool %s = %s;\n",
                         names[i], features >> i & 1 ? "true" : "false");
    }
}

/// `function` is the game's, or NULL.
static GLuint compile(const jn_gl_renderer *renderer, GLenum kind, const jn_gl_stage *stage,
                      jn_gl_features features, const jn_render_function *function) {
    char constants[CONSTANTS_SIZE];
    write_constants(renderer, features, constants);
    const char *sources[JN_GL_MAX_PIECES + 5] = {version_of(renderer), constants, jn_glsl_frame};
    int count = 3;
    for (int i = 0; i < JN_GL_MAX_PIECES && stage->pieces[i]; i++) {
        bool is_replaced =
            stage->pieces[i] == jn_glsl_environment && (features & JN_GL_FEATURE(HAS_PANORAMA));
        sources[count++] =
            is_replaced ? renderer->frame->techniques.panorama->environment : stage->pieces[i];
    }
    char *wrapped = function ? jn_gl_wrap_function(function->source, sources + 1, count - 1) : NULL;
    if (wrapped) {
        sources[count++] = wrapped;
    } else if (stage->function) {
        sources[count++] = stage->function;
        sources[count++] = " {}\n";
    }
    GLuint shader = GL(CreateShader)(kind);
    GL(ShaderSource)(shader, count, sources, NULL);
    GL(CompileShader)(shader);
    free(wrapped);
    return shader;
}

void jn_gl_start_program(jn_gl_renderer *renderer, jn_gl_resource *program, jn_gl_game_code code) {
    GLuint *names = program->names;
    names[0] = GL(CreateProgram)();
    names[JN_GL_VERTEX_STAGE] = compile(renderer, GL_VERTEX_SHADER, &program->shader->vertex,
                                        program->features, code.vertex);
    names[JN_GL_FRAGMENT_STAGE] = compile(renderer, GL_FRAGMENT_SHADER, &program->shader->fragment,
                                          program->features, code.fragment);
    GL(AttachShader)(names[0], names[JN_GL_VERTEX_STAGE]);
    GL(AttachShader)(names[0], names[JN_GL_FRAGMENT_STAGE]);
    GL(LinkProgram)(names[0]);
}

static void bind_inputs(jn_gl_renderer *renderer, jn_gl_resource *program) {
    GLuint name = program->names[0];
    jn_gl_use_program(renderer, name);
    GLuint block = GL(GetUniformBlockIndex)(name, "Frame");
    if (block != GL_INVALID_INDEX) GL(UniformBlockBinding)(name, block, 0);
    for (size_t i = 0; i < sizeof samplers / sizeof *samplers; i++) {
        GLint location = GL(GetUniformLocation)(name, samplers[i].name);
        if (location >= 0) GL(Uniform1i)(location, samplers[i].unit);
    }
    program->material_location = GL(GetUniformLocation)(name, "material");
}

/// A fault in linking counts as the fragment stage's.
static int find_fault(const jn_gl_resource *program, char *log) {
    log[0] = 0;
    for (int stage = JN_GL_VERTEX_STAGE; stage <= JN_GL_FRAGMENT_STAGE; stage++) {
        GLint compiled = GL_FALSE;
        GL(GetShaderiv)(program->names[stage], GL_COMPILE_STATUS, &compiled);
        if (compiled) continue;
        GL(GetShaderInfoLog)(program->names[stage], JN_GL_LOG_SIZE, NULL, log);
        return stage;
    }
    GL(GetProgramInfoLog)(program->names[0], JN_GL_LOG_SIZE, NULL, log);
    return JN_GL_FRAGMENT_STAGE;
}

int jn_gl_finish_program(jn_gl_renderer *renderer, jn_gl_resource *program) {
    GLint linked = GL_FALSE;
    GL(GetProgramiv)(program->names[0], GL_LINK_STATUS, &linked);
    int fault = linked ? 0 : find_fault(program, renderer->log);
    if (linked) {
        bind_inputs(renderer, program);
    } else {
        GL(DeleteProgram)(program->names[0]);
        program->names[0] = 0;
    }
    for (int stage = JN_GL_VERTEX_STAGE; stage <= JN_GL_FRAGMENT_STAGE; stage++) {
        GL(DeleteShader)(program->names[stage]);
        program->names[stage] = 0;
    }
    return fault;
}
