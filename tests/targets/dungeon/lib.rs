//! Two heroes roam a dungeon, fight monsters and open chests. Each feature of the crate plants one bug.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

pub use lockball_core;
use lockball_core::math::Random;
use lockball_core::simulation::{BotMemory, Command, Sender, Simulation, hash};
use serde::{Deserialize, Serialize};

use crate::Direction::{Down, Left, Right, Up};

const WIDTH: i8 = 12;
const MOST_MONSTERS: usize = 6;
const BAG_SIZE: usize = 24;
const CHEAT: [Direction; 8] = [Up, Up, Down, Down, Left, Right, Left, Right];

pub struct Dungeon {
    level: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    tick: u32,
    random: Random,
    heroes: [Hero; 2],
    monsters: Vec<Monster>,
    next_monster: u32,
    chest: Spot,
    /// It rises once in 48 ticks.
    torch_age: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Hero {
    spot: Spot,
    held: Pad,
    /// How many presses of the cheat have been made.
    cheat: u8,
    gold: u32,
    luck: u32,
    bag: Vec<u16>,
    #[cfg_attr(feature = "skipped-field", serde(skip))]
    combo: u8,
}

#[derive(Clone, Serialize, Deserialize)]
struct Monster {
    id: u32,
    spot: Spot,
    health: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct Spot {
    x: i8,
    y: i8,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    direction: Option<Direction>,
    strike: bool,
    open: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Serialize, Deserialize)]
enum Trade {
    Drop { place: u8 },
    Sell { places: Vec<u8>, price: u32, haggles: bool },
}

pub fn start(seed: u64) -> (Dungeon, State) {
    let (mut random, heroes) = (Random::new(seed), Default::default());
    let chest = Spot::random(&mut random);
    (
        Dungeon { level: seed % 4 },
        State { tick: 0, random, heroes, monsters: Vec::new(), next_monster: 0, chest, torch_age: 0 },
    )
}

impl Simulation for Dungeon {
    type State = State;
    type Input = Pad;
    type Event = ();

    const TICK_RATE: u32 = 60;

    fn fingerprint(&self) -> u64 {
        hash(&("dungeon 1", self.level))
    }

    fn step(&self, state: &mut State, pads: &[Pad], _: &mut impl Extend<()>) {
        state.tick = state.tick.wrapping_add(1);
        for (slot, &pad) in pads.iter().enumerate() {
            let held = std::mem::replace(&mut state.heroes[slot].held, pad);
            if let Some(direction) = pad.direction.filter(|_| pad.direction != held.direction) {
                state.heroes[slot].walk(direction);
            }
            if pad.strike && !held.strike {
                state.strike(slot);
            }
            if pad.open && !held.open && state.heroes[slot].spot.distance(state.chest) <= 1 {
                state.heroes[slot].loot(self.treasure(state.chest));
                state.chest = Spot::random(&mut state.random);
            }
        }
        if state.tick.is_multiple_of(30) && state.monsters.len() < MOST_MONSTERS {
            state.spawn();
        }
        if state.tick.is_multiple_of(48) {
            state.torch_age =
                if cfg!(feature = "overflow") { state.torch_age + 1 } else { state.torch_age.saturating_add(1) };
        }
    }

    fn apply_command(&self, state: &mut State, sender: Sender, command: &Command) {
        let (Sender::Player(slot), Some(trade)) = (sender, command.read()) else { return };
        let Some(hero) = state.heroes.get_mut(usize::from(slot)) else { return };
        match trade {
            Trade::Drop { place } if cfg!(feature = "panic") && place > 200 => _ = hero.bag[usize::from(place)],
            Trade::Drop { place } if usize::from(place) < hero.bag.len() => _ = hero.bag.remove(place.into()),
            Trade::Sell { places, price, haggles: true } if places.len() > 2 => {
                let total = match cfg!(feature = "command") {
                    true => (price as usize).wrapping_mul(places.len()) as u64,
                    false => u64::from(price) * places.len() as u64,
                };
                hero.gold = hero.gold.wrapping_add((total % 97) as u32);
            }
            _ => {}
        }
    }

    /// Makes for the chest, and strikes on the way.
    fn bot_input(&self, state: &State, slot: usize, _: &mut BotMemory) -> Pad {
        let (Hero { spot, held, .. }, chest) = (&state.heroes[slot], state.chest);
        let ways =
            [(spot.x < chest.x, Right), (spot.x > chest.x, Left), (spot.y < chest.y, Up), (spot.y > chest.y, Down)];
        let direction = ways.into_iter().find_map(|(helps, direction)| helps.then_some(direction));
        if *held == Pad::default() { Pad { direction, strike: true, open: true } } else { Pad::default() }
    }
}

impl Dungeon {
    fn treasure(&self, spot: Spot) -> u16 {
        static KNOWN: Mutex<BTreeMap<(u64, Spot), u16>> = Mutex::new(BTreeMap::new());
        let key = (if cfg!(feature = "static-cache") { 0 } else { self.level }, spot);
        *KNOWN.lock().unwrap().entry(key).or_insert_with(|| (hash(&(self.level, spot)) % 1000) as u16)
    }
}

impl State {
    fn spawn(&mut self) {
        static SPAWNED: AtomicU32 = AtomicU32::new(0);
        let id =
            if cfg!(feature = "static-counter") { SPAWNED.fetch_add(1, Ordering::Relaxed) } else { self.next_monster };
        self.next_monster = self.next_monster.wrapping_add(1);
        self.monsters.push(Monster { id, spot: Spot::random(&mut self.random), health: 3 });
    }

    /// Hits the nearest monster, if it is in reach.
    fn strike(&mut self, slot: usize) {
        let hero = &mut self.heroes[slot];
        let mut near = Vec::from_iter(self.monsters.iter().map(|monster| monster.spot.distance(hero.spot)).enumerate());
        if cfg!(feature = "hash-map") {
            near = HashMap::<_, _>::from_iter(near).into_iter().collect();
        }
        match cfg!(feature = "unstable-sort") {
            true => near.sort_unstable_by_key(|&(_, distance)| distance),
            false => near.sort_by_key(|&(_, distance)| distance),
        }
        let Some(&(index, _)) = near.first().filter(|&&(_, distance)| distance <= 3) else {
            hero.combo = 0;
            return;
        };
        hero.combo = hero.combo.saturating_add(1);
        let monster = &mut self.monsters[index];
        monster.health = monster.health.saturating_sub(if hero.combo >= 4 { 2 } else { 1 });
        if monster.health == 0 {
            hero.reward(&self.monsters[index], self.tick);
            self.monsters.remove(index);
        }
    }
}

impl Hero {
    fn walk(&mut self, direction: Direction) {
        let (right, up) = [(0, 1), (0, -1), (-1, 0), (1, 0)][direction as usize];
        self.spot = Spot { x: (self.spot.x + right).clamp(0, WIDTH - 1), y: (self.spot.y + up).clamp(0, WIDTH - 1) };
        self.cheat = if CHEAT[usize::from(self.cheat) % CHEAT.len()] == direction { self.cheat + 1 } else { 0 };
        if usize::from(self.cheat) == CHEAT.len() {
            let read = if cfg!(feature = "ne-bytes") { u32::from_ne_bytes } else { u32::from_le_bytes };
            (self.luck, self.cheat) = (read(*b"luck"), 0);
        }
    }

    fn reward(&mut self, monster: &Monster, tick: u32) {
        let bounty = match () {
            () if cfg!(feature = "size-of") => size_of::<Hero>() as u32,
            () if cfg!(feature = "address") => (&raw const *monster).addr() as u32,
            () if cfg!(feature = "sine") => ((tick as f32 / 60.0).sin().abs() * 65536.0) as u32,
            () => 10,
        };
        self.gold = self.gold.wrapping_add(bounty);
    }

    fn loot(&mut self, item: u16) {
        self.bag.push(item);
        self.luck = match cfg!(feature = "usize-wrap") {
            true => ((self.luck as usize).wrapping_mul(48_271).wrapping_add(item.into()) % 0x7fff_ffff) as u32,
            false => ((u64::from(self.luck) * 48_271 + u64::from(item)) % 0x7fff_ffff) as u32,
        };
        if self.bag.len() >= BAG_SIZE {
            let mut hasher = DefaultHasher::new();
            self.bag.hash(&mut hasher);
            let worth = if cfg!(feature = "slice-hash") { hasher.finish() } else { hash(&self.bag) };
            self.gold = self.gold.wrapping_add((worth % 500) as u32);
            self.bag.clear();
        }
    }
}

impl Spot {
    fn random(random: &mut Random) -> Self {
        Self { x: random.below(WIDTH as u32) as i8, y: random.below(WIDTH as u32) as i8 }
    }

    fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}
