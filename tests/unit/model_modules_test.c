// The modules that work with a model's nodes: ragdolls, and a vehicle's own wheels.
#include "shelf.h"

static Shelf shelf;

static jn_scene *start_with(const char *source, jn_object *object) {
    shelve_example(&shelf, "model.glb", source);
    jn_scene *scene = start_real(&empty_game);
    scene->host.files = shelf_port(&shelf);
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {200, 1, 200});
    *object = jn_spawn(scene);
    jn_add(scene, *object, jn_model, .asset = jn_load(scene, "model.glb"));
    jn_when_loaded(scene, *object, NULL);
    run_ticks(scene, 1);
    return scene;
}

static void close_scene(jn_scene *scene) {
    finish(scene);
    clear_shelf(&shelf);
}

static jn_node node_named(jn_scene *scene, jn_object object, const char *name) {
    return jn_get_node(scene, object, jn_find_node(scene, object, name));
}

TEST(a_ragdoll_falls_in_one_piece_and_blends_back_where_it_lies) {
    for (int trial = 0; trial < 12; trial++) {
        jn_object robot;
        jn_scene *scene = start_with("models/robot.glb", &robot);
        float scale = trial % 3 == 0 ? 3 : 1;
        jn_set_scale(scene, robot, (jn_vec3){scale, scale, scale});
        jn_add_collider(scene, robot, .shape = JN_CAPSULE, .offset = {0, 1, 0});
        jn_play_clip(scene, robot, .clip = "Walk");
        run_ticks(scene, 2 + 3 * trial);
        jn_vec3 blow = jn_quat_rotate(jn_quat_euler((float)trial, 0, 0), (jn_vec3){0, 1, 7});
        assert_true(jn_start_ragdoll(scene, robot, .velocity = blow));
        assert_int_equal(jn_get(scene, robot, jn_ragdoll)->part_count, 6);
        assert_string_equal(jn_name(scene, jn_get(scene, robot, jn_ragdoll)->parts[0].body),
                            "hips");

        run_ticks(scene, 360);
        jn_node head = node_named(scene, robot, "head");
        assert_true(head.world.position.y > 0 && head.world.position.y < 0.75f * scale);
        assert_true(jn_vec3_length(head.world.position) > 1.5f);
        assert_at(head.local.position, 0, 0.54f, 0, 0.02);
        assert_true(jn_vec3_length(jn_velocity(scene, jn_find(scene, "head"))) < 0.1f);

        jn_stop_ragdoll(scene, robot, 0.5f);
        jn_vec3 last = head.world.position;
        for (int tick = 0; tick < 32; tick++) {
            jn_vec3 now = node_named(scene, robot, "head").world.position;
            assert_true(jn_vec3_distance(now, last) < 0.1f * scale);
            last = now;
            run_ticks(scene, 1);
        }
        assert_near(last.y, 1.06 * scale, 0.06 * scale);
        assert_false(jn_has(scene, robot, jn_ragdoll) || jn_find(scene, "head").id);
        close_scene(scene);
    }
}

TEST(a_ragdolls_bodies_go_with_it_and_misuse_is_named) {
    jn_object robot;
    jn_scene *scene = start_with("models/robot.glb", &robot);
    jn_stop_ragdoll(scene, robot, 1);
    assert_contains(jn_take_error(scene).message, "is no ragdoll");
    assert_true(jn_start_ragdoll(scene, robot));
    assert_false(jn_start_ragdoll(scene, robot));
    assert_contains(jn_take_error(scene).message, "is limp already");
    run_ticks(scene, 5);
    jn_stop_ragdoll(scene, robot, 1);
    run_ticks(scene, 5);
    assert_true(jn_start_ragdoll(scene, robot));
    jn_destroy(scene, robot);
    run_ticks(scene, 2);
    assert_int_equal(jn_find(scene, "hips").id, 0);
    close_scene(scene);

    jn_object kart;
    scene = start_with("kart/kart.glb", &kart);
    assert_false(jn_start_ragdoll(scene, kart));
    assert_contains(jn_take_error(scene).message, "has no skin");
    close_scene(scene);
}

TEST(a_vehicle_finds_and_turns_its_models_wheels_whichever_way_that_faces) {
    for (int half_turns = 0; half_turns < 2; half_turns++) {
        jn_object model;
        jn_scene *scene = start_with("kart/kart.glb", &model);
        jn_object kart = jn_spawn(scene);
        jn_set_rotation(scene, model, jn_quat_euler(JN_PI * (float)half_turns, 0, 0));
        jn_set_scale(scene, model, (jn_vec3){2, 2, 2});
        jn_set_parent(scene, model, kart);
        jn_teleport(scene, kart, (jn_vec3){0, 1, 0});
        jn_add_box(scene, kart, .size = {2, 0.6f, 4}, .dynamic = true);
        jn_vehicle *vehicle = jn_add(scene, kart, jn_vehicle, .steering = -1);
        assert_int_equal(jn_add_model_wheels(scene, kart, model), 4);
        assert_near(vehicle->wheels[0].radius, 0.6, 0.01);
        run_ticks(scene, 120);

        jn_node front = node_named(scene, model, half_turns ? "wheel.BR" : "wheel.FL");
        jn_node back = node_named(scene, model, half_turns ? "wheel.FR" : "wheel.BL");
        assert_at(front.world.position, -1.4f, 0.6f, -1.4f, 0.02);
        assert_near(jn_abs(jn_quat_rotate(front.world.rotation, (jn_vec3){1, 0, 0}).z),
                    jn_sin(JN_DEGREES(32)), 0.01);
        assert_near(jn_quat_rotate(back.world.rotation, (jn_vec3){1, 0, 0}).z, 0, 0.01);
        close_scene(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ragdoll_falls_in_one_piece_and_blends_back_where_it_lies),
        cmocka_unit_test(a_ragdolls_bodies_go_with_it_and_misuse_is_named),
        cmocka_unit_test(a_vehicle_finds_and_turns_its_models_wheels_whichever_way_that_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
