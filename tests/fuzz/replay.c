// A replay is opened, and its first ticks are played, checked and re-stamped.
#include "fuzz.h"
#include "keeper.h"

#include "run/run.h"

enum { MOST_TICKS = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = as_text(bytes, size);
    jn_run_desc desc = {.game = &keeper,
                        .build = "fuzz",
                        .replay_path = "fuzz.replay",
                        .replay_text = text,
                        .replay_size = size,
                        .restamp = size % 2,
                        .record = true};
    jn_run run;
    bool started = jn_start_run(&run, &desc);
    while (started && jn_is_replaying(&run) && jn_tick(run.scene) < MOST_TICKS)
        jn_advance_run(&run);
    if (!started && run.first_failure.bytes.count == 0) abort();
    jn_stop_run(&run);
    free(text);
    return 0;
}
