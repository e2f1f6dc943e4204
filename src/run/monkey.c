#include "run/monkey.h"

#include "base/mix.h"
#include "sim/input/actions.h"
#include "sim/world/pools.h"

/// The longest waits between an action's changes, in ticks.
enum {
    USUAL_WAIT = 70,
    MENU_WAIT = 6,
    BROWSING_WAIT = 60,
    FIRST_PAUSE_WAIT = 15 * JN_TICKS_PER_SECOND,
    PAUSE_WAIT = 120 * JN_TICKS_PER_SECOND,
};

/// In one pause of this many, the monkey stays to try the menus.
enum { BROWSING_ODDS = 4 };

jn_monkey jn_make_monkey(uint32_t seed, uint32_t seat) {
    return (jn_monkey){.random = jn_mix(JN_MIX_STEP, (uint64_t)seat << 32 | seed)};
}

static float between(jn_monkey *monkey, float low, float high) {
    return jn_lerp(low, high, jn_next_fraction(&monkey->random));
}

/// Mostly what a keyboard gives, and sometimes what a stick does.
static float axis_value(jn_monkey *monkey) {
    static const float keyed[] = {-1, 0, 1};
    uint32_t choice = jn_next_random(&monkey->random) % 4;
    return choice < JN_LENGTH(keyed) ? keyed[choice] : between(monkey, -1, 1);
}

/// What a button, a toggle, a choice or a slider might send.
static float widget_value(jn_monkey *monkey) {
    uint32_t kind = jn_next_random(&monkey->random) % 4;
    if (kind == 0) return between(monkey, -1, 1);
    if (kind == 1) return (float)(jn_next_random(&monkey->random) % 11) - 1;
    return 1;
}

static float next_value(jn_monkey *monkey, const jn_action *action, int16_t last) {
    if (!jn_is_bound(action)) return last ? 0 : widget_value(monkey);
    return jn_is_axis(action) ? axis_value(monkey) : (float)!last;
}

static jn_ray random_ray(jn_monkey *monkey) {
    jn_vec3 from;
    jn_vec3 to = {0, 0, 0};
    from.x = between(monkey, -12, 12);
    from.y = between(monkey, 2, 12);
    from.z = between(monkey, -12, 12);
    to.x = between(monkey, -8, 8);
    to.z = between(monkey, -8, 8);
    return (jn_ray){from, jn_vec3_sub(to, from)};
}

/// Whether the action is on a control that games use to pause.
static bool is_pause(const jn_action *action) {
    for (size_t i = 0; i < JN_LENGTH(action->controls); i++) {
        jn_control control = action->controls[i];
        if (control == JN_KEY_ESCAPE || control == JN_PAD_START || control == JN_FOCUS_LOST)
            return true;
    }
    return false;
}

/// The longest that an action which is at rest waits for its next change. A pause is rare and
/// mostly brief, so that little of a run is spent there, and its menu seldom restarts the game.
static uint16_t longest_wait(const jn_monkey *monkey, const jn_action *action,
                             const jn_scene *scene) {
    if (!is_pause(action)) return jn_paused(scene) && monkey->browses ? MENU_WAIT : USUAL_WAIT;
    if (jn_paused(scene)) return monkey->browses ? BROWSING_WAIT : MENU_WAIT;
    return monkey->has_paused ? PAUSE_WAIT : FIRST_PAUSE_WAIT;
}

/// Whether the action is due to change; if so, its wait starts again.
static bool is_due(jn_monkey *monkey, uint32_t index, uint16_t longest) {
    uint16_t *wait = &monkey->waits[index];
    if (*wait == 0 || *wait > longest)
        *wait = (uint16_t)(1 + jn_next_random(&monkey->random) % longest);
    return --*wait == 0;
}

void jn_monkey_input(jn_monkey *monkey, const jn_scene *scene, jn_input *input) {
    if (scene->sim.pause_wanted && !scene->sim.paused) {
        monkey->has_paused = true;
        monkey->browses = jn_next_random(&monkey->random) % BROWSING_ODDS == 0;
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const jn_action *action = &scene->actions[i];
        bool ends_pulse = input->actions[i] && (!jn_is_bound(action) || is_pause(action));
        if (!ends_pulse && !is_due(monkey, i, longest_wait(monkey, action, scene))) continue;
        input->actions[i] = jn_quantize_action(next_value(monkey, action, input->actions[i]));
    }
    if (scene->game->uses_pointer && is_due(monkey, JN_MAX_ACTIONS, USUAL_WAIT)) {
        jn_quantize_ray(random_ray(monkey), input->pointer);
    }
}

/// By name, since naming the component would link it into every game.
static const jn_pool *pool_named(const jn_sim *sim, const char *name) {
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        if (pool->desc.built_in_ && strcmp(pool->desc.type->name, name) == 0) return pool;
    }
    return NULL;
}

void jn_monkey_observe(jn_monkey *monkey, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    const jn_pool *pool = pool_named(sim, "Character");
    if (!pool) pool = pool_named(sim, "RigidBody");
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_object_data *object = jn_living(sim, jn_row_at(pool, i)->owner);
        if (!object || object->moved_tick != sim->tick || object->placed_tick == sim->tick)
            continue;
        if (!object->moves_freely) continue;
        monkey->distance += jn_vec3_distance(object->previous.position, object->world.position);
    }
}
