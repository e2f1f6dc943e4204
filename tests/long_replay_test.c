/// Playing a replay takes no memory that grows with its length. $JOUNCE_MINUTES sets that length.
#include "unit/support.h"

#include "adapters/files/files.h"
#include "run/run.h"

#include <malloc.h>
#include <stdlib.h>

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(the_heap_stays_flat) {
    enum { MINUTE = 60 * JN_TICKS_PER_SECOND };
    const char *minutes = getenv("JOUNCE_MINUTES");
    uint32_t ticks = MINUTE * (uint32_t)(minutes ? strtoul(minutes, NULL, 10) : 10);
    jn_run_desc desc = {.game = jn_main_game,
                        .scene = "level-1",
                        .physics = jn_real_physics(),
                        .files = jn_bundle_files(&jn_game_bundle),
                        .record = true,
                        .monkey = true};
    jn_run run;
    jn_string text = {0};
    assert_true(jn_start_run(&run, &desc));
    while (jn_tick(run.scene) < ticks)
        jn_advance_run(&run);
    jn_append_recording(&text, &run);
    jn_stop_run(&run);

    desc = (jn_run_desc){.game = desc.game,
                         .physics = desc.physics,
                         .files = desc.files,
                         .replay_path = "long",
                         .replay_text = jn_string_text(&text),
                         .replay_size = text.bytes.count};
    size_t before = heap_in_use();
    size_t peaks[2] = {0};
    assert_true(jn_start_run(&run, &desc));
    while (jn_is_replaying(&run)) {
        jn_advance_run(&run);
        size_t *peak = &peaks[jn_tick(run.scene) > ticks / 4];
        if (jn_tick(run.scene) % 10 == 0 && heap_in_use() - before > *peak)
            *peak = heap_in_use() - before;
    }
    print_message(
        "%u ticks, %u bytes of replay. Peak heap beyond it: %zu in the first quarter, %zu after.\n",
        ticks, text.bytes.count, peaks[0], peaks[1]);
    assert_int_equal(run.outcome, JN_PASSED);
    // A busier moment may come later, but one byte kept for each tick would be more than this.
    assert_true(peaks[1] < peaks[0] + ticks * 2 / 3);
    jn_stop_run(&run);
    jn_string_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_heap_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
