/// The game on the fake adapters. This program links neither Rapier nor GL.
#include <jounce/test.h>

#include "play/play.h"

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

TEST(picking_up_a_drop_adds_mass_and_removes_it_from_the_frame) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1", .physics = jn_fake_physics);
    jn_object cube = jn_find(scene, "player");
    jn_object drop = jn_find(scene, "drop");
    jn_color color = jn_get(scene, cube, jn_mesh)->color;
    jn_test_draw(scene);
    assert_true(jn_test_drew_object(scene, drop));
    assert_true(jn_test_drew_text(scene, "Mass 1 / 12"));

    jn_test_touch(scene, cube, drop, true);
    jn_test_advance(scene, JN_DT);
    jn_test_draw(scene);
    assert_false(jn_test_drew_object(scene, drop));
    assert_true(jn_test_drew_text(scene, "Mass 2 / 12"));
    assert_float_equal(jn_get(scene, cube, jn_rigid_body)->mass, 2, 0);
    assert_true(jn_scale(scene, cube).y > LIGHT_SIZE);
    assert_true(jn_get(scene, cube, jn_mesh)->color.g < color.g);
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_test_stop(scene);
}

TEST(an_event_is_heard_once_and_leaves_no_queue_behind) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1", .physics = jn_fake_physics);
    jn_asset collect = jn_tone(scene, .wave = JN_SINE_WAVE, .volume = 0.35f, .seconds = 0.08f,
                               .frequency = 262, .sweep = 1);
    jn_test_touch(scene, jn_find(scene, "player"), jn_find(scene, "drop"), true);
    jn_test_advance(scene, JN_DT);
    assert_int_equal(jn_test_heard(scene, collect), 1);
    assert_int_equal(jn_find_with(scene, EventQueue).id, 0);
    jn_test_advance(scene, JN_DT);
    assert_int_equal(jn_test_heard(scene, collect), 0);
    jn_test_stop(scene);
}

TEST(the_exit_turns_a_light_cube_away) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1", .physics = jn_fake_physics);
    jn_test_touch(scene, jn_find(scene, "player"), jn_find(scene, "exit"), true);
    jn_test_advance(scene, JN_DT);
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "Find 11 more drops"));
    assert_false(director_of(scene)->progress.finished);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picking_up_a_drop_adds_mass_and_removes_it_from_the_frame),
        cmocka_unit_test(an_event_is_heard_once_and_leaves_no_queue_behind),
        cmocka_unit_test(the_exit_turns_a_light_cube_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
