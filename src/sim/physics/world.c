#include "sim/physics/world.h"

#include "base/mix.h"
#include "sim/world/check.h"

/// About what Rapier keeps for a body with one collider and a few contacts.
enum { BYTES_PER_BODY = 2048 };

static void visit(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    jn_visit(visitor, "physics_history", JN_TYPE(uint64_t),
             &((const jn_port_world *)member)->history);
}

static bool unshare(void *member) {
    jn_port_world *solver = member;
    if (!solver->world) return true;
    solver->world = solver->port->clone(solver->world);
    return solver->world != NULL;
}

static void release(void *member) {
    jn_port_world *solver = member;
    if (solver->world) solver->port->destroy(solver->world);
}

static size_t heap_bytes(const void *member) {
    return (size_t)((const jn_port_world *)member)->body_count * BYTES_PER_BODY;
}

const jn_member_ops jn_port_world_ops = {visit, unshare, release, heap_bytes};

bool jn_open_physics(jn_scene *scene) {
    const jn_physics_port *port = scene->host.physics;
    if (!port) {
        return jn_fail(scene, JN_ERR_NO_PHYSICS,
                       "this game was built with NO_PHYSICS, so it can have no bodies");
    }
    if (jn_physics_of(&scene->sim)) return true;
    jn_physics_world *world = port->create();
    if (!world) return jn_fail_memory(scene);
    jn_physics *physics = jn_use_subsystem(scene, &jn_physics_subsystem);
    if (!physics) {
        port->destroy(world);
        return false;
    }
    physics->solver = (jn_port_world){.port = port, .world = world};
    return true;
}

typedef enum Call {
    ADD_BODY,
    REMOVE_BODY,
    CONFIGURE,
    SET_COLLIDER,
    REMOVE_COLLIDER,
    SET_POSE,
    SWEEP_FROM,
    SET_VELOCITY,
    ADD_FORCE,
    APPLY_IMPULSE,
    STEP,
    ADD_JOINT,
    REMOVE_JOINT
} Call;

static void note(jn_port_world *solver, uint64_t value) {
    solver->history = jn_mix_quickly(solver->history, value);
}

static void note_floats(jn_port_world *solver, const void *floats, size_t size) {
    solver->history = jn_mix_floats(solver->history, floats, size);
}

/// `subject` is the body or the joint that the call is about.
static jn_port_world *begin_call(jn_scene *scene, Call call, uint64_t subject) {
    jn_port_world *solver = &jn_physics_of(&scene->sim)->solver;
    note(solver, call);
    note(solver, subject);
    return solver;
}

static void note_settings(jn_port_world *solver, const jn_physics_settings *settings) {
    const float reals[] = {settings->mass, settings->gravity_scale, settings->damping,
                           settings->angular_damping};
    note_floats(solver, reals, sizeof reals);
    note_floats(solver, &settings->mass_offset, sizeof settings->mass_offset);
    note(solver, settings->motion);
    note(solver, settings->locks);
    note(solver, settings->continuous);
    note(solver, settings->can_sleep);
}

static void note_collider(jn_port_world *solver, const jn_physics_collider *collider) {
    const jn_physics_shape *shape = &collider->shape;
    const float reals[] = {shape->half.x, shape->half.y,      shape->half.z,
                           shape->radius, collider->friction, collider->bounce};
    note_floats(solver, reals, sizeof reals);
    note_floats(solver, &collider->pose, sizeof collider->pose);
    note(solver, shape->kind);
    note(solver, collider->layer);
    note(solver, collider->mask);
    note(solver, collider->sensor);
    note(solver, shape->key);
    if (shape->key) return;
    note_floats(solver, shape->points, shape->point_count * sizeof *shape->points);
    for (uint32_t i = 0; i < shape->index_count; i++)
        note(solver, shape->indices[i]);
}

static void note_joint(jn_port_world *solver, const jn_physics_joint_def *def) {
    const float reals[] = {def->min,   def->max,     def->target,   def->stiffness,
                           def->speed, def->damping, def->max_force};
    note_floats(solver, reals, sizeof reals);
    note_floats(solver, &def->frame, sizeof def->frame);
    note_floats(solver, &def->base, sizeof def->base);
    note(solver, def->kind);
    note(solver, def->limited);
    note(solver, def->collide);
}

jn_physics_body jn_solver_add_body(jn_scene *scene, jn_object owner, jn_physics_pose pose,
                                   const jn_physics_settings *settings) {
    jn_port_world *solver = begin_call(scene, ADD_BODY, owner.id);
    note_floats(solver, &pose, sizeof pose);
    note_settings(solver, settings);
    solver->body_count++;
    return solver->port->add_body(solver->world, &owner, &pose, settings);
}

void jn_solver_remove_body(jn_scene *scene, jn_physics_body body) {
    jn_port_world *solver = begin_call(scene, REMOVE_BODY, body);
    solver->body_count--;
    solver->port->remove_body(solver->world, body);
}

void jn_solver_configure(jn_scene *scene, jn_physics_body body,
                         const jn_physics_settings *settings) {
    jn_port_world *solver = begin_call(scene, CONFIGURE, body);
    note_settings(solver, settings);
    solver->port->configure(solver->world, body, settings);
}

void jn_solver_set_collider(jn_scene *scene, jn_physics_body body, uint32_t index,
                            const jn_physics_collider *pieces, uint32_t count) {
    jn_port_world *solver = begin_call(scene, SET_COLLIDER, body);
    note(solver, index);
    for (uint32_t i = 0; i < count; i++)
        note_collider(solver, &pieces[i]);
    solver->port->set_collider(solver->world, body, index, pieces, count);
}

void jn_solver_remove_collider(jn_scene *scene, jn_physics_body body, uint32_t index) {
    jn_port_world *solver = begin_call(scene, REMOVE_COLLIDER, body);
    note(solver, index);
    solver->port->remove_collider(solver->world, body, index);
}

void jn_solver_sweep_from(jn_scene *scene, jn_physics_body body, jn_physics_pose from) {
    jn_port_world *solver = begin_call(scene, SWEEP_FROM, body);
    note_floats(solver, &from, sizeof from);
    solver->port->sweep_from(solver->world, body, &from);
}

void jn_solver_set_pose(jn_scene *scene, jn_physics_body body, jn_physics_pose pose) {
    jn_port_world *solver = begin_call(scene, SET_POSE, body);
    note_floats(solver, &pose, sizeof pose);
    solver->port->set_pose(solver->world, body, &pose);
}

void jn_solver_set_velocity(jn_scene *scene, jn_physics_body body, jn_physics_velocity velocity) {
    jn_port_world *solver = begin_call(scene, SET_VELOCITY, body);
    note_floats(solver, &velocity, sizeof velocity);
    solver->port->set_velocity(solver->world, body, &velocity);
}

void jn_solver_add_force(jn_scene *scene, jn_physics_body body, jn_vec3 force, jn_vec3 torque) {
    jn_port_world *solver = begin_call(scene, ADD_FORCE, body);
    note_floats(solver, &force, sizeof force);
    note_floats(solver, &torque, sizeof torque);
    solver->port->add_force(solver->world, body, &force, &torque);
}

jn_physics_velocity jn_solver_apply_impulse(jn_scene *scene, jn_physics_body body, jn_vec3 linear,
                                            jn_vec3 angular, const jn_vec3 *point) {
    jn_port_world *solver = begin_call(scene, APPLY_IMPULSE, body);
    note_floats(solver, &linear, sizeof linear);
    note_floats(solver, &angular, sizeof angular);
    if (point) note_floats(solver, point, sizeof *point);
    jn_physics_velocity result = {0};
    solver->port->apply_impulse(solver->world, body, &linear, &angular, point, &result);
    return result;
}

jn_physics_step jn_solver_step(jn_scene *scene) {
    jn_port_world *solver = begin_call(scene, STEP, 0);
    note_floats(solver, &scene->sim.gravity, sizeof scene->sim.gravity);
    jn_physics_step step;
    solver->port->step(solver->world, &scene->sim.gravity, JN_DT, &step);
    return step;
}

jn_physics_joint jn_solver_add_joint(jn_scene *scene, jn_physics_body body,
                                     const jn_physics_body *other,
                                     const jn_physics_joint_def *def) {
    jn_port_world *solver = begin_call(scene, ADD_JOINT, body);
    if (other) note(solver, *other);
    note_joint(solver, def);
    return solver->port->add_joint(solver->world, body, other, def);
}

void jn_solver_remove_joint(jn_scene *scene, jn_physics_joint joint) {
    jn_port_world *solver = begin_call(scene, REMOVE_JOINT, joint);
    solver->port->remove_joint(solver->world, joint);
}
