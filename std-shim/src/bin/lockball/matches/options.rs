//! Options that several of these commands share.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, ensure};
use clap::{ValueEnum, value_parser};
use lockball::net::{PeerSettings, ServerSettings, Throttle};
use lockball::transport::Link;
use lockball::{Game, MAX_CARS, World};

use crate::game_args::{ArenaArgs, PresetArgs, RulesArgs};
use crate::invitation::Ticket;

#[derive(clap::Args)]
pub(super) struct MatchArgs {
    /// Decides the kickoffs, the bots' choices and a simulated link's faults
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    /// Time on the match clock; short for --rule match-seconds=N [default: 300]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// Cars a side
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=MAX_CARS as i64 / 2))]
    pub(super) team_size: u8,
    #[command(flatten)]
    presets: PresetArgs,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

impl MatchArgs {
    pub(super) fn load(&self) -> anyhow::Result<Game<'static>> {
        let mut rules = self.rules.load()?;
        if let Some(seconds) = self.seconds {
            rules.set("match-seconds", &seconds.to_string()).with_context(|| format!("--seconds {seconds}"))?;
        }
        Ok(Game::new(rules, self.arena.load()?)?)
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

    pub(super) fn settings(&self, key: [u8; 16]) -> ServerSettings {
        let downstream = self.throttle == Some(ThrottleArg::Downstream);
        let settings =
            ServerSettings::new(key).throttle(if downstream { Throttle::Downstream } else { Throttle::Upstream });
        self.input_decay.map_or(settings, |ticks| settings.input_decay(ticks))
    }
}

#[derive(clap::Args)]
pub(super) struct ListenArgs {
    /// The UDP address to listen on, such as 0.0.0.0:4433 [default: a free port on loopback]
    #[arg(long, value_name = "IP:PORT")]
    pub(super) listen: Option<SocketAddr>,
    /// The name or address by which others reach this machine, for the link [default: the one listened on]
    #[arg(long, value_name = "NAME")]
    host: Option<String>,
}

/// Where else to listen, if the name has an address of the other IP version that `listening` does not cover.
fn other_version(listening: IpAddr, mut named: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let other = named.find(|ip| ip.is_ipv4() != listening.is_ipv4())?;
    match listening {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Some(Ipv6Addr::UNSPECIFIED.into()),
        // `[::]` takes both, and an address that was asked for by itself is not widened.
        _ => (listening.is_loopback() && other.is_loopback()).then_some(other),
    }
}

#[test]
fn a_name_with_both_ip_versions_is_listened_for_on_both() {
    let other = |listening: &str, named: &[&str]| {
        other_version(listening.parse().unwrap(), named.iter().map(|ip| ip.parse().unwrap())).map(|ip| ip.to_string())
    };
    assert_eq!(other("127.0.0.1", &["::1", "127.0.0.1"]).as_deref(), Some("::1"));
    assert_eq!(other("0.0.0.0", &["192.0.2.1", "2001:db8::1"]).as_deref(), Some("::"));
    assert_eq!(other("0.0.0.0", &["192.0.2.1"]), None);
    assert_eq!(other("127.0.0.1", &["2001:db8::1"]), None);
}

impl ListenArgs {
    fn address(&self) -> SocketAddr {
        self.listen.unwrap_or(([127, 0, 0, 1], 0).into())
    }

    /// A second address to listen on, if `--host` has both IP versions. The name need not resolve on this machine.
    pub(super) fn second_ip(&self) -> Option<IpAddr> {
        let named = (self.host.as_deref()?, 0).to_socket_addrs().ok()?;
        other_version(self.address().ip(), named.map(|address| address.ip()))
    }

    /// Listens with `open`, and gives the link as others should use it.
    pub(super) fn open<T>(
        &self,
        open: impl FnOnce(SocketAddr) -> std::io::Result<(T, Link)>,
    ) -> anyhow::Result<(T, Link)> {
        let address = self.address();
        ensure!(
            self.host.is_some() || !address.ip().is_unspecified(),
            "nobody can connect to {}: add --host with the name or address by which others reach this machine",
            address.ip()
        );
        let (listener, link) = open(address).with_context(|| format!("cannot listen on {address}"))?;
        let Some(host) = &self.host else { return Ok((listener, link)) };
        Ok((listener, link.with_host(host).with_context(|| format!("--host {host}"))?))
    }
}
