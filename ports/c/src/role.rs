//! A peer, a client or a server behind one pointer, so that a program links only the kinds that it makes.

use lockball_core::net::{Client, InPlace, Peer, Server, Session};
use lockball_core::simulation::Simulation;

use crate::status::{LockballStatus, Outcome};
use crate::text::Why;

/// A session, with the calls that only some kinds take.
pub(crate) trait Role<S: Simulation + 'static>: Session<InPlace<'static, S>> {
    /// A client has none until it has joined.
    #[cfg(feature = "replays")]
    fn starts_with_match(&self) -> bool {
        true
    }

    fn set_input_delay(&mut self, _ticks: u32, _: &mut Why) -> Outcome {
        Err(LockballStatus::Argument)
    }

    fn corrupt_with(&mut self, _tick: u32, _: fn(&mut S::State)) -> Outcome {
        Err(LockballStatus::Argument)
    }

    fn reserve(&mut self, _slot: usize, _ticket: Option<[u8; 16]>) -> Outcome {
        Err(LockballStatus::Argument)
    }
}

impl<S: Simulation> Role<S> for Peer<'static, InPlace<'static, S>> {
    fn set_input_delay(&mut self, ticks: u32, why: &mut Why) -> Outcome {
        self.set_input_delay(ticks).map_err(why.because(LockballStatus::Settings))
    }

    fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut S::State)) -> Outcome {
        self.corrupt_with(tick, corrupt);
        Ok(())
    }
}

impl<S: Simulation> Role<S> for Client<'static, InPlace<'static, S>> {
    #[cfg(feature = "replays")]
    fn starts_with_match(&self) -> bool {
        false
    }

    fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut S::State)) -> Outcome {
        self.corrupt_with(tick, corrupt);
        Ok(())
    }
}

impl<S: Simulation> Role<S> for Server<'static, InPlace<'static, S>> {
    fn reserve(&mut self, slot: usize, ticket: Option<[u8; 16]>) -> Outcome {
        Ok(self.reserve(slot, ticket)?)
    }
}
