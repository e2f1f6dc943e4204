/// The Mesh component: a shape that is drawn.
#ifndef JOUNCE_MESH_H
#define JOUNCE_MESH_H

#include <jounce/component.h>
#include <jounce/shape.h>

// clang-format off
#define JN_MATERIAL_FIELDS_                                                                      \
    jn_color color;                                                                              \
    float opacity;       /* From 0 to 1. */                                                      \
    float roughness;     /* From 0, a mirror, to 1, chalk. */                                    \
    float metallic;      /* From 0 to 1. */                                                      \
    float glow;          /* Light of its own, as a multiple of its colour. */                    \
    jn_asset texture;    /* An image, whose colour and alpha multiply the mesh's. */             \
    jn_asset normal_map; /* An image of bumps, with green for up. */                             \
    jn_vec2 tiling;      /* How often those repeat. */                                           \
    jn_asset surface;    /* A surface function; docs/graphics.md says how to write one. */       \
    jn_vec3 custom;      /* For that function to read. */                                        \
    bool pixelated;      /* Its images are not smoothed. */                                      \
    bool cut_out;        /* Solid where alpha is at least a half, and absent elsewhere. */       \
    bool jelly;          /* When not opaque, a volume that tints what is behind and gathers light. */ \
    bool unlit;          /* Its colour as it is, whatever the light. */                          \
    bool two_sided;                                                                              \
    bool casts_shadow;
// clang-format on
#define JN_MATERIAL_DEFAULTS_ \
    .color = {1, 1, 1}, .opacity = 1, .roughness = 0.6f, .tiling = {1, 1}, .casts_shadow = true

/// Meshes of the same shape and images are drawn together, whatever their size and colour, and
/// those out of view are skipped.
typedef struct jn_mesh {
    JN_SHAPE_FIELDS_
    JN_MATERIAL_FIELDS_
    bool hidden;
    uint32_t view_layers; ///< The cameras that share a bit with this show it.
    jn_asset vertex;      ///< A vertex function; docs/graphics.md says how to write one.
    float vertex_reach;   ///< The farthest that it moves a vertex, so that culling allows for that.
} jn_mesh;
#define JN_DEFAULTS_jn_mesh \
    JN_DEFAULTS_(JN_SHAPE_DEFAULTS_, JN_MATERIAL_DEFAULTS_, .view_layers = 1, .vertex_reach = 1)
JN_BUILT_IN_(jn_mesh);

void jn_set_color(jn_scene *scene, jn_object object, jn_color color);

#endif
