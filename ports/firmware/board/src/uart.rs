//! The board's first UART, a CMSDK one. A chip's HAL gives these traits ready made.

use core::cell::RefCell;
use core::convert::Infallible;

use cortex_m::interrupt::{self, InterruptNumber, Mutex};
use cortex_m::peripheral::NVIC;
use cortex_m_rt::exception;
use embedded_io::{ErrorType, Read, ReadReady, Write};
use heapless::Deque;

const BAUD: u32 = 115_200;
const TRANSMITTER_FULL: u32 = 1;
const RECEIVER_FULL: u32 = 2;
/// Transmit, receive, and interrupt on receiving.
const ENABLE: u32 = 0b1011;

/// What arrives while a frame is simulated: 44 ms of the line. A byte that finds it full is dropped.
static RECEIVED: Mutex<RefCell<Deque<u8, 512>>> = Mutex::new(RefCell::new(Deque::new()));

#[derive(Clone, Copy)]
enum Register {
    Data = 0x4000_4000,
    State = 0x4000_4004,
    Control = 0x4000_4008,
    ClearInterrupt = 0x4000_400C,
    BaudDivider = 0x4000_4010,
}

impl Register {
    fn read(self) -> u32 {
        // SAFETY: the board has this register, and only this file uses it.
        unsafe { (self as usize as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as above.
        unsafe { (self as usize as *mut u32).write_volatile(value) }
    }
}

#[derive(Clone, Copy)]
struct ReceiveInterrupt;

// SAFETY: the number is constant, and is that of this UART's receiver.
unsafe impl InterruptNumber for ReceiveInterrupt {
    fn number(self) -> u16 {
        0
    }
}

/// The receiver's is the only interrupt that is unmasked.
#[exception]
unsafe fn DefaultHandler(_: i16) {
    Register::ClearInterrupt.write(RECEIVER_FULL);
    while Register::State.read() & RECEIVER_FULL != 0 {
        let byte = Register::Data.read() as u8;
        let _ = interrupt::free(|lock| RECEIVED.borrow(lock).borrow_mut().push_back(byte));
    }
}

pub(crate) struct Uart(());

impl Uart {
    pub(crate) fn open() -> Self {
        Register::BaudDivider.write(crate::CLOCK_HZ / BAUD);
        Register::Control.write(ENABLE);
        // SAFETY: no critical section here relies on masking one interrupt.
        unsafe { NVIC::unmask(ReceiveInterrupt) };
        Self(())
    }
}

impl ErrorType for Uart {
    type Error = Infallible;
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, Infallible> {
        Ok(interrupt::free(|lock| !RECEIVED.borrow(lock).borrow().is_empty()))
    }
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        loop {
            if let Some(byte) = interrupt::free(|lock| RECEIVED.borrow(lock).borrow_mut().pop_front()) {
                *first = byte;
                return Ok(1);
            }
        }
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        for &byte in bytes {
            while Register::State.read() & TRANSMITTER_FULL != 0 {}
            Register::Data.write(byte.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
