/// From the player's controls to one tick's input. None of this is part of the simulation.
#ifndef JN_VIEW_CONTROLS_H
#define JN_VIEW_CONTROLS_H

#include "sim/input/actions.h"
#include "view/controls/movement.h"
#include "view/controls/touch.h"
#include "view/presentation/presentation.h"

enum {
    JN_MAX_CAPTURED = 32,
    JN_WAITING_VALUES = 256,
    JN_KEY_LABEL_SIZE = 4,
};

/// The values that an action has taken and no tick has seen yet. Each press and each release is
/// one of them, and a tick takes one, so none is lost or doubled however frames and ticks fall.
typedef struct jn_action_queue {
    int16_t waiting[JN_WAITING_VALUES];
    bool cancelled[JN_WAITING_VALUES]; ///< For each value that ends a press.
    uint16_t first;
    uint16_t count;
    int16_t current;
} jn_action_queue;

/// The mouse's pointer id, where a touch would give its finger's number.
#define JN_MOUSE_POINTER UINT32_MAX

/// Sees input before the bindings do. Widgets install theirs when the first is drawn, so a game
/// without them links none of their code.
typedef struct jn_input_filter {
    /// Both return whether the input was taken. Positions are on the HUD.
    bool (*control)(jn_scene *scene, jn_control control, float value);
    bool (*point)(jn_scene *scene, uint32_t pointer, jn_touch_phase phase, jn_vec2 position);
    /// Whether a click there is for a widget, even while the game is capturing a control.
    bool (*claims_click)(jn_scene *scene, jn_vec2 position);
    void (*release_all)(jn_scene *scene);
    /// Returns whether a menu is up.
    bool (*end_frame)(jn_scene *scene, bool covered);
} jn_input_filter;

/// What the last frame's `present` asked for.
typedef struct jn_input_requests {
    bool capture;
    bool pointer_lock;
    bool sets_fullscreen;
    bool fullscreen;
    jn_text_edit *text_edit; ///< NULL unless a text field is open. It lasts as long as the scene.
} jn_input_requests;

/// Values that an action is to have in the next ticks, one after another.
typedef struct jn_message {
    uint32_t action;
    int16_t values[2]; ///< The last goes first.
    uint32_t count;
} jn_message;

/// What `jn_capture_control` has kept from the game. Each frame gets the oldest press.
typedef struct jn_capture {
    jn_control presses[JN_MAX_CAPTURED];
    uint32_t count;
    bool touched;
    bool answered; ///< The last frame got a control, so the game may not ask again.
    bool swallowed[JN_CONTROL_COUNT]; ///< Captured, and not released since.
} jn_capture;

/// A press of the left mouse button or of a finger. Times are by the controls' clock.
typedef struct jn_click {
    bool happened;
    jn_vec2 point; ///< On the HUD.
    double began;
    double ended; ///< The same as `began` until it ends.
} jn_click;

enum { JN_MAX_PADS = 16, JN_PAD_CONTROLS = JN_PAD_RIGHT_Y + 1 - JN_PAD_SOUTH };

typedef struct jn_pad {
    uint32_t id; ///< The window's number for it; 0 for a free entry.
    float values[JN_PAD_CONTROLS];
} jn_pad;

/// In a game of several, each player has one of these; see `jn_players.act_as`.
typedef struct jn_controls {
    jn_action bindings[JN_MAX_ACTIONS];
    float values[JN_CONTROL_COUNT];
    jn_action_queue queues[JN_MAX_ACTIONS];
    bool cancelling;              ///< While set, a press that ends counts as cancelled.
    float deltas[JN_MAX_ACTIONS]; ///< From sliders, to be added to the next tick.
    jn_movement movement;
    jn_message message;
    uint64_t typed; ///< A bit for each action whose text no tick has seen yet.
    char typed_texts[JN_MAX_ACTIONS][JN_TYPED_SIZE];
    uint64_t saved_digest; ///< Of what `jn_keep_bindings` last saw.
    bool bindings_changed; ///< Some binding may differ from the saved copy.
    uint32_t saved_offset; ///< Where the saved struct holds the bindings, for merging saves.
    uint32_t saved_count;  ///< 0 if it holds none.
    int32_t pointer[6];

    jn_vec2 cursor; ///< From (0, 0) at the top left of the picture to (1, 1).
    jn_vec2 hud_size;
    /// Seconds of frames, or of ticks where more of those ran, as in a test.
    double clock;
    uint32_t clock_tick; ///< The tick that the last frame showed.
    jn_click last_click;
    jn_touch touch;
    const jn_input_filter *filter;
    bool menu_is_up;
    jn_capture capture;
    jn_input_requests requests;

    jn_pad pads[JN_MAX_PADS]; ///< All the machine's, in player 0's controls.
    jn_device device;
    jn_window_state window;
    char key_labels[JN_KEY_SLASH + 1][JN_KEY_LABEL_SIZE];
} jn_controls;

/// Gives each action the controls that the game declared.
void jn_open_controls(jn_scene *scene);
/// Replaces the controls of the action at that index.
void jn_apply_bindings(jn_scene *scene, uint32_t index, jn_action bindings);

/// Whether it is a key or a button, and not a stick or a movement.
static inline bool jn_is_button(jn_control control) {
    return control != JN_NO_CONTROL && control != JN_FOCUS_LOST && control < JN_PAD_LEFT_X;
}

static inline jn_device jn_device_of(jn_control control) {
    return control >= JN_PAD_SOUTH && control <= JN_PAD_RIGHT_Y ? JN_GAMEPAD : JN_KEYBOARD;
}

// As a window reports them; see `jn_window_listener`.
void jn_feed_control(jn_scene *scene, jn_control control, float value);
void jn_feed_pad(jn_scene *scene, uint32_t id, jn_control control, float value);
void jn_plug_pad(jn_scene *scene, uint32_t id, bool plugged);
void jn_feed_pointer(jn_scene *scene, jn_vec2 position);
void jn_feed_touch(jn_scene *scene, uint32_t finger, jn_touch_phase phase, jn_vec2 position);
void jn_feed_key_label(jn_scene *scene, jn_control key, const char *label);

/// Gives a control's value to the bindings, bypassing capture and widgets.
void jn_set_control(jn_scene *scene, jn_control control, float value);
/// Works the action's value out again from its controls and from fingers.
void jn_refresh_action(jn_scene *scene, uint32_t action);
/// The first control of the list that is on the device, or NULL.
const jn_control *jn_first_control(const jn_control list[6], jn_device device);

// Both return whether `jn_capture_control` keeps the input from the game.
bool jn_capture_press(jn_controls *controls, jn_control control, bool is_down);
bool jn_capture_touch(jn_controls *controls);
void jn_end_capture_frame(jn_scene *scene);

// Around each frame's `present` callbacks.
void jn_begin_input_frame(jn_scene *scene, jn_vec2 hud_size, float seconds);
void jn_end_input_frame(jn_scene *scene, bool covered);

/// Sets an action directly, as a test does.
void jn_feed_action(jn_scene *scene, int action, double value);
/// Cancels every press.
void jn_release_controls(jn_scene *scene);
/// Forgets the presses that no tick has seen, and keeps what is held now.
void jn_skip_waiting_input(jn_scene *scene);
/// Whether a press, a widget's change or a new binding has yet to reach a tick.
bool jn_has_waiting_input(const jn_scene *scene);
/// Takes the next tick's input.
jn_input jn_latch_input(jn_scene *scene);
/// After a frame's ticks, if any; see `jn_carry_movement`.
void jn_end_frame_ticks(jn_scene *scene, bool ticks_are_held_up);

#endif
