//! From rules to commented TOML.

use std::fmt::{self, Display, Formatter};

use lockball_core::math::Vec3;
use lockball_core::{Pad, PadSize, Preset, Rules, Setting, SettingRange, Spot};

const HEADER: &str = "\
# lockball rules, for --rules FILE. Whatever is left out keeps its default.
# What stands here overrides a mode's defaults, so start another mode from `lockball rules --rule mode=NAME`.
# Lengths are in uu (about 1 cm), angles in rad and times in seconds.";
const PADS: &str = "Boost pads. A list replaces all of the default ones.";
const KICKOFF_SPOTS: &str =
    "Where blue's cars start; orange's are turned half round. A heading runs from +x towards +y.";
const RESPAWN_SPOTS: &str = "Where blue's demolished cars come back.";
const PRESETS: &str = "\
# Car presets. A new name adds one, which starts as a copy of base = \"NAME\", or else of the octane.
# Places are in the car's axes, from its centre of mass. A curve is a list of [input, output] points.";

/// The rules as a commented file, which [`parse`](super::parse) reads back exactly.
pub fn to_toml(rules: &Rules) -> String {
    fmt::from_fn(|f| write_rules(f, rules)).to_string()
}

fn write_rules(f: &mut Formatter<'_>, rules: &Rules) -> fmt::Result {
    writeln!(f, "{HEADER}")?;
    for (setting, value) in Rules::SETTINGS.iter().filter_map(|setting| Some((setting, rules.get(setting.name())?))) {
        explain(f, setting, "Takes")?;
        write_value(f, setting, value)?;
    }
    write_list(f, "pads", PADS, rules.pads().iter().map(pad))?;
    write_list(f, "kickoff-spots", KICKOFF_SPOTS, rules.kickoff_spots().iter().map(spot))?;
    write_list(f, "respawn-spots", RESPAWN_SPOTS, rules.respawn_spots().iter().map(spot))?;
    write!(f, "\n{PRESETS}")?;
    rules.presets().iter().enumerate().try_for_each(|(index, preset)| write_preset(f, preset, index == 0))
}

fn write_preset(f: &mut Formatter<'_>, preset: &Preset, with_comments: bool) -> fmt::Result {
    writeln!(f, "\n[presets.{}]", preset.name())?;
    for (setting, value) in Preset::SETTINGS.iter().filter_map(|setting| Some((setting, preset.get(setting.name())?))) {
        if with_comments {
            explain(f, setting, "Takes")?;
        }
        write_value(f, setting, value)?;
    }
    for (setting, curve) in Preset::CURVES.iter().filter_map(|setting| Some((setting, preset.curve(setting.name())?))) {
        if with_comments {
            explain(f, setting, "Each output is")?;
        }
        let points: Vec<_> = curve.points().iter().map(|(input, output)| format!("[{input}, {output}]")).collect();
        writeln!(f, "{} = [{}]", setting.name(), points.join(", "))?;
    }
    Ok(())
}

fn explain(f: &mut Formatter<'_>, setting: &Setting, subject: &str) -> fmt::Result {
    writeln!(f, "\n# {}\n# {subject} {}.", setting.description(), setting.range())
}

fn write_value(f: &mut Formatter<'_>, setting: &Setting, value: impl Display) -> fmt::Result {
    let quote = if matches!(setting.range(), SettingRange::Choice(_)) { "\"" } else { "" };
    writeln!(f, "{} = {quote}{value}{quote}", setting.name())
}

fn write_list(f: &mut Formatter<'_>, name: &str, comment: &str, rows: impl Iterator<Item = String>) -> fmt::Result {
    let rows: String = rows.map(|row| format!("    {{ {row} }},\n")).collect();
    writeln!(f, "\n# {comment}\n{name} = [\n{rows}]")
}

fn pad(pad: &Pad) -> String {
    let Vec3 { x, y, z } = pad.position();
    let size = if pad.size() == PadSize::Big { "big" } else { "small" };
    format!("position = [{x}, {y}, {z}], size = \"{size}\"")
}

fn spot(spot: &Spot) -> String {
    format!("x = {}, y = {}, heading = {}", spot.x(), spot.y(), spot.heading())
}
