//! The mass and inertia of some shapes of even density.
//!
//! These sums span too many sizes for 32 bits, and are made once for a body. So they are in metres, in 128 bits.

use fixed::types::I64F64 as Exact;

use super::Shape;
use super::pose::Pose;
use crate::geometry::{Convex, Core, Polytope};
use crate::math;
use crate::math::proved::{Fixed, Format, Gain, Quat, Scalar, Symmetric, Unit, Vec3, WideScalar, atan2};

const UU_IN_A_METRE: i128 = 100;

/// The integrals of 1, of x and of x·xᵀ over a solid.
#[derive(Default)]
pub(super) struct Distribution {
    volume: Exact,
    first: Vec3<Exact>,
    second: Vec3<Vec3<Exact>>,
}

fn exact<F: Format>(number: Fixed<F>) -> Exact {
    Exact::from_num(number.to_bits()) >> F::U32
}

fn metres(length: Scalar) -> Exact {
    exact(length) / UU_IN_A_METRE
}

/// The nearest number of a format, or the end of its range.
fn rounded<F: Format>(number: Exact) -> Fixed<F> {
    Fixed::from_bits((number << F::U32).round().saturating_to_num())
}

impl Distribution {
    /// Shapes that overlap count twice there. Sensors count only if there is nothing else.
    pub(super) fn of(shapes: &[Shape<'_>]) -> Self {
        let (mut sum, has_solid) = (Self::default(), shapes.iter().any(|shape| !shape.is_sensor));
        for shape in shapes.iter().filter(|shape| !(shape.is_sensor && has_solid)) {
            sum.add(&shape.placed(&Pose::default()));
        }
        sum
    }

    fn add(&mut self, shape: &Convex<'_>) {
        let r = metres(shape.radius);
        // The volume, and the integral of the square of each of the shape's own coordinates.
        let (volume, squares) = match shape.core {
            Core::Hull(hull) => return self.add_hull(shape, hull),
            Core::Box(half) => {
                let half = half.map(metres);
                let volume = 8 * half.x * half.y * half.z;
                (volume, half.map(|half| volume * half * half / 3))
            }
            core => {
                let h = if let Core::Segment(half) = core { metres(half) } else { Exact::ZERO };
                let (tube, ends) = (2 * Exact::PI * r * r * h, 4 * Exact::PI * r * r * r / 3);
                let across = tube * r * r / 4 + ends * r * r / 5;
                let along = tube * h * h / 3 + ends * (r * r / 5 + h * h + 3 * h * r / 4);
                (tube + ends, Vec3::new(across, across, along))
            }
        };
        self.add_point(volume, shape.centre.map(metres));
        for (axis, square) in shape.axes.to_array().into_iter().zip(squares.to_array()) {
            self.add_square(square, axis.map(exact));
        }
    }

    /// As tetrahedra from its middle.
    fn add_hull(&mut self, shape: &Convex<'_>, hull: Polytope<'_>) {
        for &normal in hull.normals {
            let ring = hull.ring(normal);
            for edge in ring.windows(2).skip(1) {
                let [a, b, c] = [ring[0], edge[0], edge[1]].map(|corner| shape.axes.to_world(corner).map(metres));
                let determinant =
                    a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
                let (volume, centroid) = (determinant.abs() / 6, (a + b + c).map(|sum| sum / 4));
                self.add_point(volume, shape.centre.map(metres) + centroid);
                for corner in [Vec3::default(), a, b, c] {
                    self.add_square(volume / 20, corner - centroid);
                }
            }
        }
    }

    fn add_point(&mut self, volume: Exact, point: Vec3<Exact>) {
        self.volume += volume;
        self.first += point.map(|coordinate| volume * coordinate);
        self.add_square(volume, point);
    }

    fn add_square(&mut self, weight: Exact, vector: Vec3<Exact>) {
        self.second += vector.map(|row| vector.map(|column| weight * row * column));
    }

    /// `density` is the mass of a cubic metre.
    pub(super) fn mass(&self, density: Scalar) -> Scalar {
        rounded((self.volume * exact(density)).clamp(Exact::ZERO, exact(Scalar::MAX)))
    }

    fn mean(&self, integral: Exact) -> Exact {
        integral.checked_div(self.volume).unwrap_or_default()
    }

    /// In uu.
    pub(super) fn centre(&self) -> Vec3 {
        self.first.map(|first| rounded(self.mean(first) * UU_IN_A_METRE))
    }

    /// The axes about which the inertia has no products, by Jacobi's method, and the radii of gyration about them in uu.
    pub(super) fn principal_axes(&self) -> (Quat, Vec3) {
        /// A product under this share of the trace is rounding, and leaves the body's own axes as they are.
        const NEGLIGIBLE: Unit = Unit::lit("0.0000002");
        const SWEEPS: usize = 5;
        let centre = self.first.map(|first| self.mean(first));
        let spread = self.second.zip(centre, |row, x| row.zip(centre, |second, y| self.mean(second) - x * y));
        let trace = (spread.x.x + spread.y.y + spread.z.z).max(const { Exact::lit("0.000001") });
        let Vec3 { x, y, z } = spread.map(|row| row.map(|entry| rounded(entry / trace)));
        let spread: Symmetric<Unit> =
            Symmetric { diagonal: Vec3::new(x.x, y.y, z.z), off_diagonal: Vec3::new(y.z, z.x, x.y) };
        let between = |one: Vec3<Unit>, other: Vec3<Unit>| -> Unit { spread.wide_apply(one).round().dot(other) };

        let mut orientation = Quat::IDENTITY;
        for about in (0..3).cycle().take(3 * SWEEPS) {
            let axes = orientation.axes().to_array();
            let (one, other) = (axes[(about + 1) % 3], axes[(about + 2) % 3]);
            let (product, difference) = (between(one, other), between(one, one) - between(other, other));
            if product.abs() > NEGLIGIBLE {
                let angle: Gain = atan2(product.negated_if(difference.is_negative()), difference.abs().half()).half();
                let axis = [Vec3::<Unit>::X, Vec3::Y, Vec3::Z][about];
                orientation = orientation * math::Quat::from_axis_angle(axis.public(), angle.public()).proved();
            }
        }
        let size = WideScalar::from_bits(((trace * UU_IN_A_METRE * UU_IN_A_METRE) << 32u32).saturating_to_num()).sqrt();
        let Vec3 { x, y, z } = Vec3::from_array(orientation.axes().to_array()).map(|axis| between(axis, axis));
        (orientation, Vec3::new(y + z, z + x, x + y).map(|share| size * share.sqrt()))
    }
}
