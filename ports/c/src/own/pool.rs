//! States whose size is known only at run time, with no allocator. Each takes a slot in the caller's memory.

use core::cell::Cell;
use core::ffi::c_void;
use core::ops::Range;
use core::{ptr, slice};

use serde::de::Error as _;
use serde::ser::{Error as _, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::description::LockballSimulation;
use super::encoding::{Value, decode};
use super::host::{self, call};
use crate::memory::LOCKBALL_ALIGNMENT;
use crate::status::{LockballStatus, Outcome, require};

/// The most states that a session has at once beside its history: the confirmed and the predicted one, two as
/// evidence, and those that are on their way to replace any of these.
pub(super) const WORKING_STATES: usize = 8;

/// A state's bytes follow it.
#[repr(C, align(8))]
struct Slot {
    next_free: *mut Self,
    next_made: *mut Self,
}

pub(crate) struct Pool {
    pub(super) simulation: &'static LockballSimulation,
    /// The caller's memory for slots, and how much of it they have taken.
    room: *mut [u8],
    used: Cell<usize>,
    free: Cell<*mut Slot>,
    made: Cell<*mut Slot>,
    /// What a game that saves itself writes into.
    scratch: *mut u8,
    /// Such a game could not save a state, or load it again. Whatever was to be a copy is not.
    has_failed: Cell<bool>,
    /// The bytes of the field in which a desync is to be planted.
    pub(super) planted: Cell<Range<usize>>,
}

impl Pool {
    fn slot_bytes(simulation: &LockballSimulation) -> usize {
        size_of::<Slot>() + simulation.description.state.bytes.next_multiple_of(LOCKBALL_ALIGNMENT)
    }

    fn scratch_bytes(simulation: &LockballSimulation) -> usize {
        let bytes = if simulation.saves_itself() { simulation.description.saved_bytes } else { 0 };
        bytes.next_multiple_of(LOCKBALL_ALIGNMENT)
    }

    /// The memory for a pool of this many states, if an address can reach it.
    pub(crate) fn bytes(simulation: &LockballSimulation, states: usize) -> Option<usize> {
        let own = size_of::<Self>().next_multiple_of(LOCKBALL_ALIGNMENT) + Self::scratch_bytes(simulation);
        Self::slot_bytes(simulation).checked_mul(states)?.checked_add(own)
    }

    /// Makes a pool in `memory`, which is aligned and has at least the [`bytes`](Self::bytes) for no state.
    pub(crate) unsafe fn new(simulation: &'static LockballSimulation, memory: *mut u8, size: usize) -> &'static Self {
        unsafe {
            let scratch = memory.add(size_of::<Self>().next_multiple_of(LOCKBALL_ALIGNMENT));
            let first = scratch.add(Self::scratch_bytes(simulation));
            let room = ptr::slice_from_raw_parts_mut(first, size - first.offset_from_unsigned(memory));
            let (used, free, made, has_failed, planted) = Default::default();
            memory.cast::<Self>().write(Self { simulation, room, used, free, made, scratch, has_failed, planted });
            &*memory.cast()
        }
    }

    /// A state that holds zeros, or what it held when it was last used.
    fn take(&'static self) -> State {
        let slot = match unsafe { self.free.get().as_mut() } {
            Some(free) => self.free.replace(free.next_free),
            None => self.make_slot(),
        };
        State { pool: self, slot }
    }

    #[cold]
    fn make_slot(&self) -> *mut Slot {
        let (start, bytes) = (self.used.get(), Self::slot_bytes(self.simulation));
        let slot: *mut u8 = if bytes <= self.room.len() - start {
            self.used.set(start + bytes);
            unsafe { self.room.cast::<u8>().add(start) }
        } else {
            heap::allocate(bytes)
        };
        unsafe {
            slot.write_bytes(0, bytes);
            (*slot.cast::<Slot>()).next_made = self.made.replace(slot.cast());
        }
        slot.cast()
    }

    /// A copy of a state of the caller's.
    pub(crate) fn copy_of(&'static self, original: &[u8]) -> State {
        let mut state = self.take();
        self.copy(original, state.bytes_mut());
        state
    }

    #[inline]
    pub(crate) fn copy(&self, from: &[u8], to: &mut [u8]) {
        if !self.simulation.saves_itself() {
            to.copy_from_slice(from);
        } else if !self.save(from).is_some_and(|saved| self.simulation.load(saved, to)) {
            self.has_failed.set(true);
        }
    }

    /// The state in a snapshot, if that is one whole state and the game finds it valid.
    pub(super) fn restore(&'static self, snapshot: &[u8]) -> Option<State> {
        let mut state = self.take();
        self.simulation.restore(snapshot, state.bytes_mut()).then_some(state)
    }

    /// What the game's own `save` writes. It is good until the next.
    fn save(&self, state: &[u8]) -> Option<&[u8]> {
        let capacity = self.simulation.description.saved_bytes;
        let length = call!(self.simulation.description, save(state.as_ptr().cast(), self.scratch, capacity))?;
        self.has_failed.update(|has_failed| has_failed || length > capacity);
        (length <= capacity).then(|| unsafe { slice::from_raw_parts(self.scratch, length) })
    }

    /// Fails for good once a copy has.
    pub(crate) fn check(&self) -> Outcome {
        require(!self.has_failed.get(), LockballStatus::Unsaved)
    }

    /// Frees what every state holds. A session that is made in place never drops its own, so none may be used again.
    pub(crate) unsafe fn release(&self) {
        while let Some(slot) = ptr::NonNull::new(self.made.get()) {
            self.made.set(unsafe { slot.as_ref() }.next_made);
            call!(self.simulation.description, release(slot.add(1).as_ptr().cast()));
            if slot.addr().get().wrapping_sub(self.room.addr()) >= self.room.len() {
                unsafe { heap::free(slot.as_ptr().cast(), Self::slot_bytes(self.simulation)) };
            }
        }
    }
}

/// A recorder and a snapshot in pieces hold further states, and come only with the heap.
#[cfg(feature = "replays")]
mod heap {
    use std::boxed::Box;

    pub(super) fn allocate(bytes: usize) -> *mut u8 {
        Box::into_raw(Box::<[super::Slot]>::new_uninit_slice(bytes.div_ceil(size_of::<super::Slot>()))).cast()
    }

    pub(super) unsafe fn free(memory: *mut u8, bytes: usize) {
        let first = memory.cast::<core::mem::MaybeUninit<super::Slot>>();
        drop(unsafe {
            Box::from_raw(core::ptr::slice_from_raw_parts_mut(first, bytes.div_ceil(size_of::<super::Slot>())))
        });
    }
}

#[cfg(not(feature = "replays"))]
mod heap {
    pub(super) fn allocate(_: usize) -> *mut u8 {
        unreachable!("a session has no more than its working states")
    }

    pub(super) unsafe fn free(_: *mut u8, _: usize) {}
}

impl LockballSimulation {
    fn load(&self, saved: &[u8], state: &mut [u8]) -> bool {
        call!(self.description, load(state.as_mut_ptr().cast(), saved.as_ptr(), saved.len())) == Some(true)
    }

    /// Overwrites `state`, and says whether the snapshot is one whole state that the game finds valid.
    pub(super) fn restore(&self, snapshot: &[u8], state: &mut [u8]) -> bool {
        let is_read = match self.saves_itself() {
            false => decode(self.nodes(), &self.state, snapshot, state).is_some(),
            true => postcard::take_from_bytes(snapshot).is_ok_and(|(saved, rest): (&[u8], _)| {
                rest.is_empty() && saved.len() <= self.description.saved_bytes && self.load(saved, state)
            }),
        };
        is_read && call!(self.description, is_valid(state.as_ptr().cast())).unwrap_or(true)
    }
}

/// One state of a game of the caller's own.
pub(crate) struct State {
    pool: &'static Pool,
    slot: *mut Slot,
}

impl State {
    /// For the caller.
    pub(crate) fn as_ptr(&self) -> *mut c_void {
        unsafe { self.slot.add(1).cast() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        unsafe { slice::from_raw_parts(self.as_ptr().cast(), self.pool.simulation.description.state.bytes) }
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        unsafe { slice::from_raw_parts_mut(self.as_ptr().cast(), self.pool.simulation.description.state.bytes) }
    }

    /// Changes the lowest bit of the field that its pool has for that.
    pub(super) fn corrupt(&mut self) {
        let place = self.pool.planted.take();
        if let Some(field) = self.bytes_mut().get_mut(place).filter(|field| !field.is_empty()) {
            host::store(field, host::load(field) ^ 1);
        }
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        self.pool.copy_of(self.bytes())
    }

    fn clone_from(&mut self, other: &Self) {
        other.pool.copy(other.bytes(), self.bytes_mut());
    }
}

/// The slot keeps what it holds, for the next `load` to reuse.
impl Drop for State {
    fn drop(&mut self) {
        unsafe { (*self.slot).next_free = self.pool.free.replace(self.slot) };
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let simulation = self.pool.simulation;
        if !simulation.saves_itself() {
            return Value::new(simulation.nodes(), &simulation.state, self.bytes()).serialize(serializer);
        }
        let saved = self.pool.save(self.bytes()).ok_or_else(|| S::Error::custom("the game cannot save its state"))?;
        let mut record = serializer.serialize_struct("", 1)?;
        record.serialize_field("saved", &Saved(saved))?;
        record.end()
    }
}

/// As bytes, which postcard copies in one piece.
struct Saved<'a>(&'a [u8]);

impl Serialize for Saved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// A state cannot be read without its pool, so sessions and replays go through `read_snapshot`.
impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(D::Error::custom("a state needs its description"))
    }
}
