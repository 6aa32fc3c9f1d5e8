//! Shares out the jobs among the cores, until one has a suspect or the budget is spent.
//!
//! Jobs are sized by work and not by the clock, and their reports are taken in a planned order. So the same seed, corpus and number
//! of cores give the same run.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::bail;
use lockball::math::Random;

use super::case::Case;
use super::checks::Check;
use super::corpus::{self, Corpus};
use super::jobs::{self, Job, Report, Suspect};
use super::programs::Programs;
use crate::output::log;

/// So that no core waits while the oldest job takes longer than the others.
const JOBS_AHEAD_PER_CORE: usize = 3;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct Budget {
    pub(super) time: Duration,
    pub(super) ticks: u64,
    pub(super) cores: usize,
}

pub(super) struct Run<'a> {
    pub(super) programs: Programs<'a>,
    pub(super) corpus: Corpus,
    /// The search, and then each check.
    pub(super) lanes: Vec<Lane>,
    pub(super) has_used_floats: bool,
    /// The cases from files, which the corpus need not save or compare again.
    pub(super) stored: Vec<Arc<Case>>,
    random: Random,
    jobs: usize,
}

pub(super) struct Lane {
    pub(super) check: Option<Check>,
    pub(super) ticks: u64,
    turns: u32,
    /// What it plays first, from the last on.
    urgent: Vec<Arc<Case>>,
    /// What it has yet to play, in any order.
    waiting: Vec<Arc<Case>>,
}

type Task<'a> = (Job<'a>, Sender<anyhow::Result<Report>>);

impl<'a> Run<'a> {
    /// The search learns from all the cases, and the checks play those that are this shard's: the real matches first.
    pub(super) fn new(
        programs: Programs<'a>,
        seed: u64,
        [matches, corpus]: [Vec<Arc<Case>>; 2],
        is_ours: impl Fn(usize) -> bool,
    ) -> Self {
        let ours = |cases: &[Arc<Case>]| {
            Vec::from_iter(cases.iter().enumerate().filter(|&(index, _)| is_ours(index)).map(|(_, case)| case.clone()))
        };
        let mut stored = [&matches[..], &corpus].concat();
        stored.sort_by_key(|case| std::cmp::Reverse(case.steps.len()));
        let search = Lane { check: None, ticks: 0, turns: 0, urgent: stored.clone(), waiting: Vec::new() };
        // Every other check covers a second run, and the sync test a rollback of one tick.
        let checks =
            Check::all(programs).into_iter().filter(|check| ![Check::Again, Check::Rollback(1)].contains(check));
        let lanes = checks.map(|check| Lane {
            check: Some(check),
            ticks: 0,
            turns: 0,
            urgent: ours(&matches),
            waiting: ours(&corpus),
        });
        let lanes = [search].into_iter().chain(lanes).collect();
        Self {
            programs,
            corpus: Corpus::default(),
            lanes,
            has_used_floats: false,
            stored,
            random: Random::new(seed),
            jobs: 0,
        }
    }

    /// `stop` ends it early, and is set when it ends.
    pub(super) fn go(&mut self, budget: &Budget, stop: &'a Arc<AtomicBool>) -> anyhow::Result<Option<Suspect>> {
        let (tasks, queue) = mpsc::channel::<Task>();
        let queue = Mutex::new(queue);
        thread::scope(|scope| {
            for _ in 0..budget.cores {
                scope.spawn(|| {
                    while let Some((job, report)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                        if !stop.load(Relaxed) {
                            _ = report.send(job.run());
                        }
                    }
                });
            }
            let suspect = self.direct(budget, stop, tasks);
            stop.store(true, Relaxed);
            suspect
        })
    }

    fn direct(
        &mut self,
        budget: &Budget,
        stop: &'a Arc<AtomicBool>,
        tasks: Sender<Task<'a>>,
    ) -> anyhow::Result<Option<Suspect>> {
        let (began, mut shown) = (Instant::now(), Duration::ZERO);
        // In the order in which they should end.
        let mut running = BTreeMap::new();
        while began.elapsed() < budget.time && self.compared() < budget.ticks {
            while running.len() < JOBS_AHEAD_PER_CORE * budget.cores {
                let ((lane, size, job), (sender, receiver)) = (self.next_job(stop), mpsc::channel());
                _ = tasks.send((job, sender));
                running.insert((self.jobs + size * budget.cores, self.jobs), (lane, receiver));
            }
            let Some(first) = running.first_entry() else { break };
            match first.get().1.recv_timeout(Duration::from_millis(100)) {
                // A process that was stopped has not failed.
                _ if stop.load(Relaxed) => break,
                Ok(report) => {
                    if let Some(suspect) = self.take(first.remove().0, report?) {
                        return Ok(Some(suspect));
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("a job ended without a report"),
            }
            if began.elapsed() > shown + PROGRESS_INTERVAL {
                shown += PROGRESS_INTERVAL;
                let (seconds, cases) = (shown.as_secs(), self.corpus.cases().len());
                let (searched, compared) = (self.lanes[0].ticks, self.compared());
                log(format_args!(
                    "{seconds:4} s: {searched} ticks searched, {cases} cases kept, {compared} ticks compared"
                ));
            }
        }
        Ok(None)
    }

    pub(super) fn compared(&self) -> u64 {
        self.lanes[1..].iter().map(|lane| lane.ticks).sum()
    }

    /// Every third job searches, and the checks take turns at the others. It gives the lane, and how many usual jobs
    /// this one is worth.
    fn next_job(&mut self, stop: &'a Arc<AtomicBool>) -> (usize, usize, Job<'a>) {
        let checks_so_far = self.jobs - self.jobs.div_ceil(3);
        let index = if self.jobs.is_multiple_of(3) { 0 } else { 1 + checks_so_far % (self.lanes.len() - 1) };
        self.jobs += 1;
        let (Lane { check, turns, urgent, waiting, .. }, random) = (&mut self.lanes[index], &mut self.random);
        let (budget, mut cases, mut ticks) = (jobs::budget(self.programs, *check), Vec::new(), 0);
        // The rest of the job is for games that it makes itself.
        while ticks < budget.div_ceil(2) {
            let any =
                || (!waiting.is_empty()).then(|| waiting.swap_remove(random.below(waiting.len() as u32) as usize));
            let Some(case) = urgent.pop().or_else(any) else { break };
            ticks += (case.steps.len() as u32).min(jobs::longest_case(budget)) + jobs::game_overhead(self.programs);
            cases.push(case);
        }
        // A slow game has no time for many ticks in a usual job. One twice as long comes half as often, as Luby's restarts do.
        *turns += 1;
        let long_ticks = budget.saturating_mul((1 << turns.trailing_zeros()) / 2).min(corpus::MOST_TICKS);
        let (programs, random) = (self.programs.until(stop), Random::new(corpus::seed(random)));
        let job = Job { programs, check: *check, cases, long_ticks, corpus: self.corpus.clone(), random };
        (index, 1 + ((ticks + long_ticks) / budget) as usize, job)
    }

    fn take(&mut self, lane: usize, report: Report) -> Option<Suspect> {
        self.lanes[lane].ticks += report.ticks;
        self.has_used_floats |= report.has_used_floats;
        // Long games can cost more for each tick than the first few did.
        if let Some((work, games)) = report.work.filter(|_| report.ticks > 0) {
            let latest = work.saturating_sub(games * self.programs.start_work) / report.ticks;
            self.programs.tick_work = self.programs.tick_work.midpoint(latest);
        }
        report.spent.into_iter().for_each(|(index, work)| self.corpus.entries[index].spent += work);
        for (work, case, news) in report.finds {
            self.corpus.work += work;
            if self.corpus.add(&case, &news) && !self.is_stored(&case) {
                self.lanes[1..].iter_mut().for_each(|lane| lane.waiting.push(Arc::clone(&case)));
            }
        }
        self.corpus.work += report.unrewarded_work;
        report.suspect
    }

    pub(super) fn is_stored(&self, case: &Arc<Case>) -> bool {
        self.stored.iter().any(|stored| Arc::ptr_eq(stored, case))
    }
}
