//! The core's plain values as Python's, and back. Every error names the field.

use std::fmt::Display;
use std::io;
use std::path::Path;

use lockball::math::{Fixed, Format, Vec3};
use lockball::{Event, Patch};
use numpy::{AllowTypeChange, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::{Depythonizer, pythonize};
use serde::Serialize;

type FloatArray<'py> = PyArrayLikeDyn<'py, f64, AllowTypeChange>;
pub(crate) type Dict<'py> = Bound<'py, PyDict>;

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn invalid_field(name: impl Display, cause: impl Display) -> PyErr {
    invalid(format_args!("{name}: {cause}"))
}

/// With its number, Python picks the subclass, such as `FileNotFoundError`.
///
/// On Windows the number is a Win32 code and no `errno`. Python there goes by the fourth argument, and elsewhere by the first.
pub(crate) fn file_error(path: &Path, cause: &io::Error) -> PyErr {
    match cause.raw_os_error() {
        Some(number) => PyOSError::new_err((number, cause.kind().to_string(), path.as_os_str().to_owned(), number)),
        None => invalid_field(path.display(), cause),
    }
}

/// Python's own error for an integer that does not fit names no argument.
pub(crate) fn whole<T: TryFrom<i64>>(name: &str, value: i64) -> PyResult<T> {
    T::try_from(value).map_err(|_| invalid_field(name, format_args!("{value} is out of range")))
}

pub(crate) fn seed(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    value.extract().map_err(|_| invalid_field("seed", "must be a whole number from 0 to 2**64 - 1"))
}

/// Anything that NumPy takes as an array of numbers.
pub(crate) fn float_array<'py>(name: impl Display, value: &Bound<'py, PyAny>) -> PyResult<FloatArray<'py>> {
    let array: FloatArray = value.extract().map_err(|cause: PyErr| invalid_field(name, cause))?;
    // A field of a packed record array would be misread.
    if array.is_aligned() { Ok(array) } else { array.call_method0("copy")?.extract() }
}

/// A flag for each of `count` worlds.
pub(crate) fn flags(name: &str, value: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<bool>> {
    let flags = float_array(name, value)?;
    if flags.shape() != [count] {
        return Err(invalid_field(name, format_args!("must have a flag for each of {count} worlds")));
    }
    Ok(flags.as_array().iter().map(|&flag| flag != 0.0).collect())
}

pub(crate) fn number<F: Format>(name: &str, value: f64) -> PyResult<Fixed<F>> {
    Fixed::from_f64(value).ok_or_else(|| invalid_field(name, format_args!("{value} is out of range, or not a number")))
}

pub(crate) fn vector<F: Format>(name: &str, parts: &[f64]) -> PyResult<Vec3<Fixed<F>>> {
    let &[x, y, z] = parts else { return Err(invalid_field(name, "must be 3 numbers")) };
    Ok(Vec3::new(number(name, x)?, number(name, y)?, number(name, z)?))
}

pub(crate) fn floats<F: Format>(vector: Vec3<Fixed<F>>) -> [f32; 3] {
    vector.to_array().map(Fixed::to_f32)
}

pub(crate) fn to_dict<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Dict<'py>> {
    Ok(pythonize(py, value)?.cast_into()?)
}

/// `base` with the given fields in the place of its own.
pub(crate) fn changed<T: Patch>(mut base: T, changes: Option<&Dict<'_>>) -> PyResult<T> {
    for (name, value) in changes.into_iter().flatten() {
        // NumPy's arrays are no sequences to serde.
        let value = if value.hasattr("tolist")? { value.call_method0("tolist")? } else { value };
        let outcome = base.set_field(name.extract()?, &mut Depythonizer::from_object(&value));
        outcome.map_err(|cause| invalid_field(name, cause))?;
    }
    Ok(base)
}

pub(crate) fn event(py: Python<'_>, event: Event) -> PyResult<Dict<'_>> {
    let fields = to_dict(py, &event.kind.tagged())?;
    fields.set_item("tick", event.tick)?;
    Ok(fields)
}
