//! Arrays of structs, which are known by the parameters after them.
//!
//! `const Item *items, size_t item_count` is copied to the module's stack. `Item *items, size_t capacity, size_t *count`
//! can be too long for that, so the module fills the caller's own array, and each item is converted where it is.

use cbindgen::ir::{Function, Type};

use super::{Header, Passing, c_type};

impl Header {
    /// How to pass the parameter with this index, if it is such an array.
    pub(super) fn passing_a_list(&self, function: &Function, index: usize) -> Option<Passing> {
        let name_at = |offset: usize| function.args.get(index + offset)?.name.as_deref();
        let Type::Ptr { ty, is_const, .. } = &function.args[index].ty else { return None };
        self.as_struct(ty).filter(|item| !self.is_bytes_only(item))?;
        let (item, name, length) = (c_type(ty), name_at(0)?, name_at(1)?);
        let (value, at) = (format!("in_{name}"), format!("in_{name} + i * {item}_BYTES"));
        if *is_const && length.ends_with("_count") {
            // One that would crowd the stack is given a length that the library refuses.
            let before = format!(
                "const bool {name}_fit = {length} <= LOCKBALL_STACK_BYTES / 4 / {item}_BYTES;\n    \
                 if (!{name}_fit) {length} = (size_t)-1;\n    \
                 u32 {value} = room(call, {name}, {name}_fit ? (u32){length} * {item}_BYTES : 0);\n    \
                 for (u32 i = 0; {value} && {name}_fit && i < {length}; i++) move_{item}(call, IN, {at}, (void *)&{name}[i]);"
            );
            return Some(Passing { before, value, after: String::new() });
        }
        (!is_const && length == "capacity" && name_at(2) == Some("count")).then(|| Passing {
            // The array's length is negative, which does not compile, unless an item has the same size on both sides.
            before: format!(
                "u32 {value} = map_next(call, {name}); (void)sizeof(char[sizeof *{name} == {item}_BYTES ? 1 : -1]);"
            ),
            after: format!(
                " for (u32 i = 0; in_count && i < load32(MEMORY(call), in_count); i++) \
                 {{ {item} item; move_{item}(call, OUT, {at}, &item); {name}[i] = item; }}"
            ),
            value: value.clone(),
        })
    }
}
