/// A run's dealings with storage. The saved struct itself is the first of `jn_sim.carried`.
#ifndef JN_RUN_SAVES_H
#define JN_RUN_SAVES_H

#include "sim/world/scene.h"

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

/// The rest of the engine calls through `JN_SAVE`'s pointer to this, so that a game which saves
/// nothing links none of it.
typedef struct jn_save_engine {
    /// Before the first setup. False after an error.
    bool (*open)(jn_scene *scene);
    /// Stores what is due, if anything is.
    void (*flush)(jn_scene *scene);
    void (*close)(jn_scene *scene);
} jn_save_engine;

#endif
