/// A decoded model: immutable plain data, in the file's own units and order.
///
/// Every index is in range, or is `JN_MODEL_NONE` where its type is signed. Names are UTF-8 and
/// never NULL. Colours are linear. Arrays may be shared between primitives or channels.
#ifndef JN_PORTS_MODEL_H
#define JN_PORTS_MODEL_H

#include "ports/image.h"
#include "ports/matrix.h"
#include "ports/surface.h"

#include <jounce/nodes.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { JN_MODEL_NONE = -1, JN_MODEL_UV_SETS = 2 };

typedef struct jn_model_vec4 {
    float x, y, z, w;
} jn_model_vec4;

typedef enum jn_model_topology {
    JN_MODEL_POINTS,
    JN_MODEL_LINES,     ///< Two indices each.
    JN_MODEL_TRIANGLES, ///< Three indices each, anticlockwise.
} jn_model_topology;

/// Four of the joints that move a vertex, as indices into its skin's list.
typedef struct jn_model_influences {
    uint16_t joints[4];
    float weights[4];
} jn_model_influences;

/// What a morph target adds to each vertex at a weight of 1. Any of them may be NULL.
typedef struct jn_model_target {
    const jn_vec3 *positions;
    const jn_vec3 *normals;
    const jn_vec3 *tangents;
} jn_model_target;

/// An attribute that the file lacks is NULL, except that triangles always have normals.
typedef struct jn_model_primitive {
    jn_model_topology topology;
    int32_t material;
    uint32_t index_count;
    uint32_t vertex_count;
    const uint32_t *indices;
    const jn_vec3 *positions;
    const jn_vec3 *normals;
    bool faceted; ///< The file has no normals, so each triangle is flat in every pose.
    const jn_model_vec4 *tangents; ///< `w` is the sign of the bitangent.
    const jn_vec2 *uvs[JN_MODEL_UV_SETS];
    const jn_model_vec4 *colors; ///< RGBA.
    /// `influence_sets` in a row for each vertex, whose weights together add up to 1.
    const jn_model_influences *influences;
    uint32_t influence_sets;
    uint32_t target_count; ///< Its mesh's, or 0.
    const jn_model_target *targets;
} jn_model_primitive;

typedef struct jn_model_mesh {
    const char *name;
    const jn_model_primitive *primitives;
    uint32_t primitive_count;
    uint32_t target_count;
    const float *weights; ///< The default for each target.
    const char *const *target_names;
    uint32_t joints_needed; ///< One more than the highest joint that its vertices use.
} jn_model_mesh;

typedef enum jn_model_image_type {
    JN_MODEL_UNKNOWN_IMAGE,
    JN_MODEL_PNG,
    JN_MODEL_JPEG,
} jn_model_image_type;

/// Still encoded.
typedef struct jn_model_image {
    const char *name;
    const char *path;         ///< From the root; NULL if the image is embedded.
    const char *problem;      ///< Why that file could not be read, or NULL.
    jn_model_image_type type; ///< By its first bytes, since labels are often wrong.
    const uint8_t *bytes;
    size_t size;
} jn_model_image;

/// Sampled at `u * u_axis + v * v_axis + offset`.
typedef struct jn_model_texture {
    int32_t image; ///< None if the material has no such texture.
    uint32_t uv_set;
    jn_sampler sampler;
    jn_vec2 u_axis, v_axis, offset;
} jn_model_texture;

typedef enum jn_model_alpha { JN_MODEL_OPAQUE, JN_MODEL_MASK, JN_MODEL_BLEND } jn_model_alpha;

typedef struct jn_model_material {
    const char *name;
    jn_model_vec4 base_color;
    float metallic, roughness;
    jn_vec3 emissive;
    float emissive_strength;
    float normal_scale, occlusion_strength;
    float transmission;
    jn_model_alpha alpha;
    float alpha_cutoff;
    bool double_sided, unlit;
    jn_model_texture base_color_texture, metallic_roughness_texture;
    jn_model_texture normal_texture, occlusion_texture, emissive_texture;
} jn_model_material;

typedef enum jn_model_light_type {
    JN_MODEL_DIRECTIONAL_LIGHT,
    JN_MODEL_POINT_LIGHT,
    JN_MODEL_SPOT_LIGHT,
} jn_model_light_type;

/// Shines along its node's -z.
typedef struct jn_model_light {
    const char *name;
    jn_model_light_type type;
    jn_vec3 color;
    float intensity;                ///< Candela; lux if it is directional.
    float range;                    ///< 0 for no limit.
    float inner_angle, outer_angle; ///< From a spot's axis.
} jn_model_light;

typedef struct jn_model_node {
    const char *name;
    int32_t parent, mesh, skin, light;
    jn_trs rest;
    /// Replaces `rest` if it is not NULL, as it may hold shear. An animated node has none.
    const jn_mat4 *matrix;
    uint32_t first_weight; ///< Where its mesh's morph weights start, in a pose's and the model's.
    /// The run of the model's `order` that holds this node and all below it.
    uint32_t first_in_order, subtree_size;
    bool is_joint; ///< Of any skin.
    const jn_extra *extras;
    uint32_t extra_count;
} jn_model_node;

typedef struct jn_model_scene {
    const char *name;
    const uint32_t *roots;
    uint32_t root_count;
} jn_model_scene;

typedef struct jn_model_skin {
    const char *name;
    const uint32_t *joints;       ///< Nodes.
    const jn_mat4 *inverse_binds; ///< One for each joint.
    uint32_t joint_count;
    uint32_t first_joint; ///< Where its matrices start in a pose's.
} jn_model_skin;

typedef enum jn_model_property {
    JN_MODEL_TRANSLATION,
    JN_MODEL_ROTATION,
    JN_MODEL_SCALE,
    JN_MODEL_WEIGHTS,
} jn_model_property;

typedef enum jn_model_interpolation {
    JN_MODEL_LINEAR,
    JN_MODEL_STEP,
    JN_MODEL_CUBIC_SPLINE, ///< Each key has three values: in-tangent, value and out-tangent.
} jn_model_interpolation;

typedef struct jn_model_channel {
    uint32_t node;
    jn_model_property property;
    jn_model_interpolation interpolation;
    uint32_t width;     ///< Floats in one value.
    uint32_t key_count; ///< At least 1.
    const float *times; ///< Seconds, never decreasing.
    const float *values;
} jn_model_channel;

typedef struct jn_model_clip {
    const char *name;
    const jn_model_channel *channels;
    uint32_t channel_count;
    float duration; ///< From 0 to its last key.
} jn_model_clip;

typedef struct jn_model_data {
    const jn_model_scene *scenes;
    const jn_model_node *nodes;
    const jn_model_mesh *meshes;
    const jn_model_material *materials;
    const jn_model_image *images;
    const jn_model_light *lights;
    const jn_model_skin *skins;
    const jn_model_clip *clips;
    const char *const *required_extensions;
    uint32_t scene_count, node_count, mesh_count, material_count, image_count;
    uint32_t light_count, skin_count, clip_count, required_extension_count;

    int32_t default_scene; ///< None only if there are no scenes.
    const uint32_t *order; ///< Every node, depth first, each before its children.
    const float *weights;  ///< Every node's morph weights at rest.
    uint32_t weight_count;
    uint32_t joint_count; ///< Of all skins together.

    struct jn_block *memory_;
} jn_model_data;

/// An upright box. One that holds nothing has a negative `half`.
typedef struct jn_bounds {
    jn_vec3 center;
    jn_vec3 half;
} jn_bounds;

/// A primitive, ready to draw.
typedef struct jn_model_part {
    jn_render_geometry geometry; ///< With the four strongest joints of each vertex.
    jn_render_material material;
    jn_color color; ///< sRGB.
    float opacity, roughness, metallic;

    jn_bounds box;
    const jn_bounds
        *joint_boxes;         ///< Around the vertices that each joint moves; NULL if it has none.
    const float *morph_reach; ///< The farthest that each target moves a vertex.
} jn_model_part;

/// What a model's decoder makes.
typedef struct jn_model_asset {
    jn_model_data *data;
    jn_model_part **parts; ///< For each mesh, one for each primitive.
    jn_image *images;      ///< One for each of the data's.
    struct jn_block *memory_;
} jn_model_asset;

#endif
