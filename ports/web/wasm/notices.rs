//! A session's notices as objects. types.ts gives their shapes.

use js_sys::{Object, Uint8Array};
use lockball_core::Game;
use lockball_core::net::{Absence, CueStatus, Ending, Notice, Session};
use lockball_core::simulation::{Command, Sender, TimedCommand};
use wasm_bindgen::prelude::*;

use crate::values::{event, object, to_js};

/// Adds what a game wants to know of one that the session has just given.
pub(crate) fn collect(notice: Notice, session: &dyn Session<Game<'static>>, notices: &mut Vec<JsValue>) {
    match notice {
        Notice::Confirmed { .. } => notices.extend(session.timeline().confirmed_commands().map(describe_command)),
        _ => notices.extend(describe(notice, session)),
    }
}

fn kind(name: &str) -> Object {
    object(Object::new(), [("kind", name.into())]).unchecked_into()
}

fn describe(notice: Notice, session: &dyn Session<Game<'static>>) -> Option<JsValue> {
    let timeline = session.timeline();
    Some(match notice {
        Notice::Cue { id, status, event: cued } => {
            let status = match status {
                CueStatus::Announced => "announced",
                CueStatus::Confirmed => "confirmed",
                CueStatus::Withdrawn => "withdrawn",
            };
            object(kind(status), [("id", id.into()), ("event", event(cued)), ("impact", to_js(&timeline.impact(cued)))])
        }
        Notice::Joined { address, slot } => {
            object(kind("joined"), [("address", address.into()), ("slot", slot.into())])
        }
        Notice::Left { address, slot, .. } => {
            object(kind("left"), [("address", address.into()), ("slot", slot.into())])
        }
        Notice::Resynced { tick } => object(kind("resynced"), [("tick", tick.into())]),
        Notice::Desync { tick, .. } => object(kind("desync"), [("tick", tick.into())]),
        Notice::Named { slot } => {
            object(kind("named"), [("slot", slot.into()), ("name", timeline.name(slot.into()).into())])
        }
        Notice::Chat { sender, .. } => object(
            kind("chat"),
            [("sender", describe_sender(sender)), ("bytes", Uint8Array::from(session.chat_message()).into())],
        ),
        Notice::Absence { slot } => {
            let Absence { last_tick, back_at } = timeline.absence(slot.into())?;
            object(kind("absence"), [("slot", slot.into()), ("lastTick", last_tick.into()), ("backAt", back_at.into())])
        }
        Notice::Host { address } => object(kind("host"), [("address", address.into())]),
        Notice::Out => kind("out").into(),
        Notice::Back => kind("back").into(),
        Notice::Undone { after } => object(kind("undone"), [("after", after.into())]),
        Notice::Dropped => kind("dropped").into(),
        Notice::Rematch => kind("rematch").into(),
        Notice::MatchOver(ending) => describe_ending("match-over", ending),
        Notice::Ended(ending) => describe_ending("ended", ending),
        _ => return None,
    })
}

fn describe_ending(name: &str, ending: Ending) -> JsValue {
    let forfeit = if let Ending::Forfeited { slot } = ending { Some(slot) } else { None };
    let (finished, reason) = (ending == Ending::Finished, ending.to_string());
    let alone = ending == Ending::Alone;
    object(
        kind(name),
        [
            ("finished", finished.into()),
            ("alone", alone.into()),
            ("reason", reason.into()),
            ("forfeit", forfeit.into()),
        ],
    )
}

fn describe_sender(sender: Sender) -> JsValue {
    match sender {
        Sender::Player(slot) => slot.into(),
        Sender::Spectator => "spectator".into(),
        Sender::Server => "server".into(),
    }
}

fn describe_command(TimedCommand { tick, sender, command, .. }: &TimedCommand) -> JsValue {
    let command = match command {
        Command::Pause => kind("pause").into(),
        Command::Resume => kind("resume").into(),
        Command::Forfeit { slot } => object(kind("forfeit"), [("slot", (*slot).into())]),
        Command::Custom(bytes) => object(kind("custom"), [("bytes", Uint8Array::from(&bytes[..]).into())]),
        _ => JsValue::UNDEFINED,
    };
    object(kind("command"), [("tick", (*tick).into()), ("sender", describe_sender(*sender)), ("command", command)])
}
