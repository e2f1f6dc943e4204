/// Saved data: one `JN_STRUCT` for each game, which outlasts the program.
///
/// It is read before the first `setup`. From then on it is part of the simulation, across scene
/// switches, and a replay carries what was read. Replays, monkeys, headless runs and tests never
/// touch the player's save.
#ifndef JOUNCE_SAVE_H
#define JOUNCE_SAVE_H

#include <jounce/error.h>

typedef struct jn_save_def {
    const struct jn_save_engine *engine_;
    const jn_type *type;
    /// A struct of that type, for a first run and for fields that a save lacks; by default zeroes.
    const void *defaults;
    /// Fields can come and go, and arrays change size, within one version. Raise it when a field
    /// changes its meaning. A build never reads or overwrites a save of a higher version.
    uint32_t version;
    /// Optional: mends the struct that has just been read from a save of a lower version.
    void (*migrate)(void *saved, uint32_t version);
    /// Optional: says how fields merge when this copy of the game and another, such as a second
    /// tab, have both changed the save. `ours` is the struct at `jn_write_save`, `base` is that
    /// struct at this copy's previous write or at its start, and `theirs` is what is stored now.
    /// `merged` comes filled in by the default rule; what it holds afterwards is stored. This runs
    /// outside ticks, and the game's own struct does not change.
    void (*merge)(void *merged, const void *base, const void *ours, const void *theirs);
    /// Optional: the name of a field that is an array of structs, each one a save slot. Merging
    /// never mixes two versions of a slot: if both copies have changed it, `ours` is stored whole.
    const char *slots;
    /// Optional: the name of a field, a struct of up to 128 bytes, that each player brings to a
    /// match; see `jn_shared_save`. Online, ticks see nothing else of anyone's save.
    const char *shared;
} jn_save_def;

/// For `JN_GAME`: `.save = JN_SAVE(Progress, .version = 2)`. Any option may be left out. The type
/// may have 1 MiB, with strings of up to 256 bytes, and no handles or timers.
#define JN_SAVE(...) JN_SAVE_(__VA_ARGS__, )
#define JN_SAVE_(Type, ...) \
    (&(const jn_save_def){.engine_ = &jn_save_engine_, .type = JN_TYPE(Type), __VA_ARGS__})
extern const struct jn_save_engine jn_save_engine_;

/// A pointer to the game's saved struct, borrowed until the callback returns. Ticks may change it.
#define jn_saved(scene, Type) ((Type *)jn_saved_data(scene, JN_TYPE(Type)))
void *jn_saved_data(jn_scene *scene, const jn_type *type);

/// Stores the struct as it is now, whole or not at all, once this frame is drawn. Call it after
/// each change: a run of calls, as from a slider, is stored twice a second and when the player
/// leaves. A write that fails is tried again. What another copy of the game has stored meanwhile is
/// kept.
void jn_write_save(jn_scene *scene);

typedef struct jn_save_status {
    bool failing; ///< What is saved now will not outlast the program.
    /// What the player has been told, about that or about a damaged save; or empty. It lasts until
    /// the end of the frame.
    const char *notice;
} jn_save_status;

/// For `present` and for tests, since no tick may depend on it.
jn_save_status jn_saving(jn_scene *scene);

#endif
