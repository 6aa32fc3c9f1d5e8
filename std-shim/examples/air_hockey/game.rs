//! Air hockey, on nothing but lockball's numbers and its trait. Lengths are in cm, and speeds in cm a tick.

use lockball::math::{Gain, Scalar, Vec3};
use lockball::simulation::{BotMemory, Simulation, hash};
use serde::{Deserialize, Serialize};

/// Half the table. Player 0 defends −y.
const TABLE: Vec3 = Vec3::from_ints(50, 100, 0);
const GOAL_HALF_WIDTH: Scalar = Scalar::from_int(20);
/// The distance between the centres of a mallet and the puck when they touch.
const REACH: Scalar = Scalar::from_int(9);
const MALLET_SPEED: Scalar = Scalar::from_int(2);
const PUCK_SPEED: Scalar = Scalar::from_int(6);
const GLIDE: Gain = Gain::lit("0.995");

#[derive(Clone)]
pub(crate) struct AirHockey {
    pub(crate) seconds: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) ticks_left: u32,
    pub(crate) puck: Vec3,
    pub(crate) puck_velocity: Vec3,
    pub(crate) mallets: [Vec3; 2],
    pub(crate) score: [u8; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stick {
    x: i8,
    y: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum HockeyEvent {
    Hit { player: u8 },
    Goal { player: u8 },
}

impl AirHockey {
    pub(crate) fn face_off(&self) -> Table {
        let (ticks_left, mallets) =
            (self.seconds * Self::TICK_RATE, [Vec3::from_ints(7, -60, 0), Vec3::from_ints(0, 80, 0)]);
        Table { ticks_left, puck: Vec3::ZERO, puck_velocity: Vec3::ZERO, mallets, score: [0; 2] }
    }
}

impl Simulation for AirHockey {
    type State = Table;
    type Input = Stick;
    type Event = HockeyEvent;

    const TICK_RATE: u32 = 60;

    fn fingerprint(&self) -> u64 {
        hash(&("air hockey 1", self.seconds))
    }

    fn step(&self, table: &mut Table, sticks: &[Stick], events: &mut impl Extend<HockeyEvent>) {
        table.ticks_left = table.ticks_left.saturating_sub(1);
        for (player, (mallet, stick)) in (0..).zip(table.mallets.iter_mut().zip(sticks)) {
            let push = Vec3::from_ints(stick.x.into(), stick.y.into(), 0).map(|axis| axis / Scalar::from_int(128));
            let velocity = push * MALLET_SPEED;
            *mallet = on_table(*mallet + velocity);
            // The mallet has a hand behind it, so the puck bounces off it as off a moving wall.
            let offset = table.puck - *mallet;
            let Some(normal) = offset.direction().filter(|_| !offset.longer_than(REACH)) else { continue };
            let closing_speed = (velocity - table.puck_velocity).dot(normal);
            if closing_speed.is_positive() {
                table.puck_velocity += normal.times(closing_speed + closing_speed);
                events.extend([HockeyEvent::Hit { player }]);
            }
        }
        table.puck_velocity = (table.puck_velocity * GLIDE).map(|speed| speed.clamp(-PUCK_SPEED, PUCK_SPEED));
        table.puck += table.puck_velocity;
        let Vec3 { x, y, .. } = table.puck;
        if y.abs() > TABLE.y && x.abs() < GOAL_HALF_WIDTH {
            let player = u8::from(y.is_negative());
            table.score[usize::from(player)] = table.score[usize::from(player)].saturating_add(1);
            *table = Table { ticks_left: table.ticks_left, score: table.score, ..self.face_off() };
            return events.extend([HockeyEvent::Goal { player }]);
        }
        if x.abs() > TABLE.x {
            table.puck_velocity.x = -table.puck_velocity.x;
        }
        if y.abs() > TABLE.y {
            table.puck_velocity.y = -table.puck_velocity.y;
        }
        table.puck = on_table(table.puck);
    }

    fn is_over(&self, table: &Table) -> bool {
        table.ticks_left == 0
    }

    fn is_valid(&self, table: &Table) -> bool {
        let [first, second] = table.mallets;
        [table.puck, table.puck_velocity, first, second].into_iter().all(|vector| on_table(vector) == vector)
    }

    /// Goes for the side of the puck that is nearer to its own goal.
    fn bot_input(&self, table: &Table, slot: usize, _: &mut BotMemory) -> Stick {
        let behind = Vec3::from_ints(0, if slot == 0 { -6 } else { 6 }, 0);
        let way = (table.puck + behind - table.mallets[slot]).direction().unwrap_or(Vec3::ZERO);
        let [x, y, _] = way.times(Scalar::from_int(127)).to_array().map(|axis| axis.to_int() as i8);
        Stick { x, y }
    }
}

fn on_table(point: Vec3) -> Vec3 {
    Vec3::new(point.x.clamp(-TABLE.x, TABLE.x), point.y.clamp(-TABLE.y, TABLE.y), Scalar::ZERO)
}
