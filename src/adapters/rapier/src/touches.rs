//! Rapier's collision events as the port's touches.

use crate::port::Touch;
use crate::world::Unstepped;
use rapier3d::prelude::*;
use std::sync::Mutex;

pub struct TouchLog<'a> {
    pub unstepped: &'a Unstepped,
    pub touches: Mutex<&'a mut Vec<Touch>>,
}

impl TouchLog<'_> {
    fn user_data(&self, colliders: &ColliderSet, handle: ColliderHandle) -> Option<u128> {
        match colliders.get(handle) {
            Some(collider) => Some(collider.user_data),
            None => self
                .unstepped
                .removed
                .get(&handle.into_raw_parts())
                .copied(),
        }
    }
}

/// The speed that the body gains at `point`, along `normal`, from a unit of impulse there.
fn inverse_mass_at(body: &RigidBody, point: Vector, normal: Vector) -> f32 {
    if !body.is_dynamic() {
        return 0.0;
    }
    let mass = body.mass_properties();
    let torque = (point - mass.world_com).cross(normal);
    let spin = mass.effective_world_inv_inertia.mul_vec(torque);
    normal.dot(mass.effective_inv_mass * normal) + torque.dot(spin)
}

/// Fills in how the pair met.
fn describe(
    touch: &mut Touch,
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    pair: &ContactPair,
) -> Option<()> {
    const LEVEL: f32 = 5.0e-3;
    let (manifold, deepest) = pair.find_deepest_contact()?;
    let first = colliders.get(pair.collider1)?;
    let second = colliders.get(pair.collider2)?;
    let part = manifold.subshape_pos1().unwrap_or(&Pose::IDENTITY);
    let pose = *first.position() * *part;
    let point = pose * deepest.local_p1;
    let normal = pose.rotation * manifold.local_n1;
    // A face that lands flat is pushed in the middle of where it touches.
    let (mut low, mut high) = (deepest.local_p1, deepest.local_p1);
    let points = pair
        .manifolds()
        .iter()
        .flat_map(|manifold| &manifold.points);
    for level in points.filter(|it| it.dist < deepest.dist + LEVEL) {
        (low, high) = (low.min(level.local_p1), high.max(level.local_p1));
    }
    let middle = pose * low.midpoint(high);
    let (one, other) = (bodies.get(first.parent()?)?, bodies.get(second.parent()?)?);
    let speed = (one.velocity_at_point(point) - other.velocity_at_point(point)).dot(normal);
    touch.point = point.into();
    touch.normal = normal.into();
    touch.speed = if speed > 0.0 { speed } else { 0.0 };
    touch.inverse_mass =
        inverse_mass_at(one, middle, normal) + inverse_mass_at(other, middle, normal);
    touch.bounce = first.restitution().max(second.restitution());
    Some(())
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
        let (Some(first), Some(second)) = (
            self.user_data(colliders, first),
            self.user_data(colliders, second),
        ) else {
            return;
        };
        let mut touch = Touch::between(first, second);
        touch.began = event.started();
        touch.sensor = event.sensor();
        if let Some(pair) = pair.filter(|_| event.started()) {
            describe(&mut touch, bodies, colliders, pair);
        }
        if let Ok(mut touches) = self.touches.lock() {
            touches.push(touch);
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
