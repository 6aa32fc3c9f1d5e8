//! A field's path from the state, held without a heap.

use core::fmt::{self, Display, Formatter, Write};

use serde::Serialize;

use super::key::spell;
use crate::hash::hash;

/// What lies deeper than this is one field, whose value is a hash.
pub(super) const MAX_DEPTH: usize = 16;
/// For the text of all the keys in one name.
const KEY_BYTES: usize = 126;
/// Ends a key that has no room.
const CUT: &str = "..";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Name {
    pub(super) steps: heapless::Vec<Step, MAX_DEPTH, u8>,
    /// The text of each [`Step::Entry`], one after another.
    keys: heapless::String<KEY_BYTES, u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Member(&'static str),
    Index(usize),
    /// A map's entry, by the hash of its key, with the length of the key's text.
    Entry {
        key: u64,
        text_bytes: u8,
    },
    /// The two halves of the entry at this position, for when its key is not known.
    Key(usize),
    Value(usize),
}

impl Name {
    /// Makes the step to a map's entry, which must be pushed next.
    pub(super) fn entry(&mut self, key: &(impl Serialize + ?Sized)) -> Step {
        let start = self.keys.len();
        if spell(key, &mut Keys(self)).is_err() {
            _ = self.keys.push_str(CUT);
        }
        Step::Entry { key: hash(key), text_bytes: (self.keys.len() - start) as u8 }
    }

    /// Adds a step that another name had, with the text of its key if it has one.
    #[cfg(feature = "alloc")]
    pub(super) fn push(&mut self, step: Step, key: &str) {
        _ = (self.steps.push(step), self.keys.push_str(key));
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        if let Some(Step::Entry { text_bytes, .. }) = self.steps.pop() {
            self.keys.truncate(self.keys.len() - usize::from(text_bytes));
        }
    }

    /// The text of the last step's key. It is empty if that step is not to a map's entry.
    #[cfg(feature = "alloc")]
    pub(super) fn last_key(&self) -> &str {
        match self.steps.last() {
            Some(&Step::Entry { text_bytes, .. }) => &self.keys[self.keys.len() - usize::from(text_bytes)..],
            _ => "",
        }
    }
}

/// Takes as much of a key's text as leaves room for the [`CUT`].
struct Keys<'a>(&'a mut Name);

impl Write for Keys<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary((KEY_BYTES - CUT.len()).saturating_sub(self.0.keys.len()));
        _ = self.0.keys.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut keys = self.keys.as_str();
        self.steps.iter().enumerate().try_for_each(|(depth, step)| match *step {
            Step::Member(member) if depth == 0 => f.write_str(member),
            Step::Member(member) => write!(f, ".{member}"),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Entry { text_bytes, .. } => {
                let key;
                (key, keys) = keys.split_at_checked(text_bytes.into()).unwrap_or_default();
                write!(f, "[{key}]")
            }
            Step::Key(index) => write!(f, "[{index}].key"),
            Step::Value(index) => write!(f, "[{index}].value"),
        })
    }
}
