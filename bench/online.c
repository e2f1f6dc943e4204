/// What online play costs the game that this is linked with, with monkeys in all its seats.
#include <jounce/test.h>

#include "adapters/files/files.h"
#include "run/net/netsim.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "view/controls/players.h"
#include "view/present.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DEPTH = 8, WARM_UP_FRAMES = 600, FRAMES = 3600, JOINING_SECONDS = 600 };

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static jn_run_desc describe_run(uint32_t seed) {
    return (jn_run_desc){.game = jn_main_game,
                         .physics = jn_real_physics(),
                         .files = jn_disk_files(&jn_game_bundle),
                         .seed = 1,
                         .monkey = true,
                         .monkey_seed = seed};
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/// A new tick, a rollback of the oldest unconfirmed one, and the frame's packet: all but drawing.
static void run_worst_frame(jn_run *run, jn_rollback *rollback) {
    jn_scene *scene = run->scene;
    const jn_players *players = jn_presentation_of(scene)->players;
    jn_input inputs[JN_MAX_PLAYERS];
    jn_copy_inputs(scene, inputs);
    jn_take_local_inputs(run, inputs);
    jn_advance_unconfirmed(rollback, inputs);
    if (rollback->count < DEPTH) return;
    players->before_rollback(scene);
    jn_roll_back_and_confirm(rollback, jn_tick(scene) - DEPTH + 1);
    players->after_rollback(scene);
    jn_present(scene, &(jn_frame_request){1280, 720, JN_DT, .blend = 1});
}

static bool print_worst_frames(void) {
    static jn_run run;
    static double seconds[FRAMES];
    jn_run_desc desc = describe_run(1);
    desc.players = (uint32_t)jn_main_game->players;
    if (!jn_start_run(&run, &desc)) return false;
    jn_load_all_files(run.scene);
    jn_presentation_of(run.scene)->live = true;
    memset(jn_presentation_of(run.scene)->local_seats + 1, -1, JN_MAX_PLAYERS - 1);
    jn_rollback rollback = {.scene = run.scene};
    double total = 0;
    for (int frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
        double start = processor_seconds();
        run_worst_frame(&run, &rollback);
        if (frame < 0) continue;
        seconds[frame] = processor_seconds() - start;
        total += seconds[frame];
    }
    qsort(seconds, FRAMES, sizeof *seconds, compare_numbers);
    printf(", \"frame_ms\": %.2f, \"frame_ms_99th\": %.2f", total / FRAMES * 1e3,
           seconds[FRAMES * 99 / 100] * 1e3);
    jn_free_rollback(&rollback);
    jn_stop_run(&run);
    return run.outcome == JN_PASSED;
}

static jn_machine *add_player(jn_netsim *netsim, double round_trip) {
    jn_run_desc run = describe_run(netsim->machine_count + 1);
    const char *room = netsim->machine_count ? netsim->machines[0].client->link.code : "new";
    jn_client_desc client = {.room = room, .presence.ready = true, .match.last_tick = UINT32_MAX};
    return jn_add_machine(netsim, &run, client, &(jn_simulated_link){.round_trip = round_trip});
}

static bool has_caught_up(const jn_machine *machine) {
    const jn_client *client = machine->client;
    return client->state == JN_PLAYING &&
           jn_tick(machine->run.scene) + 1 >= client->link.timing.position;
}

/// The time to join is that of the network, which is simulated, plus the joiner's processor time.
static bool print_joining(void) {
    jn_netsim *netsim = jn_create_netsim(1);
    for (int seat = 1; seat < jn_main_game->players && seat < 8; seat++) {
        if (!add_player(netsim, 0.002)) return false;
        jn_run_netsim(netsim, 0.1);
    }
    jn_run_netsim(netsim, JOINING_SECONDS);
    for (uint32_t i = 0; i < netsim->machine_count; i++)
        netsim->machines[i].is_hidden = true;
    double start = netsim->network.now + processor_seconds();
    const jn_machine *joiner = add_player(netsim, 0.1);
    while (!has_caught_up(joiner) && joiner->client->state != JN_DISCONNECTED)
        jn_run_netsim(netsim, 0.002);
    printf(", \"join_seconds\": %.2f, \"join_ticks\": %u",
           netsim->network.now + processor_seconds() - start,
           jn_tick(joiner->run.scene) - joiner->client->link.start.tick);
    netsim->machines[0].is_hidden = false;
    jn_run_netsim(netsim, 3); // A desync would show by then.
    bool has_joined = joiner->run.outcome == JN_PASSED;
    jn_destroy_netsim(netsim);
    return has_joined;
}

int main(void) {
    printf("{\"game\": \"%s\", \"players\": %d", jn_main_game->name, jn_main_game->players);
    bool is_sound = print_worst_frames() && print_joining();
    puts("}");
    return is_sound ? 0 : 1;
}
