/// The load tracker. What a load does to the simulation is a job, and jobs run just before a tick,
/// in the order in which they were queued. So the order in which files arrive changes nothing.
#include "sim/loads/assets.h"
#include "sim/world/check.h"

static bool has_callback(const jn_loads *loads) {
    for (uint32_t i = loads->next_job; i < loads->jobs.count; i++) {
        if (loads->jobs.items[i].ready) return true;
    }
    return false;
}

/// Only a game's own loads and callbacks count. Whether a job waits for a file depends on the speed
/// of a download.
static void visit_jobs(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_loads *loads = JN_OWNER_OF(member, jn_loads, jobs);
    if (loads->own_done == loads->own_total && !has_callback(loads)) return;
    visitor->begin(visitor, "loading", JN_GROUP_LIST);
    for (uint32_t i = loads->next_job; i < loads->jobs.count; i++) {
        const jn_load_job *job = &loads->jobs.items[i];
        if (job->step || job->ready) jn_visit(visitor, NULL, JN_TYPE(jn_object), &job->owner);
    }
    visitor->end(visitor);
}

static bool unshare_jobs(void *member) {
    return jn_unshare_list(member, sizeof(jn_load_job));
}

static void release_jobs(void *member) {
    jn_array_free(member);
}

static size_t jobs_bytes(const void *member) {
    return ((const jn_array *)member)->capacity * sizeof(jn_load_job);
}

const jn_member_ops jn_load_jobs_ops = {visit_jobs, unshare_jobs, release_jobs, jobs_bytes};

const jn_subsystem jn_loads_subsystem = {.name = "loads", .state = JN_TABLE(jn_loads)};

/// NULL if the scene has asked for nothing.
static jn_loads *find_loads(const jn_sim *sim) {
    return jn_find_subsystem(sim, &jn_loads_subsystem);
}

const jn_loads *jn_loads_of(const jn_sim *sim) {
    static const jn_loads none;
    const jn_loads *loads = find_loads(sim);
    return loads ? loads : &none;
}

bool jn_queue_load_job(jn_scene *scene, jn_load_job job) {
    jn_loads *loads = jn_use_subsystem(scene, &jn_loads_subsystem);
    if (!loads) return false;
    if (!JN_PUSH(&loads->jobs, job)) return jn_fail_memory(scene);
    loads->own_total += job.step != NULL;
    return true;
}

void jn_wait_for_loads(jn_scene *scene) {
    const jn_asset_list *assets = &jn_loads_of(&scene->sim)->assets;
    if (!jn_begin_change(scene, "jn_wait_for_loads")) return;
    for (uint32_t i = 0; i < assets->count; i++) {
        jn_asset_data *asset = assets->items[i];
        if (!asset->ended && !jn_queue_load_job(scene, (jn_load_job){.asset = asset})) return;
    }
}

void jn_add_load(jn_scene *scene, jn_object self, jn_load_step *step) {
    if (!jn_begin_object_change(scene, "jn_add_load", self)) return;
    if (!step) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "the step is NULL");
        return;
    }
    jn_queue_load_job(scene, (jn_load_job){.owner = self, .step = step});
}

bool jn_load_one_file(jn_scene *scene) {
    jn_loads *loads = find_loads(&scene->sim);
    if (!loads) return false;
    bool waiting = false;
    for (uint32_t i = 0; loads->files_may_be_pending && i < loads->assets.count; i++) {
        if (loads->assets.items[i]->ended) continue;
        if (jn_try_to_load(scene, loads->assets.items[i])) return true;
        waiting = true;
    }
    loads->files_may_be_pending = waiting;
    return false;
}

void jn_load_all_files(jn_scene *scene) {
    while (jn_loads_of(&scene->sim)->files_may_be_pending)
        jn_load_one_file(scene);
}

/// Returns whether the game's own load is over.
static bool run_step(jn_scene *scene, jn_load_job job) {
    jn_loads *loads = find_loads(&scene->sim);
    if (!jn_living(&scene->sim, job.owner)) return true;
    scene->running = job.owner;
    float done = job.step(scene, job.owner);
    jn_run_starts_and_removals(scene);
    jn_begin_call(scene, "jn_add_load");
    if (!jn_check_range(scene, "the step's result", done, 0, JN_MAX_SIZE) || done >= 1) return true;
    loads->own_progress = done;
    if (++loads->slices < JN_MAX_LOAD_SLICES) return false;
    jn_fail(scene, JN_ERR_LIMIT, "a load has not ended after %d steps", JN_MAX_LOAD_SLICES);
    return true;
}

bool jn_run_load_job(jn_scene *scene) {
    jn_loads *loads = find_loads(&scene->sim);
    if (!jn_waits_for_loads(scene)) return false;
    jn_load_job job = loads->jobs.items[loads->next_job];
    if (job.asset && !job.asset->ended) {
        return jn_try_to_load(scene, job.asset) || jn_load_one_file(scene);
    }

    scene->phase = JN_PHASE_SETUP;
    loads->mid_way = true;
    if (job.apply) job.apply(scene, &job);
    bool over = !job.step || run_step(scene, job);
    scene->phase = JN_PHASE_IDLE;
    if (!over) return true;
    loads->own_done += job.step != NULL;
    loads->own_progress = 0;
    loads->slices = 0;
    if (++loads->next_job == loads->jobs.count) loads->next_job = loads->jobs.count = 0;
    return true;
}

void jn_finish_load_jobs(jn_scene *scene) {
    jn_loads *loads = find_loads(&scene->sim);
    if (!loads) return;
    while (loads->jobs.count > 0)
        jn_run_load_job(scene);
    loads->mid_way = false;
}

bool jn_is_loading(const jn_scene *scene) {
    const jn_loads *loads = jn_loads_of(&scene->sim);
    for (uint32_t i = loads->next_job; i < loads->jobs.count; i++) {
        const jn_load_job *job = &loads->jobs.items[i];
        if (job->step || (job->asset && !job->asset->ended)) return true;
    }
    return false;
}

jn_load_status jn_loading(jn_scene *scene) {
    const jn_loads *loads = jn_loads_of(&scene->sim);
    jn_begin_call(scene, "jn_loading");
    if (scene->phase != JN_PHASE_PRESENT && scene->phase != JN_PHASE_IDLE) {
        jn_fail(scene, JN_ERR_WRONG_PHASE,
                "ticks must not depend on how fast files load; call this from present, or use "
                "jn_wait_for_loads");
        return (jn_load_status){0};
    }
    jn_load_status status = {.total = loads->assets.count + loads->own_total,
                             .pending = loads->own_total - loads->own_done};
    float partly_done = loads->own_progress;
    for (uint32_t i = 0; i < loads->assets.count; i++) {
        const jn_asset_data *asset = loads->assets.items[i];
        // Decoding is the last tenth.
        if (!asset->ended) partly_done += 0.9f * asset->arrived;
        status.pending += !asset->ended;
        status.failed += asset->faulty;
    }
    float done = (float)(status.total - status.pending) + partly_done;
    status.progress = status.pending ? done / (float)status.total : 1;
    return status;
}
