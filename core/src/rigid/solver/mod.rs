//! The impulses of contacts and joints, by sequential impulses over substeps.
//!
//! It follows Erin Catto's *soft step* ("Solver2D", 2024), which builds on "Small Steps in Physics Simulation" (Macklin
//! and others, 2019). Each substep starts from the last one's impulses, and makes one pass in which an overlap acts as
//! a stiff, damped spring. A last pass along the normals, without the springs, takes away the speed that they gave.
//!
//! Velocities, spins, impulses and gaps are all held as speeds, in one format: see `mover.rs`.

mod batch;
mod bounce;
mod colour;
mod contact;
mod joint;
mod mover;

use batch::{Batch, Kind, with_kind};
use colour::Colouring;
pub(super) use mover::Mover;

use super::body::Body;
use super::contact::Contact;
use super::frame::Frame;
use super::islands::Node;
use super::joint::Joint;
use super::limits::FIRST_TERRAIN;
use super::material::Material;
use super::pool::Pool;
use super::settings::Constants;
use super::terrain::Terrain;
#[cfg(all(feature = "lanes", target_arch = "x86_64"))]
use crate::math::lanes::Avx2;
use crate::math::lanes::Lanes;
use crate::math::proved::{Moment, Scalar, Unit};

/// No overlap or error is removed faster, in uu/s.
const FASTEST_RECOVERY: Moment = Moment::from_int(300);
/// A spring loses 2⁻ⁿ of its impulse on each pass, which damps it where one pass is far from enough.
const SOFTNESS: u32 = 3;
/// In uu/s. A wider gap counts as this, which is far more than can close in a substep.
const WIDEST_GAP: Moment = Moment::from_bits(800_000 << 10);

/// How finely one group of islands is stepped.
#[derive(Clone, Copy)]
pub(super) struct Substep {
    doublings: u8,
    /// In a tick.
    count: u32,
    /// In seconds, and in 1/s.
    length: Unit,
    rate: Scalar,
}

/// Whether a pass removes overlaps and joints' errors.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Springy,
    Rigid,
}

/// All that the solver works on. The first four lists are by body.
pub(super) struct Solver<'a> {
    pub(super) bodies: &'a [Body],
    pub(super) frames: &'a [Frame],
    pub(super) nodes: &'a [Node],
    pub(super) movers: &'a mut [Mover],
    pub(super) contacts: &'a mut [Contact],
    pub(super) joints: &'a mut [Joint],
    pub(super) level: &'a [Terrain<'a>],
    pub(super) settings: &'a Constants,
    pub(super) substep: Substep,
}

impl Substep {
    pub(super) fn new(settings: &Constants, doublings: u8) -> Self {
        let count = settings.substeps() << doublings;
        let rate = (count * settings.tick_rate) as i32;
        Self { doublings, count, length: Unit::fraction(1, rate), rate: Scalar::fraction(rate, 1) }
    }

    /// The speed that closes a gap in one substep, in uu/s.
    #[inline]
    fn to_close(self, gap: Scalar) -> Moment {
        gap.wide(self.rate).round_clamped(WIDEST_GAP)
    }
}

impl Solver<'_> {
    /// Steps this group's bodies through a tick. The sizes are those of their scene.
    pub(super) fn solve<const N: usize, const CONTACTS: usize>(&mut self) {
        if self.solve_in_best_lanes::<N, CONTACTS>() {
            self.bounce();
        }
    }

    /// It and those that it calls return whether any contact can bounce.
    fn solve_in_best_lanes<const N: usize, const CONTACTS: usize>(&mut self) -> bool {
        let mut order = Pool::<_, N, CONTACTS>::EMPTY;
        let order = order.fill(Default::default(), self.contacts.len());
        let colouring = Colouring::new::<N>(self, order);

        // A scene of a fixed size has its batches on the stack, where those of eight lanes take 3.5 KB for each body.
        #[cfg(all(feature = "lanes", target_arch = "x86_64"))]
        if N <= 128
            && let Some(lanes) = Avx2::detect()
            && (N == super::GROWING || colouring.batches(Avx2::COUNT).count() <= N)
        {
            return self.with_batches::<_, N, 1>(lanes, &colouring, Self::solve_with_avx2);
        }
        self.with_batches::<_, N, CONTACTS>(0, &colouring, Self::solve_one_by_one)
    }

    /// `solve` is not generic, so that it is compiled once, with this crate.
    #[inline(never)]
    fn with_batches<L: Lanes, const N: usize, const EACH: usize>(
        &mut self,
        lanes: L,
        colouring: &Colouring<'_>,
        solve: fn(&mut Self, L, &Colouring<'_>, &mut [Batch<L>]) -> bool,
    ) -> bool {
        let mut batches = Pool::<_, N, EACH>::EMPTY;
        solve(self, lanes, colouring, batches.fill(Batch::empty(lanes), colouring.batches(L::COUNT).count()))
    }

    #[cfg(all(feature = "lanes", target_arch = "x86_64"))]
    fn solve_with_avx2(&mut self, lanes: Avx2, colouring: &Colouring<'_>, batches: &mut [Batch<Avx2>]) -> bool {
        lanes.run(
            #[inline(always)]
            || self.solve_in(lanes, colouring, batches),
        )
    }

    fn solve_one_by_one(&mut self, lanes: i32, colouring: &Colouring<'_>, batches: &mut [Batch<i32>]) -> bool {
        self.solve_in(lanes, colouring, batches)
    }

    #[inline(always)]
    fn solve_in<L: Lanes>(&mut self, lanes: L, colouring: &Colouring<'_>, batches: &mut [Batch<L>]) -> bool {
        let (settings, substep) = (self.settings, self.substep);
        self.for_each_mover(|mover, body| mover.begin(body, settings, &substep));
        for (batch, entries) in batches.iter_mut().zip(colouring.batches(L::COUNT)) {
            let geometry = batch.load(lanes, self, entries);
            with_kind!(batch.kind, |kind| {
                batch.make_rows(kind, &geometry);
                batch.warm_start(kind, self.movers);
            });
        }
        for done in 0..=substep.count {
            let pass = if done < substep.count { Pass::Springy } else { Pass::Rigid };
            self.for_each_mover(|mover, _| mover.begin_pass(pass));
            if !self.joints.is_empty() {
                self.solve_joints(pass);
            }
            for batch in batches.iter_mut() {
                with_kind!(batch.kind, |kind| batch.pass(kind, self.movers, pass, done > 0));
            }
            if pass == Pass::Springy {
                self.for_each_mover(|mover, _| mover.end_substep());
            }
        }
        for (batch, entries) in batches.iter().zip(colouring.batches(L::COUNT)) {
            batch.store(self.contacts, entries, &substep);
        }
        batches.iter().any(|batch| batch.can_bounce)
    }

    /// Whether the body is dynamic, awake, and in an island of this group.
    fn has(&self, body: u16) -> bool {
        self.nodes.get(usize::from(body)).is_some_and(|node| node.doublings == Some(self.substep.doublings))
    }

    /// This group's bodies, and those that move by themselves.
    #[inline(always)]
    fn for_each_mover(&mut self, mut change: impl FnMut(&mut Mover, &Body)) {
        for ((mover, node), body) in self.movers.iter_mut().zip(self.nodes).zip(self.bodies) {
            if node.doublings == Some(self.substep.doublings) || mover.is_kinematic {
                change(mover, body);
            }
        }
    }

    #[inline]
    fn material(&self, body: u16) -> Material {
        let terrain = || self.level.get(usize::from(body - FIRST_TERRAIN)).map(|terrain| terrain.material);
        self.bodies.get(usize::from(body)).map(|body| body.material).or_else(terrain).unwrap_or_default()
    }
}
