/// A scene's assets and its load tracker.
///
/// A handle is a digest of a path, so it is the same whoever asked first. That lets `present` start
/// loads too, unseen by ticks.
#ifndef JN_SIM_ASSETS_H
#define JN_SIM_ASSETS_H

#include "sim/world/scene.h"

/// Each with the type of its `data`.
typedef enum jn_asset_kind {
    JN_DATA_ASSET,    ///< `char`, with a zero after `size` of them.
    JN_SURFACE_ASSET, ///< The same.
    JN_MODEL_ASSET,   ///< `jn_model_asset`.
    JN_IMAGE_ASSET,   ///< `jn_image`.
    JN_FONT_ASSET,
    JN_SOUND_ASSET,
} jn_asset_kind;

/// Once its load has ended it never changes, so snapshots share it.
typedef struct jn_asset_data {
    uint32_t references;
    jn_asset handle;
    jn_asset_kind kind;
    bool ended;
    float arrived; ///< How much of its file has, until then.
    char *awaited; ///< Another file that it needs first, or NULL.
    void *data;    ///< NULL until it has ended, and if it failed.
    void (*destroy)(void *data);
    uint64_t digest; ///< Of the path and the file.
    size_t size;     ///< Of the file.
    bool faulty;     ///< It failed, or a part of it is a placeholder.
    char path[];
} jn_asset_data;

/// NULL for none, and for a handle that this scene did not ask for.
jn_asset_data *jn_find_asset(const jn_sim *sim, jn_asset asset);
/// Within a call that has begun: whether `asset` is none, or is of this scene and of that kind.
bool jn_check_asset(jn_scene *scene, const char *name, jn_asset asset, jn_asset_kind kind);
/// The scene's asset of this name, which is added if it is new; NULL after an error. For an asset
/// that is made and not read, a caller that gets one not yet `ended` fills it in.
jn_asset_data *jn_open_asset(jn_scene *scene, const char *name, jn_asset_kind kind);
/// Undoes one `references++`.
void jn_release_asset(jn_asset_data *asset);
void jn_release_assets(jn_asset_list *list);

/// Reads and decodes it, if its files are there. Returns whether it has ended.
bool jn_try_to_load(jn_scene *scene, jn_asset_data *asset);

// The tracker.

/// Queues work that holds the next tick, within a call that has begun.
bool jn_queue_load_job(jn_scene *scene, jn_load_job job);
/// Whether the next tick still has to wait for something.
static inline bool jn_waits_for_loads(const jn_scene *scene) {
    return scene->sim.loads.jobs.count > 0;
}
/// Whether a player would be kept waiting, as opposed to there being a little left to do.
bool jn_is_loading(const jn_scene *scene);
/// Each does one piece of work, and returns false if there is none that it can do now. The first
/// ends a file's load. The second works towards the next tick, so call it only when one is due.
bool jn_load_one_file(jn_scene *scene);
bool jn_run_load_job(jn_scene *scene);
/// Ends the load of every file. In a browser, that needs them all to have arrived.
void jn_load_all_files(jn_scene *scene);

#endif
