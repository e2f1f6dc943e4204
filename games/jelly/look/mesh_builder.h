/// A small modeller for faceted, vertex-coloured shapes.
#ifndef JELLY_MESH_BUILDER_H
#define JELLY_MESH_BUILDER_H

#include <jounce.h>

/// Collects triangles. Initialise only `.scene`.
typedef struct MeshBuilder {
    jn_scene *scene;
    jn_vec3 *positions;
    jn_color *colors;
    uint32_t count;
    uint32_t capacity;
    uint32_t seed; ///< Separate from the scene's, so that scenery is the same in every run.
} MeshBuilder;

static inline jn_vec3 offset(jn_vec3 from, float x, float y, float z) {
    return jn_vec3_add(from, (jn_vec3){x, y, z});
}

static inline jn_vec3 even(float scale) {
    return (jn_vec3){scale, scale, scale};
}

float builder_random(MeshBuilder *builder, float low, float high);
void add_triangle(MeshBuilder *builder, jn_vec3 a, jn_vec3 b, jn_vec3 c, jn_color color);

/// A horizontal cross-section of a shape; its colour is that of the band from it up to the next.
typedef struct Ring {
    float height;
    float radius;
    jn_color color;
} Ring;

typedef struct Lathe {
    jn_vec3 origin;
    jn_quat rotation; ///< All zero is none.
    jn_vec3 scale;
    int sides;
    bool square;     ///< The slices are squares, not circles; `sides` is a multiple of 8.
    float roughness; ///< The random offset of vertices, in metres.
} Lathe;

/// Joins rings, from the bottom up.
void add_lathe(MeshBuilder *builder, Lathe lathe, const Ring *rings, int count);
#define ADD_LATHE(builder, lathe, rings) \
    add_lathe(builder, lathe, rings, (int)(sizeof(rings) / sizeof((rings)[0])))
void add_block(MeshBuilder *builder, jn_vec3 center, jn_quat rotation, jn_vec3 size,
               jn_color color);
/// A square bar with its ends capped, so that several join into a stroke.
void add_bar(MeshBuilder *builder, jn_vec3 from, jn_vec3 to, float thickness, jn_color color);

/// Makes the geometry, and leaves the builder empty.
jn_geometry finish_mesh(MeshBuilder *builder);

#endif
