use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use proptest::prelude::*;
use serde::Serialize;

use super::{diff, encoded_size, first_float, for_each_field, search};
use crate::math::Scalar;

/// Both ways to diff must give the same.
fn report<T: Serialize>(ours: &T, theirs: &T) -> Vec<String> {
    let found: Vec<_> = diff(ours, theirs).collect();
    assert_eq!(found, search::differences::<T>(ours, theirs).collect::<Vec<_>>());
    found.iter().map(ToString::to_string).collect()
}

/// A map that keeps its entries in the order given.
#[derive(Clone, Debug, PartialEq)]
struct Entries<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Entries<K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

fn listing(state: &impl Serialize) -> Vec<String> {
    let (mut lines, mut end) = (Vec::new(), 0);
    for_each_field(state, |field| {
        assert_eq!(core::mem::replace(&mut end, field.bytes().end), field.bytes().start);
        lines.push(format!("{} = {}", field.name(), field.value()));
    });
    assert_eq!(end, encoded_size(state), "the fields leave out some bytes");
    lines
}

#[test]
#[expect(clippy::disallowed_types, reason = "a game's state can hold a float by mistake")]
fn every_shape_that_serde_has_is_named() {
    #[derive(Serialize)]
    struct Pair(u8, char);
    #[derive(Serialize)]
    struct Scalar(f32);
    #[derive(Serialize)]
    enum Order {
        Move(i8, i8),
    }
    #[derive(Serialize)]
    struct State {
        pair: Pair,
        order: Order,
        stock: BTreeMap<u16, bool>,
        speed: Scalar,
        name: &'static str,
    }
    let state = State {
        pair: Pair(1, 'é'),
        order: Order::Move(2, -3),
        stock: [(300, true)].into(),
        speed: Scalar(1.0),
        name: "a",
    };
    let name = format!("name = hash {:016x}", crate::hash::hash("a"));
    let expected = [
        "pair[0] = 1",
        "pair[1] = 'é'",
        "order = Move",
        "order[0] = 2",
        "order[1] = -3",
        "stock.len = 1",
        "stock[300] = present",
        "stock[300] = true",
        "speed = float 0x3f800000",
        &name,
    ];
    assert_eq!(listing(&state), expected);
}

#[test]
fn a_difference_too_deep_to_name_is_still_found() {
    #[derive(Serialize)]
    struct Tree(Vec<Tree>);
    let nested = |depth| (0..depth).fold(Tree(vec![]), |inner, _| Tree(vec![inner]));
    assert_eq!(listing(&nested(30)).len(), 17);
    let names: Vec<_> = diff(&nested(30), &nested(31)).map(|field| field.name().to_string()).collect();
    assert_eq!(names, ["[0]".repeat(16)]);
}

#[test]
fn an_entry_is_named_by_its_key() {
    #[derive(Serialize)]
    struct Id(u32);
    #[derive(Serialize)]
    enum Owner {
        Nobody,
        Player(Id),
        Team { side: i8, name: char },
    }
    fn name(key: impl Serialize) -> String {
        report(&Entries(vec![(&key, 1)]), &Entries(vec![(&key, 2)])).concat().replace(": 1 != 2", "")
    }
    assert_eq!([name(-970), name(Id(970)), name(u128::MAX >> 63)], ["[-970]", "[970]", "[36893488147419103231]"]);
    assert_eq!([name("gold\n"), name(Scalar::lit("1.5")), name((4, -2))], [r#"["gold\n"]"#, "[1.5]", "[(4, -2)]"]);
    let owners = [Owner::Nobody, Owner::Player(Id(3)), Owner::Team { side: -1, name: 'a' }];
    assert_eq!(owners.map(name), ["[Nobody]", "[Player(3)]", "[Team(-1, 'a')]"]);
}

#[test]
fn keys_that_are_too_long_to_show_are_still_told_apart() {
    let [first, second] = ['a', 'b'].map(|last| format!("{}{last}", "é".repeat(100)));
    let nested = |key: &String| BTreeMap::from([(key.clone(), BTreeMap::from([(7, 0)]))]);
    let cut = format!("[\"{}..]", "é".repeat(61));
    assert_eq!(listing(&nested(&first)).last().unwrap(), &format!("{cut}[] = 0"));
    let expected = [format!("{cut}: present != absent"), format!("{cut}: absent != present")];
    assert_eq!(report(&nested(&first), &nested(&second)), expected);
}

#[test]
fn an_added_or_missing_entry_is_one_difference_and_shifts_no_other() {
    let ours: BTreeMap<u32, (u32, Option<u32>)> = (0..40).map(|id| (10 * id, (id, Some(id)))).collect();
    let mut theirs = ours.clone();
    theirs.remove(&30);
    theirs.extend([(5, (0, None)), (55, (0, None)), (200, (21, Some(20)))]);
    let expected =
        ["[30]: present != absent", "[200][0]: 20 != 21", "[5]: absent != present", "[55]: absent != present"];
    assert_eq!(report(&ours, &theirs), expected);
}

#[test]
fn the_same_entries_in_another_order_are_a_difference() {
    let [ours, theirs] = [[1, 2, 3], [3, 1, 2]].map(|keys| Entries(keys.map(|key| (key, ())).to_vec()));
    assert_eq!(report(&ours, &theirs), ["[3]: in order != out of order"]);
}

#[test]
fn a_float_is_found_in_a_key_and_named_by_one() {
    let name = |field: Option<super::Field>| field.unwrap().name().to_string();
    assert_eq!(name(first_float(&Entries(vec![(0.5, 7)]))), "[0].key");
    assert_eq!(name(first_float(&Entries(vec![(7, 0.5)]))), "[7]");
}

#[cfg(feature = "alloc")]
#[test]
fn each_state_is_walked_once_however_many_fields_differ() {
    struct Counted<'a>(&'a core::cell::Cell<u32>, Vec<u32>);
    impl Serialize for Counted<'_> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0.update(|walks| walks + 1);
            self.1.serialize(serializer)
        }
    }
    let walks = 0.into();
    assert_eq!(diff(&Counted(&walks, vec![1; 500]), &Counted(&walks, vec![2; 500])).count(), 500);
    assert_eq!(walks.get(), 2);
}

/// Few keys, in any order.
fn entries<V: Strategy>(values: V) -> impl Strategy<Value = Entries<u8, V::Value>> {
    let shuffled = prop::collection::btree_map(0..5_u8, values, 0..4).prop_map(Vec::from_iter).prop_shuffle();
    shuffled.prop_map(Entries)
}

proptest! {
    #![proptest_config(crate::math::tests::seeded())]

    #[test]
    fn both_ways_to_diff_agree_and_miss_nothing(
        [ours, theirs] in prop::array::uniform2(entries(prop::option::of((entries(0..2), prop::collection::vec(0..2, 0..2))))),
    ) {
        prop_assert_eq!(report(&ours, &theirs).is_empty(), ours == theirs);
        prop_assert!(report(&ours, &ours).is_empty());
    }

    #[test]
    fn the_search_finds_what_comparing_two_listings_finds(
        [ours, theirs] in prop::array::uniform2(prop::array::uniform2(prop::collection::vec(prop::bool::weighted(0.1), 0..20))),
    ) {
        let [our_lines, their_lines] = [listing(&ours), listing(&theirs)];
        let unshared = |a: &[String], b: &[String]| a.iter().filter(|line| !b.contains(line)).cloned().collect::<Vec<_>>();
        let found: Vec<_> = diff(&ours, &theirs).map(|field| format!("{} = {}", field.name(), field.ours())).collect();
        let (absent, present): (Vec<_>, Vec<_>) = found.into_iter().partition(|line| line.ends_with("absent"));
        prop_assert_eq!(present, unshared(&our_lines, &their_lines));
        prop_assert_eq!(absent.len(), (0..2).map(|list| theirs[list].len().saturating_sub(ours[list].len())).sum::<usize>());
    }
}
