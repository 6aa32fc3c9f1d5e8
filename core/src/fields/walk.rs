//! A serde `Serializer` that writes nothing, and shows each field to a visitor with its name and its place.

use core::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use super::misread::{Cause, Flaw};
use super::{Field, Format, Name, Step, Value};
use crate::hash::hash;

/// How many bytes postcard makes of `value`.
pub(crate) fn encoded_size(value: &(impl Serialize + ?Sized)) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).unwrap_or(0)
}

/// The first field that is wanted. The walk also ends where postcard would fail.
pub(super) fn find(root: &(impl Serialize + ?Sized), mut is_wanted: impl FnMut(&Field) -> bool) -> Option<Field> {
    Walk::new(&mut is_wanted).find(root)
}

/// As [`find`], with a map's entry as a key and a value at a position, which is how it is read.
pub(super) fn find_by_position(root: &impl Serialize, mut is_wanted: impl FnMut(&Field) -> bool) -> Option<Field> {
    Walk { is_by_position: true, ..Walk::new(&mut is_wanted) }.find(root)
}

/// The first field that postcard cannot write, or that `skip_serializing_if` leaves out.
pub(super) fn first_unwritten(root: &impl Serialize) -> Option<Flaw> {
    let is_wanted = &mut |_: &Field| false;
    let mut walk = Walk { wants_omission: true, is_by_position: true, ..Walk::new(is_wanted) };
    let cause = match root.serialize(&mut walk).err()? {
        Stop::Found => Cause::NotWritten,
        Stop::Unsupported => Cause::Unwritable,
    };
    Some(Flaw { name: walk.field.name, cause })
}

struct Walk<'a> {
    /// The path to where the walk is, with the value and the bytes of the latest field.
    field: Field,
    is_wanted: &'a mut dyn FnMut(&Field) -> bool,
    wants_omission: bool,
    is_by_position: bool,
}

/// Serde's only way to end early is an error.
#[derive(Debug, thiserror::Error)]
#[error("the walk stopped")]
enum Stop {
    Found,
    Unsupported,
}

type Outcome = Result<(), Stop>;

impl<'a> Walk<'a> {
    fn new(is_wanted: &'a mut dyn FnMut(&Field) -> bool) -> Self {
        let field = Field { name: Name::default(), value: Value::ABSENT, bytes: 0..0, shared_steps: 0 };
        Self { field, is_wanted, wants_omission: false, is_by_position: false }
    }

    #[inline]
    fn find(mut self, root: &(impl Serialize + ?Sized)) -> Option<Field> {
        matches!(root.serialize(&mut self), Err(Stop::Found)).then_some(self.field)
    }

    #[apply(hot)]
    fn leaf(&mut self, value: Value, encoded: &(impl Serialize + ?Sized)) -> Outcome {
        self.show(value, encoded_size(encoded))
    }

    #[apply(hot)]
    fn show(&mut self, value: Value, bytes: usize) -> Outcome {
        let start = self.field.bytes.end;
        (self.field.value, self.field.bytes) = (value, start..start + bytes);
        if (self.is_wanted)(&self.field) {
            return Err(Stop::Found);
        }
        self.field.shared_steps = self.field.name.steps.len() as u8;
        Ok(())
    }

    // Inlined, its hasher would take stack at every level of the walk.
    #[inline(never)]
    fn hashed_leaf(&mut self, value: &(impl Serialize + ?Sized)) -> Outcome {
        self.leaf(Value::Number(Format::Hash, hash(value)), value)
    }

    #[apply(hot)]
    fn enter(&mut self, step: Step) -> Outcome {
        self.field.name.steps.push(step).map_err(|_| Stop::Unsupported)
    }

    #[apply(hot)]
    fn child(&mut self, step: Step, value: &(impl Serialize + ?Sized)) -> Outcome {
        self.enter(step)?;
        self.visit_and_leave(value)
    }

    #[inline(never)]
    fn visit_and_leave(&mut self, value: &(impl Serialize + ?Sized)) -> Outcome {
        if self.field.name.steps.is_full() { self.hashed_leaf(value) } else { value.serialize(&mut *self) }?;
        self.leave();
        Ok(())
    }

    #[inline]
    fn leave(&mut self) {
        self.field.name.pop();
        self.field.shared_steps = self.field.shared_steps.min(self.field.name.steps.len() as u8);
    }

    /// Shows the length of a list or a map.
    fn length(&mut self, format: Format, length: Option<usize>) -> Result<Items<'_, 'a>, Stop> {
        let length = length.ok_or(Stop::Unsupported)? as u64;
        self.enter(Step::Member("len"))?;
        self.leaf(Value::Number(format, length), &length)?;
        self.leave();
        Ok(Items { walk: self, next: 0 })
    }

    /// Goes into a map's entry, and shows it as a field that has the key's bytes.
    #[inline(never)]
    fn enter_entry(&mut self, key: &(impl Serialize + ?Sized)) -> Outcome {
        let step = self.field.name.entry(key);
        self.enter(step)?;
        self.leaf(Value::PRESENT, key)
    }
}

/// The value of one of the newtypes that wrap an integer's little-endian bytes. A game's own type can have the same name.
#[inline]
pub(super) fn full_width(newtype: &str, inner: &(impl Serialize + ?Sized)) -> Option<Value> {
    let (width, format) = match newtype {
        "Scalar" => (4, Format::Scalar),
        "Gain" => (4, Format::Gain),
        "Unit" => (4, Format::Unit),
        "U16" => (2, Format::Unsigned),
        "U32" => (4, Format::Unsigned),
        "U64" => (8, Format::Unsigned),
        _ => return None,
    };
    let (mut bytes, mut starts_with_byte) = ([0; 8], false);
    if postcard::to_slice(inner, &mut bytes).ok()?.len() == width {
        _ = inner.serialize(&mut Walk::new(&mut |first| {
            starts_with_byte = matches!(first.name.steps[..], [Step::Index(0)]) && first.bytes.len() == 1;
            true
        }));
    }
    starts_with_byte.then(|| Value::Number(format, u64::from_le_bytes(bytes)))
}

macro_rules! integers {
    ($($method:ident($int:ty) => $kind:ident),*) => {$(
        fn $method(self, number: $int) -> Outcome {
            self.leaf(Value::Number(Format::$kind, number as u64), &number)
        }
    )*};
}

#[allow(clippy::disallowed_types, reason = "serde's trait names floats, whose bits are only copied")]
impl<'w, 'a> Serializer for &'w mut Walk<'a> {
    type Ok = ();
    type Error = Stop;
    type SerializeSeq = Items<'w, 'a>;
    type SerializeTuple = Items<'w, 'a>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeTupleStruct = Items<'w, 'a>;
    type SerializeTupleVariant = Items<'w, 'a>;
    type SerializeMap = Items<'w, 'a>;

    integers!(serialize_i8(i8) => Signed, serialize_i16(i16) => Signed);
    integers!(serialize_i32(i32) => Signed, serialize_i64(i64) => Signed);
    integers!(serialize_u8(u8) => Unsigned, serialize_u16(u16) => Unsigned);
    integers!(serialize_u32(u32) => Unsigned, serialize_u64(u64) => Unsigned);

    fn serialize_i128(self, number: i128) -> Outcome {
        self.hashed_leaf(&number)
    }

    fn serialize_u128(self, number: u128) -> Outcome {
        self.hashed_leaf(&number)
    }

    fn serialize_f32(self, number: f32) -> Outcome {
        self.leaf(Value::Number(Format::Float, number.to_bits().into()), &number)
    }

    fn serialize_f64(self, number: f64) -> Outcome {
        self.leaf(Value::Number(Format::Float, number.to_bits()), &number)
    }

    fn serialize_char(self, character: char) -> Outcome {
        self.leaf(Value::Number(Format::Char, character.into()), &character)
    }

    fn serialize_str(self, text: &str) -> Outcome {
        self.hashed_leaf(text)
    }

    fn collect_str<T: Display + ?Sized>(self, text: &T) -> Outcome {
        self.hashed_leaf(&format_args!("{text}"))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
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
        self.child(Step::Member(variant), inner)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'w, 'a>, Stop> {
        self.length(Format::Unsigned, length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'w, 'a>, Stop> {
        Ok(Items { walk: self, next: 0 })
    }

    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<Items<'w, 'a>, Stop> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Items<'w, 'a>, Stop> {
        self.leaf(Value::Word(variant), &index)?;
        self.serialize_tuple(length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Items<'w, 'a>, Stop> {
        self.length(Format::Entries, length)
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
    (items: $($list:ident::$method:ident),*; members: $($record:ident),*) => {
        $(impl ser::$list for Items<'_, '_> {
            type Ok = ();
            type Error = Stop;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Outcome {
                self.next += 1;
                self.walk.child(Step::Index(self.next - 1), item)
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        })*
        $(impl ser::$record for &mut Walk<'_> {
            type Ok = ();
            type Error = Stop;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, member: &'static str, value: &T) -> Outcome {
                self.child(Step::Member(member), value)
            }

            fn skip_field(&mut self, member: &'static str) -> Outcome {
                if self.wants_omission { self.enter(Step::Member(member)).and(Err(Stop::Found)) } else { Ok(()) }
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        })*
    };
}
compounds!(
    items: SerializeSeq::serialize_element, SerializeTuple::serialize_element,
        SerializeTupleStruct::serialize_field, SerializeTupleVariant::serialize_field;
    members: SerializeStruct, SerializeStructVariant
);

impl ser::SerializeMap for Items<'_, '_> {
    type Ok = ();
    type Error = Stop;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        if self.walk.is_by_position { self.walk.child(Step::Key(self.next), key) } else { self.walk.enter_entry(key) }
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.next += 1;
        if self.walk.is_by_position {
            self.walk.enter(Step::Value(self.next - 1))?;
        }
        self.walk.visit_and_leave(value)
    }

    fn end(self) -> Outcome {
        Ok(())
    }
}

impl ser::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self::Unsupported
    }
}
