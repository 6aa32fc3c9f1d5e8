//! Short names for making car soccer's sessions.

use crate::game::Game;
use crate::math::{Scalar, Vec3};
use crate::net::{Client, ClientSettings, Peer, PeerSettings, Server, ServerSettings, SettingsError, may_need_pieces};
use crate::world::World;

const _: () = assert!(!may_need_pieces::<Game>(), "car soccer needs no allocator");

impl<'a, 'g> Peer<'a, Game<'g>> {
    /// As [`with_simulation`](Peer::with_simulation), for car soccer.
    pub fn new(
        game: Game<'g>,
        start: World,
        index: usize,
        settings: PeerSettings,
        history: &'a mut [World],
    ) -> Result<Self, SettingsError> {
        Self::with_simulation(game, start, index, settings, history)
    }
}

impl<'g> Client<'_, Game<'g>> {
    /// As [`with_simulation`](Client::with_simulation), with an empty field as its world until it has joined. The game's
    /// arena must be the server's, and its rules are replaced by the server's: see [`Game::for_joining`].
    pub fn new(game: Game<'g>, settings: ClientSettings) -> Self {
        let placeholder = game.placeholder();
        Self::with_simulation(game, placeholder, settings)
    }
}

impl<'a, 'g> Server<'a, Game<'g>> {
    /// As [`with_simulation`](Server::with_simulation), for car soccer.
    pub fn new(
        game: Game<'g>,
        start: World,
        settings: ServerSettings,
        history: &'a mut [World],
    ) -> Result<Self, SettingsError> {
        Self::with_simulation(game, start, settings, history)
    }
}

impl World {
    /// Moves the ball 1 uu along x, towards the middle so that it stays in range. Hand it to a session's `corrupt_with`
    /// to plant a desync.
    pub fn displace_ball(&mut self) {
        let x = if self.ball().position().x.is_positive() { -Scalar::ONE } else { Scalar::ONE };
        self.nudge_ball(Vec3::new(x, Scalar::ZERO, Scalar::ZERO).proved());
    }
}
