/// Brings changes of bindings into the simulation, where saves are made.
///
/// A change crosses as two values of one action in consecutive ticks: a negative one that names a
/// slot, and then a positive one with its control. What is kept names the action by a digest of its
/// name, so it still holds after a game has added or reordered actions.
#include "base/mix.h"
#include "sim/world/check.h"
#include "view/controls/controls.h"

/// An action has this many slots: its controls, and then its negative ones.
enum { SLOTS = 12, CONTROL_BITS = 9, SLOT_BITS = 4 };

typedef struct Kept {
    uint32_t *items;
    uint32_t count;
} Kept;

/// Slots are numbered through all the actions.
static jn_control control_in(const jn_action *actions, uint32_t slot) {
    const jn_action *action = &actions[slot / SLOTS];
    return slot % SLOTS < SLOTS / 2 ? action->controls[slot % SLOTS]
                                    : action->negative[slot % (SLOTS / 2)];
}

/// Never 0.
static uint32_t key_of(const jn_scene *scene, uint32_t slot) {
    const char *name = scene->actions[slot / SLOTS].name;
    uint32_t digest = (uint32_t)jn_mix_bytes(0, name, strlen(name)) >> (CONTROL_BITS + SLOT_BITS);
    return digest << SLOT_BITS | (slot % SLOTS + 1);
}

/// The slot's item; failing that a free one, or NULL.
static uint32_t *item_for(const jn_scene *scene, Kept kept, uint32_t slot) {
    uint32_t key = key_of(scene, slot);
    uint32_t *free_item = NULL;
    for (uint32_t *item = kept.items; item < kept.items + kept.count; item++) {
        if (*item >> CONTROL_BITS == key) return item;
        if (*item == 0 && !free_item) free_item = item;
    }
    return free_item;
}

static jn_control kept_control(const jn_scene *scene, const uint32_t *item, uint32_t slot) {
    uint32_t control = item && *item ? *item % (1U << CONTROL_BITS) : JN_CONTROL_COUNT;
    return control < JN_CONTROL_COUNT ? (jn_control)control : control_in(scene->actions, slot);
}

static void bind_as_kept(jn_scene *scene, Kept kept) {
    for (uint32_t action = 0; action < scene->action_count; action++) {
        jn_action bindings = scene->actions[action];
        for (uint32_t i = 0; i < SLOTS; i++) {
            uint32_t slot = action * SLOTS + i;
            jn_control *list = i < SLOTS / 2 ? bindings.controls : bindings.negative;
            list[i % (SLOTS / 2)] = kept_control(scene, item_for(scene, kept, slot), slot);
        }
        jn_set_bindings(scene, bindings);
    }
}

/// This alone writes to the simulation, and it reads nothing but input.
static bool receive_change(const jn_scene *scene, int action, Kept kept) {
    int slot = -scene->sim.last_input.actions[action] - 1;
    int control = scene->sim.input.actions[action] - 1;
    if (slot < 0 || slot >= (int)scene->action_count * SLOTS) return false;
    if (control < 0 || control >= JN_CONTROL_COUNT) return false;
    uint32_t *item = item_for(scene, kept, (uint32_t)slot);
    if (!item) return false;
    bool as_declared = (jn_control)control == control_in(scene->actions, (uint32_t)slot);
    *item = as_declared ? 0 : key_of(scene, (uint32_t)slot) << CONTROL_BITS | (uint32_t)control;
    return true;
}

static void send_next_change(jn_scene *scene, int action, Kept kept) {
    jn_controls *controls = scene->controls;
    for (uint32_t slot = 0; slot < scene->action_count * SLOTS && !controls->message.count;
         slot++) {
        const uint32_t *item = item_for(scene, kept, slot);
        jn_control control = control_in(controls->bindings, slot);
        if (!item || control == kept_control(scene, item, slot)) continue;
        controls->message =
            (jn_message){(uint32_t)action, {(int16_t)(control + 1), (int16_t)(-1 - (int)slot)}, 2};
    }
}

bool jn_keep_bindings(jn_scene *scene, const char *action, uint32_t *kept, uint32_t count) {
    int index = jn_begin_change(scene, "jn_keep_bindings") ? jn_check_action(scene, action) : -1;
    if (index < 0) return false;
    if (!kept || count == 0) return jn_fail(scene, JN_ERR_BAD_VALUE, "kept has no room");
    if (jn_is_bound(&scene->actions[index])) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "the action \"%s\" must have no controls", action);
    }
    jn_controls *controls = scene->controls;
    size_t size = count * sizeof *kept;
    if (controls->saved_digest != jn_mix_bytes(0, kept, size))
        bind_as_kept(scene, (Kept){kept, count});
    bool changed = receive_change(scene, index, (Kept){kept, count});
    controls->saved_digest = jn_mix_bytes(0, kept, size);
    if (controls->bindings_changed) send_next_change(scene, index, (Kept){kept, count});
    controls->bindings_changed = controls->message.count > 0;
    return changed;
}
