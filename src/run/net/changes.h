/// Input as it travels: a player's changes on their way to the relay, and the log that comes back.
#ifndef JN_RUN_CHANGES_H
#define JN_RUN_CHANGES_H

#include "run/wire/protocol.h"
#include "sim/input/seats.h"

/// Writes how `input` differs from `last`, or with no `last` all of it. Returns whether that has an
/// edge; see `jn_change`.
bool jn_write_change(jn_writer *out, const jn_scene *scene, const jn_input *last,
                     const jn_input *input);
/// Takes any bytes, and gives input that a replay can hold. What is malformed has the same result
/// on every machine.
void jn_apply_change(const jn_scene *scene, jn_input *input, jn_bytes change);

/// The part of the room's log that a client still has.
typedef struct jn_input_log {
    jn_byte_array bytes;
    uint32_t start;     ///< The offset of the first.
    bool is_confirmed;  ///< False until it has been complete once.
    uint32_t confirmed; ///< It has every event up to this tick.
} jn_input_log;

static inline uint32_t jn_input_log_end(const jn_input_log *log) {
    return log->start + log->bytes.count;
}

/// Turns the seats' input from that of the tick before into that of `tick`, which is confirmed, and
/// moves `offset` past the tick's events. Returns a bit for each seat that was reset in it.
uint32_t jn_read_logged_tick(const jn_scene *scene, const jn_input_log *log, uint32_t *offset,
                             uint32_t tick, jn_input *inputs);

#endif
