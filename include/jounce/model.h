/// The Model, Animator and Attachment components, for glTF files.
#ifndef JOUNCE_MODEL_H
#define JOUNCE_MODEL_H

#include <jounce/component.h>

/// The bytes in the name of a clip or a bone, with the closing zero.
#define JN_MODEL_NAME_SIZE 96

/// Draws a file's default scene, in its own units and axes: glTF's front is +Z, where an object's
/// is -Z. Objects that share a file are drawn together.
typedef struct jn_model {
    jn_asset asset; ///< From `jn_load`.
    jn_color color; ///< Multiplies its materials', as does the next.
    float opacity;
    float glow;
    jn_asset surface; ///< A surface function for all its materials, as a Mesh may have.
    jn_vec3 custom;
    bool casts_shadow;
    bool lights; ///< Whether the lights in the file shine.
    bool hidden;
    uint32_t view_layers; ///< This and the next two are as a Mesh's.
    jn_asset vertex;
    float vertex_reach;
} jn_model;
#define JN_DEFAULTS_jn_model                                                             \
    JN_DEFAULTS_(.color = {1, 1, 1}, .opacity = 1, .casts_shadow = true, .lights = true, \
                 .view_layers = 1, .vertex_reach = 1)
JN_BUILT_IN_(jn_model);

/// The model's triangles at rest, for a `JN_HULL` or `JN_TRIANGLES` collider. The first time that a
/// scene asks, the geometry is empty until the next tick, which waits for the file.
jn_geometry jn_model_geometry(jn_scene *scene, jn_asset model);

/// Plays a clip of its object's Model. Ticks wait for the file.
typedef struct jn_animator {
    /// A clip's name; or its number, from "0"; or empty for the rest pose.
    char clip[JN_MODEL_NAME_SIZE];
    float time;
    float speed; ///< Negative plays backwards.
    bool loop;
    float duration; ///< Set by the engine on each tick, as is the next.
    bool finished;  ///< It does not loop, and has reached its end.
} jn_animator;
#define JN_DEFAULTS_jn_animator JN_DEFAULTS_(.speed = 1, .loop = true)
JN_BUILT_IN_(jn_animator);

/// An Animator's layers are numbered from 0, and each plays over those before it.
#define JN_MAX_CLIP_LAYERS 8

typedef struct jn_blend_point {
    const char *clip;
    float at;
} jn_blend_point;

typedef struct jn_clip_desc {
    int defaults_;
    const char *clip;
    float fade; ///< The seconds over which it takes over from what was playing.
    float speed;
    bool loop;
    bool restart;     ///< Start again even if this clip is playing.
    int32_t layer;    ///< Above 0, an empty `clip` fades the layer out.
    const char *mask; ///< The clip moves only this bone and those below it.
    float weight;     ///< How far it takes over from the layers below.
    /// In place of `clip`: clips in rising order of `at`. The two that `value` lies between are
    /// mixed, and keep in step. A jump in `value` is a jump in the pose.
    jn_blend_point blend[8];
    float value;
    /// On layer 0: this bone's travel across the ground leaves the pose, for `jn_root_motion`.
    const char *root;
} jn_clip_desc;
#define JN_CLIP_DEFAULTS .defaults_ = 1, .fade = 0.2f, .speed = 1, .loop = true, .weight = 1
jn_clip_desc jn_clip_defaults(void);

/// `jn_play_clip(scene, hero, .clip = "Run")` cross-fades to a clip, and adds an Animator if there
/// is none. If that clip is playing it goes on, so this may be called on every tick.
#define jn_play_clip(scene, object, ...)                                           \
    JN_WITH_OPTIONS_(jn_clip_desc, jn_play_clip_with(scene, object, &jn_options_), \
                     JN_CLIP_DEFAULTS, __VA_ARGS__)
void jn_play_clip_with(jn_scene *scene, jn_object object, const jn_clip_desc *desc);
/// What a layer is playing. Layer 0's is the Animator itself.
jn_animator jn_layer_clip(jn_scene *scene, jn_object object, int32_t layer);

/// An animation event, for ticks: true once each time that a clip, on any layer, passes that many
/// seconds from its start. A clip that is fading out, or is the weaker in a blend, has no events.
bool jn_clip_passed(jn_scene *scene, jn_object object, const char *clip, float seconds);
/// For ticks: the world velocity at which the clips that have a `root` are travelling.
jn_vec3 jn_root_motion(jn_scene *scene, jn_object object);

/// After each tick's updates, moves its object to a bone, or any other named node, of its parent's
/// Model. The object keeps its own scale, and cannot be a dynamic body or a Character. It is first
/// placed when it is added or, if ticks have yet to wait for the file, just before the next tick.
typedef struct jn_attachment {
    char bone[JN_MODEL_NAME_SIZE];
    jn_vec3 offset; ///< Along the bone's axes, in the parent's units.
    jn_quat rotation;
} jn_attachment;
#define JN_DEFAULTS_jn_attachment JN_DEFAULTS_(.rotation = JN_IDENTITY)
JN_BUILT_IN_(jn_attachment);

/// For `present`: sets a morph target of the object's Model for this frame, over any clip. `target`
/// is its name, or its number from "0".
void jn_morph(jn_scene *scene, jn_object object, const char *target, float weight);

#endif
