//! Postcard bytes that serialise as the value that they were written from. So the core names and compares their fields
//! just as it does the game's own.

use std::cell::Cell;

use postcard::ser_flavors::Size;
use serde::ser::{
    Error, SerializeMap, SerializeSeq, SerializeStruct, SerializeStructVariant, SerializeTuple, SerializeTupleVariant,
};
use serde::{Deserialize, Serialize, Serializer};

use super::{Kind, Node, Part, Root, Shape};

/// A shape from a file can hold itself.
const MAX_DEPTH: u8 = 128;
/// It can also have endless values of no bytes. A real state takes a few visits a byte.
const VISITS_PER_BYTE: usize = 32;
const MIN_VISITS: usize = 1 << 16;
const MAX_VISITS: usize = 1 << 27;

pub(in crate::replay) struct Shaped<'a> {
    shape: &'a Shape,
    root: Root,
    bytes: &'a [u8],
    visits_left: Cell<usize>,
    has_failed: Cell<bool>,
}

impl<'a> Shaped<'a> {
    pub(in crate::replay) fn new(shape: &'a Shape, root: Root, bytes: &'a [u8]) -> Self {
        Self { shape, root, bytes, visits_left: 0.into(), has_failed: false.into() }
    }

    /// Takes the names of `other`, if only they differ.
    pub(in crate::replay) fn named_as(&self, other: &Self) -> Self {
        Self::new(if self.shape.has_types_of(other.shape) { other.shape } else { self.shape }, self.root, self.bytes)
    }

    /// Whether serialising it found that the bytes are not of this shape, or went past a limit.
    pub(in crate::replay) fn has_failed(&self) -> bool {
        self.has_failed.get()
    }

    fn need<T, E: Error>(&self, found: Option<T>) -> Result<T, E> {
        self.has_failed.update(|has_failed| has_failed || found.is_none());
        found.ok_or_else(|| E::custom("the bytes are not of this shape"))
    }
}

impl Serialize for Shaped<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.visits_left.set(self.bytes.len().saturating_mul(VISITS_PER_BYTE).clamp(MIN_VISITS, MAX_VISITS));
        let mut cursor = Cursor { whole: self, rest: self.bytes, depth: 0 };
        let outcome = cursor.pass(self.root as usize, |value| value.serialize(serializer))?;
        self.need(cursor.rest.is_empty().then_some(outcome))
    }
}

/// One value within the bytes. A serializer may go through it many times, or not at all.
struct Value<'a> {
    node: &'a Node,
    start: Cursor<'a>,
    /// What follows it, once that is known.
    rest: Cell<Option<&'a [u8]>>,
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cursor = self.start;
        let whole = cursor.whole;
        whole.visits_left.set(whole.need(whole.visits_left.get().checked_sub(1).filter(|_| cursor.depth < MAX_DEPTH))?);
        cursor.read(self.node, serializer).inspect(|_| self.rest.set(Some(cursor.rest)))
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    whole: &'a Shaped<'a>,
    rest: &'a [u8],
    depth: u8,
}

impl<'a> Cursor<'a> {
    fn read<S: Serializer>(&mut self, node: &'a Node, out: S) -> Result<S::Ok, S::Error> {
        match node.kind {
            Kind::Unseen => self.whole.need(None),
            Kind::Unit => out.serialize_unit(),
            Kind::Bool => out.serialize_bool(self.take()?),
            Kind::U8 => out.serialize_u8(self.take()?),
            Kind::U16 => out.serialize_u16(self.take()?),
            Kind::U32 => out.serialize_u32(self.take()?),
            Kind::U64 => out.serialize_u64(self.take()?),
            Kind::U128 => out.serialize_u128(self.take()?),
            Kind::I8 => out.serialize_i8(self.take()?),
            Kind::I16 => out.serialize_i16(self.take()?),
            Kind::I32 => out.serialize_i32(self.take()?),
            Kind::I64 => out.serialize_i64(self.take()?),
            Kind::I128 => out.serialize_i128(self.take()?),
            Kind::F32 => out.serialize_f32(self.take()?),
            Kind::F64 => out.serialize_f64(self.take()?),
            Kind::Char => out.serialize_char(self.take()?),
            Kind::Text => out.serialize_str(self.take()?),
            Kind::Bytes => out.serialize_bytes(self.take()?),
            Kind::Option if !self.take::<bool, _>()? => out.serialize_none(),
            Kind::Option => self.pass(self.part(node, 0)?.node, |inner| out.serialize_some(inner)),
            Kind::Newtype => {
                let part = self.part(node, 0)?;
                self.pass(part.node, |inner| out.serialize_newtype_struct(part.name.0, inner))
            }
            Kind::List => {
                let length = self.take()?;
                let mut list = out.serialize_seq(Some(length))?;
                (0..length)
                    .try_for_each(|_| self.pass(self.part(node, 0)?.node, |item| list.serialize_element(item)))?;
                list.end()
            }
            Kind::Map => {
                let length = self.take()?;
                let mut map = out.serialize_map(Some(length))?;
                for _ in 0..length {
                    self.pass(self.part(node, 0)?.node, |key| map.serialize_key(key))?;
                    self.pass(self.part(node, 1)?.node, |value| map.serialize_value(value))?;
                }
                map.end()
            }
            Kind::Tuple => {
                let mut tuple = out.serialize_tuple(node.parts.len())?;
                self.pass_parts(node, |_, item| tuple.serialize_element(item)).and_then(|()| tuple.end())
            }
            Kind::Struct => {
                let mut record = out.serialize_struct("", node.parts.len())?;
                self.pass_parts(node, |name, member| record.serialize_field(name, member)).and_then(|()| record.end())
            }
            Kind::Enum => {
                let index = self.take()?;
                self.read_variant(self.part(node, index)?, out)
            }
        }
    }

    fn read_variant<S: Serializer>(&mut self, variant: Part, out: S) -> Result<S::Ok, S::Error> {
        let (index, name, node) = (variant.index, variant.name.0, &self.whole.shape.nodes[variant.node]);
        match node.kind {
            Kind::Unit => out.serialize_unit_variant("", index, name),
            Kind::Newtype => {
                self.pass(self.part(node, 0)?.node, |inner| out.serialize_newtype_variant("", index, name, inner))
            }
            Kind::Tuple => {
                let mut tuple = out.serialize_tuple_variant("", index, name, node.parts.len())?;
                self.pass_parts(node, |_, item| tuple.serialize_field(item)).and_then(|()| tuple.end())
            }
            Kind::Struct => {
                let mut record = out.serialize_struct_variant("", index, name, node.parts.len())?;
                self.pass_parts(node, |name, member| record.serialize_field(name, member)).and_then(|()| record.end())
            }
            _ => self.whole.need(None),
        }
    }

    fn take<T: Deserialize<'a>, E: Error>(&mut self) -> Result<T, E> {
        let value;
        (value, self.rest) = self.whole.need(postcard::take_from_bytes(self.rest).ok())?;
        Ok(value)
    }

    fn part<E: Error>(&self, node: &Node, index: u32) -> Result<Part, E> {
        self.whole.need(node.parts.binary_search_by_key(&index, |part| part.index).ok().map(|place| node.parts[place]))
    }

    /// Hands the next value to `visit`, and moves past it.
    fn pass<T, E: Error>(&mut self, node: usize, visit: impl FnOnce(&Value<'a>) -> Result<T, E>) -> Result<T, E> {
        let start = Self { depth: self.depth + 1, ..*self };
        let value = Value { node: &self.whole.shape.nodes[node], start, rest: None.into() };
        let outcome = visit(&value)?;
        if value.rest.get().is_none() {
            _ = postcard::serialize_with_flavor(&value, Size::default());
        }
        self.rest = self.whole.need(value.rest.get())?;
        Ok(outcome)
    }

    fn pass_parts<E: Error>(
        &mut self,
        node: &Node,
        mut visit: impl FnMut(&'static str, &Value<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        node.parts.iter().try_for_each(|part| self.pass(part.node, |value| visit(part.name.0, value)))
    }
}
