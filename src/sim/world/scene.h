/// The simulation's part of the public `jn_scene` handle: `jn_sim`, and what it takes to run that.
#ifndef JN_SIM_SCENE_H
#define JN_SIM_SCENE_H

#include "ports/files.h"
#include "ports/physics.h"
#include "sim/world/sim.h"

typedef JN_ARRAY(struct jn_asset_data *) jn_asset_list;

/// All that a simulation knows of the program around it. Any part may be left zero.
typedef struct jn_host {
    const jn_physics_port *physics;
    jn_files_port files;
    void *context;
    void (*on_error)(void *context, jn_error error);
    /// Empties the log of effects. Never called from a tick, whose effects wait until it has ended.
    void (*perform_effects)(jn_scene *scene);
    /// Called when all that is left of the simulation is what outlasts a switch.
    void (*before_setup)(jn_scene *scene);
} jn_host;

typedef enum jn_phase {
    JN_PHASE_IDLE, ///< No callback is running.
    JN_PHASE_SETUP,
    JN_PHASE_TICK,
    JN_PHASE_PRESENT,
} jn_phase;

enum { JN_MESSAGE_SIZE = 1024 };

typedef struct jn_errors {
    const char *call;              ///< The public function now running.
    const jn_object_data *subject; ///< The object that the call is about, or NULL.
    uint32_t count;
    jn_error_code untaken;
    char message[JN_MESSAGE_SIZE];
} jn_errors;

/// What `present` has been given a pointer to; see `read_guard.h`.
typedef struct jn_guarded {
    void *data;
    size_t size;
    size_t backup; ///< An offset into `jn_read_guard.backups`.
    const char *type_name;
} jn_guarded;

typedef struct jn_read_guard {
    bool disabled; ///< As in a shipped game.
    JN_ARRAY(jn_guarded) guarded;
    JN_ARRAY(char) backups;
    jn_map large;              ///< The addresses of the large ones.
    jn_typed_arrays stand_ins; ///< Zeroes, for carried structs that no tick has made yet.
} jn_read_guard;

/// No snapshot holds anything here but `sim`.
struct jn_scene {
    const jn_game *game;
    const jn_action *actions;
    uint32_t action_count;
    uint32_t seat_count; ///< 1 or more.
    jn_host host;
    jn_sim sim;

    jn_phase phase;
    jn_object running; ///< The object whose callback is running, or last ran; none in `setup`.
    jn_file file;
    bool broken; ///< The scene's file was refused, so the run cannot go on.
    struct jn_effect_log *effects;
    jn_errors errors;
    jn_read_guard read_guard;
    // Assets that `sim` has let go of, kept while it may ask for them again, so as not to load them
    // twice.
    jn_asset_list last_scenes_assets; ///< During the next scene's setup.
    jn_asset_list rolled_back_assets; ///< While ticks are run again.
    JN_ARRAY(jn_type *) opaque_types; ///< Of the carried structs that a replay started with.

    // For presentation to read.
    void *own_save;        ///< In an online match, this machine's saved struct. The match owns it.
    uint32_t restores;     ///< Counts restores, and rollbacks that end in another scene.
    uint32_t rollbacks;    ///< After a rollback, `jn_sim.changes` cannot be trusted.
    uint64_t actions_read; ///< A bit for each action that the game has read.

    struct jn_pose_blender *poses; ///< Working space, in which nothing lasts.
};

/// Runs `start` for what is new and `on_remove` for what was removed, until neither is left, and
/// frees the removed.
void jn_run_starts_and_removals(jn_scene *scene);

/// Appends a struct of zeroes to `jn_sim.carried`, within a public call; NULL on failure.
void *jn_add_carried(jn_scene *scene, const jn_type *type);
/// Each source file has its own copy of a field table, so types are told apart by name and size.
bool jn_same_type(const jn_type *a, const jn_type *b);

/// The field of the saved struct that seats share, or NULL.
const jn_field *jn_shared_field(const jn_game *game);

#endif
