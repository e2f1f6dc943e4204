// The rules alone: no scene, no physics and no picture.
#include "rules/match.h"

#include <cmocka.h>

static const Match fighting = {.phase = PLAYING, .health = FULL_HEALTH, .wave = 1, .alive = 3};

static Match after(Match match, Event event, int times) {
    for (int i = 0; i < times; i++)
        match = match_step(match, event).match;
    return match;
}

static void nothing_happens_until_the_start(void **unused) {
    (void)unused;
    Match title = after((Match){.health = FULL_HEALTH}, TICKED, 10);
    assert_int_equal(title.wave, 0);
    assert_false(match_step(title, PULLED_TRIGGER).fire);
    assert_true(match_step(title, STARTED).new_wave);
    assert_false(match_step(after(title, STARTED, 1), STARTED).new_wave);
}

static void a_held_trigger_overheats_the_blaster_until_it_is_cold(void **unused) {
    (void)unused;
    Match match = after(fighting, PULLED_TRIGGER, 5);
    assert_int_equal(match.heat, SHOT_HEAT);
    for (int i = 0; i < 600 && !match.venting; i++)
        match = after(after(match, TICKED, 1), PULLED_TRIGGER, 1);
    assert_true(match.venting);
    match = after(match, TICKED, (MOST_HEAT - 1) / VENT_RATE);
    assert_false(match_step(match, PULLED_TRIGGER).fire);
    assert_true(match_step(after(match, TICKED, 1), PULLED_TRIGGER).fire);
}

static void a_fan_of_bolts_hurts_once(void **unused) {
    (void)unused;
    Match struck = after(fighting, STRUCK_BY_BOLT, 5);
    assert_int_equal(struck.health, FULL_HEALTH - BOLT_DAMAGE);
    assert_false(match_step(after(struck, TICKED, SAFE_TICKS - 1), STRUCK_BY_BOLT).hurt);
    assert_true(match_step(after(struck, TICKED, SAFE_TICKS), STRUCK_BY_BOLT).hurt);
}

static void a_medkit_is_left_until_it_is_needed(void **unused) {
    (void)unused;
    assert_false(match_step(fighting, TOUCHED_MEDKIT).heal);
    Outcome outcome = match_step(after(fighting, STRUCK_BY_BOLT, 1), TOUCHED_MEDKIT);
    assert_true(outcome.heal);
    assert_int_equal(outcome.match.health, FULL_HEALTH);
}

static void losing_is_final(void **unused) {
    (void)unused;
    Outcome outcome = match_step((Match){PLAYING, .health = 1, .wave = WAVES}, STRUCK_BY_BOLT);
    assert_true(outcome.finish);
    Match lost = after(after(outcome.match, TOUCHED_MEDKIT, 1), TICKED, 1);
    assert_int_equal(lost.phase, LOST);
    assert_int_equal(lost.health, 0);
}

static void troopers_wait_for_room(void **unused) {
    (void)unused;
    Match crowded = {PLAYING, .health = 1, .wave = WAVES, .alive = MOST_TROOPERS, .waiting = 1};
    assert_false(match_step(crowded, TICKED).spawn);
    assert_true(match_step(after(crowded, KILLED, 1), TICKED).spawn);
}

static void clearing_every_wave_wins(void **unused) {
    (void)unused;
    Match match = after(fighting, KILLED_IN_STYLE, 3);
    int by_rank[3] = {0};
    for (int i = 0; i < 10000 && match.phase == PLAYING; i++) {
        Outcome outcome = match_step(match, TICKED);
        match = outcome.match;
        if (!outcome.spawn) continue;
        by_rank[outcome.rank]++;
        assert_true(outcome.rank != HEAVY || match.wave >= FIRST_HEAVY_WAVE);
        match = after(after(match, TROOPER_ARRIVED, 1), KILLED, 1);
    }
    assert_int_equal(match.phase, WON);
    assert_true(by_rank[SOLDIER] > by_rank[SCOUT] && by_rank[SCOUT] > by_rank[HEAVY]);
    assert_true(by_rank[HEAVY] > 0);
    int kills = by_rank[SOLDIER] + by_rank[SCOUT] + by_rank[HEAVY];
    assert_int_equal(match.score, (2 * 3 + kills) * KILL_POINTS + FULL_HEALTH * POINTS_PER_HEALTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_happens_until_the_start),
        cmocka_unit_test(a_held_trigger_overheats_the_blaster_until_it_is_cold),
        cmocka_unit_test(a_fan_of_bolts_hurts_once),
        cmocka_unit_test(a_medkit_is_left_until_it_is_needed),
        cmocka_unit_test(losing_is_final),
        cmocka_unit_test(troopers_wait_for_room),
        cmocka_unit_test(clearing_every_wave_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
