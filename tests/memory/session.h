/// A game in the real main loop, with sound, saves and a recording, on devices that keep nothing.
#ifndef TESTS_SESSION_H
#define TESTS_SESSION_H

#include "../unit/support.h"

#include "adapters/fake/fake.h"
#include "adapters/files/files.h"
#include "adapters/files/spool.h"
#include "app/outputs.h"

typedef struct Session {
    jn_run run;
    jn_main_loop loop;
    jn_fake_window window;
    jn_outputs outputs;
    jn_disk_spool spool;
} Session;

static inline jn_render_complaint draw_nothing(void *context, const jn_frame *frame) {
    (void)context;
    (void)frame;
    return (jn_render_complaint){0};
}

static inline jn_audio_status poll_speaker(void *context, double seconds) {
    (void)context;
    (void)seconds;
    return (jn_audio_status){.rate = 8000};
}

static inline void play_nothing(void *context, const float *samples, uint32_t frames) {
    (void)context;
    (void)samples;
    (void)frames;
}

/// Close it whether or not it opened.
static inline bool open_session(Session *session, jn_run_desc desc) {
    *session = (Session){.outputs.audio = {.poll = poll_speaker, .queue = play_nothing}};
    desc.game = jn_main_game;
    desc.physics = jn_real_physics();
    desc.files = jn_bundle_files(&jn_game_bundle);
    desc.record = true;
    desc.spool = jn_disk_spool_port(&session->spool);
    if (!jn_start_run(&session->run, &desc)) return false;
    session->loop = (jn_main_loop){.window = jn_fake_window_port(&session->window),
                                   .renderer.draw = draw_nothing,
                                   .last_tick = UINT32_MAX};
    jn_start_main_loop(&session->loop, &session->run);
    jn_attach_outputs(&session->loop, &session->outputs);
    return true;
}

/// Each has this many ticks.
static inline void show_frames(Session *session, int frames, int ticks) {
    jn_window_listener listener = jn_main_loop_listener(&session->loop);
    for (int i = 0; i < frames; i++)
        listener.frame(&session->loop, (double)ticks / JN_TICKS_PER_SECOND, 1280, 720);
}

static inline void close_session(Session *session) {
    jn_stop_main_loop(&session->loop);
    jn_stop_run(&session->run);
    jn_close_disk_spool(&session->spool);
}

#endif
