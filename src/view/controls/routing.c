/// Routes a window's input events: to a capture, a widget, or else the game's bindings.
#include "view/controls/controls.h"
#include "view/controls/players.h"

#include <math.h>

static const float pressed = 0.5f;

static jn_vec2 on_hud(const jn_controls *controls, jn_vec2 position) {
    return (jn_vec2){position.x * controls->hud_size.x, position.y * controls->hud_size.y};
}

/// A stick that drifts does not count as using the pad.
static void note_device(jn_controls *controls, jn_control control, float value) {
    bool is_used = control >= JN_MOUSE_X ? value != 0 : jn_abs(value) >= pressed;
    if (is_used && control != JN_FOCUS_LOST) controls->device = jn_device_of(control);
}

static bool is_taken(jn_scene *scene, jn_control control, float value) {
    const jn_controls *controls = jn_controls_of(scene);
    if (!controls->filter) return false;
    if (control != JN_MOUSE_LEFT) return controls->filter->control(scene, control, value);
    return !controls->window.pointer_locked &&
           controls->filter->point(scene, JN_MOUSE_POINTER,
                                   value > 0 ? JN_TOUCH_BEGAN : JN_TOUCH_ENDED,
                                   on_hud(controls, controls->cursor));
}

static void note_click(jn_controls *controls, bool begins, jn_vec2 point) {
    jn_click *click = &controls->last_click;
    *click = (jn_click){true, point, begins ? controls->clock : click->began, controls->clock};
}

static bool is_captured(jn_scene *scene, jn_control control, bool is_down) {
    jn_controls *controls = jn_controls_of(scene);
    if (control == JN_MOUSE_LEFT && is_down && controls->filter &&
        !controls->window.pointer_locked &&
        controls->filter->claims_click(scene, on_hud(controls, controls->cursor))) {
        return false;
    }
    return jn_capture_press(controls, control, is_down);
}

void jn_feed_control(jn_scene *scene, jn_control control, float value) {
    jn_controls *controls = jn_controls_of(scene);
    if (control <= JN_NO_CONTROL || (int)control >= JN_CONTROL_COUNT || !isfinite(value)) return;
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players && players->take_key(scene, control, value)) return;
    note_device(controls, control, value);
    // To the bindings, a control that is taken is at rest.
    bool taken = is_captured(scene, control, value >= pressed) || is_taken(scene, control, value);
    if (control == JN_MOUSE_LEFT)
        note_click(controls, value > 0, on_hud(controls, controls->cursor));
    jn_set_control(scene, control, taken ? 0 : value);
}

void jn_feed_pointer(jn_scene *scene, jn_vec2 position) {
    jn_controls *controls = jn_controls_of(scene);
    if (!isfinite(position.x) || !isfinite(position.y) || controls->window.pointer_locked) return;
    controls->cursor = position;
    if (!controls->filter) return;
    controls->filter->point(scene, JN_MOUSE_POINTER, JN_TOUCH_MOVED, on_hud(controls, position));
}

void jn_feed_touch(jn_scene *scene, uint32_t finger, jn_touch_phase phase, jn_vec2 position) {
    jn_controls *controls = jn_controls_of(scene);
    if (!isfinite(position.x) || !isfinite(position.y) || controls->hud_size.x == 0) return;
    if (phase == JN_TOUCH_BEGAN) controls->device = JN_TOUCH;
    if (phase == JN_TOUCH_BEGAN && jn_capture_touch(controls)) return;
    position = on_hud(controls, position);
    bool taken = controls->filter && controls->filter->point(scene, finger, phase, position);
    if (phase == JN_TOUCH_BEGAN || phase == JN_TOUCH_ENDED) {
        note_click(controls, phase == JN_TOUCH_BEGAN, position);
    }
    if (!taken) jn_follow_finger(scene, finger, phase, position);
}

void jn_begin_input_frame(jn_scene *scene, jn_vec2 hud_size, float seconds) {
    jn_controls *controls = jn_controls_of(scene);
    uint32_t tick = scene->sim.tick;
    uint32_t ticks = tick > controls->clock_tick ? tick - controls->clock_tick : 0;
    // Ticks within the frame's own time must not count twice.
    controls->clock += jn_max(seconds, ((float)ticks - 1) * JN_DT);
    controls->clock_tick = tick;
    controls->hud_size = hud_size;
    controls->requests = (jn_input_requests){0};
    controls->touch.place_count = 0;
    if (controls->window.pointer_locked) controls->cursor = (jn_vec2){0.5f, 0.5f};
}

void jn_end_input_frame(jn_scene *scene, bool covered) {
    jn_controls *controls = jn_controls_of(scene);
    bool was_up = controls->menu_is_up;
    controls->menu_is_up = controls->filter && controls->filter->end_frame(scene, covered);
    if (controls->menu_is_up && !was_up) jn_lift_fingers(scene);
    if (controls->device == JN_TOUCH) jn_lay_out_touch(scene);
    jn_end_capture_frame(scene);
}
