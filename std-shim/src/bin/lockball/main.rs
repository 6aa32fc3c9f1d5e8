//! The `lockball` command. Each subcommand is a module with an `Args` struct and a `run` function.

mod arena;
mod fuzz;
mod game_args;
mod handling;
mod invitation;
mod matches;
mod names;
mod output;
mod play;
mod replay;
mod rules;
mod scoreboard;
mod selfcheck;
mod sim;
mod sources;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::{ERROR_STATUS, is_closed_pipe};

/// Car soccer that gives the same bits on every machine.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 fine, 1 a desync, a failed check or a result reached alone, 2 bad input or any other error."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a bot match in which each player has its own world, only inputs travel, and every tick's hash is compared
    Match(matches::simulate::Args),
    /// Drive in your browser, against bots or on a server
    Play(play::Args),
    /// Run an authoritative server, with bots in the empty seats, and print the link to join it
    Serve(matches::serve::Args),
    /// Run many servers on one port, which a matchmaker makes and closes over HTTP
    #[cfg(feature = "host")]
    Host(matches::host::Args),
    /// Run many servers on one port. It needs a build with `--features host`
    #[cfg(not(feature = "host"))]
    Host {
        #[arg(hide = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Join a server's match, as a bot or to watch
    Join(matches::join::Args),
    /// Play as a bot between peers, with no server: host a match and print its link, or join one
    Peer(matches::peer::Args),
    /// Play scripted scenarios and print every tick as JSON
    Sim(sim::Args),
    /// Describe, verify, compare, export or view replay files
    Replay(replay::Args),
    /// Print the rules as a commented file to edit
    Rules(rules::Args),
    /// Bake or export an arena
    #[command(subcommand)]
    Arena(arena::Args),
    /// Draw each car preset's turning tracks as an SVG
    Handling(handling::Args),
    /// Find a determinism bug in a game of your own, on other processors too, and shrink it to a few presses
    Fuzz(fuzz::Args),
    /// Check that this build, on this machine, gives the same bits as every other
    Selfcheck,
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(args) => matches::simulate::run(&args),
            Self::Play(args) => play::run(args),
            Self::Serve(args) => matches::serve::run(&args),
            #[cfg(feature = "host")]
            Self::Host(args) => matches::host::run(args),
            #[cfg(not(feature = "host"))]
            Self::Host { .. } => {
                anyhow::bail!("`lockball host` needs a lockball that was built with `--features host`")
            }
            Self::Join(args) => matches::join::run(&args),
            Self::Peer(args) => matches::peer::run(&args),
            Self::Sim(args) => sim::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Rules(args) => rules::run(args),
            Self::Arena(args) => arena::run(args),
            Self::Handling(args) => handling::run(args),
            Self::Fuzz(args) => fuzz::run(&args),
            Self::Selfcheck => selfcheck::run(),
        }
    }
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the status is all that is left to report with.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(ERROR_STATUS)
        }
    }
}
