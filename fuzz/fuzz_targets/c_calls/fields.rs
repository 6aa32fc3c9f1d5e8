//! Descriptions that are right but for a few numbers, since one of random numbers is refused at its first field.

use std::ptr::null;

use lockball_c::own::field::{LockballField, LockballFieldType as Kind, LockballLayout};

use crate::Case;

/// With the bytes and the alignment of each.
const KINDS: [(Kind, usize, usize); 14] = [
    (Kind::Unsigned, 1, 1),
    (Kind::Unsigned, 8, 8),
    (Kind::Signed, 1, 1),
    (Kind::Signed, 2, 2),
    (Kind::Signed, 4, 4),
    (Kind::Signed, 8, 8),
    (Kind::Buttons, 2, 2),
    (Kind::Buttons, 4, 4),
    (Kind::Bool, 1, 1),
    (Kind::Bool, 4, 4),
    (Kind::Gain, 4, 4),
    (Kind::Vector, 12, 4),
    (Kind::Quaternion, 16, 4),
    (Kind::Random, 8, 8),
];

/// Up to `most` fields. `arrays` keeps them.
pub fn layout(case: &mut Case, arrays: &mut Vec<Vec<LockballField>>, most: usize) -> LockballLayout {
    let layout = members(case, arrays, most).0;
    LockballLayout { bytes: case.near(layout.bytes), ..layout }
}

/// It gives the struct's alignment too.
fn members(case: &mut Case, arrays: &mut Vec<Vec<LockballField>>, most: usize) -> (LockballLayout, usize) {
    let (mut fields, mut end, mut widest) = (Vec::with_capacity(most), 0_usize, 1);
    for index in 0..=case.below(most) {
        let (kind, inner, alignment) = match KINDS.get(case.below(KINDS.len() + if most > 1 { 3 } else { 0 })) {
            Some(&(kind, bytes, alignment)) => {
                (kind, LockballLayout { bytes, fields: null(), field_count: 0 }, alignment)
            }
            None => {
                let (inner, alignment) = members(case, arrays, most - 1);
                (Kind::Struct, inner, alignment)
            }
        };
        let [count, columns] = [[0, 0], [0, 0], [1, 0], [3, 0], [2, 2]][case.below(5)];
        let offset = end.next_multiple_of(alignment);
        (end, widest) = (offset + inner.bytes * count.max(1) * columns.max(1), widest.max(alignment));
        let mut name = [if case.near(0) == 0 { 0 } else { case.any() }; _];
        name[0] = case.near(usize::from(b'a') + index) as _;
        // An array cannot be longer than it is said to be, but it can be none, or hold itself.
        let (inner_fields, field_count) = match case.near(0) {
            1 => (null(), case.any()),
            2 => (fields.as_ptr(), index + 1),
            _ => (inner.fields, case.up_to(inner.field_count)),
        };
        let [kind, offset, size, count, columns] =
            [kind as usize, offset, inner.bytes, count, columns].map(|right| case.near(right));
        fields.push(LockballField {
            name,
            kind: kind as u32,
            offset,
            size,
            count,
            columns,
            fields: inner_fields,
            field_count,
        });
    }
    let layout =
        LockballLayout { bytes: end.next_multiple_of(widest), fields: fields.as_ptr(), field_count: fields.len() };
    arrays.push(fields);
    (layout, widest)
}
