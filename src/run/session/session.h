/// The whole of the public `jn_scene` handle: a simulation, its presentation and its save.
#ifndef JN_RUN_SESSION_H
#define JN_RUN_SESSION_H

#include "ports/storage.h"
#include "sim/tick/tick.h"
#include "view/presentation/presentation.h"

/// Any part may be left zero.
typedef struct jn_session_desc {
    const jn_physics_port *physics;
    jn_files_port files;
    void *context;
    void (*on_error)(void *context, jn_error error);
    jn_storage_port storage;
    jn_file replay_header; ///< If it has text, the saved data comes from there instead.
    uint32_t players;      ///< How many are at this machine from the start; by default 1.
} jn_session_desc;

typedef struct jn_session {
    jn_presentation presentation;
    jn_storage_port storage;
    jn_file replay_header;
    struct jn_saves *saves; ///< NULL in a game that saves nothing.
    /// In a game of several players, a replay's lines for all that the current scene was given,
    /// besides its seed; see `jn_write_start`.
    jn_string start_lines;
    uint32_t start_tick;      ///< The tick that wrote those.
    struct jn_client *client; ///< NULL unless the run can go online.
    void (*destroy_client)(struct jn_client *client);
} jn_session;

static inline jn_session *jn_session_of(const jn_scene *scene) {
    return (jn_session *)scene;
}

static inline struct jn_saves *jn_saves_of(const jn_scene *scene) {
    return jn_session_of(scene)->saves;
}

/// The rest of the engine calls through `JN_SAVE`'s pointer to this, so that a game which saves
/// nothing links none of it.
typedef struct jn_save_engine {
    /// Before the first setup. False after an error.
    bool (*open)(jn_scene *scene);
    /// After each frame: stores what is due, unless writes are too frequent or a retry is to wait.
    void (*update)(jn_scene *scene, double seconds);
    /// Stores what is due at once.
    void (*flush)(jn_scene *scene);
    /// For a run that starts afresh from the saved struct as it is now.
    void (*restart)(jn_scene *scene);
    void (*close)(jn_scene *scene);
} jn_save_engine;

/// Sets up the named scene, or with NULL the first. On failure it reports why, and returns NULL.
jn_scene *jn_create_scene(const jn_game *game, const jn_session_desc *desc, const char *name,
                          uint32_t seed);
/// The two halves of that. In between, the seats are empty: fill them, or read a replay's start.
jn_scene *jn_open_session(const jn_game *game, const jn_session_desc *desc);
void jn_seat_local_players(jn_scene *scene);
bool jn_enter_session(jn_scene *scene, const char *name, uint32_t seed);
void jn_destroy_scene(jn_scene *scene);
/// Does the loads that the next tick waits for, and so is for when that tick is due. False if a
/// download has not ended: running the tick would then wait for ever.
bool jn_prepare_tick(jn_scene *scene);
/// Runs a tick that will never be rolled back, and performs its effects.
void jn_advance_scene(jn_scene *scene, const jn_input *inputs);
/// Takes each seat's input for the next tick from the controls.
void jn_latch_inputs(jn_scene *scene, jn_input *inputs);

#endif
