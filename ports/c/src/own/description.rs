//! What the caller says of a game, and the checked copy that the library keeps.

use core::ffi::{c_char, c_void};
use core::{ptr, slice};

use lockball_core::simulation::{DEFAULT_PLAYERS, hash};

use super::field::{LockballFieldType as Kind, LockballLayout};
use super::input::{InputCodec, MAX_FIELD_BYTES};
use super::layout::{Builder, Node};
use super::simulation::LockballOwnEvents;
use crate::memory::{Out, array, check_memory, deref, fill, footprint, place, string};
use crate::status::{LockballStatus, Outcome, require};
use crate::text::{LockballText, Why};

/// Bytes for a `LockballSimulation` of up to 400 fields. A vector counts as four, and an array as one.
pub const LOCKBALL_SIMULATION_SIZE: usize = 32768;
/// Bytes more for each further field.
pub const LOCKBALL_BYTES_PER_FIELD: usize = 80;
/// The most bytes in a state's struct, and in what `save` writes: 16 MiB.
pub const LOCKBALL_MAX_STATE_SIZE: usize = 16777216;
/// The most bytes in an input's struct. Its fields, without their padding, may have 63.
pub const LOCKBALL_MAX_INPUT_SIZE: usize = 128;
const _: () = assert!(size_of::<Node>() <= LOCKBALL_BYTES_PER_FIELD && MAX_FIELD_BYTES == 63);
const _: () = assert!(footprint::<LockballSimulation>() + 400 * size_of::<Node>() <= LOCKBALL_SIMULATION_SIZE);

/// A game of your own. Every callback but `step` may be null.
///
/// Each is given `context` first. It must give the same result on every machine, must return, and must not call the
/// session that calls it.
#[repr(C)]
pub struct LockballDescription {
    /// Tells this game and its rules from any other. Machines play together only if theirs are equal.
    pub name: *const c_char,
    /// Raise it, up to 65535, whenever `step` changes. Machines that differ in it refuse each other, and say so.
    pub revision: u32,
    /// Ticks in a second, from 10 to 240.
    pub tick_rate: u32,
    /// Slots in a match, from 1 to 8.
    pub players: u32,
    /// All that changes. With `save`, it has its `bytes` and no fields.
    pub state: LockballLayout,
    /// One player's controls for one tick. All zeros is hands off.
    pub input: LockballLayout,
    /// Yours. It must not hold anything that changes a result during a match.
    pub context: *mut c_void,
    /// Runs one tick, with an array of one input for each slot. They come from the network, so it must take any.
    pub step: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            state: *mut c_void,
            inputs: *const c_void,
            events: *mut LockballOwnEvents,
        ),
    >,
    /// Whether the match has ended. A prediction can run on past the end, so `step` may still be called.
    pub is_over: Option<unsafe extern "C" fn(context: *mut c_void, state: *const c_void) -> bool>,
    /// Whether a state that came from the network or a file is safe to step, as when its indices are in range.
    pub is_valid: Option<unsafe extern "C" fn(context: *mut c_void, state: *const c_void) -> bool>,
    /// Changes the state as a custom command says, just before a step. `sender` is a slot or LOCKBALL_FROM_SERVER.
    pub apply_command: Option<
        unsafe extern "C" fn(context: *mut c_void, state: *mut c_void, sender: u8, bytes: *const u8, length: usize),
    >,
    /// Plays a slot that has no player. `input` starts as zeros.
    pub bot_input:
        Option<unsafe extern "C" fn(context: *mut c_void, state: *const c_void, slot: u32, input: *mut c_void)>,
    /// Turns a player's last input into a guess at the next. Clear here what must happen only once, such as "build".
    pub guess_input: Option<unsafe extern "C" fn(context: *mut c_void, input: *mut c_void)>,
    /// For a state on the heap: the most bytes that `save` writes.
    pub saved_bytes: usize,
    /// Writes such a state as bytes that are the same on every machine, and returns how many. More than `capacity`
    /// means that it failed.
    pub save: Option<
        unsafe extern "C" fn(context: *mut c_void, state: *const c_void, buffer: *mut u8, capacity: usize) -> usize,
    >,
    /// Replaces a state, which is all zeros at first, with what `save` wrote. It must refuse any other bytes.
    pub load:
        Option<unsafe extern "C" fn(context: *mut c_void, state: *mut c_void, bytes: *const u8, length: usize) -> bool>,
    /// Frees what `load` and `step` have allocated for a state.
    pub release: Option<unsafe extern "C" fn(context: *mut c_void, state: *mut c_void)>,
}

/// A game of your own, once its description has been checked. It must outlive every session that is made from it.
#[cfg_attr(not(cbindgen), repr(C))]
pub struct LockballSimulation {
    /// Where the portable C keeps the description as the host has it.
    for_host: [u64; if cfg!(feature = "portable") { 24 } else { 0 }],
    /// Its name and its fields are not read again.
    pub(super) description: LockballDescription,
    pub(super) fingerprint: u64,
    pub(super) state: Node,
    pub(super) input: Node,
    pub(super) inputs: InputCodec,
    state_alignment: usize,
    /// They follow in memory.
    node_count: usize,
}

impl LockballSimulation {
    pub(super) fn nodes(&self) -> &[Node] {
        // Its address was exposed with all of its memory, which a reference to it alone does not reach.
        let first = ptr::with_exposed_provenance(ptr::from_ref(self).addr() + size_of::<Self>());
        unsafe { slice::from_raw_parts(first, self.node_count) }
    }

    /// Whether the game saves and loads its state itself.
    pub(super) fn saves_itself(&self) -> bool {
        self.description.save.is_some()
    }

    /// A state of the caller's.
    pub(crate) unsafe fn state_at<'a>(&self, state: *const c_void, size: usize) -> Outcome<&'a [u8]> {
        require(size == self.description.state.bytes, LockballStatus::Argument)?;
        require(state.addr().is_multiple_of(self.state_alignment), LockballStatus::Misaligned)?;
        unsafe { array(state.cast(), size) }
    }

    /// As [`state_at`](Self::state_at), to be overwritten.
    pub(crate) unsafe fn state_at_mut<'a>(&self, state: *mut c_void, size: usize) -> Outcome<&'a mut [u8]> {
        unsafe { self.state_at(state, size).map(|_| slice::from_raw_parts_mut(state.cast(), size)) }
    }
}

impl LockballDescription {
    fn check(&self) -> Result<(), &'static str> {
        let saves = self.save.is_some();
        let faults = [
            (self.step.is_none(), "the game has no step"),
            (u16::try_from(self.revision).is_err(), "the revision must be from 0 to 65535"),
            (!(10..=240).contains(&self.tick_rate), "the tick rate must be from 10 to 240"),
            (!(1..=DEFAULT_PLAYERS).contains(&(self.players as usize)), "the players must be from 1 to 8"),
            (saves != self.load.is_some() || !saves && self.release.is_some(), "save, load and release go together"),
            (saves == (self.state.field_count > 0), "the state needs either its fields, or save and load"),
            (!(1..=LOCKBALL_MAX_STATE_SIZE).contains(&self.state.bytes), "the state must have from 1 byte to 16 MiB"),
            (
                saves && !(1..=LOCKBALL_MAX_STATE_SIZE).contains(&self.saved_bytes),
                "saved_bytes must be from 1 to 16 MiB",
            ),
        ];
        faults.into_iter().find(|&(is_at_fault, _)| is_at_fault).map_or(Ok(()), |(_, cause)| Err(cause))
    }
}

/// Stands for the types of a struct's numbers in their order, whatever their names, nesting and padding.
fn signature(nodes: &[Node], root: &Node) -> u64 {
    let mut signature = 0_u64;
    root.for_each_leaf(nodes, 0, &mut |kind, place| {
        let width = if kind == Kind::Bool { 1 } else { place.len() as u64 };
        signature = (signature ^ (width << 8 | kind as u64)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31);
        Some(())
    });
    signature
}

/// Checks a description and copies it, with its fields. A field that is refused is named in `why`.
/// `memory` is overwritten even then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_simulation_init(
    memory: *mut c_void,
    size: usize,
    description: *const LockballDescription,
    simulation: *mut *mut LockballSimulation,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (out, given) = (Out::new(simulation)?, deref(description)?);
        check_memory(memory)?;
        require(size >= LOCKBALL_SIMULATION_SIZE, LockballStatus::Short)?;
        let name = string(given.name).map_err(|_| why.because(LockballStatus::Description)("the game has no name"))?;
        given.check().map_err(why.because(LockballStatus::Description))?;

        let object = place::<LockballSimulation>(memory);
        object.expose_provenance();
        let room = (size - footprint::<LockballSimulation>()) / size_of::<Node>();
        let mut builder = Builder { nodes: fill(object.add(1).cast(), room, || Node::EMPTY)?, used: 0, why };
        let (state, state_alignment) = match given.save {
            Some(_) => (Node::EMPTY, 1),
            None => builder.root("state", &given.state, LOCKBALL_MAX_STATE_SIZE)?,
        };
        let (input, _) = builder.root("input", &given.input, LOCKBALL_MAX_INPUT_SIZE)?;
        let nodes = &builder.nodes[..builder.used];
        let inputs = InputCodec::new(nodes, &input).ok_or("the input's fields have more than 63 bytes");
        object.write(LockballSimulation {
            for_host: [0; _],
            description: ptr::read(given),
            fingerprint: hash(&(name, given.players, signature(nodes, &state), signature(nodes, &input))),
            state,
            input,
            inputs: inputs.map_err(builder.why.because(LockballStatus::Description))?,
            state_alignment,
            node_count: nodes.len(),
        });
        out.put(object);
        Ok(())
    })
}
