//! Replays give all that needs no simulating, whatever the physics is now.

use super::{text, with_samples};

#[test]
fn a_replay_exports_the_same_tables_and_can_be_viewed() {
    let samples = with_samples();
    let export = |table| samples.output(&format!("replay export labelled.lockball --format csv --table {table}"));
    let tables = ["poses", "inputs", "events", "hashes"].map(export);
    let rows = tables.iter().flat_map(|table| table.lines().step_by(table.lines().count().div_ceil(16)));
    let then = text(&samples, "labelled.txt");
    assert_eq!(rows.clone().count(), then.lines().count());
    // New columns go at the end.
    rows.zip(then.lines())
        .for_each(|(today, then)| assert!(format!("{today},").starts_with(&format!("{then},")), "{today}"));

    samples.output("replay view labelled.lockball");
    assert!(text(&samples, "labelled.html").starts_with("<!doctype html>"));
}
