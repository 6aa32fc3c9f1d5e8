//! Wheels on the ball and on other cars.
//!
//! Springs and tyres treat such a body as standing still. All that it feels is a small push from each wheel, and a car
//! also the hard stop.

use super::tick::Stage;
use crate::Game;
use crate::car::{Perch, Treads};
use crate::geometry::{Ray, Surface};
use crate::math::{Scalar, Vec3};

/// 50 in the game's units, in which a car weighs 180.
const WHEEL_PRESS: Scalar = Scalar::fraction(50, 180);

impl Game<'_> {
    /// Lets the ball and the other cars come before the arena. Returns whether any wheel is on one.
    #[inline(never)]
    pub(super) fn find_perches(&self, stage: &Stage<'_>, slot: usize, ball: Vec3, treads: &mut Treads) -> bool {
        let probes = stage.chassis[slot].probes();
        let mut offer = |wheel: usize, surface: Surface, perch| {
            if treads.hits[wheel].is_none_or(|hit| surface.distance < hit.distance) {
                (treads.hits[wheel], treads.perches[wheel]) = (Some(surface), Some(perch));
            }
        };
        if stage.chassis[slot].is_near_ball {
            let enter = |ray: &Ray| ray.enter_sphere(ball, self.ball.radius);
            probes.enter((ball, self.ball.reach), enter, |wheel, surface| offer(wheel, surface, Perch::Ball));
        }
        for other in stage.neighbours[slot] {
            let under = &stage.chassis[other];
            let enter = |ray: &Ray| under.hitbox.enter(ray);
            probes.enter((under.hitbox.centre, under.model.reach), enter, |wheel, surface| {
                let lever = probes.ray(wheel).at(surface.distance) - under.position;
                let speed = under.motion.at(lever).dot(surface.normal);
                let compliance = under.inertia().compliance(lever, surface.normal);
                offer(wheel, surface, Perch::Car { slot: other as u8, speed, compliance, hard_stop: Scalar::ZERO });
            });
        }
        treads.perches.iter().any(Option::is_some)
    }

    /// Returns how many wheels are on the ball.
    #[inline(never)]
    pub(super) fn press_on_perches(&self, stage: &mut Stage<'_>, slot: usize, ball: Vec3, treads: &Treads) -> u8 {
        let mut wheels_on_ball = 0;
        for (wheel, ray) in stage.chassis[slot].probes().rays().iter().enumerate() {
            let Some((Surface { distance, normal }, perch)) = treads.hits[wheel].zip(treads.perches[wheel]) else {
                continue;
            };
            match perch {
                Perch::Ball => {
                    self.ball.inertia.push(
                        &mut stage.flight.motion,
                        ray.at(distance) - ball,
                        normal.times(-WHEEL_PRESS),
                    );
                    stage.flight.is_touched = true;
                    wheels_on_ball += 1;
                }
                Perch::Car { slot, hard_stop, .. } => {
                    let impulse = WHEEL_PRESS + hard_stop * Scalar::from_int(4);
                    stage.chassis[usize::from(slot)].take_press(ray.at(distance), normal.times(-impulse));
                }
            }
        }
        wheels_on_ball
    }
}
