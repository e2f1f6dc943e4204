/// One run of a game that saves, in a fake window, with the notices that the player is shown.
#ifndef TESTS_VISIT_H
#define TESTS_VISIT_H

#include "screen.h"

#include "app/outputs.h"

#include <stdio.h>
#include <stdlib.h>

/// Each in angle brackets, since the last visit began.
static char notices[4096];

static inline void note(const char *notice) {
    size_t size = strlen(notices);
    snprintf(notices + size, sizeof notices - size, "<%s>", notice);
}

typedef struct Visit {
    Screen screen;
    jn_outputs outputs;
    jn_scene *scene;
} Visit;

static inline Visit *begin_visit(jn_run_desc desc) {
    Visit *visit = test_calloc(1, sizeof *visit);
    Screen *screen = &visit->screen;
    desc.record = true;
    assert_true(jn_start_run(&screen->run, &desc));
    visit->scene = screen->scene = screen->run.scene;
    visit->outputs.show_notice = note;
    notices[0] = 0;
    screen->width = 1280;
    screen->height = 720;
    screen->loop = (jn_main_loop){.window = jn_fake_window_port(&screen->window),
                                  .renderer = jn_fake_render_port(&screen->renderer),
                                  .last_tick = UINT32_MAX};
    jn_attach_outputs(&screen->loop, &visit->outputs);
    jn_start_main_loop(&screen->loop, &screen->run);
    screen->window.listener = jn_main_loop_listener(&screen->loop);
    return visit;
}

static inline void end_visit(Visit *visit) {
    close_screen(&visit->screen);
}

/// As when the tab is hidden or the window is closed.
static inline void suspend(Visit *visit) {
    visit->screen.window.listener.suspend(&visit->screen.loop);
}

#endif
