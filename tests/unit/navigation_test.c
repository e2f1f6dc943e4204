// The navigation module: baking, routes, obstacles and agents.
#include "support.h"

static jn_object add_block(jn_scene *scene, jn_vec3 position, jn_vec3 size) {
    jn_object block = jn_spawn(scene, .position = position);
    jn_add_box(scene, block, .size = size);
    return block;
}

static jn_object bake(jn_scene *scene, float side) {
    jn_object navigation = jn_spawn(scene);
    jn_add(scene, navigation, jn_navigation, .size = {side, 20, side});
    run_ticks(scene, 1);
    return navigation;
}

/// A wall along X, with a door 1.3 m wide about x = 5.
static jn_scene *start_rooms(void) {
    jn_scene *scene = start_real(&empty_game);
    add_block(scene, (jn_vec3){0, -0.5f, 0}, (jn_vec3){20, 1, 20});
    add_block(scene, (jn_vec3){-2.825f, 1.5f, 0}, (jn_vec3){14.35f, 3, 0.05f});
    add_block(scene, (jn_vec3){7.825f, 1.5f, 0}, (jn_vec3){4.35f, 3, 0.05f});
    return scene;
}

static const jn_vec3 south = {0, 0, 5};
static const jn_vec3 north = {0, 0, -5};

TEST(a_route_goes_through_the_door_until_something_shuts_it) {
    jn_scene *scene = start_rooms();
    jn_object crate = jn_spawn(scene, .position = {5, 0.6f, 0});
    jn_add_box(scene, crate, .size = {1.2f, 1.2f, 1.2f}, .dynamic = true);
    jn_object navigation = bake(scene, 24);
    jn_route route = jn_find_route(scene, navigation, south, north);
    assert_true(route.complete);
    assert_near(route.length, 14.1, 0.5);
    assert_at(route.corners[route.count - 1], 0, 0, -5, 1e-3);
    assert_int_equal(jn_find_route(scene, navigation, south, (jn_vec3){-8, 0, 8}).count, 1);

    jn_add(scene, crate, jn_obstacle, .reach = 1.1f);
    run_ticks(scene, 1);
    route = jn_find_route(scene, navigation, south, north);
    assert_false(route.complete);
    assert_at(route.corners[route.count - 1], 0, 0, 0.6f, 0.25);
    jn_teleport(scene, crate, (jn_vec3){-7, 0.6f, 7});
    run_ticks(scene, 15);
    assert_true(jn_find_route(scene, navigation, south, north).complete);

    jn_object gate = add_block(scene, (jn_vec3){5, 1, 0}, (jn_vec3){2, 2, 0.1f});
    assert_true(jn_bake_navigation(scene, navigation, (jn_vec3){5, 0, 0}, 1));
    assert_false(jn_find_route(scene, navigation, south, north).complete);
    jn_add(scene, gate, jn_obstacle);
    run_ticks(scene, 1);
    jn_destroy(scene, gate);
    run_ticks(scene, 1);
    assert_true(jn_find_route(scene, navigation, south, north).complete);
    finish(scene);
}

/// A deck 3 m over the middle of the floor, and a ramp that rises to it along -Z.
static jn_scene *start_deck(float slope) {
    jn_scene *scene = start_real(&empty_game);
    add_block(scene, (jn_vec3){0, -0.5f, 0}, (jn_vec3){30, 1, 30});
    add_block(scene, (jn_vec3){0, 2.9f, 0}, (jn_vec3){8, 0.2f, 8});
    float run = 3 / jn_tan(slope);
    jn_add_box(
        scene,
        jn_spawn(scene, .position = {0, 1.5f, 4 + run / 2}, .rotation = jn_quat_euler(0, slope, 0)),
        .size = {3, 0.02f, 3 / jn_sin(slope)});
    return scene;
}

TEST(a_floor_above_a_floor_is_reached_by_a_ramp_that_is_not_too_steep) {
    for (int degrees = 20; degrees <= 60; degrees += 10) {
        jn_scene *scene = start_deck(JN_DEGREES((float)degrees));
        jn_object navigation = bake(scene, 30);
        jn_route route =
            jn_find_route(scene, navigation, (jn_vec3){0, 0.9f, 0}, (jn_vec3){0, 3.9f, 0});
        assert_int_equal(route.complete, degrees < 45);
        if (route.complete) assert_true(route.length > 15);

        for (int has_body = 0; route.complete && has_body < 2; has_body++) {
            jn_object walker = jn_spawn(scene, .position = {0, 0.91f, 0});
            if (has_body) jn_add_capsule(scene, walker, .radius = 0.35f, .height = 1.8f);
            if (has_body) jn_add(scene, walker, jn_character);
            jn_add(scene, walker, jn_agent, .goal = {0, 3, 0}, .height = 0.9f);
            run_ticks(scene, 720);
            assert_true(jn_get(scene, walker, jn_agent)->arrived);
            assert_at(jn_position(scene, walker), 0, 3.9f, 0, 0.31);
            jn_destroy(scene, walker);
        }
        finish(scene);
    }
}

static jn_vec3 random_spot(jn_scene *scene, float reach) {
    float x = jn_random_range(scene, -reach, reach);
    return (jn_vec3){x, 0, jn_random_range(scene, -reach, reach)};
}

TEST(no_route_passes_through_a_wall_and_none_is_much_longer_than_its_reverse) {
    jn_scene *scene = start_real(&empty_game);
    add_block(scene, (jn_vec3){0, -0.5f, 0}, (jn_vec3){40, 1, 40});
    for (int i = 0; i < 40; i++) {
        jn_object wall = add_block(scene, random_spot(scene, 19), (jn_vec3){5, 8, 0.2f});
        jn_set_rotation(scene, wall, jn_quat_euler(jn_random_range(scene, 0, 3), 0, 0));
    }
    jn_object navigation = bake(scene, 40);
    int complete = 0;
    for (int trial = 0; trial < 400; trial++) {
        jn_vec3 from = random_spot(scene, 19);
        jn_vec3 to = random_spot(scene, 19);
        jn_route route = jn_find_route(scene, navigation, from, to);
        for (int i = 1; i < route.count; i++) {
            jn_vec3 leg = jn_vec3_sub(route.corners[i], route.corners[i - 1]);
            if (jn_vec3_length(leg) == 0) continue;
            assert_int_equal(
                jn_cast_shape(scene,
                              .origin = jn_vec3_add(route.corners[i - 1], (jn_vec3){0, 1, 0}),
                              .direction = leg, .distance = jn_vec3_length(leg), .shape = JN_SPHERE,
                              .radius = 0.1f)
                    .object.id,
                0);
        }
        if (!route.complete) continue;
        complete++;
        assert_true(route.length < 1.2f * jn_find_route(scene, navigation, to, from).length + 1);
    }
    assert_int_in_range(complete, 360, 400);
    finish(scene);
}

/// Runs until all have arrived. Returns the least distance between any two on the way.
static float run_crowd(jn_scene *scene, const jn_object *crowd, int count, int most_ticks) {
    float least = 99;
    for (int arrived = 0; arrived < count; most_ticks--) {
        assert_true(most_ticks > 0);
        run_ticks(scene, 1);
        arrived = 0;
        for (int i = 0; i < count; i++) {
            arrived += jn_get(scene, crowd[i], jn_agent)->arrived;
            for (int j = 0; j < i; j++)
                least = jn_min(least, jn_vec3_distance(jn_position(scene, crowd[i]),
                                                       jn_position(scene, crowd[j])));
        }
    }
    return least;
}

TEST(agents_cross_a_circle_without_passing_through_each_other) {
    for (int count = 2; count <= 32; count *= 4) {
        jn_scene *scene = start_real(&empty_game);
        add_block(scene, (jn_vec3){0, -0.5f, 0}, (jn_vec3){24, 1, 24});
        bake(scene, 24);
        jn_object crowd[32];
        for (int i = 0; i < count; i++) {
            jn_quat turn = jn_quat_euler(2 * JN_PI * (float)i / (float)count, 0, 0);
            crowd[i] = jn_spawn(scene, .position = jn_quat_rotate(turn, (jn_vec3){0, 0, 9}));
            jn_add(scene, crowd[i], jn_agent, .goal = jn_quat_rotate(turn, (jn_vec3){0, 0, -9}));
        }
        assert_true(run_crowd(scene, crowd, count, 900) > (count == 2 ? 0.8f : 0.5f));
        finish(scene);
    }
}

TEST(two_groups_pass_through_one_door_and_a_snapshot_repeats_it) {
    jn_scene *scene = start_rooms();
    bake(scene, 24);
    jn_object crowd[12];
    for (int i = 0; i < 12; i++) {
        jn_vec3 place = {(float)i - 6, 0, i % 2 ? 5.0f : -5.0f};
        crowd[i] = jn_spawn(scene, .position = place);
        jn_add(scene, crowd[i], jn_agent, .goal = {place.x, 0, -1.4f * place.z});
    }
    run_ticks(scene, 100);
    jn_snapshot *snapshot = jn_create_snapshot(scene);
    assert_true(run_crowd(scene, crowd, 12, 1800) > 0.1f);
    uint64_t hash = jn_hash(scene);
    jn_restore(scene, snapshot);
    run_crowd(scene, crowd, 12, 1800);
    assert_int_equal(jn_hash(scene), hash);
    jn_destroy_snapshot(snapshot);
    finish(scene);
}

TEST(misuse_is_named) {
    jn_scene *scene = start_rooms();
    jn_object navigation = jn_spawn(scene);
    jn_find_route(scene, navigation, south, north);
    assert_contains(jn_take_error(scene).message, "has no jn_navigation");
    jn_add(scene, navigation, jn_navigation, .size = {5000, 10, 5000});
    jn_find_route(scene, navigation, south, north);
    assert_contains(jn_take_error(scene).message, "not baked until");
    run_ticks(scene, 1);
    assert_contains(jn_take_error(scene).message, "raise cell_size");
    jn_destroy(scene, navigation);

    navigation = bake(scene, 24);
    assert_int_equal(jn_find_route(scene, navigation, (jn_vec3){500, 0, 0}, north).count, 0);
    assert_false(jn_find_route(scene, navigation, south, (jn_vec3){1e6f, 0, 0}).complete);
    jn_add(scene, jn_spawn(scene), jn_agent, .goal = {NAN, 0, 0});
    run_ticks(scene, 1);
    assert_contains(jn_take_error(scene).message, "its goal must be finite");
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_goes_through_the_door_until_something_shuts_it),
        cmocka_unit_test(a_floor_above_a_floor_is_reached_by_a_ramp_that_is_not_too_steep),
        cmocka_unit_test(no_route_passes_through_a_wall_and_none_is_much_longer_than_its_reverse),
        cmocka_unit_test(agents_cross_a_circle_without_passing_through_each_other),
        cmocka_unit_test(two_groups_pass_through_one_door_and_a_snapshot_repeats_it),
        cmocka_unit_test(misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
