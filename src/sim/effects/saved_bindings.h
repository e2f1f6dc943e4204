/// The numbers in which `jn_keep_bindings` stores changed controls, for a game to save.
///
/// A change enters the simulation as two values of one action in consecutive ticks: a negative one
/// that names a slot, and then a positive one with the slot's control. Each number names its action
/// by a digest of the name, so it still holds after a game has added or reordered actions.
#ifndef JN_SIM_SAVED_BINDINGS_H
#define JN_SIM_SAVED_BINDINGS_H

#include "sim/input/actions.h"

/// An action has this many slots: its controls, and then its negative ones. Slots are numbered
/// through all the actions.
enum { JN_BINDING_SLOTS = 12 };

jn_control jn_control_in_slot(const jn_action *actions, uint32_t slot);
/// The same for all numbers that bind one slot, and 0 for a free number.
uint32_t jn_saved_slot_key(uint32_t number);
/// The index of the slot's number among `count`; failing that, of a free one; or -1.
int jn_find_saved_binding(const jn_scene *scene, const uint32_t *saved, uint32_t count,
                          uint32_t slot);
/// The control that a number gives the slot, or with 0 the one that the game declared.
jn_control jn_saved_control(const jn_scene *scene, uint32_t number, uint32_t slot);

#endif
