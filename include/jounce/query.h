/// Questions about the physics world. They see every change at once, change nothing, and may be
/// asked from `present`.
#ifndef JOUNCE_QUERY_H
#define JOUNCE_QUERY_H

#include <jounce/physics.h>

typedef struct jn_query {
    int defaults_;
    jn_vec3 origin;
    jn_vec3 direction; ///< Of a cast; any length but zero.
    float distance;    ///< How far a cast goes.
    /// For shape casts and overlaps: a box, sphere, capsule, cylinder or cone.
    JN_SHAPE_FIELDS_
    jn_quat rotation;
    jn_object ignore;
    uint32_t mask; ///< The layers to meet.
    bool sensors;  ///< Meet sensors too.
} jn_query;
#define JN_QUERY_DEFAULTS                                                          \
    .defaults_ = 1, .direction = {0, -1, 0}, .distance = 1000, JN_SHAPE_DEFAULTS_, \
    .rotation = JN_IDENTITY, .mask = JN_ALL_LAYERS
jn_query jn_query_defaults(void);

typedef struct jn_hit {
    jn_object object; ///< None for a miss.
    jn_vec3 point;
    jn_vec3 normal;
    float distance; ///< 0 if the cast began inside. The normal then means nothing, and may be zero.
    uint32_t collider; ///< Its index on the object, as in `jn_get_collider`.
} jn_hit;

/// `jn_cast_ray(scene, .origin = eye, .direction = ahead)` gives the first thing in the way.
#define jn_cast_ray(scene, ...)                                                          \
    JN_WITH_OPTIONS_(jn_query, jn_cast_ray_with(scene, &jn_options_), JN_QUERY_DEFAULTS, \
                     __VA_ARGS__)
jn_hit jn_cast_ray_with(jn_scene *scene, const jn_query *query);

/// The same for a moving shape.
#define jn_cast_shape(scene, ...)                                                          \
    JN_WITH_OPTIONS_(jn_query, jn_cast_shape_with(scene, &jn_options_), JN_QUERY_DEFAULTS, \
                     __VA_ARGS__)
jn_hit jn_cast_shape_with(jn_scene *scene, const jn_query *query);

/// Writes the objects that a shape at `origin` overlaps, oldest first, and returns how many it
/// wrote: at most `capacity`.
#define jn_overlap(scene, objects, capacity, ...)                                       \
    JN_WITH_OPTIONS_(jn_query, jn_overlap_with(scene, objects, capacity, &jn_options_), \
                     JN_QUERY_DEFAULTS, __VA_ARGS__)
int jn_overlap_with(jn_scene *scene, jn_object *objects, int capacity, const jn_query *query);

#endif
