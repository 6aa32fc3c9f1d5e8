//! Settings, their ranges and their encoding.

use std::collections::HashSet;

use lockball_core::math::{Curve, Gain, Scalar};
use lockball_core::{Arena, Game, Preset, PresetId, RuleError, Rules, Setting, SettingRange, Spot};

use crate::scene::*;

fn allowed_values(setting: &Setting) -> Vec<String> {
    match setting.range() {
        SettingRange::Number { least, greatest } => vec![least.to_string(), greatest.to_string()],
        SettingRange::Choice(words) => words.iter().map(ToString::to_string).collect(),
        _ => unreachable!(),
    }
}

/// The standard rules with each single change that takes a value to an end of its range.
fn variations() -> Vec<Rules> {
    let mut all = vec![Rules::default()];
    let mut add = |change: &dyn Fn(&mut Rules)| {
        let mut rules = Rules::default();
        change(&mut rules);
        all.extend((rules != Rules::default()).then_some(rules));
    };
    for (setting, value) in Rules::SETTINGS
        .iter()
        .flat_map(|setting| allowed_values(setting).into_iter().map(move |value| (setting, value)))
    {
        add(&|rules| rules.set(setting.name(), &value).unwrap());
    }
    let mut change_preset = |change: &dyn Fn(&mut Preset)| {
        add(&|rules| {
            let mut preset = rules.preset(PresetId::MERC).clone();
            change(&mut preset);
            rules.put_preset(preset).unwrap();
        });
    };
    for setting in Preset::SETTINGS {
        allowed_values(setting)
            .iter()
            .for_each(|value| change_preset(&|preset| preset.set(setting.name(), value).unwrap()));
    }
    for curve in Preset::CURVES {
        change_preset(&|preset| {
            preset.set_curve(curve.name(), Curve::new(&[(Scalar::ZERO, Gain::ONE)]).unwrap()).unwrap()
        });
    }
    let spot = Spot::new(Scalar::ZERO, Scalar::from_int(-1000), Gain::ZERO);
    add(&|rules| rules.set_pads(&[]).unwrap());
    add(&|rules| rules.set_kickoff_spots(&[spot]).unwrap());
    add(&|rules| rules.set_respawn_spots(&[spot]).unwrap());
    all
}

#[test]
fn every_change_survives_encoding_and_has_its_own_fingerprint() {
    let mut fingerprints = HashSet::new();
    for rules in variations() {
        assert_eq!(Rules::decode(&rules.encode()).as_ref(), Ok(&rules));
        assert!(fingerprints.insert(Game::new(rules, Arena::built_in()).unwrap().fingerprint()));
    }
}

#[test]
fn the_largest_rules_fit_their_encoding() {
    let mut rules = Rules::default();
    let long_curve = rules.presets()[0].curve("steer-curve").unwrap().clone();
    let names =
        rules.presets().iter().map(|preset| preset.name().to_owned()).chain((0..2).map(|index| format!("{index:016}")));
    for name in names.collect::<Vec<_>>() {
        let mut preset = rules.presets()[0].renamed(&name).unwrap();
        Preset::CURVES.iter().for_each(|curve| preset.set_curve(curve.name(), long_curve.clone()).unwrap());
        rules.put_preset(preset).unwrap();
    }
    assert!(matches!(
        rules.put_preset(rules.presets()[0].renamed("ninth").unwrap()),
        Err(RuleError::Count { most: 8, .. })
    ));
    rules.set_pads(&[rules.pads()[0]; 40]).unwrap();
    rules.set_kickoff_spots(&[rules.kickoff_spots()[0]; 8]).unwrap();
    rules.set_respawn_spots(&[rules.kickoff_spots()[0]; 8]).unwrap();
    assert_eq!(Rules::decode(&rules.encode()), Ok(rules));
}

#[test]
fn a_value_out_of_range_is_refused_with_the_range() {
    let mut rules = Rules::default();
    let mut refusal = |name, value| rules.set(name, value).unwrap_err().to_string();
    assert_eq!(refusal("ball-radius", "59.9"), "ball-radius must be a number from 60 to 240");
    assert_eq!(refusal("Ball_Radius", "1e99"), "ball-radius must be a number from 60 to 240");
    assert_eq!(refusal("demolitions", "1"), "demolitions must be on, off or friendly-fire");
    assert_eq!(refusal("wind", "1"), "there is no setting of that name");
    assert_eq!(rules, Rules::default());
}

#[test]
fn a_spot_outside_the_arena_makes_no_game() {
    let mut rules = Rules::default();
    rules.set_respawn_spots(&[Spot::new(Scalar::from_int(5000), Scalar::ZERO, Gain::ZERO)]).unwrap();
    assert!(matches!(Game::new(rules, Arena::built_in()), Err(RuleError::OutsideArena(_))));
}

#[test]
fn the_fastest_ball_moves_less_than_the_smallest_radius_in_a_tick() {
    let ends = |name| allowed_values(Rules::SETTINGS.iter().find(|setting| setting.name() == name).unwrap());
    assert!(ends("ball-max-speed")[1].parse::<f64>().unwrap() / 120.0 < ends("ball-radius")[0].parse::<f64>().unwrap());
}

#[test]
fn gravity_and_drag_follow_their_rules() {
    let mut scene =
        Scene::with_rules(&[("gravity", "0"), ("ball-drag", "0.5")], ball([0.0, 0.0, 500.0], [1000.0, 0.0, 0.0]), &[]);
    assert_all_near(floats(scene.run(120, IDLE).world.ball().velocity()), [499.6, 0.0, 0.0], 0.1);
}

#[test]
fn typed_setters_and_text_set_the_same_rules() {
    use lockball_core::{Demolitions, HitFriction, HitTiming, PresetId};

    let (mut typed, mut text) = (Rules::default(), Rules::default());
    typed.set_gravity(Scalar::lit("162.5")).unwrap();
    typed.set_demolitions(Demolitions::FriendlyFire);
    typed.set_hit_timing(HitTiming::Exact);
    typed.set_stability(false);
    for (name, value) in
        [("gravity", "162.5"), ("demolitions", "friendly-fire"), ("hit-timing", "exact"), ("stability", "False")]
    {
        text.set(name, value).unwrap();
    }
    assert!(typed.set_gravity(Scalar::MAX).is_err() && typed.set_value("gravity", true).is_err());
    assert!(typed.set_value("demolitions", Scalar::ONE).is_err() && typed.set_value("hit-timing", true).is_err());
    assert_eq!(typed, text);

    for (friction, word) in [(HitFriction::Plane, "plane"), (HitFriction::Game, "game")] {
        text.set("hit-friction", word).unwrap();
        let read = Rules::decode(&text.encode()).unwrap();
        assert_eq!(
            (read.hit_friction(), read.demolitions(), read.stability()),
            (friction, Demolitions::FriendlyFire, false)
        );
    }
    let mut preset = typed.preset(PresetId::MERC).clone();
    preset.set_front_axle_x(Scalar::from_int(60)).unwrap();
    assert_eq!(preset.wheels()[0].mount.x, Scalar::from_int(60));
}
