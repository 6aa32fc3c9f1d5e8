//! `lockball join`.

use std::process::ExitCode;

use anyhow::Context;
use lockball::net::{Client, ClientSettings};
use lockball::transport::{Link, Transport, random_secret};
use lockball::{GameSetup, Rules};

use super::live::{Interrupts, Live, log};
use super::machine::{Machine, SessionKind};
use super::recording::ReportArgs;
use crate::game_args::ArenaArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The link that `lockball serve` printed
    link: Link,
    /// Watch, and take no car
    #[arg(long)]
    spectate: bool,
    /// The ticket of an earlier `join`, to get the same car back
    #[arg(long, value_name = "HEX", conflicts_with = "spectate", value_parser = parse_ticket)]
    ticket: Option<[u8; 16]>,
    /// Decides the bot's choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    report: ReportArgs,
}

fn parse_ticket(text: &str) -> Result<[u8; 16], &'static str> {
    hex::FromHex::from_hex(text.trim()).map_err(|_| "a ticket is 32 hexadecimal digits")
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let setup = GameSetup::new(Rules::default(), args.arena.load()?)?;
    let machine = Machine::new("client", args.seed, args.report.requested_recording()?);
    let transport =
        Transport::connect(&args.link).with_context(|| format!("cannot reach {}", args.link.authority()))?;
    let settings = if args.spectate {
        ClientSettings::spectator(args.link.key())
    } else {
        let ticket = args.ticket.map_or_else(random_secret, Ok)?;
        log(format_args!("To get the same car back later, add --ticket {}", hex::encode(ticket)));
        ClientSettings::player(args.link.key(), ticket)
    };
    let live = Live { kind: SessionKind::Client, transport, machine, interrupts: Interrupts::catch()? };
    live.play(&mut Client::new(setup.game(), settings), args.report.json)
}
