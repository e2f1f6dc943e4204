/// What going back costs, over the ticks that are run again; and a snapshot of a large, still
/// scene.
#include "bench.h"

#include "run/rollback.h"

#include <stdio.h>

enum { DEPTH = 8, FRAMES = 120 };

/// As online play at its worst: in every frame, the tick that is confirmed had other input. The
/// plain ticks are the same ones, in a second scene.
static void print_rollback(const char *name) {
    jn_scene *plain = jn_test_start(&benchmarks, .scene = name);
    jn_rollback rollback = {.scene = jn_test_start(&benchmarks, .scene = name)};
    const jn_input input = {0};
    jn_test_advance(plain, 2 + DEPTH * JN_DT / 2);
    jn_test_advance(rollback.scene, 2);
    for (int i = 1; i < DEPTH; i++)
        jn_advance_unconfirmed(&rollback, &input);
    double back_seconds = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        jn_advance_unconfirmed(&rollback, &input);
        uint32_t oldest = jn_tick(rollback.scene) - DEPTH + 1;
        double start = now();
        jn_roll_back_and_confirm(&rollback, oldest);
        back_seconds += now() - start;
    }
    double start = now();
    jn_test_advance(plain, FRAMES * JN_DT);
    double plain_seconds = (now() - start) * DEPTH;
    printf(", \"%s\": {\"ms\": %.3f, \"over_plain_ticks\": %.2f}", name,
           back_seconds * 1e3 / FRAMES, back_seconds / plain_seconds);
    jn_scene *scene = rollback.scene;
    jn_free_rollback(&rollback);
    jn_test_stop(scene);
    jn_test_stop(plain);
}

static void print_snapshot(void) {
    enum { ROUNDS = 20 };
    jn_scene *scene = jn_test_start(&benchmarks, .scene = "idle");
    jn_test_advance(scene, 2);
    double before = heap_bytes();
    jn_snapshot *kept = jn_create_snapshot(scene);
    double bytes = heap_bytes() - before;
    double start = now();
    for (int round = 0; round < ROUNDS; round++)
        jn_destroy_snapshot(jn_create_snapshot(scene));
    printf(", \"idle_snapshot\": {\"ms\": %.2f, \"bytes\": %.0f}", (now() - start) * 1e3 / ROUNDS,
           bytes);
    jn_destroy_snapshot(kept);
    jn_test_stop(scene);
}

int time_rollback(void) {
    printf("{\"scene\": \"rollback\"");
    print_rollback("level");
    print_rollback("pyramid");
    print_rollback("pile-1000");
    print_snapshot();
    puts("}");
    return 0;
}
