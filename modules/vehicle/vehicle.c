/// A raycast vehicle, tuned for fun rather than for truth.
///
/// Forces are worked out as accelerations, so that mass changes nothing. Tyres push at the height
/// of the centre of mass, so that no corner rolls the vehicle over, and a drift is held at its
/// angle.
#include <jounce.h>

#include <math.h>

static const float DAMPING_RATIO = 0.55f;
/// The share of a tyre's sliding that it stops in one tick. More would make the tyres fight.
static const float TYRE_STIFFNESS = 0.45f;
/// Grippier back tyres make a vehicle run wide at its limit, where it would otherwise spin.
static const float BACK_GRIP = 1.25f;
/// The share of a tyre's leverage that is left, for the body to lean by.
static const float LEAN = 0.2f;
static const float COASTING = 2; ///< In m/s^2.
static const float WALKING_SPEED = 1;
static const float STEER_SECONDS = 0.15f; ///< From straight to full lock.
static const float USUAL_FRICTION = 0.5f;
static const float USUAL_GRAVITY = 9.81f;

/// What the wheels share, and add up, in one tick.
typedef struct Chassis {
    jn_object object;
    float mass;
    jn_vec3 position, center_of_mass;
    jn_quat rotation;
    jn_vec3 up, forward;
    float middle; ///< Along Z, between the front and back wheels.
    float wheelbase;

    jn_vec3 force, torque;
    int grounded_count;
    jn_vec3 ground_velocity; ///< Under the last wheel that had any ground, as is the next.
    jn_vec3 ground_normal;
} Chassis;

static bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

static bool check(jn_scene *scene, jn_object self, const jn_vehicle *vehicle) {
    const struct {
        const char *name;
        float value, low, high;
    } fields[] = {
        {"throttle", vehicle->throttle, -1e6f, 1e6f},
        {"steering", vehicle->steering, -1e6f, 1e6f},
        {"top_speed", vehicle->top_speed, 0.01f, 300},
        {"acceleration", vehicle->acceleration, 0, 200},
        {"braking", vehicle->braking, 0, 200},
        {"max_steer", vehicle->max_steer, 0, 1.2f},
        {"grip", vehicle->grip, 0, 20},
        {"drift_angle", vehicle->drift_angle, 0, 1.2f},
        {"travel", vehicle->travel, 0.001f, 10},
        {"bounce_rate", vehicle->bounce_rate, 0.1f, 3},
        {"wheel_count", (float)vehicle->wheel_count, 0, JN_MAX_WHEELS},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (is_within(fields[i].value, fields[i].low, fields[i].high)) continue;
        return jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_vehicle",
                         "object %u: %s must be from %g to %g, but it is %g", self.id,
                         fields[i].name, fields[i].low, fields[i].high, fields[i].value);
    }
    for (int i = 0; i < vehicle->wheel_count; i++) {
        if (is_within(vehicle->wheels[i].radius, 0.001f, 100)) continue;
        return jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_vehicle",
                         "object %u: wheel %d's radius must be from 0.001 to 100", self.id, i);
    }
    if (jn_get(scene, self, jn_rigid_body)->motion == JN_DYNAMIC) return true;
    return jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_vehicle", "object %u: its body must be dynamic",
                     self.id);
}

bool jn_add_wheel(jn_scene *scene, jn_object vehicle, jn_object object, float radius) {
    const char *call = "jn_add_wheel";
    if (!jn_has(scene, vehicle, jn_vehicle)) {
        return jn_refuse(scene, JN_ERR_MISSING_COMPONENT, call, "object %u has no jn_vehicle",
                         vehicle.id);
    }
    if (!jn_alive(scene, object) || !jn_same(jn_parent(scene, object), vehicle))
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call, "the wheel must be the vehicle's child");
    if (!is_within(radius, 0.001f, 100))
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call, "radius must be from 0.001 to 100");
    jn_vehicle changed = *jn_get(scene, vehicle, jn_vehicle);
    if (changed.wheel_count < 0 || changed.wheel_count >= JN_MAX_WHEELS)
        return jn_refuse(scene, JN_ERR_LIMIT, call, "a vehicle may have %d wheels", JN_MAX_WHEELS);
    jn_vec3 position =
        jn_vec3_mul(jn_get(scene, object, jn_transform)->position, jn_scale(scene, vehicle));
    changed.wheels[changed.wheel_count++] = (jn_wheel){position, radius, .object = object};
    return jn_set(scene, vehicle, jn_vehicle, &changed);
}

static void add_corner_wheels(jn_scene *scene, jn_object self, jn_vehicle *vehicle) {
    const jn_collider *collider = jn_get_collider(scene, self, 0);
    jn_vec3 size = collider ? collider->size : (jn_vec3){1, 1, 1};
    jn_vec3 middle = collider ? collider->offset : (jn_vec3){0, 0, 0};
    jn_vec3 scale = jn_scale(scene, self);
    for (int i = 0; i < 4; i++) {
        jn_vec3 corner = {i & 1 ? 0.5f : -0.5f, -0.5f, i & 2 ? 0.35f : -0.35f};
        vehicle->wheels[i] = (jn_wheel){
            .position = jn_vec3_mul(jn_vec3_add(middle, jn_vec3_mul(corner, size)), scale),
            .radius = jn_abs(size.z * scale.z) / 8,
        };
    }
    vehicle->wheel_count = 4;
}

static Chassis describe_chassis(jn_scene *scene, jn_object self, const jn_vehicle *vehicle) {
    float front = INFINITY;
    float back = -INFINITY;
    for (int i = 0; i < vehicle->wheel_count; i++) {
        front = jn_min(front, vehicle->wheels[i].position.z);
        back = jn_max(back, vehicle->wheels[i].position.z);
    }
    jn_quat rotation = jn_rotation(scene, self);
    return (Chassis){
        .object = self,
        .mass = jn_get(scene, self, jn_rigid_body)->mass,
        .position = jn_position(scene, self),
        .center_of_mass = jn_center_of_mass(scene, self),
        .rotation = rotation,
        .up = jn_quat_rotate(rotation, (jn_vec3){0, 1, 0}),
        .forward = jn_quat_rotate(rotation, (jn_vec3){0, 0, -1}),
        .middle = (front + back) / 2,
        .wheelbase = back - front,
    };
}

/// Full lock asks for a little more than the tyres can give, at any speed.
static void steer(const jn_vehicle *vehicle, const Chassis *chassis, jn_wheel *wheel) {
    float tightest = 1.15f * chassis->wheelbase * vehicle->grip * USUAL_GRAVITY;
    float lock = jn_min(vehicle->max_steer, jn_atan2(tightest, vehicle->speed * vehicle->speed));
    float wanted = -jn_clamp(vehicle->steering, -1, 1) * lock;
    // In a slide the wheels turn towards where the vehicle is going, as castors do.
    if (vehicle->speed > 3 * WALKING_SPEED &&
        (vehicle->drifting || jn_abs(vehicle->slip_angle) > 0.2f))
        wanted =
            jn_clamp(wanted - 0.6f * vehicle->slip_angle, -vehicle->max_steer, vehicle->max_steer);
    wheel->steer = jn_approach(wheel->steer, wanted, vehicle->max_steer * JN_DT / STEER_SECONDS);
}

/// The acceleration that stops this much of a velocity in a tick, and holds against gravity.
static float resisting(jn_vec3 velocity, jn_vec3 gravity, jn_vec3 direction) {
    return -jn_vec3_dot(jn_vec3_along(gravity, velocity, TYRE_STIFFNESS / JN_DT), direction);
}

static float drive(const jn_vehicle *vehicle, float stopping) {
    float throttle = jn_clamp(vehicle->throttle, -1, 1);
    bool is_slow = jn_abs(vehicle->speed) < WALKING_SPEED;
    if (throttle == 0) {
        float most = is_slow ? vehicle->braking : COASTING;
        return jn_clamp(stopping, -most, most);
    }
    if (throttle * vehicle->speed < 0 && !is_slow) return throttle * vehicle->braking;
    float share = vehicle->speed / (throttle > 0 ? vehicle->top_speed : vehicle->top_speed / 3);
    float left = throttle - share * jn_abs(share);
    return vehicle->acceleration * jn_clamp(left, -1, 1);
}

static void push(Chassis *chassis, jn_vec3 force, jn_vec3 arm) {
    chassis->force = jn_vec3_add(chassis->force, force);
    chassis->torque = jn_vec3_add(chassis->torque, jn_vec3_cross(arm, force));
}

/// The tyre's acceleration along the ground. `load` is the spring's, in gravities.
static jn_vec3 grip_ground(jn_scene *scene, const jn_vehicle *vehicle, const Chassis *chassis,
                           jn_wheel *wheel, const jn_hit *hit, jn_vec3 velocity, float load) {
    jn_vec3 heading =
        jn_quat_rotate(jn_quat_axis_angle(chassis->up, wheel->steer), chassis->forward);
    jn_vec3 side = jn_vec3_normalize(jn_vec3_cross(heading, hit->normal));
    jn_vec3 ahead = jn_vec3_cross(hit->normal, side);
    float friction = jn_get_collider(scene, hit->object, hit->collider)->friction;
    float most = vehicle->grip * USUAL_GRAVITY * jn_min(friction / USUAL_FRICTION, 2) *
                 jn_clamp(2 * load, 0, 1);
    bool is_back = wheel->position.z >= chassis->middle;
    // A drift is the tighter way round a corner, as players expect of one.
    float most_aside = is_back || vehicle->drifting ? most * BACK_GRIP : most;

    jn_vec3 gravity = jn_gravity(scene);
    float aside = jn_clamp(resisting(velocity, gravity, side), -most_aside, most_aside);
    float along = jn_clamp(drive(vehicle, resisting(velocity, gravity, ahead)), -most, most);
    wheel->skidding = jn_abs(jn_vec3_dot(velocity, side)) > 2.5f * WALKING_SPEED;
    wheel->roll = jn_wrap_angle(wheel->roll + jn_vec3_dot(velocity, ahead) * JN_DT / wheel->radius);
    jn_vec3 cornering = jn_vec3_scale(side, aside);
    if (vehicle->drifting && vehicle->speed > 3 * WALKING_SPEED) {
        // And it scrubs off far less speed than a real slide.
        jn_vec3 way = jn_vec3_normalize(velocity);
        cornering = jn_vec3_along(cornering, way, -0.7f * jn_vec3_dot(cornering, way));
    }
    return jn_vec3_along(cornering, ahead, along);
}

static void ride(jn_scene *scene, const jn_vehicle *vehicle, Chassis *chassis, jn_wheel *wheel) {
    const float steepest_cosine = 0.4f;
    jn_vec3 hub =
        jn_vec3_add(chassis->position, jn_quat_rotate(chassis->rotation, wheel->position));
    jn_hit hit = jn_cast_ray(scene, .origin = jn_vec3_along(hub, chassis->up, vehicle->travel),
                             .direction = jn_vec3_scale(chassis->up, -1),
                             .distance = 2 * vehicle->travel + wheel->radius,
                             .ignore = chassis->object, .mask = vehicle->mask);
    bool touches =
        hit.object.id && hit.distance > 0 && jn_vec3_dot(hit.normal, chassis->up) > steepest_cosine;
    wheel->ground = touches ? hit.object : (jn_object){0};
    wheel->skidding = false;
    if (!touches) {
        wheel->lift = jn_approach(wheel->lift, -vehicle->travel / 2, JN_DT);
        wheel->roll = jn_wrap_angle(wheel->roll + vehicle->speed * JN_DT / wheel->radius);
        return;
    }
    wheel->lift = vehicle->travel + wheel->radius - hit.distance;
    wheel->contact = hit.point;
    chassis->grounded_count++;
    chassis->ground_normal = hit.normal;
    chassis->ground_velocity = jn_velocity_at(scene, hit.object, hit.point);

    // The spring is preloaded, so that the wheel rests where it was put.
    jn_vec3 arm = jn_vec3_sub(hit.point, chassis->center_of_mass);
    jn_vec3 tyre_arm = jn_vec3_along(arm, chassis->up, -(1 - LEAN) * jn_vec3_dot(arm, chassis->up));
    jn_vec3 place = jn_vec3_add(chassis->center_of_mass, tyre_arm);
    jn_vec3 velocity =
        jn_vec3_sub(jn_velocity_at(scene, chassis->object, place), chassis->ground_velocity);
    float rate = 2 * JN_PI * vehicle->bounce_rate;
    float spring = jn_max(jn_vec3_length(jn_gravity(scene)) + rate * rate * wheel->lift -
                              2 * DAMPING_RATIO * rate * jn_vec3_dot(velocity, hit.normal),
                          0);
    float mass = chassis->mass / (float)vehicle->wheel_count;
    jn_vec3 support = jn_vec3_scale(hit.normal, spring * mass);
    jn_vec3 traction = jn_vec3_scale(
        grip_ground(scene, vehicle, chassis, wheel, &hit, velocity, spring / USUAL_GRAVITY), mass);
    push(chassis, jn_vec3_add(support, traction), tyre_arm);

    // A light thing under a heavy wheel would be shot out, so it feels no more than its own share.
    const jn_rigid_body *ground = jn_get(scene, hit.object, jn_rigid_body);
    if (ground->motion != JN_DYNAMIC) return;
    float share = jn_min(ground->mass / chassis->mass, 1);
    jn_apply_impulse_at(scene, hit.object, jn_vec3_scale(support, -share * JN_DT), hit.point);
}

/// Returns the body's spin, changed to bring it back onto its wheels if half of them have left.
static jn_vec3 keep_level(jn_scene *scene, const jn_vehicle *vehicle, const Chassis *chassis,
                          jn_vec3 spin) {
    if (2 * chassis->grounded_count > vehicle->wheel_count) return spin;
    jn_vec3 up = vehicle->grounded ? chassis->ground_normal
                                   : jn_vec3_scale(jn_vec3_normalize(jn_gravity(scene)), -1);
    jn_vec3 wanted = jn_vec3_scale(jn_vec3_cross(chassis->up, up), 3);
    wanted = jn_vec3_along(wanted, up, 0.8f * jn_vec3_dot(spin, up));
    return jn_vec3_lerp(spin, wanted, 10 * JN_DT);
}

/// Returns the body's spin, changed to hold a drift's angle, or to stop a slide becoming a spin.
static jn_vec3 hold_slide(const jn_vehicle *vehicle, const Chassis *chassis, jn_vec3 spin) {
    float widest = vehicle->drift_angle / 3;
    float wanted = vehicle->drifting ? -jn_clamp(vehicle->steering, -1, 1) * vehicle->drift_angle
                                     : jn_clamp(vehicle->slip_angle, -widest, widest);
    if (!vehicle->grounded || vehicle->speed < 3 * WALKING_SPEED || wanted == vehicle->slip_angle)
        return spin;
    // To hold its angle, the body must turn as fast as its path does.
    jn_vec3 left = jn_vec3_cross(chassis->up, chassis->forward);
    float path_turn = jn_vec3_dot(chassis->force, left) / (chassis->mass * vehicle->speed);
    float turn = path_turn + 4 * (wanted - vehicle->slip_angle);
    return jn_vec3_along(spin, chassis->up, 0.35f * (turn - jn_vec3_dot(spin, chassis->up)));
}

static void place_wheel(jn_scene *scene, const jn_vehicle *vehicle, const Chassis *chassis,
                        const jn_wheel *wheel) {
    if (!jn_alive(scene, wheel->object)) return;
    jn_vec3 hub = wheel->position;
    hub.y += jn_min(wheel->lift, vehicle->travel);
    jn_set_position(scene, wheel->object,
                    jn_vec3_add(chassis->position, jn_quat_rotate(chassis->rotation, hub)));
    jn_set_rotation(scene, wheel->object,
                    jn_quat_mul(chassis->rotation, jn_quat_euler(wheel->steer, -wheel->roll, 0)));
}

/// Late, so that what any `update` has written to the controls acts in the next step.
static void vehicle_late_update(jn_scene *scene, jn_object self, jn_vehicle *vehicle) {
    if (vehicle->wheel_count == 0) add_corner_wheels(scene, self, vehicle);
    if (!check(scene, self, vehicle)) return;
    Chassis chassis = describe_chassis(scene, self, vehicle);
    for (int i = 0; i < vehicle->wheel_count; i++) {
        jn_wheel *wheel = &vehicle->wheels[i];
        if (wheel->position.z < chassis.middle) steer(vehicle, &chassis, wheel);
        ride(scene, vehicle, &chassis, wheel);
        place_wheel(scene, vehicle, &chassis, wheel);
    }
    vehicle->grounded = chassis.grounded_count > 0;
    jn_vec3 velocity = jn_vec3_sub(jn_velocity(scene, self), chassis.ground_velocity);
    float aside = jn_vec3_dot(velocity, jn_vec3_cross(chassis.forward, chassis.up));
    vehicle->speed = jn_vec3_dot(velocity, chassis.forward);
    vehicle->slip_angle = jn_atan2(aside, jn_max(jn_abs(vehicle->speed), WALKING_SPEED));
    jn_vec3 spin = jn_get(scene, self, jn_rigid_body)->angular_velocity;
    spin = hold_slide(vehicle, &chassis, keep_level(scene, vehicle, &chassis, spin));
    jn_set_angular_velocity(scene, self, spin);
    jn_apply_force(scene, self, chassis.force);
    jn_apply_torque(scene, self, chassis.torque);
}

JN_COMPONENT(jn_vehicle, .late_update = vehicle_late_update, .needs = {&jn_rigid_body_component});
