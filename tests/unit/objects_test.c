/// Finding, hierarchy, fields, timers, chance and buffers.
#include "support.h"

#include "adapters/fake/fake.h"
#include "sim/physics/world.h"
#include "sim/state/dump.h"

JN_STRUCT(Number, (int, value));
JN_COMPONENT(Number);

TEST(objects_are_found_oldest_first) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object gone = jn_spawn(scene, .name = "twin", .tags = "red");
    jn_object old = jn_spawn(scene, .name = "twin", .tags = " red  big");
    jn_destroy(scene, gone);
    assert_true(jn_same(jn_find(scene, "twin"), old));
    assert_string_equal(jn_name(scene, gone), "twin");
    run_ticks(scene, 1);
    jn_object young = jn_spawn(scene, .name = "twin");
    jn_add_tag(scene, young, "red");
    assert_true(jn_same(jn_find_tagged(scene, "red"), old));
    assert_true(jn_same(jn_next_tagged(scene, "red", old), young));
    assert_true(jn_has_tag(scene, old, "big") && !jn_has_tag(scene, old, "bi"));
    jn_remove_tag(scene, old, "red");
    assert_true(jn_same(jn_find_tagged(scene, "red"), young));
    assert_int_equal(jn_find(scene, "nobody").id, 0);
    finish(scene);
}

TEST(a_loop_keeps_its_order_while_its_body_destroys_and_removes) {
    jn_scene *scene = start_fake(&empty_game);
    const Number *first = jn_add(scene, jn_spawn(scene), Number, .value = 0);
    for (int i = 1; i < 900; i++)
        jn_add(scene, jn_spawn(scene), Number, .value = i);
    assert_ptr_equal(first, jn_get(scene, jn_find_with(scene, Number), Number));
    int expected = 0;
    JN_EACH (scene, Number, object) {
        assert_int_equal(jn_get(scene, object, Number)->value, expected);
        if (expected % 3 == 1) jn_destroy(scene, object);
        if (expected % 3 == 2) jn_remove(scene, object, Number);
        expected++;
    }
    assert_int_equal(expected, 900);
    run_ticks(scene, 1);
    expected = 0;
    JN_EACH (scene, Number, object) {
        assert_int_equal(jn_get(scene, object, Number)->value, expected);
        expected += 3;
    }
    assert_int_equal(expected, 900);
    finish(scene);
}

TEST(children_follow_their_parent_and_die_with_it) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object parent = jn_spawn(scene, .position = {10, 0, 0}, .scale = {2, 2, 2});
    jn_object child = jn_spawn(scene, .parent = parent, .position = {0, 0, -1});
    jn_object adopted = jn_spawn(scene, .position = {10, 4, 0});
    jn_set_parent(scene, adopted, child);
    assert_at(jn_position(scene, adopted), 10, 4, 0, 0);
    assert_at(jn_get(scene, adopted, jn_transform)->position, 0, 2, 1, 0);
    assert_at(jn_scale(scene, adopted), 1, 1, 1, 0);

    jn_set_rotation(scene, parent, jn_quat_euler(JN_PI / 2, 0, 0));
    assert_at(jn_position(scene, child), 8, 0, 0, 1e-6);
    jn_transform raised = *jn_get(scene, child, jn_transform);
    raised.position.y = 1;
    jn_set(scene, child, jn_transform, &raised);
    assert_at(jn_position(scene, adopted), 10, 6, 0, 1e-5);

    jn_object leaver = jn_spawn(scene, .parent = parent);
    assert_true(jn_same(jn_next_sibling(scene, jn_first_child(scene, parent)), leaver));
    jn_set_parent(scene, leaver, (jn_object){0});
    jn_destroy(scene, parent);
    assert_false(jn_alive(scene, adopted));
    run_ticks(scene, 1);
    assert_at(jn_position(scene, leaver), 10, 0, 0, 0);
    assert_int_equal(jn_parent(scene, leaver).id, 0);
    finish(scene);
}

JN_ENUM(Mood, CALM, CROSS);
JN_STRUCT(Inner, (int8_t, small), (double, wide), (Mood, mood));
JN_STRUCT(Everything, (bool, flag), (uint64_t, big), (jn_vec3, points, 2), (char, label, 12),
          (jn_object, link), (Inner, inner, 2));
JN_COMPONENT(Everything);

TEST(every_kind_of_field_is_dumped_with_no_code_from_the_game) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object object = jn_spawn(scene, .name = "a\"<b>\n\xff");
    jn_add(scene, object, Everything, .flag = true, .big = UINT64_MAX, .points[1] = {1, 2.5f, NAN},
           .label = "héllo", .link = object, .inner = {{-3, 0.5, CROSS}});
    jn_string json = {0};
    jn_append_state_json(&json, scene);
    assert_contains(jn_string_text(&json), "\"name\": \"a\\\"<b>\\u000a\\ufffd\"");
    assert_contains(
        jn_string_text(&json),
        "\"Everything\": {\"flag\": true, \"big\": 18446744073709551615, "
        "\"points\": [[0, 0, 0], [1, 2.5, \"NaN\"]], \"label\": \"héllo\", \"link\": 1, "
        "\"inner\": [{\"small\": -3, \"wide\": 0.5, \"mood\": \"CROSS\"}, "
        "{\"small\": 0, \"wide\": 0, \"mood\": \"CALM\"}]}");
    jn_string_free(&json);
    finish(scene);
}

TEST(the_hash_sees_every_field_and_no_padding) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object object = jn_spawn(scene);
    Everything *all = jn_add(scene, object, Everything, .label = "hi");
    uint64_t hash = jn_hash(scene);
    ((char *)all)[1] = 99;
    all->label[5] = 'x';
    assert_int_equal(jn_hash(scene), hash);

    const size_t offsets[] = {
        offsetof(Everything, flag),         offsetof(Everything, big) + 7,
        offsetof(Everything, points[1].z),  offsetof(Everything, label),
        offsetof(Everything, link),         offsetof(Everything, inner[1].wide),
        offsetof(Everything, inner[1].mood)};
    for (size_t i = 0; i < JN_LENGTH(offsets); i++) {
        ((char *)all)[offsets[i]] ^= 1;
        assert_int_not_equal(jn_hash(scene), hash);
        ((char *)all)[offsets[i]] ^= 1;
    }
    finish(scene);
}

TEST(built_in_field_tables_leave_nothing_out) {
    const jn_component *const built_in[] = {&jn_transform_component, &jn_rigid_body_component,
                                            &jn_character_component, &jn_mesh_component,
                                            &jn_camera_component,    &jn_light_component,
                                            &jn_sky_component};
    for (size_t i = 0; i < JN_LENGTH(built_in); i++) {
        jn_component_desc desc = {0};
        built_in[i]->describe(&desc);
        uint32_t end = 0;
        for (uint32_t index = 0; index < desc.type->count; index++) {
            const jn_field *field = &desc.type->fields[index];
            assert_int_equal(field->offset, field->type->size == 1 ? end : (end + 3) / 4 * 4);
            end = field->offset + field->type->size;
        }
        assert_int_equal(desc.type->size, (end + 3) / 4 * 4);
    }
}

TEST(timers_fire_on_their_tick) {
    jn_scene *scene = start_fake(&empty_game);
    jn_timer once = jn_after(scene, 0.5f);
    jn_timer often = jn_every(scene, 0.25f);
    for (int tick = 1; tick <= 70; tick++) {
        run_ticks(scene, 1);
        assert_int_equal(jn_timer_fired(scene, once), tick == 30);
        assert_int_equal(jn_timer_fired(scene, often), tick % 15 == 0);
        assert_false(jn_timer_fired(scene, (jn_timer){0}));
    }
    assert_near(jn_timer_left(scene, often), 5 * JN_DT, 1e-7);
    assert_near(jn_timer_left(scene, once), 0, 0);
    finish(scene);
}

TEST(chance_is_even_and_follows_the_seed) {
    jn_scene *scenes[] = {start_fake(&empty_game, .seed = 3), start_fake(&empty_game, .seed = 3),
                          start_fake(&empty_game, .seed = 4)};
    int faces[6] = {0};
    int agreements = 0;
    for (int i = 0; i < 6000; i++) {
        int32_t roll = jn_random_int(scenes[0], 1, 6);
        assert_int_equal(jn_random_int(scenes[1], 1, 6), roll);
        agreements += jn_random_int(scenes[2], 1, 6) == roll;
        faces[roll - 1]++;
    }
    for (int i = 0; i < 6; i++)
        assert_near(faces[i], 1000, 100);
    assert_near(agreements, 1000, 100);
    for (int i = 0; i < 3; i++)
        finish(scenes[i]);
}

TEST(buffers_grow_and_are_part_of_the_simulation) {
    jn_scene *scene = start_fake(&empty_game);
    jn_buffer grid = jn_create_buffer(scene, Inner);
    assert_true(jn_resize_buffer(scene, grid, 2));
    jn_buffer_items(scene, grid, Inner)[1].small = 4;
    jn_snapshot *snapshot = jn_create_snapshot(scene);
    uint64_t hash = jn_hash(scene);
    jn_buffer_items(scene, grid, Inner)[1].small = 5;
    assert_int_not_equal(jn_hash(scene), hash);
    assert_true(jn_resize_buffer(scene, grid, 5000));
    assert_int_equal(jn_buffer_items(scene, grid, Inner)[1].small, 5);
    assert_int_equal(jn_buffer_items(scene, grid, Inner)[4999].small, 0);
    jn_destroy_buffer(scene, grid);

    jn_restore(scene, snapshot);
    jn_destroy_snapshot(snapshot);
    assert_int_equal(jn_buffer_count(scene, grid), 2);
    assert_int_equal(jn_hash(scene), hash);
    finish(scene);
}

TEST(a_body_that_physics_had_to_stop_says_so_for_one_tick) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object ball = jn_spawn(scene);
    const jn_rigid_body *body = jn_add(scene, ball, jn_rigid_body, .velocity.x = 9, .mass = 3);
    assert_near(jn_fake_settings(jn_physics_world_of(&scene->sim), ball)->mass, 3, 0);
    jn_fake_break(jn_physics_of(&scene->sim)->solver.world, ball);
    run_ticks(scene, 1);
    assert_true(body->recovered);
    assert_at(body->velocity, 0, 0, 0, 0);
    run_ticks(scene, 1);
    assert_false(body->recovered);
    jn_destroy(scene, ball);
    assert_null(jn_fake_settings(jn_physics_world_of(&scene->sim), ball));
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_found_oldest_first),
        cmocka_unit_test(a_loop_keeps_its_order_while_its_body_destroys_and_removes),
        cmocka_unit_test(children_follow_their_parent_and_die_with_it),
        cmocka_unit_test(every_kind_of_field_is_dumped_with_no_code_from_the_game),
        cmocka_unit_test(the_hash_sees_every_field_and_no_padding),
        cmocka_unit_test(built_in_field_tables_leave_nothing_out),
        cmocka_unit_test(timers_fire_on_their_tick),
        cmocka_unit_test(chance_is_even_and_follows_the_seed),
        cmocka_unit_test(buffers_grow_and_are_part_of_the_simulation),
        cmocka_unit_test(a_body_that_physics_had_to_stop_says_so_for_one_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
