/// Geometry and materials, as decoders make them and as frames carry them. Colours are linear.
#ifndef JN_PORTS_SURFACE_H
#define JN_PORTS_SURFACE_H

#include <jounce/value.h>

#include "ports/image.h"

typedef struct jn_render_vertex {
    jn_vec3 position;
    jn_vec3 normal;
    jn_color color;
    jn_vec2 uv;
} jn_render_vertex;

/// What a model's vertex has besides.
typedef struct jn_render_detail {
    jn_vec2 second_uv;
    float alpha;
    float tangent[4]; ///< The last is the sign of the bitangent.
    float joints[4];
    float weights[4];
} jn_render_detail;

/// What a morph target adds to a vertex, at a weight of 1.
typedef struct jn_render_morph {
    jn_vec3 position;
    jn_vec3 normal;
} jn_render_morph;

/// A geometry's morphs are padded to a whole number of lines of this many.
enum { JN_RENDER_MORPHS_PER_LINE = 1024, JN_RENDER_MAX_MORPHS = 4096 * JN_RENDER_MORPHS_PER_LINE };

typedef enum jn_topology { JN_TRIANGLE_LIST, JN_LINE_LIST, JN_POINT_LIST } jn_topology;

typedef struct jn_render_geometry {
    uint64_t id; ///< The same id always means the same vertices and indices.
    jn_render_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    bool short_lived; ///< It took the place of another, and may well go the same way.

    // The rest is for models, whose vertices are morphed and posed before an instance places them.
    jn_topology topology;
    jn_render_detail *details; ///< NULL if it is not a model's.
    jn_render_morph *morphs;   ///< For each target, one for each vertex; or NULL.
    uint32_t morph_count;
    bool skinned;
    bool has_tangents;
    bool faceted; ///< Its triangles are shaded flat, however they are bent.
} jn_render_geometry;

/// glTF's, in its channels.
typedef enum jn_map_kind {
    JN_COLOR_MAP,
    JN_ROUGHNESS_MAP,
    JN_NORMAL_MAP,
    JN_OCCLUSION_MAP,
    JN_EMISSION_MAP,
    JN_MAP_KINDS,
} jn_map_kind;

/// Sampled at `u * u_axis + v * v_axis + offset`.
typedef struct jn_render_map {
    const jn_image *image; ///< NULL for none.
    jn_sampler sampler;
    jn_vec2 u_axis, v_axis, offset;
    bool uses_second_uv;
    float strength; ///< Of a normal or an occlusion map.
} jn_render_map;

/// A game's own GLSL.
typedef struct jn_render_function {
    uint64_t id;
    const char *path;   ///< NULL if there is no function.
    const char *source; ///< NULL if it could not be read.
} jn_render_function;

typedef enum jn_alpha_use {
    JN_ALPHA_IGNORED, ///< Only an instance's own opacity counts.
    JN_ALPHA_CUTS,
    JN_ALPHA_BLENDS,
} jn_alpha_use;

/// All that the instances of a batch have in common. All zeroes is plain.
typedef struct jn_render_material {
    jn_render_map maps[JN_MAP_KINDS];
    jn_render_function function;
    jn_render_function vertex_function;
    jn_color emission;
    jn_alpha_use alpha;
    float cutoff;
    bool jelly;
    bool unlit;
    bool two_sided;
} jn_render_material;

#endif
