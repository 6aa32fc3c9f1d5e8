use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use proptest::prelude::*;
use serde::Serialize;

use super::{diff, encoded_size, for_each_field};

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
        "stock[0].key = 300",
        "stock[0].value = true",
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

proptest! {
    #![proptest_config(crate::math::tests::seeded())]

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
