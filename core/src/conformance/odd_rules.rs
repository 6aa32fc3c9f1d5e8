//! Rules and presets from the ends of their ranges.

use super::dice::Dice;
use crate::arena::Arena;
use crate::game::Game;
use crate::math::{Curve, Gain, Scalar, Vec3};
use crate::rules::{MOST_PADS, Mode, Pad, PadSize, Preset, PresetId, RuleError, Rules, Setting, SettingRange, Spot};

/// Picks a mode for a standard game, and changes every setting, or some of them, or none.
pub(super) fn apply<'a>(dice: &mut Dice<'_>, game: &mut Game<'a>, arena: Arena<'a>) -> Result<(), RuleError> {
    game.remake(arena, &mut |rules| {
        change(dice, rules);
        Ok(())
    })
}

pub(super) fn game<'a>(dice: &mut Dice<'_>, arena: Arena<'a>) -> Result<Game<'a>, RuleError> {
    let mut game = Game::standard();
    apply(dice, &mut game, arena).map(|()| game)
}

#[inline(never)]
fn change(dice: &mut Dice<'_>, rules: &mut Rules) {
    let changes_in_8 = dice.pick(&[0, 1, 4, 8, 8, 8]);
    rules.set_mode(dice.pick(&[
        Mode::Soccar,
        Mode::Soccar,
        Mode::Heatseeker,
        Mode::Hoops,
        Mode::Snowday,
        Mode::Dropshot,
    ]));
    for (index, setting) in Rules::SETTINGS.iter().enumerate().filter(|(_, setting)| setting.name() != "mode") {
        if dice.below(8) < changes_in_8 {
            let _ = rules.set_number(index, value(dice, setting));
        }
    }
    if dice.below(32) < changes_in_8 {
        crowd(dice, rules);
    }
    // The first two stay as they are.
    for id in [PresetId::PLANK, PresetId::BREAKOUT, PresetId::HYBRID, PresetId::MERC] {
        let _ = rules.put_preset(preset(dice, rules.preset(id).clone(), changes_in_8));
    }
}

/// A whole team starts and respawns on one spot, among a heap of pads, with one more pad as far out as can be.
fn crowd(dice: &mut Dice<'_>, rules: &mut Rules) {
    let reach = Scalar::from_int(dice.pick(&[0, 1500]));
    let spot = Spot::new(dice.within(reach), dice.within(reach), Gain::from_bits(dice.extreme(i32::MIN, i32::MAX)));
    let under_spot = Vec3::new(spot.x(), spot.y(), Scalar::from_int(70));
    let mut pads = [(); MOST_PADS].map(|()| Pad::new(under_spot, dice.pick(&[PadSize::Big, PadSize::Small])));
    pads[0] = Pad::new(Vec3::splat(8000).map(|far| Scalar::from_int(dice.pick(&[-far, far]))), PadSize::Big);
    let _ = (rules.set_kickoff_spots(&[spot]), rules.set_respawn_spots(&[spot]), rules.set_pads(&pads));
}

fn preset(dice: &mut Dice<'_>, mut preset: Preset, changes_in_8: u32) -> Preset {
    for (index, setting) in Preset::SETTINGS.iter().enumerate() {
        if dice.below(8) < changes_in_8 {
            let _ = preset.set_number(index, value(dice, setting));
        }
    }
    for setting in Preset::CURVES {
        if dice.below(8) < changes_in_8 {
            let _ = preset.set_curve(setting.name(), curve(dice, setting));
        }
    }
    preset
}

fn curve(dice: &mut Dice<'_>, setting: &Setting) -> Curve {
    let stride = dice.pick(&[Scalar::from_bits(1), const { Scalar::lit("0.5") }, Scalar::from_int(1000)]);
    let inputs = [Scalar::ZERO, stride, stride + stride];
    Curve::through(inputs.map(|input| -> (Scalar, Gain) { (input, value(dice, setting).convert()) }))
}

fn value(dice: &mut Dice<'_>, setting: &Setting) -> Scalar {
    match setting.range() {
        SettingRange::Number { least, greatest } => {
            Scalar::from_bits(dice.extreme(least.to_bits(), greatest.to_bits()))
        }
        SettingRange::Choice(choices) => Scalar::from_int(dice.below(choices.len() as u32) as i16),
    }
}
