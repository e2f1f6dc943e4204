/// What a replay of several players starts from, besides its scene and seed: the seats and, for an
/// online match that was joined late, all else that outlasts a scene switch.
#ifndef JN_RUN_START_H
#define JN_RUN_START_H

#include "run/replay/replay.h"

enum { JN_MAX_START_STRUCTS = 64, JN_MAX_START_STRUCT_BYTES = 1 << 20 };

/// Appends the header's last lines and the body's first, for a scene that is about to be set up.
void jn_write_start(jn_string *out, const jn_scene *scene);
/// Gives a scene that has not been entered the start of a replay whose body has been checked.
/// On failure it appends "path:line: cause" to `problem`.
bool jn_read_start(jn_scene *scene, const jn_replay *replay, jn_string *problem);

/// See `jn_online_engine`.
extern const bool jn_start_anchor;

#endif
