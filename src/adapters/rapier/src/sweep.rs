//! A cast of one convex shape against another.

use crate::parts::{self, Beam};
use crate::planes::each_face;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::*;

/// A shape cast's hit: distance, point and normal.
pub type Meeting = (f32, Vector, Vector);

/// Shapes this close count as touching.
const TOUCHING: f32 = 2.0e-3;
const MAX_ADVANCES: usize = 16;

/// The first of the meetings that `meet` finds with the parts of `target`. It is given each part's
/// pose, the part, and the reach that is left.
pub fn first_along(
    target: &dyn Shape,
    beam: &Beam,
    reach: f32,
    meet: &dyn Fn(&Pose, &dyn Shape, f32) -> Option<Meeting>,
) -> Option<Meeting> {
    let mut nearest = None;
    let mut left = reach;
    parts::each_along(target, beam, reach, &mut |pose, part| {
        if let Some(meeting) = meet(pose, part, left) {
            (left, nearest) = (meeting.0, Some(meeting));
        }
        left
    });
    nearest
}

/// Has `meet` work with `origin` moved to zero, where GJK is most precise.
fn centred_on(
    origin: Vector,
    pose: &Pose,
    meet: impl FnOnce(&Pose) -> Option<Meeting>,
) -> Option<Meeting> {
    let (distance, point, normal) =
        meet(&Pose::from_parts(pose.translation - origin, pose.rotation))?;
    Some((distance, point + origin, normal))
}

/// A moving shape.
pub struct Sweep<'a> {
    pub shape: &'a dyn Shape,
    pub rotation: Rotation,
    pub direction: Vector,
    pub skip_leaving: bool,
}

impl Sweep<'_> {
    fn pose_at(&self, distance: f32) -> Pose {
        Pose::from_parts(self.direction * distance, self.rotation)
    }

    /// The first meeting with any part of `target`, all in the target's space.
    pub fn meet_first(&self, origin: Vector, target: &dyn Shape, reach: f32) -> Option<Meeting> {
        first_along(target, &self.beam(origin), reach, &|pose, part, reach| {
            centred_on(origin, pose, |pose| self.meet(pose, part, reach))
        })
    }

    pub fn beam(&self, origin: Vector) -> Beam {
        let bounds = self
            .shape
            .compute_aabb(&Pose::from_parts(origin, self.rotation));
        Beam {
            ray: Ray::new(bounds.center(), self.direction),
            half: bounds.half_extents() + 1.0e-3,
        }
    }

    /// The meeting with one part, with a point and a normal that are exact enough to measure a
    /// depth by.
    pub fn meet_closely(
        &self,
        origin: Vector,
        pose: &Pose,
        part: &dyn Shape,
        reach: f32,
    ) -> Option<Meeting> {
        centred_on(origin, pose, |pose| {
            Some(self.refine(pose, part, self.meet(pose, part, reach)?))
        })
    }

    fn refine(&self, pose: &Pose, part: &dyn Shape, meeting: Meeting) -> Meeting {
        const STAND_OFF: f32 = 0.01;
        let (distance, mut point, mut normal) = meeting;
        // GJK's closest points are sound only for shapes that are apart.
        let mut apart = self.pose_at(distance);
        apart.translation += normal * STAND_OFF;
        if let Ok(Some(nearest)) = query::contact(pose, part, &apart, self.shape, 3.0 * STAND_OFF) {
            (point, normal) = (nearest.point1, nearest.normal1);
        }
        let found = normal;
        let mut best = 0.995;
        each_face(part, |plane| {
            let plane = plane.moved(pose);
            if plane.normal.dot(found) > best {
                best = plane.normal.dot(found);
                normal = plane.normal;
                point -= normal * plane.height(point);
            }
        });
        (distance, point, normal)
    }

    fn meet(&self, pose: &Pose, part: &dyn Shape, reach: f32) -> Option<Meeting> {
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            target_distance: 0.0,
            stop_at_penetration: !self.skip_leaving,
            compute_impact_geometry_on_penetration: true,
        };
        let start = self.pose_at(0.0);
        let hit = query::cast_shapes(
            pose,
            Vector::ZERO,
            part,
            &start,
            self.direction,
            self.shape,
            options,
        )
        .ok()??;
        let claimed = (
            hit.time_of_impact,
            *pose * hit.witness1,
            pose.rotation * hit.normal1,
        );
        self.confirm(pose, part, claimed, reach)
    }

    /// GJK sometimes stops short, and reports a hit on an edge that the shape passes well clear
    /// of; a character then catches on a flat floor. So the gap at each hit is measured, and
    /// the shape moves on by conservative advancement until it touches.
    fn confirm(
        &self,
        pose: &Pose,
        part: &dyn Shape,
        mut meeting: Meeting,
        reach: f32,
    ) -> Option<Meeting> {
        for _ in 0..MAX_ADVANCES {
            let there = self.pose_at(meeting.0);
            let gap = query::distance(pose, part, &there, self.shape)
                .ok()?
                .distance;
            if gap <= TOUCHING {
                break;
            }
            let nearest = query::contact(pose, part, &there, self.shape, 2.0 * gap).ok()??;
            let closing = -nearest.normal1.dot(self.direction);
            if closing * (reach - meeting.0) <= gap {
                return None;
            }
            meeting = (meeting.0 + gap / closing, nearest.point1, nearest.normal1);
        }
        Some(meeting)
    }
}
