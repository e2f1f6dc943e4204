/// Ends a game that is stuck in a loop, which would otherwise freeze the author's tab. For the
/// development page, the compiler puts a call to this file in each basic block of the game's code.
#include "adapters/web/development.h"
#include "app/web/page.h"
#include "sim/loads/assets.h"
#include "view/present.h"

#include <emscripten.h>
#include <string.h>

enum { BLOCKS_PER_CHECK = 512 };

static const double longest_ms = 4000;
/// No more than this counts between two checks, so that a stop in a debugger is no endless loop.
static const double longest_gap_ms = 250;

/// Some part of this changes with each setup, tick, frame and step of a load.
typedef struct Progress {
    uint32_t runs, tick, frame, loads_done, load_steps;
} Progress;

static Progress current_progress(void) {
    Progress progress = {.runs = jn_the_page.runs_started};
    if (!jn_the_page.run) return progress;
    const jn_scene *scene = jn_the_page.run->scene;
    progress.tick = scene->sim.tick;
    progress.frame = jn_stage_of(scene)->frame_number;
    progress.loads_done = jn_loads_of(&scene->sim)->own_done;
    progress.load_steps = jn_loads_of(&scene->sim)->slices;
    return progress;
}

__attribute__((noinline)) static void check_for_endless_loop(void) {
    static Progress last_progress;
    static double last_check;
    static double stuck_ms;
    Progress progress = current_progress();
    if (memcmp(&progress, &last_progress, sizeof progress) != 0) {
        last_progress = progress;
        last_check = -1;
        stuck_ms = 0;
        return;
    }
    double now = emscripten_get_now();
    if (last_check >= 0)
        stuck_ms += now - last_check < longest_gap_ms ? now - last_check : longest_gap_ms;
    last_check = now;
    if (stuck_ms < longest_ms) return;
    stuck_ms = 0;
    jn_web_trap("it seems to be in an endless loop, since one setup, tick or frame has run for 4 "
                "seconds. Look for a loop whose condition never changes; work that does take so "
                "long belongs in jn_add_load.");
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses the name.
EMSCRIPTEN_KEEPALIVE void __sanitizer_cov_trace_pc(void) {
    static uint32_t blocks;
    if (++blocks % BLOCKS_PER_CHECK == 0) check_for_endless_loop();
}
