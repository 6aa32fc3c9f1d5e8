//! What the netcode needs to know about cars.

use crate::bot::Bot;
use crate::car::Car;
use crate::event::Event;
use crate::game::Game;
use crate::input::Input;
use crate::math::Scalar;
use crate::rules::{Mode, Rules};
use crate::simulation::{BotMemory, Command, DEFAULT_PLAYERS, Impact, MAX_RULES_BYTES, Sender, Simulation};
use crate::world::{Phase, Snapshot, World};
use crate::{MAX_CARS, PHYSICS_REVISION, TICK_RATE};

const _: () = assert!(MAX_CARS <= DEFAULT_PLAYERS && Rules::MAX_BYTES <= MAX_RULES_BYTES);

impl Simulation for Game<'_> {
    type State = World;
    type Input = Input;
    type Event = Event;

    const TICK_RATE: u32 = TICK_RATE;
    const REVISION: u16 = PHYSICS_REVISION;
    const MAX_SNAPSHOT_BYTES: usize = Snapshot::MAX_BYTES;
    const CHECKS_FOR_FLOATS: bool = false;
    const CHECKS_READ_BACK: bool = false;

    fn fingerprint(&self) -> u64 {
        Game::fingerprint(self)
    }

    fn step(&self, world: &mut World, inputs: &[Input], events: &mut impl Extend<Event>) {
        events.extend(Game::step(self, world, inputs).iter());
    }

    fn step_with_impacts(
        &self,
        world: &mut World,
        inputs: &[Input],
        events: &mut impl Extend<Event>,
        impacts: &mut impl Extend<(Event, Impact)>,
    ) {
        events.extend(Game::step_with_impacts(self, world, inputs, impacts).iter());
    }

    /// It knows [`Command::set_ball`] and [`Command::set_car`]. A forfeit ends the match with the score as it stands.
    fn apply_command(&self, world: &mut World, _: Sender, command: &Command) {
        self.obey(world, command);
    }

    fn players(&self, world: &World) -> usize {
        world.cars().len()
    }

    fn is_over(&self, world: &World) -> bool {
        world.phase() == Phase::Ended
    }

    fn is_valid(&self, world: &World) -> bool {
        self.check_fits(world).is_ok()
    }

    fn tick(&self, world: &World) -> Option<u32> {
        Some(world.tick())
    }

    /// Sticks and pedals return to rest. Buttons stay as they were, since a release could make a false jump.
    fn fade_input(&self, guess: Input, remaining: u8, total: u8) -> Input {
        let fade = |axis: i8| (i32::from(axis) * i32::from(remaining)).checked_div(total.into()).unwrap_or(0) as i8;
        let [throttle, steer, pitch, yaw, roll] =
            [guess.throttle, guess.steer, guess.pitch, guess.yaw, guess.roll].map(fade);
        Input { throttle, steer, pitch, yaw, roll, ..guess }
    }

    /// Two inputs merge unless the jump button changes on both.
    fn merge_inputs(&self, previous: Input, first: Input, second: Input) -> Option<Input> {
        if previous.jump != first.jump && first.jump != second.jump {
            return None;
        }
        // A dodge takes its direction from the stick at the press.
        let kept = if first.jump && !previous.jump { first } else { second };
        Some(Input { boost: first.boost || second.boost, handbrake: first.handbrake || second.handbrake, ..kept })
    }

    fn bot_input(&self, world: &World, slot: usize, memory: &mut BotMemory) -> Input {
        Bot::play_from(memory, self, world, slot)
    }

    fn bot_fingerprint(&self) -> u64 {
        Bot::REVISION
    }

    fn is_same_event(&self, first: Event, second: Event) -> bool {
        first.kind == second.kind
    }

    /// The furthest that the ball or a car moved, in uu.
    fn correction(&self, before: &World, after: &World) -> Scalar {
        let cars = before.cars().iter().map(Car::position).zip(after.cars().iter().map(Car::position));
        let bodies = cars.chain([(before.ball().position(), after.ball().position())]);
        bodies.map(|(from, to)| (to - from).length()).max().unwrap_or_default()
    }

    /// The rules choose among the built-in arenas, and a client has yet to be told them.
    fn arena_fingerprint(&self) -> u64 {
        self.arena().for_mode(Mode::Soccar).fingerprint()
    }

    fn write_rules<'b>(&self, buffer: &'b mut [u8; MAX_RULES_BYTES]) -> &'b [u8] {
        copied(self.rules().encode().as_ref(), buffer).unwrap_or_default()
    }

    fn with_rules(&self, rules: &[u8]) -> Option<Self> {
        Game::new(Rules::decode(rules).ok()?, self.arena()).ok()
    }

    fn hash(&self, world: &World) -> u64 {
        world.hash()
    }

    fn write_snapshot<'b>(&self, world: &World, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        copied(&world.snapshot(), buffer)
    }

    fn read_snapshot(&self, snapshot: &[u8]) -> Option<World> {
        self.restore(snapshot).ok()
    }
}

fn copied<'b>(bytes: &[u8], buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    let copy = buffer.get_mut(..bytes.len())?;
    copy.copy_from_slice(bytes);
    Some(copy)
}
