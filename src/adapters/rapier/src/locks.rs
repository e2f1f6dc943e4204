//! Keeps a wall from throwing a body whose locks hold it against that wall.
//!
//! Rapier pushes a body out of a contact by whatever axes it has left. If those are nearly at
//! right angles to the normal, a millimetre of overlap takes metres of travel. Such a contact is
//! made to push nothing, as is already so when the angle is exact.
//!
//! Rapier reuses no contacts of a collider that has a hook, so one has it only while in need.

use crate::world::World;
use rapier3d::prelude::*;

/// The squared sine of 3 degrees, at which a body would travel 19 times as far as it overlaps.
const LEAST_FREEDOM: f32 = 0.0027;
/// A gap that no body closes in a step. A contact that was removed would end the touch.
const OUT_OF_REACH: f32 = 1.0e3;

fn has_locked_travel(body: &RigidBody) -> bool {
    body.is_dynamic()
        && body
            .locked_axes()
            .intersects(LockedAxes::TRANSLATION_LOCKED)
}

/// How fast an impulse at a contact parts its bodies, as a share of what it would do to free ones
/// that it pushed at their centres.
struct Freedom {
    by_travel: f32,
    by_turning: f32,
}

fn freedom(bodies: &RigidBodySet, pair: &ContactManifoldData, point: Vector) -> Freedom {
    let handles = [pair.rigid_body1, pair.rigid_body2].into_iter().flatten();
    let found = handles.filter_map(|handle| bodies.get(handle));
    let (mut by_travel, mut by_turning, mut if_free) = (0.0, 0.0, 0.0);
    for body in found.filter(|body| body.is_dynamic()) {
        let mass = body.mass_properties();
        let torque = (point - mass.world_com).cross(pair.normal);
        by_travel += pair.normal.dot(mass.effective_inv_mass * pair.normal);
        by_turning += torque.dot(mass.effective_world_inv_inertia.mul_vec(torque));
        if_free += mass.local_mprops.inv_mass;
    }
    Freedom {
        by_travel: by_travel / if_free,
        by_turning: by_turning / if_free,
    }
}

pub struct Hooks;

impl PhysicsHooks for Hooks {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let bodies = context.bodies;
        let Some(rigid) = context.rigid_mut() else {
            return;
        };
        let is_wedged = rigid.solver_contacts.iter().all(|contact| {
            let freedom = freedom(bodies, &rigid.manifold.data, contact.anchor1);
            freedom.by_travel + freedom.by_turning < LEAST_FREEDOM
        });
        if is_wedged {
            *rigid.restitution = 0.0;
            for contact in rigid.solver_contacts.iter_mut() {
                contact.dist = OUT_OF_REACH;
            }
        }
    }
}

/// The points are those of an earlier step, which says too little of their leverage now to rely on.
fn may_be_wedged(physics: &PhysicsWorld, handle: ColliderHandle) -> bool {
    physics.narrow_phase.contact_pairs_with(handle).any(|pair| {
        let Some(first) = physics.colliders.get(pair.collider1) else {
            return false;
        };
        pair.manifolds().iter().any(|manifold| {
            let overlapping = manifold.points.iter().filter(|point| point.dist < 0.0);
            overlapping
                .map(|point| first.position() * point.local_p1)
                .map(|point| freedom(&physics.bodies, &manifold.data, point))
                .any(|it| it.by_travel < LEAST_FREEDOM && it.by_travel + it.by_turning > 0.0)
        })
    })
}

fn set_hook(colliders: &mut ColliderSet, handle: ColliderHandle, is_needed: bool) {
    let mut hooks = ActiveHooks::empty();
    hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, is_needed);
    if colliders[handle].active_hooks() != hooks {
        colliders[handle].set_active_hooks(hooks);
    }
}

/// To be called just before a step.
pub fn choose_hooked_colliders(world: &mut World) {
    let physics = &mut world.physics;
    for &handle in world.awake.iter().chain(&world.unstepped.reshaped) {
        let Some(body) = physics.bodies.get(handle) else {
            continue;
        };
        let is_locked = has_locked_travel(body);
        for &collider in body.colliders() {
            let is_needed = is_locked && may_be_wedged(physics, collider);
            set_hook(&mut physics.colliders, collider, is_needed);
        }
    }
    // A new collider has no contacts yet to judge by.
    for &handle in &world.unstepped.added {
        let body = physics.colliders.get(handle).and_then(Collider::parent);
        if body.is_some_and(|body| has_locked_travel(&physics.bodies[body])) {
            set_hook(&mut physics.colliders, handle, true);
        }
    }
}
