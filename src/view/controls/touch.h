/// The on-screen stick and buttons, which are derived from the game's actions. Positions and
/// lengths are on the HUD.
#ifndef JN_VIEW_TOUCH_H
#define JN_VIEW_TOUCH_H

#include "ports/window.h"
#include "sim/effects/kinds.h"

enum {
    JN_MAX_FINGERS = 10,
    JN_MAX_PLACED_BUTTONS = 16,
    JN_MAX_TOUCH_BUTTONS = 9 + JN_MAX_PLACED_BUTTONS,

    JN_STICK_RADIUS = 105,
    JN_STICK_REACH = 75, ///< How far a finger goes for full tilt.
};

/// A finger keeps the role that it got when it came down, except that those on the picture take
/// turns to be the mouse.
typedef enum jn_finger_role {
    JN_FINGER_UP,
    JN_FINGER_STICK,
    JN_FINGER_BUTTON,
    JN_FINGER_LOOK,    ///< In a game that uses the pointer, it is also the mouse.
    JN_FINGER_RESTING, ///< Drags too, but another finger has become the mouse.
} jn_finger_role;

typedef struct jn_finger {
    jn_finger_role role;
    uint32_t number;
    jn_vec2 origin; ///< Where it came down, or began to rest.
    jn_vec2 position;
    uint32_t action; ///< This and `sign` are those of the finger's button.
    float sign;
} jn_finger;

typedef struct jn_touch_button {
    uint32_t action;
    float sign;
    jn_vec2 center;
    float radius;
    bool shows_pause_sign;
    char label[JN_TOUCH_LABEL_SIZE + 4];
} jn_touch_button;

/// What `jn_set_touch_label` has said of an action.
typedef struct jn_touch_label {
    bool is_set;
    bool omitted;
    char text[JN_TOUCH_LABEL_SIZE];
} jn_touch_label;

/// Where `jn_place_touch_button` has put a button.
typedef struct jn_touch_place {
    uint32_t action;
    float sign;
    jn_vec2 center;
    float radius;
} jn_touch_place;

typedef struct jn_touch {
    jn_touch_place places[JN_MAX_PLACED_BUTTONS]; ///< From the last frame.
    uint32_t place_count;
    jn_touch_label labels[JN_MAX_ACTIONS];
    jn_finger fingers[JN_MAX_FINGERS];
    float values[JN_MAX_ACTIONS];

    bool has_stick;
    jn_vec2 stick_home;
    jn_touch_button buttons[JN_MAX_TOUCH_BUTTONS];
    uint32_t button_count;
} jn_touch;

/// How fingers work an action.
typedef enum jn_touch_use {
    JN_UNTOUCHED,
    JN_BY_BUTTON,
    JN_BY_STICK_X,
    JN_BY_STICK_Y,
    JN_BY_DRAG_X,
    JN_BY_DRAG_Y,
    JN_BY_TAP,
} jn_touch_use;

/// If `sign` is not NULL, it gets -1 for an action that goes against the stick or the drag, else 1.
jn_touch_use jn_touch_use_of(const jn_scene *scene, uint32_t action, float *sign);
/// What the action's button says.
void jn_spell_touch_label(const jn_scene *scene, uint32_t action, char label[JN_TOUCH_LABEL_SIZE]);
/// NULL if the game has not placed that button.
jn_touch_place *jn_find_touch_place(jn_touch *touch, uint32_t action, float sign);
/// Places the stick and the buttons; while a menu is up, none.
void jn_lay_out_touch(jn_scene *scene);

/// For a finger that no widget has taken.
void jn_follow_finger(jn_scene *scene, uint32_t number, jn_touch_phase phase, jn_vec2 position);
/// Cancels what they press.
void jn_lift_fingers(jn_scene *scene);
/// NULL if none has the role.
const jn_finger *jn_finger_with(const jn_touch *touch, jn_finger_role role);
/// Right and up are positive, and it is at most 1 long.
jn_vec2 jn_stick_tilt(const jn_touch *touch);

#endif
