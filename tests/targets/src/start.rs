//! Starts the probe with no standard library and no C library. All of the probe's unsafe code is here or in a `platform`.
//!
//! Each platform jumps to [`entry`] with a stack, and provides `read`, `write` and `exit` on the standard streams.
#![allow(unsafe_code)]
#![cfg_attr(feature = "board", expect(dead_code, reason = "each measurement uses a part"))]

pub(crate) use platform::*;

#[unsafe(no_mangle)]
extern "C" fn entry() -> ! {
    crate::main()
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    say!("{info}");
    exit(101)
}

#[cfg(target_os = "linux")]
mod platform {
    /// Defines `_start` and `system_call` for one processor, and the numbers of its three calls.
    macro_rules! processors {
        ($($arch:literal: $numbers:expr, $start:literal, $call:literal;)*) => {$(
            #[cfg(target_arch = $arch)]
            core::arch::global_asm!(".globl _start, system_call", "_start:", $start, "system_call:", $call);
            #[cfg(target_arch = $arch)]
            const READ_WRITE_EXIT: [usize; 3] = $numbers;
        )*};
    }

    processors! {
        "x86": [3, 4, 1], "call entry",
            "push ebx\n mov ebx, [esp+8]\n mov ecx, [esp+12]\n mov edx, [esp+16]\n mov eax, [esp+20]\n int 0x80\n pop ebx\n ret";
        "aarch64": [63, 64, 93], "bl entry", "mov x8, x3\n svc 0\n ret";
        "arm": [3, 4, 1], "bl entry", "mov r12, r7\n mov r7, r3\n svc 0\n mov r7, r12\n bx lr";
        "riscv64": [63, 64, 93], "call entry", "mv a7, a3\n ecall\n ret";
        "powerpc": [3, 4, 1], "stwu 1, -16(1)\n bl entry", "mr 0, 6\n sc\n bnslr\n neg 3, 3\n blr";
        "s390x": [3, 4, 1], "aghi %r15, -160\n brasl %r14, entry", "lgr %r1, %r5\n svc 0\n br %r14";
    }

    unsafe extern "C" {
        fn system_call(first: usize, second: *const u8, third: usize, number: usize) -> isize;
    }

    pub(crate) fn read(buffer: &mut [u8]) -> usize {
        // SAFETY: the kernel writes only within the buffer.
        unsafe { system_call(0, buffer.as_mut_ptr(), buffer.len(), READ_WRITE_EXIT[0]) }.max(0) as usize
    }

    pub(crate) fn write(bytes: &[u8]) -> usize {
        // SAFETY: the kernel only reads the bytes.
        unsafe { system_call(1, bytes.as_ptr(), bytes.len(), READ_WRITE_EXIT[1]) }.max(0) as usize
    }

    pub(crate) fn exit(status: i32) -> ! {
        loop {
            // SAFETY: the call touches no memory.
            unsafe { system_call(status as usize, core::ptr::null(), 0, READ_WRITE_EXIT[2]) };
        }
    }
}

#[cfg(windows)]
mod platform {
    const STANDARD_INPUT: i32 = -10;
    const STANDARD_OUTPUT: i32 = -11;

    #[link(name = "kernel32", kind = "raw-dylib")]
    unsafe extern "system" {
        safe fn GetStdHandle(stream: i32) -> usize;
        safe fn ExitProcess(status: i32) -> !;
        fn ReadFile(file: usize, buffer: *mut u8, length: u32, moved: &mut u32, overlapped: usize) -> i32;
        fn WriteFile(file: usize, bytes: *const u8, length: u32, moved: &mut u32, overlapped: usize) -> i32;
    }

    pub(crate) fn read(buffer: &mut [u8]) -> usize {
        let mut moved = 0;
        // SAFETY: the call writes only within the buffer.
        unsafe { ReadFile(GetStdHandle(STANDARD_INPUT), buffer.as_mut_ptr(), buffer.len() as u32, &mut moved, 0) };
        moved as usize
    }

    pub(crate) fn write(bytes: &[u8]) -> usize {
        let mut moved = 0;
        // SAFETY: the call only reads the bytes.
        unsafe { WriteFile(GetStdHandle(STANDARD_OUTPUT), bytes.as_ptr(), bytes.len() as u32, &mut moved, 0) };
        moved as usize
    }

    pub(crate) fn exit(status: i32) -> ! {
        ExitProcess(status)
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
#[cfg_attr(target_arch = "wasm32", path = "../../../std-shim/harness/platform/wasm.rs")]
#[cfg_attr(target_os = "none", path = "../../../std-shim/harness/platform/board.rs")]
mod platform;

/// What the measurements read from the Cortex-M4 model.
#[cfg(feature = "board")]
pub(crate) mod board {
    const SYSTICK_CONTROL: *mut u32 = 0xE000_E010_u32 as _;
    const SYSTICK_RELOAD: *mut u32 = 0xE000_E014_u32 as _;
    const SYSTICK_VALUE: *mut u32 = 0xE000_E018_u32 as _;
    const SYSTICK_MASK: u32 = 0xFF_FFFF;
    /// Under `-icount shift=0` an instruction takes 1 ns, and the board's clock runs at 25 MHz.
    const INSTRUCTIONS_PER_COUNT: u32 = 40;

    unsafe extern "C" {
        static _flash_end: u32;
        static _stack_bottom: u32;
        static _stack_top: u32;
    }

    /// Instructions that `work` executes, to the nearest 40.
    pub(crate) fn instructions(work: &mut dyn FnMut()) -> u32 {
        // SAFETY: these are the timer's registers on every Cortex-M, and nothing else here uses it.
        unsafe {
            SYSTICK_RELOAD.write_volatile(SYSTICK_MASK);
            SYSTICK_CONTROL.write_volatile(0b101);
            let before = SYSTICK_VALUE.read_volatile();
            core::hint::black_box(work)();
            (before.wrapping_sub(SYSTICK_VALUE.read_volatile()) & SYSTICK_MASK) * INSTRUCTIONS_PER_COUNT
        }
    }

    pub(crate) fn flash_bytes() -> u32 {
        &raw const _flash_end as u32
    }

    /// The stack that `work` takes.
    #[inline(never)]
    pub(crate) fn stack_bytes(work: &mut dyn FnMut()) -> u32 {
        let (top, here): (u32, u32);
        top = &raw const _stack_top as u32;
        // SAFETY: nothing lives below the stack pointer, as there are no interrupts.
        unsafe {
            core::arch::asm!("mov {}, sp", out(reg) here);
            let mut address = top - peak_stack_bytes();
            while address < here {
                (address as *mut u32).write_volatile(0);
                address += 4;
            }
        }
        core::hint::black_box(work)();
        peak_stack_bytes() - (top - here)
    }

    /// The deepest that the stack has been. The model's RAM starts as zeros, and every frame holds a return address.
    pub(crate) fn peak_stack_bytes() -> u32 {
        let (bottom, top) = (&raw const _stack_bottom as u32, &raw const _stack_top as u32);
        // SAFETY: the linker script gives the whole of this range to the stack.
        let used = |&address: &u32| unsafe { (address as *const u32).read_volatile() } != 0;
        (bottom..top).step_by(4).find(used).map_or(0, |deepest| top - deepest)
    }
}
