/// No drop can end up out of reach. Run it from games/jelly.
///
/// These tests show that the cube can always take back all that it has held, and so repeat whatever
/// it has done. The routes in routes/back show that it can go back for drops that it passed by.
#include <jounce/test.h>

#include "play/machines.h"

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static int32_t mass_of(jn_scene *scene) {
    return director_of(scene)->drops.mass;
}

static void go_to(jn_scene *scene, jn_vec3 ground, float seconds) {
    put_cube_at(scene, director_of(scene)->cube, ground);
    jn_test_advance(scene, seconds);
}

static jn_vec3 ground_under(jn_scene *scene, jn_object object, float lift) {
    return jn_vec3_add(jn_position(scene, object), (jn_vec3){0, -lift, 0});
}

static jn_scene *start_with_every_drop(const char *level) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = level);
    jn_object drop;
    while ((drop = jn_find(scene, "drop")).id)
        collect_drop(scene, drop);
    jn_test_advance(scene, JN_DT);
    return scene;
}

static void finish(jn_scene *scene) {
    assert_string_equal(jn_take_error(scene).message, "");
    jn_test_stop(scene);
}

static void shed(jn_scene *scene, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        shed_drop(scene);
}

static void fall(jn_scene *scene) {
    go_to(scene, (jn_vec3){0, director_of(scene)->watchdog.floor - 5, 0}, 1);
}

static void assert_no_stray_is_walled_in(jn_scene *scene) {
    JN_EACH (scene, Stray, drop) {
        if (jn_get(scene, drop, Stray)->kind == STRAY_LOOSE) continue;
        jn_object solid;
        assert_int_equal(jn_overlap(scene, &solid, 1, .origin = jn_position(scene, drop),
                                    .shape = JN_SPHERE, .radius = 0.01f,
                                    .mask = LAYER_WORLD | LAYER_PROP),
                         0);
    }
}

/// Sheds all but the cube itself at a place, and from there on touches nothing.
static void shed_and_fall(jn_scene *scene, jn_vec3 ground) {
    int32_t whole = mass_of(scene);
    go_to(scene, ground, (CRACK_TICKS + 15) * JN_DT);
    shed(scene, whole);
    jn_test_advance(scene, 0.25f);
    fall(scene);
    if (mass_of(scene) != whole) {
        fail_msg("%s: %d of %d after shedding at %g %g %g", jn_scene_name(scene), mass_of(scene),
                 whole, ground.x, ground.y, ground.z);
    }
}

TEST(wherever_drops_are_shed_a_fall_brings_them_all_back) {
    const jn_component *const places[] = {&Plate_component, &Brittle_component, &Door_component,
                                          &Fan_component,   &Seesaw_component,  &Crate_component,
                                          &Pad_component,   &Shuttle_component};
    for (int level = 0; level < LEVEL_COUNT; level++) {
        jn_scene *scene = start_with_every_drop(level_names[level].scene);
        for (size_t i = 0; i < sizeof places / sizeof(const jn_component *); i++) {
            jn_object object = {0};
            while ((object = jn_next_with(scene, places[i], object)).id)
                shed_and_fall(
                    scene, ground_under(scene, object, places[i] == &Plate_component ? 0 : -1.2f));
        }
        finish(scene);
    }
}

TEST(drops_lost_in_a_pit_wait_in_the_open_at_every_flag_until_they_are_fetched) {
    for (int level = 0; level < LEVEL_COUNT; level++) {
        jn_scene *scene = start_with_every_drop(level_names[level].scene);
        int32_t whole = mass_of(scene);
        JN_EACH (scene, Trigger, flag) {
            if (jn_get(scene, flag, Trigger)->kind != TRIGGER_CHECKPOINT) continue;
            jn_vec3 ground = jn_position(scene, flag);
            go_to(scene, ground, 0.1f);
            shed(scene, whole);
            JN_EACH (scene, Stray, drop)
                jn_teleport(scene, drop, (jn_vec3){0, -100, 0});
            jn_test_advance(scene, 0.5f);
            assert_int_equal(mass_of(scene), BASE_MASS);
            assert_no_stray_is_walled_in(scene);

            // The cube steps away from the first drop, and then onto it. The rest follow.
            jn_vec3 first = ground_under(scene, jn_find_with(scene, Stray), DROP_HOVER);
            go_to(scene, jn_vec3_lerp(first, ground, 3), 2 * JN_DT);
            go_to(scene, first, 0.6f);
            assert_int_equal(mass_of(scene), whole);
        }
        finish(scene);
    }
}

TEST(ice_stays_open_around_drops_on_a_plate) {
    jn_scene *scene = start_with_every_drop("level-5");
    jn_vec3 plate = jn_position(scene, jn_find(scene, "plate"));
    int32_t whole = mass_of(scene);
    go_to(scene, jn_vec3_add(plate, (jn_vec3){0, 1.5f, 0}), 1);
    shed(scene, 8);
    assert_int_equal(jn_get(scene, jn_find_with(scene, Stray), Stray)->kind, STRAY_ON_PLATE);
    go_to(scene, jn_vec3_add(plate, (jn_vec3){5, 0, 0}), 2 * MEND_TICKS * JN_DT);
    assert_no_stray_is_walled_in(scene);
    assert_int_equal(director_of(scene)->announced[EVENT_MEND], 0);

    fall(scene);
    assert_int_equal(mass_of(scene), whole);
    assert_int_equal(director_of(scene)->announced[EVENT_MEND], 1);
    finish(scene);
}

TEST(the_exit_calls_back_drops_that_a_skipped_flag_would_have) {
    for (int level = 0; level < LEVEL_COUNT; level++) {
        jn_scene *scene = start_with_every_drop(level_names[level].scene);
        jn_vec3 exit = ground_under(scene, jn_find(scene, "exit"), EXIT_HEIGHT);
        shed(scene, mass_of(scene));
        go_to(scene, jn_vec3_add(exit, (jn_vec3){3, 0, 0}), DROP_LIFE_SECONDS + 0.5f);
        go_to(scene, exit, 0.1f);
        jn_test_draw(scene);
        assert_true(jn_test_drew_text(scene, "Here come your drops"));
        jn_test_advance(scene, 1);
        assert_true(director_of(scene)->progress.finished);
        finish(scene);
    }
}

TEST(the_exit_asks_only_for_drops_that_the_cube_has_never_held) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-4");
    for (int i = 0; i < 12; i++)
        collect_drop(scene, jn_find(scene, "drop"));
    shed(scene, 12);
    go_to(scene, ground_under(scene, jn_find(scene, "exit"), EXIT_HEIGHT), 0.1f);
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "Find 1 more drop."));
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wherever_drops_are_shed_a_fall_brings_them_all_back),
        cmocka_unit_test(drops_lost_in_a_pit_wait_in_the_open_at_every_flag_until_they_are_fetched),
        cmocka_unit_test(ice_stays_open_around_drops_on_a_plate),
        cmocka_unit_test(the_exit_calls_back_drops_that_a_skipped_flag_would_have),
        cmocka_unit_test(the_exit_asks_only_for_drops_that_the_cube_has_never_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
