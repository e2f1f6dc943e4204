/// When components start, and when they end.
#include "sim/world/check.h"
#include "sim/world/pools.h"

/// `start` and `on_remove` may add and remove more components. This many rounds counts as an
/// endless loop.
enum { MAX_ROUNDS = 1000 };

/// Runs `start` for the waiting components. Any that those add wait for the next round.
static void start_waiting(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    uint32_t count = sim->starting.count;
    for (uint32_t i = 0; i < count; i++) {
        jn_row_ref ref = sim->starting.items[i];
        const jn_pool *pool = sim->pools.items[ref.pool];
        jn_row *row = jn_row_at(pool, ref.row);
        if (row->ending) continue;
        row->started = true;
        scene->running = row->owner;
        if (pool->desc.start) pool->desc.start(scene, row->owner, jn_row_data(row));
    }
    JN_DROP_FIRST(&sim->starting, count);
}

/// Runs `on_remove` for the ending rows from `first` on, and returns where it got to.
static uint32_t run_removals(jn_scene *scene, uint32_t first) {
    jn_sim *sim = &scene->sim;
    uint32_t next = first;
    for (; next < sim->ending.count; next++) {
        jn_row_ref ref = sim->ending.items[next];
        const jn_pool *pool = sim->pools.items[ref.pool];
        const jn_row *row = jn_row_at(pool, ref.row);
        if (row->started && pool->desc.on_remove) {
            scene->running = row->owner;
            pool->desc.on_remove(scene, row->owner, jn_row_data(row));
        }
    }
    return next;
}

void jn_run_starts_and_removals(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    uint32_t removed = 0;
    for (int round = 0; sim->starting.count || removed < sim->ending.count; round++) {
        if (round == MAX_ROUNDS) {
            jn_begin_call(scene, "start");
            jn_fail(scene, JN_ERR_LIMIT, "components have been adding one another for %d rounds",
                    MAX_ROUNDS);
            run_removals(scene, removed);
            break;
        }
        if (sim->starting.count) {
            start_waiting(scene);
        } else {
            removed = run_removals(scene, removed);
        }
    }
    jn_free_ended_rows(sim);
    jn_free_destroyed(sim);
}
