//! Who plays which slot: reservations, split screens, leaving and kicking.

use std::time::Duration;

use lockball::Input;
use lockball::net::{ClientSettings, Ending, Name, Peer, PeerSettings, Refusal, RequestError, ServerSettings};
use lockball_tests::network::{AnySession, Fixture, KEY, Machine, Mode, link};

#[test]
fn a_reserved_slot_waits_for_its_ticket() {
    for seed in 0..10 {
        let mut fixture = Fixture::new(1, 60, seed);
        let mut rig = fixture.served(ServerSettings::new(KEY).hold_seat(Duration::ZERO), 3, link(80, 40, 20));
        let AnySession::Server(server) = &mut rig.machines[0].role else { unreachable!() };
        assert_eq!([1, 0, 2].map(|slot| server.reserve(slot, Some([2 - slot as u8; 16])).is_ok()), [true, true, false]);
        rig.machines[2].frozen = true;
        rig.run_for(2000);
        rig.machines[2].frozen = false;
        rig.run_for(2000);
        assert_eq!([1, 2].map(|index| rig.session(index).slot()), [Some(1), Some(0)]);
        assert_eq!(rig.machines[3].log.ending, Some(Ending::Refused(Refusal::Full)));
    }
}

#[test]
fn each_player_at_a_machine_steers_their_own_slot_under_their_own_name() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(3, 3, 1);
        let mut rig = fixture.party(mode, &[2, 4], link(80, 10, 5));
        let last = rig.machines.len() - 1;
        rig.machines[last].script = Some(|_| Input { roll: 77, ..Input::NEUTRAL });
        rig.run_to_result(1);
        let slots = [0, 1, 2, 3].map(|player| rig.session(last).local_slot(player).unwrap());
        for index in 0..=last {
            assert_eq!(slots.map(|slot| rig.session(index).timeline().name(slot).to_owned()), ["1a", "1b", "1c", "1d"]);
            let log = &rig.machines[index].log;
            let share = |slot, test: fn(&Input) -> bool| {
                100 * log.used(slot).iter().filter(|input| test(input)).count() / log.ticks.len()
            };
            assert!(share(slots[0], |input| input.roll == 77) > 80, "{mode:?}");
            assert!(slots[1..].iter().all(|&slot| share(slot, |input| input.roll == 77) < 5));
            assert_eq!(log.results, rig.machines[0].log.results);
        }
    }
}

#[test]
fn a_peer_needs_from_one_to_four_slots_that_exist() {
    let Fixture { game, start, .. } = Fixture::new(3, 1, 1);
    let build =
        |owners| Peer::new(game.clone(), start.clone(), 0, PeerSettings::rollback(2).owners(owners), &mut []).is_ok();
    assert_eq!(
        [&[1, 9, 0][..], &[0, 0], &[0, 0, 0, 0, 0, 1], &[0, 9, 9, 9, 9, 9, 1]].map(build),
        [true, false, false, false]
    );
}

#[test]
fn a_name_is_short_text_that_cannot_steer_a_terminal() {
    assert_eq!(Name::new("<Zoë>").unwrap().as_str(), "<Zoë>");
    assert_eq!(["\x1b[2J", "a\nb", &"ë".repeat(17), &"x".repeat(257)].map(|text| Name::new(text).is_ok()), [false; 4]);
}

#[test]
fn leaving_now_needs_only_one_more_frame() {
    for mode in [Mode::Rollback, Mode::SERVED[0]] {
        let mut fixture = Fixture::new(1, 60, 1);
        let mut rig = fixture.rig(mode, link(60, 0, 0));
        rig.run_for(1000);
        rig.session(0).leave_now();
        assert_eq!(rig.session(0).ending(), Some(Ending::Stopped));
        rig.run_for(17);
        rig.machines[0].frozen = true;
        rig.run_for(100);
        let log = &rig.machines[1].log;
        assert!(if mode == Mode::Rollback { log.departures().len() == 1 } else { log.ending == Some(Ending::Stopped) });
    }
}

#[test]
fn only_the_host_can_kick_and_the_rest_play_on() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(2, 3, 1);
        let mut rig = fixture.rig(mode, link(80, 20, 10));
        rig.run_for(1500);
        assert_eq!(rig.session(1).kick(2), Err(RequestError::NotAllowed));
        assert_eq!([2, 2, 9].map(|address| rig.session(0).kick(address).is_ok()), [true, false, false]);
        rig.run_for(1000);
        assert_eq!(rig.machines[2].log.ending, Some(Ending::Refused(Refusal::Kicked)), "{mode:?}");
        rig.machines[2].frozen = true;
        rig.assert_all_finish_alike();
    }
}

#[test]
fn a_kicked_ticket_stays_out_and_its_slot_is_free_at_once() {
    let mut fixture = Fixture::new(1, 60, 1);
    let game = fixture.game.clone();
    let mut rig = fixture.served(ServerSettings::new(KEY), 2, link(40, 0, 0));
    rig.run_for(500);
    let slot = rig.session(1).slot();
    rig.session(0).kick(1).unwrap();
    for (ticket, ending) in [(1, Some(Ending::Refused(Refusal::Kicked))), (9, None)] {
        rig.run_for(200);
        rig.machines[1] = Machine::client(game.clone(), ClientSettings::player(KEY, [ticket; 16]));
        rig.run_for(500);
        assert_eq!(rig.machines[1].log.ending, ending);
    }
    assert_eq!(rig.session(1).slot(), slot);
}
