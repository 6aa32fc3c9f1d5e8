// Made once from release 1's rustdoc: a use of every public item, field, variant and trait, with its types.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::io::Seek;
use std::io::Write;
use std::net::SocketAddr;
use std::panic::RefUnwindSafe;
use std::panic::UnwindSafe;
use std::path::Path;
use std::str::FromStr;

use lockball::*;

const fn is<T>(value: T) { std::mem::forget(value) }
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

mod the_core {
    use lockball::{
        Arena, ArenaError, Ball, BallState, Bot, Car, CarState, EncodedRules, Event, EventKind, Events, EventsIter,
        Field, FieldDifference, Game, Input, MAX_CARS, PHYSICS_REVISION, Pad, PadSize, Phase, Plane, Preset, PresetId,
        Roster, RosterFull, RuleError, Rules, Seat, Setting, SettingRange, SettingValue, Snapshot, SnapshotError, Spot,
        StateError, TICK_RATE, Team, Wheel, World, conformance, math, net, view
    };
}
mod the_game_setup {
    use super::*;
    fn new(rules: Rules, baked_arena: Option<Vec<u8>>) { is::<Result<GameSetup, SetupError>>(GameSetup::new(rules, baked_arena)) }
    fn game(this: &GameSetup) { is::<Game<'_>>(GameSetup::game(this)) }
    fn traits() { fn has<X: Clone + Debug + Default + Auto>() {} has::<GameSetup>() }
}
mod the_setup_error {
    use super::*;
    fn variants(this: SetupError) {
        match this {
            SetupError::Rules(v0) => { is::<RuleError>(v0); }
            SetupError::Arena(v0) => { is::<ArenaError>(v0); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Debug + Display + std::error::Error + Auto>() {} has::<SetupError>() }
}
mod the_arena_bake_error {
    use super::*;
    fn variants(this: arena::BakeError) {
        match this {
            arena::BakeError::OutOfRange(v0) => { is::<math::Vec3>(v0); }
            arena::BakeError::TooManyTriangles(v0) => { is::<usize>(v0); }
            arena::BakeError::GridTooLarge => {}
            arena::BakeError::Empty => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<arena::BakeError>() }
}
mod the_arena_load_error {
    use super::*;
    fn traits() { fn has<X: Send + Sync + Unpin + Debug + Display + std::error::Error>() {} has::<arena::LoadError>() }
}
const _: u64 = arena::MAX_FILE_BYTES;
mod the_arena_mesh {
    use super::*;
    fn field_pieces(this: arena::Mesh) { is::<Vec<Vec<[math::Vec3; 3]>>>(this.pieces) }
    fn field_planes(this: arena::Mesh) { is::<Vec<Plane>>(this.planes) }
    fn literal(this: arena::Mesh) -> arena::Mesh { arena::Mesh { pieces: this.pieces, planes: this.planes } }
    fn traits() { fn has<X: Clone + Debug + Default + PartialEq + Eq + Auto>() {} has::<arena::Mesh>() }
}
mod the_arena_mesh_error {
    use super::*;
    fn variants(this: arena::MeshError) {
        match this {
            arena::MeshError::WrongLength { expected, actual } => { is::<u64>(expected); is::<u64>(actual); }
            arena::MeshError::NoSuchVertex { index, vertices } => { is::<u32>(index); is::<usize>(vertices); }
            arena::MeshError::OutOfRange(v0) => { is::<[f64; 3]>(v0); }
            arena::MeshError::Statement { line, cause } => { is::<usize>(line); is::<&'static str>(cause); }
            arena::MeshError::NoFaces => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Display + std::error::Error + Auto>() {} has::<arena::MeshError>() }
}
fn call_arena_bake(mesh: &arena::Mesh) { is::<Result<Vec<u8>, arena::BakeError>>(arena::bake(mesh)) }
fn call_arena_decode_cmf(bytes: &[u8]) { is::<Result<Vec<[math::Vec3; 3]>, arena::MeshError>>(arena::decode_cmf(bytes)) }
fn call_arena_decode_obj(bytes: &[u8]) { is::<Result<Vec<Vec<[math::Vec3; 3]>>, arena::MeshError>>(arena::decode_obj(bytes)) }
fn call_arena_encode_obj(triangles: &[[math::Vec3; 3]]) { is::<String>(arena::encode_obj(triangles)) }
fn call_arena_load(path: &Path) { is::<Result<Vec<u8>, arena::LoadError>>(arena::load(path)) }
fn call_arena_surface(arena: Arena<'_>) { is::<Vec<[math::Vec3; 3]>>(arena::surface(arena)) }
fn call_files_read(path: &Path, max_bytes: u64) { is::<std::io::Result<Vec<u8>>>(files::read(path, max_bytes)) }
fn call_files_write(path: &Path, bytes: &[u8]) { is::<std::io::Result<()>>(files::write(path, bytes)) }
mod the_replay_cause {
    use super::*;
    fn variants(this: replay::Cause) {
        match this {
            replay::Cause::Rules => {}
            replay::Cause::Start => {}
            replay::Cause::Inputs => {}
            replay::Cause::State => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + Auto>() {} has::<replay::Cause>() }
}
mod the_replay_diagnosis {
    use super::*;
    fn field_machines(this: replay::Diagnosis) { is::<[String; 2]>(this.machines) }
    fn field_losses(this: replay::Diagnosis) { is::<[Vec<replay::Loss>; 2]>(this.losses) }
    fn field_setup(this: replay::Diagnosis) { is::<Vec<replay::Difference>>(this.setup) }
    fn field_agreed_ticks(this: replay::Diagnosis) { is::<u64>(this.agreed_ticks) }
    fn field_parting(this: replay::Diagnosis) { is::<Option<replay::Parting>>(this.parting) }
    fn field_divergence(this: replay::Diagnosis) { is::<Option<replay::Divergence>>(this.divergence) }
    fn is_agreed(this: &replay::Diagnosis) { is::<bool>(replay::Diagnosis::is_agreed(this)) }
    fn reproduction(this: &replay::Diagnosis) { is::<Option<&[u8]>>(replay::Diagnosis::reproduction(this)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + Display + Auto>() {} has::<replay::Diagnosis>() }
}
mod the_replay_difference {
    use super::*;
    fn field_name(this: replay::Difference) { is::<String>(this.name) }
    fn field_values(this: replay::Difference) { is::<[String; 2]>(this.values) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + Display + Auto>() {} has::<replay::Difference>() }
}
mod the_replay_divergence {
    use super::*;
    fn field_tick(this: replay::Divergence) { is::<u32>(this.tick) }
    fn field_fields(this: replay::Divergence) { is::<Vec<replay::Difference>>(this.fields) }
    fn field_fields_tick(this: replay::Divergence) { is::<u32>(this.fields_tick) }
    fn field_resimulation_agrees(this: replay::Divergence) { is::<[Option<bool>; 2]>(this.resimulation_agrees) }
    fn field_obstacle(this: replay::Divergence) { is::<Option<String>>(this.obstacle) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + Auto>() {} has::<replay::Divergence>() }
}
const _: u16 = replay::FORMAT_VERSION;
mod the_replay_labels {
    use super::*;
    fn const_max_bytes() { is::<usize>(replay::Labels::MAX_BYTES) }
    fn new() { is::<replay::Labels>(replay::Labels::new()) }
    fn title(this: replay::Labels, title: impl Into<String>) { is::<replay::Labels>(replay::Labels::title(this, title)) }
    fn machine(this: replay::Labels, machine: impl Into<String>) { is::<replay::Labels>(replay::Labels::machine(this, machine)) }
    fn names(this: replay::Labels, names: impl IntoIterator<Item = impl Into<String>>) { is::<replay::Labels>(replay::Labels::names(this, names)) }
    fn traits() { fn has<X: Clone + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<replay::Labels>() }
}
mod the_replay_loss {
    use super::*;
    fn variants(this: replay::Loss) {
        match this {
            replay::Loss::Unfinished { offset } => { is::<u64>(offset); }
            replay::Loss::Damaged { offset, bytes } => { is::<u64>(offset); is::<u64>(bytes); }
            replay::Loss::Miscounted { written, found } => { is::<u32>(written); is::<u32>(found); }
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + Display + Auto>() {} has::<replay::Loss>() }
}
mod the_replay_mismatch {
    use super::*;
    fn field_tick(this: replay::Mismatch) { is::<u32>(this.tick) }
    fn field_kind(this: replay::Mismatch) { is::<replay::MismatchKind>(this.kind) }
    fn field_fields(this: replay::Mismatch) { is::<Vec<replay::Difference>>(this.fields) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + Auto>() {} has::<replay::Mismatch>() }
}
mod the_replay_mismatch_kind {
    use super::*;
    fn variants(this: replay::MismatchKind) {
        match this {
            replay::MismatchKind::Hash => {}
            replay::MismatchKind::Events => {}
            replay::MismatchKind::Snapshot => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + Auto>() {} has::<replay::MismatchKind>() }
}
mod the_replay_parting {
    use super::*;
    fn field_tick(this: replay::Parting) { is::<u32>(this.tick) }
    fn field_cause(this: replay::Parting) { is::<replay::Cause>(this.cause) }
    fn field_inputs(this: replay::Parting) { is::<Vec<replay::Difference>>(this.inputs) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Serialize + Auto>() {} has::<replay::Parting>() }
}
mod the_replay_recorder {
    use super::*;
    fn create(path: impl AsRef<Path>, game: &Game<'_>, start: &World, labels: &replay::Labels) { is::<std::io::Result<replay::Recorder<File>>>(<replay::Recorder<File>>::create(path, game, start, labels)) }
    fn new<W: Write>(out: W, game: &Game<'_>, start: &World, labels: &replay::Labels) { is::<std::io::Result<replay::Recorder<W>>>(<replay::Recorder<W>>::new(out, game, start, labels)) }
    fn with_every_pose<W: Write>(this: replay::Recorder<W>) { is::<replay::Recorder<W>>(<replay::Recorder<W>>::with_every_pose(this)) }
    fn record<W: Write>(this: &mut replay::Recorder<W>, inputs: &[Input], world: &World, events: &Events) { is::<std::io::Result<()>>(<replay::Recorder<W>>::record(this, inputs, world, events)) }
    fn restart<W: Write>(this: &mut replay::Recorder<W>, world: &World) { is::<std::io::Result<()>>(<replay::Recorder<W>>::restart(this, world)) }
    fn record_desync<W: Write>(this: &mut replay::Recorder<W>, tick: u32, ours: Option<&World>) { is::<std::io::Result<()>>(<replay::Recorder<W>>::record_desync(this, tick, ours)) }
    fn finish<W: Write>(this: replay::Recorder<W>) { is::<std::io::Result<W>>(<replay::Recorder<W>>::finish(this)) }
    fn traits() { fn has<X: Auto>() {} has::<replay::Recorder<File>>() }
}
mod the_replay_replay {
    use super::*;
    fn page<R: Read + Seek>(this: &mut replay::Replay<R>, arena: Arena<'_>) { is::<Result<String, replay::ReplayError>>(<replay::Replay<R>>::page(this, arena)) }
    fn open(path: impl AsRef<Path>) { is::<Result<replay::Replay, replay::ReplayError>>(replay::Replay::open(path)) }
    fn new<R: Read + Seek>(source: R) { is::<Result<replay::Replay<R>, replay::ReplayError>>(<replay::Replay<R>>::new(source)) }
    fn losses<R: Read + Seek>(this: &replay::Replay<R>) { is::<&[replay::Loss]>(<replay::Replay<R>>::losses(this)) }
    fn title<R: Read + Seek>(this: &replay::Replay<R>) { is::<&str>(<replay::Replay<R>>::title(this)) }
    fn machine<R: Read + Seek>(this: &replay::Replay<R>) { is::<&str>(<replay::Replay<R>>::machine(this)) }
    fn names<R: Read + Seek>(this: &replay::Replay<R>) { is::<&[String]>(<replay::Replay<R>>::names(this)) }
    fn layout<R: Read + Seek>(this: &replay::Replay<R>) { is::<&view::Layout>(<replay::Replay<R>>::layout(this)) }
    fn physics_revision<R: Read + Seek>(this: &replay::Replay<R>) { is::<u16>(<replay::Replay<R>>::physics_revision(this)) }
    fn arena_fingerprint<R: Read + Seek>(this: &replay::Replay<R>) { is::<Option<u64>>(<replay::Replay<R>>::arena_fingerprint(this)) }
    fn first_tick<R: Read + Seek>(this: &replay::Replay<R>) { is::<u32>(<replay::Replay<R>>::first_tick(this)) }
    fn last_tick<R: Read + Seek>(this: &replay::Replay<R>) { is::<u32>(<replay::Replay<R>>::last_tick(this)) }
    fn last_hash<R: Read + Seek>(this: &mut replay::Replay<R>) { is::<Result<u64, replay::ReplayError>>(<replay::Replay<R>>::last_hash(this)) }
    fn ticks<R: Read + Seek>(this: &replay::Replay<R>) { fn is(_: impl Iterator<Item = u32>) {} is(<replay::Replay<R>>::ticks(this)) }
    fn desyncs<R: Read + Seek>(this: &replay::Replay<R>) { fn is(_: impl Iterator<Item = u32>) {} is(<replay::Replay<R>>::desyncs(this)) }
    fn step_at<R: Read + Seek>(this: &mut replay::Replay<R>, tick: u32) { is::<Result<replay::Step, replay::ReplayError>>(<replay::Replay<R>>::step_at(this, tick)) }
    fn frame_at<R: Read + Seek>(this: &mut replay::Replay<R>, tick: u32) { is::<Result<view::Frame, replay::ReplayError>>(<replay::Replay<R>>::frame_at(this, tick)) }
    fn rules<R: Read + Seek>(this: &replay::Replay<R>) { is::<Result<Rules, replay::ReplayError>>(<replay::Replay<R>>::rules(this)) }
    fn game<'a, R: Read + Seek>(this: &replay::Replay<R>, arena: Arena<'a>) { is::<Result<Game<'a>, replay::ReplayError>>(<replay::Replay<R>>::game(this, arena)) }
    fn seek<R: Read + Seek>(this: &mut replay::Replay<R>, game: &Game<'_>, tick: u32) { is::<Result<World, replay::ReplayError>>(<replay::Replay<R>>::seek(this, game, tick)) }
    fn verify<R: Read + Seek>(this: &mut replay::Replay<R>, arena: Arena<'_>) { is::<Result<replay::Verification, replay::ReplayError>>(<replay::Replay<R>>::verify(this, arena)) }
    fn traits() { fn has<X: Auto>() {} has::<replay::Replay>() }
}
mod the_replay_replay_error {
    use super::*;
    fn variants(this: replay::ReplayError) {
        match this {
            replay::ReplayError::Io(v0) => { is::<std::io::Error>(v0); }
            replay::ReplayError::NotAReplay => {}
            replay::ReplayError::Version(v0) => { is::<u16>(v0); }
            replay::ReplayError::Unusable(v0) => { is::<replay::Loss>(v0); }
            replay::ReplayError::Malformed(v0) => { is::<u64>(v0); }
            replay::ReplayError::Revision(v0) => { is::<u16>(v0); }
            replay::ReplayError::Arena { recorded } => { is::<Option<u64>>(recorded); }
            replay::ReplayError::NoSuchTick(v0) => { is::<u32>(v0); }
            replay::ReplayError::Diverged(v0) => { is::<u32>(v0); }
            replay::ReplayError::NoOverlap => {}
            _ => {}
        }
    }
    fn traits() { fn has<X: Send + Sync + Unpin + Debug + Display + std::error::Error + From<std::io::Error>>() {} has::<replay::ReplayError>() }
}
mod the_replay_step {
    use super::*;
    fn field_hash(this: replay::Step) { is::<u64>(this.hash) }
    fn field_inputs(this: replay::Step) { is::<Vec<Input>>(this.inputs) }
    fn field_events(this: replay::Step) { is::<Vec<Event>>(this.events) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Auto>() {} has::<replay::Step>() }
}
mod the_replay_verification {
    use super::*;
    fn field_agreed_ticks(this: replay::Verification) { is::<u64>(this.agreed_ticks) }
    fn field_restarts(this: replay::Verification) { is::<u64>(this.restarts) }
    fn field_mismatch(this: replay::Verification) { is::<Option<replay::Mismatch>>(this.mismatch) }
    fn field_losses(this: replay::Verification) { is::<Vec<replay::Loss>>(this.losses) }
    fn is_sound(this: &replay::Verification) { is::<bool>(replay::Verification::is_sound(this)) }
    fn traits() { fn has<X: Display + Clone + Debug + Default + PartialEq + Eq + Serialize + Auto>() {} has::<replay::Verification>() }
}
fn call_replay_diagnose<R: Read + Seek>(first: &mut replay::Replay<R>, second: &mut replay::Replay<R>, arena: Arena<'_>) { is::<Result<replay::Diagnosis, replay::ReplayError>>(replay::diagnose(first, second, arena)) }
mod the_rules_file_error {
    use super::*;
    fn line(this: &rules_file::Error) { is::<Option<usize>>(rules_file::Error::line(this)) }
    fn traits() { fn has<X: Clone + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<rules_file::Error>() }
}
const _: u64 = rules_file::MAX_FILE_BYTES;
fn call_rules_file_apply(rules: &mut Rules, change: &str) { is::<Result<(), rules_file::Error>>(rules_file::apply(rules, change)) }
fn call_rules_file_find_preset(rules: &Rules, name: &str) { is::<Result<PresetId, rules_file::Error>>(rules_file::find_preset(rules, name)) }
fn call_rules_file_parse(bytes: &[u8]) { is::<Result<Rules, rules_file::Error>>(rules_file::parse(bytes)) }
fn call_rules_file_to_toml(rules: &Rules) { is::<String>(rules_file::to_toml(rules)) }
mod the_scenario_frame {
    use super::*;
    fn traits<'a>() { fn has<X: Clone + Copy + Debug + Auto>() {} has::<scenario::Frame<'a>>() }
    fn traits1() { fn has<X: Display>() {} has::<scenario::Frame<'_>>() }
}
const _: usize = scenario::MAX_LINE_BYTES;
mod the_scenario_playback {
    use super::*;
    fn step(this: &mut scenario::Playback<'_>) { is::<Option<Events>>(<scenario::Playback<'_>>::step(this)) }
    fn is_over(this: &scenario::Playback<'_>) { is::<bool>(<scenario::Playback<'_>>::is_over(this)) }
    fn world(this: &scenario::Playback<'_>) { is::<&World>(<scenario::Playback<'_>>::world(this)) }
    fn inputs(this: &scenario::Playback<'_>) { is::<&[Input]>(<scenario::Playback<'_>>::inputs(this)) }
    fn frame(this: &scenario::Playback<'_>) { is::<scenario::Frame<'_>>(<scenario::Playback<'_>>::frame(this)) }
    fn traits<'a>() { fn has<X: Clone + Auto>() {} has::<scenario::Playback<'a>>() }
}
mod the_scenario_reader {
    use super::*;
    fn new<'a>(source: impl Read + 'a, game: &'a Game<'a>) { is::<scenario::Reader<'a>>(<scenario::Reader<'a>>::new(source, game)) }
    fn traits<'a>() { fn has<X: Unpin>() {} has::<scenario::Reader<'a>>() }
    fn traits1() { fn has<X: Iterator<Item = Result<scenario::Scenario, scenario::ScenarioError>>>() {} has::<scenario::Reader<'_>>() }
}
mod the_scenario_scenario {
    use super::*;
    fn name(this: &scenario::Scenario) { is::<&str>(scenario::Scenario::name(this)) }
    fn ticks(this: &scenario::Scenario) { is::<u32>(scenario::Scenario::ticks(this)) }
    fn play<'a>(this: &'a scenario::Scenario, game: &'a Game<'a>) { is::<scenario::Playback<'a>>(scenario::Scenario::play(this, game)) }
    fn traits() { fn has<X: Clone + Debug + Auto>() {} has::<scenario::Scenario>() }
}
mod the_scenario_scenario_error {
    use super::*;
    fn line(this: &scenario::ScenarioError) { is::<u64>(scenario::ScenarioError::line(this)) }
    fn field(this: &scenario::ScenarioError) { is::<Option<&str>>(scenario::ScenarioError::field(this)) }
    fn traits() { fn has<X: Clone + Debug + Display + std::error::Error + Auto>() {} has::<scenario::ScenarioError>() }
}
#[cfg(feature = "transport")]
mod the_transport_link {
    use super::*;
    fn with_host(this: transport::Link, host: &str) { is::<Result<transport::Link, transport::LinkError>>(transport::Link::with_host(this, host)) }
    fn key(this: &transport::Link) { is::<[u8; 16]>(transport::Link::key(this)) }
    fn authority(this: &transport::Link) { is::<String>(transport::Link::authority(this)) }
    fn traits() { fn has<X: Clone + PartialEq + Eq + Serialize + DeserializeOwned + Display + Debug + FromStr<Err = transport::LinkError> + Auto>() {} has::<transport::Link>() }
}
#[cfg(feature = "transport")]
mod the_transport_link_error {
    use super::*;
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error + Auto>() {} has::<transport::LinkError>() }
}
#[cfg(feature = "transport")]
mod the_transport_lobby {
    use super::*;
    fn open(address: SocketAddr, players: usize, spectators: usize) { is::<std::io::Result<(transport::Lobby, transport::Link)>>(transport::Lobby::open(address, players, spectators)) }
    fn poll(this: &mut transport::Lobby) { is::<usize>(transport::Lobby::poll(this)) }
    fn start(this: transport::Lobby, setup: &[u8]) { is::<std::io::Result<transport::Seating>>(transport::Lobby::start(this, setup)) }
    fn join(link: &transport::Link, role: transport::Role, address: Option<SocketAddr>) { is::<std::io::Result<transport::Seating>>(transport::Lobby::join(link, role, address)) }
    fn traits() { fn has<X: Send + Sync + Unpin>() {} has::<transport::Lobby>() }
}
#[cfg(feature = "transport")]
mod the_transport_role {
    use super::*;
    fn variants(this: transport::Role) {
        match this {
            transport::Role::Player => {}
            transport::Role::Spectator => {}
        }
    }
    fn traits() { fn has<X: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Auto>() {} has::<transport::Role>() }
}
#[cfg(feature = "transport")]
mod the_transport_seating {
    use super::*;
    fn field_transport(this: transport::Seating) { is::<transport::Transport>(this.transport) }
    fn field_index(this: transport::Seating) { is::<usize>(this.index) }
    fn field_players(this: transport::Seating) { is::<usize>(this.players) }
    fn field_spectators(this: transport::Seating) { is::<usize>(this.spectators) }
    fn field_setup(this: transport::Seating) { is::<Vec<u8>>(this.setup) }
    fn traits() { fn has<X: Send + Sync + Unpin>() {} has::<transport::Seating>() }
}
#[cfg(feature = "transport")]
mod the_transport_transport {
    use super::*;
    fn listen(address: SocketAddr) { is::<std::io::Result<(transport::Transport, transport::Link)>>(transport::Transport::listen(address)) }
    fn connect(link: &transport::Link) { is::<std::io::Result<transport::Transport>>(transport::Transport::connect(link)) }
    fn run_frame<S: net::Session + ?Sized>(this: &mut transport::Transport, session: &mut S, on_notice: impl FnMut(&mut S, net::Notice)) { is::<()>(transport::Transport::run_frame(this, session, on_notice)) }
    fn receive(this: &mut transport::Transport) { is::<Vec<(u32, Vec<u8>)>>(transport::Transport::receive(this)) }
    fn send(this: &mut transport::Transport, to: u32, channel: net::Channel, bytes: &[u8]) { is::<()>(transport::Transport::send(this, to, channel, bytes)) }
    fn refused_connections(this: &transport::Transport) { is::<u64>(transport::Transport::refused_connections(this)) }
    fn traits() { fn has<X: Send + Sync + Unpin>() {} has::<transport::Transport>() }
}
#[cfg(feature = "transport")]
fn call_transport_random_secret() { is::<std::io::Result<[u8; 16]>>(transport::random_secret()) }
