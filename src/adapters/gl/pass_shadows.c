/// Shadow maps, and how surfaces read them. One depth texture has four tiles, row by row from the
/// bottom: three for the sun's cascades, and one that four spots share.
#include "adapters/gl/renderer.h"

// clang-format off
static const char shadow_fragment[] = JN_GLSL(
    void main() {
        if (CUTS) read_surface();
    }
);

const char jn_glsl_cascades[] = JN_GLSL(
    // A two-sided surface is biased towards the sun, whichever side is seen.
    vec3 tilt_to_sun(vec3 normal) {
        vec3 tilt = to_sun_space(normal);
        return TWO_SIDED && !JELLY && tilt.z < 0.0 ? -tilt : tilt;
    }

    // Each column is the point in one cascade, from -1 to 1 on each axis.
    mat3 cascade_points(vec3 position, vec3 normal) {
        const vec3 SQUASH = vec3(1.0, 1.0, 1.0 / CASCADE_DEPTH);
        vec3 place = to_sun_space(position);
        // Normal-offset bias of a texel or two, against shadow acne.
        vec3 lift = tilt_to_sun(normal) * ((HIGH_QUALITY ? 3.0 : 3.6) / cascade_size);
        return mat3(((place - cascades[0].xyz) * cascades[0].w + lift) * SQUASH,
                    ((place - cascades[1].xyz) * cascades[1].w + lift) * SQUASH,
                    ((place - cascades[2].xyz) * cascades[2].w + lift) * SQUASH);
    }
);

const char jn_glsl_shadows[] = JN_GLSL(
    uniform sampler2DShadow shadow_map;

    // Compares with the depth that the surface's own plane has there, so that a wide filter needs
    // no bias that would part a shadow from its caster.
    float shadow_tap(vec3 point, vec2 slope, vec2 offset) {
        vec2 place = (point.xy + offset) / SHADOW_ATLAS_SIZE;
        return textureLod(shadow_map, vec3(place, point.z + dot(slope, offset)), 0.0);
    }

    // A tent four texels wide, from four bilinear taps. The point's X and Y are in texels.
    float narrow_filter(vec3 point, vec2 slope) {
        vec2 part = fract(point.xy + 0.5);
        vec2 low_weight = 3.0 - 2.0 * part;
        vec2 high_weight = 1.0 + 2.0 * part;
        vec2 low = (2.0 - part) / low_weight - 1.5 - part;
        vec2 high = part / high_weight + 0.5 - part;
        float sum = low_weight.x * low_weight.y * shadow_tap(point, slope, low);
        sum += high_weight.x * low_weight.y * shadow_tap(point, slope, vec2(high.x, low.y));
        sum += low_weight.x * high_weight.y * shadow_tap(point, slope, vec2(low.x, high.y));
        sum += high_weight.x * high_weight.y * shadow_tap(point, slope, high);
        return sum / 16.0;
    }

    // Four taps with no weights, which is a little blockier.
    float cheap_filter(vec3 point) {
        const vec3 STEP = vec3(0.6, -0.6, 0.0) / SHADOW_ATLAS_SIZE;
        point.xy *= 1.0 / SHADOW_ATLAS_SIZE;
        return 0.25 * (textureLod(shadow_map, point + STEP.xxz, 0.0) +
                       textureLod(shadow_map, point + STEP.xyz, 0.0) +
                       textureLod(shadow_map, point + STEP.yxz, 0.0) +
                       textureLod(shadow_map, point + STEP.yyz, 0.0));
    }

    float wide_filter(vec3 point, vec2 slope) {
        float sum = 0.0;
        for (int i = 0; i < 4; i++) {
            vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * 2.5;
            sum += narrow_filter(point + vec3(offset, dot(slope, offset)), slope);
        }
        return sum / 4.0;
    }

    float reach_of(vec3 point) {
        return max(max(abs(point.x), abs(point.y)), abs(point.z));
    }

    // The share of the sun that reaches this pixel.
    float sun_visibility() {
        const float DEPTHS = CASCADE_HEIGHT + CASCADE_DEPTH;
        // The cascades are blended by dithering, so that each pixel reads only one.
        float edge = 0.9 + 0.07 * pixel_noise();
        bool past_first = reach_of(first_cascade_point) > edge;
        bool past_second = past_first && reach_of(second_cascade_point) > edge;
        vec3 local = past_first ? second_cascade_point : first_cascade_point;
        local = past_second ? third_cascade_point : local;
        vec2 middle = past_first ? (past_second ? cascade_tiles.zw : cascade_tiles.xy) : vec2(0.5);
        vec3 point = vec3((local.xy * 0.5 + middle) * cascade_size,
                          CASCADE_HEIGHT / DEPTHS - local.z * (CASCADE_DEPTH / DEPTHS));
        float lit;
        if (HIGH_QUALITY) {
            vec3 tilt = tilt_to_sun(normalize(surface_normal));
            lit = wide_filter(point, tilt.xy / max(tilt.z, 0.2) * (2.0 / cascade_size / DEPTHS));
        } else {
            lit = cheap_filter(point);
        }
        // A pixel can lie this far out only in the last cascade, at whose edge shadows fade.
        float strength = clamp(49.75 - 50.0 * reach_of(local), 0.0, 1.0) * shadow_strength;
        return 1.0 + (lit - 1.0) * strength;
    }

    float spot_visibility(int spot, vec3 to_lamp, vec3 normal) {
        if (TWO_SIDED && !JELLY && dot(normal, to_lamp) < 0.0) normal = -normal;
        vec3 lifted = surface_position + normal * (2.2 * spot_texels[spot & 3] * length(to_lamp));
        vec4 projected = shadow_projections[3 + (spot & 3)] * vec4(lifted, 1.0);
        vec3 unit = projected.xyz / max(projected.w, 1e-6) * 0.5 + 0.5;
        float tile = 0.5 * cascade_size;
        vec2 inside = clamp(unit.xy * tile, 2.0, tile - 2.0);
        vec2 corner = cascade_size + vec2(spot & 1, spot >> 1) * tile;
        float lit = narrow_filter(vec3(corner + inside, unit.z), vec2(0.0));
        return max(abs(projected.x), abs(projected.y)) < projected.w ? lit : 1.0;
    }
);
// clang-format on

static const jn_gl_shader shader = JN_GL_MESH_SHADER(shadow_fragment);

void jn_gl_prepare_shadows(jn_gl_renderer *renderer) {
    int size = 2 * renderer->shadow_size;
    jn_gl_select_texture(renderer, JN_GL_SHADOW_TEXTURE);
    jn_gl_set_sampling(GL_LINEAR, GL_CLAMP_TO_EDGE);
    GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT,
                   GL_UNSIGNED_SHORT, NULL);

    const GLenum no_color = GL_NONE;
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_SHADOW_TARGET]);
    GL(FramebufferTexture2D)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                             renderer->textures[JN_GL_SHADOW_TEXTURE], 0);
    GL(DrawBuffers)(1, &no_color);
    GL(ReadBuffer)(GL_NONE);
    GL(PolygonOffset)(1, 2);
    jn_gl_check_target(renderer);
}

/// `index` is the shadow's among `shadow_projections`.
static void draw_tile(jn_gl_renderer *renderer, const jn_render_shadow *shadow, int index,
                      jn_gl_rect tile) {
    jn_gl_layer layer = {
        &shader, JN_GL_FEATURE(SILHOUETTE) | JN_GL_FEATURE(CASTING), {.x = (float)index}};
    jn_gl_set_viewport(tile);
    if (!renderer->is_preparing) jn_gl_clear(renderer, tile, GL_DEPTH_BUFFER_BIT);
    jn_gl_draw_solids(renderer, shadow->casters, &layer);
}

void jn_gl_draw_shadows(jn_gl_renderer *renderer) {
    const jn_render_view *view = renderer->view;
    if (view->cascade_count + view->spot_shadow_count == 0) return;
    int size = renderer->cascade_size;
    GL(BindFramebuffer)(GL_FRAMEBUFFER, renderer->targets[JN_GL_SHADOW_TARGET]);
    GL(Enable)(GL_POLYGON_OFFSET_FILL);
    for (int i = 0; i < (int)view->cascade_count; i++) {
        jn_gl_rect tile = {i % 2 * size, i / 2 * size, size, size};
        draw_tile(renderer, &view->cascades[i], i, tile);
    }
    for (int i = 0; i < (int)view->spot_shadow_count; i++) {
        int half = size / 2;
        jn_gl_rect tile = {size + i % 2 * half, size + i / 2 * half, half, half};
        draw_tile(renderer, &view->spot_shadows[i], JN_RENDER_MAX_CASCADES + i, tile);
    }
    GL(Disable)(GL_POLYGON_OFFSET_FILL);
}
