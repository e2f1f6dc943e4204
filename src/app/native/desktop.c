/// Windows and screenshots, on SDL.
#include "adapters/files/files.h"
#include "adapters/sdl/audio.h"
#include "adapters/sdl/notice.h"
#include "adapters/sdl/sdl.h"
#include "app/main_loop.h"
#include "app/native/native.h"
#include "app/native/png.h"
#include "app/outputs.h"

#include <stdio.h>
#include <stdlib.h>

static void close_screen(jn_player *player) {
    jn_stop_player(player);
    if (player->renderer.destroy) player->renderer.destroy(player->renderer.context);
    player->window.close(player->window.context);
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
    jn_player *player = context;
    uint32_t tick = jn_tick(player->run->scene);
    bool goes_on = jn_player_listener(player).frame(player, seconds, width, height);
    if (!announced) fprintf(stderr, "Resumed at tick %u.\n", tick);
    announced = true;
    return goes_on;
}

void jn_play_in_window(jn_run *run, const jn_options *options) {
    jn_player player = {
        .window = jn_sdl_window(),
        .last_tick = options->has_ticks ? options->ticks : UINT32_MAX,
        .paused = options->paused,
        .offer_replay = options->record ? leave_only_if_asked : jn_leave_replay,
    };
    // Someone who seeks, resumes or starts paused is there to look around, so the window stays.
    bool stays = options->seek || options->paused || options->resume;
    if (options->replay && !options->has_ticks && !stays) {
        player.last_tick = run->replay.last_tick;
    }
    jn_effects effects = {.audio = jn_sdl_audio(), .show_notice = show_notice};
    jn_attach_effects(&player, &effects);
    const char *problem = jn_open_screen(&player, options);
    if (problem) {
        fail(run, "no window could be opened (--headless needs none)", problem);
    } else {
        jn_start_player(&player, run);
        jn_fast_forward(&player, options->resume ? run->replay.last_tick : options->seek);
        jn_window_listener listener = jn_player_listener(&player);
        if (options->resume) listener.frame = frame_after_resuming;
        player.window.run(player.window.context, &listener);
    }
    jn_close_sdl_audio(&effects.audio);
    close_screen(&player);
}

static const char *save_picture(const jn_player *player, const char *path) {
    uint8_t *pixels = malloc((size_t)player->width * (size_t)player->height * 4);
    if (!pixels) return "there is not enough memory";
    player->renderer.read_pixels(player->renderer.context, pixels);
    jn_string png = {0};
    jn_append_png(&png, pixels, player->width, player->height);
    const char *problem = png.failed ? "there is not enough memory"
                                     : jn_write_file(path, png.bytes.items, png.bytes.count);
    jn_string_free(&png);
    free(pixels);
    return problem;
}

void jn_save_screenshot(jn_run *run, const jn_options *options) {
    jn_player player = {.window = jn_sdl_window(), .run = run, .paused = true};
    const char *problem = jn_open_screen(&player, options);
    if (!problem) {
        jn_draw_still(&player, 0);
        problem = save_picture(&player, options->screenshot);
    }
    if (problem) fail(run, options->screenshot, problem);
    close_screen(&player);
}
