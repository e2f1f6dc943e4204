/// A scene's assets and its load tracker.
///
/// A handle is a digest of a path, so it is the same whoever asked first. That lets `present` start
/// loads too, unseen by ticks.
#ifndef JN_SIM_ASSETS_H
#define JN_SIM_ASSETS_H

#include "sim/world/subsystem.h"

/// Each with the type of its `data`.
typedef enum jn_asset_kind {
    JN_DATA_ASSET,    ///< `char`, with a zero after `size` of them.
    JN_SURFACE_ASSET, ///< The same.
    JN_MODEL_ASSET,   ///< `jn_model_asset`.
    JN_IMAGE_ASSET,   ///< `jn_image`.
    JN_FONT_ASSET,
    JN_SOUND_ASSET,
} jn_asset_kind;

/// An asset never changes once its load has ended, so snapshots share it.
typedef struct jn_asset_data {
    uint32_t references;
    jn_asset handle;
    jn_asset_kind kind;
    bool ended;
    float arrived; ///< How much of the file has been downloaded, from 0 to 1.
    char *awaited; ///< Another file that it needs first, or NULL.
    void *data;    ///< NULL until it has ended, and if it failed.
    void (*destroy)(void *data);
    /// What its handle counts as in a hash. Ticks can read models alone, so a model counts by its
    /// file's name, without the folder, and any other asset only by its kind.
    uint64_t hashed_as;
    uint64_t digest; ///< Of the path and the file.
    size_t size;     ///< Of the file.
    bool faulty;     ///< It failed, or a part of it is a placeholder.
    bool is_render_texture;
    char path[];
} jn_asset_data;

/// Something that must happen before the next tick. Any part may be left zero.
typedef struct jn_load_job {
    jn_asset_data *asset; ///< The job waits for this.
    void (*apply)(jn_scene *scene, const struct jn_load_job *job);
    jn_load_step *step; ///< A game's own load.
    jn_object owner;
    jn_model_ready *ready; ///< A game's callback, which `apply` runs.
} jn_load_job;

extern const jn_member_ops jn_assets_ops, jn_load_jobs_ops;

// How far a load has come differs from run to run, and so none of that is hashed.
// clang-format off
JN_STATE(jn_loads,
    JN_CUSTOM(jn_asset_list, assets, jn_assets_ops),
    JN_DERIVED(bool, files_may_be_pending),
    JN_CUSTOM(JN_ARRAY(jn_load_job), jobs, jn_load_jobs_ops),
    JN_DERIVED(uint32_t, next_job),
    JN_DERIVED(bool, mid_way), // Jobs have run since the last tick, so the state is that of no tick.
    JN_DERIVED(uint32_t, own_total),
    JN_DERIVED(uint32_t, own_done),
    JN_DERIVED(float, own_progress), // Of the game's own load that is running, as is the next.
    JN_DERIVED(uint32_t, slices));
// clang-format on

extern const jn_subsystem jn_loads_subsystem;

/// All zeroes if the scene has asked for nothing.
const jn_loads *jn_loads_of(const jn_sim *sim);

/// NULL for none, and for a handle that this scene did not ask for.
jn_asset_data *jn_find_asset(const jn_sim *sim, jn_asset asset);
/// Within a public call: whether `asset` is none, or is of this scene and of that kind.
bool jn_check_asset(jn_scene *scene, const char *name, jn_asset asset, jn_asset_kind kind);
/// The scene's asset of this name, which is added if it is new; NULL after an error. A generated
/// asset, such as a tone, is filled in by the caller if it has not `ended`.
jn_asset_data *jn_open_asset(jn_scene *scene, const char *name, jn_asset_kind kind);
/// Undoes one `references++`.
void jn_release_asset(jn_asset_data *asset);
void jn_release_assets(jn_asset_list *list);
/// Moves the list out of a simulation that is about to be freed.
jn_asset_list jn_take_assets(jn_sim *sim);

/// Reads and decodes the asset, if its files have arrived. Returns whether the load has ended.
bool jn_try_to_load(jn_scene *scene, jn_asset_data *asset);

// The tracker.

/// Queues work that the next tick must wait for, within a public call.
bool jn_queue_load_job(jn_scene *scene, jn_load_job job);
/// Whether the next tick still has to wait for something.
static inline bool jn_waits_for_loads(const jn_scene *scene) {
    return jn_loads_of(&scene->sim)->jobs.count > 0;
}
/// Whether the wait calls for a loading screen: it is for a file, or for a game's own load.
bool jn_is_loading(const jn_scene *scene);
/// Each does one piece of work, and returns false if there is none that it can do now. A load job
/// changes the simulation, so run one only when a tick is due.
bool jn_load_one_file(jn_scene *scene);
bool jn_run_load_job(jn_scene *scene);
/// Runs every job, just before a tick. In a browser, their files must have arrived.
void jn_finish_load_jobs(jn_scene *scene);
/// Ends the load of every file. In a browser, that needs them all to have arrived.
void jn_load_all_files(jn_scene *scene);

#endif
