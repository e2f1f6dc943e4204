// The rules alone: no scene and no picture.
#include "rules/match.h"

#include <cmocka.h>

static const Controls charging[MOST_JELLIES] = {{.dash = true}};
static const Controls resting[MOST_JELLIES];

static void run(Bout *bout, const Controls *controls, float seconds) {
    Effects effects[MOST_JELLIES];
    for (int i = 0; i < (int)(seconds * JN_TICKS_PER_SECOND); i++)
        bout_step(bout, controls, effects);
}

/// Seat 0 faces +X, where seat 1 stands two metres away, at `x`.
static Bout duel_at(float x) {
    Bout bout = {.island = island_for(2, 1)};
    bout.jellies[0] = (Jelly){WALKING, {x - 2, 0, 0}, .heading = -JN_PI / 2, .shover = -1};
    bout.jellies[1] = (Jelly){WALKING, {x, 0, 0}, .heading = JN_PI / 2, .shover = -1};
    return bout;
}

static Bout after_dash(Bout bout, float charge_seconds) {
    run(&bout, charging, charge_seconds);
    run(&bout, resting, 2);
    return bout;
}

static void a_point_belongs_to_the_nearest_tile(void **unused) {
    (void)unused;
    for (int i = 0; i < 2000; i++) {
        float radius = 0.005f * (float)i;
        jn_vec3 point = {radius * jn_sin((float)i), 0, radius * jn_cos((float)i)};
        float distance = jn_vec3_distance(point, tile_centre(tile_at(point)));
        assert_true(distance <= TILE_SPACING / jn_sqrt(3) + 1e-4f);
    }
}

static void every_tile_warns_and_the_middle_one_falls_last(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 50; seed++) {
        Island island = island_for(2 + (int)seed % 15, seed);
        float last = seconds_left(island, (Tile){0, 0});
        for (int i = 0; i < 13 * 13; i++) {
            Tile tile = {i % 13 - 6, i / 13 - 6};
            float left = seconds_left(island, tile);
            assert_int_equal(left > WARNING_SECONDS, tile_ring(tile) <= island.rings);
            assert_true(left < last || tile_ring(tile) == 0);
        }
    }
}

static void a_longer_charge_shoves_further(void **unused) {
    (void)unused;
    Bout tapped = after_dash(duel_at(0), 0.05f);
    Bout charged = after_dash(duel_at(0), CHARGE_SECONDS);
    assert_true(tapped.jellies[1].position.x > 1);
    assert_true(charged.jellies[1].position.x > 2 * tapped.jellies[1].position.x);
    assert_int_equal(bout_winner(&charged), UNDECIDED);
}

static void a_hit_by_the_coast_wins_and_a_miss_there_loses(void **unused) {
    (void)unused;
    Bout hit = after_dash(duel_at(4.5f), CHARGE_SECONDS);
    assert_int_equal(hit.jellies[1].stance, SUNK);
    assert_int_equal(hit.jellies[1].shover, 0);
    assert_int_equal(bout_winner(&hit), 0);

    Bout dodged = duel_at(4.5f);
    dodged.jellies[1].position.z = 1.5f;
    dodged = after_dash(dodged, CHARGE_SECONDS);
    assert_int_equal(dodged.jellies[0].shover, -1);
    assert_int_equal(bout_winner(&dodged), 1);
}

static void the_aiming_line_shows_where_a_miss_stops(void **unused) {
    (void)unused;
    Bout bout = duel_at(0);
    bout.jellies[1].stance = ABSENT;
    run(&bout, charging, 0.4f);
    float promised = bout.jellies[0].position.x + dash_reach(&bout.jellies[0]);
    run(&bout, resting, 2);
    assert_float_equal(bout.jellies[0].position.x, promised, 0.15f);
}

static void jellies_in_one_place_part(void **unused) {
    (void)unused;
    Bout bout = duel_at(0);
    bout.jellies[0] = bout.jellies[1] = late_jelly();
    run(&bout, resting, 1);
    assert_true(jn_vec3_distance(bout.jellies[0].position, bout.jellies[1].position) > 1.3f);
}

static int jellies_for(Match match, int players) {
    bool seats[MOST_JELLIES];
    for (int seat = 0; seat < MOST_JELLIES; seat++)
        seats[seat] = seat >= MOST_JELLIES - players;
    fill_with_bots(&match, seats);
    Bout bout = bout_start(seats, 1);
    int ranked[MOST_JELLIES];
    return rank_seats(&match, &bout, ranked);
}

static void bots_make_up_the_numbers(void **unused) {
    (void)unused;
    assert_int_equal(jellies_for((Match){0}, 0), FEWEST_JELLIES);
    assert_int_equal(jellies_for((Match){0}, 1), FEWEST_JELLIES);
    assert_int_equal(jellies_for((Match){0}, 8), 8 + SPARE_BOTS);
    assert_int_equal(jellies_for((Match){0}, 15), MOST_JELLIES);
    assert_int_equal(jellies_for((Match){.crowded = true}, 1), MOST_JELLIES);
    assert_int_equal(jellies_for((Match){.scores[9].wins = 1}, 1), FEWEST_JELLIES + 1);
}

static void a_match_ends_on_wins_or_rounds_and_shoves_break_ties(void **unused) {
    (void)unused;
    Match swept = {0};
    for (int i = 0; i < WINNING_ROUNDS; i++) {
        assert_false(is_match_over(&swept));
        end_round(&swept, 1);
    }
    assert_true(is_match_over(&swept));

    Match drawn = {.scores[1].shoves = 1};
    while (!is_match_over(&drawn))
        end_round(&drawn, DRAW);
    assert_int_equal(drawn.rounds, MOST_ROUNDS);
    Bout bout = duel_at(0);
    int seats[MOST_JELLIES];
    rank_seats(&drawn, &bout, seats);
    assert_int_equal(seats[0], 1);
}

static void bots_mostly_fall_by_shoves_and_seldom_draw(void **unused) {
    (void)unused;
    enum { BOUTS = 60 };
    int falls = 0;
    int shoved = 0;
    int draws = 0;
    float seconds = 0;
    for (uint32_t seed = 0; seed < BOUTS; seed++) {
        bool seats[MOST_JELLIES] = {0};
        fill_with_bots(&(Match){.crowded = seed % 2}, seats);
        Bout bout = bout_start(seats, seed);
        while (bout_winner(&bout) == UNDECIDED) {
            Controls controls[MOST_JELLIES];
            Effects effects[MOST_JELLIES];
            for (int seat = 0; seat < MOST_JELLIES; seat++)
                controls[seat] = bot_controls(&bout, seat);
            bout.island.age += JN_DT;
            bout_step(&bout, controls, effects);
            for (int seat = 0; seat < MOST_JELLIES; seat++) {
                falls += effects[seat].slipped;
                shoved += effects[seat].slipped && bout.jellies[seat].shover >= 0;
            }
        }
        draws += bout_winner(&bout) == DRAW;
        seconds += bout.island.age;
    }
    print_message("%d of %d falls were shoves; %d draws; %.1f s a round\n", shoved, falls, draws,
                  seconds / BOUTS);
    assert_true(2 * shoved > falls);
    assert_true(draws < BOUTS / 10);
    assert_true(seconds / BOUTS > 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_belongs_to_the_nearest_tile),
        cmocka_unit_test(every_tile_warns_and_the_middle_one_falls_last),
        cmocka_unit_test(a_longer_charge_shoves_further),
        cmocka_unit_test(a_hit_by_the_coast_wins_and_a_miss_there_loses),
        cmocka_unit_test(the_aiming_line_shows_where_a_miss_stops),
        cmocka_unit_test(jellies_in_one_place_part),
        cmocka_unit_test(bots_make_up_the_numbers),
        cmocka_unit_test(a_match_ends_on_wins_or_rounds_and_shoves_break_ties),
        cmocka_unit_test(bots_mostly_fall_by_shoves_and_seldom_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
