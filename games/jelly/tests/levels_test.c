/// Each level needs its idea, and more than one button. Run it from games/jelly.
#include <jounce/test.h>

#include "look/look.h"
#include "play/machines.h"

#include <cmocka.h>
#include <stdio.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static const struct {
    const char *name;
    const jn_component *mechanic;
} levels[] = {
    {"level-1", &Shuttle_component}, {"level-2", &Crate_component},
    {"level-3", &Door_component},    {"level-4", &Fan_component},
    {"level-5", &Brittle_component}, {"level-6", &Seesaw_component},
};
enum { MAX_REPLAY_BYTES = 1 << 18 };

/// Gives the scene the input of one of its level's replays, and returns whether that finished it.
static bool play_input(jn_scene *scene, const char *ending, void (*after_tick)(jn_scene *scene)) {
    static char text[MAX_REPLAY_BYTES];
    char path[64];
    snprintf(path, sizeof path, "replays/%s%s.replay", jn_scene_name(scene), ending);
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    jn_reader reader = {.text = text, .size = fread(text, 1, sizeof text, file)};
    fclose(file);

    while (jn_read_line(&reader)) {
        double tick;
        double value;
        if (jn_parse_number(reader.words[0], &tick)) continue;
        bool is_input = jn_word_is(reader.words[1], "input");
        while (jn_tick(scene) + is_input < tick) {
            jn_test_advance(scene, JN_DT);
            if (after_tick) after_tick(scene);
        }
        if (is_input && !jn_parse_number(reader.words[3], &value))
            jn_test_hold(scene, reader.words[2], (float)value);
    }
    assert_string_equal(jn_take_error(scene).message, "");
    return director_of(scene)->progress.finished;
}

static void watch_cube(jn_scene *scene) {
    jn_test_draw(scene);
    assert_true(jn_test_drew_object(scene, director_of(scene)->cube));
}

TEST(each_route_finishes_with_the_cube_in_view_throughout) {
    for (int i = 0; i < LEVEL_COUNT; i++) {
        jn_scene *scene = jn_test_start(jn_main_game, .scene = levels[i].name);
        assert_true(play_input(scene, "", watch_cube));
        jn_test_stop(scene);
    }
}

JN_STRUCT(Shown, (int32_t, ticks));
JN_COMPONENT(Shown);

static void time_signs(jn_scene *scene) {
    JN_EACH (scene, Shown, sign)
        jn_get(scene, sign, Shown)->ticks += jn_get(scene, sign, Trigger)->touching;
}

TEST(following_the_drops_leads_past_every_sign) {
    for (int i = 0; i < LEVEL_COUNT; i++) {
        jn_scene *scene = jn_test_start(jn_main_game, .scene = levels[i].name);
        JN_EACH (scene, Sign, sign)
            jn_add(scene, sign, Shown);
        assert_true(play_input(scene, "-all", time_signs));
        JN_EACH (scene, Sign, sign) {
            int32_t ticks = jn_get(scene, sign, Shown)->ticks;
            if (ticks < JN_TICKS_PER_SECOND / 2)
                fail_msg("\"%s\" shows for %d ticks", jn_get(scene, sign, Sign)->text, ticks);
        }
        jn_test_stop(scene);
    }
}

/// The things stay where they are, as solid as ever, and no longer work.
TEST(each_route_fails_without_its_levels_mechanic) {
    for (int i = 0; i < LEVEL_COUNT; i++) {
        jn_scene *scene = jn_test_start(jn_main_game, .scene = levels[i].name);
        jn_object object;
        while ((object = jn_next_with(scene, levels[i].mechanic, (jn_object){0})).id)
            jn_remove_component(scene, object, levels[i].mechanic);
        assert_false(play_input(scene, "", NULL));
        assert_true(jn_time(scene) >= 45);
        jn_test_stop(scene);
    }
}

TEST(holding_forward_and_jumping_finishes_no_level) {
    for (int i = 0; i < 2 * LEVEL_COUNT; i++) {
        jn_scene *scene = jn_test_start(jn_main_game, .scene = levels[i / 2].name);
        bool lets_go = i % 2;
        jn_test_hold(scene, "move_y", 1);
        for (int beat = 0; beat < 150; beat++) {
            jn_test_hold(scene, "jump", lets_go && beat % 2 ? 0 : 1);
            jn_test_advance(scene, 0.4f);
            assert_false(director_of(scene)->progress.finished);
        }
        assert_true(director_of(scene)->announced[EVENT_JUMP] > 0);
        jn_test_stop(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_finishes_with_the_cube_in_view_throughout),
        cmocka_unit_test(following_the_drops_leads_past_every_sign),
        cmocka_unit_test(each_route_fails_without_its_levels_mechanic),
        cmocka_unit_test(holding_forward_and_jumping_finishes_no_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
