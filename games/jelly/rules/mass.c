#include "rules/mass.h"

MassState mass_start(void) {
    return (MassState){.mass = BASE_MASS};
}

static void add_effect(MassResult *result, MassEffect effect) {
    result->effects[result->effect_count++] = effect;
}

static uint32_t give_new_id(MassState *state, int32_t index) {
    state->drops[index] = ++state->last_id;
    return state->last_id;
}

/// The entry with that id, or -1.
static int32_t find_entry(const MassState *state, uint32_t id) {
    for (int32_t i = 0; i < state->drop_count; i++) {
        if (state->drops[i] == id) return i;
    }
    return -1;
}

/// Puts up to `count` of the drops that the cube holds back in the world.
static void release_drops(MassResult *result, int count, MassEffect effect) {
    MassState *state = &result->state;
    for (int32_t i = 0; i < state->drop_count && result->effect_count < count; i++) {
        if (state->drops[i] != 0) continue;
        state->mass--;
        effect.id = give_new_id(state, i);
        add_effect(result, effect);
    }
}

MassResult mass_rule(MassState state, MassEvent event) {
    MassResult result = {.state = state};
    MassState *next = &result.state;
    int32_t index = event.id ? find_entry(next, event.id) : -1;
    switch (event.kind) {
    case DROP_PLACED:
        if (next->drop_count == MAX_DROPS) break;
        add_effect(&result, (MassEffect){PLACE_DROP, give_new_id(next, next->drop_count++)});
        break;
    case DROP_TOUCHED:
        if (index < 0) break;
        next->drops[index] = 0;
        next->mass++;
        add_effect(&result, (MassEffect){REMOVE_DROP, event.id});
        break;
    case DROP_LOST:
        if (index < 0) break;
        add_effect(&result, (MassEffect){REMOVE_DROP, event.id});
        add_effect(&result, (MassEffect){RETURN_DROP, give_new_id(next, index)});
        break;
    case CUBE_HIT:
        release_drops(&result, DROPS_SHED_PER_HIT, (MassEffect){.kind = SCATTER_DROP});
        break;
    case CUBE_SHED:
        release_drops(&result, 1, (MassEffect){.kind = SHED_DROP});
        break;
    }
    return result;
}

float heaviness(int32_t mass) {
    float share = jn_clamp((float)(mass - BASE_MASS) / (FULL_MASS - BASE_MASS), 0, 1);
    return share * (1 + EARLY_DROP_BONUS * (1 - share));
}

float cube_size(int32_t mass) {
    return jn_lerp(LIGHT_SIZE, HEAVY_SIZE, heaviness(mass));
}

float jump_height(int32_t mass) {
    return jn_lerp(LIGHT_JUMP_HEIGHT, HEAVY_JUMP_HEIGHT, heaviness(mass));
}

float run_speed(int32_t mass) {
    return jn_lerp(LIGHT_RUN_SPEED, HEAVY_RUN_SPEED, heaviness(mass));
}

float gap_height(int32_t mass) {
    return cube_size(mass) + GAP_CLEARANCE;
}
