/// A game that uses the modules, as written for 0.2. Never edit this to make a change pass.
#include <jounce/test.h>

#include <cmocka.h>

static void setup(jn_scene *scene) {
    jn_object ground = jn_spawn(scene, .name = "ground", .position = {0, -0.5f, 0});
    jn_add_box(scene, ground, .size = {200, 1, 200});
    jn_add(scene, ground, jn_navigation, .size = {20, 4, 20});
    const jn_vec3 points[] = {{0, 0, 0}, {0, 0, -10}};
    jn_set_path(scene, ground, points, 2, false);

    jn_object crate = jn_spawn(scene, .position = {0, 1, 0});
    jn_add_box(scene, crate, .size = {2, 2, 2}, .dynamic = true);
    jn_add(scene, crate, jn_obstacle);
    jn_add(scene, jn_spawn(scene, .position = {0, 0, 4}), jn_agent, .goal = {0, 0, -4});

    jn_object car = jn_spawn(scene, .position = {50, 0.6f, 0});
    jn_add_box(scene, car, .size = {1.5f, 0.4f, 3}, .dynamic = true);
    jn_add(scene, car, jn_vehicle, .throttle = 1);
    for (int i = 0; i < JN_MAX_WHEELS / 2; i++) {
        jn_vec3 hub = {i & 1 ? 0.8f : -0.8f, -0.2f, i & 2 ? 1.0f : -1.0f};
        jn_add_wheel(scene, car, jn_spawn(scene, .parent = car, .position = hub), 0.4f);
    }
}

static const jn_game game = {.name = "modules", .setup = setup};

static void things_get_about(void **state) {
    (void)state;
    jn_scene *scene = jn_test_start(&game, .quiet = true);
    jn_test_advance(scene, 4);
    jn_object ground = jn_find(scene, "ground");
    assert_true(jn_abs(jn_get(scene, ground, jn_path)->length - 10) < 0.01f);
    assert_true(jn_abs(jn_path_at(scene, ground, 3).position.z + 3) < 0.01f);
    assert_true(jn_abs(jn_path_nearest(scene, ground, (jn_vec3){5, 0, -7}).distance - 7) < 0.01f);

    assert_true(jn_get(scene, jn_find_with(scene, jn_agent), jn_agent)->arrived);
    assert_true(jn_bake_navigation(scene, ground, (jn_vec3){0, 0, 0}, 3));
    jn_route route = jn_find_route(scene, ground, (jn_vec3){0, 0, 4}, (jn_vec3){0, 0, -4});
    assert_true(route.complete && route.count > 1 && route.count <= JN_ROUTE_CORNERS);
    assert_true(route.length > 8.4f && route.length < 10);

    jn_object car = jn_find_with(scene, jn_vehicle);
    assert_true(jn_get(scene, car, jn_vehicle)->speed > 20);
    assert_int_equal(jn_take_error(scene).code, JN_OK);

    // The car has no Model.
    assert_int_equal(jn_add_model_wheels(scene, car, car), 0);
    assert_false(jn_start_ragdoll(scene, car, .mass = JN_MAX_RAGDOLL_PARTS));
    jn_ragdoll_desc limp = jn_ragdoll_defaults();
    assert_false(jn_start_ragdoll_with(scene, car, &limp) || jn_has(scene, car, jn_ragdoll));
    jn_stop_ragdoll(scene, car, 1);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_MISSING_COMPONENT);

    assert_false(jn_refuse(scene, JN_ERR_LIMIT, "tow", "%d is too many", 3));
    assert_string_equal(jn_take_error(scene).message, "JN_ERR_LIMIT: tow: 3 is too many");
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(things_get_about)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
