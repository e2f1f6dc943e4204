#include "run/governor.h"

static const jn_render_savings steps[] = {
    {0, false, false}, {1, false, false}, {2, false, false}, {2, true, false},
    {2, true, true},   {3, true, true},   {4, true, true},
};
enum { LAST_STEP = sizeof steps / sizeof *steps - 1, LEAST_FRAMES = 5, MOST_FAILED_TRIES = 4 };

static const float WINDOW_SECONDS = 1;
static const float SLOW_FRAME = 1.0f / 48;
static const float FAST_FRAME = 1.0f / 57;
/// The wait before the first try of more detail. Each failure multiplies it by four.
static const float FIRST_WAIT = 6;
/// Savings that leave a frame with this share of its time, or more, have not helped.
static const float USELESS_SHARE = 0.85f;

static void on_slow_window(jn_governor *governor, float mean) {
    if (governor->is_trying && governor->failed_tries < MOST_FAILED_TRIES) governor->failed_tries++;
    governor->is_trying = false;
    governor->steady_seconds = 0;
    if (governor->descent_mean == 0) {
        governor->descent_mean = mean;
        governor->descent_step = governor->step;
    }
    if (governor->step < LAST_STEP) {
        governor->step++;
    } else if (mean >= USELESS_SHARE * governor->descent_mean) {
        // The ticks are slow, or the display is, as one is that saves its battery.
        governor->step = governor->descent_step;
        governor->floor = governor->descent_mean;
        governor->descent_mean = 0;
    }
}

static void on_fast_window(jn_governor *governor, float seconds) {
    governor->steady_seconds += seconds;
    if (governor->is_trying && governor->steady_seconds >= FIRST_WAIT) {
        governor->is_trying = false;
        governor->failed_tries = 0;
    }
    float wait = FIRST_WAIT * (float)(1 << 2 * governor->failed_tries);
    if (governor->step == 0 || governor->steady_seconds < wait) return;
    governor->step--;
    governor->is_trying = true;
    governor->steady_seconds = 0;
}

jn_render_savings jn_govern(jn_governor *governor, float seconds) {
    if (seconds <= 0) return steps[governor->step];
    governor->window_seconds += seconds;
    governor->window_frames++;
    governor->longest_frame = jn_max(governor->longest_frame, seconds);
    float counted = governor->window_seconds - governor->longest_frame;
    if (counted < WINDOW_SECONDS || governor->window_frames < LEAST_FRAMES)
        return steps[governor->step];

    float mean = counted / (float)(governor->window_frames - 1);
    governor->window_seconds = governor->longest_frame = 0;
    governor->window_frames = 0;
    if (mean < USELESS_SHARE * governor->floor) governor->floor = 0;
    if (mean > jn_max(SLOW_FRAME, governor->floor / USELESS_SHARE)) {
        on_slow_window(governor, mean);
        return steps[governor->step];
    }
    governor->descent_mean = 0;
    if (mean <= jn_max(FAST_FRAME, 1.05f * governor->floor)) on_fast_window(governor, counted);
    return steps[governor->step];
}
