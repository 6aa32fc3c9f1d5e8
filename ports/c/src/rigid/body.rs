//! Adding, reading and removing bodies.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use lockball_core::math::{Gain, Quat, Scalar, Unit, Vec3};
use lockball_core::rigid::{Body, BodyDef, BodyKind, Scene, Shape};

use super::arguments::{OutList, kind_of, orientation_of};
use super::hull::LockballHull;
use super::id::{LockballBodyId, body_id, body_number};
use super::refusal::{Attempt, attempt, must_be};
use super::shape::LockballShapeDef;
use super::storage::{open, open_mut};
use crate::math::number::{LOCKBALL_GAIN_ONE, LOCKBALL_SCALAR_ONE, LockballGain, LockballScalar, LockballUnit};
use crate::math::rotation::LockballQuaternion;
use crate::math::vector::{LockballSpin, LockballVector};
use crate::memory::{Out, array, deref, write_out};
use crate::status::{LockballStatus, status};
use crate::text::LockballText;

/// The most shapes of one body.
pub const LOCKBALL_MAX_BODY_SHAPES: usize = 64;

/// What moves a body.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LockballBodyKind {
    /// Gravity, contacts, joints and forces.
    Dynamic = 0,
    /// The velocity and spin that it is given. It pushes and carries dynamic bodies, and nothing stops it.
    Kinematic = 1,
    /// Nothing.
    Fixed = 2,
}

/// A body to add to a scene. By default it is dynamic, and at rest at the origin.
#[repr(C)]
pub struct LockballBodyDef {
    /// What moves it.
    pub kind: MaybeUninit<LockballBodyKind>,
    /// In uu, within ±25,600.
    pub position: LockballVector,
    /// In the world.
    pub orientation: LockballQuaternion,
    /// Of its centre of mass, up to 10,000 uu/s.
    pub velocity: LockballVector,
    /// About the world's axes, up to 250 rad/s.
    pub spin: LockballSpin,
    /// From 0 to 4: 0.5 by default. A contact has the geometric mean of the two.
    pub friction: LockballGain,
    /// From 0, the default, to 1. A contact has the greater of the two.
    pub restitution: LockballUnit,
    /// A bit for each layer that it is in: 1 by default.
    pub layers: u16,
    /// A bit for each layer that it meets: all by default. Two things touch only if each meets a layer of the other.
    pub meets: u16,
    /// The mass of a cubic metre of its shapes: 1 by default.
    pub density: LockballScalar,
    /// From 0.0001 to 16,000, or 0 for what the density gives.
    pub mass: LockballScalar,
    /// In its own axes, in uu, if `has_centre_of_mass`.
    pub centre_of_mass: LockballVector,
    /// In uu, or zero for the inertia of its shapes. The moment about each of its axes is the mass times the square.
    pub radii_of_gyration: LockballVector,
    /// The rate at which it loses speed, from 0, the default, to 100 a second.
    pub damping: LockballGain,
    /// The same for its spin.
    pub spin_damping: LockballGain,
    /// How much of the scene's gravity it feels, from -3 to 3: 1 by default.
    pub gravity_scale: LockballGain,
    /// Whether `centre_of_mass` stands in for the middle of its shapes.
    pub has_centre_of_mass: bool,
    /// Whether it stops being simulated once it and all that it touches lie still: yes by default.
    pub can_sleep: bool,
}

/// A body in a scene.
#[repr(C)]
pub struct LockballBody {
    /// Its name.
    pub id: LockballBodyId,
    /// What moves it.
    pub kind: LockballBodyKind,
    /// Of the frame in which its shapes were given, in uu.
    pub position: LockballVector,
    /// Of that frame.
    pub orientation: LockballQuaternion,
    /// In the world, in uu.
    pub centre_of_mass: LockballVector,
    /// Of its centre of mass, in uu/s.
    pub velocity: LockballVector,
    /// About the world's axes, in rad/s.
    pub spin: LockballSpin,
    /// Zero unless it is dynamic.
    pub mass: LockballScalar,
    /// A bit for each layer that it is in.
    pub layers: u16,
    /// A bit for each layer that it meets.
    pub meets: u16,
    /// How many shapes it has.
    pub shape_count: u16,
    /// Whether it has lain still for so long that it is not simulated.
    pub is_asleep: bool,
}

impl LockballBodyDef {
    unsafe fn to_core<S>(&self, shapes: S) -> Attempt<BodyDef<S>> {
        use LockballBodyKind::*;
        let body = match unsafe { kind_of(self.kind, &[Dynamic, Kinematic, Fixed]) }? {
            Dynamic => BodyDef::dynamic(shapes),
            Kinematic => BodyDef::kinematic(shapes),
            Fixed => BodyDef::fixed(shapes),
        };
        let mut body = body
            .at(self.position.to_core())
            .turned(orientation_of(self.orientation, "orientation")?)
            .velocity(self.velocity.to_core())
            .spin(self.spin.to_core())
            .friction(Gain::from_bits(self.friction))
            .restitution(Unit::from_bits(self.restitution))
            .layers(self.layers)
            .meets(self.meets)
            .density(Scalar::from_bits(self.density))
            .damping(Gain::from_bits(self.damping))
            .spin_damping(Gain::from_bits(self.spin_damping))
            .gravity_scale(Gain::from_bits(self.gravity_scale))
            .can_sleep(self.can_sleep);
        if self.mass != 0 {
            body = body.mass(Scalar::from_bits(self.mass));
        }
        if self.has_centre_of_mass {
            body = body.centre_of_mass(self.centre_of_mass.to_core());
        }
        let radii = self.radii_of_gyration.to_core();
        Ok(if radii == Vec3::ZERO { body } else { body.radii_of_gyration(radii) })
    }
}

impl LockballBody {
    fn of<const N: usize>(scene: &Scene<N>, body: &Body) -> Self {
        Self {
            id: body_number(body.id()),
            kind: match body.kind() {
                BodyKind::Dynamic => LockballBodyKind::Dynamic,
                BodyKind::Kinematic => LockballBodyKind::Kinematic,
                BodyKind::Fixed => LockballBodyKind::Fixed,
            },
            position: body.position().into(),
            orientation: body.orientation().into(),
            centre_of_mass: body.centre_of_mass().into(),
            velocity: body.velocity().into(),
            spin: body.spin().into(),
            mass: body.mass().to_bits(),
            layers: body.layers(),
            meets: body.meets(),
            shape_count: scene.outlines(body.id()).map_or(0, Iterator::count) as u16,
            is_asleep: body.is_asleep(),
        }
    }
}

/// Gives the defaults of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_body_def_init(definition: *mut LockballBodyDef) -> LockballStatus {
    let zero = LockballVector::default();
    let defaults = LockballBodyDef {
        kind: MaybeUninit::new(LockballBodyKind::Dynamic),
        position: zero,
        orientation: Quat::IDENTITY.into(),
        velocity: zero,
        spin: LockballSpin::default(),
        friction: LOCKBALL_GAIN_ONE / 2,
        restitution: 0,
        layers: 1,
        meets: u16::MAX,
        density: LOCKBALL_SCALAR_ONE,
        mass: 0,
        centre_of_mass: zero,
        radii_of_gyration: zero,
        damping: 0,
        spin_damping: 0,
        gravity_scale: LOCKBALL_GAIN_ONE,
        has_centre_of_mass: false,
        can_sleep: true,
    };
    status(|| unsafe { write_out(definition, defaults) })
}

/// Adds a body of 1 to 64 shapes. `hulls` are those that the shapes name, if any. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_add_body(
    scene: *mut c_void,
    definition: *const LockballBodyDef,
    shapes: *const LockballShapeDef,
    shape_count: usize,
    hulls: *const LockballHull,
    hull_count: usize,
    id: *mut LockballBodyId,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let (id, hulls) = (Out::optional(id)?, array(hulls, hull_count)?);
            let mut room = [Shape::sphere(Scalar::ZERO); LOCKBALL_MAX_BODY_SHAPES];
            let converted = room.get_mut(..shape_count).ok_or(must_be("shapes", "from 1 to 64"))?;
            for (to, from) in converted.iter_mut().zip(array(shapes, shape_count)?) {
                *to = from.to_core(hulls)?.ok_or(must_be("shape.kind", "a sphere, box, capsule or hull"))?;
            }
            let definition = deref(definition)?.to_core(&*converted)?;
            let added = either!(open_mut(scene)?, |scene| scene.add(definition))?;
            if let Some(id) = id {
                id.put(body_number(added));
            }
            Ok(())
        })
    }
}

/// Removes a body with its joints, and wakes what it touched. No event tells of the contacts that this ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_remove_body(
    scene: *mut c_void,
    id: LockballBodyId,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.remove(body_id(id)))?)) }
}

/// Reads a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_body(
    scene: *const c_void,
    id: LockballBodyId,
    body: *mut LockballBody,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let found = either!(open(scene)?, |scene| LockballBody::of(scene, scene.body(body_id(id))?));
            Ok(write_out(body, found)?)
        })
    }
}

/// Lists all bodies, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_bodies(
    scene: *const c_void,
    bodies: *mut LockballBody,
    capacity: usize,
    count: *mut usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let list = OutList::new(bodies, capacity, count)?;
            either!(open(scene)?, |scene| list.put(scene.bodies().iter().map(|body| LockballBody::of(scene, body))))
        })
    }
}
