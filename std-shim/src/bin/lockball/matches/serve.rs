//! `lockball serve`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::{ValueEnum, value_parser};
use lockball::Game;
use lockball::net::{Permissions, Server, Session};
use lockball::transport::Transport;

use super::live::{Interrupts, Live};
use super::machine::{Machine, SessionKind};
use super::options::{ListenArgs, MatchArgs, ReserveArgs, ServerArgs, history};
use super::recording::ReportArgs;
use super::series::Series;
use crate::output::log;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    #[command(flatten)]
    game: MatchArgs,
    #[command(flatten)]
    socket: ListenArgs,
    /// Hold the kickoff until this many players have joined
    #[arg(long, value_name = "N", default_value_t = 0)]
    wait_for: u8,
    #[command(flatten)]
    reservations: ReserveArgs,
    /// Play this many matches under the one link, with the same players in the same cars
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(u16::MAX)))]
    matches: u32,
    /// Seconds between two matches
    #[arg(long, value_name = "N", default_value_t = 10, requires = "matches")]
    interval: u16,
    /// The commands that players may give [default: none]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    allow: Vec<Allowed>,
    #[command(flatten)]
    server: ServerArgs,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Allowed {
    /// Pause and resume
    Pause,
    /// Give the match up
    Forfeit,
    /// Put the ball or a car somewhere, for training
    Placing,
}

impl Args {
    fn permissions(&self) -> Permissions {
        self.allow.iter().fold(Permissions::NONE, |all, allowed| {
            all.and(match allowed {
                Allowed::Pause => Permissions::PAUSE,
                Allowed::Forfeit => Permissions::FORFEIT,
                Allowed::Placing => Permissions::CUSTOM,
            })
        })
    }
}

impl Series for Args {
    fn machine(&self, number: u32) -> anyhow::Result<Machine> {
        Ok(Machine::new("server", self.game.seed, self.report.default_recording(number)?))
    }

    fn between_matches(
        &self,
        session: &mut dyn Session<Game<'_>>,
        number: u32,
        waited: Duration,
    ) -> anyhow::Result<()> {
        if waited >= Duration::from_secs(self.interval.into()) {
            session.rematch(self.game.kickoff(session.timeline().game(), number)?)?;
        }
        Ok(())
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let game = args.game.load()?;
    let start = args.game.kickoff(&game, 1)?;
    let (cars, wait_for) = (start.cars().len(), usize::from(args.wait_for));
    ensure!(wait_for <= cars, "--wait-for {wait_for} is more than the {cars} cars");
    let mut machine = args.machine(1)?;
    (2..=args.matches).try_for_each(|number| args.report.check_recording(number))?;
    let (mut transport, link) = args.socket.open(Transport::listen)?;
    if let Some((ip, Err(error))) = args.socket.second_ip().map(|ip| (ip, transport.also_listen(ip))) {
        log(format_args!("warning: cannot also listen on {ip}, so some browsers will not get in: {error}"));
    }
    let mut history = history(&start);
    let settings = args.server.settings(link.key()).wait_for(wait_for).permissions(args.permissions());
    let mut server = Server::new(game, start, settings.matches(args.matches), &mut history)?;
    args.reservations.apply(|car, ticket| {
        ensure!(car < cars, "the cars are numbered from 0 to {}", cars - 1);
        Ok(server.reserve(car, Some(ticket))?)
    })?;
    let interrupts = Interrupts::catch()?;
    machine.start_recording(server.timeline());
    writeln!(io::stdout(), "{link}")?;
    log(
        "Whoever has this link can play: run `lockball join -` or `lockball play -`, and paste it. Ctrl-C stops the match.",
    );
    Live { kind: SessionKind::Server, transport, interrupts, json: args.report.json, machine, series: args }
        .play(&mut server)
}
