//! A world and the changes that can be made to its bodies.

use crate::bounds::BoundsIndex;
use crate::colliders;
use crate::dispatcher::Dispatcher;
use crate::port::{Motion, Move, Owner, PoseDef, Settings, Touch, Vec3, Velocity};
use crate::shape::SharedShapes;
use crate::track::Track;
use rapier3d::prelude::*;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct World {
    pub physics: PhysicsWorld,
    pub unstepped: Unstepped,
    pub shapes: SharedShapes,
    /// By the index in a body's handle.
    pub tracks: Vec<Track>,
    /// The bodies that the last step left awake, so that the next can tell which fell asleep.
    pub awake: Vec<RigidBodyHandle>,
    /// The fixed body that anchors joints to the world. The first such joint creates it.
    pub ground: Option<RigidBodyHandle>,
    /// The joints whose motors run, and any of those that have been removed since the last step.
    pub motors: Vec<ImpulseJointHandle>,
    /// How many bodies are `continuous`.
    pub continuous_count: u32,
    pub moves: Vec<Move>,
    pub touches: Vec<Touch>,
}

impl World {
    pub fn track(&self, body: RigidBodyHandle) -> &Track {
        &self.tracks[body.into_raw_parts().0 as usize]
    }

    pub fn track_mut(&mut self, body: RigidBodyHandle) -> &mut Track {
        &mut self.tracks[body.into_raw_parts().0 as usize]
    }

    pub fn insert_body(&mut self, body: RigidBodyBuilder) -> RigidBodyHandle {
        let track = Track::new(body.position);
        let handle = self.physics.insert_body(body);
        let needed = handle.into_raw_parts().0 as usize + 1;
        self.tracks.resize(needed.max(self.tracks.len()), track);
        *self.track_mut(handle) = track;
        handle
    }

    /// Visits, once each, the slots of the colliders whose bounds are `near`.
    pub fn each_leaf(&self, near: &impl Fn(&Aabb) -> bool, mut visit: impl FnMut(u32)) {
        let stepped = self.physics.query_pipeline().bvh;
        let fresh = &self.unstepped.placed;
        stepped
            .leaves(|node| near(&node.aabb()))
            .filter(|&leaf| !fresh.contains(leaf))
            .for_each(&mut visit);
        fresh.each(near, visit);
    }

    pub fn each_collider(&self, near: &impl Fn(&Aabb) -> bool, mut visit: impl FnMut(&Collider)) {
        self.each_leaf(near, |leaf| {
            if let Some((collider, _)) = self.physics.colliders.get_unknown_gen(leaf) {
                visit(collider);
            }
        });
    }
}

/// What has happened since the last step.
#[derive(Default, Clone)]
pub struct Unstepped {
    /// New and moved colliders. Rapier's own tree learns of them only in a step, and queries
    /// must see them at once.
    pub placed: BoundsIndex,
    pub added: Vec<ColliderHandle>,
    /// The user data of removed colliders, whose contacts the next step will end.
    pub removed: BTreeMap<(u32, u32), u128>,
    pub reshaped: Vec<RigidBodyHandle>,
    /// The bodies that have gained or lost a joint, or at whose joints a mass has changed.
    pub rejoined: Vec<RigidBodyHandle>,
    pub forced: Vec<RigidBodyHandle>,
    /// The bodies that have more solver iterations, for the next step alone.
    pub landed: Vec<RigidBodyHandle>,
    /// Disabled colliders that keep the slots of removed ones; see `colliders::keep_slot`.
    pub slot_keepers: Vec<ColliderHandle>,
}

impl Unstepped {
    pub fn place(&mut self, handle: ColliderHandle, collider: &Collider) {
        self.placed.set(handle, collider.compute_aabb());
    }

    pub fn clear(&mut self) {
        self.placed.clear();
        self.added.clear();
        self.removed.clear();
        self.forced.clear();
        self.landed.clear();
    }
}

pub fn handle_of(body: u64) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(body as u32, (body >> 32) as u32)
}

/// For bodies that exist.
pub fn sort_and_dedup(bodies: &mut Vec<RigidBodyHandle>) {
    bodies.sort_unstable_by_key(|handle| handle.into_raw_parts().0);
    bodies.dedup();
}

pub fn velocity_of(body: &RigidBody) -> Velocity {
    Velocity {
        linear: body.linvel().into(),
        angular: body.angvel().into(),
    }
}

pub extern "C" fn create() -> Box<World> {
    let mut world = Box::<World>::default();
    world.physics.narrow_phase = NarrowPhase::with_query_dispatcher(Dispatcher);
    world.physics.integration_parameters.max_ccd_substeps = 0; // See continuous.rs.
    world
}

pub extern "C" fn clone(world: &World) -> Box<World> {
    let physics = &world.physics;
    Box::new(World {
        physics: PhysicsWorld {
            gravity: physics.gravity,
            integration_parameters: physics.integration_parameters,
            islands: physics.islands.clone(),
            broad_phase: physics.broad_phase.clone(),
            narrow_phase: physics.narrow_phase.clone(),
            bodies: physics.bodies.clone(),
            colliders: physics.colliders.clone(),
            impulse_joints: physics.impulse_joints.clone(),
            ..PhysicsWorld::default()
        },
        unstepped: world.unstepped.clone(),
        shapes: world.shapes.clone(),
        tracks: world.tracks.clone(),
        awake: world.awake.clone(),
        ground: world.ground,
        motors: world.motors.clone(),
        continuous_count: world.continuous_count,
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
    let (index, generation) = world.insert_body(body).into_raw_parts();
    let body = u64::from(index) | (u64::from(generation) << 32);
    configure(world, body, settings);
    body
}

pub extern "C" fn remove_body(world: &mut World, id: u64) {
    let body = &world.physics.bodies[handle_of(id)];
    for &collider in body.colliders() {
        let data = world.physics.colliders[collider].user_data;
        world
            .unstepped
            .removed
            .insert(collider.into_raw_parts(), data);
    }
    world.continuous_count -= u32::from(body.is_ccd_enabled());
    let collider_count = body.colliders().len();
    world.physics.remove_body(handle_of(id));
    for _ in 0..collider_count {
        colliders::keep_slot(world);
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
    world.continuous_count -= u32::from(body.is_ccd_enabled());
    world.continuous_count += u32::from(settings.continuous);
    body.enable_ccd(settings.continuous);
    let sleep = match settings.can_sleep {
        true => RigidBodyActivation::active(),
        false => RigidBodyActivation::cannot_sleep(),
    };
    body.activation_mut().normalized_linear_threshold = sleep.normalized_linear_threshold;
    body.activation_mut().angular_threshold = sleep.angular_threshold;
    body.user_data =
        Owner::unpack(body.user_data).pack() | (u128::from(settings.mass.to_bits()) << 64);
    world.track_mut(handle_of(id)).mass_offset = settings.mass_offset.into();
    colliders::mark_stale(world, handle_of(id));
}

/// Moves a body, and leaves its track as it is.
pub fn place_body(world: &mut World, handle: RigidBodyHandle, pose: &Pose) {
    let body = &mut world.physics.bodies[handle];
    body.set_position(*pose, true);
    for &handle in body.colliders() {
        let collider = &mut world.physics.colliders[handle];
        let relative = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
        collider.set_position(*pose * *relative);
        world.unstepped.place(handle, collider);
    }
}

pub extern "C" fn set_pose(world: &mut World, id: u64, pose: &PoseDef) {
    let pose = Pose::from(*pose);
    place_body(world, handle_of(id), &pose);
    world.track_mut(handle_of(id)).pose = pose;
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
    colliders::refresh(world, handle_of(id));
    let body = &mut world.physics.bodies[handle_of(id)];
    match point {
        Some(&point) => body.apply_impulse_at_point((*linear).into(), point.into(), true),
        None => body.apply_impulse((*linear).into(), true),
    }
    body.apply_torque_impulse((*angular).into(), true);
    *result = velocity_of(body);
}
