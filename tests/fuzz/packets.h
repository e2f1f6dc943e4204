/// Has a match going on a simulated network, so that a fuzzer's packets meet it in mid-play.
#ifndef TESTS_PACKETS_H
#define TESTS_PACKETS_H

#include "../online/scrum.h"
#include "fuzz.h"

#include "run/net/netsim.h"

#include <jounce/test.h>

static inline jn_machine *add_player(jn_netsim *netsim, const char *room) {
    jn_run_desc run = {
        .game = &scrum, .physics = jn_fake_physics(), .monkey = true, .record = true};
    jn_client_desc client = {
        .room = room, .presence.ready = true, .match = {.last_tick = 200, .check_interval = 4}};
    jn_machine *machine = jn_add_machine(netsim, &run, client, &(jn_simulated_link){0});
    if (!machine) abort();
    jn_run_netsim(netsim, 0.1);
    return machine;
}

typedef struct Packet {
    jn_bytes bytes;
    bool is_datagram;
    bool is_for_client; ///< Where there is a choice.
    bool reconnects;    ///< First.
    double pause;       ///< Afterwards, in seconds.
} Packet;

/// Each is a byte of flags, a byte for its size, and then its bytes.
static inline Packet take_packet(jn_bytes *input) {
    uint8_t flags = jn_get_byte(input);
    size_t size = jn_get_byte(input);
    return (Packet){.bytes = jn_get_raw(input, size < input->size ? size : input->size),
                    .is_datagram = flags & 1,
                    .reconnects = flags & 2,
                    .is_for_client = flags & 32,
                    .pause = 0.002 + (flags >> 2 & 7) / 60.0};
}

enum { MOST_PACKETS = 24 };

#endif
