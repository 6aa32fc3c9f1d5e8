//! A serde `Serializer` that writes nothing, and shows each field to a visitor with its name and its place.

use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use serde::ser::{self, Impossible, Serialize, Serializer};

use super::{Field, Name, Step, Value};
use crate::World;
use crate::math::Fixed;

pub(super) fn nth(root: &World, index: usize) -> Option<Field> {
    let mut seen = 0;
    find(root, |_| {
        seen += 1;
        seen > index
    })
}

pub(super) fn value_of(root: &World, name: &Name) -> Option<Value> {
    find(root, |candidate| candidate == name).map(|field| field.value)
}

pub(super) fn count(root: &World) -> usize {
    let mut seen = 0;
    find(root, |_| {
        seen += 1;
        false
    });
    seen
}

/// How many bytes postcard makes of `root`.
pub(super) fn size(root: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(root, postcard::ser_flavors::Size::default()).unwrap_or(0)
}

fn find(root: &World, mut is_wanted: impl FnMut(&Name) -> bool) -> Option<Field> {
    let mut walk = Walk { name: Name::default(), offset: 0, is_wanted: &mut is_wanted };
    match root.serialize(&mut walk) {
        Ok(()) => None,
        Err(Stop::Found(value, bytes)) => Some(Field { name: walk.name, value, bytes }),
        Err(Stop::Unsupported) => {
            debug_assert!(false, "the state holds a kind of value that the field diff cannot name");
            None
        }
    }
}

struct Walk<'a> {
    name: Name,
    offset: usize,
    is_wanted: &'a mut dyn FnMut(&Name) -> bool,
}

/// Serde's only way to end early is an error.
#[derive(Debug)]
enum Stop {
    Found(Value, Range<usize>),
    Unsupported,
}

type Outcome = Result<(), Stop>;

impl Walk<'_> {
    fn leaf(&mut self, value: Value, encoded: &impl Serialize) -> Outcome {
        let start = self.offset;
        self.offset += size(encoded);
        if (self.is_wanted)(&self.name) { Err(Stop::Found(value, start..self.offset)) } else { Ok(()) }
    }

    fn within(&mut self, step: Step, visit: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.name.0.push(step).map_err(|_| Stop::Unsupported)?;
        visit(self)?;
        self.name.0.pop();
        Ok(())
    }
}

/// The value of one of the newtypes that wrap an integer's little-endian bytes.
fn full_width(newtype: &str, inner: &(impl Serialize + ?Sized)) -> Option<Value> {
    let value: fn(u64) -> Value = match newtype {
        "Scalar" => |bits| Value::Scalar(Fixed::from_bits(bits as i32)),
        "Gain" => |bits| Value::Gain(Fixed::from_bits(bits as i32)),
        "Unit" => |bits| Value::Unit(Fixed::from_bits(bits as i32)),
        "U16" | "U32" | "U64" => Value::Unsigned,
        _ => return None,
    };
    let mut bytes = [0; 8];
    postcard::to_slice(inner, &mut bytes).ok()?;
    Some(value(u64::from_le_bytes(bytes)))
}

macro_rules! integers {
    ($($method:ident($int:ty) => $kind:ident),*) => {$(
        fn $method(self, number: $int) -> Outcome {
            self.leaf(Value::$kind(number.into()), &number)
        }
    )*};
}

macro_rules! unsupported {
    ($($method:ident($($argument:ty),*) -> $success:ty),*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$success, Stop> {
            Err(Stop::Unsupported)
        }
    )*};
}

#[allow(clippy::disallowed_types, reason = "serde's trait names floats, which are refused")]
impl<'w, 'a> Serializer for &'w mut Walk<'a> {
    type Ok = ();
    type Error = Stop;
    type SerializeSeq = Items<'w, 'a>;
    type SerializeTuple = Items<'w, 'a>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeTupleStruct = Impossible<(), Stop>;
    type SerializeTupleVariant = Impossible<(), Stop>;
    type SerializeMap = Impossible<(), Stop>;

    integers!(serialize_i8(i8) => Signed, serialize_i16(i16) => Signed);
    integers!(serialize_i32(i32) => Signed, serialize_i64(i64) => Signed);
    integers!(serialize_u8(u8) => Unsigned, serialize_u16(u16) => Unsigned);
    integers!(serialize_u32(u32) => Unsigned, serialize_u64(u64) => Unsigned);
    unsupported!(
        serialize_f32(f32) -> (), serialize_f64(f64) -> (), serialize_char(char) -> (),
        serialize_str(&str) -> (), serialize_bytes(&[u8]) -> (), serialize_map(Option<usize>) -> Self::SerializeMap,
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTupleStruct,
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant
    );

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Outcome {
        Err(Stop::Unsupported)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_bool(self, flag: bool) -> Outcome {
        self.leaf(Value::Word(if flag { "true" } else { "false" }), &flag)
    }

    fn serialize_none(self) -> Outcome {
        self.leaf(Value::Word("none"), &false)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Outcome {
        self.serialize_newtype_variant("Option", 1, "some", inner)
    }

    fn serialize_unit(self) -> Outcome {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Outcome {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, variant: &'static str) -> Outcome {
        self.leaf(Value::Word(variant), &index)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, newtype: &'static str, inner: &T) -> Outcome {
        match full_width(newtype, inner) {
            Some(value) => self.leaf(value, &inner),
            None => inner.serialize(self),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        variant: &'static str,
        inner: &T,
    ) -> Outcome {
        self.leaf(Value::Word(variant), &index)?;
        self.within(Step::Member(variant), |walk| inner.serialize(walk))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'w, 'a>, Stop> {
        let length = length.ok_or(Stop::Unsupported)?;
        self.within(Step::Member("len"), |walk| walk.serialize_u64(length as u64))?;
        self.serialize_tuple(length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'w, 'a>, Stop> {
        Ok(Items { walk: self, next: 0 })
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Stop> {
        Ok(self)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self, Stop> {
        self.leaf(Value::Word(variant), &index).map(|()| self)
    }
}

struct Items<'w, 'a> {
    walk: &'w mut Walk<'a>,
    next: usize,
}

macro_rules! compounds {
    (items: $($list:ident),*; members: $($record:ident),*) => {
        $(impl ser::$list for Items<'_, '_> {
            type Ok = ();
            type Error = Stop;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Outcome {
                self.next += 1;
                self.walk.within(Step::Index(self.next - 1), |walk| item.serialize(walk))
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        })*
        $(impl ser::$record for &mut Walk<'_> {
            type Ok = ();
            type Error = Stop;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, member: &'static str, value: &T) -> Outcome {
                self.within(Step::Member(member), |walk| value.serialize(walk))
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        })*
    };
}
compounds!(items: SerializeSeq, SerializeTuple; members: SerializeStruct, SerializeStructVariant);

impl Display for Stop {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl core::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self::Unsupported
    }
}
