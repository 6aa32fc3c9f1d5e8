//! The numbers of an arena's pieces.
//!
//! A number is one byte, in the baked arena and in the ball's state. It only has to tell apart the pieces that a body
//! touches on one tick or on the next, so past 256 pieces, those that are far apart share one.

/// A least and a greatest corner, in whole uu.
pub(super) type Bounds = [[i32; 3]; 2];

/// No body spans a gap this wide within two ticks, in uu.
const FAR: i32 = 1024;

pub(super) fn joined([least, most]: Bounds, [other_least, other_most]: Bounds) -> Bounds {
    [[0, 1, 2].map(|axis| least[axis].min(other_least[axis])), [0, 1, 2].map(|axis| most[axis].max(other_most[axis]))]
}

/// The pieces that have each number so far.
pub(super) struct Numbers {
    holders: [Vec<Bounds>; 256],
    last: u8,
}

impl Numbers {
    pub(super) fn new() -> Self {
        Self { holders: [const { Vec::new() }; _], last: u8::MAX }
    }

    /// The next number that no piece near this one has, or else the one whose pieces are furthest off.
    ///
    /// It is never that of the piece before, since a change of number is what ends a piece.
    pub(super) fn take(&mut self, piece: Bounds) -> u8 {
        let (mut best, mut widest) = (0, i32::MIN);
        for number in (1..=u8::MAX).map(|step| self.last.wrapping_add(step)) {
            let mut gaps = self.holders[usize::from(number)].iter().rev().map(|other| gap(&piece, other));
            if let Some(least) = gaps.try_fold(FAR, |least, gap| (gap > widest).then_some(least.min(gap))) {
                (best, widest) = (number, least);
            }
            if widest == FAR {
                break;
            }
        }
        self.holders[usize::from(best)].push(piece);
        self.last = best;
        best
    }
}

/// Along the axis on which it is widest, in uu. It is negative where they overlap.
fn gap([least, most]: &Bounds, [other_least, other_most]: &Bounds) -> i32 {
    let along = |axis: usize| (least[axis] - other_most[axis]).max(other_least[axis] - most[axis]);
    along(0).max(along(1)).max(along(2))
}
