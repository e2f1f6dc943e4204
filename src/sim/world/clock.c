/// The clock, timers and random numbers.
#include "base/mix.h"
#include "sim/world/check.h"

#include <float.h>

uint32_t jn_tick(const jn_scene *scene) {
    return scene->sim.tick;
}

float jn_time(const jn_scene *scene) {
    return (float)((double)scene->sim.clock / JN_TICKS_PER_SECOND);
}

void jn_set_paused(jn_scene *scene, bool paused) {
    if (jn_begin_change(scene, "jn_set_paused")) scene->sim.pause_wanted = paused;
}

bool jn_paused(const jn_scene *scene) {
    return scene->sim.pause_wanted;
}

static jn_timer make_timer(jn_scene *scene, const char *call, float seconds, bool repeats) {
    jn_begin_call(scene, call);
    if (!jn_check_range(scene, "seconds", seconds, 0, JN_MAX_TIMER_SECONDS)) return (jn_timer){0};
    uint32_t ticks = (uint32_t)((double)seconds * JN_TICKS_PER_SECOND + 0.5);
    if (ticks == 0) ticks = 1;
    return (jn_timer){scene->sim.clock + ticks, repeats ? ticks : 0};
}

jn_timer jn_after(jn_scene *scene, float seconds) {
    return make_timer(scene, "jn_after", seconds, false);
}

jn_timer jn_every(jn_scene *scene, float seconds) {
    return make_timer(scene, "jn_every", seconds, true);
}

bool jn_timer_fired(const jn_scene *scene, jn_timer timer) {
    uint32_t now = scene->sim.clock;
    if (scene->sim.paused || timer.due_ == 0 || now < timer.due_) return false;
    return timer.period_ ? (now - timer.due_) % timer.period_ == 0 : now == timer.due_;
}

float jn_timer_left(const jn_scene *scene, jn_timer timer) {
    uint32_t now = scene->sim.clock;
    uint32_t ticks = 0;
    if (now < timer.due_) {
        ticks = timer.due_ - now;
    } else if (timer.period_) {
        ticks = timer.period_ - (now - timer.due_) % timer.period_;
    }
    return (float)ticks / JN_TICKS_PER_SECOND;
}

float jn_random(jn_scene *scene) {
    return jn_begin_change(scene, "jn_random") ? jn_next_fraction(&scene->sim.random) : 0;
}

float jn_random_range(jn_scene *scene, float low, float high) {
    const float limit = FLT_MAX / 2;
    if (!jn_begin_change(scene, "jn_random_range") ||
        !jn_check_range(scene, "low", low, -limit, limit) ||
        !jn_check_range(scene, "high", high, low, limit)) {
        return 0;
    }
    return jn_lerp(low, high, jn_next_fraction(&scene->sim.random));
}

int32_t jn_random_int(jn_scene *scene, int32_t low, int32_t high) {
    if (!jn_begin_change(scene, "jn_random_int")) return 0;
    if (high < low) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "high is %d, which is less than low, %d", high, low);
        return 0;
    }
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)((jn_next_random(&scene->sim.random) * span) >> 32));
}
