// Both sides' packet readers with no game behind them, which is far faster than client.c
// and relay.c. What a stranger sends the relay must not cost another member its link.
#include "../online/stranger.h"
#include "packets.h"

#include "run/relay/room.h"

static void ignore_message(void *context, jn_message_kind kind, jn_bytes in) {
    (void)context, (void)kind, (void)in;
}

static void pass_time(jn_network *network, jn_relay_link *link, double seconds) {
    jn_run_network(network, seconds);
    jn_poll_link(link, ignore_message, NULL);
    jn_send_input(link);
}

static void read_log(const jn_relay_link *link) {
    static jn_scene *scene; // Only its actions and seats are read.
    if (!scene) scene = jn_test_start(&scrum, .physics = jn_fake_physics);
    jn_input inputs[JN_MAX_PLAYERS] = {0};
    uint32_t offset = link->log.start;
    for (uint32_t tick = 0; tick < 256; tick += 8)
        jn_read_logged_tick(scene, &link->log, &offset, tick, inputs);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static jn_network network;
    static jn_relay_link link;
    if (!jn_open_network(&network, 1)) abort();
    link = (jn_relay_link){
        .net = jn_simulated_port(jn_add_simulated_link(&network, &(jn_simulated_link){0})),
        .relay = "ws://netsim",
        .game = "scrum ",
        .seat_count = SCRUM_SEATS};
    jn_open_link(&link, "", 0);
    while (link.phase != JN_LINKED)
        pass_time(&network, &link, 0.01);
    Stranger stranger = connect_stranger(&network);
    say_hello(&stranger, link.code, 0);
    ask_for_seat(&stranger, "Eve", NULL, 0);
    pass_time(&network, &link, 0.1);
    pass_time(&network, &link, 0.7);

    bool is_relay_honest = true;
    jn_bytes input = {.next = bytes, .size = size};
    for (int i = 0; i < MOST_PACKETS && input.size > 0; i++) {
        Packet packet = take_packet(&input);
        if (packet.reconnects) reconnect(&stranger);
        is_relay_honest &= !packet.is_for_client;
        if (packet.is_for_client) {
            network.relay->desc.send(&network, 0, packet.bytes.next, packet.bytes.size,
                                     packet.is_datagram);
        } else {
            stranger.net.send(stranger.net.context, packet.bytes.next, packet.bytes.size,
                              packet.is_datagram);
        }
        pass_time(&network, &link, packet.pause);
        read_all(&stranger);
    }
    if (is_relay_honest && (link.phase != JN_LINKED || link.links != 1)) abort();
    read_log(&link);
    jn_close_link(&link, "");
    jn_stop_simulated_relay(&network);
    return 0;
}
