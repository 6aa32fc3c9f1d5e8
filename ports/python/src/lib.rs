//! The native half of the `lockball` package. `maturin generate-stubs --out python` writes its types.

#![forbid(unsafe_code)]

mod batch;
mod bot;
mod columns;
mod dropshot;
mod game;
mod hints;
mod inputs;
mod pickles;
mod queries;
mod recorder;
mod replay;
mod rlgym;
mod state;
mod threads;
mod values;
mod vector;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch, bot::Bot, game::Game, recorder::Recorder, replay::Replay, rlgym::engine::NamedEpisode,
        vector::Episodes, world::World,
    };

    #[pymodule_export]
    const TICK_RATE: u32 = lockball::TICK_RATE;
    #[pymodule_export]
    const MAX_CARS: usize = lockball::MAX_CARS;
    #[pymodule_export]
    const PHYSICS_REVISION: u16 = lockball::PHYSICS_REVISION;
}
