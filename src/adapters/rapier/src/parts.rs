//! A collider's shape as convex parts, in its own space.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher, RayCast};
use rapier3d::prelude::*;

/// Is given a part and its pose.
pub type Visit<'a> = dyn FnMut(&Pose, &dyn Shape) + 'a;

/// Visits each part that reaches into `region`.
///
/// GJK loses precision, and even whole hits, on large coordinates. So a triangle is moved to its
/// own first corner, and a large box is cut down to the region.
pub fn each_within(shape: &dyn Shape, region: &Aabb, visit: &mut Visit) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            if let Some(part) = cuboid.local_aabb().intersection(&region.loosened(0.25)) {
                let centre = Pose::from_translation(part.center());
                visit(&centre, &Cuboid::new(part.half_extents()));
            }
        }
        TypedShape::TriMesh(mesh) => {
            for index in mesh.bvh().intersect_aabb(region) {
                visit_triangle(&mesh.triangle(index), visit);
            }
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(region, &mut |_, part| visit_triangle(part, visit));
        }
        _ => visit(&Pose::IDENTITY, shape),
    }
}

fn visit_triangle(triangle: &Triangle, visit: &mut Visit) {
    let Triangle { a, b, c } = *triangle;
    visit(
        &Pose::from_translation(a),
        &Triangle::new(Vector::ZERO, b - a, c - a),
    );
}

/// A box that moves along a ray.
pub struct Beam {
    pub ray: Ray,
    pub half: Vector,
}

impl Beam {
    /// How far the box goes before it meets `bounds`, if that is within `reach`.
    pub fn entry(&self, bounds: &Aabb, reach: f32) -> Option<f32> {
        let grown = Aabb::new(bounds.mins - self.half, bounds.maxs + self.half);
        grown.cast_local_ray(&self.ray, reach, true)
    }

    fn bounds(&self, from: f32, to: f32) -> Aabb {
        let (start, end) = (self.ray.point_at(from), self.ray.point_at(to));
        Aabb::new(start.min(end) - self.half, start.max(end) + self.half)
    }
}

/// Visits the parts that a beam may meet within `reach`, the nearer ones first. `visit` returns
/// the reach that is left, so the cost follows the distance to the first hit.
pub fn each_along(
    shape: &dyn Shape,
    beam: &Beam,
    mut reach: f32,
    visit: &mut dyn FnMut(&Pose, &dyn Shape) -> f32,
) {
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => {
            let visit = core::cell::RefCell::new(visit);
            mesh.bvh().find_best(
                reach,
                |node, reach| beam.entry(&node.aabb(), reach).unwrap_or(f32::MAX),
                |index, mut reach| {
                    visit_triangle(&mesh.triangle(index), &mut |pose, part| {
                        reach = visit.borrow_mut()(pose, part);
                    });
                    Some(reach)
                },
            );
        }
        TypedShape::HeightField(field) => {
            let bounds = field.root_aabb();
            let Some(mut from) = beam.entry(bounds, reach) else {
                return;
            };
            // Each stretch crosses about two cells, however steep the beam is.
            let width = field
                .cell_width()
                .max(field.cell_height())
                .max(beam.half.max_element());
            let stride = 2.0 * width / beam.ray.dir.with_y(0.0).length().max(1.0e-9);
            for _ in 0..=field.nrows() + field.ncols() + 2 {
                let stretch = beam.bounds(from, reach.min(from + stride));
                if !stretch.intersects(bounds) {
                    return;
                }
                each_within(shape, &stretch, &mut |pose, part| reach = visit(pose, part));
                from += stride;
                if from > reach {
                    return;
                }
            }
        }
        _ => each_within(shape, &beam.bounds(0.0, reach), &mut |pose, part| {
            visit(pose, part);
        }),
    }
}

/// Whether two shapes overlap. `pos12` is the second's pose in the space of the first.
pub fn intersect(pos12: &Pose, first: &dyn Shape, second: &dyn Shape) -> bool {
    if first.is_convex() && second.is_convex() {
        let result = DefaultQueryDispatcher.intersection_test(pos12, first, second);
        return result.is_ok_and(|result| result.intersecting);
    }
    if first.is_convex() {
        return intersect(&pos12.inverse(), second, first);
    }
    let mut found = false;
    each_within(first, &second.compute_aabb(pos12), &mut |pose, part| {
        found = found || intersect(&pose.inv_mul(pos12), part, second);
    });
    found
}

/// A triangle is taken to be a hair wider than it is, so that no ray slips between two.
fn cast_at_triangle(triangle: &Triangle, ray: &Ray, reach: f32) -> Option<(f32, Vector)> {
    const OVERLAP: f32 = 1.0e-4;
    let (along, across) = (triangle.b - triangle.a, triangle.c - triangle.a);
    let normal = along.cross(across);
    let facing = -normal.dot(ray.dir);
    let from_corner = ray.origin - triangle.a;
    let distance = from_corner.dot(normal) / facing;
    // The hit is measured in the triangle's plane, where its numbers are small.
    let point = from_corner + ray.dir * distance;
    let u = point.cross(across).dot(normal) / normal.length_squared();
    let v = along.cross(point).dot(normal) / normal.length_squared();
    let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
    (is_inside && (0.0..=reach).contains(&distance))
        .then(|| (distance, normal.normalize() * facing.signum()))
}

/// How far a ray goes before it meets a shape at `pose`, and the normal there.
pub fn cast_ray(pose: &Pose, shape: &dyn Shape, ray: &Ray, reach: f32) -> Option<(f32, Vector)> {
    let ray = ray.inverse_transform_by(pose);
    let mut nearest = None;
    if let Some(triangle) = shape.as_triangle() {
        nearest = cast_at_triangle(triangle, &ray, reach);
    } else if shape.is_convex() {
        let hit = shape.cast_local_ray_and_get_normal(&ray, reach, true)?;
        nearest = Some((hit.time_of_impact, hit.normal));
    } else {
        let half = Vector::splat(1.0e-3);
        let mut left = reach;
        each_along(shape, &Beam { ray, half }, reach, &mut |pose, part| {
            if let Some(hit) = cast_ray(pose, part, &ray, left) {
                (left, nearest) = (hit.0, Some(hit));
            }
            left
        });
    }
    nearest.map(|(distance, normal)| (distance, pose.rotation * normal))
}
