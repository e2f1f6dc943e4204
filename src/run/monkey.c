#include "run/monkey.h"

#include "base/mix.h"
#include "sim/input/actions.h"
#include "sim/world/pools.h"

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

/// Whether the action is due to change; if so, this also picks the wait until its next change.
static bool is_due(jn_monkey *monkey, uint32_t index, const jn_scene *scene) {
    // The monkey acts sooner in a paused game, so that little of a run is spent there.
    uint16_t longest = jn_paused(scene) ? 4 : 70;
    if (monkey->waits[index] > longest) monkey->waits[index] = longest;
    if (monkey->waits[index]-- > 0) return false;
    monkey->waits[index] = (uint16_t)(jn_next_random(&monkey->random) % longest);
    return true;
}

void jn_monkey_input(jn_monkey *monkey, const jn_scene *scene, jn_input *input) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const jn_action *action = &scene->actions[i];
        bool ends_pulse = input->actions[i] && !jn_is_bound(action);
        if (!ends_pulse && !is_due(monkey, i, scene)) continue;
        input->actions[i] = jn_quantize_action(next_value(monkey, action, input->actions[i]));
    }
    if (scene->game->uses_pointer && is_due(monkey, JN_MAX_ACTIONS, scene)) {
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
