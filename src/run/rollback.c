#include "run/rollback.h"

#include "sim/input/seats.h"
#include "sim/state/snapshot.h"
#include "sim/world/check.h"
#include "view/present.h"

#include <assert.h>
#include <stdlib.h>

/// In ticks; see `jn_performer.may_shift`.
enum { LONGEST_SHIFT = 15 };

static jn_unconfirmed_tick *record_of(jn_rollback *rollback, uint32_t tick) {
    return &rollback->ticks[tick % JN_ROLLBACK_RECORDS];
}

static uint32_t last_confirmed(const jn_rollback *rollback) {
    return rollback->scene->sim.tick - rollback->count;
}

static void swap_logs(jn_effect_log *a, jn_effect_log *b) {
    jn_effect_log first = *a;
    *a = *b;
    *b = first;
}

/// Runs the tick, and moves its effects into its record, whose log must be empty.
static void run_tick(jn_scene *scene, jn_unconfirmed_tick *record) {
    jn_run_tick(scene, record->inputs);
    swap_logs(scene->effects, &record->effects);
}

static void take_over(jn_effect *effect, jn_effect *earlier) {
    effect->performed_as = earlier->performed_as;
    earlier->performed_as = 0;
}

static void match_equal_effects(jn_rollback *rollback, jn_unconfirmed_tick *record) {
    const jn_effect_log *earlier = &record->earlier_effects;
    for (uint32_t i = 0; i < earlier->effects.count; i++) {
        if (!jn_map_set(&rollback->keys, earlier->effects.items[i].key, i + 1))
            jn_fail_memory(rollback->scene);
    }
    for (uint32_t i = 0; i < record->effects.effects.count; i++) {
        jn_effect *effect = &record->effects.effects.items[i];
        uint32_t number = jn_map_get(&rollback->keys, effect->key);
        if (number) take_over(effect, &earlier->effects.items[number - 1]);
    }
    jn_map_clear(&rollback->keys);
}

/// Looks for an effect of the same source that the earlier run had in a nearby tick, and has lost.
static void match_shifted_effect(jn_rollback *rollback, jn_effect *effect, uint32_t tick) {
    for (uint32_t step = 1; step <= 2 * LONGEST_SHIFT; step++) {
        uint32_t nearby = step % 2 ? tick - (step + 1) / 2 : tick + step / 2;
        const jn_effect_log *log = &record_of(rollback, nearby)->earlier_effects;
        for (uint32_t i = 0; i < log->effects.count; i++) {
            jn_effect *earlier = &log->effects.items[i];
            if (earlier->source != effect->source || !earlier->performed_as) continue;
            take_over(effect, earlier);
            return;
        }
    }
}

static void start_new_effects(jn_rollback *rollback, uint32_t tick) {
    const jn_effect_log *log = &record_of(rollback, tick)->effects;
    for (uint32_t i = 0; i < log->effects.count; i++) {
        jn_effect *effect = &log->effects.items[i];
        if (effect->kind->may_shift && !effect->performed_as)
            match_shifted_effect(rollback, effect, tick);
        if (effect->performed_as || !effect->kind->cancel) continue;
        effect->performed_as = effect->key;
        jn_perform_effect(rollback->scene, log, effect);
    }
}

static void cancel_lost_effects(jn_scene *scene, jn_effect_log *earlier) {
    for (uint32_t i = 0; i < earlier->effects.count; i++) {
        const jn_effect *effect = &earlier->effects.items[i];
        if (effect->performed_as) effect->kind->cancel(scene, effect->performed_as);
    }
    jn_clear_effects(earlier);
}

/// From that tick on, starts the effects that the earlier run lacked, and cancels those that only
/// it had.
static void reconcile_effects(jn_rollback *rollback, uint32_t first) {
    uint32_t last = rollback->scene->sim.tick;
    for (uint32_t tick = first; tick <= last; tick++)
        match_equal_effects(rollback, record_of(rollback, tick));
    for (uint32_t tick = first; tick <= last; tick++)
        start_new_effects(rollback, tick);
    for (uint32_t tick = first; tick <= last; tick++)
        cancel_lost_effects(rollback->scene, &record_of(rollback, tick)->earlier_effects);
}

bool jn_advance_unconfirmed(jn_rollback *rollback, const jn_input *inputs) {
    if (rollback->count == JN_MAX_UNCONFIRMED_TICKS) return false;
    jn_scene *scene = rollback->scene;
    // Those of loads that have run already, which the snapshot will hold.
    jn_perform_effects(scene);
    jn_unconfirmed_tick *record = record_of(rollback, scene->sim.tick + 1);
    size_t size = scene->seat_count * sizeof *inputs;
    if (!record->inputs) record->inputs = malloc(size);
    if (!record->inputs) return jn_fail_memory(scene);
    memcpy(record->inputs, inputs, size);
    // Rollbacks come in runs, and the next would drop this tick's snapshot unused.
    bool is_covered = rollback->has_fresh_snapshot && rollback->count > 0;
    record->before = is_covered ? NULL : jn_create_snapshot(scene);
    rollback->has_fresh_snapshot = false;
    run_tick(scene, record);
    if (rollback->after_tick) rollback->after_tick(rollback->context);
    rollback->count++;
    start_new_effects(rollback, scene->sim.tick);
    return true;
}

bool jn_correct_input(jn_rollback *rollback, uint32_t tick, const jn_input *inputs) {
    assert(tick > last_confirmed(rollback) && tick <= rollback->scene->sim.tick);
    jn_input *guesses = record_of(rollback, tick)->inputs;
    bool is_change = false;
    for (uint32_t seat = 0; seat < rollback->scene->seat_count; seat++) {
        if (jn_same_input(&guesses[seat], &inputs[seat])) continue;
        guesses[seat] = inputs[seat];
        is_change = true;
    }
    return is_change;
}

static void drop_snapshot(jn_unconfirmed_tick *record) {
    jn_destroy_snapshot(record->before);
    record->before = NULL;
}

/// The latest tick up to that one that has a snapshot before it; 0 if memory ran out for them all.
static uint32_t latest_snapshot(jn_rollback *rollback, uint32_t tick) {
    for (; tick > last_confirmed(rollback) - rollback->kept_count; tick--) {
        if (record_of(rollback, tick)->before) return tick;
    }
    return 0;
}

/// `is_final` says that no later rollback will go back to this tick, or before it.
static bool roll_back(jn_rollback *rollback, uint32_t tick, bool is_final) {
    jn_scene *scene = rollback->scene;
    uint32_t latest = scene->sim.tick;
    uint32_t confirmed = last_confirmed(rollback);
    uint32_t switches = scene->sim.switches;
    jn_scene_address shown = scene->sim.address;
    assert(tick > confirmed && tick <= latest);
    jn_perform_effects(scene);
    uint32_t first = latest_snapshot(rollback, tick);
    if (!first || !jn_begin_rollback(scene, &record_of(rollback, first)->before, is_final))
        return false;

    for (uint32_t next = first; next <= latest; next++) {
        jn_unconfirmed_tick *record = record_of(rollback, next);
        if (next > tick) {
            // The corrected tick is usually confirmed next, so the next rollback will start after
            // it.
            drop_snapshot(record);
            if (next == tick + 1) record->before = jn_create_snapshot(scene);
        }
        if (next <= confirmed) {
            run_tick(scene, record);
            jn_clear_effects(&record->effects); // They have been carried out, and cannot differ.
        } else {
            swap_logs(&record->effects, &record->earlier_effects);
            run_tick(scene, record);
            if (rollback->after_tick) rollback->after_tick(rollback->context);
        }
    }
    rollback->has_fresh_snapshot = tick < latest && record_of(rollback, tick + 1)->before;
    const jn_scene_address *reached = &scene->sim.address;
    jn_end_rollback(scene, scene->sim.switches == switches && reached->seed == shown.seed &&
                               strcmp(reached->name, shown.name) == 0);

    // Only now, so that presentation never sees the past, nor a scene switch for a second time.
    reconcile_effects(rollback, first > confirmed ? first : confirmed + 1);
    return true;
}

bool jn_roll_back(jn_rollback *rollback, uint32_t tick) {
    return roll_back(rollback, tick, false);
}

bool jn_roll_back_and_confirm(jn_rollback *rollback, uint32_t tick) {
    if (!roll_back(rollback, tick, true)) return false;
    jn_confirm_ticks(rollback, tick);
    return true;
}

void jn_confirm_ticks(jn_rollback *rollback, uint32_t tick) {
    for (; rollback->count > 0 && last_confirmed(rollback) < tick; rollback->count--) {
        jn_unconfirmed_tick *record = record_of(rollback, last_confirmed(rollback) + 1);
        for (uint32_t i = 0; i < record->effects.effects.count; i++) {
            const jn_effect *effect = &record->effects.effects.items[i];
            if (!effect->kind->cancel) jn_perform_effect(rollback->scene, &record->effects, effect);
        }
        jn_clear_effects(&record->effects);
        rollback->kept_count++;
    }
    // The next tick to be run takes its own snapshot.
    uint32_t next = last_confirmed(rollback) + 1;
    uint32_t needed = rollback->count > 0 ? latest_snapshot(rollback, next) : next;
    for (; rollback->kept_count > 0; rollback->kept_count--) {
        uint32_t oldest = next - rollback->kept_count;
        if (oldest == needed && rollback->kept_count <= JN_MAX_UNCONFIRMED_TICKS) break;
        drop_snapshot(record_of(rollback, oldest));
    }
}

void jn_free_rollback(jn_rollback *rollback) {
    for (int i = 0; i < JN_ROLLBACK_RECORDS; i++) {
        jn_destroy_snapshot(rollback->ticks[i].before);
        free(rollback->ticks[i].inputs);
        jn_free_effects(&rollback->ticks[i].effects);
        jn_free_effects(&rollback->ticks[i].earlier_effects);
    }
    jn_map_free(&rollback->keys);
    *rollback = (jn_rollback){0};
}
