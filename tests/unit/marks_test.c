// Decals, trails and sprites as a packet carries them, and all that must stay out of the hash.
#include "frame.h"

#include "run/rollback.h"
#include "sim/input/actions.h"

static uint32_t decal_count(jn_scene *scene) {
    jn_render_batches decals = next_frame(scene)->views->decals;
    return decals.count > 0 ? decals.items[0].count : 0;
}

TEST(decals_fade_go_with_their_objects_and_are_bounded) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object crate = jn_spawn(scene);
    jn_leave_decal(scene, .lifetime = 4);
    jn_leave_decal(scene, .lifetime = 0, .object = crate, .position = {1, 0, 0});
    jn_set_rotation(scene, crate, jn_quat_euler(JN_PI / 2, 0, 0));
    run_ticks(scene, 210);
    assert_near(next_frame(scene)->sprites[0].opacity, 0.5, 1e-4);
    assert_at(next_frame(scene)->sprites[1].position, 0, 0, -1, 1e-5);
    run_ticks(scene, 600);
    assert_int_equal(decal_count(scene), 1);
    jn_destroy(scene, crate);
    assert_int_equal(decal_count(scene), 0);

    for (int i = 1; i <= 10 * JN_MAX_DECALS; i++)
        jn_leave_decal(scene, .lifetime = 0, .glow = (float)i / 100);
    uint32_t count = decal_count(scene);
    assert_int_in_range(count, JN_MAX_DECALS * 9 / 10, JN_MAX_DECALS);
    assert_near(next_frame(scene)->sprites[count - 1].glow, JN_MAX_DECALS / 10.0, 1e-3);

    jn_leave_decal(scene, .normal = {0, 0, 0});
    assert_contains(jn_take_error(scene).message, "normal must have a direction");
    jn_leave_decal(scene, .object = crate);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_STALE_OBJECT);
    finish(scene);
}

JN_STRUCT(Comet, (bool, paints));

static void comet_update(jn_scene *scene, jn_object self, Comet *comet) {
    jn_set_position(scene, self, (jn_vec3){0.01f * (float)jn_tick(scene), 0, 0});
    if (comet->paints) jn_leave_trail(scene, self);
    if (comet->paints && jn_pressed(scene, "jump")) jn_leave_decal(scene, .lifetime = 0);
}
JN_COMPONENT(Comet, .update = comet_update);

TEST(a_trail_has_a_piece_for_each_tick_and_outlasts_its_object) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object comet = jn_spawn(scene);
    jn_add(scene, comet, Comet, .paints = true);
    run_ticks(scene, 11);
    assert_int_equal(next_frame(scene)->sprite_count, 10);
    run_ticks(scene, 200);
    assert_int_in_range(next_frame(scene)->sprite_count, 60, 62);
    jn_destroy(scene, comet);
    run_ticks(scene, 30);
    assert_int_in_range(next_frame(scene)->sprite_count, 30, 32);
    run_ticks(scene, 32);
    assert_int_equal(next_frame(scene)->sprite_count, 0);

    for (int i = 0; i < 400; i++)
        jn_add(scene, jn_spawn(scene), Comet, .paints = true);
    run_ticks(scene, 50);
    assert_int_in_range(next_frame(scene)->sprite_count, JN_MAX_TRAIL_PIECES * 9 / 10,
                        JN_MAX_TRAIL_PIECES);
    finish(scene);
}

TEST(a_rollback_keeps_trails_and_takes_back_a_decal_that_never_was) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), Comet, .paints = true);
    jn_rollback rollback = {.scene = scene};
    jn_input jump = {0};
    jump.actions[jn_find_action(scene, "jump")] = 1000;
    for (int tick = 1; tick <= 8; tick++)
        assert_true(jn_advance_unconfirmed(&rollback, tick == 3 ? &jump : &(jn_input){0}));
    assert_int_equal(decal_count(scene), 1);
    jn_correct_input(&rollback, 3, &(jn_input){0});
    assert_true(jn_roll_back(&rollback, 3));
    assert_int_equal(decal_count(scene), 0);
    assert_int_equal(next_frame(scene)->sprite_count, 7);
    jn_free_rollback(&rollback);
    finish(scene);
}

static void draw_splash(jn_scene *scene, void *context) {
    jn_draw_sprite(scene, .position = {0, *(float *)context, -30});
}

TEST(a_splash_is_drawn_over_a_lake_whose_centre_is_nearer_and_a_fish_under_it) {
    jn_scene *scene = start_fake(&empty_game);
    jn_add(scene, jn_spawn(scene), jn_mesh, .shape = JN_PLANE, .size = {99, 0, 99},
           .opacity = 0.5f);
    run_ticks(scene, 1);
    for (int side = -1; side <= 1; side += 2) {
        float height = 0.1f * (float)side;
        jn_render_batches order = frame_with(scene, draw_splash, &height)->views->transparent;
        assert_int_equal(order.count, 2);
        assert_null(order.items[side > 0].geometry);
    }
    finish(scene);
}

static uint64_t hash_with_looks(float amount) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object object = jn_spawn(scene);
    uint32_t layers = amount > 0 ? 6 : 1;
    jn_add(scene, object, jn_camera, .view_layers = layers);
    jn_add(scene, object, jn_viewport, .from = {amount, 0},
           .texture = jn_render_texture(scene, "map", (int)layers, 8));
    jn_add(scene, object, jn_mesh, .view_layers = layers, .vertex_reach = amount);
    jn_add(scene, object, jn_model, .view_layers = layers, .vertex_reach = amount);
    jn_add(scene, object, jn_light, .casts_shadow = amount > 0);
    jn_add(scene, object, jn_look, .vignette = amount);
    jn_add(scene, object, jn_sky, .light_boost = amount);
    jn_add(scene, object, jn_panorama, .yaw = amount);
    if (amount > 0) jn_leave_decal(scene, .object = object);
    if (amount > 0) jn_leave_trail(scene, object);
    run_ticks(scene, 3);
    if (amount > 0) next_frame(scene);
    uint64_t hash = jn_hash(scene);
    finish(scene);
    return hash;
}

TEST(no_look_touches_the_hash) {
    assert_int_equal(hash_with_looks(0), hash_with_looks(0.5f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decals_fade_go_with_their_objects_and_are_bounded),
        cmocka_unit_test(a_trail_has_a_piece_for_each_tick_and_outlasts_its_object),
        cmocka_unit_test(a_rollback_keeps_trails_and_takes_back_a_decal_that_never_was),
        cmocka_unit_test(a_splash_is_drawn_over_a_lake_whose_centre_is_nearer_and_a_fish_under_it),
        cmocka_unit_test(no_look_touches_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
