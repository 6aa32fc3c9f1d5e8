//! The walls as seen from above: a chain of flat panels from the side wall, round the corner, to the goal.

use fixed::types::extra::{U16, U30};

use super::ramp::{Part, Ramp};
use crate::arena::plane::{CEILING_Z, SIDE_WALL_X};
use crate::arena::sheet::Station;
use crate::math::proved::{Scalar, Unit, Vec3, Wide};
use crate::shortcut::shortcut;

pub(super) const fn uu(whole: i16) -> Scalar {
    Scalar::from_int(whole)
}

pub(super) const BACK_WALL_Y: Scalar = uu(5120);
pub(super) const FILLET_START_Y: Scalar = uu(3584);
/// A fillet's first facet runs on this far behind the straight wall.
pub(super) const FILLET_OVERRUN: Scalar = uu(258);
pub(super) const CEILING_RAMP_RADIUS: Scalar = uu(512);
pub(super) const SIDE_RAMP_RADIUS: Scalar = uu(256);
pub(super) const BACK_RAMP_RADIUS: Scalar = uu(160);
/// A little short of where the back wall's fillet begins.
pub(super) const BACK_RAMP_WIDENS_FROM_X: Scalar = uu(2500);
/// Of every join in the goal, of the mouth's upper corners, and of the ramp beside it.
pub(super) const GOAL_RADIUS: Scalar = uu(96);
/// From this x inwards, the back wall's ramp shrinks to the goal's radius in six steps.
pub(super) const TAPER_START_X: Scalar = uu(1344);
const TAPER_STEP: Scalar = uu(64);
const TAPER_STEPS: i32 = 6;
/// The corner is symmetric about the line on which y is this much more than x.
const DIAGONAL: Scalar = uu(1024);

/// The straight wall is the nearest where y is below both the first of these plus 3x/8, and the second.
const STRAIGHT_Y: (Scalar, Scalar) = (uu(2270), uu(3480));
/// From this x outwards, the second of those decides.
const STRAIGHT_X: Scalar = uu(3230);

/// A flat stretch of wall.
struct Panel {
    /// Its end that is further from the middle of the corner.
    start: Vec3,
    normal: Vec3<Unit>,
    length: Scalar,
}

/// With the cosine and sine of the angle by which it has turned from the side wall.
const fn panel(x: &str, y: &str, cosine: &str, sine: &str, length: &str) -> Panel {
    let [cosine, sine] = [Unit::lit(cosine).to_bits(), Unit::lit(sine).to_bits()];
    Panel {
        start: Vec3::new(Scalar::lit(x), Scalar::lit(y), Scalar::ZERO),
        normal: Vec3::new(Unit::from_bits(-cosine), Unit::from_bits(-sine), Unit::ZERO),
        length: Scalar::lit(length),
    }
}

/// The side wall, the eight facets of a fillet, and the corner wall. The back's half mirrors them.
const PANELS: [Panel; 10] = [
    panel("4096", "0", "1", "0", "3584"),
    panel("4096", "3584", "0.9991273", "0.0417677", "90.98"),
    panel("4092.2", "3674.9", "0.9913354", "0.1313548", "89.07"),
    panel("4080.5", "3763.2", "0.9749081", "0.2226078", "87.6"),
    panel("4061", "3848.6", "0.9479891", "0.3183029", "86.71"),
    panel("4033.4", "3930.8", "0.9108804", "0.4126704", "86.51"),
    panel("3997.7", "4009.6", "0.8631121", "0.5050124", "87.13"),
    panel("3953.7", "4084.8", "0.8067282", "0.5909227", "88.51"),
    panel("3901.4", "4156.2", "0.7413796", "0.6710859", "91.05"),
    panel("3840.3", "4223.7", "0.70710678", "0.70710678", "905.5"),
];
const _: () = assert!(PANELS[0].start.x.to_bits() == SIDE_WALL_X.to_bits());
const CORNER: usize = PANELS.len() - 1;

/// Where the columns of the corner's sheet meet: each fillet has eight, and the corner wall four.
pub(super) static CORNER_STATIONS: [Station; 21] = {
    const fn station(point: [i32; 2], across: [i32; 2]) -> Station {
        Station {
            point: Vec3::new(Scalar::from_bits(point[0]), Scalar::from_bits(point[1]), Scalar::ZERO),
            across: Vec3::new(Unit::from_bits(across[0]), Unit::from_bits(across[1]), Unit::ZERO),
        }
    }
    const fn end(x: &str, y: &str, across_x: &str, across_y: &str) -> Station {
        station(
            [Scalar::lit(x).to_bits(), Scalar::lit(y).to_bits()],
            [Unit::lit(across_x).to_bits(), Unit::lit(across_y).to_bits()],
        )
    }
    // The outer facets run on behind the side wall and the back wall.
    let mut stations = [end("4106.91", "3326.21", "-1.0427", "0.252"); 21];
    stations[20] = end("2434.6", "5125.33", "0", "-1");
    let (diagonal, mut index) = (DIAGONAL.to_bits(), 1);
    while index <= 10 {
        let (before, after) =
            if index < CORNER { (&PANELS[index], &PANELS[index + 1]) } else { (&PANELS[CORNER], &PANELS[CORNER]) };
        let [ax, ay] = [before.normal.x.to_bits() as i64, before.normal.y.to_bits() as i64];
        let [bx, by] = [after.normal.x.to_bits() as i64, after.normal.y.to_bits() as i64];
        // The mitre is the sum of the two normals, over one more than their dot product.
        let divisor = (1 << 30) + ((ax * bx + ay * by) >> 30);
        let mitre = [(((ax + bx) << 30) / divisor) as i32, (((ay + by) << 30) / divisor) as i32];
        let (x, y) = (after.start.x.to_bits(), after.start.y.to_bits());
        let along_corner = if index < CORNER { 0 } else { (x - y + diagonal) / 4 * (index as i32 - 8) };
        let (x, y) = (x - along_corner, y + along_corner);
        stations[index] = station([x, y], mitre);
        stations[20 - index] = station([y - diagonal, x + diagonal], [mitre[1], mitre[0]]);
        index += 1;
    }
    stations
};

/// One panel, as seen from a point.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub(super) part: Part,
    /// Its place in `PANELS`.
    index: usize,
    /// Whether it is in the back's half of the corner.
    is_mirrored: bool,
    /// The point, mirrored if the panel is.
    point: Vec3,
}

/// Mirrored about the corner's diagonal.
fn reflected(point: Vec3) -> Vec3 {
    Vec3::new(point.y - DIAGONAL, point.x + DIAGONAL, point.z)
}

fn in_own_half(point: Vec3) -> (Vec3, bool) {
    let is_mirrored = point.y - point.x > DIAGONAL;
    (if is_mirrored { reflected(point) } else { point }, is_mirrored)
}

#[apply(hottest)]
fn distance(index: usize, point: Vec3) -> Wide<U16, U30> {
    let Panel { start, normal, .. } = &PANELS[index];
    (point.x - start.x).wide(normal.x) + (point.y - start.y).wide(normal.y)
}

/// The index of the nearest panel, for a point in the side wall's half of the corner.
#[apply(hot)]
fn nearest_panel(point: Vec3) -> usize {
    // From panel to panel, the distance falls and then rises or, far from the corner, rises and then falls.
    let (corner, side) = (distance(CORNER, point), distance(0, point));
    let mut index = 0;
    if corner < distance(CORNER - 1, point) || side <= distance(1, point) {
        return if corner < side { CORNER } else { 0 };
    }
    while index < CORNER - 1 && distance(index + 1, point) < distance(index, point) {
        index += 1;
    }
    index
}

impl Wall {
    #[apply(hot)]
    pub(super) fn nearest(point: Vec3) -> Self {
        let (point, is_mirrored) = in_own_half(point);
        let line = STRAIGHT_Y.0 + Scalar::from_bits((point.x.to_bits() >> 3) * 3);
        if shortcut(point.y < line.min(STRAIGHT_Y.1) && point.x.is_positive()) {
            // With a constant for each argument, the panel is one too.
            return if is_mirrored { Self::new(0, point, true) } else { Self::new(0, point, false) };
        }
        Self::new(nearest_panel(point), point, is_mirrored)
    }

    /// What `nearest` gives beside the side wall, where half of all queries are, as constants for the compiler.
    pub(super) fn side_if_nearest(point: Vec3) -> Option<Self> {
        shortcut(point.x > STRAIGHT_X && point.y < STRAIGHT_Y.1).then(|| Self::new(0, point, false))
    }

    /// The side wall or the back wall.
    #[apply(hot)]
    pub(super) fn straight(point: Vec3, is_back: bool) -> Self {
        Self::new(0, if is_back { reflected(point) } else { point }, is_back)
    }

    /// The panel that a column of the corner's sheet stands on.
    pub(super) fn of_corner_column(column: i32, point: Vec3) -> Self {
        let (index, is_mirrored) = ((column + 1).min(20 - column) as usize, column >= 10);
        Self::new(index.min(CORNER), if is_mirrored { reflected(point) } else { point }, is_mirrored)
    }

    fn new(index: usize, point: Vec3, is_mirrored: bool) -> Self {
        let Vec3 { x, y, z } = PANELS[index].normal;
        let normal = if is_mirrored { Vec3::new(y, x, z) } else { Vec3::new(x, y, z) };
        let part = Part { is_plane: index == 0 && !is_mirrored, ..Part::shell(distance(index, point).floor(), normal) };
        Self { part, index, is_mirrored, point }
    }

    fn length(&self) -> Scalar {
        PANELS[self.index].length
    }

    /// The level direction along the panel, towards the middle of the corner.
    fn tangent(&self) -> Vec3<Unit> {
        let normal = self.part.surface.normal;
        Vec3::new(normal.y, -normal.x, Unit::ZERO).negated_if(self.is_mirrored)
    }

    /// How far the point is along the tangent from the panel's start, in uu. The back wall starts at x = 0.
    #[apply(hot)]
    fn along(&self) -> Scalar {
        let Panel { start, normal, .. } = &PANELS[self.index];
        if self.index == 0 && self.is_mirrored {
            return self.point.y - DIAGONAL;
        }
        ((self.point.x - start.x).wide(normal.y) - (self.point.y - start.y).wide(normal.x)).floor()
    }

    /// The ramp between this panel and the floor or the ceiling, whichever is nearer to a point at height `z`.
    #[apply(hot)]
    pub(super) fn ramp(&self, z: Scalar) -> Ramp {
        if z >= CEILING_Z.half() {
            return Ramp::new(self.part, Part::plane(CEILING_Z - z, -Vec3::Z), CEILING_RAMP_RADIUS);
        }
        let ramp = |radius| Ramp::new(self.part, Part::plane(z, Vec3::Z), radius);
        // Between two stations, the radius changes evenly.
        let widening = |[from, to]: [Scalar; 2], along: Scalar, length: Scalar| {
            let rate: Unit = (to - from).over(length);
            ramp(from + along.clamp(Scalar::ZERO, length) * rate).widening(self.tangent() * rate)
        };
        let taper_end = TAPER_START_X - TAPER_STEP * Scalar::from_int(TAPER_STEPS as i16);
        match self.index {
            index if !self.is_mirrored || index == CORNER => ramp(SIDE_RAMP_RADIUS),
            0 if self.along() >= TAPER_START_X => ramp(BACK_RAMP_RADIUS),
            0 if self.along() <= taper_end => ramp(GOAL_RADIUS),
            0 => {
                let step = (self.along() - taper_end).to_int() / TAPER_STEP.to_int();
                let along = self.along() - taper_end - TAPER_STEP * Scalar::from_int(step as i16);
                widening(
                    [step, step + 1].map(|step| eased(GOAL_RADIUS, BACK_RAMP_RADIUS, step, TAPER_STEPS)),
                    along,
                    TAPER_STEP,
                )
            }
            index => {
                let radii = [index - 1, index].map(|step| eased(BACK_RAMP_RADIUS, SIDE_RAMP_RADIUS, step as i32, 8));
                widening(radii, self.along(), self.length())
            }
        }
    }
}

/// The radius after some of the steps in which the smoothstep 3t² − 2t³ leads from one radius to another.
#[apply(hot)]
pub(super) fn eased(from: Scalar, to: Scalar, step: i32, steps: i32) -> Scalar {
    from + (to - from) * Unit::fraction(step * step * (3 * steps - 2 * step), steps.pow(3))
}
