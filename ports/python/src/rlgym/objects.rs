//! Reading and making RLGym's objects.

use glam::{DMat3, DQuat};
use lockball::TICK_RATE;
use lockball::math::{Fixed, Format, Quat, Vec3};
use numpy::ndarray::Array2;
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::values::{float_array, floats, invalid_field, vector};

pub(super) type Object<'py> = Bound<'py, PyAny>;

/// `new_object!(class; a = x, b = y)` calls a class and sets attributes of the result.
macro_rules! new_object {
    ($class:expr; $($name:ident = $value:expr),* $(,)?) => {{
        let object = $class.call0()?;
        $(object.setattr(pyo3::intern!(object.py(), stringify!($name)), $value)?;)*
        object
    }};
}
pub(super) use new_object;

/// `class!(py, Car)` is that class of RLGym's.
macro_rules! class {
    ($py:expr, $name:ident) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> = pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "rlgym.rocket_league.api", stringify!($name))?
    }};
}
pub(super) use class;

pub(super) fn field<'py, T: FromPyObjectOwned<'py>>(object: &Object<'py>, name: &str) -> PyResult<T> {
    object.getattr(name)?.extract::<T>().map_err(|cause| invalid_field(name, cause.into()))
}

/// Any value that Python takes as true, such as a mutator's 1 or NumPy's booleans.
pub(super) fn flag(object: &Object<'_>, name: &str) -> PyResult<bool> {
    object.getattr(name)?.is_truthy()
}

pub(super) fn to_ticks(name: &str, seconds: f64) -> PyResult<u32> {
    let is_valid = seconds.is_finite() && seconds >= 0.0;
    // A timer that runs at all runs for a tick, since RLGym reads flags from whether it is above zero.
    let ticks = ((seconds * f64::from(TICK_RATE)).round() as u32).max((seconds > 0.0).into());
    is_valid.then_some(ticks).ok_or_else(|| invalid_field(name, format_args!("{seconds} is not a time")))
}

pub(super) fn ticks(object: &Object<'_>, name: &str) -> PyResult<u32> {
    to_ticks(name, field(object, name)?)
}

pub(super) fn seconds(ticks: impl Into<u32>) -> f64 {
    f64::from(ticks.into()) / f64::from(TICK_RATE)
}

pub(super) fn vector_field<F: Format>(object: &Object<'_>, name: &str) -> PyResult<Vec3<Fixed<F>>> {
    vector(name, &field::<Vec<f64>>(object, name)?)
}

/// Its columns are the body's forward, right and up axes.
pub(super) fn orientation(physics: &Object<'_>) -> PyResult<Quat> {
    let wrong = || invalid_field("rotation_mtx", "is not set, or is not a rotation");
    let matrix = float_array("rotation_mtx", &physics.getattr("rotation_mtx").map_err(|_| wrong())?)?;
    let rows: [f64; 9] = Vec::from_iter(matrix.as_array().iter().copied()).try_into().map_err(|_| wrong())?;
    let matrix =
        Some(DMat3::from_cols_array(&rows).transpose()).filter(|matrix| (matrix.determinant() - 1.0).abs() < 0.1);
    matrix.and_then(|matrix| Quat::from_f64(DQuat::from_mat3(&matrix).to_array())).ok_or_else(wrong)
}

/// The physics applies a limit as the next tick begins, and RLGym's engine as this one ends.
pub(super) fn capped<F: Format>(vector: Vec3<Fixed<F>>, limit: f32) -> [f32; 3] {
    glam::Vec3::from(floats(vector)).clamp_length_max(limit).into()
}

pub(super) fn physics_object(
    py: Python<'_>,
    position: Vec3,
    velocity: [f32; 3],
    spin: [f32; 3],
    orientation: Quat,
) -> PyResult<Object<'_>> {
    let axes = orientation.axes();
    let columns = [axes.forward, axes.right, axes.up].map(floats);
    let matrix = Array2::from_shape_fn((3, 3), |(row, column)| columns[column][row]);
    Ok(new_object! { class!(py, PhysicsObject);
        position = PyArray1::from_slice(py, &floats(position)),
        linear_velocity = PyArray1::from_slice(py, &velocity),
        angular_velocity = PyArray1::from_slice(py, &spin),
        rotation_mtx = PyArray2::from_array(py, &matrix),
    })
}
