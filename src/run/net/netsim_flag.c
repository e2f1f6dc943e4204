/// `--netsim`: reads its conditions, plays the match, and reports.
#include "run/net/netsim.h"

#include <inttypes.h>

enum { PLAYERS, ROUND_TRIP, JITTER, LOSS, SETTING_COUNT };
static const char *const names[SETTING_COUNT] = {"players", "rtt", "jitter", "loss"};
static const double look_seconds = 0.05;
/// Of simulated time in which no tick is confirmed.
static const double patience_seconds = 60;

static bool read_setting(const char *text, size_t size, double *values, const double *limits,
                         jn_string *problem) {
    char setting[64] = "";
    for (size_t i = 0, kept = 0; i < size && kept + 1 < sizeof setting; i++) {
        if (text[i] != ' ') setting[kept++] = text[i];
    }
    char *value = strchr(setting, '=');
    if (value) *value++ = 0;
    for (int i = 0; value && i < SETTING_COUNT; i++) {
        if (!jn_word_is(setting, names[i])) continue;
        char *unit = value + strspn(value, "0123456789.");
        if (jn_word_is(unit, i == LOSS ? "%" : "ms") && i != PLAYERS) *unit = 0;
        double least = i == PLAYERS ? 1 : 0;
        if (!jn_parse_number(value, &values[i]) && values[i] >= least && values[i] <= limits[i] &&
            (i != PLAYERS || values[i] == (int)values[i]))
            return true;
        jn_append(problem, "--netsim: %s is from %g to %g, not \"%s\"", names[i], least, limits[i],
                  value);
        return false;
    }
    jn_append(problem, "--netsim takes players=N,rtt=MS,jitter=MS,loss=PERCENT, not \"%.*s\"",
              (int)size, text);
    return false;
}

static bool read_conditions(const jn_netsim_request *request, double *values, jn_string *problem) {
    const double limits[SETTING_COUNT] = {request->run.game->players, 1000, 1000, 50};
    for (const char *text = request->conditions; *text;) {
        size_t size = strcspn(text, ",");
        if (!read_setting(text, size, values, limits, problem)) return false;
        text += size + (text[size] == ',');
    }
    return true;
}

static bool is_any_disconnected(const jn_netsim *netsim) {
    for (uint32_t i = 0; i < netsim->machine_count; i++) {
        if (netsim->machines[i].client->state == JN_DISCONNECTED) return true;
    }
    return false;
}

static uint32_t count_seated(const jn_client *client) {
    uint32_t count = 0;
    for (int i = 0; i < JN_MAX_PLAYERS; i++)
        count += client->link.seats[i].taken;
    return count;
}

/// Runs until the first machine sees that many seats taken.
static bool await_seats(jn_netsim *netsim, uint32_t count) {
    double deadline = netsim->network.now + patience_seconds;
    while (count_seated(netsim->machines[0].client) < count) {
        if (is_any_disconnected(netsim) || netsim->network.now > deadline) return false;
        jn_run_netsim(netsim, look_seconds);
    }
    return true;
}

static bool gather_players(jn_netsim *netsim, const jn_netsim_request *request,
                           const double *values) {
    jn_simulated_link conditions = {.round_trip = values[ROUND_TRIP] / 1000,
                                    .jitter = values[JITTER] / 1000,
                                    .loss = values[LOSS] / 100};
    jn_client_desc client = {.room = "new", .has_seed = true, .match.last_tick = request->ticks};
    jn_run_desc run = request->run;
    for (uint32_t i = 0; i < (uint32_t)values[PLAYERS]; i++) {
        run.monkey_seed = request->run.monkey_seed * JN_MAX_PLAYERS + i;
        run.record = request->run.record && i == 0;
        if (!jn_add_machine(netsim, &run, client, &conditions)) return false;
        if (i == 0 && !await_seats(netsim, 1)) return false;
        client.room = netsim->machines[0].client->link.code;
    }
    if (!await_seats(netsim, netsim->machine_count)) return false;
    for (uint32_t i = 0; i < netsim->machine_count; i++)
        netsim->machines[i].client->presence.ready = true;
    return true;
}

static bool play_to_end(jn_netsim *netsim) {
    for (uint32_t i = 0; i < netsim->machine_count; i++) {
        const jn_client *client = netsim->machines[i].client;
        double deadline = netsim->network.now + patience_seconds;
        while (!jn_is_client_done(client)) {
            uint32_t tick = client->match.confirmed.tick;
            jn_run_netsim(netsim, look_seconds);
            if (client->match.confirmed.tick != tick)
                deadline = netsim->network.now + patience_seconds;
            if (netsim->network.now > deadline) return false;
        }
    }
    return !is_any_disconnected(netsim);
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/// Rollbacks are summed, and the rest are the worst of any machine.
static void append_figures(jn_string *json, const jn_netsim *netsim, double seconds) {
    uint64_t rollbacks = 0, deepest = 0, stalled = 0, delay = 0, up = 0, down = 0;
    jn_append(json, "{\"tick\": %u, \"hashes\": [", jn_tick(netsim->machines[0].run.scene));
    for (uint32_t i = 0; i < netsim->machine_count; i++) {
        const jn_machine *machine = &netsim->machines[i];
        const jn_match_stats *stats = &machine->client->match.stats;
        jn_append(json, "%s\"%016" PRIx64 "\"", i ? ", " : "", jn_hash(machine->run.scene));
        rollbacks += stats->rollbacks;
        deepest = larger(deepest, stats->deepest);
        stalled = larger(stalled, stats->stalled_ticks);
        delay = larger(delay, stats->longest_delay);
        up = larger(up, machine->link->up.bytes);
        down = larger(down, machine->link->down.bytes);
    }
    jn_append(json,
              "], \"rollbacks\": %" PRIu64 ", \"deepest\": %" PRIu64 ", \"stalled_ticks\": %" PRIu64
              ", \"input_delay\": %" PRIu64
              ", \"bytes_per_second\": %.0f, \"bytes_per_second_up\": %.0f}\n",
              rollbacks, deepest, stalled, delay, (double)larger(up, down) / seconds,
              (double)up / seconds);
}

static jn_outcome judge(const jn_netsim *netsim, jn_string *problem) {
    jn_outcome outcome = JN_PASSED;
    uint64_t hash = jn_hash(netsim->machines[0].run.scene);
    bool agree = true;
    for (uint32_t i = 0; i < netsim->machine_count; i++) {
        const jn_run *run = &netsim->machines[i].run;
        if (run->outcome > outcome) outcome = run->outcome;
        agree &= jn_hash(run->scene) == hash;
    }
    if (agree || outcome != JN_PASSED) return outcome;
    jn_append(problem, "Desync: the hashes of the last tick differ.");
    return JN_FAILED;
}

static jn_outcome play(jn_netsim *netsim, const jn_netsim_request *request, const double *values,
                       jn_string *json, jn_string *problem) {
    if (!gather_players(netsim, request, values)) {
        jn_append(problem, "--netsim: the match did not start");
        return JN_BAD_INPUT;
    }
    double start = netsim->network.now;
    for (uint32_t i = 0; i < netsim->machine_count; i++)
        netsim->machines[i].link->up.bytes = netsim->machines[i].link->down.bytes = 0;
    if (!play_to_end(netsim)) {
        jn_append(problem, "--netsim: the match did not reach its last tick");
        return JN_FAILED;
    }
    append_figures(json, netsim, netsim->network.now - start);
    // Time for the last hashes to be compared, and for a desync to be explained.
    jn_run_netsim(netsim, 5);
    return judge(netsim, problem);
}

jn_outcome jn_play_netsim(const jn_netsim_request *request, jn_string *json, jn_string *replay) {
    double values[SETTING_COUNT] = {[PLAYERS] = 2};
    jn_string problem = {0};
    jn_outcome outcome = JN_BAD_INPUT;
    jn_netsim *netsim = read_conditions(request, values, &problem)
                            ? jn_create_netsim(request->run.monkey_seed)
                            : NULL;
    if (netsim) {
        outcome = play(netsim, request, values, json, &problem);
        if (request->run.record && netsim->machines[0].client)
            jn_append_recording(replay, &netsim->machines[0].run);
        jn_destroy_netsim(netsim);
    }
    if (problem.bytes.count > 0)
        request->run.report(request->run.context, jn_string_text(&problem));
    jn_string_free(&problem);
    return outcome;
}
