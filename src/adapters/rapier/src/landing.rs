//! Keeps slow bodies from sinking into what they land on.
//!
//! Rapier looks again at two colliders that are more than `MARGIN` apart only once they have moved
//! by `MARGIN`. A body that comes nearer by a little less than that begins the next step almost at
//! the surface, with no contact, and ends it as much as 2 cm inside. Fast bodies are looked at in
//! every step. This makes Rapier look at a slow one in flight, in the step in which it would land.

use crate::impact::MARGIN;
use crate::world::World;
use crate::{joint, parts};
use rapier3d::prelude::*;

/// A body that moves less than this in a step cannot sink far enough to be seen.
const LEAST_TRAVEL: f32 = 1.0e-3;

/// Whether the collider touches nothing, and would enter something if it moved by `motion`.
fn is_about_to_land(physics: &PhysicsWorld, handle: ColliderHandle, motion: Vector) -> bool {
    let pairs = || physics.narrow_phase.contact_pairs_with(handle);
    if pairs().any(|pair| pair.has_any_active_contact()) {
        return false;
    }
    let own = &physics.colliders[handle];
    let mut end = *own.position();
    end.translation += motion;
    let would_enter = |other: &Collider| {
        let mut bodies = own.parent().into_iter().zip(other.parent());
        !bodies.any(|(own, other)| joint::pass_through(physics, own, other))
            && parts::intersect(&other.position().inv_mul(&end), other.shape(), own.shape())
    };
    pairs().any(|pair| {
        let other = [pair.collider1, pair.collider2][usize::from(pair.collider1 == handle)];
        physics.colliders.get(other).is_some_and(would_enter)
    })
}

/// To be called just before a step.
pub fn refresh_contacts(world: &mut World) {
    let physics = &mut world.physics;
    let seconds = physics.integration_parameters.dt;
    for &handle in &world.awake {
        let Some(body) = physics.bodies.get(handle).filter(|it| it.is_dynamic()) else {
            continue;
        };
        let motion = body.linvel() * seconds;
        if !(LEAST_TRAVEL..2.0 * MARGIN).contains(&motion.length()) {
            continue;
        }
        let motion = motion + physics.gravity * (body.gravity_scale() * seconds * seconds);
        for &handle in body.colliders() {
            if physics.colliders[handle].shape().is_convex()
                && is_about_to_land(physics, handle, motion)
            {
                // Rapier reuses no contacts of a collider whose shape has been set.
                let collider = &mut physics.colliders[handle];
                collider.set_shape(collider.shared_shape().clone());
            }
        }
    }
}
