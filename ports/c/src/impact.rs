//! Where and how hard an event happened.

use lockball_core::Impact;
use lockball_core::simulation::ForEach;

use crate::event::{LOCKBALL_MAX_EVENTS, LockballEvent, LockballEvents};
use crate::game::LockballGame;
use crate::memory::{Out, deref, deref_mut, size, write_out};
use crate::plain::Plain;
use crate::session::{LockballSession, soccer};
use crate::status::{LockballStatus, status};
use crate::world::{LockballInput, LockballWorld, checked_inputs};

/// Where and how hard two things met.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LockballImpact {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// Whether the event has an impact. If not, the rest is zero.
    pub exists: bool,
    /// Where they touched, in uu.
    pub point: [f64; 3],
    /// Towards the ball, the victim, or a car that met the arena.
    pub normal: [f64; 3],
    /// How fast they were closing along the normal, in uu/s.
    pub strength: f64,
}

impl From<Option<Impact>> for LockballImpact {
    fn from(impact: Option<Impact>) -> Self {
        let none = Self { size: size::<Self>(), ..Self::default() };
        impact.map_or(none, |Impact { point, normal, strength, .. }| Self {
            exists: true,
            point: point.to_c(),
            normal: normal.to_c(),
            strength: strength.to_c(),
            ..none
        })
    }
}

/// As `lockball_world_step`. `impacts` is an array of LOCKBALL_MAX_EVENTS, and gets one item for each of the events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_step_with_impacts(
    world: *mut LockballWorld,
    game: *const LockballGame,
    inputs: *const LockballInput,
    input_count: usize,
    events: *mut LockballEvents,
    impacts: *mut LockballImpact,
) -> LockballStatus {
    status(|| unsafe {
        let (events, inputs) = (Out::new(events)?, checked_inputs(inputs, input_count)?);
        Out::new(impacts)?;
        let mut found = [None; LOCKBALL_MAX_EVENTS];
        let mut places = found.iter_mut();
        let keep = &mut ForEach(|impact| _ = places.next().map(|place| *place = Some(impact)));
        let happened = deref(game)?.0.step_with_impacts(&mut deref_mut(world)?.0, &inputs, keep);
        for (index, event) in happened.iter().take(LOCKBALL_MAX_EVENTS).enumerate() {
            let impact = found.iter().flatten().find_map(|&(known, impact)| (known == event).then_some(impact));
            impacts.add(index).write(impact.into());
        }
        events.put((&happened).into());
        Ok(())
    })
}

/// The impact of the event in a notice. A session remembers its last 32, so ask at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_impact(
    session: *const LockballSession,
    event: *const LockballEvent,
    impact: *mut LockballImpact,
) -> LockballStatus {
    status(|| unsafe {
        let (mut recent, event) = (soccer(session)?.timeline().impacts(), deref(event)?);
        // A program that rebuilds an event may leave out its tile, and the other fields are enough to tell it by.
        let is_same = |known: LockballEvent| *event == LockballEvent { tile: event.tile, ..known };
        write_out(impact, recent.find_map(|(known, impact)| is_same(known.into()).then_some(impact)).into())
    })
}
