// The load tracker: what holds a tick and what does not, and that timing never shows in a hash.
#include "screen.h"
#include "shelf.h"

#include "base/mix.h"

static Shelf shelf;

static Screen *open_with_shelf(const jn_game *game) {
    Screen *screen = open_screen(game);
    screen->scene->host.files = shelf_port(&shelf);
    return screen;
}

static void close_with_shelf(Screen *screen) {
    close_screen(screen);
    clear_shelf(&shelf);
}

static jn_object spawn_model(jn_scene *scene, const char *path) {
    jn_object object = jn_spawn(scene);
    jn_add(scene, object, jn_model, .asset = jn_load(scene, path));
    return object;
}

static void set_up_level(jn_scene *scene) {
    jn_object level = jn_spawn(scene, .name = "level");
    jn_add(scene, level, jn_model, .asset = jn_load(scene, "robot.glb"));
    jn_when_loaded(scene, level, NULL);
}

TEST(the_first_frame_after_a_switch_has_the_models_that_were_loaded_already) {
    static const jn_game game = {.name = "level", .setup = set_up_level};
    shelve_example(&shelf, "robot.glb", "models/robot.glb");
    Screen *screen = open_screen_with(&game, shelf_port(&shelf));
    show_frames(screen, 3, 60);
    jn_object before = jn_find(screen->scene, "level");
    jn_switch_scene(screen->scene, "main", 0);
    show_frames(screen, 1, 60);
    assert_int_equal(screen->scene->sim.clock, 0);
    assert_false(jn_alive(screen->scene, before));
    seen(screen, jn_find(screen->scene, "level"));
    close_with_shelf(screen);
}

TEST(a_load_for_the_picture_never_holds_a_tick) {
    ShelvedFile *file = shelve_example(&shelf, "robot.glb", "models/robot.glb");
    file->delay = NEVER;
    Screen *screen = open_with_shelf(&empty_game);
    jn_object robot = spawn_model(screen->scene, "robot.glb");
    show_frames(screen, 10, 60);
    assert_int_equal(jn_tick(screen->scene), 10);
    assert_null(jn_fake_seen(&screen->renderer, robot));
    jn_load_status status = jn_loading(screen->scene);
    assert_int_equal(status.pending, 1);
    assert_near(status.progress, 0.45, 1e-6);

    file->delay = 0;
    show_frames(screen, 1, 60);
    seen(screen, robot);
    assert_near(jn_loading(screen->scene).progress, 1, 0);
    close_with_shelf(screen);
}

static void need_clip(jn_scene *scene, jn_object robot) {
    jn_play_clip(scene, robot, .clip = "Walk");
    jn_run_starts_and_removals(scene);
}

static void need_collider(jn_scene *scene, jn_object robot) {
    jn_add_collider(scene, robot, .shape = JN_HULL,
                    .geometry = jn_model_geometry(scene, jn_load(scene, "robot.glb")));
}

static void need_everything(jn_scene *scene, jn_object robot) {
    (void)robot;
    jn_wait_for_loads(scene);
}

TEST(a_load_that_ticks_need_holds_them_and_no_time_is_made_up) {
    void (*const needs[])(jn_scene *, jn_object) = {need_clip, need_collider, need_everything};
    for (size_t i = 0; i < JN_LENGTH(needs); i++) {
        ShelvedFile *file = shelve_example(&shelf, "robot.glb", "models/robot.glb");
        file->delay = NEVER;
        Screen *screen = open_with_shelf(&empty_game);
        needs[i](screen->scene, spawn_model(screen->scene, "robot.glb"));
        show_frames(screen, 30, 60);
        assert_int_equal(jn_tick(screen->scene), 0);
        assert_int_equal(screen->renderer.frames, 30);
        assert_true(jn_is_loading(screen->scene));

        file->delay = 0;
        show_frames(screen, 2, 60);
        assert_int_equal(jn_tick(screen->scene), 2);
        close_with_shelf(screen);
    }
}

TEST(a_file_loads_once_however_it_is_spelt_and_outlives_a_switch_that_wants_it) {
    const ShelvedFile *file = shelve_example(&shelf, "art/robot.glb", "models/robot.glb");
    Screen *screen = open_with_shelf(&empty_game);
    jn_scene *scene = screen->scene;
    const char *const spellings[] = {"art/robot.glb", "./art//robot.glb", "art\\robot.glb"};
    for (int i = 0; i < 30; i++)
        spawn_model(scene, spellings[i % 3]);
    show_frames(screen, 2, 60);
    assert_int_equal(file->reads, 1);
    assert_int_equal(jn_loading(scene).total, 1);
    assert_int_equal(screen->renderer.seen_count, 60);
    assert_int_equal(screen->renderer.batch_count, 2);

    // A snapshot keeps it too.
    jn_snapshot *snapshot = jn_create_snapshot(scene);
    jn_switch_scene(scene, "two", 0);
    show_frames(screen, 1, 60);
    assert_int_equal(jn_loading(scene).total, 0);
    assert_true(jn_restore(scene, snapshot));
    jn_destroy_snapshot(snapshot);
    jn_draw_frame(&screen->loop, 0);
    assert_int_equal(screen->renderer.seen_count, 60);
    assert_int_equal(file->reads, 1);
    close_with_shelf(screen);
}

static void set_up_robot(jn_scene *scene) {
    spawn_model(scene, "robot.glb");
}

TEST(restarting_a_scene_reads_nothing_again) {
    static const jn_game game = {.name = "again", .setup = set_up_robot};
    const ShelvedFile *file = shelve_example(&shelf, "robot.glb", "models/robot.glb");
    Screen *screen = open_with_shelf(&game);
    for (int i = 0; i < 3; i++) {
        show_frames(screen, 2, 60);
        jn_switch_scene(screen->scene, "main", 0);
    }
    assert_int_equal(file->reads, 1);
    close_with_shelf(screen);
}

TEST(a_model_waits_for_the_files_that_it_names) {
    shelve_example(&shelf, "art/arch.glb", "models/arch.glb");
    ShelvedFile *image = shelve_example(&shelf, "art/bricks.png", "models/bricks.png");
    image->delay = NEVER;
    Screen *screen = open_with_shelf(&empty_game);
    jn_object arch = spawn_model(screen->scene, "art/arch.glb");
    show_frames(screen, 20, 60);
    assert_int_equal(jn_loading(screen->scene).pending, 1);
    assert_int_equal(shelf.files[0].reads, 1);
    image->delay = 0;
    show_frames(screen, 1, 60);
    seen(screen, arch);
    close_with_shelf(screen);
}

TEST(a_bad_asset_is_named_shown_as_a_placeholder_and_ends_the_wait) {
    static const char *const cases[][2] = {
        {"absent.glb", "JN_ERR_BAD_ASSET: absent.glb: there is no such file"},
        {"short.glb", "JN_ERR_BAD_ASSET: short.glb: "},
        {"arch.glb", "JN_ERR_BAD_ASSET: arch.glb: bricks.png: there is no such file"},
    };
    for (size_t i = 0; i < JN_LENGTH(cases); i++) {
        shelve_example(&shelf, "short.glb", "models/robot.glb")->size /= 2;
        shelve_example(&shelf, "arch.glb", "models/arch.glb");
        Screen *screen = open_with_shelf(&empty_game);
        jn_scene *scene = screen->scene;
        jn_object object = spawn_model(scene, cases[i][0]);
        jn_add_collider(scene, object, .shape = JN_HULL,
                        .geometry = jn_model_geometry(scene, jn_load(scene, cases[i][0])));
        show_frames(screen, 3, 60);
        assert_int_equal(jn_tick(scene), 3);
        assert_contains(jn_take_error(scene).message, cases[i][1]);
        assert_int_equal(scene->errors.count, 1);
        assert_int_equal(screen->run.outcome, JN_BAD_INPUT);
        assert_false(screen->run.halted);
        assert_int_equal(jn_loading(scene).failed, 1);
        seen(screen, object);
        assert_true(jn_same(jn_cast_ray(scene, .origin = {0, 9, 0}, .direction = {0, -1, 0}).object,
                            object));
        jn_string_free(&screen->run.first_failure);
        close_with_shelf(screen);
    }
}

JN_STRUCT(Work, (int32_t, slices), (int32_t, wanted), (uint32_t, first_id));
JN_COMPONENT(Work);

static Screen *slow_screen;

/// Each slice takes a whole second of the fake window's clock.
static float do_slice(jn_scene *scene, jn_object self) {
    Work *work = jn_get(scene, self, Work);
    jn_object made = jn_spawn(scene);
    if (work->slices++ == 0) work->first_id = made.id;
    if (slow_screen) slow_screen->window.now += 1;
    return (float)work->slices / (float)work->wanted;
}

static void set_up_work(jn_scene *scene) {
    for (int i = 0; i < 2; i++) {
        jn_object worker = jn_spawn(scene, .name = i ? "second" : "first");
        jn_add(scene, worker, Work, .wanted = 4);
        jn_add_load(scene, worker, do_slice);
    }
}

TEST(a_games_own_loads_run_in_order_across_frames_and_give_the_same_hash_at_once) {
    static const jn_game game = {.name = "work", .setup = set_up_work};
    Screen *screen = slow_screen = open_screen(&game);
    show_frames(screen, 6, 60);
    assert_int_equal(jn_tick(screen->scene), 0);
    assert_near(jn_loading(screen->scene).progress, 0.75, 1e-6);

    // A recording that ends mid-way must still play.
    jn_string text = {0};
    jn_append_recording(&text, &screen->run);
    jn_run again;
    assert_true(jn_start_run(&again, &(jn_run_desc){.game = &game,
                                                    .replay_path = "r",
                                                    .replay_text = text.bytes.items,
                                                    .replay_size = text.bytes.count}));
    assert_int_equal(again.outcome, JN_PASSED);
    jn_stop_run(&again);
    jn_string_free(&text);

    show_frames(screen, 2, 60);
    slow_screen = NULL;
    assert_int_equal(jn_tick(screen->scene), 1);
    assert_int_equal(jn_get(screen->scene, jn_find(screen->scene, "second"), Work)->first_id, 7);
    jn_scene *at_once = start_real(&game);
    run_ticks(at_once, 1);
    assert_int_equal(jn_hash(at_once), jn_hash(screen->scene));
    finish(at_once);
    close_screen(screen);
}

static float never_end(jn_scene *scene, jn_object self) {
    (void)scene;
    (void)self;
    return 0.5f;
}

TEST(a_load_that_never_ends_is_given_up) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add_load(scene, jn_spawn(scene), never_end);
    run_ticks(scene, 1);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_LIMIT);
    finish(scene);
}

enum { KINDS = 10, BODIES = 100 };

static void set_up_pile(jn_scene *scene) {
    add_floor(scene, 60);
    for (int i = 0; i < BODIES; i++) {
        char path[32];
        snprintf(path, sizeof path, "%d.glb", i * 7 % KINDS);
        jn_object body = jn_spawn(
            scene, .position = {(float)(i % 5), 1 + 0.45f * (float)i, 0.3f * (float)(i % 3)},
            .scale = {0.25f, 0.25f, 0.25f});
        jn_add(scene, body, jn_rigid_body);
        jn_add_collider(scene, body, .shape = JN_HULL,
                        .geometry = jn_model_geometry(scene, jn_load(scene, path)));
    }
}

/// Leaves some of the pile's files loaded already.
static void set_up_other(jn_scene *scene) {
    add_floor(scene, 5);
    jn_model_geometry(scene, jn_load(scene, "7.glb"));
    jn_model_geometry(scene, jn_load(scene, "2.glb"));
}

static const jn_game pile = {.name = "pile",
                             .scenes = JN_SCENES({.name = "nothing"},
                                                 {.name = "other", .setup = set_up_other},
                                                 {.name = "pile", .setup = set_up_pile})};

static uint64_t play_pile(const char *first_scene, uint64_t shuffle, float *mean_height) {
    for (int i = 0; i < KINDS; i++) {
        char path[32];
        snprintf(path, sizeof path, "%d.glb", i);
        shelve_example(&shelf, path, "models/arch.glb")->delay =
            (int)(jn_scramble(shuffle * 31 + (uint64_t)i) % 40);
    }
    shelve_example(&shelf, "bricks.png", "models/bricks.png");
    Screen *screen = open_with_shelf(&pile);
    jn_scene *scene = screen->scene;
    jn_switch_scene(scene, first_scene, 0);
    while (jn_tick(scene) < 3)
        show_frames(screen, 1, 60);
    jn_switch_scene(scene, "pile", 1);
    while (jn_tick(scene) < 150)
        show_frames(screen, 1, 60);

    *mean_height = 0;
    JN_EACH (scene, jn_rigid_body, body)
        *mean_height += jn_position(scene, body).y / BODIES;
    uint64_t hash = jn_hash(scene);
    close_with_shelf(screen);
    return hash;
}

TEST(loads_that_end_in_any_order_give_the_same_hash) {
    float height;
    uint64_t expected = play_pile("nothing", 0, &height);
    assert_int_in_range((int)(height * 10), 5,
                        60); // They have landed on the floor and on each other.
    for (uint64_t shuffle = 1; shuffle <= 4; shuffle++)
        assert_int_equal(play_pile(shuffle % 2 ? "other" : "nothing", shuffle, &height), expected);
}

JN_STRUCT(Peeker, (bool, loads));

static void peeker_update(jn_scene *scene, jn_object self, Peeker *peeker) {
    (void)self;
    if (!peeker->loads) jn_loading(scene);
}

static void peeker_present(jn_scene *scene, jn_object self, const Peeker *peeker) {
    (void)self;
    if (peeker->loads) jn_load(scene, "bricks.png");
}
JN_COMPONENT(Peeker, .update = peeker_update, .present = peeker_present);

TEST(present_may_load_unseen_and_a_tick_may_not_ask_how_far_loads_are) {
    shelve_example(&shelf, "bricks.png", "models/bricks.png");
    Screen *screen = open_with_shelf(&empty_game);
    jn_add(screen->scene, jn_spawn(screen->scene), Peeker, .loads = true);
    run_ticks(screen->scene, 1);
    uint64_t hash = jn_hash(screen->scene);
    jn_draw_still(&screen->loop, 0);
    assert_int_equal(shelf.files[0].reads, 1);
    assert_int_equal(jn_hash(screen->scene), hash);
    close_with_shelf(screen);

    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), Peeker);
    run_ticks(scene, 1);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_WRONG_PHASE);
    finish(scene);
}

TEST(misuse_of_assets_is_named) {
    shelve(&shelf, "waves.txt", "3 5", 3);
    jn_scene *scene = start_fake(&empty_game);
    scene->host.files = shelf_port(&shelf);
    assert_string_equal(jn_read_asset(scene, "waves.txt").text, "3 5");
    assert_int_equal(jn_load(scene, "song.flac").id, 0);
    assert_contains(jn_take_error(scene).message, "song.flac is not a .glb");
    assert_int_equal(jn_load(scene, NULL).id, 0);
    assert_contains(jn_take_error(scene).message, "the path is empty");
    assert_null(jn_add(scene, jn_spawn(scene), jn_model, .asset = jn_load(scene, "a.PNG")));
    assert_contains(jn_take_error(scene).message, "asset must be a model, but a.PNG is an image");
    assert_null(jn_add(scene, jn_spawn(scene), jn_mesh, .texture = {1, 2}));
    assert_int_equal(jn_take_error(scene).code, JN_ERR_STALE_HANDLE);
    finish(scene);
    clear_shelf(&shelf);
}

static const char *decode_problem(const ShelvedFile *file, size_t size) {
    static char problem[JN_PROBLEM_SIZE];
    char *exact = memcpy(malloc(size + 1), file->bytes, size);
    jn_image image;
    bool decoded = jn_decode_image(exact, size, JN_IMAGE_MAX_PIXELS, &image, problem);
    if (decoded) jn_free_image(&image);
    free(exact);
    return decoded ? NULL : problem;
}

TEST(damaged_and_oversized_images_are_refused) {
    ShelvedFile *file = shelve_example(&shelf, "a.png", "materials/lattice.png");
    assert_null(decode_problem(file, file->size));
    const size_t ending = 16; // Checksums and the closing chunk, which hold no pixels.
    for (size_t size = 0; size < file->size - ending; size++)
        assert_non_null(decode_problem(file, size));

    int refused = 0;
    for (uint64_t round = 1; round <= 2000; round++) {
        char *byte = &file->bytes[jn_scramble(round) % file->size];
        char was = *byte;
        *byte = (char)(jn_scramble(round) >> 32);
        refused += decode_problem(file, file->size) != NULL;
        *byte = was;
    }
    assert_int_in_range(refused, 100, 2000);

    const size_t width_at = 16;
    memcpy(file->bytes + width_at, (const char[]){0, 0, 0x40, 0}, 4);
    assert_contains(decode_problem(file, file->size), "the image is 16384 x 64");
    clear_shelf(&shelf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_after_a_switch_has_the_models_that_were_loaded_already),
        cmocka_unit_test(a_load_for_the_picture_never_holds_a_tick),
        cmocka_unit_test(a_load_that_ticks_need_holds_them_and_no_time_is_made_up),
        cmocka_unit_test(a_file_loads_once_however_it_is_spelt_and_outlives_a_switch_that_wants_it),
        cmocka_unit_test(restarting_a_scene_reads_nothing_again),
        cmocka_unit_test(a_model_waits_for_the_files_that_it_names),
        cmocka_unit_test(a_bad_asset_is_named_shown_as_a_placeholder_and_ends_the_wait),
        cmocka_unit_test(
            a_games_own_loads_run_in_order_across_frames_and_give_the_same_hash_at_once),
        cmocka_unit_test(a_load_that_never_ends_is_given_up),
        cmocka_unit_test(loads_that_end_in_any_order_give_the_same_hash),
        cmocka_unit_test(present_may_load_unseen_and_a_tick_may_not_ask_how_far_loads_are),
        cmocka_unit_test(misuse_of_assets_is_named),
        cmocka_unit_test(damaged_and_oversized_images_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
