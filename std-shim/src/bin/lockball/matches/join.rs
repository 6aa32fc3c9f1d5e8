//! `lockball join`.

use std::process::ExitCode;

use anyhow::Context;
use lockball::Game;
use lockball::net::{Client, ClientSettings, Name};
use lockball::transport::{Link, Transport};

use super::live::{Interrupts, Live};
use super::machine::{Machine, SessionKind};
use super::options::history;
use super::recording::ReportArgs;
use super::series::Series;
use crate::game_args::ArenaArgs;
use crate::invitation::{Given, Invitation, Ticket};
use crate::output::log;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The link that `lockball serve` printed. `-` reads it from standard input and `env` from LOCKBALL_LINK, which
    /// hides it from this machine's other users
    #[arg(default_value = "env")]
    link: Given<Link>,
    /// Watch, and take no car
    #[arg(long)]
    spectate: bool,
    /// The ticket for which a car is reserved, or that of an earlier `join`, to get the same car back. `-` reads it
    /// from standard input, after the link [default: LOCKBALL_TICKET]
    #[arg(long, value_name = "HEX", conflicts_with = "spectate")]
    ticket: Option<Given<Ticket>>,
    /// What the player is called
    #[arg(long, conflicts_with = "spectate")]
    name: Option<Name>,
    /// Decides the bot's choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    report: ReportArgs,
}

impl Series for Args {
    fn machine(&self, number: u32) -> anyhow::Result<Machine> {
        Ok(Machine::new("client", self.seed, self.report.requested_recording(number)?))
    }

    /// This client has its seat by now, and leaving would spoil the match for the others.
    fn joined(&self, number: u32, planned: Option<u32>) {
        for later in number + 1..=planned.unwrap_or(0) {
            if let Err(error) = self.report.check_recording(later) {
                log(format_args!("warning: unless this changes, match {later} will have no replay: {error:#}"));
            }
        }
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let game = Game::for_joining(args.arena.load()?);
    let machine = args.machine(1)?;
    let invitation = Invitation::read(&args.link, args.ticket.as_ref())?;
    let link = &invitation.link;
    let transport = Transport::connect(link).with_context(|| format!("cannot reach {}", link.authority()))?;
    let settings = if args.spectate {
        ClientSettings::spectator(link.key())
    } else {
        ClientSettings::player(link.key(), invitation.ticket_or_new()?).names(args.name.as_slice())
    };
    let (interrupts, json) = (Interrupts::catch()?, args.report.json);
    let live = Live { kind: SessionKind::Client, transport, interrupts, json, machine, series: args };
    let mut history = history(&game.placeholder());
    let mut client = Client::new(game, settings);
    client.set_history(&mut history);
    live.play(&mut client)
}
