//! `lockball replay export`: flat tables, the same in both formats. Nothing is simulated, so any replay exports.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use lockball::replay::{Replay, ReplayError};
use lockball::view::{Frame, Layout, Pose};
use lockball::{Event, Mode};
use serde::Serializer;
use serde_json::{Value, json};

use super::{about, open_and_warn};
use crate::output::OutputArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .lockball file
    file: PathBuf,
    /// What to export
    #[arg(long, value_enum, default_value = "poses")]
    table: Table,
    /// [default: csv if --out ends in .csv, and otherwise jsonl]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Ticks between poses. Those between the stored ones, which are 4 apart, are interpolated
    #[arg(long, value_name = "N", default_value = "4")]
    every: NonZeroU32,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    /// A row for each body, with the score and the clock
    Poses,
    /// A row for each car on each tick
    Inputs,
    /// A row for each hit, goal, jump and so on
    Events,
    /// A row for each tick
    Hashes,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Jsonl,
    Csv,
}

/// A value for each column, in which null stands for one that does not apply.
type Record = Vec<Value>;

macro_rules! row {
    ($($value:expr),*) => { vec![$(json!($value)),*] };
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut replay = open_and_warn(&args.file)?;
    args.output.write_with(|out| export(&mut replay, args, out))
}

fn export(replay: &mut Replay, args: &Args, out: impl Write) -> anyhow::Result<()> {
    let named_csv =
        args.output.out.as_ref().and_then(|path| path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("csv"));
    let mut columns: Vec<&str> = args.table.columns().split_whitespace().collect();
    if matches!(args.table, Table::Events) && replay.rules().is_ok_and(|rules| rules.mode() == Mode::Dropshot) {
        columns.push("tile");
    }
    let (first, last) = (replay.first_tick(), replay.last_tick());
    let is_wanted =
        |&tick: &u32| !matches!(args.table, Table::Poses) || tick.wrapping_sub(first) % args.every == 0 || tick == last;
    let mut ticks =
        replay.ticks().filter(is_wanted).map(|tick| args.table.rows(replay, tick).map_err(about(&args.file)));

    if args.format.map_or(named_csv, |format| format == Format::Csv) {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(&columns).map_err(io_error)?;
        for rows in ticks {
            rows?
                .iter()
                .try_for_each(|row| csv.write_record(row[..columns.len()].iter().map(cell)))
                .map_err(io_error)?;
        }
        return Ok(csv.flush()?);
    }
    let mut out = BufWriter::new(out);
    while let Some(rows) = ticks.next().transpose()? {
        for row in rows {
            let filled = columns.iter().zip(&row).filter(|(_, value)| !value.is_null());
            serde_json::Serializer::new(&mut out).collect_map(filled)?;
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}

/// `csv::Error` hides its cause, and with it a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run such text as a formula. The apostrophe is how it marks plain text.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Table {
    fn columns(self) -> &'static str {
        match self {
            Self::Poses => {
                "tick phase clock overtime blue_score orange_score body x y z qx qy qz qw
                 car name team forward_speed boost boosting supersonic demolished"
            }
            Self::Inputs => "tick car name throttle steer pitch yaw roll jump boost handbrake",
            Self::Events => "tick event car name team victim pad",
            Self::Hashes => "tick hash",
        }
    }

    fn rows(self, replay: &mut Replay, tick: u32) -> Result<Vec<Record>, ReplayError> {
        Ok(match self {
            Self::Poses => pose_rows(&replay.frame_at(tick)?, replay.names(), replay.layout()?),
            Self::Inputs => {
                let inputs = replay.inputs_at(tick)?.into_iter().zip(replay.names()).enumerate();
                let row = |(slot, (input, name))| {
                    let lockball::Input { throttle, steer, pitch, yaw, roll, jump, boost, handbrake } = input;
                    row![tick, slot, name, throttle, steer, pitch, yaw, roll, jump, boost, handbrake]
                };
                inputs.map(row).collect()
            }
            Self::Events => {
                let (events, layout) = (replay.events_at(tick)?, replay.layout()?);
                events.into_iter().map(|event| event_row(event, replay.names(), layout)).collect()
            }
            Self::Hashes => vec![row![tick, format!("{:016x}", replay.hash_at(tick)?)]],
        })
    }
}

fn pose_rows(frame: &Frame, names: &[String], layout: &Layout) -> Vec<Record> {
    let rounded = |value: f32, scale: f64| json!((f64::from(value) * scale).round() / scale);
    let start = |body: &str, pose: Pose| {
        let mut row = row![frame.tick, frame.phase, frame.clock, frame.overtime, frame.score[0], frame.score[1], body];
        row.extend(pose.position.map(|part| rounded(part, 10.0)));
        row.extend(pose.orientation.map(|part| rounded(part, 10_000.0)));
        row
    };
    let mut rows = vec![start("ball", frame.ball)];
    rows[0].resize(Table::Poses.columns().split_whitespace().count(), Value::Null);
    for (slot, car) in frame.cars().iter().enumerate() {
        let (name, team) = (&names[slot], layout.cars()[slot].team);
        let [speed, boost] = [car.forward_speed, car.boost].map(|value| value.round() as i32);
        let rest = row![slot, name, team, speed, boost, car.boosting, car.supersonic, car.demolished];
        rows.push([start("car", car.pose), rest].concat());
    }
    rows
}

fn event_row(event: Event, names: &[String], layout: &Layout) -> Record {
    let fields = json!(event.kind.tagged());
    let slot =
        ["car", "attacker", "scorer"].into_iter().find_map(|role| fields[role].as_u64()).map(|slot| slot as usize);
    let name = slot.and_then(|slot| names.get(slot));
    let own_team = slot.and_then(|slot| layout.cars().get(slot)).map(|car| car.team);
    let team = fields.get("team").cloned().unwrap_or(json!(own_team));
    row![event.tick, fields["kind"], slot, name, team, fields["victim"], fields["pad"], fields["tile"]]
}
