//! The names and types of a game's fields, with which a tool that lacks its code can read its postcard bytes.
//!
//! A shape is learnt from the values that are stored, so it grows when a variant or a list's first item appears.

mod read;
mod trace;

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde::{Deserialize, Deserializer, Serialize};

pub(super) use self::read::Shaped;

/// The node that a value starts from.
#[derive(Clone, Copy)]
pub(super) enum Root {
    State,
    /// The list of one tick's inputs.
    Inputs,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Shape {
    nodes: Vec<Node>,
    /// Rises whenever it learns something.
    #[serde(skip)]
    pub(super) changes: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Node {
    kind: Kind,
    /// In order of their index.
    parts: Vec<Part>,
    /// Whether no value can add to it, so that tracing can pass it over.
    #[serde(skip)]
    is_whole: bool,
}

/// A member, a variant, a tuple's item, or what a list, a map, an option or a newtype holds.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Part {
    index: u32,
    name: Name,
    node: usize,
}

/// serde's data model. The order is part of the format.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    #[default]
    Unseen,
    Unit,
    Bool,
    U8,
    U16,
    U32,
    U64,
    U128,
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
    Char,
    Text,
    Bytes,
    Option,
    Newtype,
    List,
    Map,
    Tuple,
    Struct,
    Enum,
}

impl Default for Shape {
    fn default() -> Self {
        Self { nodes: vec![Node::default(); 2], changes: 0 }
    }
}

impl Shape {
    /// Whether it has both roots, and every node that it refers to.
    pub(super) fn is_valid(&self) -> bool {
        self.nodes.len() >= 2 && self.nodes.iter().flat_map(|node| &node.parts).all(|part| part.node < self.nodes.len())
    }

    /// Whether the two differ at most in their names, as those of one game in two languages do.
    fn has_types_of(&self, other: &Self) -> bool {
        let types = |node: &Node| (node.kind, Vec::from_iter(node.parts.iter().map(|part| (part.index, part.node))));
        self.nodes.iter().map(types).eq(other.nodes.iter().map(types))
    }

    pub(super) fn has_float(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.kind, Kind::F32 | Kind::F64))
    }
}

/// serde takes only names that last for ever. So each one that is read from a file is kept, once for the whole process.
#[derive(Clone, Copy, Serialize)]
struct Name(&'static str);

/// These bound what files can make a process keep.
const MAX_NAME_BYTES: usize = 128;
const MAX_NAMES: usize = 1 << 17;

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let name = <&str>::deserialize(deserializer)?;
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        let mut kept = KEPT.lock().map_err(serde::de::Error::custom)?;
        if !kept.contains(name) && kept.len() < MAX_NAMES {
            kept.insert(name.to_owned().leak());
        }
        kept.get(name).map(|name| Self(name)).ok_or(serde::de::Error::custom("there are too many names"))
    }
}
