//! Casts and overlaps.

use crate::port::{Hit, Owner, Query, ShapeKind};
use crate::shape::with_primitive;
use crate::sweep::{Meeting, Sweep};
use crate::world::World;
use core::cell::Cell;
use core::ffi::c_void;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, RayCast};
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
    let physics = &world.physics;
    let stepped = physics.query_pipeline().bvh;
    let fresh = &world.unstepped.tree;
    let leaves = stepped
        .leaves(|node| near(&node.aabb()))
        .filter(|&leaf| fresh.leaf_node(leaf).is_none())
        .chain(fresh.leaves(|node| near(&node.aabb())));
    for leaf in leaves {
        let Some((collider, _)) = physics.colliders.get_unknown_gen(leaf) else {
            continue;
        };
        if passes(physics, query, collider) {
            visit(collider);
        }
    }
}

/// Calls `action` with each convex part of the collider that reaches into `region`, with its pose
/// relative to `origin`.
///
/// GJK loses precision, and even whole hits, on large coordinates. So the work is moved to the
/// origin, and a large box is first cut down to the region.
fn each_part(
    collider: &Collider,
    region: &Aabb,
    origin: Vector,
    action: &mut dyn FnMut(&Pose, &dyn Shape),
) {
    let mut pose = *collider.position();
    let local = region.loosened(0.25).transform_by(&pose.inverse());
    pose.translation -= origin;
    if let Some(cuboid) = collider.shape().as_cuboid() {
        if let Some(part) = cuboid.local_aabb().intersection(&local) {
            let centre = pose * Pose::from_translation(part.center());
            action(&centre, &Cuboid::new(part.half_extents()));
        }
    } else if let Some(mesh) = collider.shape().as_trimesh() {
        for index in mesh.bvh().intersect_aabb(&local) {
            action(&Pose::IDENTITY, &mesh.triangle(index).transformed(&pose));
        }
    } else {
        action(&pose, collider.shape());
    }
}

fn meet_ray(collider: &Collider, ray: &Ray, reach: f32) -> Option<Meeting> {
    let shape = collider.shape();
    let hit = shape.cast_ray_and_get_normal(collider.position(), ray, reach, true)?;
    Some((
        hit.time_of_impact,
        ray.point_at(hit.time_of_impact),
        hit.normal,
    ))
}

fn meet_shape(
    collider: &Collider,
    query: &Query,
    shape: &dyn Shape,
    reach: f32,
) -> Option<Meeting> {
    let start = Pose::from(query.pose);
    let direction = Vector::from(query.direction);
    let end = Pose::from_parts(start.translation + direction * reach, start.rotation);
    let swept = shape.compute_swept_aabb(&start, &end);
    let sweep = Sweep {
        shape,
        rotation: start.rotation,
        direction,
        skip_leaving: query.skip_leaving,
    };
    let mut nearest: Option<Meeting> = None;
    each_part(collider, &swept, start.translation, &mut |pose, part| {
        let reach = nearest.map_or(reach, |meeting| meeting.0);
        if let Some((distance, point, normal)) = sweep.meet(pose, part, reach) {
            nearest = Some((distance, point + start.translation, normal));
        }
    });
    nearest
}

fn hit_on(collider: &Collider, (distance, point, normal): Meeting) -> Option<Hit> {
    (distance.is_finite() && point.is_finite() && normal.is_finite()).then(|| Hit {
        owner: Owner::unpack(collider.user_data),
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
        let near = |bounds: &Aabb| {
            Aabb::new(bounds.mins - half, bounds.maxs + half)
                .intersects_local_ray(&ray, reach.get())
        };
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
            each_part(collider, &region, start.translation, &mut |pose, part| {
                if let Ok(Some(contact)) =
                    query::contact(pose, part, &centred, shape, query.distance)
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
