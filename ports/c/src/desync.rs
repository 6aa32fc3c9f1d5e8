//! The evidence of a desync, as a list of fields.

use core::ffi::c_char;

use lockball_core::FieldDifference;
use lockball_core::simulation::diff;

use crate::memory::{Out, buffer_at};
use crate::session::{LockballSession, with_role};
use crate::status::{LockballStatus, status};
use crate::text::truncated;

/// A field that two machines disagree about. Each text ends with a zero byte.
#[repr(C)]
pub struct LockballDifference {
    /// Such as `units[3].hp` or `ball.position.x`.
    pub name: [c_char; 192],
    /// Its value on this machine.
    pub ours: [c_char; 32],
    /// Its value on the other.
    pub theirs: [c_char; 32],
}

impl From<FieldDifference> for LockballDifference {
    fn from(field: FieldDifference) -> Self {
        Self { name: truncated(field.name()), ours: truncated(field.ours()), theirs: truncated(field.theirs()) }
    }
}

/// After a notice of evidence, lists the first `capacity` fields that differ, and says how many it wrote.
/// It is empty unless the session has both states, which takes a history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_differences(
    session: *const LockballSession,
    differences: *mut LockballDifference,
    capacity: usize,
    count: *mut usize,
) -> LockballStatus {
    status(|| unsafe {
        let (count, places) = (Out::new(count)?, buffer_at(differences, capacity)?);
        with_role!(&session, |role| {
            let states = role.timeline().evidence().and_then(|evidence| evidence.ours().zip(evidence.theirs()));
            let (ours, theirs) = states.ok_or(LockballStatus::Empty)?;
            count.put(places.iter_mut().zip(diff(ours, theirs)).map(|(place, field)| *place = field.into()).count());
        });
        Ok(())
    })
}
