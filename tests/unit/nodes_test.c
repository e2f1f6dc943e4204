// A Model's nodes: listing, styling, posing, aiming and reaching.
#include "rigs.h"

static void spawn_markers(jn_scene *scene, jn_object level) {
    for (int32_t i = 0; i < jn_node_count(scene, level); i++) {
        jn_node node = jn_get_node(scene, level, i);
        jn_extra kind = jn_find_extra(&node, "kind");
        if (kind.key) jn_spawn(scene, .name = kind.text, .position = node.world.position);
    }
}

TEST(a_level_lists_its_nodes_before_the_first_tick) {
    jn_scene *scene = start_with_models();
    jn_object level = add_model(scene, "yard.glb");
    jn_set_position(scene, level, (jn_vec3){10, 0, 0});
    assert_int_equal(jn_node_count(scene, level), 0);
    assert_error(scene, "call jn_when_loaded first");
    jn_when_loaded(scene, level, spawn_markers);
    jn_finish_load_jobs(scene);
    assert_int_equal(scene->sim.tick, 0);
    assert_at(jn_position(scene, jn_find(scene, "spawn")), 10, 0.87f, 2, 1e-5);

    jn_node door = node_named(scene, level, "door");
    assert_true(door.has_mesh && !door.is_bone && door.parent == -1);
    assert_at(door.size, 1.6f, 2.3f, 0.12f, 1e-5);
    assert_at(door.center, 0.8f, 1.15f, 0, 1e-5);
    assert_near(jn_find_extra(&door, "swing").number, 1.5, 0);
    assert_null(jn_find_extra(&door, "lock").key);
    finish_with_models(scene);
}

TEST(bad_nodes_are_explained) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    assert_int_equal(jn_find_node(scene, walker, "Heed"), -1);
    assert_error(scene, "walker.glb has no node \"Heed\"");
    jn_pose_node(scene, walker, jn_find_node(scene, walker, "haed"), .weight = 1);
    assert_error(scene, "did you mean \"head\"?");
    jn_find_node(scene, walker, "FORE");
    assert_error(scene, "did you mean \"forearm.L\"?");
    jn_get_node(scene, walker, 13);
    assert_error(scene, "has 13 nodes");
    jn_pose_node(scene, walker, 0, .weight = 2);
    assert_error(scene, "weight");
    jn_reach_node(scene, walker, 1, .weight = 1);
    assert_error(scene, "\"head\" needs a parent and a grandparent");
    jn_node_geometry(scene, walker, 0);
    assert_error(scene, "\"hips\" has 0 of its own");
    finish_with_models(scene);
}

TEST(a_chosen_node_collides_and_the_others_do_not) {
    jn_scene *scene = start_with_models();
    jn_object level = add_loaded_model(scene, "yard.glb");
    int32_t hinge = jn_find_node(scene, level, "door");
    jn_object door = jn_spawn(scene, .parent = level);
    jn_add(scene, door, jn_attachment, .bone = "door");
    jn_add_collider(scene, door, .shape = JN_HULL,
                    .geometry = jn_node_geometry(scene, level, hinge));
    jn_hit hit = jn_cast_ray(scene, .origin = {0.5f, 1, 0}, .direction = {0, 0, -1});
    assert_int_equal(hit.object.id, door.id);
    assert_near(hit.distance, 1.94, 1e-3);
    assert_int_equal(jn_cast_ray(scene, .origin = {3, 1, 0}, .direction = {0, 0, -1}).object.id, 0);
    jn_pose_node(scene, level, hinge, .rotation = jn_quat_euler(1.5f, 0, 0));
    run_ticks(scene, 1);
    assert_int_equal(jn_cast_ray(scene, .origin = {0.5f, 1, 0}, .direction = {0, 0, -1}).object.id,
                     0);
    finish_with_models(scene);
}

TEST(a_style_hides_one_objects_nodes_and_is_not_hashed) {
    jn_scene *scene = start_with_models();
    jn_object hidden = add_loaded_model(scene, "walker.glb");
    jn_object shown = add_loaded_model(scene, "walker.glb");
    uint64_t hash = jn_hash(scene);
    jn_snapshot *before = jn_create_snapshot(scene);
    jn_style_node(scene, hidden, jn_find_node(scene, hidden, "body"), .hidden = true);
    assert_int_equal(jn_hash(scene), hash);
    jn_test_draw(scene);
    assert_false(jn_test_drew_object(scene, hidden));
    assert_true(jn_test_drew_object(scene, shown));
    assert_true(jn_restore(scene, before));
    jn_test_draw(scene);
    assert_true(jn_test_drew_object(scene, hidden));
    jn_destroy_snapshot(before);
    finish_with_models(scene);
}

TEST(a_world_pose_blends_by_its_weight_and_is_hashed_and_restored) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    jn_set(scene, walker, jn_transform,
           (&(jn_transform){{5, 0, 0}, jn_quat_euler(1, 0, 0), {2, 2, 2}}));
    int32_t hand = jn_find_node(scene, walker, "hand.R");
    assert_string_equal(jn_get_node(scene, walker, jn_get_node(scene, walker, hand).parent).name,
                        "forearm.R");
    jn_vec3 rest = place_of(scene, walker, "hand.R");
    jn_vec3 goal = {1, 2, 3};
    uint64_t hash = jn_hash(scene);
    jn_pose_node(scene, walker, hand, .space = JN_NODE_WORLD, .position = goal, .weight = 0.25f);
    assert_same_place(place_of(scene, walker, "hand.R"), jn_vec3_lerp(rest, goal, 0.25f));
    assert_int_not_equal(jn_hash(scene), hash);
    jn_snapshot *partly = jn_create_snapshot(scene);

    // A parent that is posed later still comes first.
    jn_pose_node(scene, walker, hand, .space = JN_NODE_WORLD, .position = goal);
    jn_pose_node(scene, walker, 0, .position = {0, 1, 0}, .rotation = jn_quat_euler(1, 2, 3));
    assert_same_place(place_of(scene, walker, "hand.R"), goal);
    assert_near(jn_abs(node_named(scene, walker, "hand.R").world.rotation.w), 1, 1e-5);
    assert_near(place_of(scene, walker, "hips").y, 3.6, 1e-5);

    assert_true(jn_restore(scene, partly));
    assert_same_place(place_of(scene, walker, "hand.R"), jn_vec3_lerp(rest, goal, 0.25f));
    jn_pose_node(scene, walker, hand, .weight = 0);
    assert_int_equal(jn_hash(scene), hash);
    jn_destroy_snapshot(partly);
    finish_with_models(scene);
}

TEST(a_bone_aims_within_its_limit) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    for (int degrees = 30; degrees <= 180; degrees += 150) {
        jn_aim_node(scene, walker, 1, .target = {4, 1.45f, 0}, .limit = JN_DEGREES((float)degrees));
        jn_vec3 front =
            jn_quat_rotate(jn_get_node(scene, walker, 1).world.rotation, (jn_vec3){0, 0, 1});
        assert_near(front.x, degrees == 30 ? 0.5 : 1, 1e-5);
    }
    finish_with_models(scene);
}

TEST(a_limb_reaches_any_point_in_range_and_keeps_its_lengths) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    int32_t hand = jn_find_node(scene, walker, "hand.R");
    jn_play_clip(scene, walker, .clip = "Run");
    for (int i = 0; i < 200; i++) {
        jn_transform mirrored_or_not = {
            {1, 2, 3}, jn_quat_euler((float)i, 0, 0), {i % 2 ? -2.0f : 2.0f, 2, 2}};
        jn_set(scene, walker, jn_transform, &mirrored_or_not);
        run_ticks(scene, 1);
        jn_vec3 shoulder = place_of(scene, walker, "arm.R");
        jn_vec3 way =
            jn_quat_rotate(jn_quat_euler((float)i * 0.7f, jn_sin((float)i), 0), (jn_vec3){0, 0, 1});
        float distance = 0.05f + (float)i * 0.007f;
        jn_reach_node(scene, walker, hand, .target = jn_vec3_along(shoulder, way, distance),
                      .bend = {0, -1, 0});
        jn_vec3 elbow = place_of(scene, walker, "forearm.R");
        jn_vec3 end = place_of(scene, walker, "hand.R");
        assert_near(jn_vec3_distance(end, jn_vec3_along(shoulder, way, jn_min(distance, 1.12f))), 0,
                    1e-3);
        assert_near(jn_vec3_distance(elbow, end), 0.56, 1e-4);
        assert_true(elbow.y < (shoulder.y + end.y) / 2 + 1e-3f);
    }
    finish_with_models(scene);
}

TEST(twenty_thousand_nodes_with_matrices_are_listed_and_posed) {
    enum { COUNT = 20000 };
    jn_string text = {0};
    jn_append(&text, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[");
    for (int i = 0; i < COUNT; i++) {
        jn_append(
            &text,
            "%s{\"matrix\":[1,0,0,0,0,1,0,0,0,0,1,0,%d,0,0,1],\"extras\":{\"a\":{\"b\":[%d]}}}",
            i ? "," : "", i, i);
    }
    jn_append(&text, "]}");
    shelve(&shelf, "many.gltf", text.bytes.items, text.bytes.count);
    jn_string_free(&text);
    jn_scene *scene = start_with_models();
    jn_object many = add_loaded_model(scene, "many.gltf");
    assert_int_equal(jn_node_count(scene, many), COUNT);
    for (int i = 0; i < COUNT; i++)
        jn_pose_node(scene, many, i, .position = {0, 1, 0});
    for (int i = 0; i < COUNT; i++) {
        jn_node node = jn_get_node(scene, many, i);
        assert_at(node.world.position, jn_find_extra(&node, "a.b.0").number, 1, 0, 0);
    }
    jn_find_node(scene, many, "gate");
    assert_error(scene, " more");
    finish_with_models(scene);
}

TEST(an_attachment_is_on_its_bone_before_the_first_tick_and_refuses_a_dynamic_body) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_model(scene, "walker.glb");
    jn_object hat = jn_spawn(scene, .parent = walker);
    jn_add(scene, hat, jn_attachment, .bone = "head");
    jn_finish_load_jobs(scene);
    assert_at(jn_position(scene, hat), 0, 1.45f, 0, 1e-5);

    jn_attachment named_later =
        *jn_add(scene, jn_spawn(scene, .name = "late", .parent = walker), jn_attachment);
    memcpy(named_later.bone, "hips", sizeof "hips");
    jn_set(scene, jn_find(scene, "late"), jn_attachment, &named_later);

    jn_add_sphere(scene, hat, .dynamic = true);
    run_ticks(scene, 3);
    assert_error(scene, "a bone cannot carry a dynamic body");
    assert_int_equal(scene->errors.count, 1);
    jn_object ball = jn_spawn(scene, .parent = walker);
    jn_add_sphere(scene, ball, .dynamic = true);
    assert_null(jn_add(scene, ball, jn_attachment, .bone = "head"));
    assert_error(scene, "a bone cannot carry a dynamic body");
    finish_with_models(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_lists_its_nodes_before_the_first_tick),
        cmocka_unit_test(bad_nodes_are_explained),
        cmocka_unit_test(a_chosen_node_collides_and_the_others_do_not),
        cmocka_unit_test(a_style_hides_one_objects_nodes_and_is_not_hashed),
        cmocka_unit_test(a_world_pose_blends_by_its_weight_and_is_hashed_and_restored),
        cmocka_unit_test(a_bone_aims_within_its_limit),
        cmocka_unit_test(a_limb_reaches_any_point_in_range_and_keeps_its_lengths),
        cmocka_unit_test(twenty_thousand_nodes_with_matrices_are_listed_and_posed),
        cmocka_unit_test(
            an_attachment_is_on_its_bone_before_the_first_tick_and_refuses_a_dynamic_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
