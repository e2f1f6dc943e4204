/// A relay and its clients' links in one process, on simulated time.
#ifndef JN_RUN_NETWORK_H
#define JN_RUN_NETWORK_H

#include "run/relay/relay.h"
#include "run/wire/bytes.h"

typedef struct jn_packet {
    double due;
    bool is_datagram;
    jn_byte_array bytes; ///< Empty for the end of the link.
} jn_packet;

/// One direction of a link.
typedef struct jn_pipe {
    JN_ARRAY(jn_packet) packets; ///< In the order in which they arrive.
    double reliable_due;         ///< Of the last on the WebSocket, which none overtakes.
    uint64_t bytes;
} jn_pipe;

/// One machine's connection. A test may change the first fields at any time.
typedef struct jn_simulated_link {
    double round_trip; ///< In seconds, as is the next.
    double jitter;     ///< Each packet takes up to half of this more or less.
    double loss; ///< A share. The WebSocket sends a lost packet again, and all behind it wait.
    double clock_rate; ///< Of the machine's clock.
    bool blocks_datagrams;
    bool is_stalled; ///< Nothing arrives, until this is cleared.

    struct jn_network *network;
    jn_peer *peer;
    bool is_open; ///< As the client sees it.
    double opened;
    jn_pipe up;
    jn_pipe down;
} jn_simulated_link;

enum { JN_MAX_SIMULATED_LINKS = 40, JN_MAX_SIMULATED_ROOMS = 8 };

typedef struct jn_network {
    double now;
    uint64_t random;
    jn_relay *relay; ///< NULL once it has been stopped.
    jn_simulated_link links[JN_MAX_SIMULATED_LINKS];
    uint32_t link_count;
} jn_network;

/// `network` must not move afterwards. False if memory runs out.
bool jn_open_network(jn_network *network, uint32_t seed);
/// Adds a link with the conditions of `like`.
jn_simulated_link *jn_add_simulated_link(jn_network *network, const jn_simulated_link *like);
jn_net_port jn_simulated_port(jn_simulated_link *link);
/// Moves time on, and lets the relay receive and send.
void jn_run_network(jn_network *network, double seconds);
/// Breaks the connection at both ends, with no goodbye.
void jn_cut_link(jn_simulated_link *link);
/// Cuts every link, and frees the relay.
void jn_stop_simulated_relay(jn_network *network);

#endif
