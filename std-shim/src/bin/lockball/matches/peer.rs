//! `lockball peer`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{ValueEnum, value_parser};
use lockball::net::{Name, Notice, Peer, PeerSettings, Refusal, Session};
use lockball::transport::{Link, Lobby, Role, Seating, Transport};
use lockball::{Game, MAX_CARS, PHYSICS_REVISION, Rules, Simulation, World};

use super::listening::{ListenArgs, wait_until_online};
use super::live::{Interrupts, Live, POLL_INTERVAL, log_warnings};
use super::machine::{Machine, SessionKind};
use super::options::{DelayArgs, MatchArgs, ReserveArgs, history};
use super::recording::ReportArgs;
use super::series::Series;
use crate::invitation::{Given, Invitation, Ticket};
use crate::output::log;

/// Everyone was in the lobby a moment ago, so one who takes longer than this is not coming.
const START_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The link of the host or, after the start, of any peer. `-` reads it from standard input and `env` from
    /// LOCKBALL_LINK, which hides it from this machine's other users. The rules and the cars are the host's
    #[arg(conflicts_with_all = ["players", "spectators", "wait_for", "seconds", "team_size", "presets", "rules_file", "rule_changes", "host", "relay", "reserve"])]
    link: Option<Given<Link>>,
    /// Watch the linked match, and take no car
    #[arg(long, requires = "link")]
    spectate: bool,
    /// The ticket for which the host has reserved a car, or that of an earlier `peer`, to get the same seat back. `-`
    /// reads it from standard input, after the link [default: LOCKBALL_TICKET]
    #[arg(long, value_name = "HEX", requires = "link")]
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
    /// Start once this many players are there, the host among them. The others can come later [default: wait for all]
    #[arg(long, value_name = "N")]
    wait_for: Option<u8>,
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

/// A peer that has its seat.
struct Seated<'a> {
    args: &'a Args,
    /// The link that it printed, if it opened the lobby.
    own_link: Option<Link>,
}

impl Args {
    fn machine(&self, number: u32) -> anyhow::Result<Machine> {
        Ok(Machine::new("peer", self.game.seed, self.report.default_recording(number)?))
    }
}

impl Series for Seated<'_> {
    fn machine(&self, number: u32) -> anyhow::Result<Machine> {
        self.args.machine(number)
    }

    /// Any other peer may be the one that is still there when this one has to come back.
    fn introduce(&self, transport: &Transport, notice: Notice) {
        let (address, words) = match notice {
            Notice::Joined { address, .. } => (address, format!("A way back is the link of peer {address}")),
            Notice::Host { address } => (address, "The new host's link, for `lockball peer -`".to_owned()),
            _ => return,
        };
        if let Some(link) = self.own_link.clone().filter(|_| address == 0).or_else(|| transport.link_to(address)) {
            log(format_args!("{words}: {link}"));
        }
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let local = if args.link.is_some() { args.game.load_for_joining() } else { args.game.load() }?;
    let mut machine = args.machine(1)?;
    let (seating, interrupts, own_link) = match Invitation::read_optional(args.link.as_ref(), args.ticket.as_ref())? {
        None => host(args, &local).map(|(seating, interrupts, link)| (seating, interrupts, Some(link)))?,
        Some(invitation) => {
            let failure = || format!("cannot join {}", invitation.link.authority());
            let (seating, interrupts) = join(args, &invitation, &local).with_context(failure)?;
            (seating, interrupts, None)
        }
    };
    let Seating { transport, index, players, spectators, setup, late, .. } = seating;
    let (game, start) = read_setup(&setup, &local)?;
    let settings = match args.mode {
        Mode::Lockstep => PeerSettings::lockstep(players),
        Mode::Rollback => PeerSettings::rollback(players),
    };
    let settings = args.delay.apply(settings).spectators(spectators).late(&late).names(args.name.as_slice());
    // For a spectator the same time limits how long it tries to get back.
    let settings = if index < players { settings.start_timeout(START_TIMEOUT) } else { settings };
    let mut history = history(&start);
    let mut peer = Peer::new(game, start, index, settings, &mut history)?;
    machine.name = format!("peer-{index}");
    machine.start_recording(peer.timeline());
    let series = &Seated { args, own_link };
    Live { kind: SessionKind::Peer, transport, interrupts, json: args.report.json, machine, series }.play(&mut peer)
}

/// Ctrl-C is caught in a lobby too, so that the connection is closed and the others learn of it at once.
fn wait(interrupts: &Interrupts) -> anyhow::Result<()> {
    std::thread::sleep(POLL_INTERVAL);
    ensure!(interrupts.count() == 0, "interrupted in the lobby");
    Ok(())
}

fn join(args: &Args, invitation: &Invitation, local: &Game<'_>) -> anyhow::Result<(Seating, Interrupts)> {
    read_setup(&Lobby::preview(&invitation.link)?, local).context("cannot play the host's match")?;
    let role = if args.spectate { Role::Spectator } else { Role::Player };
    let mut applicant = Lobby::claim_as(&invitation.link, role, invitation.ticket_or_new()?, args.socket.listen)?;
    let interrupts = Interrupts::catch()?;
    log("Waiting for the host to start the match, or to let this peer in.");
    loop {
        match applicant.poll() {
            Ok(true) => return Ok((applicant.start()?, interrupts)),
            Ok(false) => wait(&interrupts)?,
            Err(error) if error.get_ref().and_then(|cause| cause.downcast_ref()) == Some(&Refusal::Full) => {
                let ticket =
                    if invitation.ticket.is_some() { "no seat is this ticket's" } else { "to come back, add --ticket" };
                bail!("{error}; {ticket}");
            }
            Err(error) => return Err(error.into()),
        }
    }
}

fn host(args: &Args, game: &Game<'_>) -> anyhow::Result<(Seating, Interrupts, Link)> {
    let start = args.game.kickoff(game, 1)?;
    let (cars, players, spectators) = (start.cars().len(), usize::from(args.players), usize::from(args.spectators));
    ensure!(players <= cars, "--players {players} is more than the {cars} cars");
    ensure!(players + spectators <= MAX_CARS, "--players and --spectators add up to more than {MAX_CARS} peers");
    let (mut lobby, link) = args.socket.explain(Lobby::open_on(&args.socket.binding()?, players, spectators))?;
    args.reservations.apply(|car, ticket| Ok(lobby.reserve(car, ticket)?))?;
    if let Some(least) = args.wait_for {
        lobby.wait_for(least.into()).with_context(|| format!("--wait-for {least}"))?;
    }
    let (rules, world) = (game.rules().encode(), start.snapshot());
    let setup: Setup = (PHYSICS_REVISION, game.arena_fingerprint(), rules.as_ref(), world.as_ref());
    let setup = postcard::to_allocvec(&setup)?;
    lobby.announce(&setup)?;
    wait_until_online(lobby.transport())?;
    let interrupts = Interrupts::catch()?;
    writeln!(io::stdout(), "{link}")?;
    let mut announced = 0;
    while let awaited @ 1.. = lobby.poll() {
        if std::mem::replace(&mut announced, awaited) != awaited {
            log(format_args!("Waiting for {awaited} more to run `lockball peer -` and paste the link."));
        }
        log_warnings(lobby.transport());
        wait(&interrupts)?;
    }
    let seating = lobby.start(&setup)?;
    let how = "run `lockball peer - --ticket -`, and paste another peer's link and this ticket";
    log(format_args!("To come back later, {how}: {}", hex::encode(seating.ticket)));
    Ok((seating, interrupts, link))
}

fn read_setup<'a>(bytes: &[u8], local: &Game<'a>) -> anyhow::Result<(Game<'a>, World)> {
    let (theirs, arena, rules, world): Setup = postcard::from_bytes(bytes)?;
    ensure!(theirs == PHYSICS_REVISION, Refusal::PhysicsRevision { theirs });
    ensure!(arena == local.arena_fingerprint(), "{}; give the same --arena as the host", Refusal::Arena);
    let game = Game::new(Rules::decode(rules)?, local.arena())?;
    let start = game.restore(world)?;
    Ok((game, start))
}
