//! Results whose Python types PyO3 cannot find by itself, for the generated stubs.

use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::{type_hint_identifier as named, type_hint_subscript as of};

macro_rules! hinted {
    ($($Name:ident: $hint:expr;)*) => {$(
        pub(crate) struct $Name<'py>(pub(crate) Bound<'py, PyAny>);

        impl<'py> IntoPyObject<'py> for $Name<'py> {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;
            const OUTPUT_TYPE: PyStaticExpr = $hint;

            fn into_pyobject(self, _: Python<'py>) -> PyResult<Self::Output> {
                Ok(self.0)
            }
        }
    )*};
}

const ARRAY: PyStaticExpr = named!("numpy.typing", "NDArray");

hinted! {
    InputTuple: named!("lockball", "Input");
    Hashes: of!(ARRAY, named!("numpy", "uint64"));
    Arrays: of!(named!("builtins", "dict"), named!("builtins", "str"), of!(ARRAY, named!("typing", "Any")));
}
