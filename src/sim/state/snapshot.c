/// Copying and freeing a whole simulation.
#include "sim/state/snapshot.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"

#include <stdlib.h>

struct jn_snapshot {
    const jn_game *game;
    const jn_physics_port *physics;
    jn_sim sim;
};

void jn_free_sim(jn_sim *sim) {
    jn_release_state(JN_TABLE(jn_sim), sim);
    *sim = (jn_sim){0};
}

bool jn_copy_sim(jn_sim *copy, const jn_sim *sim) {
    *copy = *sim;
    if (jn_unshare_state(JN_TABLE(jn_sim), copy)) return true;
    jn_free_sim(copy);
    return false;
}

static bool begin_between_ticks(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase == JN_PHASE_IDLE) return true;
    return jn_fail(scene, JN_ERR_WRONG_PHASE, "snapshots are for between ticks, not for callbacks");
}

jn_snapshot *jn_create_snapshot(jn_scene *scene) {
    if (!begin_between_ticks(scene, "jn_create_snapshot")) return NULL;
    jn_snapshot *snapshot = malloc(sizeof *snapshot);
    if (!snapshot || !jn_copy_sim(&snapshot->sim, &scene->sim)) {
        free(snapshot);
        jn_fail_memory(scene);
        return NULL;
    }
    snapshot->game = scene->game;
    snapshot->physics = scene->host.physics;
    return snapshot;
}

void jn_destroy_snapshot(jn_snapshot *snapshot) {
    if (snapshot) jn_free_sim(&snapshot->sim);
    free(snapshot);
}

bool jn_restore(jn_scene *scene, const jn_snapshot *snapshot) {
    if (!begin_between_ticks(scene, "jn_restore")) return false;
    if (!snapshot || snapshot->game != scene->game || snapshot->physics != scene->host.physics) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "the snapshot is not of this game, on this physics");
    }
    jn_sim sim;
    if (!jn_copy_sim(&sim, &snapshot->sim)) return jn_fail_memory(scene);
    jn_free_sim(&scene->sim);
    scene->sim = sim;
    scene->restores++;
    return true;
}

bool jn_begin_rollback(jn_scene *scene, jn_snapshot **snapshot, bool consume) {
    if (!begin_between_ticks(scene, "rollback")) return false;
    jn_sim sim;
    if (consume) {
        sim = (*snapshot)->sim;
        free(*snapshot);
        *snapshot = NULL;
    } else if (!jn_copy_sim(&sim, &(*snapshot)->sim)) {
        return jn_fail_memory(scene);
    }
    scene->rolled_back_assets = jn_take_assets(&scene->sim);
    jn_free_sim(&scene->sim);
    scene->sim = sim;
    scene->rollbacks++;
    return true;
}

void jn_end_rollback(jn_scene *scene, bool same_scene) {
    jn_begin_call(scene, "rollback");
    // A view may hold an asset that `present` asked for, which no tick has asked for again.
    for (uint32_t i = 0; same_scene && i < scene->rolled_back_assets.count; i++) {
        const jn_asset_data *asset = scene->rolled_back_assets.items[i];
        jn_open_asset(scene, asset->path, asset->kind);
    }
    jn_release_assets(&scene->rolled_back_assets);
    if (!same_scene) scene->restores++;
}
