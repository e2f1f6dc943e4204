#include "run/net/timing.h"

#include <jounce/maths.h>

#include <math.h>

enum { MEMORY_SAMPLES = 24 };
/// What a rollback may take of a frame.
static const double rollback_seconds = 0.008;
/// Beyond this many predicted ticks, corrections look worse than delay feels.
static const double deepest_prediction = 14;
static const double most_unconfirmed = 30;
/// So much delay goes unnoticed, and saves a share of every rollback.
static const double unnoticed_delay = 2;
static const double longest_delay = 30;

static double clamp(double value, double low, double high) {
    if (value < low) return low;
    return value > high ? high : value;
}

void jn_time_message(jn_timing *timing, double sent, double arrived, double round_trip) {
    if (timing->samples < MEMORY_SAMPLES) timing->samples++;
    double weight = 1.0 / timing->samples;
    double error = arrived - sent - timing->arrival_offset;
    timing->arrival_offset += weight * error;
    if (timing->samples > 1) timing->jitter += weight * (fabs(error) - timing->jitter);
    timing->round_trip += weight * (round_trip - timing->round_trip);
}

void jn_time_ticks(jn_timing *timing, double seconds, uint32_t ticks) {
    if (ticks == 0) return;
    // A scene's setup or a hitch is no reason to add delay.
    double cost = clamp(seconds / ticks, 0, 2 * timing->tick_cost + 0.0002);
    timing->tick_cost += (cost - timing->tick_cost) / MEMORY_SAMPLES;
}

/// In ticks: room for jitter, for the wait until the next frame, and for one lost datagram.
static double margin_of(const jn_timing *timing) {
    return 2 * timing->jitter * JN_TICKS_PER_SECOND + clamp(timing->frame_ticks, 1, 12) + 1;
}

static double affordable_depth(const jn_timing *timing) {
    return clamp(rollback_seconds / (timing->tick_cost + 1e-9), 1, deepest_prediction);
}

void jn_choose_delay(jn_timing *timing, double now) {
    const double hysteresis = 0.75;
    const double gap_seconds = 0.25;
    double lead = timing->round_trip * JN_TICKS_PER_SECOND + margin_of(timing);
    double by_choice = clamp((lead - 2) / 3, 0, unnoticed_delay);
    double wanted = clamp(lead - affordable_depth(timing), by_choice, longest_delay);
    if (timing->position <= 0) {
        timing->delay = (uint32_t)(wanted + 0.5);
    } else if (fabs(wanted - timing->delay) > hysteresis &&
               now - timing->delay_changed >= gap_seconds) {
        timing->delay = wanted > timing->delay ? timing->delay + 1 : timing->delay - 1;
        timing->delay_changed = now;
    }
}

void jn_pace_match(jn_timing *timing, double now, double seconds, uint32_t first_clock) {
    const double largest_smooth_error = 6;
    const double gain = 0.05;
    const double largest_nudge = 0.1;
    double ticks = seconds * JN_TICKS_PER_SECOND;
    timing->frame_ticks +=
        (clamp(ticks, 0, 2 * timing->frame_ticks + 1) - timing->frame_ticks) / MEMORY_SAMPLES;
    if (timing->samples == 0) return;

    double arrival = (now + timing->arrival_offset) * JN_TICKS_PER_SECOND - first_clock;
    double target = arrival + margin_of(timing) - timing->delay;
    double error = target - (timing->position + ticks);
    if (timing->position <= 0 || error > largest_smooth_error) {
        timing->position = target;
    } else if (error >= -largest_smooth_error) {
        timing->position += ticks * (1 + clamp(gain * error, -largest_nudge, largest_nudge));
    }
}

uint32_t jn_prediction_limit(const jn_timing *timing) {
    return (uint32_t)clamp(2 * affordable_depth(timing) + 2, 0, most_unconfirmed);
}
