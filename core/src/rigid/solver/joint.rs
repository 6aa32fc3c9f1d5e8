//! Joints in the solver. A joint's rows are found anew on each pass, since they turn with the bodies, and are solved
//! together by elimination: one by one they converge slowly when an anchor is far from a small body.

use fixed::Saturating;
use fixed::types::I32F32;

use super::mover::{Mover, Twist, shares};
use super::{FASTEST_RECOVERY, Pass, SOFTNESS, Solver, Substep};
use crate::math::proved::{Fixed, Format, Gain, Moment, Quat, Scalar, Unit, Vec3, Wide, WideScalar};
use crate::rigid::body::{Body, BodyKind};
use crate::rigid::joint::{Joint, Kind, LONGEST_ARM, Motor};
use crate::rigid::limits::STRONGEST;
use crate::rigid::pose::Pose;

/// The share of a joint's error that is removed in a usual substep.
const RECOVERY: Unit = Unit::lit("0.1");
/// Where a joint keeps the impulses of its last row.
const LIMIT: usize = 5;
const MOTOR: usize = 6;

/// Elimination spans more sizes than 32 bits hold.
type Real = Saturating<I32F32>;

/// One direction in which two bodies are held.
#[derive(Clone, Copy, Default)]
struct Row {
    /// Zero if it holds a turn.
    direction: Vec3<Unit>,
    arms: [Vec3<Gain>; 2],
}

/// The last row of a hinge or a distance joint, which is free between its limits.
struct Freedom {
    /// How far it is from the lower limit and from the upper one, in uu.
    gaps: Option<[Scalar; 2]>,
    /// The motor's speed in uu/s, and its greatest impulse.
    motor: (Moment, Moment),
}

/// A joint as it stands in one substep.
struct Block {
    bodies: [u16; 2],
    shares: [Unit; 2],
    rows: [Row; 6],
    /// Those of the rows that allow no motion, which come first, in uu.
    errors: heapless::Vec<Scalar, 5, u8>,
    freedom: Option<Freedom>,
}

fn real<F: Format>(number: Fixed<F>) -> Real {
    Saturating(I32F32::from_bits(i64::from(number.to_bits()) << (32 - F::U32)))
}

fn impulse(number: Real) -> Moment {
    let most = real(STRONGEST);
    WideScalar::from_bits(number.clamp(-most, most).0.to_bits()).round()
}

impl Solver<'_> {
    /// A springy pass is the first of its substep, and so starts from the last one's impulses.
    pub(super) fn solve_joints(&mut self, pass: Pass) {
        for is_warm_start in [true, false].into_iter().skip(usize::from(pass == Pass::Rigid)) {
            for index in 0..self.joints.len() {
                if !self.joints[index].bodies.iter().any(|&body| self.has(body)) {
                    continue;
                }
                let (block, doublings) = (self.block(&self.joints[index]), self.substep.doublings);
                let stored = &mut self.joints[index].impulses;
                let old = stored.map(|impulse| Moment::from_bits(impulse.to_bits() >> doublings).clamped(STRONGEST));
                if is_warm_start {
                    block.apply(self.movers, old);
                } else {
                    let new = block.solve(self.movers, old, &self.substep, pass);
                    block.apply(self.movers, core::array::from_fn(|row| new[row] - old[row]));
                    *stored = new.map(|impulse| Moment::from_bits(impulse.to_bits() << doublings));
                }
            }
        }
    }

    /// Of a body's centre of mass after its moves so far, or of the world.
    fn pose(&self, index: u16) -> Pose {
        let Some((body, mover)) = self.bodies.get(usize::from(index)).zip(self.movers.get(usize::from(index))) else {
            return Pose::default();
        };
        let orientation = body.turned(mover.turn());
        Pose { position: body.position + mover.shift(), orientation }
    }

    fn block(&self, joint: &Joint) -> Block {
        let bodies =
            joint.bodies.map(|index| self.bodies.get(usize::from(index)).filter(|body| body.kind != BodyKind::Fixed));
        let poses = joint.bodies.map(|index| self.pose(index));
        let levers = [0, 1].map(|side| poses[side].orientation.axes().to_world(joint.anchors[side]));
        let [own, other] = [0, 1].map(|side| poses[side].position + levers[side]);
        let apart = (own.public() - other.public()).proved().clamped(Scalar::from_int(16_000));

        let arm = |side: usize, moment: &dyn Fn() -> Vec3| match bodies[side] {
            Some(_) => Vec3::from_array(self.movers[usize::from(joint.bodies[side])].axes.to_array())
                .map(|axis| moment().wide_dot(axis).round_clamped(Gain::from_int(256))),
            None => Vec3::ZERO,
        };
        let along = |direction: Vec3<Unit>| Row {
            direction,
            arms: [0, 1].map(|side| arm(side, &|| levers[side].cross(direction))),
        };
        let masses = bodies.map(|body| body.map_or(Scalar::ZERO, |body| body.mass));
        let shares = shares(masses[0], masses[1]);
        let mut block = Block {
            bodies: joint.bodies,
            shares,
            rows: Default::default(),
            errors: heapless::Vec::new(),
            freedom: None,
        };
        if let Kind::Distance { limits: [least, greatest] } = joint.kind {
            let (direction, length) = apart.direction_and_length().unwrap_or((Vec3::Z, Scalar::ZERO));
            block.rows[0] = along(direction);
            block.freedom =
                Some(Freedom { gaps: Some([length - least, greatest - length]), motor: Default::default() });
            return block;
        }
        block.rows[..3].copy_from_slice(&[Vec3::X, Vec3::Y, Vec3::Z].map(along));
        block.errors.extend(apart.to_array());

        if let Kind::Hinge { axis, limits, motor } = joint.kind {
            let (frames, radius) = ([0, 1].map(|side| poses[side].orientation * axis[side]), turning_radius(bodies));
            let axes = frames[0].axes();
            let about =
                |axis: Vec3<Unit>| Row { arms: [0, 1].map(|side| arm(side, &|| axis.times(radius))), ..Row::default() };
            block.rows[3..].copy_from_slice(&axes.to_array().map(about));
            let tilt = frames[1].axes().up.cross(axes.up);
            block.errors.extend([axes.forward, axes.right].map(|across| radius * tilt.dot(across)));
            let gaps = limits.map(|limits| angles_to(limits, frames).map(|angle| radius * angle));
            block.freedom = Some(Freedom { gaps, motor: motor.at(radius, masses, shares, &self.substep) });
        }
        block
    }
}

/// The length, in uu, by which a hinge's turns are made speeds: about the lighter body's size, but no arm gets too long.
fn turning_radius(bodies: [Option<&Body>; 2]) -> Scalar {
    let radii = |body: &Body| body.radii.to_array();
    let lighter = bodies.into_iter().flatten().filter(|body| body.is_dynamic()).min_by_key(|body| body.mass);
    let largest = lighter.and_then(|body| radii(body).into_iter().max()).unwrap_or(Scalar::ONE);
    bodies
        .into_iter()
        .flatten()
        .flat_map(radii)
        .fold(largest, |most, radius| radius.wide(LONGEST_ARM).round_clamped(most))
}

/// From the lower limit and to the upper one, in rad. Past both, the hinge is past the nearer.
fn angles_to([least, greatest]: [Gain; 2], frames: [Quat; 2]) -> [Gain; 2] {
    let angle = Joint::angle(frames);
    let from_middle = angle - (least + greatest).half();
    let whole_turn = if from_middle.abs() > Gain::PI { Gain::PI + Gain::PI } else { Gain::ZERO };
    let angle = angle - whole_turn.negated_if(from_middle.is_negative());
    [angle - least, greatest - angle]
}

impl Motor {
    fn at(&self, radius: Scalar, masses: [Scalar; 2], shares: [Unit; 2], substep: &Substep) -> (Moment, Moment) {
        let reduced = [0, 1].map(|side| masses[side] * shares[side]).into_iter().max();
        let per_mass = i128::from(self.torque.0 / (substep.rate.to_int() as u64)) << 10;
        let greatest =
            per_mass / (i128::from(reduced.unwrap_or_default().to_bits().max(1)) * i128::from(radius.to_bits()));
        (radius.wide(self.speed).round(), Moment::from_bits(greatest.min(STRONGEST.to_bits().into()) as i32))
    }
}

impl Block {
    fn count(&self) -> usize {
        self.errors.len() + usize::from(self.freedom.is_some())
    }

    /// How much one row's speed rises for each unit of impulse along another.
    fn between(&self, one: &Row, other: &Row) -> Real {
        let wide = |steps: i64| Saturating(I32F32::from_bits(steps));
        let side =
            |side: usize| wide(one.arms[side].wide_dot(other.arms[side]).to_bits() >> 12) * real(self.shares[side]);
        wide(one.direction.wide_dot(other.direction).to_bits() >> 28) + side(0) + side(1)
    }

    fn speed(&self, row: &Row, movers: &[Mover]) -> Real {
        let side = |side: usize| {
            let motion = movers.get(usize::from(self.bodies[side])).map(|mover| mover.motion).unwrap_or_default();
            (motion.linear().wide_dot(row.direction).to_bits() >> 8)
                + motion.angular().wide_dot(row.arms[side]).to_bits()
        };
        Saturating(I32F32::from_bits(side(0) - side(1)))
    }

    /// The joint's new impulses.
    fn solve(&self, movers: &[Mover], old: [Moment; 7], substep: &Substep, pass: Pass) -> [Moment; 7] {
        /// Only rows that rounding has made alike give a smaller pivot.
        const LEAST_PIVOT: Real = Saturating(I32F32::lit("0.0000001"));
        let (count, fixed) = (self.count(), self.errors.len());
        let (mut matrix, mut speeds) = ([[Real::default(); 6]; 6], [Real::default(); 6]);
        for (index, row) in self.rows[..count].iter().enumerate() {
            (index..count).for_each(|other| matrix[index][other] = self.between(row, &self.rows[other]));
            let error = self.errors.get(index).copied().unwrap_or_default();
            let bias = -substep.bias(-error.abs(), pass);
            speeds[index] = self.speed(row, movers) + real(bias.negated_if(error.is_negative()));
        }
        let mut masses = [Real::default(); 6];
        for pivot in 0..count {
            masses[pivot] = Saturating(I32F32::ONE) / matrix[pivot][pivot].max(LEAST_PIVOT);
            for below in pivot + 1..count {
                let factor = matrix[pivot][below] * masses[pivot];
                (below..count).for_each(|column| matrix[below][column] -= factor * matrix[pivot][column]);
                speeds[below] -= factor * speeds[pivot];
            }
        }

        // The last row now stands alone, with the mass that the others leave it.
        let (mut new, mut changes) = ([Moment::ZERO; 7], [Real::default(); 6]);
        if let Some(freedom) = &self.freedom {
            [new[LIMIT], new[MOTOR]] =
                freedom.solve(speeds[fixed], masses[fixed], [old[LIMIT], old[MOTOR]], substep, pass);
            changes[fixed] = real(new[LIMIT] + new[MOTOR] - old[LIMIT] - old[MOTOR]);
        }
        for row in (0..fixed).rev() {
            let speed = (row + 1..count).fold(speeds[row], |sum, later| sum + matrix[row][later] * changes[later]);
            let rigid = impulse(real(old[row]) - speed * masses[row]);
            (changes[row], new[row]) = (real(rigid - old[row]), rigid);
        }
        if pass == Pass::Springy {
            new[..MOTOR].iter_mut().for_each(|impulse| {
                *impulse -= Moment::from_bits(impulse.to_bits() / (1 << (SOFTNESS + u32::from(substep.doublings))))
            });
        }
        new
    }

    fn apply(&self, movers: &mut [Mover], mut impulses: [Moment; 7]) {
        impulses[self.errors.len()] = impulses[LIMIT] + impulses[MOTOR];
        for side in 0..2 {
            let Some(mover) = movers.get_mut(usize::from(self.bodies[side])) else { continue };
            let (mut linear, mut angular) = (Vec3::<Wide<_, _>>::default(), Vec3::<Wide<_, _>>::default());
            for (row, impulse) in self.rows[..self.count()].iter().zip(impulses) {
                let taken: Moment = impulse.wide(self.shares[side].negated_if(side == 1)).round();
                linear += row.direction.wide_times(taken);
                angular += row.arms[side].wide_times(taken);
            }
            mover.take(Twist::new(linear.round(), angular.added_clamped(Vec3::ZERO, Moment::LIMIT)));
        }
    }
}

impl Substep {
    /// The speed at which a gap in uu may close, or, negated, at which an error must shrink.
    fn bias(&self, gap: Scalar, pass: Pass) -> Moment {
        match pass {
            _ if gap.is_positive() => self.to_close(gap),
            Pass::Springy => {
                self.to_close(gap * (RECOVERY * Unit::fraction(1, 1 << self.doublings))).max(-FASTEST_RECOVERY)
            }
            Pass::Rigid => Moment::ZERO,
        }
    }
}

impl Freedom {
    /// The new impulses of the limit and the motor, for a row with this speed and mass.
    fn solve(
        &self,
        speed: Real,
        mass: Real,
        [limit, motor]: [Moment; 2],
        substep: &Substep,
        pass: Pass,
    ) -> [Moment; 2] {
        // The impulse that both together would need, to give the row a speed.
        let for_speed = |wanted: Moment| real(limit + motor) + (real(wanted) - speed) * mass;
        let driven = impulse(for_speed(self.motor.0)).clamped(self.motor.1);
        let Some([lower, upper]) = self.gaps.map(|gaps| gaps.map(|gap| substep.bias(gap, pass))) else {
            return [Moment::ZERO, driven];
        };
        let [up, down] = [-lower, upper].map(|wanted| impulse(for_speed(wanted) - real(driven)));
        [if up.is_positive() { up } else { down.min(Moment::ZERO) }, driven]
    }
}
