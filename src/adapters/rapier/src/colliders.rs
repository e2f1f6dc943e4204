//! A body's colliders, and what follows from them: its mass properties and its size.

use crate::port::{ColliderDef, Owner, Vec3, collider_index, with_collider_index};
use crate::world::{World, handle_of};
use crate::{joint, shape};
use rapier3d::prelude::*;

/// A body's user data is its owner, with its mass in the bits above.
pub fn stated_mass(body: &RigidBody) -> f32 {
    f32::from_bits((body.user_data >> 64) as u32)
}

/// Keeps the slot of a collider that has just been removed from being used again before the next
/// step. If it were, Rapier's broad phase would hold on to the old collider's pairs for ever.
pub fn keep_slot(world: &mut World) {
    let keeper = ColliderBuilder::ball(1.0)
        .enabled(false)
        .collision_groups(InteractionGroups::none());
    let handle = world.physics.insert_collider(keeper, None);
    world.unstepped.slot_keepers.push(handle);
}

/// Removes the pieces of the body's collider `index`.
fn remove_pieces(world: &mut World, body: RigidBodyHandle, index: u32) {
    let colliders = &world.physics.colliders;
    let mut pieces = world.physics.bodies[body].colliders().to_vec();
    pieces.retain(|&piece| collider_index(colliders[piece].user_data) == index);
    for piece in pieces {
        if let Some(removed) = world.physics.remove_collider(piece) {
            let key = piece.into_raw_parts();
            world.unstepped.removed.insert(key, removed.user_data);
        }
        keep_slot(world);
    }
    mark_stale(world, body);
}

pub fn set(world: &mut World, id: u64, index: u32, pieces: &[ColliderDef]) {
    let body = handle_of(id);
    let owner = Owner::unpack(world.physics.bodies[body].user_data);
    remove_pieces(world, body, index);
    for def in pieces {
        let shape = world.shapes.find_or_build(&def.shape);
        let collider = shape::collider(def, shape, with_collider_index(owner.pack(), index));
        let added = world.physics.insert_collider(collider, Some(body));
        world
            .unstepped
            .place(added, &world.physics.colliders[added]);
        world.unstepped.added.push(added);
    }
}

pub extern "C" fn remove(world: &mut World, id: u64, index: u32) {
    remove_pieces(world, handle_of(id), index);
    for &piece in world.physics.bodies[handle_of(id)].colliders() {
        let data = world.physics.colliders[piece].user_data;
        if collider_index(data) > index {
            world.physics.colliders[piece].user_data =
                with_collider_index(data, collider_index(data) - 1);
        }
    }
}

/// Before Rapier adds a pair of colliders, it looks through all the pairs of the one in the lower
/// slot. For a crowd on a floor that was made first, that is quadratic. So when a step brings a
/// crowd, the new colliders that are far larger than the rest move to later slots.
pub fn put_floors_last(world: &mut World) {
    const CROWD: usize = 2048;
    const FAR_LARGER: f32 = 16.0;
    if world.unstepped.added.len() < CROWD {
        return;
    }
    let colliders = &world.physics.colliders;
    let (mut still, mut crowd, mut total_size) = (Vec::new(), 0, 0.0);
    for &handle in &world.unstepped.added {
        let Some(collider) = colliders.get(handle) else {
            continue;
        };
        let size = collider.shape().compute_local_aabb().extents().length();
        match collider.parent() {
            Some(body) if !world.physics.bodies[body].is_dynamic() => {
                still.push((handle, body, size));
            }
            _ => (crowd, total_size) = (crowd + 1, total_size + size),
        }
    }
    for (handle, body, size) in still {
        if crowd >= CROWD
            && size > FAR_LARGER * total_size / crowd as f32
            && let Some(floor) = world.physics.remove_collider(handle)
        {
            keep_slot(world);
            world.physics.insert_collider(floor, Some(body));
        }
    }
}

/// Puts off `refresh` until it is needed, so that changing many colliders costs it only once.
pub fn mark_stale(world: &mut World, body: RigidBodyHandle) {
    if !core::mem::replace(&mut world.track_mut(body).is_stale, true) {
        world.unstepped.reshaped.push(body);
    }
}

fn mass_properties(world: &World, handle: RigidBodyHandle) -> MassProperties {
    let body = &world.physics.bodies[handle];
    let attached = body
        .colliders()
        .iter()
        .map(|&it| &world.physics.colliders[it]);
    let mut spread = shape::spread_mass(attached, stated_mass(body));
    spread.local_com += world.track(handle).mass_offset;
    spread
}

pub fn refresh(world: &mut World, handle: RigidBodyHandle) {
    if !world.physics.bodies.contains(handle) || !world.track(handle).is_stale {
        return;
    }
    world.track_mut(handle).is_stale = false;
    joint::note_new_mass(world, handle);
    let body = &world.physics.bodies[handle];
    if body.is_fixed() {
        return;
    }
    let (mut thickness, mut reach) = (f32::MAX, 0.0f32);
    for collider in body
        .colliders()
        .iter()
        .map(|&it| &world.physics.colliders[it])
    {
        let relative = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
        let bounds = collider.shape().compute_aabb(relative);
        reach = reach.max(bounds.mins.abs().max(bounds.maxs.abs()).length());
        if collider.shape().is_convex() {
            thickness = thickness.min(collider.shape().ccd_thickness());
        }
    }
    // A kinematic body turns about its origin. With no mass at all, Rapier would choose a collider.
    let spread = match body.is_dynamic() {
        true => mass_properties(world, handle),
        false => MassProperties::from_ball(1.0, 0.5),
    };
    let track = world.track_mut(handle);
    (track.thickness, track.reach) = (thickness, reach);
    let body = &mut world.physics.bodies[handle];
    body.set_additional_mass_properties(spread, true);
    body.recompute_mass_properties_from_colliders(&world.physics.colliders);
    body.wake_up(true);
}

pub extern "C" fn center_of_mass(world: &World, id: u64, result: &mut Vec3) {
    let body = &world.physics.bodies[handle_of(id)];
    *result = match body.is_dynamic() && !world.track(handle_of(id)).is_stale {
        true => body.local_center_of_mass(),
        false => mass_properties(world, handle_of(id)).local_com,
    }
    .into();
}
