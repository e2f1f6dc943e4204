/// A run: a scene, where its input comes from, and what is checked and recorded on the way.
#ifndef JN_RUN_RUN_H
#define JN_RUN_RUN_H

#include "run/monkey.h"
#include "run/replay/recording.h"
#include "run/replay/restamp.h"
#include "run/reporter.h"
#include "run/session/session.h"

/// From best to worst; each is also the program's exit status.
typedef enum jn_outcome { JN_PASSED, JN_FAILED, JN_BAD_INPUT } jn_outcome;

/// The largest simulation whose hash takes too little time to cause a hitch.
enum { JN_MAX_CHECKPOINT_BYTES = 1 << 20 };

typedef struct jn_run_desc {
    const jn_game *game;
    const jn_physics_port *physics;
    jn_files_port files;
    jn_storage_port storage; ///< A replay or a monkey leaves it alone. Zero keeps saves in memory.
    const char *build;       ///< A digest of the sources that decide hashes.
    const char *scene;       ///< NULL for the first. A replay has its own scene and seed.
    uint32_t seed;
    uint32_t players; ///< How many are at this machine from the start; by default 1.

    const char *replay_path; ///< The run borrows this and the text.
    const char *replay_text; ///< NULL for none.
    size_t replay_size;
    bool restamp;    ///< Write a copy of the replay with this build's hashes, and check none.
    bool input_only; ///< Check neither its hashes nor its expectations.

    bool monkey;
    uint32_t monkey_seed;
    bool check; ///< Run each tick twice, from a snapshot, and compare.
    bool record;
    jn_spool_port spool; ///< Zero keeps the whole recording in memory.
    /// Ticks between the recording's checkpoints. With 0 there is one each second, for as long as
    /// the simulation is within `JN_MAX_CHECKPOINT_BYTES`.
    uint32_t hash_interval;

    /// Gets each error and failure, as a line with no newline.
    void (*report)(void *context, const char *message);
    void *context;
} jn_run_desc;

typedef struct jn_run {
    jn_run_desc desc;
    jn_scene *scene;
    jn_outcome outcome;
    jn_string first_failure;
    bool halted; ///< The game itself has met an error, so a headless run stops.
    jn_reporter reporter;

    jn_replay replay;
    jn_replay_cursor cursor;
    uint32_t last_good_tick;
    bool has_good_hash;
    bool diverged;
    jn_restamper restamper;

    jn_monkey monkeys[JN_MAX_PLAYERS]; ///< By seat. The first also measures the distance.
    jn_recording recording;            ///< A replay, all but its ending.
    uint32_t recorded_ticks;           ///< Counts a tick as soon as it has begun.
} jn_run;

/// `run` must not move afterwards. Stop it whether or not it started.
bool jn_start_run(jn_run *run, const jn_run_desc *desc);
void jn_stop_run(jn_run *run);
/// Starts the recording afresh, for a scene that has just been entered.
void jn_restart_recording(jn_run *run);
/// Takes the next input of each player at this machine, from the monkeys or else the controls.
/// `inputs` comes with their last.
void jn_take_local_inputs(jn_run *run, jn_input *inputs);
/// Input comes from the replay while that lasts, and else from the monkey or the controls.
void jn_advance_run(jn_run *run);
/// Reports the failure that is in `message`, and frees it.
void jn_fail_run(jn_run *run, jn_outcome outcome, jn_string *message);

static inline bool jn_is_replaying(const jn_run *run) {
    return run->replay.text && run->scene->sim.tick < run->replay.last_tick;
}

/// Appends a whole replay of the run so far. It is safe to call after a tick has crashed.
void jn_append_recording(jn_string *out, const jn_run *run);

/// Checks the replay's hashes and expectations against the tick that has just run.
void jn_verify_tick(jn_run *run);
/// Runs a tick twice, and fails the run if the results differ.
void jn_run_tick_twice(jn_run *run, const jn_input *inputs);

#endif
