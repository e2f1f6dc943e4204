/// The GLSL that finds out what a surface is like at one pixel: from its instance, its maps, and
/// the game's own function. docs/graphics.md promises `Surface` and `read_texture` to games.
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_maps[] = JN_GLSL(
    uniform vec4 material[13]; // Two for each map; the emission and the cutoff; and more.

    // With the colour map alone, no pixel needs the mesh's own coordinates.
    const bool MAPS_AT_VERTEX = !(HAS_ROUGHNESS_MAP || HAS_NORMAL_MAP || HAS_OCCLUSION_MAP ||
                                  HAS_EMISSION_MAP || HAS_FUNCTION);

    vec2 map_uvs(vec4 uvs, int map) {
        vec2 uv = mix(uvs.xy, uvs.zw, material[2 * map + 1].z);
        return uv.x * material[2 * map].xy + uv.y * material[2 * map].zw + material[2 * map + 1].xy;
    }
);

const char jn_glsl_surface[] = JN_GLSL(
    struct Surface {
        highp vec3 position;
        highp vec3 local_position;
        highp vec2 uv;
        highp vec3 to_eye;
        highp float time;
        highp vec3 custom;

        highp vec3 color;
        highp float opacity;
        highp vec3 normal;
        highp float roughness;
        highp float metallic;
        highp vec3 emission;
        highp float occlusion;
    };
);

const char jn_glsl_material[] = JN_GLSL(
    in vec3 surface_position; // Relative to the camera.
    in vec3 surface_local;
    centroid in vec3 surface_normal;
    in vec3 surface_tangent;
    in vec3 surface_bitangent;
    in vec4 surface_uvs;
    centroid in vec4 surface_color;
    flat in vec4 surface_material; // Roughness, metallic, glow, opacity.
    flat in vec4 surface_custom; // The custom values, and the wash.
    in vec3 surface_ambient; // These three are for low quality.
    in vec3 surface_sky;
    in vec3 surface_fog;
    in vec3 first_cascade_point;
    in vec3 second_cascade_point;
    in vec3 third_cascade_point;

    uniform sampler2D color_map;
    uniform sampler2D roughness_map;
    uniform sampler2D normal_map;
    uniform sampler2D occlusion_map;
    uniform sampler2D emission_map;

    void surface(inout Surface s);

    vec4 read_texture(vec2 uv) {
        return HAS_COLOR_MAP ? texture(color_map, uv) : vec4(1.0);
    }

    vec2 map_point(int map) {
        return MAPS_AT_VERTEX ? surface_uvs.xy : map_uvs(surface_uvs, map);
    }

    vec3 along_surface(vec3 direction, vec3 normal) {
        direction /= max(length(direction), 1e-30);
        vec3 level = direction - normal * dot(direction, normal);
        return level / max(length(level), 1e-6);
    }

    vec3 bump(vec3 normal) {
        vec2 uv = map_point(2);
        vec3 tangent = surface_tangent;
        vec3 bitangent = surface_bitangent;
        if (!HAS_TANGENTS) {
            // The directions in which the image runs rightwards and upwards.
            vec2 uv_x = dFdx(uv);
            vec2 uv_y = dFdy(uv);
            vec3 step_x = dFdx(surface_position);
            vec3 step_y = dFdy(surface_position);
            float handedness = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
            tangent = (step_x * uv_y.y - step_y * uv_x.y) * handedness;
            bitangent = (step_x * uv_y.x - step_y * uv_x.x) * handedness;
        }
        vec3 lean = texture(normal_map, uv).xyz * 2.0 - 1.0;
        vec3 aside = along_surface(tangent, normal) * lean.x + along_surface(bitangent, normal) * lean.y;
        return normalize(aside * material[5].w + normal * max(lean.z, 1e-3));
    }

    void apply_maps(inout Surface s) {
        if (HAS_ROUGHNESS_MAP) {
            vec3 packed_values = texture(roughness_map, map_point(1)).rgb;
            s.roughness *= packed_values.g;
            s.metallic *= packed_values.b;
        }
        if (HAS_NORMAL_MAP) s.normal = bump(s.normal);
        if (HAS_OCCLUSION_MAP) {
            s.occlusion = mix(1.0, texture(occlusion_map, map_point(3)).r, material[7].w);
        }
        if (HAS_EMISSION_MAP) s.emission *= texture(emission_map, map_point(4)).rgb;
    }

    void apply_function(inout Surface s) {
        s.position = surface_position + camera_position.xyz;
        s.local_position = surface_local;
        s.uv = surface_uvs.xy;
        s.to_eye = -mix(normalize(surface_position), camera_forward.xyz, camera_position.w);
        s.time = scene_time;
        s.custom = surface_custom.xyz;
        surface(s);
        s.normal = normalize(s.normal);
        s.opacity = clamp(s.opacity, 0.0, 1.0);
        s.roughness = clamp(s.roughness, 0.0, 1.0);
        s.metallic = clamp(s.metallic, 0.0, 1.0);
    }

    // How much the normal differs from its neighbours'. Derivatives are undefined once a neighbour
    // has been discarded, so all of them are taken before that.
    vec3 normal_bend;

    // The result's opacity includes the instance's. Alpha-tested pixels are discarded here.
    Surface read_surface() {
        vec4 paint = surface_color;
        if (HAS_COLOR_MAP) {
            vec4 texel = texture(color_map, map_point(0));
            if (PREMULTIPLIED) texel = unpremultiply(texel);
            paint *= vec4(mix(texel.rgb, vec3(1.0), surface_custom.w), texel.a);
        }
        Surface s;
        s.color = paint.rgb;
        s.opacity = USES_ALPHA ? paint.a : 1.0;
        s.normal = normalize(surface_normal);
        if (FACETED) {
            vec3 seen_side = normalize(cross(dFdx(surface_position), dFdy(surface_position)));
            s.normal = gl_FrontFacing ? seen_side : -seen_side;
        }
        s.roughness = surface_material.x;
        s.metallic = surface_material.y;
        s.emission = POSED ? material[10].rgb : vec3(0.0);
        s.occlusion = 1.0;
        apply_maps(s);
        if (TWO_SIDED && !gl_FrontFacing) s.normal = -s.normal;
        if (HAS_FUNCTION) apply_function(s);
        if (BROKEN) {
            vec3 cell = floor(surface_local * 4.0 + 0.01);
            s.color = vec3(1.0, 0.0, 1.0) * mix(0.02, 1.0, mod(cell.x + cell.y + cell.z, 2.0));
        }
        if (HIGH_QUALITY) normal_bend = fwidth(s.normal);
        if (CUTS && s.opacity < material[10].w) discard;
        s.opacity = (CUTS ? 1.0 : s.opacity) * surface_material.w;
        return s;
    }
);
// clang-format on
