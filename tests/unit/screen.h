/// A game in a fake window, driven frame by frame through the real main loop.
#ifndef TESTS_SCREEN_H
#define TESTS_SCREEN_H

#include "support.h"

#include "adapters/fake/fake.h"
#include "app/main_loop.h"

typedef struct Screen {
    jn_scene *scene;
    jn_run run;
    jn_main_loop loop;
    jn_fake_window window;
    jn_fake_renderer renderer;
    int width;
    int height;
} Screen;

static inline Screen *open_screen_with(const jn_game *game, jn_files_port files) {
    Screen *screen = test_calloc(1, sizeof *screen);
    jn_run_desc desc = {
        .game = game, .physics = jn_real_physics(), .files = files, .seed = 1, .record = true};
    assert_true(jn_start_run(&screen->run, &desc));
    screen->scene = screen->run.scene;
    screen->width = 1280;
    screen->height = 720;
    screen->loop = (jn_main_loop){.window = jn_fake_window_port(&screen->window),
                                  .renderer = jn_fake_render_port(&screen->renderer),
                                  .last_tick = UINT32_MAX};
    jn_start_main_loop(&screen->loop, &screen->run);
    jn_window_listener listener = jn_main_loop_listener(&screen->loop);
    screen->loop.window.run(&screen->window, &listener);
    return screen;
}

static inline Screen *open_screen(const jn_game *game) {
    return open_screen_with(game, (jn_files_port){0});
}

static inline void close_screen(Screen *screen) {
    assert_string_equal(jn_string_text(&screen->run.first_failure), "");
    jn_stop_main_loop(&screen->loop);
    screen->loop.renderer.destroy(&screen->renderer);
    jn_stop_run(&screen->run);
    test_free(screen);
}

static inline void show_frames(Screen *screen, int count, double rate) {
    for (int i = 0; i < count; i++) {
        screen->window.listener.frame(&screen->loop, 1 / rate, screen->width, screen->height);
    }
}

static inline void work(Screen *screen, jn_control control, float value) {
    screen->window.listener.control(&screen->loop, control, value);
}

static inline void tap(Screen *screen, jn_control control) {
    work(screen, control, 1);
    work(screen, control, 0);
}

static inline void point_at(Screen *screen, float x, float y) {
    screen->window.listener.pointer(&screen->loop,
                                    (jn_vec2){x / (float)screen->width, y / (float)screen->height});
}

static inline void touch_at(Screen *screen, uint32_t finger, jn_touch_phase phase, float x,
                            float y) {
    jn_vec2 position = {x / (float)screen->width, y / (float)screen->height};
    screen->window.listener.touch(&screen->loop, finger, phase, position);
}

/// Fails unless the run's first failure has this in it, and forgets that failure.
static inline void expect_failure(Screen *screen, const char *part) {
    assert_contains(jn_string_text(&screen->run.first_failure), part);
    jn_string_free(&screen->run.first_failure);
    screen->run.outcome = JN_PASSED;
}

/// Plays the run's recording with no window, and fails unless it ends in the same state.
static inline void assert_replays(const Screen *screen) {
    jn_string text = {0};
    jn_append_recording(&text, &screen->run);
    jn_run_desc desc = screen->run.desc;
    desc.replay_path = "recording";
    desc.replay_text = jn_string_text(&text);
    desc.replay_size = text.bytes.count;
    jn_run replay;
    assert_true(jn_start_run(&replay, &desc));
    while (jn_is_replaying(&replay))
        jn_advance_run(&replay);
    assert_string_equal(jn_string_text(&replay.first_failure), "");
    assert_int_equal(jn_hash(replay.scene), jn_hash(screen->scene));
    jn_stop_run(&replay);
    jn_string_free(&text);
}

static inline const jn_render_instance *seen(const Screen *screen, jn_object object) {
    const jn_render_instance *instance = jn_fake_seen(&screen->renderer, object);
    assert_non_null(instance);
    return instance;
}

#endif
