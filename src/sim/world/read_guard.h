/// Catches a `present` that writes to the simulation through a pointer, and undoes the write.
#ifndef JN_SIM_READ_GUARD_H
#define JN_SIM_READ_GUARD_H

#include "sim/world/scene.h"

void jn_back_up(jn_scene *scene, void *data, const jn_type *type, uint32_t count);

/// Returns `data`, which is about to be given to the game. In `present`, it is backed up first.
static inline void *jn_guard_read(jn_scene *scene, void *data, const jn_type *type,
                                  uint32_t count) {
    if (scene->phase == JN_PHASE_PRESENT && !scene->read_guard.disabled)
        jn_back_up(scene, data, type, count);
    return data;
}

/// Puts back whatever differs from its backup, and reports it as the fault of `writer`.
void jn_undo_guarded_writes(jn_scene *scene, const char *writer);
void jn_free_read_guard(jn_read_guard *guard);

#endif
