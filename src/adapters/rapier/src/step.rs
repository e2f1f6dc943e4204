//! One step, and the report of what it changed.

use crate::port::{Move, Owner, PoseDef, Step, Vec3};
use crate::touches::TouchLog;
use crate::world::{World, handle_of, velocity_of};
use crate::{colliders, continuous, joint, landing, locks};
use rapier3d::prelude::*;
use std::sync::Mutex;

fn move_of(body: &RigidBody, broken: bool) -> Move {
    Move {
        owner: Owner::unpack(body.user_data),
        pose: (*body.position()).into(),
        velocity: velocity_of(body),
        sleeping: body.is_sleeping(),
        broken,
    }
}

fn refresh_bodies(world: &mut World) {
    for body in core::mem::take(&mut world.unstepped.reshaped) {
        colliders::refresh(world, body);
    }
}

pub extern "C" fn sweep_from(world: &mut World, id: u64, from: &PoseDef) {
    refresh_bodies(world);
    world.track_mut(handle_of(id)).pose = (*from).into();
    let mut moved = continuous::sweep(world, &[handle_of(id)]).swept;
    moved.push(handle_of(id));
    for body in moved {
        world.track_mut(body).pose = *world.physics.bodies[body].position();
    }
}

/// Sweeps the bodies that the solver has moved, and lists where they end up.
fn finish_moves(world: &mut World, locked: &locks::Velocities) {
    world.moves.clear();
    let mut awake = core::mem::take(&mut world.awake);
    for &handle in &awake {
        if let Some(body) = world
            .physics
            .bodies
            .get(handle)
            .filter(|body| body.is_sleeping())
        {
            world.moves.push(move_of(body, false));
        }
    }
    awake.clear();
    awake.extend(world.physics.islands.active_bodies());
    locks::undo_throws(world, &awake, locked);
    let woken = continuous::sweep(world, &awake).woken;
    awake.extend(woken);
    let physics = &mut world.physics;
    for &handle in &awake {
        let body = &physics.bodies[handle];
        world.moves.push(move_of(body, false));
        if world.tracks[handle.into_raw_parts().0 as usize].follow(body) {
            physics.bodies[handle].wake_up(true);
        }
    }
    world.awake = awake;
    // Rapier resets and disables a body that went non-finite. The port keeps it simulating.
    for &handle in physics.physics_pipeline.quarantine().bodies() {
        if let Some(body) = physics.bodies.get_mut(handle) {
            body.set_enabled(true);
            world.moves.push(move_of(body, true));
        }
    }
}

pub extern "C" fn step(world: &mut World, gravity: &Vec3, seconds: f32, result: &mut Step) {
    let gravity = Vector::from(*gravity);
    if world.physics.gravity != gravity {
        world.physics.gravity = gravity;
        world.physics.wake_up_all(true);
    }
    world.physics.integration_parameters.dt = seconds;
    let locked = locks::choose_hooked_colliders(world);
    refresh_bodies(world);
    colliders::put_floors_last(world);
    landing::refresh_contacts(world);
    let held_awake = joint::prepare(world);
    world.touches.clear();
    let log = TouchLog {
        unstepped: &world.unstepped,
        touches: Mutex::new(&mut world.touches),
    };
    world.physics.step_with_events(&locks::Hooks, &log);

    joint::finish(world, held_awake);
    for &handle in &world.unstepped.forced {
        if let Some(body) = world.physics.bodies.get_mut(handle) {
            body.reset_forces(false);
            body.reset_torques(false);
        }
    }
    for &handle in &world.unstepped.landed {
        if let Some(body) = world.physics.bodies.get_mut(handle) {
            body.set_additional_pgs_iterations(0);
        }
    }
    for keeper in world.unstepped.slot_keepers.drain(..) {
        world.physics.remove_collider(keeper);
    }
    world.unstepped.clear();
    finish_moves(world, &locked);
    *result = Step {
        moves: world.moves.as_ptr(),
        touches: world.touches.as_ptr(),
        move_count: world.moves.len() as u32,
        touch_count: world.touches.len() as u32,
    };
}
