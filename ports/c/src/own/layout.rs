//! A description of fields, checked and kept as a tree. It holds no pointers, so it can be anywhere in memory.

use core::ffi::CStr;
use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use super::field::{LOCKBALL_NAME_SIZE, LockballField, LockballFieldType as Kind, LockballLayout};
use crate::memory::{LOCKBALL_ALIGNMENT, array};
use crate::rigid::is_scene_size;
use crate::status::{LockballStatus, Outcome};
use crate::text::Why;

/// Structs within structs. It also ends a description that holds itself.
const MAX_DEPTH: usize = 8;

/// Bytes that alignment does not explain.
struct Gap(usize);

impl Display for Gap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let plural = if self.0 == 1 { "" } else { "s" };
        write!(f, "{} byte{plural} that no field describes. Every member must be a field, in order", self.0)
    }
}

/// A field. A vector is a struct here, and so is a whole state.
#[derive(Clone, Copy)]
pub(super) struct Node {
    name: [u8; LOCKBALL_NAME_SIZE - 1],
    name_length: u8,
    pub(super) kind: Kind,
    pub(super) offset: u32,
    /// Of one item.
    pub(super) size: u32,
    /// As in a `LockballField`.
    pub(super) lengths: [u32; 2],
    /// Where a struct's members are among the nodes.
    members: [u32; 2],
}

impl Node {
    pub(super) const EMPTY: Self =
        Self { name: [0; _], name_length: 0, kind: Kind::Struct, offset: 0, size: 0, lengths: [0; 2], members: [0; 2] };

    fn named(name: &str) -> Self {
        let bytes = core::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0));
        Self { name: bytes, name_length: name.len() as u8, ..Self::EMPTY }
    }

    pub(super) fn name(&self) -> &str {
        // It was copied from a `str`, and every hash asks for it.
        unsafe { str::from_utf8_unchecked(self.name.get_unchecked(..self.name_length.into())) }
    }

    pub(super) fn members<'a>(&self, nodes: &'a [Self]) -> &'a [Self] {
        &nodes[self.members[0] as usize..self.members[1] as usize]
    }

    fn items(&self) -> usize {
        self.lengths.iter().map(|&length| length.max(1) as usize).product()
    }

    /// Shows `visit` each number, flag and scene in order, with its bytes' place in a struct that begins at `start`.
    pub(super) fn for_each_leaf(
        &self,
        nodes: &[Self],
        start: usize,
        visit: &mut impl FnMut(Kind, Range<usize>) -> Option<()>,
    ) -> Option<()> {
        let size = self.size as usize;
        (0..self.items()).map(|item| start + self.offset as usize + item * size).try_for_each(|start| match self.kind {
            Kind::Struct => self.members(nodes).iter().try_for_each(|member| member.for_each_leaf(nodes, start, visit)),
            kind => visit(kind, start..start + size),
        })
    }

    /// The bytes of the number or flag that a desync would call `path`.
    pub(super) fn find(&self, nodes: &[Self], path: &str) -> Option<Range<usize>> {
        let (mut node, mut start) = (self, 0);
        for step in path.split('.') {
            let mut parts = step.split('[');
            let name = parts.next()?;
            node = node.members(nodes).iter().find(|member| member.name() == name)?;
            let mut item = 0;
            for length in node.lengths.into_iter().filter(|&length| length > 0) {
                let index: u32 = parts.next()?.strip_suffix(']')?.parse().ok()?;
                item = (index < length).then(|| item * length + index)?;
            }
            start += parts.next().is_none().then_some(node.offset + item * node.size)? as usize;
        }
        (!matches!(node.kind, Kind::Struct | Kind::Scene)).then_some(start..start + node.size as usize)
    }
}

/// A field's name in a message, such as `state.units.speed`.
struct Path<'a>(Option<&'a Self>, &'a str);

impl Path<'_> {
    fn depth(&self) -> usize {
        self.0.map_or(0, |outer| outer.depth() + 1)
    }
}

impl Display for Path<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |outer| write!(f, "{outer}.")).and_then(|()| f.write_str(self.1))
    }
}

/// The alignments that a field asks of its offset.
#[derive(Clone, Copy)]
struct Alignment {
    /// The most that any compiler gives it. An m68k's gives less, and so does a packed struct.
    most: usize,
    /// What the library needs to read it.
    least: usize,
}

impl Alignment {
    fn explains(self, gap: Range<usize>) -> bool {
        [1, 2, 4, 8]
            .into_iter()
            .any(|alignment| alignment <= self.most && gap.start.next_multiple_of(alignment) == gap.end)
    }
}

/// Checks descriptions, and adds their nodes.
pub(super) struct Builder<'a> {
    pub(super) nodes: &'a mut [Node],
    pub(super) used: usize,
    pub(super) why: &'a mut Why,
}

impl Builder<'_> {
    /// Gives the root of a state or an input, and the alignment that its address needs.
    pub(super) unsafe fn root(
        &mut self,
        name: &str,
        layout: &LockballLayout,
        most_bytes: usize,
    ) -> Outcome<(Node, usize)> {
        let path = &Path(None, name);
        if layout.bytes > most_bytes {
            return Err(self.refuse(path, format_args!("has {} bytes, and the most is {most_bytes}", layout.bytes)));
        }
        let mut root = Node { size: layout.bytes as u32, ..Node::EMPTY };
        unsafe { self.add_members(path, &mut root, layout.fields, layout.field_count) }.map(|found| (root, found.least))
    }

    unsafe fn add_members(
        &mut self,
        path: &Path,
        parent: &mut Node,
        fields: *const LockballField,
        count: usize,
    ) -> Outcome<Alignment> {
        if path.depth() > MAX_DEPTH {
            return Err(self.refuse(path, format_args!("lies within more than {MAX_DEPTH} structs")));
        }
        let places = self.reserve(parent, count)?;
        let fields = unsafe { array(fields, count) }.map_err(|_| self.refuse(path, "has no array of fields"))?;
        let (mut end, mut whole) = (0, Alignment { most: 1, least: 1 });
        for (field, place) in fields.iter().zip(places.clone()) {
            let name = field.name.map(|letter| letter as u8);
            let name = CStr::from_bytes_until_nul(&name).ok().and_then(|name| name.to_str().ok());
            let name = name.filter(|name| !name.is_empty()).ok_or_else(|| {
                self.refuse(
                    path,
                    format_args!("has a field whose name is not 1 to {} bytes of UTF-8", LOCKBALL_NAME_SIZE - 1),
                )
            })?;
            let path = &Path(Some(path), name);
            let bytes =
                [field.count, field.columns].into_iter().try_fold(field.size, |all, each| all.checked_mul(each.max(1)));
            let field_end = bytes.and_then(|bytes| bytes.checked_add(field.offset));
            let field_end = field_end.filter(|&field_end| field_end <= parent.size as usize);
            let field_end = field_end.ok_or_else(|| self.refuse(path, "reaches past the end of its struct"))?;
            if self.nodes[places.start..place].iter().any(|earlier| earlier.name() == name) {
                return Err(self.refuse(path, "is described twice"));
            } else if field.offset < end {
                return Err(self.refuse(path, "overlaps the field before it, or is listed out of order"));
            }
            let alignment;
            (self.nodes[place], alignment) = unsafe { self.node_of(path, field) }?;
            if !alignment.explains(end..field.offset) {
                return Err(self.refuse(path, format_args!("follows {}", Gap(field.offset - end))));
            } else if !field.offset.is_multiple_of(alignment.least) || !field.size.is_multiple_of(alignment.least) {
                return Err(self.refuse(path, format_args!("must be aligned to {} bytes", alignment.least)));
            }
            end = field_end;
            whole = Alignment { most: whole.most.max(alignment.most), least: whole.least.max(alignment.least) };
        }
        if whole.explains(end..parent.size as usize) {
            return Ok(whole);
        }
        Err(self.refuse(path, format_args!("ends with {}", Gap(parent.size as usize - end))))
    }

    /// `field` lies within its struct, so its numbers fit.
    unsafe fn node_of(&mut self, path: &Path, field: &LockballField) -> Outcome<(Node, Alignment)> {
        let kind = Kind::from_number(field.kind).ok_or_else(|| self.refuse(path, "has no known type"))?;
        let is_right_size = match kind {
            Kind::Float => {
                return Err(self.refuse(path, "is a float, and machines compute floats differently. Use a scalar"));
            }
            Kind::Pointer => {
                return Err(self.refuse(path, "is a pointer. Keep an index, or save and load the state yourself"));
            }
            Kind::Signed | Kind::Unsigned | Kind::Buttons | Kind::Bool => matches!(field.size, 1 | 2 | 4 | 8),
            Kind::Scalar | Kind::Gain | Kind::Unit => field.size == 4,
            Kind::Vector | Kind::Direction => field.size == 12,
            Kind::Quaternion => field.size == 16,
            Kind::Random => field.size == 8,
            Kind::Scene => is_scene_size(field.size),
            Kind::Struct => field.size > 0,
        };
        if !is_right_size {
            return Err(self.refuse(path, format_args!("cannot have {} bytes with its type", field.size)));
        } else if field.count == 0 && field.columns > 0 {
            return Err(self.refuse(path, "has columns, but no rows"));
        }
        let (offset, size, lengths) =
            (field.offset as u32, field.size as u32, [field.count as u32, field.columns as u32]);
        let mut node = Node { kind, offset, size, lengths, ..Node::named(path.1) };
        let alignment = match kind {
            Kind::Struct => unsafe { self.add_members(path, &mut node, field.fields, field.field_count) }?,
            Kind::Vector => self.add_components(&mut node, Kind::Scalar)?,
            Kind::Direction | Kind::Quaternion => self.add_components(&mut node, Kind::Unit)?,
            Kind::Scene => Alignment { most: LOCKBALL_ALIGNMENT, least: align_of::<u64>() },
            _ => Alignment { most: field.size, least: 1 },
        };
        Ok((node, alignment))
    }

    fn add_components(&mut self, vector: &mut Node, kind: Kind) -> Outcome<Alignment> {
        vector.kind = Kind::Struct;
        let places = self.reserve(vector, vector.size as usize / 4)?;
        for ((node, name), index) in self.nodes[places].iter_mut().zip(["x", "y", "z", "w"]).zip(0..) {
            *node = Node { kind, offset: 4 * index, size: 4, ..Node::named(name) };
        }
        Ok(Alignment { most: 4, least: 1 })
    }

    /// Takes the places for a struct's members, which lie side by side.
    fn reserve(&mut self, parent: &mut Node, count: usize) -> Outcome<Range<usize>> {
        if count > self.nodes.len() - self.used {
            let cause = format_args!("the memory holds only {} fields", self.nodes.len());
            return Err(self.why.because(LockballStatus::Short)(cause));
        }
        let places = self.used..self.used + count;
        (self.used, parent.members) = (places.end, [places.start as u32, places.end as u32]);
        Ok(places)
    }

    fn refuse(&mut self, path: &Path, cause: impl Display) -> LockballStatus {
        self.why.because(LockballStatus::Description)(format_args!("{path} {cause}"))
    }
}
