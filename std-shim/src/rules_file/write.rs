//! From rules to commented TOML.

use std::fmt::{self, Display, Formatter};

use lockball_core::math::Vec3;
use lockball_core::{Pad, PadSize, Preset, Rules, Setting, SettingRange, Spot};

const HEADER: &str = "\
# lockball rules, for --rules FILE. A value behind a # is the default, and follows the mode.
# To set one, remove its #. It then stays as it is in any mode.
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
        write_value(f, setting, value, setting.name() != "mode" && rules.follows_mode(setting.name()))?;
    }
    write_list(f, rules, "pads", PADS, rules.pads().iter().map(pad))?;
    write_list(f, rules, "kickoff-spots", KICKOFF_SPOTS, rules.kickoff_spots().iter().map(spot))?;
    write_list(f, rules, "respawn-spots", RESPAWN_SPOTS, rules.respawn_spots().iter().map(spot))?;
    write!(f, "\n{PRESETS}")?;
    let standard = Rules::default();
    let mut presets = rules.presets().iter().enumerate();
    presets.try_for_each(|(index, preset)| write_preset(f, preset, standard.presets().get(index), index == 0))
}

/// `standard` is the preset as it is by default, unless it is a new one.
fn write_preset(f: &mut Formatter<'_>, preset: &Preset, standard: Option<&Preset>, with_comments: bool) -> fmt::Result {
    writeln!(f, "\n[presets.{}]", preset.name())?;
    for (setting, value) in Preset::SETTINGS.iter().filter_map(|setting| Some((setting, preset.get(setting.name())?))) {
        if with_comments {
            explain(f, setting, "Takes")?;
        }
        write_value(f, setting, value, standard.and_then(|standard| standard.get(setting.name())) == Some(value))?;
    }
    for (setting, curve) in Preset::CURVES.iter().filter_map(|setting| Some((setting, preset.curve(setting.name())?))) {
        if with_comments {
            explain(f, setting, "Each output is")?;
        }
        let points: Vec<_> = curve.points().iter().map(|(input, output)| format!("[{input}, {output}]")).collect();
        let is_default = standard.and_then(|standard| standard.curve(setting.name())) == Some(curve);
        writeln!(f, "{}{} = [{}]", mark(is_default), setting.name(), points.join(", "))?;
    }
    Ok(())
}

fn explain(f: &mut Formatter<'_>, setting: &Setting, subject: &str) -> fmt::Result {
    writeln!(f, "\n# {}\n# {subject} {}.", setting.description(), setting.range())
}

/// What a line starts with.
fn mark(is_default: bool) -> &'static str {
    if is_default { "# " } else { "" }
}

fn write_value(f: &mut Formatter<'_>, setting: &Setting, value: impl Display, is_default: bool) -> fmt::Result {
    let quote = if matches!(setting.range(), SettingRange::Choice(_)) { "\"" } else { "" };
    writeln!(f, "{}{} = {quote}{value}{quote}", mark(is_default), setting.name())
}

fn write_list(
    f: &mut Formatter<'_>,
    rules: &Rules,
    name: &str,
    comment: &str,
    rows: impl Iterator<Item = String>,
) -> fmt::Result {
    let mark = mark(rules.follows_mode(name));
    let rows: String = rows.map(|row| format!("{mark}    {{ {row} }},\n")).collect();
    writeln!(f, "\n# {comment}\n{mark}{name} = [\n{rows}{mark}]")
}

fn pad(pad: &Pad) -> String {
    let Vec3 { x, y, z } = pad.position();
    let size = if pad.size() == PadSize::Big { "big" } else { "small" };
    format!("position = [{x}, {y}, {z}], size = \"{size}\"")
}

fn spot(spot: &Spot) -> String {
    format!("x = {}, y = {}, heading = {}", spot.x(), spot.y(), spot.heading())
}
