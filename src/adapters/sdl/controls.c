#include "adapters/sdl/controls.h"

static const float PIXELS_PER_UNIT = 10;

static const jn_control pad_buttons[SDL_GAMEPAD_BUTTON_COUNT] = {
    [SDL_GAMEPAD_BUTTON_SOUTH] = JN_PAD_SOUTH,
    [SDL_GAMEPAD_BUTTON_EAST] = JN_PAD_EAST,
    [SDL_GAMEPAD_BUTTON_WEST] = JN_PAD_WEST,
    [SDL_GAMEPAD_BUTTON_NORTH] = JN_PAD_NORTH,
    [SDL_GAMEPAD_BUTTON_LEFT_SHOULDER] = JN_PAD_LEFT_BUMPER,
    [SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER] = JN_PAD_RIGHT_BUMPER,
    [SDL_GAMEPAD_BUTTON_BACK] = JN_PAD_SELECT,
    [SDL_GAMEPAD_BUTTON_START] = JN_PAD_START,
    [SDL_GAMEPAD_BUTTON_LEFT_STICK] = JN_PAD_LEFT_STICK,
    [SDL_GAMEPAD_BUTTON_RIGHT_STICK] = JN_PAD_RIGHT_STICK,
    [SDL_GAMEPAD_BUTTON_DPAD_UP] = JN_PAD_UP,
    [SDL_GAMEPAD_BUTTON_DPAD_DOWN] = JN_PAD_DOWN,
    [SDL_GAMEPAD_BUTTON_DPAD_LEFT] = JN_PAD_LEFT,
    [SDL_GAMEPAD_BUTTON_DPAD_RIGHT] = JN_PAD_RIGHT,
};

static const jn_control pad_axes[SDL_GAMEPAD_AXIS_COUNT] = {
    [SDL_GAMEPAD_AXIS_LEFTX] = JN_PAD_LEFT_X,
    [SDL_GAMEPAD_AXIS_LEFTY] = JN_PAD_LEFT_Y,
    [SDL_GAMEPAD_AXIS_RIGHTX] = JN_PAD_RIGHT_X,
    [SDL_GAMEPAD_AXIS_RIGHTY] = JN_PAD_RIGHT_Y,
    [SDL_GAMEPAD_AXIS_LEFT_TRIGGER] = JN_PAD_LEFT_TRIGGER,
    [SDL_GAMEPAD_AXIS_RIGHT_TRIGGER] = JN_PAD_RIGHT_TRIGGER,
};

static void report(const jn_window_listener *listener, jn_control control, float value) {
    if (control != JN_NO_CONTROL) listener->control(listener->context, control, value);
}

/// SDL makes up a release for each key before it tells of lost focus. Leaving those out lets the
/// loss cancel the presses.
static void report_button(const jn_window_listener *listener, jn_control button, bool down) {
    if (down || !SDL_HasEvent(SDL_EVENT_WINDOW_FOCUS_LOST)) report(listener, button, down ? 1 : 0);
}

static void report_key(const jn_window_listener *listener, const SDL_KeyboardEvent *key) {
    // Scancodes are USB usages, as controls are, up to the last modifier.
    if (key->repeat || key->scancode > SDL_SCANCODE_RALT) return;
    report_button(listener, (jn_control)key->scancode, key->down);
}

static void report_pointer(const jn_window_listener *listener, SDL_Window *window, jn_vec2 place) {
    int width = 0;
    int height = 0;
    if (!SDL_GetWindowSize(window, &width, &height) || width <= 0 || height <= 0) return;
    jn_vec2 position = {place.x / (float)width, place.y / (float)height};
    listener->pointer(listener->context, position);
}

static void report_mouse_button(const jn_window_listener *listener, SDL_Window *window,
                                const SDL_MouseButtonEvent *event) {
    if (event->which == SDL_TOUCH_MOUSEID) return;
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT) return;
    jn_control button = (jn_control)(JN_MOUSE_LEFT + event->button - SDL_BUTTON_LEFT);
    report_pointer(listener, window, (jn_vec2){event->x, event->y});
    report_button(listener, button, event->down);
}

/// A free pointer is measured in scaled pixels, as in a browser. A locked one gives the mouse's own
/// counts, which no setting of the display changes.
static float find_mouse_unit(SDL_Window *window) {
    if (SDL_GetWindowRelativeMouseMode(window)) return PIXELS_PER_UNIT;
    return PIXELS_PER_UNIT * jn_max(1, SDL_GetDisplayContentScale(SDL_GetDisplayForWindow(window)));
}

static void report_mouse_motion(const jn_window_listener *listener, SDL_Window *window,
                                const SDL_MouseMotionEvent *motion) {
    if (motion->which == SDL_TOUCH_MOUSEID) return;
    report_pointer(listener, window, (jn_vec2){motion->x, motion->y});
    float unit = find_mouse_unit(window);
    report(listener, JN_MOUSE_X, motion->xrel / unit);
    report(listener, JN_MOUSE_Y, -motion->yrel / unit);
}

static void report_finger(const jn_window_listener *listener, const SDL_TouchFingerEvent *event) {
    // SDL also reports a pen as the mouse, and a trackpad's fingers are not on the picture.
    if (event->touchID == SDL_MOUSE_TOUCHID || event->touchID == SDL_PEN_TOUCHID ||
        SDL_GetTouchDeviceType(event->touchID) > SDL_TOUCH_DEVICE_DIRECT) {
        return;
    }
    jn_touch_phase phase = JN_TOUCH_CANCELLED;
    if (event->type == SDL_EVENT_FINGER_DOWN) phase = JN_TOUCH_BEGAN;
    if (event->type == SDL_EVENT_FINGER_MOTION) phase = JN_TOUCH_MOVED;
    if (event->type == SDL_EVENT_FINGER_UP) phase = JN_TOUCH_ENDED;
    listener->touch(listener->context, (uint32_t)event->fingerID, phase,
                    (jn_vec2){event->x, event->y});
}

void jn_sdl_report_layout(const jn_window_listener *listener) {
    for (int key = JN_KEY_A; key <= JN_KEY_SLASH; key++) {
        SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)key, SDL_KMOD_NONE, false);
        listener->key_label(listener->context, (jn_control)key, SDL_GetKeyName(code));
    }
}

static float axis_value(jn_control axis, Sint16 raw) {
    float value = jn_max((float)raw / SDL_JOYSTICK_AXIS_MAX, -1);
    bool points_down = axis == JN_PAD_LEFT_Y || axis == JN_PAD_RIGHT_Y;
    return points_down ? -value : value;
}

/// SDL releases all that a pad holds before it tells of the unplugging. Those releases are left
/// out, so that the presses count as cancelled.
static void report_pad(const jn_window_listener *listener, SDL_JoystickID pad, jn_control control,
                       float value) {
    if (control == JN_NO_CONTROL || !SDL_GamepadConnected(SDL_GetGamepadFromID(pad))) return;
    listener->pad(listener->context, pad, control, value);
}

static void report_pad_button(const jn_window_listener *listener,
                              const SDL_GamepadButtonEvent *event) {
    if (event->button >= SDL_GAMEPAD_BUTTON_COUNT) return;
    report_pad(listener, event->which, pad_buttons[event->button], event->down ? 1 : 0);
}

static void report_pad_axis(const jn_window_listener *listener, const SDL_GamepadAxisEvent *event) {
    if (event->axis >= SDL_GAMEPAD_AXIS_COUNT) return;
    jn_control axis = pad_axes[event->axis];
    report_pad(listener, event->which, axis, axis_value(axis, event->value));
}

static void remove_pad(const jn_window_listener *listener, SDL_JoystickID id) {
    SDL_Gamepad *pad = SDL_GetGamepadFromID(id);
    if (pad) SDL_CloseGamepad(pad);
    listener->plug(listener->context, id, false);
}

void jn_sdl_report_input(SDL_Window *window, const SDL_Event *event,
                         const jn_window_listener *listener) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        report_key(listener, &event->key);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        report_mouse_button(listener, window, &event->button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        report_mouse_motion(listener, window, &event->motion);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        report(listener, JN_MOUSE_WHEEL, event->wheel.y);
        break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        report_finger(listener, &event->tfinger);
        break;
    case SDL_EVENT_KEYMAP_CHANGED:
        jn_sdl_report_layout(listener);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        report_pad_button(listener, &event->gbutton);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        report_pad_axis(listener, &event->gaxis);
        break;
    case SDL_EVENT_GAMEPAD_ADDED: // Also sent for each pad that was there from the start.
        if (SDL_OpenGamepad(event->gdevice.which))
            listener->plug(listener->context, event->gdevice.which, true);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        remove_pad(listener, event->gdevice.which);
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        listener->release_all(listener->context);
        report(listener, JN_FOCUS_LOST, 1);
        report(listener, JN_FOCUS_LOST, 0);
        break;
    default:
        break;
    }
}
