//! One line of a trajectory.

use std::fmt::{self, Display, Formatter};

use lockball_core::math::{Quat, Vec3};
use lockball_core::{Car, Rules, Team, World};
use serde_json::{Value, json};

use super::state::State;

/// Displays as one JSON object. Each number reads back as the same bits.
#[derive(Clone, Copy, Debug)]
pub struct TrajectoryLine<'a> {
    pub(super) name: &'a str,
    pub(super) world: &'a World,
    /// With the rules, which name the presets, the line holds every field.
    pub(super) full: Option<&'a Rules>,
}

impl Display for TrajectoryLine<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { name, world, full } = *self;
        let ball = world.ball();
        let name = Value::from(name);
        write!(f, r#"{{"name":{name},"tick":{},"hash":"{:016x}","ball":{{"#, world.tick(), world.hash())?;
        write_vector(f, r#""pos""#, ball.position())?;
        world.puck_orientation().into_iter().try_for_each(|orientation| write_quat(f, orientation))?;
        write_vector(f, r#","vel""#, ball.velocity())?;
        write_vector(f, r#","ang_vel""#, ball.spin())?;
        if let Some(charge) = world.charge() {
            write!(f, r#","charge":{{"team":{},"amount":{}}}"#, json!(charge.team), charge.amount)?;
        }
        if full.is_some() {
            write_state(f, &world.full_ball_state())?;
        }
        f.write_str(r#"},"cars":["#)?;
        for (slot, car) in world.cars().iter().enumerate() {
            f.write_str(if slot == 0 { "{" } else { ",{" })?;
            write_car(f, car)?;
            if let Some(rules) = full {
                write!(f, r#","team":{},"preset":{}"#, json!(car.team()), json!(rules.preset(car.preset()).name()))?;
                write_state(f, &car.full_state())?;
            }
            f.write_str("}")?;
        }
        f.write_str("]")?;
        if let Some(tiles) = world.tiles() {
            write!(
                f,
                r#","tiles":{{"blue":"{}","orange":"{}"}}"#,
                tiles.digits(Team::Blue),
                tiles.digits(Team::Orange)
            )?;
        }
        if let Some(rules) = full {
            rules.get("mode").into_iter().try_for_each(|mode| write!(f, r#","mode":"{mode}""#))?;
            write!(f, r#","pads":{}"#, Value::from_iter(world.pad_cooldowns()))?;
            write_state(f, &world.match_state())?;
        }
        f.write_str("}")
    }
}

fn write_state<S: State>(f: &mut Formatter<'_>, state: &S) -> fmt::Result {
    write!(f, r#","{}":{}"#, S::KEY, Value::Object(state.rest()))
}

fn write_car(f: &mut Formatter<'_>, car: &Car) -> fmt::Result {
    write_vector(f, r#""pos""#, car.position())?;
    write_quat(f, car.orientation())?;
    write_vector(f, r#","vel""#, car.velocity())?;
    write_vector(f, r#","ang_vel""#, car.spin())?;
    write!(f, r#","boost":{},"demolished":{}"#, car.boost(), car.is_demolished())
}

fn write_quat(f: &mut Formatter<'_>, orientation: Quat) -> fmt::Result {
    let [x, y, z, w] = orientation.to_array();
    write!(f, r#","quat":[{x},{y},{z},{w}]"#)
}

fn write_vector<T: Display>(f: &mut Formatter<'_>, key: &str, Vec3 { x, y, z }: Vec3<T>) -> fmt::Result {
    write!(f, "{key}:[{x},{y},{z}]")
}
