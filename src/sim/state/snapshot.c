/// Copying and freeing a whole simulation.
#include "sim/state/snapshot.h"
#include "sim/loads/assets.h"
#include "sim/shapes/shapes.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"

#include <stdlib.h>

struct jn_snapshot {
    const jn_game *game;
    const jn_physics_port *physics;
    jn_sim sim;
};

static void free_typed_arrays(jn_array *arrays) {
    jn_typed_array *each = arrays->items;
    for (uint32_t i = 0; i < arrays->count; i++)
        jn_array_free(&each[i].items);
    jn_array_free(arrays);
}

void jn_free_sim(jn_sim *sim, const jn_physics_port *physics) {
    free_typed_arrays(&sim->carried.any);
    free_typed_arrays(&sim->buffers.any);
    for (uint32_t i = 0; i < sim->pool_count; i++) {
        if (sim->pools[i]) jn_free_pool(sim->pools[i]);
    }
    for (uint32_t i = 0; i < sim->geometries.count; i++) {
        jn_release_geometry(sim->geometries.items[i]);
    }
    jn_release_assets(&sim->loads.assets);
    JN_FREE(&sim->loads.jobs);
    if (sim->world) physics->destroy(sim->world);
    jn_chunks_free(&sim->objects);
    JN_FREE(&sim->destroyed);
    JN_FREE(&sim->changes);
    JN_FREE(&sim->starting);
    JN_FREE(&sim->ending);
    JN_FREE(&sim->geometries);
    JN_FREE(&sim->dirty);
    JN_FREE(&sim->touching.entries);
    *sim = (jn_sim){0};
}

static bool copy_typed_arrays(jn_array *copy, const jn_array *arrays) {
    bool whole = jn_array_copy(copy, arrays, sizeof(jn_typed_array));
    const jn_typed_array *from = arrays->items;
    jn_typed_array *to = copy->items;
    for (uint32_t i = 0; i < copy->count; i++) {
        whole &= jn_array_copy(&to[i].items, &from[i].items, from[i].type->size);
    }
    return whole;
}

bool jn_copy_sim(jn_sim *copy, const jn_sim *sim, const jn_physics_port *physics) {
    // Every part is attempted even after a failure, so that none is left sharing memory.
    *copy = *sim;
    bool whole = copy_typed_arrays(&copy->carried.any, &sim->carried.any);
    whole &= copy_typed_arrays(&copy->buffers.any, &sim->buffers.any);
    whole &= jn_chunks_copy(&copy->objects, &sim->objects);
    whole &= JN_COPY(&copy->destroyed, &sim->destroyed);
    whole &= JN_RESERVE(&copy->destroyed, sim->objects.count);
    whole &= JN_COPY(&copy->changes, &sim->changes);
    whole &= JN_COPY(&copy->starting, &sim->starting);
    whole &= JN_COPY(&copy->ending, &sim->ending);
    whole &= JN_RESERVE(&copy->ending, sim->row_count);
    whole &= JN_COPY(&copy->dirty, &sim->dirty);
    whole &= JN_COPY(&copy->touching.entries, &sim->touching.entries);
    whole &= JN_COPY(&copy->geometries, &sim->geometries);
    for (uint32_t i = 0; i < copy->geometries.count; i++)
        copy->geometries.items[i]->references++;
    whole &= JN_COPY(&copy->loads.jobs, &sim->loads.jobs);
    whole &= JN_COPY(&copy->loads.assets, &sim->loads.assets);
    for (uint32_t i = 0; i < copy->loads.assets.count; i++)
        copy->loads.assets.items[i]->references++;
    for (uint32_t i = 0; i < sim->pool_count; i++) {
        copy->pools[i] = jn_copy_pool(sim->pools[i]);
        whole &= copy->pools[i] != NULL;
    }
    if (sim->world) {
        copy->world = physics->clone(sim->world);
        whole &= copy->world != NULL;
    }
    if (!whole) jn_free_sim(copy, physics);
    return whole;
}

static bool begin_between_ticks(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase == JN_PHASE_IDLE) return true;
    return jn_fail(scene, JN_ERR_WRONG_PHASE, "snapshots are for between ticks, not for callbacks");
}

jn_snapshot *jn_create_snapshot(jn_scene *scene) {
    if (!begin_between_ticks(scene, "jn_create_snapshot")) return NULL;
    jn_snapshot *snapshot = malloc(sizeof *snapshot);
    if (!snapshot || !jn_copy_sim(&snapshot->sim, &scene->sim, scene->host.physics)) {
        free(snapshot);
        jn_fail_memory(scene);
        return NULL;
    }
    snapshot->game = scene->game;
    snapshot->physics = scene->host.physics;
    return snapshot;
}

void jn_destroy_snapshot(jn_snapshot *snapshot) {
    if (snapshot) jn_free_sim(&snapshot->sim, snapshot->physics);
    free(snapshot);
}

bool jn_restore(jn_scene *scene, const jn_snapshot *snapshot) {
    if (!begin_between_ticks(scene, "jn_restore")) return false;
    if (!snapshot || snapshot->game != scene->game || snapshot->physics != scene->host.physics) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "the snapshot is not of this game, on this physics");
    }
    jn_sim sim;
    if (!jn_copy_sim(&sim, &snapshot->sim, snapshot->physics)) return jn_fail_memory(scene);
    jn_free_sim(&scene->sim, scene->host.physics);
    scene->sim = sim;
    scene->restores++;
    return true;
}
