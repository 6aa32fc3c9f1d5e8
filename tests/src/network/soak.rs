//! One seeded match on a link with every fault at once.

use std::time::Duration;

use lockball::math::Random;
use lockball::net::{Conditions, Stats};

use super::{Fixture, Mode, OwnGame, Playable, link};
use crate::air_hockey::AirHockey;
use crate::magnets::{FULL_CHARGE, Magnets, State};

impl OwnGame for Magnets {}
impl OwnGame for AirHockey {}

/// Which game a trial plays.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
#[expect(missing_docs)]
pub enum Sport {
    CarSoccer,
    Magnets,
    AirHockey,
}

/// What a seed stands for.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    seed: u64,
    /// The network model.
    pub mode: Mode,
    team_size: usize,
    link: Conditions,
}

impl Trial {
    /// Modes take turns. The first of every five rounds has each fault at its worst; the others draw them.
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let team_size = 1 + random.below(4) as usize;
        let frame_rate = [30, 60, 60, 144][random.below(4) as usize];
        let mut up_to = |most: u32| if (seed / 4).is_multiple_of(5) { most } else { random.below(most + 1) };
        let link = link(up_to(300).into(), up_to(50).into(), up_to(30))
            .duplication_permille(up_to(100))
            .outages(Duration::from_secs(10), Duration::from_millis(up_to(2000).into()))
            .drift_permille(up_to(10))
            .frame_rate(frame_rate);
        Self { seed, mode: Mode::ALL[(seed % 4) as usize], team_size, link }
    }

    /// Plays the match, panics unless all end alike with nobody lost, and gives each machine's figures.
    pub fn run(self, sport: Sport, seconds: u32) -> Vec<Stats> {
        let soccer = Fixture::new(self.team_size, seconds, self.seed);
        match sport {
            Sport::CarSoccer => self.play(soccer),
            Sport::Magnets => {
                let start = State { world: soccer.start, charge: [FULL_CHARGE; _] };
                self.play(Fixture::<Magnets>::of(Magnets(soccer.game), start, self.seed))
            }
            Sport::AirHockey => {
                let hockey = AirHockey { seconds };
                self.play(Fixture::<AirHockey>::of(hockey.clone(), hockey.face_off(), self.seed))
            }
        }
    }

    fn play(self, mut fixture: Fixture<impl Playable>) -> Vec<Stats> {
        let mut rig = fixture.rig(self.mode, self.link);
        rig.assert_all_finish_alike();
        let last_tick = rig.session(0).timeline().confirmed_tick();
        for machine in &rig.machines {
            assert!(machine.log.departures().iter().all(|&(_, tick)| tick == last_tick), "a machine was given up");
        }
        (0..rig.machines.len()).map(|index| rig.session(index).stats()).collect()
    }
}
