//! Casts and overlaps.

use crate::parts::{self, Beam};
use crate::port::{Hit, Owner, Query, ShapeKind, collider_index};
use crate::shape::with_primitive;
use crate::sweep::{Meeting, Sweep};
use crate::world::World;
use core::cell::Cell;
use core::ffi::c_void;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query;
use rapier3d::prelude::*;

fn passes(physics: &PhysicsWorld, query: &Query, collider: &Collider) -> bool {
    let groups = collider.collision_groups();
    let is_dynamic = |body: RigidBodyHandle| physics.bodies[body].is_dynamic();
    !query.ignore.contains(&Owner::unpack(collider.user_data))
        && (query.sensors || !collider.is_sensor())
        && groups.memberships.bits() & query.mask != 0
        && (query.layer == 0 || groups.filter.bits() & query.layer != 0)
        && !(query.skip_dynamic && collider.parent().is_some_and(is_dynamic))
}

/// Visits, once each, the colliders that pass the query's filter and whose bounds are `near`.
fn each_candidate(
    world: &World,
    query: &Query,
    near: &dyn Fn(&Aabb) -> bool,
    visit: &mut dyn FnMut(&Collider),
) {
    world.each_collider(&near, |collider| {
        if passes(&world.physics, query, collider) {
            visit(collider);
        }
    });
}

fn meet_ray(collider: &Collider, ray: &Ray, reach: f32) -> Option<Meeting> {
    let (distance, normal) = parts::cast_ray(collider.position(), collider.shape(), ray, reach)?;
    Some((distance, ray.point_at(distance), normal))
}

fn meet_shape(
    collider: &Collider,
    query: &Query,
    shape: &dyn Shape,
    reach: f32,
) -> Option<Meeting> {
    let space = collider.position();
    let start = space.inv_mul(&query.pose.into());
    let sweep = Sweep {
        shape,
        rotation: start.rotation,
        direction: space.rotation.inverse() * Vector::from(query.direction),
        skip_leaving: query.skip_leaving,
    };
    let (distance, point, normal) = sweep.meet_first(start.translation, collider.shape(), reach)?;
    Some((distance, *space * point, space.rotation * normal))
}

fn hit_on(collider: &Collider, (distance, point, normal): Meeting) -> Option<Hit> {
    (distance.is_finite() && point.is_finite() && normal.is_finite()).then(|| Hit {
        owner: Owner::unpack(collider.user_data),
        collider: collider_index(collider.user_data),
        point: point.into(),
        normal: normal.into(),
        distance,
    })
}

pub extern "C" fn cast(world: &World, query: &Query, result: &mut Hit) -> bool {
    let pose = Pose::from(query.pose);
    let ray = Ray::new(pose.translation, query.direction.into());
    let reach = Cell::new(query.distance);
    let mut found = false;
    with_primitive(&query.shape, |shape| {
        let half = shape.compute_aabb(&pose).half_extents() + Vector::splat(1.0e-3);
        let beam = Beam { ray, half };
        let near = |bounds: &Aabb| beam.entry(bounds, reach.get()).is_some();
        each_candidate(world, query, &near, &mut |collider| {
            let meeting = match query.shape.kind {
                ShapeKind::Point => meet_ray(collider, &ray, reach.get()),
                _ => meet_shape(collider, query, shape, reach.get()),
            };
            if let Some(hit) = meeting.and_then(|meeting| hit_on(collider, meeting)) {
                reach.set(hit.distance);
                *result = hit;
                found = true;
            }
        });
    });
    found
}

pub extern "C" fn overlap(
    world: &World,
    query: &Query,
    report: extern "C" fn(*mut c_void, &Hit),
    context: *mut c_void,
) {
    let start = Pose::from(query.pose);
    let centred = Pose::from_parts(Vector::ZERO, start.rotation);
    with_primitive(&query.shape, |shape| {
        let region = shape.compute_aabb(&start).loosened(query.distance);
        let near = |bounds: &Aabb| bounds.intersects(&region);
        each_candidate(world, query, &near, &mut |collider| {
            let mut deepest: Option<Meeting> = None;
            // Clipping gives a box extra faces. The margin keeps depenetration from choosing one.
            let kept = region.loosened(region.extents().max_element());
            let region = if collider.shape().as_cuboid().is_some() {
                kept
            } else {
                region
            };
            let mut space = *collider.position();
            let region = region.transform_by(&space.inverse());
            space.translation -= start.translation;
            parts::each_within(collider.shape(), &region, &mut |pose, part| {
                if let Ok(Some(contact)) =
                    query::contact(&(space * *pose), part, &centred, shape, query.distance)
                    && deepest.is_none_or(|meeting| contact.dist < meeting.0)
                {
                    deepest = Some((
                        contact.dist,
                        contact.point1 + start.translation,
                        contact.normal1,
                    ));
                }
            });
            if let Some(hit) = deepest.and_then(|meeting| hit_on(collider, meeting)) {
                report(context, &hit);
            }
        });
    });
}
