/// The programs that have been asked for. Each is compiled for just the features that a draw has,
/// and where the driver can do that in the background, no frame has to wait for one.
#include "adapters/gl/renderer.h"

#include <stdio.h>
#include <string.h>

static const jn_gl_features GAME_FEATURES =
    JN_GL_FEATURE(HAS_FUNCTION) | JN_GL_FEATURE(HAS_VERTEX_FUNCTION);

/// What a stand-in cannot do without, since it decides where a mesh is or what its draw means.
static const jn_gl_features VITAL_FEATURES = JN_GL_FEATURE(POSED) | JN_GL_FEATURE(SKINNED) |
                                             JN_GL_FEATURE(CUTS) | JN_GL_FEATURE(GLYPHS) |
                                             JN_GL_FEATURE(USES_ALPHA);

static bool is_pending(const jn_gl_resource *program) {
    return program->names[JN_GL_VERTEX_STAGE] != 0;
}

static uint64_t id_of(const jn_gl_shader *shader, jn_gl_features features, jn_gl_game_code code) {
    const uint64_t parts[] = {features, code.vertex ? code.vertex->id : 0,
                              code.fragment ? code.fragment->id : 0};
    uint64_t id = (uintptr_t)shader;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        id = (id ^ id >> 29) * 0x9e3779b97f4a7c15U + parts[i];
    return id;
}

/// The finished program that has most of the wanted one's features, and no others.
static const jn_gl_resource *find_stand_in(const jn_gl_renderer *renderer,
                                           const jn_gl_resource *wanted) {
    const jn_gl_resources *programs = &renderer->resources[JN_GL_PROGRAM];
    jn_gl_features allowed = wanted->features & ~GAME_FEATURES;
    const jn_gl_resource *best = NULL;
    for (uint32_t i = 0; i < programs->count; i++) {
        const jn_gl_resource *other = &programs->items[i];
        bool serves = other->shader == wanted->shader && other->names[0] && !is_pending(other) &&
                      !(other->features & ~allowed) &&
                      !((other->features ^ allowed) & VITAL_FEATURES);
        if (serves &&
            (!best || __builtin_popcount(other->features) > __builtin_popcount(best->features))) {
            best = other;
        }
    }
    return best;
}

static void report(jn_gl_renderer *renderer, jn_gl_resource *program, jn_gl_game_code code,
                   int stage) {
    static char log[JN_GL_LOG_SIZE];
    if (!code.vertex && !code.fragment) {
        program->refused = true;
        renderer->failure = JN_GL_BAD_SHADER;
        return;
    }
    // A frame reports one mistake of the game's, so the next frame tries any others again.
    if (renderer->complaint.path) return;
    program->refused = true;
    (void)snprintf(log, sizeof log, "%s", renderer->log);
    bool is_vertex =
        !code.fragment || (code.vertex && (stage == JN_GL_VERTEX_STAGE || strstr(log, "`vertex'")));
    const jn_gl_stage *faulty = is_vertex ? &program->shader->vertex : &program->shader->fragment;
    renderer->complaint =
        jn_gl_parse_log(log, (is_vertex ? code.vertex : code.fragment)->path, faulty->function);
}

static bool may_do_without(const jn_gl_renderer *renderer, const jn_gl_resource *program) {
    return renderer->frame->allows_stand_ins && renderer->compiles_in_parallel &&
           !program->shader->is_essential && !program->has_failed;
}

/// Starts the program if it is new, and waits for it if it must. NULL if memory runs out.
static const jn_gl_resource *obtain(jn_gl_renderer *renderer, const jn_gl_shader *shader,
                                    jn_gl_features features, jn_gl_game_code code) {
    if (!(features & JN_GL_FEATURE(HAS_VERTEX_FUNCTION))) code.vertex = NULL;
    if (!(features & JN_GL_FEATURE(HAS_FUNCTION))) code.fragment = NULL;
    jn_gl_resource *program =
        jn_gl_find_resource(renderer, JN_GL_PROGRAM, id_of(shader, features, code));
    if (!program || program->refused || (renderer->is_preparing && program->has_failed))
        return program;
    if (!program->names[0]) {
        program->shader = shader;
        program->features = features;
        jn_gl_start_program(renderer, program, code);
    }
    if (!is_pending(program) || renderer->is_preparing || may_do_without(renderer, program))
        return program;
    int fault = jn_gl_finish_program(renderer, program);
    if (fault) report(renderer, program, code, fault);
    return program;
}

const jn_gl_resource *jn_gl_use_shader(jn_gl_renderer *renderer, const jn_gl_shader *shader,
                                       jn_gl_features features, jn_gl_game_code code) {
    const jn_gl_resource *program = obtain(renderer, shader, features, code);
    if (!program || renderer->is_preparing) return NULL;
    if (!program->names[0] && (features & GAME_FEATURES)) {
        features = (features & ~GAME_FEATURES) | JN_GL_FEATURE(BROKEN);
        program = obtain(renderer, shader, features, code);
    }
    if (program && is_pending(program)) program = find_stand_in(renderer, program);
    if (!program || !program->names[0]) return NULL;
    jn_gl_use_program(renderer, program->names[0]);
    return program;
}

void jn_gl_set_values(const jn_gl_resource *program, const void *rows, size_t size) {
    GL(Uniform4fv)(program->material_location, (GLsizei)(size / sizeof(jn_render_row)), rows);
}

void jn_gl_poll_programs(jn_gl_renderer *renderer) {
    enum { COMPLETION_STATUS = 0x91b1 }; // KHR_parallel_shader_compile
    jn_gl_resources *programs = &renderer->resources[JN_GL_PROGRAM];
    renderer->compiling = 0;
    for (uint32_t i = 0; i < programs->count; i++) {
        jn_gl_resource *program = &programs->items[i];
        if (!is_pending(program)) continue;
        GLint is_done = GL_TRUE; // A desktop driver that lacks the extension leaves this as it is.
        if (renderer->compiles_in_parallel)
            GL(GetProgramiv)(program->names[0], COMPLETION_STATUS, &is_done);
        if (is_done) {
            program->has_failed = jn_gl_finish_program(renderer, program) != 0;
        } else {
            renderer->compiling++;
        }
    }
}
