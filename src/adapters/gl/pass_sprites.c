/// Particles, as squares that face the camera.
#include "adapters/gl/renderer.h"
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_sprite_vertex[] = JN_GLSL(
    layout(location = 0) in vec2 corner;
    layout(location = 1) in vec4 position_size;
    layout(location = 2) in vec4 color_opacity;
    layout(location = 3) in vec4 angle_glow_softness_additive;
    out vec2 sprite_point; // From -1 to 1.
    flat out vec4 sprite_color;
    flat out vec3 sprite_light;
    flat out vec3 sprite_style; // Glow, softness, additive.

    void main() {
        float angle = angle_glow_softness_additive.x;
        sprite_point = corner * 2.0 - 1.0;
        vec2 offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * sprite_point;
        vec3 center = position_size.xyz - camera_position.xyz;
        vec3 aside = normalize(camera_right.xyz) * offset.x + normalize(camera_up.xyz) * offset.y;
        gl_Position = view_projection * vec4(center + aside * (0.5 * position_size.w), 1.0);

        sprite_style = angle_glow_softness_additive.yzw;
        sprite_color = vec4(decode_srgb(color_opacity.rgb), color_opacity.a * (1.0 - fog_at(center)));
        vec3 daylight = min(ambient_up.rgb + 0.7 * sun_color.rgb, 1.0);
        sprite_light = mix(daylight, vec3(1.0), max(sprite_style.z, min(sprite_style.x, 1.0)));
    }
);

const char jn_glsl_sprite_fragment[] = JN_GLSL(
    uniform sampler2D color_map;
    in vec2 sprite_point;
    flat in vec4 sprite_color;
    flat in vec3 sprite_light;
    flat in vec3 sprite_style;

    vec4 read_dot() {
        float reach = length(sprite_point);
        float edge = max(sprite_style.y, 1.5 * fwidth(reach) + 1e-5);
        return vec4(vec3(1.0), 1.0 - smoothstep(1.0 - edge, 1.0, reach));
    }

    void main() {
        vec2 uv = vec2(0.5, -0.5) * sprite_point + 0.5;
        vec4 paint = sprite_color * (HAS_IMAGE ? texture(color_map, uv) : read_dot());
        vec3 emission = paint.rgb * sprite_style.x;
        float cover = paint.a * (1.0 - sprite_style.z);
        pixel = vec4(to_display(paint.rgb * sprite_light + 0.25 * emission) * paint.a, cover);
        effects = vec4(encode_bloom(emission, vec3(0.0)) * paint.a, cover);
    }
);
// clang-format on

enum { SPRITE_ROWS = sizeof(jn_render_sprite) / sizeof(jn_render_row) };

void jn_gl_prepare_sprites(const jn_gl_renderer *renderer) {
    jn_gl_prepare_quads(renderer, JN_GL_SPRITE_ARRAY, SPRITE_ROWS);
}

void jn_gl_draw_sprites(jn_gl_renderer *renderer, const jn_frame *frame) {
    const jn_sampler clamped = {.wrap_u = JN_WRAP_CLAMP, .wrap_v = JN_WRAP_CLAMP};
    if (frame->sprite_count == 0) return;
    GL(BindVertexArray)(renderer->arrays[JN_GL_SPRITE_ARRAY]);
    jn_gl_stream(renderer->buffers[JN_GL_SPRITE_BUFFER], frame->sprites,
                 frame->sprite_count * sizeof *frame->sprites);
    jn_gl_set_raster(renderer,
                     (jn_gl_raster){.tests_depth = true, .blend = JN_GL_PREMULTIPLIED_COLOR});
    size_t first = 0;
    for (uint32_t i = 0; i < frame->sprite_run_count; i++) {
        const jn_render_sprite_run *run = &frame->sprite_runs[i];
        if (run->image)
            jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT, run->image, &clamped, true);
        jn_gl_use_program(
            renderer, renderer->programs[run->image ? JN_GL_SPRITE_PROGRAM : JN_GL_DOT_PROGRAM]);
        jn_gl_point_quads(SPRITE_ROWS, first);
        GL(DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)run->count);
        first += run->count;
        renderer->draw_calls++;
        renderer->triangles += 2 * run->count;
    }
}
