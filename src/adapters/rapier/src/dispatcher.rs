//! The queries that Rapier makes of pairs of shapes during a step.

use crate::{locks, parts, seams};
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    self, ClosestPoints, ContactManifoldsWorkspace, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, Unsupported,
};
use rapier3d::prelude::*;

/// Whether Parry would use GJK between `shape` and a box that is far larger.
fn is_dwarfed_by_box(shape: &dyn Shape, other: &dyn Shape) -> bool {
    let Some(cuboid) = other.as_cuboid() else {
        return false;
    };
    let has_own_method = matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Cuboid);
    shape.is_convex()
        && !has_own_method
        && cuboid.half_extents.max_element() > 2.0 * shape.compute_local_aabb().extents().length()
}

/// GJK misses contacts with a floor that is far larger than what stands on it, so the box, which is
/// `shapes[large]`, is first cut down to the other shape's surroundings.
fn meet_large_box(
    pos12: &Pose,
    shapes: [&dyn Shape; 2],
    large: usize,
    prediction: f32,
    manifold: &mut ContactManifold,
) {
    let shift_points = |manifold: &mut ContactManifold, by: Vector| {
        for point in &mut manifold.points {
            *[&mut point.local_p1, &mut point.local_p2][large] += by;
        }
    };
    let bounds = shapes[1 - large].compute_aabb(&[*pos12, pos12.inverse()][large]);
    // GJK also fails on shapes that are exactly in line, so the region is lopsided.
    let spare = prediction + bounds.extents().max_element();
    let region = Aabb::new(
        bounds.mins - spare,
        bounds.maxs + spare * Vector::new(1.3, 1.7, 2.1),
    );
    let Some(kept) = shapes[large].compute_local_aabb().intersection(&region) else {
        manifold.clear();
        return;
    };
    let part = Cuboid::new(kept.half_extents());
    let centre = Pose::from_translation(kept.center());
    let (pos12, first, second): (_, &dyn Shape, &dyn Shape) = match large {
        0 => (centre.inv_mul(pos12), &part, shapes[1]),
        _ => (*pos12 * centre, shapes[0], &part),
    };
    shift_points(manifold, -kept.center());
    let _ = DefaultQueryDispatcher
        .contact_manifold_convex_convex(&pos12, first, second, None, None, prediction, manifold);
    shift_points(manifold, kept.center());
}

pub struct Dispatcher;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        locks::forget_wedged_impulses(manifolds);
        let parry = &DefaultQueryDispatcher;
        let field_and_mesh = match (first.as_heightfield(), second.as_heightfield()) {
            (Some(field), _) => second.as_trimesh().map(|mesh| (field, mesh, false)),
            (_, Some(field)) => first.as_trimesh().map(|mesh| (field, mesh, true)),
            _ => None,
        };
        // Parry can do this pair, but its dispatcher does not.
        if let Some((field, mesh, flipped)) = field_and_mesh {
            let there = if flipped { pos12.inverse() } else { *pos12 };
            let back = there.inverse();
            query::details::contact_manifolds_heightfield_composite_shape(
                parry, &there, &back, field, mesh, prediction, manifolds, workspace, flipped,
            );
            return Ok(());
        }
        if manifolds.is_empty() && first.is_convex() && second.is_convex() {
            manifolds.push(ContactManifold::new());
        }
        match manifolds.first_mut() {
            Some(manifold) if is_dwarfed_by_box(second, first) => {
                meet_large_box(pos12, [first, second], 0, prediction, manifold);
            }
            Some(manifold) if is_dwarfed_by_box(first, second) => {
                meet_large_box(pos12, [first, second], 1, prediction, manifold);
            }
            _ => parry.contact_manifolds(pos12, first, second, prediction, manifolds, workspace)?,
        }
        seams::mend(pos12, [first, second], prediction, manifolds);
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        _: f32,
        _: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Err(Unsupported)
    }
}

/// Of these a step uses only the first, for sensors.
impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        Ok(parts::intersect(pos12, first, second).into())
    }

    fn distance(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
    ) -> Result<ShapeDistance, Unsupported> {
        Err(Unsupported)
    }

    fn contact(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: f32,
    ) -> Result<Option<query::Contact>, Unsupported> {
        Err(Unsupported)
    }

    fn closest_points(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        Err(Unsupported)
    }

    fn cast_shapes(
        &self,
        _: &Pose,
        _: Vector,
        _: &dyn Shape,
        _: &dyn Shape,
        _: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Err(Unsupported)
    }

    fn cast_shapes_nonlinear(
        &self,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: f32,
        _: f32,
        _: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Err(Unsupported)
    }
}
