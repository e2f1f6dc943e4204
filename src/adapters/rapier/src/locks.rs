//! Keeps a wall from throwing a body whose locks hold it against that wall.
//!
//! Rapier pushes a body out of a contact by whatever axes it has left. If those are nearly at
//! right angles to the normal, a millimetre of overlap takes metres of travel. Such a contact is
//! made to push nothing, as is already so when the angle is exact.
//!
//! Rapier reuses no contacts of a collider that has a hook, so one has it only while in need.
//! A contact that arises within a step finds no hook, and what it did is undone afterwards.

use crate::world::World;
use rapier3d::prelude::*;

/// The squared sine of 3 degrees, at which a body would travel 19 times as far as it overlaps.
const LEAST_FREEDOM: f32 = 0.0027;
/// A gap that no body closes in a step. A contact that was removed would end the touch.
const OUT_OF_REACH: f32 = 1.0e3;
/// The `user_data` of a manifold that the hook has found wedged.
const WEDGED: u32 = 1;
/// A body counts as thrown if a step takes it this far from where its velocity was leading.
const LEAST_THROW: f32 = 0.02;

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

impl Freedom {
    fn total(&self) -> f32 {
        self.by_travel + self.by_turning
    }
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
            freedom.total() < LEAST_FREEDOM
        });
        if is_wedged {
            *rigid.user_data = WEDGED;
            *rigid.restitution = 0.0;
            for contact in rigid.solver_contacts.iter_mut() {
                contact.dist = OUT_OF_REACH;
            }
        }
    }
}

/// Rapier starts each step from the impulses of the last. Those of a throw are so vast that they
/// would throw the body again.
pub fn forget_wedged_impulses(manifolds: &mut [ContactManifold]) {
    for manifold in manifolds {
        if core::mem::take(&mut manifold.data.user_data) == WEDGED {
            for point in &mut manifold.points {
                point.data = ContactData::default();
            }
        }
    }
}

/// Whether a point that leaves its bodies next to no travel passes the test. The points are those of
/// an earlier step, which says too little of their leverage now to rely on.
fn has_tight_point(
    physics: &PhysicsWorld,
    handle: ColliderHandle,
    test: fn(&Contact, &Freedom) -> bool,
) -> bool {
    physics.narrow_phase.contact_pairs_with(handle).any(|pair| {
        let Some(first) = physics.colliders.get(pair.collider1) else {
            return false;
        };
        pair.manifolds().iter().any(|manifold| {
            let mut overlapping = manifold.points.iter().filter(|point| point.dist < 0.0);
            overlapping.any(|point| {
                let place = first.position() * point.local_p1;
                let freedom = freedom(&physics.bodies, &manifold.data, place);
                freedom.by_travel < LEAST_FREEDOM && test(point, &freedom)
            })
        })
    })
}

fn has_pushed(point: &Contact, freedom: &Freedom) -> bool {
    freedom.total() < LEAST_FREEDOM && point.data.warmstart_impulse != 0.0
}

fn may_push(point: &Contact, freedom: &Freedom) -> bool {
    freedom.total() > 0.0 || has_pushed(point, freedom)
}

fn set_hook(colliders: &mut ColliderSet, handle: ColliderHandle, is_needed: bool) {
    let mut hooks = ActiveHooks::empty();
    hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, is_needed);
    if colliders[handle].active_hooks() != hooks {
        colliders[handle].set_active_hooks(hooks);
    }
}

/// The velocities that the awake bodies with locks had before a step.
pub struct Velocities(Vec<(RigidBodyHandle, Vector)>);

/// To be called just before a step.
pub fn choose_hooked_colliders(world: &mut World) -> Velocities {
    let physics = &mut world.physics;
    let mut velocities = Vec::new();
    for &handle in world.awake.iter().chain(&world.unstepped.reshaped) {
        let Some(body) = physics.bodies.get(handle) else {
            continue;
        };
        let is_locked = has_locked_travel(body);
        if is_locked {
            velocities.push((handle, body.linvel()));
        }
        for &collider in body.colliders() {
            let is_needed = is_locked && has_tight_point(physics, collider, may_push);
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
    Velocities(velocities)
}

/// Under the hook, only an impulse that is left over from a throw can throw.
fn could_be_thrown(physics: &PhysicsWorld, handle: ColliderHandle) -> bool {
    if physics.colliders[handle].active_hooks().is_empty() {
        has_tight_point(physics, handle, may_push)
    } else {
        has_tight_point(physics, handle, has_pushed)
    }
}

/// Gives each thrown body the place and velocity that it had. To be called just after a step.
pub fn undo_throws(world: &mut World, moved: &[RigidBodyHandle], before: &Velocities) {
    let seconds = world.physics.integration_parameters.dt;
    for &handle in moved {
        let body = &world.physics.bodies[handle];
        let was_wedged = |&collider| could_be_thrown(&world.physics, collider);
        if !has_locked_travel(body) || !body.colliders().iter().any(was_wedged) {
            continue;
        }
        let start = world.track(handle).pose.translation;
        let found = before.0.iter().find(|(other, _)| *other == handle);
        let velocity = found.map_or(Vector::ZERO, |&(_, velocity)| velocity);
        let stray = body.translation().distance(start + velocity * seconds);
        let next_stray = body.linvel().distance(velocity) * seconds;
        if stray.max(next_stray) > LEAST_THROW {
            let body = &mut world.physics.bodies[handle];
            body.set_translation(start, true);
            body.set_linvel(velocity, true);
        }
    }
}
