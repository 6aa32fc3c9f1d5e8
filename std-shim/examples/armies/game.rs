//! A strategy game: armies of any size patrol a square map, and fight whoever they meet. Lengths are in metres, and speeds
//! in metres a tick.

#![allow(unreachable_pub, reason = "tests/targets/armies exports the types")]

use std::collections::BTreeMap;

use lockball::math::{Random, Scalar, Vec3};
use lockball::simulation::{BotMemory, Command, Sender, Simulation, hash};
use serde::{Deserialize, Serialize};

pub(crate) const MAP_WIDTH: i16 = 2048;
/// Units fight those in their own cell of a grid, so a tick takes linear time.
const CELL_WIDTH: i16 = 32;
const CELLS_ACROSS: usize = (MAP_WIDTH / CELL_WIDTH) as usize;
/// The most units that one order builds.
const SQUAD: u32 = 50;

#[derive(Clone)]
pub struct Armies {
    /// From 2 to 32.
    pub(crate) players: u8,
    /// How many units the match starts with. Each player can build back up to an equal share.
    pub(crate) units: u32,
    pub(crate) seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub(crate) tick: u32,
    random: Random,
    next_id: UnitId,
    pub(crate) players: Vec<Player>,
    pub(crate) units: BTreeMap<UnitId, Unit>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) alive: u32,
    pub(crate) built: u32,
    pub(crate) lost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub(crate) owner: u8,
    pub(crate) kind: Kind,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) task: Task,
    pub(crate) health: u16,
    /// Ticks until it can strike again.
    reload: u8,
    target: Option<UnitId>,
    damage_dealt: u32,
    built_at: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Pikeman,
    Archer,
    Knight,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    Hold,
    March { to: Vec3 },
    Patrol { to: Vec3, back: Vec3 },
}

/// An order that is small enough for an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub(crate) build: Option<Kind>,
}

/// A command that sends the selected units somewhere. A thousand of them fit in one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct March {
    pub(crate) units: Vec<UnitId>,
    pub(crate) to: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Built {
    pub(crate) player: u8,
    pub(crate) first: UnitId,
}

/// A unit that stands at the front of its cell, and takes the blows of this tick.
#[derive(Clone, Copy)]
struct Defender {
    id: UnitId,
    owner: u8,
    damage: u16,
}

impl Armies {
    pub(crate) fn start(&self) -> Battle {
        let players = vec![Player::default(); self.players.into()];
        let mut battle =
            Battle { tick: 0, random: Random::new(7), next_id: UnitId(0), players, units: BTreeMap::new() };
        for (_, owner) in (0..self.units).zip((0..self.players).cycle()) {
            let kind = Kind::ALL[battle.random.below(3) as usize];
            battle.build(owner, kind);
        }
        battle
    }

    /// How many units a player may still build.
    fn room(&self, player: &Player) -> u32 {
        self.units.div_ceil(self.players.into()).saturating_sub(player.alive)
    }
}

impl Simulation for Armies {
    type State = Battle;
    type Input = Orders;
    type Event = Built;

    const TICK_RATE: u32 = 20;
    const MAX_PLAYERS: usize = 32;
    const MAX_COMMAND_BYTES: usize = 4096;
    const MAX_SNAPSHOT_BYTES: usize = 1 << 30;

    fn fingerprint(&self) -> u64 {
        hash(&("armies 1", self.players, self.units, self.seconds))
    }

    fn players(&self, _: &Battle) -> usize {
        self.players.into()
    }

    fn step(&self, battle: &mut Battle, orders: &[Orders], events: &mut impl Extend<Built>) {
        battle.tick = battle.tick.wrapping_add(1);
        for (player, orders) in (0..self.players).zip(orders) {
            let count = self.room(&battle.players[usize::from(player)]).min(SQUAD);
            if let Some(kind) = orders.build.filter(|_| count > 0) {
                events.extend([Built { player, first: battle.next_id }]);
                (0..count).for_each(|_| battle.build(player, kind));
            }
        }
        battle.units.values_mut().for_each(Unit::advance);
        battle.fight();
    }

    fn apply_command(&self, battle: &mut Battle, sender: Sender, command: &Command) {
        let Some(March { units, to }) = command.read().filter(|march: &March| is_on_map(march.to)) else { return };
        for id in units {
            if let Some(unit) = battle.units.get_mut(&id).filter(|unit| sender == Sender::Player(unit.owner)) {
                unit.task = Task::March { to };
            }
        }
    }

    fn tick(&self, battle: &Battle) -> Option<u32> {
        Some(battle.tick)
    }

    fn is_over(&self, battle: &Battle) -> bool {
        battle.tick / Self::TICK_RATE >= self.seconds
    }

    fn is_valid(&self, battle: &Battle) -> bool {
        let is_valid = |unit: &Unit| {
            let has_its_goals_on_the_map = match unit.task {
                Task::Hold => true,
                Task::March { to } => is_on_map(to),
                Task::Patrol { to, back } => is_on_map(to) && is_on_map(back),
            };
            unit.owner < self.players && is_on_map(unit.position) && has_its_goals_on_the_map
        };
        battle.players.len() == usize::from(self.players) && battle.units.values().all(is_valid)
    }

    /// An order happens once, so a guess holds none.
    fn guess_input(&self, _: Orders) -> Orders {
        Orders::default()
    }

    /// Makes up its losses once a second.
    fn bot_input(&self, battle: &Battle, slot: usize, _: &mut BotMemory) -> Orders {
        let turn = battle.tick.wrapping_add(slot as u32);
        let is_due = turn.is_multiple_of(Self::TICK_RATE) && self.room(&battle.players[slot]) > 0;
        Orders { build: is_due.then_some(Kind::ALL[(turn % 3) as usize]) }
    }
}

impl Battle {
    /// A player's units within a box that they have dragged from its least corner to its greatest.
    pub(crate) fn select(&self, player: u8, least: Vec3, greatest: Vec3) -> impl Iterator<Item = UnitId> {
        let is_within =
            move |at: Vec3| (least.x..=greatest.x).contains(&at.x) && (least.y..=greatest.y).contains(&at.y);
        self.units.iter().filter(move |(_, unit)| unit.owner == player && is_within(unit.position)).map(|(id, _)| *id)
    }

    fn build(&mut self, owner: u8, kind: Kind) {
        let mut coordinate = || self.random.below(MAP_WIDTH as u32) as i16;
        let [position, to] = [(); 2].map(|()| Vec3::from_ints(coordinate(), coordinate(), 0));
        let unit = Unit {
            owner,
            kind,
            position,
            velocity: Vec3::ZERO,
            task: Task::Patrol { to, back: position },
            health: kind.health(),
            reload: 0,
            target: None,
            damage_dealt: 0,
            built_at: self.tick,
        };
        self.units.insert(self.next_id, unit);
        self.next_id.0 = self.next_id.0.wrapping_add(1);
        let player = &mut self.players[usize::from(owner)];
        (player.alive, player.built) = (player.alive.saturating_add(1), player.built.saturating_add(1));
    }

    /// The oldest unit in each cell defends it, and so does its oldest enemy there.
    fn fight(&mut self) {
        let mut cells = vec![[None::<Defender>; 2]; CELLS_ACROSS * CELLS_ACROSS];
        for (&id, unit) in &self.units {
            let [first, second] = &mut cells[unit.cell()];
            let defender = Defender { id, owner: unit.owner, damage: 0 };
            if first.get_or_insert(defender).owner != unit.owner {
                second.get_or_insert(defender);
            }
        }
        for unit in self.units.values_mut() {
            let enemy = cells[unit.cell()].iter_mut().flatten().find(|defender| defender.owner != unit.owner);
            unit.strike(enemy);
        }
        self.units.retain(|&id, unit| {
            let hit = cells[unit.cell()].iter().flatten().find(|defender| defender.id == id);
            unit.health = unit.health.saturating_sub(hit.map_or(0, |defender| defender.damage));
            if unit.health == 0 {
                let player = &mut self.players[usize::from(unit.owner)];
                (player.alive, player.lost) = (player.alive.saturating_sub(1), player.lost.saturating_add(1));
            }
            unit.health > 0
        });
    }
}

impl Unit {
    fn advance(&mut self) {
        let (Task::March { to } | Task::Patrol { to, .. }) = self.task else { return };
        let way = to - self.position;
        if way.longer_than(self.kind.speed()) {
            self.velocity = way.direction().map_or(Vec3::ZERO, |direction| direction.times(self.kind.speed()));
            self.position = on_map(self.position + self.velocity);
        } else {
            (self.position, self.velocity) = (to, Vec3::ZERO);
            self.task = match self.task {
                Task::Patrol { to, back } => Task::Patrol { to: back, back: to },
                _ => Task::Hold,
            };
        }
    }

    fn strike(&mut self, enemy: Option<&mut Defender>) {
        self.target = enemy.as_ref().map(|enemy| enemy.id);
        self.reload = self.reload.saturating_sub(1);
        if let Some(enemy) = enemy.filter(|_| self.reload == 0) {
            enemy.damage = enemy.damage.saturating_add(self.kind.damage());
            self.damage_dealt = self.damage_dealt.saturating_add(self.kind.damage().into());
            self.reload = Armies::TICK_RATE as u8;
        }
    }

    fn cell(&self) -> usize {
        let [x, y] = [self.position.x, self.position.y].map(|axis| axis.to_int() as usize / CELL_WIDTH as usize);
        y * CELLS_ACROSS + x
    }
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Pikeman, Self::Archer, Self::Knight];

    fn health(self) -> u16 {
        [300, 120, 500][self as usize]
    }

    fn damage(self) -> u16 {
        [4, 7, 5][self as usize]
    }

    fn speed(self) -> Scalar {
        (const { [Scalar::lit("0.2"), Scalar::lit("0.25"), Scalar::lit("0.6")] })[self as usize]
    }
}

fn on_map(point: Vec3) -> Vec3 {
    let [x, y] = [point.x, point.y].map(|axis| axis.clamp(Scalar::ZERO, Scalar::from_int(MAP_WIDTH - 1)));
    Vec3::new(x, y, Scalar::ZERO)
}

fn is_on_map(point: Vec3) -> bool {
    on_map(point) == point
}
