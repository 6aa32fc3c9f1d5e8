//! Rules as text: TOML files, and single changes such as `gravity=325`.
//!
//! ```
//! use lockball::rules_file;
//!
//! let mut rules = rules_file::parse(b"gravity = 325\n[presets.long]\nbase = 'octane'\nfront-axle-x = 55")?;
//! rules_file::apply(&mut rules, "long.rear-axle-x=-40")?;
//! assert!(rules_file::parse(rules_file::to_toml(&rules).as_bytes())? == rules);
//! # Ok::<(), rules_file::Error>(())
//! ```

mod item;
mod read;
mod write;

use std::fmt::Display;

use lockball_core::{Preset, PresetId, Rules};
pub use read::parse;
pub use write::to_toml;

/// The largest rules file that is read. One that spells out everything has about 10 KB.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// Makes one change: `NAME=VALUE` for a rule, or `PRESET.NAME=VALUE` for one of a preset's numbers.
pub fn apply(rules: &mut Rules, change: &str) -> Result<(), Error> {
    let (name, value) = change.split_once('=').ok_or_else(|| Error::new("a change is written NAME=VALUE"))?;
    let (name, value) = (canonical_name(name), value.trim().to_ascii_lowercase());
    let Some((preset, name)) = name.rsplit_once('.') else {
        return rules.set(&name, &value).map_err(Error::new);
    };
    let mut preset = rules.preset(find_preset(rules, preset)?).clone();
    if preset.curve(name).is_some() {
        return Err(Error::new("a curve can be changed only in a rules file"));
    }
    preset.set(name, &value).map_err(Error::new)?;
    rules.put_preset(preset).map(drop).map_err(Error::new)
}

/// Makes several changes. An error quotes the change.
pub fn apply_all(rules: &mut Rules, changes: &[String]) -> Result<(), Error> {
    let quoting = |change, cause| Error::new(format_args!("{change}: {cause}"));
    changes.iter().try_for_each(|change| apply(rules, change).map_err(|cause| quoting(change, cause)))
}

/// The preset of this name, in any letter case. The error lists those that exist.
pub fn find_preset(rules: &Rules, name: &str) -> Result<PresetId, Error> {
    rules.find_preset(name).or_else(|| rules.find_preset(&canonical_name(name))).ok_or_else(|| {
        let names: Vec<&str> = rules.presets().iter().map(Preset::name).collect();
        Error::new(format!("{name:?} is not one of the presets: {}", names.join(", ")))
    })
}

/// `Ball_Radius` is `ball-radius`.
fn canonical_name(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace('_', "-")
}

/// What is wrong with a rules file or a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Error {
    line: Option<usize>,
    cause: String,
}

impl Error {
    fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line of the file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
