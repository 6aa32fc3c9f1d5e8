//! What JavaScript asks of a session: its options and its commands.

use js_sys::Reflect;
use lockball_core::MAX_CARS;
use lockball_core::net::{ClientSettings, MAX_LOCAL_PLAYERS, Name, PeerSettings};
use lockball_core::simulation::{Command, MAX_COMMAND_BYTES};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::state::{placed_ball, placed_car};
use crate::values::{error, whole};

fn raw_member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn member<T: DeserializeOwned>(object: &JsValue, name: &str) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(raw_member(object, name)).map_err(|cause| error(format_args!("{name}: {cause}")))
}

fn names(options: &JsValue) -> Result<Vec<Name>, JsError> {
    Ok(member::<Option<_>>(options, "names")?.unwrap_or_default())
}

/// A session's seed is no secret.
fn seed() -> u64 {
    js_sys::Math::random().to_bits()
}

pub(crate) fn client_settings(settings: ClientSettings, options: &JsValue) -> Result<ClientSettings, JsError> {
    let players = member::<Option<f64>>(options, "localPlayers")?.unwrap_or(1.0);
    Ok(settings.seed(seed()).names(&names(options)?).local_players(whole(
        "localPlayers",
        players,
        MAX_LOCAL_PLAYERS as u64,
    )? as _))
}

pub(crate) fn peer_settings(settings: PeerSettings, options: &JsValue) -> Result<PeerSettings, JsError> {
    let settings = settings.names(&names(options)?).rematches(member::<Option<_>>(options, "rematches")? == Some(true));
    let settings = settings.seed(seed()).late(&member::<Option<Vec<_>>>(options, "late")?.unwrap_or_default());
    let Some(owners) = member::<Option<Vec<Option<u8>>>>(options, "owners")? else { return Ok(settings) };
    Ok(settings.owners(&owners.into_iter().map(|peer| peer.map_or(usize::MAX, usize::from)).collect::<Vec<_>>()))
}

pub(crate) fn command(given: &JsValue) -> Result<Command, JsError> {
    let slot = || Ok::<_, JsError>(whole("slot", member(given, "slot")?, MAX_CARS as u64 - 1)? as u8);
    match &member::<String>(given, "kind")?[..] {
        "pause" => Ok(Command::Pause),
        "resume" => Ok(Command::Resume),
        "forfeit" => Ok(Command::Forfeit { slot: slot()? }),
        "set-ball" => Ok(Command::set_ball(placed_ball(&raw_member(given, "ball"))?)),
        "set-car" => Ok(Command::set_car(slot()?, placed_car(&raw_member(given, "car"))?)),
        "custom" => Command::from_bytes(&member::<Vec<u8>>(given, "bytes")?)
            .ok_or_else(|| error(format_args!("a command is at most {MAX_COMMAND_BYTES} bytes"))),
        other => Err(error(format_args!("there is no command {other:?}"))),
    }
}
