/// Height fields, and geometry that is shared, replaced and destroyed.
#include "sweeps.h"

enum { COLUMNS = 9, ROWS = 6, COUNT = COLUMNS * ROWS };

#define GRID(values) .heights = (values), .columns = COLUMNS, .rows = ROWS, .spacing = 1.5f

static void pick_heights(uint64_t *random, float *heights, float low, float high) {
    for (int i = 0; i < COUNT; i++)
        heights[i] = pick_between(random, low, high);
}

static jn_object add_ground(jn_scene *scene, jn_geometry geometry) {
    jn_object ground = jn_spawn(scene);
    jn_add_solid(scene, ground, .shape = JN_TRIANGLES, .geometry = geometry);
    return ground;
}

static float height_at(jn_scene *scene, float x, float z) {
    jn_hit hit = jn_cast_ray(scene, .origin = {x, 50, z});
    return hit.object.id ? hit.point.y : -1000;
}

static void assert_refused(jn_scene *scene, jn_error_code code, const char *words) {
    jn_error error = jn_take_error(scene);
    assert_int_equal(error.code, code);
    assert_contains(error.message, words);
}

TEST(rows_run_along_x_and_follow_along_z) {
    uint64_t random = 1;
    float heights[COUNT];
    pick_heights(&random, heights, -1, 1);
    jn_scene *scene = start_real(&empty_game);
    add_ground(scene, jn_create_geometry(scene, GRID(heights)));
    for (int row = 1; row < ROWS - 1; row++) {
        for (int column = 1; column < COLUMNS - 1; column++) {
            float found = height_at(scene, 1.5f * ((float)column - 4), 1.5f * ((float)row - 2.5f));
            assert_near(found, heights[row * COLUMNS + column], 1e-3);
        }
    }
    finish(scene);
}

/// Physics takes the drawn triangles of a field that is mirrored twice and turned back again.
TEST(a_height_field_collides_as_its_mesh_is_drawn) {
    uint64_t random = 2;
    float heights[COUNT];
    pick_heights(&random, heights, -1, 1);
    jn_scene *scene = start_real(&empty_game);
    jn_geometry geometry = jn_create_geometry(scene, GRID(heights));
    jn_object field = jn_spawn(scene, .scale = {2, 0.5f, 1});
    jn_object mesh = jn_spawn(scene, .scale = {-2, 0.5f, -1}, .rotation = {0, 1, 0, 0});
    jn_add_collider(scene, field, .shape = JN_TRIANGLES, .geometry = geometry, .layer = 1);
    jn_add_collider(scene, mesh, .shape = JN_TRIANGLES, .geometry = geometry, .layer = 2);
    for (uint32_t i = 0; i < 300; i++) {
        jn_query query = jn_query_defaults();
        query.origin.x = pick_between(&random, -6, 6);
        query.origin.z = pick_between(&random, -1, 1);
        query.origin.y = 2;
        query.direction.x = pick_between(&random, -2, 2);
        query.shape = i % 2 ? JN_SPHERE : JN_BOX;
        jn_hit hits[2];
        for (uint32_t layer = 1; layer <= 2; layer++) {
            query.mask = layer;
            hits[layer - 1] = (i % 3 ? jn_cast_shape_with : jn_cast_ray_with)(scene, &query);
        }
        assert_true(jn_same(hits[0].object, field) && jn_same(hits[1].object, mesh));
        assert_near(hits[0].distance, hits[1].distance, 0.01);
    }
    finish(scene);
}

TEST(every_kind_of_body_rests_on_a_height_field_and_falls_when_it_sinks) {
    for (Piece piece = 0; piece <= PIECE_COUNT; piece++) {
        float heights[COUNT] = {0};
        jn_scene *scene = start_real(&empty_game);
        jn_geometry geometry = jn_create_geometry(scene, GRID(heights));
        add_ground(scene, geometry);
        jn_object body = jn_spawn(scene, .position = {0.3f, 0.51f, 0.2f});
        jn_add(scene, body, jn_rigid_body, .angular_damping = 5);
        jn_collider collider = make_piece(scene, piece == PIECE_COUNT ? HULL : piece, 0.5f);
        if (piece == PIECE_COUNT) collider.shape = JN_TRIANGLES;
        jn_add_collider_with(scene, body, &collider);
        run_ticks(scene, 120);
        assert_at(jn_position(scene, body), 0.3f, 0.5f, 0.2f, 0.02);
        assert_true(jn_get(scene, body, jn_rigid_body)->sleeping);

        for (int i = 0; i < COUNT; i++)
            heights[i] = -0.05f;
        assert_true(jn_set_geometry(scene, geometry, GRID(heights)));
        run_ticks(scene, 60);
        assert_near(jn_position(scene, body).y, 0.45f, 0.01);
        finish(scene);
    }
}

TEST(ground_that_rises_carries_what_is_on_it) {
    for (Piece piece = 0; piece < PIECE_COUNT; piece++) {
        float heights[COUNT] = {0};
        jn_scene *scene = start_real(&empty_game);
        jn_geometry geometry = jn_create_geometry(scene, GRID(heights));
        add_ground(scene, geometry);
        jn_object things[2];
        for (int i = 0; i < 2; i++) {
            things[i] = jn_spawn(scene, .position = {3 * (float)i, 0.52f, 0});
            jn_add(scene, things[i], jn_rigid_body, .locks = JN_LOCK_TURNING);
            jn_collider collider = make_piece(scene, piece, 0.5f);
            jn_add_collider_with(scene, things[i], &collider);
        }
        jn_add(scene, things[1], jn_character);
        for (int tick = 1; tick <= 100; tick++) {
            for (int i = 0; i < COUNT; i++)
                heights[i] = 0.02f * (float)tick;
            jn_set_geometry(scene, geometry, GRID(heights));
            run_ticks(scene, 1);
        }
        run_ticks(scene, 60);
        assert_near(jn_position(scene, things[0]).y, 2.5f, 0.02);
        assert_near(jn_position(scene, things[1]).y, 2.5f, 0.02);
        finish(scene);
    }
}

TEST(an_overlap_finds_a_height_field) {
    const float heights[COUNT] = {0};
    jn_scene *scene = start_real(&empty_game);
    jn_object ground = add_ground(scene, jn_create_geometry(scene, GRID(heights)));
    jn_object found;
    assert_int_equal(jn_overlap(scene, &found, 1, .origin = {1, 0.4f, 1}), 1);
    assert_true(jn_same(found, ground));
    assert_int_equal(jn_overlap(scene, &found, 1, .origin = {1, 0.6f, 1}), 0);
    finish(scene);
}

TEST(a_snapshot_keeps_the_geometry_that_it_had) {
    uint64_t random = 3;
    float heights[COUNT];
    pick_heights(&random, heights, 0, 0.2f);
    jn_scene *scene = start_real(&empty_game);
    jn_geometry geometry = jn_create_geometry(scene, GRID(heights));
    jn_object ground = add_ground(scene, geometry);
    run_ticks(scene, 1);
    float before = height_at(scene, 1, 1);
    uint64_t hash = jn_hash(scene);
    jn_snapshot *snapshot = jn_create_snapshot(scene);

    pick_heights(&random, heights, 2, 3);
    jn_set_geometry(scene, geometry, GRID(heights));
    assert_true(height_at(scene, 1, 1) >= 2);
    assert_int_not_equal(jn_hash(scene), hash);
    for (int frame = 0; frame < 4; frame++)
        jn_test_draw(scene);
    jn_destroy(scene, ground);
    jn_destroy_geometry(scene, geometry);
    run_ticks(scene, 1);
    jn_test_draw(scene);
    assert_near(height_at(scene, 1, 1), -1000, 0);

    jn_restore(scene, snapshot);
    jn_destroy_snapshot(snapshot);
    jn_test_draw(scene);
    assert_true(jn_test_drew_object(scene, ground));
    assert_int_equal(jn_hash(scene), hash);
    assert_near(height_at(scene, 1, 1), before, 0);
    finish(scene);
}

TEST(bodies_that_share_a_geometry_keep_their_own_scales_and_kinds) {
    jn_scene *scene = start_real(&empty_game);
    jn_geometry box = make_box_geometry(scene, (jn_vec3){1, 1, 1});
    for (int i = 0; i < 12; i++) {
        float height = (float)(1 + i % 3);
        jn_object rock = jn_spawn(scene, .position = {3 * (float)i, 0, 0}, .scale = {1, height, 1});
        jn_add_collider(scene, rock, .shape = i % 2 ? JN_HULL : JN_TRIANGLES, .geometry = box);
        assert_near(height_at(scene, 3 * (float)i + 0.1f, 0.2f), height / 2, 1e-3);
        jn_hit from_inside = jn_cast_ray(scene, .origin = {3 * (float)i + 0.1f, 0, 0.2f});
        assert_near(from_inside.distance, i % 2 ? 0 : height / 2, 1e-3);
    }
    finish(scene);
}

TEST(a_scene_can_make_and_destroy_more_geometries_than_it_may_hold) {
    const float heights[4] = {0};
    jn_scene *scene = start_fake(&empty_game);
    jn_geometry first = {0};
    for (int i = 0; i < 70000; i++) {
        jn_geometry made =
            jn_create_geometry(scene, .heights = heights, .columns = 2, .rows = 2, .spacing = 1);
        assert_true(made.id != 0 && made.id != first.id);
        if (i == 0) first = made;
        jn_destroy_geometry(scene, made);
    }
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_add_collider(scene, jn_spawn(scene), .shape = JN_HULL, .geometry = first);
    assert_refused(scene, JN_ERR_STALE_HANDLE, "destroyed");
    finish(scene);
}

TEST(bad_heights_and_untimely_calls_are_refused_and_change_nothing) {
    float heights[COUNT] = {0};
    jn_scene *scene = start_real(&empty_game);
    jn_geometry geometry = jn_create_geometry(scene, GRID(heights));
    jn_object ground = add_ground(scene, geometry);
    uint64_t hash = jn_hash(scene);
    jn_set_geometry(scene, geometry, .heights = heights, .columns = 1, .rows = 4, .spacing = 1);
    assert_refused(scene, JN_ERR_BAD_VALUE, "2 columns");
    jn_set_geometry(scene, geometry, .heights = heights, .columns = 3, .rows = 3);
    assert_refused(scene, JN_ERR_BAD_VALUE, "spacing");
    jn_set_geometry(scene, geometry, .heights = heights, .columns = 65536, .rows = 65536);
    assert_refused(scene, JN_ERR_LIMIT, "65536 by 65536");
    jn_set_geometry(scene, geometry, GRID(heights), .positions = &(jn_vec3){0});
    assert_refused(scene, JN_ERR_BAD_VALUE, "not both");
    heights[7] = NAN;
    jn_set_geometry(scene, geometry, GRID(heights));
    assert_refused(scene, JN_ERR_BAD_VALUE, "heights[7]");
    jn_destroy_geometry(scene, geometry);
    assert_refused(scene, JN_ERR_BAD_VALUE, "still uses");
    jn_destroy_geometry(scene, (jn_geometry){0});
    assert_refused(scene, JN_ERR_STALE_HANDLE, "jn_create_geometry");
    assert_int_equal(jn_hash(scene), hash);

    jn_destroy(scene, ground);
    jn_destroy_geometry(scene, geometry);
    jn_destroy_geometry(scene, geometry);
    assert_refused(scene, JN_ERR_STALE_HANDLE, "destroyed");
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_run_along_x_and_follow_along_z),
        cmocka_unit_test(a_height_field_collides_as_its_mesh_is_drawn),
        cmocka_unit_test(every_kind_of_body_rests_on_a_height_field_and_falls_when_it_sinks),
        cmocka_unit_test(ground_that_rises_carries_what_is_on_it),
        cmocka_unit_test(an_overlap_finds_a_height_field),
        cmocka_unit_test(a_snapshot_keeps_the_geometry_that_it_had),
        cmocka_unit_test(bodies_that_share_a_geometry_keep_their_own_scales_and_kinds),
        cmocka_unit_test(a_scene_can_make_and_destroy_more_geometries_than_it_may_hold),
        cmocka_unit_test(bad_heights_and_untimely_calls_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
