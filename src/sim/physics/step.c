/// One step of the physics world.
///
/// When the game moves a kinematic body, the body goes there at once, so that queries and riders
/// see it where it is drawn. To carry and push dynamic bodies it also needs a velocity. So in the
/// next step the body is given the velocity of that move, and is then put back. Its riders end up
/// just where the game's next move will bring it. Such a body is called "guided".
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

static jn_vec3 spin_between(jn_quat from, jn_quat to) {
    jn_quat turn = jn_quat_mul(to, jn_quat_inverse(from));
    jn_vec3 axis = jn_vec3_scale((jn_vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1.0f : 1.0f);
    float angle = 2 * jn_atan2(jn_vec3_length(axis), jn_abs(turn.w));
    return jn_vec3_scale(jn_vec3_normalize(axis), angle * JN_TICKS_PER_SECOND);
}

/// The velocity at which the game's next move will probably take the body. A smooth change of speed
/// is expected to go on, and a sudden one is not.
static jn_vec3 predict_velocity(const jn_sim *sim, const jn_object_data *object, jn_body *body) {
    const float smooth_acceleration = 20;
    jn_vec3 moved = jn_vec3_sub(object->world.position, body->guided_from.position);
    jn_vec3 velocity = jn_vec3_scale(moved, JN_TICKS_PER_SECOND);
    jn_vec3 before =
        body->guided_clock + 1 == sim->clock ? body->guided_velocity : (jn_vec3){0, 0, 0};
    jn_vec3 change = jn_vec3_sub(velocity, before);
    body->guided_velocity = velocity;
    bool smooth = jn_vec3_length(change) <= smooth_acceleration * JN_DT;
    return smooth ? jn_vec3_add(velocity, change) : velocity;
}

/// Whether the game has moved the body otherwise than the last step expected, and so perhaps
/// through something. `spin` is the angular velocity of that move.
static bool has_jumped(const jn_sim *sim, const jn_object_data *object, const jn_body *body,
                       jn_vec3 spin) {
    const float slack = 0.02f; // In metres, and in radians.
    if (body->guided_clock + 1 != sim->clock) return true;
    if (jn_vec3_distance(spin, body->guided_spin) * JN_DT > slack) return true;
    jn_vec3 expected = jn_vec3_along(body->guided_from.position, body->guided_velocity, JN_DT);
    return jn_vec3_distance(expected, object->world.position) > slack;
}

static void prepare_for_step(jn_scene *scene, const jn_object_data *object, jn_body *body) {
    if (body->fields.motion == JN_DYNAMIC) {
        jn_solver_add_force(scene, body->handle, body->force, body->torque);
    }
    if (body->guided) {
        jn_vec3 spin = spin_between(body->guided_from.rotation, object->world.rotation);
        if (has_jumped(&scene->sim, object, body, spin))
            jn_solver_sweep_from(scene, body->handle, body->guided_from);
        jn_vec3 linear =
            jn_vec3_add(body->fields.velocity, predict_velocity(&scene->sim, object, body));
        jn_physics_velocity velocity = {jn_vec3_limit(linear, JN_MAX_SPEED),
                                        jn_vec3_add(body->fields.angular_velocity, spin)};
        jn_solver_set_velocity(scene, body->handle, velocity);
        body->guided_clock = scene->sim.clock;
        body->guided_spin = spin;
    }
    body->dirty = false;
    body->guided = false;
    body->force = (jn_vec3){0, 0, 0};
    body->torque = (jn_vec3){0, 0, 0};
    body->fields.recovered = false;
}

/// Puts a guided body where its own velocity alone would have taken it.
static void put_back(jn_scene *scene, jn_object_data *object, jn_body *body) {
    jn_vec3 spin = body->fields.angular_velocity;
    jn_quat turn = jn_quat_axis_angle(spin, jn_vec3_length(spin) * JN_DT);
    jn_transform world = object->world;
    world.position = jn_vec3_along(world.position, body->fields.velocity, JN_DT);
    world.position = jn_vec3_limit(world.position, JN_MAX_COORDINATE);
    world.rotation = jn_quat_normalize(jn_quat_mul(turn, world.rotation));
    jn_move(scene, object, &world, JN_MOVED_BY_PHYSICS);

    jn_solver_set_pose(scene, body->handle, jn_pose_of(object));
    jn_send_velocity(scene, body);
}

static bool is_at_rest(const jn_rigid_body *fields) {
    const jn_vec3 zero = {0, 0, 0};
    return jn_vec3_equal(fields->velocity, zero) && jn_vec3_equal(fields->angular_velocity, zero);
}

static void apply_move(jn_scene *scene, const jn_pool *bodies, const jn_physics_move *move) {
    jn_object_data *object = jn_living(&scene->sim, move->owner);
    if (!object || !object->has_body) return;
    jn_body *body = jn_row_data(jn_row_of(bodies, jn_slot_of(object)));
    jn_rigid_body *fields = &body->fields;
    if (body->is_character || fields->motion == JN_FIXED) return;
    fields->sleeping = move->sleeping;
    if (fields->motion == JN_KINEMATIC) {
        if (body->guided_clock == scene->sim.clock || is_at_rest(fields)) return;
    } else {
        fields->velocity = jn_vec3_limit(move->velocity.linear, JN_MAX_SPEED);
        fields->angular_velocity = jn_vec3_limit(move->velocity.angular, JN_MAX_SPEED);
    }
    if (move->broken) {
        fields->recovered = true;
        jn_mark_body_dirty(scene, object, body);
    }

    jn_transform world = {jn_vec3_limit(move->pose.position, JN_MAX_COORDINATE),
                          move->pose.rotation, object->world.scale};
    jn_move(scene, object, &world, JN_MOVED_BY_PHYSICS);
    if (!jn_vec3_equal(world.position, move->pose.position)) {
        // The body has reached the limit on coordinates, and is held there.
        jn_solver_set_pose(scene, body->handle, jn_pose_of(object));
    }
}

/// Steps the world, writes Transforms, and delivers contacts.
static void step_physics(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    jn_physics *physics = jn_physics_of(sim);
    jn_begin_call(scene, "physics");

    uint32_t listed = physics->dirty_bodies.count;
    for (uint32_t i = 0; i < listed; i++) {
        const jn_object_data *object = jn_living(sim, physics->dirty_bodies.items[i]);
        jn_body *body = object ? jn_body_of(sim, object) : NULL;
        if (body && body->dirty) {
            prepare_for_step(scene, object, body);
        } else {
            physics->dirty_bodies.items[i] = (jn_object){0};
        }
    }

    jn_physics_step step = jn_solver_step(scene);

    for (uint32_t i = 0; i < listed; i++) {
        jn_object_data *object = jn_living(sim, physics->dirty_bodies.items[i]);
        jn_body *body = object ? jn_body_of(sim, object) : NULL;
        if (body && body->guided_clock == sim->clock) put_back(scene, object, body);
    }
    JN_DROP_FIRST(&physics->dirty_bodies, listed);

    const jn_pool *bodies = jn_pool_of(sim, &jn_rigid_body_component);
    for (uint32_t i = 0; i < step.move_count; i++)
        apply_move(scene, bodies, &step.moves[i]);
    if (physics->steps.measure_joints) physics->steps.measure_joints(scene);
    jn_deliver_contacts(scene, step.touches, step.touch_count);
}

static void move_characters(jn_scene *scene) {
    const jn_physics_steps *steps = &jn_physics_of(&scene->sim)->steps;
    if (steps->move_characters) steps->move_characters(scene);
}

const jn_subsystem jn_physics_subsystem = {
    .name = "physics",
    .state = JN_TABLE(jn_physics),
    .before_updates = step_physics,
    .after_updates = move_characters,
    .body_moved = jn_move_body,
};
