//! Symmetric 3×3 matrices, for the contact solve.

use super::overflow::{Proved, narrow, round_shift};
use super::proved::{Axes, Fixed, Format, Gain, Unit, Vec3, Wide};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetric<T> {
    /// xx, yy, zz.
    pub(crate) diagonal: Vec3<T>,
    /// yz, zx, xy: each stands opposite the axis that it lacks.
    pub(crate) off_diagonal: Vec3<T>,
}

impl<F: Format> Symmetric<Fixed<F>> {
    fn rows(&self) -> Vec3<Vec3<Fixed<F>>> {
        let (Vec3 { x: xx, y: yy, z: zz }, Vec3 { x: yz, y: zx, z: xy }) = (self.diagonal, self.off_diagonal);
        Vec3::new(Vec3::new(xx, xy, zx), Vec3::new(xy, yy, yz), Vec3::new(zx, yz, zz))
    }

    /// The product with a vector.
    pub(crate) fn wide_apply<G: Format>(&self, vector: Vec3<Fixed<G>>) -> Vec3<Wide<G, F>> {
        self.rows().map(|row| vector.wide_dot(row))
    }

    /// The matrix that scales by `factors` along `axes`.
    #[inline]
    pub(crate) fn along(axes: &Axes, factors: Vec3<Fixed<F>>) -> Self {
        let Axes { forward, right, up } = *axes;
        let rows = forward.zip(right.zip(up, |r, u| (r, u)), |f, (r, u)| Vec3::new(f, r, u));
        let scaled: Vec3<Vec3<Fixed<F>>> = rows.map(|row| factors.wide_each(row).round());
        Self {
            diagonal: scaled.zip(rows, Vec3::dot),
            off_diagonal: Vec3::new(scaled.y.wide_dot(rows.z), scaled.z.wide_dot(rows.x), scaled.x.wide_dot(rows.y))
                .narrowed(),
        }
    }

    pub(crate) fn scaled(&self, factor: Unit) -> Self {
        Self { diagonal: self.diagonal.wide_times(factor).floor(), off_diagonal: self.off_diagonal * factor }
    }
}

impl Symmetric<Gain> {
    /// The inverse of a matrix whose eigenvalues lie between 1 and 20, each entry within 2·10⁻⁶.
    pub(crate) fn inverse(&self) -> Symmetric<Unit> {
        let rows = self.rows();
        let [first, second, third]: [Vec3<Gain>; 3] =
            [(rows.y, rows.z), (rows.z, rows.x), (rows.x, rows.y)].map(|(a, b)| a.wide_cross(b).round());
        // The determinant can pass the range of a `Gain`, so it stays in 64 bits.
        let determinant = round_shift(rows.x.wide_dot(first).0, Gain::FRACTION_BITS).max(1);
        let entry = |cofactor: Gain| Unit::from_bits(narrow::<Proved>(cofactor.wide(Unit::ONE).0 / determinant));
        Symmetric {
            diagonal: Vec3::new(first.x, second.y, third.z).map(entry),
            off_diagonal: Vec3::new(second.z, first.z, first.y).map(entry),
        }
    }
}
