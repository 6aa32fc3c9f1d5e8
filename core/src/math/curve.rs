//! Piecewise linear response curves.

use serde::{Deserialize, Serialize};

use super::number::{Fixed, Format, Gain, Scalar};
use super::overflow::{Overflow, Proved, divide, narrow};

type Point<X, Y, O> = (Fixed<X, O>, Fixed<Y, O>);
type Points = heapless::Vec<(Scalar, Gain), { Curve::MAX_POINTS }, u8>;

/// Straight lines between points, flat beyond the first and the last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Points")]
pub struct Curve(Points);

/// Why some points make no [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CurveError {
    /// There are none, or more than [`Curve::MAX_POINTS`].
    #[error("a curve has 1 to {} points", Curve::MAX_POINTS)]
    PointCount,
    /// An input is negative, or not above the one before it.
    #[error("a curve's inputs must rise from 0 or more")]
    Order,
}

impl Curve {
    /// The most points that a curve has.
    pub const MAX_POINTS: usize = 6;

    /// A curve through `(input, output)` points whose inputs rise from zero or more.
    pub fn new(points: &[(Scalar, Gain)]) -> Result<Self, CurveError> {
        let (first_input, _) = points.first().ok_or(CurveError::PointCount)?;
        if first_input.is_negative() || !points.is_sorted_by(|left, right| left.0 < right.0) {
            return Err(CurveError::Order);
        }
        Points::from_slice(points).map(Self).map_err(|_| CurveError::PointCount)
    }

    /// A curve through points that are known to be valid.
    pub(crate) fn through<const N: usize>(points: [(Scalar, Gain); N]) -> Self {
        Self(Points::from_array(points))
    }

    /// The `(input, output)` points.
    pub fn points(&self) -> &[(Scalar, Gain)] {
        &self.0
    }

    /// The output for an input, within one step.
    pub fn at(&self, input: Scalar) -> Gain {
        interpolate(&self.0, input)
    }
}

/// The curve through `points`, whose inputs rise from zero or more, at `input`.
pub(crate) fn interpolate<X: Format, Y: Format, P: Overflow, O: Overflow>(
    points: &[Point<X, Y, P>],
    input: Fixed<X, O>,
) -> Fixed<Y, O> {
    let next = points.iter().position(|(x, _)| input.to_bits() < x.to_bits());
    let output = match next.map(|next| (next.checked_sub(1), next)) {
        None => points.last().map_or(0, |(_, y)| y.to_bits()),
        Some((None, first)) => points[first].1.to_bits(),
        Some((Some(last), next)) => {
            let [(x0, y0), (x1, y1)] = [points[last], points[next]];
            let [y0, y1] = [i64::from(y0.to_bits()), i64::from(y1.to_bits())];
            let (along, run) = (input.to_bits() - x0.to_bits(), x1.to_bits() - x0.to_bits());
            narrow::<Proved>(y0 + divide::<Proved>((y1 - y0) * i64::from(along), run))
        }
    };
    Fixed::from_bits(output)
}

impl TryFrom<Points> for Curve {
    type Error = CurveError;
    fn try_from(points: Points) -> Result<Self, CurveError> {
        Self::new(&points)
    }
}
