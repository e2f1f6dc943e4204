#include "adapters/web/files.h"
#include "adapters/web/spool.h"
#include "adapters/web/web.h"
#include "app/web/page.h"
#include "view/hud/hud.h"

#include <emscripten.h>
#include <emscripten/console.h>
#include <stdlib.h>
#include <string.h>

jn_page jn_the_page;

static void report(void *context, const char *message) {
    (void)context;
    jn_web_log_error(message);
    const jn_run *run = jn_the_page.run;
    if (run && run->scene->broken) jn_web_show_error(message);
}

static void save_replay(const jn_run *run, bool failed) {
    jn_string name = {0};
    jn_string text = {0};
    if (jn_the_page.options.record) {
        jn_append(&name, "%s", jn_the_page.options.record);
    } else {
        jn_append(&name, "%s%s.replay", jn_main_game->name, failed ? "-failure" : "");
    }
    jn_append_recording(&text, run);
    if (run->recording.cut_short) {
        emscripten_console_errorf("The recording is cut short, since %s", run->recording.cut_short);
    }
    if (!text.failed) jn_web_offer_download(jn_string_text(&name), jn_string_text(&text));
    jn_string_free(&name);
    jn_string_free(&text);
}

/// A page downloads nothing unasked. Its error panel has a button for that.
static void save_replay_if_asked(const jn_run *run, bool failed) {
    if (!failed) save_replay(run, false);
}

EMSCRIPTEN_KEEPALIVE void jn_web_save_replay(void) {
    if (jn_the_page.run) save_replay(jn_the_page.run, true);
}

static void keep_match(const jn_run *run, bool asked) {
    if (asked) save_replay(run, false);
}

static bool fetch_assets(void) {
    return jn_web_fetch_all(&jn_game_bundle);
}

static void discard(jn_run *run, char *replay_text) {
    if (run) jn_stop_run(run);
    free(run);
    free(replay_text);
}

const char *jn_start_page_run(const char *replay, bool input_only) {
    jn_page *page = &jn_the_page;
    char *replay_text = replay ? strdup(replay) : NULL;
    if (replay && !replay_text) return "there is not enough memory";
    page->runs_started++;
    jn_run_desc desc = jn_describe_run(&page->options);
    desc.files = jn_web_files(&jn_game_bundle);
    desc.storage = page->storage;
    desc.spool = (jn_spool_port){.write = jn_web_write_spool, .read = jn_web_read_spool};
    desc.replay_path = "replay";
    desc.replay_text = replay_text;
    desc.replay_size = replay_text ? strlen(replay_text) : 0;
    desc.input_only = input_only;
    desc.report = report;

    jn_run *run = malloc(sizeof *run);
    if (!run || !jn_start_run(run, &desc)) {
        jn_string_free(&page->answer);
        jn_append(&page->answer, "%s",
                  run ? jn_string_text(&run->first_failure) : "there is not enough memory");
        discard(run, replay_text);
        return jn_string_text(&page->answer);
    }
    jn_attach_client(&page->options, (jn_client_desc){
                                         .run = run,
                                         .room = !replay || input_only ? page->options.room : NULL,
                                         .outlives_room = true,
                                         .fetch_assets = fetch_assets,
                                         .keep_replay = keep_match,
                                     });
    if (page->run) page->loop.flush_save(&page->loop);
    jn_start_main_loop(&page->loop, run);
    jn_run *old_run = page->run;
    page->run = run;
    discard(old_run, page->replay_text);
    page->replay_text = replay_text;
    return NULL;
}

EMSCRIPTEN_KEEPALIVE const char *jn_web_start_run(void) {
    return jn_start_page_run(NULL, false);
}

EMSCRIPTEN_KEEPALIVE const char *jn_web_play_replay(const char *text) {
    return jn_start_page_run(text, false);
}

EMSCRIPTEN_KEEPALIVE void jn_web_crashed(void) {
    if (jn_the_page.run) jn_the_page.loop.flush_save(&jn_the_page.loop);
}

static void replace_renderer(void) {
    jn_main_loop *loop = &jn_the_page.loop;
    loop->renderer.destroy(loop->renderer.context);
    const char *problem = jn_open_renderer(loop, &jn_the_page.options);
    if (!problem) return;
    jn_web_show_error(problem);
    loop->flush_save(loop);
    loop->window.close(loop->window.context);
}

static bool on_frame(void *context, double seconds, int width, int height) {
    static float shown_opacity;
    jn_main_loop *loop = context;
    bool goes_on = jn_main_loop_listener(loop).frame(loop, seconds, width, height);
    float opacity = jn_hud_of(loop->run->scene)->undrawn_title_opacity;
    const char *title = jn_main_game->title ? jn_main_game->title : jn_main_game->name;
    if (opacity != shown_opacity) jn_web_show_title(title, opacity);
    shown_opacity = opacity;
    return goes_on;
}

EMSCRIPTEN_KEEPALIVE void jn_web_begin_playing(void) {
    jn_main_loop *loop = &jn_the_page.loop;
    jn_window_listener listener = jn_main_loop_listener(loop);
    listener.frame = on_frame;
    jn_web_on_context_restored(replace_renderer);
    loop->window.run(loop->window.context, &listener);
}

static const char *open_page(int count, char **arguments) {
    jn_page *page = &jn_the_page;
    if (!jn_parse_options(&page->options, count, arguments, &page->answer)) {
        return jn_string_text(&page->answer);
    }
    page->loop = (jn_main_loop){
        .window = jn_web_window(),
        .last_tick = UINT32_MAX,
        .paused = page->options.paused,
        .offer_replay = save_replay_if_asked,
    };
    const char *problem = jn_open_screen(&page->loop, &page->options);
    if (problem) return problem;
    jn_connect_page_outputs(page);
    return NULL;
}

/// The page's scripts start the run, since they know whether there is one to play or to resume.
int main(int count, char **arguments) {
    const char *problem = open_page(count, arguments);
    if (problem) {
        jn_web_show_error(problem);
        return JN_BAD_INPUT;
    }
    jn_web_hand_over();
    return JN_PASSED;
}
