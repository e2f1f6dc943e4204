/// A run's dealings with storage. The saved struct itself is the first of `jn_sim.carried`.
#ifndef JN_RUN_SAVES_H
#define JN_RUN_SAVES_H

#include "run/session/session.h"

/// None of this is in a snapshot.
typedef struct jn_saves {
    jn_string replay_lines; ///< What the run read, for the header of its recording.
    jn_string unknown;      ///< The save's lines for fields that this build lacks.
    bool read_only;         ///< What is stored could not be read, and must not be overwritten.
    bool failing;
    char notice[JN_MESSAGE_SIZE];
    bool due;
    _Alignas(8) char waiting[]; ///< If a save is `due`, the struct as it was at `jn_write_save`.
} jn_saves;

#endif
