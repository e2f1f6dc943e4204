/// Written against 0.2: several players, their cameras, HUDs and shared saves.
#include <jounce/test.h>

#include <cmocka.h>

JN_STRUCT(Kit, (int32_t, hat));
JN_STRUCT(Profile, (Kit, kit));
JN_STRUCT(Score, (int32_t, jumps), (int32_t, throws), (jn_vec3, way), (jn_vec3, aim),
          (char, said, JN_PLAYER_NAME_SIZE));

static void score_update(jn_scene *scene, jn_object self, Score *score) {
    (void)self;
    if (jn_online(scene) || !jn_seat_taken(scene, 1)) return;
    score->jumps += jn_pressed_of(scene, 1, "jump");
    score->throws += jn_released_of(scene, 1, "jump") && !jn_cancelled_of(scene, 1, "jump");
    score->way = jn_steer_by(scene, 1, 0, jn_axis_of(scene, 1, "move_y"));
    score->aim = jn_pointer_ray_of(scene, 0).origin;
    jn_typed_of(scene, 1, "fire", score->said, sizeof score->said);
    if (jn_held_of(scene, 1, "move_y")) jn_shared_save(scene, 1, Kit)->hat = 2;
}
JN_COMPONENT(Score, .update = score_update);

static void draw_seat(jn_scene *scene, int seat) {
    if (!jn_seat_is_local(scene, seat)) return;
    jn_draw_text(scene, .text = jn_format(scene, "%s jumps with %s", jn_seat_name(scene, seat),
                                          jn_action_label(scene, "jump")));
}

static void setup(jn_scene *scene) {
    jn_object camera = jn_spawn(scene, .rotation = jn_quat_euler(JN_PI / 2, 0, 0));
    jn_add(scene, camera, jn_camera);
    jn_set_camera_of(scene, 1, camera);
    jn_set_bindings_of(scene, 1, (jn_action){.name = "jump", .controls = {JN_KEY_K}});
    jn_add(scene, jn_spawn(scene, .name = "score"), Score);
}

JN_GAME(party, .setup = setup, .players = JN_MAX_PLAYERS, .draw_seat = draw_seat,
        .uses_pointer = true, .save = JN_SAVE(Profile, .shared = "kit"));

static void a_second_player_plays_and_leaves(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(&party, .players = 2);
    jn_test_tap_of(scene, 1, "jump");
    jn_test_hold_of(scene, 1, "move_y", 1);
    jn_test_point(scene, (jn_ray){{0, 4, 0}, {0, -1, 0}});
    jn_test_advance(scene, 0.1f);
    const Score *score = jn_get(scene, jn_find(scene, "score"), Score);
    assert_int_equal(score->jumps, 1);
    assert_int_equal(score->throws, 1);
    assert_float_equal(score->way.x, -1, 1e-4);
    assert_float_equal(score->aim.y, 4, 1e-4);
    assert_int_equal(((Kit *)jn_shared_save_data(scene, 1, JN_TYPE(Kit)))->hat, 2);
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "Player 1 jumps with Space"));
    assert_true(jn_test_drew_text(scene, "Player 2 jumps with K"));

    jn_test_set_seat(scene, 1, false);
    jn_test_advance(scene, JN_DT);
    assert_false(jn_seat_taken(scene, 1));
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_second_player_plays_and_leaves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
