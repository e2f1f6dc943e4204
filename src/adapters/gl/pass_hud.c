/// The HUD's rounded rectangles, glyphs and images, in one draw for each change of image.
#include "adapters/gl/renderer.h"

// clang-format off
static const char hud_vertex[] = JN_GLSL(
    layout(location = 0) in vec2 corner;
    layout(location = 1) in vec4 position_size;
    layout(location = 2) in vec4 atlas_position_size;
    layout(location = 3) in vec4 color_opacity;
    layout(location = 4) in vec3 gradient;
    layout(location = 5) in vec4 rounding_blur_ring_angle;
    layout(location = 6) in vec4 clip_position_size;
    out vec4 clip_depths; // How far inside each of the clip's four edges.
    out vec2 quad_point; // In pixels from the top left corner.
    out vec4 quad_color;
    flat out vec2 quad_size;
    flat out vec3 quad_edge;
    flat out vec4 quad_atlas;

    void main() {
        // A rectangle needs room for its soft edge; a glyph's is in the atlas.
        float margin = atlas_position_size.z != 0.0 ? 0.0 : 1.0 + rounding_blur_ring_angle.y;
        quad_point = corner * (position_size.zw + 2.0 * margin) - margin;
        quad_color = color_opacity + vec4(gradient * corner.y, 0.0);
        quad_size = position_size.zw;
        quad_edge = rounding_blur_ring_angle.xyz;
        quad_atlas = atlas_position_size;
        vec2 point = position_size.xy + quad_point;
        float angle = rounding_blur_ring_angle.w;
        if (angle != 0.0) {
            vec2 arm = quad_point - 0.5 * quad_size;
            point += mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * arm - arm;
        }
        vec2 in_clip = point - clip_position_size.xy;
        clip_depths = clip_position_size.z > 0.0 ? vec4(in_clip, clip_position_size.zw - in_clip) : vec4(1.0);
        vec2 clip = point / screen_size * 2.0 - 1.0;
        gl_Position = vec4(clip.x, -clip.y, 0.0, 1.0);
    }
);

static const char hud_fragment[] = JN_GLSL(
    uniform sampler2D glyph_map;
    uniform sampler2D color_map;
    uniform vec4 material[1]; // x: 1 if the quads show an image
    in vec4 clip_depths;
    in vec2 quad_point;
    in vec4 quad_color;
    flat in vec2 quad_size;
    flat in vec3 quad_edge;
    flat in vec4 quad_atlas;
    out vec4 pixel;

    // Each depth_in_ function gives a signed distance in pixels, positive inside.
    float depth_in_rectangle(float rounding) {
        float radius = min(rounding, 0.5 * min(quad_size.x, quad_size.y));
        vec2 beyond = abs(quad_point - 0.5 * quad_size) - 0.5 * quad_size + radius;
        return radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    }

    float depth_in_glyph(vec2 texel, float growth) {
        float field = textureLod(glyph_map, texel / vec2(textureSize(glyph_map, 0)), 0.0).r * 255.0;
        float pixels_per_step = quad_size.y / quad_atlas.w / ATLAS_SLOPE;
        // An outline wider than the distance field's range would fill the whole quad.
        return (field - 128.0) * pixels_per_step + min(growth, 128.0 * pixels_per_step - 0.5);
    }

    void main() {
        vec2 source = quad_atlas.xy + quad_point / max(quad_size, 1e-6) * quad_atlas.zw;
        vec4 color = quad_color;
        bool shows_image = material[0].x > 0.0;
        if (shows_image) color *= unpremultiply(texture(color_map, source));
        bool is_glyph = !shows_image && quad_atlas.z > 0.0;
        float depth = is_glyph ? depth_in_glyph(source, quad_edge.x) : depth_in_rectangle(quad_edge.x);
        if (quad_edge.z > 0.0) depth = min(depth, quad_edge.z - depth);
        float coverage = clamp(depth + 0.5, 0.0, min(min(quad_size.x, quad_size.y), 1.0));
        if (quad_edge.y > 0.0) coverage = smoothstep(-quad_edge.y, quad_edge.y, depth);
        if (any(lessThan(clip_depths, vec4(0.0)))) coverage = 0.0;
        pixel = vec4(color.rgb, 1.0) * (color.a * coverage);
    }
);
// clang-format on

const jn_gl_shader jn_gl_hud_shader = {
    .vertex.pieces = {hud_vertex},
    .fragment.pieces = {jn_glsl_color, hud_fragment},
    .is_essential = true,
};

enum { QUAD_ATTRIBUTES = 6 };

static void upload_texels(const uint8_t *texels, int width, int height) {
    GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, texels);
}

void jn_gl_prepare_hud(const jn_gl_renderer *renderer) {
    const uint8_t blank = 0;
    jn_gl_select_texture(renderer, JN_GL_GLYPH_TEXTURE);
    jn_gl_set_sampling(GL_LINEAR, GL_CLAMP_TO_EDGE);
    upload_texels(&blank, 1, 1);
    jn_gl_prepare_quads(renderer, JN_GL_QUAD_ARRAY, QUAD_ATTRIBUTES);
}

void jn_gl_upload_atlas(jn_gl_renderer *renderer) {
    const jn_render_atlas *atlas = &renderer->frame->hud.atlas;
    if (!atlas->texels || (renderer->has_atlas && renderer->atlas_id == atlas->id)) return;
    jn_gl_select_texture(renderer, JN_GL_GLYPH_TEXTURE);
    if (!renderer->has_atlas || renderer->atlas_id != atlas->earlier_id) {
        upload_texels(atlas->texels, atlas->width, atlas->height);
    } else if (atlas->changed_rows > 0) {
        const uint8_t *rows = atlas->texels + (ptrdiff_t)atlas->first_changed_row * atlas->width;
        GL(TexSubImage2D)(GL_TEXTURE_2D, 0, 0, atlas->first_changed_row, atlas->width,
                          atlas->changed_rows, GL_RED, GL_UNSIGNED_BYTE, rows);
    }
    renderer->has_atlas = true;
    renderer->atlas_id = atlas->id;
}

static void draw_quads(jn_gl_renderer *renderer, uint32_t first, uint32_t count) {
    size_t stride = sizeof(jn_render_quad);
    size_t start = first * stride;
    jn_gl_point_attribute(1, 4, stride, start + offsetof(jn_render_quad, position));
    jn_gl_point_attribute(2, 4, stride, start + offsetof(jn_render_quad, atlas_position));
    jn_gl_point_attribute(3, 4, stride, start + offsetof(jn_render_quad, color));
    jn_gl_point_attribute(4, 3, stride, start + offsetof(jn_render_quad, gradient));
    jn_gl_point_attribute(5, 4, stride, start + offsetof(jn_render_quad, rounding));
    jn_gl_point_attribute(6, 4, stride, start + offsetof(jn_render_quad, clip_position));
    GL(DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    renderer->draw_calls++;
    renderer->triangles += 2 * count;
}

void jn_gl_draw_hud(jn_gl_renderer *renderer) {
    static const jn_sampler sampler = {.wrap_u = JN_WRAP_CLAMP, .wrap_v = JN_WRAP_CLAMP};
    const jn_render_hud *hud = &renderer->frame->hud;
    if (hud->quad_count == 0) return;
    const jn_gl_resource *program =
        jn_gl_use_shader(renderer, &jn_gl_hud_shader, 0, (jn_gl_game_code){0});
    if (!program) return;
    jn_gl_stream(renderer->buffers[JN_GL_QUAD_BUFFER], hud->quads,
                 hud->quad_count * sizeof *hud->quads);
    jn_gl_set_raster(renderer, (jn_gl_raster){.blend = JN_GL_PREMULTIPLIED});
    GL(BindVertexArray)(renderer->arrays[JN_GL_QUAD_ARRAY]);
    // Browsers complain of a sampler with no texture, even one that is not read.
    jn_gl_bind_texture(JN_GL_FIRST_IMAGE_UNIT, renderer->textures[JN_GL_GLYPH_TEXTURE]);
    for (uint32_t first = 0, end = 0; first < hud->quad_count; first = end) {
        const jn_image *image = hud->quads[first].image;
        while (end < hud->quad_count && hud->quads[end].image == image)
            end++;
        if (image)
            jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT, image, &sampler,
                             JN_GL_PREMULTIPLIES);
        jn_gl_set_values(program, &(jn_render_row){.x = image ? 1 : 0}, sizeof(jn_render_row));
        draw_quads(renderer, first, end - first);
    }
}
