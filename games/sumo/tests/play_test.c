// The whole game, with no window and no clock.
#include "sumo.h"
#include <jounce/test.h>

#include <cmocka.h>

static bool is_fighting(jn_scene *scene) {
    return director_of(scene)->phase == FIGHTING;
}

static bool is_decided(jn_scene *scene) {
    return director_of(scene)->phase > FIGHTING;
}

static bool shows(jn_scene *scene, const char *text) {
    jn_test_draw(scene);
    return jn_test_drew_text(scene, text);
}

static jn_object jelly_of(jn_scene *scene, int seat) {
    JN_EACH (scene, Jelly, jelly) {
        if (jn_get(scene, jelly, Jelly)->seat == seat) return jelly;
    }
    return (jn_object){0};
}

static jn_scene *start_fighting(uint32_t players, uint32_t seed) {
    jn_scene *scene = jn_test_start(jn_main_game, .players = players, .seed = seed);
    jn_test_tap_of(scene, (int)players - 1, "dash");
    assert_true(jn_test_advance_until(scene, is_fighting, COUNTDOWN_SECONDS + 1));
    return scene;
}

static void the_title_waits_for_a_press(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_test_advance(scene, 10);
    assert_true(shows(scene, "Press Space"));
    jn_test_stop(scene);
}

static void a_joiner_takes_over_a_bot_and_hands_it_back(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(1, 1);
    jn_test_set_seat(scene, 1, true);
    jn_test_advance(scene, JN_DT);
    jn_test_hold_of(scene, 1, "move_y", 1);
    jn_test_advance(scene, 0.3f);
    assert_float_equal(jn_velocity(scene, jelly_of(scene, 1)).z, -WALK_SPEED, 0.01f);
    assert_float_equal(jn_velocity(scene, jelly_of(scene, 0)).z, 0, 0.01f);
    assert_true(shows(scene, "Player 2"));

    jn_test_hold_of(scene, 1, "move_y", 0);
    jn_test_set_seat(scene, 1, false);
    jn_test_advance(scene, 0.5f);
    assert_true(jn_vec3_length(jn_velocity(scene, jelly_of(scene, 1))) > 0.5f);
    jn_test_stop(scene);
}

static void a_joiner_whose_seat_had_no_bot_drops_in(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(1, 1);
    jn_test_set_seat(scene, 4, true);
    jn_test_advance(scene, 1);
    assert_float_equal(jn_position(scene, jelly_of(scene, 4)).y, JELLY_RADIUS, 0.05f);
    jn_test_stop(scene);
}

static void a_full_charge_throws_a_rival_into_the_sea_and_spares_the_shover(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(2, 1);
    jn_destroy(scene, jelly_of(scene, 2));
    jn_destroy(scene, jelly_of(scene, 3));
    jn_teleport(scene, jelly_of(scene, 0), (jn_vec3){0.5f, JELLY_RADIUS, 0});
    jn_teleport(scene, jelly_of(scene, 1), (jn_vec3){4, JELLY_RADIUS, 0});
    jn_carried(scene, Match)->wins[0] = 2;
    jn_test_hold(scene, "move_x", 1);
    jn_test_hold(scene, "dash", 1);
    jn_test_advance(scene, CHARGE_SECONDS);
    jn_test_hold(scene, "move_x", 0);
    jn_test_hold(scene, "dash", 0);
    jn_test_advance(scene, 2);
    assert_false(jn_alive(scene, jelly_of(scene, 1)));
    assert_true(shows(scene, "Player 1★★★") && shows(scene, "champion"));

    assert_true(jn_test_advance_until(scene, is_fighting, 2 * CHEER_SECONDS + COUNTDOWN_SECONDS));
    assert_int_equal(jn_carried(scene, Match)->wins[0], 0);
    jn_test_stop(scene);
}

static void idle_players_hold_nothing_up(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(JN_MAX_PLAYERS, 1);
    assert_true(jn_test_advance_until(scene, is_decided, CALM_SECONDS + CRUMBLE_SECONDS));
    jn_test_stop(scene);
}

static void every_bot_wins_some_rounds(void **unused) {
    (void)unused;
    int wins[4] = {0};
    for (uint32_t seed = 1; seed <= 16; seed++) {
        jn_scene *scene = start_fighting(1, seed);
        jn_test_hold(scene, "move_y", -1);
        assert_true(jn_test_advance_until(scene, is_decided, 2 * CRUMBLE_SECONDS));
        if (director_of(scene)->winner >= 0) wins[director_of(scene)->winner]++;
        jn_test_stop(scene);
    }
    assert_true(wins[0] == 0 && wins[1] > 0 && wins[2] > 0 && wins[3] > 0);
}

static void any_player_can_pause(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(2, 1);
    jn_test_tap_of(scene, 1, "pause");
    jn_test_advance(scene, 5);
    assert_true(director_of(scene)->age < 0.1f);
    jn_test_click(scene, "Resume");
    jn_test_advance(scene, 1);
    assert_true(director_of(scene)->age > 0.9f);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_waits_for_a_press),
        cmocka_unit_test(a_joiner_takes_over_a_bot_and_hands_it_back),
        cmocka_unit_test(a_joiner_whose_seat_had_no_bot_drops_in),
        cmocka_unit_test(a_full_charge_throws_a_rival_into_the_sea_and_spares_the_shover),
        cmocka_unit_test(idle_players_hold_nothing_up),
        cmocka_unit_test(every_bot_wins_some_rounds),
        cmocka_unit_test(any_player_can_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
