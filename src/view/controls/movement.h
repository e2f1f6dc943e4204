/// Shares the movement of the mouse and of dragging fingers among ticks, each of which gets the
/// part that was made in its own time.
#ifndef JN_VIEW_MOVEMENT_H
#define JN_VIEW_MOVEMENT_H

#include "sim/world/scene.h"

/// Amounts are in the units of each action's value.
typedef struct jn_movement {
    float fresh[JN_MAX_ACTIONS]; ///< Made since the last frame, at what is taken for an even pace.
    float due[JN_MAX_ACTIONS];   ///< Belongs to the next tick, or did not fit in an earlier one.
    /// The share of `fresh` that was made after the end of the next tick. The main loop sets this
    /// before each tick of a frame; any other tick takes all.
    float late_share;
} jn_movement;

/// Takes the next tick's part of the action's movement, no more than can be added to `held`.
double jn_take_movement(jn_movement *movement, uint32_t action, double held);
/// Leaves what the frame's ticks have not taken for the next tick. While ticks are held up, only
/// one tick's worth is kept, so that the view does not spin when they resume.
void jn_carry_movement(jn_movement *movement, uint32_t action, bool ticks_are_held_up);

#endif
