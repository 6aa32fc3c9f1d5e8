use std::cell::Cell;
use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;

use proptest::prelude::*;
use serde::{Serialize, Serializer};

use super::{BATCH_BYTES, encode_into};
use crate::hash::hash;
use crate::math::Scalar;

#[track_caller]
fn assert_has_postcards_bytes(value: &impl Serialize) {
    let bytes = postcard::to_extend(value, Vec::new()).unwrap();
    let mut buffer = std::vec![0; bytes.len()];
    assert_eq!(encode_into(value, &mut buffer), Some(&bytes[..]));
    assert_eq!(encode_into(value, &mut buffer[1..]), None);
    assert_eq!(hash(value), xxhash_rust::xxh3::xxh3_64(&bytes));
}

#[test]
fn a_value_has_postcards_bytes_at_every_length() {
    for length in (0..300).chain(BATCH_BYTES - 20..BATCH_BYTES + 20).chain([5 * BATCH_BYTES]) {
        let bytes: Vec<u8> = (0..length).map(|index| (index * 7) as u8).collect();
        assert_has_postcards_bytes(&(bytes, u32::MAX, "text", Scalar::ONE));
    }
}

#[test]
fn a_number_has_postcards_bytes_at_every_width() {
    for number in (0..127).flat_map(|bit| [(1_i128 << bit) - 1, 1 << bit, -(1 << bit), -(1 << bit) - 1]) {
        assert_has_postcards_bytes(&(number as u8, number as u16, number as u32, number as u64, number as u128));
        assert_has_postcards_bytes(&(number as i8, number as i16, number as i32, number as i64, number));
    }
}

#[test]
fn a_value_is_not_read_far_beyond_the_end_of_a_short_buffer() {
    struct Counted(Cell<usize>);
    impl Serialize for Counted {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq((0..1_000_000).map(|index| self.0.replace(index) as u8))
        }
    }
    let value = Counted(Cell::new(0));
    assert_eq!(encode_into(&value, &mut [0; 5000]), None);
    assert!((5000..5000 + BATCH_BYTES).contains(&value.0.get()));
}

#[test]
fn a_value_that_postcard_cannot_write_has_the_hash_zero() {
    #[derive(Serialize)]
    struct Flat {
        #[serde(flatten)]
        rest: BTreeMap<u8, u8>,
    }
    assert_eq!(hash(&Flat { rest: BTreeMap::new() }), 0);
}

proptest! {
    #![proptest_config(crate::math::tests::seeded())]

    #[test]
    fn every_shape_that_serde_has_gives_postcards_bytes(
        values: Vec<(u32, i16, Option<bool>, char)>,
        (text, shift) in (any::<String>(), 0..32_u32),
    ) {
        /// It has the name of a fixed-point number.
        #[derive(Serialize)]
        struct Unit(u32);
        #[derive(Serialize)]
        struct Pair(i16, ());
        #[derive(Serialize)]
        enum Order {
            Hold,
            Follow(Unit),
            Say(char, Pair),
            March { to: Scalar, runs: Option<bool> },
        }
        let orders = values.into_iter().map(|(long, short, runs, letter)| {
            let march = Order::March { to: Scalar::from_bits(long.cast_signed()), runs };
            (long, [Order::Hold, Order::Follow(Unit(long >> shift)), Order::Say(letter, Pair(short, ())), march])
        });
        assert_has_postcards_bytes(&(orders.collect::<BTreeMap<_, _>>(), &text, format_args!("{shift}{text}")));
    }
}
