//! A replay or a film as one HTML page. The viewer is built from ports/web, whose src/viewer/recording.ts reads this data.

use std::io::{Read, Seek};

use base64::prelude::{BASE64_STANDARD, Engine};
use lockball_core::view::Layout;
use lockball_core::{Arena, Event, EventKind, TICK_RATE, Team};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

use super::error::{Loss, ReplayError};
use super::film::{Level, Paths};
use super::header::arena_identity;
use super::labels::Labels;
use super::reader::Replay;
use super::soccer::default_names;
use super::track::{self, Keyframe};
use crate::arena::Scenery;

const VIEWER: &str = include_str!("../../assets/viewer.html");
const PLACEHOLDER: &str = "@MATCH@";
/// Two hours. A browser holds all poses in memory.
pub(super) const MOST_SECONDS: u32 = 7200;
/// Those two hours of car soccer, at 30 a second.
const MAX_FRAMES: usize = 30 * MOST_SECONDS as usize;
/// Higher levels take several times as long, to save a tenth.
const COMPRESSION_LEVEL: u8 = 3;

/// All that a page shows. Times are in ticks since `first_tick`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Page {
    #[serde(flatten)]
    pub(super) labels: Labels,
    pub(super) notes: Vec<String>,
    pub(super) first_tick: u32,
    pub(super) tick_rate: u32,
    pub(super) duration: u32,
    pub(super) marks: Vec<Mark>,
    /// The last time before each stretch that the recording lacks, and the first after it.
    pub(super) gaps: Vec<[u32; 2]>,
    /// A page has either this or a level.
    pub(super) soccer: Option<Soccer>,
    pub(super) level: Option<Level>,
    pub(super) bodies: Option<Paths>,
}

/// The arena, the cars and the ball.
#[derive(Serialize)]
pub(super) struct Soccer {
    layout: Layout,
    #[serde(flatten)]
    scenery: Scenery,
    /// Each row is given as its difference from the one before.
    rows: Vec<Keyframe>,
    #[serde(skip)]
    last: Keyframe,
}

/// A moment on the timeline.
#[derive(Serialize)]
pub(super) struct Mark {
    pub(super) time: u32,
    kind: &'static str,
    car: Option<u8>,
    team: Option<Team>,
}

impl Page {
    pub(super) fn html(&self) -> String {
        let json = serde_json::to_vec(self).expect("a page has only strings as keys");
        // In Base64 no name can close the script element or be taken for markup.
        VIEWER.replacen(PLACEHOLDER, &BASE64_STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL)), 1)
    }
}

impl Soccer {
    pub(super) fn new(layout: Layout, scenery: Scenery) -> Self {
        Self { layout, scenery, rows: Vec::new(), last: Keyframe::new() }
    }

    /// Adds the next part of a track, and brings the page's marks and duration up to it.
    pub(super) fn extend(&mut self, page: &mut Page, events: &[Event], keyframes: &[Keyframe]) {
        page.marks.extend(events.iter().filter_map(|&event| Mark::of(event, page.first_tick, &self.layout)));
        for mut row in keyframes.iter().cloned() {
            page.duration = track::tick_of(&row).wrapping_sub(page.first_tick);
            row[0] = page.duration.cast_signed();
            if self.last.first() != row.first() {
                self.last.resize(row.len(), 0);
                self.rows.push(row.iter().zip(&self.last).map(|(value, last)| value.wrapping_sub(*last)).collect());
                self.last = row;
            }
        }
    }
}

pub(super) fn cut_note(last_tick: u32) -> String {
    format!("The replay is longer than a page can hold: it goes on to tick {last_tick}.")
}

impl<R: Read + Seek> Replay<R> {
    /// A page that plays the replay in 3D, with nothing else to load. It shows the first two hours at most.
    ///
    /// It draws `arena`, and says so if that is not the one that was played in.
    pub fn page(&mut self, arena: Arena) -> Result<String, ReplayError> {
        let layout = self.layout()?.clone();
        let mut soccer = Soccer::new(layout, Scenery::new(&self.rules().unwrap_or_default(), arena));
        let mut page = Page { tick_rate: TICK_RATE, ..self.blank_page() };
        if arena_identity(arena) != self.arena_fingerprint()? {
            page.notes.push("This match was played in another arena than the one drawn.".to_owned());
        }
        for span in self.index.spans.clone() {
            if soccer.rows.len() >= MAX_FRAMES && span.start < span.end {
                page.notes.push(cut_note(self.last_tick()));
                break;
            }
            let track = &self.segment(span)?.track;
            let keyframes = &track.keyframes[..track.keyframes_up_to(self.index.tick(span.end))];
            soccer.extend(&mut page, &track.events, keyframes);
        }
        Ok(Page { soccer: Some(soccer), ..page }.html())
    }

    /// With the labels, notes, desyncs and gaps of a replay of any game, and nothing to draw yet.
    pub(super) fn blank_page(&self) -> Page {
        let first_tick = self.first_tick();
        let desyncs = self.desyncs().map(|tick| tick.wrapping_sub(first_tick));
        let ends = self.index.spans.windows(2).map(|pair| [pair[0].end, pair[1].start]);
        let ends = ends.map(|ends| ends.map(|elapsed| self.index.tick(elapsed).wrapping_sub(first_tick)));
        Page {
            labels: self.header.labels.clone(),
            notes: self.notes(),
            first_tick,
            tick_rate: self.tick_rate().max(1),
            marks: desyncs.map(|time| Mark { time, kind: "desync", car: None, team: None }).collect(),
            gaps: ends.filter(|[before, after]| before < after).collect(),
            ..Page::default()
        }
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
        let cars = self.layout().map_or(&[][..], Layout::cars);
        let defaults = Vec::from_iter(default_names(cars.iter().map(|car| car.team)));
        let left = self.witness().left().iter().map(|left| left.or_named(&defaults).to_string()).collect();
        let lacks = match self.layout() {
            Ok(_) => "The goals shown are partial, as the recording lacks",
            Err(_) => "The recording lacks",
        };
        for (heading, items) in [(lacks, gaps), ("In this match", left)] {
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
            EventKind::Damage { team, .. } => ("damage", None, team),
            _ => return None,
        };
        Some(Self { time: event.tick.wrapping_sub(first_tick), kind, car, team: Some(team) })
    }
}
