//! What the harness needs before its first request: a way to report a panic, and on a board a heap.

#[unsafe(no_mangle)]
pub(crate) extern "C" fn entry() -> ! {
    #[cfg(not(target_os = "none"))]
    std::panic::set_hook(Box::new(|panic| crate::fail(crate::FailureKind::Panic, panic)));
    #[cfg(target_os = "none")]
    board::make_heap();
    crate::serve(game::start)
}

#[cfg(target_os = "none")]
mod board {
    use embedded_alloc::LlffHeap;

    #[global_allocator]
    static HEAP: LlffHeap = LlffHeap::empty();

    unsafe extern "C" {
        static _heap_start: u8;
        static _heap_end: u8;
    }

    pub(super) fn make_heap() {
        let (start, end) = (&raw const _heap_start as usize, &raw const _heap_end as usize);
        // SAFETY: it is called once, and the linker script leaves this range to the heap.
        unsafe { HEAP.init(start, end - start) };
    }

    struct NoInterrupts;

    critical_section::set_impl!(NoInterrupts);

    // SAFETY: one core runs, and nothing interrupts it.
    unsafe impl critical_section::Impl for NoInterrupts {
        unsafe fn acquire() {}
        unsafe fn release((): ()) {}
    }

    #[panic_handler]
    fn panic(panic: &core::panic::PanicInfo) -> ! {
        crate::fail(crate::FailureKind::Panic, panic)
    }
}
