/// The kinematic character controller: moves a shape by sweeps, and knows no objects or velocities.
#ifndef JN_SIM_CONTROLLER_H
#define JN_SIM_CONTROLLER_H

#include "ports/physics.h"

/// The skin width: the gap that a character keeps from everything, which lets it cross seams.
#define JN_SKIN 0.01f

enum { JN_MAX_WALLS = 4 };

typedef struct jn_ground_contact {
    bool grounded;
    jn_object ground;
    jn_vec3 normal;
    jn_vec3 point;
} jn_ground_contact;

typedef struct jn_controller {
    const jn_physics_port *physics;
    const jn_physics_world *world;
    jn_physics_query body; ///< The character's shape, filter and pose. Moves update the pose.
    float step_height;
    float min_ground_y; ///< The least Y of a normal that counts as ground.

    jn_ground_contact ground_contact;
    jn_physics_hit
        walls[JN_MAX_WALLS]; ///< What stopped `jn_move_and_slide`, with horizontal normals.
    int wall_count;
    bool hit_ceiling;
} jn_controller;

/// Moves with the platform that the character stands on, unless something else is in the way.
void jn_move_with_ground(jn_controller *controller, jn_vec3 motion);
/// Moves the character out of whatever overlaps it, other than objects that are `is_pushable`. If
/// there is no way out, the character stays put and the result is false.
bool jn_depenetrate(jn_controller *controller,
                    bool (*is_pushable)(const void *context, jn_object object),
                    const void *context);
/// Moves by a horizontal `motion`, up and down slopes, over steps and along walls.
void jn_move_and_slide(jn_controller *controller, jn_vec3 motion);
/// Snaps down to ground that is at most a step below. With none, the character is airborne.
void jn_snap_to_ground(jn_controller *controller);
/// Moves up or down through the air, and may land.
void jn_move_vertically(jn_controller *controller, float rise);

#endif
