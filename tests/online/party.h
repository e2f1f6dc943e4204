/// Machines that play Scrum in one room, on a simulated network.
#ifndef TESTS_PARTY_H
#define TESTS_PARTY_H

#include "../unit/support.h"
#include "scrum.h"

#include "run/net/netsim.h"
#include "view/controls/controls.h"

#include <stdlib.h>

typedef struct Guest {
    double round_trip;
    double jitter;
    double loss;
    double clock_rate;
    bool blocks_datagrams;
    bool is_still; ///< It has no monkey.
    bool watches;
    bool has_fake_physics; ///< For a long match.
    const char *name;
    const char *build;
    const char *scene;
    const char *room;   ///< By default the first machine's.
    const char *ticket; ///< From before a reload.
    uint32_t players;
    jn_storage_port storage;
    jn_match_desc match;
} Guest;

static uint32_t replays_kept;
static const char *recalled_ticket;

static inline void count_kept_replay(const jn_run *run, bool asked) {
    (void)run;
    (void)asked;
    replays_kept++;
}

static inline const char *recall_ticket(void *context, const char *code) {
    (void)context;
    (void)code;
    return recalled_ticket;
}

/// Fails after a minute of simulated time.
#define wait_until(party, condition)                                        \
    for (double end_ = (party)->network.now + 60; !(condition);) {          \
        if ((party)->network.now > end_) fail_msg("never: %s", #condition); \
        jn_run_netsim(party, 0.002);                                        \
    }

/// Returns once the relay has let it in, or refused it.
#define arrive(party, ...) arrive_as(party, (Guest){__VA_ARGS__})
static inline jn_machine *arrive_as(jn_netsim *party, Guest guest) {
    jn_run_desc run = {.game = &scrum,
                       .physics = guest.has_fake_physics ? jn_fake_physics() : jn_real_physics(),
                       .storage = guest.storage,
                       .build = guest.build,
                       .scene = guest.scene,
                       .seed = 1,
                       .players = guest.players,
                       .monkey = !guest.is_still,
                       .monkey_seed = party->machine_count + 1,
                       .record = true};
    const char *first_room = party->machine_count ? party->machines[0].client->link.code : "new";
    jn_client_desc client = {.room = guest.room ? guest.room : first_room,
                             .presence.watches = guest.watches,
                             .match = guest.match,
                             .keep_replay = count_kept_replay};
    client.match.last_tick = UINT32_MAX;
    if (guest.name) jn_copy_utf8(client.presence.name, sizeof client.presence.name, guest.name);
    jn_simulated_link conditions = {guest.round_trip, guest.jitter, guest.loss, guest.clock_rate,
                                    .blocks_datagrams = guest.blocks_datagrams};
    jn_machine *machine = jn_add_machine(party, &run, client, &conditions);
    if (!machine || !machine->client) abort();
    recalled_ticket = guest.ticket;
    if (guest.ticket) machine->client->link.net.recall_ticket = recall_ticket;
    wait_until(party, machine->client->state != JN_CONNECTING);
    return machine;
}

static inline bool is_playing(const jn_machine *machine) {
    return machine->client && machine->client->state == JN_PLAYING;
}

static inline void start_match(jn_netsim *party) {
    jn_run_netsim(party, 2);
    for (uint32_t i = 0; i < party->machine_count; i++) {
        if (party->machines[i].client) party->machines[i].client->presence.ready = true;
    }
    wait_until(party, is_playing(&party->machines[0]));
}

static inline uint32_t confirmed_of(const jn_machine *machine) {
    return machine->client->match.confirmed.tick;
}

static inline const jn_match_stats *stats_of(const jn_machine *machine) {
    return &machine->client->match.stats;
}

static inline Tally tally_of(const jn_machine *machine) {
    return *jn_carried(machine->run.scene, Tally);
}

/// -1 for none.
static inline int seat_of(const jn_machine *machine) {
    return jn_presentation_of(machine->run.scene)->local_seats[0];
}

static inline void hold(const jn_machine *machine, const char *action, double value) {
    jn_feed_action(machine->run.scene, jn_find_action(machine->run.scene, action), value);
}

static inline void press(const jn_machine *machine, const char *action) {
    hold(machine, action, 1);
    hold(machine, action, 0);
}

/// Has every machine that is playing stop at the same tick, a second from now. They must then have
/// the same hash, and nothing to report.
static inline void assert_agreement(jn_netsim *party) {
    uint32_t last = 0;
    for (jn_machine *machine = party->machines; machine < party->machines + party->machine_count;
         machine++) {
        if (is_playing(machine) && jn_tick(machine->run.scene) > last)
            last = jn_tick(machine->run.scene);
    }
    last += JN_TICKS_PER_SECOND;
    const jn_machine *first = NULL;
    for (jn_machine *machine = party->machines; machine < party->machines + party->machine_count;
         machine++) {
        if (is_playing(machine)) machine->client->match.desc.last_tick = last;
    }
    for (jn_machine *machine = party->machines; machine < party->machines + party->machine_count;
         machine++) {
        if (!is_playing(machine)) continue;
        wait_until(party, confirmed_of(machine) == last);
        assert_string_equal(jn_string_text(&machine->run.first_failure), "");
        if (!first) first = machine;
        assert_int_equal(jn_hash(machine->run.scene), jn_hash(first->run.scene));
    }
    assert_non_null(first);
}

/// Plays the machine's recording with no network, and returns the last hash.
static inline uint64_t replay_hash(const jn_machine *machine, jn_outcome outcome) {
    jn_string text = {0};
    jn_append_recording(&text, &machine->run);
    jn_run *run = test_malloc(sizeof *run);
    jn_run_desc desc = {.game = &scrum,
                        .physics = jn_real_physics(),
                        .replay_path = "match",
                        .replay_text = jn_string_text(&text),
                        .replay_size = text.bytes.count};
    bool has_started = jn_start_run(run, &desc);
    if (!has_started) fail_msg("%s", jn_string_text(&run->first_failure));
    while (jn_is_replaying(run))
        jn_advance_run(run);
    if (run->outcome != outcome)
        fail_msg("the replay says \"%s\"", jn_string_text(&run->first_failure));
    assert_int_equal(jn_tick(run->scene), machine->run.recorded_ticks);
    uint64_t hash = jn_hash(run->scene);
    jn_stop_run(run);
    test_free(run);
    jn_string_free(&text);
    return hash;
}

#endif
