//! Drops 16 rigid bodies in a pile on the Cortex-M4 model, and holds what that costs against the budget.

use core::hint::black_box;

use lockball_core::math::{Scalar, Vec3};
use lockball_core::rigid::{BodyDef, Event, Scene, Settings, Shape, Terrain};
use lockball_core::simulation::hash;

use crate::row;
use crate::start::board;

const BODIES: usize = 16;
const TICKS: u32 = 300;
/// The manual promises this one. The others only catch a large change, and leave about a fifth of room.
const RAM_BYTES: u32 = 32 * 1024;
const FLASH_BYTES: u32 = 176 * 1024;
const INSTRUCTIONS: u32 = 1_000_000;

pub(crate) fn run() -> bool {
    let Ok(settings) = Settings::new(black_box(60)) else { return false };
    let scene = &mut Scene::new(settings);
    let mut fits = fill(scene);
    let (level, mut steps, mut most_contacts) = ([Terrain::floor()], 0, 0);
    for _ in 0..TICKS {
        let is_full = |event| matches!(event, Event::Full { .. });
        steps += board::instructions(&mut || fits &= !scene.step(black_box(&level)).any(is_full));
        most_contacts = most_contacts.max(scene.touching().count());
        black_box(hash(scene));
    }
    say!("rigid {:30}{most_contacts:9}{}", "most contacts", if fits { "" } else { "  FULL" });
    fits &= row("rigid", "instructions a step", steps / TICKS, INSTRUCTIONS);
    fits &= row("rigid", "flash, bytes", board::flash_bytes(), FLASH_BYTES);
    fits & row("rigid", "RAM with stack, bytes", board::peak_stack_bytes(), RAM_BYTES)
}

/// A pyramid of ten cubes, on which balls and capsules fall. None may sleep, which would flatter the average.
#[inline(never)]
fn fill(scene: &mut Scene<BODIES, 2>) -> bool {
    let size = Scalar::from_int(30);
    let cubes =
        (0..4).flat_map(|row| (row..4).map(move |end| Vec3::from_ints(100 * end - 50 * row, 0, 100 * row + 50)));
    let cubes = cubes.map(|place| (Shape::cuboid(Vec3::from_ints(50, 50, 50)), place));
    let falling = (0..6).map(|index| Vec3::from_ints(60 * index, 5 * index, 500 + 130 * index));
    let falling = [Shape::sphere(size), Shape::capsule(size, size)].into_iter().cycle().zip(falling);
    cubes
        .chain(falling)
        .all(|(shape, place)| scene.add(BodyDef::dynamic(black_box(shape)).at(place).can_sleep(false)).is_ok())
}
