//! Small scenes in free play, with floats to set them up and read them.

use lockball_core::math::{Fixed, Format, Gain, Quat, Random, Vec3};
use lockball_core::{
    Arena, BallState, Car, CarState, EventKind, Game, Input, PresetId, Props, Roster, Rules, Seat, Team, Tiles, World,
    rigid,
};

pub(crate) const MODES: [&str; 5] = ["soccar", "heatseeker", "hoops", "snowday", "dropshot"];

pub(crate) const IDLE: Input = Input::NEUTRAL;
pub(crate) const THROTTLE: Input = Input { throttle: 127, ..IDLE };
pub(crate) const BOOST: Input = Input { boost: true, ..THROTTLE };
pub(crate) const JUMP: Input = Input { jump: true, ..IDLE };

pub(crate) fn vector<F: Format>(parts: [f64; 3]) -> Vec3<Fixed<F>> {
    Vec3::from_array(parts).map(|part| Fixed::from_f64(part).unwrap())
}

pub(crate) fn floats<F: Format>(vector: Vec3<Fixed<F>>) -> [f64; 3] {
    vector.map(Fixed::to_f64).to_array()
}

pub(crate) fn size<F: Format>(vector: Vec3<Fixed<F>>) -> f64 {
    vector.length().to_f64()
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub(crate) fn assert_all_near(found: [f64; 3], expected: [f64; 3], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near, "{found:?} is not within {tolerance} of {expected:?}");
}

pub(crate) fn game(changes: &[(&str, &str)]) -> Game<'static> {
    let mut rules = Rules::default();
    for (name, value) in changes {
        rules.set(name, value).unwrap();
    }
    Game::new(rules, Arena::built_in()).unwrap()
}

pub(crate) fn ball(position: [f64; 3], velocity: [f64; 3]) -> BallState {
    let mut state = BallState::at(vector(position));
    state.velocity = vector(velocity);
    state
}

/// Upright and facing +x.
pub(crate) fn car(position: [f64; 3], velocity: [f64; 3]) -> CarState {
    let mut state = CarState::at(vector(position));
    state.velocity = vector(velocity);
    state
}

/// An octane as it rests on its wheels, moving along `heading` in rad.
pub(crate) fn driving(x: f64, y: f64, heading: f64, speed: f64) -> CarState {
    let mut state = car([x, y, 17.01], [speed * heading.cos(), speed * heading.sin(), 0.0]);
    let ((sine, cosine), nose_down) = ((heading / 2.0).sin_cos(), 0.55_f64.to_radians() / 2.0);
    state.orientation = Quat::from_f64([-sine * nose_down, cosine * nose_down, sine, cosine]).unwrap();
    state
}

pub(crate) fn out_of_the_way() -> BallState {
    ball([0.0, 0.0, 1900.0], [0.0; 3])
}

pub(crate) struct Scene {
    pub(crate) game: Game<'static>,
    pub(crate) world: World,
    pub(crate) events: Vec<EventKind>,
    pub(crate) props: Option<Box<Props<32>>>,
    pub(crate) prop_events: Vec<rigid::Event>,
}

impl Scene {
    /// Octanes, blue in the even slots, with no pads.
    pub(crate) fn new(ball: BallState, cars: &[CarState]) -> Self {
        Self::with_rules(&[], ball, cars)
    }

    pub(crate) fn with_rules(changes: &[(&str, &str)], ball: BallState, cars: &[CarState]) -> Self {
        let mut rules = game(changes).rules().clone();
        rules.set_pads(&[]).unwrap();
        let teams = [Team::Blue, Team::Orange].into_iter().cycle();
        let cars: Vec<_> = teams.zip(cars).map(|(team, &car)| (Seat { team, preset: PresetId::OCTANE }, car)).collect();
        Self::in_game(Game::new(rules, Arena::built_in()).unwrap(), ball, &cars)
    }

    pub(crate) fn in_game(game: Game<'static>, ball: BallState, cars: &[(Seat, CarState)]) -> Self {
        let mut roster = Roster::new();
        cars.iter().for_each(|&(seat, _)| roster.push(seat).unwrap());
        let mut world = game.free_play(roster);
        game.set_ball(&mut world, ball).unwrap();
        for (slot, &(_, car)) in cars.iter().enumerate() {
            game.set_car(&mut world, slot, car).unwrap();
        }
        Self::of(world, game)
    }

    pub(crate) fn of(world: World, game: Game<'static>) -> Self {
        Self { game, world, events: Vec::new(), props: None, prop_events: Vec::new() }
    }

    pub(crate) fn one_car(car: CarState) -> Self {
        Self::new(out_of_the_way(), &[car])
    }

    pub(crate) fn step(&mut self, inputs: &[Input]) {
        let events = match &mut self.props {
            None => self.game.step(&mut self.world, inputs),
            Some(props) => {
                let (events, prop_events) = self.game.step_among(&mut self.world, props, inputs);
                self.prop_events.extend(prop_events);
                events
            }
        };
        self.events.extend(events.iter().map(|event| event.kind));
    }

    /// The first car holds one input, and the rest none.
    pub(crate) fn run(&mut self, ticks: u32, input: Input) -> &mut Self {
        (0..ticks).for_each(|_| self.step(&[input]));
        self
    }

    /// Returns the first tick after which the test holds.
    #[track_caller]
    pub(crate) fn run_until(&mut self, input: Input, is_done: impl Fn(&Self) -> bool) -> u32 {
        for _ in 0..3000 {
            if is_done(self.run(1, input)) {
                return self.world.tick();
            }
        }
        panic!("it never happened");
    }

    pub(crate) fn car(&self) -> &Car {
        &self.world.cars()[0]
    }

    pub(crate) fn set_tiles(&mut self, tiles: Tiles) {
        let mut state = self.world.match_state();
        state.tiles = Some(tiles);
        self.game.set_match(&mut self.world, state).unwrap();
    }

    pub(crate) fn ball_position(&self) -> [f64; 3] {
        floats(self.world.ball().position())
    }

    /// The teams that have scored so far, in order.
    pub(crate) fn goals(&self) -> Vec<Team> {
        let goal = |event: &EventKind| if let EventKind::Goal { team, .. } = *event { Some(team) } else { None };
        self.events.iter().filter_map(goal).collect()
    }

    pub(crate) fn speed(&self) -> f64 {
        size(self.car().velocity())
    }

    pub(crate) fn forward_speed(&self) -> f64 {
        self.car().velocity().dot(self.car().orientation().axes().forward).to_f64()
    }
}

/// A number from −1 to 1.
pub(crate) fn spread(random: &mut Random) -> f64 {
    f64::from(random.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0
}

pub(crate) fn random_vector(random: &mut Random, limit: f64) -> [f64; 3] {
    [(); 3].map(|()| spread(random) * limit)
}

/// Eight cars of all presets that charge at the ball from all round it, half of them supersonic.
pub(crate) fn pile_up(random: &mut Random) -> (BallState, Vec<(Seat, CarState)>) {
    pile_up_within(3200.0, random)
}

/// The same, with the ball at most `reach` uu out along x and y.
pub(crate) fn pile_up_within(reach: f64, random: &mut Random) -> (BallState, Vec<(Seat, CarState)>) {
    let centre = [spread(random) * reach, spread(random) * reach];
    let cars = (0..8).map(|slot| {
        let heading = f64::from(slot) * std::f64::consts::FRAC_PI_4 + spread(random) * 0.15;
        let (distance, speed) = (450.0 + spread(random) * 100.0, if random.below(2) == 0 { 2300.0 } else { 900.0 });
        let mut state =
            driving(centre[0] - distance * heading.cos(), centre[1] - distance * heading.sin(), heading, speed);
        state.orientation = Quat::from_yaw(Gain::from_f64(heading + spread(random) * 0.1).unwrap());
        let team = if random.below(2) == 0 { Team::Blue } else { Team::Orange };
        (Seat { team, preset: PresetId::new(random.below(6) as u8) }, state)
    });
    let cars = cars.collect();
    (ball([centre[0], centre[1], 93.15], random_vector(random, 300.0)), cars)
}

/// Now and then gives a car a new random input.
pub(crate) fn mash(random: &mut Random, inputs: &mut [Input]) {
    for input in inputs {
        if random.below(25) == 0 {
            let [steer, pitch, yaw, roll] = random.next_u32().to_le_bytes().map(u8::cast_signed);
            let [jump, boost, handbrake] = [4, 2, 8].map(|odds| random.below(odds) == 0);
            let throttle = [127, 127, 127, 0, -128][random.below(5) as usize];
            *input = Input { throttle, steer, pitch, yaw, roll, jump, boost, handbrake };
        }
    }
}
