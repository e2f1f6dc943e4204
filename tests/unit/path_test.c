// The path module.
#include "support.h"

TEST(points_on_a_circle_give_a_circle_that_goes_round_and_round) {
    jn_scene *scene = start_fake(&empty_game);
    jn_vec3 points[16];
    for (int i = 0; i < 16; i++)
        points[i] =
            (jn_vec3){10 * jn_cos((float)i * JN_PI / 8), 2, 10 * jn_sin((float)i * JN_PI / 8)};
    jn_object ring = jn_spawn(scene);
    assert_true(jn_set_path(scene, ring, points, 16, true));
    float length = jn_get(scene, ring, jn_path)->length;
    assert_near(length, 20 * JN_PI, 0.05);
    for (int step = -40; step < 90; step++) {
        float angle = (float)step * 0.17f;
        jn_path_point point = jn_path_at(scene, ring, angle / (2 * JN_PI) * length);
        assert_at(point.position, 10 * jn_cos(angle), 2, 10 * jn_sin(angle), 0.02);
        assert_at(point.direction, -jn_sin(angle), 0, jn_cos(angle), 0.01);
        jn_vec3 outside = jn_vec3_mul(point.position, (jn_vec3){1.1f, 3, 1.1f});
        assert_true(jn_vec3_distance(jn_path_nearest(scene, ring, outside).position,
                                     point.position) < 0.03f);
    }
    finish(scene);
}

TEST(an_open_path_meets_its_points_and_stops_at_its_ends) {
    jn_scene *scene = start_fake(&empty_game);
    const jn_vec3 points[] = {
        {0, 0, 0}, {100, 0, 0}, {100.1f, 0, 0.1f}, {100, 0, 50}, {100, 0, 0.2f}};
    jn_object rail = jn_spawn(scene);
    assert_true(jn_set_path(scene, rail, points, 2, false));
    assert_at(jn_path_at(scene, rail, 25).position, 25, 0, 0, 1e-4);
    assert_true(jn_set_path(scene, rail, points, 5, false));
    for (int i = 0; i < 5; i++) {
        jn_vec3 nearest = jn_path_nearest(scene, rail, points[i]).position;
        assert_at(nearest, points[i].x, 0, points[i].z, 1e-3);
    }
    for (int metres = 0; metres < 210; metres++) {
        jn_path_point point = jn_path_at(scene, rail, (float)metres);
        assert_near(jn_vec3_length(point.direction), 1, 1e-5);
        assert_true(point.position.x < 101 && point.position.z > -1);
    }
    assert_at(jn_path_at(scene, rail, -5).position, 0, 0, 0, 0);
    assert_at(jn_path_at(scene, rail, 1e9f).position, 100, 0, 0.2f, 1e-3);
    finish(scene);
}

TEST(bad_paths_are_named_and_change_nothing) {
    jn_scene *scene = start_fake(&empty_game);
    const jn_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {NAN, 0, 0}};
    jn_object rail = jn_spawn(scene);
    jn_path_at(scene, rail, 0);
    assert_contains(jn_take_error(scene).message, "jn_path_at: object 1 has no path");
    assert_false(jn_set_path(scene, rail, points, 1, false));
    assert_contains(jn_take_error(scene).message, "2 to 100000 points, not 1");
    assert_false(jn_set_path(scene, rail, points, 3, true));
    assert_contains(jn_take_error(scene).message, "points 2 and 0 are in the same place");
    assert_false(jn_set_path(scene, rail, points, 4, false));
    assert_contains(jn_take_error(scene).message, "point 3 must be within");
    assert_false(jn_has(scene, rail, jn_path));
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_on_a_circle_give_a_circle_that_goes_round_and_round),
        cmocka_unit_test(an_open_path_meets_its_points_and_stops_at_its_ends),
        cmocka_unit_test(bad_paths_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
