//! One room, from its making to its result.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use tokio::fs;

use super::frames::play;
use super::spool::spool;
use super::{HostSettings, HostedGame, RoomEnding, RoomError, RoomSettings, RoomStatus, Rooms};
use crate::Simulation;
use crate::net::{Server, ServerSettings, Session};
use crate::transport::clients::admit_clients;
use crate::transport::gate::Callers;
use crate::transport::warnings::Warnings;
use crate::transport::{Connections, lock, random_secret};

/// What a room's task shares with the matchmaker.
pub(super) struct Room<S: Simulation + 'static> {
    pub(super) key: [u8; 16],
    /// Locked before the status, if both are.
    pub(super) server: Mutex<Box<Server<'static, S>>>,
    pub(super) status: Mutex<RoomStatus>,
    /// The first reason for which it was told to end.
    pub(super) closing: OnceLock<RoomEnding>,
}

impl<S: Simulation + 'static> Room<S> {
    pub(super) fn new<G: HostedGame<Simulation = S>>(
        game: &G,
        room: RoomSettings<G::Setup>,
        host: &HostSettings,
    ) -> Result<Self, RoomError> {
        let (simulation, start) = game.start(room.game).map_err(RoomError::Invalid)?;
        let (key, id, slots) = (random_secret()?, hex::encode(&random_secret()?[..8]), simulation.players(&start));
        let settings = game.settings(ServerSettings::new(key)).wait_for(room.wait_for).rematches(false).matches(0);
        let server = Server::with_simulation(simulation, start, settings, &mut []);
        let mut server = Box::new(server.map_err(|error| RoomError::Invalid(error.to_string()))?);
        server.own_history(host.history);
        let made =
            Self { key, server: server.into(), status: RoomStatus::new(id, slots).into(), closing: OnceLock::new() };
        room.reserve.into_iter().try_for_each(|slot| made.reserve(slot, true))?;
        Ok(made)
    }

    pub(super) fn status(&self) -> RoomStatus {
        lock(&self.status).clone()
    }

    pub(super) fn close(&self, why: RoomEnding) {
        self.closing.get_or_init(|| why);
    }

    /// A full disk ends the recording, but not the match.
    pub(super) fn lose_replay(&self, warnings: &Warnings, cause: &io::Error) {
        let mut status = lock(&self.status);
        warnings.push(format!("room {} is not recorded in full: {cause}", status.id));
        status.error = Some(format!("it is not recorded in full: {cause}"));
    }

    pub(super) fn reserve(&self, slot: usize, is_reserved: bool) -> Result<(), RoomError> {
        let (mut server, mut status) = (lock(&self.server), lock(&self.status));
        let slots = status.seats.len();
        let seat = status.seats.get_mut(slot);
        let seat =
            seat.ok_or_else(|| RoomError::Invalid(format!("there is no slot {slot}: the {slots} slots count from 0")))?;
        if !is_reserved || seat.ticket.is_none() {
            let ticket = is_reserved.then(random_secret).transpose()?;
            if has_player(&server, slot) || server.reserve(slot, ticket).is_err() {
                return Err(RoomError::NotNow("someone is playing in that slot"));
            }
            seat.ticket = ticket.map(hex::encode);
        }
        Ok(())
    }
}

pub(super) fn has_player<S: Simulation>(server: &Server<'_, S>, slot: usize) -> bool {
    server.clients().any(|(_, own)| own == Some(slot as u8))
}

/// Runs the game's own code. If that panics, where panics unwind, it gives the message.
pub(super) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        format!("the game panicked: {}", message.unwrap_or("it gave no message"))
    })
}

/// A room's whole life, from its first frame to its result.
pub(super) async fn run<G: HostedGame>(rooms: Arc<Rooms<G>>, room: Arc<Room<G::Simulation>>, callers: Callers) {
    let path = rooms.settings.replays.as_ref().map(|folder| folder.join(room.status().id + ".lockball"));
    let (file, writing) = path.clone().map(spool).unzip();
    let writing = async {
        if let Some(writing) = writing {
            writing.await.unwrap_or_else(|cause| room.lose_replay(&rooms.warnings, &cause));
        }
    };
    let connections = Connections::crowded();
    let admitting = tokio::spawn(admit_clients(callers, connections.clone()));
    let (outcome, ()) = tokio::join!(play(&rooms, &room, &connections, file), writing);
    admitting.abort();
    let mut status = room.status();
    if let Err(failure) = outcome {
        rooms.warnings.push(format!("room {} has failed: {failure}", status.id));
        (status.ending, status.error) = (Some(RoomEnding::Failed), Some(failure));
    }
    match path {
        Some(path) if status.ticks == 0 => drop(fs::remove_file(path).await),
        Some(path) if fs::try_exists(&path).await.unwrap_or(false) => status.replay = Some(path),
        _ => {}
    }
    connections.close().await;
    rooms.retire(status);
}
