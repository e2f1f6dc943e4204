/// The rounds of a search. Workers play a round's tasks in any order, reading what is known and
/// changing none of it. Their reports are then taken in, in the order of the tasks.
#include "run/search/search.h"

#include "base/mix.h"

#include <stdlib.h>

/// Of the memory, the archive may take one part in this many, and snapshots have the rest.
enum { ARCHIVE_SHARE = 4 };

jn_search *jn_create_search(const jn_search_desc *desc, jn_string *problem) {
    jn_search *search = calloc(1, sizeof *search);
    if (!search || !JN_RESIZE(&search->knowledge.stretches, 1)) {
        free(search);
        jn_append(problem, "there is not enough memory");
        return NULL;
    }
    search->desc = *desc;
    search->desc.run.report = NULL;
    search->knowledge.port = desc->port;
    search->random = jn_mix(JN_MIX_STEP, desc->run.seed);
    jn_run_desc run = search->desc.run;
    run.record = false;
    size_t share = (desc->memory - desc->memory / ARCHIVE_SHARE) / desc->jobs;
    bool started = true;
    while (started && search->worker_count < desc->jobs) {
        jn_worker *worker = &search->workers[search->worker_count++];
        started = jn_start_worker(worker, &search->knowledge, &run, share);
        const jn_string *failure = &worker->run.first_failure;
        if (!started)
            jn_append(problem, "%s",
                      failure->bytes.count ? jn_string_text(failure)
                                           : "there is not enough memory");
    }
    if (started &&
        jn_parse_goal(&search->knowledge.goal, desc->goal, search->workers[0].run.scene, problem))
        return search;
    jn_destroy_search(search);
    return NULL;
}

void jn_destroy_search(jn_search *search) {
    jn_knowledge *knowledge = &search->knowledge;
    for (uint32_t i = 0; i < search->worker_count; i++)
        jn_stop_worker(&search->workers[i]);
    for (size_t i = 0; i < JN_ROUND_CELLS; i++) {
        for (size_t j = 0; j < JN_STRETCHES_A_CELL; j++)
            jn_free_stretch_report(&search->tasks[i].reports[j]);
    }
    jn_free_stretch_report(&search->spare_report);
    for (uint32_t i = 0; i < knowledge->surveys.count; i++) {
        jn_free_survey(knowledge->surveys.items[i]);
        free(knowledge->surveys.items[i]);
    }
    for (uint32_t i = 0; i < search->findings.count; i++)
        jn_string_free(&search->findings.items[i].message);
    JN_FREE(&knowledge->surveys);
    JN_FREE(&knowledge->stretches);
    jn_free_archive(&knowledge->archive);
    jn_free_goal(&knowledge->goal);
    JN_FREE(&search->findings);
    JN_FREE(&search->footprints);
    JN_FREE(&search->route);
    free(search);
}

static void try_actions(void *context) {
    jn_search *search = context;
    const jn_surveys *surveys = &search->knowledge.surveys;
    search->ticks += jn_try_actions(surveys->items[surveys->count - 1], &search->workers[0].run);
}

/// Surveys the scene at this moment. A crash there is left for the stretches to find again.
static bool add_survey(jn_search *search, jn_moment moment) {
    jn_worker *worker = &search->workers[0];
    jn_surveys *surveys = &search->knowledge.surveys;
    jn_survey *survey = calloc(1, sizeof *survey);
    if (!survey || !JN_MAKE_ROOM(surveys)) {
        free(survey);
        return false;
    }
    surveys->items[surveys->count++] = survey;
    if (!jn_go_to_moment(worker, moment) || !jn_begin_survey(survey, worker->run.scene))
        return false;
    jn_note_footprints(search, worker->run.scene, surveys->count - 1);
    search->desc.port->guard(try_actions, search, &worker->run.scene->sim.tick);
    return true;
}

/// Gives the moment a cell, as reached from the place `from`. Its scene is first surveyed if it is
/// new.
static void add_start(jn_search *search, jn_moment moment, uint32_t from) {
    jn_knowledge *knowledge = &search->knowledge;
    jn_worker *worker = &search->workers[0];
    bool is_ready = jn_go_to_moment(worker, moment);
    if (is_ready && jn_find_survey(knowledge, worker->run.scene) < 0)
        is_ready = add_survey(search, moment) && jn_go_to_moment(worker, moment);
    if (!is_ready) {
        knowledge->archive.failed = true;
        return;
    }
    jn_report_present(worker, moment.ticks, &search->spare_report);
    jn_add_stretch(&knowledge->archive, &knowledge->surveys, &search->spare_report, moment.stretch,
                   from, search->ticks);
}

/// Where nothing responded, as behind a title, the newest cell may be one where something does.
/// That is tried after 1, 2, 4 and so on rounds.
static void survey_again_if_due(jn_search *search) {
    const jn_knowledge *knowledge = &search->knowledge;
    if (search->rounds & (search->rounds - 1) || search->found) return;
    jn_cell cell = knowledge->archive.cells.items[knowledge->archive.cells.count - 1];
    const char *scene =
        knowledge->surveys.items[knowledge->archive.places.items[cell.place].survey]->scene;
    for (uint32_t i = 0; i < knowledge->surveys.count; i++) {
        const jn_survey *survey = knowledge->surveys.items[i];
        if (survey->responder.id && strcmp(survey->scene, scene) == 0) return;
    }
    if (!add_survey(search, cell.moment)) return;
    jn_surveys *surveys = &search->knowledge.surveys;
    if (surveys->items[surveys->count - 1]->responder.id) {
        add_start(search, cell.moment, cell.place);
        return;
    }
    // It has learnt nothing, so the old survey's cells go on.
    jn_survey *survey = surveys->items[--surveys->count];
    while (search->footprints.count &&
           search->footprints.items[search->footprints.count - 1].survey == surveys->count)
        search->footprints.count--;
    jn_free_survey(survey);
    free(survey);
}

typedef struct Shift {
    jn_search *search;
    uint8_t worker;
} Shift;

static void play_task(jn_search *search, jn_task *task, uint8_t worker) {
    task->worker = worker;
    for (size_t i = 0; i < JN_STRETCHES_A_CELL; i++) {
        jn_stretch_report *report = &task->reports[i];
        jn_clear_stretch_report(report);
        if (__atomic_load_n(&search->has_hung, __ATOMIC_RELAXED)) continue;
        jn_explore(&search->workers[worker], task->from, report);
        if (strcmp(jn_string_text(&report->message), JN_HANG) == 0)
            __atomic_store_n(&search->has_hung, true, __ATOMIC_RELAXED);
    }
}

/// A worker first takes the tasks that it has snapshots for, and then any that are left.
static void work_shift(void *context) {
    const Shift *shift = context;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < JN_ROUND_CELLS; i++) {
            jn_task *task = &shift->search->tasks[pass == 0 ? i : JN_ROUND_CELLS - 1 - i];
            if (pass == 0 && task->best_worker != shift->worker) continue;
            if (!__atomic_exchange_n(&task->taken, true, __ATOMIC_RELAXED))
                play_task(shift->search, task, shift->worker);
        }
    }
}

static void play_round(jn_search *search) {
    jn_knowledge *knowledge = &search->knowledge;
    uint32_t chosen[JN_ROUND_CELLS];
    jn_choose_cells(&knowledge->archive, &knowledge->surveys, &search->random, chosen,
                    JN_ROUND_CELLS);
    for (size_t i = 0; i < JN_ROUND_CELLS; i++) {
        const jn_cell *cell = &knowledge->archive.cells.items[chosen[i]];
        jn_task *task = &search->tasks[i];
        task->from = cell->moment;
        task->place = cell->place;
        task->best_worker = knowledge->stretches.items[cell->moment.stretch].worker;
        task->taken = false;
        for (size_t j = 0; j < JN_STRETCHES_A_CELL; j++) {
            task->reports[j].plan.seed = jn_mix(search->random, i * JN_STRETCHES_A_CELL + j);
            jn_plan_way_on(&knowledge->archive, cell->place, &task->reports[j].plan);
        }
    }
    Shift shifts[JN_ROUND_CELLS];
    void *contexts[JN_ROUND_CELLS];
    for (uint32_t i = 0; i < search->worker_count; i++) {
        shifts[i] = (Shift){search, (uint8_t)i};
        contexts[i] = &shifts[i];
    }
    search->desc.port->run_all(work_shift, contexts, search->worker_count);
    search->rounds++;
}

static void learn_about_fields(jn_search *search, const jn_stretch_report *report) {
    const jn_surveys *surveys = &search->knowledge.surveys;
    for (uint32_t i = 0; i < report->clues.count; i++) {
        jn_clue clue = report->clues.items[i];
        jn_field_record *field = &surveys->items[report->plan.survey]->fields.items[clue.field];
        field->changes += clue.kind == JN_CLUE_CHANGE;
        field->streaks += clue.kind == JN_CLUE_STREAK;
        field->has_fallen |= clue.kind == JN_CLUE_FALL;
    }
    for (uint32_t i = 0; i < report->sightings.count; i++) {
        const jn_sighting *sighting = &report->sightings.items[i];
        for (uint32_t j = 0; j < sighting->fact_count; j++) {
            const jn_fact *fact = &report->facts.items[sighting->first_fact + j];
            if (fact->kind == JN_FACT_FIELD)
                jn_note_value(surveys->items[sighting->survey], fact->source, fact->value);
        }
    }
}

/// Returns whether there is a new finding, which refers to the moment.
static bool note_ending(jn_search *search, const jn_stretch_report *report, jn_moment moment) {
    jn_finding finding = {
        .moment = moment, .survey = report->plan.survey, .position = report->footing};
    const char *message = jn_string_text(&report->message);
    switch (report->ending) {
    case JN_MET_ERROR:
    case JN_MET_NON_FINITE:
        finding.kind = JN_FOUND_ERROR;
        finding.key = jn_digest_failure(message);
        jn_append(&finding.message, "%s", message);
        break;
    case JN_CRASHED:
        finding.kind = JN_FOUND_CRASH;
        finding.key = jn_digest_failure(message);
        jn_append(&finding.message, "the game ran into %s", message);
        break;
    case JN_FELL_OUT:
        finding.kind = JN_FOUND_FALL;
        jn_append(&finding.message, "the player fell out of the world, and was not put back");
        break;
    case JN_GOT_STUCK:
        finding.kind = JN_FOUND_STICKING_PLACE;
        jn_append(&finding.message, "the player was inside something for a second");
        break;
    default:
        return false;
    }
    return jn_add_finding(search, &finding);
}

/// Returns whether the stretch reached the goal, and if so where.
static bool take_in(jn_search *search, const jn_task *task, const jn_stretch_report *report,
                    jn_moment *end) {
    jn_knowledge *knowledge = &search->knowledge;
    jn_archive *archive = &knowledge->archive;
    if (report->ticks == 0) return false;
    search->ticks += report->ticks;
    *end = (jn_moment){knowledge->stretches.count, report->ticks};
    if (!JN_PUSH(&knowledge->stretches, {task->from, report->plan, task->worker})) {
        archive->failed = true;
        return false;
    }
    archive->places.items[task->place].starts++;
    knowledge->plunges += report->has_plunged;
    learn_about_fields(search, report);
    bool is_used = jn_add_stretch(archive, &knowledge->surveys, report, end->stretch, task->place,
                                  search->ticks);
    is_used |= note_ending(search, report, *end);
    if (report->ending == JN_MET_NEW_SCENE) add_start(search, *end, task->place);
    if (!is_used && report->ending != JN_MET_NEW_SCENE && report->ending != JN_REACHED_GOAL)
        knowledge->stretches.count--;
    return report->ending == JN_REACHED_GOAL;
}

typedef struct Rescue {
    jn_search *search;
    const jn_finding *finding;
    bool succeeded;
} Rescue;

static void try_rescue(void *context) {
    Rescue *rescue = context;
    jn_search *search = rescue->search;
    jn_worker *worker = &search->workers[0];
    jn_survey *survey = search->knowledge.surveys.items[rescue->finding->survey];
    rescue->succeeded = jn_go_to_moment(worker, rescue->finding->moment) &&
                        jn_can_be_freed(survey, &worker->run, &search->ticks);
}

static void note_sticking_place(jn_search *search, const jn_task *task) {
    uint32_t ticks = 0;
    for (size_t i = 0; i < JN_STRETCHES_A_CELL; i++) {
        if (task->reports[i].ending != JN_STAYED_PUT) return;
        ticks += task->reports[i].ticks;
    }
    jn_finding finding = {.kind = JN_FOUND_STICKING_PLACE,
                          .moment = task->from,
                          .survey = task->reports[0].plan.survey,
                          .position = task->reports[0].footing};
    if (jn_is_known(search, &finding)) return;
    Rescue rescue = {.search = search, .finding = &finding};
    search->desc.port->guard(try_rescue, &rescue, &search->workers[0].run.scene->sim.tick);
    if (rescue.succeeded) return;
    jn_append(&finding.message, "the player could not get away in %u ticks of trying", ticks);
    jn_add_finding(search, &finding);
}

static jn_search_stop reason_to_stop(const jn_search *search) {
    const jn_knowledge *knowledge = &search->knowledge;
    size_t bytes =
        jn_archive_bytes(&knowledge->archive) + 2 * sizeof(jn_stretch) * knowledge->stretches.count;
    if (search->has_hung) return JN_STOPPED_BY_HANG;
    if (knowledge->archive.failed || bytes > search->desc.memory / ARCHIVE_SHARE)
        return JN_STOPPED_BY_MEMORY;
    if (search->ticks >= search->desc.budget) return JN_STOPPED_BY_BUDGET;
    if (search->desc.on_round && !search->desc.on_round(search->desc.context, search))
        return JN_STOPPED_BY_CALLER;
    return JN_NOT_STOPPED;
}

bool jn_explore_from(jn_search *search, jn_moment start, uint32_t place, uint64_t allowance,
                     jn_moment *goal) {
    uint64_t last_tick = search->ticks + allowance;
    jn_forget_cells(&search->knowledge.archive);
    add_start(search, start, place);
    bool found = false;
    while (!found && search->ticks < last_tick && search->knowledge.archive.cells.count > 0) {
        search->stop = reason_to_stop(search);
        if (search->stop) break;
        play_round(search);
        for (size_t i = 0; i < JN_ROUND_CELLS; i++) {
            note_sticking_place(search, &search->tasks[i]);
            for (size_t j = 0; j < JN_STRETCHES_A_CELL; j++) {
                jn_moment end;
                if (!take_in(search, &search->tasks[i], &search->tasks[i].reports[j], &end) ||
                    found)
                    continue;
                found = true;
                *goal = end;
            }
        }
        if (!found) survey_again_if_due(search);
    }
    if (!found && !search->stop) search->stop = reason_to_stop(search);
    return found;
}

void jn_run_search(jn_search *search) {
    search->found = jn_is_at_goal(&search->knowledge.goal, search->workers[0].run.scene);
    if (search->found) return;
    search->found =
        jn_explore_from(search, (jn_moment){0}, UINT32_MAX, search->desc.budget, &search->goal);
    search->ticks_to_goal = search->ticks;
    search->cell_count = search->knowledge.archive.cells.count;
    if (!search->found) return;
    jn_trace_route(search);
    jn_find_dead_ends(search);
}
