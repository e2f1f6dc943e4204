#include "sim/effects/log.h"

#include "base/mix.h"
#include "sim/world/check.h"

void *jn_add_effect(jn_scene *scene, const jn_performer *kind, jn_asset_data *asset, size_t size) {
    jn_effect_log *log = scene->effects;
    uint64_t source = jn_mix(scene->running.id, (uintptr_t)kind);
    if (asset) source = jn_mix(source, asset->handle.id);
    uint64_t key = jn_mix(source, scene->sim.tick);
    uint32_t count = jn_map_get(&log->counts, key) + 1;
    jn_effect effect = {.kind = kind,
                        .key = jn_mix(key, count),
                        .source = source,
                        .asset = asset,
                        .first_word = log->words.count};
    size_t words = size / sizeof(uint64_t) + 1;
    if (!JN_MAKE_ROOM(&log->effects) || !JN_RESERVE(&log->words, log->words.count + words) ||
        !jn_map_set(&log->counts, key, count)) {
        jn_fail_memory(scene);
        return NULL;
    }
    if (asset) asset->references++;
    log->words.count += (uint32_t)words;
    log->effects.items[log->effects.count++] = effect;
    return jn_effect_data(log, &effect);
}

void jn_log_effect(jn_scene *scene, const jn_performer *kind, jn_asset_data *asset,
                   const void *data, size_t size) {
    void *room = jn_add_effect(scene, kind, asset, size);
    if (!room) return;
    memcpy(room, data, size);
    bool is_simulating = scene->phase == JN_PHASE_SETUP || scene->phase == JN_PHASE_TICK;
    if (!is_simulating && scene->host.perform_effects) scene->host.perform_effects(scene);
}

void jn_clear_effects(jn_effect_log *log) {
    for (uint32_t i = 0; i < log->effects.count; i++)
        jn_release_asset(log->effects.items[i].asset);
    log->effects.count = 0;
    log->words.count = 0;
    jn_map_clear(&log->counts);
}

void jn_free_effects(jn_effect_log *log) {
    jn_clear_effects(log);
    JN_FREE(&log->effects);
    JN_FREE(&log->words);
    jn_map_free(&log->counts);
}
