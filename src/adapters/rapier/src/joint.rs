//! Joints between bodies.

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
    let physics = &mut world.physics;
    let base = match other {
        Some(&other) => handle_of(other),
        None => *world
            .ground
            .get_or_insert_with(|| physics.insert_body(RigidBodyBuilder::fixed())),
    };
    let joint = physics.insert_impulse_joint(base, handle_of(body), build(def));
    let (index, generation) = joint.into_raw_parts();
    u64::from(index) | (u64::from(generation) << 32)
}

pub extern "C" fn remove(world: &mut World, id: u64) {
    let joint = ImpulseJointHandle::from_raw_parts(id as u32, (id >> 32) as u32);
    world.physics.remove_impulse_joint(joint);
}

/// The solver caches its joint constraints between steps, and a cloned world lacks that cache.
/// Cached and rebuilt constraints can differ, so this marks a joint dirty to force a rebuild.
pub fn forget_assembly(joints: &mut ImpulseJointSet) {
    let first = joints.iter().next().map(|(handle, _)| handle);
    if let Some(handle) = first {
        joints.get_mut(handle, false);
    }
}
