/// The ways into multiplayer's code. Programs call through this table, so that only a game of
/// several players links any of it.
#ifndef JN_RUN_ENGINE_H
#define JN_RUN_ENGINE_H

#include "run/run.h"

typedef struct jn_online_engine {
    bool (*open_players)(jn_scene *scene, uint32_t count);
    bool (*read_start)(jn_scene *scene, const jn_replay *replay, jn_string *problem);
} jn_online_engine;

extern const jn_online_engine jn_the_online_engine;

#endif
