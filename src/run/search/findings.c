/// What a search finds on its way, and the replays that show it.
#include "run/search/search.h"

enum {
    MAX_FINDINGS_OF_A_KIND = 8,
    /// Two findings of a kind within this many places of each other are one.
    NEAR_PLACES = 6,
};

const char *jn_finding_name(jn_finding_kind kind) {
    static const char names[JN_FINDING_KINDS][12] = {"error", "crash", "fall", "stuck", "dead-end"};
    return names[kind];
}

bool jn_is_known(const jn_search *search, const jn_finding *finding) {
    float reach = NEAR_PLACES * search->knowledge.surveys.items[finding->survey]->spacing;
    for (uint32_t i = 0; i < search->findings.count; i++) {
        const jn_finding *known = &search->findings.items[i];
        if (known->kind != finding->kind || known->key != finding->key) continue;
        if (finding->key) return true;
        if (known->survey == finding->survey &&
            jn_vec3_distance(known->position, finding->position) < reach)
            return true;
    }
    return search->finding_counts[finding->kind] == MAX_FINDINGS_OF_A_KIND;
}

bool jn_add_finding(jn_search *search, jn_finding *finding) {
    finding->number = search->finding_counts[finding->kind] + 1;
    if (jn_is_known(search, finding) || !JN_PUSH(&search->findings, *finding)) {
        jn_string_free(&finding->message);
        return false;
    }
    search->finding_counts[finding->kind]++;
    return true;
}

typedef struct Rerun {
    jn_search *search;
    jn_moment moment;
    bool stop_short;
    jn_run run;
    bool arrived;
} Rerun;

static void play_from_start(void *context) {
    Rerun *rerun = context;
    jn_worker *worker = &rerun->search->workers[0];
    if (!jn_start_searched_run(&rerun->run, &rerun->search->desc.run)) return;
    if (!jn_trace_path(worker, rerun->moment)) return;
    for (uint32_t i = worker->path.count; i-- > 0;) {
        jn_play_again(worker->knowledge, &rerun->run, worker->path.items[i],
                      rerun->stop_short && i == 0, &worker->heartbeat);
    }
    rerun->arrived = true;
}

/// Appends a replay of a fresh run up to the moment, but for its last line.
static void record(jn_string *out, Rerun *rerun) {
    jn_search *search = rerun->search;
    jn_run *run = &rerun->run;
    search->desc.run.record = true;
    search->desc.port->guard(play_from_start, rerun, &search->workers[0].heartbeat);
    jn_append_playable_text(out, &run->recording);
    if (!rerun->arrived || rerun->stop_short || jn_tick(run->scene) % run->desc.hash_interval == 0)
        return;
    jn_write_hash(out, jn_tick(run->scene), jn_hash(run->scene));
}

static void finish(jn_string *out, Rerun *rerun) {
    jn_append(out, "%u end\n", rerun->run.recording.playable_ticks);
    jn_forget_failures(&rerun->run);
    jn_stop_run(&rerun->run);
}

bool jn_append_goal_replay(jn_string *out, jn_search *search) {
    const jn_goal *goal = &search->knowledge.goal;
    Rerun rerun = {.search = search, .moment = search->goal};
    record(out, &rerun);
    jn_string unused = {0};
    bool holds = rerun.arrived && !rerun.run.halted &&
                 jn_meets_expectation(rerun.run.scene, &goal->expectation, &unused);
    jn_string_free(&unused);
    jn_append(out, "%u expect %s\n", rerun.run.recording.playable_ticks, jn_goal_text(goal));
    finish(out, &rerun);
    return holds;
}

void jn_append_finding_replay(jn_string *out, jn_search *search, const jn_finding *finding) {
    Rerun rerun = {
        .search = search, .moment = finding->moment, .stop_short = finding->kind == JN_FOUND_CRASH};
    record(out, &rerun);
    const char *message = jn_string_text(&finding->message);
    jn_append(out, "# %.*s\n", (int)jn_min((float)strcspn(message, "\r\n"), 500), message);
    finish(out, &rerun);
}

void jn_trace_route(jn_search *search) {
    enum { STEP_TICKS = 6 };
    const jn_knowledge *knowledge = &search->knowledge;
    jn_worker *worker = &search->workers[0];
    jn_run *run = &worker->run;
    if (!jn_go_to_moment(worker, (jn_moment){0}) || !jn_trace_path(worker, search->goal)) return;
    for (uint32_t i = worker->path.count; i-- > 0;) {
        jn_moment moment = worker->path.items[i];
        const jn_plan *plan = &knowledge->stretches.items[moment.stretch].plan;
        jn_pilot pilot;
        jn_start_pilot(&pilot, plan, knowledge->surveys.items[plan->survey], run->scene);
        while (pilot.ticks < moment.ticks) {
            jn_vec3 before = pilot.position;
            jn_input input = jn_pilot_input(&pilot, run->scene);
            jn_play_input(run, &input, true);
            jn_pilot_observe(&pilot, run->scene);
            bool leaps = jn_vec3_distance(before, pilot.position) > pilot.survey->spacing;
            if (leaps || pilot.ticks % STEP_TICKS == 1 || pilot.ticks == moment.ticks)
                JN_PUSH(&search->route, {pilot.position, plan->survey, leaps});
        }
    }
}
