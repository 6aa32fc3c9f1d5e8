//! `lockball serve`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;
use lockball::net::{Server, Session};
use lockball::transport::Transport;

use super::live::{Interrupts, Live, log};
use super::machine::{Machine, SessionKind};
use super::options::{ListenArgs, MatchArgs, ServerArgs, history};
use super::recording::ReportArgs;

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
    server: ServerArgs,
    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let setup = args.game.load()?;
    let game = setup.game();
    let start = args.game.kickoff(&game)?;
    let (cars, wait_for) = (start.cars().len(), usize::from(args.wait_for));
    ensure!(wait_for <= cars, "--wait-for {wait_for} is more than the {cars} cars");
    let mut machine = Machine::new("server", args.game.seed, args.report.default_recording()?);
    let (mut transport, link) = args.socket.open(Transport::listen)?;
    if let Some((ip, Err(error))) = args.socket.second_ip().map(|ip| (ip, transport.also_listen(ip))) {
        log(format_args!("warning: cannot also listen on {ip}, so some browsers will not get in: {error}"));
    }
    let mut history = history(&start);
    let mut server = Server::new(game, start, args.server.settings(link.key()).wait_for(wait_for), &mut history)?;
    let interrupts = Interrupts::catch()?;
    machine.start_recording(server.timeline())?;
    writeln!(io::stdout(), "{link}")?;
    log("Whoever has this link can play with `lockball join LINK`. Ctrl-C stops the match.");
    Live { kind: SessionKind::Server, transport, machine, interrupts }.play(&mut server, args.report.json)
}
