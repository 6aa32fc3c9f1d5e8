//! A replay as one HTML page. The viewer is built from ports/web, whose src/viewer/recording.ts reads this data.

use std::io::{self, Read, Seek};

use base64::prelude::{BASE64_STANDARD, Engine};
use lockball_core::view::Layout;
use lockball_core::{Arena, Event, EventKind, Team};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

use super::error::{Loss, ReplayError};
use super::header::arena_identity;
use super::reader::Replay;
use super::track::{self, Keyframe};
use crate::arena::Scenery;

const VIEWER: &str = include_str!("../../assets/viewer.html");
const PLACEHOLDER: &str = "@MATCH@";
/// Two hours at 30 a second. A browser holds them all in memory.
const MAX_FRAMES: usize = 216_000;
/// Higher levels take several times as long, to save a tenth.
const COMPRESSION_LEVEL: u8 = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Embedded<'a> {
    title: &'a str,
    machine: &'a str,
    notes: Vec<String>,
    layout: &'a Layout,
    names: &'a [String],
    first_tick: u32,
    #[serde(flatten)]
    scenery: Scenery,
    marks: Vec<Mark>,
    /// The last tick before each stretch that the replay lacks, and the first after it.
    gaps: Vec<[u32; 2]>,
    /// Each row is given as its difference from the one before. Ticks count from `first_tick`.
    rows: Vec<Keyframe>,
}

/// A moment on the timeline.
#[derive(Serialize)]
struct Mark {
    time: u32,
    kind: &'static str,
    car: Option<u8>,
    team: Option<Team>,
}

impl<R: Read + Seek> Replay<R> {
    /// A page that plays the replay in 3D, with nothing else to load. It shows the first two hours at most.
    ///
    /// It draws `arena`, and says so if that is not the one that was played in.
    pub fn page(&mut self, arena: Arena) -> Result<String, ReplayError> {
        let (first_tick, layout) = (self.first_tick(), &self.layout()?.clone());
        let mut notes = self.notes();
        if arena_identity(arena) != self.arena_fingerprint()? {
            notes.push("This match was played in another arena than the one drawn.".to_owned());
        }
        let (mut rows, mut marks, mut last) = (Vec::new(), Vec::new(), Keyframe::new());
        for span in self.index.spans.clone() {
            if rows.len() >= MAX_FRAMES && span.start < span.end {
                notes.push(format!(
                    "The replay is longer than a page can hold: it goes on to tick {}.",
                    self.last_tick()
                ));
                break;
            }
            let segment = self.segment(span)?;
            marks.extend(segment.track.events.iter().filter_map(|&event| Mark::of(event, first_tick, layout)));
            for mut row in
                segment.track.keyframes[..segment.track.keyframes_up_to(self.index.tick(span.end))].iter().cloned()
            {
                row[0] = track::tick_of(&row).wrapping_sub(first_tick).cast_signed();
                if last.first() != row.first() {
                    last.resize(row.len(), 0);
                    rows.push(row.iter().zip(&last).map(|(value, last)| value.wrapping_sub(*last)).collect());
                    last = row;
                }
            }
        }
        let desyncs = self.desyncs().map(|tick| tick.wrapping_sub(first_tick));
        marks.extend(desyncs.map(|time| Mark { time, kind: "desync", car: None, team: None }));

        let ends = self.index.spans.windows(2).map(|pair| [pair[0].end, pair[1].start]);
        let ends = ends.map(|ends| ends.map(|elapsed| self.index.tick(elapsed).wrapping_sub(first_tick)));
        let gaps = ends.filter(|[before, after]| before < after).collect();
        let scenery = Scenery::new(&self.rules().unwrap_or_default(), arena);
        let (title, machine, names) = (self.title(), self.machine(), self.names());
        let embedded = Embedded { title, machine, notes, layout, names, first_tick, scenery, marks, gaps, rows };
        let json = serde_json::to_vec(&embedded).map_err(io::Error::from)?;
        // In Base64 no name can close the script element or be taken for markup.
        Ok(VIEWER.replacen(PLACEHOLDER, &BASE64_STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL)), 1))
    }

    /// The notes cover part of the picture, so all gaps share one, and so do all who left.
    fn notes(&self) -> Vec<String> {
        let (mut notes, mut gaps) = (Vec::new(), Vec::new());
        for loss in self.losses() {
            match loss {
                Loss::Missing(gap) => gaps.push(gap.to_string()),
                _ => notes.push(format!("Not whole: {loss}.")),
            }
        }
        let left = self.witness().left().iter().map(ToString::to_string).collect();
        for (heading, items) in [("The goals shown are partial, as the recording lacks", gaps), ("In this match", left)]
        {
            notes.extend((!items.is_empty()).then(|| format!("{heading} {}.", items.join("; "))));
        }
        notes
    }
}

impl Mark {
    fn of(event: Event, first_tick: u32, layout: &Layout) -> Option<Self> {
        let team_of = |car: u8| layout.cars().get(usize::from(car)).map(|shape| shape.team);
        let (kind, car, team) = match event.kind {
            EventKind::Goal { team, scorer } => ("goal", scorer.filter(|&car| team_of(car).is_some()), team),
            EventKind::BallHit { car } => ("hit", Some(car), team_of(car)?),
            EventKind::Demolition { victim, .. } => ("demolition", Some(victim), team_of(victim)?),
            _ => return None,
        };
        Some(Self { time: event.tick.wrapping_sub(first_tick), kind, car, team: Some(team) })
    }
}
