/// The saved struct as ticks see it: the first of `jn_sim.carried`.
#include "sim/effects/saving.h"

#include "sim/effects/kinds.h"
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
    if (jn_same_type(type, saved)) return jn_guard_read(scene, jn_saved_struct(scene), type, 1);
    jn_fail(scene, JN_ERR_BAD_VALUE, "the game saves a %s, not a %s", saved->name, type->name);
    return NULL;
}

void jn_write_save(jn_scene *scene) {
    if (!jn_begin_change(scene, "jn_write_save") || !jn_check_game_saves(scene)) return;
    size_t size = scene->game->save->type->size;
    // Only a tick's last save counts, so the log holds one copy however often it is asked for.
    const jn_effect_log *log = scene->effects;
    for (uint32_t i = log->effects.count; i-- > 0;) {
        if (log->effects.items[i].kind != &jn_save_effect) continue;
        memcpy(jn_effect_data(log, &log->effects.items[i]), jn_saved_struct(scene), size);
        return;
    }
    jn_log_effect(scene, &jn_save_effect, NULL, jn_saved_struct(scene), size);
}
