//! Fills a `lockball host` with 3v3 rooms over real connections on loopback, and gives what that costs the host.
//!
//! It needs Linux and two cores. The host gets the first to itself, and every client runs on the second.

mod understudy;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::Parser;
use lockball::net::{Client, ClientSettings, Notice, Session};
use lockball::transport::{Connections, Dialler, Link, random_secret};
use serde_json::{Value, json};
use tokio::time::{MissedTickBehavior, interval, sleep};

use self::understudy::Understudy;

const PLAYERS: usize = 6;
/// Between two rooms, so that their ticks do not fall due together.
const STAGGER: Duration = Duration::from_millis(37);
/// For the kickoffs' countdowns, in which nothing moves.
const WARM_UP: Duration = Duration::from_secs(6);
/// The unit of the times in `/proc`.
const CLOCK_TICK_SECONDS: f64 = 0.01;

#[derive(Parser)]
struct Args {
    /// A release build of the command, with the `host` feature
    lockball: PathBuf,
    /// How many rooms, for each run
    #[arg(required = true)]
    rooms: Vec<usize>,
    /// How long each is measured
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    /// The clients' frames a second. Each frame that has a new input sends a packet, so above 120 every tick does
    #[arg(long, default_value_t = 125)]
    frame_rate: u32,
}

struct Host {
    process: Child,
    url: String,
    token: String,
    replays: PathBuf,
}

impl Host {
    fn start(args: &Args, rooms: usize) -> anyhow::Result<Self> {
        let replays = std::env::temp_dir().join(format!("lockball-load-{}", std::process::id()));
        let mut command = Command::new("taskset");
        command.args(["-c", "0"]).arg(&args.lockball).args([
            "host",
            "--http",
            "127.0.0.1:0",
            "--max-rooms",
            &rooms.to_string(),
        ]);
        let mut process =
            command.arg("--replays").arg(&replays).env_remove("LOCKBALL_TOKEN").stderr(Stdio::piped()).spawn()?;
        let lines = BufReader::new(process.stderr.take().context("no pipe")?).lines();
        let mut last_words = lines.filter_map(|line| Some(line.ok()?.rsplit_once(' ')?.1.to_owned()));
        let (url, token) = last_words.next().zip(last_words.next()).context("the host did not start")?;
        Ok(Self { process, url, token, replays })
    }

    fn open_room(&self) -> anyhow::Result<Link> {
        let request = ureq::post(format!("{}/rooms", self.url)).config().proxy(None).build();
        let request = request.header("Authorization", format!("Bearer {}", self.token));
        let room: Value = request.send_json(json!({ "wait_for": PLAYERS }))?.body_mut().read_json()?;
        Ok(room["link"].as_str().context("no link")?.parse()?)
    }

    fn sample(&self, players: &[Connections]) -> anyhow::Result<Sample> {
        let request = ureq::get(format!("{}/metrics", self.url)).config().proxy(None).build();
        let metrics =
            request.header("Authorization", format!("Bearer {}", self.token)).call()?.body_mut().read_to_string()?;
        let (host, clients) = (process_figures(self.process.id())?, process_figures(std::process::id())?);
        let bytes = [0, 1].map(|way| players.iter().map(|player| player.wire_bytes()[way] as f64).sum());
        Ok(Sample { at: Instant::now(), metrics, host, clients, bytes })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        std::fs::remove_dir_all(&self.replays).ok();
    }
}

struct Sample {
    at: Instant,
    metrics: String,
    host: ProcessFigures,
    clients: ProcessFigures,
    /// To the players, and from them.
    bytes: [f64; 2],
}

impl Sample {
    fn metric(&self, name: &str) -> f64 {
        let values = self.metrics.lines().filter_map(|line| line.strip_prefix("lockball_")?.split_once(' '));
        values
            .filter(|(own, _)| own.split('{').next() == Some(name))
            .filter_map(|(_, value)| value.parse::<f64>().ok())
            .sum()
    }
}

struct ProcessFigures {
    user_seconds: f64,
    kernel_seconds: f64,
    megabytes: f64,
}

fn process_figures(id: u32) -> anyhow::Result<ProcessFigures> {
    let stat = std::fs::read_to_string(format!("/proc/{id}/stat"))?;
    // The fields are numbered as in proc(5).
    let field =
        |number: usize| anyhow::Ok(stat.split(' ').nth(number - 1).context("a short /proc file")?.parse::<f64>()?);
    let (user_seconds, kernel_seconds) = (field(14)? * CLOCK_TICK_SECONDS, field(15)? * CLOCK_TICK_SECONDS);
    Ok(ProcessFigures { user_seconds, kernel_seconds, megabytes: field(24)? * 4096.0 / 1e6 })
}

async fn play_room(link: Link, players: Vec<Connections>, seed: u64, frame_rate: u32) -> anyhow::Result<()> {
    let (game, mut clients) = (Understudy::new(seed), Vec::new());
    for connections in players {
        let settings = ClientSettings::player(link.key(), random_secret()?);
        Dialler::default().connect(&link, &connections).await?;
        clients.push((connections, Box::new(Client::with_simulation(game.clone(), Default::default(), settings))));
    }
    let (began, mut frames) = (Instant::now(), interval(Duration::from_secs(1) / frame_rate));
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        frames.tick().await;
        for (connections, client) in &mut clients {
            connections.run_frame(began.elapsed(), &mut **client, |client, notice| {
                if let (Notice::NeedInput, Some(slot)) = (notice, client.slot()) {
                    client.set_input(client.timeline().game().drive(slot));
                }
            });
            ensure!(client.ending().is_none(), "a client ended: {:?}", client.ending());
        }
    }
}

async fn measure(args: &Args, rooms: usize) -> anyhow::Result<()> {
    let (host, mut playing) = (Host::start(args, rooms)?, tokio::task::JoinSet::new());
    let players: Vec<_> = std::iter::repeat_with(Connections::crowded).take(rooms * PLAYERS).collect();
    for (seed, players) in players.chunks(PLAYERS).enumerate() {
        playing.spawn_local(play_room(host.open_room()?, players.to_vec(), seed as u64, args.frame_rate));
        sleep(STAGGER).await;
    }
    sleep(WARM_UP).await;
    let before = host.sample(&players)?;
    sleep(Duration::from_secs(args.seconds)).await;
    let after = host.sample(&players)?;
    if let Some(ended) = playing.try_join_next() {
        return ended?;
    }
    ensure!(after.metric("players") == (rooms * PLAYERS) as f64, "only {} players are there", after.metric("players"));
    let (seconds, rise) = ((after.at - before.at).as_secs_f64(), |name| after.metric(name) - before.metric(name));
    let share = |pick: fn(&Sample) -> f64| 100.0 * (pick(&after) - pick(&before)) / seconds;
    let kilobytes = |way: usize| (after.bytes[way] - before.bytes[way]) / seconds / players.len() as f64 / 1000.0;
    let (user, kernel) = (share(|sample| sample.host.user_seconds), share(|sample| sample.host.kernel_seconds));
    println!(
        "| {rooms} | {:.1} % | {kernel:.1} % | {:.2} % | {:.3} % | {:.2} % | {} | {:.0} | {:.1} | {:.1} | {:.0} % |",
        user + kernel,
        (user + kernel) / rooms as f64,
        100.0 * rise("late_ticks_total") / rise("ticks_total"),
        100.0 * rise("starved_inputs_total") / rise("inputs_total"),
        after.metric("desyncs_total"),
        after.host.megabytes,
        kilobytes(0),
        kilobytes(1),
        share(|sample| sample.clients.user_seconds + sample.clients.kernel_seconds),
    );
    ensure!(after.metric("desyncs_total") == 0.0, "a client's hash differed");
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let pinned = Command::new("taskset").args(["-pc", "1", &std::process::id().to_string()]).output()?;
    ensure!(pinned.status.success(), "there is no second core for the clients");
    println!(
        "| rooms | host's core | in the kernel | a room | late ticks | late inputs | desyncs | MB | KB/s to a player | from one | clients' core |"
    );
    for &rooms in &args.rooms {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        tokio::task::LocalSet::new().block_on(&runtime, measure(&args, rooms))?;
    }
    Ok(())
}
