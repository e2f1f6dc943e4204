/// Plays rig.c. Never edit this to make a change pass.
#include <jounce/test.h>

#include <cmocka.h>

static bool has_height(jn_scene *scene, const char *name, float height) {
    return jn_abs(jn_position(scene, jn_find(scene, name)).y - height) < 0.001f;
}

static void the_robot_is_read_and_posed(void **state) {
    (void)state;
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_test_advance(scene, 2);
    jn_test_draw(scene);
    assert_true(has_height(scene, "hand", 0.54f));
    assert_true(has_height(scene, "count", 9));
    assert_true(has_height(scene, "head", 3));
    assert_true(has_height(scene, "beats", 2));
    assert_string_equal(jn_take_error(scene).message, "");
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_robot_is_read_and_posed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
