/// The RigidBody component.
#include "sim/physics/bodies.h"

#include "sim/world/check.h"

JN_DESCRIBE_ENUM_(jn_motion, JN_FIXED, JN_KINEMATIC, JN_DYNAMIC);
JN_DESCRIBE_BUILT_IN(jn_rigid_body, "RigidBody", (jn_motion, motion), (float, mass),
                     (jn_vec3, velocity), (jn_vec3, angular_velocity), (float, gravity_scale),
                     (float, damping), (float, angular_damping), (uint32_t, locks),
                     (bool, continuous), (bool, can_sleep), (bool, sleeping), (bool, recovered),
                     (jn_vec3, mass_offset));

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    const jn_rigid_body *body = value;
    const jn_body *existing = jn_body_of(&scene->sim, object);
    if (existing && existing->is_character && body->motion != JN_KINEMATIC) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "a Character's body stays kinematic; remove the Character first");
    }
    if (body->locks >= 2 * JN_LOCK_TURN_Z) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "locks has bits that are no JN_LOCK_ flag");
    }
    bool is_valid =
        jn_check_choice(scene, "motion", (int)body->motion, JN_TYPE(jn_motion)) &&
        jn_check_range(scene, "mass", body->mass, JN_MIN_MASS, JN_MAX_MASS) &&
        jn_check_vec3(scene, "mass_offset", body->mass_offset, JN_MAX_SIZE) &&
        jn_check_vec3(scene, "velocity", body->velocity, JN_MAX_SPEED) &&
        jn_check_vec3(scene, "angular_velocity", body->angular_velocity, JN_MAX_SPEED) &&
        jn_check_range(scene, "gravity_scale", body->gravity_scale, -1000, 1000) &&
        jn_check_range(scene, "damping", body->damping, 0, 1e6f) &&
        jn_check_range(scene, "angular_damping", body->angular_damping, 0, 1e6f);
    if (!is_valid) return false;
    return jn_open_physics(scene);
}

static jn_physics_settings settings_of(const jn_rigid_body *body) {
    static const jn_physics_motion motions[] = {
        [JN_FIXED] = JN_PHYSICS_FIXED,
        [JN_KINEMATIC] = JN_PHYSICS_KINEMATIC,
        [JN_DYNAMIC] = JN_PHYSICS_DYNAMIC,
    };
    return (jn_physics_settings){
        .motion = motions[body->motion],
        .mass = body->mass,
        .mass_offset = body->mass_offset,
        .gravity_scale = body->gravity_scale,
        .damping = body->damping,
        .angular_damping = body->angular_damping,
        .locks = body->locks,
        .continuous = body->continuous,
        .can_sleep = body->can_sleep,
    };
}

static bool same_settings(const jn_rigid_body *a, const jn_rigid_body *b) {
    return a->motion == b->motion && a->mass == b->mass && a->gravity_scale == b->gravity_scale &&
           a->damping == b->damping && a->angular_damping == b->angular_damping &&
           a->locks == b->locks && a->continuous == b->continuous && a->can_sleep == b->can_sleep &&
           jn_vec3_equal(a->mass_offset, b->mass_offset);
}

/// `locks` has a bit for each axis, from its lowest.
static jn_vec3 unlocked_part(jn_vec3 velocity, uint32_t locks) {
    return (jn_vec3){locks & 1 ? 0 : velocity.x, locks & 2 ? 0 : velocity.y,
                     locks & 4 ? 0 : velocity.z};
}

void jn_send_velocity(jn_scene *scene, jn_body *body) {
    jn_rigid_body *fields = &body->fields;
    // A port's axis locks resist forces, but need not stop a body that is already moving.
    if (fields->motion == JN_DYNAMIC) {
        fields->velocity = unlocked_part(fields->velocity, fields->locks);
        fields->angular_velocity =
            unlocked_part(fields->angular_velocity, fields->locks / JN_LOCK_TURN_X);
    }
    // A character is moved by the engine alone, so that it never pushes with infinite force.
    jn_physics_velocity velocity = {0};
    if (!body->is_character) {
        velocity = (jn_physics_velocity){fields->velocity, fields->angular_velocity};
    }
    jn_solver_set_velocity(scene, body->handle, velocity);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *old_value) {

    const jn_rigid_body *before = old_value;
    jn_body *body = data;
    jn_rigid_body *fields = &body->fields;
    fields->sleeping = before && before->sleeping && fields->motion != JN_FIXED;
    fields->recovered = before && before->recovered;
    if (fields->motion == JN_FIXED) {
        fields->velocity = (jn_vec3){0, 0, 0};
        fields->angular_velocity = (jn_vec3){0, 0, 0};
    }
    if (fields->motion != JN_KINEMATIC) body->guided = false;

    jn_physics_settings settings = settings_of(fields);
    if (!before) {
        body->handle = jn_solver_add_body(scene, object->handle, jn_pose_of(object), &settings);
        object->has_body = true;
    } else if (!same_settings(before, fields)) {
        jn_solver_configure(scene, body->handle, &settings);
    }
    object->moves_freely = fields->motion == JN_DYNAMIC || body->is_character;
    if (fields->motion != JN_FIXED) jn_send_velocity(scene, body);
}

static void detach(jn_scene *scene, jn_object_data *object, void *data) {
    const jn_body *body = data;
    if (body->first_joint.id) jn_physics_of(&scene->sim)->steps.break_joints(scene, body);
    jn_solver_remove_body(scene, body->handle);
    object->has_body = false;
    object->moves_freely = false;
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(jn_body),
        .check = check,
        .changed = changed,
        .detach = detach,

    };
    desc->type = JN_TYPE(jn_rigid_body);
    desc->built_in_ = &built_in;
}
const jn_component jn_rigid_body_component = {describe};

void jn_mark_body_dirty(jn_scene *scene, const jn_object_data *object, jn_body *body) {
    if (body->dirty) return;
    body->dirty = JN_PUSH(&jn_physics_of(&scene->sim)->dirty_bodies, object->handle);
    if (!body->dirty) jn_fail_memory(scene);
}

void jn_move_body(jn_scene *scene, jn_object_data *object, const jn_transform *before) {
    jn_body *body = jn_body_of(&scene->sim, object);
    const jn_transform *now = &object->world;
    if (!jn_vec3_equal(before->position, now->position) ||
        !jn_quat_equal(before->rotation, now->rotation)) {
        jn_solver_set_pose(scene, body->handle, jn_pose_of(object));
        if (object->placed_tick == scene->sim.tick) {
            body->guided = false;
        } else if (body->fields.motion == JN_KINEMATIC && !body->is_character && !body->guided) {
            jn_mark_body_dirty(scene, object, body);
            body->guided = body->dirty;
            body->guided_from = (jn_physics_pose){before->position, before->rotation};
        }
    }
    if (jn_vec3_equal(before->scale, now->scale)) return;
    for (uint32_t i = 0; i < body->colliders.count; i++)
        jn_send_collider(scene, object, body, i);
}
