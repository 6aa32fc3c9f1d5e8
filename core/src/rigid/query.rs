//! Casts and overlap queries.

use super::body::{Body, BodyId, Size};
use super::event::Collider;
use super::limits::{DYNAMIC_REACH, FARTHEST, FIRST_TERRAIN, require, require_in_world};
use super::material::Material;
use super::narrow::{Patches, way_of};
use super::pose::Pose;
use super::shape::Part;
use super::{Scene, SceneError, Shape, Terrain};
use crate::geometry::{Convex, Ray, Solid, Surface};
use crate::math;
use crate::math::proved::{Scalar, Vec3};

/// What is cast, or tested for overlaps. It finds solid shapes and the level, in all layers.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Probe<'a> {
    shape: Option<Shape<'a>>,
    position: Vec3,
    layers: u16,
    ignored: Option<BodyId>,
    finds_sensors: bool,
}

/// What a cast met first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub collider: Collider,
    /// How far the probe went, in uu, to within 0.01.
    pub distance: math::Scalar,
    /// Where the probe then is. For a ray, that is on the surface.
    pub position: math::Vec3,
    /// The surface's, towards the probe.
    pub normal: math::Vec3<math::Unit>,
}

impl<'a> Probe<'a> {
    /// A point in the world, in uu. Cast, it is a ray.
    pub fn point(position: math::Vec3) -> Self {
        Self { shape: None, position: position.proved(), layers: u16::MAX, ignored: None, finds_sensors: false }
    }

    /// A shape that reaches up to 2,000 uu from a position.
    pub fn shape(shape: Shape<'a>, position: math::Vec3) -> Self {
        Self { shape: Some(shape), ..Self::point(position) }
    }

    /// It finds only what is in one of these layers.
    pub fn meets(self, layers: u16) -> Self {
        Self { layers, ..self }
    }

    /// It does not find this body.
    pub fn ignoring(self, body: BodyId) -> Self {
        Self { ignored: Some(body), ..self }
    }

    /// It finds sensors too.
    pub fn with_sensors(self) -> Self {
        Self { finds_sensors: true, ..self }
    }

    fn placed(&self) -> Result<Convex<'a>, SceneError> {
        require_in_world(self.position, "position")?;
        let Some(shape) = self.shape else { return Ok(Convex::sphere(self.position, Scalar::ZERO)) };
        shape.check()?;
        let placed = shape.placed(&Pose::default());
        require(Size::reach_of(&placed) <= DYNAMIC_REACH, "shape", "within 2000 uu of the probe's position")?;
        Ok(placed.moved(self.position))
    }

    fn finds(&self, body: &Body, part: &Part) -> bool {
        body.material.layers & self.layers != 0
            && Some(body.id) != self.ignored
            && (self.finds_sensors || !part.is_sensor)
    }
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// What a probe meets first when it moves by `travel`, of up to 30,000 uu. If it starts in something, it meets that
    /// at once unless it is on its way out. The time grows with the number of shapes.
    pub fn cast(
        &self,
        level: &[Terrain<'_>],
        probe: &Probe<'_>,
        travel: math::Vec3,
    ) -> Result<Option<Hit>, SceneError> {
        require(!travel.longer_than(math::Scalar::from_int(30_000)), "travel", "at most 30000 uu")?;
        let (shape, mut way) = (probe.placed()?, way_of(travel.proved()));
        // Nothing is further out than this.
        let edge = FARTHEST + DYNAMIC_REACH + DYNAMIC_REACH;
        for (start, rate) in probe.position.to_array().into_iter().zip(way.direction.to_array()) {
            let room = (edge.public() - start.negated_if(rate.is_negative()).public()).proved();
            way.length = if rate == Default::default() { way.length } else { room.div_clamped(rate.abs(), way.length) };
        }
        let finds_terrain = |material: &Material| material.layers & probe.layers != 0;
        let stop = self.first_stop(level, &shape, &way, |body, part| probe.finds(body, part), finds_terrain);
        Ok(stop.map(|(number, Surface { distance, normal })| Hit {
            collider: self.names().collider(number),
            distance: distance.public(),
            position: (probe.position + way.at(distance)).public(),
            normal: normal.public(),
        }))
    }

    /// All that a probe overlaps. A mesh has no inside: it is overlapped where a triangle is.
    pub fn overlaps<'a>(
        &'a self,
        level: &'a [Terrain<'a>],
        probe: &Probe<'a>,
    ) -> Result<impl Iterator<Item = Collider> + use<'a, N, CONTACTS>, SceneError> {
        let (probe, shape) = (*probe, probe.placed()?);
        let (own, still) = (shape.moved(-shape.centre), way_of(Vec3::ZERO));
        let reach = Size::reach_of(&own);
        let shapes = (0..).zip(&*self.shapes).filter(move |(_, part)| {
            let body = &self.bodies[usize::from(part.body)];
            let apart = body.position.public() - shape.centre.public();
            probe.finds(body, part) && !apart.longer_than((reach + body.size.reach).public()) && {
                let solid = part.placed(apart.proved(), &body.orientation.axes(), self.hulls());
                !solid.separation(&own, Scalar::ZERO).distance.is_positive()
            }
        });
        let terrains = (FIRST_TERRAIN..u16::MAX).zip(level).filter(move |(_, terrain)| {
            let mut patches = Patches::default();
            if terrain.material.layers & probe.layers != 0 {
                terrain.touch(&shape, &still, Scalar::ZERO, &mut patches);
            }
            !patches.is_empty()
        });
        let numbers = shapes.map(|(number, _)| number).chain(terrains.map(|(number, _)| number));
        Ok(numbers.map(|number| self.names().collider(number)))
    }

    /// The number of what a shape meets first on a way, with the distance and the normal there.
    pub(super) fn first_stop(
        &self,
        level: &[Terrain<'_>],
        shape: &Convex<'_>,
        way: &Ray,
        finds: impl Fn(&Body, &Part) -> bool,
        finds_terrain: impl Fn(&Material) -> bool,
    ) -> Option<(u16, Surface)> {
        let (mut way, mut first) = (*way, None);
        let own = shape.moved(-shape.centre);
        let own_reach = Size::reach_of(&own) + Scalar::ONE;
        for (number, part) in (0..).zip(&*self.shapes) {
            let body = &self.bodies[usize::from(part.body)];
            // Only the stretch of the way that passes the body is followed, so that all lengths stay short.
            let (reach, half) = (own_reach + body.size.reach, way.length.half());
            let from_middle = body.position.public() - (shape.centre + way.at(half)).public();
            if !finds(body, part) || from_middle.longer_than((half + reach).public()) {
                continue;
            }
            let along = from_middle.proved().dot(way.direction);
            if (from_middle.proved() - way.at(along)).longer_than(reach) {
                continue;
            }
            let skipped = (half + (along - reach)).max(Scalar::ZERO).min(way.length);
            let stretch = Ray { length: (way.length - skipped).min(reach + reach), ..way };
            let solid =
                part.placed(from_middle.proved() + way.at(half - skipped), &body.orientation.axes(), self.hulls());
            if let Some(stop) =
                solid.stops(&own, &stretch).filter(|stop| first.is_none() || skipped + stop.distance < way.length)
            {
                way.length = skipped + stop.distance;
                first = Some((number, Surface { distance: way.length, ..stop }));
            }
        }
        for (number, terrain) in
            (FIRST_TERRAIN..u16::MAX).zip(level).filter(|(_, terrain)| finds_terrain(&terrain.material))
        {
            if let Some(stop) = terrain.stops(shape, &way).filter(|stop| first.is_none() || stop.distance < way.length)
            {
                (way.length, first) = (stop.distance, Some((number, stop)));
            }
        }
        first
    }
}
