//! A cast of one convex shape against another.

use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::*;

/// A shape cast's hit: distance, point and normal.
pub type Meeting = (f32, Vector, Vector);

/// Shapes this close count as touching.
const TOUCHING: f32 = 2.0e-3;
const MAX_ADVANCES: usize = 16;

/// A shape that starts at the origin.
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

    pub fn meet(&self, pose: &Pose, part: &dyn Shape, reach: f32) -> Option<Meeting> {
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
