//! Why a value does not come back from its postcard bytes, and in which field.

use core::any::type_name;
use core::fmt::{self, Debug, Display, Formatter, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::build::{Source, build};
use super::ends::Leaf;
use super::walk::{encoded_size, find_by_position, first_unwritten};
use super::{Name, Step, diff};

/// Why an input or a state does not read back from its bytes. It displays with the field and the likely cause.
///
/// It keeps the last `N` bytes of the field's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misread<const N: usize = 96> {
    field: ShortName<N>,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Unwritable,
    NotWritten,
    NotRead,
    NeedsNames,
    Undecodable,
    Changed,
    Hidden,
    Converted,
    Invalid,
    Unsent,
    #[cfg(not(feature = "alloc"))]
    InPieces,
}

pub(super) struct Flaw {
    pub(super) name: Name,
    pub(super) cause: Cause,
}

impl Flaw {
    fn of_whole(cause: Cause) -> Self {
        Self { name: Name::default(), cause }
    }

    /// A flaw of the whole `T` takes the name of that type.
    pub(super) fn within<T>(self) -> Misread {
        let field =
            if self.name.steps.is_empty() { ShortName::new(type_name::<T>()) } else { ShortName::new(self.name) };
        Misread { field, cause: self.cause }
    }
}

impl Misread {
    /// Why postcard cannot write `value` into a buffer of any size, if it cannot.
    #[cold]
    #[inline(never)] // These take much stack, which a value that reads back should not need.
    pub(crate) fn of_writing<T: Serialize>(value: &T) -> Option<Self> {
        (encoded_size(value) == 0).then(|| first_unwritten(value))?.map(Flaw::within::<T>)
    }

    /// Why the `bytes` of `written` were `read` as another value, or as none.
    #[cold]
    #[inline(never)]
    pub(crate) fn of<T: Serialize + DeserializeOwned>(written: &T, bytes: &[u8], read: Option<&T>) -> Self {
        let flaw = match read.map(|read| diff(written, read).next()) {
            Some(Some(difference)) => Flaw { name: difference.name, cause: Cause::Changed },
            // The game writes its snapshots in a way of its own.
            _ if bytes.len() != encoded_size(written) => Flaw::of_whole(Cause::Invalid),
            Some(None) => (build::<T>(&mut Reading::<T>::new(bytes, None)).ok())
                .and_then(|built| built.hidden.or(built.converted))
                .unwrap_or(Flaw::of_whole(Cause::Hidden)),
            None => first_unwritten(written).unwrap_or_else(|| Reading::new(bytes, Some(written)).flaw()),
        };
        flaw.within::<T>()
    }

    /// Why another machine's `bytes` were not read as a `T`.
    #[cold]
    #[inline(never)]
    pub(crate) fn of_reading<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Self {
        Reading::<T>::new(bytes, None).flaw().within::<T>()
    }

    pub(crate) fn shortened<const N: usize>(self) -> Misread<N> {
        Misread { field: ShortName::new(self.field), cause: self.cause }
    }
}

impl<const N: usize> Misread<N> {
    /// A state that the game refuses, with no search for the field.
    pub(crate) const REFUSED: Self = Self { field: ShortName([0; _]), cause: Cause::Invalid };
    /// A state that the other machine could not write.
    pub(crate) const UNSENT: Self = Self { field: ShortName([0; _]), cause: Cause::Unsent };
    #[cfg(not(feature = "alloc"))]
    pub(crate) const IN_PIECES: Self = Self { field: ShortName([0; _]), cause: Cause::InPieces };

    /// The field's path, such as `orders[2].target`, or the type's name if no field can be named. It is empty if the
    /// field was not searched for.
    pub fn field(&self) -> &str {
        self.field.as_str()
    }
}

impl<const N: usize> Display for Misread<N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let finding = match self.cause {
            Cause::Invalid => return f.write_str("`is_valid` or `read_snapshot` refuses it"),
            Cause::Unsent => {
                return f.write_str("the other side cannot write it, or it is longer than MAX_SNAPSHOT_BYTES");
            }
            #[cfg(not(feature = "alloc"))]
            Cause::InPieces => return f.write_str("it comes in pieces, which takes the `alloc` feature"),
            Cause::Unwritable => "cannot be written. Does it have #[serde(flatten)], or a variant that serde skips?",
            Cause::NotWritten => "is read but not written. Does it have `skip_serializing_if` or `skip_serializing`?",
            Cause::NotRead => "is written but not read. Does it have `skip_deserializing`?",
            Cause::NeedsNames => {
                "cannot be read by postcard. Does it have #[serde(tag = ..)], `untagged` or `flatten`?"
            }
            Cause::Undecodable => {
                "does not decode. Does its type refuse the value, or does a field up to there have \
                 `skip_serializing_if` or `skip_deserializing`?"
            }
            Cause::Changed => "comes back changed. Is there a hash map, a lossy `with`, or a variant that serde skips?",
            Cause::Converted => "may lose something in its `with`. If not, look for another, or a #[serde(skip)] field",
            Cause::Hidden => "holds more than is written. Does it have a #[serde(skip)] field, or a lossy `with`?",
        };
        write!(f, "`{}` {finding}", self.field)
    }
}

/// The end of a name, after zeros. A `Field` is not `Copy`, as a session's errors must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ShortName<const N: usize = 96>([u8; N]);

impl<const N: usize> ShortName<N> {
    pub(crate) fn new(name: impl Display) -> Self {
        let mut short = Self([0; N]);
        let _ = write!(short, "{name}");
        short
    }

    /// The cut can fall inside a character.
    fn as_str(&self) -> &str {
        self.0.utf8_chunks().last().map_or("", |chunk| chunk.valid().trim_start_matches('\0'))
    }
}

impl<const N: usize> Write for ShortName<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            let is_cut = self.0[0] != 0;
            self.0.copy_within(1.., 0);
            self.0[N - 1] = byte;
            if is_cut {
                self.0[..2].fill(b'.');
            }
        }
        Ok(())
    }
}

impl<const N: usize> Display for ShortName<N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<const N: usize> Debug for ShortName<N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.as_str(), f)
    }
}

/// Postcard bytes that are being read, and the value that they were written from, if it is here.
struct Reading<'a, T> {
    rest: &'a [u8],
    written: Option<&'a T>,
    /// A comparison takes many walks, so each kind of struct has only one.
    compared: heapless::Vec<&'static [&'static str], 32>,
    /// The first member that only one of writing and reading has. An alias looks the same, and does no harm.
    unpaired: Option<Flaw>,
}

impl<'a, T: Serialize + DeserializeOwned> Reading<'a, T> {
    fn new(bytes: &'a [u8], written: Option<&'a T>) -> Self {
        Self { rest: bytes, written, compared: heapless::Vec::new(), unpaired: None }
    }

    fn flaw(&mut self) -> Flaw {
        match build::<T>(self).err() {
            None if self.rest.is_empty() => Flaw::of_whole(Cause::Invalid),
            Some(flaw) if flaw.cause == Cause::NeedsNames => flaw,
            flaw => self.unpaired.take().or(flaw).unwrap_or(Flaw::of_whole(Cause::Undecodable)),
        }
    }

    fn take<Item: serde::Deserialize<'a>>(&mut self) -> Option<Item> {
        let item;
        (item, self.rest) = postcard::take_from_bytes(self.rest).ok()?;
        Some(item)
    }
}

impl<T: Serialize + DeserializeOwned> Source for Reading<'_, T> {
    fn leaf<Item: Leaf>(&mut self) -> Option<Item> {
        self.take()
    }

    fn length(&mut self) -> Option<usize> {
        self.take()
    }

    fn bytes(&mut self) -> Option<&[u8]> {
        self.take()
    }

    fn variant(&mut self, _: usize) -> Option<u32> {
        self.take()
    }

    fn begin_struct(&mut self, name: &Name, members: &'static [&'static str]) {
        if self.unpaired.is_none() && !self.compared.contains(&members) && self.compared.push(members).is_ok() {
            self.unpaired = self.written.and_then(|written| unpaired(written, name, members));
        }
    }
}

/// A member of the struct at `name` that is written but is not among those that are `read`, or the other way round.
fn unpaired(written: &impl Serialize, name: &Name, read: &'static [&'static str]) -> Option<Flaw> {
    let member_of = |field: &Name| match field.steps.strip_prefix(&name.steps[..])? {
        [Step::Member(member), ..] => Some(*member),
        _ => None,
    };
    let first_written = |is_wanted: &dyn Fn(&str) -> bool| {
        member_of(&find_by_position(written, |field| member_of(&field.name).is_some_and(is_wanted))?.name)
    };
    let (member, cause) = match first_written(&|member| !read.contains(&member)) {
        Some(member) => (member, Cause::NotRead),
        None => (*read.iter().find(|&&read| first_written(&|member| member == read).is_none())?, Cause::NotWritten),
    };
    let mut name = name.clone();
    name.steps.push(Step::Member(member)).ok()?;
    Some(Flaw { name, cause })
}
