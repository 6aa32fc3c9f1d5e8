//! The cases that were first to reach some feature, and how new cases are made from them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use lockball::math::Random;

use super::case::{Case, Plan};
use super::messages::{Feature, Part, Start};
use super::programs::{JOB_WORK, REQUEST_WORK};

/// No game is made longer than about this: 18 minutes at 120 ticks a second.
pub(super) const MOST_TICKS: u32 = 1 << 17;

#[derive(Clone, Default)]
pub(super) struct Corpus {
    /// One that has lost all its features keeps its place, without its case.
    pub(super) entries: Vec<Entry>,
    /// The entry that has each feature, and the feature's rarity.
    holders: HashMap<u32, (usize, u64)>,
    /// All that the search has done.
    pub(super) work: u64,
}

/// A case up to a tick with news. The search goes on from that tick, so it can climb one press at a time.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) case: Option<Arc<Case>>,
    pub(super) ticks: u32,
    features: u32,
    /// The work that it took to find the rarest of them for the first time.
    rarity: u64,
    /// The work that has gone into its variations.
    pub(super) spent: u64,
}

impl Entry {
    /// The entry with the least is varied next, so each gets work in proportion to its rarity. One long game can give
    /// hundreds of entries, so each is charged for a few tries in advance.
    pub(super) fn turn(&self, tick_work: u64) -> u64 {
        let charged = self.spent + REQUEST_WORK + 4 * u64::from(self.ticks) * tick_work;
        (u128::from(charged) * (1 << 32) / u128::from(self.rarity + JOB_WORK / 64)) as u64
    }
}

impl Corpus {
    /// Says whether the case was kept.
    pub(super) fn add(&mut self, case: &Arc<Case>, news: &[Feature]) -> bool {
        let mut added = BTreeMap::new();
        for &Feature { id, tick } in news {
            // A field or a comparison has many more values than matter, and a branch has not.
            let weight = if id & Feature::BRANCH == 0 { 1 } else { 16 };
            let (old, rarity) =
                self.holders.get(&id).map_or((None, self.work * weight), |&(old, rarity)| (Some(old), rarity));
            if old.is_some_and(|holder| self.entries[holder].ticks <= tick) {
                continue;
            }
            let index = *added.entry(tick).or_insert_with(|| {
                self.entries.push(Entry { case: Some(Arc::clone(case)), ticks: tick, features: 0, rarity, spent: 0 });
                self.entries.len() - 1
            });
            self.entries[index].features += 1;
            self.entries[index].rarity = self.entries[index].rarity.max(rarity);
            self.holders.insert(id, (index, rarity));
            if let Some(old) = old.map(|old| &mut self.entries[old]) {
                old.features -= 1;
                old.case.take_if(|_| old.features == 0);
            }
        }
        !added.is_empty()
    }

    pub(super) fn features(&self) -> Vec<Feature> {
        self.holders.iter().map(|(&id, &(holder, _))| Feature { id, tick: self.entries[holder].ticks }).collect()
    }

    /// Each case that is still of use, with the ticks of it that are.
    pub(super) fn cases(&self) -> Vec<(&Arc<Case>, u32)> {
        let kept = Vec::from_iter(self.entries.iter().filter_map(|entry| Some((entry.case.as_ref()?, entry.ticks))));
        let of_one_case = kept.chunk_by(|first, second| Arc::ptr_eq(first.0, second.0));
        of_one_case.filter_map(|entries| entries.iter().copied().max_by_key(|&(_, ticks)| ticks)).collect()
    }

    pub(super) fn any(&self, random: &mut Random) -> Option<(Arc<Case>, u32)> {
        let (before, after) = self.entries.split_at(random.below(self.entries.len() as u32) as usize);
        after.iter().chain(before).find_map(|entry| Some((entry.case.clone()?, entry.ticks)))
    }
}

pub(super) fn seed(random: &mut Random) -> u64 {
    u64::from(random.next_u32()) << 32 | u64::from(random.next_u32())
}

/// From 1 to `most`, with each power of two as likely as any other.
pub(super) fn some(most: u32, random: &mut Random) -> u32 {
    let bound = most >> random.below(most.max(1).ilog2() + 1);
    1 + random.below(bound)
}

/// A game may well take its level from the seed as it stands, so small ones matter.
fn new_start(random: &mut Random) -> Start {
    Start { seed: if random.below(2) == 0 { random.below(16).into() } else { seed(random) }, saved: None }
}

/// What takes thousands of ticks to go wrong shows no progress on the way, so only long runs find it.
pub(super) fn fresh(ticks: u32, random: &mut Random) -> Plan<'static> {
    Plan { start: new_start(random), parts: vec![Part::Improvised { ticks, seed: seed(random) }] }
}

/// A variation of a case's first `ticks`, which may borrow from an `other`, and how many ticks it leaves as they were.
pub(super) fn vary<'a>((case, ticks): (&'a Case, u32), other: &'a Case, random: &mut Random) -> (Plan<'a>, u32) {
    let mut plan = case.plan();
    plan.parts.truncate(ticks as usize);
    let (end, parts) = (plan.parts.len(), &mut plan.parts);
    // The last few ticks did the most to bring about the news.
    let at = end.saturating_sub(some(ticks, random).min(some(ticks, random)) as usize);
    let run = at..end.min(at + some(ticks, random) as usize);
    let improvised = |ticks, random: &mut Random| Part::Improvised { ticks, seed: seed(random) };
    let most_added = ticks.max(1024).min(MOST_TICKS.saturating_sub(ticks));
    let kept = match random.below(16) {
        0..3 => {
            if let Some(part) = parts.get_mut(at)
                && let Part::Given(step) = *part
            {
                *part = Part::Varied { step, seed: seed(random) };
            }
            at
        }
        3 => {
            parts.splice(run.clone(), [improvised(run.len() as u32, random)]);
            at
        }
        4 => {
            parts.drain(run);
            at
        }
        5 => {
            let again = parts[at..].repeat(some(most_added / (end - at).max(1) as u32, random) as usize);
            parts.extend(again);
            end
        }
        6 => {
            let from = random.below(other.steps.len() as u32) as usize;
            parts.extend(other.steps[from..].iter().take(some(1024, random) as usize).map(Part::Given));
            end
        }
        7 if random.below(2) == 0 => {
            plan.start = new_start(random);
            0
        }
        7 | 8 => {
            parts.push(improvised(some(most_added, random), random));
            end
        }
        // A game may compare its last few presses with a code, and the news was how many of the oldest match.
        9..13 => {
            let reach = 8 << random.below(3);
            let at = end.saturating_sub(1 + random.below(reach) as usize);
            parts.splice(at.., [improvised(32, random)]);
            return (plan, at as u32);
        }
        _ => end,
    };
    plan.parts.push(improvised(some(16, random), random));
    (plan, kept as u32)
}

#[test]
fn a_case_is_kept_until_shorter_ones_have_all_its_features() {
    let (mut corpus, [long, short]) = (Corpus::default(), [(); 2].map(|()| Arc::new(Case::default())));
    let ticks = |corpus: &Corpus| Vec::from_iter(corpus.cases().iter().map(|&(_, ticks)| ticks));
    assert!(corpus.add(&long, &[Feature { id: 1, tick: 90 }, Feature { id: 2, tick: 50 }]));
    assert!(!corpus.add(&short, &[Feature { id: 2, tick: 50 }]));
    assert!(corpus.add(&short, &[Feature { id: 1, tick: 9 }]));
    assert_eq!(ticks(&corpus), [50, 9]);
    assert!(corpus.add(&Arc::default(), &[Feature { id: 2, tick: 3 }]));
    assert_eq!((ticks(&corpus), Arc::strong_count(&long)), (vec![9, 3], 1));
}
