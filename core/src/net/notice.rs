//! What a session tells the game.

use serde::{Deserialize, Serialize};

use super::protocol::WIRE_VERSION;
use crate::DefaultEvent;
use crate::math::Scalar;
use crate::simulation::{MAX_INPUT_BYTES, Misread, Sender};

/// Something that happened in a session. Its [`Timeline`](super::Timeline) shows that moment until the next poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<Event = DefaultEvent> {
    /// The next poll takes the local input for one tick. A bot answers with `set_input`; a game that sets the input
    /// once a frame can ignore this.
    NeedInput,
    /// The predicted world moved on by a tick.
    Stepped,
    /// The predicted world was rewound and simulated again, because a guess was wrong.
    Corrected {
        /// How many ticks were simulated again.
        ticks: u32,
        /// How far that moved things. In car soccer it is the furthest that any body moved, in uu.
        distance: Scalar,
    },
    /// The confirmed world moved on by a tick, with everyone's real inputs. This is the moment to record it.
    Confirmed {
        /// Its tick.
        tick: u32,
    },
    /// A step in the life of a game event: it is announced once, and later confirmed or withdrawn once.
    Cue {
        /// The same in both notices of one event.
        id: u32,
        /// Which step this is.
        status: CueStatus,
        /// The event. Its confirmed tick can differ from the announced one by up to 12 ticks.
        event: Event,
    },
    /// A peer was first heard from or is back, a server let a client in, or this client was let in. There is one for
    /// each of its slots.
    Joined {
        /// The other machine.
        address: u32,
        /// The slot of the one who joined, or `None` for a spectator.
        slot: Option<u8>,
    },
    /// A peer or a client has gone. The bot plays its slot.
    Left {
        /// The machine.
        address: u32,
        /// Its slot, or `None` for a spectator.
        slot: Option<u8>,
        /// The tick at which its inputs end. All remaining peers agree on it.
        last_tick: u32,
    },
    /// A slot's player has left the match or come back to it, in any mode:
    /// see [`Timeline::absence`](super::Timeline::absence).
    Absence {
        /// The slot.
        slot: u8,
    },
    /// Another peer has taken over the [host](super::Peer::host)'s duties.
    Host {
        /// Its index.
        address: u32,
    },
    /// This machine has lost touch with the match, and tries to get back. A client and a spectator stop. A peer that
    /// plays, or a server, goes on with bots, but what it confirms may not be what happens to the others.
    Out,
    /// It is in touch again.
    Back,
    /// What this peer confirmed after a tick is no part of the match, since it was cut off. [`Resynced`](Self::Resynced)
    /// follows.
    Undone {
        /// The last tick that is known to be the same for the others.
        after: u32,
    },
    /// The confirmed world was replaced with the snapshot of a server, or of the host who let this peer in.
    Resynced {
        /// The snapshot's tick.
        tick: u32,
    },
    /// Another machine's hash of a confirmed tick differs. A client is repaired; peers play on, each in its own world.
    Desync {
        /// The first tick that was compared and differs. With a [`HASH_INTERVAL`](crate::Simulation::HASH_INTERVAL), the
        /// evidence can then be of an earlier one.
        tick: u32,
        /// The other machine.
        address: u32,
        /// This machine's hash of that tick.
        ours: u64,
        /// The other machine's.
        theirs: u64,
    },
    /// The other machine's world has arrived in [`Timeline::evidence`](super::Timeline::evidence).
    Evidence,
    /// A slot has a new [name](super::Timeline::name).
    Named {
        /// The slot.
        slot: u8,
    },
    /// Another machine has [chatted](super::Session::chat). The bytes are in
    /// [`Session::chat_message`](super::Session::chat_message) until the next poll.
    Chat {
        /// The machine that brought it, which on a client is the server.
        address: u32,
        /// Who wrote it.
        sender: Sender,
    },
    /// The session had no room for some events, notices or orders. Its [`Stats`](super::Stats) count them.
    Dropped,
    /// The match is over, and the session stays open for a [rematch](super::Session::rematch).
    MatchOver(Ending),
    /// The timeline now holds the start of the next match.
    Rematch,
    /// The session is over. Send what it still has to transmit, then drop it.
    Ended(Ending),
}

/// Where a game event stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueStatus {
    /// It happened, perhaps only in a prediction. Play its sound.
    Announced,
    /// It really happened. Count it.
    Confirmed,
    /// It was a wrong prediction.
    Withdrawn,
}

/// Why a session or a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ending {
    /// The match was played to its end.
    #[error("the match finished")]
    Finished,
    /// This machine left, the server stopped the match or its series, or the players left a spectator.
    #[error("the match was stopped")]
    Stopped,
    /// The server fell silent, or a peer with no match of its own to play reached no other.
    #[error("the server or the other peers do not answer")]
    TimedOut,
    /// The machines cannot play together.
    #[error("refused: {0}")]
    Refused(Refusal),
    /// An input was longer than [`MAX_INPUT_BYTES`].
    #[error("an input is longer than {MAX_INPUT_BYTES} bytes")]
    InputTooLong,
    /// An input of this machine's player or bot would have reached the others as another value, or not at all.
    #[error("an input does not read back: {0}")]
    InputUnreadable(Misread<22>),
    /// This machine cannot read the snapshot that it needs to join or to be repaired. The others play on.
    #[error("the match's state cannot be read: {0}")]
    StateUnreadable(Misread<22>),
    /// A message was longer than the buffer for it, which was shorter than [`MAX_MESSAGE`](super::MAX_MESSAGE).
    #[error("a message is longer than the buffer for it")]
    MessageTooLong,
    /// A player gave the match up.
    #[error("the player of slot {slot} forfeited")]
    Forfeited {
        /// Their slot.
        slot: u8,
    },
    /// Another server has taken the place of this client's, so the match is lost.
    #[error("the server was restarted, and plays another match")]
    ServerRestarted,
    /// The match was played to its end while this machine was [out](Notice::Out). The others may have another result.
    #[error("this machine finished the match alone, out of touch with the others")]
    Alone,
}

/// Why two machines cannot play together. The order of the variants is part of the wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// They speak different versions of the protocol.
    #[error("the other side speaks wire version {theirs}, and this side {WIRE_VERSION}")]
    WireVersion {
        /// The other machine's version.
        theirs: u8,
    },
    /// They simulate differently.
    #[error("the other side has physics revision {theirs}, and this side another")]
    PhysicsRevision {
        /// The other machine's revision.
        theirs: u16,
    },
    /// They have different arenas.
    #[error("the other side has a different arena")]
    Arena,
    /// They play different games, or peers were given different rules, starting states, indices or numbers of peers.
    #[error("the other side has a different game, or different rules, players or peers")]
    Setup,
    /// The client's key is not the server's.
    #[error("the key is wrong, or its match has ended")]
    Key,
    /// The server has no room.
    #[error("the match is full")]
    Full,
    /// Another client joined with the same ticket.
    #[error("another connection took over this slot with the same ticket")]
    Replaced,
    /// One plays between peers, and the other with a server.
    #[error("one side plays between peers, and the other with a server")]
    Mode,
    /// Peers that would share a bot have different ones.
    #[error("the other side has a different bot")]
    Bot,
    /// The host has removed this machine from the match.
    #[error("the host has removed this player")]
    Kicked,
    /// A peer cannot be let into a match that has begun, since it or the host has no
    /// [capacity](super::Capacity::rejoining) for that.
    #[error("the match goes on without this peer, and it or the host has no room for a snapshot to let it in")]
    NoRejoining,
}
