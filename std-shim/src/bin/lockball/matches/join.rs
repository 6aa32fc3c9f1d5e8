//! `lockball join`.

use std::process::ExitCode;

use anyhow::Context;
use lockball::net::{Client, ClientSettings, Name};
use lockball::transport::{Link, Transport, random_secret};
use lockball::{Game, Rules};

use super::live::{Interrupts, Live, Series, log};
use super::machine::{Machine, SessionKind};
use super::options::{history, parse_ticket};
use super::recording::ReportArgs;
use crate::game_args::ArenaArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The link that `lockball serve` printed
    link: Link,
    /// Watch, and take no car
    #[arg(long)]
    spectate: bool,
    /// The ticket for which a car is reserved, or that of an earlier `join`, to get the same car back
    #[arg(long, value_name = "HEX", conflicts_with = "spectate", value_parser = parse_ticket)]
    ticket: Option<[u8; 16]>,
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
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let game = Game::new(Rules::default(), args.arena.load()?)?;
    let machine = args.machine(1)?;
    let transport =
        Transport::connect(&args.link).with_context(|| format!("cannot reach {}", args.link.authority()))?;
    let settings = if args.spectate {
        ClientSettings::spectator(args.link.key())
    } else {
        let ticket = args.ticket.map_or_else(random_secret, Ok)?;
        log(format_args!("To get the same car back later, add --ticket {}", hex::encode(ticket)));
        ClientSettings::player(args.link.key(), ticket).names(args.name.as_slice())
    };
    let (interrupts, json) = (Interrupts::catch()?, args.report.json);
    let live = Live { kind: SessionKind::Client, transport, interrupts, json, machine, series: args };
    let mut history = history(&game.placeholder());
    let mut client = Client::new(game, settings);
    client.set_history(&mut history);
    live.play(&mut client)
}
