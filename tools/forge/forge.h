/// Makes the project's own models and images. `make assets` runs it.
#ifndef FORGE_H
#define FORGE_H

#include "sim/shapes/shapes.h"

/// Writes a file below the project's root, or ends the program.
void save_file(const char *path, const void *bytes, size_t size);

// pictures.c

typedef struct Texel {
    jn_color color;
    float alpha;
} Texel;

/// `paint` is given points from (0, 0) at the top left to (1, 1).
void save_picture(const char *path, int side, Texel (*paint)(jn_vec2 point));
void save_strip(const char *path, int width, int height, Texel (*paint)(jn_vec2 point));
/// A Radiance HDR image, twice as wide as high. `shine` gives the linear light from a direction.
void save_panorama(const char *path, int width, jn_color (*shine)(jn_vec3 direction));
/// `height` is in widths of the picture.
void save_normal_map(const char *path, int side, float (*height)(jn_vec2 point));
/// From 0 to 1, and the same for the same cell.
float cell_noise(int x, int y);

// mesh_builder.c

typedef struct MeshVertex {
    jn_vec3 position;
    jn_vec3 normal;
    jn_vec2 uv;
    uint8_t color[4];
    uint8_t joints[4];
    uint8_t weights[4];
} MeshVertex;

/// A mesh that is built up from the engine's shapes.
typedef struct MeshBuilder {
    JN_ARRAY(MeshVertex) vertices;
    JN_ARRAY(jn_vec3) morph; ///< Each vertex's data for the one morph target.
    JN_ARRAY(uint16_t) indices;
} MeshBuilder;

typedef struct Primitive {
    JN_SHAPE_FIELDS_
    jn_vec3 at;
    jn_quat rotation;
    jn_vec3 scale;
    jn_color color;
    uint32_t detail;
    int joint;
    jn_vec3 morph_scale; ///< The primitive's scale in the morph target.
} Primitive;

#define add_primitive(builder, ...)                                                                \
    JN_WITH_OPTIONS_(Primitive, add_primitive_with(builder, &jn_options_), JN_SHAPE_DEFAULTS_,     \
                     .rotation = JN_IDENTITY, .scale = {1, 1, 1}, .color = {1, 1, 1}, .detail = 3, \
                     .morph_scale = {1, 1, 1}, __VA_ARGS__)
void add_primitive_with(MeshBuilder *builder, const Primitive *primitive);

// glb.c

enum { GLB_MAX_NODES = 64, GLB_NO_PARENT = -1 };

typedef struct GlbNode {
    const char *name;
    int parent;
    jn_vec3 at; ///< In the model's space, at rest.
    int mesh;   ///< The mesh's index plus one; 0 for none.
    bool skinned;
    const char *extras; ///< A JSON object, or NULL.
} GlbNode;

/// All zeroes is an empty model. Each `add` returns the new thing's index.
typedef struct Glb {
    jn_string buffer, views, accessors, materials, meshes, clips, channels, samplers, images;
    int view_count, accessor_count, material_count, mesh_count, channel_count;
    GlbNode nodes[GLB_MAX_NODES];
    int node_count;
    int joint_count; ///< If it has a skin: that many of the first nodes are its joints.
} Glb;

typedef struct Material {
    float roughness;
    float metallic;
    jn_color emission;
    const char *texture; ///< A file beside the model, or NULL.
} Material;

int add_node(Glb *glb, const char *name, int parent, jn_vec3 at);
/// Gives the node a mesh, and empties the builder. `morph` names its morph target, or is NULL.
/// The vertices are in the node's space; or if it is `skinned`, in the model's.
void add_mesh(Glb *glb, int node, MeshBuilder *builder, Material material, const char *morph);

/// A motion that repeats: `amount * sin(2 * pi * (beats * time / duration + phase)) + bias`.
typedef struct Wave {
    jn_vec3 axis;
    float amount;
    float bias;
    float phase;
    float beats;
} Wave;

/// These add channels of `duration` seconds to the clip that `end_clip` then names.
void swing(Glb *glb, int node, float duration, Wave wave);
void slide(Glb *glb, int node, float duration, Wave wave);
void spin(Glb *glb, int node, float duration, jn_vec3 axis);
void end_clip(Glb *glb, const char *name);
/// Writes the model, and frees it.
void save_glb(Glb *glb, const char *path);

// The generators of each set of assets.

void make_arena_assets(void);
void make_example_assets(void);
void make_effect_assets(void);
void make_jelly_assets(void);
void make_outpost_assets(void);
void make_outpost_level(void);
void make_rally_assets(void);
void make_rig_assets(void);
void make_test_assets(void);

#endif
