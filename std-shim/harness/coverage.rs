//! The features of each tick, and the earliest tick on which each has been seen.
//!
//! LLVM's SanitizerCoverage counts branches and reports comparisons. Counts fall into buckets as in AFL, nearness to a
//! constant is libFuzzer's value profile, and a field's value is a feature as in IJON (Aschermann and others).
//!
//! LLVM leaves alone a function whose name begins with `__sanitizer_`, so all that runs within a tick is inlined into those.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, AtomicUsize};

use game::lockball_core::simulation::for_each_field;
use serde::Serialize;

use crate::messages::{Ending, Feature, Way};

const MOST_NEWS: usize = 1 << 16;
/// Walking a state costs more than most steps, so after the first few ticks it is done on only one in many.
const FIRST_FIELD_TICKS: u32 = 6;
const FIELD_INTERVAL: u32 = 32;

/// By a feature's id, or 0 if it has not been seen.
static EARLIEST: [AtomicU32; 1 << Feature::ID_BITS] = [const { AtomicU32::new(0) }; _];
static NEWS: [AtomicU32; MOST_NEWS] = [const { AtomicU32::new(0) }; _];
static NEWS_COUNT: AtomicUsize = AtomicUsize::new(0);
/// The tick that is being watched, or 0.
static TICK: AtomicU32 = AtomicU32::new(0);
static WORK: AtomicU64 = AtomicU64::new(0);
static COUNTERS: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());
static COUNTER_COUNT: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Watch {
    reads_fields: bool,
}

/// Begins to watch a tick, if the search wants that.
pub(crate) fn watch(way: Way, tick: u32) -> Option<Watch> {
    let Way::Search(first) = way else { return None };
    let watched = tick.checked_sub(first)?;
    // SAFETY: LLVM gave this range, and only its own code writes there otherwise.
    unsafe { COUNTERS.load(Relaxed).write_bytes(0, COUNTER_COUNT.load(Relaxed)) };
    TICK.store(tick, Relaxed);
    Some(Watch { reads_fields: watched < FIRST_FIELD_TICKS || tick.is_multiple_of(FIELD_INTERVAL) })
}

impl Watch {
    /// A tick on which one player did something new is solo. Its counts are not blurred by the others', so they are kept apart.
    pub(crate) fn end(self, state: &impl Serialize, is_solo: bool) {
        let tick = TICK.swap(0, Relaxed);
        __sanitizer_lockball_branches(tick, is_solo);
        if self.reads_fields {
            for_each_field(state, |field| see(id(field.likeness().into(), 0), tick));
        }
    }
}

pub(crate) fn know(features: &[Feature]) {
    features.iter().for_each(|feature| EARLIEST[feature.id as usize].store(feature.tick, Relaxed));
}

pub(crate) fn report(ending: &mut Ending) {
    let ids = NEWS[..NEWS_COUNT.swap(0, Relaxed)].iter().map(|id| id.load(Relaxed));
    ending.news = ids.map(|id| Feature { id, tick: EARLIEST[id as usize].load(Relaxed) }).collect();
    ending.work = WORK.swap(0, Relaxed);
}

#[inline(always)]
fn id(what: u64, detail: u32) -> u32 {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(what) ^ u64::from(detail)) >> 40) as u32 % Feature::BRANCH
}

/// A case that gets there in under half the ticks is news too, since short cases are searched faster.
#[inline(always)]
fn see(id: u32, tick: u32) {
    let (earliest, count) = (EARLIEST[id as usize].load(Relaxed), NEWS_COUNT.load(Relaxed));
    if (earliest == 0 || earliest / 2 > tick) && count < MOST_NEWS {
        EARLIEST[id as usize].store(tick, Relaxed);
        NEWS[count].store(id, Relaxed);
        NEWS_COUNT.store(count + 1, Relaxed);
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
fn __sanitizer_lockball_branches(tick: u32, is_solo: bool) {
    // SAFETY: as in `watch`.
    let counters = unsafe { std::slice::from_raw_parts(COUNTERS.load(Relaxed), COUNTER_COUNT.load(Relaxed)) };
    let (blocks, rest) = counters.as_chunks::<64>();
    let is_taken = |block: &[u8; 64]| block.iter().fold(0, |any, count| any | count) != 0;
    let taken = (0..).zip(blocks).filter(|(_, block)| is_taken(block)).map(|(index, block)| (index, &block[..]));
    for (index, block) in taken.chain([(blocks.len() as u64, rest)]) {
        for (branch, &count) in (64 * index..).zip(block).filter(|(_, count)| **count > 0) {
            // AFL stops at 3, which would hide how far a short sequence matched.
            let bucket = if count <= 12 { count.into() } else { 10 + count.ilog2() };
            see(Feature::BRANCH | id(branch, 2 * bucket + u32::from(is_solo)), tick);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_8bit_counters_init(start: *mut u8, end: *mut u8) {
    COUNTERS.store(start, Relaxed);
    COUNTER_COUNT.store(end.addr() - start.addr(), Relaxed);
}

#[inline(always)]
fn work() {
    WORK.store(WORK.load(Relaxed).wrapping_add(1), Relaxed);
}

macro_rules! comparisons {
    ($($with_variable:ident, $with_constant:ident: $bits:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_variable(_: $bits, _: $bits) {
            work();
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_constant(constant: $bits, value: $bits) {
            work();
            // Chance finds a small number, and a limit needs no guess.
            let (tick, turns) = (TICK.load(Relaxed), constant ^ constant >> 1);
            if tick != 0 && constant >> 7 > 1 && turns.count_ones() > 3 {
                see(id(constant.into(), 1 + (constant ^ value).count_ones()), tick);
            }
        }
    )*};
}

comparisons! {
    __sanitizer_cov_trace_cmp1, __sanitizer_cov_trace_const_cmp1: u8;
    __sanitizer_cov_trace_cmp2, __sanitizer_cov_trace_const_cmp2: u16;
    __sanitizer_cov_trace_cmp4, __sanitizer_cov_trace_const_cmp4: u32;
    __sanitizer_cov_trace_cmp8, __sanitizer_cov_trace_const_cmp8: u64;
}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_switch(_: u64, _: *const u64) {
    work();
}
