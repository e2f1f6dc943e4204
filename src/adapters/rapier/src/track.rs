//! What the bridge remembers of each body's motion.

use rapier3d::prelude::*;

/// Rapier lets a body sleep after half a second below 10 cm/s, which stops what drifts, creeps or
/// is driven slowly. So a body must also stay within a millimetre, and a tenth of a degree, for
/// this many of those steps.
const STILL_STEPS: u32 = 24;
const STILL_DISTANCE: f32 = 1.0e-3;
const STILL_ANGLE: f32 = 2.0e-3;

#[derive(Clone, Copy)]
pub struct Track {
    /// Where the body was before the latest step.
    pub pose: Pose,
    /// Half the width of its thinnest collider, and how far its colliders reach from its origin.
    pub thickness: f32,
    pub reach: f32,
    /// From the middle of its colliders to its centre of mass.
    pub mass_offset: Vector,
    /// Its colliders or mass have changed, and it is listed in `Unstepped::reshaped`.
    pub is_stale: bool,
    slow_since: Pose,
    slow_steps: u32,
}

/// Twice the sine of half the angle between two rotations: for small angles, the angle.
fn chord(from: &Pose, to: &Pose) -> f32 {
    2.0 * (to.rotation * from.rotation.inverse()).xyz().length()
}

impl Track {
    pub fn new(pose: Pose) -> Track {
        Track {
            pose,
            thickness: f32::MAX,
            reach: 0.0,
            mass_offset: Vector::ZERO,
            is_stale: false,
            slow_since: pose,
            slow_steps: 0,
        }
    }

    /// How far the body's origin has moved to get there, and how much farther its turning has moved
    /// its rim.
    pub fn travel(&self, to: &Pose) -> (f32, f32) {
        let distance = self.pose.translation.distance(to.translation);
        (distance, chord(&self.pose, to) * self.reach)
    }

    /// Notes where a step left the body. Returns whether the body has to be kept from sleeping.
    pub fn follow(&mut self, body: &RigidBody) -> bool {
        self.pose = *body.position();
        if body.activation().time_since_can_sleep == 0.0 {
            self.slow_steps = 0;
            return false;
        }
        let is_due = self.slow_steps == STILL_STEPS;
        let has_moved = is_due
            && (self.slow_since.translation.distance(self.pose.translation) > STILL_DISTANCE
                || chord(&self.slow_since, &self.pose) > STILL_ANGLE);
        if is_due || self.slow_steps == 0 {
            self.slow_since = self.pose;
            self.slow_steps = 0;
        }
        self.slow_steps += 1;
        has_moved
    }
}
