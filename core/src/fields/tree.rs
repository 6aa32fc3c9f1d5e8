//! The differences between two states, in linear time: each state is walked once, into a tree on the heap.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::ops::Range;

use serde::Serialize;

use super::name::{MAX_DEPTH, Name, Step};
use super::{Field, FieldDifference, Format, Value, for_each_field};

pub(crate) fn differences<T: Serialize>(
    ours: impl Borrow<T>,
    theirs: impl Borrow<T>,
) -> impl Iterator<Item = FieldDifference> {
    let mut words = Words::default();
    let [ours, theirs] = [ours.borrow(), theirs.borrow()].map(|state| Tree::new(state, &mut words));
    let (mut forth, mut back) = (Pairing::default(), Pairing { wants_only_absent: true, ..Pairing::default() });
    core::iter::from_fn(move || {
        while let Some((value, other)) = forth.next(&ours, &theirs, &words) {
            if let Some((first, second)) = value.against(other) {
                return Some(FieldDifference { name: forth.name(&ours, &words), ours: first, theirs: second });
            }
        }
        let (value, _) =
            core::iter::from_fn(|| back.next(&theirs, &ours, &words)).find(|(_, other)| other.is_none())?;
        Some(FieldDifference::only_theirs(back.name(&theirs, &words), value))
    })
}

/// A state's fields. Filling fresh memory is much of a diff's time, so a node is small.
#[derive(Default)]
struct Tree {
    /// Each comes before those below it, and the state itself is the first.
    nodes: Vec<Node>,
    /// The numbers that do not fit in a node.
    wide: Vec<u64>,
    /// For each entry of a map, the hash of its key, and where the key's text is in `keys`.
    entries: Vec<(u64, Range<usize>)>,
    keys: String,
}

#[derive(Clone, Copy)]
struct Node {
    depth: u8,
    /// The step from its parent, with the index of its word, its item or its entry.
    branch: Branch,
    label: u32,
    /// Its value, with the number itself, or the index of its word or its wide number.
    content: Content,
    bits: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Branch {
    Member,
    Index,
    Entry,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    None,
    Word,
    Narrow(Format),
    Wide(Format),
}

/// What tells a node from the others below its parent, and is the same in both trees.
type Identity = (Branch, u64);

impl Tree {
    fn new(state: &impl Serialize, words: &mut Words) -> Self {
        let mut tree = Self::default();
        tree.nodes.push(Node { depth: 0, branch: Branch::Index, label: 0, content: Content::None, bits: 0 });
        for_each_field(state, |field| tree.add(field, words));
        tree
    }

    #[inline]
    fn add(&mut self, field: &Field, words: &mut Words) {
        for (above, &step) in field.name.steps.iter().enumerate().skip(field.shared_steps.into()) {
            let (branch, label) = match step {
                Step::Member(member) => (Branch::Member, words.index(member)),
                Step::Index(index) | Step::Key(index) | Step::Value(index) => (Branch::Index, index as u32),
                Step::Entry { key, .. } => {
                    let start = self.keys.len();
                    self.keys.push_str(field.name.last_key());
                    self.entries.push((key, start..self.keys.len()));
                    (Branch::Entry, self.entries.len() as u32 - 1)
                }
            };
            self.nodes.push(Node { depth: above as u8 + 1, branch, label, content: Content::None, bits: 0 });
        }
        // A value comes before all that lies below it, so it is that of the last node.
        let Some(node) = self.nodes.last_mut() else { return };
        (node.content, node.bits) = match field.value {
            Value::PRESENT => return,
            Value::Word(word) => (Content::Word, words.index(word).cast_signed()),
            Value::Number(format, bits) if widened(format, bits as i32) == bits => {
                (Content::Narrow(format), bits as i32)
            }
            Value::Number(format, bits) => {
                self.wide.push(bits);
                (Content::Wide(format), self.wide.len() as i32 - 1)
            }
        };
    }

    fn identity(&self, Node { branch, label, .. }: Node) -> Identity {
        (branch, if branch == Branch::Entry { self.entries[label as usize].0 } else { label.into() })
    }

    fn value(&self, Node { content, bits, .. }: Node, words: &Words) -> Option<Value> {
        match content {
            Content::None => None,
            Content::Word => Some(Value::Word(words.list[bits as usize])),
            Content::Narrow(format) => Some(Value::Number(format, widened(format, bits))),
            Content::Wide(format) => Some(Value::Number(format, self.wide[bits as usize])),
        }
    }

    /// The first node from `start` on that lies no deeper than this.
    fn skip_deeper(&self, start: usize, depth: u8) -> usize {
        start + self.nodes[start..].iter().take_while(|node| node.depth > depth).count()
    }
}

fn widened(format: Format, bits: i32) -> u64 {
    if format == Format::Signed { bits as u64 } else { bits.cast_unsigned().into() }
}

/// Goes through one tree's nodes, and finds each in the other tree.
#[derive(Default)]
struct Pairing {
    wants_only_absent: bool,
    next: usize,
    /// The other tree's node after the last that was found.
    expected: usize,
    /// From the root to the last node, which is at `depth`.
    path: [Level; MAX_DEPTH + 1],
    depth: usize,
    /// Whether the last node is an entry whose own value is still to be compared.
    owes_value: bool,
}

#[derive(Default)]
struct Level {
    node: usize,
    /// The same node in the other tree.
    other: Option<usize>,
    /// The children of the other tree's node `sorted_below`, once one of them was not where it was expected.
    sorted_below: Option<usize>,
    sorted: Vec<(Identity, usize)>,
}

impl Pairing {
    /// The value of the next field that `other` may not have unchanged, and the value that it has there.
    fn next(&mut self, tree: &Tree, other: &Tree, words: &Words) -> Option<(Value, Option<Value>)> {
        loop {
            let is_new = !core::mem::take(&mut self.owes_value);
            let has_moved = is_new && self.advance(tree, other)?;
            let level = &self.path[self.depth];
            let (node, found) = (tree.nodes[level.node], level.other.map(|found| other.nodes[found]));
            if node.branch == Branch::Entry && found.is_none() {
                self.next = tree.skip_deeper(self.next, node.depth);
                return Some((Value::PRESENT, None));
            } else if node.branch == Branch::Entry && has_moved {
                self.owes_value = true;
                return Some((Value::PRESENT, Some(Value::MOVED)));
            }
            if !found.is_some_and(|found| self.is_settled(node, found))
                && let Some(value) = tree.value(node, words)
            {
                return Some((value, found.and_then(|found| other.value(found, words))));
            }
        }
    }

    /// Whether a pair of nodes plainly has nothing to report.
    #[inline]
    fn is_settled(&self, node: Node, found: Node) -> bool {
        match node.content {
            _ if self.wants_only_absent => node.content == Content::None || found.content != Content::None,
            Content::Wide(_) => false,
            _ => (node.content, node.bits) == (found.content, found.bits),
        }
    }

    /// Goes to the next node, and says whether `other` has it before one that came earlier here.
    #[inline]
    fn advance(&mut self, tree: &Tree, other: &Tree) -> Option<bool> {
        self.skip_equal(tree, other);
        let node = *tree.nodes.get(self.next)?;
        self.depth = node.depth.into();
        let found = if self.depth == 0 { Some(0) } else { self.find(node.depth, tree.identity(node), other) };
        let has_moved = found.is_some_and(|found| found < core::mem::replace(&mut self.expected, found + 1));
        let level = &mut self.path[self.depth];
        (level.node, level.other, self.next) = (self.next, found, self.next + 1);
        Some(has_moved)
    }

    /// Passes the nodes that follow a pair and have nothing to report, as most do.
    #[inline]
    fn skip_equal(&mut self, tree: &Tree, other: &Tree) {
        if self.path[self.depth].other.is_none() {
            return;
        }
        let (mut next, mut expected) = (self.next, self.expected);
        for (node, found) in tree.nodes[next..].iter().zip(&other.nodes[expected..]) {
            // An entry's label points into its own tree.
            let is_pair = (node.depth, node.branch, node.label) == (found.depth, found.branch, found.label);
            if !is_pair || node.branch == Branch::Entry || !self.is_settled(*node, *found) {
                break;
            }
            let level = &mut self.path[usize::from(node.depth)];
            (level.node, level.other, next, expected) = (next, Some(expected), next + 1, expected + 1);
        }
        (self.next, self.expected) = (next, expected);
    }

    #[inline]
    fn find(&mut self, depth: u8, identity: Identity, other: &Tree) -> Option<usize> {
        let Level { other: parent, sorted_below, sorted, .. } = &mut self.path[usize::from(depth) - 1];
        let first = (*parent)? + 1;
        self.expected = other.skip_deeper(self.expected, depth);
        if other.nodes.get(self.expected).is_some_and(|&node| node.depth == depth && other.identity(node) == identity) {
            return Some(self.expected);
        }
        if core::mem::replace(sorted_below, *parent) != *parent {
            sorted.clear();
            let below = (first..).zip(&other.nodes[first..]).take_while(|(_, node)| node.depth >= depth);
            let children = below.filter(|(_, node)| node.depth == depth);
            sorted.extend(children.map(|(index, &node)| (other.identity(node), index)));
            sorted.sort_unstable();
        }
        sorted.binary_search_by_key(&identity, |child| child.0).ok().map(|index| sorted[index].1)
    }

    fn name(&self, tree: &Tree, words: &Words) -> Name {
        let mut name = Name::default();
        for level in &self.path[1..self.depth + 1] {
            let Node { branch, label, .. } = tree.nodes[level.node];
            match branch {
                Branch::Member => name.push(Step::Member(words.list[label as usize]), ""),
                Branch::Index => name.push(Step::Index(label as usize), ""),
                Branch::Entry => {
                    let (key, text) = tree.entries[label as usize].clone();
                    name.push(Step::Entry { key, text_bytes: text.len() as u8 }, &tree.keys[text]);
                }
            }
        }
        name
    }
}

/// The names of members and variants, each with one index.
struct Words {
    list: Vec<&'static str>,
    indices: BTreeMap<&'static str, u32>,
    /// By address, since the same few come again and again. Two can share a place without driving each other out.
    recent: [[Option<(&'static str, u32)>; 2]; 256],
}

impl Default for Words {
    fn default() -> Self {
        Self { list: Vec::new(), indices: BTreeMap::new(), recent: [[None; _]; _] }
    }
}

impl Words {
    #[inline]
    fn index(&mut self, word: &'static str) -> u32 {
        let place = word.as_ptr().addr() % self.recent.len();
        let known = self.recent[place].iter().flatten().find(|(known, _)| core::ptr::eq(*known, word));
        known.map(|&(_, index)| index).unwrap_or_else(|| self.look_up(word, place))
    }

    #[cold]
    fn look_up(&mut self, word: &'static str, place: usize) -> u32 {
        let index = *self.indices.entry(word).or_insert_with(|| {
            self.list.push(word);
            self.list.len() as u32 - 1
        });
        self.recent[place] = [Some((word, index)), self.recent[place][0]];
        index
    }
}
