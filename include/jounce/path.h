/// Paths: smooth curves through points, for racing lines, patrols, rails and roads.
#ifndef JOUNCE_PATH_H
#define JOUNCE_PATH_H

#include <jounce/component.h>

// clang-format off
/// Made by `jn_set_path`. It lies in the world, wherever its object is.
JN_STRUCT(jn_path,
    (float, length),
    (bool, closed),
    (jn_buffer, samples_));
// clang-format on
JN_DECLARE_COMPONENT(jn_path);

/// Gives the object a path through these points, in place of any that it had. A `closed` one runs
/// on from the last to the first. It is a centripetal Catmull-Rom spline, which never loops or
/// overshoots between points, however they are spaced.
bool jn_set_path(jn_scene *scene, jn_object object, const jn_vec3 *points, uint32_t count,
                 bool closed);

typedef struct jn_path_point {
    jn_vec3 position;
    jn_vec3 direction; ///< Onwards; of unit length.
    float distance;    ///< Along the path from its start, up to its `length`.
} jn_path_point;

/// A closed path goes round and round, backwards too. Any other stops at its ends.
jn_path_point jn_path_at(jn_scene *scene, jn_object path, float distance);
jn_path_point jn_path_nearest(jn_scene *scene, jn_object path, jn_vec3 point);

#endif
