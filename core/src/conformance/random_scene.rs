//! Valid and violent scenes of rigid bodies, made from any bytes.

use super::checkpoints::fold;
use super::dice::Dice;
use super::small_arena;
use crate::arena::Arena;
use crate::hash::hash;
use crate::math::{Fixed, Format, Gain, Scalar, Unit, Vec3, WideScalar};
use crate::rigid::{BodyDef, BodyId, Event, Hull, JointDef, JointId, Probe, Scene, Settings, Shape, Terrain};

/// A scene that grows gets no more bodies than this.
const MOST_BODIES: usize = 24;

/// Turns any bytes into a level, and a game that keeps adding, joining, pushing and removing a scene's bodies.
///
/// The bytes are used as by [`RandomPlay`](super::RandomPlay). Half of all cases take their numbers from the ends of the
/// ranges, and some calls are refused.
#[derive(Clone)]
pub struct RandomScene<'a> {
    settings: Settings,
    level: [Terrain<'static>; 2],
    dice: Dice<'a>,
    is_extreme: bool,
    /// Where things happen, in uu.
    middle: Vec3,
    last_joint: JointId,
}

impl<'a> RandomScene<'a> {
    /// For any bytes.
    pub fn new(case: &'a [u8]) -> Self {
        let mut dice = Dice::new(case);
        let is_extreme = dice.one_in(2);
        Self::with(dice, is_extreme)
    }

    pub(super) fn with(mut dice: Dice<'a>, is_extreme: bool) -> Self {
        let mut settings = Settings::new(dice.extreme(30, 240) as u32);
        let mut middle = Vec3::from_ints(3700, 4000, 100);
        let mut origin = Vec3::ZERO;
        if is_extreme {
            let gravity = dice.orientation().axes().up.times(Scalar::from_int(dice.extreme(0, 9999) as i16));
            settings = settings.and_then(|own| own.gravity(gravity)?.substep_rate(dice.extreme(120, 960) as u32));
            origin = Vec3::splat(()).map(|()| Scalar::from_int(dice.extreme(-21_000, 21_000) as i16));
            middle += origin;
        }
        let arena = if dice.one_in(2) { small_arena() } else { None }.unwrap_or(Arena::built_in());
        let turn = if is_extreme && dice.one_in(3) { dice.orientation() } else { Default::default() };
        let slope = dice.vector(Scalar::ONE) + Vec3::from_ints(0, 0, 3);
        let level = [Terrain::arena(arena, origin, turn), Terrain::plane(middle - Vec3::from_ints(0, 0, 100), slope)];
        let level = level.map(|terrain| terrain.unwrap_or(Terrain::floor()));
        let settings = settings.expect("they are drawn from their ranges");
        Self { settings, level, dice, is_extreme, middle, last_joint: JointId::default() }
    }

    /// For the scene that it is to play in.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Perhaps changes or asks something, and then steps. Returns a hash of the scene, its events and the answer.
    pub fn step<const N: usize>(&mut self, scene: &mut Scene<N>) -> u64 {
        let answer = if scene.bodies().len() < 4 || self.dice.one_in(4) { self.act(scene) } else { 0 };
        let digest = scene.step(&self.level).fold(answer, fold_event);
        fold(digest, hash(scene).to_le_bytes())
    }

    /// A number that is usually within ±`usual`, and in an extreme case often at an end of its range.
    fn number<F: Format>(&mut self, least: &str, usual: &str, greatest: &str) -> Fixed<F> {
        let [least, usual, greatest] = [least, usual, greatest].map(|text| text.parse().map_or(0, Fixed::<F>::to_bits));
        let is_extreme = self.is_extreme && self.dice.one_in(2);
        Fixed::from_bits(if is_extreme {
            self.dice.extreme(least, greatest)
        } else {
            self.dice.between(least.max(-usual), usual)
        })
    }

    fn vector<F: Format>(&mut self, usual: &str, greatest: &str) -> Vec3<Fixed<F>> {
        let length: Fixed<F> = self.number("0", usual, greatest);
        self.dice.orientation().axes().up.times(length * const { Unit::lit("0.99999") })
    }

    fn place(&mut self) -> Vec3 {
        self.middle + self.vector("200", "3000")
    }

    fn body<const N: usize>(&mut self, scene: &Scene<N>) -> BodyId {
        let bodies = scene.bodies();
        bodies.get(self.dice.below(bodies.len().max(1) as u32) as usize).map(|body| body.id()).unwrap_or_default()
    }

    /// Returns a hash of the outcome.
    #[inline(never)]
    fn act<const N: usize>(&mut self, scene: &mut Scene<N>) -> u64 {
        let (body, place, choice) = (self.body(scene), self.place(), self.dice.below(20));
        let near = scene.body(body).map_or(place, |body| body.position()) + self.vector("60", "2000");
        let wide = self.vector::<fixed::types::extra::U16>("300", "32767");
        let scale = self.number("0", "2", "32767");
        let (wide, spin) = (wide.map(|part| part.wide_mul(scale)), self.vector("10", "250"));
        let outcome = match choice {
            0 => scene.remove(body),
            1 => scene.set_pose(body, place, self.dice.orientation()),
            2 => {
                let velocity = self.vector("900", "10000");
                scene.set_velocity(body, velocity).and(scene.set_spin(body, spin))
            }
            3 => scene.apply_impulse(body, wide, near),
            4 => scene.apply_force(body, wide).and(scene.apply_torque(body, wide)),
            5 => scene.set_motor(self.last_joint, spin.x, wide.x),
            6 => scene.remove_joint(self.last_joint),
            7..=9 => {
                let joint = self.joint(scene, body, near, wide.x.max(-wide.x));
                scene.add_joint(joint).map(|joint| self.last_joint = joint)
            }
            _ => {
                let mut hull = None;
                if self.dice.one_in(4) {
                    self.make_hull(&mut hull);
                }
                return self.use_shapes(scene, hull.as_ref(), choice < 13, place);
            }
        };
        outcome.is_ok().into()
    }

    fn joint<const N: usize>(&mut self, scene: &Scene<N>, body: BodyId, point: Vec3, torque: WideScalar) -> JointDef {
        let hinge = JointDef::hinge(body, point, self.dice.orientation().axes().up.times(Scalar::ONE));
        let joint = match self.dice.below(5) {
            0 => JointDef::ball(body, point),
            1 => hinge.angles(self.number("-3.14159", "1", "0"), self.number("0", "2", "3.14159")),
            2 => hinge.motor(self.number("-250", "9", "250"), torque),
            3 => JointDef::distance(body, point, self.place()),
            _ => JointDef::distance(body, point, self.place())
                .lengths(self.number("0", "50", "10000"), self.number("0", "300", "10000")),
        };
        if self.dice.one_in(4) { joint } else { joint.to(self.body(scene)) }.bodies_touch(self.dice.one_in(3))
    }

    /// It fills in its argument, since a small machine has no room for copies.
    #[inline(never)]
    fn make_hull(&mut self, hull: &mut Option<Hull>) {
        if self.dice.one_in(2) {
            let sides = self.dice.extreme(3, if self.is_extreme { 32 } else { 6 }) as u8;
            *hull = Hull::cylinder(self.number("2", "80", "1400"), self.number("2", "50", "1400"), sides).ok();
        } else {
            *hull = Hull::new(&[(); 7].map(|()| self.vector("120", "2000"))).ok();
        }
    }

    fn shape<'h>(&mut self, hull: Option<&'h Hull>, largest: &str) -> Shape<'h> {
        let size = Vec3::splat(()).map(|()| self.number("2", "70", largest));
        let shape = match (self.dice.below(3), hull) {
            (_, Some(hull)) => Shape::hull(hull),
            (0, _) => Shape::sphere(size.x),
            (1, _) => Shape::capsule(size.x, size.z),
            _ => Shape::cuboid(size),
        };
        let shape = if self.dice.one_in(3) {
            shape.at(self.vector("60", largest)).turned(self.dice.orientation())
        } else {
            shape
        };
        if self.dice.one_in(10) { shape.sensor() } else { shape }
    }

    /// Adds a body, or casts a shape.
    #[inline(never)]
    fn use_shapes<const N: usize>(
        &mut self,
        scene: &mut Scene<N>,
        hull: Option<&Hull>,
        is_query: bool,
        place: Vec3,
    ) -> u64 {
        let kind = self.dice.below(8);
        let largest = if kind < 2 { "2886" } else { "1154" };
        let shapes = [self.shape(hull, largest), self.shape(None, largest)];
        if is_query {
            let probe = if kind < 3 { Probe::point(place) } else { Probe::shape(shapes[0], place) };
            let travel = self.vector("900", "30000");
            let hit = scene.cast(&self.level, &probe, travel).ok().flatten();
            let overlaps = scene.overlaps(&self.level, &probe).map_or(0, |found| found.count() as u32);
            return hash(&(hit.map(|hit| (hit.collider.body(), hit.position, hit.normal)), overlaps));
        } else if scene.bodies().len() >= MOST_BODIES {
            return 0;
        }
        let shapes = &shapes[..1 + usize::from(self.dice.one_in(4))];
        let mut body = match kind {
            0 => BodyDef::fixed(shapes),
            1 => BodyDef::kinematic(shapes).velocity(self.vector("50", "10000")).spin(self.vector("1", "250")),
            _ => BodyDef::dynamic(shapes).velocity(self.vector("300", "10000")).spin(self.vector("9", "250")),
        };
        body = body.at(place).turned(self.dice.orientation()).friction(self.number("0", "1", "4"));
        if self.dice.one_in(2) {
            body = body.mass(self.number("0.0001", "3", "16000")).restitution(self.number("0", "0.8", "1"));
        }
        if self.dice.one_in(5) {
            let damping: Gain = self.number("0", "2", "100");
            body = body.damping(damping).spin_damping(damping).gravity_scale(self.number("-3", "1", "3"));
        }
        if self.is_extreme && self.dice.one_in(5) {
            let radii = Vec3::splat(()).map(|()| self.number("1", "90", "2000"));
            body = body.centre_of_mass(self.vector("30", "2000")).radii_of_gyration(radii);
        }
        scene.add(body).is_ok().into()
    }
}

fn fold_event(digest: u64, event: Event) -> u64 {
    let summary = match event {
        Event::Touched(touch) => {
            hash(&(touch.shape.body, touch.other.body(), touch.point, touch.normal, touch.impulse.to_bits()))
        }
        Event::Parted { shape, other } => hash(&(shape.body, shape.index, other.body())),
        Event::Entered { sensor, shape } => hash(&(sensor.body, shape.body, true)),
        Event::Left { sensor, shape } => hash(&(sensor.body, shape.body, false)),
        Event::Full { lost_contacts } => lost_contacts.into(),
    };
    fold(digest, summary.to_le_bytes())
}
