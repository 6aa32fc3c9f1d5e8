//! The sync test finds an input type that cannot travel, and tries the ends of its ranges.

use std::cell::RefCell;
use std::num::NonZeroU16;

use lockball::math::Scalar;
use lockball::simulation::{BotMemory, Simulation, SyncError, SyncErrorKind, SyncTest};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

trait Input: Copy + Default + PartialEq + Serialize + DeserializeOwned + 'static {}

impl<T: Copy + Default + PartialEq + Serialize + DeserializeOwned + 'static> Input for T {}

/// A game that notes what it is stepped with, and on which tick.
#[derive(Default)]
struct Witness<I> {
    seen: RefCell<Vec<(u32, I)>>,
    bot: I,
}

impl<I: Input> Simulation for Witness<I> {
    type State = u32;
    type Input = I;
    type Event = ();

    fn fingerprint(&self) -> u64 {
        0
    }

    fn step(&self, tick: &mut u32, inputs: &[I], _: &mut impl Extend<()>) {
        self.seen.borrow_mut().push((*tick, inputs[0]));
        *tick += 1;
    }

    fn bot_input(&self, _: &u32, _: usize, _: &mut BotMemory) -> I {
        self.bot
    }
}

/// The ticks and inputs of a run in which the bot gives `bot`.
fn run<I: Input>(bot: I, ticks: u32) -> Result<Vec<(u32, I)>, Box<SyncError>> {
    let game = Witness { bot, ..Witness::default() };
    SyncTest::new(&game, 0, 1, &mut [0; 9]).run(ticks)?;
    Ok(game.seen.into_inner())
}

/// What is found before any random play.
fn failure<I: Input>() -> SyncErrorKind {
    run(I::default(), 0).err().unwrap().kind
}

#[track_caller]
fn assert_misread(kind: SyncErrorKind, field: &str, cause: &str) {
    let SyncErrorKind::InputUnreadable(misread) = kind else { panic!("{kind}") };
    assert!(misread.field().ends_with(field) && misread.to_string().contains(cause), "{misread}");
}

macro_rules! inputs {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

#[test]
fn a_field_that_is_only_written_or_only_read_is_named() {
    inputs! {
        struct Sometimes { #[serde(skip_serializing_if = "Option::is_some")] aim: Option<u8>, fire: bool }
        struct Last { fire: bool, #[serde(skip_serializing_if = "Option::is_none")] aim: Option<u8> }
        struct Unwritten { #[serde(skip_serializing)] aim: u8, fire: bool }
        struct Unread { #[serde(skip_deserializing)] aim: u8, fire: bool }
    }
    assert_misread(failure::<Sometimes>(), "aim", "`skip_serializing_if`");
    assert_misread(failure::<Last>(), "aim", "`skip_serializing_if`");
    assert_misread(failure::<Option<Unwritten>>(), "some.aim", "`skip_serializing`");
    assert_misread(failure::<[Unread; 2]>(), "[0].aim", "`skip_deserializing`");
}

#[test]
fn a_shape_that_postcard_lacks_is_named_even_if_the_default_does_not_hold_it() {
    inputs! {
        #[serde(tag = "kind")] enum Tagged { #[default] Wait, Go { to: u8 } }
        #[serde(tag = "kind", content = "with")] enum Adjacent { #[default] Wait, Go(u8) }
        #[serde(untagged)] enum Untagged { #[default] Wait, Go(u8) }
        enum Gap { #[default] Wait, #[serde(skip)] _Local, Go, Stop }
        struct Stick { x: i8 }
        struct Flat { #[serde(flatten)] stick: Stick }
        struct Orders<T> { fire: bool, order: T }
    }
    assert_misread(failure::<Orders<Tagged>>(), "order", "#[serde(tag = ..)]");
    assert_misread(failure::<Orders<Option<Tagged>>>(), "order.some", "#[serde(tag = ..)]");
    assert_misread(failure::<Orders<Adjacent>>(), "order.kind", "#[serde(tag = ..)]");
    assert_misread(failure::<Orders<Untagged>>(), "order", "`untagged`");
    assert_misread(failure::<Orders<Flat>>(), "order", "#[serde(flatten)]");
    assert_misread(failure::<Orders<Option<Flat>>>(), "order.some", "`flatten`");
    assert_misread(failure::<Orders<Gap>>(), "order", "a variant that serde skips");
}

#[test]
fn a_field_that_serde_skips_is_found_by_its_size_or_once_it_is_set() {
    inputs! {
        struct Pad { steer: i8, #[serde(skip)] fire: bool }
        struct Pads { left: Pad }
        struct Padded { aim: i16, jump: bool, #[serde(skip)] fire: bool }
    }
    assert_misread(failure::<Pad>(), "::Pad", "#[serde(skip)]");
    assert_misread(failure::<Pads>(), "left", "#[serde(skip)]");

    let fire = Padded { fire: true, ..Padded::default() };
    assert_misread(run(fire, 1000).err().unwrap().kind, "::Padded", "#[serde(skip)]");
    let error = SyncTest::new(&Witness::default(), 0, 1, &mut [0; 9]).step(&[Padded::default(), fire]).unwrap_err();
    assert_misread(error.kind, "::Padded", "#[serde(skip)]");
}

#[test]
fn a_conversion_that_loses_something_is_found() {
    fn coarse<S: serde::Serializer>(aim: &u8, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(aim & !15)
    }
    fn clamped<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
        u8::deserialize(deserializer).map(|aim| aim.min(100))
    }
    inputs! {
        struct Coarse { #[serde(serialize_with = "coarse")] aim: u8 }
        struct Both { fire: bool, #[serde(serialize_with = "coarse", deserialize_with = "clamped")] aim: u8 }
        struct Clamped { #[serde(deserialize_with = "clamped")] aim: u8 }
    }
    assert_misread(failure::<Coarse>(), "::Coarse", "a lossy `with`");
    assert_misread(failure::<Both>(), "aim", "may lose something in its `with`");
    assert_misread(run(Clamped { aim: 200 }, 1000).err().unwrap().kind, "aim", "a lossy `with`");
}

/// Up to `N` numbers, which serde sees as a list.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u32>", into = "Vec<u32>")]
struct List<const N: usize>([Option<u32>; 16]);

impl<const N: usize> TryFrom<Vec<u32>> for List<N> {
    type Error = &'static str;

    fn try_from(items: Vec<u32>) -> Result<Self, &'static str> {
        (items.len() <= N).then(|| Self(std::array::from_fn(|index| items.get(index).copied()))).ok_or("too long")
    }
}

impl<const N: usize> From<List<N>> for Vec<u32> {
    fn from(list: List<N>) -> Self {
        list.0.into_iter().flatten().collect()
    }
}

/// Up to 1,000, which takes two bytes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Permille(u32);

impl TryFrom<u32> for Permille {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, &'static str> {
        (number <= 1000).then_some(Self(number)).ok_or("too large")
    }
}

#[test]
fn an_input_that_can_be_too_long_is_found_with_its_size() {
    inputs! {
        enum Order { #[default] Wait, Ping(u8), Aim(Option<Option<[i64; 3]>>), Stop(u64) }
    }
    let error = run([0_u16; 24], 0).unwrap_err().to_string();
    assert!(error.starts_with("at tick 0, an input can take 72 bytes, and MAX_INPUT_BYTES is 64"), "{error}");
    assert_eq!(failure::<[Order; 2]>(), SyncErrorKind::InputTooLong(66));
    assert_eq!(failure::<List<13>>(), SyncErrorKind::InputTooLong(66));
    assert_eq!(failure::<[[Permille; 11]; 3]>(), SyncErrorKind::InputTooLong(66));
}

#[test]
fn sound_inputs_of_every_shape_pass() {
    inputs! {
        #[repr(C)] struct Spaced { a: u8, b: u32, c: u8 }
        #[repr(align(16))] struct Aligned(u8, #[serde(skip)] ());
        struct Renamed { #[serde(alias = "a", rename = "b")] c: Option<NonZeroU16>, #[serde(default)] d: char }
        struct Wide(#[serde(with = "postcard::fixint::le")] u64, i128);
    }
    run(([0_u16; 21], true), 300).unwrap();
    run(List::<12>::default(), 300).unwrap();
    run([Permille(0); 32], 30).unwrap();
    run(<(Spaced, Aligned, Renamed, Wide, lockball::Input)>::default(), 300).unwrap();
}

#[test]
fn the_game_is_stepped_with_the_ends_of_each_range_at_the_start_and_later() {
    let seen = run((0_i32, Scalar::ZERO, None::<u64>), 2000).unwrap();
    let at_start = || seen.iter().filter(|(tick, _)| *tick == 0).map(|&(_, input)| input);
    for end in [i32::MIN, i32::MAX] {
        assert!(at_start().any(|input| input.0 == end) && at_start().any(|input| input.1.to_bits() == end), "{end}");
        assert!(seen.iter().any(|&(tick, input)| tick > 0 && input.0 == end), "{end}");
    }
    assert!([None, Some(0), Some(u64::MAX)].into_iter().all(|end| at_start().any(|input| input.2 == end)));
}
