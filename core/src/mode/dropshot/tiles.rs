//! Each team's 70 hexagons: where they lie, and how damaged they are.

use core::fmt::{self, Display, Write};

use serde::{Deserialize, Serialize};

use crate::math;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::math::readable::Readable;
use crate::mode::turned_if;
use crate::roster::Team;

/// In uu: half of a tile's width across its flats, and the distance between rows.
const HALF_WIDTH: Scalar = Scalar::lit("383.215");
const ROW_PITCH: Scalar = Scalar::lit("663.75");
/// Where the first row's centres lie. The strip between the two teams' belongs to no one, and never breaks.
pub(super) const STRIP_Y: Scalar = Scalar::lit("127.37");
const ROWS: i16 = 7;
/// Each later row has one tile fewer.
const FIRST_ROW: i16 = 13;

/// How damaged a tile is. Only the ball falls through an open one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum TileState {
    Whole,
    Cracked,
    Open,
}

/// The floor of Dropshot. A team's tiles are numbered from 0, in rows from the middle of the field outwards. Orange's
/// rows run towards +x, and blue's tiles are orange's turned half round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tiles {
    /// Two bits a tile.
    blue: [u8; 18],
    orange: [u8; 18],
}

impl Tiles {
    /// How many each team has.
    pub const COUNT: u8 = 70;
    /// From a tile's centre to its corners, in uu. Two of those lie along y.
    pub const RADIUS: math::Scalar = math::Scalar::lit("442.5");
    /// The part of a tile that is nearer to y = 0 than this, in uu, never breaks.
    pub const STRIP: math::Scalar = STRIP_Y.public();
    /// As a match begins.
    pub const WHOLE: Self = Self { blue: [0; 18], orange: [0; 18] };

    /// The state of a tile that this team defends. Past the last number it is whole.
    pub fn get(&self, team: Team, number: u8) -> TileState {
        let side = if team == Team::Blue { &self.blue } else { &self.orange };
        match side.get(usize::from(number / 4)).map_or(0, |byte| byte >> (number % 4 * 2) & 3) {
            0 => TileState::Whole,
            1 => TileState::Cracked,
            _ => TileState::Open,
        }
    }

    /// Changes it. Past the last number nothing changes.
    pub fn set(&mut self, team: Team, number: u8, state: TileState) {
        let (side, shift) = (if team == Team::Blue { &mut self.blue } else { &mut self.orange }, number % 4 * 2);
        if let Some(byte) = side.get_mut(usize::from(number / 4)).filter(|_| number < Self::COUNT) {
            *byte = *byte & !(3 << shift) | (state as u8) << shift;
        }
    }

    /// The middle of a tile's top, in uu.
    pub fn centre(team: Team, number: u8) -> Option<math::Vec3> {
        Self::centres(team).nth(number.into())
    }

    pub(crate) fn centres(team: Team) -> impl Iterator<Item = math::Vec3> {
        Cell::all()
            .map(move |cell| turned_if(team == Team::Blue, Vec3 { z: super::floor::TOP_Z, ..cell.centre() }).public())
    }

    /// A team's tiles in order, each as 0 if it is whole, 1 if cracked and 2 if open.
    pub fn digits(&self, team: Team) -> impl Display + '_ {
        fmt::from_fn(move |f| (0..Self::COUNT).try_for_each(|number| write!(f, "{}", self.get(team, number) as u8)))
    }

    pub(super) fn is_valid(&self) -> bool {
        let mut copy = Self::WHOLE;
        for team in [Team::Blue, Team::Orange] {
            (0..Self::COUNT).for_each(|number| copy.set(team, number, self.get(team, number)));
        }
        copy == *self
    }

    pub(crate) fn mend(&mut self, team: Team) {
        (0..Self::COUNT).for_each(|number| self.set(team, number, TileState::Whole));
    }

    /// Takes each tile within `steps` of the struck one a state on.
    pub(super) fn damage(&mut self, team: Team, struck: u8, steps: u8) {
        let Some(struck) = Cell::all().nth(struck.into()) else { return };
        for (number, _) in (0..).zip(Cell::all()).filter(|&(_, cell)| cell.steps_to(struck) <= i16::from(steps)) {
            let is_whole = self.get(team, number) == TileState::Whole;
            self.set(team, number, if is_whole { TileState::Cracked } else { TileState::Open });
        }
    }
}

/// A place in the honeycomb of orange's half, which runs on past the tiles.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    row: i16,
    /// In half widths from x = 0, so it is even in an even row and odd in an odd one.
    column: i16,
}

impl Cell {
    /// The tiles, in the order of their numbers.
    fn all() -> impl Iterator<Item = Self> {
        let of_row = |row| (0..FIRST_ROW - row).map(move |place| Self { row, column: 2 * place - last_column(row) });
        (0..ROWS).flat_map(of_row)
    }

    /// The one that holds a point, as seen from above.
    pub(super) fn at(point: Vec3) -> Self {
        let (rows, columns) = ((point.y - STRIP_Y) / ROW_PITCH, point.x / HALF_WIDTH);
        let nearest_in = |row: i16| {
            let pairs = (columns - Scalar::from_int(row - 1)).half().to_bits() >> 16;
            Self { row, column: row + 2 * pairs as i16 }
        };
        let [near, far] = [0, 1].map(|further| nearest_in((rows.to_bits() >> 16) as i16 + further));
        core::cmp::min_by_key(near, far, |cell| (point - cell.centre()).wide_dot(point - cell.centre()))
    }

    pub(super) fn number(self) -> Option<u8> {
        let Self { row, column } = self;
        let in_earlier_rows = row * FIRST_ROW - row * (row - 1) / 2;
        let is_tile = (0..ROWS).contains(&row) && column.abs() <= last_column(row);
        is_tile.then_some((in_earlier_rows + (column + last_column(row)) / 2) as u8)
    }

    fn centre(self) -> Vec3 {
        let [row, column] = [self.row, self.column].map(Scalar::from_int);
        Vec3::new(HALF_WIDTH * column, STRIP_Y + ROW_PITCH * row, Scalar::ZERO)
    }

    pub(super) fn neighbours(self) -> [Self; 6] {
        [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)]
            .map(|(rows, columns)| Self { row: self.row + rows, column: self.column + columns })
    }

    fn steps_to(self, other: Self) -> i16 {
        let (rows, columns) = ((self.row - other.row).abs(), (self.column - other.column).abs());
        rows.max((rows + columns) / 2)
    }

    /// The point of its edge with a neighbour that is nearest to `point`, as seen from above.
    pub(super) fn nearest_on_edge(self, neighbour: Self, point: Vec3) -> Vec3 {
        let across = neighbour.centre() - self.centre();
        let middle = self.centre() + across * Unit::ONE.half();
        let along = Vec3::new(across.y, -across.x, Scalar::ZERO).direction().unwrap_or_default();
        middle + along.times((point - middle).dot(along).clamped(Tiles::RADIUS.proved().half()))
    }
}

const fn last_column(row: i16) -> i16 {
    FIRST_ROW - 1 - row
}

/// The tiles as text has them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with 70 digits for blue and 70 for orange")]
pub(crate) struct Digits {
    blue: heapless::String<128>,
    orange: heapless::String<128>,
}

impl Readable for Option<Tiles> {
    type Plain = Option<Digits>;

    fn to_plain(self) -> Self::Plain {
        let tiles = self?;
        let [blue, orange] = [Team::Blue, Team::Orange].map(|team| {
            let mut digits = heapless::String::new();
            write!(digits, "{}", tiles.digits(team)).ok();
            digits
        });
        Some(Digits { blue, orange })
    }

    fn from_plain(plain: Self::Plain) -> Result<Self, &'static str> {
        const WRONG: &str = "needs 70 digits a side: 0 for a whole tile, 1 for a cracked one and 2 for an open one";
        let Some(Digits { blue, orange }) = plain else { return Ok(None) };
        let mut tiles = Tiles::WHOLE;
        for (team, digits) in [(Team::Blue, blue.trim()), (Team::Orange, orange.trim())] {
            if digits.len() != usize::from(Tiles::COUNT) {
                return Err(WRONG);
            }
            for (number, digit) in (0..).zip(digits.bytes()) {
                let states = [TileState::Whole, TileState::Cracked, TileState::Open];
                tiles.set(team, number, *states.get(usize::from(digit.wrapping_sub(b'0'))).ok_or(WRONG)?);
            }
        }
        Ok(Some(tiles))
    }
}
