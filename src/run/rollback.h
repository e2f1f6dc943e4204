/// Rollback: ticks that run on input that may yet be corrected, and are then run again.
///
/// Unlike `jn_restore`, it spares presentation. Views, particles and camera smoothing go on. An
/// effect that both runs logged is left alone, as is a sound that has only moved by a few ticks; a
/// new one starts late, and one that is gone fades out. Saves and settings cannot be taken back, so
/// they wait until their tick is confirmed.
#ifndef JN_RUN_ROLLBACK_H
#define JN_RUN_ROLLBACK_H

#include "run/session/session.h"

enum { JN_MAX_UNCONFIRMED_TICKS = 32, JN_ROLLBACK_RECORDS = 2 * JN_MAX_UNCONFIRMED_TICKS };

typedef struct jn_unconfirmed_tick {
    jn_snapshot *before; ///< NULL for most ticks that have been run again, to save copying.
    jn_input *inputs;    ///< For each seat. They are kept for the record's next tick.
    jn_effect_log effects;
    jn_effect_log earlier_effects; ///< During a rollback, those of the run that it replaces.
} jn_unconfirmed_tick;

/// Start with `{.scene = scene}`. While any tick is unconfirmed, nothing else may advance or
/// restore the scene.
typedef struct jn_rollback {
    jn_scene *scene;
    /// Optional: called each time that an unconfirmed tick has been run, or run again.
    void (*after_tick)(void *context);
    void *context;

    uint32_t count; ///< Of unconfirmed ticks, which are the scene's latest.
    /// How many confirmed ticks are still kept: back to the last one that has a snapshot.
    uint32_t kept_count;
    bool has_fresh_snapshot; ///< A rollback has taken one since the scene last advanced.
    jn_unconfirmed_tick ticks[JN_ROLLBACK_RECORDS]; ///< By tick, modulo their number.
    jn_map keys;                                    ///< Working space.
} jn_rollback;

/// Runs the next tick. False, with nothing done, if as many ticks as there can be are unconfirmed,
/// or memory runs out.
bool jn_advance_unconfirmed(jn_rollback *rollback, const jn_input *inputs);
/// Replaces the input of an unconfirmed tick. It takes effect at the next rollback.
/// Returns whether that is a change.
bool jn_correct_input(jn_rollback *rollback, uint32_t tick, const jn_input *inputs);
/// Goes back to just before an unconfirmed tick, and runs up to the present again. False, with
/// nothing done, if memory runs out.
bool jn_roll_back(jn_rollback *rollback, uint32_t tick);
/// Makes the ticks up to this one final.
void jn_confirm_ticks(jn_rollback *rollback, uint32_t tick);
/// As `jn_roll_back` and then `jn_confirm_ticks`, with one copy of the scene fewer.
bool jn_roll_back_and_confirm(jn_rollback *rollback, uint32_t tick);
/// Drops the saves and settings of any ticks that are still unconfirmed.
void jn_free_rollback(jn_rollback *rollback);

#endif
