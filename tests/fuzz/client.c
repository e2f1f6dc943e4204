// A relay sends a player anything, who then sees the lobby and can go back offline.
#include "packets.h"

#include "run/relay/room.h"
#include "view/present.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    jn_netsim *netsim = jn_create_netsim(1);
    jn_machine *player = add_player(netsim, "new");
    jn_run_netsim(netsim, 0.65);
    const jn_relay_desc *relay = &netsim->network.relay->desc;
    jn_bytes input = {.next = bytes, .size = size};
    for (int i = 0; i < MOST_PACKETS && input.size > 0; i++) {
        Packet packet = take_packet(&input);
        if (packet.reconnects) {
            jn_cut_link(player->link);
            while (player->client->link.phase == JN_LINKED ||
                   player->client->link.phase == JN_DIALLING)
                jn_run_netsim(netsim, 0.002);
        }
        // So that what the true relay sends does not contradict it.
        if (player->link->peer) player->link->peer->is_closed = true;
        if (player->link->peer && player->link->peer->member)
            player->link->peer->member->exchange.client_ms = 0;
        relay->send(relay->context, 0, packet.bytes.next, packet.bytes.size, packet.is_datagram);
        jn_run_netsim(netsim, packet.pause);
    }
    jn_run_netsim(netsim, 0.05);
    jn_present(player->run.scene, &(jn_frame_request){320, 200, JN_DT, .blend = 1});
    player->client->wants_to_leave = true;
    jn_run_netsim(netsim, 0.05);
    if (player->client->state != JN_OFFLINE || jn_online(player->run.scene)) abort();
    jn_advance_run(&player->run);
    jn_destroy_netsim(netsim);
    return 0;
}
