/// Replay format 2: seats, their names and their shared saves.
#include "support.h"

#include "run/run.h"

JN_STRUCT(Kit, (int32_t, hat));
JN_STRUCT(Profile, (Kit, kit), (int32_t, wins));
JN_STRUCT(Tally, (int32_t, jumps, 3), (int32_t, hats, 3), (char, guest, JN_PLAYER_NAME_SIZE));

static void tally_update(jn_scene *scene, jn_object self, Tally *tally) {
    (void)self;
    for (int seat = 0; seat < 3; seat++) {
        tally->jumps[seat] += jn_pressed_of(scene, seat, "jump");
        tally->hats[seat] = jn_seat_taken(scene, seat) ? jn_shared_save(scene, seat, Kit)->hat : -1;
    }
    strncpy(tally->guest, jn_seat_name(scene, 2), sizeof tally->guest - 1);
}
JN_COMPONENT(Tally, .update = tally_update);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "tally"), Tally);
}

static const Profile first_profile = {.kit.hat = 3};
JN_GAME(trio, .setup = setup, .players = 3,
        .save = JN_SAVE(Profile, .shared = "kit", .defaults = &first_profile));

#define HEADER "jounce-replay 2\ngame trio\n"

static void play(jn_run *run, const char *text) {
    jn_run_desc desc = {.game = &trio,
                        .replay_path = "a.replay",
                        .replay_text = text,
                        .replay_size = strlen(text),
                        .record = true};
    bool started = jn_start_run(run, &desc);
    while (started && jn_is_replaying(run))
        jn_advance_run(run);
}

TEST(what_a_person_writes_is_recorded_and_plays_alike) {
    jn_run first;
    play(&first, HEADER "players 2\n"
                        "2 input jump 1\n"
                        "3 seat 1 input jump 1\n"
                        "4 seat 2 join \"Zoë \\\"Z\\\" \\\\ #1\" 07000000\n"
                        "4 seat 2 input jump 1\n"
                        "4 expect tally Tally.hats[1] == 3\n"
                        "4 expect tally Tally.hats[2] == 7\n"
                        "5 seat 1 leave\n"
                        "5 expect tally Tally.hats[1] == -1\n"
                        "6 seat 1 join\n"
                        "7 seat 1 input jump 1\n"
                        "8 expect tally Tally.jumps[0] == 1\n"
                        "8 expect tally Tally.jumps[1] == 2\n"
                        "70 end\n");
    assert_string_equal(jn_string_text(&first.first_failure), "");
    assert_string_equal(jn_seat_name(first.scene, 2), "Zoë \"Z\" \\ #1");
    assert_string_equal(jn_seat_name(first.scene, 1), "Player 2");
    jn_string recorded = {0};
    jn_append_recording(&recorded, &first);
    assert_contains(jn_string_text(&recorded), "5 seat 1 leave\n");

    jn_run second;
    play(&second, jn_string_text(&recorded));
    assert_string_equal(jn_string_text(&second.first_failure), "");
    assert_int_equal(jn_hash(second.scene), jn_hash(first.scene));
    jn_string again = {0};
    jn_append_recording(&again, &second);
    assert_string_equal(jn_string_text(&again), jn_string_text(&recorded));
    jn_stop_run(&first);
    jn_stop_run(&second);
    jn_string_free(&recorded);
    jn_string_free(&again);
}

TEST(a_tests_players_are_in_its_replay) {
    jn_scene *scene = start_fake(&trio, .players = 2, .record = true);
    jn_test_tap_of(scene, 1, "jump");
    run_ticks(scene, 3);
    jn_test_set_seat(scene, 1, false);
    jn_test_set_seat(scene, 2, true);
    jn_test_hold_of(scene, 2, "move_x", -0.5f);
    run_ticks(scene, 3);
    jn_run run;
    play(&run, jn_test_replay_text(scene));
    assert_string_equal(jn_string_text(&run.first_failure), "");
    assert_int_equal(jn_hash(run.scene), jn_hash(scene));
    assert_near(jn_axis_of(run.scene, 2, "move_x"), -0.5, 0);
    jn_stop_run(&run);
    finish(scene);
}

TEST(format_1_plays_as_the_first_seat_alone) {
    jn_run run;
    play(&run, "jounce-replay 1\ngame trio\n"
               "2 input jump 1\n"
               "3 expect tally Tally.jumps[0] == 1\n"
               "3 expect tally Tally.hats[1] == -1\n"
               "3 end\n");
    assert_string_equal(jn_string_text(&run.first_failure), "");
    assert_int_equal(jn_tick(run.scene), 3);
    jn_stop_run(&run);
}

TEST(a_bad_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {HEADER "players 4\n0 end\n", "a.replay:3: the number of players 4 is beyond 3"},
        {HEADER "online yes\n0 end\n", "a.replay:3: \"online\" takes no value"},
        {HEADER "1 seat 3 join\n", "a.replay:3: there is no seat 3; this game's last is 2"},
        {HEADER "1 seat 1\n", "a.replay:3: expected \"TICK seat N input ACTION VALUE\""},
        {HEADER "1 seat 1 input jump 1\n", "a.replay:3: seat 1 is empty; first add a line such as"},
        {HEADER "1 seat 0 leave\n2 input jump 1\n", "a.replay:4: seat 0 is empty"},
        {HEADER "1 seat 1 join Big Al\n", "put a name with spaces in quotes"},
        {HEADER "1 seat 1 join abcdefghijklmnopqrstuvwxyz012345\n", "the name may have 31 bytes"},
        {HEADER "1 seat 1 jion\n", "a.replay:3: unknown word \"jion\"; did you mean \"join\"?"},
        {HEADER "1 seat 1 end\n", "a.replay:3: \"end\" takes no seat"},
        {HEADER "start 9\n8 end\n", "a.replay:4: the replay starts at tick 9"},
        {HEADER "bytes 7 ffff\n0 end\n", "a.replay:3: expected \"bytes OFFSET HEX\", within"},
        {HEADER "carried Score\n0 end\n", "a.replay:3: expected \"carried TYPE SIZE\""},
    };
    for (size_t i = 0; i < JN_LENGTH(cases); i++) {
        jn_run run;
        play(&run, cases[i][0]);
        assert_contains(jn_string_text(&run.first_failure), cases[i][1]);
        assert_int_equal(run.outcome, JN_BAD_INPUT);
        jn_stop_run(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_person_writes_is_recorded_and_plays_alike),
        cmocka_unit_test(a_tests_players_are_in_its_replay),
        cmocka_unit_test(format_1_plays_as_the_first_seat_alone),
        cmocka_unit_test(a_bad_line_is_named_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
