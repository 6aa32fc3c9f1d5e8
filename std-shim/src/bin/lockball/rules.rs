//! `lockball rules`: prints the rules as a file to edit.

use std::process::ExitCode;

use lockball::{Arena, Game, rules_file};

use crate::game_args::RulesArgs;
use crate::output::OutputArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    /// Write the binary form, which the core and the C library read
    #[arg(long)]
    binary: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = Game::new(args.rules.load()?, Arena::built_in())?;
    if args.binary {
        args.output.write_binary(game.rules().encode())?;
    } else {
        args.output.write(rules_file::to_toml(game.rules()))?;
    }
    Ok(ExitCode::SUCCESS)
}
