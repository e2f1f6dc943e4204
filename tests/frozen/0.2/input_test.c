/// A game that throws when its player lets go, as written for 0.2. Never edit this to make a change
/// pass.
#include <jounce/test.h>

#include <cmocka.h>

JN_STRUCT(Arm, (int32_t, throws));

static void arm_update(jn_scene *scene, jn_object self, Arm *arm) {
    (void)self;
    if (jn_released(scene, "fire") && !jn_cancelled(scene, "fire")) arm->throws++;
}
JN_COMPONENT(Arm, .update = arm_update);

static const jn_game game = {.name = "throwing", .scenes = JN_SCENES({.name = "empty"})};

static void letting_go_throws(void **state) {
    (void)state;
    jn_scene *scene = jn_test_start(&game);
    jn_object player = jn_spawn(scene);
    jn_add(scene, player, Arm);
    jn_test_hold(scene, "fire", 1);
    jn_test_advance(scene, 1);
    assert_int_equal(jn_get(scene, player, Arm)->throws, 0);
    jn_test_hold(scene, "fire", 0);
    jn_test_advance(scene, 1);
    assert_int_equal(jn_get(scene, player, Arm)->throws, 1);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(letting_go_throws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
