//! `lockball handling`.

use std::fs;

use crate::run::Scratch;

fn radius(table: &str, preset: &str) -> f64 {
    table.lines().find_map(|row| row.strip_prefix(preset)).unwrap().trim().parse().unwrap()
}

#[test]
fn the_octane_turns_as_in_the_game() {
    // Measured on the calibrated model: a steady full turn at 1235.6 uu/s has a radius of 527 uu.
    let table = Scratch::new().output("handling --preset octane --speed 1236 --out turns.svg");
    assert!((radius(&table, "octane") - 527.0).abs() < 10.0, "{table}");
}

#[test]
fn moving_an_axle_by_2_uu_shows() {
    let scratch = Scratch::new();
    scratch.write("long.toml", "[presets.long]\nfront-axle-x = 53.25\n");
    let table = scratch.output("handling --rules long.toml --preset octane,long --speed 1000 --out turns.svg");
    let [usual, long] = ["octane", "long"].map(|preset| radius(&table, preset));
    assert!(long > usual + 3.0, "{table}");
    let picture = fs::read_to_string(scratch.path("turns.svg")).unwrap();
    assert!(picture.contains(&format!("octane {usual:.1} uu")) && picture.contains(&format!("long {long:.1} uu")));
}

#[test]
fn every_preset_has_a_track_at_every_speed() {
    let scratch = Scratch::new();
    let picture = scratch.output("handling");
    assert!(picture.starts_with("<svg"));
    assert_eq!(picture.matches("<polyline").count(), 6 * 6);
    scratch.assert_refused("handling --preset bus", &["bus", "merc"]);
    scratch.assert_refused("handling --speed 0", &["--speed"]);
}
