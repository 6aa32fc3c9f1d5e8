//! Where a tick's events go, with their impacts if anyone asks for those.

use crate::event::{Event, EventKind, Events};
use crate::simulation::Impact;

pub(super) struct EventLog<'a> {
    pub(super) events: &'a mut Events,
    pub(super) impacts: Option<&'a mut dyn FnMut(Event, Impact)>,
}

impl EventLog<'_> {
    /// The impact is worked out only if it is wanted.
    pub(super) fn push(&mut self, kind: EventKind, impact: impl FnOnce() -> Impact) {
        self.events.push(kind);
        if let Some(report) = &mut self.impacts {
            report(Event { tick: self.events.tick(), kind }, impact());
        }
    }
}
