//! Without an allocator there are no transfers, so a snapshot travels whole or not at all.

use core::marker::PhantomData;

use super::clock::{Clock, Micros};
use super::loading::{Loaded, Loading};
use super::notice::Ending;
use super::stats::DropReason;
use super::tag::Tag;
use super::tick::Tick;
use super::timeline::Timeline;
use super::types::SessionTypes;
use super::wire::{Payload, Piece, PieceAck};
use crate::simulation::{Misread, Simulation};

pub(super) struct Transfers<S> {
    /// A machine that has sent a piece.
    sender: Option<u32>,
    game: PhantomData<S>,
}

impl<S: Simulation> Transfers<S> {
    pub(super) fn new() -> Self {
        Self { sender: None, game: PhantomData }
    }

    pub(super) fn is_uploading(&self, _: u32) -> bool {
        false
    }

    pub(super) fn is_following(&self, _: u32) -> bool {
        false
    }

    pub(super) fn cancel(&mut self, _: impl Fn(u32) -> bool) {}

    pub(super) fn loading(&self, _: Micros) -> Option<Loading> {
        None
    }

    pub(super) fn take_state(&mut self, _: Tick) -> Option<S::State> {
        None
    }

    pub(super) fn follow(&mut self, _: &Timeline<'_, impl SessionTypes>) {}

    pub(super) fn prepare(&mut self, _: (u32, Tag), _: Tick, _: &Timeline<'_, impl SessionTypes>, _: &Clock) -> bool {
        true
    }

    pub(super) fn close(
        &mut self,
        _: (u32, Tag),
        _: (Tick, &[u8]),
        _: &Timeline<'_, impl SessionTypes>,
        _: Micros,
    ) -> bool {
        false
    }

    pub(super) fn send_next<T>(
        &mut self,
        _: Micros,
        _: Tag,
        _: impl FnOnce(u32, Tag, &Payload) -> Option<T>,
    ) -> Option<T> {
        None
    }

    pub(super) fn on_ack(&mut self, _: Micros, _: u32, _: PieceAck) -> Result<(), DropReason> {
        Err(DropReason::Malformed)
    }

    pub(super) fn on_piece(&mut self, _: Micros, from: u32, _: Piece) -> Result<bool, DropReason> {
        self.sender = Some(from);
        Ok(false)
    }

    pub(super) fn load(
        &mut self,
        _: Micros,
        _: &mut Timeline<'_, impl SessionTypes>,
        _: &mut bool,
    ) -> Option<(u32, Loaded<[u8; 0]>)> {
        Some((self.sender.take()?, Loaded::Failed(Ending::StateUnreadable(Misread::IN_PIECES))))
    }
}
