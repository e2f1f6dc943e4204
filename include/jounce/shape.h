/// Shapes, for meshes, colliders and queries alike.
#ifndef JOUNCE_SHAPE_H
#define JOUNCE_SHAPE_H

#include <jounce/error.h>

/// Each is centred on its object, with its axis along Y, and reads the dimensions named here.
typedef enum jn_shape {
    JN_BOX,       ///< `size`, with its edges rounded by the radius `rounding`.
    JN_SPHERE,    ///< `radius`.
    JN_CAPSULE,   ///< `radius`, and `height` from tip to tip.
    JN_CYLINDER,  ///< `radius` and `height`.
    JN_CONE,      ///< `radius` and `height`.
    JN_PLANE,     ///< `size.x` by `size.z`, facing up.
    JN_TORUS,     ///< A flat ring: `radius` to the middle of a tube of radius `rounding`.
    JN_TRIANGLES, ///< The triangles of `geometry`. As a collider it is hollow: best for scenery.
    JN_HULL,      ///< As a collider, the convex hull of `geometry`. As a mesh, its triangles.
} jn_shape;

/// The fields with which a mesh, a collider or a query states its shape.
#define JN_SHAPE_FIELDS_ \
    jn_shape shape;      \
    jn_vec3 size;        \
    float radius;        \
    float height;        \
    float rounding;      \
    jn_geometry geometry;
#define JN_SHAPE_DEFAULTS_ .size = {1, 1, 1}, .radius = 0.5f, .height = 2

/// A game's own vertices. Triangles face the side from which they run anticlockwise.
typedef struct jn_geometry_desc {
    const jn_vec3 *positions;
    const jn_vec3 *normals; ///< Optional. Without, triangles that share a vertex look smooth.
    const jn_color *colors; ///< Optional; multiplied by the mesh's colour.
    const jn_vec2 *uvs;     ///< Optional; (0, 0) is the top left of an image.
    uint32_t vertex_count;
    const uint32_t *indices; ///< Three per triangle. Without, the vertices are taken in threes.
    uint32_t index_count;
    /// For a height field, in place of `positions` and `indices`: `rows` of `columns` heights each.
    /// A row runs along X and the rows follow along Z, `spacing` apart both ways and centred on the
    /// object. `vertex_count` is not needed, and `uvs` run from 0 to 1 unless they are given.
    const float *heights;
    uint32_t columns;
    uint32_t rows;
    float spacing;
} jn_geometry_desc;

/// `jn_create_geometry(scene, .positions = points, .vertex_count = 3)` copies the arrays. The
/// result lasts until it is destroyed, or the scene is switched.
#define jn_create_geometry(scene, ...) \
    jn_create_geometry_with(scene, &(const jn_geometry_desc){__VA_ARGS__})
jn_geometry jn_create_geometry_with(jn_scene *scene, const jn_geometry_desc *desc);

/// `jn_set_geometry(scene, terrain, .heights = heights, ...)` takes the same options, and changes
/// every mesh and collider that uses the geometry at once. Returns whether it could.
#define jn_set_geometry(scene, geometry, ...) \
    jn_set_geometry_with(scene, geometry, &(const jn_geometry_desc){__VA_ARGS__})
bool jn_set_geometry_with(jn_scene *scene, jn_geometry geometry, const jn_geometry_desc *desc);

/// Frees a geometry. It is refused while a living object's mesh or collider uses it.
void jn_destroy_geometry(jn_scene *scene, jn_geometry geometry);

#endif
