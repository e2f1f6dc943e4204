#include "view/controls/movement.h"

#include "sim/input/actions.h"

/// A device that reports a wild jump turns the view for no longer than this.
enum { MAX_BACKLOG_TICKS = 15 };

static float within(float amount, float limit) {
    return jn_clamp(amount, -limit, limit);
}

double jn_take_movement(jn_movement *movement, uint32_t action, double held) {
    float late = movement->fresh[action] * movement->late_share;
    float due = movement->due[action] + (movement->fresh[action] - late);
    int steps = jn_quantize_action(held + due) - jn_quantize_action(held);
    double taken = (double)steps / JN_ACTION_UNIT;
    movement->fresh[action] = late;
    movement->due[action] = within((float)(due - taken), MAX_BACKLOG_TICKS * JN_MAX_ACTION_VALUE);
    return taken;
}

void jn_carry_movement(jn_movement *movement, uint32_t action, bool ticks_are_held_up) {
    float due = movement->due[action] + movement->fresh[action];
    movement->due[action] = ticks_are_held_up ? within(due, JN_MAX_ACTION_VALUE) : due;
    movement->fresh[action] = 0;
}
