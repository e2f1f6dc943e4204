/// Several machines that play one match over a simulated network: `--netsim`, and the tests.
#ifndef JN_RUN_NETSIM_H
#define JN_RUN_NETSIM_H

#include "run/net/client.h"
#include "run/net/network.h"

typedef struct jn_machine {
    jn_run run;
    jn_client *client; ///< NULL once the machine is off.
    jn_simulated_link *link;
    bool is_hidden; ///< It gets no frames.
    double next_frame;
    double last_frame;
} jn_machine;

typedef struct jn_netsim {
    jn_network network;
    jn_machine machines[JN_MAX_SIMULATED_LINKS];
    uint32_t machine_count;
    /// Optional: called after each frame of each machine.
    void (*after_frame)(struct jn_netsim *netsim, jn_machine *machine);
} jn_netsim;

/// NULL if memory runs out.
jn_netsim *jn_create_netsim(uint32_t seed);
void jn_destroy_netsim(jn_netsim *netsim);
/// Starts a machine, whose client gets the run, the network and the relay from here. NULL on
/// failure.
jn_machine *jn_add_machine(jn_netsim *netsim, const jn_run_desc *run, jn_client_desc client,
                           const jn_simulated_link *conditions);
/// Each machine has 60 frames in a second of its own clock.
void jn_run_netsim(jn_netsim *netsim, double seconds);
void jn_stop_machine(jn_machine *machine);

// netsim_flag.c

typedef struct jn_netsim_request {
    const char *conditions; ///< Such as "players=4,rtt=100,jitter=20,loss=2".
    jn_run_desc run;        ///< For each machine, whose monkey gets a seed of its own.
    uint32_t ticks;
} jn_netsim_request;

/// Plays the match, and appends its figures as JSON and, if the run records, the first machine's
/// replay. Trouble goes to the run's `report`.
jn_outcome jn_play_netsim(const jn_netsim_request *request, jn_string *json, jn_string *replay);

#endif
