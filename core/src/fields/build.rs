//! A serde `Deserializer` that asks for what postcard asks for, and knows the name of the field that it has reached.

use core::alloc::Layout;
use core::any::type_name;
use core::fmt::Display;

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use super::ends::Leaf;
use super::misread::{Cause, Flaw};
use super::{Name, Step};

/// Where the numbers and choices of a value come from. `None` ends the build.
pub(super) trait Source {
    fn leaf<T: Leaf>(&mut self) -> Option<T>;
    fn length(&mut self) -> Option<usize>;
    /// Of a string too.
    fn bytes(&mut self) -> Option<&[u8]>;
    /// The index of one of so many variants. What it holds follows, up to `end_variant`.
    fn variant(&mut self, count: usize) -> Option<u32>;
    fn end_variant(&mut self) {}
    fn begin_struct(&mut self, _: &Name, _members: &'static [&'static str]) {}
}

pub(super) struct Built<T> {
    pub(super) value: T,
    /// The first struct that is too large for the members that were asked for.
    pub(super) hidden: Option<Flaw>,
    /// The first member that has a `with`.
    pub(super) converted: Option<Flaw>,
}

#[expect(clippy::result_large_err, reason = "there is no heap to put a field's name on")]
pub(super) fn build<T: DeserializeOwned>(source: &mut impl Source) -> Result<Built<T>, Flaw> {
    let mut builder = Builder { source, name: Name::default(), hidden: None, converted: None };
    match T::deserialize(&mut builder) {
        Ok(value) => Ok(Built { value, hidden: builder.hidden, converted: builder.converted }),
        Err(Stop(cause)) => Err(Flaw { name: builder.name, cause }),
    }
}

struct Builder<'s, S> {
    source: &'s mut S,
    name: Name,
    hidden: Option<Flaw>,
    converted: Option<Flaw>,
}

#[derive(Debug, thiserror::Error)]
#[error("the build stopped")]
struct Stop(Cause);

const FAILED: Stop = Stop(Cause::Undecodable);

impl de::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        FAILED
    }
}

impl<'s, S: Source> Builder<'s, S> {
    fn child<T>(&mut self, step: Step, build: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        self.name.steps.push(step).map_err(|_| FAILED)?;
        let value = build(self)?;
        self.name.steps.pop();
        Ok(value)
    }

    fn items(&mut self, length: usize, members: &'static [&'static str]) -> Items<'_, 's, S> {
        if !members.is_empty() {
            self.source.begin_struct(&self.name, members);
        }
        Items { builder: self, members, next: 0, length, bytes: 0 }
    }

    /// serde says nothing of a member that it skips, but the member takes memory, unless it fits in the padding.
    fn record<'de, V: Visitor<'de>>(
        &mut self,
        length: usize,
        members: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let mut items = self.items(length, members);
        let value = visitor.visit_seq(&mut items)?;
        let is_larger = size_of::<V::Value>() > items.bytes.next_multiple_of(align_of::<V::Value>());
        // A visitor that is written by hand may keep more than it reads, such as a wider number.
        if is_larger && type_name::<V>().contains("__Visitor") {
            self.hidden.get_or_insert_with(|| Flaw { name: self.name.clone(), cause: Cause::Hidden });
        }
        Ok(value)
    }
}

/// Methods that need only the visitor.
macro_rules! methods {
    ($builder:ident, $visitor:ident; $($($method:ident)|+ => $body:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>($builder, $visitor: V) -> Result<V::Value, Stop> {
            $body
        }
    )+)*};
}

macro_rules! leaves {
    ($($method:ident => $visit:ident),*) => {
        methods!(self, visitor; $($method => visitor.$visit(self.source.leaf().ok_or(FAILED)?);)*);
    };
}

impl<'de, S: Source> Deserializer<'de> for &mut Builder<'_, S> {
    type Error = Stop;

    leaves!(deserialize_i8 => visit_i8, deserialize_i16 => visit_i16, deserialize_i32 => visit_i32);
    leaves!(deserialize_u8 => visit_u8, deserialize_u16 => visit_u16, deserialize_u32 => visit_u32);
    leaves!(deserialize_i64 => visit_i64, deserialize_i128 => visit_i128, deserialize_f32 => visit_f32);
    leaves!(deserialize_u64 => visit_u64, deserialize_u128 => visit_u128, deserialize_f64 => visit_f64);
    leaves!(deserialize_bool => visit_bool, deserialize_char => visit_char);

    methods! { self, _visitor;
        deserialize_any | deserialize_ignored_any => Err(Stop(Cause::NeedsNames));
        deserialize_identifier => {
            // A struct with `flatten` is read as a map, whose keys its author never wrote.
            if let Some(Step::Key(_)) = self.name.steps.last() {
                self.name.steps.pop();
            }
            Err(Stop(Cause::NeedsNames))
        };
    }

    methods! { self, visitor;
        deserialize_unit => visitor.visit_unit();
        deserialize_bytes | deserialize_byte_buf => visitor.visit_bytes(self.source.bytes().ok_or(FAILED)?);
        deserialize_str | deserialize_string => {
            visitor.visit_str(self.source.bytes().and_then(|bytes| str::from_utf8(bytes).ok()).ok_or(FAILED)?)
        };
        deserialize_option => {
            let value = match self.source.variant(2) {
                Some(0) => visitor.visit_none(),
                Some(1) => self.child(Step::Member("some"), |builder| visitor.visit_some(builder)),
                _ => Err(FAILED),
            };
            self.source.end_variant();
            value
        };
        deserialize_seq => {
            let length = self.source.length().ok_or(FAILED)?;
            visitor.visit_seq(self.items(length, &[]))
        };
        deserialize_map => {
            let length = self.source.length().ok_or(FAILED)?;
            visitor.visit_map(self.items(length, &[]))
        };
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(self.items(length, &[]))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.record(length, &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        members: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.record(members.len(), members, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let index = self.source.variant(variants.len()).ok_or(FAILED)?;
        let name = variants.get(index as usize).copied().unwrap_or_default();
        let value = visitor.visit_enum(Variant { builder: self, index, name });
        self.source.end_variant();
        value
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Items<'b, 's, S> {
    builder: &'b mut Builder<'s, S>,
    /// Empty unless it is a struct.
    members: &'static [&'static str],
    next: usize,
    length: usize,
    /// The memory that the items so far take under `repr(C)`, which pads the most.
    bytes: usize,
}

impl<S: Source> Items<'_, '_, S> {
    fn item<'de, T: DeserializeSeed<'de>>(&mut self, step: Step, seed: T) -> Result<Option<T::Value>, Stop> {
        if self.next == self.length {
            return Ok(None);
        }
        let layout = Layout::new::<T::Value>();
        self.bytes = self.bytes.next_multiple_of(layout.align()) + layout.size();
        self.next += 1;
        self.builder.child(step, |builder| {
            if builder.converted.is_none() && type_name::<T::Value>().contains("__DeserializeWith") {
                builder.converted = Some(Flaw { name: builder.name.clone(), cause: Cause::Converted });
            }
            seed.deserialize(builder).map(Some)
        })
    }
}

impl<'de, S: Source> de::SeqAccess<'de> for Items<'_, '_, S> {
    type Error = Stop;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Stop> {
        self.item(self.members.get(self.next).map_or(Step::Index(self.next), |member| Step::Member(member)), seed)
    }
}

impl<'de, S: Source> de::MapAccess<'de> for Items<'_, '_, S> {
    type Error = Stop;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Stop> {
        self.item(Step::Key(self.next), seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Stop> {
        self.builder.child(Step::Value(self.next.saturating_sub(1)), |builder| seed.deserialize(builder))
    }
}

struct Variant<'b, 's, S> {
    builder: &'b mut Builder<'s, S>,
    index: u32,
    name: &'static str,
}

impl<'de, S: Source> de::EnumAccess<'de> for Variant<'_, '_, S> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Stop> {
        Ok((seed.deserialize(U32Deserializer::new(self.index))?, self))
    }
}

impl<'de, S: Source> de::VariantAccess<'de> for Variant<'_, '_, S> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Stop> {
        self.builder.child(Step::Member(self.name), |builder| seed.deserialize(builder))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(self.builder.items(length, &[]))
    }

    fn struct_variant<V: Visitor<'de>>(self, members: &'static [&'static str], visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(self.builder.items(members.len(), members))
    }
}
