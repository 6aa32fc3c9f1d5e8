//! A ramp between two surfaces at right angles: eight flat facets with their edges on a circle, as in the game.

use crate::arena::WORLD_LIMIT;
use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};

/// A surface that is either part of the shell or one of the planes, which have contacts of their own.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) surface: Surface,
    pub(super) is_plane: bool,
}

impl Part {
    #[apply(hot)]
    pub(super) fn shell(distance: Scalar, normal: Vec3<Unit>) -> Self {
        Self { surface: Surface { distance, normal }, is_plane: false }
    }

    #[apply(hot)]
    pub(super) fn plane(distance: Scalar, normal: Vec3<Unit>) -> Self {
        Self { surface: Surface { distance, normal }, is_plane: true }
    }
}

#[derive(Clone, Copy)]
struct Facet {
    /// Of its tilt from the nearer surface.
    cosine: Unit,
    sine: Unit,
    /// Its distance from the ramp's axis, as a share of the radius.
    depth: Unit,
}

const fn facet(cosine: &str, sine: &str, depth: &str) -> Facet {
    Facet { cosine: Unit::lit(cosine), sine: Unit::lit(sine), depth: Unit::lit(depth) }
}

/// The first half of the ramp, with edges at 0°, 11.62°, 22.89°, 33.98° and 45°. The second half mirrors it.
const FACETS: [Facet; 4] = [
    facet("0.994940619", "0.100464745", "0.994940"),
    facet("0.954940444", "0.296797486", "0.995293"),
    facet("0.878743738", "0.477293876", "0.995309"),
    facet("0.771257123", "0.636523724", "0.995186"),
];
/// The tangents of the three inner edges' angles.
const SEAMS: [Unit; 3] = [Unit::lit("0.205571"), Unit::lit("0.422248"), Unit::lit("0.674105")];
/// The cosines of all nine edges' angles, which are also their sines from the other end.
const EDGES: [Unit; 9] = [
    Unit::ONE,
    Unit::lit("0.97965"),
    Unit::lit("0.92133"),
    Unit::lit("0.8291"),
    Unit::lit("0.70691"),
    Unit::lit("0.55891"),
    Unit::lit("0.38903"),
    Unit::lit("0.2014"),
    Unit::ZERO,
];

/// The cosine and sine of an edge's angle. The game's other quarter circles are divided as its ramps are.
pub(super) fn turned(edge: i32) -> (Unit, Unit) {
    (EDGES[edge as usize], EDGES[8 - edge as usize])
}

/// An edge of a ramp, counted from the floor, as (offset from the wall, height) in uu.
///
/// The first and the last edge are moved on along their facets by `run_on`, which is a share of the radius.
#[apply(hot)]
pub(super) fn arc(edge: i32, radius: Scalar, run_on: Unit) -> (Scalar, Scalar) {
    const SLOPE: Unit = Unit::lit("0.101");
    let ((cosine, sine), run_on) = (turned(edge), radius * run_on);
    match edge {
        0 => (radius + run_on, -(run_on * SLOPE)),
        8 => (-(run_on * SLOPE), radius + run_on),
        _ => (radius - radius * sine, radius - radius * cosine),
    }
}

/// One of a ramp's two surfaces, or a facet by its place in `FACETS`.
#[derive(Clone, Copy)]
enum Face {
    First,
    Second,
    Facet(usize),
}

/// Two surfaces and the radius of the ramp between them, as seen from one point.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    first: Part,
    second: Part,
    /// Whether the facets are counted from the first, as they are if that is the nearer.
    is_from_first: bool,
    radius: Scalar,
    /// The gradient of the radius, if that changes along the ramp.
    widening: Option<Vec3<Unit>>,
}

impl Ramp {
    #[apply(hot)]
    pub(super) fn new(first: Part, second: Part, radius: Scalar) -> Self {
        Self { first, second, is_from_first: first.surface.distance < second.surface.distance, radius, widening: None }
    }

    /// One property of the nearer surface and of the other. Choosing late spares a query for the distance the normals.
    #[apply(hot)]
    fn near_and_far<T>(&self, property: impl Fn(&Part) -> T) -> (T, T) {
        let (first, second) = (property(&self.first), property(&self.second));
        if self.is_from_first { (first, second) } else { (second, first) }
    }

    #[apply(hot)]
    pub(super) fn widening(self, gradient: Vec3<Unit>) -> Self {
        Self { widening: Some(gradient), ..self }
    }

    /// In uu.
    pub(super) fn radius(&self) -> Scalar {
        self.radius
    }

    /// How far the point is from the ramp's axis towards each of the two surfaces.
    #[apply(hot)]
    fn offsets(&self) -> (Scalar, Scalar) {
        self.near_and_far(|part| self.radius - part.surface.distance)
    }

    #[apply(hot)]
    fn height(&self, facet: &Facet) -> Scalar {
        let (along, across) = self.offsets();
        (self.radius.wide(facet.depth) - along.wide(facet.cosine) - across.wide(facet.sine)).floor()
    }

    #[apply(hot)]
    fn normal(&self, facet: &Facet) -> Vec3<Unit> {
        let (near, far) = self.near_and_far(|part| part.surface.normal);
        let normal = (near.wide_times(facet.cosine) + far.wide_times(facet.sine)).floor();
        // A ramp that widens fills more of its corner, and so leans back the way that it came.
        let lean = facet.depth - facet.cosine - facet.sine;
        self.widening.and_then(|gradient| (normal + gradient * lean).direction()).unwrap_or(normal)
    }

    /// How far the nearest facet is if the point is in the ramp's quarter circle, or else the nearest surface that is no plane.
    #[apply(hot)]
    fn nearest(&self) -> Option<(Scalar, Face)> {
        let (along, across) = self.offsets();
        if across.is_positive() {
            let facet = SEAMS.iter().filter(|&&tangent| across.wide(Unit::ONE) > along.wide(tangent)).count();
            Some((self.height(&FACETS[facet]), Face::Facet(facet)))
        } else if !self.first.is_plane && (self.is_from_first || self.second.is_plane) {
            Some((self.first.surface.distance, Face::First))
        } else {
            (!self.second.is_plane).then_some((self.second.surface.distance, Face::Second))
        }
    }

    #[apply(hot)]
    pub(super) fn distance(&self) -> Scalar {
        self.nearest().map_or(WORLD_LIMIT, |(distance, _)| distance)
    }

    /// No more than the distance to the shell, with the facet that runs on behind a plane.
    #[apply(hot)]
    pub(super) fn least_distance(&self) -> Scalar {
        let is_past_the_ramp = !self.offsets().1.is_positive();
        if is_past_the_ramp { self.distance().min(self.height(&FACETS[0])) } else { self.distance() }
    }

    /// That surface with its normal, if its distance is less than `limit`.
    #[apply(hot)]
    pub(super) fn nearest_within(&self, limit: Scalar) -> Option<Surface> {
        let (distance, face) = self.nearest().filter(|&(distance, _)| distance < limit)?;
        let normal = match face {
            Face::First => self.first.surface.normal,
            Face::Second => self.second.surface.normal,
            Face::Facet(facet) => self.normal(&FACETS[facet]),
        };
        Some(Surface { distance, normal })
    }

    /// A bit for each facet whose plane is within `reach`, from the second surface to the first.
    #[apply(hot)]
    pub(super) fn facets_within(&self, reach: Scalar) -> u8 {
        let [from_first, from_second] = [true, false].map(|is_from_first| Self { is_from_first, ..*self });
        let mut bits = 0;
        for (index, facet) in FACETS.iter().enumerate() {
            bits |= u8::from(from_second.height(facet) < reach) << index;
            bits |= u8::from(from_first.height(facet) < reach) << (7 - index);
        }
        bits
    }

    /// A facet's plane, counted likewise.
    pub(super) fn facet(&self, index: u32) -> Surface {
        let (half, facet) = (Self { is_from_first: index > 3, ..*self }, &FACETS[index.min(7 - index) as usize]);
        Surface { distance: half.height(facet), normal: half.normal(facet) }
    }
}
