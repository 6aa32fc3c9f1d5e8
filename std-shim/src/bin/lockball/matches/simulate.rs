//! `lockball match`: bots on separate machines, joined by a simulated link.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use lockball::net::{
    Client, ClientSettings, Conditions, Ending, Notice, Peer, PeerSettings, Server, ServerSettings, Session,
    SimulatedNetwork,
};
use lockball::{Game, TICK_RATE, World};

use super::live::Interrupts;
use super::machine::{Machine, SessionKind};
use super::options::{DelayArgs, MatchArgs, ServerArgs, history};
use super::recording::ReportArgs;
use super::summary::Summary;

/// A simulated network needs no secret.
const KEY: [u8; 16] = [0; 16];
/// Ticks of lockstep's delay beyond the one-way trip: a frame at each end, and one to make up for a lost datagram.
const LOCKSTEP_MARGIN: u32 = 6;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    #[command(flatten)]
    game: MatchArgs,
    /// The network model. For the game's mode, use --rule mode=NAME
    #[arg(long, value_enum, ignore_case = true, default_value_t = Mode::Rollback)]
    mode: Mode,
    /// The link's round trip
    #[arg(long, value_name = "MS", default_value_t = 60, value_parser = value_parser!(u32).range(..=1000))]
    latency: u32,
    /// How much longer or shorter each one-way trip can be
    #[arg(long, value_name = "MS", default_value_t = 10, value_parser = value_parser!(u32).range(..=500))]
    jitter: u32,
    /// Datagrams lost in each direction, to a tenth of a percent
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = parse_permille)]
    loss: u32,
    #[command(flatten)]
    delay: DelayArgs,
    #[command(flatten)]
    server: ServerArgs,
    /// Plant a desync: move the ball by 1 uu in the last player's confirmed world at this tick
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u32).range(1..))]
    corrupt_at: Option<u32>,
    #[command(flatten)]
    report: ReportArgs,
    /// Record every machine's own replay in this folder
    #[arg(long, value_name = "DIR")]
    out_each: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Peers wait for each other's inputs
    Lockstep,
    /// Peers guess each other's inputs, and rewind when they were wrong
    Rollback,
    /// Clients predict ahead of an authoritative server
    Server,
}

fn parse_permille(percent: &str) -> Result<u32, &'static str> {
    let percent = percent.strip_suffix('%').unwrap_or(percent).parse::<f64>().ok();
    let permille = percent.filter(|percent| (0.0..=100.0).contains(percent)).map(|percent| (10.0 * percent).round());
    permille.map(|permille| permille as u32).ok_or("it must be a number from 0 to 100")
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let has_server = args.mode == Mode::Server;
    ensure!(has_server || !args.server.are_given(), "--throttle and --input-decay need --mode server");
    ensure!(!has_server || args.delay.input_delay.is_none(), "a server's clients have no --input-delay");
    let game = args.game.load()?;
    let start = args.game.kickoff(&game, 1)?;
    let mut histories = vec![history(&start); start.cars().len() + usize::from(has_server)];
    let mut sessions = if has_server {
        args.served(&game, &start, &mut histories)?
    } else {
        args.peers(&game, &start, &mut histories)?
    };
    let interrupts = Interrupts::catch()?;
    let mut machines = args.machines(&sessions)?;
    if !args.report.json {
        writeln!(io::stdout(), "{}", args.headline())?;
    }

    let played = args.play(&mut machines, &mut sessions, &interrupts);
    let last_tick = sessions.last().map_or(0, |session| session.timeline().confirmed().tick());
    let kind = if has_server { SessionKind::Server } else { SessionKind::Peer };
    let saw_desync = machines.iter().any(|machine| !machine.desyncs.is_empty());
    let summary = Summary::new(machines.into_iter().zip(sessions.iter().map(AsRef::as_ref)).collect(), kind);
    played?;
    if let Some(tick) = args.corrupt_at.filter(|&tick| tick > last_tick) {
        writeln!(io::stderr(), "warning: the match ended at tick {last_tick}, before --corrupt-at {tick}").ok();
    } else if let Some(tick) = args.corrupt_at.filter(|_| !saw_desync) {
        let cause = "a client that falls behind skips ticks by taking the server's world";
        writeln!(io::stderr(), "warning: tick {tick} was never compared, so --corrupt-at showed nothing: {cause}").ok();
    }
    summary.print(args.report.json)
}

type Sessions<'a> = Vec<Box<dyn Session<Game<'a>> + 'a>>;

impl Args {
    fn headline(&self) -> String {
        let Self { latency, jitter, game: MatchArgs { team_size, seed, .. }, .. } = self;
        let mode = match self.mode {
            Mode::Lockstep => "in lockstep",
            Mode::Rollback => "with rollback",
            Mode::Server => "on a server",
        };
        let link = format!("{latency} ms round trip, {jitter} ms jitter, {}% loss", f64::from(self.loss) / 10.0);
        format!("{team_size}v{team_size} {mode}, seed {seed}: {link}")
    }

    fn peers<'a>(
        &self,
        game: &Game<'a>,
        start: &World,
        histories: &'a mut [Vec<World>],
    ) -> anyhow::Result<Sessions<'a>> {
        let players = histories.len();
        let one_way_ticks = ((self.latency / 2 + self.jitter) * TICK_RATE).div_ceil(1000);
        let covering_delay = (one_way_ticks + LOCKSTEP_MARGIN).min(PeerSettings::MAX_INPUT_DELAY);
        let settings = self.delay.apply(match self.mode {
            Mode::Lockstep => PeerSettings::lockstep(players).input_delay(covering_delay),
            _ => PeerSettings::rollback(players),
        });
        let mut sessions = Sessions::new();
        for (index, history) in histories.iter_mut().enumerate() {
            let mut peer = Peer::new(game.clone(), start.clone(), index, settings, history)?;
            self.corrupt_at
                .filter(|_| index + 1 == players)
                .inspect(|&tick| peer.corrupt_with(tick, World::displace_ball));
            sessions.push(Box::new(peer));
        }
        Ok(sessions)
    }

    fn served<'a>(
        &self,
        game: &Game<'a>,
        start: &World,
        histories: &'a mut [Vec<World>],
    ) -> anyhow::Result<Sessions<'a>> {
        let (servers, clients) = histories.split_at_mut(1);
        let players = start.cars().len();
        let settings = self.server.apply(ServerSettings::new(KEY)).wait_for(players);
        let mut sessions: Sessions =
            vec![Box::new(Server::new(game.clone(), start.clone(), settings, &mut servers[0])?)];
        for (index, history) in clients.iter_mut().enumerate() {
            let mut client = Client::new(game.clone(), ClientSettings::player(KEY, [index as u8; 16]));
            client.set_history(history);
            self.corrupt_at
                .filter(|_| index + 1 == players)
                .inspect(|&tick| client.corrupt_with(tick, World::displace_ball));
            sessions.push(Box::new(client));
        }
        Ok(sessions)
    }

    /// Checks every file's name before it creates any.
    fn machines(&self, sessions: &Sessions<'_>) -> anyhow::Result<Vec<Machine>> {
        let server = (self.mode == Mode::Server).then(|| "server".to_owned());
        let names = server.into_iter().chain((0..).map(|index| format!("player-{index}"))).take(sessions.len());
        if let Some(folder) = &self.out_each {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let mut main_recording = self.report.default_recording(1)?;
        let mut machines: Vec<_> =
            names.map(|name| Machine::new(name, self.game.seed, main_recording.take())).collect();
        if let Some(folder) = &self.out_each {
            for machine in &mut machines {
                let path = folder.join(format!("{}.lockball", machine.name));
                ensure!(self.report.out.as_ref() != Some(&path), "--out and --out-each both name {}", path.display());
                machine.recordings.push(self.report.extra_recording(path)?);
            }
        }
        machines[0].start_recording(sessions[0].timeline());
        Ok(machines)
    }

    /// Ctrl-C ends it early, and the recordings are still finished.
    fn play(
        &self,
        machines: &mut [Machine],
        sessions: &mut Sessions<'_>,
        interrupts: &Interrupts,
    ) -> anyhow::Result<()> {
        let millis = |count: u32| Duration::from_millis(count.into());
        let link = Conditions::perfect().latency(millis(self.latency)).jitter(millis(self.jitter));
        let mut storage = vec![0; sessions.len() * SimulatedNetwork::STORAGE_PER_MACHINE];
        let mut network =
            SimulatedNetwork::new(sessions.len(), link.loss_permille(self.loss), self.game.seed, &mut storage)?;
        let progress = ProgressBar::new(sessions[0].timeline().confirmed().clock().into())
            .with_style(ProgressStyle::with_template("{bar:40} {msg}")?)
            .with_finish(indicatif::ProgressFinish::AndClear);
        while interrupts.count() == 0 && sessions.iter().any(|session| session.ending().is_none()) {
            let index = network.next_machine();
            let (machine, mut outcome) = (&mut machines[index], Ok(()));
            network.run_frame(sessions[index].as_mut(), |session, notice| {
                if outcome.is_ok() {
                    machine.handle_notice(session, notice);
                    outcome = self.check_link(machine, notice);
                }
                if matches!(notice, Notice::Confirmed { tick } if index == 0 && tick % TICK_RATE == 0) {
                    show_progress(&progress, session.timeline().confirmed());
                }
            });
            outcome?;
        }
        Ok(())
    }

    /// Peers that have desynced can finish at different ticks. Otherwise a lost machine leaves nothing to compare.
    fn check_link(&self, machine: &Machine, notice: Notice) -> anyhow::Result<()> {
        let peer_lost =
            matches!(notice, Notice::Left { .. }) && self.mode != Mode::Server && machine.desyncs.is_empty();
        if peer_lost || notice == Notice::Ended(Ending::TimedOut) {
            bail!("the link is too poor to play on: {} gave up waiting", machine.name);
        }
        Ok(())
    }
}

fn show_progress(progress: &ProgressBar, world: &World) {
    let (seconds, [blue, orange]) = (world.clock().div_ceil(TICK_RATE), world.score());
    let (left, sign) = if world.is_overtime() { (0, "+") } else { (world.clock(), "") };
    progress.set_position(progress.length().unwrap_or(0).saturating_sub(left.into()));
    progress.set_message(format!("{sign}{}:{:02}  blue {blue}, orange {orange}", seconds / 60, seconds % 60));
}
