/// Checks a run as it goes: against its replay, and against itself.
#include "run/rollback.h"
#include "run/run.h"
#include "sim/state/dump.h"

#include <inttypes.h>
#include <string.h>

static void report_divergence(jn_run *run, const jn_entry *entry, int line, uint64_t hash) {
    const jn_replay *replay = &run->replay;
    const char *build = run->desc.build ? run->desc.build : "";
    jn_string message = {0};
    jn_append(&message, "%s:%d: diverged by tick %u: the hash is %016" PRIx64 ", not %016" PRIx64,
              replay->path, line, entry->tick, hash, entry->hash);
    if (run->has_good_hash)
        jn_append(&message, "; it last matched at tick %u", run->last_good_tick);
    if (replay->build[0] && strcmp(replay->build, build) != 0) {
        jn_append(&message,
                  ". Its hashes are from another build (%s; this is %s). If the change is meant, "
                  "renew them with --restamp",
                  replay->build, build);
    }
    run->diverged = true;
    jn_fail_run(run, JN_FAILED, &message);
}

static void check_hash(jn_run *run, const jn_entry *entry, int line) {
    if (run->diverged) return;
    uint64_t hash = jn_hash(run->scene);
    if (hash != entry->hash) {
        report_divergence(run, entry, line, hash);
        return;
    }
    run->has_good_hash = true;
    run->last_good_tick = entry->tick;
}

static void check_expectation(jn_run *run, const jn_entry *entry, int line) {
    jn_string message = {0};
    jn_append(&message, "%s:%d: at tick %u, ", run->replay.path, line, entry->tick);
    if (!jn_meets_expectation(run->scene, &entry->expectation, &message)) {
        jn_fail_run(run, JN_FAILED, &message);
    }
    jn_string_free(&message);
}

static void check_entry(void *context, const jn_entry *entry, const jn_reader *reader) {
    jn_run *run = context;
    if (run->desc.input_only) return;
    if (entry->kind == JN_ENTRY_EXPECT) check_expectation(run, entry, reader->line);
    if (run->desc.restamp) {
        jn_restamp_entry(&run->restamper, &run->replay, run->scene, entry, reader);
    } else if (entry->kind == JN_ENTRY_HASH) {
        check_hash(run, entry, reader->line);
    }
}

void jn_verify_tick(jn_run *run) {
    jn_read_entries(&run->replay, &run->cursor, run->scene, run->scene->sim.tick, check_entry, run);
}

static void report_hidden_state(jn_run *run, const jn_snapshot *first_result) {
    jn_string first = {0};
    jn_string second = {0};
    jn_append_fields(&second, run->scene);
    if (jn_restore(run->scene, first_result)) jn_append_fields(&first, run->scene);

    jn_string message = {0};
    jn_append(&message,
              "tick %u gave two results when run twice from one snapshot: ", run->scene->sim.tick);
    jn_append_difference(&message, jn_string_text(&first), jn_string_text(&second));
    jn_append(&message, ". The game keeps state outside the scene, such as a static variable.");
    run->halted = true;
    jn_fail_run(run, JN_FAILED, &message);
    jn_string_free(&first);
    jn_string_free(&second);
}

void jn_run_tick_twice(jn_run *run, const jn_input *inputs) {
    jn_scene *scene = run->scene;
    jn_rollback rollback = {.scene = scene};
    jn_advance_unconfirmed(&rollback, inputs);
    jn_snapshot *first_result = jn_create_snapshot(scene);
    uint64_t first_hash = jn_hash(scene);
    if (!jn_roll_back_and_confirm(&rollback, jn_tick(scene)))
        jn_confirm_ticks(&rollback, jn_tick(scene));
    jn_free_rollback(&rollback);
    if (first_result && jn_hash(scene) != first_hash) report_hidden_state(run, first_result);
    jn_destroy_snapshot(first_result);
}
