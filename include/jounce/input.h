/// Input, as named actions. Ticks never see keys, so a run is the same on any device.
#ifndef JOUNCE_INPUT_H
#define JOUNCE_INPUT_H

#include <jounce/error.h>

/// Something a player can press or move. Keys are named for where they sit on a US keyboard, so
/// WASD keeps its shape in every layout; they have their USB usage numbers.
typedef enum jn_control {
    JN_NO_CONTROL = 0,

    // clang-format off
    JN_KEY_A = 4, JN_KEY_B, JN_KEY_C, JN_KEY_D, JN_KEY_E, JN_KEY_F, JN_KEY_G, JN_KEY_H, JN_KEY_I,
    JN_KEY_J, JN_KEY_K, JN_KEY_L, JN_KEY_M, JN_KEY_N, JN_KEY_O, JN_KEY_P, JN_KEY_Q, JN_KEY_R,
    JN_KEY_S, JN_KEY_T, JN_KEY_U, JN_KEY_V, JN_KEY_W, JN_KEY_X, JN_KEY_Y, JN_KEY_Z,
    JN_KEY_1, JN_KEY_2, JN_KEY_3, JN_KEY_4, JN_KEY_5, JN_KEY_6, JN_KEY_7, JN_KEY_8, JN_KEY_9,
    JN_KEY_0, JN_KEY_ENTER, JN_KEY_ESCAPE, JN_KEY_BACKSPACE, JN_KEY_TAB, JN_KEY_SPACE,
    JN_KEY_MINUS, JN_KEY_EQUALS, JN_KEY_LEFT_BRACKET, JN_KEY_RIGHT_BRACKET, JN_KEY_BACKSLASH,
    JN_KEY_SEMICOLON = 51, JN_KEY_QUOTE, JN_KEY_BACKQUOTE, JN_KEY_COMMA, JN_KEY_PERIOD,
    JN_KEY_SLASH,
    JN_KEY_F1 = 58, JN_KEY_F2, JN_KEY_F3, JN_KEY_F4, JN_KEY_F5, JN_KEY_F6, JN_KEY_F7, JN_KEY_F8,
    JN_KEY_F9, JN_KEY_F10, JN_KEY_F11, JN_KEY_F12,
    JN_KEY_INSERT = 73, JN_KEY_HOME, JN_KEY_PAGE_UP, JN_KEY_DELETE, JN_KEY_END, JN_KEY_PAGE_DOWN,
    JN_KEY_RIGHT, JN_KEY_LEFT, JN_KEY_DOWN, JN_KEY_UP,
    JN_KEY_LEFT_CONTROL = 224, JN_KEY_LEFT_SHIFT, JN_KEY_LEFT_ALT,
    JN_KEY_RIGHT_CONTROL = 228, JN_KEY_RIGHT_SHIFT, JN_KEY_RIGHT_ALT,

    JN_MOUSE_LEFT = 256, JN_MOUSE_MIDDLE, JN_MOUSE_RIGHT,

    /// Tapped when the player turns away: to another window or tab, or out of pointer lock.
    JN_FOCUS_LOST = 270,

    /// Buttons are named for where they sit: south is A on an Xbox pad.
    JN_PAD_SOUTH = 272, JN_PAD_EAST, JN_PAD_WEST, JN_PAD_NORTH,
    JN_PAD_LEFT_BUMPER, JN_PAD_RIGHT_BUMPER, JN_PAD_LEFT_TRIGGER, JN_PAD_RIGHT_TRIGGER,
    JN_PAD_SELECT, JN_PAD_START, JN_PAD_LEFT_STICK, JN_PAD_RIGHT_STICK,
    JN_PAD_UP, JN_PAD_DOWN, JN_PAD_LEFT, JN_PAD_RIGHT,
    /// Sticks go from -1 to 1, right and up being positive, past a dead zone.
    JN_PAD_LEFT_X, JN_PAD_LEFT_Y, JN_PAD_RIGHT_X, JN_PAD_RIGHT_Y,

    /// Movement within one tick, right and up being positive. 1 is ten pixels, or one notch of
    /// the wheel. A drag is movement while a mouse button is down, or the pointer is locked.
    JN_MOUSE_X = 304, JN_MOUSE_Y, JN_MOUSE_DRAG_X, JN_MOUSE_DRAG_Y, JN_MOUSE_WHEEL,
    // clang-format on
} jn_control;

/// An action's value is its strongest `controls` less its strongest `negative` ones:
///
///     {.name = "jump", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
///     {.name = "steer", .controls = {JN_KEY_D, JN_PAD_LEFT_X}, .negative = {JN_KEY_A}},
///
/// A game that lists no actions has "move_x" and "move_y" (WASD, arrows, left stick), "look_x" and
/// "look_y" (dragging, right stick), "jump" (Space, south), "fire" (click, west) and "pause"
/// (Escape, Start). An action with no controls is for widgets to send; see ui.h.
typedef struct jn_action {
    const char *name; ///< Letters, digits, `_` and `-`.
    jn_control controls[6];
    jn_control negative[6];
} jn_action;

/// The action's value for this tick, in steps of 0.001: from -1 to 1, or beyond for the mouse.
float jn_axis(jn_scene *scene, const char *action);
/// Whether the value is at least 0.5 from zero.
bool jn_held(jn_scene *scene, const char *action);
/// True for exactly one tick for each press, however brief, at any frame rate.
bool jn_pressed(jn_scene *scene, const char *action);
/// True for exactly one tick at the end of each press, however that ends.
bool jn_released(jn_scene *scene, const char *action);
/// True along with `jn_released` if the player did not let go: focus was lost, the system took the
/// touch, another finger took over the pointer, or a menu came up. Don't throw or fire then.
bool jn_cancelled(jn_scene *scene, const char *action);

/// The most bytes that typed text has, with its terminator.
#define JN_TYPED_SIZE 256
/// In the tick after the player enters text in the `jn_text_field` of this action, copies it to
/// `text` and returns true. It is valid UTF-8 with no control characters, and may be empty. As many
/// whole characters as fit in `size` bytes are kept, and zeroes fill the rest.
bool jn_typed(jn_scene *scene, const char *action, char *text, size_t size);

/// The ray from the camera through the pointer, as the player saw it before this tick. The game
/// must set `uses_pointer`.
jn_ray jn_pointer_ray(jn_scene *scene);

// The rest is presentation, which never alters a hash. These three may be called from anywhere,
// `setup` included, and what they set outlasts scenes.

/// Gives the action that `bindings` names these controls.
void jn_set_bindings(jn_scene *scene, jn_action bindings);
/// Gives every action the controls that the game declared.
void jn_reset_bindings(jn_scene *scene);
/// Gives the action an on-screen button with this label on touch screens; with NULL, no button.
void jn_set_touch_label(jn_scene *scene, const char *action, const char *label);

/// Carries changes of bindings into ticks as recorded input, so that a game can save them. Call it
/// in every tick, paused or not, with an `action` that has no controls and is for this alone.
///
/// `kept` starts as zeroes, and holds one changed control in each of its `count` numbers. Whatever
/// else puts numbers there, such as a save, sets the bindings. Returns whether it wrote to `kept`.
bool jn_keep_bindings(jn_scene *scene, const char *action, uint32_t *kept, uint32_t count);

// These are for `present` alone. Their strings last until the end of the frame.

/// The controls that the action has now.
jn_action jn_bindings(jn_scene *scene, const char *action);
/// Keeps the next key or button from the game, and returns it in a later frame; until then,
/// `JN_NO_CONTROL`. Call it in every frame for as long as you wait. A touch counts as Escape.
/// Presses that come together are returned in order, one in each frame; any that are left when you
/// stop calling go to the game.
jn_control jn_capture_control(jn_scene *scene);

typedef enum jn_device {
    JN_KEYBOARD, ///< And the mouse.
    JN_GAMEPAD,
    JN_TOUCH,
} jn_device;

/// What the player used last.
jn_device jn_last_device(jn_scene *scene);
/// Such as "Space" or "Left stick". A key has the letter that the player's layout gives it.
const char *jn_control_label(jn_scene *scene, jn_control control);
/// The action's first control on the device used last, such as "Space" or "A/D"; "" for none.
const char *jn_action_label(jn_scene *scene, const char *action);

/// Hides the pointer and lets it move without end, for as long as this is called in every frame
/// and no menu is up. Escape frees it until the next click. Returns whether it is locked now.
bool jn_lock_pointer(jn_scene *scene);

/// A browser obeys only just after a click, a tap or a key, as when a widget has been used.
void jn_set_fullscreen(jn_scene *scene, bool fullscreen);
bool jn_fullscreen(jn_scene *scene);
/// False where there is no such thing, or the page that embeds the game forbids it.
bool jn_fullscreen_allowed(jn_scene *scene);

#endif
