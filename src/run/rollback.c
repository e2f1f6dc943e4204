#include "run/rollback.h"

#include "sim/input/seats.h"
#include "sim/state/snapshot.h"
#include "sim/world/check.h"
#include "view/present.h"

#include <assert.h>
#include <stdlib.h>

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

/// Starts the effects that the earlier run of the tick lacked, and cancels those that only it had.
static void reconcile_effects(jn_rollback *rollback, jn_unconfirmed_tick *record) {
    jn_scene *scene = rollback->scene;
    const jn_effect_log *earlier = &record->earlier_effects;
    jn_map *unmatched = &rollback->keys;
    for (uint32_t i = 0; i < earlier->effects.count; i++) {
        if (!jn_map_set(unmatched, earlier->effects.items[i].key, 1)) jn_fail_memory(scene);
    }
    for (uint32_t i = 0; i < record->effects.effects.count; i++) {
        const jn_effect *effect = &record->effects.effects.items[i];
        if (jn_map_get(unmatched, effect->key)) {
            jn_map_set(unmatched, effect->key, 0);
        } else if (effect->kind->cancel) {
            jn_perform_effect(scene, &record->effects, effect);
        }
    }
    for (uint32_t i = 0; i < earlier->effects.count; i++) {
        const jn_effect *effect = &earlier->effects.items[i];
        if (effect->kind->cancel && jn_map_get(unmatched, effect->key))
            effect->kind->cancel(scene, effect->key);
    }
    jn_map_clear(unmatched);
    jn_clear_effects(&record->earlier_effects);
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
    reconcile_effects(rollback, record);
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
    for (uint32_t next = first > confirmed ? first : confirmed + 1; next <= latest; next++)
        reconcile_effects(rollback, record_of(rollback, next));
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
