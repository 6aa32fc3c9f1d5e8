//! Shots, saves, assists and own goals. `docs/world.md` defines them.

use serde::Serialize;

use crate::ball::Ball;
use crate::game::Game;
use crate::mode::ModeState;
use crate::roster::Team;
use crate::world::{Phase, World};
use crate::{MAX_CARS, TICK_RATE};

/// A ball is on target if, left alone, it would go in within this long.
const ON_TARGET_TICKS: usize = 3 * TICK_RATE as usize;
/// A car's touches are one play while they are at most this far apart, and no other car touches the ball.
const PLAY_TICKS: u32 = TICK_RATE;
/// An assist comes at most this long before its goal.
const ASSIST_TICKS: u32 = 5 * TICK_RATE;

/// Counts what each car does in a match. It is no part of the world and is never rolled back, so give it only confirmed
/// ticks.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    cars: heapless::Vec<CarStatistics, MAX_CARS, u8>,
    plays: [Option<Play>; MAX_CARS],
    previous: Option<Previous>,
}

/// What one car has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CarStatistics {
    /// Goals whose event names it as the scorer.
    pub goals: u32,
    /// Plays that put the ball on target.
    pub shots: u32,
    /// Plays that took the ball off target for its own goal.
    pub saves: u32,
    /// Goals of a teammate within five seconds of its touch.
    pub assists: u32,
    /// Goals against its team that it touched last, and that were not on target before.
    pub own_goals: u32,
}

#[derive(Clone, Copy, Debug)]
struct Previous {
    tick: u32,
    ball: Ball,
    mode: ModeState,
    is_goal_counted: bool,
    score: [u16; 2],
}

/// A car's latest run of touches, which counts as at most one shot and one save.
#[derive(Clone, Copy, Debug)]
struct Play {
    ticks_since_touch: u32,
    /// The ball was on target for the car's own goal as the play began, and has not been saved yet.
    is_under_threat: bool,
    has_shot: bool,
}

impl Statistics {
    /// Nothing counted yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// By slot, for the cars of the last world.
    pub fn cars(&self) -> &[CarStatistics] {
        &self.cars
    }

    /// Takes the world after one more tick. After a gap in the ticks, the counts stay and the play so far is forgotten.
    pub fn record(&mut self, game: &Game<'_>, world: &World) {
        let now = Previous {
            tick: world.tick(),
            ball: *world.ball(),
            mode: world.mode,
            is_goal_counted: world.is_goal_counted(),
            score: world.score(),
        };
        let previous = self.previous.replace(now).filter(|previous| previous.tick.wrapping_add(1) == now.tick);
        let previous = previous.filter(|_| self.cars.len() == world.cars().len());
        self.cars.resize_default(world.cars().len()).ok();
        let Some(previous) = previous else { return self.plays = Default::default() };

        let goal =
            game.scoring_team(now.ball.position).filter(|team| now.score[team.index()] > previous.score[team.index()]);
        let is_live = matches!(world.phase(), Phase::FreePlay | Phase::Playing);
        if is_live || goal.is_some() {
            self.follow_touches(game, world, &previous);
        }
        if let Some(team) = goal {
            self.count_goal(world, team);
        }
        if !is_live || goal.is_some() {
            self.plays = Default::default();
        }
    }

    fn follow_touches(&mut self, game: &Game<'_>, world: &World, before: &Previous) {
        let latest = self.plays.iter().flatten().map(|play| play.ticks_since_touch).min();
        for ((car, counts), play) in world.cars().iter().zip(&mut self.cars).zip(&mut self.plays) {
            let opponents = Some(car.team().opponent());
            if car.touched_ball() {
                let goes_on =
                    |play: &Play| Some(play.ticks_since_touch) == latest && play.ticks_since_touch < PLAY_TICKS;
                *play = Some(play.filter(goes_on).map_or_else(
                    || Play {
                        ticks_since_touch: 0,
                        is_under_threat: game.on_target(before) == opponents,
                        has_shot: false,
                    },
                    |play| Play { ticks_since_touch: 0, ..play },
                ));
            } else if let Some(play) = play {
                // A hit lasts a few ticks, and is judged by how the ball left the last of them.
                if play.ticks_since_touch == 0 {
                    let on_target = game.on_target(before);
                    let is_shot = on_target == Some(car.team()) && !play.has_shot;
                    let is_save = on_target != opponents && play.is_under_threat;
                    (play.has_shot, play.is_under_threat) =
                        (play.has_shot || is_shot, play.is_under_threat && !is_save);
                    counts.shots = counts.shots.saturating_add(is_shot.into());
                    counts.saves = counts.saves.saturating_add(is_save.into());
                }
                play.ticks_since_touch = play.ticks_since_touch.saturating_add(1);
            }
        }
    }

    fn count_goal(&mut self, world: &World, team: Team) {
        let scorer = world.full_ball_state().last_touches[team.index()].map(usize::from);
        let latest_play = |team: Team, except: Option<usize>| {
            let plays = world.cars().iter().zip(self.plays).enumerate();
            let of_team = plays.filter(|&(slot, (car, _))| car.team() == team && Some(slot) != except);
            of_team.filter_map(|(slot, (_, play))| Some((slot, play?))).min_by_key(|(_, play)| play.ticks_since_touch)
        };
        let attack = latest_play(team, None).map_or(u32::MAX, |(_, play)| play.ticks_since_touch);
        let own_goal = latest_play(team.opponent(), None)
            .filter(|(_, play)| play.ticks_since_touch < attack && !play.is_under_threat);
        let assist = latest_play(team, scorer).filter(|(_, play)| play.ticks_since_touch <= ASSIST_TICKS);

        let add_one = |count: &mut u32| *count = count.saturating_add(1);
        if let Some(slot) = scorer {
            add_one(&mut self.cars[slot].goals);
            // A slow roller, or a ball that is carried over the line, was never seen to be on target.
            if own_goal.is_none() && self.plays[slot].is_none_or(|play| !play.has_shot) {
                add_one(&mut self.cars[slot].shots);
            }
        }
        match (own_goal, assist) {
            (Some((slot, _)), _) => add_one(&mut self.cars[slot].own_goals),
            (None, Some((slot, _))) => add_one(&mut self.cars[slot].assists),
            (None, None) => {}
        }
    }
}

impl Game<'_> {
    /// The team that would score soon if nobody touched the ball. One that is in a goal already scores no more.
    fn on_target(&self, &Previous { ball, mode, is_goal_counted, .. }: &Previous) -> Option<Team> {
        let is_in_play = !is_goal_counted && self.scoring_team(ball.position).is_none();
        let mut path = self.ball_path(ball, mode).take(if is_in_play { ON_TARGET_TICKS } else { 0 });
        path.find_map(|ball| self.scoring_team(ball.position))
    }
}
