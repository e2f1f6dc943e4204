/// The order of a tick.
#include "sim/loads/assets.h"
#include "sim/physics/bodies.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"

/// `start` and `on_remove` may make work for each other; this many rounds of that is a runaway.
enum { MAX_ROUNDS = 1000 };

static void run_updates(jn_scene *scene, bool late) {
    jn_sim *sim = &scene->sim;
    for (uint32_t i = 0; i < sim->pool_count; i++) {
        const jn_pool *pool = sim->pools[i];
        void (*update)(jn_scene *, jn_object, void *) =
            late ? pool->desc.late_update : pool->desc.update;
        if (!update || (sim->paused && !pool->desc.while_paused)) continue;
        for (uint32_t index = 0, count = pool->rows.count; index < count; index++) {
            const jn_row *row = jn_row_at(pool, index);
            if (jn_row_is_active(row)) update(scene, row->owner, jn_row_data(row));
        }
    }
}

/// Starts those that are waiting now. Any that they add wait for the next round.
static void start_waiting(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    uint32_t count = sim->starting.count;
    for (uint32_t i = 0; i < count; i++) {
        jn_row_ref ref = sim->starting.items[i];
        const jn_pool *pool = sim->pools[ref.pool];
        jn_row *row = jn_row_at(pool, ref.row);
        if (row->ending) continue;
        row->started = true;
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
        const jn_pool *pool = sim->pools[ref.pool];
        const jn_row *row = jn_row_at(pool, ref.row);
        if (row->started && pool->desc.on_remove) {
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

void jn_run_tick(jn_scene *scene, const jn_input *input) {
    jn_sim *sim = &scene->sim;
    while (jn_waits_for_loads(scene))
        jn_run_load_job(scene);
    sim->loads.mid_way = false;
    scene->phase = JN_PHASE_TICK;
    jn_run_starts_and_removals(scene); // Whatever a test added or destroyed between ticks.

    sim->tick++;
    sim->last_input = sim->input;
    sim->input = *input;
    sim->paused = sim->pause_wanted;
    if (!sim->paused) {
        sim->clock++;
        jn_step_physics(scene);
    }
    run_updates(scene, false);
    if (!sim->paused) jn_move_characters(scene);
    run_updates(scene, true);
    jn_run_starts_and_removals(scene);

    if (sim->next_address.name[0]) jn_finish_switch(scene);
    scene->phase = JN_PHASE_IDLE;
}
