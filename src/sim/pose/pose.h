/// Poses a model, to the same bits on every platform.
#ifndef JN_SIM_POSE_H
#define JN_SIM_POSE_H

#include "base/array.h"
#include "ports/model.h"

/// Write `locals` and `weights`, by hand or from a clip; then `jn_pose_update` derives the rest.
typedef struct jn_pose {
    const jn_model_data *model;
    jn_trs *locals;  ///< For each node. Ignored for one that has a `matrix`, unless `edited`.
    float *weights;  ///< From each node's `first_weight`.
    jn_mat4 *worlds; ///< From each node's space to the model's.
    jn_mat4 *joints; ///< From each skin's `first_joint`: from bind space to the model's.
    bool *edited;    ///< For each node: whether the game has posed it.
    jn_array memory_;
} jn_pose;

/// Whose pose a blender holds, and all that can change the pose without saying so.
typedef struct jn_pose_key {
    uint32_t object; ///< Its id; 0 for none.
    uint32_t tick;
    uint32_t rewinds;
    bool animated;
    jn_transform place;
} jn_pose_key;

/// Working space in which clips are blended into `pose`. All zero is ready to use.
typedef struct jn_pose_blender {
    jn_pose pose;
    jn_pose layer, below, spare;
    jn_pose_key key;
} jn_pose_blender;

static inline void jn_free_pose_blender(jn_pose_blender *blender) {
    jn_array_free(&blender->pose.memory_);
    jn_array_free(&blender->layer.memory_);
    jn_array_free(&blender->below.memory_);
    jn_array_free(&blender->spare.memory_);
}

/// Of a scene's triangles; points and lines do not count.
typedef struct jn_pose_extent {
    uint32_t triangles;
    jn_vec3 min, max; ///< Zero if there are no triangles.
    bool overflowed;  ///< A vertex lies beyond what a float holds, so the box means nothing.
} jn_pose_extent;

/// All zeroes is before the first node.
typedef struct jn_node_walk {
    uint32_t node;
    uint32_t root_;
    uint32_t below_;
} jn_node_walk;

/// Moves on to the next of a scene's nodes; false after the last. `scene` may be none.
bool jn_walk_nodes(const jn_model_data *model, int32_t scene, jn_node_walk *walk);

/// At rest, and up to date. The model must outlive it. NULL if there is no memory.
jn_pose *jn_pose_create(const jn_model_data *model);
/// Reuses a pose, or one of all zeroes, for a model. It is then at rest, and needs an update.
bool jn_pose_bind(jn_pose *pose, const jn_model_data *model);
/// As `jn_pose_bind`, with another pose's `locals` and `weights`.
bool jn_pose_copy(jn_pose *pose, const jn_pose *other);
/// How many floats `locals` and `weights` take up. They lie in one run, from `locals`.
static inline uint32_t jn_pose_float_count(const jn_model_data *model) {
    return model->node_count * (uint32_t)(sizeof(jn_trs) / sizeof(float)) + model->weight_count;
}
/// NULL is fine.
void jn_pose_destroy(jn_pose *pose);

/// Puts `locals` and `weights` back to rest.
void jn_pose_reset(jn_pose *pose);
/// Overwrites what the clip animates. A channel holds its end values outside its keys.
void jn_pose_sample(jn_pose *pose, const jn_model_clip *clip, float seconds);
/// Zero if the clip does not move the node.
jn_vec3 jn_clip_translation(const jn_model_clip *clip, uint32_t node, float seconds);
void jn_pose_update(jn_pose *pose);

/// From a node's space to its parent's.
static inline jn_mat4 jn_pose_local_matrix(const jn_pose *pose, uint32_t node) {
    const jn_mat4 *matrix = pose->model->nodes[node].matrix;
    return matrix && !pose->edited[node] ? *matrix : jn_mat4_from_trs(&pose->locals[node]);
}

/// A vertex of one of a node's primitives, morphed and skinned, in the model's space.
jn_vec3 jn_pose_vertex(const jn_pose *pose, uint32_t node, const jn_model_primitive *primitive,
                       uint32_t vertex);
/// Visits every triangle's corners, so the box is exact. `scene` may be none.
jn_pose_extent jn_pose_measure(const jn_pose *pose, int32_t scene);

#endif
