/// Each machine on Rapier, one drop either side of the mass that it shows. Run it from games/jelly.
#include <jounce/test.h>

#include "play/machines.h"

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static jn_vec3 feet(jn_scene *scene) {
    return feet_of(scene, director_of(scene)->cube);
}

static void go_to(jn_scene *scene, jn_vec3 ground) {
    put_cube_at(scene, director_of(scene)->cube, ground);
    jn_test_advance(scene, 2 * JN_DT);
}

static jn_scene *start_in_yard(int32_t mass, jn_vec3 ground) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "tests/yard.level");
    assert_non_null(scene);
    while (director_of(scene)->drops.mass < mass)
        go_to(scene, jn_position(scene, jn_find(scene, "drop")));
    go_to(scene, ground);
    return scene;
}

static void walk(jn_scene *scene, float forward, float seconds) {
    jn_test_hold(scene, "move_y", forward);
    jn_test_advance(scene, seconds);
    jn_test_hold(scene, "move_y", 0);
}

static void finish(jn_scene *scene) {
    jn_test_draw(scene);
    assert_string_equal(jn_take_error(scene).message, "");
    jn_test_stop(scene);
}

TEST(a_crate_slides_for_its_mass_and_goes_home_when_left_or_lost) {
    for (int32_t mass = 3; mass <= 4; mass++) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){10, 0, 0});
        jn_object crate = jn_find(scene, "crate");
        walk(scene, 1, 2);
        assert_true(mass == 4 ? jn_position(scene, crate).z < -7
                              : jn_position(scene, crate).z == -3);
        go_to(scene, (jn_vec3){10, 0, 10});
        assert_int_equal(director_of(scene)->announced[EVENT_CRATE_RETURNS], 0);
        if (mass == 4) go_to(scene, (jn_vec3){60, 0, 10});
        if (mass == 3) jn_teleport(scene, crate, (jn_vec3){10, 0, 25});
        jn_test_advance(scene, 2);
        assert_true(jn_vec3_distance(underside_of_crate(scene, crate), (jn_vec3){10, 0, -3}) <
                    0.05f);
        finish(scene);
    }
}

TEST(a_crate_that_lands_on_the_cube_does_not_hold_it) {
    const jn_vec3 away = {10, 0, 8};
    const jn_vec3 home = {10, 0, -3};
    for (int32_t mass = 1; mass <= 4; mass++) {
        for (int step = -4; step <= 4; step++) {
            jn_vec3 ground = step % 2 ? home : away;
            jn_scene *scene = start_in_yard(mass, away);
            jn_vec3 above = {0.1f * (float)step, 4, 0.25f * (float)step};
            jn_teleport(scene, jn_find(scene, "crate"), jn_vec3_add(ground, above));
            go_to(scene, ground);
            jn_test_advance(scene, 1);
            assert_int_equal(director_of(scene)->announced[EVENT_CRATE_RETURNS] > 0, mass < 4);
            walk(scene, 1, 1);
            assert_true(feet(scene).z < ground.z - 2);
            finish(scene);
        }
    }
}

TEST(a_door_is_open_while_its_plate_is_down) {
    for (int32_t mass = 3; mass <= 4; mass++) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){25, 0, 0});
        jn_test_advance(scene, 1);
        assert_true(jn_get(scene, jn_find(scene, "way"), Door)->state.openness == (mass == 4));
        walk(scene, 1, 3);
        assert_true(feet(scene).z > -8);
        finish(scene);
    }
}

TEST(drops_left_on_a_plate_hold_the_door_and_a_flag_calls_them_back) {
    jn_scene *scene = start_in_yard(5, (jn_vec3){25, 0, 0});
    jn_test_hold(scene, "shed", 1);
    jn_test_advance(scene, DROP_LIFE_SECONDS + 1);
    jn_test_hold(scene, "shed", 0);
    walk(scene, 1, 2);
    assert_true(feet(scene).z < -10 && director_of(scene)->drops.mass == 1);

    go_to(scene, jn_position(scene, jn_find(scene, "checkpoint")));
    jn_test_advance(scene, 1);
    assert_int_equal(director_of(scene)->drops.mass, 5);
    assert_int_equal(director_of(scene)->announced[EVENT_PLATE_UP], 1);
    assert_true(jn_get(scene, jn_find(scene, "way"), Door)->state.openness == 1);
    finish(scene);
}

TEST(a_shed_drop_leaves_on_the_tick_of_the_press_and_lands_out_of_reach) {
    jn_scene *scene = start_in_yard(FULL_MASS, (jn_vec3){40, 0, 5});
    jn_test_tap(scene, "shed");
    jn_test_advance(scene, JN_DT);
    assert_int_equal(director_of(scene)->drops.mass, FULL_MASS - 1);
    jn_test_advance(scene, 3);
    assert_int_equal(director_of(scene)->drops.mass, FULL_MASS - 1);
    walk(scene, -1, 1);
    assert_int_equal(director_of(scene)->drops.mass, FULL_MASS);
    finish(scene);
}

TEST(a_gap_fits_up_to_its_mass) {
    for (int32_t mass = 3; mass <= 4; mass++) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){40, 0, 0});
        walk(scene, 1, 1.5f);
        assert_int_equal(feet(scene).z < -3, mass == 3);
        finish(scene);
    }
}

TEST(a_fan_lifts_up_to_its_mass) {
    for (int32_t mass = 3; mass <= 4; mass++) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){55, 0, 0});
        jn_test_advance(scene, 3);
        assert_true(jn_abs(feet(scene).y - (mass == 3 ? 6.0f : 0.0f)) < 0.1f);
        assert_int_equal(director_of(scene)->announced[EVENT_LIFT], mass == 3);
        finish(scene);
    }
}

TEST(a_brittle_floor_breaks_under_its_mass_and_mends_once_the_cube_has_left) {
    for (int32_t mass = 3; mass <= 4; mass++) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){70, 1.5f, 0});
        jn_test_advance(scene, 2 * MEND_TICKS * JN_DT);
        assert_true(jn_abs(feet(scene).y - (mass == 3 ? 1.5f : 0.0f)) < 0.1f);
        walk(scene, 1, 1);
        assert_true(
            jn_same(jn_cast_ray(scene, .origin = {70, 5, 0}).object, jn_find(scene, "brittle")));
        assert_int_equal(director_of(scene)->announced[EVENT_MEND], mass == 4);
        finish(scene);
    }
}

TEST(a_seesaw_tips_under_its_mass_and_swings_back) {
    for (int32_t mass = 3; mass <= 4; mass++) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){85, 0, 0});
        walk(scene, 1, 1.8f);
        jn_test_advance(scene, 1);
        assert_true(cube_stands_on(scene, jn_find(scene, "seesaw")));
        assert_true(mass == 3 ? feet(scene).y > 3 : feet(scene).y < 1.2f);
        assert_int_equal(director_of(scene)->announced[EVENT_TIP], mass == 4);
        go_to(scene, (jn_vec3){85, 0, 5});
        jn_test_advance(scene, 4);
        assert_true(jn_abs(jn_get(scene, jn_find(scene, "seesaw"), jn_joint)->position) < 0.02f);
        finish(scene);
    }
}

TEST(a_pad_throws_any_cube_as_high_and_the_camera_keeps_up) {
    for (int32_t mass = 1; mass <= FULL_MASS; mass += FULL_MASS - 1) {
        jn_scene *scene = start_in_yard(mass, (jn_vec3){100, 0, 0});
        float highest = 0;
        for (int tick = 0; tick < 200; tick++) {
            jn_test_advance(scene, JN_DT);
            jn_test_draw(scene);
            assert_true(jn_test_drew_object(scene, director_of(scene)->cube));
            highest = jn_max(highest, feet(scene).y);
        }
        assert_true(jn_abs(highest - 30) < 0.5f);
        finish(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_slides_for_its_mass_and_goes_home_when_left_or_lost),
        cmocka_unit_test(a_crate_that_lands_on_the_cube_does_not_hold_it),
        cmocka_unit_test(a_door_is_open_while_its_plate_is_down),
        cmocka_unit_test(drops_left_on_a_plate_hold_the_door_and_a_flag_calls_them_back),
        cmocka_unit_test(a_shed_drop_leaves_on_the_tick_of_the_press_and_lands_out_of_reach),
        cmocka_unit_test(a_gap_fits_up_to_its_mass),
        cmocka_unit_test(a_fan_lifts_up_to_its_mass),
        cmocka_unit_test(a_brittle_floor_breaks_under_its_mass_and_mends_once_the_cube_has_left),
        cmocka_unit_test(a_seesaw_tips_under_its_mass_and_swings_back),
        cmocka_unit_test(a_pad_throws_any_cube_as_high_and_the_camera_keeps_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
