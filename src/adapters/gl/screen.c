/// Quads: over the whole viewport, for the passes that shade every pixel, and in instances.
#include "adapters/gl/renderer.h"

// clang-format off
const char jn_glsl_screen_vertex[] = JN_GLSL(
    layout(location = 0) in vec2 corner;
    out vec2 screen_point; // From 0 to 1.

    void main() {
        screen_point = corner;
        gl_Position = vec4(corner * 2.0 - 1.0, 1.0, 1.0);
    }
);

const char jn_glsl_view_ray[] = JN_GLSL(
    in vec2 screen_point;

    vec3 view_ray() {
        vec2 view = screen_point * 2.0 - 1.0;
        return normalize(camera_forward.xyz + camera_right.xyz * view.x + camera_up.xyz * view.y);
    }
);

const char jn_glsl_depth[] = JN_GLSL(
    uniform highp sampler2D depth_map;

    // From what the depth buffer stores to metres ahead of the camera.
    float linear_depth(float stored) {
        // This form avoids `far - near`, which rounds to `far` for a distant far plane.
        float in_perspective = lens.z / (1.0 - stored + stored * lens.z / lens.w);
        return mix(in_perspective, mix(lens.z, lens.w, stored), camera_position.w);
    }

    ivec2 within_view(ivec2 texel) {
        return clamp(texel, ivec2(view_rect.xy), ivec2(view_rect.xy + view_rect.zw) - 1);
    }

    float depth_at(ivec2 texel) {
        return linear_depth(texelFetch(depth_map, within_view(texel), 0).r);
    }

    // The metres that half the view's height spans, at that depth.
    float half_view_at(float depth) {
        return lens.y * mix(depth, 1.0, camera_position.w);
    }

    // In the camera's own space.
    vec3 point_at(ivec2 texel) {
        float depth = depth_at(texel);
        vec2 place = (2.0 * (vec2(texel) - view_rect.xy) + 1.0) / view_rect.zw - 1.0;
        return vec3(place * lens.xy * mix(depth, 1.0, camera_position.w), -depth);
    }

    // The position's derivative, towards the neighbour more likely on the same surface.
    vec3 slope_at(ivec2 texel, vec3 point, ivec2 axis) {
        vec3 ahead = point_at(texel + axis) - point;
        vec3 behind = point - point_at(texel - axis);
        return abs(ahead.z) < abs(behind.z) ? ahead : behind;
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

void jn_gl_draw_quads(jn_gl_renderer *renderer, GLuint rows, size_t first, uint32_t count) {
    const size_t row = sizeof(jn_render_row);
    for (GLuint i = 0; i < rows; i++)
        jn_gl_point_attribute(1 + i, 4, rows * row, (first * rows + i) * row);
    GL(DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    renderer->draw_calls++;
    renderer->triangles += 2 * count;
}

void jn_gl_cover_viewport(jn_gl_renderer *renderer) {
    GL(BindVertexArray)(renderer->arrays[JN_GL_SCREEN_ARRAY]);
    GL(DrawArrays)(GL_TRIANGLE_STRIP, 0, 4);
    renderer->draw_calls++;
    renderer->triangles += 2;
}

void jn_gl_draw_fullscreen(jn_gl_renderer *renderer, const jn_gl_shader *shader) {
    if (jn_gl_use_shader(renderer, shader, 0, (jn_gl_game_code){0})) jn_gl_cover_viewport(renderer);
}
