#include "run/replay/recording.h"

void jn_spool_recording(jn_recording *recording) {
    const jn_spool_port *spool = &recording->spool;
    jn_string *tail = &recording->tail;
    if (!JN_RESERVE(&tail->bytes, 2 * (size_t)JN_RECORDING_TAIL_BYTES)) return;
    if (tail->bytes.count < JN_RECORDING_TAIL_BYTES || !spool->write || tail->failed) return;
    if (!spool->write(spool->context, recording->spooled, tail->bytes.items, tail->bytes.count)) {
        recording->spool.write = NULL;
        return;
    }
    recording->spooled += tail->bytes.count;
    jn_string_truncate(tail, 0);
}

void jn_append_recorded_text(jn_string *out, const jn_recording *recording) {
    const jn_spool_port *spool = &recording->spool;
    char piece[4096];
    for (size_t done = 0; done < recording->spooled && !out->failed; done += sizeof piece) {
        size_t left = recording->spooled - done;
        size_t size = left < sizeof piece ? left : sizeof piece;
        out->failed = !spool->read(spool->context, done, piece, size);
        jn_append_bytes(out, piece, size);
    }
    jn_append_bytes(out, jn_string_text(&recording->tail), recording->tail.bytes.count);
    out->failed |= recording->tail.failed;
}

bool jn_unspool_recording(jn_recording *recording) {
    if (recording->spooled == 0) return !recording->tail.failed;
    jn_string whole = {0};
    jn_append_recorded_text(&whole, recording);
    if (whole.failed) {
        jn_string_free(&whole);
        return false;
    }
    jn_string_free(&recording->tail);
    recording->tail = whole;
    recording->spooled = 0;
    return true;
}
