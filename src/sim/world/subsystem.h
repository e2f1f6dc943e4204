/// Subsystems: parts of the simulation with state that belongs to no object, such as physics.
///
/// One is attached by its first use in a scene, and detached when the scene ends. Nothing else
/// names it, so a game links only those that it uses.
#ifndef JN_SIM_SUBSYSTEM_H
#define JN_SIM_SUBSYSTEM_H

#include "sim/world/scene.h"

typedef struct jn_subsystem {
    const char *name;
    const jn_state_table *state; ///< It starts as zeroes.

    // The rest is optional. The first two are skipped during a pause.
    void (*before_updates)(jn_scene *scene);
    void (*after_updates)(jn_scene *scene); ///< And before late updates.
    /// The game has moved an object that `has_body`. Physics alone has this.
    void (*body_moved)(jn_scene *scene, jn_object_data *object, const jn_transform *before);
} jn_subsystem;

/// The subsystem's state, or NULL if the scene has not used it.
static inline void *jn_find_subsystem(const jn_sim *sim, const jn_subsystem *subsystem) {
    for (uint32_t i = 0; i < sim->subsystems.count; i++) {
        if (sim->subsystems.items[i].subsystem == subsystem) return sim->subsystems.items[i].state;
    }
    return NULL;
}

/// The subsystem's state, attached if need be, within a public call; NULL on failure.
void *jn_use_subsystem(jn_scene *scene, const jn_subsystem *subsystem);

#endif
