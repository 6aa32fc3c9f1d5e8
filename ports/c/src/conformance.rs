//! Proof that this build gives the same bits as every other.

use lockball_core::conformance::{run, run_small};

use crate::memory::Out;
use crate::status::LockballStatus;
use crate::text::{LockballText, Why};

/// Plays fixed cases and compares every tick with stored hashes. Call it once on each new platform or compiler.
/// `report` gets what the command `lockball selfcheck` prints, and `why` the case and tick that differ.
/// A build with only soccer plays fewer cases, so its report is another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_conformance_run(report: *mut LockballText, why: *mut LockballText) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let out = Out::new(report)?;
        let outcome = if cfg!(lockball_soccer_only) { run_small() } else { run() };
        out.put(LockballText::of(outcome.map_err(why.because(LockballStatus::Conformance))?));
        Ok(())
    })
}
