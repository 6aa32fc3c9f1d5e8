//! `lockball peer`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{ValueEnum, value_parser};
use lockball::net::{Name, Peer, PeerSettings, Refusal, Session};
use lockball::transport::{Link, Lobby, Role, Seating};
use lockball::{Game, MAX_CARS, PHYSICS_REVISION, Rules, Simulation, World};

use super::live::{Interrupts, Live, POLL_INTERVAL};
use super::machine::{Machine, SessionKind};
use super::options::{DelayArgs, ListenArgs, MatchArgs, ReserveArgs, history};
use super::recording::ReportArgs;
use super::series::Series;
use crate::invitation::{Given, Invitation, Ticket};
use crate::output::log;

/// Everyone was in the lobby a moment ago, so one who takes longer than this is not coming.
const START_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The link that the host printed. `-` reads it from standard input and `env` from LOCKBALL_LINK, which hides it
    /// from this machine's other users. The rules and the cars are the host's
    #[arg(conflicts_with_all = ["players", "spectators", "seconds", "team_size", "presets", "rules_file", "rule_changes", "host", "reserve"])]
    link: Option<Given<Link>>,
    /// Watch the linked match, and take no car
    #[arg(long, requires = "link")]
    spectate: bool,
    /// The ticket for which the host has reserved a car. `-` reads it from standard input, after the link
    /// [default: LOCKBALL_TICKET]
    #[arg(long, value_name = "HEX", requires = "link", conflicts_with = "spectate")]
    ticket: Option<Given<Ticket>>,
    /// What the player is called
    #[arg(long, conflicts_with = "spectate")]
    name: Option<Name>,
    #[command(flatten)]
    reservations: ReserveArgs,
    /// Peers that play, the host among them. Bots drive the other cars
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=MAX_CARS as i64))]
    players: u8,
    /// Peers that watch
    #[arg(long, value_name = "N", default_value_t = 0)]
    spectators: u8,
    /// What this peer does about inputs that have not come. Peers need not agree
    #[arg(long, value_enum, ignore_case = true, default_value_t = Mode::Rollback)]
    mode: Mode,
    #[command(flatten)]
    delay: DelayArgs,
    #[command(flatten)]
    game: MatchArgs,
    #[command(flatten)]
    socket: ListenArgs,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Wait for them
    Lockstep,
    /// Guess, and rewind when the guess was wrong
    Rollback,
}

/// What the host sends: its physics revision, its arena's fingerprint, its rules and the starting world.
type Setup<'a> = (u16, u64, &'a [u8], &'a [u8]);

impl Series for Args {
    fn machine(&self, number: u32) -> anyhow::Result<Machine> {
        Ok(Machine::new("peer", self.game.seed, self.report.default_recording(number)?))
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let local = if args.link.is_some() { args.game.load_for_joining() } else { args.game.load() }?;
    let mut machine = args.machine(1)?;
    let role = if args.spectate { Role::Spectator } else { Role::Player };
    let invitation = Invitation::read_optional(args.link.as_ref(), args.ticket.as_ref())?;
    let (Seating { transport, index, players, spectators, setup, .. }, interrupts) = match &invitation {
        None => host(args, &local)?,
        Some(Invitation { link, ticket }) => {
            join(args, link, *ticket, role).with_context(|| format!("cannot join {}", link.authority()))?
        }
    };
    let (game, start) = read_setup(&setup, &local).context("cannot play the host's match")?;
    let settings = match args.mode {
        Mode::Lockstep => PeerSettings::lockstep(players),
        Mode::Rollback => PeerSettings::rollback(players),
    };
    let settings =
        args.delay.apply(settings).spectators(spectators).start_timeout(START_TIMEOUT).names(args.name.as_slice());
    let mut history = history(&start);
    let mut peer = Peer::new(game, start, index, settings, &mut history)?;
    machine.name = format!("peer-{index}");
    machine.start_recording(peer.timeline());
    Live { kind: SessionKind::Peer, transport, interrupts, json: args.report.json, machine, series: args }
        .play(&mut peer)
}

/// Ctrl-C is caught in a lobby too, so that the connection is closed and the others learn of it at once.
fn wait(interrupts: &Interrupts) -> anyhow::Result<()> {
    std::thread::sleep(POLL_INTERVAL);
    ensure!(interrupts.count() == 0, "interrupted in the lobby");
    Ok(())
}

fn join(args: &Args, link: &Link, ticket: Option<[u8; 16]>, role: Role) -> anyhow::Result<(Seating, Interrupts)> {
    let mut applicant = match ticket.filter(|_| !args.spectate) {
        Some(ticket) => Lobby::claim(link, ticket, args.socket.listen)?,
        None => Lobby::apply(link, role, args.socket.listen)?,
    };
    let interrupts = Interrupts::catch()?;
    log("Waiting for the host to start the match.");
    while !applicant.poll()? {
        wait(&interrupts)?;
    }
    Ok((applicant.start()?, interrupts))
}

fn host(args: &Args, game: &Game<'_>) -> anyhow::Result<(Seating, Interrupts)> {
    let start = args.game.kickoff(game, 1)?;
    let (cars, players, spectators) = (start.cars().len(), usize::from(args.players), usize::from(args.spectators));
    ensure!(players <= cars, "--players {players} is more than the {cars} cars");
    ensure!(players + spectators <= MAX_CARS, "--players and --spectators add up to more than {MAX_CARS} peers");
    let (mut lobby, link) = args.socket.open(|address| Lobby::open(address, players, spectators))?;
    args.reservations.apply(|car, ticket| Ok(lobby.reserve(car, ticket)?))?;
    let interrupts = Interrupts::catch()?;
    writeln!(io::stdout(), "{link}")?;
    let mut announced = 0;
    while let awaited @ 1.. = lobby.poll() {
        if std::mem::replace(&mut announced, awaited) != awaited {
            log(format_args!("Waiting for {awaited} more to run `lockball peer -` and paste the link."));
        }
        wait(&interrupts)?;
    }
    let (rules, world) = (game.rules().encode(), start.snapshot());
    let setup: Setup = (PHYSICS_REVISION, game.arena_fingerprint(), rules.as_ref(), world.as_ref());
    Ok((lobby.start(&postcard::to_allocvec(&setup)?)?, interrupts))
}

fn read_setup<'a>(bytes: &[u8], local: &Game<'a>) -> anyhow::Result<(Game<'a>, World)> {
    let (theirs, arena, rules, world): Setup = postcard::from_bytes(bytes)?;
    ensure!(theirs == PHYSICS_REVISION, Refusal::PhysicsRevision { theirs });
    ensure!(arena == local.arena_fingerprint(), Refusal::Arena);
    let game = Game::new(Rules::decode(rules)?, local.arena())?;
    let start = game.restore(world)?;
    Ok((game, start))
}
