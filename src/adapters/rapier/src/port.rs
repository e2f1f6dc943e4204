//! The structs of `src/ports/physics.h`, field for field.

use rapier3d::math::{Pose, Rotation, Vector};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Vec3([f32; 3]);

impl From<Vec3> for Vector {
    fn from(vector: Vec3) -> Self {
        Vector::from_array(vector.0)
    }
}

impl From<Vector> for Vec3 {
    fn from(vector: Vector) -> Self {
        Vec3(vector.to_array())
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct PoseDef {
    position: Vec3,
    rotation: [f32; 4],
}

impl From<PoseDef> for Pose {
    fn from(pose: PoseDef) -> Self {
        Pose::from_parts(pose.position.into(), Rotation::from_array(pose.rotation))
    }
}

impl From<Pose> for PoseDef {
    fn from(pose: Pose) -> Self {
        PoseDef {
            position: pose.translation.into(),
            rotation: pose.rotation.to_array(),
        }
    }
}

/// A `jn_object`, which bodies and colliders carry as their user data.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct Owner([u32; 2]);

impl Owner {
    pub fn pack(self) -> u128 {
        u128::from(self.0[0]) | (u128::from(self.0[1]) << 32)
    }

    pub fn unpack(data: u128) -> Self {
        Owner([data as u32, (data >> 32) as u32])
    }
}

/// A collider's user data is its owner, with its index on its body in the bits above.
pub fn with_collider_index(data: u128, index: u32) -> u128 {
    Owner::unpack(data).pack() | (u128::from(index) << 64)
}

pub fn collider_index(data: u128) -> u32 {
    (data >> 64) as u32
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
#[expect(dead_code, reason = "only C makes these values")]
pub enum ShapeKind {
    Point,
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    Hull,
    Triangles,
    Heights,
}

#[repr(C)]
pub struct ShapeDef {
    pub kind: ShapeKind,
    pub half: Vec3,
    pub radius: f32,
    pub scale: Vec3,
    pub columns: u32,
    point_count: u32,
    index_count: u32,
    stride: u32,
    pub key: u64,
    points: *const Vec3,
    indices: *const [u32; 3],
}

impl ShapeDef {
    pub fn points(&self) -> Vec<Vector> {
        // SAFETY: only C makes a ShapeDef, and the port requires its counts to be true.
        let point = |index: usize| unsafe { *self.points.byte_add(index * self.stride as usize) };
        (0..self.point_count as usize)
            .map(|index| Vector::from(point(index)) * Vector::from(self.scale))
            .collect()
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        // SAFETY: as for `points`.
        unsafe { items(self.indices, self.index_count / 3) }.to_vec()
    }
}

#[repr(C)]
pub struct ColliderDef {
    pub shape: ShapeDef,
    pub pose: PoseDef,
    pub friction: f32,
    pub bounce: f32,
    pub layer: u32,
    pub mask: u32,
    pub sensor: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes these values")]
pub enum Motion {
    Fixed,
    Kinematic,
    Dynamic,
}

#[repr(C)]
pub struct Settings {
    pub motion: Motion,
    pub mass: f32,
    pub mass_offset: Vec3,
    pub gravity_scale: f32,
    pub damping: f32,
    pub angular_damping: f32,
    pub locks: u32,
    pub continuous: bool,
    pub can_sleep: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes these values")]
pub enum JointKind {
    Weld,
    Hinge,
    Ball,
    Slider,
    Distance,
}

#[repr(C)]
pub struct JointDef {
    pub kind: JointKind,
    pub frame: PoseDef,
    pub base: PoseDef,
    pub min: f32,
    pub max: f32,
    pub target: f32,
    pub stiffness: f32,
    pub speed: f32,
    pub damping: f32,
    pub max_force: f32,
    pub limited: bool,
    pub collide: bool,
}

#[repr(C)]
pub struct Velocity {
    pub linear: Vec3,
    pub angular: Vec3,
}

#[repr(C)]
pub struct Move {
    pub owner: Owner,
    pub pose: PoseDef,
    pub velocity: Velocity,
    pub sleeping: bool,
    pub broken: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Touch {
    pub first: Owner,
    pub second: Owner,
    pub first_collider: u32,
    pub second_collider: u32,
    pub point: Vec3,
    pub normal: Vec3,
    pub speed: f32,
    pub inverse_mass: f32,
    pub bounce: f32,
    pub began: bool,
    pub sensor: bool,
}

impl Touch {
    /// The end of a touch between the colliders that have this user data.
    pub fn between(first: u128, second: u128) -> Touch {
        Touch {
            first: Owner::unpack(first),
            second: Owner::unpack(second),
            first_collider: collider_index(first),
            second_collider: collider_index(second),
            point: Vec3::default(),
            normal: Vec3::default(),
            speed: 0.0,
            inverse_mass: 0.0,
            bounce: 0.0,
            began: false,
            sensor: false,
        }
    }
}

#[repr(C)]
pub struct Step {
    pub moves: *const Move,
    pub touches: *const Touch,
    pub move_count: u32,
    pub touch_count: u32,
}

#[repr(C)]
pub struct Query {
    pub shape: ShapeDef,
    pub pose: PoseDef,
    pub direction: Vec3,
    pub distance: f32,
    pub ignore: [Owner; 2],
    pub layer: u32,
    pub mask: u32,
    pub sensors: bool,
    pub skip_dynamic: bool,
    pub skip_leaving: bool,
}

#[repr(C)]
pub struct Hit {
    pub owner: Owner,
    pub collider: u32,
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

/// A C array as a slice.
///
/// # Safety
/// Unless `count` is zero, `first` points to that many items.
pub unsafe fn items<'a, T>(first: *const T, count: u32) -> &'a [T] {
    if count == 0 {
        return &[];
    }
    unsafe { core::slice::from_raw_parts(first, count as usize) }
}
