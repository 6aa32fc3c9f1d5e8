//! The simulation, the bot and the view.

use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::Array;
use lockball_core::math::Scalar;
use lockball_core::{self as core, Arena, MAX_CARS, PresetId, Roster, Rules, view};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::inputs;
use crate::values::{error, event, hex, to_js, whole};

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GameOptions {
    encoded_rules: Option<ByteBuf>,
    rules: BTreeMap<String, Option<RuleValue>>,
    arena: Option<ByteBuf>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a rule's value must be a number, a boolean or a string")]
enum RuleValue {
    Number(f64),
    Switch(bool),
    Text(String),
}

/// What a game borrows. Sessions share it, since JavaScript may free the game before them.
pub(crate) type BakedArena = Rc<Option<ByteBuf>>;

/// The rules and the arena: all that never changes in a match.
#[wasm_bindgen]
pub struct Game(pub(crate) core::Game<'static>, pub(crate) BakedArena);

#[wasm_bindgen]
impl Game {
    /// The standard game, or one changed by `options`. Throws if a rule or the arena is not valid.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Result<Game, JsError> {
        let options = from_value::<Option<GameOptions>>(options).map_err(error)?.unwrap_or_default();
        let mut rules =
            options.encoded_rules.map_or(Ok(Rules::default()), |bytes| Rules::decode(&bytes)).map_err(error)?;
        for (name, value) in &options.rules {
            let outcome = match value {
                None => Ok(()),
                // What no `Scalar` can hold is outside every rule's range.
                Some(RuleValue::Number(number)) => {
                    rules.set_value(name, Scalar::from_f64(*number).unwrap_or(Scalar::MIN))
                }
                Some(RuleValue::Switch(is_on)) => rules.set_value(name, *is_on),
                Some(RuleValue::Text(text)) => rules.set(name, text),
            };
            outcome.map_err(|cause| error(format_args!("{name}: {cause}")))?;
        }
        Self::in_arena(options.arena, |arena| core::Game::new(rules, arena).map_err(error))
    }

    /// For a client, which plays by its server's rules. Until those come it has the standard ones, whose spots need not
    /// lie inside the baked `arena`, so start no match of your own from it.
    #[wasm_bindgen(js_name = forJoining)]
    pub fn for_joining(arena: Option<Vec<u8>>) -> Result<Game, JsError> {
        Self::in_arena(arena.map(ByteBuf::from), |arena| Ok(core::Game::for_joining(arena)))
    }

    fn in_arena(
        baked: Option<ByteBuf>,
        make: impl FnOnce(Arena<'static>) -> Result<core::Game<'static>, JsError>,
    ) -> Result<Game, JsError> {
        let baked = Rc::new(baked);
        // SAFETY: the bytes never move or change, and whoever keeps a copy of the game keeps `baked` in a later field.
        let bytes = baked.as_deref().map(|bytes| unsafe { &*std::ptr::from_ref(bytes.as_slice()) });
        Ok(Self(make(bytes.map_or(Ok(Arena::built_in()), Arena::from_baked).map_err(error)?)?, baked))
    }

    /// The start of a match between two teams of up to four. Blue has the even slots.
    /// `presets` names the cars slot by slot, and a short list repeats. Without it they are octanes.
    pub fn kickoff(
        &self,
        #[wasm_bindgen(js_name = teamSize)] team_size: f64,
        seed: f64,
        presets: Option<Vec<String>>,
    ) -> Result<World, JsError> {
        let roster = teams_of(team_size)?;
        let presets = presets.iter().flatten().map(|name| self.preset(name)).collect::<Result<Vec<_>, _>>()?;
        Ok(World(self.0.kickoff(roster.with_presets(&presets), whole("seed", seed, MAX_SAFE_INTEGER)?)))
    }

    /// Moves `world` on by one tick, of which there are 120 a second. Inputs are by slot, and missing ones are neutral.
    #[wasm_bindgen(unchecked_return_type = "GameEvent[]")]
    pub fn step(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "Input[]")] inputs: JsValue,
    ) -> Result<Array, JsError> {
        let inputs = inputs::read(&inputs, &world.0)?;
        Ok(self.0.step(&mut world.0, &inputs).iter().map(event).collect())
    }

    /// Reads a `World.snapshot` from any machine. Throws unless it is a possible world of this game.
    pub fn restore(&self, snapshot: &[u8]) -> Result<World, JsError> {
        self.0.restore(snapshot).map(World).map_err(error)
    }

    /// The value of a rule, such as `"gravity"`, as text that sets the same again.
    pub fn rule(&self, name: &str) -> Option<String> {
        rule(&self.0, name)
    }

    /// The sizes and places to build a scene from.
    #[wasm_bindgen(unchecked_return_type = "Layout")]
    pub fn layout(&self, world: &World) -> JsValue {
        to_js(&view::Layout::new(&self.0, &world.0.roster()))
    }

    /// What the mode adds to those: the puck's size, or the tiles' places.
    #[wasm_bindgen(js_name = modeLayout, unchecked_return_type = "ModeLayout")]
    pub fn mode_layout(&self) -> JsValue {
        to_js(&view::ModeLayout::new(self.0.rules()))
    }
}

impl Game {
    pub(crate) fn preset(&self, name: &str) -> Result<PresetId, JsError> {
        self.0.rules().find_preset(name).ok_or_else(|| error(format_args!("there is no preset {name:?}")))
    }
}

pub(crate) fn teams_of(size: f64) -> Result<Roster, JsError> {
    Ok(Roster::teams_of(whole("teamSize", size, MAX_CARS as u64 / 2)? as usize))
}

pub(crate) fn rule(game: &core::Game<'_>, name: &str) -> Option<String> {
    game.rules().get(name).map(|value| value.to_string())
}

/// The whole state of a match.
#[wasm_bindgen]
pub struct World(pub(crate) core::World);

#[wasm_bindgen]
impl World {
    /// How many steps it has taken.
    #[wasm_bindgen(getter)]
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// Whether the match is over.
    #[wasm_bindgen(getter)]
    pub fn ended(&self) -> bool {
        self.0.phase() == core::Phase::Ended
    }

    /// Sixteen hexadecimal digits, the same on every machine.
    pub fn hash(&self) -> String {
        hex(self.0.hash())
    }

    /// The bytes that `Game.restore` reads.
    pub fn snapshot(&self) -> Vec<u8> {
        self.0.snapshot().to_vec()
    }

    /// A copy, which is all that a rollback needs.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> World {
        Self(self.0.clone())
    }

    /// The fields in which `theirs` differs, each as `ball.position.x: 12.5 != 13.5`.
    pub fn diff(&self, theirs: &World) -> Vec<String> {
        self.0.diff(&theirs.0).map(|field| field.to_string()).collect()
    }
}

/// A computer player. The same slot, seed and worlds give the same inputs on every machine.
#[wasm_bindgen]
pub struct Bot(core::Bot);

#[wasm_bindgen]
impl Bot {
    /// The driver of the car in `slot`.
    #[wasm_bindgen(constructor)]
    pub fn new(slot: f64, seed: f64) -> Result<Bot, JsError> {
        let slot = whole("slot", slot, MAX_CARS as u64 - 1)? as usize;
        Ok(Self(core::Bot::new(slot, whole("seed", seed, MAX_SAFE_INTEGER)?)))
    }

    /// Its input for the next tick. Call it once a tick.
    #[wasm_bindgen(unchecked_return_type = "Input")]
    pub fn play(&mut self, game: &Game, world: &World) -> JsValue {
        to_js(&self.0.play(&game.0, &world.0))
    }
}

/// Follows a world from tick to tick, and gives the frame to draw at any moment in between.
#[wasm_bindgen]
pub struct View(view::View);

#[wasm_bindgen]
impl View {
    /// Starts at `world`.
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World) -> View {
        Self(view::View::new(&world.0))
    }

    /// Takes the world after one more tick.
    pub fn step(&mut self, world: &World) {
        self.0.step(&world.0);
    }

    /// Takes the world after a rollback. The bodies glide to their corrected places.
    pub fn correct(&mut self, world: &World) {
        self.0.correct(&world.0);
    }

    /// What to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick.
    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(&self, fraction: f32) -> JsValue {
        to_js(&self.0.frame(fraction))
    }
}
