//! Fields that are named without the game's code.

use std::collections::BTreeMap;

use lockball_core::Simulation;
use lockball_core::math::{Scalar, Vec3};
use lockball_core::simulation::{diff, restore};
use serde::{Deserialize, Serialize};

use super::*;
use crate::replay::shape::{Root, Shape, Shaped};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Town {
    houses: BTreeMap<(Scalar, String), Option<House>>,
    log: Vec<(i64, u128, char, ())>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum House {
    Ruin,
    Shop(Vec3),
    Farm(u8, bool),
    Keep { guards: Vec<House> },
}

impl Simulation for Town {
    type State = Self;
    type Input = ();
    type Event = ();

    const REVISION: u16 = 2;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn step(&self, _: &mut Self, _: &[()], _: &mut impl Extend<()>) {}

    fn is_valid(&self, town: &Self) -> bool {
        town.log.len() < 3
    }

    fn migrate(&self, revision: u16, snapshot: &[u8]) -> Option<Self> {
        (revision == 1).then(|| Self { log: vec![Default::default(); snapshot.len()], ..Self::default() })
    }
}

fn random_house(random: &mut Random) -> House {
    match random.below(4) {
        0 => House::Ruin,
        1 => House::Shop(Vec3::from_ints(random.below(2) as i16, -1, 0)),
        2 => House::Farm(random.below(2) as u8, true),
        _ => House::Keep { guards: (0..random.below(3)).map(|_| random_house(random)).collect() },
    }
}

fn random_town(random: &mut Random) -> Town {
    let log = vec![(-i64::from(random.below(2)) << 40, random.below(2).into(), 'é', ()); random.below(3) as usize];
    let house = |_| {
        let key = (Scalar::from_bits(random.below(3) as i32 * 0x8000), "a".repeat(1 + 200 * random.below(2) as usize));
        (key, (random.below(5) > 0).then(|| random_house(random)))
    };
    Town { houses: (0..4).map(house).collect(), log }
}

/// An empty town until tick 500, which is then replaced by this one.
fn recording(town: &Town) -> Opened {
    let empty = Town::default();
    let mut recorder = SimulationRecorder::new(Vec::new(), Town::default(), 0, &empty, &Labels::new()).unwrap();
    (1..500).for_each(|_| recorder.record(&[(); 2], &empty).unwrap());
    recorder.record(&[(); 2], town).unwrap();
    open(&recorder.finish().unwrap()).unwrap()
}

fn lines(differences: impl IntoIterator<Item: ToString>) -> Vec<String> {
    differences.into_iter().map(|difference| difference.to_string()).collect()
}

#[test]
fn a_file_names_what_the_game_would_even_if_it_first_appears_late() {
    let mut random = Random::new(1);
    for _ in 0..40 {
        let [ours, theirs] = [(); 2].map(|()| random_town(&mut random));
        let diagnosis = recording(&ours).diagnose(&mut recording(&theirs), Arena::built_in()).unwrap();
        let divergence = diagnosis.divergence.unwrap();
        assert_eq!((divergence.tick, lines(divergence.fields)), (500, lines(diff(&ours, &theirs))));
    }
}

#[test]
fn a_reproduction_names_a_variant_that_only_the_wrong_side_has() {
    let wrong = Town { houses: [((Scalar::ONE, "a".into()), Some(House::Farm(1, true)))].into(), log: Vec::new() };
    let diagnosis = recording(&Town::default()).diagnose(&mut recording(&wrong), &Town::default()).unwrap();
    let mismatch = open(diagnosis.reproduction().unwrap()).unwrap().verify(&Town::default()).unwrap().mismatch;
    assert_eq!(lines(mismatch.unwrap().fields), [r#"houses[(1, "a")]: absent != present"#]);
}

#[test]
fn the_names_are_stored_again_only_when_there_are_new_ones() {
    let is_stored_late = |town| {
        let index = recording(&town).index;
        index.shape > index.spans.iter().find(|span| span.start == 240).map(|span| span.offset)
    };
    assert!(!is_stored_late(Town::default()) && is_stored_late(random_town(&mut Random::new(1))));
}

#[test]
fn a_twin_in_another_language_is_read_with_the_names_of_the_first_side() {
    let [byte, signed, structure] = [3_u8, 8, 23];
    let shape = |names: [&str; 2], kind: u8| -> Shape {
        let nodes = vec![(structure, vec![(0_u32, names[0], 1_usize), (1, names[1], 1)]), (kind, vec![])];
        file::decode(&postcard::to_allocvec(&nodes).unwrap()).unwrap()
    };
    let ours = shape(["rope", "hp"], byte);
    let against = |theirs| {
        let sides = [(&ours, &[1, 2]), (&theirs, &[1, 3])].map(|(shape, bytes)| Shaped::new(shape, Root::State, bytes));
        lines(Difference::of_shaped(&sides))
    };
    assert_eq!(against(shape(["Rope", "Hp"], byte)), ["hp: 2 != 3"]);
    assert!(against(shape(["Rope", "Hp"], signed)).iter().any(|line| line.contains("absent")));
}

#[test]
fn a_shape_that_holds_itself_or_endless_nothing_names_no_field() {
    let [unit, list, tuple] = [1_u8, 20, 22];
    let part = |index: u32, node: usize| (index, "a", node);
    let shapes = [
        vec![(tuple, vec![part(0, 0)]), (unit, vec![])],
        vec![(list, vec![part(0, 1)]), (unit, vec![])],
        (1..100).map(|next| (tuple, vec![part(0, next), part(1, next)])).chain([(unit, vec![])]).collect(),
    ];
    for nodes in shapes {
        let shape: Shape = file::decode(&postcard::to_allocvec(&nodes).unwrap()).unwrap();
        let bytes = [u32::MAX, u32::MAX - 1].map(|length| postcard::to_allocvec(&length).unwrap());
        let sides = bytes.each_ref().map(|bytes| Shaped::new(&shape, Root::State, bytes));
        assert!(shape.is_valid() && Difference::of_shaped(&sides).is_empty());
    }
    let dangling = postcard::to_allocvec(&vec![(list, vec![part(0, 2)]); 2]).unwrap();
    assert!(!file::decode::<Shape>(&dangling).unwrap().is_valid());
}

#[test]
fn a_snapshot_is_migrated_only_from_another_revision_and_must_then_be_valid() {
    let lengths = [(2, &[0, 0][..]), (1, &[0, 0]), (1, &[0, 0, 0]), (0, &[0, 0])]
        .map(|(revision, snapshot)| restore(&Town::default(), revision, snapshot).map(|town| town.log.len()));
    assert_eq!(lengths, [Some(0), Some(2), None, None]);
}
