/// A game that asks about reduced motion, as written for 0.2. Never edit this to make a change
/// pass.
#include <jounce/test.h>

#include <cmocka.h>

JN_STRUCT(Banner, (bool, asks_in_tick));

static void banner_update(jn_scene *scene, jn_object self, Banner *banner) {
    (void)self;
    if (banner->asks_in_tick) jn_prefers_reduced_motion(scene);
}

static void banner_present(jn_scene *scene, jn_object self, const Banner *banner) {
    (void)self, (void)banner;
    jn_draw_text(scene, .text = jn_prefers_reduced_motion(scene) ? "Still" : "Waving");
}
JN_COMPONENT(Banner, .update = banner_update, .present = banner_present);

static const jn_game game = {.name = "motion", .scenes = JN_SCENES({.name = "empty"})};

static void only_present_may_ask(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(&game, .quiet = true);
    jn_object banner = jn_spawn(scene);
    jn_add(scene, banner, Banner);
    jn_test_advance(scene, JN_DT);
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "Waving"));
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_get(scene, banner, Banner)->asks_in_tick = true;
    jn_test_advance(scene, JN_DT);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_WRONG_PHASE);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_present_may_ask)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
