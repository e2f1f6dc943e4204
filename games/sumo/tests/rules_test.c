// The rules are pure functions, so they need no scene.
#include "rules/moves.h"

#include <cmocka.h>

static const jn_vec3 east = {1, 0, 0};

static Step hold_for(Step step, Controls controls, float seconds) {
    for (int tick = 0; tick < (int)(seconds / JN_DT + 0.5f); tick++)
        step = take_step(step.stance, step.velocity, controls);
    return step;
}

static Step dash_after(float seconds) {
    Step charged = hold_for((Step){0}, (Controls){east, true}, seconds);
    return hold_for(charged, (Controls){0}, JN_DT);
}

static void a_jelly_walks_more_slowly_while_it_charges(void **unused) {
    (void)unused;
    assert_float_equal(hold_for((Step){0}, (Controls){east, false}, 1).velocity.x, WALK_SPEED,
                       1e-4);
    assert_float_equal(hold_for((Step){0}, (Controls){east, true}, 1).velocity.x, WALK_SPEED / 3,
                       1e-4);
}

static void a_longer_charge_makes_a_faster_dash_up_to_a_point(void **unused) {
    (void)unused;
    assert_true(dash_after(JN_DT).dashed);
    assert_float_equal(dash_after(JN_DT).velocity.x, WEAKEST_DASH, 0.2);
    assert_float_equal(dash_after(CHARGE_SECONDS).velocity.x, STRONGEST_DASH, 0.01);
    assert_float_equal(dash_after(5).velocity.x, STRONGEST_DASH, 0);
}

static void a_dash_cannot_be_steered_and_then_ends(void **unused) {
    (void)unused;
    Controls north = {.move = {0, 0, -1}};
    assert_float_equal(hold_for(dash_after(1), north, DASH_SECONDS / 2).velocity.z, 0, 0);
    assert_float_equal(hold_for(dash_after(1), north, 1).velocity.z, -WALK_SPEED, 1e-4);
}

static void a_bot_attacks_only_where_it_is_safe(void **unused) {
    (void)unused;
    jn_vec3 self = {4, 0, 0};
    jn_vec3 rival = {6, 0, 0};
    Controls bold = bot_controls((Stance){0}, self, rival, 5, 1);
    assert_true(bold.dash && bold.move.x == 1);
    assert_false(bot_controls((Stance){0}, self, rival, 5, -1).dash);
    Controls wary = bot_controls((Stance){0}, self, rival, 3, 1);
    assert_true(!wary.dash && wary.move.x == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jelly_walks_more_slowly_while_it_charges),
        cmocka_unit_test(a_longer_charge_makes_a_faster_dash_up_to_a_point),
        cmocka_unit_test(a_dash_cannot_be_steered_and_then_ends),
        cmocka_unit_test(a_bot_attacks_only_where_it_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
