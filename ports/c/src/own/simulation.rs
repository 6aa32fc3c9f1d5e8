//! The caller's callbacks as a `Simulation`.

use core::mem::MaybeUninit;

use lockball_core::simulation::{BotMemory, Command, DEFAULT_PLAYERS, MAX_EVENTS, Sender, Simulation};

use super::description::{LOCKBALL_MAX_INPUT_SIZE, LOCKBALL_MAX_STATE_SIZE, LockballSimulation};
use super::host::{self, call};
use super::input::Input;
use super::pool::{Pool, State};
use crate::command::slot_of;

/// The most events in one tick of a game of your own.
pub const LOCKBALL_MAX_OWN_EVENTS: usize = 128;
const _: () = assert!(LOCKBALL_MAX_OWN_EVENTS == MAX_EVENTS);

/// Something to play a sound for, or to count. If a rollback finds an equal one a few ticks off, it is the same event.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct LockballOwnEvent {
    /// Yours.
    pub kind: i32,
    /// Yours, such as a unit's index.
    pub subject: i32,
    /// Yours, such as the damage.
    pub amount: i32,
}

/// The events of one tick. Add one with `lockball_emit`.
#[repr(C)]
pub struct LockballOwnEvents {
    /// How many there were. It starts at 0, and the statistics count those that found no room.
    pub count: u32,
    /// The first `count` are filled in.
    pub items: [LockballOwnEvent; LOCKBALL_MAX_OWN_EVENTS],
}

/// A game of the caller's own, and where its states are kept.
#[derive(Clone, Copy)]
pub(crate) struct Own(pub(crate) &'static Pool);

/// Room for the caller's structs. Only as much as they take is written.
#[repr(C, align(8))]
struct Inputs<const N: usize>([[MaybeUninit<u8>; LOCKBALL_MAX_INPUT_SIZE]; N]);

impl<const N: usize> Inputs<N> {
    fn new() -> Self {
        Self([[MaybeUninit::uninit(); _]; _])
    }

    #[inline]
    fn fill(&mut self, game: &LockballSimulation, inputs: &[Input]) -> &mut [u8] {
        let size = game.description.input.bytes;
        let room = &mut self.0.as_flattened_mut()[..size * inputs.len()];
        room.fill(MaybeUninit::new(0));
        let own = unsafe { room.assume_init_mut() };
        for (slot, input) in inputs.iter().enumerate() {
            game.inputs.write(input, &mut own[slot * size..]);
        }
        own
    }
}

impl Own {
    fn game(&self) -> &'static LockballSimulation {
        self.0.simulation
    }

    /// What `change` makes of an input in the caller's form.
    pub(super) fn changed(&self, input: Input, change: impl FnOnce(&mut [u8])) -> Input {
        let mut room = Inputs::<1>::new();
        let own = room.fill(self.game(), &[input]);
        change(own);
        self.game().inputs.read(own)
    }
}

impl Simulation for Own {
    type State = State;
    type Input = Input;
    type Event = LockballOwnEvent;

    /// A number of two bytes can take three.
    const MAX_SNAPSHOT_BYTES: usize = 2 * LOCKBALL_MAX_STATE_SIZE;
    // The description has been checked for both.
    const CHECKS_FOR_FLOATS: bool = false;
    const CHECKS_READ_BACK: bool = false;

    fn fingerprint(&self) -> u64 {
        self.game().fingerprint
    }

    fn step(&self, state: &mut State, inputs: &[Input], events: &mut impl Extend<LockballOwnEvent>) {
        let (mut room, mut found) = (Inputs::<DEFAULT_PLAYERS>::new(), MaybeUninit::<LockballOwnEvents>::uninit());
        let (inputs, found) = (room.fill(self.game(), inputs).as_ptr().cast(), found.as_mut_ptr());
        unsafe { (*found).count = 0 };
        call!(self.game().description, step(state.as_ptr(), inputs, found));

        let number = |number: i32| host::load(&number.to_ne_bytes()) as i32;
        // Those beyond the room are never shown, and a session only counts them.
        let count = (number(unsafe { (*found).count }.cast_signed()) as usize).min(u16::MAX.into());
        events.extend((0..count).map(|index| {
            let LockballOwnEvent { kind, subject, amount } = unsafe { (*found).items[index.min(MAX_EVENTS - 1)] };
            LockballOwnEvent { kind: number(kind), subject: number(subject), amount: number(amount) }
        }));
    }

    fn apply_command(&self, state: &mut State, sender: Sender, command: &Command) {
        if let Command::Custom(bytes) = command {
            call!(self.game().description, apply_command(state.as_ptr(), slot_of(sender), bytes.as_ptr(), bytes.len()));
        }
    }

    fn players(&self, _: &State) -> usize {
        self.game().description.players as usize
    }

    fn is_over(&self, state: &State) -> bool {
        call!(self.game().description, is_over(state.as_ptr())).unwrap_or(false)
    }

    #[inline]
    fn guess_input(&self, last: Input) -> Input {
        let description = &self.game().description;
        if description.guess_input.is_none() {
            return last;
        }
        self.changed(last, |own| _ = call!(description, guess_input(own.as_mut_ptr().cast())))
    }

    fn merge_inputs(&self, previous: Input, first: Input, second: Input) -> Option<Input> {
        (!self.game().inputs.has_button_that_changes_twice(&previous, &first, &second)).then_some(second)
    }

    fn bot_input(&self, state: &State, slot: usize, _: &mut BotMemory) -> Input {
        let description = &self.game().description;
        self.changed(Input::default(), |own| {
            call!(description, bot_input(state.as_ptr(), slot as u32, own.as_mut_ptr().cast()));
        })
    }

    fn read_snapshot(&self, snapshot: &[u8]) -> Option<State> {
        self.0.restore(snapshot)
    }

    fn tick_rate(&self) -> u32 {
        self.game().description.tick_rate
    }

    fn revision(&self) -> u16 {
        self.game().description.revision as u16
    }
}
