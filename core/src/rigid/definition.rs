//! What a user says of a body, and the body that this makes.

use super::body::{Body, BodyId, BodyKind, Motion, Size};
use super::limits::{DYNAMIC_REACH, HEAVIEST, LIGHTEST, MOST_SHAPES_OF_A_BODY, REACH, require, require_in_world};
use super::mass::Distribution;
use super::material::Material;
use super::pose::Pose;
use super::{SceneError, Shape};
use crate::math;
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

/// A body to [add](super::Scene::add) to a scene, which checks it. `S` is one [`Shape`], or an array or slice of up to 64.
#[derive(Clone, Debug)]
#[must_use]
pub struct BodyDef<S> {
    pub(super) shapes: S,
    options: Options,
}

#[derive(Clone, Debug)]
struct Options {
    kind: BodyKind,
    pose: Pose,
    motion: Motion,
    material: Material,
    density: Scalar,
    mass: Option<Scalar>,
    centre_of_mass: Option<Vec3>,
    radii_of_gyration: Option<Vec3>,
    damping: Gain,
    spin_damping: Gain,
    gravity_scale: Gain,
    can_sleep: bool,
}

/// Methods that each set one option.
macro_rules! options {
    ($($(#[$doc:meta])* $name:ident($value:ident: $kind:ty) { $($field:ident).+ = $new:expr })*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $value: $kind) -> Self {
            self.options.$($field).+ = $new;
            self
        }
    )*};
}

impl<S> BodyDef<S> {
    /// A body that gravity, contacts and joints move. Its shapes reach at most 2,000 uu from its centre of mass.
    pub fn dynamic(shapes: S) -> Self {
        Self::new(BodyKind::Dynamic, shapes)
    }

    /// A body that moves at the velocity that it is given, whatever is in its way. Its shapes reach at most 5,000 uu.
    pub fn kinematic(shapes: S) -> Self {
        Self::new(BodyKind::Kinematic, shapes)
    }

    /// A static body, which does not move. Its shapes reach at most 5,000 uu.
    pub fn fixed(shapes: S) -> Self {
        Self::new(BodyKind::Fixed, shapes)
    }

    fn new(kind: BodyKind, shapes: S) -> Self {
        let options = Options {
            kind,
            pose: Pose::default(),
            motion: Motion::default(),
            material: Material::default(),
            density: Scalar::ONE,
            mass: None,
            centre_of_mass: None,
            radii_of_gyration: None,
            damping: Gain::ZERO,
            spin_damping: Gain::ZERO,
            gravity_scale: Gain::ONE,
            can_sleep: true,
        };
        Self { shapes, options }
    }

    options! {
        /// Its position in uu, within ±25,600.
        at(position: math::Vec3) { pose.position = position.proved() }
        /// Its orientation.
        turned(orientation: math::Quat) { pose.orientation = orientation.proved() }
        /// Of its centre of mass, up to 10,000 uu/s.
        velocity(velocity: math::Vec3) { motion.velocity = velocity.proved() }
        /// About the world's axes, up to 250 rad/s.
        spin(spin: math::Vec3<math::Gain>) { motion.spin = spin.proved() }
        /// From 0 to 4, and 0.5 by default. A contact has the geometric mean of the two.
        friction(friction: math::Gain) { material.friction = friction.proved() }
        /// From 0, the default, to 1. A contact has the greater of the two.
        restitution(restitution: math::Unit) { material.restitution = restitution.proved() }
        /// A bit for each layer that it is in: 1 by default.
        layers(layers: u16) { material.layers = layers }
        /// A bit for each layer that it meets: all by default. Two things touch only if each meets a layer of the other.
        meets(layers: u16) { material.meets = layers }
        /// The mass of a cubic metre of its shapes: 1 by default.
        density(density: math::Scalar) { density = density.proved() }
        /// From 0.0001 to 16,000, in place of what the density gives.
        mass(mass: math::Scalar) { mass = Some(mass.proved()) }
        /// In its own axes, in uu, in place of the middle of its shapes.
        centre_of_mass(centre: math::Vec3) { centre_of_mass = Some(centre.proved()) }
        /// Its inertia, in place of that of its shapes: the moment about each of its own axes is its mass times the square
        /// of this, in uu. Each is at most 2,000, and at least a fifth of how far the shapes reach from that axis.
        radii_of_gyration(radii: math::Vec3) { radii_of_gyration = Some(radii.proved()) }
        /// The rate at which it loses speed, from 0, the default, to 100 a second.
        damping(rate: math::Gain) { damping = rate.proved() }
        /// The same for its spin.
        spin_damping(rate: math::Gain) { spin_damping = rate.proved() }
        /// How much of the scene's gravity it feels, from −3 to 3.
        gravity_scale(scale: math::Gain) { gravity_scale = scale.proved() }
        /// Whether it stops being simulated once it and all that it touches lie still: yes by default.
        can_sleep(can_sleep: bool) { can_sleep = can_sleep }
    }

    pub(super) fn to_body(&self, id: BodyId, shapes: &[Shape<'_>]) -> Result<Body, SceneError> {
        self.options.to_body(id, shapes)
    }
}

impl Options {
    fn to_body(&self, id: BodyId, shapes: &[Shape<'_>]) -> Result<Body, SceneError> {
        require((1..=MOST_SHAPES_OF_A_BODY).contains(&shapes.len()), "shapes", "from 1 to 64")?;
        shapes.iter().try_for_each(Shape::check)?;
        Size::of(shapes, &Pose::default()).check(REACH)?;
        let (mass, principal, radii) = match self.kind {
            BodyKind::Dynamic => self.mass_properties(shapes)?,
            _ => (Scalar::ZERO, Pose::default(), Vec3::ZERO),
        };
        let origin = principal.inverse().unless_identity();
        let size = Size::of(shapes, &origin.unwrap_or_default());
        let mut body = Body {
            id,
            kind: self.kind,
            motion: self.motion,
            origin,
            mass,
            radii: radii.map(|radius| if mass.is_positive() { radius } else { size.reach }),
            size,
            material: self.material,
            damping: self.damping,
            spin_damping: self.spin_damping,
            gravity_scale: self.gravity_scale,
            can_sleep: self.can_sleep,
            ..Body::default()
        };
        body.place(&self.pose)?;
        body.check()?;
        Ok(body)
    }

    /// The mass, the pose of the principal axes on the body, and the radii of gyration about those.
    fn mass_properties(&self, shapes: &[Shape<'_>]) -> Result<(Scalar, Pose, Vec3), SceneError> {
        const MASSES: core::ops::RangeInclusive<Scalar> = LIGHTEST..=HEAVIEST;
        let distribution = Distribution::of(shapes);
        let mass = self.mass.unwrap_or_else(|| distribution.mass(self.density));
        require(
            self.mass.is_some() || MASSES.contains(&mass),
            "density",
            "such that the mass is from 0.0001 to 16000",
        )?;
        require(MASSES.contains(&mass), "mass", "from 0.0001 to 16000")?;

        let position = self.centre_of_mass.unwrap_or_else(|| distribution.centre());
        require(!position.longer_than(REACH), "centre_of_mass", "at most 5000 uu from the body")?;
        let (orientation, radii) = match self.radii_of_gyration {
            Some(radii) => (Default::default(), radii),
            None => distribution.principal_axes(),
        };
        let principal = Pose { position, orientation };
        Size::of(shapes, &principal.inverse()).check(DYNAMIC_REACH)?;

        // The solver holds a lever in units of these radii, and has room for 8.
        let reach = |shape: &Shape<'_>| {
            let shape = shape.placed(&principal.inverse());
            shape.centre.map(Scalar::abs) + shape.extents()
        };
        let Vec3 { x, y, z } = shapes
            .iter()
            .filter(|shape| !shape.is_sensor)
            .map(reach)
            .fold(Vec3::ZERO, |most, own| most.zip(own, Scalar::max));
        let least =
            Vec3::new(y.max(z), z.max(x), x.max(y)).map(|reach| (reach * Unit::fraction(1, 5)).max(Scalar::ONE));
        let allowed = radii.zip(least, |radius, least| radius.max(least).min(DYNAMIC_REACH));
        let range = "at most 2000 uu, and at least 1 uu and a fifth of how far the shapes reach from each axis";
        require(self.radii_of_gyration.is_none_or(|radii| radii == allowed), "radii_of_gyration", range)?;
        Ok((mass, principal, allowed))
    }
}

impl Body {
    /// Puts the body's own frame at a pose in the world.
    pub(super) fn place(&mut self, pose: &Pose) -> Result<(), SceneError> {
        require_in_world(pose.position, "at")?;
        require(pose.orientation.is_unit(), "turned", "a unit quaternion")?;
        let centre = self.origin.map_or(*pose, |origin| pose.then(&origin.inverse()));
        require_in_world(centre.position, "at")?;
        (self.position, self.orientation, self.travel) =
            (centre.position, centre.orientation.renormalised(), Self::JUMPED);
        self.wake();
        Ok(())
    }
}
