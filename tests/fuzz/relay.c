// A member of a room sends the relay anything. The other player must play on, and have a replay
// that plays to the same state.
#include "../online/stranger.h"
#include "packets.h"

static void check_replay(const jn_machine *player) {
    static jn_run run;
    jn_string text = {0};
    jn_append_recording(&text, &player->run);
    jn_run_desc desc = {.game = &scrum,
                        .physics = jn_fake_physics(),
                        .replay_path = "match",
                        .replay_text = jn_string_text(&text),
                        .replay_size = text.bytes.count};
    if (!jn_start_run(&run, &desc)) abort();
    while (jn_is_replaying(&run))
        jn_advance_run(&run);
    if (run.outcome != JN_PASSED) abort();
    jn_stop_run(&run);
    jn_string_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    jn_netsim *netsim = jn_create_netsim(1);
    const jn_machine *player = add_player(netsim, "new");
    Stranger stranger = connect_stranger(&netsim->network);
    say_hello(&stranger, player->client->link.code, 0);
    ask_for_seat(&stranger, "Eve", NULL, 0);
    jn_run_netsim(netsim, 0.55);
    jn_bytes input = {.next = bytes, .size = size};
    for (int i = 0; i < MOST_PACKETS && input.size > 0; i++) {
        Packet packet = take_packet(&input);
        if (packet.reconnects) reconnect(&stranger);
        stranger.net.send(stranger.net.context, packet.bytes.next, packet.bytes.size,
                          packet.is_datagram);
        jn_run_netsim(netsim, packet.pause);
        read_all(&stranger);
    }
    jn_run_netsim(netsim, 0.05);
    const jn_client *client = player->client;
    if (client->state != JN_PLAYING || client->match.stats.stalled_ticks > 0 || player->run.halted)
        abort();
    check_replay(player);
    jn_destroy_netsim(netsim);
    return 0;
}
