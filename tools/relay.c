/// The relay's rooms as a wasm module of their own, which command/relay/rooms.mjs runs.
#include "run/relay/relay.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

IMPORT("send")
void host_send(void *context, uint32_t link, const uint8_t *bytes, size_t size, bool as_datagram);
IMPORT("close") void host_close(void *context, uint32_t link);

static jn_relay *relay;
/// Where the host puts the name, a secret or a message, before the call that takes it.
static uint8_t inbox[JN_MAX_MESSAGE_BYTES];

EXPORT("inbox") uint8_t *find_inbox(void) {
    return inbox;
}

EXPORT("open") bool open_relay(uint32_t max_rooms) {
    relay = jn_create_relay(&(jn_relay_desc){.name = (const char *)inbox,
                                             .max_rooms = max_rooms,
                                             .send = host_send,
                                             .close = host_close});
    return relay != NULL;
}

EXPORT("connect") jn_peer *connect_peer(uint32_t link, double now) {
    return jn_connect_peer(relay, link, inbox, now);
}

EXPORT("receive")
void receive_from_peer(jn_peer *peer, size_t size, bool was_datagram, double now) {
    jn_receive_from_peer(relay, peer, inbox, size, was_datagram, now);
}

EXPORT("disconnect") void disconnect_peer(jn_peer *peer, double now) {
    jn_disconnect_peer(relay, peer, now);
}

EXPORT("update") void update_relay(double now) {
    jn_update_relay(relay, now);
}

EXPORT("countRooms") uint32_t count_rooms(void) {
    return jn_measure_relay(relay).rooms;
}

EXPORT("countLogBytes") uint32_t count_log_bytes(void) {
    return jn_measure_relay(relay).log_bytes;
}
