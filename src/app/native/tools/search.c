/// --search: progress goes to standard error, and the summary to standard output.
#include "run/search/search.h"

#include "app/native/tools/tools.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_BUDGET = 20000000, DEFAULT_MIB = 512, LEAST_MIB = 16 };

static bool show_progress(void *context, const jn_search *search) {
    const jn_archive *archive = &search->knowledge.archive;
    if (!jn_is_progress_due(context)) return !jn_is_interrupted();
    fprintf(stderr, "search: %" PRIu64 " of %" PRIu64 " ticks; ", search->ticks,
            search->desc.budget);
    if (search->found) {
        fprintf(stderr, "found; %u of %u states tried as dead ends", search->suspects_tried,
                search->suspect_count);
    } else {
        const jn_place *furthest = archive->places.items;
        for (uint32_t i = 0; i < archive->places.count; i++) {
            if (archive->places.items[i].distance > furthest->distance)
                furthest = &archive->places.items[i];
        }
        fprintf(stderr, "%u places, %u cells; furthest %.0f m, at (%.0f, %.0f, %.0f)",
                archive->places.count, archive->cells.count, furthest->distance,
                furthest->position.x, furthest->position.y, furthest->position.z);
    }
    fprintf(stderr, search->findings.count ? "; findings: %u\n" : "\n", search->findings.count);
    return !jn_is_interrupted();
}

/// Names a file beside the replay: for win.replay, win-map.svg or win-fall-1.replay.
static void name_beside(jn_string *path, const char *record) {
    const char *ending = strrchr(record, '.');
    bool has_ending = ending && jn_word_is(ending, ".replay");
    jn_append(path, "%.*s-", (int)(has_ending ? (size_t)(ending - record) : strlen(record)),
              record);
}

static jn_outcome report_goal(jn_search *search, const char *path) {
    static const char *const stops[] = {
        [JN_NOT_STOPPED] = "there was nowhere to go on from",
        [JN_STOPPED_BY_BUDGET] = "the budget ran out",
        [JN_STOPPED_BY_MEMORY] = "the memory ran out",
        [JN_STOPPED_BY_HANG] = "the game hung",
        [JN_STOPPED_BY_CALLER] = "the search was stopped",
    };
    const jn_goal *goal = &search->knowledge.goal;
    if (!search->found) {
        printf("Not found: %s\nAfter %" PRIu64 " ticks %s. There may still be a way.\n",
               jn_goal_text(goal), search->ticks, stops[search->stop]);
        const char *object = goal->expectation.object;
        if (object && !jn_find(search->workers[0].run.scene, object).id)
            printf("Is \"%s\" the name of an object? --fields lists them.\n", object);
        return JN_FAILED;
    }
    jn_string text = {0};
    if (!jn_append_goal_replay(&text, search)) {
        printf("Not found: %s\nIt held once, but not when that input was played again. --monkey 1 "
               "--check "
               "looks for state outside the scene.\n",
               jn_goal_text(goal));
        jn_string_free(&text);
        return JN_FAILED;
    }
    if (!jn_write_tool_file(path, &text)) return JN_BAD_INPUT;
    printf("Found: %s\n%s: the replay, found after %" PRIu64 " ticks of search\n",
           jn_goal_text(goal), path, search->ticks_to_goal);
    return JN_PASSED;
}

static bool report_finding(jn_search *search, const jn_finding *finding, const char *record) {
    jn_string path = {0};
    jn_string text = {0};
    name_beside(&path, record);
    jn_append(&path, "%s-%u.replay", jn_finding_name(finding->kind), finding->number);
    jn_append_finding_replay(&text, search, finding);
    bool written = jn_write_tool_file(jn_string_text(&path), &text);
    printf("%s: ", jn_string_text(&path));
    if (search->knowledge.surveys.items[finding->survey]->responder.id)
        printf("at (%.1f, %.1f, %.1f), ", finding->position.x, finding->position.y,
               finding->position.z);
    printf("%s\n", jn_string_text(&finding->message));
    jn_string_free(&path);
    return written;
}

static bool report_map(const jn_search *search, const char *record) {
    jn_string path = {0};
    jn_string text = {0};
    name_beside(&path, record);
    jn_append(&path, "map.svg");
    jn_append_map(&text, search);
    bool written = jn_write_tool_file(jn_string_text(&path), &text);
    if (written)
        printf("%s: a map of the %u places reached\n", jn_string_text(&path),
               search->knowledge.archive.places.count);
    jn_string_free(&path);
    return written;
}

static jn_outcome report(jn_search *search, const char *record) {
    jn_outcome outcome = report_goal(search, record);
    bool written = report_map(search, record);
    for (uint32_t i = 0; i < search->findings.count; i++)
        written &= report_finding(search, &search->findings.items[i], record);
    if (search->suspect_count) {
        printf("%u of %u suspect states were tried as dead ends%s\n", search->suspects_tried,
               search->suspect_count, search->desc.thorough ? "." : "; --thorough tries more.");
    }
    return written ? outcome : JN_BAD_INPUT;
}

jn_outcome jn_search_and_report(const jn_options *options, const jn_run_desc *run) {
    uint64_t bytes = (uint64_t)(options->memory ? options->memory : DEFAULT_MIB) << 20;
    if (bytes < (uint64_t)LEAST_MIB << 20 || bytes > SIZE_MAX / 2) {
        fprintf(stderr, "--memory takes from %d to %zu\n", LEAST_MIB, SIZE_MAX / 2 >> 20);
        return JN_BAD_INPUT;
    }
    uint32_t jobs = options->jobs ? options->jobs : jn_system_workers.count_cores();
    int64_t last_progress = 0;
    jn_search_desc desc = {
        .run = *run,
        .goal = options->search,
        .budget = options->has_budget ? options->budget : DEFAULT_BUDGET,
        .thorough = options->thorough,
        .jobs = jobs < JN_ROUND_CELLS ? jobs : JN_ROUND_CELLS,
        .memory = (size_t)bytes,
        .port = &jn_system_workers,
        .on_round = show_progress,
        .context = &last_progress,
    };
    jn_string problem = {0};
    jn_search *search = jn_create_search(&desc, &problem);
    if (!search) {
        fprintf(stderr, "--search: %s\n", jn_string_text(&problem));
        jn_string_free(&problem);
        return JN_BAD_INPUT;
    }
    jn_run_search(search);
    jn_outcome outcome = report(search, options->record);
    jn_destroy_search(search);
    return outcome;
}
