/// The C side of `window.__jounce`. Only development builds link it.
#include "adapters/web/files.h"
#include "app/devtools.h"
#include "app/online.h"
#include "app/web/page.h"
#include "sim/loads/assets.h"
#include "sim/state/dump.h"
#include "view/audio/mixer.h"
#include "view/controls/controls.h"
#include "view/present.h"
#include "view/ui/widgets.h"

#include <emscripten.h>
#include <emscripten/heap.h>
#include <inttypes.h>
#include <malloc.h>
#include <string.h>

static jn_string *new_answer(void) {
    jn_string_truncate(&jn_the_page.answer, 0);
    return &jn_the_page.answer;
}

/// To be called after each frame. Once it is true, no call below can be held up by a download, and
/// no loading screen that waited for one is in the way of a press.
EMSCRIPTEN_KEEPALIVE bool jn_hook_fetch_assets(void) {
    if (!jn_web_fetch_all(&jn_game_bundle)) return false;
    jn_scene *scene = jn_the_page.run->scene;
    bool frame_lacked_files = jn_loads_of(&scene->sim)->files_may_be_pending;
    jn_load_all_files(scene);
    return !frame_lacked_files;
}

/// For the engine's own tests of memory, since rewinding keeps snapshots and their assets.
EMSCRIPTEN_KEEPALIVE void jn_hook_drop_overlay(void) {
    jn_destroy_devtools(jn_the_page.loop.devtools);
    jn_the_page.loop.devtools = NULL;
}

EMSCRIPTEN_KEEPALIVE void jn_hook_pause(int paused) {
    jn_the_page.loop.paused = paused != 0;
}

/// `live` carries out the ticks' saves, sounds and particles.
static void run_up_to(double tick, bool live) {
    jn_main_loop *loop = &jn_the_page.loop;
    const jn_scene *scene = loop->run->scene;
    if (jn_is_in_match(loop->run)) return;
    uint32_t first = jn_tick(scene);
    loop->paused = true;
    uint32_t last = tick < JN_MAX_REPLAY_TICKS ? (uint32_t)(tick + 0.5) : JN_MAX_REPLAY_TICKS;
    while (live && jn_tick(scene) < last && !scene->broken)
        jn_advance_main_loop(loop);
    jn_fast_forward(loop, last);
    // The camera cuts, so that the picture does not depend on how the ticks were split up.
    jn_cut_cameras(jn_stage_of(scene));
    jn_draw_still(loop, (double)(jn_tick(scene) - first) * JN_DT);
    if (loop->after_frame) loop->after_frame(loop, 0);
    if (loop->flush_save) loop->flush_save(loop);
}

EMSCRIPTEN_KEEPALIVE void jn_hook_advance(double seconds) {
    run_up_to(jn_tick(jn_the_page.run->scene) + seconds * JN_TICKS_PER_SECOND, true);
}

EMSCRIPTEN_KEEPALIVE const char *jn_hook_input(const char *action, double value) {
    jn_scene *scene = jn_the_page.run->scene;
    int index = jn_find_action(scene, action);
    if (index >= 0) {
        jn_feed_action(scene, index, value);
        return NULL;
    }
    jn_string *answer = new_answer();
    jn_append(answer, "there is no action \"%s\"; this game has: ", action);
    jn_list_actions(scene, answer);
    return jn_string_text(answer);
}

EMSCRIPTEN_KEEPALIVE const char *jn_hook_state(void) {
    jn_string *answer = new_answer();
    jn_append_state_json(answer, jn_the_page.run->scene);
    return jn_string_text(answer);
}

EMSCRIPTEN_KEEPALIVE const char *jn_hook_replay(const char *text) {
    const char *problem = jn_start_page_run(text, false);
    const jn_run *run = jn_the_page.run;
    if (!problem) run_up_to(run->replay.last_tick, false);
    const char *message = problem ? problem : jn_string_text(&run->first_failure);

    jn_string answer = {0};
    jn_append(&answer, "{\"ok\": %s, \"tick\": %u, \"hash\": \"%016" PRIx64 "\", \"message\": ",
              !problem && run->outcome == JN_PASSED ? "true" : "false", jn_tick(run->scene),
              jn_hash(run->scene));
    jn_append_json_string(&answer, message, strlen(message));
    jn_append(&answer, "}");
    jn_string_free(&jn_the_page.answer);
    jn_the_page.answer = answer;
    return jn_string_text(&jn_the_page.answer);
}

EMSCRIPTEN_KEEPALIVE const char *jn_hook_recording(void) {
    jn_string *answer = new_answer();
    jn_append_recording(answer, jn_the_page.run);
    return jn_string_text(answer);
}

static void append_room(jn_string *out, const jn_client *client) {
    static const char *const states[] = {"offline", "connecting", "waiting", "playing",
                                         "disconnected"};
    const jn_relay_link *link = &client->link;
    const jn_match *match = &client->match;
    int players = 0;
    for (int seat = 0; seat < JN_MAX_PLAYERS; seat++)
        players += link->seats[seat].taken;
    jn_append(
        out,
        ", \"room\": {\"state\": \"%s\", \"code\": \"%s\", \"players\": %d, \"spectators\": %u, "
        "\"seat\": %d, \"confirmed\": %u, \"rollbacks\": %u, \"stalled_ticks\": %u, "
        "\"input_delay\": %u, \"ping\": %.0f, \"datagrams\": %s, \"notice\": ",
        states[client->state], link->code, players, link->spectators,
        jn_presentation_of(client->desc.run->scene)->local_seats[0], match->confirmed.tick,
        match->stats.rollbacks, match->stats.stalled_ticks, link->timing.delay,
        link->timing.round_trip * 1000, link->now < link->datagrams_until ? "true" : "false");
    jn_append_json_string(out, client->notice, strlen(client->notice));
    jn_append(out, "}");
}

EMSCRIPTEN_KEEPALIVE const char *jn_hook_stats(void) {
    const jn_main_loop *loop = &jn_the_page.loop;
    const jn_scene *scene = loop->run->scene;
    size_t heap = mallinfo().uordblks;
    jn_render_stats stats = loop->renderer.stats(loop->renderer.context);
    jn_string *answer = new_answer();
    jn_append(answer,
              "{\"quality\": \"%s\", \"draw_calls\": %u, \"triangles\": %u, \"gl_objects\": %u, "
              "\"width\": %d, \"height\": %d, \"frames\": %u, \"errors\": %u, "
              "\"voices\": %u, \"heap_bytes\": %zu, \"memory_bytes\": %zu, "
              "\"world_width\": %d, \"world_height\": %d, \"shaders_compiling\": %u",
              stats.quality, stats.draw_calls, stats.triangles, stats.resources, loop->width,
              loop->height, jn_stage_of(scene)->frame_number, scene->errors.count,
              jn_count_voices(scene), heap, emscripten_get_heap_size(), stats.world_width,
              stats.world_height, stats.compiling);
    if (jn_client_of(loop->run)) append_room(answer, jn_client_of(loop->run));
    jn_append(answer, "}");
    return jn_string_text(answer);
}

/// An entry of a list, with its centre as shares of the picture.
static void append_spot(jn_string *out, const jn_hud *hud, const char *label, jn_vec2 center) {
    jn_append(out, "%s{\"label\": ", out->bytes.count > 0 ? ", " : "");
    jn_append_json_string(out, label, strlen(label));
    jn_append(out, ", \"x\": %g, \"y\": %g}", center.x / hud->size.x, center.y / hud->size.y);
}

static void append_targets(jn_string *out, const jn_scene *scene) {
    const jn_hud *hud = jn_hud_of(scene);
    const jn_touch *touch = &jn_controls_of(scene)->touch;
    for (uint32_t i = 0; hud->widgets && i < hud->widgets->shown.count; i++) {
        const jn_widget *widget = &hud->widgets->shown.items[i];
        append_spot(out, hud, widget->label, jn_rect_center(widget->rect));
    }
    if (jn_controls_of(scene)->device != JN_TOUCH) return;
    if (touch->has_stick) append_spot(out, hud, "Stick", touch->stick_home);
    for (uint32_t i = 0; i < touch->button_count; i++)
        append_spot(out, hud, touch->buttons[i].label, touch->buttons[i].center);
}

EMSCRIPTEN_KEEPALIVE const char *jn_hook_hud(void) {
    const jn_scene *scene = jn_the_page.run->scene;
    const jn_controls *controls = jn_controls_of(scene);
    const jn_string *text = &jn_hud_of(scene)->text;
    int fingers = 0;
    for (int i = 0; i < JN_MAX_FINGERS; i++)
        fingers += controls->touch.fingers[i].role != JN_FINGER_UP;
    jn_string targets = {0};
    append_targets(&targets, scene);

    jn_string *answer = new_answer();
    jn_append(answer, "{\"text\": ");
    jn_append_json_string(answer, jn_string_text(text), text->bytes.count);
    jn_append(answer, ", \"targets\": [%s], \"pointer\": {\"x\": %g, \"y\": %g}, \"fingers\": %d}",
              jn_string_text(&targets), controls->cursor.x, controls->cursor.y, fingers);
    jn_string_free(&targets);
    return jn_string_text(answer);
}
