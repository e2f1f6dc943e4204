/// How far ahead of the relay a client plays, and how much of that it hides by input delay.
///
/// Input for a tick must reach the relay before the relay confirms that tick, and the confirmation
/// takes as long to come back. So input is always a round trip ahead of what is confirmed. The
/// ticks in between are either predicted, or not run yet, which the player feels as input delay.
#ifndef JN_RUN_TIMING_H
#define JN_RUN_TIMING_H

#include <stdbool.h>
#include <stdint.h>

/// All zeroes is a new one. Times are in seconds.
typedef struct jn_timing {
    uint32_t samples;
    /// Added to this machine's time, it gives the room's clock when a message sent now arrives.
    double arrival_offset;
    double jitter; ///< The mean deviation of that.
    double round_trip;
    double frame_ticks; ///< How many ticks a frame takes, on average.
    double tick_cost;

    double position; ///< The tick that is due to be shown, with its fraction.
    uint32_t delay;  ///< In ticks.
    double delay_changed;
} jn_timing;

/// Takes note of a message that was sent at `sent`, and reached the relay at `arrived` by its
/// clock.
void jn_time_message(jn_timing *timing, double sent, double arrived, double round_trip);
void jn_time_ticks(jn_timing *timing, double seconds, uint32_t ticks);
/// Adapts the delay to the link and to the cost of ticks.
void jn_choose_delay(jn_timing *timing, double now);
/// Moves the position on by a frame, a little more or less so as to stay in step with the relay.
void jn_pace_match(jn_timing *timing, double now, double seconds, uint32_t first_clock);
/// How many ticks may be unconfirmed before the game stalls.
uint32_t jn_prediction_limit(const jn_timing *timing);

#endif
