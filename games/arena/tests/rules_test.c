// The rules alone: no scene, no physics and no picture.
#include "rules/match.h"

#include <cmocka.h>

static const Match fresh = {PLAYING, .hearts = HEARTS};

static Match after(Match match, Event event, int times) {
    for (int i = 0; i < times; i++)
        match = match_step(match, event).match;
    return match;
}

static void a_bite_makes_the_knight_safe_for_a_while(void **unused) {
    (void)unused;
    Match bitten = after(fresh, BITTEN, 3);
    assert_int_equal(bitten.hearts, HEARTS - 1);
    assert_false(match_step(after(bitten, TICKED, SAFE_TICKS - 1), BITTEN).hurt);
    assert_true(match_step(after(bitten, TICKED, SAFE_TICKS), BITTEN).hurt);
}

static void losing_the_last_heart_is_final(void **unused) {
    (void)unused;
    Outcome outcome = match_step((Match){PLAYING, .hearts = 1, .wave = WAVES}, BITTEN);
    assert_true(outcome.finish);
    assert_int_equal(after(outcome.match, CLEARED, 1).phase, LOST);
}

static void each_slime_of_one_spin_is_worth_more(void **unused) {
    (void)unused;
    Match match = after(fresh, STRUCK_SLIME, 3);
    assert_int_equal(match.score, (1 + 2 + 3) * SLIME_POINTS);
    match = after(after(match, SPUN, 1), STRUCK_SLIME, 1);
    assert_int_equal(match.score, (1 + 2 + 3 + 1) * SLIME_POINTS);
}

static void waves_grow_until_the_last_is_cleared(void **unused) {
    (void)unused;
    Outcome first = match_step(fresh, CLEARED);
    assert_int_equal(first.slimes, FIRST_WAVE_SLIMES);
    assert_int_equal(match_step(first.match, CLEARED).slimes, first.slimes + MORE_SLIMES_PER_WAVE);

    Outcome last = match_step(after(fresh, CLEARED, WAVES), CLEARED);
    assert_int_equal(last.match.phase, WON);
    assert_int_equal(last.slimes, 0);
    assert_int_equal(last.match.score, HEARTS * HEART_POINTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bite_makes_the_knight_safe_for_a_while),
        cmocka_unit_test(losing_the_last_heart_is_final),
        cmocka_unit_test(each_slime_of_one_spin_is_worth_more),
        cmocka_unit_test(waves_grow_until_the_last_is_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
