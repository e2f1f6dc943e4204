// The whole game on real physics, with no window and no clock.
#include <jounce/test.h>

#include <cmocka.h>

static jn_scene *start_after(float seconds) {
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_test_advance(scene, seconds);
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "Sink 75% of the bricks"));
    assert_true(jn_test_click(scene, "Play"));
    jn_test_advance(scene, 2 * JN_DT);
    return scene;
}

static float sum_of_keg_heights(jn_scene *scene) {
    float sum = 0;
    JN_EACH_TAGGED (scene, "keg", keg)
        sum += jn_position(scene, keg).y;
    return sum;
}

static void each_visit_hides_the_first_kegs_elsewhere(void **unused) {
    (void)unused;
    jn_scene *first = start_after(0.1f);
    jn_scene *second = start_after(0.2f);
    assert_true(jn_abs(sum_of_keg_heights(first) - sum_of_keg_heights(second)) > 0.5f);
    jn_test_stop(first);
    jn_test_stop(second);
}

static void a_near_miss_still_picks(void **unused) {
    (void)unused;
    jn_scene *scene = start_after(0.1f);
    jn_vec3 beside =
        jn_vec3_add(jn_position(scene, jn_find(scene, "latch")), (jn_vec3){0, 0.8f, 9});
    jn_test_point(scene, (jn_ray){beside, {0, 0, -1}});
    jn_test_tap(scene, "plant");
    jn_test_advance(scene, 1);
    assert_false(jn_alive(scene, jn_find(scene, "latch")));
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_visit_hides_the_first_kegs_elsewhere),
                                       cmocka_unit_test(a_near_miss_still_picks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
