//! Finds a list's items by their two shapes: a chain for each first shape, made anew on each tick.

use super::pool::Pool;
use super::scene::PARTS_EACH;

#[derive(Clone, Copy)]
struct Link {
    /// One more than the next item's index.
    next: u32,
    second: u16,
    is_stale: bool,
}

/// Whether the list has anything for two shapes, and whether any of that is stale.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Known {
    Not,
    Fresh,
    Stale,
}

pub(super) struct Pairs<const N: usize, const EACH: usize> {
    /// By shape, as `Link::next`.
    heads: Pool<u32, N, PARTS_EACH>,
    links: Pool<Link, N, EACH>,
}

impl<const N: usize, const EACH: usize> Pairs<N, EACH> {
    pub(super) const EMPTY: Self = Self { heads: Pool::EMPTY, links: Pool::EMPTY };

    pub(super) fn prepare(&mut self, shapes: usize, items: usize) {
        self.heads.fill(0, shapes);
        self.links.reserve(items);
    }

    /// For the list's next item.
    #[inline]
    pub(super) fn push(&mut self, [first, second]: [u16; 2], is_stale: bool) {
        let next = core::mem::replace(&mut self.heads[usize::from(first)], self.links.len() as u32 + 1);
        self.links.push(Link { next, second, is_stale });
    }

    #[inline]
    pub(super) fn indices(&self, [first, second]: [u16; 2]) -> impl Iterator<Item = usize> {
        let (links, mut next) = (&*self.links, self.heads[usize::from(first)]);
        core::iter::from_fn(move || {
            loop {
                let index = (next as usize).wrapping_sub(1);
                let link = links.get(index)?;
                next = link.next;
                if link.second == second {
                    return Some(index);
                }
            }
        })
    }

    #[inline]
    pub(super) fn state(&self, shapes: [u16; 2]) -> Known {
        let mut known = Known::Not;
        for index in self.indices(shapes) {
            known = if self.links[index].is_stale { return Known::Stale } else { Known::Fresh };
            // Only the level has several contacts with one shape.
            if shapes[1] < super::limits::FIRST_TERRAIN {
                break;
            }
        }
        known
    }
}
