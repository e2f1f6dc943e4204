//! What one collider met of another, in passing it during a step.

use crate::parts;
use crate::planes::{Plane, each_face, tolerance};
use crate::sweep::{Meeting, Sweep, first_along};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;

/// Rapier makes speculative contacts between shapes that are this close.
pub const MARGIN: f32 = 0.02;
/// A body that ends a step this near to a surface, and would meet it in the next, has landed.
pub const LANDING_GAP: f32 = 1.5 * MARGIN;

/// A convex collider's motion, in the space of an obstacle that may be moving too.
pub struct Passage<'a> {
    pub mover: &'a Collider,
    pub obstacle: &'a Collider,
    pub start: Pose,
    pub end: Pose,
}

/// What becomes of a mover that meets something.
#[derive(Clone, Copy, PartialEq)]
pub enum Response {
    /// As `Slide`, and one that is about to land is brought to the surface too. A gap would cost a
    /// bounce some of its energy.
    Land,
    /// It keeps its motion along the surface, unless that would take it off.
    Slide,
    Stop,
}

pub struct Impact {
    /// As a share of the step.
    pub time: f32,
    /// Where the mover's body belongs, and the obstacle's normal, in world space.
    pub pose: Pose,
    pub normal: Vector,
    pub bounces: bool,
}

impl Passage<'_> {
    fn thickness(&self) -> f32 {
        self.mover.shape().ccd_thickness()
    }

    /// The planes of the obstacle's faces that the mover is clear of from start to end. It cannot
    /// have met what lies behind one of those, and so is never stopped by a seam.
    fn planes_kept_clear(&self, shape: &dyn SupportMap, may_land: bool) -> Vec<Plane> {
        let limit = -tolerance(self.mover.shape());
        let mut next = self.end;
        next.translation += self.end.translation - self.start.translation;
        let region = self.mover.shape().compute_swept_aabb(&self.start, &next);
        let mut planes = Vec::new();
        let obstacle = self.obstacle.shape();
        parts::each_within(obstacle, &region.loosened(MARGIN), &mut |pose, part| {
            each_face(part, |plane| {
                const ENOUGH: usize = 16;
                let plane = plane.moved(pose);
                let (before, after) = (
                    plane.clearance(&self.start, shape),
                    plane.clearance(&self.end, shape),
                );
                let is_landing = may_land && before > MARGIN && after < LANDING_GAP;
                if before.min(after) >= limit && !is_landing && planes.len() < ENOUGH {
                    plane.add_to(&mut planes);
                }
            });
        });
        planes
    }

    fn bounces(&self) -> bool {
        self.mover.restitution() > 0.0 || self.obstacle.restitution() > 0.0
    }

    /// The first meeting within `reach` of the start, with the parts that `skip` leaves.
    fn cast(&self, reach: f32, skip: &dyn Fn(&Pose, &dyn Shape) -> bool) -> Option<Meeting> {
        let shape = self.mover.shape();
        let direction = (self.end.translation - self.start.translation).try_normalize()?;
        let sweep = Sweep {
            shape,
            rotation: self.start.rotation,
            direction,
            skip_leaving: true,
        };
        let beam = sweep.beam(self.start.translation);
        first_along(self.obstacle.shape(), &beam, reach, &|pose, part, reach| {
            if skip(pose, part) {
                return None;
            }
            // The solver already had a contact that was this near, and a body that tips over it only
            // seems to go in. It is enough that the body's middle does not.
            let is_news = |meeting: &Meeting| -meeting.0 * direction.dot(meeting.2) >= MARGIN;
            sweep
                .meet_closely(self.start.translation, pose, part, reach)
                .filter(is_news)
                .or_else(|| self.meet_middle(&beam.ray, pose, part, reach))
        })
    }

    /// Where the mover's middle, going along `ray`, comes as close to the part as it may.
    fn meet_middle(&self, ray: &Ray, pose: &Pose, part: &dyn Shape, reach: f32) -> Option<Meeting> {
        let closest = self.thickness() / 4.0;
        let (distance, normal) = parts::cast_ray(pose, part, ray, reach + closest)?;
        (distance > 0.0).then(|| {
            (
                (distance - closest).max(0.0),
                ray.point_at(distance),
                normal,
            )
        })
    }

    fn touches(&self, pose: &Pose) -> bool {
        parts::intersect(pose, self.obstacle.shape(), self.mover.shape())
    }

    /// When the mover entered a sensor that it was in at neither end of the step.
    pub fn crossing(&self) -> Option<f32> {
        let length = self.start.translation.distance(self.end.translation);
        if length < self.thickness() / 2.0 || self.touches(&self.start) || self.touches(&self.end) {
            return None;
        }
        let sweep = Sweep {
            shape: self.mover.shape(),
            rotation: self.start.rotation,
            direction: (self.end.translation - self.start.translation) / length,
            skip_leaving: false,
        };
        let meeting = sweep.meet_first(self.start.translation, self.obstacle.shape(), length)?;
        Some(meeting.0 / length)
    }

    pub fn impact(&self, response: Response) -> Option<Impact> {
        let shape = self.mover.shape().as_support_map()?;
        let may_land = response == Response::Land;
        let planes = self.planes_kept_clear(shape, may_land);
        let thickness = self.thickness();
        let tolerance = tolerance(self.mover.shape());
        let motion = self.end.translation - self.start.translation;
        let length = motion.length();
        let is_hidden = |pose: &Pose, part: &dyn Shape| {
            let covers = |part| planes.iter().any(|it| it.covers(pose, part, tolerance));
            part.as_support_map().is_some_and(covers)
        };
        let reach = if may_land { 2.0 * length } else { length };
        let (distance, point, normal) = self.cast(reach, &is_hidden)?;
        let depth = (point - shape.support_point(&self.end, -normal)).dot(normal);
        let rest_depth = (tolerance / 16.0).min(2.0e-4);
        let least_depth = if may_land {
            -LANDING_GAP
        } else {
            2.0 * rest_depth
        };
        if depth < least_depth {
            return None;
        }

        let slid =
            |depth: f32| Pose::from_parts(self.end.translation + normal * depth, self.end.rotation);
        let stays_on = || self.touches(&slid(depth - 4.0 * tolerance));
        let placed = if response != Response::Stop && (depth < thickness / 2.0 || stays_on()) {
            slid(depth - rest_depth)
        } else {
            let met = self.start.translation + motion * (distance / length).min(1.0);
            Pose::from_parts(met, self.start.rotation)
        };
        Some(Impact {
            time: distance / length,
            pose: self.body_pose(&placed)?,
            normal: self.obstacle.position().rotation * normal,
            bounces: self.bounces(),
        })
    }

    /// Where the mover's body is in the world, when the mover has that pose.
    fn body_pose(&self, mover: &Pose) -> Option<Pose> {
        let relative = self.mover.position_wrt_parent()?;
        let mut pose = *self.obstacle.position() * *mover * relative.inverse();
        pose.rotation = pose.rotation.normalize();
        pose.is_finite().then_some(pose)
    }
}
