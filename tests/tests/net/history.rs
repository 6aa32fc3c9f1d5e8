//! Predicted states that are kept in a session's history.

use std::cell::Cell;
use std::rc::Rc;

use lockball::net::{FULL_HISTORY, PeerSettings};
use lockball::simulation::{BotMemory, Simulation};
use lockball::{Event, Game, Input, World};
use lockball_tests::network::{Fixture, Mode, link};

/// Car soccer that counts the steps of all its clones.
#[derive(Clone)]
struct Counted(Game<'static>, Rc<Cell<u32>>);

impl Simulation for Counted {
    type State = World;
    type Input = Input;
    type Event = Event;

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    fn step(&self, world: &mut World, inputs: &[Input], events: &mut impl Extend<Event>) {
        self.1.set(self.1.get() + 1);
        events.extend(self.0.step(world, inputs));
    }

    fn players(&self, world: &World) -> usize {
        world.cars().len()
    }

    fn is_over(&self, world: &World) -> bool {
        Simulation::is_over(&self.0, world)
    }

    fn bot_input(&self, world: &World, slot: usize, memory: &mut BotMemory) -> Input {
        self.0.bot_input(world, slot, memory)
    }
}

/// Each peer's steps a tick, in a 3v3 of two scripted players and four bots at 100 ms.
fn steps_a_tick(history: usize, script: fn(usize) -> Input) -> f64 {
    let (Fixture { game, start, .. }, steps) = (Fixture::new(3, 20, 1), Rc::default());
    let mut fixture = Fixture::<Counted>::of(Counted(game, Rc::clone(&steps)), start, 1);
    fixture.history = history;
    let mut rig = fixture.peers(PeerSettings::rollback(2), 2, link(100, 10, 0));
    rig.machines.iter_mut().for_each(|machine| machine.script = Some(script));
    rig.assert_all_finish_alike();
    let ratio = f64::from(steps.get()) / 2.0 / rig.machines[0].log.ticks.len() as f64;
    println!("{ratio:.3} steps a tick with {history} states");
    ratio
}

#[test]
fn a_right_guess_is_hardly_ever_stepped_again() {
    let circling = |_| Input { throttle: 127, steer: 40, ..Input::NEUTRAL };
    assert!(steps_a_tick(FULL_HISTORY, circling) <= 1.1);
    assert!(steps_a_tick(0, circling) >= 1.9);
}

#[test]
fn a_wrong_guess_is_stepped_again_only_from_its_own_tick() {
    let weaving = |tick| Input { throttle: 127, steer: (tick / 30 * 50) as i8, ..Input::NEUTRAL };
    assert!(steps_a_tick(FULL_HISTORY, weaving) < steps_a_tick(0, weaving) - 0.8);
}

#[test]
fn a_history_of_any_length_changes_nothing_that_a_game_sees() {
    for mode in [Mode::Rollback, Mode::SERVED[0]] {
        let play = |history| {
            let mut fixture = Fixture::new(2, 4, 1);
            fixture.history = history;
            let mut rig = fixture.rig(mode, link(120, 30, 10));
            let mut drawn = Vec::new();
            rig.run_until(|rig| {
                let timeline = rig.session(1).timeline();
                drawn.push((timeline.world().hash(), timeline.confirmed_hash(), timeline.confirmed_events().to_vec()));
                rig.machines[1].log.ending.is_some()
            });
            (drawn, rig.machines[1].log.withdrawn.clone())
        };
        let without = play(0);
        assert!([1, 5, 24, FULL_HISTORY].into_iter().all(|history| play(history) == without), "{mode:?}");
    }
}
