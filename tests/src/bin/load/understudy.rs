//! Car soccer for clients that only make load. The six of a room share one real world, which plays each confirmed
//! tick once, and their predictions simulate nothing. What they send is what a real client sends, and they check
//! every hash.

use std::cell::RefCell;
use std::rc::Rc;

use lockball::simulation::{MAX_RULES_BYTES, Simulation};
use lockball::{Bot, Game, Input, MAX_CARS, World};
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub(crate) struct Understudy {
    game: Game<'static>,
    room: Rc<RefCell<Room>>,
}

struct Room {
    world: World,
    /// Of each tick up to the world's, from 0.
    hashes: Vec<u64>,
    bots: [Bot; MAX_CARS],
}

/// A tick, and the inputs that led to it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Step {
    tick: u32,
    inputs: [Input; MAX_CARS],
}

impl Understudy {
    pub(crate) fn new(seed: u64) -> Self {
        let game = Game::standard();
        let room = Room {
            world: game.placeholder(),
            hashes: Vec::new(),
            bots: std::array::from_fn(|slot| Bot::new(slot, seed)),
        };
        Self { game, room: Rc::new(room.into()) }
    }

    pub(crate) fn drive(&self, slot: usize) -> Input {
        let Room { world, bots, .. } = &mut *self.room.borrow_mut();
        bots[slot].play(&self.game, world)
    }
}

impl Simulation for Understudy {
    type State = Step;
    type Input = Input;
    type Event = ();

    const REVISION: u16 = Game::REVISION;
    const CHECKS_FOR_FLOATS: bool = false;
    const CHECKS_READ_BACK: bool = false;

    fn step(&self, state: &mut Step, inputs: &[Input], _: &mut impl Extend<()>) {
        state.tick += 1;
        state.inputs[..inputs.len()].copy_from_slice(inputs);
    }

    /// A session asks only for the hashes of confirmed ticks, and in their order.
    fn hash(&self, state: &Step) -> u64 {
        let Room { world, hashes, .. } = &mut *self.room.borrow_mut();
        if state.tick == world.tick() + 1 {
            self.game.step(world, &state.inputs[..world.cars().len()]);
            hashes.push(world.hash());
        }
        hashes.get(state.tick as usize).copied().unwrap_or(0)
    }

    fn read_snapshot(&self, snapshot: &[u8]) -> Option<Step> {
        let (sent, Room { world, hashes, .. }) = (self.game.read_snapshot(snapshot)?, &mut *self.room.borrow_mut());
        let tick = sent.tick();
        if tick as usize >= hashes.len() {
            hashes.resize(tick as usize, 0);
            hashes.push(sent.hash());
            *world = sent;
        }
        Some(Step { tick, ..Step::default() })
    }

    fn players(&self, _: &Step) -> usize {
        self.room.borrow().world.cars().len()
    }

    fn tick(&self, state: &Step) -> Option<u32> {
        Some(state.tick)
    }

    fn fingerprint(&self) -> u64 {
        self.game.fingerprint()
    }

    fn arena_fingerprint(&self) -> u64 {
        Simulation::arena_fingerprint(&self.game)
    }

    fn write_rules<'b>(&self, buffer: &'b mut [u8; MAX_RULES_BYTES]) -> &'b [u8] {
        self.game.write_rules(buffer)
    }

    fn with_rules(&self, rules: &[u8]) -> Option<Self> {
        Some(Self { game: self.game.with_rules(rules)?, room: Rc::clone(&self.room) })
    }
}
