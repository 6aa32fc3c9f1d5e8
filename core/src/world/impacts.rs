//! The events of bodies that meet, and where and how hard they did. All of it goes by the tick's start states.

use super::event_log::EventLog;
use crate::ball::{ArenaContact, Ball};
use crate::car::{Car, Chassis, WheelContacts};
use crate::event::EventKind;
use crate::game::Game;
use crate::geometry::{ContactPoint, collide_boxes};
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::roster::Team;
use crate::simulation::Impact;

/// Meeting the arena any slower than this, in uu/s, is no event. A flip that scrapes the ground stays below the car's.
const BOUNCE_SPEED: Scalar = Scalar::from_int(100);
const WALL_IMPACT_SPEED: Scalar = Scalar::from_int(250);
/// The mouth of the standard goal, and the width of the frame round it, in uu.
const GOAL_HALF_WIDTH: Scalar = Scalar::from_int(896);
const GOAL_HEIGHT: Scalar = Scalar::from_int(640);
const FRAME_WIDTH: Scalar = Scalar::from_int(30);
/// The real frame stands up to this far in front of the goal line and inside that mouth, in uu.
const FRAME_SLACK: Scalar = Scalar::from_int(10);

impl Game<'_> {
    pub(super) fn log_bounce(&self, ball: &Ball, contact: &ArenaContact, log: &mut EventLog<'_>) {
        let speed = -ball.velocity.dot(contact.normal);
        if speed >= BOUNCE_SPEED {
            let point = ball.position - contact.normal.times(contact.distance(&self.ball));
            let impact = Impact::proved(point, contact.normal, speed);
            self.log_hard_bounce(impact, (ball.position, self.ball.contact_radius), log);
        }
    }

    /// It goes by the centre's speed, or each corner that a sliding puck rocks onto would be a bounce.
    pub(super) fn log_puck_bounce(&self, ball: &Ball, points: &[ContactPoint], log: &mut EventLog<'_>) {
        let speeds = points.iter().map(|contact| (-ball.velocity.dot(contact.normal), contact));
        if let Some((speed, contact)) =
            speeds.max_by_key(|&(speed, _)| speed).filter(|&(speed, _)| speed >= BOUNCE_SPEED)
        {
            let point = ball.position + contact.point - contact.normal.times(contact.separation);
            self.log_hard_bounce(Impact::proved(point, contact.normal, speed), (point, Scalar::ZERO), log);
        }
    }

    /// What touched lies within `sphere`, a centre and a radius.
    #[inline(never)]
    fn log_hard_bounce(&self, impact: Impact, sphere: (Vec3, Scalar), log: &mut EventLog<'_>) {
        log.push(EventKind::BallBounce, || impact);
        if let Some(kind) = self.frame_hit(sphere).filter(|_| self.mode.goal.has_frame()) {
            log.push(kind, || impact);
        }
    }

    /// It goes by where the ball is, since the mean normal of several facets may point past the frame.
    fn frame_hit(&self, (centre, radius): (Vec3, Scalar)) -> Option<EventKind> {
        let (past_post, past_crossbar) = (centre.x.abs() - GOAL_HALF_WIDTH, centre.z - GOAL_HEIGHT);
        let past_rim =
            Vec3::new(past_post.max(past_crossbar), centre.y.abs() - self.rules.values.goal_line, Scalar::ZERO);
        let is_on_frame = past_rim.all(|past| past <= FRAME_WIDTH)
            && !past_rim.map(|past| past.min(Scalar::ZERO)).longer_than(radius + FRAME_SLACK);
        let team = if centre.y.is_negative() { Team::Blue } else { Team::Orange };
        is_on_frame.then_some(if past_post > past_crossbar {
            EventKind::PostHit { team }
        } else {
            EventKind::CrossbarHit { team }
        })
    }
}

/// For a car that has just remembered three or four wheels on the arena.
#[inline(never)]
pub(super) fn log_landing(car: &Car, chassis: &Chassis<'_>, contacts: &WheelContacts, log: &mut EventLog<'_>) {
    log.push(EventKind::Landing { car: chassis.slot }, || {
        let (rays, normal) = (chassis.wheel_rays(), car.ground_normal());
        let points = (0..4).filter_map(|wheel| Some(rays.ray(wheel).at(contacts.hits[wheel]?.distance)));
        Impact::proved(centre_of(car.position, points), normal, -car.velocity.dot(normal))
    });
}

/// For the hardest of a hitbox's contacts with the arena.
#[inline(never)]
pub(super) fn log_wall_impact(car: &Car, slot: u8, contacts: &[ContactPoint], log: &mut EventLog<'_>) {
    let speeds = contacts.iter().map(|contact| (-car.velocity_at(contact.point).dot(contact.normal), contact));
    if let Some((speed, contact)) =
        speeds.max_by_key(|&(speed, _)| speed).filter(|&(speed, _)| speed >= WALL_IMPACT_SPEED)
    {
        log.push(EventKind::WallImpact { car: slot }, || Impact::proved(contact.point, contact.normal, speed));
    }
}

/// Of two cars that touch, by rank.
pub(super) fn car_impact(cars: &[Car], chassis: &[Chassis<'_>], attacker: usize, victim: usize) -> Impact {
    // The boxes go in the order in which the tick tested them, since that breaks ties.
    let (own, other, is_attacker_first) = (&chassis[attacker], &chassis[victim], attacker < victim);
    let [attacker, victim] = [own, other].map(|chassis| &cars[usize::from(chassis.slot)]);
    let (first, second) = if is_attacker_first { (own, other) } else { (other, own) };
    let contacts =
        collide_boxes(&first.hitbox, &second.hitbox, own.model.contact_threshold.min(other.model.contact_threshold));
    let point = centre_of(attacker.position, contacts.iter().map(|contact| contact.point));
    let normal = contacts.first().map_or(Vec3::ZERO, |contact| contact.normal.negated_if(is_attacker_first));
    Impact::proved(point, normal, (attacker.velocity_at(point) - victim.velocity_at(point)).dot(normal))
}

/// The mean of a few points. They are summed as offsets from one that is near, so that the sum fits.
fn centre_of(near: Vec3, points: impl Iterator<Item = Vec3>) -> Vec3 {
    let (sum, count) = points.fold((Vec3::ZERO, 0), |(sum, count), point| (sum + (point - near), count + 1));
    near + sum * Unit::fraction(1, count.max(1))
}
