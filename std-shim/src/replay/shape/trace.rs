//! A serde `Serializer` that writes nothing, and adds to a shape what it sees for the first time.

use std::fmt::{Display, Error};

use serde::ser::{self, Serialize, Serializer};

use super::{Kind, Name, Node, Part, Root, Shape};

impl Shape {
    pub(in crate::replay) fn trace(&mut self, root: Root, value: &(impl Serialize + ?Sized)) {
        self.visit(root as usize, value);
    }

    #[inline]
    fn visit(&mut self, node: usize, value: &(impl Serialize + ?Sized)) {
        if self.nodes[node].is_whole {
            return;
        }
        let changes = self.changes;
        // A value of another kind than the first at its place is left out, and cannot be read by name.
        if value.serialize(Tracer { shape: self, node, next: 0 }).is_ok() && self.changes != changes {
            self.nodes[node].is_whole = self.is_whole(node);
        }
    }

    fn is_whole(&self, node: usize) -> bool {
        let Node { kind, parts, .. } = &self.nodes[node];
        let has_all_parts = match kind {
            // serde does not say how many variants there are.
            Kind::Enum => false,
            Kind::Option | Kind::List | Kind::Map => !parts.is_empty(),
            _ => true,
        };
        has_all_parts && parts.iter().all(|part| self.nodes[part.node].is_whole)
    }

    #[inline]
    fn part(&mut self, node: usize, index: u32, name: &'static str) -> usize {
        match self.nodes[node].parts.get(index as usize) {
            Some(part) if part.index == index => part.node,
            _ => self.find_or_add_part(node, index, name),
        }
    }

    fn find_or_add_part(&mut self, node: usize, index: u32, name: &'static str) -> usize {
        let (new, parts) = (self.nodes.len(), &mut self.nodes[node].parts);
        match parts.binary_search_by_key(&index, |part| part.index) {
            Ok(place) => parts[place].node,
            Err(place) => {
                parts.insert(place, Part { index, name: Name(name), node: new });
                self.nodes.push(Node::default());
                self.changes += 1;
                new
            }
        }
    }
}

struct Tracer<'a> {
    shape: &'a mut Shape,
    node: usize,
    /// The index of the next part.
    next: u32,
}

impl Tracer<'_> {
    #[inline]
    fn of_kind(self, kind: Kind) -> Result<Self, Error> {
        let known = &mut self.shape.nodes[self.node].kind;
        if *known == Kind::Unseen {
            *known = kind;
            self.shape.changes += 1;
        }
        if *known == kind { Ok(self) } else { Err(Error) }
    }

    #[inline]
    fn variant(self, index: u32, name: &'static str, kind: Kind) -> Result<Self, Error> {
        let tracer = self.of_kind(Kind::Enum)?;
        Self { node: tracer.shape.part(tracer.node, index, name), ..tracer }.of_kind(kind)
    }

    #[inline]
    fn part(&mut self, index: u32, name: &'static str, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        let node = self.shape.part(self.node, index, name);
        self.shape.visit(node, value);
        self.next = index + 1;
        Ok(())
    }
}

type Word = &'static str;

macro_rules! methods {
    ($tracer:ident -> $ok:ty; $($method:ident($($name:tt: $argument:ty),*) => $body:expr;)*) => {$(
        #[inline]
        fn $method($tracer, $($name: $argument),*) -> Result<$ok, Error> {
            $body
        }
    )*};
}

macro_rules! leaves {
    ($($method:ident($($argument:ty)?) => $kind:ident),*) => {
        methods!(self -> (); $($method($(_: $argument)?) => self.of_kind(Kind::$kind).map(drop);)*);
    };
}

impl Serializer for Tracer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    leaves!(serialize_u8(u8) => U8, serialize_u16(u16) => U16, serialize_u32(u32) => U32, serialize_u64(u64) => U64);
    leaves!(serialize_i8(i8) => I8, serialize_i16(i16) => I16, serialize_i32(i32) => I32, serialize_i64(i64) => I64);
    leaves!(serialize_u128(u128) => U128, serialize_i128(i128) => I128, serialize_bool(bool) => Bool);
    leaves!(serialize_f32(f32) => F32, serialize_f64(f64) => F64, serialize_char(char) => Char);
    leaves!(serialize_str(&str) => Text, serialize_bytes(&[u8]) => Bytes, serialize_none() => Option);
    leaves!(serialize_unit() => Unit, serialize_unit_struct(Word) => Unit);

    methods! { self -> Self;
        serialize_seq(_: Option<usize>) => self.of_kind(Kind::List);
        serialize_map(_: Option<usize>) => self.of_kind(Kind::Map);
        serialize_tuple(_: usize) => self.of_kind(Kind::Tuple);
        serialize_tuple_struct(_: Word, _: usize) => self.of_kind(Kind::Tuple);
        serialize_struct(_: Word, _: usize) => self.of_kind(Kind::Struct);
        serialize_tuple_variant(_: Word, index: u32, name: Word, _: usize) => self.variant(index, name, Kind::Tuple);
        serialize_struct_variant(_: Word, index: u32, name: Word, _: usize) => self.variant(index, name, Kind::Struct);
    }

    #[inline]
    fn serialize_unit_variant(self, _: Word, index: u32, name: Word) -> Result<(), Error> {
        self.variant(index, name, Kind::Unit).map(drop)
    }

    fn serialize_newtype_variant<T>(self, _: Word, index: u32, name: Word, inner: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        self.variant(index, name, Kind::Newtype)?.part(0, "", inner)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Word, inner: &T) -> Result<(), Error> {
        self.of_kind(Kind::Newtype)?.part(0, name, inner)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<(), Error> {
        self.of_kind(Kind::Option)?.part(0, "", inner)
    }

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Result<(), Error> {
        self.serialize_str("")
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($tracer:ident; $($compound:ident: $($method:ident($($name:ident)?) => ($index:expr, $word:expr)),+;)*) => {$(
        impl ser::$compound for Tracer<'_> {
            type Ok = ();
            type Error = Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut $tracer, $($name: Word,)? value: &T) -> Result<(), Error> {
                $tracer.part($index, $word, value)
            })+

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}
compounds! { self;
    SerializeSeq: serialize_element() => (0, "");
    SerializeMap: serialize_key() => (0, ""), serialize_value() => (1, "");
    SerializeTuple: serialize_element() => (self.next, "");
    SerializeTupleStruct: serialize_field() => (self.next, "");
    SerializeTupleVariant: serialize_field() => (self.next, "");
    SerializeStruct: serialize_field(name) => (self.next, name);
    SerializeStructVariant: serialize_field(name) => (self.next, name);
}
