//! Continuous collision detection: keeps fast bodies from passing through things, or deep into them.
//!
//! It takes the place of Rapier's own, which stops a body at every seam and ignores the motion of
//! what it hits. After a step, each fast dynamic body is cast along its path, as each obstacle saw
//! that path, and is put back against the first that it met. Its velocity stays, so the solver
//! meets the contact in the next step.

use crate::bounds::BoundsIndex;
use crate::impact::{Impact, LANDING_GAP, MARGIN, Passage, Response};
use crate::joint;
use crate::port::Touch;
use crate::world::{self, World};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;

/// A body that has been moved is cast again, until it meets nothing. These are the response in each
/// round, and whether fixed colliders alone count: they have the last word on a body that is caught.
const ROUNDS: [(Response, bool); 4] = [
    (Response::Land, false),
    (Response::Slide, false),
    (Response::Stop, false),
    (Response::Stop, true),
];
/// With too few, the solver throws up a body that lands on several colliders at once.
const LANDING_ITERATIONS: usize = 6;

fn travel(world: &World, handle: RigidBodyHandle) -> (f32, f32) {
    world
        .track(handle)
        .travel(world.physics.bodies[handle].position())
}

/// Motion below this is left to the solver's speculative contacts.
fn safe_travel(world: &World, handle: RigidBodyHandle) -> f32 {
    MARGIN.min(world.track(handle).thickness / 2.0)
}

fn start_of(world: &World, collider: &Collider) -> Pose {
    match (collider.parent(), collider.position_wrt_parent()) {
        (Some(body), Some(relative)) => world.track(body).pose * *relative,
        _ => *collider.position(),
    }
}

fn swept_bounds(world: &World, collider: &Collider) -> Aabb {
    let (start, end) = (start_of(world, collider), collider.position());
    collider
        .shape()
        .compute_swept_aabb(&start, end)
        .loosened(LANDING_GAP)
}

/// Whether `body` is the one to be moved, when its path crosses that of `other`.
fn gives_way(world: &World, body: RigidBodyHandle, other: RigidBodyHandle) -> bool {
    let (own, theirs) = (&world.physics.bodies[body], &world.physics.bodies[other]);
    if body == other || !own.is_dynamic() {
        return false;
    }
    if !theirs.is_dynamic() {
        return true;
    }
    let rank = |handle: RigidBodyHandle, body: &RigidBody| {
        (
            body.mass(),
            -travel(world, handle).0,
            handle.into_raw_parts(),
        )
    };
    (own.is_ccd_enabled() || theirs.is_ccd_enabled()) && rank(body, own) < rank(other, theirs)
}

/// The bodies that may have run into others: their colliders, by the space that each swept.
#[derive(Default)]
struct Strikers(BoundsIndex);

impl Strikers {
    /// Adds a body, and lists those in its path that would give way.
    fn add(&mut self, world: &World, body: RigidBodyHandle, struck: &mut Vec<RigidBodyHandle>) {
        let bulge = travel(world, body).1 / 8.0; // Of an arc beyond its chord.
        for &handle in world.physics.bodies[body].colliders() {
            let bounds = swept_bounds(world, &world.physics.colliders[handle]).loosened(bulge);
            self.0.set(handle, bounds);
            world.each_collider(&|node| node.intersects(&bounds), |collider| {
                struck.extend(collider.parent().filter(|&it| gives_way(world, it, body)));
            });
        }
    }

    /// Visits each pair of one of the body's colliders and one that it may have met.
    fn each_passage(&self, world: &World, body: RigidBodyHandle, visit: &mut dyn FnMut(&Passage)) {
        let colliders = &world.physics.colliders;
        for &handle in world.physics.bodies[body].colliders() {
            let mover = &colliders[handle];
            if !mover.shape().is_convex() {
                continue;
            }
            let mut consider = |obstacle: &Collider| {
                let can_meet = |other| {
                    gives_way(world, body, other)
                        && !joint::pass_through(&world.physics, body, other)
                };
                if obstacle.parent().is_some_and(can_meet)
                    && mover.collision_groups().test(obstacle.collision_groups())
                {
                    visit(&Passage {
                        mover,
                        obstacle,
                        start: start_of(world, obstacle).inv_mul(&start_of(world, mover)),
                        end: obstacle.position().inv_mul(mover.position()),
                    });
                }
            };
            let bounds = swept_bounds(world, mover);
            let near = |node: &Aabb| node.intersects(&bounds);
            let mut consider_slot = |slot| {
                if let Some((obstacle, _)) = colliders.get_unknown_gen(slot) {
                    consider(obstacle);
                }
            };
            world.each_leaf(&near, |slot| {
                if !self.0.contains(slot) {
                    consider_slot(slot);
                }
            });
            self.0.each(&near, consider_slot);
        }
    }
}

/// Moving a body back along gravity changes its energy, and so would a bounce at the solver's
/// velocity, which is that of half a substep ago. This makes up for both.
fn keep_energy(world: &mut World, handle: RigidBodyHandle, normal: Vector, shift: Vector) {
    let parameters = &world.physics.integration_parameters;
    let substep = parameters.dt / parameters.num_solver_iterations as f32;
    let body = &mut world.physics.bodies[handle];
    let pull = world.physics.gravity.dot(normal) * body.gravity_scale();
    let speed = -body.linvel().dot(normal);
    let squared = speed * speed + 2.0 * pull * shift.dot(normal);
    if speed > 0.0 && squared > 0.0 {
        let at_surface = squared.sqrt() - pull * substep;
        body.set_linvel(body.linvel() + normal * (speed - at_surface), true);
    }
}

fn put_back(world: &mut World, handle: RigidBodyHandle, impact: &Impact) {
    let body = &world.physics.bodies[handle];
    let free_axes = body
        .mass_properties()
        .effective_inv_mass
        .cmpgt(Vector::ZERO);
    let shift = Vector::select(
        free_axes,
        impact.pose.translation - body.translation(),
        Vector::ZERO,
    );
    let rotation = match body.locked_axes().intersects(LockedAxes::ROTATION_LOCKED) {
        true => *body.rotation(),
        false => impact.pose.rotation,
    };
    let pose = Pose::from_parts(body.translation() + shift, rotation);
    world::place_body(world, handle, &pose);
}

fn is_fixed(world: &World, collider: &Collider) -> bool {
    collider
        .parent()
        .is_some_and(|body| world.physics.bodies[body].is_fixed())
}

/// Whether no other dynamic body is near. All that touch share their iterations, and in a pile
/// those would cost more than they are worth.
fn is_alone(world: &World, body: RigidBodyHandle) -> bool {
    let physics = &world.physics;
    let is_company = |other: RigidBodyHandle| other != body && physics.bodies[other].is_dynamic();
    let mut is_alone = true;
    for &collider in physics.bodies[body].colliders() {
        let bounds = physics.colliders[collider].compute_aabb().loosened(MARGIN);
        world.each_collider(&|node| node.intersects(&bounds), |near| {
            is_alone &= !near.parent().is_some_and(is_company);
        });
    }
    is_alone
}

fn resolve(world: &mut World, strikers: &Strikers, body: RigidBodyHandle) {
    let solved = world.physics.bodies[body].translation();
    let mut bounce = None;
    let mut has_landed = false;
    let mut crossings = Vec::new();
    for (response, fixed_alone) in ROUNDS {
        let mut first: Option<Impact> = None;
        crossings.clear();
        strikers.each_passage(world, body, &mut |passage| {
            let (mover, obstacle) = (passage.mover, passage.obstacle);
            if mover.is_sensor() || obstacle.is_sensor() {
                let touch = |time| (time, Touch::between(mover.user_data, obstacle.user_data));
                crossings.extend(passage.crossing().map(touch));
            } else if (!fixed_alone || is_fixed(world, obstacle))
                && let Some(impact) = passage.impact(response)
                && first.as_ref().is_none_or(|first| impact.time < first.time)
            {
                first = Some(impact);
            }
        });
        let Some(impact) = first else {
            break;
        };
        put_back(world, body, &impact);
        has_landed = true;
        bounce = impact.bounces.then_some(impact.normal);
        crossings.retain(|crossing| crossing.0 < impact.time);
    }
    if has_landed && is_alone(world, body) {
        world.physics.bodies[body].set_additional_pgs_iterations(LANDING_ITERATIONS);
        world.unstepped.landed.push(body);
    }
    if let Some(normal) = bounce {
        let shift = world.physics.bodies[body].translation() - solved;
        keep_energy(world, body, normal, shift);
    }
    // The narrow phase sees only where a step ends, and so misses a sensor that lay between.
    for (_, touch) in crossings {
        for began in [true, false] {
            world.touches.push(Touch {
                began,
                sensor: true,
                ..touch
            });
        }
    }
}

/// The bounds that Rapier's tree has for the colliders of fixed and kinematic bodies, unless there
/// are more than `most` of those.
fn scenery_bounds(world: &World, most: usize) -> Option<Vec<Aabb>> {
    let tree = world.physics.query_pipeline().bvh;
    let mut bounds = Vec::new();
    for (_, body) in world.physics.bodies.iter().filter(|it| !it.1.is_dynamic()) {
        for collider in body.colliders() {
            if bounds.len() == most {
                return None;
            }
            let leaf = tree.leaf_node(collider.into_raw_parts().0);
            bounds.extend(leaf.map(|leaf| leaf.aabb()));
        }
    }
    Some(bounds)
}

/// With no `continuous` body, movers can meet only the scenery. In a crowd, a search of the tree
/// would find little but the crowd, so this first drops the movers that are far from all scenery.
fn drop_movers_in_the_open(world: &World, movers: &mut Vec<RigidBodyHandle>) {
    const CROWD: usize = 64;
    const MOST_SCENERY: usize = 32;
    let is_crowd = movers.len() >= CROWD.max(world.physics.bodies.len() / 16);
    if !is_crowd || world.continuous_count > 0 || !world.unstepped.placed.is_empty() {
        return;
    }
    let Some(scenery) = scenery_bounds(world, MOST_SCENERY) else {
        return;
    };
    movers.retain(|&body| {
        let track = world.track(body);
        let start = track.pose.translation;
        let end = world.physics.bodies[body].translation();
        let path = Aabb::new(start.min(end), start.max(end));
        let swept = path.loosened(track.reach + 2.0 * LANDING_GAP);
        scenery.iter().any(|bounds| bounds.intersects(&swept))
    });
}

pub struct Outcome {
    /// The bodies that may have been moved, and those of them that were asleep until then.
    pub swept: Vec<RigidBodyHandle>,
    pub woken: Vec<RigidBodyHandle>,
}

/// Deals with the motion of those bodies since their tracks were last updated.
pub fn sweep(world: &mut World, moved: &[RigidBodyHandle]) -> Outcome {
    let mut strikers = Strikers::default();
    let mut movers = Vec::new();
    for &handle in moved {
        let is_dynamic = world.physics.bodies[handle].is_dynamic();
        let (distance, swing) = travel(world, handle);
        let safe = safe_travel(world, handle);
        if is_dynamic && distance > safe {
            movers.push(handle);
        }
        // However slow a kinematic body is, it may be pressing another into the scenery.
        let strikes = match is_dynamic {
            true => world.continuous_count > 0 && distance + swing > safe,
            false => distance + swing > 0.0,
        };
        if strikes {
            strikers.add(world, handle, &mut movers);
        }
    }
    if strikers.0.is_empty() {
        drop_movers_in_the_open(world, &mut movers);
    } else {
        world::sort_and_dedup(&mut movers);
    }
    let mut woken = Vec::new();
    for &body in &movers {
        let was_asleep = world.physics.bodies[body].is_sleeping();
        resolve(world, &strikers, body);
        if was_asleep && !world.physics.bodies[body].is_sleeping() {
            woken.push(body);
        }
    }
    Outcome {
        swept: movers,
        woken,
    }
}
