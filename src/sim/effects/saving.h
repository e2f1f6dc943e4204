#ifndef JN_SIM_SAVING_H
#define JN_SIM_SAVING_H

#include "sim/world/scene.h"

/// Of a game that saves.
static inline void *jn_saved_struct(const jn_scene *scene) {
    return scene->sim.carried.items[0].items.items;
}

/// Where those bytes lie in the saved struct; `UINT32_MAX` if they are elsewhere.
static inline uint32_t jn_offset_in_save(const jn_scene *scene, const void *bytes, size_t size) {
    if (!scene->game->save) return UINT32_MAX;
    size_t whole = scene->game->save->type->size;
    uintptr_t offset = (uintptr_t)bytes - (uintptr_t)jn_saved_struct(scene);
    return offset < whole && size <= whole - offset ? (uint32_t)offset : UINT32_MAX;
}

/// Whether the game has a `JN_SAVE`, within a public call.
bool jn_check_game_saves(jn_scene *scene);

#endif
