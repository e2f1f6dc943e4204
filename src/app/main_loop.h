/// Plays a run in a window: controls go in, ticks run at a fixed rate, and frames come out.
#ifndef JN_APP_MAIN_LOOP_H
#define JN_APP_MAIN_LOOP_H

#include "ports/render.h"
#include "ports/window.h"
#include "run/governor.h"
#include "run/pacer.h"
#include "run/run.h"

/// What the last frame spent, in seconds.
typedef struct jn_timings {
    double frame;
    double ticks;
    double present;
    double draw;
    int tick_count;
} jn_timings;

typedef struct jn_main_loop {
    // Set these, and then call `jn_start_main_loop`.
    jn_window_port window;
    jn_render_port renderer;
    uint32_t last_tick; ///< The loop stops here; `UINT32_MAX` for never.
    bool paused;
    /// A person is playing, so a smooth picture counts for more than an exact one: shaders compile
    /// ahead of need and in the background, and with `adapts`, quality gives way when frames are
    /// slow.
    bool favors_smoothness;
    bool adapts;
    /// Optional: hands over the run so far, on F8, or in a development build after an error.
    void (*offer_replay)(const jn_run *run, bool failed);

    /// Optional: keeps sound and saves in step with the frame that has just been drawn.
    void (*after_frame)(struct jn_main_loop *loop, double seconds);
    /// Optional: stores at once any save that is waiting.
    void (*flush_save)(struct jn_main_loop *loop);
    void *context; ///< For those two.

    jn_run *run;
    struct jn_devtools *devtools;
    jn_pacer pacer;
    float speed;
    int width;
    int height;
    jn_timings timings;
    bool offered_failure;

    jn_governor governor;
    bool has_new_materials;     ///< A scene has begun or a file has loaded, since the last frame.
    uint32_t prepared_switches; ///< Says which scene of the run that frame showed.
    float shader_seconds_left;  ///< For which the loading screen may yet stay up for shaders.
} jn_main_loop;

/// Starts playing a run that has just started, in place of any other.
void jn_start_main_loop(jn_main_loop *loop, jn_run *run);
void jn_stop_main_loop(jn_main_loop *loop);
jn_window_listener jn_main_loop_listener(jn_main_loop *loop);

void jn_advance_main_loop(jn_main_loop *loop);
/// For when there may never be another frame. In a game that saves, it runs the ticks that waiting
/// input needs, such as a click on a setting, and then stores the save.
void jn_suspend_main_loop(jn_main_loop *loop);
/// Runs up to that tick at once, without sounds or other effects. It stops short of a tick that
/// waits for a download.
void jn_fast_forward(jn_main_loop *loop, uint32_t tick);
/// `seconds` have passed since the last frame.
void jn_draw_frame(jn_main_loop *loop, double seconds);
/// The same, but with every asset loaded, as for a screenshot.
void jn_draw_still(jn_main_loop *loop, double seconds);

/// Makes a window's GL context and a renderer on it. Returns NULL, or the cause of failure.
struct jn_options;
const char *jn_open_screen(jn_main_loop *loop, const struct jn_options *options);
const char *jn_open_renderer(jn_main_loop *loop, const struct jn_options *options);

#endif
