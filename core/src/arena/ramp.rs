//! A ramp between two surfaces at right angles: eight flat facets with their edges on a circle, as in the game.

use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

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

    #[apply(hot)]
    fn unless_plane(self) -> Option<Surface> {
        (!self.is_plane).then_some(self.surface)
    }
}

#[derive(Clone, Copy)]
struct Facet {
    /// Of its tilt from the nearer surface.
    cosine: Unit,
    sine: Unit,
    /// Its distance from the ramp's axis and half its width, as shares of the radius.
    depth: Unit,
    half_width: Unit,
}

const fn facet(cosine: &str, sine: &str, depth: &str, half_width: &str) -> Facet {
    Facet {
        cosine: Unit::lit(cosine),
        sine: Unit::lit(sine),
        depth: Unit::lit(depth),
        half_width: Unit::lit(half_width),
    }
}

/// The first half of the ramp, with edges at 0°, 11.52°, 23.05°, 33.98° and 45°. The second half mirrors it.
const FACETS: [Facet; 4] = [
    facet("0.994951017", "0.100361715", "0.994951", "0.100362"),
    facet("0.954838619", "0.297124908", "0.994942", "0.100449"),
    facet("0.878692163", "0.477388818", "0.995455", "0.095238"),
    facet("0.771735588", "0.635943537", "0.995379", "0.096019"),
];
/// The tangents of the three inner edges' angles.
const SEAMS: [Unit; 3] = [Unit::lit("0.203816"), Unit::lit("0.425505"), Unit::lit("0.674001")];

/// Two surfaces and the radius of the ramp between them, as seen from one point.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    near: Part,
    far: Part,
    radius: Scalar,
}

impl Ramp {
    #[apply(hot)]
    pub(super) fn new(first: Part, second: Part, radius: Scalar) -> Self {
        let (near, far) =
            if first.surface.distance < second.surface.distance { (first, second) } else { (second, first) };
        Self { near, far, radius }
    }

    /// How far the point is from the ramp's axis towards each of the two surfaces.
    #[apply(hot)]
    fn offsets(&self) -> (Scalar, Scalar) {
        (self.radius - self.near.surface.distance, self.radius - self.far.surface.distance)
    }

    #[apply(hot)]
    fn height(&self, facet: &Facet) -> Scalar {
        let (along, across) = self.offsets();
        (self.radius.wide(facet.depth) - along.wide(facet.cosine) - across.wide(facet.sine)).round()
    }

    #[apply(hot)]
    fn normal(&self, facet: &Facet) -> Vec3<Unit> {
        (self.near.surface.normal.wide_times(facet.cosine) + self.far.surface.normal.wide_times(facet.sine)).round()
    }

    /// The nearest facet if the point is in the ramp's quarter circle, or else the nearest surface that is no plane.
    #[apply(hot)]
    pub(super) fn nearest(&self) -> Option<Surface> {
        let (along, across) = self.offsets();
        if !across.is_positive() {
            return self.near.unless_plane().or(self.far.unless_plane());
        }
        let facet = &FACETS[SEAMS.iter().filter(|&&tangent| across.wide(Unit::ONE) > along.wide(tangent)).count()];
        Some(Surface { distance: self.height(facet), normal: self.normal(facet) })
    }

    /// Reports each facet, and each surface that is no plane, of which some part is within `reach`.
    pub(super) fn within_reach(&self, reach: Scalar, mut report: impl FnMut(Surface)) {
        let mut offer = |height: Scalar, beyond_edge: Scalar, normal: &dyn Fn() -> Vec3<Unit>| {
            let offset = Vec3::new(height.max(Scalar::ZERO), beyond_edge.max(Scalar::ZERO), Scalar::ZERO);
            if height < reach && !offset.longer_than(reach) {
                let distance = if height.is_positive() && beyond_edge.is_positive() { offset.length() } else { height };
                report(Surface { distance, normal: normal() });
            }
        };
        // The ramp is inside the corner that its two surfaces make, and within its radius of each.
        if shortcut(
            self.offsets().1 < -reach
                && self.near.unless_plane().or(self.far.unless_plane()).is_none_or(|flat| flat.distance >= reach),
        ) {
            return;
        }
        for half in [*self, Self { near: self.far, far: self.near, ..*self }] {
            let (along, across) = half.offsets();
            if let Some(flat) = half.near.unless_plane() {
                offer(flat.distance, across, &|| flat.normal);
            }
            for facet in &FACETS {
                let sideways: Scalar = (across.wide(facet.cosine) - along.wide(facet.sine)).round();
                offer(half.height(facet), sideways.abs() - half.radius * facet.half_width, &|| half.normal(facet));
            }
        }
    }
}
