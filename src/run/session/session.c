#include "run/session/session.h"

#include "sim/loads/assets.h"
#include "view/present.h"

#include <stdlib.h>

static bool open_session(jn_scene *scene, const jn_game *game, const jn_session_desc *desc) {
    jn_host host = {desc->physics, desc->files, desc->context, desc->on_error, jn_perform_effects};
    if (!jn_open_scene(scene, game, &host) || !jn_open_presentation(scene)) return false;
    if (!game->save) return true;
    return game->save->engine_->open(scene);
}

jn_scene *jn_create_scene(const jn_game *game, const jn_session_desc *desc, const char *name,
                          uint32_t seed) {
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
    if (!open_session(scene, game, desc) || !jn_enter_first_scene(scene, name, seed)) {
        jn_destroy_scene(scene);
        return NULL;
    }
    // The first setup runs before anyone can say whether the run is watched, so it counts as live.
    session->presentation.live = true;
    jn_perform_effects(scene);
    session->presentation.live = false;
    return scene;
}

void jn_destroy_scene(jn_scene *scene) {
    if (!scene) return;
    if (jn_saves_of(scene)) scene->game->save->engine_->close(scene);
    jn_close_presentation(scene);
    jn_close_scene(scene);
    free(jn_session_of(scene));
}

bool jn_prepare_tick(jn_scene *scene) {
    while (jn_waits_for_loads(scene)) {
        if (!jn_run_load_job(scene)) return false;
    }
    return true;
}

void jn_advance_scene(jn_scene *scene, const jn_input *input) {
    jn_run_tick(scene, input);
    jn_perform_effects(scene);
}
