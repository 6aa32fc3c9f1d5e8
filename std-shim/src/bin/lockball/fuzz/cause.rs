//! The likely cause of a finding, from which checks show it.

use serde::Serialize;

use super::builds::{Build, Kind, NATIVE};
use super::messages::{Failure, FailureKind};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Cause {
    WordSize,
    ByteOrder,
    Floats,
    Overflow,
    StateOutsideTheState,
    SortOrder,
    DebugAssertions,
    Serialisation,
    Panic,
    Hang,
}

impl Cause {
    /// `results` has each other processor's build, with a number that two share if they came to the same: 0 for the
    /// native result.
    pub(super) fn of_builds(results: &[(&Build, usize)], has_used_floats: bool) -> Vec<Self> {
        let results = Vec::from_iter(results.iter().filter(|(build, _)| build.triple.is_some()));
        let mut other_width = results.iter().filter(|(build, _)| build.pointer_bits != NATIVE.pointer_bits).peekable();
        let is_word_size = other_width.peek().is_some() && other_width.all(|&&(_, result)| result != 0);
        let is_shared = |result| results.iter().any(|it| it.1 == result && it.0.is_big_endian == NATIVE.is_big_endian);
        let is_byte_order = results.iter().any(|&&(_, result)| result != 0 && !is_shared(result));
        let causes =
            [(is_word_size, Self::WordSize), (is_byte_order, Self::ByteOrder), (has_used_floats, Self::Floats)];
        let causes = Vec::from_iter(causes.into_iter().filter_map(|(fits, cause)| fits.then_some(cause)));
        // Builds of one width still differ in alignment, and two hashes can give the same choice by chance.
        if causes.is_empty() { vec![Self::WordSize] } else { causes }
    }

    /// Of a build for this machine that differs, perhaps by failing.
    pub(super) fn of_build(build: &Build, failure: Option<&Failure>) -> Option<Self> {
        match build.kind {
            Kind::Checked if failure.is_some_and(|panic| panic.message.contains("overflow")) => Some(Self::Overflow),
            Kind::Checked => Some(Self::DebugAssertions),
            Kind::OtherMaths => Some(Self::Floats),
            Kind::SmallStd => Some(Self::SortOrder),
            _ => None,
        }
    }

    pub(super) fn of_failure(failure: &Failure) -> Self {
        match failure.kind {
            FailureKind::Panic => Self::Panic,
            FailureKind::Hang => Self::Hang,
            FailureKind::Float => Self::Floats,
            FailureKind::Serialisation => Self::Serialisation,
            FailureKind::Desync => Self::StateOutsideTheState,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::WordSize => "word size",
            Self::ByteOrder => "byte order",
            Self::Floats => "floats",
            Self::Overflow => "overflow",
            Self::StateOutsideTheState => "state outside the state",
            Self::SortOrder => "sort order",
            Self::DebugAssertions => "debug assertions",
            Self::Serialisation => "serialisation",
            Self::Panic => "panic",
            Self::Hang => "hang",
        }
    }

    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::WordSize => "Look for usize arithmetic, size_of, an address, or Hash of a slice or an enum.",
            Self::ByteOrder => "Look for from_ne_bytes, to_ne_bytes, a transmute, or std's Hash.",
            Self::Floats => "The game computes with floats, and functions such as sin differ between platforms.",
            Self::Overflow => "A debug build panics here and a release build wraps. Use a wider type, or saturate.",
            Self::StateOutsideTheState => "",
            Self::SortOrder => {
                "The result depends on the standard library's algorithms. Look for ties in sort_unstable or \
                 select_nth_unstable."
            }
            Self::DebugAssertions => {
                "Look for a debug_assert that fails or changes something, or a cfg(debug_assertions)."
            }
            Self::Serialisation => "A state or an input would not reach another machine as it is.",
            Self::Panic => "Inputs and commands come from the network, so the game must take any.",
            Self::Hang => "Look for a loop that does not end on that tick.",
        }
    }
}

#[test]
fn the_builds_that_differ_tell_the_causes_apart() {
    use super::builds::TARGETS;

    let causes = |results: [usize; 3], has_used_floats| {
        let builds = ["i686", "powerpc", "wasm32"].map(|name| TARGETS.iter().find(|build| build.name == name).unwrap());
        Cause::of_builds(&Vec::from_iter(builds.into_iter().zip(results)), has_used_floats)
    };
    assert_eq!(causes([1, 1, 1], false), [Cause::WordSize]);
    assert_eq!(causes([1, 2, 2], false), [Cause::WordSize]);
    assert_eq!(causes([0, 1, 0], false), [Cause::ByteOrder]);
    assert_eq!(causes([1, 2, 1], false), [Cause::WordSize, Cause::ByteOrder]);
    assert_eq!(causes([1, 0, 1], true), [Cause::Floats]);
    assert_eq!(causes([1, 1, 1], true), [Cause::WordSize, Cause::Floats]);
}
