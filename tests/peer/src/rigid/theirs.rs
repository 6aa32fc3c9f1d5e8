//! The scenes on Rapier, with its default settings.

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

use super::scenes::{Engine, FRICTION, Form, Prop};

pub struct Rapier(PhysicsWorld);

impl Engine for Rapier {
    fn new(props: &[Prop]) -> Self {
        let mut world = PhysicsWorld::new();
        for prop in props {
            let shape = match prop.form {
                Form::Ball { radius } => ColliderBuilder::ball(radius),
                Form::Cuboid { half: [x, y, z] } => ColliderBuilder::cuboid(x, y, z),
                Form::Capsule { radius, half_length } => ColliderBuilder::capsule_y(half_length, radius),
            };
            let body =
                if prop.is_fixed { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic().can_sleep(false) };
            world.insert(body.translation(Vector::from_array(prop.position)), shape.friction(FRICTION));
        }
        Self(world)
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn save(&self) -> Vec<u8> {
        bincode::serialize(&self.0).expect("a world can be written")
    }

    fn restore(bytes: &[u8]) -> Self {
        Self(bincode::deserialize(bytes).expect("a world reads back"))
    }

    fn top(&self) -> f32 {
        let dynamic = self.0.bodies.iter().filter(|(_, body)| body.is_dynamic());
        dynamic.map(|(_, body)| body.translation().y).fold(0.0, f32::max)
    }

    fn contacts(&self) -> usize {
        self.0.narrow_phase.contact_pairs().filter(|pair| pair.total_impulse_magnitude() > 0.0).count()
    }
}
