//! postcard's wire format, a number at a time. postcard itself hands over single bytes, at about half the speed.

use core::fmt::Display;

use postcard::{Error, Result};
use serde::ser::{self, Serialize, Serializer};

use super::Encoder;

type Name = &'static str;

/// Methods that are each one expression.
macro_rules! writers {
    ($encoder:ident; $($method:ident($($name:tt: $kind:ty),*) -> $ok:ty $body:block)*) => {$(
        #[apply(hot)]
        fn $method($encoder, $($name: $kind),*) -> Result<$ok> $body
    )*};
}

/// What is rare in a state is left to postcard.
macro_rules! by_postcard {
    ($($method:ident($kind:ty)),*) => {$(
        fn $method(self, value: $kind) -> Result<()> {
            postcard::Serializer { output: self }.$method(value)
        }
    )*};
}

#[allow(clippy::disallowed_types, reason = "serde's trait names floats, whose bits are only copied")]
impl Serializer for &mut Encoder<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    writers! { self;
        serialize_bool(flag: bool) -> () { self.put(flag.into(), 1) }
        serialize_u8(number: u8) -> () { self.put(number.into(), 1) }
        serialize_i8(number: i8) -> () { self.put(number.cast_unsigned().into(), 1) }
        serialize_u16(number: u16) -> () { self.put_varint(number.into()) }
        serialize_i16(number: i16) -> () { self.put_varint(zigzag(number.into())) }
        serialize_u32(number: u32) -> () { self.put_varint(number) }
        serialize_i32(number: i32) -> () { self.put_varint(zigzag(number)) }
        serialize_none() -> () { self.put(0, 1) }
        serialize_unit() -> () { Ok(()) }
        serialize_unit_struct(_: Name) -> () { Ok(()) }
        serialize_unit_variant(_: Name, index: u32, _: Name) -> () { self.put_varint(index) }
        serialize_tuple(_: usize) -> Self { Ok(self) }
        serialize_tuple_struct(_: Name, _: usize) -> Self { Ok(self) }
        serialize_struct(_: Name, _: usize) -> Self { Ok(self) }
        serialize_tuple_variant(_: Name, index: u32, _: Name, _: usize) -> Self { self.put_varint(index).and(Ok(self)) }
        serialize_struct_variant(_: Name, index: u32, _: Name, _: usize) -> Self { self.put_varint(index).and(Ok(self)) }
    }

    by_postcard!(serialize_u128(u128), serialize_i128(i128), serialize_f32(f32), serialize_f64(f64));
    by_postcard!(serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]));

    fn collect_str<T: Display + ?Sized>(self, text: &T) -> Result<()> {
        postcard::Serializer { output: self }.collect_str(text)
    }

    #[inline]
    fn serialize_u64(self, number: u64) -> Result<()> {
        match u32::try_from(number) {
            Ok(short) => self.serialize_u32(short),
            Err(_) => self.put_by_postcard(&number),
        }
    }

    #[inline]
    fn serialize_i64(self, number: i64) -> Result<()> {
        match i32::try_from(number) {
            Ok(short) => self.serialize_i32(short),
            Err(_) => self.put_by_postcard(&number),
        }
    }

    #[apply(hot)]
    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<()> {
        self.put(1, 1)?;
        inner.serialize(self)
    }

    /// A fixed-point number is four single bytes to serde, and this compiles to one store. A game's own type of the same
    /// name gets its right bytes either way.
    #[apply(hot)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, newtype: Name, inner: &T) -> Result<()> {
        let mut bytes = [0; 4];
        if matches!(newtype, "Scalar" | "Gain" | "Unit" | "Moment")
            && size_of_val(inner) == bytes.len()
            && let Ok(count) = postcard::to_slice(inner, &mut bytes).map(|written| written.len())
        {
            return self.put(u32::from_le_bytes(bytes).into(), count);
        }
        inner.serialize(self)
    }

    #[apply(hot)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, index: u32, _: Name, inner: &T) -> Result<()> {
        self.put_varint(index)?;
        inner.serialize(self)
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Self> {
        self.serialize_u64(length.ok_or(Error::SerializeSeqLengthUnknown)? as u64).map(|()| self)
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Self> {
        self.serialize_seq(length)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

#[apply(hot)]
fn zigzag(number: i32) -> u32 {
    ((number << 1) ^ (number >> 31)).cast_unsigned()
}

macro_rules! compounds {
    ($($compound:ident: $($method:ident($($member:ty)?)),+;)*) => {$(
        impl ser::$compound for &mut Encoder<'_> {
            type Ok = ();
            type Error = Error;

            $(#[apply(hot)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $member,)? part: &T) -> Result<()> {
                part.serialize(&mut **self)
            })+

            #[apply(hot)]
            fn end(self) -> Result<()> {
                Ok(())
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
