//! The states of many worlds as an array for each field of RLGym's `GameState`.

use pyo3::prelude::*;

use crate::rlgym::fields::{Fields, Group};
use crate::rlgym::state::State;
use crate::values::Dict;

/// Calls `$model.$method` for each part of a state, with that part of all `$states`.
macro_rules! each_part {
    ($arrays:ident, $model:ident.$method:ident, $states:ident.$iter:ident, $($borrow:tt)+) => {{
        let axes = [$states.len(), $model.cars.len()];
        let [plain, ball] = ["", "ball_"].map(|prefix| Group { arrays: $arrays, prefix, axes: &axes[..1] });
        let (car, model_car) = (Group { arrays: $arrays, prefix: "car_", axes: &axes }, &$model.cars[0]);
        $model.summary.$method(&plain, $($borrow)+ Vec::from_iter($states.$iter().map(|state| $($borrow)+ state.summary)))?;
        $model.ball.$method(&ball, $($borrow)+ Vec::from_iter($states.$iter().map(|state| $($borrow)+ state.ball)))?;
        let mut cars = (Vec::new(), Vec::new(), Vec::new());
        let all = $states.$iter().flat_map(|state| state.cars.$iter());
        cars.extend(all.map(|car| ($($borrow)+ car.physics, $($borrow)+ car.status, $($borrow)+ car.contacts)));
        model_car.physics.$method(&car, $($borrow)+ cars.0)?;
        model_car.status.$method(&car, $($borrow)+ cars.1)?;
        model_car.contacts.$method(&car, $($borrow)+ cars.2)?;
        if let Some(model) = &$model.heatseeker {
            model.$method(&plain, $($borrow)+ Vec::from_iter($states.$iter().flat_map(|state| state.heatseeker.$iter())))?;
        }
        if let Some(model) = &$model.dropshot {
            let all = $states.$iter().flat_map(|state| state.dropshot.$iter());
            model.$method(&plain, $($borrow)+ Vec::from_iter(all.map(|boxed| $($borrow)+ **boxed)))?;
        }
        Ok(())
    }};
}

/// Adds every array. `model` is any state of the same game and cars, since there may be no `states`.
pub(super) fn put(arrays: &Dict<'_>, model: &State, states: &[State]) -> PyResult<()> {
    each_part!(arrays, model.put, states.iter, &)
}

/// Moves the arrays that it knows out of `arrays` and into `states`.
pub(super) fn take(arrays: &Dict<'_>, model: &State, states: &mut [State]) -> PyResult<()> {
    each_part!(arrays, model.take, states.iter_mut, &mut)
}
