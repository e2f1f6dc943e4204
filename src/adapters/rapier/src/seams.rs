//! Removes ghost collisions with the hidden faces and edges of flush colliders.
//!
//! A shape that slides over one tile meets the next tile's side or edge, and is stopped or thrown
//! up. But it is above the plane of that tile's top, so the top is all that it can truly meet.
//! Hence the rule: while a shape is clear of the plane of a face, a contact at the rim of that face
//! is turned to the face's normal if it is nearly there, and is otherwise dropped. The rule needs
//! no knowledge of neighbours, so it holds between any bodies, however they move.

use crate::planes::{Plane, each_face, tolerance};
use rapier3d::prelude::*;

/// The cosine of the greatest angle by which a contact is turned: 27 degrees.
const NEARLY_ALIGNED: f32 = 0.89;
const ALIGNED: f32 = 0.999_999_8;
/// Enough of a contact's tilt stays for a ball to roll off a real edge, and not balance there.
const TILT_KEPT: f32 = 0.02;

/// A manifold as one of its two shapes sees it. That one is the surface, and gives the space.
struct View<'a> {
    surface_is_first: bool,
    visitor: &'a dyn Shape,
    visitor_pose: &'a Pose,
    tolerance: f32,
    prediction: f32,
}

enum Verdict {
    Keep,
    TurnTo(Vector),
    Drop,
}

impl View<'_> {
    fn normal(&self, manifold: &ContactManifold) -> Vector {
        match self.surface_is_first {
            true => manifold.local_n1,
            false => manifold.local_n2,
        }
    }

    fn is_clear_of(&self, plane: &Plane) -> bool {
        let is_clear = |shape| plane.clearance(self.visitor_pose, shape) >= -self.tolerance;
        self.visitor.as_support_map().is_some_and(is_clear)
    }

    /// Whether every point that the solver might use lies in the plane. It is a quick first test.
    fn lies_in(&self, manifold: &ContactManifold, plane: &Plane) -> bool {
        manifold.points.iter().all(|point| {
            let on_surface = match self.surface_is_first {
                true => point.local_p1,
                false => point.local_p2,
            };
            point.dist > self.prediction || plane.height(on_surface) >= -2.0 * self.tolerance
        })
    }

    /// Takes one more plane into account: one that hides the surface, and that the visitor is clear of.
    fn weigh(&self, manifold: &ContactManifold, plane: &Plane, verdict: &mut Verdict) {
        let normal = self.normal(manifold);
        let alignment = plane.normal.dot(normal);
        *verdict = match *verdict {
            Verdict::Drop => return,
            _ if alignment < NEARLY_ALIGNED => Verdict::Drop,
            Verdict::TurnTo(best) if best.dot(normal) >= alignment => return,
            _ => Verdict::TurnTo(plane.normal),
        };
    }

    fn judge(&self, manifold: &ContactManifold, surface: &dyn Shape) -> Verdict {
        let mut verdict = Verdict::Keep;
        each_face(surface, |plane| {
            if self.lies_in(manifold, &plane) && self.is_clear_of(&plane) {
                self.weigh(manifold, &plane, &mut verdict);
            }
        });
        verdict
    }

    fn turn(&self, manifold: &mut ContactManifold, normal: Vector) {
        let old = self.normal(manifold);
        // Parry finds the line along which a cylinder lies only roughly, even at the right normal.
        let is_rough = matches!(
            self.visitor.shape_type(),
            ShapeType::Cylinder | ShapeType::Cone
        );
        if old.dot(normal) >= ALIGNED && !is_rough {
            return;
        }
        let normal = normal.lerp(old, TILT_KEPT).normalize();
        let to_visitor = self.visitor_pose.rotation.inverse();
        let (was_facing, facing) = (to_visitor * -old, to_visitor * -normal);
        for point in &mut manifold.points {
            let (on_surface, on_visitor) = match self.surface_is_first {
                true => (&mut point.local_p1, &mut point.local_p2),
                false => (&mut point.local_p2, &mut point.local_p1),
            };
            *on_visitor = roll_point(self.visitor, *on_visitor, was_facing, facing);
            *on_surface = *self.visitor_pose * *on_visitor - normal * point.dist;
        }
        (manifold.local_n1, manifold.local_n2) = match self.surface_is_first {
            true => (normal, facing),
            false => (facing, normal),
        };
    }
}

/// Moves a point over a curved surface, from where that faces one way to where it faces another.
fn roll_point(shape: &dyn Shape, point: Vector, from: Vector, to: Vector) -> Vector {
    let radius = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => ball.radius,
        TypedShape::Capsule(capsule) => capsule.radius,
        TypedShape::RoundCuboid(round) => round.border_radius,
        TypedShape::Cylinder(_) | TypedShape::Cone(_) if to.with_y(0.0).length() > 0.2 => {
            let outwards = to.with_y(0.0).normalize();
            return (outwards * point.with_y(0.0).length()).with_y(point.y);
        }
        _ => 0.0,
    };
    point + (to - from) * radius
}

/// Two shapes, and the pose of each in the space of the other.
struct Pair<'a> {
    shapes: [&'a dyn Shape; 2],
    poses: [Pose; 2],
    prediction: f32,
}

impl Pair<'_> {
    fn view_from(&self, surface: usize) -> View<'_> {
        let visitor = 1 - surface;
        View {
            surface_is_first: surface == 0,
            visitor: self.shapes[visitor],
            visitor_pose: &self.poses[visitor],
            tolerance: tolerance(self.shapes[visitor]),
            prediction: self.prediction,
        }
    }

    fn mend_convex(&self, manifold: &mut ContactManifold) {
        let views = [self.view_from(0), self.view_from(1)];
        let size = |side: usize| self.shapes[side].compute_local_aabb().extents().length();
        let verdicts = [0, 1].map(|side| views[side].judge(manifold, self.shapes[side]));
        match verdicts {
            [Verdict::Drop, _] | [_, Verdict::Drop] => manifold.clear(),
            // The larger shape is the likelier to be the floor.
            [Verdict::TurnTo(_), Verdict::TurnTo(normal)] if size(1) > size(0) => {
                views[1].turn(manifold, normal);
            }
            [Verdict::TurnTo(normal), _] => views[0].turn(manifold, normal),
            [_, Verdict::TurnTo(normal)] => views[1].turn(manifold, normal),
            _ => {}
        }
    }

    /// A mesh has a manifold for each triangle nearby, and any of those may hide another.
    fn mend_mesh(&self, mesh: usize, manifolds: &mut [ContactManifold]) {
        let view = self.view_from(mesh);
        let triangle_of = |manifold: &ContactManifold| {
            let id = [manifold.subshape1, manifold.subshape2][mesh];
            match self.shapes[mesh].as_typed_shape() {
                TypedShape::TriMesh(triangles) => Some(triangles.triangle(id)),
                TypedShape::HeightField(field) => field.triangle_at_id(id),
                _ => None,
            }
        };
        let mut planes = Vec::new();
        for triangle in manifolds.iter().filter_map(triangle_of) {
            each_face(&triangle, |plane| {
                if view.is_clear_of(&plane) {
                    plane.add_to(&mut planes);
                }
            });
        }
        for manifold in manifolds.iter_mut().filter(|it| !it.points.is_empty()) {
            let Some(triangle) = triangle_of(manifold) else {
                continue;
            };
            let mut verdict = Verdict::Keep;
            for plane in &planes {
                if plane.covers(&Pose::IDENTITY, &triangle, view.tolerance) {
                    view.weigh(manifold, plane, &mut verdict);
                }
            }
            match verdict {
                Verdict::Keep => {}
                Verdict::TurnTo(normal) => view.turn(manifold, normal),
                Verdict::Drop => manifold.clear(),
            }
        }
    }
}

/// Applies the rule to the manifolds that Parry has made for two shapes.
pub fn mend(
    pos12: &Pose,
    shapes: [&dyn Shape; 2],
    prediction: f32,
    manifolds: &mut [ContactManifold],
) {
    if manifolds.iter().all(|manifold| manifold.points.is_empty()) {
        return;
    }
    let pair = Pair {
        shapes,
        poses: [pos12.inverse(), *pos12],
        prediction,
    };
    match shapes.map(|shape| shape.is_convex()) {
        [true, true] => pair.mend_convex(&mut manifolds[0]),
        [false, true] => pair.mend_mesh(0, manifolds),
        [true, false] => pair.mend_mesh(1, manifolds),
        [false, false] => {}
    }
}
