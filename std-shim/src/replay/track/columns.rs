//! The track's poses: frames as rows of whole numbers, stored so that smooth motion compresses well.
//!
//! `decode` in ports/web/src/viewer/soccer.ts reads the same columns.

use lockball_core::view::{ChargeFrame, Frame, Layout, Pose};
use lockball_core::{Phase, Team, TileState, Tiles};

/// One frame as a row of the track's table.
pub(in crate::replay) type Keyframe = Vec<i32>;

const PHASES: [Phase; 5] = [Phase::FreePlay, Phase::Countdown, Phase::Playing, Phase::GoalPause, Phase::Ended];
const TEAMS: [Team; 2] = [Team::Blue, Team::Orange];
const TILE_STATES: [TileState; 3] = [TileState::Whole, TileState::Cracked, TileState::Open];
/// At two bits each.
const TILES_PER_COLUMN: u8 = 14;
/// The charge's two and the tiles', which only Dropshot's rows have.
const DROPSHOT_COLUMNS: usize = 2 + 2 * (Tiles::COUNT / TILES_PER_COLUMN) as usize;
// What each quantity is multiplied by before it is rounded.
const POSITION_SCALE: f32 = 10.0;
const ORIENTATION_SCALE: f32 = 10_000.0;
const SPEED_SCALE: f32 = 0.1;
const LEAN_SCALE: f32 = 500.0;
const STEER_SCALE: f32 = 10.0;

pub(super) fn to_keyframe(mut frame: Frame, layout: &Layout) -> Keyframe {
    let mut row = Keyframe::new();
    Columns(|value| {
        row.push(value);
        value
    })
    .frame(&mut frame, layout);
    row
}

/// The position and then the orientation, as a frame has them.
pub(in crate::replay) fn pose_columns(pose: Pose) -> [i32; 7] {
    let (mut row, mut column) = ([0; 7], 0);
    Columns(|value| {
        (row[column], column) = (value, column + 1);
        value
    })
    .pose(pose);
    row
}

pub(super) fn to_frame(row: &[i32], layout: &Layout) -> Frame {
    let (mut frame, mut values) = (Frame::blank(layout.cars().len()), row.iter().copied());
    frame.tiles = (row.len() > common_width(layout)).then_some(Tiles::WHOLE);
    Columns(|_| values.next().unwrap_or(0)).frame(&mut frame, layout);
    frame
}

/// How many columns every mode has.
fn common_width(layout: &Layout) -> usize {
    to_keyframe(Frame::blank(layout.cars().len()), layout).len()
}

pub(in crate::replay) fn tick_of(row: &[i32]) -> u32 {
    row[0].cast_unsigned()
}

/// Column after column, as second differences, which are near zero for smooth motion.
pub(in crate::replay) fn pack(rows: &[impl AsRef<[i32]>]) -> Vec<i32> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    let column = |index: usize| differences(differences(rows.iter().map(move |row| row.as_ref()[index])));
    (0..width).flat_map(column).collect()
}

/// The first column ends with `last_tick`, which gives the table's size. So the rules need not be known to read it.
pub(super) fn unpack(packed: &[i32], layout: &Layout, last_tick: u32) -> Option<Vec<Keyframe>> {
    let height = 1 + sums(sums(packed.iter().copied())).position(|tick| tick.cast_unsigned() == last_tick)?;
    let widths = [0, DROPSHOT_COLUMNS].map(|more| common_width(layout) + more);
    // Before version 3 the last column was not stored.
    let fits =
        |&width: &usize| [width, width - 1].iter().any(|stored| stored.checked_mul(height) == Some(packed.len()));
    let mut rows = vec![vec![0; widths.into_iter().find(fits)?]; height];
    for (index, column) in packed.chunks(height).enumerate() {
        rows.iter_mut().zip(sums(sums(column.iter().copied()))).for_each(|(row, value)| row[index] = value);
    }
    Some(rows)
}

fn differences(values: impl Iterator<Item = i32>) -> impl Iterator<Item = i32> {
    values.scan(0, |last, value| Some(value.wrapping_sub(std::mem::replace(last, value))))
}

fn sums(values: impl Iterator<Item = i32>) -> impl Iterator<Item = i32> {
    values.scan(0_i32, |sum, value| {
        *sum = sum.wrapping_add(value);
        Some(*sum)
    })
}

/// Passes each column of a frame through a function and keeps what comes back. Writing and reading share this one
/// list, so they cannot fall out of step.
struct Columns<F>(F);

impl<F: FnMut(i32) -> i32> Columns<F> {
    fn frame(&mut self, frame: &mut Frame, layout: &Layout) {
        frame.tick = self.count(frame.tick);
        let phase = PHASES.iter().position(|&phase| phase == frame.phase).unwrap_or(0);
        frame.phase = PHASES.get(self.count(phase as u32) as usize).copied().unwrap_or(Phase::FreePlay);
        frame.pause_ticks = self.count(frame.pause_ticks);
        frame.overtime = self.flag(frame.overtime);
        frame.clock = self.count(frame.clock);
        frame.score = frame.score.map(|goals| self.count(goals.into()) as u16);
        for pad in 0..layout.pads().len() {
            frame.set_pad_ready(pad, self.flag(frame.pad_is_ready(pad)));
        }
        frame.ball = self.pose(frame.ball);
        for car in frame.cars_mut() {
            car.pose = self.pose(car.pose);
            car.forward_speed = self.number(car.forward_speed, SPEED_SCALE);
            car.lean = car.lean.map(|angle| self.number(angle, LEAN_SCALE));
            car.steer = self.number(car.steer, STEER_SCALE);
            car.boost = self.number(car.boost, 1.0);
            [car.boosting, car.supersonic, car.demolished] =
                [car.boosting, car.supersonic, car.demolished].map(|flag| self.flag(flag));
        }
        if let Some(tiles) = &mut frame.tiles {
            frame.charge = self.charge(frame.charge);
            TEAMS.into_iter().for_each(|team| self.tiles(tiles, team));
        }
        frame.seeking = self.team(frame.seeking);
    }

    fn charge(&mut self, charge: Option<ChargeFrame>) -> Option<ChargeFrame> {
        let team = self.team(charge.map(|charge| charge.team));
        let level = self.count(charge.map_or(0, |charge| charge.level.into()));
        Some(ChargeFrame::new(team?, level as u8))
    }

    fn team(&mut self, team: Option<Team>) -> Option<Team> {
        let number = self.count(team.map_or(0, |team| 1 + team.index() as u32));
        TEAMS.get(number.checked_sub(1)? as usize).copied()
    }

    fn tiles(&mut self, tiles: &mut Tiles, team: Team) {
        for first in (0..Tiles::COUNT).step_by(TILES_PER_COLUMN.into()) {
            let places = (0..TILES_PER_COLUMN).map(|place| (first + place, 2 * place));
            let bits =
                self.count(places.clone().map(|(number, shift)| (tiles.get(team, number) as u32) << shift).sum());
            for (number, shift) in places {
                tiles.set(team, number, TILE_STATES[(bits >> shift & 3).min(2) as usize]);
            }
        }
    }

    fn pose(&mut self, pose: Pose) -> Pose {
        Pose {
            position: pose.position.map(|part| self.number(part, POSITION_SCALE)),
            orientation: pose.orientation.map(|part| self.number(part, ORIENTATION_SCALE)),
        }
    }

    fn number(&mut self, value: f32, scale: f32) -> f32 {
        self.0((value * scale).round() as i32) as f32 / scale
    }

    fn count(&mut self, value: u32) -> u32 {
        self.0(value.cast_signed()).cast_unsigned()
    }

    fn flag(&mut self, value: bool) -> bool {
        self.0(value.into()) != 0
    }
}
