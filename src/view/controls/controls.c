/// Controls become actions, and wait for the ticks that take them.
#include "view/controls/controls.h"
#include "view/controls/players.h"

#include <string.h>

static const float stick_dead_zone = 0.2f;

typedef enum ControlKind { HELD, MOUSE_MOVEMENT, WHEEL } ControlKind;

static ControlKind kind_of(jn_control control) {
    if (control == JN_MOUSE_WHEEL) return WHEEL;
    return control >= JN_MOUSE_X ? MOUSE_MOVEMENT : HELD;
}

/// The dead zone is round, so that a diagonal is as easy to hold as any other direction.
static float stick_value(const jn_controls *controls, jn_control control) {
    jn_control x = control >= JN_PAD_RIGHT_X ? JN_PAD_RIGHT_X : JN_PAD_LEFT_X;
    float tilt = jn_vec3_length((jn_vec3){controls->values[x], controls->values[x + 1], 0});
    if (tilt <= stick_dead_zone) return 0;
    float strength = jn_min((tilt - stick_dead_zone) / (1 - stick_dead_zone), 1);
    return controls->values[control] / tilt * strength;
}

static float strongest(const jn_controls *controls, const jn_control *list, size_t count,
                       ControlKind kind) {
    float result = 0;
    for (size_t i = 0; i < count; i++) {
        if (list[i] == JN_NO_CONTROL || kind_of(list[i]) != kind) continue;
        bool is_stick = list[i] >= JN_PAD_LEFT_X && list[i] <= JN_PAD_RIGHT_Y;
        float value = is_stick ? stick_value(controls, list[i]) : controls->values[list[i]];
        if (jn_abs(value) > jn_abs(result)) result = value;
    }
    return result;
}

/// The part of an action that comes from one kind of control. Fingers count as held controls.
static float value_of(const jn_controls *controls, uint32_t index, ControlKind kind) {
    const jn_action *action = &controls->bindings[index];
    size_t count = JN_LENGTH(action->controls);
    float value = strongest(controls, action->controls, count, kind) -
                  strongest(controls, action->negative, count, kind);
    return kind != HELD ? value : jn_clamp(value + controls->touch.values[index], -1, 1);
}

static int16_t *waiting_value(jn_action_queue *queue, int index) {
    return &queue->waiting[(queue->first + index) % JN_WAITING_VALUES];
}

void jn_feed_action(jn_scene *scene, int action, double value) {
    jn_action_queue *queue = &jn_controls_of(scene)->queues[action];
    int16_t next = jn_quantize_action(value);
    if (queue->count == 0 && next == queue->current) return;
    bool was_down = jn_is_down(queue->current);
    if (queue->count > 0) was_down = jn_is_down(*waiting_value(queue, queue->count - 1));
    bool replaces =
        queue->count == JN_WAITING_VALUES || (queue->count > 0 && was_down == jn_is_down(next));
    // A queued value that is neither a press nor a release must not delay the press that follows
    // it.
    if (queue->count == 1 && jn_is_down(*waiting_value(queue, 0)) == jn_is_down(queue->current)) {
        replaces = true;
    }
    if (!replaces) queue->count++;
    int last = (queue->first + queue->count - 1) % JN_WAITING_VALUES;
    queue->waiting[last] = next;
    if (was_down) queue->cancelled[last] = jn_controls_of(scene)->cancelling;
}

/// Whether the control, or the other axis of its stick, is in the list.
static bool depends_on(const jn_control *list, size_t count, jn_control control) {
    bool is_stick = control >= JN_PAD_LEFT_X && control <= JN_PAD_RIGHT_Y;
    for (size_t i = 0; i < count; i++) {
        if (list[i] == control || (is_stick && list[i] / 2 == control / 2)) return true;
    }
    return false;
}

static void feed_movement(jn_controls *controls, jn_control control, float amount) {
    float *values = controls->values;
    values[control] += amount;
    bool dragging = controls->window.pointer_locked ||
                    values[JN_MOUSE_LEFT] + values[JN_MOUSE_MIDDLE] + values[JN_MOUSE_RIGHT] > 0;
    if (dragging && control == JN_MOUSE_X) values[JN_MOUSE_DRAG_X] += amount;
    if (dragging && control == JN_MOUSE_Y) values[JN_MOUSE_DRAG_Y] += amount;
}

void jn_refresh_action(jn_scene *scene, uint32_t action) {
    jn_feed_action(scene, (int)action, value_of(jn_controls_of(scene), action, HELD));
}

void jn_set_control(jn_scene *scene, jn_control control, float value) {
    jn_controls *controls = jn_controls_of(scene);
    if (kind_of(control) != HELD) {
        feed_movement(controls, control, value);
        return;
    }
    if (controls->values[control] == value) return;
    controls->values[control] = value;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const jn_action *action = &controls->bindings[i];
        size_t count = JN_LENGTH(action->controls);
        if (depends_on(action->controls, count, control) ||
            depends_on(action->negative, count, control)) {
            jn_refresh_action(scene, i);
        }
    }
}

void jn_release_controls(jn_scene *scene) {
    jn_controls *controls = jn_controls_of(scene);
    memset(controls->values, 0, sizeof controls->values);
    memset(controls->capture.swallowed, 0, sizeof controls->capture.swallowed);
    jn_lift_fingers(scene);
    controls->cancelling = true;
    if (controls->filter) controls->filter->release_all(scene);
    for (uint32_t i = 0; i < scene->action_count; i++)
        jn_feed_action(scene, (int)i, 0);
    controls->cancelling = false;
    for (int i = 0; i < JN_MAX_PADS; i++)
        memset(controls->pads[i].values, 0, sizeof controls->pads[i].values);
    jn_repeat_for_others(scene, jn_release_controls);
}

static void clear_movement(jn_controls *controls) {
    for (int control = JN_MOUSE_X; control < JN_CONTROL_COUNT; control++) {
        controls->values[control] = 0;
    }
}

/// A notch of the wheel stays whole, so that it can count as a press.
static void collect_movement(jn_scene *scene) {
    jn_controls *controls = jn_controls_of(scene);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        controls->movement.fresh[i] += value_of(controls, i, MOUSE_MOVEMENT);
        controls->movement.due[i] += value_of(controls, i, WHEEL);
    }
    clear_movement(controls);
}

void jn_end_frame_ticks(jn_scene *scene, bool ticks_are_held_up) {
    jn_movement *movement = &jn_controls_of(scene)->movement;
    collect_movement(scene);
    for (uint32_t i = 0; i < scene->action_count; i++)
        jn_carry_movement(movement, i, ticks_are_held_up);
    movement->late_share = 0;
}

void jn_skip_waiting_input(jn_scene *scene) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        jn_action_queue *queue = &jn_controls_of(scene)->queues[i];
        if (queue->count > 0) queue->current = *waiting_value(queue, queue->count - 1);
        queue->count = 0;
    }
    memset(jn_controls_of(scene)->deltas, 0, sizeof jn_controls_of(scene)->deltas);
    jn_controls_of(scene)->movement = (jn_movement){0};
    jn_controls_of(scene)->typed = 0;
    clear_movement(jn_controls_of(scene));
    jn_repeat_for_others(scene, jn_skip_waiting_input);
}

bool jn_has_waiting_input(const jn_scene *scene) {
    const jn_controls *controls = jn_controls_of(scene);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (controls->queues[i].count > 0 || controls->deltas[i] != 0) return true;
    }
    if (controls->typed) return true;
    return controls->bindings_changed && controls->saved_count > 0;
}

jn_input jn_latch_input(jn_scene *scene) {
    jn_controls *controls = jn_controls_of(scene);
    jn_input input = {0};
    collect_movement(scene);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        jn_action_queue *queue = &controls->queues[i];
        if (queue->count > 0) {
            bool ends_press = jn_is_down(queue->current) && !jn_is_down(*waiting_value(queue, 0));
            if (ends_press && queue->cancelled[queue->first]) input.cancelled |= 1ULL << i;
            queue->current = *waiting_value(queue, 0);
            queue->first = (queue->first + 1) % JN_WAITING_VALUES;
            queue->count--;
        }
        double held = (double)queue->current / JN_ACTION_UNIT;
        // Any excess over one tick's limit is left for the next tick.
        float delta = jn_clamp(controls->deltas[i], -JN_MAX_ACTION_VALUE, JN_MAX_ACTION_VALUE);
        controls->deltas[i] -= delta;
        double moved = jn_take_movement(&controls->movement, i, held + delta);
        input.actions[i] = jn_quantize_action(held + delta + moved);
    }
    if (controls->typed) {
        int action = __builtin_ctzll(controls->typed);
        controls->typed &= controls->typed - 1;
        jn_set_typed(&input, action, controls->typed_texts[action]);
    }
    jn_message *message = &controls->message;
    if (message->count > 0) input.actions[message->action] = message->values[--message->count];
    if (scene->game->uses_pointer) memcpy(input.pointer, controls->pointer, sizeof input.pointer);
    return input;
}
