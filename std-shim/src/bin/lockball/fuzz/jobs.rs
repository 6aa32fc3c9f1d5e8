//! The two kinds of job in a run: searching for new cases, and comparing cases under one check.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;
use std::sync::Arc;

use lockball::math::Random;

use super::builds::{CHECKED, NATIVE};
use super::case::{Case, Plan};
use super::checks::{Check, Split};
use super::corpus::{self, Corpus, MOST_TICKS};
use super::messages::{Failure, Feature, Part, Request, Way};
use super::process::{Manner, Outcome, Process};
use super::programs::{JOB_WORK, Programs, REQUEST_WORK};

/// What has just been reached may take a while to show in the state.
const TAIL_TICKS: u32 = 64;
/// Each game under [`Check::Used`] needs a new process.
const MOST_FRESH_PROCESSES: usize = 100;

pub(super) struct Job<'a> {
    pub(super) programs: Programs<'a>,
    /// With none it searches.
    pub(super) check: Option<Check>,
    /// What it plays first.
    pub(super) cases: Vec<Arc<Case>>,
    /// Of one fresh game that it plays next, or 0.
    pub(super) long_ticks: u32,
    pub(super) corpus: Corpus,
    pub(super) random: Random,
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) ticks: u64,
    /// Of the checked build, with the number of games.
    pub(super) work: Option<(u64, u64)>,
    /// Each with the work since the one before.
    pub(super) finds: Vec<(u64, Arc<Case>, Vec<Feature>)>,
    /// The search's work since the last of those.
    pub(super) unrewarded_work: u64,
    /// The work on each entry that the corpus had.
    pub(super) spent: Vec<(usize, u64)>,
    pub(super) has_used_floats: bool,
    pub(super) suspect: Option<Suspect>,
}

/// The games of a process, of which the last went wrong.
pub(super) struct Suspect {
    pub(super) games: Vec<Case>,
    pub(super) check: Check,
    pub(super) failure: Option<Failure>,
}

impl Job<'_> {
    pub(super) fn run(self) -> anyhow::Result<Report> {
        let mut report = Report::default();
        report.suspect = match self.check {
            Some(check) => self.compare(check, &mut report)?,
            None => self.search(&mut report)?,
        };
        Ok(report)
    }

    fn search(self, report: &mut Report) -> anyhow::Result<Option<Suspect>> {
        let Self { programs, cases, mut long_ticks, mut corpus, mut random, .. } = self;
        let mut process = programs.start(&CHECKED)?;
        process.tell(&Request::Know(corpus.features()));
        let (known, mut cases) = (corpus.entries.len(), cases.into_iter());
        let turn = |corpus: &Corpus, index: usize| (Reverse(corpus.entries[index].turn(programs.tick_work)), index);
        let mut queue = BinaryHeap::from_iter((0..known).map(|index| turn(&corpus, index)));
        let (mut work, mut fresh_work, mut queued) = (0, 0, known);
        // With coverage, the same work takes longer.
        while work < JOB_WORK / 2 || cases.len() > 0 || long_ticks > 0 {
            // The long game comes on top of the job's work.
            let is_long = cases.len() == 0 && long_ticks > 0;
            let (given, other) = (cases.next(), corpus.any(&mut random).unwrap_or_default().0);
            // A quarter of the work goes to fresh games.
            let parent = (given.is_none() && !is_long && 4 * fresh_work >= work).then(|| {
                std::iter::from_fn(|| queue.pop())
                    .find_map(|(_, index)| Some((index, corpus.entries[index].case.clone()?)))
            });
            let parent = parent.flatten();
            let (plan, kept) = match (&given, &parent) {
                (Some(case), _) => (case.plan(), 0),
                (_, Some((index, case))) => corpus::vary((case, corpus.entries[*index].ticks), &other, &mut random),
                _ => (fresh(&mut long_ticks, budget(programs, None) / 2, &mut random), 0),
            };
            let outcome = match play(programs, (Check::Build(&CHECKED), &mut process), &plan, kept + 1)? {
                Ok(outcome) => outcome,
                Err(suspect) => return Ok(Some(suspect)),
            };
            let (its_work, ending) = (outcome.ending.work + REQUEST_WORK, outcome.ending);
            report.ticks += u64::from(ending.ticks);
            work += if is_long { 0 } else { its_work };
            corpus.work += its_work;
            report.unrewarded_work += its_work;
            if let Some((index, _)) = parent {
                corpus.entries[index].spent += its_work;
                queue.push(turn(&corpus, index));
                report.spent.extend((index < known).then_some((index, its_work)));
            } else if !is_long {
                fresh_work += its_work;
            }
            if let Some(last) = ending.news.iter().map(|feature| feature.tick).max() {
                let case = given.clone().unwrap_or_else(|| plan.case(&outcome.made).first(last as usize).into());
                corpus.add(&case, &ending.news);
                queue.extend((queued..corpus.entries.len()).map(|index| turn(&corpus, index)));
                queued = corpus.entries.len();
                report.finds.push((take(&mut report.unrewarded_work), case, ending.news));
            }
        }
        Ok(None)
    }

    fn compare(mut self, check: Check, report: &mut Report) -> anyhow::Result<Option<Suspect>> {
        let mut games = match self.make_games(check)? {
            Ok(games) => games,
            Err(suspect) => return Ok(Some(suspect)),
        };
        let (programs, build) = (self.programs, check.build());
        let (mut native, mut other, mut work) = (programs.start(&NATIVE)?, programs.start(build)?, 0);
        for (index, case) in games.iter().enumerate() {
            if check == Check::Used && index > 0 {
                native = programs.start(&NATIVE)?;
            }
            let outcomes = [
                native.play(&case.plan(), programs.manner(&NATIVE, Way::Plain)),
                other.play(&case.plan(), programs.manner(build, check.way())),
            ];
            let (ticks, failure) = (outcomes[1].ending.ticks, outcomes.iter().find_map(|side| side.failure.clone()));
            report.has_used_floats |= outcomes[0].ending.has_used_floats;
            work += outcomes[1].ending.work;
            if Split::of(outcomes).is_some() {
                games.truncate(index + 1);
                return Ok(Some(Suspect { games, check, failure }));
            }
            report.ticks += u64::from(ticks);
        }
        report.work = (work > 0).then_some((work, games.len() as u64));
        Ok(None)
    }

    /// The job's own cases, and then as many ticks of fresh games as of varied ones.
    fn make_games(&mut self, check: Check) -> anyhow::Result<Result<Vec<Case>, Suspect>> {
        let Self { programs, cases, long_ticks, corpus, random, .. } = self;
        let (mut process, mut cases, mut games) = (programs.start(&NATIVE)?, cases.iter(), Vec::new());
        let (budget, overhead) = (budget(*programs, Some(check)), game_overhead(*programs));
        let most_games = if check == Check::Used { MOST_FRESH_PROCESSES } else { usize::MAX };
        let (mut ticks, mut lead_of_fresh) = (0, i64::from(random.below(2)));
        // A used process needs a game to have played.
        while (ticks < budget && games.len() < most_games) || cases.len() > 0 || *long_ticks > 0 || games.len() < 2 {
            let (given, [parent, other]) = (cases.next(), [(); 2].map(|()| corpus.any(random)));
            let (mut plan, sign): (Plan, _) = match (given, &parent, &other) {
                (Some(case), ..) => (case.plan(), 0),
                (_, Some((case, ticks)), Some((other, _))) if lead_of_fresh > 0 && *long_ticks == 0 => {
                    (corpus::vary((case, *ticks), other, random).0, -1)
                }
                _ => (fresh(long_ticks, budget, random), 1),
            };
            plan.parts.truncate(if given.is_some() { longest_case(budget) } else { budget } as usize);
            plan.parts.push(Part::Improvised { ticks: TAIL_TICKS.min(budget), seed: corpus::seed(random) });
            let outcome = match play(*programs, (Check::Again, &mut process), &plan, u32::MAX)? {
                Ok(outcome) => outcome,
                Err(suspect) => return Ok(Err(suspect)),
            };
            ticks += outcome.ending.ticks + overhead;
            lead_of_fresh += sign * i64::from(outcome.ending.ticks + overhead);
            games.push(plan.case(&outcome.made).first(outcome.ending.ticks as usize));
        }
        Ok(Ok(games))
    }
}

/// The job's long game if that is still to come, and otherwise one of up to `most_ticks`.
fn fresh(long_ticks: &mut u32, most_ticks: u32, random: &mut Random) -> Plan<'static> {
    let usual = corpus::some(most_ticks.min(MOST_TICKS), random).max(corpus::some(most_ticks.min(MOST_TICKS), random));
    corpus::fresh(Some(take(long_ticks)).filter(|&ticks| ticks > 0).unwrap_or(usual), random)
}

/// The ticks in a job of a check, each of which the native build also makes and plays, or in a job of the search.
pub(super) fn budget(programs: Programs, check: Option<Check>) -> u32 {
    programs.job_ticks(check.map_or(2 * CHECKED.slowness, |check| check.slowness() + 2))
}

/// A slow build is given no more of a case than takes it about a quarter of a minute.
pub(super) fn longest_case(budget: u32) -> u32 {
    budget.saturating_mul(64)
}

/// What it costs to begin a game and give it a tail, in ticks.
pub(super) fn game_overhead(programs: Programs) -> u32 {
    ((programs.start_work + REQUEST_WORK / 8) / programs.tick_work.max(1)).min(u16::MAX.into()) as u32 + 1
}

/// Plays a plan with no digests, in a process of the check's build.
fn play(
    programs: Programs,
    (check, process): (Check, &mut Process),
    plan: &Plan,
    first_watched: u32,
) -> anyhow::Result<Result<Outcome, Suspect>> {
    let manner = programs.manner(check.build(), Way::Search(first_watched));
    let outcome = process.play(plan, manner);
    let Some(failure) = &outcome.failure else { return Ok(Ok(outcome)) };
    // The steps since its last report went down with it.
    let again = programs.after(failure).start(check.build())?.play(plan, Manner { interval: 1, ..manner });
    let case = plan.case(if again.failure.is_some() { &again.made } else { &outcome.made });
    Ok(Err(Suspect { games: vec![case], check, failure: outcome.failure }))
}
