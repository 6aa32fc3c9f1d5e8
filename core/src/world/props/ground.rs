//! Wheels on props.
//!
//! A prop is ground, as the arena is, and the car's controls and wheels act as seen from it. A marked ball is a ball.

use super::balls::is_marked;
use super::{CAR_LAYER, Props};
use crate::TICK_RATE;
use crate::car::{BodyUnderWheel, CarRules, Chassis, MAX_SPEED, MAX_SPIN, WheelContacts};
use crate::contact::Motion;
use crate::geometry::Surface;
use crate::math;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::rigid::{Body, BodyId, BodyKind};
use crate::world::wheels_on_bodies::WHEEL_REACTION;

/// Dampers and tyres act on a tick's speed as if the ground could not give way, and a light prop would overshoot. So a
/// push moves a prop no more than it would move one of this mass: along the normal, and across it.
const LEAST_MASSES: [Scalar; 2] = [Scalar::fraction(1, 3), Scalar::from_int(2)];

/// The props under a car.
#[derive(Default)]
pub(super) struct Ground {
    props: [Option<BodyId>; 4],
    /// The car's, in the world and as seen from the ground, before its controls and wheels.
    motion: Motion,
    relative: Motion,
}

impl<const N: usize, const CONTACTS: usize> Props<N, CONTACTS> {
    /// Adds the wheels' hits on props. If there are any, it leaves the chassis with its motion as seen from them.
    pub(super) fn find_ground(&self, chassis: &mut Chassis<'_>, contacts: &mut WheelContacts) -> Option<Ground> {
        let (centre, radius) = chassis.bounding_sphere();
        let meets_cars = |body: &Body| body.meets() & CAR_LAYER != 0 && body.layers() & !CAR_LAYER != 0;
        let is_near = |body: &Body| body.is_near(centre, radius) && meets_cars(body) && !self.is_stand_in(body.id());
        self.scene.bodies().iter().find(|body| is_near(body))?;

        let (mut props, mut sum) = ([None; 4], Motion::REST);
        for (wheel, prop) in props.iter_mut().enumerate() {
            if let Some((body, motion)) = self.cast_wheel(chassis, wheel, &mut contacts.hits[wheel], is_near) {
                (*prop, sum) = (Some(body.id()), sum + motion);
                contacts.bodies[wheel] = is_marked(body).then_some(BodyUnderWheel::MarkedBall);
            }
        }
        if contacts.bodies.iter().all(Option::is_none) {
            chassis.note_lowest_wheel(contacts);
        }
        props.iter().any(Option::is_some).then(|| {
            let motion = chassis.motion;
            chassis.add_motion(sum.times(-share_of_each(contacts)));
            Ground { props, motion, relative: chassis.motion }
        })
    }

    /// If a prop is nearer than a wheel's `nearest` hit so far: replaces that, and returns the prop and the ground's motion.
    fn cast_wheel(
        &self,
        chassis: &Chassis<'_>,
        wheel: usize,
        nearest: &mut Option<Surface>,
        is_near: impl Fn(&Body) -> bool,
    ) -> Option<(&Body, Motion)> {
        let (ray, mut prop, mut motion) = (chassis.wheel_rays().ray(wheel), None, Motion::REST);
        for is_light in [false, true] {
            let finds = |body: &Body| is_near(body) && (firmness(body) < Unit::ONE) == is_light;
            let Some((body, mut hit)) = self.scene.cast_ray(&ray, finds) else { continue };
            let is_flying_debris = is_light && nearest.is_none() && !self.scene.is_supported(body.id());
            if is_flying_debris || nearest.is_some_and(|below| below.distance <= hit.distance) {
                continue;
            }
            // A light prop would give way, so the wheel mostly feels the slope and the motion of what lies below it.
            let share = nearest.map_or(Unit::ONE, |_| firmness(body));
            if let Some(below) = nearest.filter(|_| is_light) {
                let normal = hit.normal * share + below.normal * (Unit::ONE - share);
                hit.normal = normal.direction().unwrap_or(hit.normal);
            }
            let point = ray.at(hit.distance);
            let own = if is_marked(body) { Motion::REST } else { motion_of(body, point, chassis.position) };
            (prop, *nearest, motion) = (Some(body), Some(hit), motion.times(Unit::ONE - share) + own.times(share));
        }
        Some((prop?, motion))
    }

    /// Gives the chassis its motion in the world again, and each prop its wheels' share of the reaction.
    pub(super) fn push_ground(
        &mut self,
        ground: &Ground,
        chassis: &mut Chassis<'_>,
        contacts: &WheelContacts,
        rules: &CarRules,
    ) {
        let change = core::mem::replace(&mut chassis.motion, ground.motion) - ground.relative;
        chassis.add_motion(change);
        let share = share_of_each(contacts);
        for (wheel, (prop, hit)) in ground.props.into_iter().zip(contacts.hits).enumerate() {
            let Some((prop, Surface { distance, normal })) = prop.zip(hit) else { continue };
            let Ok(body) = self.scene.body(prop) else { continue };
            let point = chassis.wheel_rays().ray(wheel).at(distance).public();
            let impulse = if contacts.bodies[wheel].is_some() {
                normal.times(WHEEL_REACTION)
            } else {
                // The springs also bear the pull that keeps the wheels on the ground, which is no weight.
                let load = (change.velocity.dot(normal) - rules.sticky_pull).max(Scalar::ZERO);
                let felt = |part: Vec3, least: Scalar| {
                    let mass = part.direction().map_or(least, |way| body.mass_at(point, way.public()).proved());
                    part * share * (mass.min(least) / least)
                };
                felt(normal.times(load), LEAST_MASSES[0]) + felt(change.velocity.across(normal), LEAST_MASSES[1])
            };
            let force = impulse.public().map(|part| part.wide_mul(math::Scalar::from_int(-(TICK_RATE as i16))));
            self.scene.apply_force_at(prop, force, point).ok();
        }
    }
}

/// Of the wheels that touch anything, which are not none.
fn share_of_each(contacts: &WheelContacts) -> Unit {
    Unit::fraction(1, contacts.hits.iter().flatten().count().max(1) as i32)
}

/// How far a wheel takes a prop for firm ground: in full from a car's mass on.
fn firmness(body: &Body) -> Unit {
    let is_loose = body.kind() == BodyKind::Dynamic && !is_marked(body);
    if is_loose { body.mass().proved().min(Scalar::ONE).convert() } else { Unit::ONE }
}

/// Of the ground at `point`, carried over to a car's `centre`. What is faster than a car counts as just so fast.
fn motion_of(body: &Body, point: Vec3, centre: Vec3) -> Motion {
    let velocity = body.velocity_at(point.public()).proved().clamped_length(MAX_SPEED);
    let spin = body.spin().proved().clamped_length(MAX_SPIN);
    Motion { velocity: Motion { velocity, spin }.at(centre - point), spin }
}
