//! Impacts, casts, clearance, wheels and statistics.

use js_sys::Object;
use lockball_core::math::Vec3;
use lockball_core::{self as core, Cast, Collider, Input};
use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::game::{Game, World};
use crate::members::{changed, number, refused, to_object, triple, vector};
use crate::state::to_slot;
use crate::values::{error, event, object, to_js};

#[macro_rules_derive(lockball_core::derive_patch!)]
#[derive(Default, Serialize)]
struct CastOptions {
    origin: [f64; 3],
    direction: [f64; 3],
    length: f64,
    radius: f64,
    ignored_cars: Vec<u8>,
    ignores_ball: bool,
    ignores_arena: bool,
}

#[wasm_bindgen]
impl Game {
    /// As `step`, with where and how hard it happened beside each event that has an impact.
    #[wasm_bindgen(js_name = stepWithImpacts, unchecked_return_type = "{ event: GameEvent; impact?: Impact }[]")]
    pub fn step_with_impacts(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "Input[]")] inputs: JsValue,
    ) -> Result<Vec<JsValue>, JsError> {
        let (inputs, mut impacts) = (crate::inputs::read(&inputs, &world.0)?, Vec::new());
        let events = self.0.step_with_impacts(&mut world.0, &inputs, &mut impacts);
        let impact = |of| to_js(&impacts.iter().find_map(|(known, impact)| (*known == of).then_some(impact)));
        Ok(events.iter().map(|one| object(Object::new(), [("event", event(one)), ("impact", impact(one))])).collect())
    }

    /// The first thing that a ray or a moving sphere meets. It passes through demolished cars, the backs of the
    /// arena's surfaces, and a body that holds its origin.
    #[wasm_bindgen(unchecked_return_type = "CastHit | undefined")]
    pub fn cast(
        &self,
        world: &World,
        #[wasm_bindgen(unchecked_param_type = "Cast")] cast: JsValue,
    ) -> Result<JsValue, JsError> {
        let given = changed(CastOptions { origin: [f64::NAN; 3], length: f64::NAN, ..Default::default() }, &cast)?;
        let direction: Vec3 = vector("direction", &given.direction)?;
        let cast = Cast::ray(vector("origin", &given.origin)?, direction, number("length", given.length)?)
            .with_radius(number("radius", given.radius)?);
        let others = [given.ignores_ball.then_some(Collider::Ball), given.ignores_arena.then_some(Collider::Arena)];
        let ignored = given.ignored_cars.into_iter().map(Collider::Car).chain(others.into_iter().flatten());
        Ok(to_js(&self.0.cast(&world.0, ignored.fold(cast, Cast::ignoring)).map_err(refused)?))
    }

    /// The distance from a point to the arena's nearest surface, in uu: negative outside.
    pub fn clearance(&self, #[wasm_bindgen(unchecked_param_type = "Triple")] point: JsValue) -> Result<f64, JsError> {
        Ok(self.0.arena().clearance(triple("point", point)?).to_f64())
    }

    /// A car's wheels: front left, front right, rear left and rear right. Their steering goes by `input`.
    #[wasm_bindgen(unchecked_return_type = "WheelReading[]")]
    pub fn wheels(
        &self,
        world: &World,
        slot: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "Input")] input: JsValue,
    ) -> Result<Vec<JsValue>, JsError> {
        let input = from_value::<Option<Input>>(input).map_err(error)?.unwrap_or_default();
        Ok(self.0.wheels(&world.0, to_slot(slot)?, input).map_err(refused)?.iter().map(to_object).collect())
    }
}

/// Counts each car's goals, shots, saves, assists and own goals. A `Session` keeps its own.
#[wasm_bindgen]
#[derive(Default)]
pub struct Statistics(pub(crate) core::Statistics);

#[wasm_bindgen]
impl Statistics {
    /// Nothing counted yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Statistics {
        Self::default()
    }

    /// Takes the world after one more tick.
    pub fn record(&mut self, game: &Game, world: &World) {
        self.0.record(&game.0, &world.0);
    }

    /// The counts, by slot.
    #[wasm_bindgen(unchecked_return_type = "CarStatistics[]")]
    pub fn cars(&self) -> Vec<JsValue> {
        self.0.cars().iter().map(to_object).collect()
    }
}
