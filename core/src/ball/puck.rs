//! Snow Day's puck. It flies as the ball does, but meets the arena as a hitbox does: at a corner, with a memory.

use serde::{Deserialize, Serialize};

use super::prism::{CORNERS, Prism};
use super::{ArenaContact, Ball, BallBody, BallModel, FASTEST_TURN};
use crate::arena::Arena;
use crate::contact::{Contact, Friction, Inertia, Solver};
use crate::fixint::I16;
use crate::geometry::{ContactPoint, Manifold, ManifoldPoint, Patch, Ray, Surface, keep_deepest, mean_normal};
use crate::math::proved::{Gain, Quat, Scalar, TICK, Unit, Vec3};
use crate::shortcut::shortcut;
use crate::state_error::{StateError, require};

/// Of the standard puck: I/m about a diameter, another diameter and the axis, in uu².
const MOMENTS: Vec3 = Vec3::from_ints(5243, 5243, 9657);
/// It touches what is nearer than this, in uu.
pub(super) const MARGIN: Scalar = Scalar::lit("3.41");
/// Towards what it touched on the last tick, in uu/s.
const STICK_PULL: Scalar = Scalar::per_tick("700");
/// An anchor is in steps of 1/2 uu, which is this many of a `Scalar`'s.
const STEP: i32 = 1 << 15;

/// Where a puck touches the arena, from its centre.
pub(crate) type PuckContacts = heapless::Vec<ContactPoint, 8, u8>;

/// What a puck has beside the state of a [`Ball`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Puck {
    pub(crate) orientation: Quat,
    /// The mean of what it touched on the last tick, or zero.
    pub(crate) normal: Vec3<Unit>,
    /// Those that it stands on. Without them it would shiver at rest.
    pub(crate) corners: [Corner; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Corner {
    /// From 1. An unused place has 0.
    pub(crate) number: u8,
    /// Where in the world it was last found, in steps of 1/2 uu.
    pub(crate) anchor: [I16; 3],
}

impl Corner {
    const NONE: Self = Self { number: 0, anchor: [I16(0); 3] };
}

impl ManifoldPoint for (Corner, ContactPoint) {
    fn position(&self) -> Vec3 {
        self.1.point
    }

    fn separation(&self) -> Scalar {
        self.1.separation
    }
}

impl Puck {
    pub(crate) const LEVEL: Self = Self::new(Quat::IDENTITY);

    const fn new(orientation: Quat) -> Self {
        Self { orientation, normal: Vec3::ZERO, corners: [Corner::NONE; 4] }
    }

    /// With no past, except that it sticks at once to what it lies on.
    pub(crate) fn placed(orientation: Quat, ball: &Ball, arena: &Arena<'_>, model: &BallModel) -> Self {
        let mut puck = Self::new(orientation);
        puck.collide_arena(ball, arena, model);
        Self { normal: puck.normal, ..Self::new(orientation) }
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        let orientation = self.orientation.public();
        self.orientation.is_unit().then_some(()).ok_or(StateError::Orientation { orientation })?;
        require(self.normal == Vec3::ZERO || self.normal.is_unit(), "stick_normal", "must be zero or of length 1")?;
        require(self.corners.iter().all(|corner| corner.number <= CORNERS), "corners", "are numbered from 1 to 40")
    }

    /// Its shape, for a query that these vectors are part of.
    pub(crate) fn prism(&self, model: &BallModel, cues: &[Vec3]) -> Prism {
        Prism::new(self.orientation, model.puck_scale, cues)
    }

    /// Where a ray or a moving sphere meets it, unless the ray starts inside.
    #[inline(never)]
    pub(crate) fn cast(&self, ball: &Ball, model: &BallModel, ray: &Ray, radius: Scalar) -> Option<Surface> {
        let origin = ray.origin - ball.position;
        let nearest = origin + ray.direction.times((-origin.dot(ray.direction)).clamp(Scalar::ZERO, ray.length));
        if shortcut(nearest.longer_than(model.contact_radius + radius)) {
            return None;
        }
        let prism = self.prism(model, &[origin, ray.direction.times(Scalar::ONE)]);
        let is_outside = !prism.nearest(origin).distance.is_negative();
        is_outside.then(|| ray.sweep(radius, |point| Some(prism.nearest(point - ball.position))))?
    }

    /// For a mass of 1/`inverse_mass` cars.
    #[inline(never)]
    pub(crate) fn inertia(&self, inverse_mass: Gain, model: &BallModel) -> Inertia {
        let per_area = inverse_mass / model.puck_scale / model.puck_scale;
        let inverse_moments = MOMENTS.map(|moment| moment.reciprocal::<fixed::types::extra::U30>() * per_area);
        Inertia::along(&self.orientation.axes(), inverse_mass, inverse_moments)
    }

    /// In place of [`Ball::begin`]. The stick force acts even if it has left the surface.
    pub(crate) fn begin(&self, ball: &mut Ball, body: &mut BallBody, model: &BallModel) {
        if ball.wake_body(body, model) {
            body.deferred_velocity -= self.normal.times(STICK_PULL);
        }
    }

    /// Finds where it touches the arena, and remembers that. On the tick that wakes it, it touches nothing.
    #[inline(never)]
    pub(crate) fn collide_arena(&mut self, ball: &Ball, arena: &Arena<'_>, model: &BallModel) -> PuckContacts {
        let before = core::mem::replace(self, Self::new(self.orientation));
        let mut points = PuckContacts::new();
        if !ball.is_asleep() && arena.is_near(ball.position, model.contact_radius) {
            let spin = ball.spin.map(Gain::convert);
            let (prism, margin) = (self.prism(model, &[ball.velocity, spin, ball.position]), MARGIN * model.puck_scale);
            find_points(&prism, ball.position, arena, margin, &mut points);
            self.stand_on_corners(&before, &prism, ball.position, margin, &mut points);
            self.normal = mean_normal(points.iter().map(|contact| contact.normal)).unwrap_or_default();
        }
        points
    }

    /// If the deepest point is a corner, adds the earlier corners that have neither lifted off that surface nor slid.
    fn stand_on_corners(&mut self, before: &Self, prism: &Prism, at: Vec3, margin: Scalar, points: &mut PuckContacts) {
        /// In uu.
        const SAME_POINT: Scalar = Scalar::lit("0.1");
        let Some(&deepest) = points.iter().min_by_key(|contact| contact.separation) else { return };
        let (normal, number) = (deepest.normal, prism.deepest_corner(deepest.normal));
        if !(prism.corner(number, normal) - deepest.point).is_within(SAME_POINT) {
            return;
        }
        let contact = |number: u8| {
            let point = prism.corner(number, normal);
            ContactPoint { point, normal, separation: deepest.separation + (point - deepest.point).dot(normal) }
        };
        let mut kept = Manifold::new();
        let remembered = before.corners.iter().filter(|corner| corner.number > 0);
        kept.extend(remembered.map(|&corner| (corner, contact(corner.number - 1))));
        let anchor = (at + deepest.point).map(|part| I16((part.to_bits() / STEP) as i16)).to_array();
        kept.add((Corner { number: number + 1, anchor }, deepest), margin);
        kept.retain(|(corner, contact)| {
            let anchor = Vec3::from_array(corner.anchor).map(|I16(steps)| Scalar::from_bits(i32::from(steps) * STEP));
            let drift = (at + contact.point - anchor).clamped(margin + margin + margin);
            contact.separation < margin && !drift.across(normal).longer_than(margin)
        });
        for (place, &(corner, contact)) in self.corners.iter_mut().zip(kept.iter()) {
            *place = corner;
            if contact != deepest {
                keep_deepest(points, contact, |contact| ((), contact.separation));
            }
        }
    }

    /// Gives a puck that no hitbox touches its motion. The solver is empty before and after.
    pub(crate) fn solve_alone(
        &self,
        body: &mut BallBody,
        points: &[ContactPoint],
        model: &BallModel,
        solver: &mut Solver,
    ) {
        if !points.is_empty() {
            let index = solver.add_body(body.body(model.inertia_of(Some(self))));
            points.iter().for_each(|point| solver.add(&Self::contact(index, point, model)));
            solver.solve();
            body.take_solution(solver.body(index), model);
            body.deferred_velocity = Vec3::ZERO;
            solver.clear();
        }
    }

    /// Turns it, before [`Ball::finish`] moves it.
    pub(crate) fn turn(&mut self, ball: &Ball, body: &mut BallBody) {
        /// In rad. With a tick at the fastest spin it stays within what `Quat::turned` takes.
        const LARGEST_CORRECTION: Gain = Gain::lit("0.15");
        if !ball.is_asleep() || body.is_touched {
            let by_spin: Vec3<Unit> = body.motion.spin.clamped_length(FASTEST_TURN).wide_times(TICK).round();
            let correction = body.correction_turn.clamped_length(LARGEST_CORRECTION).map(Gain::convert);
            self.orientation = self.orientation.turned(by_spin + correction).renormalised();
        }
        // Whether it may sleep goes by this.
        body.arena_contact = self.is_on_arena().then(|| ArenaContact::resting(self.normal));
    }

    pub(crate) fn is_on_arena(&self) -> bool {
        self.normal != Vec3::ZERO
    }

    /// Its contact with the arena, for a solver in which it has this index.
    pub(crate) fn contact(index: u8, at: &ContactPoint, model: &BallModel) -> Contact {
        let (ContactPoint { point, normal, separation }, material) = (*at, model.material);
        Contact { first: (index, point), second: None, normal, separation, material, friction: Friction::Tangent }
    }
}

/// As in the game, each plane and each triangle gives its deepest point. A built-in shell gives one in all.
fn find_points(prism: &Prism, at: Vec3, arena: &Arena<'_>, margin: Scalar, points: &mut PuckContacts) {
    let deepest = |patch: Patch| {
        let point = patch.points().iter().min_by_key(|point| point.separation)?;
        Some(ContactPoint { point: point.point, normal: patch.normal, separation: point.separation })
    };
    let mut on_shell: Manifold = Manifold::new();
    arena.touch_shell(at, &prism.convex(), margin, &mut |patch| {
        if let Some(new) = deepest(patch).filter(|new| on_shell.iter().all(|old| new.separation < old.separation)) {
            on_shell.clear();
            on_shell.add(new, margin);
        }
    });
    if !arena.is_built_in() {
        arena.for_each_facet(at, prism.convex().extents() + Vec3::splat(margin), &mut |facet| {
            prism.touch(facet, margin).and_then(deepest).into_iter().for_each(|new| on_shell.add(new, margin));
        });
    }
    let on_planes = arena.half_spaces(at).map(|plane| {
        let point = prism.corner(prism.deepest_corner(plane.normal), plane.normal);
        ContactPoint { point, normal: plane.normal, separation: plane.height + point.dot(plane.normal) }
    });
    points.extend(on_planes.filter(|contact| contact.separation < margin).chain(on_shell.iter().copied()));
}
