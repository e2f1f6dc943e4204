/// Equal hashes have equal futures. Each case builds two scenes by random histories that are nearly
/// the same. Where their hashes then agree, all that a game can observe must agree from there on.
#include "support.h"

#include <stdlib.h>

enum { OBJECTS = 5, MAX_STEPS = 24, FUTURE_TICKS = 40 };

/// `trace` is a digest of all that the game has observed, in the order in which it did.
JN_STRUCT(Witness, (bool, observing), (uint64_t, trace), (jn_object, objects, OBJECTS));
JN_STRUCT(Early, (int, value));
JN_STRUCT(Late, (int, value));
JN_DECLARE_COMPONENT(Early);
JN_DECLARE_COMPONENT(Late);

static void observe(jn_scene *scene, double value) {
    Witness *witness = jn_carried(scene, Witness);
    if (witness->observing)
        witness->trace = witness->trace * 1000003 + (uint64_t)(int64_t)(value * 1e6);
}

static void early_acts(jn_scene *scene, jn_object self, Early *early) {
    observe(scene, self.id * 10 + early->value + jn_pressed(scene, "jump"));
}
JN_COMPONENT(Early, .start = early_acts, .update = early_acts, .on_remove = early_acts);

static void late_acts(jn_scene *scene, jn_object self, Late *late) {
    observe(scene, -(double)self.id - late->value);
}

static void late_touches(jn_scene *scene, jn_object self, Late *late, const jn_contact *contact) {
    late_acts(scene, self, late);
    observe(scene, contact->speed + (float)contact->began);
}
JN_COMPONENT(Late, .update = late_acts, .on_remove = late_acts, .on_contact = late_touches);

static void observe_vector(jn_scene *scene, jn_vec3 vector) {
    observe(scene, vector.x);
    observe(scene, vector.y);
    observe(scene, vector.z);
}

static void observe_world(jn_scene *scene) {
    JN_EACH (scene, jn_transform, object) {
        observe_vector(scene, jn_position(scene, object));
        observe_vector(scene, jn_scale(scene, object));
        observe(scene, jn_first_child(scene, object).id);
        observe(scene, jn_has(scene, object, jn_rigid_body) &&
                           jn_get(scene, object, jn_rigid_body)->sleeping);
    }
    JN_EACH (scene, jn_rigid_body, object)
        observe(scene, object.id);
    observe(scene, jn_find_tagged(scene, "marked").id);
    observe(scene, jn_create_buffer(scene, int).id);
    observe(scene, jn_scene_seed(scene));
    observe_vector(scene, jn_steer(scene, 0, 1));
}

/// A kinematic platform with a crate on it, a character beside that, and two bare objects.
static void setup(jn_scene *scene) {
    jn_object *objects = jn_carried(scene, Witness)->objects;
    add_floor(scene, 30);
    for (int i = 0; i < OBJECTS; i++)
        objects[i] = jn_spawn(scene, .position = {i == 2 ? 1.5f : 0, i ? 1.2f : 0.2f, 0});
    jn_add_box(scene, objects[0], .size = {6, 0.4f, 6}, .kinematic = true);
    jn_add_box(scene, objects[1], .dynamic = true);
    jn_add_box(scene, objects[2]);
    jn_add(scene, objects[2], jn_character);
    jn_add(scene, objects[3], jn_camera, .target = objects[2]);
}

static const jn_game game = {.name = "futures", .setup = setup};

typedef enum Action {
    ADD_EARLY,
    ADD_LATE,
    REMOVE_EARLY,
    RENEW_EARLY,
    ATTACH,
    REATTACH,
    TAG,
    UNTAG,
    MOVE,
    MOVE_AND_RETURN,
    TELEPORT_IN_PLACE,
    WAKE,
    PUSH,
    REPLACE_COLLIDER,
    WALK,
    BUFFER_AND_DROP,
    TURN_CAMERA,
    RECOLOR,
    SWITCH,
    SET_JUMP,
    DESTROY,
    ONE_TICK,
    MANY_TICKS,
    ACTION_COUNT,
} Action;

typedef struct Step {
    Action action;
    int subject;
    int amount;
} Step;

static void change_hierarchy(jn_scene *scene, Step step, jn_object self, jn_object parent) {
    if (step.action == REATTACH) {
        parent = jn_parent(scene, self);
        jn_set_parent(scene, self, (jn_object){0});
    }
    jn_set_parent(scene, self, parent);
}

/// Many of these leave no trace in any public field.
static void turn_camera(jn_scene *scene, jn_object self, jn_object target, Step step) {
    jn_camera camera = {JN_DEFAULTS(jn_camera)};
    camera.target = target;
    camera.yaw = (float)(step.subject % 2);
    camera.fov += 0.125f * (float)(step.amount + 1);
    jn_set(scene, self, jn_camera, &camera);
}

static void take_step(jn_scene *scene, Step step) {
    const jn_object *objects = jn_carried(scene, Witness)->objects;
    jn_object self = objects[step.subject];
    jn_vec3 position = jn_position(scene, self);
    jn_vec3 nudge = {0.125f * (float)(step.amount + 1), 0, 0};
    switch (step.action) {
    case RENEW_EARLY:
        jn_remove(scene, self, Early);
        jn_add(scene, self, Early);
        break;
    case ADD_EARLY:
        jn_add(scene, self, Early);
        break;
    case ADD_LATE:
        jn_add(scene, self, Late);
        break;
    case REMOVE_EARLY:
        jn_remove(scene, self, Early);
        break;
    case ATTACH:
    case REATTACH:
        change_hierarchy(scene, step, objects[3 + step.subject % 2], objects[0]);
        break;
    case TAG:
        jn_add_tag(scene, self, "marked");
        break;
    case UNTAG:
        jn_remove_tag(scene, self, "marked");
        break;
    case MOVE:
        jn_set_position(scene, self, jn_vec3_add(position, nudge));
        break;
    case MOVE_AND_RETURN:
        jn_teleport(scene, self, jn_vec3_add(position, nudge));
        jn_set_position(scene, self, position);
        break;
    case TELEPORT_IN_PLACE:
        jn_teleport(scene, self, position);
        break;
    case WAKE:
        jn_apply_impulse(scene, objects[1], nudge);
        jn_apply_impulse(scene, objects[1], jn_vec3_scale(nudge, -1));
        break;
    case PUSH:
        jn_apply_force(scene, objects[1], nudge);
        break;
    case REPLACE_COLLIDER:
        jn_set_collider(scene, self, 0, jn_get_collider(scene, self, 0));
        break;
    case WALK:
        jn_walk(scene, objects[2], jn_vec3_scale(nudge, -8));
        break;
    case BUFFER_AND_DROP:
        jn_destroy_buffer(scene, jn_create_buffer(scene, int));
        break;
    case TURN_CAMERA:
        turn_camera(scene, objects[3], objects[2], step);
        break;
    case RECOLOR:
        jn_set_color(scene, self, (jn_color){nudge.x, 0, 0});
        break;
    case SWITCH:
        jn_switch_scene(scene, "main", (uint32_t)step.amount);
        break;
    case SET_JUMP:
        jn_test_hold(scene, "jump", (float)(step.amount % 2));
        run_ticks(scene, 1);
        break;
    case DESTROY:
        jn_destroy(scene, objects[4]);
        break;
    default:
        run_ticks(scene, step.action == ONE_TICK ? 1 : 45);
    }
    jn_take_error(scene); // A step may well be refused.
}

static uint32_t roll(uint32_t *state, uint32_t sides) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 12) % sides;
}

static Step random_step(uint32_t *state) {
    Step step = {(Action)roll(state, ACTION_COUNT), 0, 0};
    step.subject = (int)roll(state, OBJECTS);
    step.amount = (int)roll(state, 3);
    return step;
}

static bool takes_time(Step step) {
    return step.action == SET_JUMP || step.action >= ONE_TICK;
}

/// Swaps two steps, or replaces one. Both scenes must reach the same tick, which games can read.
static void vary(Step *steps, int count, uint32_t *state) {
    int last = count - 1 - (int)roll(state, 4);
    if (roll(state, 2) || takes_time(steps[last])) {
        int other = (int)roll(state, (uint32_t)count);
        Step swapped = steps[last];
        steps[last] = steps[other];
        steps[other] = swapped;
        return;
    }
    do {
        steps[last] = random_step(state);
    } while (takes_time(steps[last]));
}

static jn_scene *build(const Step *steps, int count) {
    jn_scene *scene = start_real(&game);
    for (int i = 0; i < count; i++)
        take_step(scene, steps[i]);
    return scene;
}

static bool have_equal_futures(jn_scene *scenes[2]) {
    uint64_t traces[2];
    for (int i = 0; i < 2; i++) {
        // Both get the same input from here on, since no earlier change is still queued.
        jn_test_hold(scenes[i], "jump", 0);
        jn_carried(scenes[i], Witness)->observing = true;
        jn_add(scenes[i], jn_spawn(scenes[i]), Late);
        for (int tick = 0; tick < FUTURE_TICKS; tick++) {
            run_ticks(scenes[i], 1);
            observe_world(scenes[i]);
        }
        traces[i] = jn_carried(scenes[i], Witness)->trace;
    }
    return traces[0] == traces[1];
}

TEST(equal_hashes_have_equal_futures) {
    const char *setting = getenv("JOUNCE_ROUNDS");
    uint32_t rounds = setting ? (uint32_t)strtoul(setting, NULL, 10) : 600;
    uint32_t equal = 0;
    uint32_t parted = 0;
    uint32_t wrong = 0;
    for (uint32_t seed = 1; seed <= rounds; seed++) {
        uint32_t state = seed * 2654435761U;
        int count = 4 + (int)roll(&state, MAX_STEPS - 4);
        Step first[MAX_STEPS];
        Step second[MAX_STEPS];
        for (int i = 0; i < count; i++)
            first[i] = second[i] = random_step(&state);
        vary(second, count, &state);
        if (memcmp(first, second, (size_t)count * sizeof *first) == 0) continue;

        jn_scene *scenes[] = {build(first, count), build(second, count)};
        assert_int_equal(jn_tick(scenes[0]), jn_tick(scenes[1]));
        bool same_hash = jn_hash(scenes[0]) == jn_hash(scenes[1]);
        bool same_future = have_equal_futures(scenes);
        if (same_hash && !same_future && wrong++ == 0)
            print_error("seed %u parts from equal hashes\n", seed);
        equal += same_hash;
        parted += !same_future;
        finish(scenes[0]);
        finish(scenes[1]);
    }
    print_message("%u pairs had equal hashes, and %u had different futures\n", equal, parted);
    assert_int_equal(wrong, 0);
    // Both sides of the property were met with, many times.
    assert_true(equal > rounds / 10 && parted > rounds / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(equal_hashes_have_equal_futures)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
