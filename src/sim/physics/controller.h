/// Moves a shape through the world as a walker would go. It knows nothing of objects or velocities.
#ifndef JN_SIM_CONTROLLER_H
#define JN_SIM_CONTROLLER_H

#include "ports/physics.h"

/// The gap that a walker keeps from everything, which is what lets it cross seams.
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
    jn_physics_query body; ///< Its shape, filter and pose; moves update the pose.
    float step_height;
    float min_ground_y; ///< The least upward part of a normal that it can stand on.

    jn_ground_contact ground_contact;
    jn_physics_hit walls[JN_MAX_WALLS]; ///< What stopped `jn_move_and_slide`, with level normals.
    int wall_count;
    bool hit_ceiling;
} jn_controller;

/// Goes along with its ground, unless something else is in the way.
void jn_move_with_ground(jn_controller *controller, jn_vec3 motion);
/// Leaves whatever has grown or moved into it. `is_pushable` says which things give way instead. If
/// there is no way out it stays put, and returns false.
bool jn_depenetrate(jn_controller *controller,
                    bool (*is_pushable)(const void *context, jn_object object),
                    const void *context);
/// Moves by a level `motion`, up and down slopes, over steps and along walls.
void jn_move_and_slide(jn_controller *controller, jn_vec3 motion);
/// Keeps to ground that is at most a step below, or else loses its footing.
void jn_snap_to_ground(jn_controller *controller);
/// Moves up or down through the air, and may land.
void jn_move_vertically(jn_controller *controller, float rise);

#endif
