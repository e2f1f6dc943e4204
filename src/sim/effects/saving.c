/// The saved struct as ticks see it: the first of `jn_sim.carried`.
#include "sim/effects/saving.h"

#include "sim/effects/kinds.h"
#include "sim/input/seats.h"
#include "sim/world/check.h"
#include "sim/world/read_guard.h"

bool jn_check_game_saves(jn_scene *scene) {
    if (scene->game->save) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "give JN_GAME the option .save = JN_SAVE(Type)");
}

void *jn_saved_data(jn_scene *scene, const jn_type *type) {
    jn_begin_call(scene, "jn_saved");
    if (!jn_check_game_saves(scene)) return NULL;
    const jn_type *saved = scene->game->save->type;
    bool shows_own = scene->own_save && scene->phase == JN_PHASE_PRESENT;
    void *data = shows_own ? scene->own_save : jn_saved_struct(scene);
    if (jn_same_type(type, saved)) return jn_guard_read(scene, data, type, 1);
    jn_fail(scene, JN_ERR_BAD_VALUE, "the game saves a %s, not a %s", saved->name, type->name);
    return NULL;
}

void *jn_shared_save_data(jn_scene *scene, int seat, const jn_type *type) {
    jn_begin_call(scene, "jn_shared_save");
    if (!jn_check_game_saves(scene) || !jn_check_seat(scene, seat)) return NULL;
    const jn_field *shared = jn_shared_field(scene->game);
    if (!shared || !jn_same_type(type, shared->type)) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "JN_SAVE's .shared names no field of the type %s",
                type->name);
        return NULL;
    }
    if (seat == 0 && !scene->sim.online)
        return jn_guard_read(scene, (char *)jn_saved_struct(scene) + shared->offset, type, 1);
    return jn_guard_read(scene, scene->sim.seats.items[seat].shared, type, 1);
}

/// Only a tick's last save counts, so the log holds one copy however often it is asked for.
static char *room_in_log(jn_scene *scene, size_t size) {
    const jn_effect_log *log = scene->effects;
    for (uint32_t i = log->effects.count; i-- > 0;) {
        const jn_effect *effect = &log->effects.items[i];
        if (effect->kind == &jn_save_effect) return jn_effect_data(log, effect);
    }
    return jn_add_effect(scene, &jn_save_effect, NULL, size);
}

void jn_write_save(jn_scene *scene) {
    if (!jn_begin_change(scene, "jn_write_save") || !jn_check_game_saves(scene)) return;
    const jn_sim *sim = &scene->sim;
    size_t size = sim->online ? (size_t)sim->seats.count * JN_SHARED_SAVE_SIZE
                              : scene->game->save->type->size;
    char *room = room_in_log(scene, size);
    if (!room) return;
    if (!sim->online) memcpy(room, jn_saved_struct(scene), size);
    for (size_t i = 0; sim->online && i < sim->seats.count; i++)
        memcpy(room + i * JN_SHARED_SAVE_SIZE, sim->seats.items[i].shared, JN_SHARED_SAVE_SIZE);
    if (scene->phase == JN_PHASE_IDLE && scene->host.perform_effects)
        scene->host.perform_effects(scene);
}
