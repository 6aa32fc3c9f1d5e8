//! Cars and the ball among rigid bodies.

mod balls;
mod pushing;
mod state;
mod wheels;

use lockball_core::Props;
use lockball_core::math::{Fixed, Format};
use lockball_core::rigid::{Body, BodyDef, BodyId, Shape};

use crate::scene::{Scene, floats, vector};

fn number<F: Format>(value: f64) -> Fixed<F> {
    Fixed::from_f64(value).unwrap()
}

fn block(half: [f64; 3]) -> Shape<'static> {
    Shape::cuboid(vector(half))
}

/// A cube of 1 m that stands on the floor.
fn cube(x: f64, y: f64, mass: f64) -> BodyDef<Shape<'static>> {
    BodyDef::dynamic(block([50.0; 3])).at(vector([x, y, 50.0])).mass(number(mass))
}

impl Scene {
    fn props(&mut self) -> &mut Props<32> {
        self.props.get_or_insert_with(|| Box::new(Props::new(&self.game, &self.world).unwrap()))
    }

    fn add(&mut self, prop: BodyDef<Shape<'_>>) -> BodyId {
        self.props().scene.add(prop).unwrap()
    }

    fn prop(&self, id: BodyId) -> &Body {
        self.props.as_ref().unwrap().scene.body(id).unwrap()
    }

    fn place_of(&self, id: BodyId) -> [f64; 3] {
        floats(self.prop(id).position())
    }

    fn car_place(&self) -> [f64; 3] {
        floats(self.car().position())
    }
}
