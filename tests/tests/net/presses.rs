//! A press that `set_input` saw reaches a tick, however short it is and whatever the link does.

use lockball::Input;
use lockball::math::Random;
use lockball::net::{Notice, Throttle};
use lockball::simulation::Simulation;
use lockball_tests::network::{Fixture, Mode, Playable, link};
use serde::{Deserialize, Serialize};

/// Sets machine 1's input once a frame, with a stick that never rests and presses of one frame up to 60 ms. Gives the
/// number of presses, and the inputs that machine 0 confirmed for it.
fn play<G: Playable>(
    mut fixture: Fixture<G>,
    mode: Mode,
    seed: u64,
    input: fn(bool, i8) -> G::Input,
) -> (usize, Vec<G::Input>) {
    let mut random = Random::new(seed);
    let frame_rate = [20, 30, 60, 144, 500, 1000][seed as usize % 6];
    let link = link(random.below(200).into(), random.below(30).into(), 5 + random.below(25)).frame_rate(frame_rate);
    let outage = std::time::Duration::from_millis(random.below(600).into());
    let mut rig = fixture.rig(mode, link.outages(std::time::Duration::from_secs(2), outage));
    let (mut presses, mut is_down, mut next_change) = (0, false, 0);
    while rig.machines.iter_mut().any(|machine| machine.role.session().ending().is_none()) {
        let (index, now) = (rig.network.next_machine(), rig.network.elapsed().as_millis() as u32);
        assert!(now < 120_000, "the match is stuck");
        let machine = &mut rig.machines[index];
        let session = machine.role.session();
        if index == 1 {
            let may_press = session.stats().inputs > 0 && session.timeline().tick() < 360;
            if now >= next_change && (is_down || may_press) {
                is_down = !is_down;
                presses += usize::from(is_down);
                next_change = now + if is_down { random.below(60) } else { 40 + random.below(300) };
            }
            session.set_input(input(is_down, random.next_u32() as i8));
        }
        rig.network.run_frame(session, |session, notice| {
            if let Notice::Confirmed { tick } = notice {
                machine.log.ticks.insert(tick, (0, session.timeline().confirmed_inputs().to_vec()));
            }
        });
    }
    let slot = rig.session(1).slot().unwrap();
    (presses, rig.machines[0].log.used(slot))
}

fn count_presses(buttons: impl Iterator<Item = bool>) -> usize {
    buttons.fold((0, false), |(count, was_down), is_down| (count + usize::from(is_down && !was_down), is_down)).0
}

#[test]
fn every_jump_reaches_a_tick() {
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..12).map(move |seed| (mode, seed))) {
        // The bot has the car until the first input comes, and is too far from the ball to jump by then.
        let (presses, used) =
            play(Fixture::new(1, 4, seed), mode, seed, |jump, steer| Input { jump, steer, ..Input::NEUTRAL });
        assert!(presses > 5);
        assert_eq!(count_presses(used.iter().map(|input| input.jump)), presses, "{mode:?}, seed {seed}");
    }
}

/// A game that says nothing about its inputs.
#[derive(Clone)]
struct Plain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Controls {
    stick: i8,
    fire: bool,
}

impl Simulation for Plain {
    type State = u32;
    type Input = Controls;
    type Event = ();

    fn fingerprint(&self) -> u64 {
        0
    }

    fn step(&self, tick: &mut u32, _: &[Controls], _: &mut impl Extend<()>) {
        *tick += 1;
    }

    fn is_over(&self, &tick: &u32) -> bool {
        tick >= 600
    }
}

#[test]
fn any_game_keeps_its_presses_without_saying_which_fields_are_buttons() {
    for (mode, seed) in [Mode::Lockstep, Mode::Served(Throttle::Upstream)]
        .into_iter()
        .flat_map(|mode| (0..6).map(move |seed| (mode, seed)))
    {
        let (presses, used) =
            play(Fixture::<Plain>::of(Plain, 0, seed), mode, seed, |fire, stick| Controls { stick, fire });
        assert!(presses > 5);
        assert_eq!(count_presses(used.iter().map(|input| input.fire)), presses, "{mode:?}, seed {seed}");
    }
}

#[test]
fn a_stick_that_moves_in_every_frame_builds_up_no_delay() {
    let mut fixture = Fixture::<Plain>::of(Plain, 0, 1);
    let mut rig = fixture.rig(Mode::Rollback, link(20, 0, 0));
    rig.run_for(500);
    (1..=100).for_each(|stick| rig.session(0).set_input(Controls { stick, fire: false }));
    rig.machines[0].script = Some(|_| Controls { stick: 101, fire: false });
    rig.assert_all_finish_alike();
    assert!(rig.machines[0].log.used(0).iter().all(|input| [0, 101].contains(&input.stick)));
}
