#include "run/wire/protocol.h"

enum { EDGE_BIT = 0x10 };

void jn_put_change(jn_writer *out, const jn_change *change) {
    jn_put_number(out, change->tick);
    jn_put_byte(out, change->player | (change->is_edge ? EDGE_BIT : 0));
    jn_put_blob(out, change->data.next, change->data.size);
}

jn_change jn_get_change(jn_bytes *in) {
    jn_change change = {.tick = jn_get_number(in)};
    uint8_t byte = jn_get_byte(in);
    change.player = byte % JN_MAX_PLAYERS;
    change.is_edge = byte & EDGE_BIT;
    change.data = jn_get_blob(in);
    if (change.data.size > JN_MAX_CHANGE_BYTES) *in = (jn_bytes){.failed = true};
    return change;
}

bool jn_take_due_change(jn_bytes *queue, uint32_t tick, uint32_t *edges, jn_change *change) {
    jn_bytes rest = *queue;
    *change = jn_get_change(&rest);
    uint32_t edge = change->is_edge ? 1U << change->player : 0;
    if (rest.failed || change->tick > tick || (*edges & edge)) return false;
    *edges |= edge;
    *queue = rest;
    return true;
}
