//! Joints between bodies.

use crate::colliders::stated_mass;
use crate::port::{JointDef, JointKind};
use crate::world::{World, handle_of, sort_and_dedup};
use rapier3d::prelude::*;

/// A joint of that kind, and the axis that takes its limits and its drive.
fn bare(kind: JointKind) -> (GenericJoint, JointAxis) {
    use JointAxesMask as Axes;
    let none = Axes::empty();
    let (locked, coupled, axis) = match kind {
        JointKind::Weld => (Axes::LOCKED_FIXED_AXES, none, JointAxis::LinX),
        JointKind::Hinge => (Axes::LOCKED_REVOLUTE_AXES, none, JointAxis::AngX),
        JointKind::Ball => (Axes::LIN_AXES, Axes::ANG_Y | Axes::ANG_Z, JointAxis::AngY),
        JointKind::Slider => (Axes::LOCKED_PRISMATIC_AXES, none, JointAxis::LinX),
        JointKind::Distance => (none, Axes::LIN_AXES, JointAxis::LinX),
    };
    let mut joint = GenericJoint::new(locked);
    joint.coupled_axes = coupled;
    (joint, axis)
}

fn build(def: &JointDef) -> GenericJoint {
    let (mut joint, axis) = bare(def.kind);
    joint
        .set_local_frame1(def.base.into())
        .set_local_frame2(def.frame.into())
        .set_contacts_enabled(def.collide);
    if def.limited {
        joint.set_limits(axis, [def.min, def.max]);
    }
    if def.max_force > 0.0 {
        joint
            .set_motor(axis, def.target, def.speed, def.stiffness, def.damping)
            .set_motor_model(axis, MotorModel::ForceBased)
            .set_motor_max_force(axis, def.max_force);
    }
    joint
}

pub extern "C" fn add(world: &mut World, body: u64, other: Option<&u64>, def: &JointDef) -> u64 {
    let base = match (other, world.ground) {
        (Some(&other), _) => handle_of(other),
        (None, Some(ground)) => ground,
        (None, None) => world.insert_body(RigidBodyBuilder::fixed()),
    };
    if other.is_none() {
        world.ground = Some(base);
    }
    let joint = world
        .physics
        .insert_impulse_joint(base, handle_of(body), build(def));
    world.unstepped.rejoined.extend([base, handle_of(body)]);
    if def.max_force > 0.0 && def.speed != 0.0 {
        world.motors.push(joint);
    }
    let (index, generation) = joint.into_raw_parts();
    u64::from(index) | (u64::from(generation) << 32)
}

pub extern "C" fn remove(world: &mut World, id: u64) {
    let joint = ImpulseJointHandle::from_raw_parts(id as u32, (id >> 32) as u32);
    if let Some(removed) = world.physics.impulse_joints.remove(joint, true) {
        let bodies = [removed.body1(), removed.body2()];
        world.unstepped.rejoined.extend(bodies);
    }
}

/// For a body whose mass or kind of motion may have changed.
pub fn note_new_mass(world: &mut World, body: RigidBodyHandle) {
    for (one, other, ..) in world.physics.impulse_joints.attached_joints(body) {
        world.unstepped.rejoined.extend([one, other]);
    }
}

/// A joint between a light body and a heavy one stretches, by the ratio of their masses over the
/// square of the number of substeps. So the two get more substeps, as does all that they touch.
fn extra_substeps(one: &RigidBody, other: &RigidBody) -> usize {
    const MOST: f32 = 60.0;
    if !one.is_dynamic() || !other.is_dynamic() {
        return 0;
    }
    let masses = [one, other].map(stated_mass);
    let ratio = (masses[0] / masses[1]).max(masses[1] / masses[0]);
    (ratio.sqrt() * 1.6 + 0.5).clamp(0.0, MOST) as usize
}

/// Gives the body the substeps that the most demanding of its joints needs.
fn stiffen(physics: &mut PhysicsWorld, body: RigidBodyHandle) {
    let bodies = &mut physics.bodies;
    let joints = physics.impulse_joints.attached_joints(body);
    let needs = joints.map(|(one, other, ..)| extra_substeps(&bodies[one], &bodies[other]));
    let extra = needs.max().unwrap_or(0);
    if bodies[body].additional_solver_iterations() != extra {
        bodies[body].set_additional_solver_iterations(extra);
    }
}

/// Whether a joint keeps the two bodies from colliding.
pub fn pass_through(physics: &PhysicsWorld, one: RigidBodyHandle, other: RigidBodyHandle) -> bool {
    let mut joints = physics.impulse_joints.joints_between(one, other);
    joints.any(|(_, joint)| !joint.data.contacts_enabled)
}

/// Bodies that may not sleep in one step, each with its usual threshold of speed.
pub struct HeldAwake(Vec<(RigidBodyHandle, f32)>);

/// For each joint that changes, Rapier searches the bodies' other joints to see if their island has
/// split. With thousands on one body that is quadratic. Between bodies that may not sleep, it makes
/// one pass over the island instead.
fn hold_crowd_awake(bodies: &mut RigidBodySet, rejoined: &[RigidBodyHandle]) -> HeldAwake {
    const CROWD: usize = 256;
    if rejoined.len() < CROWD {
        return HeldAwake(Vec::new());
    }
    let never = RigidBodyActivation::cannot_sleep().normalized_linear_threshold;
    let mut held = Vec::new();
    for &handle in rejoined {
        if !bodies[handle].is_fixed() {
            let threshold = &mut bodies[handle].activation_mut().normalized_linear_threshold;
            held.push((handle, core::mem::replace(threshold, never)));
        }
    }
    HeldAwake(held)
}

/// However slowly a motor runs, what it drives is not at rest.
fn wake_driven_bodies(world: &mut World) {
    let physics = &mut world.physics;
    world.motors.retain(|&handle| {
        let Some(joint) = physics.impulse_joints.get(handle) else {
            return false;
        };
        for body in [joint.body1(), joint.body2()] {
            if physics.bodies[body].is_dynamic() {
                physics.islands.wake_up(&mut physics.bodies, body, true);
            }
        }
        true
    });
}

/// Gets the joints ready for a step, after which `finish` takes the result.
pub fn prepare(world: &mut World) -> HeldAwake {
    // The solver caches its joint constraints between steps, and a cloned world lacks that cache.
    // Cached and rebuilt constraints can differ, so this marks a joint dirty to force a rebuild.
    let joints = &mut world.physics.impulse_joints;
    let first = joints.iter().next().map(|(handle, _)| handle);
    if let Some(handle) = first {
        joints.get_mut(handle, false);
    }
    wake_driven_bodies(world);
    let mut rejoined = core::mem::take(&mut world.unstepped.rejoined);
    rejoined.retain(|&body| world.physics.bodies.contains(body));
    sort_and_dedup(&mut rejoined);
    for &body in &rejoined {
        stiffen(&mut world.physics, body);
    }
    hold_crowd_awake(&mut world.physics.bodies, &rejoined)
}

pub fn finish(world: &mut World, held: HeldAwake) {
    for (handle, threshold) in held.0 {
        let activation = world.physics.bodies[handle].activation_mut();
        activation.normalized_linear_threshold = threshold;
    }
}
