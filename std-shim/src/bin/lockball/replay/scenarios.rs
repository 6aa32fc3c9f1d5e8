//! `lockball sim --view`: scenarios as pages.

use std::ffi::OsString;
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::ensure;
use lockball::Game;
use lockball::replay::{Labels, Recorder, Replay};
use lockball::scenario::Scenario;

use super::write_new;

/// Each is most of a megabyte, and a file can hold thousands of scenarios.
const MOST_PAGES: usize = 20;

/// Writes `STEM.html`, `STEM-2.html` and so on in the working directory, and prints their names.
pub(crate) fn show_scenarios(
    scenarios: impl Iterator<Item = anyhow::Result<Scenario>>,
    game: &Game,
    source: &Path,
    force: bool,
) -> anyhow::Result<()> {
    let scenarios: Vec<Scenario> = scenarios.take(MOST_PAGES + 1).collect::<Result<_, _>>()?;
    ensure!((1..=MOST_PAGES).contains(&scenarios.len()), "--view needs from 1 to {MOST_PAGES} scenarios");
    let stem = source.file_stem().filter(|&stem| stem != "-").unwrap_or("scenario".as_ref());
    for (number, scenario) in (1..).zip(&scenarios) {
        let mut name = OsString::from(stem);
        name.push(if number == 1 { ".html".to_owned() } else { format!("-{number}.html") });
        write_new(name.as_ref(), page(scenario, game)?.as_bytes(), force)?;
        writeln!(io::stdout(), "{}", name.display())?;
    }
    Ok(())
}

fn page(scenario: &Scenario, game: &Game) -> anyhow::Result<String> {
    let (mut playback, name) = (scenario.play(game), scenario.name());
    let labels = Labels::new().title(&name[..name.floor_char_boundary(Labels::MAX_BYTES)]);
    let mut recorder = Recorder::new(Vec::new(), playback.game(), playback.world(), &labels)?.with_every_pose();
    while let Some(events) = playback.step() {
        recorder.record(playback.inputs(), playback.world(), &events)?;
    }
    Ok(Replay::new(Cursor::new(recorder.finish()?))?.page(game.arena())?)
}
