/// The RigidBody component and its colliders.
#ifndef JOUNCE_PHYSICS_H
#define JOUNCE_PHYSICS_H

#include <jounce/mesh.h>

typedef enum jn_motion {
    JN_FIXED,     ///< Scenery.
    JN_KINEMATIC, ///< Goes where the game or its own velocity takes it, whatever is in the way.
    JN_DYNAMIC,   ///< Moved by gravity, forces and collisions.
} jn_motion;

/// World axes that a dynamic body may not move along or turn about.
enum {
    JN_LOCK_X = 1,
    JN_LOCK_Y = 2,
    JN_LOCK_Z = 4,
    JN_LOCK_TURN_X = 8,
    JN_LOCK_TURN_Y = 16,
    JN_LOCK_TURN_Z = 32,
    JN_LOCK_TURNING = JN_LOCK_TURN_X | JN_LOCK_TURN_Y | JN_LOCK_TURN_Z,
};

/// Physics writes the object's Transform, and setting the Transform moves the body.
typedef struct jn_rigid_body {
    jn_motion motion;
    float mass; ///< Spread over the solid colliders by volume.
    jn_vec3 velocity;
    jn_vec3 angular_velocity;
    float gravity_scale;
    float damping; ///< The share of its speed that it loses, per second.
    float angular_damping;
    uint32_t locks; ///< `JN_LOCK_` flags.
    /// Dynamic bodies never pass through fixed or kinematic ones, whichever is fast. With this a
    /// body and other dynamic ones do not either. Nothing helps a dynamic body of `JN_TRIANGLES`.
    bool continuous;
    bool can_sleep;
    bool sleeping; ///< Set by physics.
    /// Set by physics, for one tick: the body's motion became non-finite, so it was stopped where
    /// it last was.
    bool recovered;
    /// Moves the centre of mass from where the colliders put it, in metres along the body's axes.
    jn_vec3 mass_offset;
} jn_rigid_body;
#define JN_DEFAULTS_jn_rigid_body \
    JN_DEFAULTS_(.motion = JN_DYNAMIC, .mass = 1, .gravity_scale = 1, .can_sleep = true)
JN_BUILT_IN_(jn_rigid_body);

#define JN_ALL_LAYERS 0xffffffffu

#define JN_SURFACE_FIELDS_                                                                   \
    float friction; /* A contact uses the geometric mean of its two sides, */                \
    float bounce;   /* and the greater bounce, from 0 to 1. */                               \
    uint32_t layer; /* Bits. Two colliders meet if each one's mask has the other's layer. */ \
    uint32_t mask;                                                                           \
    bool sensor; /* It reports what enters it, and stops nothing. */
#define JN_SURFACE_DEFAULTS_ .friction = 0.5f, .layer = 1, .mask = JN_ALL_LAYERS

/// One solid piece of a body. Several make a compound. It is scaled with its object.
typedef struct jn_collider {
    int defaults_;
    JN_SHAPE_FIELDS_
    JN_SURFACE_FIELDS_
    jn_vec3 offset;
    jn_quat rotation;
} jn_collider;
#define JN_COLLIDER_DEFAULTS \
    .defaults_ = 1, JN_SHAPE_DEFAULTS_, JN_SURFACE_DEFAULTS_, .rotation = JN_IDENTITY
jn_collider jn_collider_defaults(void);

/// `jn_add_collider(scene, object, .shape = JN_SPHERE, .radius = 2)` appends a collider. An object
/// with no RigidBody gets a fixed one.
#define jn_add_collider(scene, ...) JN_ADD_COLLIDER_(scene, __VA_ARGS__, )
#define JN_ADD_COLLIDER_(scene, object, ...)                                         \
    JN_WITH_OPTIONS_(jn_collider, jn_add_collider_with(scene, object, &jn_options_), \
                     JN_COLLIDER_DEFAULTS, __VA_ARGS__)
bool jn_add_collider_with(jn_scene *scene, jn_object object, const jn_collider *collider);
/// NULL past the last. Borrowed until the body's colliders change.
const jn_collider *jn_get_collider(jn_scene *scene, jn_object object, uint32_t index);
bool jn_set_collider(jn_scene *scene, jn_object object, uint32_t index,
                     const jn_collider *collider);
/// The later colliders move down by one.
void jn_remove_collider(jn_scene *scene, jn_object object, uint32_t index);

/// A Mesh, a RigidBody and a collider of the same shape, in one call.
typedef struct jn_solid_desc {
    int defaults_;
    JN_SHAPE_FIELDS_
    JN_MATERIAL_FIELDS_
    JN_SURFACE_FIELDS_
    bool dynamic;   ///< With neither this
    bool kinematic; ///< nor this, the body is fixed.
    float mass;
    uint32_t view_layers;
} jn_solid_desc;
#define JN_SOLID_DEFAULTS \
    .defaults_ = 1, JN_SHAPE_DEFAULTS_, JN_MATERIAL_DEFAULTS_, JN_SURFACE_DEFAULTS_, .mass = 1
jn_solid_desc jn_solid_defaults(void);

/// `jn_add_box(scene, crate, .size = {2, 1, 1}, .dynamic = true)`; `jn_add_solid` takes any
/// `.shape`.
#define jn_add_solid(scene, ...) JN_ADD_SOLID_(JN_BOX, scene, __VA_ARGS__, )
#define jn_add_box(scene, ...) JN_ADD_SOLID_(JN_BOX, scene, __VA_ARGS__, )
#define jn_add_sphere(scene, ...) JN_ADD_SOLID_(JN_SPHERE, scene, __VA_ARGS__, )
#define jn_add_capsule(scene, ...) JN_ADD_SOLID_(JN_CAPSULE, scene, __VA_ARGS__, )
#define jn_add_cylinder(scene, ...) JN_ADD_SOLID_(JN_CYLINDER, scene, __VA_ARGS__, )
#define JN_ADD_SOLID_(kind, scene, object, ...)                                     \
    JN_WITH_OPTIONS_(jn_solid_desc, jn_add_solid_with(scene, object, &jn_options_), \
                     JN_SOLID_DEFAULTS, .shape = (kind), __VA_ARGS__)
bool jn_add_solid_with(jn_scene *scene, jn_object object, const jn_solid_desc *desc);

jn_vec3 jn_velocity(jn_scene *scene, jn_object object);
/// The velocity of the body's matter at a point in world space, its turning included.
jn_vec3 jn_velocity_at(jn_scene *scene, jn_object object, jn_vec3 point);
/// In world space. A dynamic body turns about it, and any other about its object's position.
jn_vec3 jn_center_of_mass(jn_scene *scene, jn_object object);
void jn_set_velocity(jn_scene *scene, jn_object object, jn_vec3 velocity);
void jn_set_angular_velocity(jn_scene *scene, jn_object object, jn_vec3 velocity);
/// Takes effect at once, and keeps the velocity.
void jn_set_mass(jn_scene *scene, jn_object object, float mass);

/// Impulses change the velocity at once. Forces and torques act during the next step alone. They
/// move dynamic bodies and characters, and leave others alone. All are in world space.
void jn_apply_impulse(jn_scene *scene, jn_object object, jn_vec3 impulse);
void jn_apply_impulse_at(jn_scene *scene, jn_object object, jn_vec3 impulse, jn_vec3 point);
void jn_apply_angular_impulse(jn_scene *scene, jn_object object, jn_vec3 impulse);
void jn_apply_force(jn_scene *scene, jn_object object, jn_vec3 force);
void jn_apply_torque(jn_scene *scene, jn_object object, jn_vec3 torque);

/// Each scene starts with (0, -9.81, 0).
void jn_set_gravity(jn_scene *scene, jn_vec3 gravity);
jn_vec3 jn_gravity(const jn_scene *scene);

#endif
