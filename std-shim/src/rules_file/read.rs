//! From TOML to rules.

use lockball_core::math::{Curve, Vec3};
use lockball_core::{Pad, PadSize, Preset, Rules, Spot};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::item::{Item, error_at};
use super::{Error, find_preset};
use crate::files;

/// Reads a rules file. What it leaves out keeps its default.
pub fn parse(bytes: &[u8]) -> Result<Rules, Error> {
    let file = files::text(bytes);
    let table = DeTable::parse(&file).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        // Quoted, the line shows what the eye misses, such as a no-break space.
        let start = file.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |newline| newline + 1);
        let line: String = file[start..].lines().next().unwrap_or_default().chars().take(60).collect();
        error_at(&file, offset, format_args!("{}, in {line:?}", error.message().trim_end()))
    })?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let mut rules = Rules::default();
    for item in &Item::root(&root, &file).entries()? {
        read_entry(&mut rules, item)?;
    }
    Ok(rules)
}

fn read_entry(rules: &mut Rules, item: &Item<'_>) -> Result<(), Error> {
    let outcome = match item.name.as_str() {
        "presets" => return item.entries()?.iter().try_for_each(|preset| read_preset(rules, preset)),
        "pads" => rules.set_pads(&item.list(pad)?),
        "kickoff-spots" => rules.set_kickoff_spots(&item.list(spot)?),
        "respawn-spots" => rules.set_respawn_spots(&item.list(spot)?),
        name => rules.set(name, &item.text()?),
    };
    outcome.map_err(|cause| item.rule_error(cause))
}

fn pad(item: Item<'_>) -> Result<Pad, Error> {
    let [position, size] = item.fields(["position", "size"])?;
    let [x, y, z] = position.tuple()?;
    let size = match size.text()?.as_str() {
        "big" => PadSize::Big,
        "small" => PadSize::Small,
        other => return Err(size.named_error(format_args!("{other:?} is neither \"big\" nor \"small\""))),
    };
    Ok(Pad::new(Vec3::new(x.number()?, y.number()?, z.number()?), size))
}

fn spot(item: Item<'_>) -> Result<Spot, Error> {
    let [x, y, heading] = item.fields(["x", "y", "heading"])?;
    Ok(Spot::new(x.number()?, y.number()?, heading.number()?))
}

fn read_preset(rules: &mut Rules, table: &Item<'_>) -> Result<(), Error> {
    let (base, changes): (Vec<_>, Vec<_>) = table.entries()?.into_iter().partition(|item| item.name == "base");
    let base = match base.first() {
        Some(base) => find_preset(rules, &base.text()?).map_err(|cause| base.named_error(cause))?,
        None => rules.find_preset(&table.name).unwrap_or_default(),
    };
    let mut preset = rules.preset(base).renamed(&table.name).map_err(|cause| table.named_error(cause))?;
    for item in &changes {
        change_preset(&mut preset, item)?;
    }
    rules.put_preset(preset).map(drop).map_err(|cause| table.named_error(cause))
}

fn change_preset(preset: &mut Preset, item: &Item<'_>) -> Result<(), Error> {
    let outcome = if preset.curve(&item.name).is_some() {
        preset.set_curve(&item.name, curve(item)?)
    } else if Rules::SETTINGS.iter().any(|setting| setting.name() == item.name) {
        // A common mistake: in TOML, a rule added at the end of the file belongs to the last table.
        return Err(item.named_error("is a rule, so it must stand above the first [presets.NAME] line"));
    } else {
        preset.set(&item.name, &item.text()?)
    };
    outcome.map_err(|cause| item.rule_error(cause))
}

fn curve(item: &Item<'_>) -> Result<Curve, Error> {
    let points = item.list(|point| {
        let [input, output] = point.tuple()?;
        Ok((input.number()?, output.number()?))
    })?;
    Curve::new(&points).map_err(|cause| item.named_error(cause))
}
