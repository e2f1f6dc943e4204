// The whole game on real physics, with no window and no clock.
#include "race/race.h"
#include <jounce/test.h>

#include <cmocka.h>

static Racer *player(jn_scene *scene) {
    return jn_get(scene, jn_find(scene, "player"), Racer);
}

static jn_scene *start_racing(void) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "race");
    jn_test_advance(scene, COUNTDOWN_SECONDS);
    return scene;
}

static bool shows(jn_scene *scene, const char *text) {
    jn_test_draw(scene);
    return jn_test_drew_text(scene, text);
}

static Racer *racer_in(jn_scene *scene, int seat) {
    return jn_get(scene, jn_get(scene, jn_find(scene, "director"), Director)->karts[seat], Racer);
}

/// From the grid, so that crossing the line ends the kart's race.
static void skip_to_the_finish(jn_scene *scene, int seat) {
    Racer *racer = racer_in(scene, seat);
    racer->progress.travelled += LAPS * jn_get(scene, racer->track, jn_path)->length;
    racer->progress.laps = LAPS - 1;
}

static void the_computer_and_players_take_over_from_each_other(void **unused) {
    (void)unused;
    jn_scene *scene = start_racing();
    jn_test_advance(scene, JN_DT);
    jn_test_set_seat(scene, 3, true);
    jn_test_advance(scene, JN_DT);
    jn_test_hold_of(scene, 3, "brake", 1);
    jn_test_advance(scene, 1);
    assert_string_equal(racer_in(scene, 3)->name, "Player 4");
    assert_true(jn_get(scene, jn_find(scene, "Hopper"), jn_vehicle)->throttle < 0);
    assert_true(jn_get(scene, jn_find(scene, "player"), jn_vehicle)->throttle > 0);

    jn_test_set_seat(scene, 3, false);
    jn_test_advance(scene, 2);
    assert_string_equal(racer_in(scene, 3)->name, "Hopper");
    assert_true(jn_get(scene, jn_find(scene, "Hopper"), jn_vehicle)->speed > 5);
    jn_test_stop(scene);
}

static void results_wait_for_every_player_and_credit_the_winner(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "race", .players = 2);
    skip_to_the_finish(scene, 1);
    jn_test_hold(scene, "brake", 1);
    jn_test_advance(scene, COUNTDOWN_SECONDS + 4);
    assert_true(shows(scene, "Ends in"));
    assert_false(shows(scene, "Play again"));
    jn_test_advance(scene, GRACE_SECONDS);
    assert_true(shows(scene, "Player 2 wins!"));
    assert_string_equal(jn_saved(scene, Records)->races[0].name, "Player 2");
    assert_int_equal(jn_shared_save(scene, 1, Career)->wins, 1);
    assert_int_equal(jn_shared_save(scene, 0, Career)->wins, 0);

    jn_test_tap_of(scene, 1, "again");
    jn_test_advance(scene, 1);
    assert_int_equal(racer_in(scene, 1)->progress.time, 0);
    jn_test_stop(scene);
}

static void a_race_that_the_computer_began_sets_no_record(void **unused) {
    (void)unused;
    jn_scene *scene = start_racing();
    skip_to_the_finish(scene, 1);
    jn_test_advance(scene, 0.2f);
    jn_test_set_seat(scene, 1, true);
    jn_test_advance(scene, 4);
    assert_true(racer_in(scene, 1)->is_player && racer_in(scene, 1)->progress.time > 0);
    assert_int_equal(jn_saved(scene, Records)->races[0].time, 0);
    assert_int_equal(jn_shared_save(scene, 1, Career)->wins, 0);
    jn_test_stop(scene);
}

static void a_name_typed_at_the_finish_goes_on_the_saved_record(void **unused) {
    (void)unused;
    jn_scene *scene = start_racing();
    assert_true(shows(scene, "Hopper"));
    skip_to_the_finish(scene, 0);
    jn_test_advance(scene, 4);
    assert_true(shows(scene, "You win!"));
    assert_string_equal(jn_saved(scene, Records)->races[0].name, "Player");

    jn_test_type(scene, "Name", "Zoë");
    jn_test_advance(scene, JN_DT);
    jn_test_click(scene, "Play again");
    jn_test_advance(scene, 1);
    assert_int_equal(player(scene)->progress.laps, 0);
    assert_string_equal(player(scene)->name, "Zoë");

    jn_scene *next_visit = jn_test_start(jn_main_game, .save = jn_test_save_text(scene));
    assert_string_equal(jn_saved(next_visit, Records)->races[0].name, "Zoë");
    assert_int_equal(jn_saved(next_visit, Records)->career.wins, 1);
    assert_true(shows(next_visit, "Records"));
    jn_test_stop(next_visit);
    jn_test_stop(scene);
}

static void an_empty_name_becomes_the_default(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(jn_main_game);
    jn_test_advance(scene, JN_DT);
    jn_test_type(scene, "Name", "Ann");
    jn_test_advance(scene, 1);
    assert_string_equal(jn_saved(scene, Records)->name, "Ann");
    jn_test_type(scene, "Name", "");
    jn_test_advance(scene, JN_DT);
    assert_string_equal(jn_saved(scene, Records)->name, "Player");
    jn_test_stop(scene);
}

static void a_flipped_kart_is_put_back_on_its_wheels(void **unused) {
    (void)unused;
    jn_scene *scene = start_racing();
    jn_object kart = jn_find(scene, "player");
    jn_set_rotation(scene, kart, jn_quat_euler(0, 0, JN_PI));
    jn_test_advance(scene, 0.2f);
    assert_int_equal(player(scene)->marshal.trouble, FLIPPED);
    jn_test_advance(scene, RESCUE_SECONDS + 0.5f);
    assert_true(jn_get(scene, kart, jn_vehicle)->speed > 5);
    jn_test_stop(scene);
}

static void a_pause_stops_the_clock_and_offers_a_restart(void **unused) {
    (void)unused;
    jn_scene *scene = start_racing();
    jn_test_tap(scene, "pause");
    jn_test_advance(scene, 2);
    assert_int_equal(jn_get(scene, jn_find(scene, "director"), Director)->match.clock, 1);
    jn_test_click(scene, "Restart");
    jn_test_advance(scene, 1);
    assert_false(jn_paused(scene));
    assert_int_equal(jn_get(scene, jn_find(scene, "director"), Director)->match.phase, COUNTDOWN);
    jn_test_stop(scene);
}

/// Unlike `--monkey`, this never pauses or restarts, and so gets far enough to crash.
static void wild_driving_never_strands_a_kart(void **unused) {
    (void)unused;
    jn_scene *scene = start_racing();
    uint32_t dice = 1;
    for (int i = 0; i < 150; i++) {
        dice = dice * 1664525 + 1013904223;
        jn_test_hold(scene, "steer", (float)((dice >> 16) % 3) - 1);
        jn_test_hold(scene, "drift", (float)(dice >> 31));
        jn_test_hold(scene, "brake", (dice >> 24) % 8 == 0 ? 1 : 0);
        jn_test_advance(scene, 0.4f);
        JN_EACH (scene, Racer, kart) {
            jn_vec3 here = jn_position(scene, kart);
            jn_vec3 road = jn_path_nearest(scene, player(scene)->track, here).position;
            assert_true(jn_vec3_distance(here, road) <
                        COURSE_HALF_WIDTH + RESCUE_SECONDS * TOP_SPEED);
        }
    }
    assert_true(player(scene)->marshal.rescues > 0);
    assert_true(player(scene)->progress.travelled > 100);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_typed_at_the_finish_goes_on_the_saved_record),
        cmocka_unit_test(the_computer_and_players_take_over_from_each_other),
        cmocka_unit_test(results_wait_for_every_player_and_credit_the_winner),
        cmocka_unit_test(a_race_that_the_computer_began_sets_no_record),
        cmocka_unit_test(an_empty_name_becomes_the_default),
        cmocka_unit_test(a_flipped_kart_is_put_back_on_its_wheels),
        cmocka_unit_test(wild_driving_never_strands_a_kart),
        cmocka_unit_test(a_pause_stops_the_clock_and_offers_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
