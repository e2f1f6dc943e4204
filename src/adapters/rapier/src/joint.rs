//! Joints between bodies.

use crate::colliders::stated_mass;
use crate::port::{JointDef, JointKind};
use crate::world::{World, handle_of};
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
    stiffen(&mut world.physics.bodies, base, handle_of(body));
    let (index, generation) = joint.into_raw_parts();
    u64::from(index) | (u64::from(generation) << 32)
}

pub extern "C" fn remove(world: &mut World, id: u64) {
    let joint = ImpulseJointHandle::from_raw_parts(id as u32, (id >> 32) as u32);
    world.physics.remove_impulse_joint(joint);
}

/// A joint between a light body and a heavy one stretches, by the ratio of their masses over the
/// square of the number of substeps. So the two get more substeps, as does all that they touch.
fn stiffen(bodies: &mut RigidBodySet, one: RigidBodyHandle, other: RigidBodyHandle) {
    const MOST: f32 = 60.0;
    if !bodies[one].is_dynamic() || !bodies[other].is_dynamic() {
        return;
    }
    let masses = [one, other].map(|body| stated_mass(&bodies[body]));
    let ratio = (masses[0] / masses[1]).max(masses[1] / masses[0]);
    let extra = (ratio.sqrt() * 1.6 + 0.5).clamp(0.0, MOST) as usize;
    for body in [one, other] {
        if bodies[body].additional_solver_iterations() < extra {
            bodies[body].set_additional_solver_iterations(extra);
        }
    }
}

/// For a body whose mass may have changed.
pub fn stiffen_around(world: &mut World, body: RigidBodyHandle) {
    let physics = &mut world.physics;
    physics.bodies[body].set_additional_solver_iterations(0);
    for (one, other, ..) in physics.impulse_joints.attached_joints(body) {
        stiffen(&mut physics.bodies, one, other);
    }
}

/// Whether a joint keeps the two bodies from colliding.
pub fn pass_through(physics: &PhysicsWorld, one: RigidBodyHandle, other: RigidBodyHandle) -> bool {
    let mut joints = physics.impulse_joints.joints_between(one, other);
    joints.any(|(_, joint)| !joint.data.contacts_enabled)
}

fn is_running(joint: &GenericJoint) -> bool {
    let is_driven = |motor: &JointMotor| motor.target_vel != 0.0;
    joint.motors.iter().any(is_driven)
}

/// Gets the joints ready for a step.
pub fn prepare(physics: &mut PhysicsWorld) {
    // The solver caches its joint constraints between steps, and a cloned world lacks that cache.
    // Cached and rebuilt constraints can differ, so this marks a joint dirty to force a rebuild.
    let first = physics
        .impulse_joints
        .iter()
        .next()
        .map(|(handle, _)| handle);
    if let Some(handle) = first {
        physics.impulse_joints.get_mut(handle, false);
    }
    // However slowly a motor runs, what it drives is not at rest.
    for (_, joint) in physics
        .impulse_joints
        .iter()
        .filter(|it| is_running(&it.1.data))
    {
        for body in [joint.body1(), joint.body2()] {
            if physics.bodies[body].is_dynamic() {
                physics.islands.wake_up(&mut physics.bodies, body, true);
            }
        }
    }
}
