/// Keeps the player's bindings and the game's saved copy of them alike, in both directions.
#include "sim/effects/saved_bindings.h"
#include "base/mix.h"
#include "view/controls/controls.h"

static void bind_as_saved(jn_scene *scene, const jn_saved_bindings_report *saved) {
    for (uint32_t action = 0; action < scene->action_count; action++) {
        jn_action bindings = scene->actions[action];
        for (uint32_t i = 0; i < JN_BINDING_SLOTS; i++) {
            uint32_t slot = action * JN_BINDING_SLOTS + i;
            int index = jn_find_saved_binding(scene, saved->items, saved->count, slot);
            jn_control *list = i < JN_BINDING_SLOTS / 2 ? bindings.controls : bindings.negative;
            list[i % (JN_BINDING_SLOTS / 2)] =
                jn_saved_control(scene, index < 0 ? 0 : saved->items[index], slot);
        }
        jn_apply_bindings(scene, action, bindings);
    }
}

/// Queues the first binding that differs from the saved copy, as input for the next two ticks.
static void send_next_change(jn_scene *scene, const jn_saved_bindings_report *saved) {
    jn_controls *controls = jn_controls_of(scene);
    for (uint32_t slot = 0; slot < scene->action_count * JN_BINDING_SLOTS; slot++) {
        int index = jn_find_saved_binding(scene, saved->items, saved->count, slot);
        jn_control control = jn_control_in_slot(controls->bindings, slot);
        if (index < 0 || control == jn_saved_control(scene, saved->items[index], slot)) continue;
        controls->message =
            (jn_message){saved->action, {(int16_t)(control + 1), (int16_t)(-1 - (int)slot)}, 2};
        return;
    }
}

static void reconcile(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    const jn_saved_bindings_report *saved = data;
    jn_controls *controls = jn_controls_of(scene);
    if (saved->saved_offset != UINT32_MAX) {
        controls->saved_offset = saved->saved_offset;
        controls->saved_count = saved->count;
    }
    if (controls->saved_digest != saved->digest_before) bind_as_saved(scene, saved);
    controls->saved_digest = jn_mix_bytes(0, saved->items, saved->count * sizeof *saved->items);
    if (controls->bindings_changed && controls->message.count == 0) send_next_change(scene, saved);
    controls->bindings_changed = controls->message.count > 0;
}

const jn_performer jn_saved_bindings_effect = {
    .call = "jn_keep_bindings", .is_setting = true, .perform = reconcile};
