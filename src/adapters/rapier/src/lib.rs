//! Jounce's physics port on Rapier. `src/ports/physics.h` states the contract of each function.

mod bounds;
mod colliders;
mod continuous;
mod dispatcher;
#[cfg(target_arch = "wasm32")]
mod dropped;
mod impact;
mod joint;
mod landing;
mod locks;
mod maths;
mod parts;
mod planes;
mod port;
mod query;
mod seams;
mod shape;
mod step;
mod sweep;
mod touches;
mod track;
mod world;

use core::ffi::c_void;
use port::{
    ColliderDef, Hit, JointDef, Owner, PoseDef, Query, Settings, Step, Vec3, Velocity, items,
};
use world::World;

/// Mirrors `jn_physics_port`.
#[repr(C)]
pub struct Port {
    create: extern "C" fn() -> Box<World>,
    clone: extern "C" fn(&World) -> Box<World>,
    destroy: extern "C" fn(Box<World>),
    add_body: extern "C" fn(&mut World, &Owner, &PoseDef, &Settings) -> u64,
    remove_body: extern "C" fn(&mut World, u64),
    configure: extern "C" fn(&mut World, u64, &Settings),
    set_collider: unsafe extern "C" fn(&mut World, u64, u32, *const ColliderDef, u32),
    remove_collider: extern "C" fn(&mut World, u64, u32),
    center_of_mass: extern "C" fn(&World, u64, &mut Vec3),
    set_pose: extern "C" fn(&mut World, u64, &PoseDef),
    sweep_from: extern "C" fn(&mut World, u64, &PoseDef),
    set_velocity: extern "C" fn(&mut World, u64, &Velocity),
    add_force: extern "C" fn(&mut World, u64, &Vec3, &Vec3),
    apply_impulse: extern "C" fn(&mut World, u64, &Vec3, &Vec3, Option<&Vec3>, &mut Velocity),
    step: extern "C" fn(&mut World, &Vec3, f32, &mut Step),
    cast: extern "C" fn(&World, &Query, &mut Hit) -> bool,
    overlap: extern "C" fn(&World, &Query, extern "C" fn(*mut c_void, &Hit), *mut c_void),
    add_joint: extern "C" fn(&mut World, u64, Option<&u64>, &JointDef) -> u64,
    remove_joint: extern "C" fn(&mut World, u64),
}

static PORT: Port = Port {
    create: world::create,
    clone: world::clone,
    destroy: world::destroy,
    add_body: world::add_body,
    remove_body: world::remove_body,
    configure: world::configure,
    set_collider,
    remove_collider: colliders::remove,
    center_of_mass: colliders::center_of_mass,
    set_pose: world::set_pose,
    sweep_from: step::sweep_from,
    set_velocity: world::set_velocity,
    add_force: world::add_force,
    apply_impulse: world::apply_impulse,
    step: step::step,
    cast: query::cast,
    overlap: query::overlap,
    add_joint: joint::add,
    remove_joint: joint::remove,
};

/// # Safety
/// `pieces` points to `count` colliders, and each one's arrays are as long as it says.
unsafe extern "C" fn set_collider(
    world: &mut World,
    body: u64,
    index: u32,
    pieces: *const ColliderDef,
    count: u32,
) {
    colliders::set(world, body, index, unsafe { items(pieces, count) });
}

#[unsafe(no_mangle)]
pub extern "C" fn jn_real_physics() -> &'static Port {
    &PORT
}
