//! The order in which contacts are solved: by *colours*, within each of which no two share a dynamic body.
//!
//! So any number from one colour can be solved at once, with the same result. The colouring is greedy, as in Box2D.

use super::Solver;
use crate::rigid::pool::Pool;

/// A body can have this many contacts in colours. Any more come first, one at a time.
const COLOURS: usize = u32::BITS as usize;
/// Within a colour they go by their number of points, since a batch takes as long as its largest.
const KINDS: usize = 4;

/// The index of the contact with this place in the order. Until that is known, it holds the group of the contact
/// with this index.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) contact: u32,
    group: Option<core::num::NonZeroU8>,
}

pub(super) struct Colouring<'a> {
    order: &'a [Entry],
    /// Of the contacts with no colour, and of each colour.
    ends: [u32; 1 + COLOURS],
}

impl<'a> Colouring<'a> {
    /// `order` has an entry for each contact, and the scene room for `N` bodies.
    #[inline(never)] // Its lists are off the stack before the batches are on it.
    pub(super) fn new<const N: usize>(solver: &Solver<'_>, order: &'a mut [Entry]) -> Self {
        let mut masks = Pool::<u32, N>::EMPTY;
        let masks = masks.fill(0, solver.bodies.len());
        let mut starts = [0; (1 + COLOURS) * KINDS + 1];
        for (contact, entry) in solver.contacts.iter().zip(order.iter_mut()) {
            let Some(manifold) = contact.manifold.as_ref().filter(|_| solver.has(contact.bodies[0])) else { continue };
            let ([first, second], is_pair) = (contact.bodies.map(usize::from), solver.has(contact.bodies[1]));
            let taken = masks[first] | if is_pair { masks[second] } else { 0 };
            // What cannot move has the last word, so that nothing is left pressed into it.
            let colour = if is_pair { taken.trailing_ones() } else { 31_u32.wrapping_sub(taken.leading_ones()) };
            let bit = 1_u32.checked_shl(colour).unwrap_or(0);
            masks[first] |= bit;
            if is_pair {
                masks[second] |= bit;
            }
            let group = if bit == 0 { 0 } else { 1 + colour as usize } * KINDS + manifold.points.len();
            entry.group = core::num::NonZeroU8::new(group as u8);
            starts[group] += 1;
        }
        let mut count = 0;
        for start in &mut starts {
            (*start, count) = (count, count + *start);
        }
        for index in 0..order.len() {
            if let Some(group) = order[index].group {
                let place = &mut starts[usize::from(group.get())];
                order[*place as usize].contact = index as u32;
                *place += 1;
            }
        }
        Self { order, ends: core::array::from_fn(|colour| starts[(colour + 1) * KINDS]) }
    }

    /// The contacts in order, with up to `lanes` at a time.
    pub(super) fn batches(&self, lanes: usize) -> impl Iterator<Item = &'a [Entry]> {
        let (mut start, mut colour) = (0, 0);
        core::iter::from_fn(move || {
            while *self.ends.get(colour)? as usize == start {
                colour += 1;
            }
            let end = (start + if colour == 0 { 1 } else { lanes }).min(self.ends[colour] as usize);
            Some(&self.order[core::mem::replace(&mut start, end)..end])
        })
    }
}

impl Entry {
    pub(super) fn of(contact: usize) -> Self {
        Self { contact: contact as u32, group: None }
    }
}
