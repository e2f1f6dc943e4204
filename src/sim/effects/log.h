/// The log of effects: all that a tick does outside the simulation.
///
/// A tick never touches the mixer, the stage, a device or storage. It logs what it wants, and
/// presentation performs that once the tick has ended.
#ifndef JN_SIM_LOG_H
#define JN_SIM_LOG_H

#include "sim/loads/assets.h"

/// A kind of effect. Presentation defines these, and the simulation cannot look inside. Naming one
/// links its code into the games that need it.
typedef struct jn_performer jn_performer;

typedef struct jn_effect {
    const jn_performer *kind;
    /// A digest of the tick, the object whose callback logged the effect, the kind, the asset, and
    /// the count of such effects so far. A tick that is run again gives the same keys.
    uint64_t key;
    uint64_t source; ///< The same, less the tick and the count.
    /// For rollbacks: the key by which presentation knows the effect, or 0 until it is performed.
    uint64_t performed_as;
    jn_asset_data *asset; ///< Holds a reference, or is NULL.
    uint32_t first_word;  ///< Of the effect's data, in `jn_effect_log.words`.
} jn_effect;

/// All zero is an empty log.
typedef struct jn_effect_log {
    JN_ARRAY(jn_effect) effects;
    JN_ARRAY(uint64_t) words;
    jn_map counts;
} jn_effect_log;

/// Logs an effect with a copy of `data`, within a public call. `asset` may be NULL. From `present`
/// or a test, there is no tick to wait for, so the effect is performed at once.
void jn_log_effect(jn_scene *scene, const jn_performer *kind, jn_asset_data *asset,
                   const void *data, size_t size);
/// Logs an effect whose data the caller then writes to the returned room; NULL on failure.
void *jn_add_effect(jn_scene *scene, const jn_performer *kind, jn_asset_data *asset, size_t size);

static inline void *jn_effect_data(const jn_effect_log *log, const jn_effect *effect) {
    return &log->words.items[effect->first_word];
}

/// Keeps the memory.
void jn_clear_effects(jn_effect_log *log);
void jn_free_effects(jn_effect_log *log);

#endif
