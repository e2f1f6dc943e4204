/// The game's actions, and their values as ticks and replays hold them.
#ifndef JN_SIM_ACTIONS_H
#define JN_SIM_ACTIONS_H

#include "base/utf8.h"
#include "sim/world/scene.h"

enum {
    JN_CONTROL_COUNT = JN_MOUSE_WHEEL + 1,
    JN_ACTION_UNIT = 1000, ///< A value of 1, in `jn_input`.
    JN_MAX_ACTION_VALUE = 32,
};

#define JN_NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

/// Checks the game's actions, and gives them to the scene.
bool jn_register_actions(jn_scene *scene);
/// Whether each of the action's controls is a valid `jn_control`, within a public call.
bool jn_check_controls(jn_scene *scene, const jn_action *action);
/// The action's index, or -1.
int jn_find_action(const jn_scene *scene, const char *name);
/// As `jn_find_action`, but reports an unknown name, within a public call.
int jn_check_action(jn_scene *scene, const char *name);
/// Appends the names, with commas between.
void jn_list_actions(const jn_scene *scene, jn_string *list);

int16_t jn_quantize_action(double value);
void jn_quantize_ray(jn_ray ray, int32_t pointer[6]);
/// A ray as six numbers, to and from the form in `jn_input`.
void jn_quantize_pointer(const double parts[6], int32_t pointer[6]);
double jn_pointer_part(const int32_t pointer[6], int index);

/// Gives one action this text, in place of any other.
void jn_set_typed(jn_input *input, int action, const char *text);
void jn_clear_typed(jn_input *input);
/// The action that has text, or -1.
int jn_typed_action(const jn_input *input);

static inline bool jn_is_down(int16_t value) {
    return value >= JN_ACTION_UNIT / 2 || value <= -JN_ACTION_UNIT / 2;
}

static inline bool jn_is_bound(const jn_action *action) {
    for (size_t i = 0; i < JN_LENGTH(action->controls); i++) {
        if (action->controls[i] || action->negative[i]) return true;
    }
    return false;
}

static inline bool jn_is_axis(const jn_action *action) {
    for (size_t i = 0; i < JN_LENGTH(action->controls); i++) {
        if (action->negative[i] || action->controls[i] >= JN_PAD_LEFT_X) return true;
    }
    return false;
}

#endif
