//! The caller's struct as serde sees it, and back. Padding is passed over, and numbers have no byte order.

use lockball_core::math::{Gain, Random, Scalar, Unit};
use postcard::Deserializer;
use serde::ser::{SerializeStruct, SerializeTuple};
use serde::{Deserialize, Serialize, Serializer};

use super::field::LockballFieldType as Kind;
use super::host::{load, store};
use super::layout::Node;
use crate::rigid::{StoredScene, read_scene};

/// The bytes of a field, or of one row or item of it.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// serde takes only names that last for ever. These last as long as any state of their game.
    nodes: &'static [Node],
    node: &'static Node,
    /// The lengths of the arrays that are still to be entered.
    lengths: [u32; 2],
    bytes: &'a [u8],
}

impl<'a> Value<'a> {
    /// `outer` holds the field's struct.
    #[inline]
    pub(super) fn new(nodes: &'static [Node], node: &'static Node, outer: &'a [u8]) -> Self {
        Self { nodes, node, lengths: node.lengths, bytes: &outer[node.offset as usize..] }
    }

    #[inline(never)]
    fn serialize_array<S: Serializer>(self, serializer: S) -> Result<S::Ok, S::Error> {
        let [count, columns] = self.lengths;
        let mut tuple = serializer.serialize_tuple(count as usize)?;
        for bytes in self.bytes.chunks((self.node.size * columns.max(1)) as usize).take(count as usize) {
            tuple.serialize_element(&Self { lengths: [columns, 0], bytes, ..self })?;
        }
        tuple.end()
    }

    #[inline(never)]
    fn serialize_struct<S: Serializer>(self, serializer: S) -> Result<S::Ok, S::Error> {
        let members = self.node.members(self.nodes);
        let mut record = serializer.serialize_struct("", members.len())?;
        for member in members {
            record.serialize_field(member.name(), &Self::new(self.nodes, member, self.bytes))?;
        }
        record.end()
    }
}

impl Serialize for Value<'_> {
    #[inline(always)] // Most fields are numbers, which a call would take longer over than their encoding.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let bits = |width: usize| load(&self.bytes[..width]);
        match (self.node.kind, self.node.size as usize) {
            _ if self.lengths[0] > 0 => self.serialize_array(out),
            (Kind::Struct, _) => self.serialize_struct(out),
            (Kind::Scene, size) => StoredScene(&self.bytes[..size]).serialize(out),
            (Kind::Scalar, _) => Scalar::from_bits(bits(4) as i32).serialize(out),
            (Kind::Gain, _) => Gain::from_bits(bits(4) as i32).serialize(out),
            (Kind::Unit, _) => Unit::from_bits(bits(4) as i32).serialize(out),
            (Kind::Random, _) => Random::new(bits(8)).serialize(out),
            (Kind::Bool, width) => out.serialize_bool(bits(width) != 0),
            (Kind::Signed, 1) => out.serialize_i8(bits(1) as i8),
            (Kind::Signed, 2) => out.serialize_i16(bits(2) as i16),
            (Kind::Signed, 4) => out.serialize_i32(bits(4) as i32),
            (Kind::Signed, _) => out.serialize_i64(bits(8) as i64),
            (_, 1) => out.serialize_u8(bits(1) as u8),
            (_, 2) => out.serialize_u16(bits(2) as u16),
            (_, 4) => out.serialize_u32(bits(4) as u32),
            (_, _) => out.serialize_u64(bits(8)),
        }
    }
}

/// Fills `state` from the whole of `snapshot`. What no field describes becomes zero.
pub(super) fn decode(nodes: &[Node], root: &Node, snapshot: &[u8], state: &mut [u8]) -> Option<()> {
    let mut reader = Deserializer::from_bytes(snapshot);
    state.fill(0);
    root.for_each_leaf(nodes, 0, &mut |kind, place| {
        let (reader, bytes) = (&mut reader, &mut state[place]);
        let bits = match (kind, bytes.len()) {
            (Kind::Scene, _) => return read_scene(bytes, reader),
            (Kind::Scalar | Kind::Gain | Kind::Unit, _) => {
                postcard::fixint::le::deserialize::<_, u32>(reader).map(u64::from)
            }
            (Kind::Random, _) => postcard::fixint::le::deserialize(reader),
            (Kind::Bool, _) => bool::deserialize(reader).map(u64::from),
            (_, 1) => u8::deserialize(reader).map(u64::from),
            (Kind::Signed, 2) => i16::deserialize(reader).map(|number| number as u64),
            (Kind::Signed, 4) => i32::deserialize(reader).map(|number| number as u64),
            (Kind::Signed, _) => i64::deserialize(reader).map(|number| number as u64),
            (_, 2) => u16::deserialize(reader).map(u64::from),
            (_, 4) => u32::deserialize(reader).map(u64::from),
            (_, _) => u64::deserialize(reader),
        };
        bits.ok().map(|bits| store(bytes, bits))
    })?;
    reader.finalize().ok()?.is_empty().then_some(())
}
