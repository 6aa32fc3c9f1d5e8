//! A strategy game: four bots fight for a minute, and the first player sends a box of units to the centre.

mod game;

use game::{Armies, MAP_WIDTH, March};
use lockball::math::Vec3;
use lockball::simulation::{Command, ForEach, Sender, Simulation};

fn main() {
    let armies = Armies { players: 4, units: 2000, seconds: 60 };
    let (mut battle, to) = (armies.start(), Vec3::from_ints(MAP_WIDTH / 2, MAP_WIDTH / 2, 0));
    let march = March { units: battle.select(0, Vec3::ZERO, to).collect(), to };
    armies.apply_command(&mut battle, Sender::Player(0), &Command::custom(&march).expect("the selection fits"));
    while !armies.is_over(&battle) {
        let orders: Vec<_> = (0..4).map(|slot| armies.bot_input(&battle, slot, &mut Default::default())).collect();
        armies.step(&mut battle, &orders, &mut ForEach(drop));
    }
    battle.players.iter().for_each(|player| println!("{player:?}"));
}
