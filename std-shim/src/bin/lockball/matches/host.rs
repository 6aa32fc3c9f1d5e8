//! `lockball host`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use lockball::host::{Agones, Host, HostEvent, HostSettings, HostedGame};
use lockball::net::ServerSettings;
use lockball::replay::{Labels, Recorder, ReplayWriter, Tracker};
use lockball::transport::random_secret;
use lockball::{Game, MAX_CARS, World, rules_file};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::listening::{CertificateArgs, ListenArgs};
use super::options::{AllowArgs, MatchArgs, ServerArgs};
use crate::game_args::PresetArgs;
use crate::output::log;

const TOKEN_VARIABLE: &str = "LOCKBALL_TOKEN";

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    #[command(flatten)]
    socket: ListenArgs,
    #[command(flatten)]
    certificate: CertificateArgs,
    /// The TCP address of the matchmaker's interface. Its token is LOCKBALL_TOKEN, or else a new one that is printed
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8080")]
    http: SocketAddr,
    /// How many rooms may be open at once
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    max_rooms: u32,
    /// Threads that run the rooms [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Seconds for which a room stays with nobody in it
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    empty_seconds: u32,
    /// How many rooms that have ended can still be read
    #[arg(long, value_name = "N", default_value_t = 1000)]
    results: usize,
    /// Record each match in this folder
    #[arg(long, value_name = "DIR", default_value = "replays")]
    replays: PathBuf,
    /// Record nothing
    #[arg(long, conflicts_with = "replays")]
    no_replays: bool,
    /// Report to the Agones SDK in this pod, and take the address and port for links from it
    #[arg(long, requires = "listen")]
    agones: bool,
    #[command(flatten, next_help_heading = "For every room, unless its request says otherwise")]
    game: MatchArgs,
    #[command(flatten)]
    allowed: AllowArgs,
    #[command(flatten)]
    server: ServerArgs,
}

struct CarSoccer {
    args: Args,
    game: Game<'static>,
    /// Each room that names none takes the next.
    seed: AtomicU64,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct Setup {
    seed: Option<u64>,
    team_size: Option<u8>,
    presets: Option<Vec<String>>,
    /// As for `--rule`.
    rules: BTreeMap<String, Value>,
}

impl CarSoccer {
    fn set_up(&self, setup: Setup) -> anyhow::Result<(Game<'static>, World)> {
        let (mut rules, mut changes) = (self.game.rules().clone(), Vec::new());
        for (name, value) in setup.rules {
            changes.push(match value {
                Value::String(text) => format!("{name}={text}"),
                Value::Number(_) | Value::Bool(_) => format!("{name}={value}"),
                _ => bail!("the rule {name} must be a number, a string or a truth value"),
            });
        }
        rules_file::apply_all(&mut rules, &changes)?;
        let (game, team_size) =
            (Game::new(rules, self.game.arena())?, setup.team_size.unwrap_or(self.args.game.team_size));
        ensure!((1..=MAX_CARS / 2).contains(&usize::from(team_size)), "team_size must be from 1 to {}", MAX_CARS / 2);
        let usual = || self.args.game.presets.presets.iter().take(2 * usize::from(team_size)).cloned().collect();
        let presets = PresetArgs { presets: setup.presets.unwrap_or_else(usual) };
        let seed = setup.seed.unwrap_or_else(|| self.seed.fetch_add(1, Ordering::Relaxed));
        let start = game.kickoff(presets.roster(game.rules(), team_size)?, seed);
        Ok((game, start))
    }
}

impl HostedGame for CarSoccer {
    type Simulation = Game<'static>;
    type Setup = Setup;

    fn start(&self, setup: Setup) -> Result<(Game<'static>, World), String> {
        self.set_up(setup).map_err(|error| format!("{error:#}").replacen("--preset", "presets", 1))
    }

    fn result(&self, world: &World) -> impl Serialize {
        json!({ "score": world.score(), "overtime": world.is_overtime() })
    }

    fn settings(&self, settings: ServerSettings) -> ServerSettings {
        self.args.server.apply(settings).permissions(self.args.allowed.permissions())
    }

    /// With the poses that the viewer shows.
    fn recorder<W: Write>(
        &self,
        file: W,
        game: &Game<'static>,
        _: u32,
        start: &World,
    ) -> io::Result<ReplayWriter<Game<'static>, W, impl Tracker<Game<'static>> + Send + use<W>>> {
        Recorder::new(file, game, start, &Labels::new().machine("server"))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.game.load()?;
    args.game.kickoff(&game, 1)?;
    let (agones, binding) = if args.agones {
        let (agones, binding) = Agones::connect(args.socket.port())?;
        (Some(agones), args.socket.named(binding)?)
    } else {
        (None, args.socket.binding()?)
    };
    let (binding, settings, http) = (args.certificate.apply(binding), args.settings(), args.http);
    let given = std::env::var_os(TOKEN_VARIABLE).map(|token| token.to_string_lossy().trim().to_owned());
    let (is_new, token) = (given.is_none(), given.unwrap_or(hex::encode(random_secret()?)));
    let soccer = CarSoccer { seed: args.game.seed.into(), args, game };
    let mut host = Host::listen(soccer, &binding, settings).context("cannot start the host")?;
    let http = host.serve_http(http, &token).with_context(|| format!("cannot serve HTTP on {http}"))?;
    host.run(agones, move |event| match event {
        HostEvent::Ready => {
            log(format_args!("The matchmaker's interface is at http://{http}"));
            if is_new {
                log(format_args!("Since {TOKEN_VARIABLE} is not set, its token is {token}"));
            }
        }
        // The players have their matches whether or not the results are read.
        HostEvent::Ended(room) => drop(writeln!(io::stdout(), "{}", json!(room))),
        HostEvent::Draining => {
            log("No new room is taken, and the host stops after its matches. Ctrl-C stops those too.")
        }
        HostEvent::Renewed => log("The certificate is renewed. The last links work until the next renewal."),
        HostEvent::Warning(warning) => log(format_args!("warning: {warning}")),
        _ => {}
    })?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn settings(&self) -> HostSettings {
        let settings = HostSettings::new().max_rooms(self.max_rooms as usize).results(self.results);
        let settings = settings.empty_timeout(Duration::from_secs(self.empty_seconds.into()));
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let settings = threads.into_iter().fold(settings, HostSettings::threads);
        if self.no_replays { settings } else { settings.replays(&self.replays) }
    }
}
