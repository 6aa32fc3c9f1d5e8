//! Rules and car presets.

use core::ffi::{c_char, c_void};

use lockball_core::Rules;

use crate::memory::{LOCKBALL_RULES_SIZE, Object, array, construct, deref, deref_mut, string, write_bytes, write_out};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, status_with_text};

/// The most bytes that `lockball_rules_encode` writes.
pub const LOCKBALL_MAX_RULES_BYTES: usize = 6144;
const _: () = assert!(Rules::MAX_BYTES <= LOCKBALL_MAX_RULES_BYTES);

/// Settings, pads, spawn spots and car presets, from which a game is made.
pub struct LockballRules(pub(crate) Rules);

impl Object for LockballRules {
    const SIZE: usize = LOCKBALL_RULES_SIZE;
}

/// Makes the standard rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_init(
    memory: *mut c_void,
    size: usize,
    rules: *mut *mut LockballRules,
) -> LockballStatus {
    status(|| unsafe { construct(memory, size, rules, || Ok(LockballRules(Rules::default()))) })
}

/// Changes one rule, such as "gravity" to "325". A number is text so that every machine reads the same bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_set(
    rules: *mut LockballRules,
    name: *const c_char,
    value: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        status_with_text(why, |why| {
            deref_mut(rules)?.0.set(string(name)?, string(value)?).map_err(why.because(LockballStatus::Rules))
        })
    }
}

/// A rule's value, as `lockball_rules_set` takes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_get(
    rules: *const LockballRules,
    name: *const c_char,
    value: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe {
        write_out(value, LockballText::of(deref(rules)?.0.get(string(name)?).ok_or(LockballStatus::Argument)?))
    })
}

/// The number by which a seat names a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_find_preset(
    rules: *const LockballRules,
    name: *const c_char,
    preset: *mut u8,
) -> LockballStatus {
    status(|| unsafe {
        write_out(preset, deref(rules)?.0.find_preset(string(name)?).ok_or(LockballStatus::Argument)?.index() as u8)
    })
}

/// Changes one number of a preset, such as the "octane"'s "front-axle-x".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_set_preset(
    rules: *mut LockballRules,
    preset: *const c_char,
    name: *const c_char,
    value: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        status_with_text(why, |why| {
            let rules = &mut deref_mut(rules)?.0;
            let mut preset = rules.preset(rules.find_preset(string(preset)?).ok_or(LockballStatus::Argument)?).clone();
            let changed = preset.set(string(name)?, string(value)?).and_then(|()| rules.put_preset(preset));
            changed.map(drop).map_err(why.because(LockballStatus::Rules))
        })
    }
}

/// Replaces all rules by those that `lockball_rules_encode` or the command `lockball rules --binary` wrote.
/// This is the way to new presets, curves, pads and spawn spots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_decode(
    rules: *mut LockballRules,
    bytes: *const u8,
    length: usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        status_with_text(why, |why| {
            deref_mut(rules)?.0 = Rules::decode(array(bytes, length)?).map_err(why.because(LockballStatus::Rules))?;
            Ok(())
        })
    }
}

/// Writes the rules as bytes that any machine can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_encode(
    rules: *const LockballRules,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> LockballStatus {
    status(|| unsafe { write_bytes(deref(rules)?.0.encode().as_ref(), buffer, capacity, length) })
}
