//! The flat faces of convex shapes, and whether another shape keeps clear of them.

use rapier3d::prelude::*;

fn rolling_radius(shape: &dyn Shape) -> Option<f32> {
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Some(ball.radius),
        TypedShape::Capsule(capsule) => Some(capsule.radius),
        TypedShape::Cylinder(cylinder) => Some(cylinder.radius),
        TypedShape::Cone(cone) => Some(cone.radius),
        _ => None,
    }
}

/// How deep a shape may be in a face, and still count as resting on it.
///
/// The solver turns a contact point with its body, so a round shape that rolls sinks in further.
pub fn tolerance(shape: &dyn Shape) -> f32 {
    let thickness = shape.ccd_thickness();
    let depth = match rolling_radius(shape) {
        Some(radius) => (6.0e-3 + 0.025 * radius).min(0.03),
        None => (0.02 * thickness).clamp(1.0e-3, 4.0e-3),
    };
    depth.min(thickness / 10.0)
}

#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: Vector,
    offset: f32,
}

impl Plane {
    pub fn height(&self, point: Vector) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// The height of the shape's lowest point.
    pub fn clearance(&self, pose: &Pose, shape: &dyn SupportMap) -> f32 {
        self.height(shape.support_point(pose, -self.normal))
    }

    /// Whether no part of the shape is more than `tolerance` above the plane.
    pub fn covers(&self, pose: &Pose, shape: &dyn SupportMap, tolerance: f32) -> bool {
        self.height(shape.support_point(pose, self.normal)) <= tolerance
    }

    pub fn moved(&self, pose: &Pose) -> Plane {
        let normal = pose.rotation * self.normal;
        let offset = self.offset + normal.dot(pose.translation);
        Plane { normal, offset }
    }

    /// Adds the plane to a list, unless the list has one that is as good as the same.
    pub fn add_to(self, planes: &mut Vec<Plane>) {
        let is_same = |other: &Plane| {
            other.normal.dot(self.normal) > 0.999_999 && (other.offset - self.offset).abs() < 1.0e-4
        };
        if !planes.iter().any(is_same) {
            planes.push(self);
        }
    }
}

/// Visits the plane of each flat face. A triangle has two.
pub fn each_face(shape: &dyn Shape, mut visit: impl FnMut(Plane)) {
    let mut face = |normal: Vector, offset: f32| visit(Plane { normal, offset });
    let mut box_faces = |half: Vector| {
        for axis in [Vector::X, Vector::Y, Vector::Z] {
            face(axis, half.dot(axis));
            face(-axis, half.dot(axis));
        }
    };
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => box_faces(cuboid.half_extents),
        TypedShape::RoundCuboid(round) => {
            box_faces(round.inner_shape.half_extents + round.border_radius);
        }
        TypedShape::Cylinder(cylinder) => {
            face(Vector::Y, cylinder.half_height);
            face(Vector::NEG_Y, cylinder.half_height);
        }
        TypedShape::Cone(cone) => face(Vector::NEG_Y, cone.half_height),
        TypedShape::Triangle(triangle) => {
            if let Some(normal) = triangle.normal() {
                face(normal, normal.dot(triangle.a));
                face(-normal, -normal.dot(triangle.a));
            }
        }
        TypedShape::ConvexPolyhedron(hull) => {
            for side in hull.faces() {
                let corner = hull.vertices_adj_to_face()[side.first_vertex_or_edge as usize];
                face(side.normal, side.normal.dot(hull.points()[corner as usize]));
            }
        }
        _ => {}
    }
}
