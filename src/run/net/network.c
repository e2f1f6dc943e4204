#include "run/net/network.h"

#include "base/mix.h"

/// TCP waits at least this long before it sends again, with no later packet to show the loss.
static const double resend_margin = 0.05;

static void empty_pipe(jn_pipe *pipe) {
    for (uint32_t i = 0; i < pipe->packets.count; i++)
        JN_FREE(&pipe->packets.items[i].bytes);
    JN_FREE(&pipe->packets);
    pipe->reliable_due = 0;
}

static void put_in_pipe(jn_simulated_link *link, jn_pipe *pipe, const uint8_t *bytes, size_t size,
                        bool is_datagram) {
    jn_network *network = link->network;
    pipe->bytes += size;
    double stray = link->jitter * (jn_next_fraction(&network->random) - 0.5);
    double delay = link->round_trip / 2 + stray;
    jn_packet packet = {.due = network->now + (delay > 0 ? delay : 0), .is_datagram = is_datagram};
    if (is_datagram && (link->blocks_datagrams || size > JN_MAX_DATAGRAM_BYTES)) return;
    for (int tries = 0; tries < 8 && jn_next_fraction(&network->random) < link->loss; tries++) {
        if (is_datagram) return;
        packet.due += link->round_trip + resend_margin;
    }
    if (!is_datagram) {
        if (packet.due < pipe->reliable_due) packet.due = pipe->reliable_due;
        pipe->reliable_due = packet.due;
    }
    if (!JN_MAKE_ROOM(&pipe->packets) || !jn_add_bytes(&packet.bytes, bytes, size)) return;
    uint32_t place = pipe->packets.count++;
    for (; place > 0 && pipe->packets.items[place - 1].due > packet.due; place--)
        pipe->packets.items[place] = pipe->packets.items[place - 1];
    pipe->packets.items[place] = packet;
}

/// The caller frees its bytes.
static bool take_from_pipe(const jn_simulated_link *link, jn_pipe *pipe, jn_packet *packet) {
    if (link->is_stalled || pipe->packets.count == 0 ||
        pipe->packets.items[0].due > link->network->now)
        return false;
    *packet = pipe->packets.items[0];
    JN_DROP_FIRST(&pipe->packets, 1);
    return true;
}

static void drop_peer(jn_simulated_link *link) {
    if (link->peer) jn_disconnect_peer(link->network->relay, link->peer, link->network->now);
    link->peer = NULL;
    empty_pipe(&link->up);
}

void jn_cut_link(jn_simulated_link *link) {
    drop_peer(link);
    empty_pipe(&link->down);
    link->is_open = false;
}

static void connect(void *context, const char *url) {
    (void)url;
    jn_simulated_link *link = context;
    jn_network *network = link->network;
    jn_cut_link(link);
    uint8_t secret[JN_RELAY_SECRET_BYTES];
    for (size_t i = 0; i < sizeof secret; i++)
        secret[i] = (uint8_t)jn_next_random(&network->random);
    if (network->relay)
        link->peer = jn_connect_peer(network->relay, (uint32_t)(link - network->links), secret,
                                     network->now);
    link->is_open = link->peer != NULL;
    link->opened = network->now;
}

static void disconnect(void *context) {
    jn_simulated_link *link = context;
    if (link->is_open) put_in_pipe(link, &link->up, NULL, 0, false);
    link->is_open = false;
}

static jn_link_state state(void *context) {
    const jn_simulated_link *link = context;
    if (!link->is_open) return JN_LINK_CLOSED;
    double age = link->network->now - link->opened;
    if (age < link->round_trip) return JN_LINK_CONNECTING;
    return age < 3 * link->round_trip ? JN_LINK_OPEN : JN_LINK_HAS_DATAGRAMS;
}

static const char *problem(void *context) {
    (void)context;
    return "";
}

static void send_up(void *context, const uint8_t *bytes, size_t size, bool as_datagram) {
    jn_simulated_link *link = context;
    if (link->is_open) put_in_pipe(link, &link->up, bytes, size, as_datagram);
}

static size_t receive(void *context, uint8_t *buffer, bool *was_datagram) {
    jn_simulated_link *link = context;
    jn_packet packet;
    if (!link->is_open || !take_from_pipe(link, &link->down, &packet)) return 0;
    size_t size = packet.bytes.count;
    if (size > 0) memcpy(buffer, packet.bytes.items, size);
    if (size == 0) jn_cut_link(link);
    *was_datagram = packet.is_datagram;
    JN_FREE(&packet.bytes);
    return size;
}

static double now(void *context) {
    const jn_simulated_link *link = context;
    return link->network->now * link->clock_rate;
}

jn_net_port jn_simulated_port(jn_simulated_link *link) {
    return (jn_net_port){.context = link,
                         .connect = connect,
                         .disconnect = disconnect,
                         .state = state,
                         .problem = problem,
                         .send = send_up,
                         .receive = receive,
                         .now = now};
}

static void send_down(void *context, uint32_t index, const uint8_t *bytes, size_t size,
                      bool as_datagram) {
    jn_simulated_link *link = &((jn_network *)context)->links[index];
    put_in_pipe(link, &link->down, bytes, size, as_datagram);
}

static void close_down(void *context, uint32_t index) {
    send_down(context, index, NULL, 0, false);
}

bool jn_open_network(jn_network *network, uint32_t seed) {
    *network = (jn_network){.now = 1, .random = jn_scramble(seed)};
    network->relay = jn_create_relay(
        &(jn_relay_desc){"sim", JN_MAX_SIMULATED_ROOMS, send_down, close_down, network});
    return network->relay != NULL;
}

void jn_stop_simulated_relay(jn_network *network) {
    for (uint32_t i = 0; i < network->link_count; i++)
        jn_cut_link(&network->links[i]);
    jn_destroy_relay(network->relay);
    network->relay = NULL;
}

jn_simulated_link *jn_add_simulated_link(jn_network *network, const jn_simulated_link *like) {
    jn_simulated_link *link = &network->links[network->link_count++];
    *link = (jn_simulated_link){.round_trip = like->round_trip,
                                .jitter = like->jitter,
                                .loss = like->loss,
                                .clock_rate = like->clock_rate > 0 ? like->clock_rate : 1,
                                .blocks_datagrams = like->blocks_datagrams,
                                .network = network};
    return link;
}

void jn_run_network(jn_network *network, double seconds) {
    network->now += seconds;
    if (!network->relay) return;
    for (jn_simulated_link *link = network->links; link < network->links + network->link_count;
         link++) {
        jn_packet packet;
        while (link->peer && take_from_pipe(link, &link->up, &packet)) {
            if (packet.bytes.count == 0) {
                drop_peer(link);
                break;
            }
            jn_receive_from_peer(network->relay, link->peer, packet.bytes.items, packet.bytes.count,
                                 packet.is_datagram, network->now);
            JN_FREE(&packet.bytes);
        }
    }
    jn_update_relay(network->relay, network->now);
}
