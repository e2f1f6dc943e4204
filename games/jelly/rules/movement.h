/// Running, jumping, bouncing, floating, shedding and being knocked back.
#ifndef JELLY_MOVEMENT_H
#define JELLY_MOVEMENT_H

#include <jounce/value.h>

/// Counts are of the ticks left. All zero is a cube that has just appeared.
JN_STRUCT(MoveState, (int32_t, coyote), (int32_t, buffered_jump), (int32_t, stunned),
          (int32_t, safe), (int32_t, glide), (int32_t, shed_wait), (int32_t, ticks_in_air),
          (bool, jumping), (jn_vec3, heading));

/// The cube's input and surroundings on one tick.
typedef struct MoveEvent {
    jn_vec3 move_input; ///< Horizontal, and at most 1 long.
    bool jump_pressed;
    bool jump_held;
    bool shed_pressed;
    bool shed_held;
    bool grounded;
    jn_vec3 velocity;
    int32_t mass;
    bool in_danger;
    jn_vec3 away;     ///< The horizontal unit direction of knockback.
    float pad_height; ///< The bounce height of a touched pad, or 0.
    bool in_draught;  ///< Above a fan, which lifts masses up to `fan_mass`.
    int32_t fan_mass;
    float fan_room; ///< The metres left to the top of the fan's lift.
} MoveEvent;

typedef struct MoveResult {
    MoveState state;
    jn_vec3 velocity;
    float gravity_scale;
    bool jumped;
    bool landed;
    bool bounced;
    bool took_off; ///< A fan has begun to lift the cube.
    bool sheds;
    bool hit;
} MoveResult;

MoveResult move_rule(MoveState state, MoveEvent event);

#endif
