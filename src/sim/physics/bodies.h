/// Rigid bodies, for the rest of the engine. A body is always exactly where its Transform says.
#ifndef JN_SIM_BODIES_H
#define JN_SIM_BODIES_H

#include "sim/physics/world.h"
#include "sim/shapes/shapes.h"
#include "sim/world/pools.h"

/// Most bodies have a solid collider and perhaps a sensor, which need no allocation.
enum { JN_FEW_COLLIDERS = 2 };

typedef struct jn_collider_list {
    uint32_t count;
    jn_collider *many; ///< NULL until they have outgrown `few`.
    jn_collider few[JN_FEW_COLLIDERS];
} jn_collider_list;

extern const jn_member_ops jn_collider_list_ops;

JN_DESCRIBE_(jn_physics_pose, (jn_vec3, position), (jn_quat, rotation));

// clang-format off
JN_STATE(jn_body,
    JN_PUBLIC(jn_rigid_body),
    JN_DERIVED(jn_physics_body, handle),
    JN_DERIVED(bool, is_character),
    JN_DERIVED(jn_object, first_joint), // The start of a list of the joints that hold the body.
    JN_HASHED(jn_vec3, approach),  // A character's velocity before its last move met anything.

    // These last until the next step.
    JN_HASHED(bool, dirty),  // The body is listed in `jn_physics.dirty_bodies`.
    JN_HASHED(bool, guided), // The game has moved this kinematic body, from `guided_from`.
    JN_HASHED(jn_physics_pose, guided_from),
    JN_HASHED(jn_vec3, force),
    JN_HASHED(jn_vec3, torque),

    JN_HASHED(uint32_t, guided_clock),   // When a step last followed a move by the game,
    JN_HASHED(jn_vec3, guided_velocity), // and how fast that move was.
    JN_DERIVED(jn_vec3, guided_spin),    // The port was given it, so `physics_history` covers it.

    JN_CUSTOM(jn_collider_list, colliders, jn_collider_list_ops));
// clang-format on

static inline jn_collider *jn_colliders_of(const jn_body *body) {
    return body->colliders.many ? body->colliders.many : (jn_collider *)body->colliders.few;
}

/// NULL if the object has no body in the physics world.
static inline jn_body *jn_body_of(const jn_sim *sim, const jn_object_data *object) {
    return object->has_body ? jn_data_of(sim, object, &jn_rigid_body_component) : NULL;
}

static inline jn_physics_pose jn_pose_of(const jn_object_data *object) {
    return (jn_physics_pose){object->world.position, object->world.rotation};
}

/// The object's world Transform has changed, from `before`.
void jn_move_body(jn_scene *scene, jn_object_data *object, const jn_transform *before);
/// Lists a body that has forces, or a move, for the next step to apply.
void jn_mark_body_dirty(jn_scene *scene, const jn_object_data *object, jn_body *body);
/// Zeroes the velocity on the body's locked axes, and gives it to the port.
void jn_send_velocity(jn_scene *scene, jn_body *body);
/// Applies a checked impulse; `point` may be NULL.
void jn_push_body(jn_scene *scene, jn_body *body, jn_vec3 linear, jn_vec3 angular,
                  const jn_vec3 *point);

/// Tells the port of one of the body's colliders, at the object's present scale.
void jn_send_collider(jn_scene *scene, const jn_object_data *object, const jn_body *body,
                      uint32_t index);
/// Gives a geometry other vertices, in every mesh and collider that uses it.
void jn_replace_geometry(jn_scene *scene, jn_geometry handle, jn_shared_geometry *geometry);
/// A box, sphere, capsule, cylinder or cone at a scale. False for others, and where the scale
/// would distort it; `shape` is then a box around it.
bool jn_convex_shape(const jn_sim *sim, const jn_shape_def *def, jn_vec3 scale,
                     jn_physics_shape *shape);

void jn_deliver_contacts(jn_scene *scene, const jn_physics_touch *touches, uint32_t count);

#endif
