/// The replay format: what it accepts, what it refuses, and what it says.
#include "support.h"

#include "run/run.h"

JN_ENUM(Gait, STILL, WALKING);
JN_STRUCT(Walker, (int, jumps), (Gait, gait), (bool, moved), (char, motto, 8), (float, trail, 2));

static void walker_update(jn_scene *scene, jn_object self, Walker *walker) {
    float pace = jn_axis(scene, "move_x");
    jn_set_position(scene, self, jn_vec3_along(jn_position(scene, self), (jn_vec3){1, 0, 0}, pace));
    walker->jumps += jn_pressed(scene, "jump");
    walker->gait = pace == 0 ? STILL : WALKING;
    walker->moved |= pace != 0;
    walker->trail[1] = jn_pointer_ray(scene).origin.y;
    if (jn_pressed(scene, "fire")) jn_switch_scene(scene, "the end", 1);
}
JN_COMPONENT(Walker, .update = walker_update);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "my hero"), Walker, .motto = "onward");
}

static const jn_game game = {
    .name = "walk",
    .uses_pointer = true,
    .scenes = JN_SCENES({.name = "road", .setup = set_up}, {.name = "the end"}),
};

#define HEADER "jounce-replay 1\ngame walk\n"

static void play(jn_run *run, const char *text, bool restamp) {
    jn_run_desc desc = {.game = &game,
                        .build = "new",
                        .replay_path = "a.replay",
                        .replay_text = text,
                        .replay_size = strlen(text),
                        .restamp = restamp};
    bool started = jn_start_run(run, &desc);
    while (started && jn_is_replaying(run))
        jn_advance_run(run);
}

static void assert_plays(const char *text, jn_outcome outcome, const char *message) {
    jn_run run;
    play(&run, text, false);
    assert_contains(jn_string_text(&run.first_failure), message);
    if (outcome == JN_PASSED) assert_string_equal(jn_string_text(&run.first_failure), "");
    assert_int_equal(run.outcome, outcome);
    jn_stop_run(&run);
}

TEST(a_person_can_write_one) {
    assert_plays(
        "\xef\xbb\xbfJounce-Replay 1\r\n# A walk.\r\n\r\nGAME\tWalk\r\nscene road\r\n"
        "0 expect \"my hero\" Walker.moved == false\r\n"
        "3 expect \"my hero\" position.x == 0.1  # inputs apply first, wherever they stand\r\n"
        "3 INPUT Move_X 0.1\r\n"
        "5 pointer 0 2.5 0 0 0 -1\r\n"
        "12 expect \"my hero\" position.x == 1 within 1e-3\r\n"
        "12 expect \"my hero\" walker.gait == WALKING\r\n"
        "12 expect \"my hero\" Walker.motto != backward\r\n"
        "12 expect \"my hero\" Walker.trail[1] >= 2.5\r\n"
        "12 expect \"my hero\" Walker.jumps < 1\r\n"
        "12 expect \"my hero\" exists\r\n"
        "13 input fire 1\r\n"
        "13 expect scene == \"the end\"\r\n"
        "13 expect \"my hero\" gone\r\n"
        "20 end",
        JN_PASSED, "");
}

TEST(a_failed_expectation_says_what_it_found) {
    const char *const cases[][2] = {
        {"9 expect \"my hero\" Walker.jumps == 2",
         "a.replay:3: at tick 9, expected my hero Walker.jumps == 2, but it is 0"},
        {"9 expect \"my hero\" Walker.jumps > 0", "but it is 0"},
        {"9 expect \"my hero\" Walker.gait == WALKING", "but it is \"STILL\""},
        {"9 expect \"my hero\" Walker.moved == true", "but it is false"},
        {"9 expect \"my hero\" position.x == 0.2 within 0.1", "but it is 0"},
        {"9 expect \"my hero\" jumps == 0", "no field jumps; did you mean Walker.jumps?"},
        {"9 expect \"my hero\" position.x == 0,5", "comma"},
        {"9 expect \"my hero\" gone", "there is still an object"},
        {"9 expect villain position.x == 0", "there is no object named \"villain\""},
    };
    for (size_t i = 0; i < JN_LENGTH(cases); i++) {
        jn_string text = {0};
        jn_append(&text, HEADER "%s\n9 end\n", cases[i][0]);
        assert_plays(jn_string_text(&text), JN_FAILED, cases[i][1]);
        jn_string_free(&text);
    }
}

TEST(a_bad_file_gets_its_line_and_cause) {
    const char *const cases[][2] = {
        {"", "a.replay:1: this is not a replay"},
        {"jounce-replay 3\n", "a.replay:1: this is a version 3 replay"},
        {"jounce-replay 1\n\ngame chess\n0 end\n",
         "a.replay:3: this replay is for the game \"chess\""},
        {"jounce-replay 1\n0 end\n", "a.replay:2: the header needs a line \"game walk\""},
        {HEADER "scene moon\n0 end\n",
         "a.replay:3: unknown scene \"moon\"; this game has: road, the end"},
        {HEADER "sead 4\n0 end\n", "a.replay:3: unknown word \"sead\"; did you mean \"seed\"?"},
        {HEADER "seed 1\nseed 2\n0 end\n", "a.replay:4: \"seed\" is given twice"},
        {HEADER "5 input jump 1\n", "a.replay:3: the replay is cut short"},
        {HEADER "5 hash 0123", "a.replay:3: the hash \"0123\" is not 16 hexadecimal digits; the "
                               "file seems to be cut short"},
        {HEADER "5 input fly 1\n9 end\n",
         "a.replay:3: unknown action \"fly\"; this game has: move_x"},
        {HEADER "5 input jump 1\n4 input jump 0\n9 end\n",
         "a.replay:4: out of order: tick 4 comes after tick 5"},
        {HEADER "5 input jump 99\n9 end\n", "a.replay:3: the value 99 is beyond 32"},
        {HEADER "0 input jump 1\n9 end\n", "a.replay:3: input begins at tick 1"},
        {HEADER "-5 end\n", "a.replay:3: the tick -5 is not a whole number"},
        {HEADER "999999999999 end\n", "a.replay:3: the tick 999999999999 is beyond 100000000"},
        {HEADER "5 expect hero x ~ 1\n9 end\n", "a.replay:3: \"~\" is not one of"},
        {HEADER "5 end\n6 input jump 1\n", "a.replay:4: there is more after"},
        {HEADER "5 end\n\xff\n", "a.replay:4: the text is not UTF-8"},
    };
    for (size_t i = 0; i < JN_LENGTH(cases); i++)
        assert_plays(cases[i][0], JN_BAD_INPUT, cases[i][1]);
}

static void record_monkey(jn_string *text, const char *build, uint32_t seed) {
    jn_run run;
    jn_run_desc desc = {
        .game = &game, .build = build, .record = true, .monkey = true, .monkey_seed = seed};
    assert_true(jn_start_run(&run, &desc));
    for (int tick = 0; tick < 200; tick++)
        jn_advance_run(&run);
    assert_string_equal(jn_scene_name(run.scene), "the end");
    jn_append_recording(text, &run);
    jn_stop_run(&run);
}

TEST(a_recording_plays_across_a_switch_and_no_truncation_of_it_does) {
    jn_string text = {0};
    record_monkey(&text, "new", 7);
    assert_contains(jn_string_text(&text), " pointer ");
    assert_plays(jn_string_text(&text), JN_PASSED, "");
    for (size_t size = text.bytes.count - 2; size > 0; size--) {
        jn_string_truncate(&text, size);
        assert_plays(jn_string_text(&text), JN_BAD_INPUT, "a.replay:");
    }
    jn_string_free(&text);
}

TEST(divergence_names_the_first_bad_checkpoint_and_another_build) {
    const char *const builds[] = {"new", "old"};
    for (int i = 0; i < 2; i++) {
        jn_string text = {0};
        record_monkey(&text, builds[i], 7);
        assert_plays(jn_string_text(&text), JN_PASSED, "");
        const char *const spoiled[] = {"\n120 hash ", "\n180 hash "};
        for (int k = 0; k < 2; k++) {
            char *digit = strstr(text.bytes.items, spoiled[k]) + strlen(spoiled[k]);
            *digit = *digit == '0' ? '1' : '0';
        }
        jn_run run;
        play(&run, jn_string_text(&text), false);
        assert_int_equal(run.outcome, JN_FAILED);
        assert_int_equal(jn_tick(run.scene), 200);
        assert_contains(jn_string_text(&run.first_failure), "diverged by tick 120");
        assert_contains(jn_string_text(&run.first_failure), "last matched at tick 60");
        assert_int_equal(
            strstr(jn_string_text(&run.first_failure), "from another build (old;") != NULL, i == 1);
        jn_stop_run(&run);
        jn_string_free(&text);
    }
}

TEST(restamping_renews_the_hashes_and_keeps_every_other_byte) {
    jn_run run;
    play(&run,
         "jounce-replay 1\r\ngame walk\r\n  build old # mine\r\n\r\n2 input jump 1\r\n"
         "5\thash 0000000000000000  # here\r\n# last\r\n9 end\r\n# after",
         true);
    assert_int_equal(run.outcome, JN_PASSED);
    char *text = run.restamper.text.bytes.items;
    assert_plays(text, JN_PASSED, "");
    for (char *hash = text; (hash = strstr(hash, "hash ")); hash += 5)
        memset(hash + 5, '?', 16);
    assert_string_equal(
        text, "jounce-replay 1\r\ngame walk\r\n  build new # mine\r\n\r\n2 input jump 1\r\n"
              "5\thash ????????????????  # here\r\n# last\r\n9 hash ????????????????\r\n9 end\r\n# "
              "after");
    jn_stop_run(&run);

    play(&run, HEADER "0 end\n", true);
    assert_contains(jn_string_text(&run.restamper.text), HEADER "build new\n0 hash ");
    jn_stop_run(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_person_can_write_one),
        cmocka_unit_test(a_failed_expectation_says_what_it_found),
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause),
        cmocka_unit_test(a_recording_plays_across_a_switch_and_no_truncation_of_it_does),
        cmocka_unit_test(divergence_names_the_first_bad_checkpoint_and_another_build),
        cmocka_unit_test(restamping_renews_the_hashes_and_keeps_every_other_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
