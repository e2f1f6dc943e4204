/// The Joint component.
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

/// As two values, such as `frame_position` and `frame_rotation`.
static void visit_pose(jn_visitor *visitor, const char *name, const void *member) {
    const jn_physics_pose *pose = member;
    bool is_base = strcmp(name, "base") == 0;
    jn_visit(visitor, is_base ? "base_position" : "frame_position", JN_TYPE(jn_vec3),
             &pose->position);
    jn_visit(visitor, is_base ? "base_rotation" : "frame_rotation", JN_TYPE(jn_quat),
             &pose->rotation);
}

static const jn_member_ops pose_ops = {.visit = visit_pose};

/// A joint's neighbours in one body's list of joints, as the objects that have them.
typedef struct Link {
    jn_object previous;
    jn_object next;
} Link;

// clang-format off
JN_STATE(Joint,
    JN_PUBLIC(jn_joint),
    JN_DERIVED(jn_object, body),                 // `fields.body`, or the joint's own object.
    JN_CUSTOM(jn_physics_pose, frame, pose_ops), // Relative to the body, with X along the axis.
    JN_CUSTOM(jn_physics_pose, base, pose_ops),  // Relative to the other body.
    JN_DERIVED(jn_physics_joint, handle),
    JN_DERIVED(jn_object, other),                // As `fields.other` was on entering the world.
    JN_DERIVED(Link, on_body),
    JN_DERIVED(Link, on_other),
    JN_DERIVED(uint32_t, measured_tick),         // When a step last worked out `fields.position`.
    JN_DERIVED(bool, in_world)); // The port has it, and so both bodies exist.
// clang-format on

JN_DESCRIBE_ENUM_(jn_joint_kind, JN_FIXED_JOINT, JN_HINGE_JOINT, JN_BALL_JOINT, JN_SLIDER_JOINT,
                  JN_SPRING_JOINT);
JN_DESCRIBE_BUILT_IN(jn_joint, "Joint", (jn_joint_kind, kind), (jn_object, body),
                     (jn_object, other), (jn_vec3, anchor), (jn_vec3, axis),
                     (jn_vec3, other_anchor), (float, min), (float, max), (float, motor_speed),
                     (float, motor_force), (float, rest), (float, stiffness), (float, damping),
                     (bool, collide), (float, position), (bool, broken));

static const jn_vec3 x_axis = {1, 0, 0};
/// A motor uses all its force once it is this far from its speed.
static const float motor_slack = 1e-3f;

static bool same_attachment(const jn_joint *a, const jn_joint *b) {
    return a->kind == b->kind && jn_same(a->body, b->body) && jn_same(a->other, b->other) &&
           jn_vec3_equal(a->anchor, b->anchor) && jn_vec3_equal(a->axis, b->axis) &&
           jn_vec3_equal(a->other_anchor, b->other_anchor);
}

static bool same_settings(const jn_joint *a, const jn_joint *b) {
    return a->min == b->min && a->max == b->max && a->motor_speed == b->motor_speed &&
           a->motor_force == b->motor_force && a->rest == b->rest && a->stiffness == b->stiffness &&
           a->damping == b->damping && a->collide == b->collide;
}

static bool is_limited(const jn_joint *joint) {
    return joint->min != -JN_NO_LIMIT || joint->max != JN_NO_LIMIT;
}

static bool has_spring(const jn_joint *joint) {
    return joint->stiffness > 0 || joint->damping > 0;
}

static bool check_body(jn_scene *scene, const char *role, jn_object object) {
    const jn_object_data *data = jn_check_alive(scene, role, object);
    if (!data) return false;
    if (data->has_body) return true;
    return jn_fail(scene, JN_ERR_MISSING_COMPONENT,
                   "the Joint's %s has no RigidBody; add that first", role);
}

static bool check_attachment(jn_scene *scene, const jn_object_data *object, const jn_joint *joint) {
    jn_object body = joint->body.id ? joint->body : object->handle;
    if (!jn_check_choice(scene, "kind", (int)joint->kind, JN_TYPE(jn_joint_kind)) ||
        !jn_check_vec3(scene, "anchor", joint->anchor, JN_MAX_SIZE) ||
        !jn_check_vec3(scene, "axis", joint->axis, JN_MAX_COORDINATE) ||
        !jn_check_vec3(scene, "other_anchor", joint->other_anchor, JN_MAX_COORDINATE) ||
        !check_body(scene, "body", body) ||
        (joint->other.id && !check_body(scene, "other", joint->other))) {
        return false;
    }
    if (jn_same(body, joint->other))
        return jn_fail(scene, JN_ERR_BAD_VALUE, "a Joint cannot join a body to itself");
    if (jn_vec3_length(joint->axis) >= 1e-6f) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "axis is zero, and so has no direction");
}

/// Why the options make no sense together, or NULL.
static const char *find_conflict(const jn_joint *joint) {
    bool has_axis = joint->kind == JN_HINGE_JOINT || joint->kind == JN_SLIDER_JOINT;
    bool has_motor = joint->motor_force > 0;
    if (joint->min > joint->max) return "min is greater than max";
    if (joint->kind == JN_FIXED_JOINT && is_limited(joint)) return "a fixed joint has no limits";
    if (!has_axis && joint->min != -JN_NO_LIMIT) return "only a hinge or a slider has a min";
    if (!has_axis && joint->max < 0) return "max is negative, which this kind cannot reach";
    if (joint->kind == JN_HINGE_JOINT && is_limited(joint) &&
        (joint->min < -JN_PI || joint->max > JN_PI)) {
        return "a hinge with limits needs both min and max, in radians from -pi to pi";
    }
    if (has_motor && !has_axis) return "only a hinge or a slider has a motor";
    if (has_motor && has_spring(joint)) return "a Joint has a motor or a spring, and not both";
    if (has_spring(joint) && !has_axis && joint->kind != JN_SPRING_JOINT)
        return "only a hinge, a slider or a spring has stiffness and damping";
    if (joint->kind == JN_HINGE_JOINT && jn_abs(joint->rest) > JN_PI)
        return "a hinge's rest is in radians from -pi to pi";
    if (joint->kind == JN_SPRING_JOINT && joint->rest < 0) return "a spring's rest is negative";
    return NULL;
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    const jn_joint *joint = value;
    const Joint *existing = jn_data_of(&scene->sim, object, &jn_joint_component);
    // A broken joint may still be read, changed and set back, although its bodies are gone.
    bool stays = existing && same_attachment(&existing->fields, joint);
    if ((!stays && !check_attachment(scene, object, joint)) ||
        !jn_check_range(scene, "min", joint->min, -JN_NO_LIMIT, JN_NO_LIMIT) ||
        !jn_check_range(scene, "max", joint->max, -JN_NO_LIMIT, JN_NO_LIMIT) ||
        !jn_check_range(scene, "motor_speed", joint->motor_speed, -JN_MAX_SPEED, JN_MAX_SPEED) ||
        !jn_check_range(scene, "motor_force", joint->motor_force, 0, JN_MAX_FORCE) ||
        !jn_check_range(scene, "rest", joint->rest, -JN_MAX_SIZE, JN_MAX_SIZE) ||
        !jn_check_range(scene, "stiffness", joint->stiffness, 0, JN_MAX_FORCE) ||
        !jn_check_range(scene, "damping", joint->damping, 0, JN_MAX_FORCE)) {
        return false;
    }
    const char *conflict = find_conflict(joint);
    if (!conflict) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "%s", conflict);
}

/// The identity for none, which stands for the world.
static jn_transform transform_of(const jn_sim *sim, jn_object object) {
    if (object.id == 0) return (jn_transform){JN_DEFAULTS(jn_transform)};
    return jn_living(sim, object)->world;
}

static jn_vec3 point_in(const jn_transform *space, jn_vec3 point) {
    jn_vec3 arm = jn_quat_rotate(space->rotation, jn_vec3_mul(point, space->scale));
    return jn_vec3_add(space->position, arm);
}

static jn_physics_pose relative_to(const jn_transform *body, jn_physics_pose pose) {
    jn_quat back = jn_quat_inverse(body->rotation);
    return (jn_physics_pose){jn_quat_rotate(back, jn_vec3_sub(pose.position, body->position)),
                             jn_quat_normalize(jn_quat_mul(back, pose.rotation))};
}

static jn_physics_pose in_world(const jn_sim *sim, jn_object object, jn_physics_pose pose) {
    jn_transform body = transform_of(sim, object);
    return (jn_physics_pose){
        jn_vec3_add(body.position, jn_quat_rotate(body.rotation, pose.position)),
        jn_quat_mul(body.rotation, pose.rotation)};
}

/// A rotation that takes X to the axis.
static jn_quat along(jn_vec3 axis) {
    axis = jn_vec3_normalize(axis);
    if (axis.x >= 0) return jn_quat_normalize((jn_quat){0, -axis.z, axis.y, 1 + axis.x});
    // The shortest way loses its precision towards -X, so from there it starts with a half turn.
    jn_quat rest = jn_quat_normalize((jn_quat){0, axis.z, -axis.y, 1 - axis.x});
    return jn_quat_mul(rest, (jn_quat){0, 1, 0, 0});
}

static void attach(const jn_sim *sim, const jn_object_data *object, Joint *joint) {
    const jn_joint *fields = &joint->fields;
    joint->body = fields->body.id ? fields->body : object->handle;
    jn_transform body = transform_of(sim, joint->body);
    jn_transform other = transform_of(sim, fields->other);
    jn_physics_pose pivot = {point_in(&object->world, fields->anchor),
                             jn_quat_mul(object->world.rotation, along(fields->axis))};
    joint->frame = relative_to(&body, pivot);
    if (fields->kind == JN_SPRING_JOINT) pivot.position = point_in(&other, fields->other_anchor);
    joint->base = relative_to(&other, pivot);
}

static float measure(const jn_sim *sim, const Joint *joint) {
    jn_physics_pose frame = in_world(sim, joint->body, joint->frame);
    jn_physics_pose base = in_world(sim, joint->fields.other, joint->base);
    jn_quat turn = jn_quat_mul(jn_quat_inverse(base.rotation), frame.rotation);
    jn_vec3 gap = jn_vec3_sub(frame.position, base.position);
    switch (joint->fields.kind) {
    case JN_HINGE_JOINT:
        return jn_wrap_angle(2 * jn_atan2(turn.x, turn.w));
    case JN_BALL_JOINT:
        return jn_acos(jn_quat_rotate(turn, x_axis).x);
    case JN_SLIDER_JOINT:
        return jn_vec3_dot(gap, jn_quat_rotate(base.rotation, x_axis));
    case JN_SPRING_JOINT:
        return jn_vec3_length(gap);
    case JN_FIXED_JOINT:
        break;
    }
    return 0;
}

static jn_physics_joint_def definition_of(const Joint *joint) {
    static const jn_physics_joint_kind kinds[] = {
        [JN_FIXED_JOINT] = JN_PHYSICS_WELD,      [JN_HINGE_JOINT] = JN_PHYSICS_HINGE,
        [JN_BALL_JOINT] = JN_PHYSICS_BALL,       [JN_SLIDER_JOINT] = JN_PHYSICS_SLIDER,
        [JN_SPRING_JOINT] = JN_PHYSICS_DISTANCE,
    };
    const jn_joint *fields = &joint->fields;
    jn_physics_joint_def def = {.kind = kinds[fields->kind],
                                .frame = joint->frame,
                                .base = joint->base,
                                .min = fields->min,
                                .max = fields->max,
                                .limited = is_limited(fields),
                                .collide = fields->collide};
    if (has_spring(fields)) {
        def.target = fields->rest;
        def.stiffness = fields->stiffness;
        def.damping = fields->damping;
        def.max_force = JN_MAX_FORCE;
    } else {
        def.speed = fields->motor_speed;
        def.damping = fields->motor_force / motor_slack;
        def.max_force = fields->motor_force;
    }
    return def;
}

/// These two also find the data of an object that is being destroyed.
static Joint *joint_of(const jn_sim *sim, jn_object object) {
    return jn_data_of(sim, jn_object_at(sim, jn_slot_in(object.slot_)), &jn_joint_component);
}

static jn_body *body_of(const jn_sim *sim, jn_object object) {
    return jn_data_of(sim, jn_object_at(sim, jn_slot_in(object.slot_)), &jn_rigid_body_component);
}

static Link *link_of(const jn_sim *sim, jn_object owner, jn_object body) {
    Joint *joint = joint_of(sim, owner);
    return jn_same(joint->body, body) ? &joint->on_body : &joint->on_other;
}

static void add_link(const jn_sim *sim, jn_object owner, jn_object body) {
    jn_object *first = &body_of(sim, body)->first_joint;
    *link_of(sim, owner, body) = (Link){.next = *first};
    if (first->id) link_of(sim, *first, body)->previous = owner;
    *first = owner;
}

static void remove_link(const jn_sim *sim, Link link, jn_object body) {
    if (link.next.id) link_of(sim, link.next, body)->previous = link.previous;
    if (link.previous.id) {
        link_of(sim, link.previous, body)->next = link.next;
    } else {
        body_of(sim, body)->first_joint = link.next;
    }
}

static void leave_world(jn_scene *scene, Joint *joint) {
    if (!joint->in_world) return;
    jn_solver_remove_joint(scene, joint->handle);
    remove_link(&scene->sim, joint->on_body, joint->body);
    if (joint->other.id) remove_link(&scene->sim, joint->on_other, joint->other);
    joint->in_world = false;
}

static void enter_world(jn_scene *scene, jn_object owner, Joint *joint) {
    const jn_sim *sim = &scene->sim;
    joint->other = joint->fields.other;
    const jn_physics_body *other = joint->other.id ? &body_of(sim, joint->other)->handle : NULL;
    jn_physics_joint_def def = definition_of(joint);
    joint->handle = jn_solver_add_joint(scene, body_of(sim, joint->body)->handle, other, &def);
    add_link(sim, owner, joint->body);
    if (other) add_link(sim, owner, joint->other);
    joint->in_world = true;
}

static void break_joints(jn_scene *scene, const jn_body *body);
static void measure_joints(jn_scene *scene);

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *old_value) {
    const jn_joint *before = old_value;
    Joint *joint = data;
    jn_physics_steps *steps = &jn_physics_of(&scene->sim)->steps;
    steps->break_joints = break_joints;
    steps->measure_joints = measure_joints;
    if (before && same_attachment(before, &joint->fields)) {
        joint->fields.position = before->position;
        joint->fields.broken = before->broken;
        if (before->broken || same_settings(before, &joint->fields)) return;
        leave_world(scene, joint);
    } else {
        leave_world(scene, joint);
        attach(&scene->sim, object, joint);
        joint->fields.position = measure(&scene->sim, joint);
        joint->fields.broken = false;
    }
    enter_world(scene, object->handle, joint);
}

static void detach(jn_scene *scene, jn_object_data *object, void *data) {
    (void)object;
    leave_world(scene, data);
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(Joint),
        .check = check,
        .changed = changed,
        .detach = detach,

    };
    desc->type = JN_TYPE(jn_joint);
    desc->built_in_ = &built_in;
}
const jn_component jn_joint_component = {describe};

static void break_joints(jn_scene *scene, const jn_body *body) {
    while (body->first_joint.id) {
        Joint *joint = joint_of(&scene->sim, body->first_joint);
        leave_world(scene, joint);
        joint->fields.broken = true;
    }
}

/// False for none, which stands for the world.
static bool has_moved_since(const jn_sim *sim, jn_object object, uint32_t tick) {
    return object.id && jn_living(sim, object)->moved_tick >= tick;
}

static void measure_joints(jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    const jn_pool *pool = jn_pool_of(sim, &jn_joint_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        Joint *joint = jn_row_data(jn_row_at(pool, i));
        if (!joint->in_world) continue;
        if (has_moved_since(sim, joint->body, joint->measured_tick) ||
            has_moved_since(sim, joint->other, joint->measured_tick)) {
            joint->fields.position = measure(sim, joint);
            joint->measured_tick = sim->tick;
        }
    }
}
