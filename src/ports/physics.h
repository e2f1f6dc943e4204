/// The physics port: bodies, shapes, joints and queries. Callers pass only finite values within
/// the engine's limits, and only bodies that exist.
#ifndef JN_PORTS_PHYSICS_H
#define JN_PORTS_PHYSICS_H

#include <jounce/value.h>

typedef struct jn_physics_world jn_physics_world;

/// A world's own name for a body. It stays valid in clones of that world.
typedef uint64_t jn_physics_body;

typedef struct jn_physics_pose {
    jn_vec3 position;
    jn_quat rotation;
} jn_physics_pose;

typedef enum jn_physics_shape_kind {
    JN_PHYSICS_POINT,     ///< For casts only, where it makes a ray.
    JN_PHYSICS_BOX,       ///< `half` extents, the whole grown by `radius`.
    JN_PHYSICS_SPHERE,    ///< `radius`.
    JN_PHYSICS_CAPSULE,   ///< `radius` around a segment of `half.y` each way.
    JN_PHYSICS_CYLINDER,  ///< `radius` and `half.y`.
    JN_PHYSICS_CONE,      ///< `radius` and `half.y`, pointing up.
    JN_PHYSICS_HULL,      ///< Around `points`. Not for queries.
    JN_PHYSICS_TRIANGLES, ///< `points` and `indices`. Not for queries.
    /// The Y of `points`, in rows of `columns` along X, spread over `half` each way in X and Z. A
    /// cell's diagonal runs from its corner at +X -Z to that at -X +Z. Not for queries.
    JN_PHYSICS_HEIGHTS,
} jn_physics_shape_kind;

typedef struct jn_physics_shape {
    jn_physics_shape_kind kind;
    jn_vec3 half;
    float radius;
    jn_vec3 scale; ///< Multiplies `points`.
    uint32_t columns;
    uint32_t point_count;
    uint32_t index_count;
    uint32_t stride; ///< Bytes from one of `points` to the next.
    uint64_t key;    ///< Shapes with one key are the same, and are built once. 0 for none.
    const jn_vec3 *points;
    const uint32_t *indices;
} jn_physics_shape;

typedef struct jn_physics_collider {
    jn_physics_shape shape;
    jn_physics_pose pose; ///< Relative to the body.
    float friction;
    float bounce;
    uint32_t layer;
    uint32_t mask;
    bool sensor;
} jn_physics_collider;

typedef enum jn_physics_motion {
    JN_PHYSICS_FIXED,
    JN_PHYSICS_KINEMATIC, ///< Moves at its velocity, whatever is in the way.
    JN_PHYSICS_DYNAMIC,
} jn_physics_motion;

typedef struct jn_physics_settings {
    jn_physics_motion motion;
    float mass;
    jn_vec3 mass_offset; ///< Moves the centre of mass from where the colliders put it.
    float gravity_scale;
    float damping;
    float angular_damping;
    uint32_t locks; ///< Bits 0 to 2 stop moving along x, y and z; bits 3 to 5 stop turning.
    bool continuous;
    bool can_sleep;
} jn_physics_settings;

/// A world's own name for a joint. It stays valid in clones of that world.
typedef uint64_t jn_physics_joint;

/// What a joint leaves free, which is what its limits and its drive act on.
typedef enum jn_physics_joint_kind {
    JN_PHYSICS_WELD,
    JN_PHYSICS_HINGE,    ///< The angle about the frames' X axis.
    JN_PHYSICS_BALL,     ///< All turning. `max` bounds the angle between the X axes; no drive.
    JN_PHYSICS_SLIDER,   ///< The offset along the X axis.
    JN_PHYSICS_DISTANCE, ///< Everything. `max` and the drive act on the distance.
} jn_physics_joint_kind;

typedef struct jn_physics_joint_def {
    jn_physics_joint_kind kind;
    jn_physics_pose frame; ///< Relative to the body.
    jn_physics_pose base;  ///< Relative to the other body, or to the world.
    float min;
    float max;
    /// The drive is `stiffness * (target - position) + damping * (speed - velocity)`, of at most
    /// `max_force`. With a `max_force` of 0 there is none.
    float target;
    float stiffness;
    float speed;
    float damping;
    float max_force;
    bool limited;
    bool collide; ///< Whether the two bodies still meet.
} jn_physics_joint_def;

typedef struct jn_physics_velocity {
    jn_vec3 linear;
    jn_vec3 angular;
} jn_physics_velocity;

typedef struct jn_physics_move {
    jn_object owner;
    jn_physics_pose pose;
    jn_physics_velocity velocity;
    bool sleeping;
    bool broken; ///< The body went non-finite, and was stopped at its last pose.
} jn_physics_move;

/// Two colliders began or stopped touching. Each beginning gets one ending, even on removal.
typedef struct jn_physics_touch {
    jn_object first;
    jn_object second;
    uint32_t first_collider;
    uint32_t second_collider;
    jn_vec3 point;
    jn_vec3 normal;     ///< From the first to the second; zero for sensors and endings.
    float speed;        ///< Of approach, along the normal.
    float inverse_mass; ///< The change in that speed from a unit of impulse.
    float bounce;
    bool began;
    bool sensor;
} jn_physics_touch;

/// What one step changed. The arrays belong to the world and last until its next step.
typedef struct jn_physics_step {
    const jn_physics_move *moves;
    const jn_physics_touch *touches;
    uint32_t move_count;
    uint32_t touch_count;
} jn_physics_step;

typedef struct jn_physics_query {
    jn_physics_shape shape;
    jn_physics_pose pose;
    jn_vec3 direction; ///< Of a cast; unit length.
    float distance;    ///< How far a cast goes, or how near counts as an overlap.
    jn_object ignore[2];
    uint32_t layer; ///< 0 meets colliders whatever their masks.
    uint32_t mask;
    bool sensors;
    bool skip_dynamic;
    bool skip_leaving; ///< A cast passes what it starts in and moves out of.
} jn_physics_query;

typedef struct jn_physics_hit {
    jn_object owner;
    uint32_t collider;
    jn_vec3 point;
    jn_vec3 normal; ///< Out of the collider that was hit.
    float distance; ///< Travelled by a cast; of an overlap the gap, negative when inside.
} jn_physics_hit;

typedef struct jn_physics_port {
    /// When memory runs out, `create` and `clone` may return NULL. Rapier ends the program instead.
    jn_physics_world *(*create)(void);
    /// The clone's future is the original's, bit for bit.
    jn_physics_world *(*clone)(const jn_physics_world *world);
    void (*destroy)(jn_physics_world *world);

    jn_physics_body (*add_body)(jn_physics_world *world, const jn_object *owner,
                                const jn_physics_pose *pose, const jn_physics_settings *settings);
    void (*remove_body)(jn_physics_world *world, jn_physics_body body);
    void (*configure)(jn_physics_world *world, jn_physics_body body,
                      const jn_physics_settings *settings);
    /// Adds or replaces the body's collider `index`, which is made of any number of pieces.
    void (*set_collider)(jn_physics_world *world, jn_physics_body body, uint32_t index,
                         const jn_physics_collider *pieces, uint32_t count);
    /// The later colliders move down by one.
    void (*remove_collider)(jn_physics_world *world, jn_physics_body body, uint32_t index);
    /// In the body's own space. Changes nothing.
    void (*center_of_mass)(const jn_physics_world *world, jn_physics_body body, jn_vec3 *result);
    void (*set_pose)(jn_physics_world *world, jn_physics_body body, const jn_physics_pose *pose);
    /// A kinematic body has come from there in no time. What lay in its path is moved ahead of it.
    void (*sweep_from)(jn_physics_world *world, jn_physics_body body, const jn_physics_pose *from);
    void (*set_velocity)(jn_physics_world *world, jn_physics_body body,
                         const jn_physics_velocity *velocity);
    /// Acts during the next step alone.
    void (*add_force)(jn_physics_world *world, jn_physics_body body, const jn_vec3 *force,
                      const jn_vec3 *torque);
    /// `point` is in world space, or NULL for the centre of mass.
    void (*apply_impulse)(jn_physics_world *world, jn_physics_body body, const jn_vec3 *linear,
                          const jn_vec3 *angular, const jn_vec3 *point,
                          jn_physics_velocity *result);

    void (*step)(jn_physics_world *world, const jn_vec3 *gravity, float seconds,
                 jn_physics_step *result);

    /// Queries see every change made so far, stepped or not, and change nothing.
    bool (*cast)(const jn_physics_world *world, const jn_physics_query *query, jn_physics_hit *hit);
    /// Reports each overlapping collider, in an order that the world's history fixes.
    void (*overlap)(const jn_physics_world *world, const jn_physics_query *query,
                    void (*report)(void *context, const jn_physics_hit *hit), void *context);

    /// `other` is a different body, or NULL for the world. Both calls wake the bodies. A joint is
    /// removed before either of its bodies is.
    jn_physics_joint (*add_joint)(jn_physics_world *world, jn_physics_body body,
                                  const jn_physics_body *other, const jn_physics_joint_def *def);
    void (*remove_joint)(jn_physics_world *world, jn_physics_joint joint);
} jn_physics_port;

#endif
