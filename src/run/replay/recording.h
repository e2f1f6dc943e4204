/// The text of a run's replay, of which only the newest part stays in memory.
#ifndef JN_RUN_RECORDING_H
#define JN_RUN_RECORDING_H

#include "base/array.h"
#include "ports/spool.h"

enum { JN_RECORDING_TAIL_BYTES = 16 << 10 };

typedef struct jn_recording {
    jn_spool_port spool;
    size_t spooled; ///< The bytes that come before the tail.
    jn_string tail; ///< Lines are appended here.
} jn_recording;

static inline size_t jn_recording_size(const jn_recording *recording) {
    return recording->spooled + recording->tail.bytes.count;
}

/// Makes room in the tail for the next tick's lines. If the spool fails, the tail grows instead.
void jn_spool_recording(jn_recording *recording);
/// Brings the whole text back into the tail, and returns whether it could.
bool jn_unspool_recording(jn_recording *recording);
void jn_append_recorded_text(jn_string *out, const jn_recording *recording);

#endif
