/// Keeps presses from the game while it waits for the player to choose a control.
#include "sim/world/check.h"
#include "view/controls/controls.h"

#include <string.h>

jn_control jn_capture_control(jn_scene *scene) {
    if (!jn_begin_presenting(scene, "jn_capture_control")) return JN_NO_CONTROL;
    jn_controls *controls = jn_controls_of(scene);
    controls->requests.capture = true;
    if (controls->capture.count > 0) return controls->capture.presses[0];
    return controls->capture.touched ? JN_KEY_ESCAPE : JN_NO_CONTROL;
}

bool jn_capture_press(jn_controls *controls, jn_control control, bool is_down) {
    jn_capture *capture = &controls->capture;
    if (capture->swallowed[control]) {
        capture->swallowed[control] = is_down;
        return true;
    }
    bool was_down = jn_is_down(jn_quantize_action(controls->values[control]));
    bool is_press = jn_is_button(control) && is_down && !was_down;
    if (!is_press || !controls->requests.capture || capture->count == JN_MAX_CAPTURED) return false;
    capture->presses[capture->count++] = control;
    capture->swallowed[control] = true;
    return true;
}

bool jn_capture_touch(jn_controls *controls) {
    if (!controls->requests.capture || controls->capture.answered) return false;
    controls->capture.touched = true;
    return true;
}

static jn_control take_oldest(jn_capture *capture) {
    jn_control oldest = capture->presses[0];
    capture->count--;
    memmove(capture->presses, capture->presses + 1, capture->count * sizeof oldest);
    return oldest;
}

static bool is_queued(const jn_capture *capture, jn_control control) {
    for (uint32_t i = 0; i < capture->count; i++) {
        if (capture->presses[i] == control) return true;
    }
    return false;
}

/// The game has stopped asking, so the presses that it never collected are ordinary input.
static void hand_back_presses(jn_scene *scene) {
    jn_capture *capture = &jn_controls_of(scene)->capture;
    while (capture->count > 0) {
        jn_control control = take_oldest(capture);
        bool is_held = capture->swallowed[control];
        bool is_last = !is_queued(capture, control);
        capture->swallowed[control] = false;
        jn_feed_control(scene, control, 1);
        if (!is_held || !is_last) jn_feed_control(scene, control, 0);
        capture->swallowed[control] = is_held && !is_last;
    }
}

void jn_end_capture_frame(jn_scene *scene) {
    jn_controls *controls = jn_controls_of(scene);
    jn_capture *capture = &controls->capture;
    capture->answered = capture->count > 0 || capture->touched;
    capture->touched = false;
    if (!controls->requests.capture) {
        hand_back_presses(scene);
    } else if (capture->count > 0) {
        take_oldest(capture);
    }
}
