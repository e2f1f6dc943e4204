/// Finds the first tick and field at which two machines differ.
///
/// Both do the same, in three rounds. Each runs the ticks since their last equal hash again, and
/// sends every tick's hash. Then each sends digests of its fields at the first tick that differs,
/// 64 fields to a digest; and last, the fields of the first digest that differs.
#ifndef JN_RUN_DESYNC_H
#define JN_RUN_DESYNC_H

#include "run/net/match.h"

typedef enum jn_desync_stage {
    JN_IN_SYNC,
    JN_AWAITING_HASHES,
    JN_AWAITING_DIGESTS,
    JN_AWAITING_FIELDS,
    JN_DESYNC_EXPLAINED,
} jn_desync_stage;

/// All zeroes is a new one.
typedef struct jn_desync {
    jn_desync_stage stage;
    bool is_party; ///< This machine is one of the two.
    bool is_first;
    uint32_t seats[2]; ///< Of those two, plus 1; or 0 for a spectator.
    uint32_t reported_tick;
    uint32_t tick; ///< The first that is known to differ.
    double deadline;
    jn_byte_array hashes;
    jn_string fields;
    jn_string explanation;
} jn_desync;

/// For a DESYNC or an EVIDENCE.
void jn_read_desync_message(jn_desync *desync, jn_match *match, jn_message_kind kind, jn_bytes in);
/// Explains it as far as is known, if the other machine has not answered in time, or with
/// `is_last`.
void jn_time_out_desync(jn_desync *desync, jn_match *match, bool is_last);
void jn_free_desync(jn_desync *desync);

#endif
