/// Ragdolls: a skinned Model that falls limp, and gets up again.
#ifndef JOUNCE_RAGDOLL_H
#define JOUNCE_RAGDOLL_H

#include <jounce/component.h>

#define JN_MAX_RAGDOLL_PARTS 20

// clang-format off
JN_STRUCT(jn_ragdoll_part,
    (int32_t, node),
    (jn_object, body), // Named as its bone is. None once the ragdoll is getting up.
    (int32_t, parent_),
    (jn_vec3, axis_),
    (jn_vec3, position_),
    (jn_quat, rotation_));

/// An object has this from `jn_start_ragdoll` until it has blended back. Parents come before their
/// children, so the first part is the hips.
JN_STRUCT(jn_ragdoll,
    (jn_ragdoll_part, parts, JN_MAX_RAGDOLL_PARTS),
    (int32_t, part_count),
    (float, weight), // How far it has taken over from the clips.
    (float, twist_),
    (float, fade_),
    (float, height_));
// clang-format on
JN_DECLARE_COMPONENT(jn_ragdoll);

typedef struct jn_ragdoll_desc {
    int defaults_;
    jn_vec3 velocity; ///< Of every part.
    float mass;       ///< Of all of them.
    float swing;      ///< The angle by which a joint can bend, from the pose that it fell in.
    /// Its parts are on this collider layer, and meet all others. The object's own colliders stop
    /// meeting it.
    uint32_t layer;
} jn_ragdoll_desc;
#define JN_RAGDOLL_DEFAULTS .defaults_ = 1, .mass = 60, .swing = JN_DEGREES(50), .layer = 1U << 30
jn_ragdoll_desc jn_ragdoll_defaults(void);

/// `jn_start_ragdoll(scene, enemy, .velocity = blow)` gives each of the larger bones of a loaded
/// Model a body that is the size of its skin, and lets those pose it. The object stays where it is.
#define jn_start_ragdoll(scene, ...) JN_START_RAGDOLL_(scene, __VA_ARGS__, )
#define JN_START_RAGDOLL_(scene, object, ...)                                             \
    JN_WITH_OPTIONS_(jn_ragdoll_desc, jn_start_ragdoll_with(scene, object, &jn_options_), \
                     JN_RAGDOLL_DEFAULTS, __VA_ARGS__)
bool jn_start_ragdoll_with(jn_scene *scene, jn_object object, const jn_ragdoll_desc *desc);

/// Takes the bodies away, teleports the object's topmost ancestor to where the hips lie, and blends
/// back into the clips over `fade` seconds.
void jn_stop_ragdoll(jn_scene *scene, jn_object object, float fade);

#endif
