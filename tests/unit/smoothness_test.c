// Adaptive quality on imaginary devices, and the main loop's wait for shaders.
#include "screen.h"

/// The seconds that a frame takes: a part that no saving shortens, and a part for each full
/// picture.
typedef struct Device {
    float fixed;
    float pixels;
} Device;

static float frame_seconds(Device device, jn_render_savings savings) {
    float cost = device.pixels * jn_pow(0.64f, savings.resolution_steps);
    if (savings.no_post_effects) cost *= 0.7f;
    if (savings.low_quality) cost *= 0.4f;
    return jn_max(device.fixed + cost, 1.0f / 60);
}

typedef struct Outcome {
    int changes;
    float slow_seconds;
} Outcome;

static Outcome play(jn_governor *governor, Device device, float seconds) {
    Outcome outcome = {0};
    while (seconds > 0) {
        int step = governor->step;
        float taken = frame_seconds(device, jn_govern(governor, 0));
        jn_govern(governor, taken);
        outcome.changes += governor->step != step;
        if (taken > 1.0f / 45) outcome.slow_seconds += taken;
        seconds -= taken;
    }
    return outcome;
}

TEST(a_fast_device_gives_up_nothing_for_its_hitches) {
    jn_governor governor = {0};
    for (int i = 0; i < 100; i++) {
        jn_govern(&governor, i % 2 ? 0.3f : 40);
        assert_int_equal(play(&governor, (Device){0.002f, 0.01f}, 2.5f).changes, 0);
    }
}

TEST(a_slow_device_soon_runs_smoothly_and_then_seldom_changes) {
    for (int milliseconds = 22; milliseconds < 300; milliseconds += 7) {
        Device device = {0.002f, (float)milliseconds / 1000};
        jn_governor governor = {0};
        play(&governor, device, 10);
        play(&governor, device, 120);
        Outcome later = play(&governor, device, 1200);
        assert_int_in_range(later.changes, 0, 4);
        assert_true(later.slow_seconds < 3);
    }
}

TEST(detail_comes_back_when_the_load_has_passed) {
    jn_governor governor = {0};
    play(&governor, (Device){0.002f, 0.12f}, 12);
    assert_true(jn_govern(&governor, 0).low_quality);
    assert_true(play(&governor, (Device){0.002f, 0.005f}, 60).slow_seconds == 0);
    assert_int_equal(governor.step, 0);
}

TEST(a_display_of_30_hertz_keeps_its_detail) {
    jn_governor governor = {0};
    play(&governor, (Device){1.0f / 30, 0}, 15);
    assert_int_equal(governor.step, 0);
    assert_int_equal(play(&governor, (Device){1.0f / 30, 0}, 600).changes, 0);
}

static void hide_a_mesh(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .position = {0, 0, 5000}), jn_mesh, .view_layers = 8);
}

static Screen *open_for_a_person(void) {
    static const jn_game game = {.name = "hidden", .setup = hide_a_mesh};
    Screen *screen = open_screen(&game);
    screen->loop.favors_smoothness = screen->loop.adapts = true;
    jn_start_main_loop(&screen->loop, &screen->run);
    return screen;
}

TEST(the_loading_screen_waits_for_the_shaders_of_what_is_out_of_view) {
    Screen *screen = open_for_a_person();
    screen->renderer.compiling = 1;
    show_frames(screen, 1, 60);
    assert_int_equal(screen->renderer.upcoming_count, 1);
    show_frames(screen, 30, 60);
    assert_int_equal(screen->renderer.upcoming_count, 0);
    assert_int_equal(jn_tick(screen->scene), 0);
    assert_contains(screen->renderer.text, "hidden");

    screen->renderer.compiling = 0;
    show_frames(screen, 2, 60);
    screen->renderer.compiling = 1;
    show_frames(screen, 9, 60);
    assert_int_equal(jn_tick(screen->scene), 10);
    assert_string_equal(screen->renderer.text, "");

    show_frames(screen, 50, 20);
    assert_int_equal(screen->renderer.savings.resolution_steps, 2);
    assert_replays(screen);
    close_screen(screen);
}

TEST(a_driver_that_never_finishes_does_not_stop_the_game) {
    Screen *screen = open_for_a_person();
    screen->renderer.compiling = 1;
    show_frames(screen, 11 * 60, 60);
    assert_int_in_range(jn_tick(screen->scene), 55, 61);
    close_screen(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_device_gives_up_nothing_for_its_hitches),
        cmocka_unit_test(a_slow_device_soon_runs_smoothly_and_then_seldom_changes),
        cmocka_unit_test(detail_comes_back_when_the_load_has_passed),
        cmocka_unit_test(a_display_of_30_hertz_keeps_its_detail),
        cmocka_unit_test(the_loading_screen_waits_for_the_shaders_of_what_is_out_of_view),
        cmocka_unit_test(a_driver_that_never_finishes_does_not_stop_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
