//! Where episodes begin. All of it is in fixed point, so a seed gives the same starts on every machine.

use lockball::math::{Euler, Fixed, Format, Gain, Quat, Random, Scalar, Unit, Vec3};
use lockball::{BallState, CarState, Cast, Game, Roster, World};
use serde::{Deserialize, Serialize};

/// A pickle has snapshots in the place of the worlds.
#[derive(Serialize, Deserialize)]
pub(super) enum Starts<W = World> {
    Kickoff,
    Random,
    Pool(Vec<W>),
}

impl<W> Starts<W> {
    pub(super) fn try_map<V, E>(&self, convert: impl Fn(&W) -> Result<V, E>) -> Result<Starts<V>, E> {
        Ok(match self {
            Self::Kickoff => Starts::Kickoff,
            Self::Random => Starts::Random,
            Self::Pool(worlds) => Starts::Pool(worlds.iter().map(convert).collect::<Result<_, _>>()?),
        })
    }
}

impl Starts {
    pub(super) fn draw(&self, game: &Game, roster: &Roster, random: &mut Random) -> World {
        match self {
            Self::Kickoff => kickoff(game, roster, random),
            Self::Random => scattered(game, roster, random),
            Self::Pool(worlds) => worlds[random.below(worlds.len() as u32) as usize].clone(),
        }
    }
}

pub(super) fn next_seed(random: &mut Random) -> u64 {
    u64::from(random.next_u32()) << 32 | u64::from(random.next_u32())
}

fn kickoff(game: &Game, roster: &Roster, random: &mut Random) -> World {
    let mut world = game.kickoff(roster.clone(), next_seed(random));
    // A match begins with blue's serve, in a mode that has one.
    if random.below(2) == 1 {
        let mut ball = world.full_ball_state();
        (ball.position.x, ball.position.y) = (-ball.position.x, -ball.position.y);
        game.set_full_ball(&mut world, ball).expect("a game has room for both serves");
    }
    world
}

/// From `-most` to `most`.
fn within<F: Format>(random: &mut Random, most: Fixed<F>) -> Fixed<F> {
    let most = most.to_bits().max(0);
    Fixed::from_bits((i64::from(random.below(2 * most as u32 + 1)) - i64::from(most)) as i32)
}

/// In a cube that fits into a sphere of radius `most`.
fn vector<F: Format>(random: &mut Random, most: Fixed<F>) -> Vec3<Fixed<F>> {
    Vec3::from_array([(); 3].map(|()| within(random, most * Unit::lit("0.577"))))
}

/// The ball anywhere, and each car either on its wheels or tumbling in the air, all in motion and apart.
fn scattered(game: &Game, roster: &Roster, random: &mut Random) -> World {
    /// The room around a body, in uu. The largest ball fits into it.
    const ROOM: Scalar = Scalar::from_int(260);
    /// In uu/s.
    const BALL_SPEED: Scalar = Scalar::from_int(3000);
    /// A body for which these find no room stays where a kickoff has it.
    const DRAWS: usize = 100;

    let mut world = game.kickoff(roster.clone(), next_seed(random));
    let floor = world.cars()[0].position().z;
    let middle = Vec3::new(Scalar::ZERO, Scalar::ZERO, floor + ROOM);
    let empty = game.free_play(Roster::new());
    let reach = |direction: Vec3| {
        let ray = Cast::ray(middle, direction, Scalar::from_int(8000)).ignoring(lockball::Collider::Ball);
        game.cast(&empty, ray).ok().flatten().map_or(Scalar::ZERO, |hit| hit.distance)
    };
    let (width, length, height) = (reach(Vec3::X), reach(Vec3::Y).min(game.rules().goal_line() - ROOM), reach(Vec3::Z));

    let clearance = |point| game.arena().clearance(point);
    let floor_clearance = clearance(middle) - ROOM - Scalar::ONE;
    // A place with room around it, which no other body is near.
    let spot = |random: &mut Random, world: &World, is_on_floor: bool| {
        (0..DRAWS).find_map(|_| {
            let lift = if is_on_floor { Scalar::ZERO } else { within(random, height).abs() };
            let point = middle + Vec3::new(within(random, width), within(random, length), lift);
            let centre = if is_on_floor { Vec3 { z: floor, ..point } } else { point };
            let mut bodies = world.cars().iter().map(lockball::Car::position).chain([world.ball().position()]);
            let is_free = bodies.all(|body| (body - centre).longer_than(ROOM + game.rules().ball_radius()));
            let is_level = || {
                let around = [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y].map(|side| centre + side * ROOM);
                around.into_iter().all(|side| clearance(side) >= floor_clearance)
            };
            (is_free && clearance(point) >= ROOM && (!is_on_floor || is_level())).then_some(centre)
        })
    };

    if let Some(position) = spot(random, &world, false) {
        let mut ball = BallState::at(position);
        (ball.velocity, ball.spin) = (vector(random, BALL_SPEED), vector(random, BallState::MAX_SPIN));
        game.set_ball(&mut world, ball).ok();
    }
    for slot in 0..world.cars().len() {
        let is_on_floor = random.below(2) == 0;
        let Some(position) = spot(random, &world, is_on_floor) else { continue };
        let (mut car, yaw) = (CarState::at(position), within(random, Gain::PI));
        car.boost = within(random, CarState::FULL_TANK).abs();
        if is_on_floor {
            car.orientation = Quat::from_yaw(yaw);
            car.velocity = car.orientation.axes().forward.times(within(random, CarState::MAX_SPEED).abs());
        } else {
            let (pitch, roll) = (within(random, Gain::PI), within(random, Gain::PI));
            car.orientation = Quat::from_euler(Euler { yaw, pitch, roll });
            (car.velocity, car.spin) = (vector(random, CarState::MAX_SPEED), vector(random, CarState::MAX_SPIN));
        }
        game.set_car(&mut world, slot, car).ok();
    }
    world
}
