/// Small changes of GL state that the passes share.
#include "adapters/gl/renderer.h"

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled) {
        GL(Enable)(capability);
    } else {
        GL(Disable)(capability);
    }
}

void jn_gl_reset_state(jn_gl_renderer *renderer) {
    renderer->state = (jn_gl_state){0};
    GL(Disable)(GL_DEPTH_TEST);
    GL(Disable)(GL_BLEND);
    GL(Disable)(GL_CULL_FACE);
    GL(DepthMask)(GL_FALSE);
    GL(FrontFace)(GL_CCW);
    GL(UseProgram)(0);
}

static void set_blend(jn_gl_blend blend) {
    set_enabled(GL_BLEND, blend != JN_GL_REPLACE);
    if (blend == JN_GL_MULTIPLY) {
        GL(BlendFuncSeparate)(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    } else if (blend != JN_GL_REPLACE) {
        GLenum own_alpha = blend == JN_GL_PREMULTIPLIED ? GL_ONE : GL_ZERO;
        GL(BlendFuncSeparate)(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, own_alpha, GL_ONE_MINUS_SRC_ALPHA);
    }
}

static void set_culled(GLenum culled) {
    set_enabled(GL_CULL_FACE, culled != GL_NONE);
    if (culled != GL_NONE) GL(CullFace)(culled);
}

void jn_gl_set_raster(jn_gl_renderer *renderer, jn_gl_raster raster) {
    jn_gl_raster *now = &renderer->state.raster;
    if (raster.tests_depth != now->tests_depth) set_enabled(GL_DEPTH_TEST, raster.tests_depth);
    if (raster.blend != now->blend) set_blend(raster.blend);
    if (raster.culled != now->culled) set_culled(raster.culled);
    jn_gl_write_depth(renderer, raster.writes_depth);
    *now = raster;
}

void jn_gl_write_depth(jn_gl_renderer *renderer, bool writes) {
    if (writes != renderer->state.raster.writes_depth) GL(DepthMask)(writes);
    renderer->state.raster.writes_depth = writes;
}

void jn_gl_set_winding(jn_gl_renderer *renderer, bool clockwise) {
    if (clockwise != renderer->state.clockwise) GL(FrontFace)(clockwise ? GL_CW : GL_CCW);
    renderer->state.clockwise = clockwise;
}

void jn_gl_use_program(jn_gl_renderer *renderer, GLuint program) {
    if (program != renderer->state.program) GL(UseProgram)(program);
    renderer->state.program = program;
}

void jn_gl_bind_texture(int unit, GLuint texture) {
    GL(ActiveTexture)(GL_TEXTURE0 + (GLenum)unit);
    GL(BindTexture)(GL_TEXTURE_2D, texture);
}

void jn_gl_select_texture(const jn_gl_renderer *renderer, jn_gl_texture texture) {
    jn_gl_bind_texture((int)texture, renderer->textures[texture]);
}

void jn_gl_set_sampling(GLint filter, GLint wrap) {
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

void jn_gl_set_viewport(jn_gl_rect rect) {
    GL(Viewport)(rect.x, rect.y, rect.width, rect.height);
}

void jn_gl_clear(jn_gl_renderer *renderer, jn_gl_rect rect, GLbitfield buffers) {
    jn_gl_write_depth(renderer, true);
    GL(Enable)(GL_SCISSOR_TEST);
    GL(Scissor)(rect.x, rect.y, rect.width, rect.height);
    GL(Clear)(buffers);
    GL(Disable)(GL_SCISSOR_TEST);
}

void jn_gl_stream(GLuint buffer, const void *data, size_t size) {
    GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
    GL(BufferData)(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

void jn_gl_enable_attribute(GLuint location, bool per_instance) {
    GL(EnableVertexAttribArray)(location);
    GL(VertexAttribDivisor)(location, per_instance);
}

void jn_gl_point_attribute(GLuint location, int floats, size_t stride, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
    const void *start = (const void *)offset;
    GL(VertexAttribPointer)(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, start);
}

bool jn_gl_is_lost(const jn_gl_renderer *renderer) {
    return !GL(IsBuffer)(renderer->buffers[JN_GL_CORNER_BUFFER]);
}
