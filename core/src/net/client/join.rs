//! Taking a welcome: to join, to join again after an absence, or for a rematch.

use super::{Client, Link, Trace};
use crate::net::command_feed::CommandFeed;
use crate::net::command_log::FIRST_ISSUER;
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::protocol::{MAX_LOCAL_PLAYERS, SERVER};
use crate::net::receipt::Number;
use crate::net::reliable::ReliableChannel;
use crate::net::slots::SlotSet;
use crate::net::stats::DropReason;
use crate::net::types::SessionTypes;
use crate::net::wire::{Feedback, MatchStatus, Welcome, game_fingerprint};
use crate::simulation::{MAX_PLAYERS, Simulation};

impl<G: SessionTypes> Client<'_, G> {
    #[inline(never)] // Its rules and state are on the stack only for a welcome.
    pub(super) fn on_welcome(&mut self, welcome: &Welcome) -> Result<(), DropReason> {
        let (former, is_rematch) = (self.link, welcome.rematches != self.base.timeline.rematches);
        former.map_or(Ok(()), |former| self.check_follows(former, welcome))?;
        let has_new_state = if former.is_none() || is_rematch {
            self.begin_match(welcome)?;
            true
        } else {
            self.catch_up(welcome)?
        };
        let &Welcome { nonce: server_nonce, serial, permissions, slots, .. } = welcome;
        self.link = Some(Link { tag: self.base.nonce.link(server_nonce, serial), server_nonce, serial, permissions });
        if former.is_none_or(|former| former.serial != serial) {
            self.channel = ReliableChannel::new(0);
            self.path.expect_restart();
        }
        self.path.heard(self.base.now());
        self.base.timeline.decay = welcome.decay;
        let has_new_slots = slots != self.slots();
        if former.is_none() || is_rematch || has_new_slots {
            self.local_players.restart(slots, welcome.throttle, welcome.snapshot.tick);
        } else if has_new_state {
            self.local_players.reset_clock();
        }
        if former.is_some() && is_rematch {
            self.base.announce_rematch(welcome.rematches);
        }
        if is_rematch || former.is_none_or(|former| former.serial != serial) {
            self.resume_commands(welcome.commands, is_rematch || has_new_slots);
        }
        (self.base.timeline.rematches, self.base.timeline.planned_matches) =
            (welcome.rematches, welcome.planned_matches);
        if former.is_none() || has_new_slots {
            slots.or_none().for_each(|slot| self.base.notify(Notice::Joined { address: SERVER, slot }));
        }
        Ok(())
    }

    /// Goes on after the last command that the server has `taken`. If that is not one of ours, another session has had
    /// the slot, and ours that were under way are given up, since they may have been applied.
    fn resume_commands(&mut self, taken: Number, is_afresh: bool) {
        let (acknowledged, given) = (self.commands.receipt.count, self.base.commands.count(FIRST_ISSUER));
        if is_afresh || taken < acknowledged || taken > given {
            self.base.commands.restart(FIRST_ISSUER, taken);
        }
        self.commands = CommandFeed::default();
        self.commands.receipt.count = taken;
    }

    /// Streams keep no order, so a welcome can come after a later one.
    fn check_follows(&mut self, former: Link, welcome: &Welcome) -> Result<(), DropReason> {
        if welcome.nonce != former.server_nonce {
            self.base.end(Ending::ServerRestarted);
            return Err(DropReason::OtherMatch);
        }
        let connections = welcome.serial.wrapping_sub(former.serial).cast_signed();
        let matches = welcome.rematches.wrapping_sub(self.base.timeline.rematches).cast_signed();
        DropReason::OtherMatch.unless((connections, matches) >= (0, 0))
    }

    /// Takes the server's rules and state, or refuses them if they are of another game.
    fn begin_match(&mut self, welcome: &Welcome) -> Result<(), DropReason> {
        let loaded = self.base.transfers.take_state(welcome.snapshot.tick);
        let with_their_rules = self.base.timeline.game().with_rules(welcome.rules);
        let simulation = with_their_rules.as_ref().unwrap_or(self.base.timeline.game());
        if game_fingerprint(simulation) != welcome.game {
            return Err(self.refuse_match());
        }
        let (tick, Some(state)) = (welcome.snapshot.tick, welcome.snapshot.read(simulation, loaded)) else {
            return Err(self.base.reject_snapshot(welcome.snapshot, with_their_rules.as_ref()));
        };
        check_slots(welcome.slots, simulation.players(&state))?;
        if simulation.players(&state) > self.base.timeline.capacity.players {
            return Err(self.refuse_match());
        }
        self.base.timeline.restart(with_their_rules, tick, state);
        (self.status, self.newest, self.received) = (MatchStatus::Waiting, tick, tick);
        self.base.timeline.schedule.restart(FIRST_ISSUER, welcome.snapshot.issued);
        (self.issued, self.trace) = (welcome.snapshot.issued, Trace::None);
        (self.feedback, self.awaiting_repair, self.has_seen_play) = (Feedback::default(), false, false);
        self.base.stats.agreed_tick = tick.0;
        self.base.stats.snapshots += 1;
        Ok(())
    }

    fn refuse_match(&mut self) -> DropReason {
        self.base.end(Ending::Refused(Refusal::Setup));
        DropReason::Stranger
    }

    /// Says whether the state was needed. It is not if the server has not moved on, but the rest of the welcome counts.
    fn catch_up(&mut self, welcome: &Welcome) -> Result<bool, DropReason> {
        DropReason::Malformed.unless(welcome.game == game_fingerprint(self.base.timeline.game()))?;
        check_slots(welcome.slots, self.base.timeline.players())?;
        match self.resync(welcome.snapshot) {
            Err(DropReason::Ancient) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }
}

fn check_slots(slots: SlotSet, players: usize) -> Result<(), DropReason> {
    let exist = players <= MAX_PLAYERS && (slots - SlotSet::first(players)).is_empty();
    DropReason::Malformed.unless(exist && slots.len() <= MAX_LOCAL_PLAYERS)
}
