//! What a game does to a body between ticks.

use super::body::{Body, BodyId, BodyKind, Motion};
use super::limits::{FASTEST, FASTEST_SPIN, require};
use super::pose::Pose;
use super::{Scene, SceneError};
use crate::math::proved::{Gain, Scalar, Vec3};
use crate::math::{self, WideScalar};

/// What has a mass in it can outgrow a `Scalar`, so these calls take a vector of those or of [`WideScalar`]s.
/// All of them wake the body. A push on one that is not dynamic does nothing, and none passes the speed limits.
impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Puts a body somewhere at once. To carry things along, give a kinematic body a velocity instead.
    pub fn set_pose(&mut self, id: BodyId, position: math::Vec3, orientation: math::Quat) -> Result<(), SceneError> {
        let index = self.index_of(id)?;
        self.bodies[index].place(&Pose { position: position.proved(), orientation: orientation.proved() })
    }

    /// Sets the velocity of a body's centre of mass, up to 10,000 uu/s.
    pub fn set_velocity(&mut self, id: BodyId, velocity: math::Vec3) -> Result<(), SceneError> {
        self.set_motion(id, |motion| motion.velocity = velocity.proved())
    }

    /// Sets a body's spin about the world's axes, up to 250 rad/s.
    pub fn set_spin(&mut self, id: BodyId, spin: math::Vec3<math::Gain>) -> Result<(), SceneError> {
        self.set_motion(id, |motion| motion.spin = spin.proved())
    }

    /// Puts a body in other layers.
    pub fn set_layers(&mut self, id: BodyId, layers: u16) -> Result<(), SceneError> {
        let index = self.index_of(id)?;
        let old = core::mem::replace(&mut self.bodies[index].material.layers, layers);
        if old == layers { Ok(()) } else { self.wake(id) }
    }

    /// Wakes a body and has its contacts found anew. Call it for those near a piece of the level that has changed.
    pub fn wake(&mut self, id: BodyId) -> Result<(), SceneError> {
        let index = self.index_of(id)?;
        self.bodies[index].travel = Body::JUMPED;
        self.bodies[index].wake();
        Ok(())
    }

    /// Strikes a body at a point of the world. The impulse is a mass times uu/s.
    pub fn apply_impulse(
        &mut self,
        id: BodyId,
        impulse: impl Into<math::Vec3<WideScalar>>,
        point: math::Vec3,
    ) -> Result<(), SceneError> {
        let (index, tick_rate) = (self.index_of(id)?, self.settings.tick_rate);
        let body = &mut self.bodies[index];
        let change = body.motion_from(impulse.into().map(|part| part.to_bits().into()), point)?;
        if change != Motion::default() {
            body.motion = body.limited(body.motion.plus(change), tick_rate);
            body.wake();
        }
        Ok(())
    }

    /// Pushes a body's centre of mass throughout the next tick. The force is a mass times uu/s².
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<math::Vec3<WideScalar>>) -> Result<(), SceneError> {
        let impulse = self.over_a_tick(force.into());
        self.push(id, |body| Ok(Motion { velocity: body.velocity_from(impulse), ..Motion::default() }))
    }

    /// The same at a point of the world, so that it turns the body too.
    pub fn apply_force_at(
        &mut self,
        id: BodyId,
        force: impl Into<math::Vec3<WideScalar>>,
        point: math::Vec3,
    ) -> Result<(), SceneError> {
        let impulse = self.over_a_tick(force.into());
        self.push(id, |body| body.motion_from(impulse, point))
    }

    /// Turns a body about the world's axes throughout the next tick. The torque is a mass times uu²/s².
    pub fn apply_torque(&mut self, id: BodyId, torque: impl Into<math::Vec3<WideScalar>>) -> Result<(), SceneError> {
        let impulse = self.over_a_tick(torque.into());
        self.push(id, |body| Ok(Motion { spin: body.spin_from(body.over_mass(impulse)), ..Motion::default() }))
    }

    fn over_a_tick(&self, rate: math::Vec3<WideScalar>) -> Vec3<i128> {
        rate.map(|part| (part.to_bits() / i64::from(self.settings.tick_rate)).into())
    }

    fn push(&mut self, id: BodyId, change: impl FnOnce(&Body) -> Result<Motion, SceneError>) -> Result<(), SceneError> {
        let (index, tick_rate) = (self.index_of(id)?, self.settings.tick_rate);
        let body = &mut self.bodies[index];
        let change = change(body)?;
        if change != Motion::default() {
            body.push = Some(body.limited(body.push.unwrap_or_default().plus(change), tick_rate));
            body.wake();
        }
        Ok(())
    }

    pub(super) fn set_motion(&mut self, id: BodyId, change: impl FnOnce(&mut Motion)) -> Result<(), SceneError> {
        let index = self.index_of(id)?;
        let (body, mut motion) = (self.bodies[index], self.bodies[index].motion);
        change(&mut motion);
        motion.check()?;
        require(body.kind != BodyKind::Fixed, "body", "dynamic or kinematic")?;
        if motion != body.motion {
            self.bodies[index].motion = motion;
            self.bodies[index].wake();
        }
        Ok(())
    }
}

/// The vectors of `i128` hold the steps of a [`WideScalar`], with room to spare.
impl Body {
    fn motion_from(&self, impulse: Vec3<i128>, point: math::Vec3) -> Result<Motion, SceneError> {
        let lever = point - self.position.public();
        require(!lever.longer_than(FASTEST.public()), "point", "within 10000 uu of the body")?;
        let velocity = self.velocity_from(impulse);
        let moment = lever.proved().wide_cross(velocity).map(|part| i128::from(part.to_bits()));
        Ok(Motion { velocity, spin: self.spin_from(moment) })
    }

    fn over_mass(&self, amount: Vec3<i128>) -> Vec3<i128> {
        amount.map(|part| (part << 16).checked_div(self.mass.to_bits().into()).unwrap_or(0))
    }

    fn velocity_from(&self, impulse: Vec3<i128>) -> Vec3 {
        within(self.over_mass(impulse).map(|part| part / (1 << 16)), FASTEST.to_bits()).map(Scalar::from_bits)
    }

    /// `moment` is an angular impulse over the mass, in uu²/s.
    fn spin_from(&self, moment: Vec3<i128>) -> Vec3<Gain> {
        let axes = self.orientation.axes();
        let local = Vec3::from_array(axes.to_array()).zip(self.radii, |axis, radius| {
            let Vec3 { x, y, z } = moment.zip(axis, |part, cosine| part * i128::from(cosine.to_bits()));
            (x + y + z) / (i128::from(radius.squared().to_bits()) << 8)
        });
        axes.to_world(within(local, FASTEST_SPIN.to_bits()).map(Gain::from_bits)).clamped_length(FASTEST_SPIN)
    }
}

/// Scaled down until no component passes the limit.
fn within(vector: Vec3<i128>, limit: i32) -> Vec3<i32> {
    let most = vector.x.abs().max(vector.y.abs()).max(vector.z.abs()).max(limit.into());
    vector.map(|part| (part * i128::from(limit) / most) as i32)
}

impl Motion {
    pub(super) fn plus(self, change: Self) -> Self {
        Self { velocity: self.velocity + change.velocity, spin: self.spin + change.spin }
    }
}
