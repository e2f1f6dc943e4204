/// What one object costs in a scene of 10,000 and in one of 100,000.
#include "bench.h"

#include "view/present.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { SPAWN, TICK, FIRST_FRAMES, FRAME, DESTROY, BYTES, MEASURE_COUNT, ROUNDS = 5, REPEATS = 5 };

static const jn_frame_request request = {.width = 64, .height = 64, .blend = 0.5f};

JN_STRUCT(Spinner, (float, angle));

static void spinner_update(jn_scene *scene, jn_object self, Spinner *spinner) {
    spinner->angle += JN_DT;
    jn_set_rotation(scene, self, jn_quat_euler(spinner->angle, 0, 0));
}
JN_COMPONENT(Spinner, .update = spinner_update);

double heap_bytes(void) {
#ifdef __EMSCRIPTEN__
    return mallinfo().uordblks;
#else
    return (double)(mallinfo2().uordblks + mallinfo2().hblkhd);
#endif
}

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), jn_camera, .target = jn_spawn(scene), .distance = 900,
           .pitch = -1.5f, .far_clip = 2000, .blockers = 0);
}

static double time_frames(jn_scene *scene) {
    double start = now();
    for (int i = 0; i < REPEATS; i++)
        jn_present(scene, &request);
    return (now() - start) / REPEATS;
}

/// Each object has a mesh, a fixed body, and a child that spins: so two objects, counted as one.
static void measure(int count, double costs[MEASURE_COUNT]) {
    static const jn_game game = {.name = "scaling", .setup = set_up};
    jn_scene *scene = jn_test_start(&game);
    double bytes = heap_bytes();
    double start = now();
    for (int i = 0; i < count; i++) {
        int row = i / 320;
        jn_object object =
            jn_spawn(scene, .tags = "thing",
                     .position = {(float)(i % 320 * 2 - 320), 0, (float)(row * 2 - 320)});
        jn_add_box(scene, object);
        jn_add(scene, jn_spawn(scene, .parent = object), Spinner);
    }
    jn_test_advance(scene, JN_DT);
    costs[SPAWN] = now() - start;
    jn_present(scene, &request);
    costs[BYTES] = (heap_bytes() - bytes) * 1e-9;

    start = now();
    jn_test_advance(scene, REPEATS * JN_DT);
    costs[TICK] = (now() - start) / REPEATS;
    costs[FIRST_FRAMES] = time_frames(scene); // These frames build the cached batches.
    costs[FRAME] = time_frames(scene);

    start = now();
    JN_EACH_TAGGED (scene, "thing", object)
        jn_destroy(scene, object);
    jn_test_advance(scene, JN_DT);
    costs[DESTROY] = now() - start;
    jn_test_stop(scene);
}

int time_scaling(void) {
    static const char *const names[] = {"spawn_ns", "tick_ns",    "first_frames_ns",
                                        "frame_ns", "destroy_ns", "bytes"};
    const int counts[] = {10000, 100000};
    double least[2][MEASURE_COUNT];
    for (int round = 0; round < 2 * ROUNDS; round++) {
        double costs[MEASURE_COUNT];
        measure(counts[round % 2], costs);
        for (int i = 0; i < MEASURE_COUNT; i++) {
            double each = costs[i] * 1e9 / counts[round % 2];
            if (round < 2 || each < least[round % 2][i]) least[round % 2][i] = each;
        }
    }
    printf("{\"scene\": \"scaling\", \"objects\": [%d, %d]", counts[0], counts[1]);
    for (int i = 0; i < MEASURE_COUNT; i++)
        printf(", \"%s\": [%.0f, %.0f]", names[i], least[0][i], least[1][i]);
    puts("}");
    return 0;
}
