/// Follows fingers on the on-screen controls.
#include "view/controls/controls.h"

static const float stick_dead_zone = 0.15f;
/// A button can be pressed from this far outside its edge.
static const float button_slack = 18;
/// On a phone, this is about the ten pixels that are 1 for a mouse.
static const float drag_unit = 14;
/// A resting finger rolls about by less than this.
static const float resting_slack = 40;

static float distance(jn_vec2 a, jn_vec2 b) {
    return jn_vec3_length((jn_vec3){a.x - b.x, a.y - b.y, 0});
}

const jn_finger *jn_finger_with(const jn_touch *touch, jn_finger_role role) {
    for (int i = 0; i < JN_MAX_FINGERS; i++) {
        if (touch->fingers[i].role == role) return &touch->fingers[i];
    }
    return NULL;
}

jn_vec2 jn_stick_tilt(const jn_touch *touch) {
    const jn_finger *finger = jn_finger_with(touch, JN_FINGER_STICK);
    float length = finger ? distance(finger->origin, finger->position) : 0;
    if (!finger || length <= stick_dead_zone * JN_STICK_REACH) return (jn_vec2){0, 0};
    float strength = jn_min((length / JN_STICK_REACH - stick_dead_zone) / (1 - stick_dead_zone), 1);
    return (jn_vec2){(finger->position.x - finger->origin.x) / length * strength,
                     (finger->origin.y - finger->position.y) / length * strength};
}

static float value_under_fingers(const jn_scene *scene, uint32_t action) {
    const jn_touch *touch = &jn_controls_of(scene)->touch;
    float sign = 1;
    jn_touch_use use = jn_touch_use_of(scene, action, &sign);
    if (use == JN_BY_STICK_X) return sign * jn_stick_tilt(touch).x;
    if (use == JN_BY_STICK_Y) return sign * jn_stick_tilt(touch).y;
    if (use == JN_BY_TAP) return jn_finger_with(touch, JN_FINGER_LOOK) ? 1 : 0;
    float value = 0;
    for (int i = 0; i < JN_MAX_FINGERS; i++) {
        const jn_finger *finger = &touch->fingers[i];
        if (finger->role == JN_FINGER_BUTTON && finger->action == action) value += finger->sign;
    }
    return value;
}

static void refresh_actions(jn_scene *scene, bool cancelling) {
    float *values = jn_controls_of(scene)->touch.values;
    jn_controls_of(scene)->cancelling = cancelling;
    for (uint32_t action = 0; action < scene->action_count; action++) {
        float value = value_under_fingers(scene, action);
        if (value == values[action]) continue;
        values[action] = value;
        jn_refresh_action(scene, action);
    }
    jn_controls_of(scene)->cancelling = false;
}

static void drag(jn_scene *scene, jn_vec2 from, jn_vec2 to) {
    float *moved = jn_controls_of(scene)->movement.fresh;
    for (uint32_t action = 0; action < scene->action_count; action++) {
        float sign = 1;
        jn_touch_use use = jn_touch_use_of(scene, action, &sign);
        if (use == JN_BY_DRAG_X) moved[action] += sign * (to.x - from.x) / drag_unit;
        if (use == JN_BY_DRAG_Y) moved[action] += sign * (from.y - to.y) / drag_unit;
    }
}

static void put_mouse_finger_to_rest(jn_touch *touch) {
    for (jn_finger *finger = touch->fingers; finger < touch->fingers + JN_MAX_FINGERS; finger++) {
        if (finger->role != JN_FINGER_LOOK) continue;
        finger->role = JN_FINGER_RESTING;
        finger->origin = finger->position;
    }
}

static bool has_slid(const jn_finger *finger) {
    return distance(finger->origin, finger->position) > resting_slack;
}

/// A resting finger that slides becomes the mouse again, unless the one that is has slid too.
static void wake_if_sliding(jn_touch *touch, jn_finger *finger) {
    const jn_finger *mouse = jn_finger_with(touch, JN_FINGER_LOOK);
    if (!has_slid(finger) || (mouse && has_slid(mouse))) return;
    put_mouse_finger_to_rest(touch);
    finger->role = JN_FINGER_LOOK;
}

/// The stick floats to a thumb anywhere in its corner, unless the game needs taps there.
static bool is_for_stick(const jn_scene *scene, jn_vec2 position) {
    const jn_touch *touch = &jn_controls_of(scene)->touch;
    jn_vec2 size = jn_controls_of(scene)->hud_size;
    if (!touch->has_stick || jn_finger_with(touch, JN_FINGER_STICK)) return false;
    if (scene->game->uses_pointer) return distance(position, touch->stick_home) < JN_STICK_RADIUS;
    return position.x < 0.45f * size.x && position.y > size.y - 520;
}

static jn_finger assign_finger(const jn_scene *scene, uint32_t number, jn_vec2 position) {
    const jn_touch *touch = &jn_controls_of(scene)->touch;
    jn_finger finger = {.number = number, .origin = position, .position = position};
    float nearest = button_slack;
    for (uint32_t i = 0; i < touch->button_count; i++) {
        const jn_touch_button *button = &touch->buttons[i];
        float gap = distance(position, button->center) - button->radius;
        if (gap >= nearest) continue;
        nearest = gap;
        finger =
            (jn_finger){JN_FINGER_BUTTON, number, position, position, button->action, button->sign};
    }
    if (finger.role == JN_FINGER_BUTTON || jn_controls_of(scene)->menu_is_up) return finger;
    finger.role = is_for_stick(scene, position) ? JN_FINGER_STICK : JN_FINGER_LOOK;
    return finger;
}

/// The finger of that number; failing that, a free slot or NULL.
static jn_finger *find_finger(jn_touch *touch, uint32_t number) {
    jn_finger *free_slot = NULL;
    for (jn_finger *finger = touch->fingers; finger < touch->fingers + JN_MAX_FINGERS; finger++) {
        if (finger->role == JN_FINGER_UP) {
            free_slot = finger;
        } else if (finger->number == number) {
            return finger;
        }
    }
    return free_slot;
}

/// The newest finger on the picture is the mouse, so that a resting thumb hides no tap.
static void put_finger_down(jn_scene *scene, jn_finger *slot, uint32_t number, jn_vec2 position) {
    slot->role = JN_FINGER_UP;
    jn_lay_out_touch(scene);
    jn_finger finger = assign_finger(scene, number, position);
    if (finger.role == JN_FINGER_LOOK) put_mouse_finger_to_rest(&jn_controls_of(scene)->touch);
    refresh_actions(scene, true);
    *slot = finger;
}

static void move_finger(jn_scene *scene, jn_finger *finger, jn_vec2 to) {
    jn_controls *controls = jn_controls_of(scene);
    jn_vec2 from = finger->position;
    finger->position = to;
    if (finger->role != JN_FINGER_LOOK && finger->role != JN_FINGER_RESTING) return;
    drag(scene, from, to);
    if (finger->role == JN_FINGER_RESTING) wake_if_sliding(&controls->touch, finger);
    if (finger->role == JN_FINGER_RESTING) return;
    controls->cursor = (jn_vec2){to.x / controls->hud_size.x, to.y / controls->hud_size.y};
}

void jn_follow_finger(jn_scene *scene, uint32_t number, jn_touch_phase phase, jn_vec2 position) {
    jn_finger *finger = find_finger(&jn_controls_of(scene)->touch, number);
    if (!finger) return;
    if (phase == JN_TOUCH_BEGAN) put_finger_down(scene, finger, number, position);
    if (phase != JN_TOUCH_CANCELLED) move_finger(scene, finger, position);
    if (phase == JN_TOUCH_ENDED || phase == JN_TOUCH_CANCELLED) finger->role = JN_FINGER_UP;
    refresh_actions(scene, phase == JN_TOUCH_CANCELLED);
}

void jn_lift_fingers(jn_scene *scene) {
    jn_touch *touch = &jn_controls_of(scene)->touch;
    memset(touch->fingers, 0, sizeof touch->fingers);
    refresh_actions(scene, true);
}
