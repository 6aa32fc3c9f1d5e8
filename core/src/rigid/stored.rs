//! A scene as bytes: its version, and the check of all that is read.

use postcard::de_flavors::Slice;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::body::{Body, Size};
use super::contact::{Contact, Gap};
use super::joint::Joint;
use super::limits::{DYNAMIC_REACH, FIRST_TERRAIN, MOST_SHAPES_OF_A_BODY, REACH, require};
use super::pool::Pool;
use super::scene::{GAPS_EACH, HULL_NUMBERS_EACH, PARTS_EACH};
use super::settings::Constants;
use super::shape::{Form, Part};
use super::{Scene, SceneError};
use crate::math::proved::{Axes, Scalar, Unit, Vec3};

const VERSION: u8 = 1;

/// The first byte of a scene. One of a later release is refused before the rest is misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Format;

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(VERSION)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            VERSION => Ok(Self),
            other => Err(de::Error::custom(format_args!("a scene of version {other}; this release reads {VERSION}"))),
        }
    }
}

/// Reads a scene's fields as they come. The compiler holds this list to the scene's own.
#[derive(Deserialize)]
#[serde(remote = "Scene", rename = "Scene")]
struct Unchecked<const N: usize, const CONTACTS: usize> {
    format: Format,
    settings: Constants,
    last_id: u32,
    bodies: Pool<Body, N>,
    shapes: Pool<Part, N, PARTS_EACH>,
    hull_vertices: Pool<Vec3, N, HULL_NUMBERS_EACH>,
    hull_normals: Pool<Vec3<Unit>, N, HULL_NUMBERS_EACH>,
    joints: Pool<Joint, N>,
    contacts: Pool<Contact, N, CONTACTS>,
    gaps: Pool<Gap, N, GAPS_EACH>,
}

impl<'de, const N: usize, const CONTACTS: usize> Deserialize<'de> for Scene<N, CONTACTS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let scene = Unchecked::deserialize(deserializer)?;
        scene.check().map_err(de::Error::custom)?;
        Ok(scene)
    }
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Reads postcard's bytes into an empty scene, where deserialising takes four times its size in stack. After a
    /// failure the scene is not safe to step.
    #[doc(hidden)]
    pub fn read_in_place<'de>(&mut self, reader: &mut postcard::Deserializer<'de, Slice<'de>>) -> Option<()> {
        let Self { format, settings, last_id, bodies, shapes, hull_vertices, hull_normals, joints, contacts, gaps } =
            self;
        (*format, *settings, *last_id) = Deserialize::deserialize(&mut *reader).ok()?;
        reader.deserialize_seq(bodies).ok()?;
        reader.deserialize_seq(shapes).ok()?;
        reader.deserialize_seq(hull_vertices).ok()?;
        reader.deserialize_seq(hull_normals).ok()?;
        reader.deserialize_seq(joints).ok()?;
        reader.deserialize_seq(contacts).ok()?;
        reader.deserialize_seq(gaps).ok()?;
        self.check().ok()
    }

    /// Whatever passes is safe to step, and whatever a step or a call leaves passes.
    pub(super) fn check(&self) -> Result<(), SceneError> {
        const MADE: &str = "as a scene has made them";
        self.settings.check()?;
        self.bodies.iter().try_for_each(|body| body.check())?;
        let ids = self.bodies.iter().map(|body| u64::from(body.id.0));
        let in_order = [0].into_iter().chain(ids).chain([u64::from(self.last_id) + 1]).is_sorted_by(|a, b| a < b);
        require(in_order, "bodies", MADE)?;

        let by_body = || self.shapes.chunk_by(|one, next| one.body == next.body);
        let is_whole = self.shapes.len() <= usize::from(FIRST_TERRAIN)
            && by_body().map(|parts| usize::from(parts[0].body)).eq(0..self.bodies.len())
            && by_body().all(|parts| parts.len() <= MOST_SHAPES_OF_A_BODY);
        require(is_whole && self.shapes.iter().all(|part| self.is_in_range(part)), "shapes", MADE)?;
        require(self.hulls_are_apart(), "hulls", MADE)?;
        require(self.gaps.iter().all(|gap| gap.is_in_range(self.shapes.len())), "gaps", MADE)?;

        let in_order = self.joints.is_sorted_by_key(|joint| joint.bodies);
        require(in_order && self.joints.iter().all(|joint| joint.is_in_range(&self.bodies)), "joints", MADE)?;
        require(self.contacts.iter().all(|contact| contact.is_in_range(&self.bodies, &self.shapes)), "contacts", MADE)
    }

    fn is_in_range(&self, part: &Part) -> bool {
        /// In uu. A part is placed with other rounding than the shape that it came from.
        const ROUNDING: Scalar = Scalar::ONE;
        let reach = ROUNDING + if self.bodies[usize::from(part.body)].is_dynamic() { DYNAMIC_REACH } else { REACH };
        part.form.check().is_ok()
            && part.pose.is_none_or(|pose| pose.is_in_range(reach))
            && !matches!(part.form, Form::Hull(hull) if !self.hulls().get(hull).is_in_range(reach + reach))
            && Size::reach_of(&part.placed(Vec3::ZERO, &Axes::WORLD, self.hulls())) <= reach
    }

    /// Whether any two shapes share all of a hull's numbers or none, so that removing one leaves the other whole.
    fn hulls_are_apart(&self) -> bool {
        let (mut vertices, mut normals) = (0, 0);
        let hulls =
            self.shapes.iter().filter_map(|part| if let Form::Hull(hull) = part.form { Some(hull) } else { None });
        while let Some(next) = hulls.clone().find(|hull| hull.vertices.0 == vertices && hull.normals.0 == normals) {
            let clashes = |own: (u16, u16), other: (u16, u16)| own.0 < other.1 && other.0 < own.1;
            let mut others = hulls.clone().filter(|&hull| hull != next);
            if others.any(|hull| clashes(hull.vertices, next.vertices) || clashes(hull.normals, next.normals)) {
                return false;
            }
            (vertices, normals) = (next.vertices.1, next.normals.1);
        }
        (vertices.into(), normals.into()) == (self.hull_vertices.len(), self.hull_normals.len())
    }
}
