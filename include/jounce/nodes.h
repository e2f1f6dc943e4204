/// The nodes of an object's Model: its bones, wheels, doors and markers.
///
/// Nodes are numbered from 0, in the file's order. -1 is no node, and calls on it do nothing. What
/// is set here lasts until it is set again, or until the Model gets another asset.
#ifndef JOUNCE_NODES_H
#define JOUNCE_NODES_H

#include <jounce/model.h>
#include <jounce/object.h>

typedef void jn_model_ready(jn_scene *scene, jn_object object);
/// Holds the next tick for the Model's file, and calls `ready`, which may be NULL, just before that
/// tick. From then on its nodes can be used. The Model is not drawn until then. This is how `setup`
/// reaches nodes, since a page has not downloaded the file yet.
void jn_when_loaded(jn_scene *scene, jn_object object, jn_model_ready *ready);

/// One value of a node's `extras`, which are Blender's custom properties.
typedef struct jn_extra {
    const char *key;  ///< With dots for what is nested: "loot.gold", "color.0".
    const char *text; ///< Empty unless the value is a string.
    float number;     ///< 1 for true; 0 for false and for a string.
} jn_extra;

/// Its pointers last until the scene is switched.
typedef struct jn_node {
    const char *name;
    int32_t parent;
    bool is_bone; ///< A skin uses it.
    bool has_mesh;
    jn_transform rest;  ///< In its parent node, as the file has it.
    jn_transform local; ///< In its parent node, now.
    jn_transform model; ///< In the object, now.
    jn_transform world;
    jn_vec3 center, size; ///< The box around its own mesh: along its axes, in the object's units.
    const jn_extra *extras;
    uint32_t extra_count;
} jn_node;

/// 0 if the file failed to load.
int32_t jn_node_count(jn_scene *scene, jn_object object);
/// The first node of that name. If there is none it reports the nearest name, and returns -1.
int32_t jn_find_node(jn_scene *scene, jn_object object, const char *name);
/// As posed by the clips and by the calls below. `present` gets the last tick's pose.
jn_node jn_get_node(jn_scene *scene, jn_object object, int32_t node);
/// If the node has no such value, the result's `key` is NULL and its `text` is empty.
jn_extra jn_find_extra(const jn_node *node, const char *key);

/// A new geometry of the node's own mesh, for a `JN_HULL` or `JN_TRIANGLES` collider on a child of
/// the object: one at the node's `model` position and rotation, or one with an Attachment to it.
jn_geometry jn_node_geometry(jn_scene *scene, jn_object object, int32_t node);

typedef struct jn_node_style {
    int defaults_;
    bool hidden;
    jn_color tint;     ///< Mixed into its colours and textures,
    float tint_amount; ///< by this share.
    float glow;        ///< Added to the Model's.
} jn_node_style;
#define JN_NODE_STYLE_DEFAULTS .defaults_ = 1, .tint = {1, 1, 1}
jn_node_style jn_node_style_defaults(void);

/// `jn_style_node(scene, hero, axe, .hidden = true)` sets the looks of a node and of all below it.
#define jn_style_node(scene, object, node, ...)                                            \
    JN_WITH_OPTIONS_(jn_node_style, jn_style_node_with(scene, object, node, &jn_options_), \
                     JN_NODE_STYLE_DEFAULTS, __VA_ARGS__)
void jn_style_node_with(jn_scene *scene, jn_object object, int32_t node,
                        const jn_node_style *style);

typedef enum jn_node_space {
    JN_NODE_OFFSET, ///< Added to the clips' pose, along the node's own axes.
    JN_NODE_LOCAL,  ///< In place of the clips' pose, in the parent node.
    JN_NODE_WORLD,  ///< In place of the clips' pose, in the world.
} jn_node_space;

typedef struct jn_node_pose {
    int defaults_;
    jn_vec3 position;
    jn_quat rotation;
    jn_node_space space;
    float weight; ///< How far it takes over from the clips. 0 lets go of the node.
} jn_node_pose;
#define JN_NODE_POSE_DEFAULTS .defaults_ = 1, .rotation = JN_IDENTITY, .weight = 1
jn_node_pose jn_node_pose_defaults(void);

/// `jn_pose_node(scene, truck, wheel, .rotation = spin)` moves a node, with all below it. Poses,
/// aims and reaches follow the clips, parents first, and in that order on one node.
#define jn_pose_node(scene, object, node, ...)                                           \
    JN_WITH_OPTIONS_(jn_node_pose, jn_pose_node_with(scene, object, node, &jn_options_), \
                     JN_NODE_POSE_DEFAULTS, __VA_ARGS__)
void jn_pose_node_with(jn_scene *scene, jn_object object, int32_t node, const jn_node_pose *pose);

typedef struct jn_node_aim {
    int defaults_;
    jn_vec3 target; ///< In the world.
    jn_vec3 axis;   ///< The node's own direction that is to point there. Zero is +Z, glTF's front.
    float limit;    ///< The largest turn away from the clips' pose.
    float weight;   ///< 0 lets go of the node.
} jn_node_aim;
#define JN_NODE_AIM_DEFAULTS .defaults_ = 1, .limit = JN_PI, .weight = 1
jn_node_aim jn_node_aim_defaults(void);

/// `jn_aim_node(scene, hero, head, .target = enemy)` turns a node towards a point.
#define jn_aim_node(scene, object, node, ...)                                          \
    JN_WITH_OPTIONS_(jn_node_aim, jn_aim_node_with(scene, object, node, &jn_options_), \
                     JN_NODE_AIM_DEFAULTS, __VA_ARGS__)
void jn_aim_node_with(jn_scene *scene, jn_object object, int32_t node, const jn_node_aim *aim);

typedef struct jn_node_reach {
    int defaults_;
    jn_vec3 target; ///< In the world.
    jn_vec3 bend; ///< The world direction in which the elbow or knee points. Zero keeps the clips'.
    float weight; ///< 0 lets go of the limb.
} jn_node_reach;
#define JN_NODE_REACH_DEFAULTS .defaults_ = 1, .weight = 1
jn_node_reach jn_node_reach_defaults(void);

/// Two-bone IK. `jn_reach_node(scene, hero, hand, .target = handle)` turns the node's parent and
/// grandparent, to bring the node as near to a point as they can.
#define jn_reach_node(scene, object, node, ...)                                            \
    JN_WITH_OPTIONS_(jn_node_reach, jn_reach_node_with(scene, object, node, &jn_options_), \
                     JN_NODE_REACH_DEFAULTS, __VA_ARGS__)
void jn_reach_node_with(jn_scene *scene, jn_object object, int32_t node,
                        const jn_node_reach *reach);

#endif
