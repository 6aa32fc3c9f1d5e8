//! Shapes, as a user gives them and as a scene keeps them.

use serde::{Deserialize, Serialize};

use super::SceneError;
use super::limits::{REACH, THINNEST, require};
use super::pose::Pose;
use crate::geometry::{Convex, Core, Hull, Polytope};
use crate::math;
use crate::math::proved::{Axes, Scalar, Unit, Vec3};

/// A convex shape, and where it sits on its body. Lengths are in uu, and each radius and half size is at least 2.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Shape<'a> {
    pub(super) form: Form<&'a Hull>,
    pose: Pose,
    pub(super) is_sensor: bool,
}

/// `H` says where a hull's numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Form<H> {
    Sphere { radius: Scalar },
    Capsule { radius: Scalar, half_length: Scalar },
    Cuboid { half: Vec3 },
    Hull(H),
}

/// A hull's places in its scene's lists of vertices and normals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredHull {
    pub(super) vertices: (u16, u16),
    pub(super) normals: (u16, u16),
}

/// A scene's lists of hull vertices and normals.
#[derive(Clone, Copy)]
pub(super) struct Hulls<'a> {
    pub(super) vertices: &'a [Vec3],
    pub(super) normals: &'a [Vec3<Unit>],
}

/// A shape of a body in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) body: u16,
    pub(super) form: Form<StoredHull>,
    /// From the body's centre of mass, in its principal axes.
    pub(super) pose: Option<Pose>,
    pub(super) is_sensor: bool,
}

impl<'a> Shape<'a> {
    /// A ball.
    pub fn sphere(radius: math::Scalar) -> Self {
        Self::of(Form::Sphere { radius: radius.proved() })
    }

    /// A box with half this size along each axis.
    pub fn cuboid(half: math::Vec3) -> Self {
        Self::of(Form::Cuboid { half: half.proved() })
    }

    /// All within `radius` of a line that runs `half_length` each way along z.
    pub fn capsule(radius: math::Scalar, half_length: math::Scalar) -> Self {
        Self::of(Form::Capsule { radius: radius.proved(), half_length: half_length.proved() })
    }

    /// Any convex solid with flat faces, such as [`Hull::cylinder`].
    pub fn hull(hull: &'a Hull) -> Self {
        Self::of(Form::Hull(hull))
    }

    /// Its place on the body, in the body's axes.
    pub fn at(mut self, position: math::Vec3) -> Self {
        self.pose.position = position.proved();
        self
    }

    /// Its orientation on the body.
    pub fn turned(mut self, orientation: math::Quat) -> Self {
        self.pose.orientation = orientation.proved();
        self
    }

    /// It reports what enters and leaves it, pushes nothing, and has no mass beside solid shapes.
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    pub(super) fn of(form: Form<&'a Hull>) -> Self {
        Self { form, pose: Pose::default(), is_sensor: false }
    }

    pub(super) fn check(&self) -> Result<(), SceneError> {
        self.form.check()?;
        require(self.pose.orientation.is_unit(), "shape.turned", "a unit quaternion")?;
        require(!self.pose.position.longer_than(REACH), "shape.at", "at most 5000 uu from the body")
    }

    /// Of the middle of the shape, on the body.
    pub(super) fn pose(&self) -> Pose {
        match self.form {
            Form::Hull(hull) => self.pose.then(&Pose { position: hull.centre, ..Pose::default() }),
            _ => self.pose,
        }
    }

    /// In the frame in which the body has this pose.
    pub(super) fn placed(&self, body: &Pose) -> Convex<'a> {
        let Pose { position, orientation } = body.then(&self.pose());
        self.form.placed(position, orientation.axes(), Hull::polytope)
    }
}

/// So that a body takes one shape or several.
impl<'a> AsRef<[Shape<'a>]> for Shape<'a> {
    fn as_ref(&self) -> &[Self] {
        core::slice::from_ref(self)
    }
}

impl<H: Copy> Form<H> {
    pub(super) fn check(&self) -> Result<(), SceneError> {
        const SIZES: &str = "from 2 to 5000 uu";
        let is_size = |size: Scalar| (THINNEST..=REACH).contains(&size);
        match *self {
            Self::Sphere { radius } => require(is_size(radius), "radius", SIZES),
            Self::Capsule { radius, half_length } => {
                require(is_size(radius), "radius", SIZES)?;
                require((Scalar::ZERO..=REACH).contains(&half_length), "half_length", "from 0 to 5000 uu")
            }
            Self::Cuboid { half } => require(half.all(is_size), "half", SIZES),
            Self::Hull(_) => Ok(()),
        }
    }

    pub(super) fn with_hull<G>(self, hull: impl FnOnce(H) -> G) -> Form<G> {
        match self {
            Self::Sphere { radius } => Form::Sphere { radius },
            Self::Capsule { radius, half_length } => Form::Capsule { radius, half_length },
            Self::Cuboid { half } => Form::Cuboid { half },
            Self::Hull(own) => Form::Hull(hull(own)),
        }
    }

    #[inline]
    fn placed<'a>(&self, centre: Vec3, axes: Axes, polytope: impl FnOnce(H) -> Polytope<'a>) -> Convex<'a> {
        let (core, radius) = match *self {
            Self::Sphere { radius } => (Core::Point, radius),
            Self::Capsule { radius, half_length } => (Core::Segment(half_length), radius),
            Self::Cuboid { half } => (Core::Box(half), Scalar::ZERO),
            Self::Hull(hull) => (Core::Hull(polytope(hull)), Scalar::ZERO),
        };
        Convex { centre, axes, core, radius }
    }
}

impl<'a> Hulls<'a> {
    pub(super) fn get(self, StoredHull { vertices, normals }: StoredHull) -> Polytope<'a> {
        Polytope {
            vertices: self.vertices.get(vertices.0.into()..vertices.1.into()).unwrap_or_default(),
            normals: self.normals.get(normals.0.into()..normals.1.into()).unwrap_or_default(),
        }
    }
}

impl Part {
    /// On a body that has its centre of mass and its principal axes here.
    #[inline]
    pub(super) fn placed<'a>(&self, centre: Vec3, axes: &Axes, hulls: Hulls<'a>) -> Convex<'a> {
        let (centre, axes) = match &self.pose {
            None => (centre, *axes),
            Some(pose) => {
                (centre + axes.to_world(pose.position), pose.orientation.axes().map(|own| axes.to_world(own)))
            }
        };
        self.form.placed(centre, axes, |hull| hulls.get(hull))
    }
}
