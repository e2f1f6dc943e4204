/// Particles, sprites, trails and text in the world.
#include "adapters/gl/renderer.h"

// clang-format off
const char jn_glsl_sprite_inputs[] = JN_GLSL(
    layout(location = 0) in vec2 corner;
    layout(location = 1) in vec4 position_opacity;
    layout(location = 2) in vec4 up_bottom_opacity;
    layout(location = 3) in vec4 top_right_glow;
    layout(location = 4) in vec4 bottom_right_softness;
    layout(location = 5) in vec4 color_additive;
    layout(location = 6) in vec4 uv_rect;
    layout(location = 7) in vec4 unlit_ribbon_fade;
);

static const char sprite_vertex[] = JN_GLSL(
    centroid out vec4 sprite_point; // From -1 to 1; then in its image.
    centroid out float sprite_opacity;
    flat out vec3 sprite_color;
    flat out vec4 sprite_light; // w: 1 if it is unlit
    flat out vec4 sprite_style; // Glow, softness, additive, and the depth over which it fades.

    void main() {
        vec2 signs = corner * 2.0 - 1.0;
        vec3 center = position_opacity.xyz - camera_position.xyz;
        vec3 right = mix(bottom_right_softness.xyz, top_right_glow.xyz, corner.y);
        vec3 place = center + right * signs.x + up_bottom_opacity.xyz * signs.y;
        // A little nearer, so that one that lies on a surface shows.
        place -= mix(place * 0.002, camera_forward.xyz * lens.y * 0.002, camera_position.w);
        gl_Position = view_projection * vec4(place, 1.0);

        sprite_point = vec4(signs.x, signs.y * (1.0 - unlit_ribbon_fade.y),
                            uv_rect.xy + uv_rect.zw * vec2(corner.x, 1.0 - corner.y));
        sprite_opacity =
            mix(up_bottom_opacity.w, position_opacity.w, corner.y) * (1.0 - fog_at(center));
        sprite_color = decode_srgb(color_additive.rgb);
        sprite_style = vec4(top_right_glow.w, bottom_right_softness.w, color_additive.w,
                            unlit_ribbon_fade.z);
        vec3 daylight = min(ambient_light(vec3(0.0, 1.0, 0.0)) + 0.7 * sun_color.rgb, 1.0);
        float shining = max(max(sprite_style.z, unlit_ribbon_fade.x), min(sprite_style.x, 1.0));
        sprite_light = vec4(mix(daylight, vec3(1.0), shining), unlit_ribbon_fade.x);
    }
);

static const char sprite_fragment[] = JN_GLSL(
    uniform sampler2D color_map;
    uniform sampler2D glyph_map;
    centroid in vec4 sprite_point;
    centroid in float sprite_opacity;
    flat in vec3 sprite_color;
    flat in vec4 sprite_light;
    flat in vec4 sprite_style;

    float dot_coverage() {
        float reach = length(sprite_point.xy);
        float edge = max(sprite_style.y, 1.5 * fwidth(reach) + 1e-5);
        return 1.0 - smoothstep(1.0 - edge, 1.0, reach);
    }

    float glyph_coverage() {
        vec2 texel = sprite_point.zw;
        float field = textureLod(glyph_map, texel / vec2(textureSize(glyph_map, 0)), 0.0).r * 255.0;
        float reach = 128.0 / ATLAS_SLOPE;
        float pixel_texels = clamp(0.7 * length(fwidth(texel)), 1e-3, reach);
        float growth = min(sprite_style.y, reach - 0.5 * pixel_texels);
        return clamp(((field - 128.0) / ATLAS_SLOPE + growth) / pixel_texels + 0.5, 0.0, 1.0);
    }

    void main() {
        vec4 paint = vec4(sprite_color, sprite_opacity);
        if (HAS_COLOR_MAP) {
            paint *= unpremultiply(texture(color_map, sprite_point.zw));
        } else {
            paint.a *= GLYPHS ? glyph_coverage() : dot_coverage();
        }
        if (SOFT && sprite_style.w > 0.0) {
            float gap = depth_at(ivec2(gl_FragCoord.xy)) - linear_depth(gl_FragCoord.z);
            paint.a *= smoothstep(0.0, sprite_style.w, gap);
        }
        vec3 emission = paint.rgb * sprite_style.x;
        vec3 light = paint.rgb * sprite_light.rgb + 0.25 * emission;
        vec3 shown = mix(to_display(light), encode_srgb(min(light, 1.0)), sprite_light.w);
        float cover = paint.a * (1.0 - sprite_style.z);
        pixel = vec4(shown * paint.a, cover);
        effects = vec4(encode_bloom(emission, vec3(0.0)) * paint.a, cover);
    }
);
// clang-format on

void jn_gl_draw_sprites(jn_gl_renderer *renderer, const jn_render_batch *batch) {
    enum { SPRITE_ROWS = sizeof(jn_render_sprite) / sizeof(jn_render_row) };
    const jn_frame *frame = renderer->frame;
    GLuint buffer = renderer->buffers[JN_GL_SPRITE_BUFFER];
    if (renderer->sprites_frame == 0)
        jn_gl_prepare_quads(renderer, JN_GL_SPRITE_ARRAY, SPRITE_ROWS);
    if (renderer->sprites_frame != renderer->frame_number)
        jn_gl_stream(buffer, frame->sprites, frame->sprite_count * sizeof *frame->sprites);
    renderer->sprites_frame = renderer->frame_number;

    if (batch->paint.image) {
        jn_sampler sampler = {
            .magnify = batch->paint.pixelated ? JN_FILTER_NEAREST : JN_FILTER_SMOOTH,
            .wrap_u = JN_WRAP_CLAMP,
            .wrap_v = batch->paint.repeats ? JN_WRAP_REPEAT : JN_WRAP_CLAMP,
        };
        jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT, batch->paint.image, &sampler,
                         JN_GL_DECODES_SRGB | JN_GL_PREMULTIPLIES);
    }
    GL(BindVertexArray)(renderer->arrays[JN_GL_SPRITE_ARRAY]);
    GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
    jn_gl_draw_quads(renderer, SPRITE_ROWS, batch->first, batch->count);
}

static bool any_is_soft(const jn_frame *frame, const jn_render_batch *batch) {
    for (uint32_t i = batch->first; i < batch->first + batch->count; i++) {
        if (frame->sprites[i].fade_depth > 0) return true;
    }
    return false;
}

static void draw(jn_gl_renderer *renderer, const jn_render_batch *batch) {
    static const jn_gl_shader shader = {
        .vertex.pieces = {jn_glsl_sprite_inputs, JN_GLSL_SKY_LIGHT, sprite_vertex},
        .fragment.pieces = {jn_glsl_color, jn_glsl_world_outputs, jn_glsl_depth, sprite_fragment},
    };
    // Copying the depths in mid-frame is too dear for the tiled GPUs that get low quality.
    bool soft = renderer->high_quality && any_is_soft(renderer->frame, batch);
    if (soft) jn_gl_copy_depth(renderer);
    jn_gl_features features = JN_GL_WITH(HAS_COLOR_MAP, batch->paint.image) |
                              JN_GL_WITH(GLYPHS, batch->paint.glyphs) | JN_GL_WITH(SOFT, soft) |
                              JN_GL_WITH(HAS_PANORAMA, renderer->frame->techniques.panorama);
    const jn_gl_resource *program =
        jn_gl_use_shader(renderer, &shader, features, (jn_gl_game_code){0});
    if (!program || ((program->features ^ features) & JN_GL_FEATURE(HAS_COLOR_MAP))) return;
    jn_gl_set_raster(renderer,
                     (jn_gl_raster){.tests_depth = true, .blend = JN_GL_PREMULTIPLIED_COLOR});
    jn_gl_draw_sprites(renderer, batch);
}

const jn_render_technique jn_sprite_technique = {.draw = draw};
