/// Getting back to a moment: by its snapshot, or else by playing again from the nearest before it.
#include "run/search/worker.h"

#include "sim/loads/assets.h"

/// On a long way back, a snapshot is kept about this often.
enum { WAYSIDE_TICKS = 600 };

bool jn_start_searched_run(jn_run *run, const jn_run_desc *desc) {
    if (!jn_start_run(run, desc)) return false;
    jn_load_all_files(run->scene);
    while (jn_is_replaying(run) && !run->halted) {
        jn_advance_run(run);
        jn_load_all_files(run->scene);
    }
    return !run->halted;
}

bool jn_start_worker(jn_worker *worker, const jn_knowledge *knowledge, const jn_run_desc *desc,
                     size_t max_bytes) {
    *worker = (jn_worker){.knowledge = knowledge, .max_bytes = max_bytes};
    if (!jn_start_searched_run(&worker->run, desc)) return false;
    worker->start = jn_create_snapshot(worker->run.scene);
    return worker->start != NULL;
}

void jn_stop_worker(jn_worker *worker) {
    for (uint32_t i = 0; i < worker->kept.count; i++)
        jn_destroy_snapshot(worker->kept.items[i].snapshot);
    jn_destroy_snapshot(worker->start);
    jn_forget_failures(&worker->run);
    jn_stop_run(&worker->run);
    JN_FREE(&worker->kept);
    jn_map_free(&worker->kept_map);
    JN_FREE(&worker->path);
    JN_FREE(&worker->values);
    JN_FREE(&worker->has_changed);
}

static uint64_t key_of(jn_moment moment) {
    return (uint64_t)moment.stretch << 32 | moment.ticks;
}

static const jn_snapshot *find_snapshot(jn_worker *worker, jn_moment moment) {
    if (moment.stretch == 0) return worker->start;
    uint32_t found = jn_map_get(&worker->kept_map, key_of(moment));
    if (!found) return NULL;
    worker->kept.items[found - 1].last_used = ++worker->uses;
    return worker->kept.items[found - 1].snapshot;
}

static void drop_least_used(jn_worker *worker) {
    jn_kept_snapshot *kept = worker->kept.items;
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < worker->kept.count; i++) {
        if (kept[i].last_used < kept[oldest].last_used) oldest = i;
    }
    jn_kept_snapshot dropped = kept[oldest];
    kept[oldest] = kept[--worker->kept.count];
    jn_map_set(&worker->kept_map, key_of(kept[oldest].moment), oldest + 1);
    jn_map_set(&worker->kept_map, key_of(dropped.moment), 0);
    worker->kept_bytes -= dropped.bytes;
    jn_destroy_snapshot(dropped.snapshot);
}

/// If there is no room, the moment is only slower to get back to.
static void keep_snapshot(jn_worker *worker, jn_moment moment) {
    // The estimate leaves out what the allocator and the solver keep in reserve.
    size_t bytes = 2 * jn_sim_bytes(&worker->run.scene->sim);
    while (worker->kept.count > 0 && worker->kept_bytes + bytes > worker->max_bytes)
        drop_least_used(worker);
    if (bytes > worker->max_bytes) return;
    if (!JN_MAKE_ROOM(&worker->kept) || !jn_map_make_room(&worker->kept_map)) return;
    jn_snapshot *snapshot = jn_create_snapshot(worker->run.scene);
    if (!snapshot) return;
    JN_PUSH(&worker->kept, {moment, snapshot, bytes, ++worker->uses});
    jn_map_set(&worker->kept_map, key_of(moment), worker->kept.count);
    worker->kept_bytes += bytes;
}

void jn_play_again(const jn_knowledge *knowledge, jn_run *run, jn_moment moment, bool stop_short,
                   uint32_t *heartbeat) {
    const jn_plan *plan = &knowledge->stretches.items[moment.stretch].plan;
    jn_pilot pilot;
    jn_start_pilot(&pilot, plan, knowledge->surveys.items[plan->survey], run->scene);
    while (pilot.ticks < moment.ticks) {
        jn_input input = jn_pilot_input(&pilot, run->scene);
        bool advances = !stop_short || pilot.ticks + 1 < moment.ticks;
        jn_play_input(run, &input, advances);
        jn_pilot_observe(&pilot, run->scene);
        ++*heartbeat;
        if (run->desc.record && advances && jn_tick(run->scene) % run->desc.hash_interval == 0)
            jn_record_hash(&run->recording, jn_tick(run->scene), jn_hash(run->scene));
    }
}

bool jn_trace_path(jn_worker *worker, jn_moment moment) {
    worker->path.count = 0;
    for (; moment.stretch; moment = worker->knowledge->stretches.items[moment.stretch].from) {
        if (!JN_PUSH(&worker->path, moment)) return false;
    }
    return true;
}

bool jn_go_to_moment(jn_worker *worker, jn_moment moment) {
    const jn_snapshot *snapshot;
    worker->path.count = 0;
    while (!(snapshot = find_snapshot(worker, moment))) {
        if (!JN_PUSH(&worker->path, moment)) return false;
        moment = worker->knowledge->stretches.items[moment.stretch].from;
    }
    if (!jn_restore_run(&worker->run, snapshot)) return false;
    uint32_t since_snapshot = 0;
    for (uint32_t i = worker->path.count; i-- > 0;) {
        moment = worker->path.items[i];
        jn_play_again(worker->knowledge, &worker->run, moment, false, &worker->heartbeat);
        since_snapshot += moment.ticks;
        if (i > 0 && since_snapshot < WAYSIDE_TICKS) continue;
        keep_snapshot(worker, moment);
        since_snapshot = 0;
    }
    return true;
}

int jn_find_survey(const jn_knowledge *knowledge, const jn_scene *scene) {
    int index = (int)knowledge->surveys.count - 1;
    while (index >= 0 &&
           strcmp(knowledge->surveys.items[index]->scene, scene->sim.address.name) != 0)
        index--;
    return index;
}
