//! The match: countdown, clock, goals and overtime.

use serde::{Deserialize, Serialize};

use super::World;
use crate::TICK_RATE;
use crate::event::{EventKind, Events};
use crate::fixint::{U16, U32};
use crate::game::Game;
use crate::math;
use crate::math::proved::Vec3;
use crate::roster::Team;

/// When time is up, play goes on until the ball lands, but no longer than this.
const LONGEST_BUZZER_TICKS: u16 = 10 * TICK_RATE as u16;

/// Where a match stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// There is no clock. Goals count, but reset nothing.
    #[default]
    FreePlay,
    /// Nothing moves until the kickoff.
    Countdown,
    /// The clock runs.
    Playing,
    /// Play runs on after a goal, with the clock stopped, and nothing counts.
    GoalPause,
    /// Nothing moves any more.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Referee {
    pub(super) phase: Phase,
    pub(super) is_overtime: bool,
    pub(super) clock: U32,
    /// Left of a countdown, of a goal pause, or of the wait for the ball to land. In free play it is 1 from a goal
    /// until the ball is well out again.
    pub(super) timer: U16,
    pub(super) score: [U16; 2],
    /// For each team, its car that last touched the ball.
    pub(super) last_touches: [Option<u8>; 2],
    /// The team that conceded last, or at first blue.
    pub(super) serving_team: Team,
}

impl Referee {
    pub(super) const FREE_PLAY: Self = Self {
        phase: Phase::FreePlay,
        is_overtime: false,
        clock: U32(0),
        timer: U16(0),
        score: [U16(0); 2],
        last_touches: [None; 2],
        serving_team: Team::Blue,
    };

    pub(super) fn lets_bodies_move(&self) -> bool {
        !matches!(self.phase, Phase::Countdown | Phase::Ended)
    }

    /// Counts the timer down, and returns whether it has run out.
    fn count_down(&mut self) -> bool {
        self.timer.0 = self.timer.0.saturating_sub(1);
        self.timer.0 == 0
    }

    fn award_goal(&mut self, team: Team, events: &mut Events) {
        let goals = &mut self.score[team.index()].0;
        *goals = goals.saturating_add(1);
        self.serving_team = team.opponent();
        events.push(EventKind::Goal { team, scorer: self.last_touches[team.index()] });
    }

    fn end(&mut self, events: &mut Events) {
        (self.phase, self.timer.0) = (Phase::Ended, 0);
        events.push(EventKind::MatchEnd);
    }
}

impl World {
    pub(crate) fn abandon_match(&mut self) {
        (self.referee.phase, self.referee.timer.0) = (Phase::Ended, 0);
    }

    /// Whether the ball has scored in free play, and cannot again until it is well out.
    pub(crate) fn is_goal_counted(&self) -> bool {
        self.referee.phase == Phase::FreePlay && self.referee.timer.0 > 0
    }

    /// Where the match stands.
    pub const fn phase(&self) -> Phase {
        self.referee.phase
    }

    /// Blue's goals and orange's.
    pub const fn score(&self) -> [u16; 2] {
        [self.referee.score[0].0, self.referee.score[1].0]
    }

    /// Whether the next goal wins.
    pub const fn is_overtime(&self) -> bool {
        self.referee.is_overtime
    }

    /// The ticks that are left, or in overtime the ticks that have been played. At zero, play ends when the ball lands.
    pub const fn clock(&self) -> u32 {
        self.referee.clock.0
    }

    /// The ticks that are left of a countdown or a goal pause.
    pub const fn pause_ticks(&self) -> u32 {
        if matches!(self.referee.phase, Phase::Countdown | Phase::GoalPause) { self.referee.timer.0 as u32 } else { 0 }
    }
}

impl Game<'_> {
    pub(super) fn start_match(&self, world: &mut World) {
        world.referee.clock.0 = self.rules.values.match_seconds.in_ticks();
        self.start_countdown(world);
    }

    fn start_countdown(&self, world: &mut World) {
        self.line_up(world);
        self.serve(world);
        let referee = &mut world.referee;
        (referee.phase, referee.timer.0) = (Phase::Countdown, self.rules.values.countdown_seconds.in_ticks() as u16);
    }

    pub(super) fn referee(&self, world: &mut World, ball_before: Vec3, events: &mut Events) {
        let scoring_team = self.scoring_team(world.ball.position);
        match world.referee.phase {
            Phase::FreePlay if world.referee.timer.0 > 0 => {
                world.referee.timer.0 = (!self.mode.goal.has_let_go(world.ball.position, &self.rules.values)).into();
            }
            Phase::FreePlay => {
                if let Some(team) = scoring_team.filter(|_| self.scoring_team(ball_before).is_none()) {
                    world.referee.award_goal(team, events);
                    world.referee.timer.0 = 1;
                }
            }
            Phase::Countdown => {
                if world.referee.count_down() {
                    world.referee.phase = Phase::Playing;
                    events.push(EventKind::Kickoff);
                }
            }
            Phase::Playing => self.run_clock(world, scoring_team, events),
            Phase::GoalPause => {
                if world.referee.count_down() {
                    let conceded = world.referee.serving_team;
                    world.mode.dropshot_mut().into_iter().for_each(|dropshot| dropshot.tiles.mend(conceded));
                    self.resume(world, events);
                }
            }
            Phase::Ended => {}
        }
    }

    /// Whether the ball is in a goal, by the test of this game's mode.
    pub fn is_ball_in_goal(&self, world: &World) -> bool {
        self.scoring_team(world.ball.position).is_some()
    }

    /// The y of the middle of the goal that a team defends, in uu. Its x is zero. In Dropshot the goal is that team's half.
    pub fn goal_y(&self, defender: Team) -> math::Scalar {
        let y = match self.mode.pitch.basket {
            Some(basket) => basket.y.abs(),
            None if self.mode.goal.has_frame() => self.rules.values.goal_line,
            None => self.mode.pitch.back_wall_y.half(),
        };
        y.negated_if(defender == Team::Blue).public()
    }

    pub(crate) fn scoring_team(&self, ball: Vec3) -> Option<Team> {
        let is_in = self.mode.goal.holds(ball, &self.rules.values);
        is_in.then_some(if ball.y.is_positive() { Team::Blue } else { Team::Orange })
    }

    fn run_clock(&self, world: &mut World, scoring_team: Option<Team>, events: &mut Events) {
        let has_landed = world.ball.position.z < self.mode.ball_floor + self.ball.contact_radius
            && world.mode.puck().is_none_or(|puck| puck.is_on_arena() || world.ball.is_asleep());
        let (rules, referee) = (&self.rules.values, &mut world.referee);
        let is_time_up = if referee.is_overtime {
            referee.clock.0 = referee.clock.0.saturating_add(1);
            referee.clock.0 >= rules.overtime_seconds.in_ticks()
        } else {
            if referee.clock.0 == 1 {
                referee.timer.0 = LONGEST_BUZZER_TICKS;
            }
            referee.clock.0 = referee.clock.0.saturating_sub(1);
            referee.clock.0 == 0 && (has_landed || referee.count_down())
        };
        if let Some(team) = scoring_team {
            referee.award_goal(team, events);
            (referee.phase, referee.timer.0) = (Phase::GoalPause, rules.goal_pause_seconds.in_ticks() as u16);
        } else if is_time_up {
            self.resume(world, events);
        }
    }

    /// After a goal, or when time is up: the next kickoff, overtime or the end.
    fn resume(&self, world: &mut World, events: &mut Events) {
        let referee = &mut world.referee;
        let is_level = referee.score[0] == referee.score[1];
        if referee.is_overtime
            || (referee.clock.0 == 0 && !(is_level && self.rules.values.overtime_seconds.is_positive()))
        {
            return referee.end(events);
        }
        if referee.clock.0 == 0 {
            referee.is_overtime = true;
            events.push(EventKind::Overtime);
        }
        self.start_countdown(world);
    }
}
