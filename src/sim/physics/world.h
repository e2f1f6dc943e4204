/// The physics subsystem: the port's world, and every call that changes it.
///
/// A solver keeps more than can be read back, such as its last impulses and how long each body has
/// been still, and later steps depend on all of that. But a world follows from the calls that it
/// has been given. So each call is folded into a digest, which is hashed in the world's stead.
#ifndef JN_SIM_WORLD_H
#define JN_SIM_WORLD_H

#include "sim/world/subsystem.h"

typedef struct jn_port_world {
    const jn_physics_port *port;
    jn_physics_world *world;
    uint64_t history;
    uint32_t body_count;
} jn_port_world;

extern const jn_member_ops jn_port_world_ops;

struct jn_body;

/// Set along with a scene's first joint and first character, so that other games link neither.
typedef struct jn_physics_steps {
    /// Breaks the joints that hold a body, which is about to leave the world.
    void (*break_joints)(jn_scene *scene, const struct jn_body *body);
    void (*measure_joints)(jn_scene *scene); ///< Updates each joint's `position`.
    void (*move_characters)(jn_scene *scene);
} jn_physics_steps;

// clang-format off
JN_STATE(jn_physics,
    JN_CUSTOM(jn_port_world, solver, jn_port_world_ops),
    JN_HASHED_LIST(jn_object, dirty_bodies), // Those with state that lasts until the next step.
    JN_DERIVED(jn_physics_steps, steps),
    JN_DERIVED_MAP(touching),                // How many colliders touch, for each pair of objects.
    JN_DERIVED_LIST(jn_physics_touch, events)); // The contacts that are being delivered.
// clang-format on

extern const jn_subsystem jn_physics_subsystem;

/// NULL until the scene has had a body.
static inline jn_physics *jn_physics_of(const jn_sim *sim) {
    return jn_find_subsystem(sim, &jn_physics_subsystem);
}

/// For queries, which change nothing; NULL until the scene has had a body.
///
/// It does not name the subsystem, so that a camera, which asks, links no physics by itself.
static inline const jn_physics_world *jn_physics_world_of(const jn_sim *sim) {
    for (uint32_t i = 0; i < sim->subsystems.count; i++) {
        const jn_physics *state = sim->subsystems.items[i].state;
        if (sim->subsystems.items[i].subsystem->body_moved) return state->solver.world;
    }
    return NULL;
}

/// Makes the world if there is none yet, within a public call. The rest need it made.
bool jn_open_physics(jn_scene *scene);

// As in `jn_physics_port`.
jn_physics_body jn_solver_add_body(jn_scene *scene, jn_object owner, jn_physics_pose pose,
                                   const jn_physics_settings *settings);
void jn_solver_remove_body(jn_scene *scene, jn_physics_body body);
void jn_solver_configure(jn_scene *scene, jn_physics_body body,
                         const jn_physics_settings *settings);
void jn_solver_set_collider(jn_scene *scene, jn_physics_body body, uint32_t index,
                            const jn_physics_collider *pieces, uint32_t count);
void jn_solver_remove_collider(jn_scene *scene, jn_physics_body body, uint32_t index);
void jn_solver_set_pose(jn_scene *scene, jn_physics_body body, jn_physics_pose pose);
void jn_solver_sweep_from(jn_scene *scene, jn_physics_body body, jn_physics_pose from);
void jn_solver_set_velocity(jn_scene *scene, jn_physics_body body, jn_physics_velocity velocity);
void jn_solver_add_force(jn_scene *scene, jn_physics_body body, jn_vec3 force, jn_vec3 torque);
jn_physics_velocity jn_solver_apply_impulse(jn_scene *scene, jn_physics_body body, jn_vec3 linear,
                                            jn_vec3 angular, const jn_vec3 *point);
jn_physics_step jn_solver_step(jn_scene *scene);
jn_physics_joint jn_solver_add_joint(jn_scene *scene, jn_physics_body body,
                                     const jn_physics_body *other, const jn_physics_joint_def *def);
void jn_solver_remove_joint(jn_scene *scene, jn_physics_joint joint);

#endif
