/// The bridge takes other paths for crowds of bodies and joints. They must give the same results.
#include "support.h"

#include "sim/world/scene.h"

enum { SIDE = 48, CROWD = SIDE * SIDE };

static jn_vec3 place_in_grid(int index, float height) {
    int row = index / SIDE;
    return (jn_vec3){(float)(2 * (index % SIDE) - SIDE), height, (float)(2 * row - SIDE)};
}

static jn_object add_crate(jn_scene *scene, int index, float height) {
    jn_object crate = jn_spawn(scene, .position = place_in_grid(index, height), .tags = "crate");
    jn_add(scene, crate, jn_rigid_body);
    jn_add_collider(scene, crate);
    return crate;
}

static int count_sleepers(jn_scene *scene) {
    int count = 0;
    JN_EACH_TAGGED (scene, "crate", crate)
        count += jn_get(scene, crate, jn_rigid_body)->sleeping;
    return count;
}

static jn_hit cast_down(jn_scene *scene, jn_vec3 from) {
    return jn_cast_ray(scene, .origin = from);
}

TEST(rays_find_each_of_a_crowd_that_has_moved_since_the_last_step) {
    enum { COUNT = 100 };
    jn_scene *scene = start_real(&empty_game);
    jn_object crates[COUNT];
    for (int i = 0; i < COUNT; i++)
        crates[i] = add_crate(scene, i, 0);
    run_ticks(scene, 1);
    for (int move = 1; move <= 2; move++) {
        for (int i = 0; i < COUNT; i++)
            jn_teleport(scene, crates[i], place_in_grid(move * COUNT + i, 0));
    }
    for (int i = 0; i < 3 * COUNT; i++) {
        uint32_t expected = i < 2 * COUNT ? 0 : crates[i - 2 * COUNT].id;
        assert_int_equal(cast_down(scene, place_in_grid(i, 5)).object.id, expected);
    }
    finish(scene);
}

TEST(a_crowd_rests_on_a_floor_that_was_made_first) {
    for (jn_motion motion = JN_FIXED; motion <= JN_KINEMATIC; motion++) {
        jn_scene *scene = start_real(&empty_game);
        jn_object floor = jn_spawn(scene, .position = {0, -3, 0});
        jn_add(scene, floor, jn_rigid_body, .motion = motion);
        jn_add_collider(scene, floor, .size = {200, 1, 200}, .offset = {0, 2.5f, 0});
        jn_add_collider(scene, floor);
        for (int i = 0; i < CROWD; i++)
            add_crate(scene, i, 0.5f);
        run_ticks(scene, 60);
        assert_int_equal(scene->sim.contacts_begun, CROWD);
        JN_EACH_TAGGED (scene, "crate", crate)
            assert_near(jn_position(scene, crate).y, 0.5, 0.005);
        jn_hit hit = cast_down(scene, (jn_vec3){90, 5, 90});
        assert_int_equal(hit.object.id, floor.id);
        assert_int_equal(hit.collider, 0);

        jn_remove_collider(scene, floor, 0);
        run_ticks(scene, 30);
        JN_EACH_TAGGED (scene, "crate", crate)
            assert_true(jn_position(scene, crate).y < 0);
        finish(scene);
    }
}

TEST(a_hail_of_fast_crates_stops_at_a_thin_floor) {
    jn_scene *scene = start_real(&empty_game);
    jn_add_collider(scene, jn_spawn(scene), .size = {200, 0.01f, 200});
    for (int i = 0; i < 200; i++)
        jn_set_velocity(scene, add_crate(scene, i, 10 + 0.1f * (float)i), (jn_vec3){0, -150, 0});
    run_ticks(scene, 60);
    JN_EACH_TAGGED (scene, "crate", crate)
        assert_near(jn_position(scene, crate).y, 0.505, 0.005);
    finish(scene);
}

TEST(a_crowd_that_is_joined_to_one_body_sleeps_and_comes_apart) {
    enum { COUNT = 300 };
    jn_scene *scene = start_real(&empty_game);
    jn_set_gravity(scene, (jn_vec3){0, 0, 0});
    jn_object hub = add_crate(scene, 0, -3);
    for (int i = 0; i < COUNT; i++)
        jn_add(scene, add_crate(scene, i, 0), jn_joint, .other = hub);
    run_ticks(scene, 90);
    assert_int_equal(count_sleepers(scene), COUNT + 1);

    JN_EACH (scene, jn_joint, crate)
        jn_remove(scene, crate, jn_joint);
    jn_set_velocity(scene, hub, (jn_vec3){0, -1, 0});
    run_ticks(scene, 120);
    assert_near(jn_position(scene, hub).y, -5, 0.001);
    assert_int_equal(count_sleepers(scene), COUNT);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_find_each_of_a_crowd_that_has_moved_since_the_last_step),
        cmocka_unit_test(a_crowd_rests_on_a_floor_that_was_made_first),
        cmocka_unit_test(a_hail_of_fast_crates_stops_at_a_thin_floor),
        cmocka_unit_test(a_crowd_that_is_joined_to_one_body_sleeps_and_comes_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
