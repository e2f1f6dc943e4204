/// The GLSL that morphs, poses and places a mesh's vertices. docs/graphics.md promises `Vertex`
/// to games.
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_instance[] = JN_GLSL(
    layout(location = 0) in vec3 vertex_position;
    layout(location = 1) in vec3 vertex_normal;
    layout(location = 2) in vec3 vertex_color;
    layout(location = 3) in vec2 vertex_uv;
    layout(location = 4) in vec4 position_roughness;
    layout(location = 5) in vec4 rotation;
    layout(location = 6) in vec4 scale_metallic;
    layout(location = 7) in vec4 color_opacity;
    layout(location = 8) in vec4 core_rounding;
    layout(location = 9) in vec4 tiling_glow_row;
    layout(location = 10) in vec3 second_uv_alpha;
    layout(location = 11) in vec4 vertex_tangent;
    layout(location = 12) in vec4 vertex_joints;
    layout(location = 13) in vec4 vertex_weights;

    uniform highp sampler2D row_map;
    uniform highp sampler2D morph_map;

    struct Corner {
        highp vec3 position;
        highp vec3 normal;
        highp vec3 tangent;
        highp vec3 bitangent;
    };

    vec4 read_row(float row) {
        return texelFetch(row_map, ivec2(int(row) & 1023, int(row) >> 10), 0);
    }

    void morph(inout Corner corner, float first, float count) {
        for (float i = 0.0; i < count; i++) {
            vec2 target_weight = read_row(first + i).xy;
            int index = int(target_weight.x) * int(material[11].x) + gl_VertexID;
            ivec2 place = ivec2((index & 1023) * 2, index >> 10);
            corner.position += texelFetch(morph_map, place, 0).xyz * target_weight.y;
            corner.normal += texelFetch(morph_map, place + ivec2(1, 0), 0).xyz * target_weight.y;
        }
    }

    // Returns the matrix transposed, so multiply as `vector * matrix`.
    mat3x4 read_matrix(float row) {
        return mat3x4(read_row(row), read_row(row + 1.0), read_row(row + 2.0));
    }

    void pose(inout Corner corner, float first, float skinned) {
        mat3x4 matrix;
        if (SKINNED) {
            vec4 rows = first + 3.0 * vertex_joints * skinned;
            matrix = read_matrix(rows.x) * vertex_weights.x + read_matrix(rows.y) * vertex_weights.y +
                     read_matrix(rows.z) * vertex_weights.z + read_matrix(rows.w) * vertex_weights.w;
        } else {
            matrix = read_matrix(first);
        }
        corner.position = vec4(corner.position, 1.0) * matrix;
        mat3 turn = mat3(matrix);
        corner.tangent *= turn;
        corner.bitangent *= turn;
        // The cofactors keep a normal perpendicular to its surface under any scale or shear.
        mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
        corner.normal *= cofactors * (dot(turn[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    }

    // The morphed and skinned vertex, in object space.
    Corner shape_vertex() {
        Corner corner;
        corner.position = vertex_position * core_rounding.xyz + vertex_normal * core_rounding.w;
        corner.normal = vertex_normal;
        corner.tangent = HAS_TANGENTS ? vertex_tangent.xyz : vec3(0.0);
        corner.bitangent = HAS_TANGENTS ? cross(vertex_normal, corner.tangent) * vertex_tangent.w
                                        : vec3(0.0);
        if (POSED) {
            vec4 extras = read_row(tiling_glow_row.w + 1.0);
            if (MORPHED) morph(corner, extras.y, extras.z);
            pose(corner, extras.x, extras.w);
        }
        return corner;
    }

    vec3 rotate(vec3 v) {
        return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
    }

    // The vertex in world space, relative to the camera.
    Corner place_vertex(Corner corner) {
        vec3 scale = scale_metallic.xyz;
        vec3 origin = position_roughness.xyz - camera_position.xyz;
        vec3 normal = corner.normal * (step(0.0, scale) * 2.0 - 1.0) / max(abs(scale), 1e-9);
        return Corner(rotate(corner.position * scale) + origin, rotate(normalize(normal)),
                      rotate(corner.tangent * scale), rotate(corner.bitangent * scale));
    }
);

const char jn_glsl_surface_vertex[] = JN_GLSL(
    out vec3 surface_position;
    out vec3 surface_local;
    // A multisampled pixel's middle may lie outside its triangle, where these would be nonsense.
    // UVs are not centroid, since their derivatives would then show each triangle's edge.
    centroid out vec3 surface_normal;
    out vec3 surface_tangent;
    out vec3 surface_bitangent;
    out vec4 surface_uvs;
    centroid out vec4 surface_color;
    flat out vec4 surface_material;
    flat out vec4 surface_custom;
    out vec3 surface_ambient;
    out vec3 surface_sky;
    out vec3 surface_fog;
    out vec3 first_cascade_point;
    out vec3 second_cascade_point;
    out vec3 third_cascade_point;

    struct Vertex {
        highp vec3 local_position;
        highp vec3 origin;
        highp float time;
        highp vec3 custom;

        highp vec3 position;
        highp vec3 normal;
        highp vec2 uv;
        highp vec3 color;
    };

    void vertex(inout Vertex v);

    void describe_vertex(Corner shaped, Corner placed) {
        surface_local = shaped.position * scale_metallic.xyz;
        surface_normal = placed.normal;
        surface_tangent = placed.tangent;
        surface_bitangent = placed.bitangent;
        surface_uvs = vec4(vertex_uv * tiling_glow_row.xy, POSED ? second_uv_alpha.xy : vec2(0.0));
        surface_custom =
            POSED || HAS_FUNCTION || HAS_VERTEX_FUNCTION ? read_row(tiling_glow_row.w) : vec4(0.0);
        vec3 painted = mix(vertex_color, vec3(1.0), surface_custom.w);
        surface_color = vec4(decode_srgb(color_opacity.rgb) * painted,
                             POSED ? second_uv_alpha.z : 1.0);
        surface_material =
            vec4(position_roughness.w, scale_metallic.w, tiling_glow_row.z, color_opacity.a);
    }

    void apply_function() {
        vec3 in_world = surface_position + camera_position.xyz;
        Vertex v = Vertex(surface_local, position_roughness.xyz, scene_time, surface_custom.xyz,
                          in_world, surface_normal, surface_uvs.xy, surface_color.rgb);
        vertex(v);
        surface_position += v.position - in_world;
        surface_normal = normalize(v.normal);
        surface_uvs.xy = v.uv;
        surface_color.rgb = v.color;
    }

    void light_vertex() {
        mat3 points = cascade_points(surface_position, surface_normal);
        first_cascade_point = points[0];
        second_cascade_point = points[1];
        third_cascade_point = points[2];
        if (HIGH_QUALITY) return;
        Facet facet = describe_facet(surface_position + 1e-6, surface_normal, surface_color.rgb,
                                     surface_material.x, surface_material.y);
        surface_ambient = ambient_light(surface_normal);
        surface_sky = reflected_sky(facet);
        surface_fog = clear_sky(normalize(surface_position + 1e-6));
    }

    vec4 project_shadow(int index) {
        vec4 projected = shadow_projections[index] * vec4(surface_position, 1.0);
        // What stands too high for a cascade is flattened onto its top.
        vec3 anchor = position_roughness.xyz - camera_position.xyz;
        bool is_above = index < 3 && (shadow_projections[index] * vec4(anchor, 1.0)).z < -0.5;
        if (is_above) projected.z = max(projected.z, -0.999);
        return projected;
    }

    void main() {
        Corner shaped = shape_vertex();
        Corner placed = place_vertex(shaped);
        surface_position = placed.position;
        if (!SILHOUETTE || CUTS || HAS_VERTEX_FUNCTION) describe_vertex(shaped, placed);
        if (HAS_VERTEX_FUNCTION) apply_function();
        if (HAS_COLOR_MAP && MAPS_AT_VERTEX) surface_uvs.xy = map_uvs(surface_uvs, 0);
        if (!SILHOUETTE) light_vertex();
        gl_PointSize = max(view_size.y / 240.0, 1.0);
        gl_Position = CASTING ? project_shadow(int(material[12].x))
                              : view_projection * vec4(surface_position, 1.0);
    }
);
// clang-format on
