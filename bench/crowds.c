/// Calls that each of many objects makes in a tick or a frame, and the hash of a large buffer.
#include "bench.h"

#include <stdio.h>

enum { FIND, FIND_TAGGED, READ_BUFFER, MEASURE_COUNT, ROUNDS = 5 };

JN_STRUCT(Tile, (int, measure), (jn_buffer, grid), (uint32_t, cell), (uint32_t, found));

static volatile uint32_t last_cell_read;

static void tile_update(jn_scene *scene, jn_object self, Tile *tile) {
    (void)self;
    if (tile->measure == FIND) tile->found = jn_find(scene, "last").id;
    if (tile->measure != FIND_TAGGED) return;
    JN_EACH_TAGGED (scene, "rare", object)
        tile->found = object.id;
}

static void tile_present(jn_scene *scene, jn_object self, const Tile *tile) {
    (void)self;
    last_cell_read = jn_buffer_items(scene, tile->grid, uint32_t)[tile->cell];
}
JN_COMPONENT(Tile, .update = tile_update, .present = tile_present);

static const jn_game game = {.name = "crowds", .scenes = JN_SCENES({.name = "empty"})};

/// The least seconds for a tick, or for a frame.
static double time_crowd(int measure, uint32_t count) {
    jn_scene *scene = jn_test_start(&game);
    jn_buffer grid = jn_create_buffer(scene, uint32_t);
    jn_resize_buffer(scene, grid, count);
    for (uint32_t i = 0; i < count; i++)
        jn_add(scene, jn_spawn(scene, .name = "tile"), Tile, measure, grid, i, 0);
    jn_spawn(scene, .name = "last", .tags = "rare");
    jn_test_advance(scene, JN_DT);
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        if (measure == READ_BUFFER) {
            jn_test_draw(scene);
        } else {
            jn_test_advance(scene, JN_DT);
        }
        double seconds = now() - start;
        if (seconds < least) least = seconds;
    }
    jn_test_stop(scene);
    return least;
}

static double time_hash(const jn_type *type) {
    jn_scene *scene = jn_test_start(&game);
    jn_resize_buffer(scene, jn_create_buffer_of(scene, type), (4 << 20) / type->size);
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        jn_hash(scene);
        double seconds = now() - start;
        if (seconds < least) least = seconds;
    }
    jn_test_stop(scene);
    return least;
}

int time_crowds(void) {
    static const char *const names[] = {"find_ms", "each_tagged_ms", "read_buffer_ms"};
    printf("{\"scene\": \"crowds\", \"objects\": [500, 5000]");
    for (int i = 0; i < MEASURE_COUNT; i++)
        printf(", \"%s\": [%.3f, %.3f]", names[i], time_crowd(i, 500) * 1e3,
               time_crowd(i, 5000) * 1e3);
    printf(", \"hash_4_mib_of_bytes_ms\": %.2f, \"hash_4_mib_of_floats_ms\": %.2f}\n",
           time_hash(JN_TYPE(uint8_t)) * 1e3, time_hash(JN_TYPE(float)) * 1e3);
    return 0;
}
