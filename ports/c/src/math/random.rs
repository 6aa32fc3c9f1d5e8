//! The seeded generator.

use lockball_core::math::Random;

use crate::memory::deref_mut;

/// A generator of random numbers, SplitMix64. Keep it in your state, so that a rollback rewinds it. It is not for secrets.
#[repr(C)]
pub struct LockballRandom {
    /// Start it at your seed.
    pub state: u64,
}

unsafe fn draw(random: *mut LockballRandom, how: impl FnOnce(&mut Random) -> u32) -> u32 {
    let Ok(LockballRandom { state }) = (unsafe { deref_mut(random) }) else { return 0 };
    let mut generator = Random::new(*state);
    let number = how(&mut generator);
    // A generator is stored as the seed that carries its sequence on.
    let mut seed = [0; 8];
    let _ = postcard::to_slice(&generator, &mut seed);
    *state = u64::from_le_bytes(seed);
    number
}

/// The next 32 random bits. A null generator gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_random_next(random: *mut LockballRandom) -> u32 {
    unsafe { draw(random, Random::next_u32) }
}

/// A number from 0 to `bound` - 1. A bound of 0 or a null generator gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_random_below(random: *mut LockballRandom, bound: u32) -> u32 {
    unsafe { draw(random, |generator| generator.below(bound)) }
}
