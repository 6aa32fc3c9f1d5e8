//! Wheels on the ball and on other cars.
//!
//! Springs and tyres treat such a body as standing still. All that it feels is a small push from each wheel, and a car
//! also the hard stop.

use super::tick::Stage;
use crate::Game;
use crate::car::{Footing, Tread, Treads};
use crate::geometry::Surface;
use crate::math::{Scalar, Vec3};

/// 50 in the game's units, in which a car weighs 180.
const WHEEL_PRESS: Scalar = Scalar::fraction(50, 180);

impl Game<'_> {
    /// Lets the ball and the other cars come before the arena. Returns whether any wheel is on one.
    #[inline]
    pub(super) fn find_treads_on_bodies(
        &self,
        stage: &Stage<'_>,
        slot: usize,
        ball: Vec3,
        treads: &mut Treads,
    ) -> bool {
        let chassis = &stage.chassis[slot];
        let may_reach_ball = !(ball - chassis.hitbox.centre).longer_than(self.ball.radius + chassis.model.reach);
        (may_reach_ball || !stage.neighbours[slot].is_empty())
            && self.cast_at_bodies(stage, slot, may_reach_ball.then_some(ball), treads)
    }

    fn cast_at_bodies(&self, stage: &Stage<'_>, slot: usize, ball: Option<Vec3>, treads: &mut Treads) -> bool {
        let probes = stage.chassis[slot].probes();
        let mut is_on_a_body = false;
        let mut offer = |tread: &mut Option<Tread>, surface: Surface, footing| {
            if tread.is_none_or(|tread| surface.distance < tread.surface.distance) {
                (*tread, is_on_a_body) = (Some(Tread::new(surface, footing)), true);
            }
        };
        if let Some(ball) = ball {
            for (hit, tread) in probes.enter_sphere(ball, self.ball.radius).into_iter().zip(&mut *treads) {
                if let Some(surface) = hit {
                    offer(tread, surface, Footing::Ball);
                }
            }
        }
        for other in stage.neighbours[slot] {
            let under = &stage.chassis[other];
            for (wheel, (hit, tread)) in probes.enter_box(&under.hitbox).into_iter().zip(&mut *treads).enumerate() {
                if let Some(surface) = hit {
                    let lever = probes.ray(wheel).at(surface.distance) - under.position;
                    let speed = under.motion.at(lever).dot(surface.normal);
                    let compliance = under.inertia().compliance(lever, surface.normal);
                    offer(tread, surface, Footing::Car { slot: other as u8, speed, compliance });
                }
            }
        }
        is_on_a_body
    }

    /// Returns how many wheels are on the ball.
    pub(super) fn press_on_bodies(&self, stage: &mut Stage<'_>, slot: usize, ball: Vec3, treads: &Treads) -> u8 {
        let mut wheels_on_ball = 0;
        for (ray, tread) in stage.chassis[slot].probes().rays().iter().zip(treads) {
            let Some(Tread { surface, footing, hard_stop }) = *tread else { continue };
            let point = ray.at(surface.distance);
            match footing {
                Footing::Arena => {}
                Footing::Ball => {
                    self.ball.inertia.push(&mut stage.flight.motion, point - ball, surface.normal.times(-WHEEL_PRESS));
                    stage.flight.is_touched = true;
                    wheels_on_ball += 1;
                }
                Footing::Car { slot, .. } => {
                    let impulse = WHEEL_PRESS + hard_stop * Scalar::from_int(4);
                    stage.chassis[usize::from(slot)].take_press(point, surface.normal.times(-impulse));
                }
            }
        }
        wheels_on_ball
    }
}
