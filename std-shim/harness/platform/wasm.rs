//! The standard streams that wasm.mjs lends. It starts the program at `entry`.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    pub(crate) safe fn exit(status: i32) -> !;
    #[link_name = "read"]
    fn host_read(buffer: *mut u8, length: usize) -> usize;
    #[link_name = "write"]
    fn host_write(bytes: *const u8, length: usize) -> usize;
}

pub(crate) fn read(buffer: &mut [u8]) -> usize {
    // SAFETY: wasm.mjs writes only within the buffer.
    unsafe { host_read(buffer.as_mut_ptr(), buffer.len()) }
}

pub(crate) fn write(bytes: &[u8]) -> usize {
    // SAFETY: wasm.mjs only reads the bytes.
    unsafe { host_write(bytes.as_ptr(), bytes.len()) }
}
