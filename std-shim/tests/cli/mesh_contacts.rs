//! Which triangles of a mesh push a body, and which way.

use serde_json::{Value, json};

use crate::modelling::{ROOM, face, prism};
use crate::run::Scratch;
use crate::sim::{number, simulate};

fn after_a_tick(obj: &str, ball: &Value, cars: &Value) -> Value {
    let scratch = Scratch::new();
    scratch.write("in.obj", format!("{ROOM}o more\n{obj}"));
    let scenario = json!({"name": "", "ticks": 1, "ball": ball, "cars": cars});
    simulate(&scratch, scenario.to_string(), "--arena in.obj").pop().unwrap()
}

/// A car's speed along x after a tick.
fn speed(obj: &str, car: &Value) -> f64 {
    number(&after_a_tick(obj, &json!({"pos": [0, 0, 93.15]}), &json!([car])), "/cars/0/vel/0")
}

/// An Octane's nose is 74.13 uu ahead of its position.
#[test]
fn a_wall_that_is_square_to_the_axes_is_met_only_once_the_hitbox_reaches_it() {
    for (side, quat) in [(1.0, [0, 0, 0, 1]), (-1.0, [0, 0, 1, 0])] {
        let car = |gap: f64| json!({"pos": [side * (4000.0 - 74.13 - gap), 0, 500], "quat": quat, "vel": [side * 1000.0, 0, 0]});
        assert!(side * speed("", &car(0.3)) > 999.0);
        assert!(side * speed("", &car(-0.3)) < 900.0);
    }
}

#[test]
fn a_hitbox_hooks_a_face_round_a_ridge_but_is_not_pulled_through_a_thin_wall() {
    // Nose down over a block's rim, with its centre above the top, it backs into the side that it is behind.
    let block = prism(&[[1000, -500], [2000, -500], [2000, 500], [1000, 500]], [0, 400]);
    let car = json!({"pos": [1970, 0, 420], "quat": [0, 0.3827, 0, 0.9239], "vel": [-500, 0, 0]});
    assert!(speed(&block, &car) > -400.0);

    let wall = prism(&[[1000, -500], [1002, -500], [1002, 500], [1000, 500]], [0, 900]);
    let car = json!({"pos": [930, 0, 500], "vel": [-500, 0, 0]});
    assert!(speed(&wall, &car) < -499.0);
}

#[test]
fn at_a_vertex_the_shorter_edge_limits_the_push_on_the_ball() {
    // The edge along y is a ridge, and the one along x is open, so that it pushes straight up.
    let sideways = |length: i32| {
        let top = face(&[[1000, 0, 400], [1000 + length, 0, 400], [1000, 300, 400]]);
        let side = face(&[[1000, 0, 400], [1000, 300, 400], [1300, 150, 100]]);
        let ball = json!({"pos": [960, -40, 472], "vel": [0, 0, -1000]});
        number(&after_a_tick(&(top + &side), &ball, &json!([])), "/ball/vel/0")
    };
    assert!(sideways(200).abs() < 1.0);
    assert!(sideways(400) < -100.0);
}
