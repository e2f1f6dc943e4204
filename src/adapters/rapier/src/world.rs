//! A world and the changes that can be made to its bodies.

use crate::port::{ColliderDef, Motion, Move, Owner, PoseDef, Settings, Touch, Vec3, Velocity};
use crate::shape;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::*;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct World {
    pub physics: PhysicsWorld,
    pub unstepped: Unstepped,
    /// The bodies that the last step left awake, so that the next can tell which fell asleep.
    pub awake: Vec<RigidBodyHandle>,
    /// The fixed body that anchors joints to the world. The first such joint creates it.
    pub ground: Option<RigidBodyHandle>,
    pub moves: Vec<Move>,
    pub touches: Vec<Touch>,
}

/// What has happened since the last step.
#[derive(Default, Clone)]
pub struct Unstepped {
    /// New and moved colliders. Rapier's own tree learns of them only in a step, and queries
    /// must see them at once.
    pub tree: Bvh,
    leaves: Vec<u32>,
    /// The owners of removed colliders, whose contacts the next step will end.
    pub removed: BTreeMap<(u32, u32), Owner>,
    pub forced: Vec<RigidBodyHandle>,
    /// Disabled colliders that keep the slots of removed ones; see `keep_slot`.
    pub slot_keepers: Vec<ColliderHandle>,
}

impl Unstepped {
    fn place(&mut self, handle: ColliderHandle, collider: &Collider) {
        let leaf = handle.into_raw_parts().0;
        match self.tree.leaf_node(leaf) {
            Some(_) => self.tree.remove(leaf),
            None => self.leaves.push(leaf),
        }
        self.tree.insert(collider.compute_aabb(), leaf);
    }

    pub fn clear(&mut self) {
        for leaf in self.leaves.drain(..) {
            self.tree.remove(leaf);
        }
        self.removed.clear();
        self.forced.clear();
    }
}

pub fn handle_of(body: u64) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(body as u32, (body >> 32) as u32)
}

/// A body's user data is its owner, with its mass in the bits above.
fn stated_mass(body: &RigidBody) -> f32 {
    f32::from_bits((body.user_data >> 64) as u32)
}

pub fn velocity_of(body: &RigidBody) -> Velocity {
    Velocity {
        linear: body.linvel().into(),
        angular: body.angvel().into(),
    }
}

pub extern "C" fn create() -> Box<World> {
    Box::default()
}

pub extern "C" fn clone(world: &World) -> Box<World> {
    let physics = &world.physics;
    Box::new(World {
        physics: PhysicsWorld {
            gravity: physics.gravity,
            islands: physics.islands.clone(),
            broad_phase: physics.broad_phase.clone(),
            narrow_phase: physics.narrow_phase.clone(),
            bodies: physics.bodies.clone(),
            colliders: physics.colliders.clone(),
            impulse_joints: physics.impulse_joints.clone(),
            ccd_solver: physics.ccd_solver.clone(),
            ..PhysicsWorld::default()
        },
        unstepped: world.unstepped.clone(),
        awake: world.awake.clone(),
        ground: world.ground,
        moves: Vec::new(),
        touches: Vec::new(),
    })
}

pub extern "C" fn destroy(_world: Box<World>) {}

pub extern "C" fn add_body(
    world: &mut World,
    owner: &Owner,
    pose: &PoseDef,
    settings: &Settings,
) -> u64 {
    let body = RigidBodyBuilder::new(body_type(settings.motion))
        .pose((*pose).into())
        .user_data(owner.pack());
    let (index, generation) = world.physics.insert_body(body).into_raw_parts();
    let body = u64::from(index) | (u64::from(generation) << 32);
    configure(world, body, settings);
    body
}

/// Keeps the slot of a collider that has just been removed from being used again before the next
/// step. If it were, Rapier's broad phase would hold on to the old collider's pairs for ever.
fn keep_slot(world: &mut World) {
    let keeper = ColliderBuilder::ball(1.0)
        .enabled(false)
        .collision_groups(InteractionGroups::none());
    let handle = world.physics.insert_collider(keeper, None);
    world.unstepped.slot_keepers.push(handle);
}

pub extern "C" fn remove_body(world: &mut World, id: u64) {
    let body = &world.physics.bodies[handle_of(id)];
    let owner = Owner::unpack(body.user_data);
    for collider in body.colliders() {
        world
            .unstepped
            .removed
            .insert(collider.into_raw_parts(), owner);
    }
    let collider_count = body.colliders().len();
    world.physics.remove_body(handle_of(id));
    for _ in 0..collider_count {
        keep_slot(world);
    }
}

fn body_type(motion: Motion) -> RigidBodyType {
    match motion {
        Motion::Fixed => RigidBodyType::Fixed,
        Motion::Kinematic => RigidBodyType::KinematicVelocityBased,
        Motion::Dynamic => RigidBodyType::Dynamic,
    }
}

pub extern "C" fn configure(world: &mut World, id: u64, settings: &Settings) {
    let body = &mut world.physics.bodies[handle_of(id)];
    body.set_body_type(body_type(settings.motion), true);
    body.set_gravity_scale(settings.gravity_scale, true);
    body.set_linear_damping(settings.damping);
    body.set_angular_damping(settings.angular_damping);
    body.set_locked_axes(LockedAxes::from_bits_truncate(settings.locks as u8), true);
    body.enable_ccd(settings.continuous);
    let sleep = match settings.can_sleep {
        true => RigidBodyActivation::active(),
        false => RigidBodyActivation::cannot_sleep(),
    };
    body.activation_mut().normalized_linear_threshold = sleep.normalized_linear_threshold;
    body.activation_mut().angular_threshold = sleep.angular_threshold;
    body.user_data =
        Owner::unpack(body.user_data).pack() | (u128::from(settings.mass.to_bits()) << 64);
    update_mass(world, handle_of(id));
}

/// Takes effect at once, so that an impulse in the same tick meets the new mass.
fn update_mass(world: &mut World, handle: RigidBodyHandle) {
    let colliders = &world.physics.colliders;
    let body = &mut world.physics.bodies[handle];
    if !body.is_dynamic() {
        return;
    }
    let attached = body
        .colliders()
        .iter()
        .map(|&collider| &colliders[collider]);
    let spread = shape::spread_mass(attached, stated_mass(body));
    body.set_additional_mass_properties(spread, true);
    body.recompute_mass_properties_from_colliders(colliders);
    body.wake_up(true);
}

pub fn set_colliders(world: &mut World, id: u64, first: u32, colliders: &[ColliderDef]) {
    let handle = handle_of(id);
    let owner = Owner::unpack(world.physics.bodies[handle].user_data);
    while let [.., last] = world.physics.bodies[handle].colliders()[first as usize..] {
        world.unstepped.removed.insert(last.into_raw_parts(), owner);
        world.physics.remove_collider(last);
        keep_slot(world);
    }
    for def in colliders {
        let collider = shape::collider(def, owner);
        let added = world.physics.insert_collider(collider, Some(handle));
        world
            .unstepped
            .place(added, &world.physics.colliders[added]);
    }
    update_mass(world, handle);
}

pub extern "C" fn set_pose(world: &mut World, id: u64, pose: &PoseDef) {
    let pose = Pose::from(*pose);
    let body = &mut world.physics.bodies[handle_of(id)];
    body.set_position(pose, true);
    for &handle in body.colliders() {
        let collider = &mut world.physics.colliders[handle];
        let relative = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
        collider.set_position(pose * *relative);
        world.unstepped.place(handle, collider);
    }
}

pub extern "C" fn set_velocity(world: &mut World, id: u64, velocity: &Velocity) {
    let body = &mut world.physics.bodies[handle_of(id)];
    body.set_linvel(velocity.linear.into(), true);
    body.set_angvel(velocity.angular.into(), true);
}

pub extern "C" fn add_force(world: &mut World, id: u64, force: &Vec3, torque: &Vec3) {
    let body = &mut world.physics.bodies[handle_of(id)];
    body.add_force((*force).into(), true);
    body.add_torque((*torque).into(), true);
    world.unstepped.forced.push(handle_of(id));
}

pub extern "C" fn apply_impulse(
    world: &mut World,
    id: u64,
    linear: &Vec3,
    angular: &Vec3,
    point: Option<&Vec3>,
    result: &mut Velocity,
) {
    let body = &mut world.physics.bodies[handle_of(id)];
    match point {
        Some(&point) => body.apply_impulse_at_point((*linear).into(), point.into(), true),
        None => body.apply_impulse((*linear).into(), true),
    }
    body.apply_torque_impulse((*angular).into(), true);
    *result = velocity_of(body);
}
