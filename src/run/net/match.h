/// A match on one machine: it runs the ticks that the relay has confirmed, predicts those that it
/// has not, and rolls back when a prediction was wrong.
///
/// The prediction is that others hold what they held, and that this machine's changes land on the
/// ticks that they were made for.
#ifndef JN_RUN_MATCH_H
#define JN_RUN_MATCH_H

#include "run/net/link.h"
#include "run/rollback.h"
#include "run/run.h"

enum {
    JN_CHECK_INTERVAL = 20, ///< The ticks between two hashes that the relay compares.
    JN_CHECKED_TICKS = 160, ///< How far back a desync can be looked into.
};

/// The state after a tick whose hash is compared.
typedef struct jn_check {
    uint32_t tick;
    uint32_t offset; ///< Where the log goes on, once the tick is confirmed.
    uint64_t hash;
    jn_snapshot *snapshot; ///< NULL for none.
} jn_check;

/// A tick, its input, and where the log goes on.
typedef struct jn_log_cursor {
    uint32_t tick;
    uint32_t offset;
    jn_input inputs[JN_MAX_PLAYERS];
} jn_log_cursor;

typedef struct jn_match_stats {
    uint32_t rollbacks;
    uint32_t deepest; ///< In ticks, as are the rest.
    uint64_t rolled_back;
    uint32_t stalled_ticks; ///< Were due, and had to wait for the relay.
    uint32_t longest_delay;
} jn_match_stats;

typedef struct jn_match_desc {
    uint32_t last_tick; ///< `UINT32_MAX` for none.
    // For tests, which leave 0 for the usual.
    uint32_t check_interval;
    bool has_no_delay;
    double tick_cost; ///< In seconds, in place of what is measured.
} jn_match_desc;

typedef struct jn_match {
    jn_match_desc desc;
    jn_run *run;
    jn_relay_link *link;
    jn_rollback rollback;
    jn_log_cursor confirmed;
    jn_check checks[JN_CHECKED_TICKS];
    bool keeps_checks;      ///< While a desync is being looked into.
    uint32_t switch_tick;   ///< The latest unconfirmed tick that switched scenes, or 0,
    jn_string switch_start; ///< and the scene, seed and lines of its checkpoint.

    uint32_t input_tick;            ///< The last for which local input has been taken.
    jn_input local[JN_MAX_PLAYERS]; ///< By player, as is the next.
    jn_input sent[JN_MAX_PLAYERS];
    uint32_t known_seats; ///< A bit for each seat whose input the relay has as `sent` does.
    bool holds_pause;
    bool pause_pressed; ///< For its reader to clear.

    uint32_t ticks_run;    ///< In this frame.
    uint32_t ticks_behind; ///< That are confirmed and due, and that no frame has had time for.
    jn_match_stats stats;
} jn_match;

/// For a run whose scene has just been entered from the link's start. `match` must not move.
void jn_begin_match(jn_match *match, const jn_match_desc *desc, jn_run *run, jn_relay_link *link,
                    uint32_t offset);
/// Does a frame's work, once the link has been polled.
void jn_advance_match(jn_match *match, double seconds);
/// How far the frame is from the tick before last to the last.
float jn_match_blend(const jn_match *match);
/// The check of that tick, if it is confirmed and still kept; else NULL.
const jn_check *jn_find_check(const jn_match *match, uint32_t tick);
void jn_end_match(jn_match *match);

// local_input.c

/// Takes the local players' input up to that tick, and queues its changes.
void jn_send_local_input(jn_match *match, uint32_t last_tick);

#endif
