/// Navigation: a mesh of where one can walk, routes across it, and agents that follow them.
#ifndef JOUNCE_NAVIGATION_H
#define JOUNCE_NAVIGATION_H

#include <jounce/component.h>

// clang-format off
/// A navigation mesh, for walkers of one size. It is baked from the colliders within its box as it
/// starts, at the end of the `setup` or the tick that adds it. Fixed and kinematic bodies count;
/// characters and agents never do, and dynamic bodies only with a `jn_obstacle`.
JN_STRUCT(jn_navigation,
    (jn_vec3, size),      // Of the box, which is upright and centred on its object.
    (float, radius),      // Of a walker, as are the next three.
    (float, height),
    (float, step_height),
    (float, max_slope),
    (float, cell_size),   // A gap must be this much wider than a walker. At most 1.4 times `radius`.
    (uint32_t, mask),     // The collider layers that count.

    // Set by baking.
    (uint32_t, version),  // Counts the bakes.
    (jn_vec3, corner_),
    (int32_t, columns_),
    (int32_t, rows_),
    (float, cell_size_),
    (jn_buffer, cells_),
    (jn_buffer, regions_),
    (jn_buffer, portals_));

/// Keeps the mesh around its object up to date as that comes, moves or goes: for a door, a
/// barricade or a crate.
JN_STRUCT(jn_obstacle,
    (float, reach), // From the object's position to the farthest of its colliders' corners.
    (bool, is_baked_),
    (jn_vec3, position_),
    (jn_quat, rotation_));

/// Walks its object to a goal, around walls and other agents. With a Character it uses `jn_walk`.
/// Without, which is far cheaper, it slides the object along the mesh.
JN_STRUCT(jn_agent,
    (jn_vec3, goal),         // Write this at any time, as often as you like.
    (bool, stopped),         // It stands, and only makes way.
    (float, speed),
    (float, radius),         // For avoiding other agents.
    (float, stop_distance),  // From the goal.
    (float, height),         // Of its object's position, above the ground.
    (bool, turns),           // Its object's -Z turns to where it is going.
    (jn_object, navigation), // None means the oldest mesh.

    // Set on each tick.
    (jn_vec3, velocity),
    (bool, arrived),
    (bool, blocked),         // No route reaches the goal, so it goes as near as it can.
    (float, squeeze_),
    (jn_vec3, last_feet_),
    (jn_vec3, planned_goal_),
    (uint32_t, planned_tick_),
    (uint32_t, planned_version_),
    (jn_vec3, corners_, 6),
    (int32_t, corner_count_),
    (bool, has_more_corners_));
// clang-format on
#define JN_DEFAULTS_jn_navigation                                                              \
    JN_DEFAULTS_(.size = {100, 20, 100}, .radius = 0.4f, .height = 1.8f, .step_height = 0.35f, \
                 .max_slope = JN_DEGREES(45), .cell_size = 0.4f, .mask = 1)
#define JN_DEFAULTS_jn_obstacle JN_DEFAULTS_(.reach = 2)
#define JN_DEFAULTS_jn_agent \
    JN_DEFAULTS_(.speed = 3.5f, .radius = 0.4f, .stop_distance = 0.3f, .turns = true)
JN_DECLARE_COMPONENT(jn_navigation);
JN_DECLARE_COMPONENT(jn_obstacle);
JN_DECLARE_COMPONENT(jn_agent);

/// Bakes the mesh again within `reach` of a point, after the scenery there has changed.
bool jn_bake_navigation(jn_scene *scene, jn_object navigation, jn_vec3 center, float reach);

#define JN_ROUTE_CORNERS 32

typedef struct jn_route {
    /// The first turns, on the ground. The last is the route's end, unless there are too many.
    jn_vec3 corners[JN_ROUTE_CORNERS];
    int32_t count; ///< 0 if the start is not within 2 m of the mesh.
    float length;  ///< Of all of it.
    bool complete; ///< It reaches the goal. If not, it ends as near as it can get.
} jn_route;

/// A short way over the mesh. Each point may be up to a walker's height above its floor.
jn_route jn_find_route(jn_scene *scene, jn_object navigation, jn_vec3 from, jn_vec3 to);

#endif
