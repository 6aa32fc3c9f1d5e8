//! What a session sees of a snapshot that arrives in pieces.

use super::notice::Ending;

/// How much has arrived of a snapshot that comes in pieces, and of the ticks that have been played since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loading {
    /// In bytes.
    pub received: u64,
    /// In bytes, and never less than `received`. It grows a little as the match goes on.
    pub total: u64,
}

/// How a transfer ends.
pub(super) enum Loaded<Bytes> {
    /// With this message, whose state is ready to be taken.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    Message(Bytes),
    /// With a snapshot that this machine cannot use. If it needs one, that ends its session.
    Failed(Ending),
}
