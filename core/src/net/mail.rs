//! Letters: what must arrive once and in order, and belongs to no tick.
//!
//! Each link has one letter under way, and repeats it until its receipt comes. That needs nothing of the transport, and
//! outlasts a connection that breaks and is made again. A letter for several links is stored once.

use super::capacity::{Capacity, least};
use super::clock::{MILLISECOND, Micros, Timer};
use super::list::List;
use super::request::RequestError;
use super::stats::DropReason;
use super::storage::Storage;
use super::wire::{Contents, Payload};
use crate::simulation::Sender;

const MOST_LETTERS: usize = 8;
/// A machine's own letters leave this many places free, so that two full mailboxes cannot wait for each other.
const KEPT_FREE: usize = 2;
const RESEND_INTERVAL: Micros = 80 * MILLISECOND;

/// A bit for each link.
pub(super) type Recipients = u32;

type Letters<M> = List<M, Letter, MOST_LETTERS>;

pub(super) struct Mailbox<M: Storage> {
    /// Oldest first.
    letters: Letters<M>,
}

struct Letter {
    contents: Contents,
    /// The links that have yet to acknowledge it.
    recipients: Recipients,
    reading: Reading,
}

/// Whether the game on this machine has seen a letter.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Unread { address: u32 },
    Open,
    Done,
}

/// One link's place in the exchange.
pub(super) struct Correspondent {
    pub(super) bit: Recipients,
    /// The numbers of the letter that is being sent, and of the next that is expected.
    sending: u8,
    expecting: u8,
    owes_receipt: bool,
    first_sent: Option<Micros>,
    resend: Timer,
}

impl Correspondent {
    pub(super) fn new(index: u32) -> Self {
        let bit = Recipients::unbounded_shl(1, index);
        Self { bit, sending: 0, expecting: 0, owes_receipt: false, first_sent: None, resend: Timer::default() }
    }

    /// Hands a letter to `take` if it is the next. One that `take` has no room for gets no receipt, and comes again.
    pub(super) fn on_letter(
        &mut self,
        number: u8,
        take: impl FnOnce() -> Result<(), DropReason>,
    ) -> Result<(), DropReason> {
        if number == self.expecting {
            take()?;
            self.expecting = number.wrapping_add(1);
        }
        self.owes_receipt = true;
        Ok(())
    }

    /// For how long a letter has gone unacknowledged.
    pub(super) fn overdue(&self, now: Micros) -> Micros {
        self.first_sent.map_or(0, |sent| now - sent)
    }
}

impl<M: Storage> Mailbox<M> {
    const fn room(capacity: Capacity) -> usize {
        least(capacity.machines() + KEPT_FREE, MOST_LETTERS)
    }

    pub(super) const fn bytes(capacity: Capacity) -> usize {
        Letters::<M>::bytes(Self::room(capacity))
    }

    pub(super) fn new(storage: &M, capacity: Capacity) -> Self {
        Self { letters: List::new(storage, Self::room(capacity)) }
    }

    /// Posts a letter of this machine's own.
    pub(super) fn post(&mut self, contents: Contents, recipients: Recipients) -> Result<(), RequestError> {
        let has_room = self.letters.len() + KEPT_FREE < self.letters.room();
        has_room.then(|| self.add(contents, recipients, Reading::Done)).ok_or(RequestError::Busy).map(drop)
    }

    /// Keeps a message from `address` for the game, and passes it on to `recipients`.
    #[inline(never)] // A letter is large, and rare.
    pub(super) fn deliver(
        &mut self,
        address: u32,
        sender: Sender,
        bytes: &heapless::Vec<u8, { super::MAX_CHAT_BYTES }, u16>,
        recipients: Recipients,
    ) -> Result<(), DropReason> {
        let contents = Contents::Message { sender, bytes: bytes.clone() };
        DropReason::Flood.unless(self.add(contents, recipients, Reading::Unread { address }))
    }

    pub(super) fn on_receipt(&mut self, from: &mut Correspondent, expecting: u8) {
        if from.first_sent.is_some() && expecting == from.sending.wrapping_add(1) {
            self.letters.iter_mut().find(|letter| letter.recipients & from.bit != 0).into_iter().for_each(|letter| {
                letter.recipients &= !from.bit;
            });
            (from.sending, from.first_sent, from.resend) = (expecting, None, Timer::default());
            self.tidy();
        }
    }

    /// Gives up on links that have gone.
    pub(super) fn forget(&mut self, gone: Recipients) {
        self.letters.iter_mut().for_each(|letter| letter.recipients &= !gone);
        self.tidy();
    }

    pub(super) fn due(&self, to: &mut Correspondent, now: Micros) -> Option<Payload<'static>> {
        if core::mem::take(&mut to.owes_receipt) {
            return Some(Payload::Receipt { expecting: to.expecting });
        }
        let letter = self.letters.iter().find(|letter| letter.recipients & to.bit != 0)?;
        to.first_sent.get_or_insert(now);
        let payload = || Payload::Letter { number: to.sending, contents: letter.contents.clone() };
        to.resend.fire(now, RESEND_INTERVAL).then(payload)
    }

    /// Closes the message that is open.
    pub(super) fn close(&mut self) {
        if let Some(index) = self.letters.position(|letter| letter.reading == Reading::Open) {
            self.letters[index].reading = Reading::Done;
            self.tidy();
        }
    }

    /// Opens the oldest unread message, and says where it came from and who wrote it.
    pub(super) fn open_next(&mut self) -> Option<(u32, Sender)> {
        self.letters.iter_mut().find_map(|letter| {
            let (Reading::Unread { address }, Contents::Message { sender, .. }) = (letter.reading, &letter.contents)
            else {
                return None;
            };
            letter.reading = Reading::Open;
            Some((address, *sender))
        })
    }

    pub(super) fn open_message(&self) -> &[u8] {
        match self.letters.iter().find(|letter| letter.reading == Reading::Open) {
            Some(Letter { contents: Contents::Message { bytes, .. }, .. }) => bytes,
            _ => &[],
        }
    }

    fn add(&mut self, contents: Contents, recipients: Recipients, reading: Reading) -> bool {
        let is_added = self.letters.push(Letter { contents, recipients, reading });
        self.tidy();
        is_added
    }

    fn tidy(&mut self) {
        self.letters.retain(|letter| letter.recipients != 0 || letter.reading != Reading::Done);
    }
}
