/// What goes on around the play: menus, settings, records, and the way from level to level.
#ifndef JELLY_FLOW_H
#define JELLY_FLOW_H

#include <jounce.h>

#include "rules/menus.h"
#include "rules/records.h"
#include "rules/trail.h"

enum { LEVEL_COUNT = 6, NO_LEVEL = -1, KEPT_BINDINGS = 32 };

/// `quality` is a `jn_quality`.
JN_STRUCT(Settings, (float, music), (float, effects), (int32_t, quality), (bool, reduced_motion),
          (bool, ghost), (uint32_t, bindings, KEPT_BINDINGS));

/// All that is saved.
JN_STRUCT(Profile, (Settings, settings), (Record, records, LEVEL_COUNT),
          (Trail, ghosts, LEVEL_COUNT));

/// `level` counts from 0, and is `NO_LEVEL` on the title and in a custom level.
JN_STRUCT(Flow, (int32_t, level), (Menus, menus), (MedalTimes, medal_times), (Results, results),
          (bool, fastest), (Trail, trail));
JN_DECLARE_COMPONENT(Flow);

typedef struct LevelName {
    const char *scene;
    const char *title;
} LevelName;
extern const LevelName level_names[LEVEL_COUNT];

Flow *flow_of(jn_scene *scene);
const Settings *settings_of(jn_scene *scene);
/// For `JN_SAVE`.
void merge_profiles(void *merged, const void *base, const void *ours, const void *theirs);
void add_flow(jn_scene *scene, jn_object director, MedalTimes medal_times);
/// Called once, on the tick on which the cube gets through the exit.
void finish_level(jn_scene *scene);

/// Makes a level that has just been built into the title screen.
void open_title_menu(jn_scene *scene);

#endif
