/// The order of a tick.
#include "sim/tick/tick.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"
#include "sim/world/subsystem.h"

static void run_updates(jn_scene *scene, bool late) {
    jn_sim *sim = &scene->sim;
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        void (*update)(jn_scene *, jn_object, void *) =
            late ? pool->desc.late_update : pool->desc.update;
        if (!update || (sim->paused && !pool->desc.while_paused)) continue;
        for (uint32_t index = 0, count = pool->rows.count; index < count; index++) {
            const jn_row *row = jn_row_at(pool, index);
            if (!jn_row_is_active(row)) continue;
            scene->running = row->owner;
            update(scene, row->owner, jn_row_data(row));
        }
    }
}

static void run_subsystems(jn_scene *scene, bool after_updates) {
    // A copy, since a contact's callback may attach another.
    jn_subsystems attached = scene->sim.subsystems;
    for (uint32_t i = 0; !scene->sim.paused && i < attached.count; i++) {
        const jn_subsystem *subsystem = attached.items[i].subsystem;
        void (*run)(jn_scene *) =
            after_updates ? subsystem->after_updates : subsystem->before_updates;
        if (run) run(scene);
    }
}

void jn_run_tick(jn_scene *scene, const jn_input *inputs) {
    jn_sim *sim = &scene->sim;
    jn_finish_load_jobs(scene);
    scene->phase = JN_PHASE_TICK;
    jn_run_starts_and_removals(scene); // Whatever a test added or destroyed between ticks.

    sim->tick++;
    jn_take_inputs(scene, inputs);
    sim->paused = sim->pause_wanted;
    if (!sim->paused) sim->clock++;
    run_subsystems(scene, false);
    run_updates(scene, false);
    run_subsystems(scene, true);
    run_updates(scene, true);
    jn_run_starts_and_removals(scene);

    if (sim->next_address.name[0]) jn_finish_switch(scene);
    scene->phase = JN_PHASE_IDLE;
}
