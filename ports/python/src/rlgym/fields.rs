//! Structs with the fields of RLGym's classes. Each converts to and from one such object, and many of them to and
//! from an array for each field.

use std::slice;

use numpy::ndarray::{ArrayD, aview2};
use numpy::{Element, PyArray, PyArray1, PyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::values::{Dict, float_array, invalid, invalid_field};

pub(crate) type Object<'py> = Bound<'py, PyAny>;

pub(crate) trait Number: Element + Copy + for<'py> IntoPyObject<'py> {
    fn from_finite(value: f64) -> Self;

    fn from_object(object: &Object<'_>) -> PyResult<f64> {
        object.extract()
    }
}

impl Number for f64 {
    fn from_finite(value: f64) -> Self {
        value
    }
}

impl Number for f32 {
    fn from_finite(value: f64) -> Self {
        (value as Self).clamp(Self::MIN, Self::MAX)
    }
}

impl Number for i64 {
    fn from_finite(value: f64) -> Self {
        value.round() as Self
    }
}

impl Number for bool {
    fn from_finite(value: f64) -> Self {
        value != 0.0
    }

    /// Any value that Python takes as true, such as a mutator's 1 or NumPy's booleans.
    fn from_object(object: &Object<'_>) -> PyResult<f64> {
        object.is_truthy().map(f64::from)
    }
}

/// A number, or an array of them.
pub(crate) trait Field {
    type Number: Number;

    fn shape(&self) -> Vec<usize>;
    fn numbers(&self) -> &[Self::Number];
    fn numbers_mut(&mut self) -> &mut [Self::Number];
    fn to_object<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;

    fn set(&mut self, values: &mut impl Iterator<Item = f64>) -> PyResult<()> {
        for (number, value) in self.numbers_mut().iter_mut().zip(values) {
            let value =
                Some(value).filter(|value| value.is_finite()).ok_or_else(|| invalid(format_args!("is {value}")));
            *number = Number::from_finite(value?);
        }
        Ok(())
    }

    fn set_object(&mut self, object: &Object<'_>) -> PyResult<()> {
        let (array, count) = (float_array("not an array of numbers", object)?, self.numbers().len());
        if array.as_array().len() != count {
            return Err(invalid(format_args!("must be {count} numbers")));
        }
        self.set(&mut array.as_array().iter().copied())
    }
}

impl<T: Number> Field for T {
    type Number = T;

    fn shape(&self) -> Vec<usize> {
        Vec::new()
    }

    fn numbers(&self) -> &[T] {
        slice::from_ref(self)
    }

    fn numbers_mut(&mut self) -> &mut [T] {
        slice::from_mut(self)
    }

    fn to_object<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.into_bound_py_any(py)
    }

    fn set_object(&mut self, object: &Object<'_>) -> PyResult<()> {
        self.set(&mut [T::from_object(object)?].into_iter())
    }
}

macro_rules! list_fields {
    ($([$($generics:tt)*] $List:ty;)*) => {$(
        impl<$($generics)*> Field for $List {
            type Number = T;

            fn shape(&self) -> Vec<usize> {
                vec![self.len()]
            }

            fn numbers(&self) -> &[T] {
                self
            }

            fn numbers_mut(&mut self) -> &mut [T] {
                self
            }

            fn to_object<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                Ok(PyArray1::from_slice(py, self).into_any())
            }
        }
    )*};
}

list_fields! {
    [T: Number, const N: usize] [T; N];
    [T: Number] Vec<T>;
}

impl<T: Number, const COLUMNS: usize, const ROWS: usize> Field for [[T; COLUMNS]; ROWS] {
    type Number = T;

    fn shape(&self) -> Vec<usize> {
        vec![ROWS, COLUMNS]
    }

    fn numbers(&self) -> &[T] {
        self.as_flattened()
    }

    fn numbers_mut(&mut self) -> &mut [T] {
        self.as_flattened_mut()
    }

    fn to_object<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(PyArray2::from_array(py, &aview2(self)).into_any())
    }
}

/// Says whose field it was.
pub(crate) fn of(owner: impl std::fmt::Display) -> impl Fn(PyErr) -> PyErr {
    move |error| Python::attach(|py| invalid_field(&owner, error.value(py)))
}

pub(crate) fn read_field(field: &mut impl Field, object: &Object<'_>, name: &str) -> PyResult<()> {
    match object.getattr(name) {
        // This is how RLGym says that an orientation is not set.
        Err(error) if error.is_instance_of::<PyValueError>(object.py()) => Ok(()),
        value => field.set_object(&value?).map_err(of(name)),
    }
}

/// Those arrays of a dictionary whose keys have one prefix, and whose first axes are the same.
pub(crate) struct Group<'a, 'py> {
    pub(crate) arrays: &'a Dict<'py>,
    pub(crate) prefix: &'a str,
    pub(crate) axes: &'a [usize],
}

impl Group<'_, '_> {
    /// Adds an array of `fields`. `model` has the shape of one, since there may be none.
    pub(crate) fn put<'f, F: Field + 'f>(
        &self,
        name: &str,
        model: &F,
        fields: impl Iterator<Item = &'f F>,
    ) -> PyResult<()> {
        let shape = [self.axes, &model.shape()].concat();
        let mut numbers = Vec::with_capacity(shape.iter().product());
        fields.for_each(|field| numbers.extend_from_slice(field.numbers()));
        let array = ArrayD::from_shape_vec(shape, numbers).expect("the axes count the fields");
        self.arrays.set_item(format!("{}{name}", self.prefix), PyArray::from_owned_array(self.arrays.py(), array))
    }

    /// If there is an array of this name, removes it and broadcasts it to `fields`.
    pub(crate) fn take<'f, F: Field + 'f>(
        &self,
        name: &str,
        model: &F,
        mut fields: impl Iterator<Item = &'f mut F>,
    ) -> PyResult<()> {
        let (key, shape) = (format!("{}{name}", self.prefix), [self.axes, &model.shape()].concat());
        let Some(array) = self.arrays.get_item(&key)? else { return Ok(()) };
        self.arrays.del_item(&key)?;
        let array = float_array(&key, &array)?;
        let array = array.as_array();
        let wrong = || invalid_field(&key, format_args!("the shape is {:?}, not {shape:?}", array.shape()));
        let all = array.broadcast(&*shape).ok_or_else(wrong)?;
        let mut values = all.iter().copied();
        fields.try_for_each(|field| field.set(&mut values)).map_err(of(&key))
    }
}

pub(crate) trait Fields {
    fn read(&mut self, object: &Object<'_>) -> PyResult<()>;
    fn write(&self, object: &Object<'_>) -> PyResult<()>;
    /// `self` is a model of the shapes, as for [`Group::put`].
    fn put(&self, group: &Group, all: &[&Self]) -> PyResult<()>;
    fn take(&self, group: &Group, all: &mut [&mut Self]) -> PyResult<()>;
}

/// Declares a struct that implements [`Fields`].
macro_rules! fields {
    ($(#[$about:meta])* struct $Name:ident { $($(#[$note:meta])* $field:ident: $Type:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, PartialEq)]
        pub(crate) struct $Name {
            $($(#[$note])* pub(crate) $field: $Type,)*
        }

        const _: () = {
            use $crate::rlgym::fields::{Field, Fields, Group, Object, read_field};

            impl Fields for $Name {
                fn read(&mut self, object: &Object<'_>) -> pyo3::PyResult<()> {
                    $(read_field(&mut self.$field, object, stringify!($field))?;)*
                    Ok(())
                }

                fn write(&self, object: &Object<'_>) -> pyo3::PyResult<()> {
                    let py = object.py();
                    $(object.setattr(pyo3::intern!(py, stringify!($field)), self.$field.to_object(py)?)?;)*
                    Ok(())
                }

                fn put(&self, group: &Group, all: &[&Self]) -> pyo3::PyResult<()> {
                    $(group.put(stringify!($field), &self.$field, all.iter().map(|one| &one.$field))?;)*
                    Ok(())
                }

                fn take(&self, group: &Group, all: &mut [&mut Self]) -> pyo3::PyResult<()> {
                    $(group.take(stringify!($field), &self.$field, all.iter_mut().map(|one| &mut one.$field))?;)*
                    Ok(())
                }
            }
        };
    };
}
pub(crate) use fields;
