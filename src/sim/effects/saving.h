#ifndef JN_SIM_SAVING_H
#define JN_SIM_SAVING_H

#include "sim/world/scene.h"

/// Of a game that saves.
static inline void *jn_saved_struct(const jn_scene *scene) {
    return scene->sim.carried.items[0].items.items;
}

/// Whether the game has a `JN_SAVE`, within a public call.
bool jn_check_game_saves(jn_scene *scene);

#endif
