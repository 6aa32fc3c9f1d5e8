//! A map's key as text, such as `970`, `"gold"`, `Hero(3)` or `(4, -2)`.

use core::fmt::{self, Display, Error, Write};

use serde::ser::{self, Serialize, Serializer};

use super::walk::full_width;

pub(super) fn spell(key: &(impl Serialize + ?Sized), out: &mut dyn Write) -> fmt::Result {
    key.serialize(Speller { out, is_first: true })
}

struct Speller<'a> {
    out: &'a mut dyn Write,
    /// Whether no part of a compound key has been written yet.
    is_first: bool,
}

impl Speller<'_> {
    fn write(self, value: impl Display) -> fmt::Result {
        write!(self.out, "{value}")
    }

    fn open(self, variant: &str) -> Result<Self, Error> {
        write!(self.out, "{variant}(").map(|()| self)
    }

    fn part(&mut self, part: &(impl Serialize + ?Sized)) -> fmt::Result {
        if !core::mem::take(&mut self.is_first) {
            self.out.write_str(", ")?;
        }
        spell(part, self.out)
    }
}

type Name = &'static str;

macro_rules! methods {
    ($speller:ident; $($($method:ident($($name:tt: $kind:ty),*))|+ -> $ok:ty $body:block)*) => {$($(
        fn $method($speller, $($name: $kind),*) -> Result<$ok, Error> $body
    )+)*};
}

#[allow(clippy::disallowed_types, reason = "serde's trait names floats, whose bits are only copied")]
impl Serializer for Speller<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! { self;
        serialize_u8(value: u8) | serialize_u16(value: u16) | serialize_u32(value: u32) | serialize_u64(value: u64)
            | serialize_i8(value: i8) | serialize_i16(value: i16) | serialize_i32(value: i32) | serialize_i64(value: i64)
            | serialize_u128(value: u128) | serialize_i128(value: i128) | serialize_bool(value: bool)
            | serialize_unit_variant(_: Name, _: u32, value: Name) -> () { self.write(value) }
        serialize_f32(value: f32) | serialize_f64(value: f64)
            -> () { self.write(format_args!("float {:#x}", value.to_bits())) }
        serialize_char(value: char) | serialize_str(value: &str) -> () { self.write(format_args!("{value:?}")) }
        serialize_bytes(bytes: &[u8]) -> () { bytes.iter().try_for_each(|byte| write!(self.out, "{byte:02x}")) }
        serialize_none() -> () { self.write("none") }
        serialize_unit() | serialize_unit_struct(_: Name) -> () { self.write("()") }
        serialize_seq(_: Option<usize>) | serialize_map(_: Option<usize>) | serialize_tuple(_: usize)
            | serialize_tuple_struct(_: Name, _: usize) | serialize_struct(_: Name, _: usize) -> Self { self.open("") }
        serialize_tuple_variant(_: Name, _: u32, variant: Name, _: usize)
            | serialize_struct_variant(_: Name, _: u32, variant: Name, _: usize) -> Self { self.open(variant) }
    }

    fn collect_str<T: Display + ?Sized>(self, text: &T) -> fmt::Result {
        self.write(format_args!("\"{text}\""))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> fmt::Result {
        self.serialize_newtype_variant("Option", 1, "some", inner)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, newtype: Name, inner: &T) -> fmt::Result {
        match full_width(newtype, inner) {
            Some(value) => self.write(value),
            None => inner.serialize(self),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        inner: &T,
    ) -> fmt::Result {
        let mut speller = self.open(variant)?;
        speller.part(inner)?;
        speller.write(')')
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($compound:ident: $($method:ident($($member:ty)?)),+;)*) => {$(
        impl ser::$compound for Speller<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $member,)? part: &T) -> fmt::Result {
                self.part(part)
            })+

            fn end(self) -> fmt::Result {
                self.write(')')
            }
        }
    )*};
}
compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
