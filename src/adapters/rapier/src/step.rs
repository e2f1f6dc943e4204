//! One step, and the report of what it changed.

use crate::joint;
use crate::port::{Move, Owner, Step, Touch, Vec3};
use crate::world::{Unstepped, World, velocity_of};
use rapier3d::prelude::*;
use std::sync::Mutex;

struct TouchLog<'a> {
    unstepped: &'a Unstepped,
    touches: Mutex<&'a mut Vec<Touch>>,
}

impl TouchLog<'_> {
    fn owner(&self, colliders: &ColliderSet, handle: ColliderHandle) -> Option<Owner> {
        match colliders.get(handle) {
            Some(collider) => Some(Owner::unpack(collider.user_data)),
            None => self
                .unstepped
                .removed
                .get(&handle.into_raw_parts())
                .copied(),
        }
    }
}

/// Where the pair touches, the normal from its first collider, and the speed of approach.
fn impact(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    pair: &ContactPair,
) -> Option<(Vector, Vector, f32)> {
    let (manifold, contact) = pair.find_deepest_contact()?;
    let first = colliders.get(pair.collider1)?;
    let second = colliders.get(pair.collider2)?;
    let part = manifold.subshape_pos1().unwrap_or(&Pose::IDENTITY);
    let pose = *first.position() * *part;
    let point = pose * contact.local_p1;
    let normal = pose.rotation * manifold.local_n1;
    let first_velocity = bodies.get(first.parent()?)?.velocity_at_point(point);
    let second_velocity = bodies.get(second.parent()?)?.velocity_at_point(point);
    let speed = (first_velocity - second_velocity).dot(normal);
    Some((point, normal, if speed > 0.0 { speed } else { 0.0 }))
}

impl EventHandler for TouchLog<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let (first, second) = match pair {
            Some(pair) => (pair.collider1, pair.collider2),
            None => (event.collider1(), event.collider2()),
        };
        let (Some(first), Some(second)) =
            (self.owner(colliders, first), self.owner(colliders, second))
        else {
            return;
        };
        let (point, normal, speed) = pair
            .filter(|_| event.started())
            .and_then(|pair| impact(bodies, colliders, pair))
            .unwrap_or_default();
        if let Ok(mut touches) = self.touches.lock() {
            touches.push(Touch {
                first,
                second,
                point: point.into(),
                normal: normal.into(),
                speed,
                began: event.started(),
                sensor: event.sensor(),
            });
        }
    }

    fn handle_contact_force_event(
        &self,
        _: Real,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: Real,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn move_of(body: &RigidBody, broken: bool) -> Move {
    Move {
        owner: Owner::unpack(body.user_data),
        pose: (*body.position()).into(),
        velocity: velocity_of(body),
        sleeping: body.is_sleeping(),
        broken,
    }
}

fn list_moves(world: &mut World) {
    let physics = &mut world.physics;
    world.moves.clear();
    for &handle in &world.awake {
        if let Some(body) = physics.bodies.get(handle).filter(|body| body.is_sleeping()) {
            world.moves.push(move_of(body, false));
        }
    }
    world.awake.clear();
    world.awake.extend(physics.islands.active_bodies());
    for &handle in &world.awake {
        world.moves.push(move_of(&physics.bodies[handle], false));
    }
    // Rapier resets and disables a body that went non-finite. The port keeps it simulating.
    for &handle in physics.physics_pipeline.quarantine().bodies() {
        if let Some(body) = physics.bodies.get_mut(handle) {
            body.set_enabled(true);
            world.moves.push(move_of(body, true));
        }
    }
}

pub extern "C" fn step(world: &mut World, gravity: &Vec3, seconds: f32, result: &mut Step) {
    let gravity = Vector::from(*gravity);
    if world.physics.gravity != gravity {
        world.physics.gravity = gravity;
        world.physics.wake_up_all(true);
    }
    world.physics.integration_parameters.dt = seconds;
    joint::forget_assembly(&mut world.physics.impulse_joints);
    world.touches.clear();
    let log = TouchLog {
        unstepped: &world.unstepped,
        touches: Mutex::new(&mut world.touches),
    };
    world.physics.step_with_events(&(), &log);

    for &handle in &world.unstepped.forced {
        if let Some(body) = world.physics.bodies.get_mut(handle) {
            body.reset_forces(false);
            body.reset_torques(false);
        }
    }
    for keeper in world.unstepped.slot_keepers.drain(..) {
        world.physics.remove_collider(keeper);
    }
    world.unstepped.clear();
    list_moves(world);
    *result = Step {
        moves: world.moves.as_ptr(),
        touches: world.touches.as_ptr(),
        move_count: world.moves.len() as u32,
        touch_count: world.touches.len() as u32,
    };
}
