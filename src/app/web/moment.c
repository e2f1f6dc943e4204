/// The C side of moment.js. Only development builds link it. The functions that read the moment
/// never allocate, since they may follow a crash that has used up or damaged the heap.
#include "adapters/web/development.h"
#include "adapters/web/files.h"
#include "app/dev/overlay.h"
#include "app/online.h"
#include "app/web/page.h"

#include <emscripten.h>

/// -1 if no run has started.
EMSCRIPTEN_KEEPALIVE int jn_moment_tick(void) {
    return jn_the_page.run ? (int)jn_tick(jn_the_page.run->scene) : -1;
}

EMSCRIPTEN_KEEPALIVE bool jn_moment_is_replaying(void) {
    return jn_is_replaying(jn_the_page.run);
}

/// Passes on the replay that is playing, or else the recording, which has no "end" line. Returns
/// its last tick, or -1 if there is neither.
EMSCRIPTEN_KEEPALIVE int jn_moment_pass_input(void) {
    const jn_run *run = jn_the_page.run;
    if (!run || jn_is_in_match(run)) return -1; // A match is taken up again from the relay.
    if (jn_is_replaying(run)) {
        jn_web_pass_text(NULL, run->replay.text, run->replay.size);
        return (int)run->replay.last_tick;
    }
    if (!jn_read_playable_text(&run->recording, jn_web_pass_text, NULL)) return -1;
    return (int)run->recording.playable_ticks;
}

EMSCRIPTEN_KEEPALIVE const char *jn_moment_overlay(void) {
    static char text[JN_OVERLAY_STATE_SIZE];
    text[0] = 0;
    if (jn_the_page.loop.devtools) jn_write_overlay_state(jn_the_page.loop.devtools, text);
    return text;
}

/// Sets up the replay's scene with the replay's save. Returns NULL, or why it does not fit.
EMSCRIPTEN_KEEPALIVE const char *jn_moment_start(const char *replay) {
    jn_web_fetch_all(&jn_game_bundle);
    return jn_start_page_run(replay, true);
}

/// moment.js has these numbers too.
typedef enum CatchUp { BEHIND, THERE, STOPPED } CatchUp;

/// Runs towards the tick, until a download holds it up or the page is due a turn.
EMSCRIPTEN_KEEPALIVE CatchUp jn_moment_catch_up(uint32_t tick) {
    const double longest_ms = 500;
    const jn_scene *scene = jn_the_page.run->scene;
    double deadline = emscripten_get_now() + longest_ms;
    while (jn_tick(scene) < tick) {
        uint32_t next = jn_tick(scene) + 1;
        jn_fast_forward(&jn_the_page.loop, next);
        if (scene->broken) return STOPPED;
        if (jn_tick(scene) < next || emscripten_get_now() > deadline) return BEHIND;
    }
    return THERE;
}

/// Returns NULL, as `callWithText` expects a string.
EMSCRIPTEN_KEEPALIVE const char *jn_moment_restore(const char *overlay, bool keeps_replaying) {
    jn_devtools *tools = jn_the_page.loop.devtools;
    if (!tools) return NULL;
    if (!keeps_replaying) jn_make_replay_the_future(&tools->timeline);
    jn_read_overlay_state(tools, overlay);
    return NULL;
}
