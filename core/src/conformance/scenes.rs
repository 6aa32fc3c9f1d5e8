//! Puts the ball and cars where play alone would take hours to get them.
//!
//! Some of these states are outside the arena or too fast. The setters refuse those, and the body stays where it was.

use super::dice::Dice;
use crate::arena::Arena;
use crate::ball::BallState;
use crate::car::CarState;
use crate::game::Game;
use crate::math::{Gain, Quat, Scalar, Unit, Vec3};
use crate::mode::{Charge, TileState, Tiles};
use crate::roster::Team;
use crate::rules::Mode;
use crate::world::World;

/// In the quarter with positive x and y: where surfaces meet, or an edge sticks out.
const AWKWARD_PLACES: [Vec3; 10] = [
    Vec3::from_ints(896, 5120, 0),     // the foot of a post
    Vec3::from_ints(896, 5120, 320),   // a post
    Vec3::from_ints(896, 5120, 640),   // the corner of the goal's mouth
    Vec3::from_ints(0, 5120, 640),     // the crossbar
    Vec3::from_ints(896, 6000, 0),     // the back of the goal
    Vec3::from_ints(896, 6000, 640),   // its roof
    Vec3::from_ints(4096, 3968, 0),    // a corner's ramp
    Vec3::from_ints(2944, 5120, 2048), // a corner's ceiling
    Vec3::from_ints(4096, 0, 1000),    // a side wall
    Vec3::from_ints(2600, 0, 0),       // the floor, or the small arena's mound
];

/// The same for the Hoops arena.
const AWKWARD_IN_HOOPS: [Vec3; 6] = [
    Vec3::from_ints(0, 2264, 353),     // the front of the rim
    Vec3::from_ints(704, 3100, 353),   // its side
    Vec3::from_ints(755, 3581, 353),   // where it enters the wall
    Vec3::from_ints(600, 2400, 0),     // the foot of the net
    Vec3::from_ints(2966, 2816, 0),    // a corner's ramp
    Vec3::from_ints(2200, 3581, 1820), // a corner's ceiling
];

/// The same for Dropshot's.
const AWKWARD_IN_DROPSHOT: [Vec3; 5] = [
    Vec3::from_ints(383, 127, 0),      // where two tiles meet the strip
    Vec3::from_ints(766, 1233, 0),     // where three meet
    Vec3::from_ints(0, 4200, 0),       // the foot of the ramp, over a tile
    Vec3::from_ints(5073, 0, 100),     // a corner's ramp
    Vec3::from_ints(2536, 4393, 2024), // a corner's ceiling
];

pub(super) fn set_up(dice: &mut Dice<'_>, game: &Game<'_>, world: &mut World) {
    let slot = dice.below(world.cars().len().max(1) as u32) as usize;
    let mut setup = Setup { dice, game, world };
    match setup.dice.below(12) {
        0..=3 => setup.pile_up(),
        4 | 5 => setup.throw_ball(),
        6 | 7 => setup.throw_car(slot),
        8 => setup.shot_on_goal(),
        9 => setup.car_on_its_roof(slot),
        10 => setup.wheels_on_ball(slot),
        _ => setup.ram_from_behind(slot),
    }
    if !setup.world.mode.is_soccer() {
        setup.tilt_puck();
        setup.wear_tiles();
    }
}

struct Setup<'s, 'a> {
    dice: &'s mut Dice<'a>,
    game: &'s Game<'s>,
    world: &'s mut World,
}

impl Setup<'_, '_> {
    /// Every car, from close by, into a ball that lies against a surface. Some start inside each other.
    fn pile_up(&mut self) {
        let (focus, outward) = self.near_surface(self.game.rules().ball_radius());
        self.put_ball(focus, Vec3::ZERO);
        let spread = Scalar::from_int(self.dice.pick(&[0, 60, 200, 400]));
        for slot in 0..self.world.cars().len() {
            let offset = self.dice.vector(spread) - outward.times(spread);
            let velocity = (-offset).direction().unwrap_or(outward).times(self.speed());
            let orientation = self.dice.orientation();
            self.put_car(slot, focus + offset, orientation, velocity);
        }
    }

    #[inline(never)]
    fn tilt_puck(&mut self) {
        if self.world.puck_orientation().is_some() && self.dice.one_in(2) {
            let _ = self.game.set_puck(self.world, self.world.ball().state(), self.dice.orientation());
        }
    }

    /// Breaks a floor as a long match would, and charges the ball.
    #[inline(never)]
    fn wear_tiles(&mut self) {
        let Some(dropshot) = self.world.mode.dropshot_mut() else { return };
        for (team, number) in (0..Tiles::COUNT).flat_map(|number| [(Team::Blue, number), (Team::Orange, number)]) {
            dropshot.tiles.set(team, number, self.dice.pick(&[TileState::Whole, TileState::Cracked, TileState::Open]));
        }
        let (team, amount) = (self.dice.pick(&[Team::Blue, Team::Orange]), self.dice.pick(&[0, 2500, 24_000]));
        dropshot.charge = Some(Charge { team, amount: Scalar::from_int(amount) });
    }

    fn throw_ball(&mut self) {
        let (position, velocity) = self.throw();
        let spin = self.spin();
        let _ = self.game.set_ball(self.world, BallState { position, velocity, spin });
    }

    fn throw_car(&mut self, slot: usize) {
        let (position, velocity) = self.throw();
        let (orientation, spin) = (self.dice.orientation(), self.spin());
        let boost = Scalar::from_int(self.dice.extreme(0, 100) as i16);
        let _ = self.game.set_car(self.world, slot, CarState { position, orientation, velocity, spin, boost });
    }

    fn shot_on_goal(&mut self) {
        let is_at_blue = self.dice.one_in(2);
        let (from, velocity) = match self.game.mode.pitch.basket {
            Some(basket) => (basket.public() + Vec3::from_ints(0, 0, 300), Vec3::from_ints(0, 0, -2000)),
            None if self.world.tiles().is_some() => (Vec3::from_ints(0, 2000, 500), Vec3::from_ints(0, 0, -2000)),
            None => (Vec3::from_ints(0, 4700, 400), Vec3::from_ints(0, 3000, 0)),
        };
        let position = from + self.dice.vector(Scalar::from_int(300));
        let velocity = velocity + self.dice.vector(Scalar::from_int(2000));
        let [position, velocity] = [position, velocity].map(|v| Vec3 { y: v.y.negated_if(is_at_blue), ..v });
        self.put_ball(position, velocity);
    }

    fn car_on_its_roof(&mut self, slot: usize) {
        let upside_down = Quat::from_array([Unit::ONE, Unit::ZERO, Unit::ZERO, Unit::ZERO]).unwrap_or_default();
        let position = self.in_the_open(42);
        self.put_car(slot, position, upside_down, Vec3::ZERO);
    }

    fn wheels_on_ball(&mut self, slot: usize) {
        let (centre, orientation) = (self.in_the_open(1000), self.dice.orientation());
        let up = orientation.axes().up;
        let position = centre + up.times(self.game.rules().ball_radius() + Scalar::from_int(30));
        self.put_ball(centre, Vec3::ZERO);
        self.put_car(slot, position, orientation, up.times(Scalar::from_int(-300)));
    }

    fn ram_from_behind(&mut self, slot: usize) {
        let (position, heading) = (self.in_the_open(17), Quat::from_yaw(self.dice.within(Gain::PI)));
        let forward = heading.axes().forward;
        let speed = Scalar::from_int(self.dice.pick(&[1000, 2300]));
        self.put_car(slot ^ 1, position + forward.times(Scalar::from_int(200)), heading, Vec3::ZERO);
        self.put_car(slot, position, heading, forward.times(speed));
    }

    /// A position near a surface or a little way behind it, and a velocity that is mostly into it.
    fn throw(&mut self) -> (Vec3, Vec3) {
        let gap = Scalar::from_int(self.dice.pick(&[-25, 0, 20, 100, 300]));
        let (position, outward) = self.near_surface(gap);
        let direction = (outward + self.dice.vector(Unit::ONE.half())).direction().unwrap_or(outward);
        (position, direction.times(self.speed()))
    }

    /// A point about `gap` from a surface, and the direction from the middle of the field in which it was found.
    fn near_surface(&mut self, gap: Scalar) -> (Vec3, Vec3<Unit>) {
        let mut aim = self.dice.pick(match self.game.rules().mode() {
            Mode::Hoops => &AWKWARD_IN_HOOPS[..],
            Mode::Dropshot => &AWKWARD_IN_DROPSHOT,
            _ => &AWKWARD_PLACES,
        });
        aim = Vec3::new(aim.x.negated_if(self.dice.one_in(2)), aim.y.negated_if(self.dice.one_in(2)), aim.z);
        let scatter = Scalar::from_int(self.dice.pick(&[0, 50, 300, 3000]));
        let from = Vec3::new(aim.x.half(), aim.y.half(), Scalar::from_int(400));
        let direction = (aim + self.dice.vector(scatter) - from).direction().unwrap_or(Vec3::Z);
        (advance(self.game.arena(), from, direction, gap), direction)
    }

    fn in_the_open(&mut self, height: i16) -> Vec3 {
        Vec3 { z: Scalar::from_int(height), ..self.dice.vector(Scalar::from_int(2000)) }
    }

    fn speed(&mut self) -> Scalar {
        Scalar::from_int(self.dice.pick(&[0, 100, 1000, 2300, 2300, 6000, 16_000]))
    }

    fn spin(&mut self) -> Vec3<Gain> {
        let limit = Gain::from_int(self.dice.pick(&[0, 3, 6, 100]));
        self.dice.vector(limit)
    }

    fn put_ball(&mut self, position: Vec3, velocity: Vec3) {
        let _ = self.game.set_ball(self.world, BallState { velocity, ..BallState::at(position) });
    }

    fn put_car(&mut self, slot: usize, position: Vec3, orientation: Quat, velocity: Vec3) {
        let _ = self.game.set_car(self.world, slot, CarState { orientation, velocity, ..CarState::at(position) });
    }
}

/// Goes along a line until the nearest surface is `gap` away. No stride is longer than the room there is.
fn advance(arena: Arena<'_>, from: Vec3, direction: Vec3<Unit>, gap: Scalar) -> Vec3 {
    // A mesh reports clearances only up to a limit.
    let near_gap = gap.min(Scalar::from_int(120));
    let mut point = from;
    for _ in 0..100 {
        let room = arena.near_clearance(point.proved()).public() - near_gap;
        if room < Scalar::ONE || !point.is_within(Scalar::from_int(8000)) {
            break;
        }
        point += direction.times(room.max(Scalar::from_int(2)));
    }
    point - direction.times(gap - near_gap)
}
