//! One pass over a batch of contacts.
//!
//! No sum leaves 32 bits, which hold 2,097,000 uu/s. With arms within ±8, a row's speed is under 772,000. A gap is under
//! 800,000, and three couplings of up to 4 add less than 394,000.

#![expect(clippy::needless_range_loop, reason = "several arrays share each index, and counted loops unroll")]

use fixed::types::extra::{U10, U12};

use super::batch::{Batch, Direction, Kind, Row, Speed};
use super::mover::{FASTEST, Mover, Twist};
use super::{FASTEST_RECOVERY, Pass, SOFTNESS, WIDEST_GAP};
use crate::math::lanes::{Lanes, Many, ManyWide};
use crate::math::proved::{Moment, Vec3};
use crate::rigid::contact::Manifold;
use crate::rigid::limits::STRONGEST;

/// The twists of one side's bodies.
#[derive(Clone, Copy)]
pub(super) struct Twists<L> {
    linear: Vec3<Speed<L>>,
    angular: Vec3<Speed<L>>,
}

/// Of the first bodies, and of the second.
pub(super) type Pair<L> = [Twists<L>; 2];

impl<L: Lanes> Twists<L> {
    #[inline(always)]
    pub(super) fn new([a, b, c, d, e, f]: [L; 6]) -> Self {
        let linear = Vec3::new(Many::new(a), Many::new(b), Many::new(c));
        Self { linear, angular: Vec3::new(Many::new(d), Many::new(e), Many::new(f)) }
    }
}

impl<L: Lanes> Batch<L> {
    #[inline(always)]
    pub(super) fn gather(&self, kind: Kind, movers: &[Mover], part: impl Fn(&Mover) -> &Twist) -> Pair<L> {
        let mut pair = [Twists::new([self.bodies[0].splat(0); 6]); 2];
        for (twists, bodies) in pair.iter_mut().zip(&self.bodies).take(kind.sides()) {
            let mover = |lane: usize| movers.get(bodies.lanes()[lane] as usize).unwrap_or(&Mover::REST);
            *twists = Twists::new(bodies.gather(|lane| &part(mover(lane)).0));
        }
        pair
    }

    /// Several lanes can have one body that does not give way, and each of them leaves it as it was.
    #[inline(always)]
    pub(super) fn scatter(
        &self,
        kind: Kind,
        movers: &mut [Mover],
        pair: &Pair<L>,
        part: impl Fn(&mut Mover) -> &mut Twist,
    ) {
        for (Twists { linear, angular }, bodies) in pair.iter().zip(&self.bodies).take(kind.sides()) {
            L::scatter([linear.x.0, linear.y.0, linear.z.0, angular.x.0, angular.y.0, angular.z.0], |lane, record| {
                if let Some(mover) = movers.get_mut(bodies.lanes()[lane] as usize) {
                    part(mover).0 = record;
                }
            });
        }
    }

    /// Of the centres of mass, apart along a direction.
    #[inline(always)]
    pub(super) fn linear_speed(&self, pair: &Pair<L>, direction: &Direction<L>) -> Speed<L> {
        (pair[0].linear - pair[1].linear).wide_dot(*direction).round()
    }

    /// What the spins add to a row's speed.
    #[inline(always)]
    pub(super) fn angular_speed(&self, kind: Kind, pair: &Pair<L>, row: &Row<L>) -> Speed<L> {
        let own = pair[0].angular.wide_dot(row.arms[0].get());
        if kind.has_second { own - pair[1].angular.wide_dot(row.arms[1].get()) } else { own }.round()
    }

    /// Applies the changes in the points' impulses.
    #[inline(always)]
    fn push(&self, kind: Kind, pair: &mut Pair<L>, changes: &[Speed<L>; 4]) {
        for side in 0..kind.sides() {
            let mut sum = self.share(kind, side, &self.points[0], changes[0]);
            let mut angular = self.points[0].arms[side].get().wide_times(sum);
            for index in 1..kind.points() {
                let taken = self.share(kind, side, &self.points[index], changes[index]);
                (sum, angular) = (sum + taken, angular + self.points[index].arms[side].get().wide_times(taken));
            }
            pair[side].take(side, self.normal.wide_times(sum).round(), angular);
        }
    }

    /// Applies the changes in friction, along the two tangents and about the normal.
    #[inline(always)]
    fn rub(&self, kind: Kind, pair: &mut Pair<L>, [x, y, twist]: [Speed<L>; 3]) {
        for side in 0..kind.sides() {
            let [along_x, along_y] = &self.slides;
            let (x, y) = (self.share(kind, side, along_x, x), self.share(kind, side, along_y, y));
            let mut angular = along_x.arms[side].get().wide_times(x) + along_y.arms[side].get().wide_times(y);
            if kind.points > 1 {
                angular += self.twist.arms[side].get().wide_times(self.share(kind, side, &self.twist, twist));
            }
            pair[side].take(side, (self.tangents[0].wide_times(x) + self.tangents[1].wide_times(y)).round(), angular);
        }
    }

    /// What one side takes of the change that gave a row its impulse.
    #[inline(always)]
    fn share(&self, kind: Kind, side: usize, row: &Row<L>, change: Speed<L>) -> Speed<L> {
        let share = self.shares[side];
        match (kind.has_second, kind.doublings) {
            (false, _) => change,
            (true, 0) => change.wide(share).round(),
            // A much heavier body would lose small changes to rounding, so its share is taken of the whole.
            (true, _) => row.impulse.wide(share).round() - (row.impulse - change).wide(share).round(),
        }
    }

    /// Adds what the last tick's impulses do to the bodies' gains.
    #[inline(always)]
    pub(super) fn warm_start(&self, kind: Kind, movers: &mut [Mover]) {
        let (mut gains, [a, b, c, d]) = (self.gather(kind, movers, |mover| &mover.gain), &self.points);
        self.push(kind, &mut gains, &[a.impulse, b.impulse, c.impulse, d.impulse]);
        self.rub(kind, &mut gains, [self.slides[0].impulse, self.slides[1].impulse, self.twist.impulse]);
        self.scatter(kind, movers, &gains, |mover| &mut mover.gain);
    }

    /// `has_moved` says whether a substep came before.
    #[inline(always)]
    pub(super) fn pass(&mut self, kind: Kind, movers: &mut [Mover], pass: Pass, has_moved: bool) {
        if has_moved {
            self.follow(kind, &self.gather(kind, movers, |mover| &mover.last));
        }
        let (mut biases, widest) = (self.gaps, Many::splat(self.total.0, WIDEST_GAP));
        for bias in &mut biases[..kind.points()] {
            *bias = match pass {
                Pass::Springy => bias.max(kind.recovered(*bias).at_least(-FASTEST_RECOVERY)),
                // What has not pushed yet has a gap left, which is the next tick's to close.
                Pass::Rigid => self.total.if_positive(bias.at_least(Moment::ZERO), widest),
            };
        }
        let mut pair = self.gather(kind, movers, |mover| &mover.motion);
        let load = self.solve_points(kind, &mut pair, &biases, pass);
        if pass == Pass::Springy {
            self.solve_friction(kind, &mut pair, load, pass);
        }
        self.scatter(kind, movers, &pair, |mover| &mut mover.motion);
    }

    /// Brings the gaps and the strains up to date with the motion of the last substep.
    #[inline(always)]
    fn follow(&mut self, kind: Kind, last: &Pair<L>) {
        let linear = self.linear_speed(last, &self.normal);
        for index in 0..kind.points() {
            self.gaps[index] =
                (self.gaps[index] + linear + self.angular_speed(kind, last, &self.points[index])).clamped(WIDEST_GAP);
        }
        for index in 0..2 + usize::from(kind.points > 1) {
            self.strains[index] = self.strains[index] + self.slip(kind, last, index);
        }
    }

    /// Gives each point the least impulse with which its speed plus its bias is not negative. Returns their sum.
    #[inline(always)]
    pub(super) fn solve_points(
        &mut self,
        kind: Kind,
        pair: &mut Pair<L>,
        biases: &[Speed<L>; 4],
        pass: Pass,
    ) -> Speed<L> {
        let (linear, zero) = (self.linear_speed(pair, &self.normal), Many::splat(self.total.0, Moment::ZERO));
        let (mut changes, mut load, mut gained) = ([zero; 4], zero, zero);
        for index in 0..kind.points() {
            let row = &self.points[index];
            let mut excess: Speed<L> =
                (linear + self.angular_speed(kind, pair, row) + biases[index]).wide(row.mass).round();
            if index > 0 {
                let couplings = &self.couplings[index * (index - 1) / 2..];
                let mut coupled = changes[0].wide(couplings[0].get());
                for earlier in 1..index {
                    coupled = coupled + changes[earlier].wide(couplings[earlier].get());
                }
                excess = excess + coupled.round();
            }
            let mut impulse = (row.impulse - excess).max(zero).at_most(STRONGEST);
            if pass == Pass::Springy {
                impulse = self.gaps[index].if_positive(impulse, kind.softened(impulse, pass));
                if kind.doublings > 0 {
                    impulse = impulse - kind.shed(impulse, excess);
                }
            }
            changes[index] = impulse - row.impulse;
            (load, gained, self.points[index].impulse) = (load + impulse, gained + changes[index], impulse);
        }
        self.push(kind, pair, &changes);
        let total = match pass {
            Pass::Springy => self.total + load,
            // This only corrects the last substep, and what has pushed stays marked by a step.
            Pass::Rigid => (self.total + gained).max(self.total.at_most(Moment::from_bits(1))),
        };
        self.total = total.at_most(Manifold::MOST_STORED);
        load
    }

    /// The speed of a row of friction: a slide, or the twist.
    #[inline(always)]
    fn slip(&self, kind: Kind, pair: &Pair<L>, index: usize) -> Speed<L> {
        match self.slides.get(index).zip(self.tangents.get(index)) {
            Some((row, tangent)) => self.linear_speed(pair, tangent) + self.angular_speed(kind, pair, row),
            None => self.angular_speed(kind, pair, &self.twist),
        }
    }

    /// What must stop for a row of friction to hold. It is a spring too, so that a body does not creep, and what it has
    /// slid beyond twice the stretch that the limit gives is forgotten.
    #[inline(always)]
    fn biased_slip(&mut self, kind: Kind, pair: &Pair<L>, index: usize, limit: Speed<L>, pass: Pass) -> Speed<L> {
        let stretch = limit.at_most(Moment::from_int(2000)).wide(self.gives[index / 2]).floor();
        self.strains[index] = self.strains[index].max(-(stretch + stretch)).min(stretch + stretch);
        let slip = self.slip(kind, pair, index);
        if pass == Pass::Springy { slip + kind.recovered(self.strains[index]) } else { slip }
    }

    #[inline(always)]
    pub(super) fn solve_friction(&mut self, kind: Kind, pair: &mut Pair<L>, load: Speed<L>, pass: Pass) {
        /// In uu/s. Times the greatest mass of a twist, it still fits.
        const FASTEST_TWIST: Moment = Moment::from_int(2000);
        let limit = load.wide(self.friction).floor().at_most(STRONGEST);
        let mut holding = [limit; 2];
        for (index, impulse) in holding.iter_mut().enumerate() {
            let (slip, row) = (self.biased_slip(kind, pair, index, limit, pass), &self.slides[index]);
            *impulse = limit.if_positive(kind.softened(row.impulse - slip.wide(row.mass).round(), pass), limit);
        }
        let [x, y] = within_circle(holding, limit);
        let mut changes = [x - self.slides[0].impulse, y - self.slides[1].impulse, limit];
        (self.slides[0].impulse, self.slides[1].impulse) = (x, y);
        if kind.points > 1 {
            let slip = self.biased_slip(kind, pair, 2, limit, pass).clamped(FASTEST_TWIST);
            let coupled = changes[0].wide(self.couplings[6].get()) + changes[1].wide(self.couplings[7].get());
            let rigid = self.twist.impulse - slip.wide(self.twist.mass).round() - coupled.round();
            let twist = kind.softened(rigid, pass).max(-limit).min(limit);
            (changes[2], self.twist.impulse) = (twist - self.twist.impulse, twist);
        }
        self.rub(kind, pair, changes);
    }
}

/// The springs. With finer substeps, each takes as long as before to recover and to give way.
impl Kind {
    /// What a spring removes of an error in a substep: 3/32 of it in a usual one.
    #[inline(always)]
    fn recovered<L: Lanes>(self, error: Speed<L>) -> Speed<L> {
        error.halved(3 + u32::from(self.doublings)) - error.halved(5 + u32::from(self.doublings))
    }

    /// What a spring keeps of its impulse.
    #[inline(always)]
    fn softened<L: Lanes>(self, impulse: Speed<L>, pass: Pass) -> Speed<L> {
        if pass == Pass::Rigid { impulse } else { impulse - impulse.halved(SOFTNESS + u32::from(self.doublings)) }
    }

    /// A light body under a heavy one is a spring that would throw it back. So a point that opens too fast sheds its
    /// load in proportion to that speed, as in the contact law of Hunt and Crossley (1975).
    #[inline(always)]
    fn shed<L: Lanes>(self, impulse: Speed<L>, excess: Speed<L>) -> Speed<L> {
        let share = excess.at_least(Moment::ZERO).halved(4 + u32::from(self.doublings)).at_most(Moment::ONE);
        impulse.wide(share).floor()
    }
}

impl<L: Lanes> Twists<L> {
    /// The second side takes the opposite.
    #[inline(always)]
    fn take(&mut self, side: usize, linear: Vec3<Speed<L>>, angular: Vec3<ManyWide<L, U12, U10>>) {
        let (linear, angular) = match side {
            0 => (self.linear + linear, self.angular + angular.round()),
            _ => (self.linear - linear, self.angular - angular.round()),
        };
        *self = Self { linear: linear.clamped(FASTEST), angular: angular.clamped(FASTEST) };
    }
}

/// Coulomb's law. Few contacts slide, and each that does takes its root by itself.
#[inline(always)]
fn within_circle<L: Lanes>([mut x, mut y]: [Speed<L>; 2], radius: Speed<L>) -> [Speed<L>; 2] {
    let mut sliding = (radius.wide(radius) - x.wide(x) - y.wide(y)).negatives();
    while sliding != 0 {
        let lane = sliding.trailing_zeros() as usize % L::COUNT;
        let scaled =
            Vec3::new(x.get(lane), y.get(lane), Moment::ZERO).direction().unwrap_or_default().times(radius.get(lane));
        x.set(lane, scaled.x);
        y.set(lane, scaled.y);
        sliding &= sliding - 1;
    }
    [x, y]
}
