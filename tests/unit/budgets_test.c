/// Large state: what frames, checkpoints and rewinding spend on it.
#include "screen.h"

#include "run/timeline.h"

enum { TILES = 5000, MIB = 1 << 20 };

JN_STRUCT(Tile, (jn_buffer, grid), (uint32_t, cell), (bool, writes));

static uint32_t sum_read;

static void tile_present(jn_scene *scene, jn_object self, const Tile *tile) {
    (void)self;
    uint32_t *cells = jn_buffer_items(scene, tile->grid, uint32_t);
    sum_read += cells[tile->cell];
    if (tile->writes) cells[tile->cell] = 7;
}
JN_COMPONENT(Tile, .present = tile_present);

static jn_buffer add_tiles(jn_scene *scene) {
    jn_buffer grid = jn_create_buffer(scene, uint32_t);
    jn_resize_buffer(scene, grid, TILES);
    for (uint32_t i = 0; i < TILES; i++) {
        jn_buffer_items(scene, grid, uint32_t)[i] = 1;
        jn_add(scene, jn_spawn(scene), Tile, .grid = grid, .cell = i);
    }
    run_ticks(scene, 1);
    sum_read = 0;
    return grid;
}

TEST(a_buffer_that_every_tile_reads_is_backed_up_once) {
    jn_scene *scene = start_fake(&empty_game);
    jn_buffer grid = add_tiles(scene);
    jn_test_draw(scene);
    assert_int_equal(sum_read, TILES);
    assert_int_equal(scene->read_guard.backups.any.capacity, TILES * sizeof(uint32_t));

    jn_get(scene, jn_find_with(scene, Tile), Tile)->writes = true;
    jn_test_draw(scene);
    assert_contains(jn_take_error(scene).message, "Tile wrote to a uint32_t, to no effect");
    assert_int_equal(jn_buffer_items(scene, grid, uint32_t)[0], 1);
    finish(scene);
}

TEST(without_the_guard_nothing_is_copied) {
    jn_scene *scene = start_fake(&empty_game);
    scene->read_guard.disabled = true;
    add_tiles(scene);
    jn_test_draw(scene);
    assert_int_equal(sum_read, TILES);
    assert_int_equal(scene->read_guard.backups.any.capacity, 0);
    finish(scene);
}

JN_STRUCT(Painter, (jn_buffer, canvas));

static void painter_update(jn_scene *scene, jn_object self, Painter *painter) {
    (void)self;
    jn_buffer_items(scene, painter->canvas, uint8_t)[jn_tick(scene)] = 1;
}
JN_COMPONENT(Painter, .update = painter_update);

/// The seed is the size of the buffer.
static void setup(jn_scene *scene) {
    jn_buffer canvas = jn_create_buffer(scene, uint8_t);
    jn_resize_buffer(scene, canvas, jn_scene_seed(scene));
    jn_add(scene, jn_spawn(scene), Painter, .canvas = canvas);
}

static const jn_game game = {.name = "painter", .setup = setup};

static bool has_checkpoints(uint32_t bytes, uint32_t hash_interval) {
    jn_run run;
    assert_true(jn_start_run(
        &run, &(jn_run_desc){
                  .game = &game, .seed = bytes, .record = true, .hash_interval = hash_interval}));
    while (jn_tick(run.scene) < 61)
        jn_advance_run(&run);
    bool found = strstr(jn_string_text(&run.recording.tail), "\n60 hash ") != NULL;
    jn_stop_run(&run);
    return found;
}

TEST(a_large_scene_has_checkpoints_only_if_they_are_asked_for) {
    assert_true(has_checkpoints(MIB, 0));
    assert_false(has_checkpoints(4 * MIB, 0));
    assert_true(has_checkpoints(4 * MIB, 60));
}

TEST(rewinding_keeps_to_its_budget_and_still_reaches_every_tick) {
    const uint32_t sizes[] = {4 * MIB, 20 * MIB, 40 * MIB};
    for (size_t i = 0; i < JN_LENGTH(sizes); i++) {
        jn_run run;
        assert_true(
            jn_start_run(&run, &(jn_run_desc){.game = &game, .seed = sizes[i], .record = true}));
        jn_timeline timeline;
        jn_start_timeline(&timeline, &run);
        uint64_t hash = 0;
        while (jn_tick(run.scene) < 5000) {
            jn_advance_timeline(&timeline);
            if (jn_tick(run.scene) == 3210) hash = jn_hash(run.scene);
            assert_true((size_t)timeline.count * sizes[i] <= JN_MAX_KEYFRAME_BYTES);
        }
        assert_true(timeline.count >= JN_MAX_KEYFRAME_BYTES / sizes[i] / 2);
        jn_seek(&timeline, 3210);
        assert_int_equal(jn_hash(run.scene), hash);
        jn_stop_timeline(&timeline);
        jn_stop_run(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_that_every_tile_reads_is_backed_up_once),
        cmocka_unit_test(without_the_guard_nothing_is_copied),
        cmocka_unit_test(a_large_scene_has_checkpoints_only_if_they_are_asked_for),
        cmocka_unit_test(rewinding_keeps_to_its_budget_and_still_reaches_every_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
