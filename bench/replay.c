/// Times Jelly Cube's first level, played from its replay: ticks, and snapshots along the way.
#include "bench.h"

#include "adapters/files/files.h"
#include "run/run.h"

#include <stdio.h>
#include <stdlib.h>

extern const jn_game jelly;

enum { ROUNDS = 9, SNAPSHOT_INTERVAL = 30 };

typedef struct Sample {
    double replay_seconds; ///< From reading the header to the last check, set-up included.
    double tick_seconds;   ///< Per tick; the next field is an average too.
    double snapshot_seconds;
    uint32_t ticks;
} Sample;

static void report(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
}

static bool time_replay(const jn_run_desc *desc, Sample *sample) {
    jn_run run;
    double start = now();
    bool started = jn_start_run(&run, desc);
    double ready = now();
    while (started && jn_is_replaying(&run))
        jn_advance_run(&run);
    sample->ticks = run.replay.last_tick;
    sample->replay_seconds = now() - start;
    sample->tick_seconds = (now() - ready) / sample->ticks;
    jn_stop_run(&run);
    return run.outcome == JN_PASSED;
}

/// The run goes on from each restored snapshot, so its checks also prove that the snapshots were
/// complete.
static bool time_snapshots(const jn_run_desc *desc, Sample *sample) {
    jn_run run;
    bool started = jn_start_run(&run, desc);
    double total = 0;
    int count = 0;
    while (started && jn_is_replaying(&run)) {
        jn_advance_run(&run);
        if (jn_tick(run.scene) % SNAPSHOT_INTERVAL != 0) continue;
        double start = now();
        jn_snapshot *snapshot = jn_create_snapshot(run.scene);
        jn_restore(run.scene, snapshot);
        jn_destroy_snapshot(snapshot);
        total += now() - start;
        count++;
    }
    sample->snapshot_seconds = count ? total / count : 0;
    jn_stop_run(&run);
    return run.outcome == JN_PASSED;
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double *numbers) {
    qsort(numbers, ROUNDS, sizeof *numbers, compare_numbers);
    return numbers[ROUNDS / 2];
}

static bool measure(const jn_run_desc *desc) {
    double replays[ROUNDS];
    double ticks[ROUNDS];
    double snapshots[ROUNDS];
    Sample sample;
    for (int i = 0; i < ROUNDS; i++) {
        if (!time_replay(desc, &sample)) return false;
        if (!time_snapshots(desc, &sample)) return false;
        replays[i] = sample.replay_seconds;
        ticks[i] = sample.tick_seconds;
        snapshots[i] = sample.snapshot_seconds;
    }
    printf(
        "{\"scene\": \"level-1\", \"ticks\": %u, \"ms_per_tick\": %.4f, \"times_real_time\": %.0f, "
        "\"ms_per_snapshot_and_restore\": %.4f, \"snapshot_and_restore_in_ticks\": %.1f}\n",
        sample.ticks, median(ticks) * 1000,
        (double)sample.ticks / JN_TICKS_PER_SECOND / median(replays), median(snapshots) * 1000,
        median(snapshots) / median(ticks));
    return true;
}

int time_jelly(void) {
    jn_files_port files = jn_disk_files(&jn_game_bundle);
    jn_file_contents replay =
        files.read(files.context, JN_ON_DISK, LEVEL_1_REPLAY, JN_MAX_REPLAY_BYTES);
    if (replay.problem) {
        fprintf(stderr, "%s: %s\n", LEVEL_1_REPLAY, replay.problem);
        return JN_BAD_INPUT;
    }
    jn_run_desc desc = {
        .game = &jelly,
        .physics = jn_real_physics(),
        .files = files,
        .build = jn_game_bundle.build,
        .replay_path = LEVEL_1_REPLAY,
        .replay_text = replay.bytes,
        .replay_size = replay.size,
        .report = report,
    };
    bool passed = measure(&desc);
    free(replay.bytes);
    return passed ? JN_PASSED : JN_FAILED;
}
