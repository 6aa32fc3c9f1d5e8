//! `lockball handling`: draws each preset's turning tracks.

mod chart;
mod turn;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use lockball::rules_file;

use crate::game_args::GameArgs;
use crate::output::OutputArgs;
use chart::Panel;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Draw only these presets [default: all, those of --rules included]
    #[arg(long = "preset", value_name = "NAME", value_delimiter = ',')]
    presets: Vec<String>,
    /// Speeds in uu/s, one panel each
    #[arg(long = "speed", value_name = "SPEED", value_delimiter = ',', default_value = "250,500,1000,1400,1800,2300")]
    #[arg(value_parser = clap::value_parser!(u16).range(50..=2300))]
    speeds: Vec<u16>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.game.load()?;
    let all = game.rules().presets().iter().map(|preset| preset.name().to_owned());
    let names = if args.presets.is_empty() { all.collect() } else { args.presets };
    let presets =
        names.iter().map(|name| rules_file::find_preset(game.rules(), name)).collect::<Result<Vec<_>, _>>()?;
    let panel = |&speed| {
        let turns = presets.iter().map(|&preset| turn::measure(&game, preset, speed)).collect::<Result<_, _>>();
        Ok(Panel { speed, turns: turns.with_context(|| format!("at {speed} uu/s"))? })
    };
    let panels = args.speeds.iter().map(panel).collect::<anyhow::Result<Vec<_>>>()?;
    args.output.write(chart::draw(&panels).to_string() + "\n")?;
    if args.output.out.is_some() {
        print_radii(&panels, &mut io::stdout().lock())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_radii(panels: &[Panel], out: &mut impl Write) -> io::Result<()> {
    let heads: String = panels.iter().map(|panel| format!("{:>9}", panel.speed)).collect();
    writeln!(out, "{:22}{heads}", "radius in uu, at uu/s")?;
    for (row, turn) in panels[0].turns.iter().enumerate() {
        let radii: String = panels.iter().map(|panel| format!("{:>9}", panel.turns[row].radius_text())).collect();
        writeln!(out, "{:22}{radii}", turn.preset)?;
    }
    Ok(())
}
