#include "view/present.h"

#include "sim/world/check.h"
#include "sim/world/read_guard.h"
#include "view/audio/mixer.h"
#include "view/controls/controls.h"
#include "view/controls/players.h"
#include "view/hud/hud.h"

#include <stdlib.h>

bool jn_open_presentation(jn_scene *scene) {
    jn_presentation *parts = jn_presentation_of(scene);
    parts->stage = calloc(1, sizeof *parts->stage);
    parts->controls = calloc(1, sizeof *parts->controls);
    parts->hud = calloc(1, sizeof *parts->hud);
    if (!parts->stage || !parts->controls || !parts->hud) return jn_fail_memory(scene);
    jn_open_controls(scene);
    for (int player = 0; player < JN_MAX_PLAYERS; player++)
        parts->local_seats[player] = (int8_t)player;
    return true;
}

void jn_close_presentation(jn_scene *scene) {
    jn_presentation *parts = jn_presentation_of(scene);
    if (parts->mixer) parts->mixer->destroy(parts->mixer);
    if (parts->players) parts->players->destroy(parts->players);
    if (parts->stage) jn_free_stage(parts->stage);
    if (parts->hud) jn_free_hud(parts->hud);
    free(parts->stage);
    free(parts->controls);
    free(parts->hud);
}

void jn_perform_effect(jn_scene *scene, const jn_effect_log *log, const jn_effect *effect) {
    bool live = jn_presentation_of(scene)->live || scene->phase == JN_PHASE_PRESENT;
    if (!live && !effect->kind->is_setting) return;
    jn_sync_stage(scene);
    jn_begin_call(scene, effect->kind->call);
    effect->kind->perform(scene, effect, jn_effect_data(log, effect));
}

void jn_perform_effects(jn_scene *scene) {
    jn_effect_log *log = scene->effects;
    for (uint32_t i = 0; i < log->effects.count; i++)
        jn_perform_effect(scene, log, &log->effects.items[i]);
    jn_clear_effects(log);
}

static void present_pool(jn_scene *scene, const jn_pool *pool) {
    const jn_presenter *presenter = jn_presenter_of(pool);
    void (*present)(jn_scene *, jn_object, const void *) =
        presenter ? presenter->present : pool->desc.present;
    if (!present) return;
    jn_stage *stage = jn_stage_of(scene);
    stage->pool = pool;
    for (uint32_t i = 0; i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (!jn_row_is_active(row)) continue;
        stage->row = row;
        present(scene, row->owner, jn_row_data(row));
    }
    stage->pool = NULL;
    jn_undo_guarded_writes(scene, pool->desc.type->name);
}

static void draw_lobby(jn_scene *scene) {
    if (scene->game->draw_lobby) {
        scene->game->draw_lobby(scene);
        jn_undo_guarded_writes(scene, "draw_lobby");
    } else if (jn_presentation_of(scene)->draw_lobby) {
        jn_presentation_of(scene)->draw_lobby(scene);
    }
}

const jn_frame *jn_present(jn_scene *scene, const jn_frame_request *request) {
    jn_stage *stage = jn_stage_of(scene);
    jn_perform_effects(scene); // A game's own load logs effects between ticks.
    jn_sync_stage(scene);
    scene->phase = JN_PHASE_PRESENT;
    stage->seconds = request->seconds;
    stage->blend = request->blend;
    jn_begin_stage_frame(scene, request->width, request->height);
    jn_begin_hud(scene);
    jn_hud_of(scene)->waits_for_shaders = request->waits_for_shaders;
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players) {
        players->draw_seats(scene);
    } else if (scene->game->draw_seat) {
        scene->game->draw_seat(scene, 0);
        jn_undo_guarded_writes(scene, "draw_seat");
    }
    for (uint32_t i = 0; i < scene->sim.pools.count; i++)
        present_pool(scene, scene->sim.pools.items[i]);
    if (players) players->draw_notices(scene);
    draw_lobby(scene);
    jn_complete_hud(scene);
    if (players) players->end_frame(scene);
    if (request->draw_over) request->draw_over(scene, request->context);

    jn_begin_call(scene, "present");
    stage->frame.hud = jn_pack_hud(scene);
    jn_place_world(scene, request->prepares);
    stage->frame.savings = request->savings;
    stage->frame.allows_stand_ins = request->allows_stand_ins;
    scene->phase = JN_PHASE_IDLE;
    return &stage->frame;
}

bool jn_prefers_reduced_motion(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_prefers_reduced_motion") &&
           jn_controls_of(scene)->window.prefers_reduced_motion;
}
