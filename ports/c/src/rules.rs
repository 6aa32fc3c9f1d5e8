//! Rules and car presets.

use core::ffi::{c_char, c_void};

use lockball_core::math::Scalar;
use lockball_core::{Demolitions, HitFriction, HitTiming, Mode, Rules};

use crate::memory::{LOCKBALL_RULES_SIZE, Object, array, construct, deref, deref_mut, string, write_bytes, write_out};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, Why};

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

/// Changes one rule, such as "gravity" to "325".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_set(
    rules: *mut LockballRules,
    name: *const c_char,
    value: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        deref_mut(rules)?.0.set(string(name)?, string(value)?).map_err(why.because(LockballStatus::Rules))
    })
}

/// Changes several rules, each written as `NAME=VALUE` on a line of its own, in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_set_all(
    rules: *mut LockballRules,
    changes: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let mut changed = deref(rules)?.0.clone();
        let changes = string(changes)?.lines().map(|line| line.split_once('=').unwrap_or((line, "")));
        for (name, value) in changes {
            changed.set(name, value).map_err(why.because(LockballStatus::Rules))?;
        }
        write_out(rules, LockballRules(changed))
    })
}

/// Changes a rule that is a number, to the nearest 1/65,536. The same double gives the same bits on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_set_number(
    rules: *mut LockballRules,
    name: *const c_char,
    value: f64,
    why: *mut LockballText,
) -> LockballStatus {
    // What no `Scalar` can hold is outside every rule's range.
    let number = Scalar::from_f64(value).unwrap_or(Scalar::MIN);
    unsafe { Why::at(why) }.status(|why| unsafe {
        deref_mut(rules)?.0.set_value(string(name)?, number).map_err(why.because(LockballStatus::Rules))
    })
}

/// Turns a rule such as "stability" on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_set_switch(
    rules: *mut LockballRules,
    name: *const c_char,
    is_on: bool,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        deref_mut(rules)?.0.set_value(string(name)?, is_on).map_err(why.because(LockballStatus::Rules))
    })
}

/// A rule that is a choice, together with what is chosen. Later releases may add to these.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum LockballChoice {
    /// Friction between a car and the ball acts in the whole plane of contact.
    HitFrictionPlane = 0,
    /// It acts along one tangent, as in the game.
    HitFrictionGame = 1,
    /// A hit's direction comes from the tick that finds the overlap, as in the game.
    HitTimingTick = 2,
    /// It comes from the moment of touch.
    HitTimingExact = 3,
    /// A supersonic car destroys opponents.
    DemolitionsOn = 4,
    /// It destroys nobody.
    DemolitionsOff = 5,
    /// It destroys anybody.
    DemolitionsFriendlyFire = 6,
    /// Car soccer. A mode brings its own defaults for the rules that you have not set.
    ModeSoccar = 7,
    /// A touched ball flies at the opponents' goal by itself.
    ModeHeatseeker = 8,
    /// The ball must drop through a hoop.
    ModeHoops = 9,
    /// Car soccer with a puck.
    ModeSnowday = 10,
    /// The ball breaks the opponents' floor, and must fall through it.
    ModeDropshot = 11,
}

impl From<Mode> for LockballChoice {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Heatseeker => Self::ModeHeatseeker,
            Mode::Hoops => Self::ModeHoops,
            Mode::Snowday => Self::ModeSnowday,
            Mode::Dropshot => Self::ModeDropshot,
            _ => Self::ModeSoccar,
        }
    }
}

/// Makes a `LockballChoice`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_rules_choose(rules: *mut LockballRules, choice: u32) -> LockballStatus {
    use LockballChoice::*;
    status(|| {
        let rules = &mut unsafe { deref_mut(rules) }?.0;
        // C can pass any number for an enum, so it is compared and never taken for one.
        let is = |known: LockballChoice| choice == known as u32;
        match () {
            () if is(HitFrictionPlane) => rules.set_hit_friction(HitFriction::Plane),
            () if is(HitFrictionGame) => rules.set_hit_friction(HitFriction::Game),
            () if is(HitTimingTick) => rules.set_hit_timing(HitTiming::Tick),
            () if is(HitTimingExact) => rules.set_hit_timing(HitTiming::Exact),
            () if is(DemolitionsOn) => rules.set_demolitions(Demolitions::On),
            () if is(DemolitionsOff) => rules.set_demolitions(Demolitions::Off),
            () if is(DemolitionsFriendlyFire) => rules.set_demolitions(Demolitions::FriendlyFire),
            () if is(ModeSoccar) => rules.set_mode(Mode::Soccar),
            () if is(ModeHeatseeker) => rules.set_mode(Mode::Heatseeker),
            () if is(ModeHoops) => rules.set_mode(Mode::Hoops),
            () if is(ModeSnowday) => rules.set_mode(Mode::Snowday),
            () if is(ModeDropshot) => rules.set_mode(Mode::Dropshot),
            () => return Err(LockballStatus::Argument),
        }
        Ok(())
    })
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
    unsafe { Why::at(why) }.status(|why| unsafe {
        let rules = &mut deref_mut(rules)?.0;
        let mut preset = rules.preset(rules.find_preset(string(preset)?).ok_or(LockballStatus::Argument)?).clone();
        let changed = preset.set(string(name)?, string(value)?).and_then(|()| rules.put_preset(preset));
        changed.map(drop).map_err(why.because(LockballStatus::Rules))
    })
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
    unsafe { Why::at(why) }.status(|why| unsafe {
        deref_mut(rules)?.0 = Rules::decode(array(bytes, length)?).map_err(why.because(LockballStatus::Rules))?;
        Ok(())
    })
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
