//! The options that choose rules and arena, shared by every command that simulates.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use lockball::{Arena, Game, Roster, Rules, arena, files, rules_file};

#[derive(clap::Args)]
pub(crate) struct GameArgs {
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

impl GameArgs {
    pub(crate) fn load(&self) -> anyhow::Result<Game<'static>> {
        Ok(Game::new(self.rules.load()?, self.arena.load()?)?)
    }
}

#[derive(clap::Args)]
pub(crate) struct ArenaArgs {
    /// A folder of .cmf files, an .obj file or a baked arena, in place of the built-in one
    #[arg(long, value_name = "PATH")]
    arena: Option<PathBuf>,
}

impl ArenaArgs {
    /// `None` is the built-in arena. A command plays in one arena until it exits, so the bytes are never freed.
    pub(crate) fn baked(&self) -> anyhow::Result<Option<&'static [u8]>> {
        Ok(self.arena.as_deref().map(crate::sources::note).map(arena::load).transpose()?.map(|bytes| &*bytes.leak()))
    }

    pub(crate) fn load(&self) -> anyhow::Result<Arena<'static>> {
        Ok(self.baked()?.map_or(Ok(Arena::built_in()), Arena::from_baked)?)
    }
}

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A rules file, such as `lockball rules` prints
    #[arg(long = "rules", value_name = "FILE.toml")]
    rules_file: Option<PathBuf>,
    /// Change one rule, or one value of a preset (octane.front-axle-x=53), after the file; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE")]
    rule_changes: Vec<String>,
}

impl RulesArgs {
    pub(crate) fn load(&self) -> anyhow::Result<Rules> {
        let mut rules = Rules::default();
        if let Some(path) = &self.rules_file {
            let name = || path.display().to_string();
            let bytes = files::read(crate::sources::note(path), rules_file::MAX_FILE_BYTES).with_context(name)?;
            rules = rules_file::parse(&bytes).with_context(name)?;
        }
        rules_file::apply_all(&mut rules, &self.rule_changes).map_err(|cause| anyhow!("--rule {cause}"))?;
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub(crate) struct ClockArgs {
    /// Time on the match clock; short for --rule match-seconds=N [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
}

impl ClockArgs {
    pub(crate) fn apply(&self, mut rules: Rules) -> anyhow::Result<Rules> {
        if let Some(seconds) = self.seconds {
            rules.set("match-seconds", &seconds.to_string()).with_context(|| format!("--seconds {seconds}"))?;
        }
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub(crate) struct PresetArgs {
    /// The cars' presets by slot, blue and orange in turn. A short list repeats [default: octane]
    #[arg(long = "preset", value_name = "NAME,...", value_delimiter = ',')]
    pub(crate) presets: Vec<String>,
}

impl PresetArgs {
    pub(crate) fn roster(&self, rules: &Rules, team_size: u8) -> anyhow::Result<Roster> {
        let roster = Roster::teams_of(team_size.into());
        let (named, cars) = (self.presets.len(), roster.seats().len());
        ensure!(named <= cars, "--preset names {named} presets for {cars} cars");
        let presets = self.presets.iter().map(|name| rules_file::find_preset(rules, name));
        Ok(roster.with_presets(&presets.collect::<Result<Vec<_>, _>>().context("--preset")?))
    }
}
