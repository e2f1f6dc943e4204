// The rules alone: no scene, no physics and no picture.
#include "rules/match.h"
#include "rules/records.h"

#include <cmocka.h>
#include <math.h>

static const float LENGTH = 100;

static void the_countdown_beeps_each_second_and_then_goes(void **unused) {
    (void)unused;
    Outcome outcome = {.match = match_start()};
    int beeps = 0;
    for (int i = 0; i < COUNTDOWN_SECONDS * JN_TICKS_PER_SECOND; i++) {
        assert_int_equal(outcome.match.phase, COUNTDOWN);
        outcome = match_step(outcome.match, TICKED);
        beeps += outcome.beep;
    }
    assert_int_equal(beeps, COUNTDOWN_SECONDS);
    assert_true(outcome.go);
    assert_int_equal(outcome.match.phase, RACING);
}

static Match after(Match match, Event event) {
    return match_step(match, event).match;
}

static void a_race_is_won_if_any_player_came_first(void **unused) {
    (void)unused;
    Match racing = {RACING, .clock = 100};
    Match both = after(after(racing, FINISHED_FIRST), FINISHED_BEHIND);
    assert_int_equal(both.phase, RACING);
    assert_int_equal(after(both, NO_PLAYER_RACING).phase, WON);
    Match lost = after(after(racing, FINISHED_BEHIND), NO_PLAYER_RACING);
    assert_int_equal(after(after(lost, FINISHED_FIRST), NO_PLAYER_RACING).phase, LOST);
}

static void a_straggler_has_only_the_grace_to_finish_in(void **unused) {
    (void)unused;
    Match match = after((Match){RACING, .clock = 100}, FINISHED_FIRST);
    for (int i = 0; i < GRACE_SECONDS * JN_TICKS_PER_SECOND; i++)
        match = after(after(match, FINISHED_BEHIND), TICKED);
    assert_int_equal(match.phase, RACING);
    assert_int_equal(after(match, TICKED).phase, WON);
}

static void a_long_name_is_cut_between_characters(void **unused) {
    (void)unused;
    char name[NAME_SIZE];
    copy_name(name, "ëëëëëëëëë");
    assert_string_equal(name, "ëëëëëëë");
    copy_name(name, "Ann");
    assert_string_equal(name, "Ann");
}

/// Covers these metres, which may be negative, one at a time.
static Progress drive(Progress progress, int metres, int32_t *clock, int32_t ticks_per_metre) {
    for (int i = 0; i < metres || i < -metres; i++) {
        float distance = fmodf(progress.travelled + (metres > 0 ? 1.0f : -1.0f) + LENGTH, LENGTH);
        *clock += ticks_per_metre;
        progress = progress_step(progress, distance, LENGTH, *clock).progress;
    }
    return progress;
}

static void crossing_the_line_to_and_fro_is_no_lap(void **unused) {
    (void)unused;
    int32_t clock = 0;
    Progress progress = drive((Progress){.travelled = -5}, 10, &clock, 1);
    assert_int_equal(progress.laps, 0);
    progress = drive(progress, 100, &clock, 1);
    assert_int_equal(drive(drive(progress, -10, &clock, 1), 10, &clock, 1).laps, 1);
}

static void the_last_lap_stops_the_clock(void **unused) {
    (void)unused;
    int32_t clock = 0;
    Progress progress = drive(drive((Progress){0}, 100, &clock, 3), 100, &clock, 2);
    assert_int_equal(progress.time, 0);
    progress = drive(progress, 100 * LAPS, &clock, 4);
    assert_int_equal(progress.laps, LAPS);
    assert_int_equal(progress.best_lap, 200);
    assert_int_equal(progress.time, 500 + 400 * (LAPS - 2));
}

static void a_short_cut_gains_nothing(void **unused) {
    (void)unused;
    Stride stride = progress_step((Progress){.travelled = 10}, 45, LENGTH, 1);
    assert_true(stride.cut_short);
    assert_true(stride.progress.travelled == 10);
}

static void finishers_keep_their_places(void **unused) {
    (void)unused;
    Progress first = {.travelled = 301, .time = 50};
    Progress second = {.travelled = 330, .time = 60};
    Progress racing = {.travelled = 290};
    assert_true(is_ahead(first, second) && !is_ahead(second, first));
    assert_true(is_ahead(second, racing) && !is_ahead(racing, second));
    assert_true(is_ahead(racing, (Progress){.travelled = 280}));
}

static Turbo drift(float seconds, bool on_road) {
    Turbo turbo = {0};
    for (int i = 0; i < (int)(seconds * JN_TICKS_PER_SECOND); i++)
        turbo = turbo_step(turbo, (Controls){i == 0 ? -1 : 1, .drift = true}, TOP_SPEED, on_road);
    return turbo;
}

static float boost_from(Turbo turbo, float speed) {
    return turbo_step(turbo, (Controls){0}, speed, true).boost;
}

static void a_longer_drift_gives_a_longer_boost(void **unused) {
    (void)unused;
    assert_true(drift(1, true).side == -1);
    assert_true(boost_from(drift(CHARGE_SECONDS / 2, true), TOP_SPEED) == 0);
    assert_true(boost_from(drift(CHARGE_SECONDS * 1.5f, true), TOP_SPEED) == BOOST_SECONDS);
    assert_true(boost_from(drift(20, true), TOP_SPEED) == BOOST_SECONDS * TURBO_LEVELS);
}

static void grass_and_crashes_give_no_boost(void **unused) {
    (void)unused;
    assert_true(boost_from(drift(20, false), TOP_SPEED) == 0);
    assert_true(boost_from(drift(20, true), DRIFT_SPEED / 2) == 0);
}

static void only_lasting_trouble_brings_a_rescue(void **unused) {
    (void)unused;
    Marshal nearly = {FLIPPED, .seconds = RESCUE_SECONDS - JN_DT / 2};
    assert_int_equal(marshal_step(nearly, STUCK).rescues, 1);
    assert_int_equal(marshal_step(marshal_step(nearly, NO_TROUBLE), STUCK).rescues, 0);
}

static void records_keep_the_fastest_of_two_tables(void **unused) {
    (void)unused;
    Records ours = {"Ann", 30, {{"Ann", 100}, {"Ann", 300}}, {0}};
    Records theirs = {"Bo", 20, {{"Player", 100}, {"Bo", 200}, {"Bo", 400}}, {0}};
    Records both = with_records(ours, theirs);
    assert_int_equal(both.best, 20);
    assert_string_equal(both.races[0].name, "Ann");
    assert_string_equal(both.races[1].name, "Bo");
    assert_int_equal(both.races[2].time, 300);
    assert_int_equal(with_records(ours, (Records){0}).best, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_countdown_beeps_each_second_and_then_goes),
        cmocka_unit_test(a_race_is_won_if_any_player_came_first),
        cmocka_unit_test(a_straggler_has_only_the_grace_to_finish_in),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(crossing_the_line_to_and_fro_is_no_lap),
        cmocka_unit_test(the_last_lap_stops_the_clock),
        cmocka_unit_test(a_short_cut_gains_nothing),
        cmocka_unit_test(finishers_keep_their_places),
        cmocka_unit_test(a_longer_drift_gives_a_longer_boost),
        cmocka_unit_test(grass_and_crashes_give_no_boost),
        cmocka_unit_test(only_lasting_trouble_brings_a_rescue),
        cmocka_unit_test(records_keep_the_fastest_of_two_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
