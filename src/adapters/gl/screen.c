/// A rectangle over the whole target, for the passes that shade every pixel.
#include "adapters/gl/renderer.h"
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_screen_vertex[] = JN_GLSL(
    layout(location = 0) in vec2 corner;
    out vec2 screen_point; // From 0 to 1.

    void main() {
        screen_point = corner;
        gl_Position = vec4(corner * 2.0 - 1.0, 1.0, 1.0);
    }
);
// clang-format on

void jn_gl_prepare_screen(const jn_gl_renderer *renderer) {
    const jn_vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    GL(BindVertexArray)(renderer->arrays[JN_GL_SCREEN_ARRAY]);
    GL(BindBuffer)(GL_ARRAY_BUFFER, renderer->buffers[JN_GL_CORNER_BUFFER]);
    GL(BufferData)(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    jn_gl_enable_attribute(0, false);
    jn_gl_point_attribute(0, 2, sizeof(jn_vec2), 0);
}

void jn_gl_prepare_quads(const jn_gl_renderer *renderer, int array, GLuint count) {
    GL(BindVertexArray)(renderer->arrays[array]);
    GL(BindBuffer)(GL_ARRAY_BUFFER, renderer->buffers[JN_GL_CORNER_BUFFER]);
    jn_gl_enable_attribute(0, false);
    jn_gl_point_attribute(0, 2, sizeof(jn_vec2), 0);
    for (GLuint location = 1; location <= count; location++)
        jn_gl_enable_attribute(location, true);
}

void jn_gl_point_quads(GLuint count, size_t first) {
    const size_t row = 4 * sizeof(float);
    for (GLuint i = 0; i < count; i++)
        jn_gl_point_attribute(1 + i, 4, count * row, (first * count + i) * row);
}

void jn_gl_draw_fullscreen(jn_gl_renderer *renderer, jn_gl_program program) {
    jn_gl_use_program(renderer, renderer->programs[program]);
    GL(BindVertexArray)(renderer->arrays[JN_GL_SCREEN_ARRAY]);
    GL(DrawArrays)(GL_TRIANGLE_STRIP, 0, 4);
    renderer->draw_calls++;
    renderer->triangles += 2;
}
