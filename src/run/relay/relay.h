/// The relay's rooms. This takes and gives bytes, and has no sockets, clock or randomness of its
/// own: `jounce relay` runs it as wasm, and `--netsim` on a simulated network.
///
/// Each call's `now` is in seconds, on a steady clock.
#ifndef JN_RUN_RELAY_H
#define JN_RUN_RELAY_H

#include "ports/net.h"

enum { JN_RELAY_SECRET_BYTES = 32, JN_RELAY_NAME_SIZE = 9 };

typedef struct jn_relay jn_relay;
/// One connection.
typedef struct jn_peer jn_peer;

typedef struct jn_relay_desc {
    /// 1 to 8 letters and digits. Each room's code begins with it, and clients ask for the path
    /// "/NAME" in lower case, or "/new" to make a room, so that a proxy can tell relays apart.
    const char *name;
    uint32_t max_rooms;

    // `link` is the host's own number for a connection. Neither may call the relay.
    void (*send)(void *context, uint32_t link, const uint8_t *bytes, size_t size, bool as_datagram);
    /// Asks the host to close the connection, once what has been sent is on its way. The relay
    /// ignores the peer from then on, and the host still calls `jn_disconnect_peer`.
    void (*close)(void *context, uint32_t link);
    void *context;
} jn_relay_desc;

typedef struct jn_relay_stats {
    uint32_t rooms;
    uint32_t peers;
    uint32_t log_bytes;
} jn_relay_stats;

/// NULL if the name is bad, or memory runs out.
jn_relay *jn_create_relay(const jn_relay_desc *desc);
/// Once every peer has been disconnected.
void jn_destroy_relay(jn_relay *relay);

/// `secret` is `JN_RELAY_SECRET_BYTES` that no one can guess. NULL if memory runs out.
jn_peer *jn_connect_peer(jn_relay *relay, uint32_t link, const uint8_t *secret, double now);
void jn_receive_from_peer(jn_relay *relay, jn_peer *peer, const uint8_t *bytes, size_t size,
                          bool was_datagram, double now);
/// Frees the peer.
void jn_disconnect_peer(jn_relay *relay, jn_peer *peer, double now);
/// Confirms the ticks that are due and sends them. Call it at least once in each tick's time.
void jn_update_relay(jn_relay *relay, double now);
jn_relay_stats jn_measure_relay(const jn_relay *relay);

#endif
