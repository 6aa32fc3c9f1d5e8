//! The simulated network, for testing a game loop without sockets.

use core::ffi::c_void;
use core::time::Duration;

use lockball_core::net::{Channel, Conditions, SimulatedNetwork};

use crate::memory::{LOCKBALL_NETWORK_SIZE, Object, Out, array, construct, deref, deref_mut, fill};
use crate::session::{LockballEnvelope, message_buffer};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, Why};

/// Bytes of storage for each machine that hold the traffic of 8 peers at a round trip of a second.
pub const LOCKBALL_STORAGE_PER_MACHINE: usize = 262144;
const _: () = assert!(LOCKBALL_STORAGE_PER_MACHINE == SimulatedNetwork::STORAGE_PER_MACHINE);

/// Machines that take turns to run a frame, 60 a second, under a virtual clock. An address is a machine's index.
pub struct LockballNetwork(SimulatedNetwork<'static>);

impl Object for LockballNetwork {
    const SIZE: usize = LOCKBALL_NETWORK_SIZE;
}

/// A simulated network's size and faults.
#[repr(C)]
pub struct LockballNetworkSettings {
    /// The same seed gives the same delays and losses on every platform.
    pub seed: u64,
    /// From 1 to 16.
    pub machines: u32,
    /// The round trip.
    pub latency_ms: u32,
    /// Each one-way trip is longer or shorter by up to this much.
    pub jitter_ms: u32,
    /// The thousandths of datagrams that are lost each way.
    pub loss_permille: u32,
}

/// Makes a network. Messages in flight are kept in `storage`, which is overwritten even if the settings are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_network_init(
    memory: *mut c_void,
    size: usize,
    settings: *const LockballNetworkSettings,
    storage: *mut u8,
    storage_size: usize,
    network: *mut *mut LockballNetwork,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        construct(memory, size, network, || {
            let given = deref(settings)?;
            // More would be kept on the heap.
            if !(1..=16).contains(&given.machines) {
                return Err(why.because(LockballStatus::Settings)("the number of machines must be from 1 to 16"));
            }
            let conditions = Conditions::perfect()
                .latency(Duration::from_millis(given.latency_ms.into()))
                .jitter(Duration::from_millis(given.jitter_ms.into()))
                .loss_permille(given.loss_permille);
            let storage = fill(storage, storage_size, || 0)?;
            let network = SimulatedNetwork::new(given.machines as usize, conditions, given.seed, storage);
            network.map(LockballNetwork).map_err(why.because(LockballStatus::Settings))
        })
    })
}

/// Moves time on to the next frame, and says whose it is and what that machine's clock reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_network_next_frame(
    network: *mut LockballNetwork,
    machine: *mut u32,
    now_us: *mut u64,
) -> LockballStatus {
    status(|| unsafe {
        let (network, machine, now_us) = (&mut deref_mut(network)?.0, Out::new(machine)?, Out::new(now_us)?);
        machine.put(network.next_machine() as u32);
        now_us.put(network.local_time().as_micros() as u64);
        Ok(())
    })
}

/// Writes the next message that has reached the current machine into `buffer`. It is empty when there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_network_receive(
    network: *mut LockballNetwork,
    buffer: *mut u8,
    capacity: usize,
    envelope: *mut LockballEnvelope,
) -> LockballStatus {
    status(|| unsafe {
        let (network, out) = (&mut deref_mut(network)?.0, Out::new(envelope)?);
        let (address, bytes) = network.receive(message_buffer(buffer, capacity)?).ok_or(LockballStatus::Empty)?;
        out.put(LockballEnvelope { length: bytes.len(), address, reliable: 0 });
        Ok(())
    })
}

/// Sends a message from the current machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_network_send(
    network: *mut LockballNetwork,
    bytes: *const u8,
    envelope: *const LockballEnvelope,
) -> LockballStatus {
    status(|| unsafe {
        let envelope = deref(envelope)?;
        let channel = if envelope.reliable == 0 { Channel::Datagram } else { Channel::Stream };
        deref_mut(network)?.0.send(envelope.address, channel, array(bytes, envelope.length)?);
        Ok(())
    })
}
