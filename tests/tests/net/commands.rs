//! Commands on an agreed tick, and the application's own messages.

use std::io::Cursor;

use lockball::math::{Scalar, Vec3};
use lockball::net::{ClientSettings, Ending, MAX_CHAT_BYTES, Permissions, RequestError, ServerSettings};
use lockball::replay::{Labels, Recorder, Replay, SimulationRecorder};
use lockball::simulation::{Command, Sender, TimedCommand};
use lockball::{BallState, CarState, Input, Simulation};
use lockball_tests::network::{Fixture, KEY, Machine, Mode, Rig, link};

fn above_the_centre(height: i16) -> Vec3 {
    Vec3::new(Scalar::ZERO, Scalar::ZERO, Scalar::from_int(height))
}

fn confirmed_ticks(rig: &mut Rig<'_>) -> Vec<u32> {
    (0..rig.machines.len()).map(|index| rig.session(index).timeline().confirmed_tick()).collect()
}

#[test]
fn a_pause_holds_every_machine_on_one_tick_until_anyone_resumes() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(1, 3, 1);
        let mut rig = fixture.party(mode, &[1, 1], link(120, 30, 20));
        let last = rig.machines.len() - 1;
        rig.run_for(1500);
        rig.session(last).command(Command::Pause).unwrap();
        // Longer than any timeout.
        rig.run_for(12_000);
        let paused_at = rig.machines[0].log.commands[0].tick;
        assert_eq!(confirmed_ticks(&mut rig), vec![paused_at; last + 1], "{mode:?}");
        assert!((0..=last).all(|index| rig.session(index).is_paused()));

        rig.session(last).command(Command::set_ball(BallState::at(above_the_centre(1500)))).unwrap();
        rig.run_for(3000);
        assert_eq!(confirmed_ticks(&mut rig), vec![rig.machines[0].log.commands[1].tick; last + 1], "{mode:?}");
        assert!(rig.session(last).timeline().confirmed().ball().position().z > Scalar::from_int(1499));

        rig.session(last - 1).command(Command::Resume).unwrap();
        rig.run_to_result(1);
        for machine in &rig.machines {
            assert_eq!(machine.log.results, rig.machines[0].log.results);
            assert_eq!((machine.log.commands.len(), machine.log.desync_ticks()), (3, vec![]));
        }
    }
}

#[test]
fn a_press_in_a_pause_is_no_part_of_the_match() {
    let mut fixture = Fixture::new(1, 2, 1);
    let mut rig = fixture.party(Mode::Rollback, &[1, 1], link(40, 0, 0));
    rig.machines[0].script = Some(|_| Input::NEUTRAL);
    rig.session(0).command(Command::Pause).unwrap();
    rig.run_for(1000);
    for jump in [true, false] {
        rig.session(0).set_input(Input { jump, ..Input::NEUTRAL });
        rig.run_for(50);
    }
    rig.session(1).command(Command::Resume).unwrap();
    rig.run_to_result(1);
    assert!(rig.machines[1].log.used(0).iter().all(|input| !input.jump));
}

#[test]
fn a_burst_of_commands_from_everyone_happens_once_in_order_and_alike() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(2, 8, 2);
        let mut rig = fixture.party(mode, &[1, 1, 1], link(150, 40, 25));
        rig.run_until(|rig| confirmed_ticks(rig).iter().all(|&tick| tick > 0));
        let place = |number: i16| Command::set_car(3, CarState::at(above_the_centre(300 + number)));
        for (number, index) in (0..6).flat_map(|number| (0..3).map(move |index| (number, index))) {
            rig.session(index).command(place(number)).unwrap();
        }
        rig.run_to_result(1);
        let commands = rig.machines[0].log.commands.clone();
        assert_eq!(commands.len(), 18, "{mode:?}");
        let of_one = commands.iter().filter(|timed| timed.sender == commands[0].sender);
        assert!(of_one.map(|timed| timed.command.clone()).eq((0..6).map(place)));
        for machine in &rig.machines {
            assert_eq!((&machine.log.commands, &machine.log.results), (&commands, &rig.machines[0].log.results));
        }
    }
}

#[test]
fn a_forfeit_ends_the_match_even_in_a_pause() {
    for mode in Mode::ALL {
        let mut fixture = Fixture::new(1, 60, 1);
        let mut rig = fixture.party(mode, &[1, 1], link(100, 20, 10));
        let last = rig.machines.len() - 1;
        rig.run_for(1500);
        let slot = rig.session(last).slot().unwrap() as u8;
        assert_eq!(rig.session(last).command(Command::Forfeit { slot: 1 - slot }), Err(RequestError::NotAllowed));
        rig.session(0).command(Command::Pause).unwrap();
        rig.run_for(1000);
        rig.session(last).command(Command::Forfeit { slot }).unwrap();
        rig.run_to_result(1);
        assert_eq!(rig.session(last).command(Command::Resume), Err(RequestError::NotNow));
        (0..=last).for_each(|index| rig.session(index).leave());
        rig.assert_all_end_alike(Ending::Forfeited { slot });
    }
}

#[test]
fn a_server_takes_only_the_commands_that_it_permits() {
    let mut fixture = Fixture::new(1, 30, 1);
    let game = fixture.game.clone();
    let mut rig = fixture.served(ServerSettings::new(KEY).permissions(Permissions::PAUSE), 2, link(40, 0, 0));
    rig.machines[2].frozen = true;
    assert_eq!(rig.session(1).command(Command::Pause), Err(RequestError::NotNow));
    rig.run_for(500);
    assert_eq!(rig.session(1).command(Command::Forfeit { slot: 0 }), Err(RequestError::NotAllowed));
    assert_eq!(rig.session(1).command(Command::custom(&7).unwrap()), Err(RequestError::NotAllowed));
    rig.session(1).command(Command::Pause).unwrap();
    rig.run_for(500);
    rig.machines[2] = Machine::client(game, ClientSettings::spectator(KEY));
    rig.run_for(500);
    assert!(rig.session(2).is_paused(), "one who joins late learns of the pause");
    assert_eq!(rig.session(2).command(Command::Resume), Err(RequestError::NotAllowed));
}

#[test]
fn both_kinds_of_replay_keep_commands_and_late_names() {
    let Fixture { game, start: mut world, .. } = Fixture::new(1, 10, 1);
    let mut soccer = Recorder::new(Vec::new(), &game, &world, &Labels::new()).unwrap();
    let mut any = SimulationRecorder::new(Vec::new(), game.clone(), 0, &world, &Labels::new()).unwrap();
    let timed = TimedCommand::new(300, Sender::Server, Command::set_ball(BallState::at(above_the_centre(900))));
    assert!(soccer.record_command(&timed).is_err(), "it is not for the next tick");
    for tick in 1..=400 {
        if tick == timed.tick {
            game.apply_command(&mut world, timed.sender, &timed.command);
            [soccer.record_command(&timed), any.record_command(&timed), soccer.rename(1, "<b>"), any.rename(1, "<b>")]
                .into_iter()
                .for_each(Result::unwrap);
        }
        let events = game.step(&mut world, &[]);
        soccer.record(&[], &world, &events).unwrap();
        any.record(&[Input::NEUTRAL; 2], &world).unwrap();
    }
    assert!(world.ball().position().z > Scalar::from_int(500));
    let files = [(soccer.finish().unwrap(), "Blue 1"), (any.finish().unwrap(), "Player 1")];
    for (bytes, first_name) in files {
        let mut replay = Replay::new(Cursor::new(bytes)).unwrap();
        assert_eq!(replay.commands_at(300).unwrap(), std::slice::from_ref(&timed));
        assert_eq!(replay.names(), [first_name, "<b>"]);
        assert!(replay.verify(&game).unwrap().passed());
        assert_eq!(replay.seek(&game, 400).unwrap(), world);
        assert_eq!(replay.page(game.arena()).is_ok_and(|page| !page.contains("\"<b>")), first_name == "Blue 1");
    }
}

#[test]
fn chat_reaches_everyone_else_once_and_in_order() {
    for mode in [Mode::Rollback, Mode::SERVED[0]] {
        let mut fixture = Fixture::new(2, 1, 1);
        let mut rig = fixture.party(mode, &[1, 2, 1], link(100, 50, 30).duplication_permille(200));
        assert_eq!(rig.session(0).chat(&[0; MAX_CHAT_BYTES + 1]), Err(RequestError::TooLong));
        rig.run_to_result(1);
        let (count, mut sent) = (rig.machines.len(), [0; 4]);
        rig.run_until(|rig| {
            for (index, sent) in sent.iter_mut().enumerate().take(count).filter(|(_, sent)| **sent < 20) {
                match rig.session(index).chat(&[*sent; MAX_CHAT_BYTES]) {
                    Ok(()) => *sent += 1,
                    Err(error) => assert_eq!(error, RequestError::Busy),
                }
            }
            rig.machines.iter().all(|machine| machine.log.chat.len() == 20 * (count - 1))
        });
        for (author, reader) in (0..count).map(|author| (author, (author + 1) % count)) {
            let sender = rig.session(author).slot().map_or(Sender::Server, |slot| Sender::Player(slot as u8));
            let heard = rig.machines[reader].log.chat.iter().filter(|(from, _)| *from == sender);
            assert!(heard.map(|(_, bytes)| bytes.clone()).eq((0..20).map(|number| vec![number; MAX_CHAT_BYTES])));
        }
    }
}
