//! A transport's way from dialling to carrying messages.

use std::io;
use std::string::{String, ToString};
use std::thread::JoinHandle;

use lockball_std::transport::{Applicant, Seating, Transport};

use super::background;

pub(super) enum Stage {
    /// Gives the next stage.
    Dialling(JoinHandle<io::Result<Stage>>),
    /// A guest waits for the match to start.
    InLobby(Applicant),
    /// A server's or a client's.
    Open(Transport),
    /// A peer's.
    Seated(Seating),
    Failed(String),
}

impl Stage {
    pub(super) fn dial(dial: impl FnOnce() -> io::Result<Self> + Send + 'static) -> io::Result<Self> {
        background::spawn(dial).map(Self::Dialling)
    }

    /// Moves on if it can do so without blocking.
    pub(super) fn advance(&mut self) -> &mut Self {
        let next = match core::mem::replace(self, Self::Failed(String::new())) {
            Self::Dialling(thread) if thread.is_finished() => {
                thread.join().unwrap_or_else(|_| Err(io::Error::other("the dialling thread has failed")))
            }
            Self::InLobby(mut applicant) => match applicant.poll() {
                Ok(true) => applicant.start().map(Self::Seated),
                Ok(false) => Ok(Self::InLobby(applicant)),
                // It has sockets to close, so it fails by way of a thread.
                Err(error) => Self::dial(move || {
                    drop(applicant);
                    Err(error)
                }),
            },
            settled => Ok(settled),
        };
        *self = next.unwrap_or_else(|error| Self::Failed(error.to_string()));
        self
    }

    pub(super) fn transport(&mut self) -> Option<&mut Transport> {
        match self.advance() {
            Self::Open(transport) | Self::Seated(Seating { transport, .. }) => Some(transport),
            _ => None,
        }
    }

    pub(super) fn seating(&mut self) -> Option<&Seating> {
        if let Self::Seated(seating) = self.advance() { Some(seating) } else { None }
    }

    /// Blocks until its threads have ended.
    pub(super) fn finish(self) {
        if let Self::Dialling(thread) = self {
            thread.join().ok();
        }
    }
}
