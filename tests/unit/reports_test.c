/// Nothing that fails is silent, and nothing that is said is cut mid-word.
#include "support.h"

#include "run/run.h"

#include <stdio.h>

JN_ENUM(Door, DOOR_SHUT, DOOR_OPEN);
JN_STRUCT(Noisy, (Door, door), (bool, lit), (bool, errs));

static void noisy_update(jn_scene *scene, jn_object self, Noisy *noisy) {
    if (!noisy->errs) return;
    jn_set_position(scene, self, (jn_vec3){2e6f + 100 * (float)jn_tick(scene), 0, 0});
    if (jn_tick(scene) == 150) jn_add_tag(scene, self, "two words");
}
JN_COMPONENT(Noisy, .update = noisy_update);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "it"), Noisy, .errs = jn_scene_seed(scene) == 2);
}

static const jn_game game = {.name = "noisy", .setup = setup};

static void keep_line(void *lines, const char *message) {
    jn_append(lines, "%s\n", message);
}

/// Plays a replay with that body to its end. The result lasts until the next call.
static const char *reports_of(const char *body) {
    static char said[32768];
    jn_string text = {0};
    jn_string lines = {0};
    jn_append(&text, "jounce-replay 1\ngame noisy\n%s", body);
    jn_run_desc desc = {.game = &game,
                        .replay_path = "test.replay",
                        .replay_text = jn_string_text(&text),
                        .replay_size = text.bytes.count,
                        .report = keep_line,
                        .context = &lines};
    jn_run run;
    assert_true(jn_start_run(&run, &desc));
    while (jn_is_replaying(&run))
        jn_advance_run(&run);
    jn_stop_run(&run);
    assert_int_equal(run.outcome, lines.bytes.count ? JN_FAILED : JN_PASSED);
    snprintf(said, sizeof said, "%s", jn_string_text(&lines));
    jn_string_free(&text);
    jn_string_free(&lines);
    return said;
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

TEST(a_storm_of_one_error_hides_no_other_and_no_divergence) {
    const char *said = reports_of("seed 2\n200 hash 0123456789abcdef\n200 end\n");
    assert_int_equal(count_of(said, "position.x is"), JN_MAX_ERRORS_OF_A_KIND);
    assert_int_equal(count_of(said, "JN_ERR_BAD_VALUE: jn_set_position: there have been 64 such"),
                     1);
    assert_contains(said, "a tag is one word");
    assert_contains(said, "diverged by tick 200");
    assert_contains(said, "Errors that were not shown: 136\n");
}

TEST(every_failed_expectation_is_reported) {
    jn_string body = {0};
    for (int tick = 1; tick <= 200; tick++)
        jn_append(&body, "%d expect it gone\n", tick);
    jn_append(&body, "200 end\n");
    assert_int_equal(count_of(reports_of(jn_string_text(&body)), "there is still"), 200);
    jn_string_free(&body);
}

TEST(a_value_that_the_field_cannot_have_passes_no_comparison) {
    assert_string_equal(
        reports_of("0 expect it Noisy.door != DOOR_OPEN\n0 expect it Noisy.door == door_shut\n0 "
                   "expect it Noisy.lit != 1\n0 expect scene == main\n0 end\n"),
        "");
    assert_contains(reports_of("0 expect it Noisy.door != DOOR_OPNE\n0 end\n"),
                    "test.replay:3: at tick 0, the expected value \"DOOR_OPNE\" is no Door; that "
                    "has: DOOR_SHUT, DOOR_OPEN");
    assert_contains(reports_of("0 expect it Noisy.lit != 2\n0 end\n"), "is not true or false");
    assert_contains(reports_of("0 expect scene != mian\n0 end\n"),
                    "is no scene; this game has: main");
}

TEST(a_long_list_of_names_ends_with_a_count_and_the_likely_one) {
    enum { COUNT = 64 };
    static char names[COUNT][JN_NAME_SIZE];
    static jn_action actions[COUNT + 1];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], JN_NAME_SIZE, "a_rather_long_name_for_action_%02d", i);
        actions[i].name = i == COUNT - 1 ? "crouch" : names[i];
    }
    jn_game wordy = {.name = "wordy", .setup = setup, .actions = actions};
    jn_scene *scene = start_fake(&wordy);
    jn_held(scene, "cruoch");
    assert_contains(jn_take_error(scene).message,
                    "a_rather_long_name_for_action_10 and 53 more; did you mean \"crouch\"?");
    finish(scene);
}

TEST(a_message_that_is_too_long_ends_at_a_word_and_says_so) {
    jn_scene *scene = start_fake(&empty_game);
    jn_string words = {0};
    for (int i = 0; i < 300; i++)
        jn_append(&words, "élan ");
    jn_reject_file(scene, "level.txt", 3, "%s", jn_string_text(&words));
    const char *message = jn_take_error(scene).message;
    assert_string_equal(message + strlen(message) - strlen(" élan ..."), " élan ...");
    jn_string_free(&words);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_storm_of_one_error_hides_no_other_and_no_divergence),
        cmocka_unit_test(every_failed_expectation_is_reported),
        cmocka_unit_test(a_value_that_the_field_cannot_have_passes_no_comparison),
        cmocka_unit_test(a_long_list_of_names_ends_with_a_count_and_the_likely_one),
        cmocka_unit_test(a_message_that_is_too_long_ends_at_a_word_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
