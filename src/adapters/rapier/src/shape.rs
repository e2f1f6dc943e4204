//! Port shapes as Rapier's.

use crate::port::{ColliderDef, ShapeDef, ShapeKind};
use rapier3d::parry::shape::{HeightFieldFlags, RoundCuboid, TriMeshFlags};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Calls `action` with the primitive shape, without allocating.
pub fn with_primitive<T>(shape: &ShapeDef, action: impl FnOnce(&dyn Shape) -> T) -> T {
    let half = Vector::from(shape.half);
    match shape.kind {
        ShapeKind::Box if shape.radius > 0.0 => action(&RoundCuboid {
            inner_shape: Cuboid::new(half),
            border_radius: shape.radius,
        }),
        ShapeKind::Box => action(&Cuboid::new(half)),
        ShapeKind::Capsule => action(&Capsule::new_y(half.y, shape.radius)),
        ShapeKind::Cylinder => action(&Cylinder::new(half.y, shape.radius)),
        ShapeKind::Cone => action(&Cone::new(half.y, shape.radius)),
        _ => action(&Ball::new(shape.radius)),
    }
}

/// The shape that stands in for points that have no hull, or for a mesh with no area.
fn box_around(points: &[Vector]) -> SharedShape {
    let bounds = Aabb::from_points(points.iter().copied());
    let half = bounds.half_extents().max(Vector::splat(1.0e-3));
    let (corners, triangles) = Aabb::from_half_extents(bounds.center(), half).to_trimesh();
    SharedShape::convex_mesh(corners, &triangles).unwrap_or_else(|| SharedShape::ball(1.0e-3))
}

fn height_field(shape: &ShapeDef) -> SharedShape {
    let points = shape.points();
    let columns = shape.columns as usize;
    let heights = Array2::from_fn(points.len() / columns, columns, |row, column| {
        points[row * columns + column].y
    });
    let size = (Vector::from(shape.half) * 2.0).with_y(1.0);
    SharedShape::heightfield_with_flags(heights, size, HeightFieldFlags::FIX_INTERNAL_EDGES)
}

/// Parry joins faces that meet at less than 1.5 degrees. A very smooth hull is left with none, and
/// would panic at its first contact, so it is made again from fewer points.
fn hull_around(points: &[Vector]) -> Option<SharedShape> {
    let hull = ConvexPolyhedron::from_convex_hull(points)?;
    if !hull.faces().is_empty() {
        return Some(SharedShape::new(hull));
    }
    let fewer: Vec<_> = hull.points().iter().step_by(3).copied().collect();
    hull_around(&fewer)
}

fn build(shape: &ShapeDef) -> SharedShape {
    let built = match shape.kind {
        ShapeKind::Hull => hull_around(&shape.points()),
        ShapeKind::Heights => Some(height_field(shape)),
        ShapeKind::Triangles => {
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
            SharedShape::trimesh_with_flags(shape.points(), shape.triangles(), flags).ok()
        }
        _ => Some(with_primitive(shape, |primitive| {
            SharedShape(primitive.clone_dyn().into())
        })),
    };
    built.unwrap_or_else(|| box_around(&shape.points()))
}

/// The shapes that have keys, for as long as a collider of this world or a clone uses them.
#[derive(Clone, Default)]
pub struct SharedShapes {
    by_key: BTreeMap<u64, Weak<dyn Shape>>,
    /// Unused entries are cleared out when there are this many.
    limit: usize,
}

impl SharedShapes {
    pub fn find_or_build(&mut self, def: &ShapeDef) -> SharedShape {
        if let Some(found) = self.by_key.get(&def.key).and_then(Weak::upgrade) {
            return SharedShape(found);
        }
        let built = build(def);
        if def.key != 0 {
            if self.by_key.len() >= self.limit {
                self.by_key.retain(|_, shape| shape.strong_count() > 0);
                self.limit = 2 * self.by_key.len() + 8;
            }
            self.by_key.insert(def.key, Arc::downgrade(&built.0));
        }
        built
    }
}

fn groups(layer: u32, mask: u32) -> InteractionGroups {
    InteractionGroups::new(
        Group::from_bits_retain(layer),
        Group::from_bits_retain(mask),
        InteractionTestMode::And,
    )
}

/// A massless collider. Mass is set on the rigid body.
pub fn collider(def: &ColliderDef, shape: SharedShape, user_data: u128) -> Collider {
    ColliderBuilder::new(shape)
        .position(def.pose.into())
        .density(0.0)
        .friction(def.friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(def.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(groups(def.layer, def.mask))
        .sensor(def.sensor)
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
        .user_data(user_data)
        .build()
}

/// How `mass` is spread over a body's solid colliders, in proportion to their volumes.
pub fn spread_mass<'a>(colliders: impl Iterator<Item = &'a Collider>, mass: f32) -> MassProperties {
    let mut spread: MassProperties = colliders
        .filter(|collider| !collider.is_sensor())
        .map(unit_density_mass)
        .sum();
    let inertia = spread.principal_inertia();
    let usable = inertia.is_finite() && inertia.min_element() > 0.0;
    if !usable || !spread.local_com.is_finite() || !spread.principal_inertia_local_frame.is_finite()
    {
        spread = MassProperties::from_ball(1.0, 0.5);
    }
    spread.set_mass(mass, true);
    spread
}

fn unit_density_mass(collider: &Collider) -> MassProperties {
    let shape = collider.shape();
    let pose = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
    if shape.is_convex() {
        return shape.mass_properties(1.0).transform_by(pose);
    }
    // A mesh need not enclose anything, so its bounding box gives its mass properties.
    let bounds = shape.compute_local_aabb();
    let half = bounds.half_extents().max(Vector::splat(1.0e-2));
    let centre = *pose * Pose::from_translation(bounds.center());
    MassProperties::from_cuboid(1.0, half).transform_by(&centre)
}
