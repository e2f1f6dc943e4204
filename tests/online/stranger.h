/// A client that is no game: it sends whatever bytes a test gives it.
#ifndef TESTS_STRANGER_H
#define TESTS_STRANGER_H

#include "scrum.h"

#include "run/net/network.h"
#include "run/wire/protocol.h"
#include "run/wire/room_code.h"

typedef struct Stranger {
    jn_simulated_link *link;
    jn_net_port net;
    // What it has heard on its present connection.
    uint32_t messages;
    uint32_t log_end;
    char code[JN_ROOM_CODE_SIZE];
    char refusal[JN_REASON_SIZE];

    uint32_t changes_sent;
    uint32_t inputs_sent;
} Stranger;

static inline void reconnect(Stranger *stranger) {
    *stranger = (Stranger){.link = stranger->link, .net = jn_simulated_port(stranger->link)};
    stranger->net.connect(stranger->net.context, "");
}

static inline Stranger connect_stranger(jn_network *network) {
    Stranger stranger = {.link = jn_add_simulated_link(network, &(jn_simulated_link){0})};
    reconnect(&stranger);
    return stranger;
}

static inline void send_bytes(const Stranger *stranger, const uint8_t *bytes, size_t size) {
    stranger->net.send(stranger->net.context, bytes, size, false);
}

static inline void read_all(Stranger *stranger) {
    static uint8_t buffer[JN_MAX_MESSAGE_BYTES];
    for (;;) {
        bool was_datagram = false;
        jn_bytes in = {buffer, stranger->net.receive(stranger->net.context, buffer, &was_datagram),
                       false};
        if (in.size == 0) return;
        stranger->messages++;
        uint8_t kind = jn_get_byte(&in);
        if (kind == JN_REFUSED) jn_get_text(&in, stranger->refusal, sizeof stranger->refusal);
        if (kind == JN_WELCOME) jn_get_text(&in, stranger->code, sizeof stranger->code);
        if (kind != JN_TICKS) continue;
        uint32_t numbers[7];
        for (size_t i = 0; i < JN_LENGTH(numbers); i++)
            numbers[i] = jn_get_number(&in);
        stranger->changes_sent = numbers[3];
        stranger->log_end = numbers[6] + (uint32_t)in.size;
    }
}

/// An empty code makes a room.
static inline void say_hello(const Stranger *stranger, const char *code, uint64_t ticket) {
    jn_writer out = JN_WRITER(200);
    jn_put_byte(&out, JN_HELLO);
    jn_put_number(&out, JN_PROTOCOL_VERSION);
    jn_put_text(&out, "scrum ");
    jn_put_number(&out, SCRUM_SEATS);
    jn_put_text(&out, code);
    jn_put_u64(&out, ticket);
    jn_put_number(&out, 0);
    jn_put_text(&out, "pitch");
    jn_put_u64(&out, 0);
    send_bytes(stranger, out.bytes, out.size);
}

static inline void ask_for_seat(const Stranger *stranger, const char *name, const void *shared,
                                size_t size) {
    jn_writer out = JN_WRITER(200);
    jn_put_byte(&out, JN_PLAYERS);
    jn_put_number(&out, true);
    jn_put_number(&out, 0);
    jn_put_text(&out, name);
    jn_put_blob(&out, shared, size);
    send_bytes(stranger, out.bytes, out.size);
}

static inline void send_change(Stranger *stranger, jn_change change) {
    jn_writer out = JN_WRITER(JN_MAX_CHANGE_BYTES + 50);
    jn_put_byte(&out, JN_INPUT);
    jn_put_number(&out, 0);
    jn_put_number(&out, ++stranger->inputs_sent);
    jn_put_number(&out, 0);
    jn_put_number(&out, stranger->log_end);
    jn_put_number(&out, stranger->changes_sent++);
    jn_put_change(&out, &change);
    send_bytes(stranger, out.bytes, out.size);
}

#endif
