//! Options that several of these commands share.

use anyhow::{Context, ensure};
use clap::{ValueEnum, value_parser};
use lockball::net::{PeerSettings, Permissions, ServerSettings, Throttle};
use lockball::{Game, MAX_CARS, World};

use crate::game_args::{ArenaArgs, ClockArgs, PresetArgs, RulesArgs};
use crate::invitation::Ticket;

#[derive(clap::Args)]
pub(super) struct MatchArgs {
    /// Decides the kickoffs, the bots' choices and a simulated link's faults
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    #[command(flatten)]
    clock: ClockArgs,
    /// Cars a side
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=MAX_CARS as i64 / 2))]
    pub(super) team_size: u8,
    #[command(flatten)]
    pub(super) presets: PresetArgs,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

impl MatchArgs {
    pub(super) fn load(&self) -> anyhow::Result<Game<'static>> {
        Ok(Game::new(self.clock.apply(self.rules.load()?)?, self.arena.load()?)?)
    }

    /// For a guest, whose rules will be the host's.
    pub(super) fn load_for_joining(&self) -> anyhow::Result<Game<'static>> {
        Ok(Game::for_joining(self.arena.load()?))
    }

    /// Matches count from 1, and each has the next seed.
    pub(super) fn kickoff(&self, game: &Game<'_>, number: u32) -> anyhow::Result<World> {
        let seed = self.seed.wrapping_add(u64::from(number) - 1);
        Ok(game.kickoff(self.presets.roster(game.rules(), self.team_size)?, seed))
    }
}

#[derive(clap::Args)]
pub(super) struct ReserveArgs {
    /// Keep a car for whoever joins with this --ticket of 32 hexadecimal digits. It can be repeated
    #[arg(long, value_name = "CAR=TICKET", value_parser = parse_reservation)]
    reserve: Vec<(usize, [u8; 16])>,
}

fn parse_reservation(text: &str) -> anyhow::Result<(usize, [u8; 16])> {
    let (car, ticket) = text.split_once('=').context("write a car's number, = and a ticket")?;
    Ok((car.trim().parse().context("cars are numbered from 0")?, ticket.parse::<Ticket>()?.0))
}

impl ReserveArgs {
    pub(super) fn apply(&self, mut reserve: impl FnMut(usize, [u8; 16]) -> anyhow::Result<()>) -> anyhow::Result<()> {
        for (index, &(car, ticket)) in self.reserve.iter().enumerate() {
            ensure!(self.reserve[..index].iter().all(|earlier| earlier.0 != car), "--reserve names car {car} twice");
            reserve(car, ticket).with_context(|| format!("cannot reserve car {car}"))?;
        }
        Ok(())
    }
}

/// Room for the confirmed worlds among which a desync's evidence is found.
pub(super) fn history(start: &World) -> Vec<World> {
    vec![start.clone(); lockball::net::FULL_HISTORY]
}

#[derive(clap::Args)]
pub(super) struct DelayArgs {
    /// Between peers: ticks from taking an input to using it [default: 3; in lockstep, enough for the link]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u32).range(..=i64::from(PeerSettings::MAX_INPUT_DELAY)))]
    pub(super) input_delay: Option<u32>,
}

impl DelayArgs {
    pub(super) fn apply(&self, settings: PeerSettings) -> PeerSettings {
        self.input_delay.map_or(settings, |ticks| settings.input_delay(ticks))
    }
}

#[derive(clap::Args)]
pub(super) struct ServerArgs {
    /// With a server: how input buffers are kept at their depth [default: upstream]
    #[arg(long, value_enum, ignore_case = true)]
    throttle: Option<ThrottleArg>,
    /// With a server: ticks over which clients fade others' analog inputs; 0 holds them [default: 18]
    #[arg(long, value_name = "TICKS")]
    input_decay: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ThrottleArg {
    /// Clients run slightly faster or slower
    Upstream,
    /// The server uses 0, 1 or 2 inputs a tick
    Downstream,
}

impl ServerArgs {
    pub(super) fn are_given(&self) -> bool {
        self.throttle.is_some() || self.input_decay.is_some()
    }

    pub(super) fn apply(&self, settings: ServerSettings) -> ServerSettings {
        let downstream = self.throttle == Some(ThrottleArg::Downstream);
        let settings = settings.throttle(if downstream { Throttle::Downstream } else { Throttle::Upstream });
        self.input_decay.map_or(settings, |ticks| settings.input_decay(ticks))
    }
}

#[derive(clap::Args)]
pub(super) struct AllowArgs {
    /// The commands that players may give [default: none]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    allow: Vec<Allowed>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Allowed {
    /// Pause and resume
    Pause,
    /// Give the match up
    Forfeit,
    /// Put the ball or a car somewhere, for training
    Placing,
}

impl AllowArgs {
    pub(super) fn permissions(&self) -> Permissions {
        self.allow.iter().fold(Permissions::NONE, |all, allowed| {
            all.and(match allowed {
                Allowed::Pause => Permissions::PAUSE,
                Allowed::Forfeit => Permissions::FORFEIT,
                Allowed::Placing => Permissions::CUSTOM,
            })
        })
    }
}
