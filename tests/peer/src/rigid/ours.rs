//! The scenes on lockball, with its default settings.

use lockball::math::{Fixed, Scalar, Vec3};
use lockball::rigid::{BodyDef, BodyKind, Event, Scene, Settings, Shape};
use lockball::simulation::{ForEach, Simulation, snapshot};

use super::scenes::{Engine, FRICTION, Form, Prop, TICK_RATE};

pub struct Lockball(pub Scene);

/// So that it is saved and restored as in a session.
struct OnlyAScene;

impl Simulation for OnlyAScene {
    type State = Scene;
    type Input = ();
    type Event = Event;

    const MAX_SNAPSHOT_BYTES: usize = 1 << 20;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn step(&self, scene: &mut Scene, _: &[()], events: &mut impl Extend<Event>) {
        events.extend(scene.step(&[]));
    }
}

fn uu(metres: f32) -> Scalar {
    Scalar::from_f64(f64::from(metres * 100.0)).expect("the scenes are small")
}

/// Here z is up.
fn vector([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x, z, y).map(uu)
}

impl Engine for Lockball {
    fn new(props: &[Prop]) -> Self {
        let mut scene = Scene::new(Settings::new(TICK_RATE).expect("the rate is in range"));
        let friction = Fixed::from_f64(FRICTION.into()).expect("it is in range");
        for prop in props {
            let shape = match prop.form {
                Form::Ball { radius } => Shape::sphere(uu(radius)),
                Form::Cuboid { half } => Shape::cuboid(vector(half)),
                Form::Capsule { radius, half_length } => Shape::capsule(uu(radius), uu(half_length)),
            };
            let body = if prop.is_fixed { BodyDef::fixed(shape) } else { BodyDef::dynamic(shape) };
            scene.add(body.at(vector(prop.position)).friction(friction).can_sleep(false)).expect("it is in range");
        }
        Self(scene)
    }

    fn step(&mut self) {
        OnlyAScene.step(&mut self.0, &[], &mut ForEach(|event| _ = std::hint::black_box(event)));
    }

    fn save(&self) -> Vec<u8> {
        snapshot(&OnlyAScene, &self.0).expect("a scene can be written")
    }

    fn restore(bytes: &[u8]) -> Self {
        Self(OnlyAScene.read_snapshot(bytes).expect("a scene reads back"))
    }

    fn top(&self) -> f32 {
        let dynamic = self.0.bodies().iter().filter(|body| body.kind() == BodyKind::Dynamic);
        dynamic.map(|body| body.position().z.to_f32() / 100.0).fold(0.0, f32::max)
    }

    fn contacts(&self) -> usize {
        self.0.touching().count()
    }
}
