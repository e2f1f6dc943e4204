/// Velocities, masses, impulses and forces.
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

static jn_body *begin_body_change(jn_scene *scene, const char *call, jn_object object) {
    const jn_object_data *data = jn_begin_object_change(scene, call, object);
    return data ? jn_require(scene, data, &jn_rigid_body_component) : NULL;
}

jn_vec3 jn_velocity(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_velocity", object);
    const jn_body *body = data ? jn_require(scene, data, &jn_rigid_body_component) : NULL;
    return body ? body->fields.velocity : (jn_vec3){0, 0, 0};
}

static jn_vec3 center_of_mass(const jn_scene *scene, const jn_object_data *object,
                              const jn_body *body) {
    jn_vec3 local;
    scene->host.physics->center_of_mass(jn_physics_world_of(&scene->sim), body->handle, &local);
    return jn_vec3_add(object->world.position, jn_quat_rotate(object->world.rotation, local));
}

/// An object that has been destroyed can still be read, but has left the physics world.
static jn_vec3 pivot_of(const jn_scene *scene, const jn_object_data *object, const jn_body *body) {
    bool turns_freely = object->has_body && body->fields.motion == JN_DYNAMIC;
    return turns_freely ? center_of_mass(scene, object, body) : object->world.position;
}

jn_vec3 jn_center_of_mass(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_center_of_mass", object);
    const jn_body *body = data ? jn_require(scene, data, &jn_rigid_body_component) : NULL;
    if (!body) return (jn_vec3){0, 0, 0};
    return data->has_body ? center_of_mass(scene, data, body) : data->world.position;
}

jn_vec3 jn_velocity_at(jn_scene *scene, jn_object object, jn_vec3 point) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_velocity_at", object);
    const jn_body *body = data ? jn_require(scene, data, &jn_rigid_body_component) : NULL;
    if (!body || !jn_check_vec3(scene, "point", point, JN_MAX_COORDINATE))
        return (jn_vec3){0, 0, 0};
    jn_vec3 arm = jn_vec3_sub(point, pivot_of(scene, data, body));
    return jn_vec3_add(body->fields.velocity, jn_vec3_cross(body->fields.angular_velocity, arm));
}

static jn_body *begin_velocity_change(jn_scene *scene, const char *call, jn_object object,
                                      jn_vec3 velocity) {
    jn_body *body = begin_body_change(scene, call, object);
    if (!body || !jn_check_vec3(scene, "velocity", velocity, JN_MAX_SPEED)) return NULL;
    if (body->fields.motion != JN_FIXED) return body;
    jn_fail(scene, JN_ERR_BAD_VALUE, "its body is fixed; make it dynamic or kinematic to move it");
    return NULL;
}

void jn_set_velocity(jn_scene *scene, jn_object object, jn_vec3 velocity) {
    jn_body *body = begin_velocity_change(scene, "jn_set_velocity", object, velocity);
    if (!body) return;
    body->fields.velocity = velocity;
    if (!body->is_character) jn_send_velocity(scene, body);
}

void jn_set_angular_velocity(jn_scene *scene, jn_object object, jn_vec3 velocity) {
    jn_body *body = begin_velocity_change(scene, "jn_set_angular_velocity", object, velocity);
    if (!body) return;
    body->fields.angular_velocity = velocity;
    jn_send_velocity(scene, body);
}

void jn_set_mass(jn_scene *scene, jn_object object, float mass) {
    const jn_body *body = begin_body_change(scene, "jn_set_mass", object);
    if (!body) return;
    jn_rigid_body fields = body->fields;
    fields.mass = mass;
    jn_assign(scene, jn_living(&scene->sim, object), &jn_rigid_body_component, &fields);
}

void jn_push_body(jn_scene *scene, jn_body *body, jn_vec3 linear, jn_vec3 angular,
                  const jn_vec3 *point) {
    jn_rigid_body *fields = &body->fields;
    jn_physics_velocity result = {fields->velocity, fields->angular_velocity};
    if (body->is_character) {
        result.linear = jn_vec3_along(result.linear, linear, 1 / fields->mass);
    } else if (fields->motion == JN_DYNAMIC) {
        result = jn_solver_apply_impulse(scene, body->handle, linear, angular, point);
    }
    fields->velocity = jn_vec3_limit(result.linear, JN_MAX_SPEED);
    fields->angular_velocity = jn_vec3_limit(result.angular, JN_MAX_SPEED);
    if (!jn_vec3_equal(fields->velocity, result.linear) ||
        !jn_vec3_equal(fields->angular_velocity, result.angular)) {
        jn_send_velocity(scene, body);
    }
}

static void apply_impulse(jn_scene *scene, const char *call, jn_object object, jn_vec3 linear,
                          jn_vec3 angular, const jn_vec3 *point) {
    jn_body *body = begin_body_change(scene, call, object);
    if (body && jn_check_vec3(scene, "impulse", linear, JN_MAX_FORCE) &&
        jn_check_vec3(scene, "impulse", angular, JN_MAX_FORCE) &&
        (!point || jn_check_vec3(scene, "point", *point, JN_MAX_COORDINATE))) {
        jn_push_body(scene, body, linear, angular, point);
    }
}

void jn_apply_impulse(jn_scene *scene, jn_object object, jn_vec3 impulse) {
    apply_impulse(scene, "jn_apply_impulse", object, impulse, (jn_vec3){0, 0, 0}, NULL);
}

void jn_apply_impulse_at(jn_scene *scene, jn_object object, jn_vec3 impulse, jn_vec3 point) {
    apply_impulse(scene, "jn_apply_impulse_at", object, impulse, (jn_vec3){0, 0, 0}, &point);
}

void jn_apply_angular_impulse(jn_scene *scene, jn_object object, jn_vec3 impulse) {
    apply_impulse(scene, "jn_apply_angular_impulse", object, (jn_vec3){0, 0, 0}, impulse, NULL);
}

static void apply_force(jn_scene *scene, const char *call, jn_object object, jn_vec3 force,
                        jn_vec3 torque) {
    jn_body *body = begin_body_change(scene, call, object);
    if (!body || !jn_check_vec3(scene, "force", force, JN_MAX_FORCE) ||
        !jn_check_vec3(scene, "torque", torque, JN_MAX_FORCE)) {
        return;
    }
    if (body->is_character) {
        jn_push_body(scene, body, jn_vec3_scale(force, JN_DT), torque, NULL);
    } else if (body->fields.motion == JN_DYNAMIC) {
        body->force = jn_vec3_limit(jn_vec3_add(body->force, force), JN_MAX_FORCE);
        body->torque = jn_vec3_limit(jn_vec3_add(body->torque, torque), JN_MAX_FORCE);
        jn_mark_body_dirty(scene, jn_living(&scene->sim, object), body);
    }
}

void jn_apply_force(jn_scene *scene, jn_object object, jn_vec3 force) {
    apply_force(scene, "jn_apply_force", object, force, (jn_vec3){0, 0, 0});
}

void jn_apply_torque(jn_scene *scene, jn_object object, jn_vec3 torque) {
    apply_force(scene, "jn_apply_torque", object, (jn_vec3){0, 0, 0}, torque);
}

void jn_set_gravity(jn_scene *scene, jn_vec3 gravity) {
    if (jn_begin_change(scene, "jn_set_gravity") &&
        jn_check_vec3(scene, "gravity", gravity, JN_MAX_SPEED)) {
        scene->sim.gravity = gravity;
    }
}

jn_vec3 jn_gravity(const jn_scene *scene) {
    return scene->sim.gravity;
}
