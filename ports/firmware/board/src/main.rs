//! The match on a Cortex-M4. A port replaces the UART, the clock's rate, the seed, memory.x and the printing.
#![no_std]
#![no_main]

mod uart;

use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use core::time::Duration;

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use lockball_core::World;
use lockball_duel::Machine;
use semihosting::{eprintln, process};

use crate::uart::Uart;

const CLOCK_HZ: u32 = 25_000_000;
const FRAME_MILLISECONDS: u32 = 16;

static MILLISECONDS: AtomicU32 = AtomicU32::new(0);

#[exception]
fn SysTick() {
    MILLISECONDS.fetch_add(1, Relaxed);
}

impl Machine for Uart {
    fn now(&self) -> Duration {
        Duration::from_millis(MILLISECONDS.load(Relaxed).into())
    }

    /// This board has no random generator. Its RAM holds noise at power-on, and keeps a count through a reset.
    fn seed(&self) -> u64 {
        #[unsafe(link_section = ".uninit.STARTS")]
        static mut STARTS: MaybeUninit<u32> = MaybeUninit::uninit();
        let starts = (&raw mut STARTS).cast::<u32>();
        // SAFETY: nothing else touches the word, and the hardware gives it some value.
        unsafe {
            starts.write_volatile(starts.read_volatile().wrapping_add(1));
            starts.read_volatile().into()
        }
    }

    fn present(&mut self, _: &World) {
        let frame = || MILLISECONDS.load(Relaxed) / FRAME_MILLISECONDS;
        let shown = frame();
        while frame() == shown {
            cortex_m::asm::wfi();
        }
    }
}

#[entry]
fn main() -> ! {
    let mut timer = cortex_m::Peripherals::take().expect("nothing else has them").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CLOCK_HZ / 1000 - 1);
    // The count is unknown at reset, so the first millisecond could last 670.
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();

    let Ok((ending, hash)) = lockball_duel::play(&lockball_duel::game(), 0, &mut Uart::open());
    eprintln!("board: {ending}, hash {hash:016x}");
    eprintln!("board: {} bytes of RAM were never used", unused_ram());
    process::exit(0)
}

/// Bytes between the static data and the deepest that the stack has been.
fn unused_ram() -> usize {
    // SAFETY: cortex-m-rt paints the RAM from here up, and the search ends at the stack.
    let is_painted = |&word: &usize| unsafe { cortex_m_rt::heap_start().add(word).read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE;
    4 * (0..).take_while(is_painted).count()
}
