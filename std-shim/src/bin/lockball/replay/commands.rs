//! How `replay info` shows a command.

use std::fmt::{self, Display, Formatter};

use lockball::simulation::{Command, Sender, TimedCommand};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct CommandInfo {
    tick: u32,
    /// `None` for the server.
    by: Option<u8>,
    kind: &'static str,
    /// The slot that forfeits, or a custom command's bytes in hexadecimal.
    detail: Option<String>,
}

impl From<TimedCommand> for CommandInfo {
    fn from(TimedCommand { tick, sender, command, .. }: TimedCommand) -> Self {
        let (kind, detail) = match command {
            Command::Pause => ("pause", None),
            Command::Resume => ("resume", None),
            Command::Forfeit { slot } => ("forfeit", Some(slot.to_string())),
            Command::Custom(bytes) => ("custom", Some(hex::encode(&*bytes))),
            _ => ("other", None),
        };
        Self { tick, by: if let Sender::Player(slot) = sender { Some(slot) } else { None }, kind, detail }
    }
}

impl Display for CommandInfo {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let by = self.by.map_or("the server".to_owned(), |slot| format!("slot {slot}"));
        write!(f, "command  tick {}, from {by}: {}", self.tick, self.kind)?;
        self.detail.iter().try_for_each(|detail| write!(f, " {detail}"))
    }
}
