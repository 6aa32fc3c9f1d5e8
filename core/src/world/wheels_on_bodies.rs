//! Wheels on the ball and on other cars.
//!
//! Springs and tyres treat such a body as standing still. All that it feels is a small push from each wheel, and a car
//! also the bump stop.

use super::bodies::Bodies;
use super::ranks::link;
use crate::HAS_MODES;
use crate::car::{BodyUnderWheel, Target, WheelContacts};
use crate::geometry::Surface;
use crate::math::proved::Scalar;

/// What each wheel gives the body under it on every tick: an impulse of 50 in the game's units, where a car weighs 180.
pub(super) const WHEEL_REACTION: Scalar = Scalar::fraction(50, 180);

/// A wheel ray also hits the ball and other cars; the nearest hit wins. Returns whether any wheel is on one.
#[inline(never)]
pub(super) fn cast_wheels_at_bodies(
    bodies: &mut Bodies<'_>,
    rank: usize,
    target: Target<'_>,
    contacts: &mut WheelContacts,
) -> bool {
    bodies.chassis[rank].note_lowest_wheel(contacts);
    let wheel_rays = bodies.chassis[rank].wheel_rays();
    let mut keep_nearest = |wheel: usize, surface: Surface, body| {
        if contacts.hits[wheel].is_none_or(|hit| surface.distance < hit.distance) {
            (contacts.hits[wheel], contacts.bodies[wheel]) = (Some(surface), Some(body));
        }
    };
    if bodies.near_ball.contains(rank) {
        let mut on_ball = |wheel, surface| keep_nearest(wheel, surface, BodyUnderWheel::Ball);
        match target.puck.filter(|_| HAS_MODES) {
            None => wheel_rays.cast_at_sphere(target.ball.position, target.model.radius, on_ball),
            Some(puck) => (0..4).for_each(|wheel| {
                let hit = puck.cast(target.ball, target.model, &wheel_rays.ray(wheel), Scalar::ZERO);
                hit.into_iter().for_each(|surface| on_ball(wheel, surface));
            }),
        }
    }
    for other in bodies.neighbours[rank] {
        let other_car = &bodies.chassis[other];
        wheel_rays.cast_at_box(&other_car.hitbox, |wheel, surface| {
            let lever = wheel_rays.ray(wheel).at(surface.distance) - other_car.position;
            let speed = other_car.motion.at(lever).dot(surface.normal);
            let inverse_effective_mass = other_car.inertia().inverse_effective_mass(lever, surface.normal);
            keep_nearest(wheel, surface, BodyUnderWheel::Car { rank: other as u8, speed, inverse_effective_mass });
        });
    }
    contacts.bodies.iter().any(Option::is_some)
}

/// Gives the bodies under the wheels their reaction. Returns how many wheels are on the ball.
#[inline(never)]
pub(super) fn push_bodies_under_wheels(
    bodies: &mut Bodies<'_>,
    rank: usize,
    target: Target<'_>,
    contacts: &WheelContacts,
    bump_stops: [Scalar; 4],
) -> u8 {
    let mut wheels_on_ball = 0;
    for (wheel, &bump_stop) in bump_stops.iter().enumerate() {
        let Some((Surface { distance, normal }, body)) = contacts.hits[wheel].zip(contacts.bodies[wheel]) else {
            continue;
        };
        let point = bodies.chassis[rank].wheel_rays().ray(wheel).at(distance);
        match body {
            BodyUnderWheel::Ball => {
                target.model.inertia_of(target.puck).apply_impulse(
                    &mut bodies.ball.motion,
                    point - target.ball.position,
                    normal.times(-WHEEL_REACTION),
                );
                bodies.ball.is_touched = true;
                wheels_on_ball += 1;
            }
            BodyUnderWheel::MarkedBall => wheels_on_ball += 1,
            BodyUnderWheel::Car { rank: other, .. } => {
                link(&mut bodies.in_contact, rank, other.into());
                // A bump stop gives its own car a quarter of the impulse that it finds. The car below gets the whole.
                let impulse = WHEEL_REACTION + bump_stop * Scalar::from_int(4);
                bodies.chassis[usize::from(other)].take_wheel_reaction(point, normal.times(-impulse));
            }
        }
    }
    wheels_on_ball
}
