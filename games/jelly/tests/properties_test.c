/// What holds for the rules under any run of events. Each seed makes a different run.
#include "rules/machines.h"
#include "rules/mass.h"
#include "rules/progress.h"

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

enum { SEEDS = 100, STEPS = 1000, MAX_IDS = MAX_DROPS + 1 + STEPS * DROPS_SHED_PER_HIT };

static int32_t roll(uint32_t *random, int32_t sides) {
    *random = *random * 1664525 + 1013904223;
    return (int32_t)((*random >> 8) % (uint32_t)sides);
}

/// The world as the effects alone would make it, to hold the state against.
typedef struct World {
    MassState state;
    bool lying[MAX_IDS];
    bool ever_seen[MAX_IDS];
    int32_t lying_count;
    int32_t collected;
} World;

static void apply(World *world, MassEvent event) {
    MassResult result = mass_rule(world->state, event);
    bool collects = event.kind == DROP_TOUCHED && world->lying[event.id];
    assert_int_equal(result.state.mass > world->state.mass, collects);
    world->collected += collects;
    world->state = result.state;
    for (int i = 0; i < result.effect_count; i++) {
        uint32_t id = result.effects[i].id;
        bool appears = result.effects[i].kind != REMOVE_DROP;
        assert_true(appears ? !world->ever_seen[id] : world->lying[id]);
        world->lying[id] = appears;
        world->ever_seen[id] = true;
        world->lying_count += appears ? 1 : -1;
    }
}

/// Half of the ids are of drops that lie in the world, and the rest are any that ever did.
static MassEvent random_mass_event(uint32_t *random, const MassState *state) {
    const MassEvent kinds[] = {{.kind = CUBE_HIT}, {.kind = CUBE_SHED}, {.kind = DROP_LOST}};
    int32_t choice = roll(random, 16);
    MassEvent event = choice < 3 ? kinds[choice] : (MassEvent){.kind = DROP_TOUCHED};
    bool current = roll(random, 2) == 0;
    event.id = current ? state->drops[roll(random, state->drop_count)]
                       : (uint32_t)roll(random, (int32_t)state->last_id + 1);
    return event;
}

TEST(mass_is_conserved_stays_in_range_and_no_drop_counts_twice) {
    static World world;
    int32_t collected = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t random = seed;
        int32_t placed = 1 + (int32_t)(seed % (MAX_DROPS + 1));
        int32_t drops = placed < MAX_DROPS ? placed : MAX_DROPS;
        world = (World){.state = mass_start()};
        for (int i = 0; i < placed; i++)
            apply(&world, (MassEvent){.kind = DROP_PLACED});
        for (int step = 0; step < STEPS; step++) {
            apply(&world, random_mass_event(&random, &world.state));
            assert_int_equal(world.state.mass + world.lying_count, BASE_MASS + drops);
            assert_true(world.state.mass >= BASE_MASS && world.state.mass <= BASE_MASS + drops);
        }
        collected += world.collected;
    }
    assert_true(collected > SEEDS * STEPS / 10);
}

TEST(a_level_finishes_once_and_its_result_never_changes) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t random = seed;
        Progress state = progress_start((jn_vec3){0, 0, 0}, 19);
        int finishes = 0;
        int bonuses = 0;
        for (int step = 0; step < STEPS; step++) {
            ProgressEvent event = {.kind = roll(&random, BONUS_TOUCHED + 1)};
            event.checkpoint = roll(&random, 4);
            event.mass = 1 + roll(&random, 20);
            ProgressResult result = progress_rule(state, event);
            if (state.finished) {
                assert_true(result.state.finished && result.state.ticks == state.ticks);
                assert_true(result.state.has_bonus == state.has_bonus &&
                            result.state.hits == state.hits);
            }
            if (result.effect == FINISH)
                assert_true(event.kind == EXIT_TOUCHED && event.mass >= 19);
            finishes += result.effect == FINISH;
            bonuses += result.effect == TAKE_BONUS;
            state = result.state;
        }
        assert_int_equal(finishes, 1);
        assert_int_equal(bonuses, state.has_bonus);
    }
}

TEST(a_door_never_shuts_behind_the_cube_or_opens_by_itself) {
    int passes = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t random = seed;
        DoorState state = {0};
        bool passed = false;
        for (int step = 0; step < STEPS; step++) {
            DoorEvent event = {.all_plates_down = roll(&random, 3) == 0};
            event.cube_in_doorway = roll(&random, 200) == 0;
            passed = passed || (event.cube_in_doorway && state.openness > 0);
            DoorState next = door_rule(state, event).state;
            assert_true(next.openness >= 0 && next.openness <= 1);
            if (passed) assert_true(next.openness >= state.openness);
            if (!passed && !event.all_plates_down) assert_true(next.openness <= state.openness);
            state = next;
        }
        passes += passed;
    }
    assert_true(passes > SEEDS / 2);
}

TEST(a_brittle_floor_breaks_only_under_its_mass_and_never_mends_round_the_cube) {
    int mends = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t random = seed;
        BrittleState state = {0};
        for (int step = 0; step < STEPS; step++) {
            BrittleEvent event = {.load = roll(&random, 7), .breaking_mass = 5};
            event.obstructed = roll(&random, 4) != 0;
            BrittleState next = brittle_rule(state, event);
            if (state.phase == BRITTLE_WHOLE)
                assert_int_equal(next.phase != BRITTLE_WHOLE, event.load >= 5);
            bool mended = state.phase != BRITTLE_WHOLE && next.phase == BRITTLE_WHOLE;
            assert_false(mended && event.obstructed);
            mends += mended;
            state = next;
        }
    }
    assert_true(mends >= SEEDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_is_conserved_stays_in_range_and_no_drop_counts_twice),
        cmocka_unit_test(a_level_finishes_once_and_its_result_never_changes),
        cmocka_unit_test(a_door_never_shuts_behind_the_cube_or_opens_by_itself),
        cmocka_unit_test(a_brittle_floor_breaks_only_under_its_mass_and_never_mends_round_the_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
