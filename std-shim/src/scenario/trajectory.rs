//! One line of a trajectory.

use std::fmt::{self, Display, Formatter};

use lockball_core::math::Vec3;
use lockball_core::{Car, World};

/// Displays as one JSON object. Each number is the shortest decimal that reads back as the same bits.
#[derive(Clone, Copy, Debug)]
pub struct TrajectoryLine<'a> {
    pub(super) name: &'a str,
    pub(super) world: &'a World,
}

impl Display for TrajectoryLine<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { name, world } = *self;
        let ball = world.ball();
        let name = serde_json::Value::from(name);
        write!(f, r#"{{"name":{name},"tick":{},"hash":"{:016x}","ball":{{"#, world.tick(), world.hash())?;
        write_vector(f, r#""pos""#, ball.position())?;
        write_vector(f, r#","vel""#, ball.velocity())?;
        write_vector(f, r#","ang_vel""#, ball.spin())?;
        f.write_str(r#"},"cars":["#)?;
        for (slot, car) in world.cars().iter().enumerate() {
            f.write_str(if slot == 0 { "{" } else { ",{" })?;
            write_car(f, car)?;
            f.write_str("}")?;
        }
        f.write_str("]}")
    }
}

fn write_car(f: &mut Formatter<'_>, car: &Car) -> fmt::Result {
    let [x, y, z, w] = car.orientation().to_array();
    write_vector(f, r#""pos""#, car.position())?;
    write!(f, r#","quat":[{x},{y},{z},{w}]"#)?;
    write_vector(f, r#","vel""#, car.velocity())?;
    write_vector(f, r#","ang_vel""#, car.spin())?;
    write!(f, r#","boost":{},"demolished":{}"#, car.boost(), car.is_demolished())
}

fn write_vector<T: Display>(f: &mut Formatter<'_>, key: &str, Vec3 { x, y, z }: Vec3<T>) -> fmt::Result {
    write!(f, "{key}:[{x},{y},{z}]")
}
