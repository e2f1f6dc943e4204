// The whole game, with no window and no clock.
#include "sumo.h"
#include <jounce/test.h>

#include <cmocka.h>

static Director *director(jn_scene *scene) {
    return jn_get(scene, jn_find(scene, "director"), Director);
}

static bool is_fighting(jn_scene *scene) {
    return director(scene)->phase == FIGHTING;
}

static bool is_on_podium(jn_scene *scene) {
    return director(scene)->phase == PODIUM;
}

static bool shows(jn_scene *scene, const char *text) {
    jn_test_draw(scene);
    return jn_test_drew_text(scene, text);
}

static jn_scene *start_fighting(uint32_t players) {
    jn_scene *scene = jn_test_start(jn_main_game, .players = players);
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
    jn_scene *scene = start_fighting(1);
    jn_test_set_seat(scene, 1, true);
    jn_test_advance(scene, JN_DT);
    jn_test_hold_of(scene, 1, "move_y", 1);
    jn_test_advance(scene, 0.3f);
    assert_float_equal(director(scene)->bout.jellies[1].velocity.z, -WALK_SPEED, 0.01f);
    assert_float_equal(director(scene)->bout.jellies[0].velocity.z, 0, 0.01f);
    assert_true(shows(scene, "Player 2"));

    jn_test_hold_of(scene, 1, "move_y", 0);
    jn_test_set_seat(scene, 1, false);
    jn_test_advance(scene, 0.5f);
    assert_true(jn_vec3_length(director(scene)->bout.jellies[1].velocity) > 0.5f);
    assert_true(shows(scene, "Berry"));
    jn_test_stop(scene);
}

static void a_joiner_whose_seat_had_no_bot_drops_in(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(1);
    jn_test_set_seat(scene, 15, true);
    jn_test_advance(scene, 0.7f);
    assert_true(is_standing(&director(scene)->bout.jellies[15]));
    assert_float_equal(jn_position(scene, jn_find(scene, "Slate")).y, 0, 0.01f);
    jn_test_stop(scene);
}

static void idle_players_hold_nothing_up(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(MOST_JELLIES);
    float round = COUNTDOWN_SECONDS + CALM_SECONDS + CRUMBLE_SECONDS + CHEER_SECONDS;
    assert_true(jn_test_advance_until(scene, is_on_podium, MOST_ROUNDS * round));
    assert_true(shows(scene, "champion"));
    assert_true(jn_test_advance_until(scene, is_fighting, PODIUM_SECONDS + COUNTDOWN_SECONDS + 1));
    assert_int_equal(jn_carried(scene, Match)->rounds, 0);
    jn_test_stop(scene);
}

static void the_third_win_puts_a_player_on_top_of_the_podium(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(2);
    jn_carried(scene, Match)->scores[1].wins = WINNING_ROUNDS - 1;
    for (int other = 0; other < FEWEST_JELLIES; other++) {
        if (other != 1) director(scene)->bout.jellies[other].position.x = 20;
    }
    assert_true(jn_test_advance_until(scene, is_on_podium, CHEER_SECONDS + 1));
    assert_int_equal(director(scene)->winner, 1);
    assert_true(jn_position(scene, jn_find(scene, "Berry")).y > 1);
    jn_test_stop(scene);
}

static void any_player_can_pause(void **unused) {
    (void)unused;
    jn_scene *scene = start_fighting(2);
    jn_test_tap_of(scene, 1, "pause");
    jn_test_advance(scene, 5);
    assert_true(director(scene)->bout.island.age < 0.1f);
    jn_test_click(scene, "Resume");
    jn_test_advance(scene, 1);
    assert_true(director(scene)->bout.island.age > 0.9f);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_waits_for_a_press),
        cmocka_unit_test(a_joiner_takes_over_a_bot_and_hands_it_back),
        cmocka_unit_test(a_joiner_whose_seat_had_no_bot_drops_in),
        cmocka_unit_test(idle_players_hold_nothing_up),
        cmocka_unit_test(the_third_win_puts_a_player_on_top_of_the_podium),
        cmocka_unit_test(any_player_can_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
