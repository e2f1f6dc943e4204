/// The developer overlay, worked by its keys and the mouse.
#include "screen.h"

#include "app/dev/overlay.h"

JN_STRUCT(Gauge, (float, altitude), (jn_vec3, far_away), (jn_object, target),
          (int32_t, cells, 100));
JN_COMPONENT(Gauge);

static void set_up(jn_scene *scene) {
    add_floor(scene, 10);
    jn_object ball = jn_spawn(scene, .name = "ball", .position = {0, 4, 0});
    jn_add_sphere(scene, ball, .dynamic = true, .bounce = 0.9f, .mass = 3.25f);
}

static const jn_game game = {.name = "overlay", .setup = set_up};

static Screen *open_overlay(void) {
    Screen *screen = open_screen(&game);
    tap(screen, JN_KEY_F2);
    show_frames(screen, 120, 60);
    assert_int_equal(jn_tick(screen->scene), 120);
    assert_string_equal(screen->renderer.text, "");
    tap(screen, JN_KEY_F1);
    return screen;
}

TEST(it_pauses_steps_and_slows) {
    Screen *screen = open_overlay();
    tap(screen, JN_KEY_F2);
    show_frames(screen, 10, 60);
    assert_contains(screen->renderer.text, "tick 120/120");
    tap(screen, JN_KEY_F3);
    show_frames(screen, 10, 60);
    assert_int_equal(jn_tick(screen->scene), 121);
    tap(screen, JN_KEY_F2);
    tap(screen, JN_KEY_F4);
    show_frames(screen, 40, 60);
    assert_int_equal(jn_tick(screen->scene), 131);
    assert_contains(screen->renderer.text, "frame 16.7 ms");
    close_screen(screen);
}

TEST(its_bar_rewinds_and_play_goes_on_from_there) {
    Screen *screen = open_overlay();
    uint64_t hash = jn_hash(screen->scene);
    jn_box bar = jn_lay_out_overlay(&screen->loop).bar;
    point_at(screen, bar.x + bar.width / 4, bar.y + 5);
    work(screen, JN_MOUSE_LEFT, 1);
    assert_int_equal(jn_tick(screen->scene), 30);
    point_at(screen, 5000, 0);
    work(screen, JN_MOUSE_X, 1);
    work(screen, JN_MOUSE_LEFT, 0);
    assert_int_equal(jn_hash(screen->scene), hash);

    tap(screen, JN_KEY_F7);
    tap(screen, JN_KEY_F3);
    show_frames(screen, 1, 60);
    assert_contains(screen->renderer.text, "tick 61/120");
    tap(screen, JN_KEY_F2);
    show_frames(screen, 1, 60);
    assert_contains(screen->renderer.text, "tick 62/62");
    assert_false(jn_held(screen->scene, "fire"));
    close_screen(screen);
}

TEST(it_shows_colliders_and_the_fields_of_the_object_clicked) {
    Screen *screen = open_overlay();
    assert_int_equal(screen->renderer.line_count, 0);
    tap(screen, JN_KEY_F6);
    jn_box tree = jn_lay_out_overlay(&screen->loop).tree;
    point_at(screen, tree.x + 30, tree.y + JN_OVERLAY_PADDING + 1.5f * JN_OVERLAY_ROW);
    tap(screen, JN_MOUSE_LEFT);
    show_frames(screen, 1, 60);
    assert_true(screen->renderer.line_count > 12);
    assert_contains(screen->renderer.text, "1  floor\n2  ball\n");
    assert_contains(screen->renderer.text, "mass\n3.25\n");
    close_screen(screen);
}

static void set_up_gauge(jn_scene *scene) {
    jn_object nameless = jn_spawn(scene);
    jn_add(scene, nameless, jn_mesh);
    jn_object player = jn_spawn(scene, .name = "player");
    jn_add(scene, player, Gauge, .altitude = 1001.4f, .far_away = {-98765.4f, 1e-9f, 0.125f},
           .target = nameless);
    jn_object other = jn_spawn(scene);
    jn_add(scene, other, jn_mesh);
    jn_add(scene, other, Gauge);
    jn_spawn(scene);
}

TEST(numbers_keep_their_digits_and_nameless_objects_go_by_a_component) {
    static const jn_game gauges = {.name = "gauges", .setup = set_up_gauge};
    Screen *screen = open_screen(&gauges);
    tap(screen, JN_KEY_F1);
    show_frames(screen, 1, 60);
    assert_contains(screen->renderer.text, "1  (Mesh)\n2  player\n3  (Gauge)\n4  (empty)\n");
    assert_contains(screen->renderer.text, "altitude\n1001.4\nfar_away\n-98765.4, 0, 0.125\n"
                                           "target\n1  (Mesh)\ncells\n\n[0]\n0\n[1]\n0\n");
    close_screen(screen);
}

static Screen *open_to_resume(const char *replay) {
    Screen *screen = open_screen(&game);
    jn_run_desc desc = screen->run.desc;
    desc.replay_path = "resumed";
    desc.replay_text = replay;
    desc.replay_size = strlen(replay);
    desc.input_only = true;
    jn_stop_main_loop(&screen->loop);
    jn_stop_run(&screen->run);
    assert_true(jn_start_run(&screen->run, &desc));
    screen->scene = screen->run.scene;
    jn_start_main_loop(&screen->loop, &screen->run);
    return screen;
}

/// Opens the overlay on a run that has been resumed as far as `tick`. Jump is held from tick 91 on.
static Screen *resume_to(uint32_t tick) {
    Screen *screen = open_to_resume("jounce-replay 1\ngame overlay\n91 input jump 1\n120 end\n");
    jn_fast_forward(&screen->loop, tick);
    tap(screen, JN_KEY_F1);
    return screen;
}

TEST(after_rewinding_a_resumed_run_the_controls_play) {
    Screen *screen = resume_to(120);
    assert_true(jn_held(screen->scene, "jump"));
    tap(screen, JN_KEY_F7);
    tap(screen, JN_KEY_F2);
    work(screen, JN_KEY_W, 1);
    show_frames(screen, 40, 60);
    assert_int_equal(jn_tick(screen->scene), 100);
    assert_true(jn_held(screen->scene, "move_y"));
    assert_false(jn_held(screen->scene, "jump"));
    assert_replays(screen);
    close_screen(screen);
}

TEST(the_rest_of_a_replay_can_become_the_future) {
    Screen *whole = resume_to(120);
    Screen *screen = resume_to(30);
    jn_timeline *timeline = &screen->loop.devtools->timeline;
    jn_make_replay_the_future(timeline);
    assert_int_equal(jn_tick(screen->scene), 30);
    jn_seek(timeline, 500);
    assert_int_equal(jn_hash(screen->scene), jn_hash(whole->scene));
    assert_replays(screen);

    jn_seek(timeline, 60);
    show_frames(screen, 60, 60);
    assert_int_not_equal(jn_hash(screen->scene), jn_hash(whole->scene));
    assert_replays(screen);
    close_screen(screen);
    close_screen(whole);
}

TEST(a_recording_carries_the_rewind_and_the_selection_to_the_next_run) {
    Screen *before = resume_to(120);
    tap(before, JN_KEY_F7);
    before->loop.devtools->selected = jn_find(before->scene, "ball");
    jn_note_moment(before->loop.devtools);
    jn_string recording = {0};
    jn_append_recording(&recording, &before->run);

    Screen *screen = open_to_resume(jn_string_text(&recording));
    jn_resume_moment(screen->loop.devtools);
    show_frames(screen, 5, 60);
    assert_contains(screen->renderer.text, "tick 60/120");
    assert_contains(screen->renderer.text, "mass\n3.25\n");
    assert_int_equal(jn_hash(screen->scene), jn_hash(before->scene));
    close_screen(screen);
    close_screen(before);
    jn_string_free(&recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pauses_steps_and_slows),
        cmocka_unit_test(its_bar_rewinds_and_play_goes_on_from_there),
        cmocka_unit_test(it_shows_colliders_and_the_fields_of_the_object_clicked),
        cmocka_unit_test(numbers_keep_their_digits_and_nameless_objects_go_by_a_component),
        cmocka_unit_test(after_rewinding_a_resumed_run_the_controls_play),
        cmocka_unit_test(the_rest_of_a_replay_can_become_the_future),
        cmocka_unit_test(a_recording_carries_the_rewind_and_the_selection_to_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
