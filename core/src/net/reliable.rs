//! Reliable messages: those that must arrive once and in order, and belong to no tick.
//!
//! Each link has one under way, and repeats it until it is acknowledged (stop-and-wait). That needs nothing of the
//! transport, and outlasts a connection that breaks and is made again. A message for several links is stored once.

use super::clock::{MILLISECOND, Micros, Timer};
use super::list::List;
use super::protocol::MAX_CHAT_BYTES;
use super::request::RequestError;
use super::room::Room;
use super::stats::DropReason;
use super::storage::Storage;
use super::wire::{Contents, Payload};
use crate::simulation::Sender;

pub(super) const MOST_RELIABLE_MESSAGES: usize = 8;
/// A machine's own messages leave this many places free, so that two full queues cannot wait for each other.
pub(super) const KEPT_FREE: usize = 2;
const RESEND_INTERVAL: Micros = 80 * MILLISECOND;

/// A bit for each link.
pub(super) type Recipients = u64;

pub(super) struct ReliableQueue<M: Storage> {
    /// Oldest first.
    messages: List<M, ReliableMessage, MOST_RELIABLE_MESSAGES>,
}

pub(super) struct ReliableMessage {
    contents: Contents,
    /// The links that have yet to acknowledge it.
    recipients: Recipients,
    reading: Reading,
}

/// Whether the game on this machine has seen a message.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Unread { address: u32 },
    Open,
    Done,
}

/// One link's place in the exchange.
pub(super) struct ReliableChannel {
    pub(super) bit: Recipients,
    /// The numbers of the message that is being sent, and of the next that is expected.
    sending: u8,
    expecting: u8,
    owes_ack: bool,
    first_sent: Option<Micros>,
    resend: Timer,
}

impl ReliableChannel {
    pub(super) fn new(index: u32) -> Self {
        let bit = Recipients::unbounded_shl(1, index);
        Self { bit, sending: 0, expecting: 0, owes_ack: false, first_sent: None, resend: Timer::default() }
    }

    /// Hands a message to `take` if it is the next. One that `take` has no room for is not acknowledged, and comes again.
    pub(super) fn on_reliable(
        &mut self,
        number: u8,
        take: impl FnOnce() -> Result<(), DropReason>,
    ) -> Result<(), DropReason> {
        if number == self.expecting {
            take()?;
            self.expecting = number.wrapping_add(1);
        }
        self.owes_ack = true;
        Ok(())
    }

    /// For how long a message has gone unacknowledged.
    pub(super) fn overdue(&self, now: Micros) -> Micros {
        self.first_sent.map_or(0, |sent| now - sent)
    }
}

impl<M: Storage> ReliableQueue<M> {
    pub(super) fn new(storage: &M, room: Room<Option<ReliableMessage>>) -> Self {
        Self { messages: List::new(storage, room) }
    }

    /// Queues a message of this machine's own.
    pub(super) fn send(&mut self, contents: Contents, recipients: Recipients) -> Result<(), RequestError> {
        let has_room = self.messages.len() + KEPT_FREE < self.messages.room();
        has_room.then(|| self.add(contents, recipients, Reading::Done)).ok_or(RequestError::Busy).map(drop)
    }

    /// Keeps a message from `address` for the game, and passes it on to `recipients`.
    #[inline(never)] // A message is large, and rare.
    pub(super) fn deliver(
        &mut self,
        address: u32,
        sender: Sender,
        bytes: &heapless::Vec<u8, MAX_CHAT_BYTES, u16>,
        recipients: Recipients,
    ) -> Result<(), DropReason> {
        let contents = Contents::Message { sender, bytes: bytes.clone() };
        DropReason::Flood.unless(self.add(contents, recipients, Reading::Unread { address }))
    }

    pub(super) fn on_ack(&mut self, from: &mut ReliableChannel, expecting: u8) {
        if from.first_sent.is_some() && expecting == from.sending.wrapping_add(1) {
            if let Some(message) = self.messages.iter_mut().find(|message| message.recipients & from.bit != 0) {
                message.recipients &= !from.bit;
            }
            (from.sending, from.first_sent, from.resend) = (expecting, None, Timer::default());
            self.tidy();
        }
    }

    /// The links that have yet to acknowledge any of these messages.
    pub(super) fn recipients_of(&self, is_meant: impl Fn(&Contents) -> bool) -> Recipients {
        let meant = self.messages.iter().filter(|message| is_meant(&message.contents));
        meant.fold(0, |recipients, message| recipients | message.recipients)
    }

    /// Gives up on links that have gone.
    pub(super) fn forget(&mut self, gone: Recipients) {
        self.messages.iter_mut().for_each(|message| message.recipients &= !gone);
        self.tidy();
    }

    pub(super) fn due(&self, to: &mut ReliableChannel, now: Micros) -> Option<Payload<'static>> {
        if core::mem::take(&mut to.owes_ack) {
            return Some(Payload::Ack { expecting: to.expecting });
        }
        let message = self.messages.iter().find(|message| message.recipients & to.bit != 0)?;
        to.first_sent.get_or_insert(now);
        let payload = || Payload::Reliable { number: to.sending, contents: message.contents.clone() };
        to.resend.fire(now, RESEND_INTERVAL).then(payload)
    }

    /// Closes the message that is open.
    pub(super) fn close(&mut self) {
        if let Some(index) = self.messages.position(|message| message.reading == Reading::Open) {
            self.messages[index].reading = Reading::Done;
            self.tidy();
        }
    }

    /// Opens the oldest unread message, and says where it came from and who wrote it.
    pub(super) fn open_next(&mut self) -> Option<(u32, Sender)> {
        self.messages.iter_mut().find_map(|message| {
            let (Reading::Unread { address }, Contents::Message { sender, .. }) = (message.reading, &message.contents)
            else {
                return None;
            };
            message.reading = Reading::Open;
            Some((address, *sender))
        })
    }

    pub(super) fn open_message(&self) -> &[u8] {
        match self.messages.iter().find(|message| message.reading == Reading::Open) {
            Some(ReliableMessage { contents: Contents::Message { bytes, .. }, .. }) => bytes,
            _ => &[],
        }
    }

    fn add(&mut self, contents: Contents, recipients: Recipients, reading: Reading) -> bool {
        let is_added = self.messages.push(ReliableMessage { contents, recipients, reading });
        self.tidy();
        is_added
    }

    fn tidy(&mut self) {
        self.messages.retain(|message| message.recipients != 0 || message.reading != Reading::Done);
    }
}
