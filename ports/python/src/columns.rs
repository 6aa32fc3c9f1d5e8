//! Rows of numbers as named NumPy arrays. They are views of one array, which is filled without the interpreter.

use lockball::Ball;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::values::{Dict, floats};

/// The name and the width of each part of a row.
pub(crate) struct Columns(pub(crate) &'static [(&'static str, usize)]);

impl Columns {
    pub(crate) const fn width(&self) -> usize {
        let (mut sum, mut rest) = (0, self.0);
        while let [(_, width), others @ ..] = rest {
            (sum, rest) = (sum + *width, others);
        }
        sum
    }

    /// `rows` has the given shape, with a row in each place. A part of width 1 gets no axis of its own.
    pub(crate) fn add_to(&self, arrays: &Dict<'_>, prefix: &str, shape: &[usize], rows: Vec<f32>) -> PyResult<()> {
        let py = arrays.py();
        let all = PyArray1::from_vec(py, rows).reshape([shape, &[self.width()]].concat())?;
        let mut start = 0;
        for &(name, width) in self.0 {
            let end = start + width as isize;
            let part = match width {
                1 => all.get_item((py.Ellipsis(), start))?,
                _ => all.get_item((py.Ellipsis(), PySlice::new(py, start, end, 1)))?,
            };
            arrays.set_item(format!("{prefix}{name}"), part)?;
            start = end;
        }
        Ok(())
    }
}

pub(crate) const BALL: Columns = Columns(&[("position", 3), ("velocity", 3), ("spin", 3)]);

pub(crate) fn ball(ball: &Ball) -> [f32; BALL.width()] {
    joined(&[&floats(ball.position()), &floats(ball.velocity()), &floats(ball.spin())])
}

pub(crate) fn joined<const WIDTH: usize>(parts: &[&[f32]]) -> [f32; WIDTH] {
    let mut numbers = parts.iter().copied().flatten();
    std::array::from_fn(|_| *numbers.next().expect("the parts are those of the columns"))
}
