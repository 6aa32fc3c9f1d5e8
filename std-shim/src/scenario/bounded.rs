//! Limits on a scenario's lists and strings, which hold while it is parsed.
//!
//! Without them a long line could take many times its size in memory: an item of three bytes can become a struct of
//! hundreds, and an error quotes a string that stands in the wrong place.

use std::fmt::{self, Formatter};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const MOST_ITEMS: usize = 64;
const MOST_STRING_BYTES: usize = 64 << 10;

/// A deserializer, or one of its helpers, that refuses any long list or string inside it.
///
/// A type can opt out in two ways. A tuple sets its own limit on items, and what is inside a newtype has no limits.
pub(super) struct Bounded<T> {
    inner: T,
    /// How many more items there is room for, if this is a list.
    room: usize,
}

impl<T> Bounded<T> {
    pub(super) fn new(inner: T) -> Self {
        Self { inner, room: MOST_ITEMS }
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Bounded<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(Bounded::new(visitor))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_option(Bounded::new(visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, room: usize, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(Bounded { inner: visitor, room })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_newtype_struct(name, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple_struct map
        struct enum identifier ignored_any
    }
}

macro_rules! pass_on {
    ($($visit:ident($($value:ident: $Type:ty)?)),*) => {$(
        fn $visit<E: Error>(self $(, $value: $Type)?) -> Result<V::Value, E> {
            self.inner.$visit($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Bounded<V> {
    type Value = V::Value;

    pass_on!(visit_bool(value: bool), visit_i64(value: i64), visit_u64(value: u64), visit_f64(value: f64));
    pass_on!(visit_unit(), visit_none());

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        if text.len() > MOST_STRING_BYTES {
            return Err(E::custom(format_args!("a string is longer than the limit of {MOST_STRING_BYTES} bytes")));
        }
        self.inner.visit_str(text)
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(Bounded::new(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(Bounded { inner: items, room: self.room })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Bounded::new(fields))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Bounded<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(Bounded::new(deserializer))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Bounded<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let too_long = || Error::custom(format_args!("longer than the limit of {MOST_ITEMS} items"));
        let item = self.inner.next_element_seed(Bounded::new(seed))?;
        self.room = self.room.checked_sub(item.is_some().into()).ok_or_else(too_long)?;
        Ok(item)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Bounded<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(Bounded::new(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(Bounded::new(seed))
    }
}
