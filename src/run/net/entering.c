/// Swaps the simulation between the offline game and a match. Presentation stays, and with it the
/// player's bindings and devices.
#include "run/net/client.h"
#include "run/replay/start.h"
#include "sim/effects/saving.h"
#include "view/controls/controls.h"

#include <stdlib.h>

/// A match's ticks get the default save, which is the same on every machine.
static bool set_own_save_aside(jn_scene *scene) {
    const jn_save_def *def = scene->game->save;
    if (!def) return true;
    if (!scene->own_save) {
        scene->own_save = malloc(def->type->size);
        if (!scene->own_save) return false;
        memcpy(scene->own_save, jn_saved_struct(scene), def->type->size);
    }
    memset(jn_saved_struct(scene), 0, def->type->size);
    if (def->defaults) memcpy(jn_saved_struct(scene), def->defaults, def->type->size);
    return true;
}

static void take_own_save_back(jn_scene *scene) {
    if (!scene->own_save) return;
    memcpy(jn_saved_struct(scene), scene->own_save, scene->game->save->type->size);
    free(scene->own_save);
    scene->own_save = NULL;
    scene->game->save->engine_->restart(scene);
}

static void leave_simulation(jn_client *client) {
    jn_run *run = client->desc.run;
    if (client->is_in_match) jn_end_match(&client->match);
    client->is_in_match = false;
    client->restarts++;
    run->replay.text = NULL;
    jn_skip_waiting_input(run->scene);
    jn_forget_run(run->scene);
}

static bool enter_scene(jn_run *run, const jn_scene_address *address) {
    if (!jn_enter_session(run->scene, address->name, address->seed)) return false;
    run->recorded_ticks = run->scene->sim.tick;
    if (run->desc.record) jn_restart_recording(run);
    return true;
}

/// The start as a replay of no ticks. Returns where the log goes on.
static uint32_t write_start_as_replay(jn_string *text, const jn_scene *scene,
                                      const jn_relay_link *link) {
    const jn_match_start *start = &link->start;
    uint32_t offset = start->offset;
    jn_write_replay_header(text, scene->game, NULL, &start->address);
    if (start->tick > 0) {
        jn_append_bytes(text, (const char *)start->lines.items, start->lines.count);
    } else {
        jn_input inputs[JN_MAX_PLAYERS] = {0};
        jn_read_logged_tick(scene, &link->log, &offset, 0, inputs);
        jn_append(text, "players 0\nonline\n");
        for (uint32_t seat = 0; seat < scene->seat_count; seat++)
            jn_write_seat_input(text, scene, 0, seat, &(jn_input){0}, &inputs[seat]);
    }
    jn_append(text, "\n%u end\n", start->tick);
    return offset;
}

static bool check_start(const jn_client *client, jn_replay *replay, jn_string *problem) {
    const jn_scene *scene = client->desc.run->scene;
    if (!jn_open_replay(replay, scene->game, problem) ||
        !jn_check_replay_body(replay, scene, problem))
        return false;
    jn_scene_def def;
    // Otherwise a stranger could have this machine read any file of that ending.
    if (jn_find_scene_def(scene->game, replay->start.name, &def) && def.name[0] == '*') {
        jn_append(problem, "a match cannot play a scene that is a file on one machine");
    } else if (!replay->online || replay->first_tick != client->link.start.tick) {
        jn_append(problem, "its start is damaged");
    } else if (replay->first_tick > client->desc.match.last_tick) {
        jn_append(problem, "it can only be joined from tick %u on", replay->first_tick);
    }
    return problem->bytes.count == 0;
}

bool jn_enter_match(jn_client *client, jn_string *problem) {
    jn_run *run = client->desc.run;
    jn_string text = {0};
    uint32_t offset = write_start_as_replay(&text, run->scene, &client->link);
    jn_replay replay = {
        .path = "its start", .text = jn_string_text(&text), .size = text.bytes.count};
    if (check_start(client, &replay, problem)) {
        leave_simulation(client);
        client->is_in_match = set_own_save_aside(run->scene) &&
                              jn_read_start(run->scene, &replay, problem) &&
                              enter_scene(run, &replay.start);
        if (client->is_in_match) {
            jn_begin_match(&client->match, &client->desc.match, run, &client->link, offset);
        } else {
            if (problem->bytes.count == 0) jn_append(problem, "its scene could not be set up");
            jn_return_offline(client);
        }
    }
    jn_string_free(&text);
    return problem->bytes.count == 0;
}

void jn_return_offline(jn_client *client) {
    jn_run *run = client->desc.run;
    leave_simulation(client);
    take_own_save_back(run->scene);
    for (int player = 0; player < JN_MAX_PLAYERS; player++)
        jn_presentation_of(run->scene)->local_seats[player] = (int8_t)player;
    jn_seat_local_players(run->scene);
    enter_scene(run, &client->home);
}
