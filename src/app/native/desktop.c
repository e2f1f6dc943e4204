/// Windows and screenshots, on SDL.
#include "adapters/files/files.h"
#include "adapters/sdl/audio.h"
#include "adapters/sdl/clipboard.h"
#include "adapters/sdl/notice.h"
#include "adapters/sdl/sdl.h"
#include "app/devtools.h"
#include "app/main_loop.h"
#include "app/native/console.h"
#include "app/native/native.h"
#include "app/native/png.h"
#include "app/online.h"
#include "app/outputs.h"

#include <stdio.h>
#include <stdlib.h>

void jn_close_screen(jn_main_loop *loop) {
    jn_stop_main_loop(loop);
    if (loop->renderer.destroy) loop->renderer.destroy(loop->renderer.context);
    loop->window.close(loop->window.context);
}

/// The cause may belong to the window, which is about to be closed.
static void fail(jn_run *run, const char *what, const char *cause) {
    jn_string message = {0};
    jn_append(&message, "%s: %s", what, cause);
    jn_fail_run(run, JN_BAD_INPUT, &message);
}

/// With --record, the run is written there in the end, failed or not.
static void leave_only_if_asked(const jn_run *run, bool failed) {
    if (!failed) jn_leave_replay(run, false);
}

static void show_notice(const char *notice) {
    if (notice[0]) fprintf(stderr, "%s\n", notice);
    jn_sdl_show_notice(jn_main_game->title ? jn_main_game->title : jn_main_game->name, notice);
}

static bool frame_after_resuming(void *context, double seconds, int width, int height) {
    static bool announced;
    jn_main_loop *loop = context;
    uint32_t tick = jn_tick(loop->run->scene);
    bool goes_on = jn_main_loop_listener(loop).frame(loop, seconds, width, height);
    if (!announced) fprintf(stderr, "Resumed at tick %u.\n", tick);
    announced = true;
    return goes_on;
}

void jn_play_in_window(jn_run *run, const jn_options *options) {
    jn_main_loop loop = {
        .window = jn_sdl_window(),
        .last_tick = options->has_ticks ? options->ticks : UINT32_MAX,
        .paused = options->paused,
        .offer_replay = options->record ? leave_only_if_asked : jn_leave_replay,
    };
    // Someone who seeks, resumes or starts paused is there to look around, so the window stays.
    bool stays = options->seek || options->paused || options->resume;
    if (options->replay && !options->has_ticks && !stays) {
        loop.last_tick = run->replay.last_tick;
    }
    jn_outputs outputs = {.audio = jn_sdl_audio(), .show_notice = show_notice};
    jn_attach_outputs(&loop, &outputs);
    const char *problem = jn_open_screen(&loop, options);
    if (problem) {
        fail(run, "no window could be opened (--headless needs none)", problem);
        jn_alert_without_console(jn_main_game->name, problem);
    } else {
        if (jn_client_of(run)) jn_client_of(run)->link.net.copy_invitation = jn_sdl_copy_invitation;
        jn_start_main_loop(&loop, run);
        if (options->resume && loop.devtools) {
            jn_resume_moment(loop.devtools);
        } else {
            jn_fast_forward(&loop, options->resume ? run->replay.last_tick : options->seek);
        }
        jn_window_listener listener = jn_main_loop_listener(&loop);
        if (options->resume) listener.frame = frame_after_resuming;
        jn_quit_window_on_signal(&loop.window);
        loop.window.run(loop.window.context, &listener);
        jn_suspend_main_loop(&loop);
        if (loop.devtools) jn_note_moment(loop.devtools);
        jn_quit_window_on_signal(NULL);
    }
    jn_close_sdl_audio(&outputs.audio);
    jn_close_screen(&loop);
}

const char *jn_save_picture(const jn_main_loop *loop, const char *path) {
    uint8_t *pixels = malloc((size_t)loop->width * (size_t)loop->height * 4);
    if (!pixels) return "there is not enough memory";
    loop->renderer.read_pixels(loop->renderer.context, pixels);
    jn_string png = {0};
    jn_append_png(&png, pixels, loop->width, loop->height);
    const char *problem = png.failed ? "there is not enough memory"
                                     : jn_write_file(path, png.bytes.items, png.bytes.count);
    jn_string_free(&png);
    free(pixels);
    return problem;
}

void jn_save_screenshot(jn_run *run, const jn_options *options) {
    jn_main_loop loop = {.window = jn_sdl_window(), .run = run, .paused = true};
    const char *problem = jn_open_screen(&loop, options);
    if (!problem) {
        jn_draw_still(&loop, 0);
        problem = jn_save_picture(&loop, options->screenshot);
    }
    if (problem) fail(run, options->screenshot, problem);
    jn_close_screen(&loop);
}
