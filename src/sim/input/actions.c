/// Actions as ticks see them.
#include "sim/input/actions.h"
#include "sim/input/seats.h"
#include "sim/world/check.h"

#include <math.h>
#include <string.h>

static const jn_action default_actions[] = {
    {"move_x",
     {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X, JN_PAD_RIGHT},
     {JN_KEY_A, JN_KEY_LEFT, JN_PAD_LEFT}},
    {"move_y",
     {JN_KEY_W, JN_KEY_UP, JN_PAD_LEFT_Y, JN_PAD_UP},
     {JN_KEY_S, JN_KEY_DOWN, JN_PAD_DOWN}},
    {.name = "look_x", .controls = {JN_MOUSE_DRAG_X, JN_PAD_RIGHT_X}},
    {.name = "look_y", .controls = {JN_MOUSE_DRAG_Y, JN_PAD_RIGHT_Y}},
    {.name = "jump", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "fire", .controls = {JN_MOUSE_LEFT, JN_PAD_WEST}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_PAD_START}},
    {.name = NULL},
};

/// Units to 1: for the pointer's origin, and for its direction.
static const double pointer_units[] = {1e3, 1e6};

bool jn_check_controls(jn_scene *scene, const jn_action *action) {
    for (size_t i = 0; i < JN_LENGTH(action->controls); i++) {
        if ((unsigned)action->controls[i] < JN_CONTROL_COUNT &&
            (unsigned)action->negative[i] < JN_CONTROL_COUNT) {
            continue;
        }
        return jn_fail(scene, JN_ERR_BAD_VALUE, "the action \"%s\" is bound to no jn_control",
                       action->name);
    }
    return true;
}

static bool check_new_action(jn_scene *scene, const jn_action *action) {
    size_t size = strspn(action->name, JN_NAME_LETTERS);
    if (size == 0 || size >= JN_NAME_SIZE || action->name[size]) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "the action \"%.60s\" needs a name of 1 to %d letters, digits, _ and -",
                       action->name, JN_NAME_SIZE - 1);
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (!jn_word_is(action->name, scene->actions[i].name)) continue;
        return jn_fail(scene, JN_ERR_BAD_VALUE, "two actions are named \"%s\"", action->name);
    }
    if (!jn_check_controls(scene, action)) return false;
    if (scene->action_count < JN_MAX_ACTIONS) return true;
    return jn_fail(scene, JN_ERR_LIMIT, "a game may have %d actions", JN_MAX_ACTIONS);
}

bool jn_register_actions(jn_scene *scene) {
    scene->actions = scene->game->actions ? scene->game->actions : default_actions;
    for (; scene->actions[scene->action_count].name; scene->action_count++) {
        if (!check_new_action(scene, &scene->actions[scene->action_count])) return false;
    }

    return true;
}

int jn_find_action(const jn_scene *scene, const char *name) {
    for (uint32_t i = 0; name && i < scene->action_count; i++) {
        if (jn_word_is(name, scene->actions[i].name)) return (int)i;
    }
    return -1;
}

void jn_list_actions(const jn_scene *scene, jn_string *list) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        jn_append(list, "%s%s", i ? ", " : "", scene->actions[i].name);
    }
}

int jn_check_action(jn_scene *scene, const char *name) {
    int index = jn_find_action(scene, name);
    if (index >= 0) return index;
    jn_string known = {0};
    jn_list_actions(scene, &known);
    if (!name) name = "";
    jn_fail_unknown_name(scene, name, &known, "there is no action \"%.60s\"; this game has", name);
    return -1;
}

static int32_t quantize(double value, double units, double limit) {
    if (isnan(value)) return 0;
    if (value > limit) value = limit;
    if (value < -limit) value = -limit;
    return (int32_t)floor(value * units + 0.5);
}

int16_t jn_quantize_action(double value) {
    return (int16_t)quantize(value, JN_ACTION_UNIT, JN_MAX_ACTION_VALUE);
}

void jn_quantize_ray(jn_ray ray, int32_t pointer[6]) {
    jn_vec3 unit = jn_vec3_normalize(ray.direction);
    const double parts[] = {ray.origin.x, ray.origin.y, ray.origin.z, unit.x, unit.y, unit.z};
    jn_quantize_pointer(parts, pointer);
}

void jn_quantize_pointer(const double parts[6], int32_t pointer[6]) {
    for (int i = 0; i < 6; i++) {
        pointer[i] = quantize(parts[i], pointer_units[i / 3], i < 3 ? JN_MAX_COORDINATE : 1);
    }
}

double jn_pointer_part(const int32_t pointer[6], int index) {
    return pointer[index] / pointer_units[index / 3];
}

static jn_ray read_ray(jn_scene *scene, const char *call, int seat) {
    jn_ray ray = {.direction = {0, 0, -1}};
    jn_begin_call(scene, call);
    if (!jn_check_seat(scene, seat)) return ray;
    if (!scene->game->uses_pointer) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "set .uses_pointer = true in JN_GAME");
        return ray;
    }
    float parts[6];
    for (int i = 0; i < 6; i++)
        parts[i] = (float)jn_pointer_part(jn_input_of(&scene->sim, (uint32_t)seat)->pointer, i);
    jn_vec3 direction = {parts[3], parts[4], parts[5]};
    ray.origin = (jn_vec3){parts[0], parts[1], parts[2]};
    if (!jn_vec3_equal(direction, (jn_vec3){0, 0, 0})) ray.direction = jn_vec3_normalize(direction);
    return ray;
}

jn_ray jn_pointer_ray(jn_scene *scene) {
    return read_ray(scene, "jn_pointer_ray", 0);
}

jn_ray jn_pointer_ray_of(jn_scene *scene, int seat) {
    return read_ray(scene, "jn_pointer_ray_of", seat);
}

typedef struct Reading {
    float value;
    bool held, pressed, released, cancelled;
} Reading;

static Reading read_action(jn_scene *scene, const char *call, int seat, const char *name) {
    jn_begin_call(scene, call);
    int index = jn_check_seat(scene, seat) ? jn_check_action(scene, name) : -1;
    if (index < 0) return (Reading){0};
    scene->actions_read |= 1ULL << index;
    const jn_input *input = jn_input_of(&scene->sim, (uint32_t)seat);
    bool held = jn_is_down(input->actions[index]);
    bool was_held = jn_is_down(jn_last_input_of(&scene->sim, (uint32_t)seat)->actions[index]);
    return (Reading){
        .value = (float)input->actions[index] / JN_ACTION_UNIT,
        .held = held,
        .pressed = held && !was_held,
        .released = was_held && !held,
        .cancelled = was_held && !held && (input->cancelled >> index & 1),
    };
}

float jn_axis(jn_scene *scene, const char *action) {
    return read_action(scene, "jn_axis", 0, action).value;
}

float jn_axis_of(jn_scene *scene, int seat, const char *action) {
    return read_action(scene, "jn_axis_of", seat, action).value;
}

bool jn_held(jn_scene *scene, const char *action) {
    return read_action(scene, "jn_held", 0, action).held;
}

bool jn_held_of(jn_scene *scene, int seat, const char *action) {
    return read_action(scene, "jn_held_of", seat, action).held;
}

bool jn_pressed(jn_scene *scene, const char *action) {
    return read_action(scene, "jn_pressed", 0, action).pressed;
}

bool jn_pressed_of(jn_scene *scene, int seat, const char *action) {
    return read_action(scene, "jn_pressed_of", seat, action).pressed;
}

bool jn_released(jn_scene *scene, const char *action) {
    return read_action(scene, "jn_released", 0, action).released;
}

bool jn_released_of(jn_scene *scene, int seat, const char *action) {
    return read_action(scene, "jn_released_of", seat, action).released;
}

bool jn_cancelled(jn_scene *scene, const char *action) {
    return read_action(scene, "jn_cancelled", 0, action).cancelled;
}

bool jn_cancelled_of(jn_scene *scene, int seat, const char *action) {
    return read_action(scene, "jn_cancelled_of", seat, action).cancelled;
}
