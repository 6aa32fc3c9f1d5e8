//! The standard streams of a board in QEMU, and the jump to `entry` with a stack.

use semihosting::io::{Read, Write, stdin, stdout};
pub(crate) use semihosting::process::exit;

#[cfg(target_arch = "arm")]
core::arch::global_asm!(".section .boot, \"a\"", ".word _stack_top", ".word entry");
#[cfg(target_arch = "riscv32")]
core::arch::global_asm!(".section .boot, \"ax\"", ".globl _start", "_start:", "la sp, _stack_top", "call entry");

pub(crate) fn read(buffer: &mut [u8]) -> usize {
    stdin().and_then(|mut input| input.read(buffer)).unwrap_or(0)
}

pub(crate) fn write(bytes: &[u8]) -> usize {
    stdout().and_then(|mut output| output.write(bytes)).unwrap_or(0)
}
