// The whole game on real physics, with no window and no clock.
#include "rules/tuning.h"

#include <jounce/test.h>

#include <cmocka.h>

static bool shows(jn_scene *scene, const char *text) {
    jn_test_draw(scene);
    return jn_test_drew_text(scene, text);
}

static void press(jn_scene *scene, const char *action) {
    jn_test_tap(scene, action);
    jn_test_advance(scene, 2 * JN_DT);
}

static void the_game_waits_for_the_player(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_test_advance(scene, 1);
    assert_true(shows(scene, "WASD to run, Space to spin"));
    assert_false(jn_alive(scene, jn_find(scene, "slime")));
    press(scene, "start");
    assert_true(jn_alive(scene, jn_find(scene, "slime")));
    press(scene, "away");
    press(scene, "away");
    assert_true(jn_paused(scene) && shows(scene, "Resume"));
    jn_test_stop(scene);
}

static bool slime_is_at_knight(jn_scene *scene) {
    jn_object slime = jn_find(scene, "slime");
    float gap =
        jn_vec3_distance(jn_position(scene, slime), jn_position(scene, jn_find(scene, "knight")));
    return gap < BITE_REACH + 0.1f + SLIME_RADIUS * jn_scale(scene, slime).x;
}

/// Leaves one slime of that size, and puts a brazier right between it and the knight.
static void chase_around(jn_vec3 brazier, jn_vec3 way, float size) {
    jn_scene *scene = jn_test_start(jn_main_game);
    press(scene, "start");
    jn_object slime = jn_find(scene, "slime");
    JN_EACH (scene, jn_animator, other) {
        if (jn_has(scene, other, jn_rigid_body) && !jn_same(other, slime)) jn_destroy(scene, other);
    }
    jn_set_scale(scene, slime, (jn_vec3){size, size, size});
    jn_teleport(scene, slime, jn_vec3_along(brazier, way, 2));
    jn_teleport(scene, jn_find(scene, "knight"), jn_vec3_along(brazier, way, -1.2f));
    assert_false(slime_is_at_knight(scene));
    assert_true(jn_test_advance_until(scene, slime_is_at_knight, 4));
    jn_test_stop(scene);
}

static void slimes_get_around_braziers(void **unused) {
    (void)unused;
    for (int i = 0; i < 8; i++) {
        jn_vec3 brazier = {i % 2 ? -3.8f : 3.8f, 0.9f, i % 4 < 2 ? -3.8f : 3.8f};
        jn_vec3 way = {jn_sin((float)i * JN_PI / 4), 0, jn_cos((float)i * JN_PI / 4)};
        chase_around(brazier, way, 1);
        chase_around(brazier, way, GIANT_SIZE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_game_waits_for_the_player),
                                       cmocka_unit_test(slimes_get_around_braziers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
