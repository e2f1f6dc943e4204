/// Vehicles: a dynamic body that rides on sprung wheels, grips, and drifts.
#ifndef JOUNCE_VEHICLE_H
#define JOUNCE_VEHICLE_H

#include <jounce/component.h>

#define JN_MAX_WHEELS 8

// clang-format off
JN_STRUCT(jn_wheel,
    (jn_vec3, position), // Of its middle at rest, in metres along the vehicle's axes.
    (float, radius),
    (jn_object, object), // Optional: a child, which is moved, steered and rolled about its X.

    // Set on each tick.
    (float, lift),       // How far its spring is pressed in, from rest.
    (float, steer),      // The angle by which it is turned to the left.
    (float, roll),       // The angle by which it has rolled forwards, from -pi to pi.
    (jn_object, ground), // None while it is in the air.
    (jn_vec3, contact),  // Where it meets the ground, in the world.
    (bool, skidding));

/// Drives its object's dynamic RigidBody towards -Z, and handles the same whatever that weighs.
/// Write the first three fields on each tick. Wheels ahead of the middle steer, and all drive.
JN_STRUCT(jn_vehicle,
    (float, throttle),     // From -1 to 1. Against the way that it is going, it brakes.
    (float, steering),     // From -1, left, to 1. It is gentler at speed.
    (bool, drifting),      // Lets the tail slide, as a handbrake does.

    (float, top_speed),    // Backwards, it is a third of this.
    (float, acceleration), // From rest, in m/s^2, as is the next.
    (float, braking),
    (float, max_steer),    // An angle.
    (float, grip),         // In gravities of cornering, on ground whose friction is 0.5.
    (float, drift_angle),  // How far the tail swings out in a drift.
    (float, travel),       // How far a wheel moves up or down from rest.
    (float, bounce_rate),  // Of the springs, in hertz, up to 3. More is stiffer.
    (uint32_t, mask),      // The collider layers that it drives on.

    // With no wheels, the first tick puts one under each corner of the first collider.
    (jn_wheel, wheels, JN_MAX_WHEELS),
    (int32_t, wheel_count),

    // Set on each tick.
    (float, speed),        // Forwards, over the ground.
    (float, slip_angle),   // By which it is moving to the right of where it faces.
    (bool, grounded));     // Some wheel is.
// clang-format on
#define JN_DEFAULTS_jn_vehicle                                                                    \
    JN_DEFAULTS_(.top_speed = 24, .acceleration = 11, .braking = 18, .max_steer = JN_DEGREES(32), \
                 .grip = 2, .drift_angle = JN_DEGREES(30), .travel = 0.2f, .bounce_rate = 2,      \
                 .mask = 1)
JN_DECLARE_COMPONENT(jn_vehicle);

/// Gives the vehicle a wheel where `object`, which is its child, now stands.
bool jn_add_wheel(jn_scene *scene, jn_object vehicle, jn_object object, float radius);

#endif
