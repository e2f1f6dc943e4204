/// Decals. Each covers its box's outline on the screen, finds from the depths what lies within the
/// box, and lights its own paint there.
#include "adapters/gl/renderer.h"

// clang-format off
static const char decal_vertex[] = JN_GLSL(
    flat out vec3 decal_center; // Relative to the camera.
    flat out vec3 decal_x;      // A dot product with each gives -1 to 1 across the box.
    flat out vec3 decal_y;
    flat out vec3 decal_z;
    flat out vec4 decal_color;
    flat out float decal_glow;

    void main() {
        mat3 axes = mat3(top_right_glow.xyz, up_bottom_opacity.xyz, bottom_right_softness.xyz);
        decal_center = position_opacity.xyz - camera_position.xyz;
        decal_x = axes[0] / dot(axes[0], axes[0]);
        decal_y = axes[1] / dot(axes[1], axes[1]);
        decal_z = axes[2] / dot(axes[2], axes[2]);
        decal_color = vec4(decode_srgb(color_additive.rgb), position_opacity.w);
        decal_glow = top_right_glow.w;

        vec2 low = vec2(1.0);
        vec2 high = vec2(-1.0);
        for (int i = 0; i < 8; i++) {
            vec3 signs = vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0;
            vec4 projected = view_projection * vec4(decal_center + axes * signs, 1.0);
            bool is_behind = projected.w < 1e-4;
            low = min(low, is_behind ? vec2(-1.0) : projected.xy / projected.w);
            high = max(high, is_behind ? vec2(1.0) : projected.xy / projected.w);
        }
        gl_Position = vec4(clamp(mix(low, high, corner), -1.0, 1.0), 0.0, 1.0);
    }
);

// What the lighting reads of a mesh.
static const char decal_surface[] = JN_GLSL(
    vec3 surface_position;
    vec3 surface_normal;
    vec4 surface_material;
    vec3 surface_ambient;
    vec3 surface_sky;
    vec3 surface_fog;
    vec3 normal_bend;
    vec3 first_cascade_point;
    vec3 second_cascade_point;
    vec3 third_cascade_point;
);

static const char decal_fragment[] = JN_GLSL(
    uniform sampler2D color_map;
    flat in vec3 decal_center;
    flat in vec3 decal_x;
    flat in vec3 decal_y;
    flat in vec3 decal_z;
    flat in vec4 decal_color;
    flat in float decal_glow;

    vec2 image_step(vec3 offset) {
        return vec2(dot(offset, decal_x), -dot(offset, decal_y)) * 0.5;
    }

    vec4 read_paint(vec3 local, vec2 step_x, vec2 step_y) {
        vec2 blur = 2.0 * (abs(step_x) + abs(step_y)) + 1e-4;
        if (!HAS_COLOR_MAP) {
            float edge = max(blur.x + blur.y, 0.04);
            return vec4(vec3(1.0), 1.0 - smoothstep(1.0 - edge, 1.0, length(local.xy)));
        }
        vec4 texel = textureGrad(color_map, vec2(0.5, -0.5) * local.xy + 0.5, step_x, step_y);
        vec2 inside = min((1.0 - abs(local.xy)) / blur, 1.0);
        return unpremultiply(texel) * vec4(vec3(1.0), inside.x * inside.y);
    }

    void main() {
        mat3 to_world = mat3(normalize(camera_right.xyz), normalize(camera_up.xyz), -camera_forward.xyz);
        ivec2 texel = ivec2(gl_FragCoord.xy);
        vec3 point = point_at(texel);
        surface_position = to_world * point;
        vec3 local = (surface_position - decal_center) * mat3(decal_x, decal_y, decal_z);
        if (max(max(abs(local.x), abs(local.y)), abs(local.z)) >= 1.0) discard;

        // At the view's edge there is a neighbour on one side alone.
        texel = within_view(within_view(texel + 1) - 2) + 1;
        point = point_at(texel);
        vec3 across = to_world * slope_at(texel, point, ivec2(1, 0));
        vec3 upwards = to_world * slope_at(texel, point, ivec2(0, 1));
        surface_normal = normalize(cross(across, upwards));
        vec4 paint = decal_color * read_paint(local, image_step(across), image_step(upwards));
        // It fades where it would smear, and towards the ends of its box.
        paint.a *= smoothstep(0.1, 0.35, dot(surface_normal, normalize(decal_z)));
        paint.a *= 1.0 - smoothstep(0.75, 1.0, abs(local.z));

        surface_material = vec4(0.7, 0.0, decal_glow, 1.0);
        surface_fog = clear_sky(normalize(surface_position));
        normal_bend = vec3(0.0);
        mat3 points = cascade_points(surface_position, surface_normal);
        first_cascade_point = points[0];
        second_cascade_point = points[1];
        third_cascade_point = points[2];
        Surface s;
        s.color = paint.rgb;
        s.normal = surface_normal;
        s.roughness = surface_material.x;
        s.metallic = 0.0;
        s.emission = vec3(0.0);
        s.occlusion = 1.0;
        Shading shading = shade(s);
        pixel = vec4(show(shading, shading.body + shading.gloss), 1.0) * paint.a;
        effects = vec4(bloom_from(shading) * paint.a, 0.0);
    }
);
// clang-format on

static void draw(jn_gl_renderer *renderer, const jn_render_batch *unused) {
    static const jn_gl_shader shader = {
        .vertex.pieces = {jn_glsl_sprite_inputs, decal_vertex},
        .fragment.pieces = {jn_glsl_color, jn_glsl_depth, jn_glsl_surface, decal_surface,
                            JN_GLSL_LIGHTING, decal_fragment},
    };
    (void)unused;
    jn_render_batches decals = renderer->view->decals;
    jn_gl_copy_depth(renderer);
    jn_gl_set_raster(renderer, (jn_gl_raster){.blend = JN_GL_PREMULTIPLIED_COLOR});
    for (uint32_t i = 0; i < decals.count; i++) {
        const jn_render_batch *batch = &decals.items[i];
        jn_gl_features features = jn_gl_lighting_features(renderer) | JN_GL_FEATURE(FACETED) |
                                  JN_GL_WITH(HAS_COLOR_MAP, batch->paint.image);
        if (jn_gl_use_shader(renderer, &shader, features, (jn_gl_game_code){0}))
            jn_gl_draw_sprites(renderer, batch);
    }
}

const jn_render_technique jn_decal_technique = {.draw = draw};
