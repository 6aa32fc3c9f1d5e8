//! The sessions that play car soccer, which is what the names in `net` mean unless they are given another game.

use crate::event::{Event, Events, Impact};
use crate::game::Game;
use crate::input::Input;
use crate::math::{Scalar, Vec3};
use crate::net::{
    Client, ClientSettings, Inline, MAX_MESSAGE, MAX_SPECTATORS, Parts, Peer, PeerSettings, Server, ServerSettings,
    SessionTypes, SettingsError, Timeline, longest_message,
};
use crate::world::World;

const _: () = assert!(longest_message::<Game>() == MAX_MESSAGE, "car soccer needs no larger buffer");

/// Stands for [`Game`] with any lifetime, as the default game of the types in [`net`](crate::net).
pub enum CarSoccer {}

impl SessionTypes for CarSoccer {
    type Simulation<'a> = Game<'a>;
    type State = World;
    type Input = Input;
    type Event = Event;
    type Events = Events;
    type Details = RecentImpacts;
    type Storage = Inline;
    type Held<'a> = Game<'a>;

    fn replace<'a>(held: &mut Self::Held<'a>, game: Self::Simulation<'a>) {
        *held = game;
    }

    /// Every world will do.
    fn check_start(_: &Game<'_>, _: &World) -> Result<(), SettingsError> {
        Ok(())
    }

    fn run_tick(game: &Game<'_>, world: &mut World, inputs: &[Input], impacts: &mut RecentImpacts) -> Events {
        game.step_with_impacts(world, inputs, impacts)
    }

    fn no_events(world: &World) -> Events {
        Events::at(world.tick())
    }

    fn each_event(events: &Events) -> impl Iterator<Item = Event> {
        events.iter()
    }

    fn shorten<'s, 'a>(timeline: &'s Timeline<'a>) -> &'s Timeline<'s> {
        timeline
    }
}

/// The newest is last.
#[derive(Default)]
pub struct RecentImpacts(heapless::Vec<(Event, Impact), 32, u8>);

impl Extend<(Event, Impact)> for RecentImpacts {
    fn extend<I: IntoIterator<Item = (Event, Impact)>>(&mut self, impacts: I) {
        for (event, impact) in impacts {
            // A rollback finds most events again.
            let same = self.0.iter().position(|&(known, _)| known == event);
            if let Some(outdated) = same.or(self.0.is_full().then_some(0)) {
                self.0.remove(outdated);
            }
            self.0.push((event, impact)).ok();
        }
    }
}

impl<G: SessionTypes<Details = RecentImpacts>> Timeline<'_, G> {
    /// Where and how hard the event of a cue happened, as last simulated, if it is among the [`impacts`](Self::impacts).
    pub fn impact(&self, event: Event) -> Option<Impact> {
        self.impacts().find_map(|(known, impact)| (known == event).then_some(impact))
    }

    /// The last 32 impacts that were simulated, predicted ones too, with their events.
    pub fn impacts(&self) -> impl Iterator<Item = (Event, Impact)> + '_ {
        self.details.0.iter().copied()
    }
}

impl<'a> Peer<'a> {
    /// As [`with_simulation`](Peer::with_simulation), for car soccer.
    pub fn new(
        game: Game<'a>,
        start: World,
        index: usize,
        settings: PeerSettings,
        history: &'a mut [World],
    ) -> Result<Self, SettingsError> {
        Self::build(Parts::inline(game, &start, history), index, &settings)
    }
}

impl<G: SessionTypes<State = World>> Peer<'_, G> {
    /// Plants a desync, to test its handling: moves the ball by 1 uu in the confirmed world of `tick`.
    pub fn corrupt_at(&mut self, tick: u32) {
        self.corrupt_with(tick, move_ball);
    }
}

impl<'a> Client<'a> {
    /// Makes a client for car soccer, which asks to join at once. The game's arena must be the server's; its rules are
    /// replaced. Until it has joined, its world is an empty field.
    pub fn new(game: Game<'a>, settings: ClientSettings) -> Self {
        let placeholder = game.placeholder();
        Self::build(Parts::inline(game, &placeholder, &mut []), &settings)
    }
}

impl<G: SessionTypes<State = World>> Client<'_, G> {
    /// Plants a desync, to test its handling: moves the ball by 1 uu in the confirmed world of `tick`.
    pub fn corrupt_at(&mut self, tick: u32) {
        self.corrupt_with(tick, move_ball);
    }
}

impl<'a> Server<'a> {
    /// The most spectators at one time.
    pub const MAX_SPECTATORS: usize = MAX_SPECTATORS;

    /// As [`with_simulation`](Server::with_simulation), for car soccer.
    pub fn new(
        game: Game<'a>,
        start: World,
        settings: ServerSettings,
        history: &'a mut [World],
    ) -> Result<Self, SettingsError> {
        Self::build(Parts::inline(game, &start, history), &settings)
    }
}

/// Moves the ball 1 uu along x, towards the middle so that it stays in range.
fn move_ball(world: &mut World) {
    let x = if world.ball().position().x.is_positive() { -Scalar::ONE } else { Scalar::ONE };
    world.nudge_ball(Vec3::new(x, Scalar::ZERO, Scalar::ZERO).proved());
}
