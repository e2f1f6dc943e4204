/// A recording stays within what a replay may hold.
#include "support.h"

#include "run/run.h"

static void set_up(jn_scene *scene) {
    jn_spawn(scene);
}

static const jn_game game = {.name = "long", .setup = set_up};

/// Stands for a spool that is full of blank lines.
static bool read_filler(void *context, size_t offset, char *bytes, size_t size) {
    (void)context, (void)offset;
    memset(bytes, '\n', size);
    return true;
}

static void count_bytes(void *total, const char *bytes, size_t size) {
    (void)bytes;
    *(size_t *)total += size;
}

static void start_recording(jn_run *run) {
    jn_run_desc desc = {.game = &game, .monkey = true, .record = true, .hash_interval = 1};
    assert_true(jn_start_run(run, &desc));
}

TEST(it_stops_at_a_whole_tick_before_the_size_limit) {
    jn_run run;
    start_recording(&run);
    run.recording.spool.read = read_filler;
    run.recording.spooled = JN_MAX_REPLAY_BYTES - 2000;
    for (int tick = 0; tick < 200; tick++)
        jn_advance_run(&run);
    assert_string_equal(run.recording.cut_short, "a replay may have 256 MiB");
    uint32_t ticks = run.recording.playable_ticks;
    assert_int_in_range(ticks, 10, 100);
    size_t size = 0;
    assert_true(jn_read_playable_text(&run.recording, count_bytes, &size));
    size_t ending = strlen("100000000 hash 0123456789abcdef\n100000000 end\n");
    assert_int_in_range(size + ending, JN_MAX_REPLAY_BYTES - 500, JN_MAX_REPLAY_BYTES);

    // Without the filler, the rest plays.
    run.recording.playable_size -= run.recording.spooled;
    run.recording.spooled = 0;
    jn_string text = {0};
    jn_append_recording(&text, &run);
    jn_run again;
    jn_run_desc desc = {
        .game = &game, .replay_text = jn_string_text(&text), .replay_size = text.bytes.count};
    assert_true(jn_start_run(&again, &desc));
    while (jn_is_replaying(&again))
        jn_advance_run(&again);
    assert_int_equal(again.outcome, JN_PASSED);
    assert_int_equal(jn_tick(again.scene), ticks);
    jn_stop_run(&again);
    jn_string_free(&text);
    jn_stop_run(&run);
}

TEST(it_stops_at_the_last_tick_that_a_replay_may_have) {
    jn_run run;
    start_recording(&run);
    run.scene->sim.tick = JN_MAX_REPLAY_TICKS - 2;
    for (int tick = 0; tick < 5; tick++)
        jn_advance_run(&run);
    jn_string text = {0};
    jn_append_recording(&text, &run);
    jn_run again;
    jn_run_desc desc = {
        .game = &game, .replay_text = jn_string_text(&text), .replay_size = text.bytes.count};
    assert_true(jn_start_run(&again, &desc));
    assert_int_equal(again.replay.last_tick, JN_MAX_REPLAY_TICKS);
    assert_contains(run.recording.cut_short, "100000000 ticks");
    jn_stop_run(&again);
    jn_string_free(&text);
    jn_stop_run(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_at_a_whole_tick_before_the_size_limit),
        cmocka_unit_test(it_stops_at_the_last_tick_that_a_replay_may_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
