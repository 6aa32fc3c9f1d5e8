//! The settings that a session may have beside those of its kind.

use core::ffi::c_char;

use lockball_core::net::{self, Capacity, ClientSettings, Name, PeerSettings, Permissions, ServerSettings};

use crate::capacity::LockballCapacity;
use crate::memory::{array, deref, string};
use crate::status::{LockballStatus, Outcome, require};
use crate::text::Why;

/// The most players at one machine.
pub const LOCKBALL_MAX_LOCAL_PLAYERS: usize = 4;
const _: () = assert!(net::MAX_LOCAL_PLAYERS == LOCKBALL_MAX_LOCAL_PLAYERS);

/// More settings for a session. Zero is each field's default.
#[repr(C)]
pub struct LockballSessionOptions {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// A peer or a server stays open when a match is over, for `lockball_session_rematch`.
    pub rematches: bool,
    /// A server lets its players pause and resume.
    pub players_may_pause: bool,
    /// A server lets its players forfeit.
    pub players_may_forfeit: bool,
    /// A server takes its players' custom commands, such as placing the ball.
    pub players_may_command: bool,
    /// How many cars a client asks for. 0 means 1.
    pub local_players: u32,
    /// The names of a peer's or a client's players, or null: up to 32 bytes of UTF-8 with no control characters.
    pub names: [*const c_char; LOCKBALL_MAX_LOCAL_PLAYERS],
    /// Between peers, for each car the index of the peer that steers it, or LOCKBALL_NONE for the bot.
    pub owners: *const u8,
    /// How many `owners` there are. With 0 each peer has the car of its index.
    pub owner_count: usize,
    /// What the session has room for, or null for any match.
    pub capacity: *const LockballCapacity,
    /// Tells this session from earlier ones at its address. With 0 it is drawn, unless the library was built without an
    /// operating system: there, give a number that differs each time.
    pub seed: u64,
    /// A server plans a series of this many matches, and ends with the last.
    pub matches: u32,
    /// A bit for each peer that the match starts without, by index. It may come at any time.
    pub late_peers: u32,
}

/// The caller's options, checked. Null gives the defaults.
#[derive(Default)]
pub(crate) struct Options {
    rematches: bool,
    permissions: Permissions,
    local_players: usize,
    names: [Name; LOCKBALL_MAX_LOCAL_PLAYERS],
    owners: &'static [u8],
    seed: Option<u64>,
    matches: u32,
    late_peers: u32,
    pub(crate) capacity: Option<Capacity>,
}

impl Options {
    // In place and not inlined, or copies of the names would stay on the stack while the session is made.
    #[inline(never)]
    pub(crate) unsafe fn read(&mut self, options: *const LockballSessionOptions, why: &mut Why) -> Outcome {
        if options.is_null() {
            return Ok(());
        }
        let given = unsafe { deref(options) }?;
        for (name, &text) in self.names.iter_mut().zip(&given.names).filter(|(_, text)| !text.is_null()) {
            *name = Name::new(unsafe { string(text) }?).map_err(why.because(LockballStatus::Settings))?;
        }
        require(given.local_players as usize <= LOCKBALL_MAX_LOCAL_PLAYERS, LockballStatus::Settings)?;
        let only_if = |is_allowed, permission| if is_allowed { permission } else { Permissions::NONE };
        self.permissions = only_if(given.players_may_pause, Permissions::PAUSE)
            .and(only_if(given.players_may_forfeit, Permissions::FORFEIT))
            .and(only_if(given.players_may_command, Permissions::CUSTOM));
        self.capacity =
            (!given.capacity.is_null()).then(|| unsafe { LockballCapacity::read(given.capacity) }).transpose()?;
        self.owners = unsafe { array(given.owners, given.owner_count) }?;
        (self.seed, self.matches, self.late_peers) =
            ((given.seed != 0).then_some(given.seed), given.matches, given.late_peers);
        (self.rematches, self.local_players) = (given.rematches, given.local_players as usize);
        Ok(())
    }

    pub(crate) fn for_peer(&self, settings: PeerSettings) -> PeerSettings {
        let owner = |slot| self.owners.get(slot).map_or(usize::MAX, |&peer| usize::from(peer));
        let owners: [_; lockball_core::MAX_CARS] = core::array::from_fn(owner);
        let late: [_; lockball_core::MAX_CARS] =
            core::array::from_fn(|peer| if self.late_peers >> peer & 1 == 1 { peer } else { usize::MAX });
        let settings = self.seed.map_or(settings, |seed| settings.seed(seed));
        let settings = settings.names(&self.names).rematches(self.rematches).late(&late);
        if self.owners.is_empty() { settings } else { settings.owners(&owners) }
    }

    pub(crate) fn for_client(&self, settings: ClientSettings) -> ClientSettings {
        self.seed.map_or(settings, |seed| settings.seed(seed)).names(&self.names).local_players(self.local_players)
    }

    pub(crate) fn for_server(&self, settings: ServerSettings) -> ServerSettings {
        let settings = self.seed.map_or(settings, |seed| settings.seed(seed));
        settings.permissions(self.permissions).rematches(self.rematches).matches(self.matches)
    }
}
