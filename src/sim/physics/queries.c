#include "sim/physics/bodies.h"
#include "sim/world/check.h"

#include <string.h>

jn_query jn_query_defaults(void) {
    return (jn_query){JN_QUERY_DEFAULTS};
}

/// Checks a query and puts it in the port's terms. False also if there is nothing to ask.
static bool translate(jn_scene *scene, const char *call, const jn_query *query, bool has_shape,
                      jn_physics_query *result) {
    jn_begin_call(scene, call);
    if (!jn_check_defaults(scene, query->defaults_, "jn_query_defaults") ||
        !jn_check_vec3(scene, "origin", query->origin, JN_MAX_COORDINATE) ||
        !jn_check_vec3(scene, "direction", query->direction, JN_MAX_FORCE) ||
        !jn_check_range(scene, "distance", query->distance, 0, JN_MAX_COORDINATE) ||
        !jn_check_rotation(scene, query->rotation) || !jn_check_shape(scene, JN_SHAPE_OF(query))) {
        return false;
    }
    if (jn_vec3_equal(query->direction, (jn_vec3){0, 0, 0})) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "direction is zero");
    }
    *result = (jn_physics_query){
        .shape = {.kind = JN_PHYSICS_POINT},
        .pose = {query->origin, jn_quat_normalize(query->rotation)},
        .direction = jn_vec3_normalize(query->direction),
        .distance = query->distance,
        .ignore = {query->ignore},
        .mask = query->mask,
        .sensors = query->sensors,
    };
    const jn_vec3 unscaled = {1, 1, 1};
    if (has_shape && !jn_convex_shape(&scene->sim, JN_SHAPE_OF(query), unscaled, &result->shape)) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "the shape must be a box, a sphere, a capsule, a cylinder or a cone");
    }
    return jn_physics_world_of(&scene->sim) != NULL;
}

static jn_hit cast(jn_scene *scene, const char *call, const jn_query *query, bool has_shape) {
    jn_physics_query request;
    jn_physics_hit hit;
    if (!translate(scene, call, query, has_shape, &request) ||
        !scene->host.physics->cast(jn_physics_world_of(&scene->sim), &request, &hit)) {
        return (jn_hit){0};
    }
    return (jn_hit){hit.owner, hit.point, hit.normal, hit.distance, hit.collider};
}

jn_hit jn_cast_ray_with(jn_scene *scene, const jn_query *query) {
    return cast(scene, "jn_cast_ray", query, false);
}

jn_hit jn_cast_shape_with(jn_scene *scene, const jn_query *query) {
    return cast(scene, "jn_cast_shape", query, true);
}

/// The oldest objects found so far, in order and without repeats.
typedef struct Found {
    jn_object *objects;
    int capacity;
    int count;
} Found;

static void keep_in_order(void *context, const jn_physics_hit *hit) {
    Found *found = context;
    int index = found->count;
    while (index > 0 && found->objects[index - 1].id > hit->owner.id)
        index--;
    bool repeated = index > 0 && found->objects[index - 1].id == hit->owner.id;
    if (repeated || index == found->capacity) return;
    if (found->count < found->capacity) found->count++;
    size_t later = (size_t)(found->count - 1 - index);
    memmove(&found->objects[index + 1], &found->objects[index], later * sizeof(jn_object));
    found->objects[index] = hit->owner;
}

int jn_overlap_with(jn_scene *scene, jn_object *objects, int capacity, const jn_query *query) {
    jn_physics_query request;
    if (!translate(scene, "jn_overlap", query, true, &request)) return 0;
    if (capacity <= 0 || !objects) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "there is no room for the objects found");
    }
    Found found = {objects, capacity, 0};
    request.distance = 0;
    scene->host.physics->overlap(jn_physics_world_of(&scene->sim), &request, keep_in_order, &found);
    return found.count;
}
