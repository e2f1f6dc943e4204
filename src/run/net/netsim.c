#include "run/net/netsim.h"

#include "base/mix.h"
#include "sim/loads/assets.h"

#include <stdlib.h>

static const double step_seconds = 0.002;

jn_netsim *jn_create_netsim(uint32_t seed) {
    jn_netsim *netsim = calloc(1, sizeof *netsim);
    if (netsim && jn_open_network(&netsim->network, seed)) return netsim;
    free(netsim);
    return NULL;
}

void jn_stop_machine(jn_machine *machine) {
    if (machine->run.scene) jn_stop_run(&machine->run);
    machine->client = NULL;
}

void jn_destroy_netsim(jn_netsim *netsim) {
    for (uint32_t i = 0; i < netsim->machine_count; i++)
        jn_stop_machine(&netsim->machines[i]);
    jn_stop_simulated_relay(&netsim->network);
    free(netsim);
}

jn_machine *jn_add_machine(jn_netsim *netsim, const jn_run_desc *run, jn_client_desc client,
                           const jn_simulated_link *conditions) {
    jn_network *network = &netsim->network;
    if (netsim->machine_count == JN_MAX_SIMULATED_LINKS) return NULL;
    jn_machine *machine = &netsim->machines[netsim->machine_count++];
    machine->link = jn_add_simulated_link(network, conditions);
    machine->last_frame = network->now;
    machine->next_frame = network->now + jn_next_fraction(&network->random) * JN_DT;
    client.run = &machine->run;
    client.net = jn_simulated_port(machine->link);
    client.relay = "ws://netsim";
    if (jn_start_run(&machine->run, run)) machine->client = jn_create_client(&client);
    if (machine->client) return machine;
    jn_stop_run(&machine->run);
    return NULL;
}

static void run_frame(jn_netsim *netsim, jn_machine *machine) {
    double now = netsim->network.now;
    double rate = machine->link->clock_rate;
    if (now < machine->next_frame) return;
    double seconds = (machine->next_frame - machine->last_frame) * rate;
    machine->last_frame = machine->next_frame;
    machine->next_frame += 1.0 / JN_TICKS_PER_SECOND / rate;
    if (machine->is_hidden || !machine->client) return;
    jn_update_client(machine->client, seconds);
    jn_load_all_files(machine->run.scene);
    if (netsim->after_frame) netsim->after_frame(netsim, machine);
}

void jn_run_netsim(jn_netsim *netsim, double seconds) {
    for (double end = netsim->network.now + seconds; netsim->network.now < end;) {
        jn_run_network(&netsim->network, step_seconds);
        for (uint32_t i = 0; i < netsim->machine_count; i++)
            run_frame(netsim, &netsim->machines[i]);
    }
}
