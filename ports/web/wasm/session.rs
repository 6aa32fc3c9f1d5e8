//! The netcode's state machines.

use std::time::Duration;

use js_sys::{Object, Uint8Array};
use lockball_core::MAX_CARS;
use lockball_core::net::{self, Channel, ClientSettings, MAX_LOCAL_PLAYERS, MAX_MESSAGE, Notice, PeerSettings};
use lockball_core::view::{Layout, ModeLayout, View};
use wasm_bindgen::prelude::*;

use crate::game::{BakedArena, Game, World, rule};
use crate::queries::Statistics;
use crate::values::{error, object, to_js, whole};
use crate::{notices, requests};

/// One machine's part in a networked match. It predicts, rolls back and checks hashes, and does no I/O.
///
/// Pass what arrives to `handleMessage`, call `update`, send what `pollTransmit` gives, and draw `frame`.
/// Each `now` is in milliseconds, as from `performance.now()`.
#[wasm_bindgen]
pub struct Session {
    machine: Box<dyn net::Session<lockball_core::Game<'static>>>,
    view: View,
    statistics: Statistics,
    _arena: BakedArena,
}

#[wasm_bindgen]
impl Session {
    /// A client of the server at address 0. `key` is the 16 bytes in its link. `ticket` is 16 random bytes, with
    /// which a player gets the same car back; a spectator has none. The server's rules replace the game's.
    pub fn client(
        game: &Game,
        key: &[u8],
        #[wasm_bindgen(unchecked_optional_param_type = "Uint8Array | number[] | null")] ticket: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_optional_param_type = "ClientOptions")] options: JsValue,
    ) -> Result<Session, JsError> {
        let sixteen = |bytes: &[u8]| bytes.try_into().map_err(|_| error("a key and a ticket are 16 bytes each"));
        let settings = match ticket {
            Some(ticket) => ClientSettings::player(sixteen(key)?, sixteen(&ticket)?),
            None => ClientSettings::spectator(sixteen(key)?),
        };
        Ok(Self::of(net::Client::new(game.0.clone(), requests::client_settings(settings, &options)?), game))
    }

    /// Peer `index` of `players` in a rollback match. A peer's address is its index, and by default its car's slot too.
    pub fn peer(
        game: &Game,
        start: &World,
        index: f64,
        players: f64,
        #[wasm_bindgen(unchecked_optional_param_type = "PeerOptions")] options: JsValue,
    ) -> Result<Session, JsError> {
        let settings = PeerSettings::rollback(whole("players", players, MAX_CARS as u64)? as _);
        let settings = requests::peer_settings(settings, &options)?;
        let index = whole("index", index, MAX_CARS as u64 - 1)? as _;
        Ok(Self::of(net::Peer::new(game.0.clone(), start.0.clone(), index, settings, &mut []).map_err(error)?, game))
    }

    /// Takes a message from the machine at address `from`. A bad one is dropped.
    #[wasm_bindgen(js_name = handleMessage)]
    pub fn handle_message(&mut self, now: f64, from: u32, bytes: &[u8]) -> Result<(), JsError> {
        self.machine.handle_message(time(now)?, from, bytes);
        Ok(())
    }

    /// Sets a local player's controls, which hold until they are set again. `player` counts from 0, the default.
    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: JsValue,
        player: Option<f64>,
    ) -> Result<(), JsError> {
        let player = whole("player", player.unwrap_or(0.0), MAX_LOCAL_PLAYERS as u64 - 1)? as _;
        self.machine.set_local_input(player, serde_wasm_bindgen::from_value(input).map_err(error)?);
        Ok(())
    }

    /// Gives a command, which every machine applies before the same tick, and then reports in a `command` notice.
    pub fn command(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: JsValue,
    ) -> Result<(), JsError> {
        self.machine.command(requests::command(&command)?).map_err(error)
    }

    /// Sends up to 256 bytes of your own to every other machine, to arrive once and in order as a `chat` notice.
    pub fn chat(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.machine.chat(bytes).map_err(error)
    }

    /// After the `match-over` notice, plays again from `start`. Every peer calls it, with the same world.
    pub fn rematch(&mut self, start: &World) -> Result<(), JsError> {
        self.machine.rematch(start.0.clone()).map_err(error)
    }

    /// Drops the peer at `address`, and tells it so. Only the host may.
    pub fn kick(&mut self, address: u32) -> Result<(), JsError> {
        self.machine.kick(address).map_err(error)
    }

    /// Simulates all that is due.
    #[wasm_bindgen(unchecked_return_type = "Notice[]")]
    pub fn update(&mut self, now: f64) -> Result<Vec<JsValue>, JsError> {
        let (now, mut notices) = (time(now)?, Vec::new());
        while let Some(notice) = self.machine.poll(now) {
            let timeline = self.machine.timeline();
            let world = timeline.world();
            match notice {
                Notice::Stepped => self.view.step(world),
                Notice::Confirmed { .. } => self.statistics.0.record(timeline.game(), timeline.confirmed()),
                Notice::Corrected { .. }
                | Notice::Resynced { .. }
                | Notice::Joined { .. }
                | Notice::MatchOver(_)
                | Notice::Ended(_) => self.view.correct(world),
                Notice::Rematch | Notice::Undone { .. } => {
                    (self.view, self.statistics) = (View::new(world), Statistics::new())
                }
                _ => {}
            }
            notices::collect(notice, &*self.machine, &mut notices);
        }
        Ok(notices)
    }

    /// The next message to send. Call it until there is none.
    #[wasm_bindgen(js_name = pollTransmit, unchecked_return_type = "Transmit | undefined")]
    pub fn poll_transmit(&mut self, now: f64) -> Result<JsValue, JsError> {
        let mut buffer = [0; MAX_MESSAGE];
        Ok(self.machine.poll_transmit(time(now)?, &mut buffer).map_or(JsValue::UNDEFINED, |transmit| {
            let (reliable, bytes) = (transmit.channel == Channel::Stream, Uint8Array::from(transmit.bytes));
            object(Object::new(), [("to", transmit.to.into()), ("reliable", reliable.into()), ("bytes", bytes.into())])
        }))
    }

    /// Leaves the match. Keep updating and sending until the `ended` notice, to tell the others.
    pub fn leave(&mut self) {
        self.machine.leave();
    }

    /// Ends the session at once. Its goodbyes are ready for `pollTransmit` with no further update, as when a page closes.
    #[wasm_bindgen(js_name = leaveNow)]
    pub fn leave_now(&mut self) {
        self.machine.leave_now();
    }

    /// Whether a pause holds the match.
    #[wasm_bindgen(getter)]
    pub fn paused(&self) -> bool {
        self.machine.is_paused()
    }

    /// Which match of the session this is, from 1.
    #[wasm_bindgen(getter, js_name = matchNumber)]
    pub fn match_number(&self) -> u32 {
        self.machine.timeline().match_number()
    }

    /// How many matches a client's server means to play, if it has said.
    #[wasm_bindgen(getter, js_name = plannedMatches)]
    pub fn planned_matches(&self) -> Option<u32> {
        self.machine.timeline().planned_matches()
    }

    /// The cars of the players at this machine.
    #[wasm_bindgen(getter, unchecked_return_type = "number[]")]
    pub fn slots(&self) -> JsValue {
        to_js(&(0..).map_while(|player| self.machine.local_slot(player)).collect::<Vec<_>>())
    }

    /// The name of each car's latest player, or an empty one. Names may hold markup, so show them as text.
    pub fn names(&self) -> Vec<String> {
        let timeline = self.machine.timeline();
        (0..timeline.world().cars().len()).map(|slot| timeline.name(slot).to_owned()).collect()
    }

    /// The first local player's car, if there is one.
    #[wasm_bindgen(getter)]
    pub fn slot(&self) -> Option<usize> {
        self.machine.slot()
    }

    /// A copy of the latest world that rests on no guess.
    pub fn confirmed(&self) -> World {
        World(self.machine.timeline().confirmed().clone())
    }

    /// Each car's goals, shots, saves, assists and own goals, in the ticks that were confirmed here since the last `undone`.
    #[wasm_bindgen(unchecked_return_type = "CarStatistics[]")]
    pub fn statistics(&self) -> Vec<JsValue> {
        self.statistics.cars()
    }

    /// The sizes and places to build a scene from. A client knows them once it has joined.
    #[wasm_bindgen(unchecked_return_type = "Layout")]
    pub fn layout(&self) -> JsValue {
        let timeline = self.machine.timeline();
        to_js(&Layout::new(timeline.game(), &timeline.world().roster()))
    }

    /// As `Game.modeLayout`, by the rules that are played.
    #[wasm_bindgen(js_name = modeLayout, unchecked_return_type = "ModeLayout")]
    pub fn mode_layout(&self) -> JsValue {
        to_js(&ModeLayout::new(self.machine.timeline().game().rules()))
    }

    /// As `Game.rule`. A client has the server's once it has joined.
    pub fn rule(&self, name: &str) -> Option<String> {
        rule(self.machine.timeline().game(), name)
    }

    /// The predicted world as of the last `update`, with corrections smoothed.
    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(&self) -> JsValue {
        to_js(&self.view.frame(self.machine.tick_fraction().to_f32()))
    }

    /// The figures so far.
    #[wasm_bindgen(unchecked_return_type = "Stats")]
    pub fn stats(&self) -> JsValue {
        let stats = self.machine.stats();
        let figures = [
            ("roundTripMs", stats.round_trip.as_secs_f64() * 1000.0),
            ("lossPercent", f64::from(stats.loss_permille()) / 10.0),
            ("starvedInputs", stats.starved_inputs as f64),
            ("rollbacks", stats.rollbacks as f64),
            ("corrections", stats.corrections as f64),
            ("largestCorrection", stats.largest_correction.to_f64()),
            ("agreedTick", stats.agreed_tick.into()),
            ("agreedTicks", stats.agreed_ticks as f64),
            ("desyncs", stats.desyncs as f64),
        ];
        object(Object::new(), figures.map(|(name, figure)| (name, figure.into())))
    }
}

impl Session {
    fn of(machine: impl net::Session<lockball_core::Game<'static>> + 'static, game: &Game) -> Self {
        let view = View::new(machine.timeline().world());
        Self { view, statistics: Statistics::new(), machine: Box::new(machine), _arena: game.1.clone() }
    }
}

fn time(milliseconds: f64) -> Result<Duration, JsError> {
    Duration::try_from_secs_f64(milliseconds / 1000.0).map_err(|_| error("now must be a time in milliseconds"))
}
