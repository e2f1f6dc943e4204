#include "rules/movement.h"

#include "rules/mass.h"

static int32_t count_down(int32_t ticks) {
    return ticks > 0 ? ticks - 1 : 0;
}

static jn_vec3 run(MoveEvent event) {
    jn_vec3 level = {event.velocity.x, 0, event.velocity.z};
    jn_vec3 wanted = jn_vec3_scale(event.move_input, run_speed(event.mass));
    float acceleration = event.grounded ? GROUND_ACCELERATION : AIR_ACCELERATION;
    jn_vec3 velocity = jn_vec3_approach(level, wanted, acceleration * JN_DT);
    velocity.y = event.velocity.y;
    return velocity;
}

static MoveResult knock_back(jn_vec3 away) {
    return (MoveResult){
        .state = {.stunned = STUN_TICKS, .safe = SAFE_TICKS},
        .velocity = {away.x * KNOCKBACK_SPEED, KNOCKBACK_LIFT, away.z * KNOCKBACK_SPEED},
        .gravity_scale = 1,
        .hit = true,
    };
}

static void shed(MoveResult *result, MoveState state, MoveEvent event) {
    MoveState *next = &result->state;
    next->heading =
        jn_vec3_length(event.move_input) > 0 ? jn_vec3_normalize(event.move_input) : state.heading;
    next->shed_wait = count_down(state.shed_wait);
    result->sheds = event.shed_pressed || (event.shed_held && next->shed_wait == 0);
    if (result->sheds) next->shed_wait = event.shed_pressed ? SHED_DELAY_TICKS : SHED_REPEAT_TICKS;
}

static void bounce(MoveResult *result, MoveEvent event) {
    result->velocity.y = jn_sqrt(2 * GRAVITY * event.pad_height);
    result->gravity_scale = 1;
    result->state.jumping = false;
    result->state.coyote = 0;
    result->state.glide = 0;
    result->jumped = false;
    result->bounced = true;
}

static void float_up(MoveResult *result, MoveState state, MoveEvent event) {
    float wanted = jn_clamp(event.fan_room * FAN_SPRING, -FAN_SPEED, FAN_SPEED);
    result->velocity.y = jn_approach(result->velocity.y, wanted, FAN_ACCELERATION * JN_DT);
    result->gravity_scale = 0;
    result->state.jumping = false;
    result->state.glide = GLIDE_TICKS;
    result->took_off = state.glide < GLIDE_TICKS;
}

MoveResult move_rule(MoveState state, MoveEvent event) {
    if (event.in_danger && state.safe == 0) return knock_back(event.away);

    MoveResult result = {.velocity = state.stunned ? event.velocity : run(event),
                         .gravity_scale = 1};
    MoveState *next = &result.state;
    next->coyote = event.grounded ? COYOTE_TICKS + 1 : count_down(state.coyote);
    next->buffered_jump =
        event.jump_pressed ? JUMP_BUFFER_TICKS + 1 : count_down(state.buffered_jump);
    next->stunned = count_down(state.stunned);
    next->safe = count_down(state.safe);
    next->glide = event.grounded ? 0 : count_down(state.glide);
    next->ticks_in_air = event.grounded ? 0 : state.ticks_in_air + 1;
    result.landed = event.grounded && state.ticks_in_air >= LANDING_TICKS;
    shed(&result, state, event);
    next->jumping = state.jumping && event.velocity.y > 0;

    if (next->buffered_jump && next->coyote && !state.stunned) {
        next->buffered_jump = 0;
        next->coyote = 0;
        next->jumping = true;
        result.velocity.y = jn_sqrt(2 * GRAVITY * jump_height(event.mass));
        result.jumped = true;
    }
    if (next->jumping && !event.jump_held) result.gravity_scale = SHORT_HOP_GRAVITY_SCALE;
    if (result.velocity.y < 0) result.gravity_scale = FALL_GRAVITY_SCALE;
    if (next->glide && result.velocity.y <= 0) result.gravity_scale = GLIDE_GRAVITY_SCALE;
    if (event.in_draught && event.mass <= event.fan_mass) float_up(&result, state, event);
    if (event.pad_height > 0 && event.velocity.y <= 0) bounce(&result, event);
    result.velocity.y = jn_max(result.velocity.y, -MAX_FALL_SPEED);
    return result;
}
