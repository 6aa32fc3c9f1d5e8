//! `lockball serve`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use lockball::Game;
use lockball::net::{Server, ServerSettings, Session};
use lockball::transport::Transport;

use super::listening::{CertificateArgs, ListenArgs, wait_until_online};
use super::live::{Interrupts, Live};
use super::machine::{Machine, SessionKind};
use super::options::{AllowArgs, MatchArgs, ReserveArgs, ServerArgs, history};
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
    #[command(flatten)]
    certificate: CertificateArgs,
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
    #[command(flatten)]
    allowed: AllowArgs,
    #[command(flatten)]
    server: ServerArgs,
    #[command(flatten)]
    report: ReportArgs,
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
    let binding = args.certificate.apply(args.socket.binding()?);
    let (transport, link) = args.socket.explain(Transport::listen_on(&binding))?;
    let mut history = history(&start);
    let settings = args.server.apply(ServerSettings::new(link.key())).wait_for(wait_for);
    let settings = settings.permissions(args.allowed.permissions());
    let mut server = Server::new(game, start, settings.matches(args.matches), &mut history)?;
    args.reservations.apply(|car, ticket| {
        ensure!(car < cars, "the cars are numbered from 0 to {}", cars - 1);
        Ok(server.reserve(car, Some(ticket))?)
    })?;
    wait_until_online(&transport)?;
    let interrupts = Interrupts::catch()?;
    machine.start_recording(server.timeline());
    writeln!(io::stdout(), "{link}")?;
    if link.relay().is_none() {
        log("Whoever has this link can play: run `lockball play -`, and paste it.");
    }
    log("`lockball join -` takes the link too, and puts a bot in a car. Ctrl-C stops the match.");
    Live { kind: SessionKind::Server, transport, interrupts, json: args.report.json, machine, series: args }
        .play(&mut server)
}
