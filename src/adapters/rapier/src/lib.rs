//! Jounce's physics port on Rapier. `src/ports/physics.h` states the contract of each function.

#[cfg(target_arch = "wasm32")]
mod dropped;
mod joint;
mod maths;
mod port;
mod query;
mod shape;
mod step;
mod sweep;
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
    set_colliders: unsafe extern "C" fn(&mut World, u64, u32, *const ColliderDef, u32),
    set_pose: extern "C" fn(&mut World, u64, &PoseDef),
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
    set_colliders,
    set_pose: world::set_pose,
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
/// `colliders` points to `count` colliders, and each one's arrays are as long as it says.
unsafe extern "C" fn set_colliders(
    world: &mut World,
    body: u64,
    first: u32,
    colliders: *const ColliderDef,
    count: u32,
) {
    world::set_colliders(world, body, first, unsafe { items(colliders, count) });
}

#[unsafe(no_mangle)]
pub extern "C" fn jn_real_physics() -> &'static Port {
    &PORT
}
