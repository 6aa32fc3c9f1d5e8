//! Short ways to make a scene, and to read it in floats.

use glam::{DQuat, DVec3};
use lockball::Arena;
use lockball::arena::{Mesh, bake};
use lockball::math::{Fixed, Format, Quat, Vec3};
use lockball::rigid::{Body, BodyDef, BodyId, Event, Scene, Settings, Shape, Terrain};

/// In uu/s².
pub(crate) const GRAVITY: f64 = 981.0;
pub(crate) const RATES: [u32; 3] = [30, 60, 240];

pub(crate) fn number<F: Format>(value: impl Into<f64>) -> Fixed<F> {
    Fixed::from_f64(value.into()).unwrap()
}

pub(crate) fn vector<F: Format>(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Vec3<Fixed<F>> {
    Vec3::new(number(x), number(y), number(z))
}

pub(crate) fn fixed<F: Format>(vector: DVec3) -> Vec3<Fixed<F>> {
    Vec3::from_array(vector.to_array().map(number))
}

pub(crate) fn float<F: Format>(vector: Vec3<Fixed<F>>) -> DVec3 {
    DVec3::from_array(vector.to_array().map(Fixed::to_f64))
}

pub(crate) fn rotation(orientation: Quat) -> DQuat {
    DQuat::from_array(orientation.to_array().map(Fixed::to_f64))
}

pub(crate) fn turn(axis: DVec3, angle: f64) -> Quat {
    Quat::from_f64(DQuat::from_axis_angle(axis.normalize(), angle).to_array()).unwrap()
}

pub(crate) fn cube(half: impl Into<f64> + Copy) -> Shape<'static> {
    Shape::cuboid(vector(half, half, half))
}

pub(crate) fn ball(radius: impl Into<f64>) -> Shape<'static> {
    Shape::sphere(number(radius))
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not within {share} of {expected}");
}

/// It is leaked, so that a level can outlive the call.
pub(crate) fn mesh(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Arena<'static> {
    let pieces = vec![triangles.into_iter().map(|corners| corners.map(fixed)).collect()];
    Arena::from_baked(bake(&Mesh { pieces, planes: Vec::new() }).unwrap().leak()).unwrap()
}

/// The corners run anticlockwise.
pub(crate) fn quad([a, b, c, d]: [DVec3; 4]) -> [[DVec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// Ground of `cells` squares each way from the origin, each of two triangles.
pub(crate) fn ground(cells: i32, size: f64, height: impl Fn(f64, f64) -> f64) -> Arena<'static> {
    let corner = |x: i32, y: i32| DVec3::new(f64::from(x) * size, f64::from(y) * size, 0.0);
    let lifted = |corner: DVec3| corner.with_z(height(corner.x, corner.y));
    let squares = (-cells..cells).flat_map(|x| (-cells..cells).map(move |y| (x, y)));
    mesh(
        squares.flat_map(|(x, y)| {
            quad([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)].map(lifted))
        }),
    )
}

pub(crate) fn placed(arena: Arena<'static>, position: Vec3) -> Terrain<'static> {
    Terrain::arena(arena, position, Quat::IDENTITY).unwrap()
}

pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) level: Vec<Terrain<'static>>,
    pub(crate) rate: u32,
}

impl Stage {
    pub(crate) fn new(rate: u32, level: impl Into<Vec<Terrain<'static>>>) -> Self {
        Self { scene: Scene::new(Settings::new(rate).unwrap()), level: level.into(), rate }
    }

    pub(crate) fn on_floor() -> Self {
        Self::new(60, [Terrain::floor()])
    }

    /// With no level and no gravity.
    pub(crate) fn in_space(rate: u32) -> Self {
        let mut stage = Self::new(rate, []);
        stage.scene.set_gravity(Vec3::ZERO).unwrap();
        stage
    }

    #[track_caller]
    pub(crate) fn add<'a>(&mut self, definition: BodyDef<impl AsRef<[Shape<'a>]>>) -> BodyId {
        self.scene.add(definition).unwrap()
    }

    pub(crate) fn step(&mut self) -> Vec<Event> {
        self.scene.step(&self.level).collect()
    }

    pub(crate) fn ticks(&self, seconds: f64) -> u32 {
        (seconds * f64::from(self.rate)).round() as u32
    }

    pub(crate) fn run(&mut self, seconds: f64) -> Vec<Event> {
        (0..self.ticks(seconds)).flat_map(|_| self.step()).collect()
    }

    /// What `read` gives after each tick.
    pub(crate) fn watch<T>(&mut self, seconds: f64, read: impl Fn(&Self) -> T) -> Vec<T> {
        let mut readings = Vec::new();
        for _ in 0..self.ticks(seconds) {
            self.step();
            readings.push(read(self));
        }
        readings
    }

    pub(crate) fn body(&self, id: BodyId) -> &Body {
        self.scene.body(id).unwrap()
    }

    pub(crate) fn position(&self, id: BodyId) -> DVec3 {
        float(self.body(id).position())
    }

    pub(crate) fn velocity(&self, id: BodyId) -> DVec3 {
        float(self.body(id).velocity())
    }

    pub(crate) fn spin(&self, id: BodyId) -> DVec3 {
        float(self.body(id).spin())
    }

    pub(crate) fn is_asleep(&self, id: BodyId) -> bool {
        self.body(id).is_asleep()
    }
}
