//! Plays one game, and gives a digest of each tick.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::take;

use game::lockball_core::simulation::{self, BotMemory, Command, ForEach, Sender, Simulation, SyncErrorKind, SyncTest};
use serde::Serialize;

use crate::messages::{Answer, Ending, FailureKind, Field, Part, Play, Record, Start, Step, Way, encode};
use crate::{fail, send};

/// The bot of one slot is asked on each tick, and this often it is the next slot's turn.
const BOT_TURN_TICKS: u32 = 256;

/// A [`Step`] in the game's own types.
pub(crate) struct Tick<S: Simulation> {
    pub(crate) commands: Vec<(Sender, Command)>,
    pub(crate) inputs: Vec<S::Input>,
}

impl<S: Simulation> Tick<S> {
    pub(crate) fn read(step: &[u8], players: usize) -> Self {
        let Step::<&[u8]> { commands, inputs } = postcard::from_bytes(step).unwrap_or_default();
        Self {
            commands: commands.into_iter().filter_map(|bytes| postcard::from_bytes(bytes).ok()).collect(),
            inputs: (0..players).map(|slot| input::<S>(inputs.get(slot).unwrap_or(&&[][..]))).collect(),
        }
    }

    fn write(&self) -> Vec<u8> {
        let (commands, inputs) = (self.commands.iter().map(encode).collect(), self.inputs.iter().map(encode).collect());
        encode(&Step::<Vec<u8>> { commands, inputs })
    }
}

pub(crate) fn input<S: Simulation>(bytes: &[u8]) -> S::Input {
    postcard::from_bytes(bytes).unwrap_or_default()
}

pub(crate) fn fields(value: &impl Serialize) -> Vec<Field> {
    let (all, mut fields) = (encode(value), Vec::new());
    simulation::for_each_field(value, |field| {
        let bytes = all.get(field.bytes()).unwrap_or_default().to_vec();
        fields.push(Field { name: field.name().to_string(), value: field.value().to_string(), bytes });
    });
    fields
}

/// The state is the crate's own unless the game takes the one that was saved.
pub(crate) fn set_up<S: Simulation>(start: fn(u64) -> (S, S::State), Start { seed, saved }: &Start) -> (S, S::State) {
    let (simulation, state) = start(*seed);
    let Some(saved) = saved else { return (simulation, state) };
    let ruled = simulation.with_rules(&saved.rules);
    match simulation::restore(ruled.as_ref().unwrap_or(&simulation), saved.revision, &saved.snapshot) {
        Some(restored) => (ruled.unwrap_or(simulation), restored),
        None => (simulation, state),
    }
}

pub(crate) fn play<S: Simulation>(start: fn(u64) -> (S, S::State), request: &Play) -> Ending {
    let mut game = Match::new(set_up(start, &request.start), request);
    for &part in &request.parts {
        match part {
            _ if game.is_over => break,
            Part::Given(step) => game.step(Tick::read(step, game.last.len())),
            #[cfg(feature = "native")]
            part => crate::improvise::play(&mut game, part),
            #[cfg(not(feature = "native"))]
            _ => fail(FailureKind::Panic, "this build makes no steps"),
        }
    }
    game.finish()
}

/// All that must be the same on every build after a tick.
#[derive(Default, Serialize)]
struct Digested<Input> {
    fingerprint: u64,
    is_over: bool,
    events: u32,
    bot_input: Input,
    hash: u64,
}

pub(crate) struct Match<'r, S: Simulation> {
    pub(crate) simulation: S,
    pub(crate) state: S::State,
    /// The inputs of the last tick.
    pub(crate) last: Vec<S::Input>,
    /// The slot whose input last changed while no other did.
    pub(crate) soloist: usize,
    pub(crate) is_over: bool,
    request: &'r Play<'r>,
    ticks: u32,
    bot: BotMemory,
    digested: Digested<S::Input>,
    /// What has yet to be sent.
    made: Vec<Vec<u8>>,
    digests: Vec<u32>,
    /// For snapshots. The system hands out its pages as they are used.
    buffer: Vec<u8>,
    record: Option<Record>,
}

impl<'r, S: Simulation> Match<'r, S> {
    fn new((simulation, state): (S, S::State), request: &'r Play) -> Self {
        let takes_snapshots = request.wants_record || matches!(request.way, Way::Rollback(_) | Way::SyncTest);
        let most_bytes = if cfg!(feature = "native") { 1 << 30 } else { 1 << 20 };
        let mut game = Self {
            last: vec![S::Input::default(); simulation.players(&state)],
            is_over: simulation.is_over(&state),
            digested: Digested { fingerprint: simulation.fingerprint(), ..Digested::default() },
            buffer: vec![0; if takes_snapshots { S::MAX_SNAPSHOT_BYTES.min(most_bytes) } else { 0 }],
            simulation,
            state,
            request,
            soloist: 0,
            ticks: 0,
            bot: BotMemory::default(),
            made: Vec::new(),
            digests: Vec::new(),
            record: None,
        };
        game.record = request.wants_record.then(|| game.start_record());
        if request.way == Way::SyncTest {
            game.sync_test(None);
        }
        game.digest();
        game
    }

    /// Plays a step that the command has not seen yet.
    #[cfg(feature = "native")]
    pub(crate) fn step_made(&mut self, tick: Tick<S>) {
        self.made.push(tick.write());
        self.step(tick);
    }

    fn step(&mut self, tick: Tick<S>) {
        if self.ticks.is_multiple_of(self.request.interval) {
            self.report();
        }
        if let Way::Rollback(ticks) = self.request.way
            && self.ticks.is_multiple_of(ticks.into())
        {
            self.roll_back(ticks);
        }
        self.record.iter_mut().for_each(|record| record.steps.push(tick.write()));
        self.ticks += 1;
        let mut changed = (0..self.last.len()).filter(|&slot| tick.inputs[slot] != self.last[slot]);
        let soloist = changed.next().filter(|_| changed.next().is_none());
        self.soloist = soloist.unwrap_or(self.soloist);
        #[cfg(feature = "search")]
        let watch = crate::coverage::watch(self.request.way, self.ticks);
        for (sender, command) in &tick.commands {
            self.simulation.apply_command(&mut self.state, *sender, command);
            self.is_over |= matches!(command, Command::Forfeit { .. });
        }
        if self.request.way == Way::SyncTest {
            self.sync_test(Some(&tick.inputs));
        }
        self.digested.events = 0;
        self.simulation.step(&mut self.state, &tick.inputs, &mut ForEach(|_| self.digested.events += 1));
        #[cfg(feature = "search")]
        watch.into_iter().for_each(|watch| watch.end(&self.state, soloist.is_some()));
        self.is_over |= self.simulation.is_over(&self.state);
        self.last = tick.inputs;
        self.digest();
    }

    /// As a session does: whatever the guessed ticks left outside the state stays.
    fn roll_back(&mut self, ticks: u8) {
        let Self { simulation, state, buffer, last, .. } = self;
        let Some(restored) = simulation.write_snapshot(state, buffer).and_then(|it| simulation.read_snapshot(it))
        else {
            // It says why.
            let inputs = last.clone();
            self.sync_test(Some(&inputs));
            fail(FailureKind::Serialisation, "the state does not read back");
        };
        let guesses = Vec::from_iter(last.iter().map(|&input| simulation.guess_input(input)));
        for _ in 0..ticks {
            if !simulation.is_over(state) {
                simulation.step(state, &guesses, &mut ForEach(drop));
            }
        }
        *state = restored;
    }

    /// On a copy of the state. With no inputs, it tries the ends of their type's ranges.
    fn sync_test(&mut self, inputs: Option<&[S::Input]>) {
        let mut test = SyncTest::new(&self.simulation, self.state.clone(), 0, &mut self.buffer);
        let outcome = if let Some(inputs) = inputs { test.step(inputs) } else { test.run(0) };
        let Err(error) = outcome else { return };
        let kind = match error.kind {
            SyncErrorKind::Float(_) => FailureKind::Float,
            SyncErrorKind::Unwritable(_)
            | SyncErrorKind::Unreadable(_)
            | SyncErrorKind::InputUnreadable(_)
            | SyncErrorKind::InputTooLong(_) => FailureKind::Serialisation,
            _ => FailureKind::Desync,
        };
        fail(kind, error.kind)
    }

    fn digest(&mut self) {
        if let Way::Search(_) = self.request.way {
            return;
        }
        if self.ticks.is_multiple_of(BOT_TURN_TICKS) {
            self.bot = BotMemory::default();
        }
        if let Some(slot) = ((self.ticks / BOT_TURN_TICKS) as usize).checked_rem(self.last.len()) {
            self.digested.bot_input = self.simulation.bot_input(&self.state, slot, &mut self.bot);
        }
        (self.digested.hash, self.digested.is_over) = (self.simulation.hash(&self.state), self.is_over);
        self.digests.push(simulation::hash(&self.digested) as u32);
        self.record.iter_mut().for_each(|record| record.hashes.push(self.digested.hash));
    }

    fn report(&mut self) {
        let made = take(&mut self.made);
        send(&Answer::Progress { made: made.iter().map(Vec::as_slice).collect(), digests: take(&mut self.digests) });
    }

    fn start_record(&mut self) -> Record {
        Record {
            fingerprint: self.digested.fingerprint,
            revision: S::REVISION,
            tick_rate: S::TICK_RATE,
            rules: self.simulation.write_rules(&mut [0; _]).to_vec(),
            players: self.last.len() as u32,
            first_tick: self.simulation.tick(&self.state).unwrap_or(0),
            steps: Vec::new(),
            hashes: Vec::new(),
            states: [self.stored_state(), Default::default()],
            beside: Vec::new(),
        }
    }

    /// Nearly every game's snapshot is just the postcard bytes, so those stand in for one that does not fit.
    fn stored_state(&mut self) -> [Vec<u8>; 2] {
        let postcard = encode(&self.state);
        [self.simulation.write_snapshot(&self.state, &mut self.buffer).unwrap_or(&postcard).to_vec(), postcard]
    }

    fn finish(mut self) -> Ending {
        self.report();
        let mut ending = Ending { ticks: self.ticks, record: self.record.take(), ..Ending::default() };
        if let Some(record) = &mut ending.record {
            (record.states[1], record.beside) = (self.stored_state(), fields(&self.digested));
        }
        #[cfg(feature = "search")]
        crate::coverage::report(&mut ending);
        ending.has_used_floats = has_used_floats();
        ending
    }
}

/// The processor keeps a flag for each kind of float result that was not exact. The harness itself has no floats.
fn has_used_floats() -> bool {
    #[cfg(feature = "native")]
    {
        unsafe extern "C" {
            safe fn fetestexcept(kinds: core::ffi::c_int) -> core::ffi::c_int;
        }
        fetestexcept(0x3f) != 0
    }
    #[cfg(not(feature = "native"))]
    false
}
