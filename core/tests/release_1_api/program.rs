// Made once from release 1's rustdoc: a use of every public item, field, variant and trait, with its types.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Add;
use std::ops::AddAssign;
use std::ops::Deref;
use std::ops::Div;
use std::ops::Mul;
use std::ops::Neg;
use std::ops::Range;
use std::ops::Sub;
use std::ops::SubAssign;
use std::panic::RefUnwindSafe;
use std::panic::UnwindSafe;
use std::str::FromStr;
use std::time::Duration;

use lockball_core::*;

const fn is<T>(value: T) { std::mem::forget(value) }
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

mod the_arena {
    use super::*;
    const fn built_in() { is::<Arena<'static>>(<Arena<'static>>::built_in()) }
    fn from_baked<'a>(bytes: &'a [u8]) { is::<Result<Arena<'a>, ArenaError>>(<Arena<'a>>::from_baked(bytes)) }
    fn is_built_in<'a>(this: &Arena<'a>) { is::<bool>(<Arena<'a>>::is_built_in(this)) }
    fn fingerprint<'a>(this: &Arena<'a>) { is::<u64>(<Arena<'a>>::fingerprint(this)) }
    fn triangles<'a>(this: &Arena<'a>) { fn is(_: impl Iterator<Item = [math::Vec3; 3]>) {} is(<Arena<'a>>::triangles(this)) }
    fn planes<'a>(this: &Arena<'a>) { fn is(_: impl Iterator<Item = Plane>) {} is(<Arena<'a>>::planes(this)) }
    fn clearance<'a>(this: &Arena<'a>, point: math::Vec3) { is::<math::Scalar>(<Arena<'a>>::clearance(this, point)) }
    fn traits<'a>() { fn has<X: Clone + Copy + Auto>() {} has::<Arena<'a>>() }
    fn traits1() { fn has<X: Debug>() {} has::<Arena<'_>>() }
}
mod the_arena_error {
    use super::*;
    fn variants(this: ArenaError) {
        match this {
            ArenaError::NotAnArena => {}
            ArenaError::Version(v0) => { is::<u32>(v0); }
            ArenaError::Truncated => {}
            ArenaError::TooLong => {}
            ArenaError::Checksum => {}
            ArenaError::Grid => {}
            ArenaError::Triangle(v0) => { is::<u32>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<ArenaError>() }
}
mod the_ball {
    use super::*;
    const fn position(this: &Ball) { is::<math::Vec3>(Ball::position(this)) }
    const fn velocity(this: &Ball) { is::<math::Vec3>(Ball::velocity(this)) }
    const fn spin(this: &Ball) { is::<math::Vec3<math::Gain>>(Ball::spin(this)) }
    const fn state(this: &Ball) { is::<BallState>(Ball::state(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<Ball>() }
}
mod the_ball_state {
    use super::*;
    fn field_position(this: BallState) { is::<math::Vec3>(this.position) }
    fn field_velocity(this: BallState) { is::<math::Vec3>(this.velocity) }
    fn field_spin(this: BallState) { is::<math::Vec3<math::Gain>>(this.spin) }
    const fn at(position: math::Vec3) { is::<BallState>(BallState::at(position)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<BallState>() }
}
mod the_bot {
    use super::*;
    fn new(slot: usize, seed: u64) { is::<Bot>(Bot::new(slot, seed)) }
    fn play(this: &mut Bot, game: &Game<'_>, world: &World) { is::<Input>(Bot::play(this, game, world)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Auto>() {} has::<Bot>() }
}
mod the_car {
    use super::*;
    const fn team(this: &Car) { is::<Team>(Car::team(this)) }
    const fn preset(this: &Car) { is::<PresetId>(Car::preset(this)) }
    const fn position(this: &Car) { is::<math::Vec3>(Car::position(this)) }
    const fn orientation(this: &Car) { is::<math::Quat>(Car::orientation(this)) }
    const fn velocity(this: &Car) { is::<math::Vec3>(Car::velocity(this)) }
    const fn spin(this: &Car) { is::<math::Vec3<math::Gain>>(Car::spin(this)) }
    const fn boost(this: &Car) { is::<math::Scalar>(Car::boost(this)) }
    const fn state(this: &Car) { is::<CarState>(Car::state(this)) }
    const fn is_grounded(this: &Car) { is::<bool>(Car::is_grounded(this)) }
    const fn is_demolished(this: &Car) { is::<bool>(Car::is_demolished(this)) }
    const fn is_boosting(this: &Car) { is::<bool>(Car::is_boosting(this)) }
    const fn is_supersonic(this: &Car) { is::<bool>(Car::is_supersonic(this)) }
    const fn is_dodging(this: &Car) { is::<bool>(Car::is_dodging(this)) }
    const fn has_second_jump(this: &Car) { is::<bool>(Car::has_second_jump(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<Car>() }
}
mod the_car_state {
    use super::*;
    fn field_position(this: CarState) { is::<math::Vec3>(this.position) }
    fn field_orientation(this: CarState) { is::<math::Quat>(this.orientation) }
    fn field_velocity(this: CarState) { is::<math::Vec3>(this.velocity) }
    fn field_spin(this: CarState) { is::<math::Vec3<math::Gain>>(this.spin) }
    fn field_boost(this: CarState) { is::<math::Scalar>(this.boost) }
    const fn at(position: math::Vec3) { is::<CarState>(CarState::at(position)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<CarState>() }
}
mod the_encoded_rules {
    use super::*;
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Deref<Target = [u8]> + AsRef<[u8]> + Auto>() {} has::<EncodedRules>() }
}
mod the_event {
    use super::*;
    fn field_tick(this: Event) { is::<u32>(this.tick) }
    fn field_kind(this: Event) { is::<EventKind>(this.kind) }
    fn literal(this: Event) -> Event { Event { tick: this.tick, kind: this.kind } }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<Event>() }
}
mod the_event_kind {
    use super::*;
    fn variants(this: EventKind) {
        match this {
            EventKind::Kickoff => {}
            EventKind::Jump { car } => { is::<u8>(car); }
            EventKind::DoubleJump { car } => { is::<u8>(car); }
            EventKind::Dodge { car } => { is::<u8>(car); }
            EventKind::AutoFlip { car } => { is::<u8>(car); }
            EventKind::FlipReset { car } => { is::<u8>(car); }
            EventKind::BallHit { car } => { is::<u8>(car); }
            EventKind::BallBounce => {}
            EventKind::Bump { attacker, victim } => { is::<u8>(attacker); is::<u8>(victim); }
            EventKind::Demolition { attacker, victim } => { is::<u8>(attacker); is::<u8>(victim); }
            EventKind::Respawn { car } => { is::<u8>(car); }
            EventKind::PadPickup { car, pad } => { is::<u8>(car); is::<u8>(pad); }
            EventKind::Goal { team, scorer } => { is::<Team>(team); is::<Option<u8>>(scorer); }
            EventKind::Overtime => {}
            EventKind::MatchEnd => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<EventKind>() }
}
mod the_events {
    use super::*;
    fn iter(this: &Events) { fn is(_: impl ExactSizeIterator<Item = Event>) {} is(Events::iter(this)) }
    fn is_empty(this: &Events) { is::<bool>(Events::is_empty(this)) }
    fn traits() { fn has<X: Clone + Debug + Default + PartialEq + Eq + IntoIterator<Item = Event, IntoIter = EventsIter> + Auto>() {} has::<Events>() }
}
mod the_events_iter {
    use super::*;
    fn traits() { fn has<X: Clone + Debug + Iterator<Item = Event> + Auto>() {} has::<EventsIter>() }
}
mod the_field {
    use super::*;
    fn name(this: &Field) { fn is(_: impl Display) {} is(Field::name(this)) }
    fn value(this: &Field) { fn is(_: impl Display) {} is(Field::value(this)) }
    fn bytes(this: &Field) { is::<Range<usize>>(Field::bytes(this)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Auto>() {} has::<Field>() }
}
mod the_field_difference {
    use super::*;
    fn name(this: &FieldDifference) { fn is(_: impl Display) {} is(FieldDifference::name(this)) }
    fn ours(this: &FieldDifference) { fn is(_: impl Display) {} is(FieldDifference::ours(this)) }
    fn theirs(this: &FieldDifference) { fn is(_: impl Display) {} is(FieldDifference::theirs(this)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Display + Auto>() {} has::<FieldDifference>() }
}
mod the_game {
    use super::*;
    fn standard() { is::<Game<'static>>(<Game<'static>>::standard()) }
    fn new<'a>(rules: Rules, arena: Arena<'a>) { is::<Result<Game<'a>, RuleError>>(<Game<'a>>::new(rules, arena)) }
    const fn rules<'a>(this: &Game<'a>) { is::<&Rules>(<Game<'a>>::rules(this)) }
    const fn arena<'a>(this: &Game<'a>) { is::<Arena<'a>>(<Game<'a>>::arena(this)) }
    const fn fingerprint<'a>(this: &Game<'a>) { is::<u64>(<Game<'a>>::fingerprint(this)) }
    fn set_ball(this: &Game<'_>, world: &mut World, state: BallState) { is::<Result<(), StateError>>(<Game<'_>>::set_ball(this, world, state)) }
    fn set_car(this: &Game<'_>, world: &mut World, slot: usize, state: CarState) { is::<Result<(), StateError>>(<Game<'_>>::set_car(this, world, slot, state)) }
    fn predict_ball(this: &Game<'_>, world: &World) { fn is(_: impl Iterator<Item = Ball> + Clone) {} is(<Game<'_>>::predict_ball(this, world)) }
    fn predict_hit(this: &Game<'_>, preset: PresetId, car: CarState, ball: BallState) { is::<Result<Option<(CarState, BallState)>, StateError>>(<Game<'_>>::predict_hit(this, preset, car, ball)) }
    fn restore(this: &Game<'_>, snapshot: &[u8]) { is::<Result<World, SnapshotError>>(<Game<'_>>::restore(this, snapshot)) }
    fn kickoff(this: &Game<'_>, roster: Roster, seed: u64) { is::<World>(<Game<'_>>::kickoff(this, roster, seed)) }
    fn free_play(this: &Game<'_>, roster: Roster) { is::<World>(<Game<'_>>::free_play(this, roster)) }
    fn step(this: &Game<'_>, world: &mut World, inputs: &[Input]) { is::<Events>(<Game<'_>>::step(this, world, inputs)) }
    fn traits<'a>() { fn has<X: Clone + Auto>() {} has::<Game<'a>>() }
    fn traits1() { fn has<X: Debug>() {} has::<Game<'_>>() }
}
mod the_input {
    use super::*;
    fn field_throttle(this: Input) { is::<i8>(this.throttle) }
    fn field_steer(this: Input) { is::<i8>(this.steer) }
    fn field_pitch(this: Input) { is::<i8>(this.pitch) }
    fn field_yaw(this: Input) { is::<i8>(this.yaw) }
    fn field_roll(this: Input) { is::<i8>(this.roll) }
    fn field_jump(this: Input) { is::<bool>(this.jump) }
    fn field_boost(this: Input) { is::<bool>(this.boost) }
    fn field_handbrake(this: Input) { is::<bool>(this.handbrake) }
    fn literal(this: Input) -> Input { Input { throttle: this.throttle, steer: this.steer, pitch: this.pitch, yaw: this.yaw, roll: this.roll, jump: this.jump, boost: this.boost, handbrake: this.handbrake } }
    fn const_neutral() { is::<Input>(Input::NEUTRAL) }
    fn to_bytes(this: Input) { is::<[u8; 6]>(Input::to_bytes(this)) }
    fn from_bytes(value0: [u8; 6]) { is::<Option<Input>>(Input::from_bytes(value0)) }
    fn axis(value: f64) { is::<i8>(Input::axis(value)) }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<Input>() }
}
const _: usize = MAX_CARS;
const _: u16 = PHYSICS_REVISION;
mod the_pad {
    use super::*;
    const fn new(position: math::Vec3, size: PadSize) { is::<Pad>(Pad::new(position, size)) }
    const fn position(this: &Pad) { is::<math::Vec3>(Pad::position(this)) }
    const fn size(this: &Pad) { is::<PadSize>(Pad::size(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<Pad>() }
}
mod the_pad_size {
    use super::*;
    fn variants(this: PadSize) {
        match this {
            PadSize::Big => {}
            PadSize::Small => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<PadSize>() }
}
mod the_phase {
    use super::*;
    fn variants(this: Phase) {
        match this {
            Phase::FreePlay => {}
            Phase::Countdown => {}
            Phase::Playing => {}
            Phase::GoalPause => {}
            Phase::Ended => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<Phase>() }
}
mod the_plane {
    use super::*;
    fn variants(this: Plane) {
        match this {
            Plane::Floor => {}
            Plane::Ceiling => {}
            Plane::SideWallPositiveX => {}
            Plane::SideWallNegativeX => {}
            _ => {}
        }
    }
    const fn standard() { is::<[Plane; 4]>(Plane::standard()) }
    fn normal(this: Plane) { is::<math::Vec3<math::Unit>>(Plane::normal(this)) }
    fn offset(this: Plane) { is::<math::Scalar>(Plane::offset(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto>() {} has::<Plane>() }
}
mod the_preset {
    use super::*;
    fn const_settings() { is::<&'static [Setting]>(Preset::SETTINGS) }
    fn set(this: &mut Preset, name: &str, value: &str) { is::<Result<(), RuleError>>(Preset::set(this, name, value)) }
    fn get(this: &Preset, name: &str) { is::<Option<SettingValue>>(Preset::get(this, name)) }
    fn const_curves() { is::<&'static [Setting]>(Preset::CURVES) }
    fn name(this: &Preset) { is::<&str>(Preset::name(this)) }
    fn renamed(this: &Preset, name: &str) { is::<Result<Preset, RuleError>>(Preset::renamed(this, name)) }
    fn curve(this: &Preset, name: &str) { is::<Option<&math::Curve>>(Preset::curve(this, name)) }
    fn set_curve(this: &mut Preset, name: &str, curve: math::Curve) { is::<Result<(), RuleError>>(Preset::set_curve(this, name, curve)) }
    fn hitbox_size(this: &Preset) { is::<math::Vec3>(Preset::hitbox_size(this)) }
    fn hitbox_centre(this: &Preset) { is::<math::Vec3>(Preset::hitbox_centre(this)) }
    fn wheels(this: &Preset) { is::<[Wheel; 4]>(Preset::wheels(this)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Auto>() {} has::<Preset>() }
}
mod the_preset_id {
    use super::*;
    fn const_octane() { is::<PresetId>(PresetId::OCTANE) }
    fn const_dominus() { is::<PresetId>(PresetId::DOMINUS) }
    fn const_plank() { is::<PresetId>(PresetId::PLANK) }
    fn const_breakout() { is::<PresetId>(PresetId::BREAKOUT) }
    fn const_hybrid() { is::<PresetId>(PresetId::HYBRID) }
    fn const_merc() { is::<PresetId>(PresetId::MERC) }
    const fn new(index: u8) { is::<PresetId>(PresetId::new(index)) }
    const fn index(this: PresetId) { is::<usize>(PresetId::index(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<PresetId>() }
}
mod the_roster {
    use super::*;
    const fn new() { is::<Roster>(Roster::new()) }
    fn teams_of(size: usize) { is::<Roster>(Roster::teams_of(size)) }
    fn push(this: &mut Roster, seat: Seat) { is::<Result<(), RosterFull>>(Roster::push(this, seat)) }
    fn seats(this: &Roster) { is::<&[Seat]>(Roster::seats(this)) }
    fn traits() { fn has<X: Clone + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<Roster>() }
}
mod the_roster_full {
    use super::*;
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<RosterFull>() }
}
mod the_rule_error {
    use super::*;
    fn variants(this: RuleError) {
        match this {
            RuleError::UnknownName => {}
            RuleError::OutOfRange(v0) => { is::<&'static Setting>(v0); }
            RuleError::CurveOutOfRange(v0) => { is::<&'static Setting>(v0); }
            RuleError::Count { of, least, most, .. } => { is::<&'static str>(of); is::<usize>(least); is::<usize>(most); }
            RuleError::PresetName => {}
            RuleError::TooFarOut(v0) => { is::<math::Vec3>(v0); }
            RuleError::OutsideArena(v0) => { is::<math::Vec3>(v0); }
            RuleError::Malformed => {}
            RuleError::Version(v0) => { is::<u16>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<RuleError>() }
}
mod the_rules {
    use super::*;
    fn const_max_bytes() { is::<usize>(Rules::MAX_BYTES) }
    fn encode(this: &Rules) { is::<EncodedRules>(Rules::encode(this)) }
    fn decode(bytes: &[u8]) { is::<Result<Rules, RuleError>>(Rules::decode(bytes)) }
    fn pads(this: &Rules) { is::<&[Pad]>(Rules::pads(this)) }
    fn set_pads(this: &mut Rules, pads: &[Pad]) { is::<Result<(), RuleError>>(Rules::set_pads(this, pads)) }
    fn kickoff_spots(this: &Rules) { is::<&[Spot]>(Rules::kickoff_spots(this)) }
    fn set_kickoff_spots(this: &mut Rules, spots: &[Spot]) { is::<Result<(), RuleError>>(Rules::set_kickoff_spots(this, spots)) }
    fn respawn_spots(this: &Rules) { is::<&[Spot]>(Rules::respawn_spots(this)) }
    fn set_respawn_spots(this: &mut Rules, spots: &[Spot]) { is::<Result<(), RuleError>>(Rules::set_respawn_spots(this, spots)) }
    fn const_settings() { is::<&'static [Setting]>(Rules::SETTINGS) }
    fn set(this: &mut Rules, name: &str, value: &str) { is::<Result<(), RuleError>>(Rules::set(this, name, value)) }
    fn get(this: &Rules, name: &str) { is::<Option<SettingValue>>(Rules::get(this, name)) }
    fn ball_radius(this: &Rules) { is::<math::Scalar>(Rules::ball_radius(this)) }
    fn gravity(this: &Rules) { is::<math::Scalar>(Rules::gravity(this)) }
    fn presets(this: &Rules) { is::<&[Preset]>(Rules::presets(this)) }
    fn preset(this: &Rules, id: PresetId) { is::<&Preset>(Rules::preset(this, id)) }
    fn find_preset(this: &Rules, name: &str) { is::<Option<PresetId>>(Rules::find_preset(this, name)) }
    fn put_preset(this: &mut Rules, preset: Preset) { is::<Result<PresetId, RuleError>>(Rules::put_preset(this, preset)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Default + Auto>() {} has::<Rules>() }
}
mod the_seat {
    use super::*;
    fn field_team(this: Seat) { is::<Team>(this.team) }
    fn field_preset(this: Seat) { is::<PresetId>(this.preset) }
    fn literal(this: Seat) -> Seat { Seat { team: this.team, preset: this.preset } }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<Seat>() }
}
mod the_setting {
    use super::*;
    const fn name(this: &Setting) { is::<&'static str>(Setting::name(this)) }
    const fn description(this: &Setting) { is::<&'static str>(Setting::description(this)) }
    const fn range(this: &Setting) { is::<SettingRange>(Setting::range(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<Setting>() }
}
mod the_setting_range {
    use super::*;
    fn variants(this: SettingRange) {
        match this {
            SettingRange::Number { least, greatest } => { is::<math::Scalar>(least); is::<math::Scalar>(greatest); }
            SettingRange::Choice(v0) => { is::<&'static [&'static str]>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + Auto>() {} has::<SettingRange>() }
}
mod the_setting_value {
    use super::*;
    fn variants(this: SettingValue) {
        match this {
            SettingValue::Number(v0) => { is::<math::Scalar>(v0); }
            SettingValue::Choice(v0) => { is::<&'static str>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + Auto>() {} has::<SettingValue>() }
}
mod the_snapshot {
    use super::*;
    fn const_max_bytes() { is::<usize>(Snapshot::MAX_BYTES) }
    fn traits() { fn has<X: Clone + Deref<Target = [u8]> + AsRef<[u8]> + PartialEq + Eq + Debug + Auto>() {} has::<Snapshot>() }
}
mod the_snapshot_error {
    use super::*;
    fn variants(this: SnapshotError) {
        match this {
            SnapshotError::NotASnapshot => {}
            SnapshotError::Version(v0) => { is::<u16>(v0); }
            SnapshotError::Malformed => {}
            SnapshotError::Ball(v0) => { is::<StateError>(v0); }
            SnapshotError::Car(v0, v1) => { is::<u8>(v0); is::<StateError>(v1); }
            SnapshotError::OtherPads => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<SnapshotError>() }
}
mod the_spot {
    use super::*;
    const fn new(x: math::Scalar, y: math::Scalar, heading: math::Gain) { is::<Spot>(Spot::new(x, y, heading)) }
    const fn x(this: &Spot) { is::<math::Scalar>(Spot::x(this)) }
    const fn y(this: &Spot) { is::<math::Scalar>(Spot::y(this)) }
    const fn heading(this: &Spot) { is::<math::Gain>(Spot::heading(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<Spot>() }
}
mod the_state_error {
    use super::*;
    fn variants(this: StateError) {
        match this {
            StateError::NoSuchCar { slot, .. } => { is::<usize>(slot); }
            StateError::Position { position, .. } => { is::<math::Vec3>(position); }
            StateError::Orientation { orientation, .. } => { is::<math::Quat>(orientation); }
            StateError::Velocity { velocity, .. } => { is::<math::Vec3>(velocity); }
            StateError::Spin { spin, .. } => { is::<math::Vec3<math::Gain>>(spin); }
            StateError::Boost { boost, .. } => { is::<math::Scalar>(boost); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<StateError>() }
}
const _: u32 = TICK_RATE;
mod the_team {
    use super::*;
    fn variants(this: Team) {
        match this {
            Team::Blue => {}
            Team::Orange => {}
        }
    }
    const fn opponent(this: Team) { is::<Team>(Team::opponent(this)) }
    const fn index(this: Team) { is::<usize>(Team::index(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Auto>() {} has::<Team>() }
}
mod the_wheel {
    use super::*;
    fn field_mount(this: Wheel) { is::<math::Vec3>(this.mount) }
    fn field_rest_length(this: Wheel) { is::<math::Scalar>(this.rest_length) }
    fn field_radius(this: Wheel) { is::<math::Scalar>(this.radius) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<Wheel>() }
}
mod the_world {
    use super::*;
    fn fields(this: &World) { fn is(_: impl Iterator<Item = Field>) {} is(World::fields(this)) }
    fn diff<'a>(this: &'a World, theirs: &'a World) { fn is(_: impl Iterator<Item = FieldDifference>) {} is(World::diff(this, theirs)) }
    fn diff_snapshot<'a>(this: &'a World, theirs: &[u8]) { fn is(_: Option<impl Iterator<Item = FieldDifference>>) {} is(World::diff_snapshot(this, theirs)) }
    const fn phase(this: &World) { is::<Phase>(World::phase(this)) }
    const fn score(this: &World) { is::<[u16; 2]>(World::score(this)) }
    const fn is_overtime(this: &World) { is::<bool>(World::is_overtime(this)) }
    const fn clock(this: &World) { is::<u32>(World::clock(this)) }
    const fn pause_ticks(this: &World) { is::<u32>(World::pause_ticks(this)) }
    fn hash(this: &World) { is::<u64>(World::hash(this)) }
    fn snapshot(this: &World) { is::<Snapshot>(World::snapshot(this)) }
    const fn tick(this: &World) { is::<u32>(World::tick(this)) }
    const fn ball(this: &World) { is::<&Ball>(World::ball(this)) }
    fn cars(this: &World) { is::<&[Car]>(World::cars(this)) }
    fn roster(this: &World) { is::<Roster>(World::roster(this)) }
    fn pad_is_ready(this: &World, index: usize) { is::<bool>(World::pad_is_ready(this, index)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + Auto>() {} has::<World>() }
}
#[cfg(feature = "conformance")]
mod the_conformance_mismatch {
    use super::*;
    fn case(this: &conformance::Mismatch) { is::<&'static str>(conformance::Mismatch::case(this)) }
    fn tick(this: &conformance::Mismatch) { is::<u32>(conformance::Mismatch::tick(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<conformance::Mismatch>() }
}
#[cfg(feature = "conformance")]
mod the_conformance_random_play {
    use super::*;
    fn const_max_case_bytes<'a>() { is::<usize>(<conformance::RandomPlay<'a>>::MAX_CASE_BYTES) }
    fn new<'a>(case: &'a [u8]) { is::<conformance::RandomPlay<'a>>(<conformance::RandomPlay<'a>>::new(case)) }
    fn in_arena<'a>(case: &'a [u8], arena: Arena<'a>) { is::<Result<conformance::RandomPlay<'a>, RuleError>>(<conformance::RandomPlay<'a>>::in_arena(case, arena)) }
    fn resume<'a>(case: &'a [u8], game: Game<'a>, world: World) { is::<conformance::RandomPlay<'a>>(<conformance::RandomPlay<'a>>::resume(case, game, world)) }
    fn game<'a>(this: &conformance::RandomPlay<'a>) { is::<&Game<'a>>(<conformance::RandomPlay<'a>>::game(this)) }
    fn world<'a>(this: &conformance::RandomPlay<'a>) { is::<&World>(<conformance::RandomPlay<'a>>::world(this)) }
    fn clearance<'a>(this: &conformance::RandomPlay<'a>) { is::<math::Scalar>(<conformance::RandomPlay<'a>>::clearance(this)) }
    fn step<'a>(this: &mut conformance::RandomPlay<'a>) { is::<Events>(<conformance::RandomPlay<'a>>::step(this)) }
    fn run<'a>(this: &mut conformance::RandomPlay<'a>, ticks: u32) { is::<u64>(<conformance::RandomPlay<'a>>::run(this, ticks)) }
    fn traits<'a>() { fn has<X: Clone + Auto>() {} has::<conformance::RandomPlay<'a>>() }
}
#[cfg(feature = "conformance")]
mod the_conformance_report {
    use super::*;
    fn cases(this: &conformance::Report) { is::<u32>(conformance::Report::cases(this)) }
    fn ticks(this: &conformance::Report) { is::<u32>(conformance::Report::ticks(this)) }
    fn digest(this: &conformance::Report) { is::<u64>(conformance::Report::digest(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + Auto>() {} has::<conformance::Report>() }
}
#[cfg(feature = "conformance")]
fn call_conformance_run() { is::<Result<conformance::Report, conformance::Mismatch>>(conformance::run()) }
mod the_math_axes {
    use super::*;
    fn field_forward(this: math::Axes) { is::<math::Vec3<math::Unit>>(this.forward) }
    fn field_right(this: math::Axes) { is::<math::Vec3<math::Unit>>(this.right) }
    fn field_up(this: math::Axes) { is::<math::Vec3<math::Unit>>(this.up) }
    fn literal(this: math::Axes) -> math::Axes { math::Axes { forward: this.forward, right: this.right, up: this.up } }
    fn to_local<F: math::Format>(this: &math::Axes, world: math::Vec3<math::Fixed<F>>) { is::<math::Vec3<math::Fixed<F>>>(math::Axes::to_local(this, world)) }
    fn to_world<F: math::Format>(this: &math::Axes, local: math::Vec3<math::Fixed<F>>) { is::<math::Vec3<math::Fixed<F>>>(math::Axes::to_world(this, local)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<math::Axes>() }
}
mod the_math_curve {
    use super::*;
    fn const_max_points() { is::<usize>(math::Curve::MAX_POINTS) }
    fn new(points: &[(math::Scalar, math::Gain)]) { is::<Result<math::Curve, math::CurveError>>(math::Curve::new(points)) }
    fn points(this: &math::Curve) { is::<&[(math::Scalar, math::Gain)]>(math::Curve::points(this)) }
    fn at(this: &math::Curve, input: math::Scalar) { is::<math::Gain>(math::Curve::at(this, input)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<math::Curve>() }
}
mod the_math_curve_error {
    use super::*;
    fn variants(this: math::CurveError) {
        match this {
            math::CurveError::PointCount => {}
            math::CurveError::Order => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<math::CurveError>() }
}
mod the_math_fixed {
    use super::*;
    fn from_f64<F: math::Format>(value: f64) { is::<Option<math::Fixed<F>>>(<math::Fixed<F>>::from_f64(value)) }
    fn to_f64<F: math::Format>(this: math::Fixed<F>) { is::<f64>(<math::Fixed<F>>::to_f64(this)) }
    fn to_f32<F: math::Format>(this: math::Fixed<F>) { is::<f32>(<math::Fixed<F>>::to_f32(this)) }
    fn const_zero<F: math::Format>() { is::<math::Fixed<F>>(<math::Fixed<F>>::ZERO) }
    fn const_one<F: math::Format>() { is::<math::Fixed<F>>(<math::Fixed<F>>::ONE) }
    const fn lit<F: math::Format>(decimal: &str) { is::<math::Fixed<F>>(<math::Fixed<F>>::lit(decimal)) }
    const fn from_int<F: math::Format>(whole: i16) { is::<math::Fixed<F>>(<math::Fixed<F>>::from_int(whole)) }
    const fn from_bits<F: math::Format>(bits: i32) { is::<math::Fixed<F>>(<math::Fixed<F>>::from_bits(bits)) }
    const fn to_bits<F: math::Format>(this: math::Fixed<F>) { is::<i32>(<math::Fixed<F>>::to_bits(this)) }
    const fn abs<F: math::Format>(this: math::Fixed<F>) { is::<math::Fixed<F>>(<math::Fixed<F>>::abs(this)) }
    const fn is_positive<F: math::Format>(this: math::Fixed<F>) { is::<bool>(<math::Fixed<F>>::is_positive(this)) }
    const fn is_negative<F: math::Format>(this: math::Fixed<F>) { is::<bool>(<math::Fixed<F>>::is_negative(this)) }
    const fn convert<F: math::Format, G: math::Format>(this: math::Fixed<F>) { is::<math::Fixed<G>>(<math::Fixed<F>>::convert(this)) }
    fn sqrt<F: math::Format>(this: math::Fixed<F>) { is::<math::Fixed<F>>(<math::Fixed<F>>::sqrt(this)) }
    fn const_pi() { is::<math::Gain>(<math::Gain>::PI) }
    fn traits() { fn has<X: Auto>() {} has::<math::Scalar>() }
    fn traits1<F: Clone + math::Format>() { fn has<X: Clone>() {} has::<math::Fixed<F>>() }
    fn traits2<F: Copy + math::Format>() { fn has<X: Copy>() {} has::<math::Fixed<F>>() }
    fn traits3<F: Default + math::Format>() { fn has<X: Default>() {} has::<math::Fixed<F>>() }
    fn traits4<F: PartialEq + math::Format>() { fn has<X: PartialEq>() {} has::<math::Fixed<F>>() }
    fn traits5<F: Eq + math::Format>() { fn has<X: Eq>() {} has::<math::Fixed<F>>() }
    fn traits6<F: Hash + math::Format>() { fn has<X: Hash>() {} has::<math::Fixed<F>>() }
    fn traits7<F: math::Format>() { fn has<F: math::Format, X: Ord + PartialOrd + Add<Output = math::Fixed<F>> + Sub<Output = math::Fixed<F>> + Neg<Output = math::Fixed<F>> + AddAssign + SubAssign + Display + Debug + FromStr<Err = math::ParseNumberError> + Serialize + DeserializeOwned>() {} has::<F, math::Fixed<F>>() }
    fn traits8<F: math::Format, G: math::Format>() { fn has<F: math::Format, G: math::Format, X: Mul<math::Fixed<G>, Output = math::Fixed<F>> + Div<math::Fixed<G>, Output = math::Fixed<F>>>() {} has::<F, G, math::Fixed<F>>() }
    fn traits9<F: math::Format, G: math::Format>() { fn has<F: math::Format, G: math::Format, X: Mul<math::Fixed<G>, Output = math::Vec3<math::Fixed<F>>>>() {} has::<F, G, math::Vec3<math::Fixed<F>>>() }
}
mod the_math_format {
    use super::*;
    fn implies<F: math::Format>() { fn has<T: Copy + Default + Ord + Hash>() {} has::<F>() }
}
const _: math::Gain = math::Fixed::ZERO;
mod the_math_parse_number_error {
    use super::*;
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<math::ParseNumberError>() }
}
mod the_math_quat {
    use super::*;
    fn from_f64(parts: [f64; 4]) { is::<Option<math::Quat>>(math::Quat::from_f64(parts)) }
    fn const_identity() { is::<math::Quat>(math::Quat::IDENTITY) }
    fn from_array(value0: [math::Unit; 4]) { is::<Option<math::Quat>>(math::Quat::from_array(value0)) }
    fn from_yaw(heading: math::Gain) { is::<math::Quat>(math::Quat::from_yaw(heading)) }
    const fn to_array(this: math::Quat) { is::<[math::Unit; 4]>(math::Quat::to_array(this)) }
    fn half_turned(this: math::Quat) { is::<math::Quat>(math::Quat::half_turned(this)) }
    fn axes(this: math::Quat) { is::<math::Axes>(math::Quat::axes(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + DeserializeOwned + Default + Auto>() {} has::<math::Quat>() }
}
mod the_math_random {
    use super::*;
    const fn new(seed: u64) { is::<math::Random>(math::Random::new(seed)) }
    fn next_u32(this: &mut math::Random) { is::<u32>(math::Random::next_u32(this)) }
    fn below(this: &mut math::Random, bound: u32) { is::<u32>(math::Random::below(this, bound)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<math::Random>() }
}
const _: math::Scalar = math::Fixed::ZERO;
const _: math::Unit = math::Fixed::ZERO;
mod the_math_vec3 {
    use super::*;
    fn field_x<T>(this: math::Vec3<T>) { is::<T>(this.x) }
    fn field_y<T>(this: math::Vec3<T>) { is::<T>(this.y) }
    fn field_z<T>(this: math::Vec3<T>) { is::<T>(this.z) }
    fn literal<T>(this: math::Vec3<T>) -> math::Vec3<T> { math::Vec3 { x: this.x, y: this.y, z: this.z } }
    const fn new<T: Copy>(x: T, y: T, z: T) { is::<math::Vec3<T>>(<math::Vec3<T>>::new(x, y, z)) }
    const fn from_array<T: Copy>(value0: [T; 3]) { is::<math::Vec3<T>>(<math::Vec3<T>>::from_array(value0)) }
    const fn to_array<T: Copy>(this: math::Vec3<T>) { is::<[T; 3]>(<math::Vec3<T>>::to_array(this)) }
    fn map<T: Copy, U>(this: math::Vec3<T>, function: impl FnMut(T) -> U) { is::<math::Vec3<U>>(<math::Vec3<T>>::map(this, function)) }
    fn const_zero<F: math::Format>() { is::<math::Vec3<math::Fixed<F>>>(<math::Vec3<math::Fixed<F>>>::ZERO) }
    fn const_x<F: math::Format>() { is::<math::Vec3<math::Fixed<F>>>(<math::Vec3<math::Fixed<F>>>::X) }
    fn const_y<F: math::Format>() { is::<math::Vec3<math::Fixed<F>>>(<math::Vec3<math::Fixed<F>>>::Y) }
    fn const_z<F: math::Format>() { is::<math::Vec3<math::Fixed<F>>>(<math::Vec3<math::Fixed<F>>>::Z) }
    const fn from_ints<F: math::Format>(x: i16, y: i16, z: i16) { is::<math::Vec3<math::Fixed<F>>>(<math::Vec3<math::Fixed<F>>>::from_ints(x, y, z)) }
    fn dot<F: math::Format, G: math::Format>(this: math::Vec3<math::Fixed<F>>, other: math::Vec3<math::Fixed<G>>) { is::<math::Fixed<F>>(<math::Vec3<math::Fixed<F>>>::dot(this, other)) }
    fn cross<F: math::Format, G: math::Format>(this: math::Vec3<math::Fixed<F>>, other: math::Vec3<math::Fixed<G>>) { is::<math::Vec3<math::Fixed<F>>>(<math::Vec3<math::Fixed<F>>>::cross(this, other)) }
    fn times<F: math::Format, G: math::Format>(this: math::Vec3<math::Fixed<F>>, length: math::Fixed<G>) { is::<math::Vec3<math::Fixed<G>>>(<math::Vec3<math::Fixed<F>>>::times(this, length)) }
    fn length<F: math::Format>(this: math::Vec3<math::Fixed<F>>) { is::<math::Fixed<F>>(<math::Vec3<math::Fixed<F>>>::length(this)) }
    fn direction<F: math::Format>(this: math::Vec3<math::Fixed<F>>) { is::<Option<math::Vec3<math::Unit>>>(<math::Vec3<math::Fixed<F>>>::direction(this)) }
    fn longer_than<F: math::Format>(this: math::Vec3<math::Fixed<F>>, limit: math::Fixed<F>) { is::<bool>(<math::Vec3<math::Fixed<F>>>::longer_than(this, limit)) }
    fn traits() { fn has<X: Auto>() {} has::<math::Vec3>() }
    fn traits1<T: Clone>() { fn has<X: Clone>() {} has::<math::Vec3<T>>() }
    fn traits2<T: Copy>() { fn has<X: Copy>() {} has::<math::Vec3<T>>() }
    fn traits3<T: Debug>() { fn has<X: Debug>() {} has::<math::Vec3<T>>() }
    fn traits4<T: Default>() { fn has<X: Default>() {} has::<math::Vec3<T>>() }
    fn traits5<T: PartialEq>() { fn has<X: PartialEq>() {} has::<math::Vec3<T>>() }
    fn traits6<T: Eq>() { fn has<X: Eq>() {} has::<math::Vec3<T>>() }
    fn traits7<T: Hash>() { fn has<X: Hash>() {} has::<math::Vec3<T>>() }
    fn traits8<T>() where T: Serialize { fn has<X: Serialize>() {} has::<math::Vec3<T>>() }
    fn traits9<T>() where T: DeserializeOwned { fn has<X: DeserializeOwned>() {} has::<math::Vec3<T>>() }
    fn traits10<T: Copy + Add<Output = T>>() { fn has<T: Copy + Add<Output = T>, X: Add<Output = math::Vec3<T>> + AddAssign>() {} has::<T, math::Vec3<T>>() }
    fn traits11<T: Copy + Sub<Output = T>>() { fn has<T: Copy + Sub<Output = T>, X: Sub<Output = math::Vec3<T>> + SubAssign>() {} has::<T, math::Vec3<T>>() }
    fn traits12<T: Copy + Neg<Output = T>>() { fn has<T: Copy + Neg<Output = T>, X: Neg<Output = math::Vec3<T>>>() {} has::<T, math::Vec3<T>>() }
    fn traits13<F: math::Format, G: math::Format>() { fn has<F: math::Format, G: math::Format, X: Mul<math::Fixed<G>, Output = math::Vec3<math::Fixed<F>>>>() {} has::<F, G, math::Vec3<math::Fixed<F>>>() }
}
fn call_math_atan2<F: math::Format>(y: math::Fixed<F>, x: math::Fixed<F>) { is::<math::Gain>(math::atan2(y, x)) }
fn call_math_sin_cos(angle: math::Gain) { is::<(math::Unit, math::Unit)>(math::sin_cos(angle)) }
mod the_net_channel {
    use super::*;
    fn variants(this: net::Channel) {
        match this {
            net::Channel::Datagram => {}
            net::Channel::Stream => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<net::Channel>() }
}
mod the_net_client {
    use super::*;
    fn new<'a>(game: Game<'a>, settings: net::ClientSettings) { is::<net::Client<'a>>(<net::Client<'a>>::new(game, settings)) }
    fn corrupt_at<'a>(this: &mut net::Client<'a>, tick: u32) { is::<()>(<net::Client<'a>>::corrupt_at(this, tick)) }
    fn traits<'a>() { fn has<X: Send + Sync + Unpin + RefUnwindSafe>() {} has::<net::Client<'a>>() }
    fn traits1() { fn has<X: net::Session>() {} has::<net::Client<'_>>() }
}
mod the_net_client_settings {
    use super::*;
    fn player(key: [u8; 16], ticket: [u8; 16]) { is::<net::ClientSettings>(net::ClientSettings::player(key, ticket)) }
    fn spectator(key: [u8; 16]) { is::<net::ClientSettings>(net::ClientSettings::spectator(key)) }
    fn timeout(this: net::ClientSettings, timeout: Duration) { is::<net::ClientSettings>(net::ClientSettings::timeout(this, timeout)) }
    fn traits() { fn has<X: Clone + Copy + Auto>() {} has::<net::ClientSettings>() }
}
mod the_net_conditions {
    use super::*;
    fn perfect() { is::<net::Conditions>(net::Conditions::perfect()) }
    fn latency(this: net::Conditions, latency: Duration) { is::<net::Conditions>(net::Conditions::latency(this, latency)) }
    fn jitter(this: net::Conditions, jitter: Duration) { is::<net::Conditions>(net::Conditions::jitter(this, jitter)) }
    fn loss_permille(this: net::Conditions, loss_permille: u32) { is::<net::Conditions>(net::Conditions::loss_permille(this, loss_permille)) }
    fn duplication_permille(this: net::Conditions, duplication_permille: u32) { is::<net::Conditions>(net::Conditions::duplication_permille(this, duplication_permille)) }
    fn outages(this: net::Conditions, interval: Duration, length: Duration) { is::<net::Conditions>(net::Conditions::outages(this, interval, length)) }
    fn drift_permille(this: net::Conditions, drift_permille: u32) { is::<net::Conditions>(net::Conditions::drift_permille(this, drift_permille)) }
    fn frame_rate(this: net::Conditions, frame_rate: u32) { is::<net::Conditions>(net::Conditions::frame_rate(this, frame_rate)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<net::Conditions>() }
}
mod the_net_cue_status {
    use super::*;
    fn variants(this: net::CueStatus) {
        match this {
            net::CueStatus::Announced => {}
            net::CueStatus::Confirmed => {}
            net::CueStatus::Withdrawn => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<net::CueStatus>() }
}
mod the_net_dropped {
    use super::*;
    fn field_malformed(this: net::Dropped) { is::<u64>(this.malformed) }
    fn field_ancient(this: net::Dropped) { is::<u64>(this.ancient) }
    fn field_far_future(this: net::Dropped) { is::<u64>(this.far_future) }
    fn field_flood(this: net::Dropped) { is::<u64>(this.flood) }
    fn field_stranger(this: net::Dropped) { is::<u64>(this.stranger) }
    fn total(this: &net::Dropped) { is::<u64>(net::Dropped::total(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Auto>() {} has::<net::Dropped>() }
}
mod the_net_ending {
    use super::*;
    fn variants(this: net::Ending) {
        match this {
            net::Ending::Finished => {}
            net::Ending::Stopped => {}
            net::Ending::TimedOut => {}
            net::Ending::Refused(v0) => { is::<net::Refusal>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + Auto>() {} has::<net::Ending>() }
}
mod the_net_evidence {
    use super::*;
    fn tick(this: &net::Evidence) { is::<u32>(net::Evidence::tick(this)) }
    fn ours(this: &net::Evidence) { is::<Option<&World>>(net::Evidence::ours(this)) }
    fn theirs(this: &net::Evidence) { is::<Option<&World>>(net::Evidence::theirs(this)) }
    fn traits() { fn has<X: Clone + Debug + Auto>() {} has::<net::Evidence>() }
}
const _: usize = net::FULL_HISTORY;
const _: usize = net::MAX_DATAGRAM;
const _: usize = net::MAX_MESSAGE;
mod the_net_message {
    use super::*;
    fn decode<'a>(bytes: &'a [u8]) { is::<Result<net::Message<'a>, net::WireError>>(<net::Message<'a>>::decode(bytes)) }
    fn encode<'a, 'b>(this: &net::Message<'a>, buffer: &'b mut [u8; 4896]) { is::<&'b [u8]>(<net::Message<'a>>::encode(this, buffer)) }
    fn refusal<'a>(this: &net::Message<'a>) { is::<Option<net::Refusal>>(<net::Message<'a>>::refusal(this)) }
    fn traits<'a>() { fn has<X: Clone + Debug + PartialEq + Eq + Auto>() {} has::<net::Message<'a>>() }
    fn traits1() { fn has<X: From<net::Refusal>>() {} has::<net::Message<'_>>() }
}
mod the_net_notice {
    use super::*;
    fn variants(this: net::Notice) {
        match this {
            net::Notice::NeedInput => {}
            net::Notice::Stepped => {}
            net::Notice::Corrected { ticks, distance } => { is::<u32>(ticks); is::<math::Scalar>(distance); }
            net::Notice::Confirmed { tick } => { is::<u32>(tick); }
            net::Notice::Cue { id, status, event } => { is::<u32>(id); is::<net::CueStatus>(status); is::<Event>(event); }
            net::Notice::Joined { address, slot } => { is::<u32>(address); is::<Option<u8>>(slot); }
            net::Notice::Left { address, slot, last_tick } => { is::<u32>(address); is::<Option<u8>>(slot); is::<u32>(last_tick); }
            net::Notice::Resynced { tick } => { is::<u32>(tick); }
            net::Notice::Desync { tick, address, ours, theirs } => { is::<u32>(tick); is::<u32>(address); is::<u64>(ours); is::<u64>(theirs); }
            net::Notice::Evidence => {}
            net::Notice::Ended(v0) => { is::<net::Ending>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<net::Notice>() }
}
mod the_net_peer {
    use super::*;
    fn new<'a>(game: Game<'a>, start: World, index: usize, settings: net::PeerSettings, history: &'a mut [World]) { is::<Result<net::Peer<'a>, net::SettingsError>>(<net::Peer<'a>>::new(game, start, index, settings, history)) }
    fn set_input_delay<'a>(this: &mut net::Peer<'a>, ticks: u32) { is::<Result<(), net::SettingsError>>(<net::Peer<'a>>::set_input_delay(this, ticks)) }
    fn corrupt_at<'a>(this: &mut net::Peer<'a>, tick: u32) { is::<()>(<net::Peer<'a>>::corrupt_at(this, tick)) }
    fn traits<'a>() { fn has<X: Send + Sync + Unpin + RefUnwindSafe>() {} has::<net::Peer<'a>>() }
    fn traits1() { fn has<X: net::Session>() {} has::<net::Peer<'_>>() }
}
mod the_net_peer_settings {
    use super::*;
    fn const_max_input_delay() { is::<u32>(net::PeerSettings::MAX_INPUT_DELAY) }
    fn const_max_prediction_window() { is::<u32>(net::PeerSettings::MAX_PREDICTION_WINDOW) }
    fn lockstep(players: usize) { is::<net::PeerSettings>(net::PeerSettings::lockstep(players)) }
    fn rollback(players: usize) { is::<net::PeerSettings>(net::PeerSettings::rollback(players)) }
    fn input_delay(this: net::PeerSettings, ticks: u32) { is::<net::PeerSettings>(net::PeerSettings::input_delay(this, ticks)) }
    fn prediction_window(this: net::PeerSettings, ticks: u32) { is::<net::PeerSettings>(net::PeerSettings::prediction_window(this, ticks)) }
    fn spectators(this: net::PeerSettings, spectators: usize) { is::<net::PeerSettings>(net::PeerSettings::spectators(this, spectators)) }
    fn timeout(this: net::PeerSettings, timeout: Duration) { is::<net::PeerSettings>(net::PeerSettings::timeout(this, timeout)) }
    fn start_timeout(this: net::PeerSettings, start_timeout: Duration) { is::<net::PeerSettings>(net::PeerSettings::start_timeout(this, start_timeout)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<net::PeerSettings>() }
}
mod the_net_refusal {
    use super::*;
    fn variants(this: net::Refusal) {
        match this {
            net::Refusal::WireVersion { theirs } => { is::<u8>(theirs); }
            net::Refusal::PhysicsRevision { theirs } => { is::<u16>(theirs); }
            net::Refusal::Arena => {}
            net::Refusal::Setup => {}
            net::Refusal::Key => {}
            net::Refusal::Full => {}
            net::Refusal::Replaced => {}
            net::Refusal::Mode => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Display + std::error::Error + Auto>() {} has::<net::Refusal>() }
    fn traits1() { fn has<X: From<net::Refusal>>() {} has::<net::Message<'_>>() }
}
const _: u32 = net::SERVER;
mod the_net_server {
    use super::*;
    fn const_max_spectators<'a>() { is::<usize>(<net::Server<'a>>::MAX_SPECTATORS) }
    fn new<'a>(game: Game<'a>, start: World, settings: net::ServerSettings, history: &'a mut [World]) { is::<Result<net::Server<'a>, net::SettingsError>>(<net::Server<'a>>::new(game, start, settings, history)) }
    fn client_stats<'a>(this: &net::Server<'a>, address: u32) { is::<Option<net::Stats>>(<net::Server<'a>>::client_stats(this, address)) }
    fn traits<'a>() { fn has<X: Send + Sync + Unpin + RefUnwindSafe>() {} has::<net::Server<'a>>() }
    fn traits1() { fn has<X: net::Session>() {} has::<net::Server<'_>>() }
}
mod the_net_server_settings {
    use super::*;
    fn new(key: [u8; 16]) { is::<net::ServerSettings>(net::ServerSettings::new(key)) }
    fn throttle(this: net::ServerSettings, throttle: net::Throttle) { is::<net::ServerSettings>(net::ServerSettings::throttle(this, throttle)) }
    fn input_decay(this: net::ServerSettings, ticks: u8) { is::<net::ServerSettings>(net::ServerSettings::input_decay(this, ticks)) }
    fn wait_for(this: net::ServerSettings, players: usize) { is::<net::ServerSettings>(net::ServerSettings::wait_for(this, players)) }
    fn timeout(this: net::ServerSettings, timeout: Duration) { is::<net::ServerSettings>(net::ServerSettings::timeout(this, timeout)) }
    fn hold_seat(this: net::ServerSettings, hold_seat: Duration) { is::<net::ServerSettings>(net::ServerSettings::hold_seat(this, hold_seat)) }
    fn traits() { fn has<X: Clone + Copy + Auto>() {} has::<net::ServerSettings>() }
}
mod the_net_session {
    use super::*;
    fn handle_message(this: &mut dyn net::Session, now: Duration, from: u32, bytes: &[u8]) { is::<()>(net::Session::handle_message(this, now, from, bytes)) }
    fn poll(this: &mut dyn net::Session, now: Duration) { is::<Option<net::Notice>>(net::Session::poll(this, now)) }
    fn poll_transmit<'b>(this: &mut dyn net::Session, now: Duration, buffer: &'b mut [u8; 4896]) { is::<Option<net::Transmit<'b>>>(net::Session::poll_transmit(this, now, buffer)) }
    fn set_input(this: &mut dyn net::Session, input: Input) { is::<()>(net::Session::set_input(this, input)) }
    fn leave(this: &mut dyn net::Session) { is::<()>(net::Session::leave(this)) }
    fn slot(this: &dyn net::Session) { is::<Option<usize>>(net::Session::slot(this)) }
    fn ending(this: &dyn net::Session) { is::<Option<net::Ending>>(net::Session::ending(this)) }
    fn stats(this: &dyn net::Session) { is::<net::Stats>(net::Session::stats(this)) }
    fn timeline(this: &dyn net::Session) { is::<&net::Timeline<'_>>(net::Session::timeline(this)) }
    fn tick_fraction(this: &dyn net::Session) { is::<math::Unit>(net::Session::tick_fraction(this)) }
    struct Own;
    impl net::Session for Own {
        fn handle_message(self: &mut Self, _: Duration, _: u32, _: &[u8]) { unreachable!() }
        fn poll(self: &mut Self, _: Duration) -> Option<net::Notice> { unreachable!() }
        fn poll_transmit<'b>(self: &mut Self, _: Duration, _: &'b mut [u8; 4896]) -> Option<net::Transmit<'b>> { unreachable!() }
        fn set_input(self: &mut Self, _: Input) { unreachable!() }
        fn leave(self: &mut Self) { unreachable!() }
        fn slot(self: &Self) -> Option<usize> { unreachable!() }
        fn ending(self: &Self) -> Option<net::Ending> { unreachable!() }
        fn stats(self: &Self) -> net::Stats { unreachable!() }
        fn timeline(self: &Self) -> &net::Timeline<'_> { unreachable!() }
        fn tick_fraction(self: &Self) -> math::Unit { unreachable!() }
    }
}
mod the_net_settings_error {
    use super::*;
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<net::SettingsError>() }
}
mod the_net_simulated_network {
    use super::*;
    fn const_max_machines<'a>() { is::<usize>(<net::SimulatedNetwork<'a>>::MAX_MACHINES) }
    fn const_storage_per_machine<'a>() { is::<usize>(<net::SimulatedNetwork<'a>>::STORAGE_PER_MACHINE) }
    fn new<'a>(machines: usize, conditions: net::Conditions, seed: u64, storage: &'a mut [u8]) { is::<Result<net::SimulatedNetwork<'a>, net::SettingsError>>(<net::SimulatedNetwork<'a>>::new(machines, conditions, seed, storage)) }
    fn next_machine<'a>(this: &mut net::SimulatedNetwork<'a>) { is::<usize>(<net::SimulatedNetwork<'a>>::next_machine(this)) }
    fn run_frame<'a, S: net::Session + ?Sized>(this: &mut net::SimulatedNetwork<'a>, session: &mut S, on_notice: impl FnMut(&mut S, net::Notice)) { is::<()>(<net::SimulatedNetwork<'a>>::run_frame(this, session, on_notice)) }
    fn elapsed<'a>(this: &net::SimulatedNetwork<'a>) { is::<Duration>(<net::SimulatedNetwork<'a>>::elapsed(this)) }
    fn local_time<'a>(this: &net::SimulatedNetwork<'a>) { is::<Duration>(<net::SimulatedNetwork<'a>>::local_time(this)) }
    fn receive<'a, 'b>(this: &mut net::SimulatedNetwork<'a>, buffer: &'b mut [u8; 4896]) { is::<Option<(u32, &'b [u8])>>(<net::SimulatedNetwork<'a>>::receive(this, buffer)) }
    fn send<'a>(this: &mut net::SimulatedNetwork<'a>, to: u32, channel: net::Channel, bytes: &[u8]) { is::<()>(<net::SimulatedNetwork<'a>>::send(this, to, channel, bytes)) }
    fn set_cut<'a>(this: &mut net::SimulatedNetwork<'a>, from: usize, to: usize, cut: bool) { is::<()>(<net::SimulatedNetwork<'a>>::set_cut(this, from, to, cut)) }
    fn traits<'a>() { fn has<X: Send + Sync + Unpin + RefUnwindSafe>() {} has::<net::SimulatedNetwork<'a>>() }
}
mod the_net_stats {
    use super::*;
    fn field_round_trip(this: net::Stats) { is::<Duration>(this.round_trip) }
    fn field_messages_received(this: net::Stats) { is::<u64>(this.messages_received) }
    fn field_messages_lost(this: net::Stats) { is::<u64>(this.messages_lost) }
    fn field_buffer_depth(this: net::Stats) { is::<u32>(this.buffer_depth) }
    fn field_inputs(this: net::Stats) { is::<u64>(this.inputs) }
    fn field_starved_inputs(this: net::Stats) { is::<u64>(this.starved_inputs) }
    fn field_rollbacks(this: net::Stats) { is::<u64>(this.rollbacks) }
    fn field_resimulated_ticks(this: net::Stats) { is::<u64>(this.resimulated_ticks) }
    fn field_corrections(this: net::Stats) { is::<u64>(this.corrections) }
    fn field_total_correction(this: net::Stats) { is::<u64>(this.total_correction) }
    fn field_largest_correction(this: net::Stats) { is::<math::Scalar>(this.largest_correction) }
    fn field_agreed_tick(this: net::Stats) { is::<u32>(this.agreed_tick) }
    fn field_agreed_ticks(this: net::Stats) { is::<u64>(this.agreed_ticks) }
    fn field_desyncs(this: net::Stats) { is::<u64>(this.desyncs) }
    fn field_snapshots(this: net::Stats) { is::<u64>(this.snapshots) }
    fn field_bytes_sent(this: net::Stats) { is::<u64>(this.bytes_sent) }
    fn field_bytes_received(this: net::Stats) { is::<u64>(this.bytes_received) }
    fn field_dropped(this: net::Stats) { is::<net::Dropped>(this.dropped) }
    fn loss_permille(this: &net::Stats) { is::<u32>(net::Stats::loss_permille(this)) }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Auto>() {} has::<net::Stats>() }
}
mod the_net_throttle {
    use super::*;
    fn variants(this: net::Throttle) {
        match this {
            net::Throttle::Upstream => {}
            net::Throttle::Downstream => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<net::Throttle>() }
}
mod the_net_timeline {
    use super::*;
    fn game<'a>(this: &net::Timeline<'a>) { is::<&Game<'a>>(<net::Timeline<'a>>::game(this)) }
    fn world<'a>(this: &net::Timeline<'a>) { is::<&World>(<net::Timeline<'a>>::world(this)) }
    fn confirmed<'a>(this: &net::Timeline<'a>) { is::<&World>(<net::Timeline<'a>>::confirmed(this)) }
    fn confirmed_hash<'a>(this: &net::Timeline<'a>) { is::<u64>(<net::Timeline<'a>>::confirmed_hash(this)) }
    fn confirmed_inputs<'a>(this: &net::Timeline<'a>) { is::<&[Input]>(<net::Timeline<'a>>::confirmed_inputs(this)) }
    fn confirmed_events<'a>(this: &net::Timeline<'a>) { is::<&Events>(<net::Timeline<'a>>::confirmed_events(this)) }
    fn evidence<'a>(this: &net::Timeline<'a>) { is::<Option<&net::Evidence>>(<net::Timeline<'a>>::evidence(this)) }
    fn traits<'a>() { fn has<X: Send + Sync + Unpin + RefUnwindSafe>() {} has::<net::Timeline<'a>>() }
}
mod the_net_transmit {
    use super::*;
    fn field_to<'b>(this: net::Transmit<'b>) { is::<u32>(this.to) }
    fn field_channel<'b>(this: net::Transmit<'b>) { is::<net::Channel>(this.channel) }
    fn field_bytes<'b>(this: net::Transmit<'b>) { is::<&'b [u8]>(this.bytes) }
    fn traits<'b>() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Auto>() {} has::<net::Transmit<'b>>() }
}
const _: u8 = net::WIRE_VERSION;
mod the_net_wire_error {
    use super::*;
    fn variants(this: net::WireError) {
        match this {
            net::WireError::Version(v0) => { is::<u8>(v0); }
            net::WireError::TooLong => {}
            net::WireError::Malformed => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<net::WireError>() }
}
mod the_view_car_frame {
    use super::*;
    fn field_pose(this: view::CarFrame) { is::<view::Pose>(this.pose) }
    fn field_forward_speed(this: view::CarFrame) { is::<f32>(this.forward_speed) }
    fn field_lean(this: view::CarFrame) { is::<[f32; 2]>(this.lean) }
    fn field_steer(this: view::CarFrame) { is::<f32>(this.steer) }
    fn field_boost(this: view::CarFrame) { is::<f32>(this.boost) }
    fn field_boosting(this: view::CarFrame) { is::<bool>(this.boosting) }
    fn field_supersonic(this: view::CarFrame) { is::<bool>(this.supersonic) }
    fn field_demolished(this: view::CarFrame) { is::<bool>(this.demolished) }
    fn traits() { fn has<X: Clone + Copy + Debug + Default + PartialEq + Serialize + Auto>() {} has::<view::CarFrame>() }
}
mod the_view_car_shape {
    use super::*;
    fn field_team(this: view::CarShape) { is::<Team>(this.team) }
    fn field_hitbox_size(this: view::CarShape) { is::<[f32; 3]>(this.hitbox_size) }
    fn field_hitbox_centre(this: view::CarShape) { is::<[f32; 3]>(this.hitbox_centre) }
    fn field_wheels(this: view::CarShape) { is::<[view::WheelShape; 4]>(this.wheels) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Serialize + DeserializeOwned + Auto>() {} has::<view::CarShape>() }
}
mod the_view_frame {
    use super::*;
    fn field_tick(this: view::Frame) { is::<u32>(this.tick) }
    fn field_phase(this: view::Frame) { is::<Phase>(this.phase) }
    fn field_pause_ticks(this: view::Frame) { is::<u32>(this.pause_ticks) }
    fn field_overtime(this: view::Frame) { is::<bool>(this.overtime) }
    fn field_clock(this: view::Frame) { is::<u32>(this.clock) }
    fn field_score(this: view::Frame) { is::<[u16; 2]>(this.score) }
    fn field_ball(this: view::Frame) { is::<view::Pose>(this.ball) }
    fn blank(cars: usize) { is::<view::Frame>(view::Frame::blank(cars)) }
    fn cars(this: &view::Frame) { is::<&[view::CarFrame]>(view::Frame::cars(this)) }
    fn cars_mut(this: &mut view::Frame) { is::<&mut [view::CarFrame]>(view::Frame::cars_mut(this)) }
    fn pad_is_ready(this: &view::Frame, index: usize) { is::<bool>(view::Frame::pad_is_ready(this, index)) }
    fn set_pad_ready(this: &mut view::Frame, index: usize, ready: bool) { is::<()>(view::Frame::set_pad_ready(this, index, ready)) }
    fn towards(this: &view::Frame, later: &view::Frame, tick: u32) { is::<view::Frame>(view::Frame::towards(this, later, tick)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Serialize + Auto>() {} has::<view::Frame>() }
}
mod the_view_layout {
    use super::*;
    fn new(game: &Game<'_>, roster: &Roster) { is::<view::Layout>(view::Layout::new(game, roster)) }
    fn ball_radius(this: &view::Layout) { is::<f32>(view::Layout::ball_radius(this)) }
    fn pads(this: &view::Layout) { is::<&[view::PadShape]>(view::Layout::pads(this)) }
    fn cars(this: &view::Layout) { is::<&[view::CarShape]>(view::Layout::cars(this)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Auto>() {} has::<view::Layout>() }
}
mod the_view_pad_shape {
    use super::*;
    fn field_position(this: view::PadShape) { is::<[f32; 3]>(this.position) }
    fn field_big(this: view::PadShape) { is::<bool>(this.big) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Serialize + DeserializeOwned + Auto>() {} has::<view::PadShape>() }
}
mod the_view_pose {
    use super::*;
    fn field_position(this: view::Pose) { is::<[f32; 3]>(this.position) }
    fn field_orientation(this: view::Pose) { is::<[f32; 4]>(this.orientation) }
    fn literal(this: view::Pose) -> view::Pose { view::Pose { position: this.position, orientation: this.orientation } }
    fn of_car(car: &Car) { is::<view::Pose>(view::Pose::of_car(car)) }
    fn blend(this: view::Pose, to: view::Pose, share: f32) { is::<view::Pose>(view::Pose::blend(this, to, share)) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Serialize + Default + Auto>() {} has::<view::Pose>() }
}
mod the_view_view {
    use super::*;
    fn new(world: &World) { is::<view::View>(view::View::new(world)) }
    fn step(this: &mut view::View, world: &World) { is::<()>(view::View::step(this, world)) }
    fn correct(this: &mut view::View, world: &World) { is::<()>(view::View::correct(this, world)) }
    fn frame(this: &view::View, fraction: f32) { is::<view::Frame>(view::View::frame(this, fraction)) }
    fn traits() { fn has<X: Clone + Debug + Auto>() {} has::<view::View>() }
}
mod the_view_wheel_shape {
    use super::*;
    fn field_mount(this: view::WheelShape) { is::<[f32; 3]>(this.mount) }
    fn field_rest_length(this: view::WheelShape) { is::<f32>(this.rest_length) }
    fn field_radius(this: view::WheelShape) { is::<f32>(this.radius) }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Serialize + DeserializeOwned + Auto>() {} has::<view::WheelShape>() }
}
