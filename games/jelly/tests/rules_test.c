/// The rules alone: no scene, no physics and no picture.
#include "rules/mass.h"
#include "rules/movement.h"
#include "rules/progress.h"
#include "rules/watchdog.h"

#include <cmocka.h>
#include <math.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static MassState with_drops(int placed, int collected) {
    MassState state = mass_start();
    for (int i = 0; i < placed; i++)
        state = mass_rule(state, (MassEvent){.kind = DROP_PLACED}).state;
    for (int id = 1; id <= collected; id++)
        state = mass_rule(state, (MassEvent){DROP_TOUCHED, (uint32_t)id}).state;
    return state;
}

TEST(a_drop_adds_mass_once) {
    MassResult first = mass_rule(with_drops(3, 0), (MassEvent){DROP_TOUCHED, 2});
    assert_int_equal(first.state.mass, 2);
    assert_int_equal(first.effects[0].kind, REMOVE_DROP);
    const uint32_t worthless[] = {2, 0, 99};
    for (int i = 0; i < 3; i++) {
        MassResult again = mass_rule(first.state, (MassEvent){DROP_TOUCHED, worthless[i]});
        assert_int_equal(again.state.mass, 2);
        assert_int_equal(again.effect_count, 0);
    }
}

TEST(a_hit_sheds_drops_with_new_ids_and_never_the_cube_itself) {
    MassResult hit = mass_rule(with_drops(5, 4), (MassEvent){.kind = CUBE_HIT});
    assert_int_equal(hit.state.mass, 5 - DROPS_SHED_PER_HIT);
    for (int i = 0; i < DROPS_SHED_PER_HIT; i++)
        assert_int_equal(hit.effects[i].id, 6 + i);
    hit = mass_rule(hit.state, (MassEvent){.kind = CUBE_HIT});
    assert_int_equal(hit.effect_count, 1);
    assert_int_equal(mass_rule(hit.state, (MassEvent){.kind = CUBE_HIT}).state.mass, BASE_MASS);
}

TEST(shedding_lets_go_of_one_drop_and_never_the_cube_itself) {
    MassResult shed = mass_rule(with_drops(3, 1), (MassEvent){.kind = CUBE_SHED});
    assert_true(shed.effect_count == 1 && shed.effects[0].kind == SHED_DROP);
    assert_int_equal(shed.state.mass, BASE_MASS);
    assert_int_equal(mass_rule(shed.state, (MassEvent){.kind = CUBE_SHED}).effect_count, 0);
}

TEST(mass_makes_the_cube_larger_and_its_jump_lower) {
    for (int32_t mass = BASE_MASS; mass < FULL_MASS; mass++) {
        assert_true(cube_size(mass + 1) > cube_size(mass));
        assert_true(jump_height(mass + 1) < jump_height(mass));
    }
    assert_float_equal(jump_height(60), HEAVY_JUMP_HEIGHT, 1e-6);
}

static MoveState after_ticks(MoveState state, MoveEvent event, int ticks) {
    for (int i = 0; i < ticks; i++)
        state = move_rule(state, event).state;
    return state;
}

static const MoveEvent standing = {.grounded = true, .mass = 1};
static const MoveEvent falling = {.velocity.y = -1, .mass = 1};
static const MoveEvent pressing = {
    .jump_pressed = true, .jump_held = true, .velocity.y = -1, .mass = 1};

TEST(a_late_jump_works_within_coyote_time_and_only_once) {
    MoveState on_ledge = after_ticks((MoveState){0}, standing, 1);
    MoveResult in_time = move_rule(after_ticks(on_ledge, falling, COYOTE_TICKS - 1), pressing);
    assert_true(in_time.jumped);
    assert_false(move_rule(after_ticks(on_ledge, falling, COYOTE_TICKS), pressing).jumped);
    assert_false(move_rule(move_rule(on_ledge, pressing).state, pressing).jumped);
}

TEST(an_early_press_is_kept_for_the_landing) {
    MoveState pressed = after_ticks((MoveState){0}, pressing, 1);
    assert_true(move_rule(after_ticks(pressed, falling, JUMP_BUFFER_TICKS - 1), standing).jumped);
    assert_false(move_rule(after_ticks(pressed, falling, JUMP_BUFFER_TICKS), standing).jumped);
}

static float height_reached(int ticks_held) {
    MoveState state = {0};
    MoveEvent event = {.grounded = true, .jump_pressed = true, .mass = 1};
    float height = 0;
    for (int tick = 0; tick == 0 || event.velocity.y > 0; tick++) {
        event.jump_held = tick < ticks_held;
        MoveResult result = move_rule(state, event);
        float loss = GRAVITY * result.gravity_scale * JN_DT;
        height += (result.velocity.y - loss / 2) * JN_DT;
        state = result.state;
        event = (MoveEvent){.velocity.y = result.velocity.y - loss, .mass = 1};
    }
    return height;
}

TEST(letting_go_cuts_a_jump_short) {
    assert_float_equal(height_reached(99), LIGHT_JUMP_HEIGHT, 0.02);
    assert_true(height_reached(1) < LIGHT_JUMP_HEIGHT / 2);
    assert_true(height_reached(10) > height_reached(1) + 0.5f);
}

TEST(a_hit_knocks_back_stuns_and_then_protects) {
    MoveEvent danger = {.in_danger = true, .away = {1, 0, 0}, .move_input = {-1, 0, 0}, .mass = 1};
    MoveResult hit = move_rule((MoveState){0}, danger);
    assert_true(hit.hit && hit.velocity.x > 0 && hit.velocity.y > 0);
    danger.velocity = hit.velocity;
    assert_float_equal(move_rule(hit.state, danger).velocity.x, KNOCKBACK_SPEED, 0);
    assert_false(move_rule(after_ticks(hit.state, danger, SAFE_TICKS - 1), danger).hit);
    assert_true(move_rule(after_ticks(hit.state, danger, SAFE_TICKS), danger).hit);
}

TEST(the_exit_wants_its_mass) {
    Progress state = progress_start((jn_vec3){0, 0, 0}, 5);
    assert_int_equal(progress_rule(state, (ProgressEvent){EXIT_TOUCHED, .mass = 4}).effect,
                     TURN_AWAY);
    ProgressResult done = progress_rule(state, (ProgressEvent){EXIT_TOUCHED, .mass = 5});
    assert_int_equal(done.effect, FINISH);
}

TEST(a_medal_goes_by_the_time_and_only_to_a_finished_level) {
    const MedalTimes times = {60, 90, 120};
    const int32_t ticks[] = {7206, 7200, 5400, 3600};
    for (int medal = NO_MEDAL; medal <= GOLD_MEDAL; medal++)
        assert_int_equal(medal_rule(times, (Progress){.ticks = ticks[medal], .finished = true}),
                         medal);
    // The clock shows 1:00.0 until 3606.
    assert_int_equal(medal_rule(times, (Progress){.ticks = 3605, .finished = true}), GOLD_MEDAL);
    assert_int_equal(medal_rule(times, (Progress){.ticks = 3606, .finished = true}), SILVER_MEDAL);
    assert_int_equal(medal_rule(times, (Progress){.ticks = 1}), NO_MEDAL);
    assert_int_equal(medal_rule((MedalTimes){0}, (Progress){.finished = true}), NO_MEDAL);
}

TEST(a_held_button_sheds_at_once_and_then_repeats) {
    MoveResult result =
        move_rule((MoveState){0}, (MoveEvent){.shed_pressed = true, .shed_held = true});
    assert_true(result.sheds);
    for (int tick = 1; tick <= SHED_DELAY_TICKS + SHED_REPEAT_TICKS; tick++) {
        result = move_rule(result.state, (MoveEvent){.shed_held = true});
        assert_int_equal(result.sheds,
                         tick == SHED_DELAY_TICKS || tick == SHED_DELAY_TICKS + SHED_REPEAT_TICKS);
    }
}

TEST(a_lost_cube_returns_to_the_last_checkpoint) {
    ProgressEvent flag = {CHECKPOINT_TOUCHED, 2, .point = {7, 0, 0}};
    ProgressResult raised = progress_rule(progress_start((jn_vec3){0, 0, 0}, 1), flag);
    assert_int_equal(raised.effect, RAISE_FLAG);
    assert_int_equal(progress_rule(raised.state, flag).effect, NO_EFFECT);
    ProgressResult lost = progress_rule(raised.state, (ProgressEvent){.kind = CUBE_LOST});
    assert_int_equal(lost.effect, RESPAWN);
    assert_float_equal(lost.state.respawn_point.x, 7, 0);
}

TEST(the_watchdog_knows_each_kind_of_trouble) {
    Watchdog state = watchdog_start(0);
    assert_int_equal(watchdog_rule(state, (WatchEvent){.position.y = 1 - FALL_DEPTH}).trouble,
                     NO_TROUBLE);
    assert_int_equal(watchdog_rule(state, (WatchEvent){.position.y = -1 - FALL_DEPTH}).trouble,
                     FELL);
    assert_int_equal(watchdog_rule(state, (WatchEvent){.position.x = NAN}).trouble, NOT_FINITE);
    assert_int_equal(watchdog_rule(state, (WatchEvent){.velocity.z = INFINITY}).trouble,
                     NOT_FINITE);
    assert_int_equal(watchdog_rule(state, (WatchEvent){.recovered = true}).trouble, NOT_FINITE);
    for (int tick = 1; tick <= 2 * STUCK_TICKS; tick++) {
        WatchResult result = watchdog_rule(state, (WatchEvent){.stuck = tick != STUCK_TICKS});
        assert_int_equal(result.trouble, tick == 2 * STUCK_TICKS ? TRAPPED : NO_TROUBLE);
        state = result.state;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_adds_mass_once),
        cmocka_unit_test(a_hit_sheds_drops_with_new_ids_and_never_the_cube_itself),
        cmocka_unit_test(shedding_lets_go_of_one_drop_and_never_the_cube_itself),
        cmocka_unit_test(mass_makes_the_cube_larger_and_its_jump_lower),
        cmocka_unit_test(a_late_jump_works_within_coyote_time_and_only_once),
        cmocka_unit_test(an_early_press_is_kept_for_the_landing),
        cmocka_unit_test(letting_go_cuts_a_jump_short),
        cmocka_unit_test(a_hit_knocks_back_stuns_and_then_protects),
        cmocka_unit_test(the_exit_wants_its_mass),
        cmocka_unit_test(a_medal_goes_by_the_time_and_only_to_a_finished_level),
        cmocka_unit_test(a_held_button_sheds_at_once_and_then_repeats),
        cmocka_unit_test(a_lost_cube_returns_to_the_last_checkpoint),
        cmocka_unit_test(the_watchdog_knows_each_kind_of_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
