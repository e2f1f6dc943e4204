/// From controls to ticks, at every frame rate.
#include "screen.h"

JN_STRUCT(Counter, (int, presses), (int, releases), (int, cancels), (float, looked));

static void counter_update(jn_scene *scene, jn_object self, Counter *counter) {
    (void)self;
    counter->presses += jn_pressed(scene, "jump");
    counter->releases += jn_released(scene, "jump");
    counter->cancels += jn_cancelled(scene, "jump");
    counter->looked += jn_axis(scene, "look_x");
}
JN_COMPONENT(Counter, .update = counter_update);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Counter);
}

static const jn_game game = {.name = "input", .setup = set_up, .uses_pointer = true};

static const Counter *counter_of(const Screen *screen) {
    return jn_get(screen->scene, jn_find_with(screen->scene, Counter), Counter);
}

TEST(no_press_is_lost_or_doubled_at_any_frame_rate) {
    const double rates[] = {20, 60, 144, 240};
    for (int run = 0; run < 4 * 3; run++) {
        int frames_held = run / 4 * 2;
        Screen *screen = open_screen(&game);
        for (int press = 0; press < 100; press++) {
            work(screen, JN_KEY_SPACE, 1);
            show_frames(screen, frames_held, rates[run % 4]);
            work(screen, JN_KEY_SPACE, 0);
            show_frames(screen, 1, rates[run % 4]);
        }
        show_frames(screen, 200, 60);
        assert_int_equal(counter_of(screen)->presses, 100);
        assert_int_equal(counter_of(screen)->releases, 100);
        close_screen(screen);
    }
}

TEST(a_tap_between_ticks_is_one_press_and_then_one_release) {
    Screen *screen = open_screen(&game);
    tap(screen, JN_KEY_SPACE);
    show_frames(screen, 1, 60);
    assert_true(jn_pressed(screen->scene, "jump") && jn_held(screen->scene, "jump"));
    show_frames(screen, 9, 60);
    assert_int_equal(counter_of(screen)->presses, 1);
    assert_int_equal(counter_of(screen)->releases, 1);
    close_screen(screen);
}

TEST(two_controls_of_one_action_make_one_press) {
    Screen *screen = open_screen(&game);
    work(screen, JN_KEY_SPACE, 1);
    tap(screen, JN_PAD_SOUTH);
    show_frames(screen, 5, 60);
    assert_int_equal(counter_of(screen)->presses, 1);
    assert_int_equal(counter_of(screen)->releases, 0);
    screen->window.listener.release_all(&screen->loop);
    show_frames(screen, 1, 60);
    assert_int_equal(counter_of(screen)->releases, 1);
    close_screen(screen);
}

static float axis_after(Screen *screen, jn_control control, float value) {
    work(screen, control, value);
    show_frames(screen, 1, 60);
    return jn_axis(screen->scene, "move_x");
}

TEST(axes_come_from_keys_and_sticks) {
    Screen *screen = open_screen(&game);
    assert_near(axis_after(screen, JN_KEY_A, 1), -1, 0);
    assert_near(axis_after(screen, JN_KEY_RIGHT, 1), 0, 0);
    assert_near(axis_after(screen, JN_KEY_A, 0), 1, 0);
    assert_near(axis_after(screen, JN_KEY_RIGHT, 0), 0, 0);
    assert_near(axis_after(screen, JN_PAD_LEFT_X, 0.15f), 0, 0);
    assert_near(axis_after(screen, JN_PAD_LEFT_X, -0.6f), -0.5, 0);
    assert_near(axis_after(screen, JN_PAD_LEFT_Y, 0.8f), -0.6f, 0);
    assert_near(axis_after(screen, JN_PAD_LEFT_X, NAN), -0.6f, 0);
    close_screen(screen);
}

TEST(a_drag_adds_up_to_the_same_at_any_frame_rate) {
    const int rates[] = {20, 240};
    for (int i = 0; i < 2; i++) {
        Screen *screen = open_screen(&game);
        work(screen, JN_MOUSE_X, 50);
        work(screen, JN_MOUSE_RIGHT, 1);
        for (int frame = 0; frame < rates[i]; frame++) {
            work(screen, JN_MOUSE_X, 24.0f / (float)rates[i]);
            show_frames(screen, 1, rates[i]);
        }
        assert_near(counter_of(screen)->looked, 24, 1e-3);
        close_screen(screen);
    }
}

TEST(the_pointer_is_a_ray_through_what_was_drawn) {
    for (int run = 0; run < 4; run++) {
        Screen *screen = open_screen(&game);
        jn_scene *scene = screen->scene;
        bool tall = run % 2;
        screen->width = tall ? 400 : 1600;
        screen->height = 800;
        jn_add(scene, jn_spawn(scene, .position = {0, 0, 10}), jn_camera, .fov = JN_PI / 2,
               .orthographic = run / 2, .view_size = 20);
        point_at(screen, (float)screen->width, 0);
        show_frames(screen, 2, 60);
        jn_ray ray = jn_pointer_ray(scene);
        jn_vec3 corner = jn_vec3_along(ray.origin, ray.direction, -ray.origin.z / ray.direction.z);
        assert_at(corner, tall ? 10.0f : 20.0f, tall ? 20.0f : 10.0f, 0, 1e-3);
        close_screen(screen);
    }
}

TEST(a_frame_runs_five_ticks_at_most_and_drops_the_rest) {
    Screen *screen = open_screen(&game);
    show_frames(screen, 1, 0.1);
    assert_int_equal(jn_tick(screen->scene), 5);
    show_frames(screen, 1, 1000);
    assert_int_equal(jn_tick(screen->scene), 5);
    show_frames(screen, 1440, 144);
    assert_int_equal(jn_tick(screen->scene), 605);
    close_screen(screen);
}

TEST(a_flick_beyond_one_ticks_limit_arrives_whole_and_a_wild_one_ends) {
    Screen *screen = open_screen(&game);
    work(screen, JN_MOUSE_RIGHT, 1);
    work(screen, JN_MOUSE_X, 45);
    show_frames(screen, 1, 60);
    assert_near(counter_of(screen)->looked, 32, 0);
    show_frames(screen, 3, 60);
    assert_near(counter_of(screen)->looked, 45, 0);
    work(screen, JN_MOUSE_X, -1e9f);
    show_frames(screen, 17, 60);
    assert_near(jn_axis(screen->scene, "look_x"), 0, 0);
    assert_replays(screen);
    close_screen(screen);
}

TEST(steady_movement_gives_every_tick_the_same_at_any_frame_rate) {
    const double rates[] = {16, 20, 45, 59.94, 75, 144};
    for (size_t i = 0; i < JN_LENGTH(rates); i++) {
        Screen *screen = open_screen(&game);
        work(screen, JN_MOUSE_RIGHT, 1);
        for (int frame = 0; frame < 100; frame++) {
            work(screen, JN_MOUSE_X, (float)(120 / rates[i]));
            show_frames(screen, 1, rates[i]);
            if (jn_tick(screen->scene) == 0) continue;
            assert_near(jn_axis(screen->scene, "look_x"), 2, 0.002);
            assert_near(counter_of(screen)->looked, 2 * jn_tick(screen->scene), 0.01);
        }
        close_screen(screen);
    }
}

TEST(a_notch_of_the_wheel_is_one_press_in_a_slow_frame) {
    Screen *screen = open_screen(&game);
    jn_set_bindings(screen->scene, (jn_action){.name = "jump", .controls = {JN_MOUSE_WHEEL}});
    work(screen, JN_MOUSE_WHEEL, 1);
    show_frames(screen, 2, 15);
    assert_int_equal(counter_of(screen)->presses, 1);
    close_screen(screen);
}

TEST(movement_does_not_pile_up_while_ticks_are_held_up) {
    Screen *screen = open_screen(&game);
    screen->loop.paused = true;
    work(screen, JN_MOUSE_RIGHT, 1);
    work(screen, JN_MOUSE_X, 300);
    show_frames(screen, 1, 60);
    screen->loop.paused = false;
    show_frames(screen, 20, 60);
    assert_near(counter_of(screen)->looked, 32, 0);
    close_screen(screen);
}

TEST(lost_focus_cancels_the_press_that_is_held_and_no_other) {
    Screen *screen = open_screen(&game);
    tap(screen, JN_KEY_SPACE);
    work(screen, JN_KEY_SPACE, 1);
    screen->window.listener.release_all(&screen->loop);
    tap(screen, JN_KEY_SPACE);
    screen->window.listener.release_all(&screen->loop);
    for (int tick = 1; tick <= 8; tick++) {
        show_frames(screen, 1, 60);
        assert_int_equal(jn_cancelled(screen->scene, "jump"), tick == 4);
        assert_replays(screen);
    }
    assert_int_equal(counter_of(screen)->releases, 3);
    assert_int_equal(counter_of(screen)->cancels, 1);
    close_screen(screen);
}

JN_STRUCT(Typist, (uint32_t, wanted));
static jn_control typed[8];
static uint32_t typed_count;

static void typist_present(jn_scene *scene, jn_object self, const Typist *typist) {
    (void)self;
    jn_control control = typed_count < typist->wanted ? jn_capture_control(scene) : JN_NO_CONTROL;
    if (control) typed[typed_count++] = control;
}
JN_COMPONENT(Typist, .present = typist_present);

static Screen *open_typist(uint32_t wanted) {
    Screen *screen = open_screen(&game);
    typed_count = 0;
    jn_add(screen->scene, jn_spawn(screen->scene), Typist, .wanted = wanted);
    show_frames(screen, 1, 60);
    return screen;
}

TEST(capture_keeps_every_press_of_one_frame_and_of_the_next) {
    const jn_control keys[] = {JN_KEY_A, JN_KEY_SPACE, JN_KEY_A, JN_KEY_SPACE};
    Screen *screen = open_typist(8);
    for (int i = 0; i < 4; i++) {
        tap(screen, keys[i]);
        if (i == 2) show_frames(screen, 1, 60);
    }
    show_frames(screen, 6, 60);
    assert_int_equal(typed_count, 4);
    assert_memory_equal(typed, keys, sizeof keys);
    assert_int_equal(counter_of(screen)->presses, 0);
    close_screen(screen);
}

TEST(presses_that_capture_leaves_go_to_the_game) {
    Screen *screen = open_typist(1);
    tap(screen, JN_KEY_A);
    tap(screen, JN_KEY_SPACE);
    work(screen, JN_KEY_SPACE, 1);
    show_frames(screen, 8, 60);
    assert_int_equal(typed[0], JN_KEY_A);
    assert_int_equal(counter_of(screen)->presses, 2);
    assert_true(jn_held(screen->scene, "jump"));
    work(screen, JN_KEY_SPACE, 0);
    show_frames(screen, 1, 60);
    assert_int_equal(counter_of(screen)->releases, 2);
    close_screen(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_press_is_lost_or_doubled_at_any_frame_rate),
        cmocka_unit_test(a_tap_between_ticks_is_one_press_and_then_one_release),
        cmocka_unit_test(two_controls_of_one_action_make_one_press),
        cmocka_unit_test(axes_come_from_keys_and_sticks),
        cmocka_unit_test(a_drag_adds_up_to_the_same_at_any_frame_rate),
        cmocka_unit_test(the_pointer_is_a_ray_through_what_was_drawn),
        cmocka_unit_test(a_frame_runs_five_ticks_at_most_and_drops_the_rest),
        cmocka_unit_test(a_flick_beyond_one_ticks_limit_arrives_whole_and_a_wild_one_ends),
        cmocka_unit_test(steady_movement_gives_every_tick_the_same_at_any_frame_rate),
        cmocka_unit_test(a_notch_of_the_wheel_is_one_press_in_a_slow_frame),
        cmocka_unit_test(movement_does_not_pile_up_while_ticks_are_held_up),
        cmocka_unit_test(lost_focus_cancels_the_press_that_is_held_and_no_other),
        cmocka_unit_test(capture_keeps_every_press_of_one_frame_and_of_the_next),
        cmocka_unit_test(presses_that_capture_leaves_go_to_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
