/// What a game does to a Model's nodes after its clips: poses, aims and reaches.
#ifndef JN_SIM_EDITS_H
#define JN_SIM_EDITS_H

#include "sim/pose/pose.h"

#include <jounce/component.h>

/// The order in which the edits of one node are applied.
enum { JN_EDIT_POSE, JN_EDIT_AIM, JN_EDIT_REACH };

typedef struct jn_edit_goal {
    jn_vec3 point;     ///< A pose's position, or a target.
    jn_quat rotation;  ///< Of a pose.
    jn_vec3 direction; ///< An aim's axis, or a reach's bend.
    float limit;       ///< Of an aim.
    float weight;
} jn_edit_goal;

typedef struct jn_node_edit {
    uint32_t node;
    uint32_t kind;
    uint32_t space; ///< A pose's `jn_node_space`.
    jn_edit_goal goal;
    // Frames blend from the goal before the tick that last set it.
    jn_edit_goal previous;
    uint32_t set_tick;
} jn_node_edit;

/// Changes the pose's `locals`. `place` is where the model is in the world.
void jn_apply_edit(jn_pose *pose, const jn_transform *place, const jn_node_edit *edit,
                   const jn_edit_goal *goal);

static inline jn_transform jn_transform_of_trs(jn_trs trs) {
    return (jn_transform){trs.translation, jn_quat_normalize(trs.rotation), trs.scale};
}

#endif
