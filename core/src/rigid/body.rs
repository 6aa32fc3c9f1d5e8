//! A rigid body in a scene.

use serde::{Deserialize, Serialize};

use super::limits::{DYNAMIC_REACH, FARTHEST, FASTEST, FASTEST_SPIN, HEAVIEST, LIGHTEST, REACH, require};
use super::material::Material;
use super::pose::Pose;
use super::{SceneError, Shape};
use crate::geometry::{Convex, Core};
use crate::math;
use crate::math::proved::{Gain, Quat, Scalar, Vec3};

/// Names a body for as long as it is in its scene, through copies and rollbacks. No later body has the same one.
///
/// The default names no body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub(super) u32);

impl BodyId {
    pub(crate) const NONE: Self = Self(0);
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BodyKind {
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
    /// The velocity that it is given.
    Kinematic,
    /// Nothing.
    Fixed,
}

/// A velocity in uu/s and a spin in rad/s, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub(super) velocity: Vec3,
    pub(super) spin: Vec3<Gain>,
}

/// What a body's shapes come to, in uu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Size {
    /// From the centre of mass.
    pub(super) reach: Scalar,
    /// How far a turn of 1 rad can move the surface. That of a lone sphere does not move.
    pub(super) swing: Scalar,
    /// The least radius that fits inside each shape.
    pub(super) inner: Scalar,
}

/// A body, as [`Scene::body`](super::Scene::body) lends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub(super) id: BodyId,
    pub(super) kind: BodyKind,
    /// Of the centre of mass and the principal axes.
    pub(super) position: Vec3,
    pub(super) orientation: Quat,
    pub(super) motion: Motion,
    /// What forces and torques will add over the next tick.
    pub(super) push: Option<Motion>,
    /// How far its surface may have moved on the last tick, in uu.
    pub(super) travel: Scalar,
    /// How far it may have moved since the broad phase last looked for its pairs, in 1/128 uu.
    pub(super) drift: u8,
    pub(super) still_ticks: u8,
    pub(super) is_asleep: bool,
    /// Of its island's substeps, when it was last awake.
    pub(super) doublings: u8,
    pub(super) can_sleep: bool,
    /// The user's frame, from the centre of mass.
    pub(super) origin: Option<Pose>,
    /// Zero unless it is dynamic.
    pub(super) mass: Scalar,
    /// Of gyration, in uu. A body with no mass has its reach here.
    pub(super) radii: Vec3,
    pub(super) size: Size,
    pub(super) material: Material,
    /// In 1/s.
    pub(super) damping: Gain,
    pub(super) spin_damping: Gain,
    pub(super) gravity_scale: Gain,
}

impl Body {
    /// The travel of a body that was put somewhere.
    pub(super) const JUMPED: Scalar = Scalar::from_int(8000);

    /// Its handle.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    /// Of the frame in which its shapes were given, in uu.
    pub fn position(&self) -> math::Vec3 {
        self.own_pose().position.public()
    }

    /// Of that frame.
    pub fn orientation(&self) -> math::Quat {
        self.own_pose().orientation.public()
    }

    /// In the world, in uu. That of a body that is not dynamic is its position.
    pub fn centre_of_mass(&self) -> math::Vec3 {
        self.position.public()
    }

    /// Of its centre of mass, in uu/s.
    pub fn velocity(&self) -> math::Vec3 {
        self.motion.velocity.public()
    }

    /// About the world's axes, in rad/s.
    pub fn spin(&self) -> math::Vec3<math::Gain> {
        self.motion.spin.public()
    }

    /// Of its point that is at this place in the world, in uu/s.
    pub fn velocity_at(&self, point: math::Vec3) -> math::Vec3 {
        self.velocity() - (point - self.centre_of_mass()).cross(self.spin())
    }

    /// Zero unless it is dynamic.
    pub fn mass(&self) -> math::Scalar {
        self.mass.public()
    }

    /// The mass that a push meets at a point of the world, along a direction. Off its centre that is less, as it turns.
    pub fn mass_at(&self, point: math::Vec3, direction: math::Vec3<math::Unit>) -> math::Scalar {
        let moment = self.orientation.public().axes().to_local((point - self.centre_of_mass()).cross(direction));
        let arm = moment.zip(self.radii, |moment, radius| moment / radius.public());
        self.mass() / (math::Scalar::ONE + arm.dot(arm))
    }

    /// A bit for each layer that it is in.
    pub fn layers(&self) -> u16 {
        self.material.layers
    }

    /// A bit for each layer that it meets.
    pub fn meets(&self) -> u16 {
        self.material.meets
    }

    /// Whether it has lain still for so long that it is not simulated.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    pub(super) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    pub(super) fn pose(&self) -> Pose {
        Pose { position: self.position, orientation: self.orientation }
    }

    fn own_pose(&self) -> Pose {
        self.origin.map_or(self.pose(), |origin| self.pose().then(&origin))
    }

    /// The rest of its island wakes on the next tick.
    pub(super) fn wake(&mut self) {
        (self.is_asleep, self.still_ticks) = (false, 0);
    }

    /// Whether it moves in a way that no contact is the cause of, so that what it touches must not sleep.
    pub(super) fn disturbs(&self) -> bool {
        self.travel == Self::JUMPED || (self.kind == BodyKind::Kinematic && self.motion != Motion::default())
    }

    /// With no more speed or spin than its size and the tick allow. `tick_rate` is in 1/s.
    #[inline]
    pub(super) fn limited(&self, Motion { velocity, mut spin }: Motion, tick_rate: u32) -> Motion {
        /// In rad/s: what even the largest body may have at the lowest tick rate.
        const ALWAYS_ALLOWED: Gain = Gain::from_int(2);
        if spin.longer_than(ALWAYS_ALLOWED) {
            // Contacts are found once a tick, so a turn of more than 1 rad would pass them by.
            let most = if self.size.swing.is_positive() { Gain::from_int(tick_rate as i16) } else { FASTEST_SPIN };
            let rim = self.size.swing.max(self.radii.x).max(self.radii.y).max(self.radii.z);
            spin.clamp_length(if rim.wide(most) > FASTEST.wide(Gain::ONE) { FASTEST.over(rim) } else { most });
        }
        Motion { velocity: velocity.clamped_length(FASTEST), spin }
    }

    /// What a user can have set wrongly is named.
    pub(super) fn check(&self) -> Result<(), SceneError> {
        let is_rate = |rate: Gain| (Gain::ZERO..=Gain::from_int(100)).contains(&rate);
        self.motion.check()?;
        require(self.kind != BodyKind::Fixed || self.motion == Motion::default(), "velocity", "zero for a fixed body")?;
        self.material.check()?;
        require(is_rate(self.damping), "damping", "from 0 to 100")?;
        require(is_rate(self.spin_damping), "spin_damping", "from 0 to 100")?;
        require(self.gravity_scale.is_within(Gain::from_int(3)), "gravity_scale", "from -3 to 3")?;

        let (masses, reach) =
            if self.is_dynamic() { (LIGHTEST..=HEAVIEST, DYNAMIC_REACH) } else { (Scalar::ZERO..=Scalar::ZERO, REACH) };
        self.size.check(reach)?;
        let is_in_range = self.position.is_within(FARTHEST)
            && self.orientation.is_unit()
            && self.push.is_none_or(|push| self.is_dynamic() && push.check().is_ok())
            && (Scalar::ZERO..=Self::JUMPED).contains(&self.travel)
            && self.origin.is_none_or(|origin| origin.is_in_range(REACH + Scalar::ONE))
            && masses.contains(&self.mass)
            && self.radii.all(|radius| (Scalar::ONE..=reach).contains(&radius));
        require(is_in_range, "body", "one that a scene has made")
    }
}

impl Motion {
    /// A length that has been clamped can be a step or two over.
    pub(super) fn check(&self) -> Result<(), SceneError> {
        require(
            !self.velocity.longer_than(FASTEST + const { Scalar::lit("0.001") }),
            "velocity",
            "at most 10000 uu/s",
        )?;
        require(!self.spin.longer_than(FASTEST_SPIN + const { Gain::lit("0.001") }), "spin", "at most 250 rad/s")
    }
}

impl Size {
    /// `frame` is that in which the shapes are given, from the centre of mass.
    pub(super) fn of(shapes: &[Shape<'_>], frame: &Pose) -> Self {
        let none = Self { inner: REACH, ..Self::default() };
        shapes.iter().map(|shape| Self::of_one(&shape.placed(frame))).fold(none, |all, own| Self {
            reach: all.reach.max(own.reach),
            swing: all.swing.max(own.swing),
            inner: all.inner.min(own.inner),
        })
    }

    /// How far a shape reaches from the origin.
    pub(super) fn reach_of(shape: &Convex<'_>) -> Scalar {
        let mut farthest = Vec3::ZERO;
        shape.for_each_corner(|corner| {
            farthest = core::cmp::max_by_key(farthest, corner, |own: &Vec3| own.wide_dot(*own))
        });
        farthest.length() + shape.radius
    }

    fn of_one(shape: &Convex<'_>) -> Self {
        let reach = Self::reach_of(shape);
        let inner = match shape.core {
            Core::Box(half) => half.x.min(half.y).min(half.z),
            Core::Hull(hull) => hull.inner_radius(),
            _ => shape.radius,
        };
        Self { reach, swing: reach - shape.radius, inner }
    }

    pub(super) fn check(&self, reach: Scalar) -> Result<(), SceneError> {
        let range = if reach == REACH { "within 5000 uu of the body" } else { "within 2000 uu of the centre of mass" };
        let is_size = |size: Scalar| [Scalar::ZERO, size, self.reach, reach].is_sorted();
        require(is_size(self.swing) && is_size(self.inner), "shapes", range)
    }
}
