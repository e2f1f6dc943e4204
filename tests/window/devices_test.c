/// The desktop window, with a virtual gamepad and made-up mouse events. It needs no display.
#include "../unit/support.h"

#include "adapters/sdl/sdl.h"
#include "view/controls/controls.h"

#include <SDL3/SDL.h>

typedef struct Desk {
    jn_window_port window;
    float values[JN_MOUSE_WHEEL + 1];
    jn_scene *scene; ///< Gets what the pads report, if there is one.
    jn_vec2 pointer;
    jn_vec2 fingers[2];
    jn_touch_phase phases[2];
    char w_label[8];
    int focus_losses;
    int cancelled_presses;
    double seconds;
    double woken_at;
    int frames_while_hidden;
    int suspensions;
    int frames_left;
} Desk;

static SDL_Window *only_window(void) {
    SDL_Window **windows = SDL_GetWindows(NULL);
    SDL_Window *window = windows[0];
    SDL_free((void *)windows);
    return window;
}

static void on_control(void *context, jn_control control, float value) {
    Desk *desk = context;
    desk->values[control] = value;
    desk->focus_losses += control == JN_FOCUS_LOST && value > 0;
}

static void on_pointer(void *context, jn_vec2 position) {
    Desk *desk = context;
    desk->pointer = position;
}

static void on_touch(void *context, uint32_t finger, jn_touch_phase phase, jn_vec2 position) {
    Desk *desk = context;
    desk->fingers[finger % 2] = position;
    desk->phases[finger % 2] = phase;
}

static void on_key_label(void *context, jn_control key, const char *label) {
    Desk *desk = context;
    if (key == JN_KEY_W) SDL_strlcpy(desk->w_label, label, sizeof desk->w_label);
}

static void on_release_all(void *context) {
    Desk *desk = context;
    for (int i = 0; i <= JN_MOUSE_WHEEL; i++)
        desk->cancelled_presses += desk->values[i] != 0;
    memset(desk->values, 0, sizeof desk->values);
}

static bool on_frame(void *context, double seconds, int width, int height) {
    (void)width, (void)height;
    Desk *desk = context;
    desk->seconds += seconds;
    desk->frames_while_hidden += (SDL_GetWindowFlags(only_window()) & SDL_WINDOW_HIDDEN) != 0;
    return --desk->frames_left > 0;
}

static void on_suspend(void *context) {
    ((Desk *)context)->suspensions++;
}

static void on_pad(void *context, uint32_t pad, jn_control control, float value) {
    const Desk *desk = context;
    if (desk->scene) jn_feed_pad(desk->scene, pad, control, value);
}

static void on_plug(void *context, uint32_t pad, bool plugged) {
    const Desk *desk = context;
    if (desk->scene) jn_plug_pad(desk->scene, pad, plugged);
}

static float pad_value(const Desk *desk, jn_control control) {
    return jn_controls_of(desk->scene)->values[control];
}

/// A pad is opened in one frame, and read in the next.
static void run_two_frames(Desk *desk) {
    desk->frames_left = 2;
    jn_window_listener listener = {desk,           on_control, on_pointer, on_touch, on_key_label,
                                   on_release_all, on_frame,   on_suspend, on_pad,   on_plug};
    desk->window.run(desk->window.context, &listener);
}

static void open_desk(Desk *desk) {
    *desk = (Desk){.window = jn_sdl_window()};
    jn_window_desc desc = {.title = "test", .width = 200, .height = 100, .offscreen = true};
    assert_null(desk->window.open(desk->window.context, &desc));
    SDL_SetWindowSize(only_window(), desc.width, desc.height);
    SDL_ShowWindow(only_window());
}

static SDL_Joystick *plug_in_pad(Desk *desk) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_true(SDL_InitSubSystem(SDL_INIT_GAMEPAD));
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    run_two_frames(desk);
    SDL_Joystick *pad = SDL_GetJoystickFromID(id);
    assert_non_null(pad);
    return pad;
}

TEST(a_gamepad_works_from_when_it_is_plugged_in_until_it_is_pulled_out) {
    Desk desk;
    open_desk(&desk);
    desk.scene = start_fake(&empty_game);
    SDL_Joystick *pad = plug_in_pad(&desk);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    run_two_frames(&desk);
    assert_near(pad_value(&desk, JN_PAD_SOUTH), 1, 0);
    assert_near(pad_value(&desk, JN_PAD_LEFT_Y), 1, 0);

    SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad));
    run_two_frames(&desk);
    assert_near(pad_value(&desk, JN_PAD_SOUTH), 0, 0);
    assert_near(pad_value(&desk, JN_PAD_LEFT_Y), 0, 0);
    desk.window.close(desk.window.context);
    finish(desk.scene);
}

TEST(the_mouse_points_moves_and_clicks) {
    Desk desk;
    open_desk(&desk);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .xrel = 20, .yrel = 5}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                                          .button = SDL_BUTTON_RIGHT,
                                          .down = true,
                                          .x = 50,
                                          .y = 75}});
    run_two_frames(&desk);
    assert_near(desk.values[JN_MOUSE_X], 2, 0);
    assert_near(desk.values[JN_MOUSE_Y], -0.5, 0);
    assert_near(desk.values[JN_MOUSE_RIGHT], 1, 0);
    assert_near(desk.pointer.x, 0.25, 0);
    assert_near(desk.pointer.y, 0.75, 0);
    desk.window.close(desk.window.context);
}

static void push_finger(SDL_EventType type, SDL_FingerID finger, float x) {
    SDL_PushEvent(
        &(SDL_Event){.tfinger = {.type = type, .touchID = 1, .fingerID = finger, .x = x}});
}

TEST(fingers_are_told_apart_and_are_not_also_the_mouse) {
    Desk desk;
    open_desk(&desk);
    push_finger(SDL_EVENT_FINGER_DOWN, 2, 0.25f);
    push_finger(SDL_EVENT_FINGER_DOWN, 3, 0.75f);
    push_finger(SDL_EVENT_FINGER_MOTION, 2, 0.5f);
    push_finger(SDL_EVENT_FINGER_CANCELED, 3, 0.75f);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                                          .which = SDL_TOUCH_MOUSEID,
                                          .button = SDL_BUTTON_LEFT,
                                          .down = true}});
    run_two_frames(&desk);
    assert_int_equal(desk.phases[0], JN_TOUCH_MOVED);
    assert_near(desk.fingers[0].x, 0.5, 0);
    assert_int_equal(desk.phases[1], JN_TOUCH_CANCELLED);
    assert_near(desk.values[JN_MOUSE_LEFT], 0, 0);
    assert_string_equal(desk.w_label, "W");
    desk.window.close(desk.window.context);
}

TEST(a_pen_is_the_mouse_and_not_also_a_finger) {
    Desk desk;
    open_desk(&desk);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                                          .which = SDL_PEN_MOUSEID,
                                          .button = SDL_BUTTON_LEFT,
                                          .down = true}});
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {.type = SDL_EVENT_FINGER_DOWN, .touchID = SDL_PEN_TOUCHID, .x = 0.5f}});
    run_two_frames(&desk);
    assert_near(desk.values[JN_MOUSE_LEFT], 1, 0);
    assert_near(desk.fingers[0].x, 0, 0);
    desk.window.close(desk.window.context);
}

TEST(the_context_does_not_encode_srgb_again) {
    enum { FRAMEBUFFER_SRGB = 0x8db9 };
    Desk desk;
    open_desk(&desk);
    typedef unsigned char IsEnabled(unsigned);
    IsEnabled *is_enabled = (IsEnabled *)desk.window.find_gl_function("glIsEnabled");
    assert_false(is_enabled(FRAMEBUFFER_SRGB));
    desk.window.close(desk.window.context);
}

TEST(losing_focus_lets_go_and_is_told) {
    Desk desk;
    open_desk(&desk);
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W, .down = true}});
    run_two_frames(&desk);
    assert_near(desk.values[JN_KEY_W], 1, 0);
    // SDL resets its keyboard first.
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_EVENT_KEY_UP, .scancode = SDL_SCANCODE_W}});
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_EVENT_WINDOW_FOCUS_LOST}});
    run_two_frames(&desk);
    assert_int_equal(desk.cancelled_presses, 1);
    assert_near(desk.values[JN_KEY_W], 0, 0);
    assert_int_equal(desk.focus_losses, 1);
    desk.window.close(desk.window.context);
}

TEST(fullscreen_comes_and_goes) {
    Desk desk;
    open_desk(&desk);
    for (int round = 1; round <= 4; round++) {
        desk.window.set_fullscreen(desk.window.context, round % 2);
        run_two_frames(&desk);
        assert_int_equal(desk.window.state(desk.window.context).fullscreen, round % 2);
    }
    desk.window.close(desk.window.context);
}

static void show_window(void *context, jn_control control, float value) {
    (void)context, (void)control, (void)value;
    SDL_ShowWindow(only_window());
}

static Uint32 press_later(void *context, SDL_TimerID timer, Uint32 interval) {
    (void)timer, (void)interval;
    Desk *desk = context;
    desk->woken_at = desk->window.now(desk->window.context);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W}});
    return 0;
}

TEST(a_hidden_window_has_no_frames_and_makes_up_no_time) {
    Desk desk;
    open_desk(&desk);
    run_two_frames(&desk);
    SDL_HideWindow(only_window());
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
    desk.seconds = 0;
    desk.frames_left = 1;
    jn_window_listener listener = {&desk,          show_window, on_pointer, on_touch, on_key_label,
                                   on_release_all, on_frame,    on_suspend, on_pad,   on_plug};
    SDL_AddTimer(100, press_later, &desk);
    desk.window.run(desk.window.context, &listener);
    assert_int_equal(desk.frames_while_hidden, 0);
    assert_int_equal(desk.suspensions, 1);
    // However slow the machine, the frame was given no time from before the wait ended.
    assert_true(desk.seconds <= desk.window.now(desk.window.context) - desk.woken_at);
    desk.window.close(desk.window.context);
}

static void work_pad(Desk *desk, SDL_Joystick *pad, bool south, Sint16 left_x) {
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, south);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, left_x);
    run_two_frames(desk);
}

TEST(a_second_gamepad_takes_nothing_from_the_first) {
    Desk desk;
    open_desk(&desk);
    desk.scene = start_fake(&empty_game);
    SDL_Joystick *first = plug_in_pad(&desk);
    SDL_Joystick *second = plug_in_pad(&desk);
    work_pad(&desk, first, true, 16384);
    work_pad(&desk, second, true, SDL_JOYSTICK_AXIS_MIN);
    assert_near(pad_value(&desk, JN_PAD_LEFT_X), -1, 0);
    work_pad(&desk, second, false, 3000);
    assert_near(pad_value(&desk, JN_PAD_SOUTH), 1, 0);
    assert_near(pad_value(&desk, JN_PAD_LEFT_X), 0.5, 1e-3);

    SDL_DetachVirtualJoystick(SDL_GetJoystickID(second));
    run_two_frames(&desk);
    assert_near(pad_value(&desk, JN_PAD_SOUTH), 1, 0);
    assert_near(pad_value(&desk, JN_PAD_LEFT_X), 0.5, 1e-3);
    work_pad(&desk, first, false, 0);
    assert_near(pad_value(&desk, JN_PAD_SOUTH), 0, 0);
    desk.window.close(desk.window.context);
    finish(desk.scene);
}

JN_GAME(pair, .scenes = JN_SCENES({.name = "empty"}), .players = 2);

TEST(in_a_game_of_several_each_gamepad_is_a_player) {
    Desk desk;
    open_desk(&desk);
    jn_scene *scene = desk.scene = start_fake(&pair);
    SDL_Joystick *first = plug_in_pad(&desk);
    SDL_Joystick *second = plug_in_pad(&desk);
    work_pad(&desk, first, false, SDL_JOYSTICK_AXIS_MAX);
    work_pad(&desk, second, true, 0);
    work_pad(&desk, second, false, SDL_JOYSTICK_AXIS_MIN);
    run_ticks(scene, 1);
    assert_near(jn_axis_of(scene, 0, "move_x"), 1, 0);
    assert_near(jn_axis_of(scene, 1, "move_x"), -1, 0);

    SDL_DetachVirtualJoystick(SDL_GetJoystickID(second));
    run_two_frames(&desk);
    run_ticks(scene, 1);
    assert_near(jn_axis_of(scene, 0, "move_x"), 1, 0);
    assert_true(jn_cancelled_of(scene, 1, "move_x"));

    work_pad(&desk, plug_in_pad(&desk), true, 0);
    run_ticks(scene, 1);
    assert_true(jn_pressed_of(scene, 1, "jump"));
    desk.window.close(desk.window.context);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_works_from_when_it_is_plugged_in_until_it_is_pulled_out),
        cmocka_unit_test(the_mouse_points_moves_and_clicks),
        cmocka_unit_test(fingers_are_told_apart_and_are_not_also_the_mouse),
        cmocka_unit_test(a_pen_is_the_mouse_and_not_also_a_finger),
        cmocka_unit_test(the_context_does_not_encode_srgb_again),
        cmocka_unit_test(losing_focus_lets_go_and_is_told),
        cmocka_unit_test(fullscreen_comes_and_goes),
        cmocka_unit_test(a_hidden_window_has_no_frames_and_makes_up_no_time),
        cmocka_unit_test(a_second_gamepad_takes_nothing_from_the_first),
        cmocka_unit_test(in_a_game_of_several_each_gamepad_is_a_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
