/// The simulation from outside: opening it, its scenes, and running a tick.
#ifndef JN_SIM_TICK_H
#define JN_SIM_TICK_H

#include "sim/world/scene.h"

/// Readies a `jn_scene` of all zeroes. On failure it reports why. Close the scene in either case.
bool jn_open_scene(jn_scene *scene, const jn_game *game, const jn_host *host);
/// Sets up the named scene, or with NULL the game's first. On failure it reports why.
bool jn_enter_first_scene(jn_scene *scene, const char *name, uint32_t seed);
/// Goes back to tick 0 with empty seats, and of all that is carried keeps the saved struct alone.
/// `jn_enter_first_scene` must follow.
void jn_forget_run(jn_scene *scene);
void jn_close_scene(jn_scene *scene);

/// Finds the scene that a name selects.
bool jn_find_scene_def(const jn_game *game, const char *name, jn_scene_def *def);
/// Appends the game's scene names, with commas between.
void jn_list_scenes(const jn_game *game, jn_string *list);
/// Carries out the switch that `jn_switch_scene` asked for.
void jn_finish_switch(jn_scene *scene);

/// First finishes the loads that the tick waits for, whose files must have arrived in a browser.
/// There is an input for each seat. The tick's effects are left in the log.
void jn_run_tick(jn_scene *scene, const jn_input *inputs);

#endif
