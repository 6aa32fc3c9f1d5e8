//! Turns a suspect into a finding: it finds the check that tells most, shrinks the games, and asks every other check.

use super::case::Case;
use super::cause::Cause;
use super::checks::{Check, Split};
use super::jobs::Suspect;
use super::messages::FailureKind;
use super::programs::Programs;
use super::recording;
use super::report::{Failed, Finding, Game};
use super::shrink::shrink;
use crate::output::log;

/// How often a game is played again to see whether its result comes by chance.
const SECOND_RUNS: usize = 16;
/// Shrinking can leave a smaller chance than that.
const LAST_RUNS: usize = 500;

/// The first check under which the last of the games differs, and the fewest games that it takes.
pub(super) fn confirm(programs: Programs, games: &[Case]) -> anyhow::Result<Option<(Check, Vec<Case>)>> {
    let Some(case) = games.last() else { return Ok(None) };
    let (alone, twice) = (std::slice::from_ref(case), [case.clone(), case.clone()]);
    for games in [alone, games].into_iter().take(games.len()) {
        for check in Check::all(programs) {
            let games = if check == Check::Used && games.len() == 1 { &twice } else { games };
            for _ in 0..if check == Check::Again { SECOND_RUNS } else { 1 } {
                if let Some(split) = check.compare(programs, games)? {
                    return Ok(Some((check, [&games[..games.len() - 1], &[case.first(split.tick)]].concat())));
                }
            }
        }
    }
    Ok(None)
}

pub(super) fn investigate(programs: Programs, suspect: Suspect) -> anyhow::Result<Finding> {
    let Suspect { games, check, failure } = suspect;
    let programs = failure.as_ref().map_or(programs, |failure| programs.after(failure));
    let Some((mut check, mut games)) = confirm(programs, &games)? else {
        return Ok(Finding::unrepeated(check, failure.as_ref(), &games));
    };
    // The shorter games may show under a more telling check, as the first of two bugs would.
    for _ in 0..2 {
        log(format_args!("Shrinking {} ticks", games.iter().map(|case| case.steps.len()).sum::<usize>()));
        games = shrink(programs, check, games)?;
        match confirm(programs, &games)? {
            Some(better) if better.0 != check && check != Check::Again => (check, games) = better,
            _ => break,
        }
    }
    describe(programs, check, games)
}

/// Takes games that differ under `check`.
pub(super) fn describe(programs: Programs, check: Check, mut games: Vec<Case>) -> anyhow::Result<Finding> {
    let Some(split) = last_tick_split(programs, check, &mut games)? else {
        return Ok(Finding::unrepeated(check, None, &games));
    };
    let mut finding = Finding::new(check, split.tick, &games);
    finding.games = games.iter().map(|case| Game::new(programs, case)).collect::<anyhow::Result<_>>()?;
    let names = ["native".to_owned(), check.to_string()];
    finding.failure = (0..2).find_map(|side| Some(Failed::new(&names[side], split.failure(side)?)));
    if let Some(failure) = split.failure(0) {
        finding.causes = vec![Cause::of_failure(failure)];
    } else {
        diagnose(programs, check, &games, &split, &mut finding)?;
    }

    (finding.files, finding.fields) = recording::replays(programs, check, &games, split)?;
    Ok(finding)
}

/// Plays with records until the two sides differ first on the last tick, to which it cuts the last game.
fn last_tick_split(programs: Programs, check: Check, games: &mut [Case]) -> anyhow::Result<Option<Split>> {
    for _ in 0..if check == Check::Again { LAST_RUNS } else { SECOND_RUNS } {
        let split = check.play_both(programs, games, true)?.and_then(Split::of);
        match (split, games.last_mut()) {
            (Some(split), Some(case)) if split.tick < case.steps.len() => case.steps.truncate(split.tick),
            (Some(split), Some(case)) => return Ok(Some(Split { tick: case.steps.len(), ..split })),
            _ => {}
        }
    }
    Ok(None)
}

fn diagnose(
    programs: Programs,
    check: Check,
    games: &[Case],
    split: &Split,
    finding: &mut Finding,
) -> anyhow::Result<()> {
    let (mut results, mut builds) = (vec![split.outcomes[0].digests.clone()], Vec::new());
    // If the native build differs from itself, it says nothing that the others differ too.
    for other in Check::all(programs).into_iter().filter(|&other| check != Check::Again && other != Check::Again) {
        // A check that fails in an earlier game does not agree.
        let outcomes = other.play_both(programs, games, false)?;
        let digests =
            outcomes.map_or(Some(Vec::new()), |both| Split::of(both).map(|it| it.outcomes[1].digests.clone()));
        let differs = digests.is_some() || other == check;
        if differs { &mut finding.differing } else { &mut finding.agreeing }.push(other.to_string());
        if let Check::Build(build) = other {
            results.push(digests.unwrap_or_else(|| results[0].clone()));
            builds.push((build, results.iter().position(|it| Some(it) == results.last()).unwrap_or(0)));
        }
    }
    let (failure, has_used_floats) = (split.failure(1), split.outcomes[0].ending.has_used_floats);
    finding.causes = match check {
        Check::Build(build) => Cause::of_build(build, failure)
            .map_or_else(|| Cause::of_builds(&builds, has_used_floats), |cause| vec![cause]),
        // A game that panics or hangs only when it is played in another way has kept something from that.
        _ => vec![
            failure
                .filter(|it| !matches!(it.kind, FailureKind::Panic | FailureKind::Hang))
                .map_or(Cause::StateOutsideTheState, Cause::of_failure),
        ],
    };
    Ok(())
}
