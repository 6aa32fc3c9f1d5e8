//! Joints, as a user gives them and as a scene keeps them.

use serde::{Deserialize, Serialize};

use super::body::{Body, BodyId};
use super::contact::Manifold;
use super::islands::wake;
use super::limits::{DYNAMIC_REACH, FARTHEST, FASTEST_SPIN, REACH, require};
use super::pose::Pose;
use super::{Scene, SceneError};
use crate::fixint::U64;
use crate::math::proved::{Gain, Moment, Quat, Scalar, Unit, Vec3, atan2};
use crate::math::{self, WideScalar};

/// In the place of a second body.
pub(super) const WORLD: u16 = u16::MAX;
/// An anchor is at most this many radii of gyration from each principal axis.
pub(super) const LONGEST_ARM: Gain = Gain::from_int(200);
/// Of a distance joint, in uu.
const LONGEST: Scalar = Scalar::from_int(10_000);

/// Names a joint, as a [`BodyId`] names a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JointId(u32);

/// A joint to [add](Scene::add_joint) to a scene, which checks it.
///
/// Its points and its axis are in the world, for the bodies as they stand when it is added. It holds its body to the
/// world, unless it is given [another](Self::to).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct JointDef {
    bodies: (BodyId, Option<BodyId>),
    points: [Vec3; 2],
    kind: Kind<Vec3>,
    bodies_touch: bool,
    /// The first option that was set and that this kind does not have.
    misplaced: Option<&'static str>,
}

/// `A` is how a hinge's axis is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind<A> {
    #[default]
    Ball,
    /// Limits are in rad.
    Hinge { axis: A, limits: Option<[Gain; 2]>, motor: Motor },
    /// In uu.
    Distance { limits: [Scalar; 2] },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Motor {
    /// In rad/s.
    pub(super) speed: Gain,
    /// The steps of a [`WideScalar`]: a mass times uu²/s².
    pub(super) torque: U64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Joint {
    pub(super) id: JointId,
    pub(super) bodies: [u16; 2],
    /// From each centre of mass, in the principal axes, in uu.
    pub(super) anchors: [Vec3; 2],
    /// A hinge has a frame on each body, whose z is the axis. They agree at an angle of zero.
    pub(super) kind: Kind<[Quat; 2]>,
    pub(super) bodies_touch: bool,
    /// As a contact's: along the world's axes, across a hinge's axis, of a limit, and of a motor.
    pub(super) impulses: [Moment; 7],
}

impl JointDef {
    /// Keeps a point of two bodies together, and lets them turn about it. It is in uu.
    pub fn ball(body: BodyId, point: math::Vec3) -> Self {
        Self {
            bodies: (body, None),
            points: [point.proved(); 2],
            kind: Kind::Ball,
            bodies_touch: false,
            misplaced: None,
        }
    }

    /// Lets two bodies turn only about an axis of any length through a point.
    pub fn hinge(body: BodyId, point: math::Vec3, axis: math::Vec3) -> Self {
        Self {
            kind: Kind::Hinge { axis: axis.proved(), limits: None, motor: Motor::default() },
            ..Self::ball(body, point)
        }
    }

    /// Keeps a point of the body as far from a point of the other as it is now, like a rod.
    pub fn distance(body: BodyId, point: math::Vec3, other_point: math::Vec3) -> Self {
        let (points, length) = ([point.proved(), other_point.proved()], point.distance(other_point).proved());
        Self { points, kind: Kind::Distance { limits: [length; 2] }, ..Self::ball(body, point) }
    }

    /// Joins the body to this one.
    pub fn to(self, other: BodyId) -> Self {
        Self { bodies: (self.bodies.0, Some(other)), ..self }
    }

    /// Whether the two bodies also touch each other: no by default.
    pub fn bodies_touch(self, bodies_touch: bool) -> Self {
        Self { bodies_touch, ..self }
    }

    /// Stops a hinge at these angles, within ±π. An angle is how far the body has turned about the axis since the joint
    /// was added, in rad, as the other one sees it.
    pub fn angles(mut self, least: math::Gain, greatest: math::Gain) -> Self {
        match &mut self.kind {
            Kind::Hinge { limits, .. } => *limits = Some([least.proved(), greatest.proved()]),
            _ => self.misplaced = Some("angles"),
        }
        self
    }

    /// Drives a hinge towards a speed in rad/s, with no more than a torque, which is a mass times uu²/s².
    /// With a speed of zero it is friction.
    pub fn motor(mut self, speed: math::Gain, torque: impl Into<WideScalar>) -> Self {
        match &mut self.kind {
            Kind::Hinge { motor, .. } => *motor = Motor::new(speed, torque.into()),
            _ => self.misplaced = Some("motor"),
        }
        self
    }

    /// Lets a distance joint be any length between these, up to 10,000 uu. From zero it is a rope.
    pub fn lengths(mut self, least: math::Scalar, greatest: math::Scalar) -> Self {
        match &mut self.kind {
            Kind::Distance { limits } => *limits = [least.proved(), greatest.proved()],
            _ => self.misplaced = Some("lengths"),
        }
        self
    }
}

impl Motor {
    fn new(speed: math::Gain, torque: WideScalar) -> Self {
        Self { speed: speed.proved(), torque: U64(torque.to_bits().cast_unsigned()) }
    }

    fn check(&self) -> Result<(), SceneError> {
        require(self.speed.is_within(FASTEST_SPIN), "motor.speed", "within ±250 rad/s")?;
        require(self.torque.0.cast_signed() >= 0, "motor.torque", "zero or more")
    }
}

impl<A> Kind<A> {
    fn check(&self) -> Result<(), SceneError> {
        match self {
            Self::Ball => Ok(()),
            Self::Hinge { limits, motor, .. } => {
                let in_order =
                    limits.is_none_or(|[least, greatest]| [-Gain::PI, least, greatest, Gain::PI].is_sorted());
                require(in_order, "angles", "in order, and within ±π").and(motor.check())
            }
            &Self::Distance { limits: [least, greatest] } => require(
                [Scalar::ZERO, least, greatest, LONGEST].is_sorted(),
                "lengths",
                "in order, and from 0 to 10000 uu",
            ),
        }
    }
}

impl Joint {
    /// Whether a joint stops these two bodies from touching each other.
    #[inline]
    pub(super) fn keeps_apart(joints: &[Self], [first, second]: [u16; 2]) -> bool {
        [[first, second], [second, first]].into_iter().any(|pair| {
            let later = &joints[joints.partition_point(|joint| joint.bodies < pair)..];
            later.iter().take_while(|joint| joint.bodies == pair).any(|joint| !joint.bodies_touch)
        })
    }

    /// How far a hinge's first frame is turned from its second about their z, in rad.
    pub(super) fn angle([first, second]: [Quat; 2]) -> Gain {
        let (own, other) = (first.axes().forward, second.axes());
        atan2(own.dot(other.right), own.dot(other.forward))
    }

    fn check_anchors(&self, bodies: &[Body]) -> Result<(), SceneError> {
        let is_near = |(&index, anchor): (&u16, Vec3)| match bodies.get(usize::from(index)) {
            None => index == WORLD && anchor.is_within(FARTHEST),
            Some(body) => {
                let Vec3 { x, y, z } = anchor;
                let from_axes = Vec3::new([y, z], [z, x], [x, y]).map(|[y, z]| Vec3::new(Scalar::ZERO, y, z));
                let most = body.radii.map(|radius| radius.wide(LONGEST_ARM).round_clamped(REACH));
                !anchor.longer_than(if body.is_dynamic() { DYNAMIC_REACH } else { REACH })
                    && from_axes.zip(most, Vec3::longer_than).all(|is_too_far| !is_too_far)
            }
        };
        let range = "within 2000 uu of a dynamic body and 5000 of another, and within 200 radii of gyration";
        require(self.bodies.iter().zip(self.anchors).all(is_near), "point", range)
    }

    pub(super) fn is_in_range(&self, bodies: &[Body]) -> bool {
        let is_dynamic = |index: u16| bodies.get(usize::from(index)).is_some_and(Body::is_dynamic);
        self.bodies[0] != self.bodies[1]
            && self.bodies[0] != WORLD
            && self.bodies.into_iter().any(is_dynamic)
            && self.check_anchors(bodies).and(self.kind.check()).is_ok()
            && !matches!(self.kind, Kind::Hinge { axis, .. } if !axis.iter().all(|frame| frame.is_unit()))
            && self.impulses.iter().all(|impulse| impulse.is_within(Manifold::MOST_STORED))
    }
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Adds a joint, of whose bodies at least one is dynamic.
    pub fn add_joint(&mut self, definition: JointDef) -> Result<JointId, SceneError> {
        let JointDef { bodies: (first, second), points, kind, bodies_touch, misplaced } = definition;
        require(misplaced.is_none(), misplaced.unwrap_or_default(), "set on a kind of joint that has it")?;
        kind.check()?;
        let first = self.index_of(first)? as u16;
        let bodies = [first, second.map_or(Ok(WORLD), |id| self.index_of(id).map(|index| index as u16))?];
        let poses = bodies.map(|index| self.bodies.get(usize::from(index)).map_or(Pose::default(), Body::pose));
        let anchor = |side: usize| {
            let axes = poses[side].orientation.public().axes();
            axes.to_local(points[side].public() - poses[side].position.public()).proved()
        };
        let kind = match kind {
            Kind::Ball => Kind::Ball,
            Kind::Distance { limits } => Kind::Distance { limits },
            Kind::Hinge { axis, limits, motor } => {
                let axis = axis.direction().ok_or(SceneError::OutOfRange { field: "axis", range: "not zero" })?;
                Kind::Hinge { axis: poses.map(|pose| pose.orientation.inverse() * turn_from_z(axis)), limits, motor }
            }
        };
        let id = JointId(self.next_id()?);
        let joint = Joint { id, bodies, anchors: [anchor(0), anchor(1)], kind, bodies_touch, ..Joint::default() };
        joint.check_anchors(&self.bodies)?;
        require(joint.is_in_range(&self.bodies), "to", "another body, and one of the two dynamic")?;
        if self.joints.room() == 0 {
            return Err(SceneError::Full("joints"));
        }
        let place = self.joints.partition_point(|other| other.bodies <= bodies);
        self.joints.push(joint);
        self.joints[place..].rotate_right(1);
        self.last_id = id.0;
        self.rejoin(bodies);
        Ok(id)
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), SceneError> {
        self.joint_index(id).map(|index| self.remove_joint_at(index))
    }

    /// Changes what [`JointDef::motor`] set.
    pub fn set_motor(
        &mut self,
        id: JointId,
        speed: math::Gain,
        torque: impl Into<WideScalar>,
    ) -> Result<(), SceneError> {
        let (index, new) = (self.joint_index(id)?, Motor::new(speed, torque.into()));
        new.check()?;
        let Joint { kind: Kind::Hinge { motor, .. }, bodies, .. } = &mut self.joints[index] else {
            return Err(NO_HINGE);
        };
        if core::mem::replace(motor, new) != new {
            wake(&mut self.bodies, *bodies);
        }
        Ok(())
    }

    /// A hinge's [angle](JointDef::angles), within ±π.
    pub fn angle(&self, id: JointId) -> Result<math::Gain, SceneError> {
        let Joint { kind: Kind::Hinge { axis, .. }, bodies, .. } = &self.joints[self.joint_index(id)?] else {
            return Err(NO_HINGE);
        };
        let turned = |side: usize| {
            self.bodies.get(usize::from(bodies[side])).map_or(axis[side], |body| body.orientation * axis[side])
        };
        Ok(Joint::angle([turned(0), turned(1)]).public())
    }

    pub(super) fn remove_joint_at(&mut self, index: usize) {
        self.rejoin(self.joints[index].bodies);
        self.joints.remove(index..index + 1);
    }

    fn joint_index(&self, id: JointId) -> Result<usize, SceneError> {
        self.joints.iter().position(|joint| joint.id == id).ok_or(SceneError::NoSuchJoint)
    }

    /// Whether two bodies touch may have changed.
    fn rejoin(&mut self, bodies: [u16; 2]) {
        wake(&mut self.bodies, bodies);
        self.bodies[usize::from(bodies[0])].travel = Body::JUMPED;
    }
}

const NO_HINGE: SceneError = SceneError::OutOfRange { field: "joint", range: "a hinge" };

/// A turn that takes z to a direction.
fn turn_from_z(direction: Vec3<Unit>) -> Quat {
    let (axis, sine) = Vec3::<Unit>::Z.cross(direction).direction_and_length().unwrap_or((Vec3::X, Unit::ZERO));
    math::Quat::from_axis_angle(axis.public(), atan2(sine, direction.z).public()).proved()
}
