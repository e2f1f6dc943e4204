// The whole game on real physics, with no window and no clock.
#include <jounce/test.h>

#include <cmocka.h>

static void rolling_forward_takes_a_gem(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_object gem = jn_find_tagged(scene, "gem");
    jn_test_advance(scene, 2);
    assert_true(jn_alive(scene, gem));

    jn_test_hold(scene, "move_y", 1);
    jn_test_advance(scene, 2);
    assert_false(jn_alive(scene, gem));
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "Gems 1 /"));
    jn_test_stop(scene);
}

static void a_button_starts_the_next_round(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_teleport(scene, jn_find(scene, "ball"), (jn_vec3){0, -100, 0});
    jn_test_advance(scene, 1);
    assert_true(jn_test_click(scene, "Play again"));
    jn_test_advance(scene, 1);
    assert_true(jn_position(scene, jn_find(scene, "ball")).y > 0);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rolling_forward_takes_a_gem),
                                       cmocka_unit_test(a_button_starts_the_next_round)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
