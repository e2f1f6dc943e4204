#include "sim/effects/saved_bindings.h"

#include "base/mix.h"
#include "sim/effects/kinds.h"
#include "sim/effects/saving.h"
#include "sim/world/check.h"

enum { CONTROL_BITS = 9, SLOT_BITS = 4, LIST_SLOTS = JN_BINDING_SLOTS / 2 };

jn_control jn_control_in_slot(const jn_action *actions, uint32_t slot) {
    const jn_action *action = &actions[slot / JN_BINDING_SLOTS];
    bool is_negative = slot % JN_BINDING_SLOTS >= LIST_SLOTS;
    return (is_negative ? action->negative : action->controls)[slot % LIST_SLOTS];
}

/// Never 0.
static uint32_t key_of(const jn_scene *scene, uint32_t slot) {
    const char *name = scene->actions[slot / JN_BINDING_SLOTS].name;
    uint32_t digest = (uint32_t)jn_mix_bytes(0, name, strlen(name)) >> (CONTROL_BITS + SLOT_BITS);
    return digest << SLOT_BITS | (slot % JN_BINDING_SLOTS + 1);
}

uint32_t jn_saved_slot_key(uint32_t number) {
    return number >> CONTROL_BITS;
}

int jn_find_saved_binding(const jn_scene *scene, const uint32_t *saved, uint32_t count,
                          uint32_t slot) {
    uint32_t key = key_of(scene, slot);
    int first_free = -1;
    for (uint32_t i = 0; i < count; i++) {
        if (jn_saved_slot_key(saved[i]) == key) return (int)i;
        if (saved[i] == 0 && first_free < 0) first_free = (int)i;
    }
    return first_free;
}

jn_control jn_saved_control(const jn_scene *scene, uint32_t number, uint32_t slot) {
    uint32_t control = number % (1U << CONTROL_BITS);
    if (number == 0 || control >= JN_CONTROL_COUNT) return jn_control_in_slot(scene->actions, slot);
    return (jn_control)control;
}

static bool receive_change(const jn_scene *scene, int action, uint32_t *saved, uint32_t count) {
    int slot = -scene->sim.last_input.actions[action] - 1;
    int control = scene->sim.input.actions[action] - 1;
    if (slot < 0 || slot >= (int)scene->action_count * JN_BINDING_SLOTS) return false;
    if (control < 0 || control >= JN_CONTROL_COUNT) return false;
    int index = jn_find_saved_binding(scene, saved, count, (uint32_t)slot);
    if (index < 0) return false;
    bool as_declared = (jn_control)control == jn_control_in_slot(scene->actions, (uint32_t)slot);
    saved[index] =
        as_declared ? 0 : key_of(scene, (uint32_t)slot) << CONTROL_BITS | (uint32_t)control;
    return true;
}

bool jn_keep_bindings(jn_scene *scene, const char *action, uint32_t *kept, uint32_t count) {
    int index = jn_begin_change(scene, "jn_keep_bindings") ? jn_check_action(scene, action) : -1;
    if (index < 0) return false;
    if (!kept || count == 0) return jn_fail(scene, JN_ERR_BAD_VALUE, "kept has no room");
    if (jn_is_bound(&scene->actions[index])) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "the action \"%s\" must have no controls", action);
    }

    if (scene->sim.online) return false; // Each machine keeps the bindings that it came with.

    size_t size = count * sizeof *kept;
    uint64_t digest_before = jn_mix_bytes(0, kept, size);
    bool changed = receive_change(scene, index, kept, count);
    jn_saved_bindings_report *report =
        jn_add_effect(scene, &jn_saved_bindings_effect, NULL, sizeof *report + size);
    if (report) {
        *report = (jn_saved_bindings_report){digest_before, (uint32_t)index, count,
                                             jn_offset_in_save(scene, kept, size)};
        memcpy(report->items, kept, size);
    }
    return changed;
}
