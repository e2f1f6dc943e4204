/// Random play in each level, for 20 seconds or $JOUNCE_MINUTES. A monkey seldom gets past the
/// first gap, so every few seconds this one is set down at some drop, flag or hazard.
#include <jounce/test.h>

#include "play/machines.h"

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

enum { MINUTE = 60 * JN_TICKS_PER_SECOND, VISIT_TICKS = 240 };

typedef struct Monkey {
    uint32_t random;
    int stuck_ticks;
    int32_t events[EVENT_KIND_COUNT];
} Monkey;

static int roll(Monkey *monkey, int sides) {
    monkey->random = monkey->random * 1664525 + 1013904223;
    return (int)((monkey->random >> 8) % (uint32_t)sides);
}

static void press_at_random(jn_scene *scene, Monkey *monkey) {
    static const char *const sticks[] = {"move_x", "move_y", "look_x"};
    for (int i = 0; i < 3; i++) {
        if (roll(monkey, 30) == 0) jn_test_hold(scene, sticks[i], (float)(roll(monkey, 5) - 2) / 2);
    }
    if (roll(monkey, 15) == 0) jn_test_hold(scene, "jump", (float)roll(monkey, 2));
    if (roll(monkey, 30) == 0) jn_test_hold(scene, "shed", roll(monkey, 8) == 0 ? 1.0f : 0.0f);
}

static void visit_at_random(jn_scene *scene, Monkey *monkey) {
    jn_object chosen = {0};
    int seen = 0;
    JN_EACH (scene, Trigger, object) {
        if (roll(monkey, ++seen) == 0) chosen = object;
    }
    put_cube_at(scene, director_of(scene)->cube, jn_position(scene, chosen));
}

static bool is_finite(jn_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static void check_tick(jn_scene *scene, Monkey *monkey) {
    const Director *director = director_of(scene);
    assert_string_equal(jn_take_error(scene).message, "");
    int32_t drops_in_world = 0;
    JN_EACH (scene, jn_rigid_body, object) {
        const jn_rigid_body *body = jn_get(scene, object, jn_rigid_body);
        const Trigger *trigger = jn_get(scene, object, Trigger);
        assert_true(is_finite(jn_position(scene, object)) && is_finite(body->velocity));
        assert_false(body->recovered);
        drops_in_world += trigger && trigger->kind == TRIGGER_DROP;
    }
    assert_int_equal(director->drops.mass + drops_in_world, BASE_MASS + director->drops.drop_count);
    assert_true(jn_position(scene, director->cube).y >= director->watchdog.floor);
    monkey->stuck_ticks =
        jn_get(scene, director->cube, jn_character)->stuck ? monkey->stuck_ticks + 1 : 0;
    assert_true(monkey->stuck_ticks <= STUCK_TICKS);
}

/// Whatever the monkey has done, a fall gives the cube back all that it has let go of.
static void check_that_a_fall_restores_all(jn_scene *scene) {
    jn_snapshot *before = jn_create_snapshot(scene);
    static const char *const actions[] = {"move_x", "move_y", "jump", "shed"};
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        jn_test_hold(scene, actions[i], 0);
    const Director *director = director_of(scene);
    put_cube_at(scene, director->cube, (jn_vec3){0, director->watchdog.floor - 5, 0});
    jn_test_advance(scene, 1);
    assert_false(jn_alive(scene, jn_find_with(scene, Stray)));
    jn_restore(scene, before);
    jn_destroy_snapshot(before);
}

/// Plays until the level is finished or the ticks run out, and returns how many it used.
static uint32_t play_once(const char *level, Monkey *monkey, uint32_t ticks) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = level);
    while (jn_tick(scene) < ticks && !director_of(scene)->progress.finished) {
        if (jn_tick(scene) % VISIT_TICKS == VISIT_TICKS - 1) {
            check_that_a_fall_restores_all(scene);
            visit_at_random(scene, monkey);
        }
        press_at_random(scene, monkey);
        jn_test_advance(scene, JN_DT);
        check_tick(scene, monkey);
    }
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
        monkey->events[kind] += director_of(scene)->announced[kind];
    uint32_t used = jn_tick(scene);
    jn_test_stop(scene);
    return used;
}

TEST(random_play_breaks_nothing) {
    const char *minutes = getenv("JOUNCE_MINUTES");
    uint32_t ticks = minutes ? MINUTE * (uint32_t)strtoul(minutes, NULL, 10) : MINUTE / 3;
    for (uint32_t number = 1; number <= LEVEL_COUNT; number++) {
        char level[16];
        snprintf(level, sizeof level, "level-%u", number);
        Monkey monkey = {.random = number};
        for (uint32_t left = ticks; left > 0;)
            left -= play_once(level, &monkey, left);
        const int32_t *events = monkey.events;
        print_message("%s, %u s: %d pickups, %d sheds, %d hits, %d respawns, %d finishes\n", level,
                      ticks / JN_TICKS_PER_SECOND, events[EVENT_COLLECT], events[EVENT_SHED],
                      events[EVENT_HURT], events[EVENT_RESPAWN], events[EVENT_FINISH]);
        assert_true(events[EVENT_COLLECT] > 0 && events[EVENT_JUMP] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_play_breaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
