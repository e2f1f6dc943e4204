#include "run/session/session.h"

#include "run/replay/start.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/controls/players.h"
#include "view/present.h"

#include <stdlib.h>

// NULL unless the game has linked multiplayer's code.
#pragma weak jn_open_players
#pragma weak jn_write_start

static void note_start(jn_scene *scene) {
    if (&jn_write_start == NULL || scene->seat_count == 1) return;
    jn_session_of(scene)->start_tick = scene->sim.tick;
    jn_string_truncate(&jn_session_of(scene)->start_lines, 0);
    jn_write_start(&jn_session_of(scene)->start_lines, scene);
}

static bool open_players(jn_scene *scene, uint32_t count) {
    if (count > scene->seat_count) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "%u players are asked for, and the game has .players = %u", count,
                       scene->seat_count);
    }
    if (scene->seat_count == 1) return true;
    if (&jn_open_players != NULL && &jn_write_start != NULL)
        return jn_open_players(scene, count ? count : 1);
    return jn_fail(scene, JN_ERR_BAD_VALUE, "define a game of several players with JN_GAME");
}

static bool open_parts(jn_scene *scene, const jn_game *game, const jn_session_desc *desc) {
    jn_host host = {desc->physics,  desc->files,        desc->context,
                    desc->on_error, jn_perform_effects, note_start};
    if (!jn_open_scene(scene, game, &host) || !jn_open_presentation(scene)) return false;
    if (!open_players(scene, desc->players)) return false;
    if (!game->save) return true;
    return game->save->engine_->open(scene);
}

jn_scene *jn_open_session(const jn_game *game, const jn_session_desc *desc) {
    jn_session *session = calloc(1, sizeof *session);
    if (!session) {
        jn_error error = {JN_ERR_OUT_OF_MEMORY,
                          "JN_ERR_OUT_OF_MEMORY: there is no room for a scene"};
        if (desc->on_error) desc->on_error(desc->context, error);
        return NULL;
    }
    session->storage = desc->storage;
    session->replay_header = desc->replay_header;
    jn_scene *scene = &session->presentation.scene;
    if (open_parts(scene, game, desc)) return scene;
    jn_destroy_scene(scene);
    return NULL;
}

void jn_seat_local_players(jn_scene *scene) {
    const jn_players *players = jn_presentation_of(scene)->players;
    if (!players) return;
    jn_input inputs[JN_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < scene->seat_count; seat++) {
        if (players->present >> seat & 1) jn_fill_seat(scene, &inputs[seat], seat, "");
    }
    jn_take_inputs(scene, inputs);
}

bool jn_enter_session(jn_scene *scene, const char *name, uint32_t seed) {
    if (!jn_enter_first_scene(scene, name, seed)) return false;
    // The first setup runs before anyone can say whether the run is watched, so it counts as live.
    jn_presentation *presentation = jn_presentation_of(scene);
    bool was_live = presentation->live;
    presentation->live = true;
    jn_perform_effects(scene);
    presentation->live = was_live;
    return true;
}

jn_scene *jn_create_scene(const jn_game *game, const jn_session_desc *desc, const char *name,
                          uint32_t seed) {
    jn_scene *scene = jn_open_session(game, desc);
    if (!scene) return NULL;
    jn_seat_local_players(scene);
    if (jn_enter_session(scene, name, seed)) return scene;
    jn_destroy_scene(scene);
    return NULL;
}

void jn_destroy_scene(jn_scene *scene) {
    if (!scene) return;
    const jn_session *session = jn_session_of(scene);
    if (session->client) session->destroy_client(session->client);
    if (jn_saves_of(scene)) scene->game->save->engine_->close(scene);
    jn_close_presentation(scene);
    jn_close_scene(scene);
    jn_string_free(&jn_session_of(scene)->start_lines);
    free(jn_session_of(scene));
}

bool jn_prepare_tick(jn_scene *scene) {
    while (jn_waits_for_loads(scene)) {
        if (!jn_run_load_job(scene)) return false;
    }
    return true;
}

void jn_advance_scene(jn_scene *scene, const jn_input *inputs) {
    jn_run_tick(scene, inputs);
    jn_perform_effects(scene);
}

void jn_latch_inputs(jn_scene *scene, jn_input *inputs) {
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players) {
        players->latch(scene, inputs);
    } else {
        inputs[0] = jn_latch_input(scene);
    }
}
