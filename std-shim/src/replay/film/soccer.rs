//! A film of rigid bodies beside cars.

use std::borrow::Borrow;
use std::io;

use lockball_core::view::Layout;
use lockball_core::{Car, Event, Game, Props, TICK_RATE, World};

use super::Film;
use crate::arena::Scenery;
use crate::replay::error::invalid;
use crate::replay::labels::Labels;
use crate::replay::page::{Page, Soccer};
use crate::replay::soccer::default_names;
use crate::replay::track::{Poses, Tracker};

/// A [`Film`] of [`Props`] in car soccer's arena, with the cars, the ball, the pads and the marks of a replay's page.
pub struct MatchFilm {
    film: Film,
    soccer: Soccer,
    poses: Poses,
}

impl MatchFilm {
    /// Starts a film at `world` and `props`, which need not be the start of the match.
    pub fn new<const N: usize, const CONTACTS: usize>(game: &Game, world: &World, props: &Props<N, CONTACTS>) -> Self {
        let layout = Layout::new(game, &world.roster());
        let layout = if props.ball().is_some() { layout } else { layout.without_ball() };
        let labels = Labels::new().or_names(default_names(world.cars().iter().map(Car::team)));
        let page = Page { labels, first_tick: world.tick(), tick_rate: TICK_RATE, ..Page::default() };
        Self {
            film: Film::starting(page, &props.scene, |body| !props.is_stand_in(body)),
            poses: Poses::new(layout.clone(), world),
            soccer: Soccer::new(layout, Scenery::new(game.rules(), game.arena())),
        }
    }

    /// With a title, the name of a machine and the players' names.
    #[must_use]
    pub fn with_labels(mut self, labels: &Labels) -> Self {
        self.film.page.labels = labels.or_names(self.film.page.labels.names.into_iter());
        self
    }

    /// Adds one tick: the world and the props that it left, and the world's events.
    ///
    /// It refuses a world that has other cars, or is not one tick after the last.
    pub fn record<const N: usize, const CONTACTS: usize>(
        &mut self,
        world: &World,
        events: impl IntoIterator<Item: Borrow<Event>>,
        props: &Props<N, CONTACTS>,
    ) -> io::Result<()> {
        self.poses.check(world)?;
        let next = self.film.page.first_tick.wrapping_add(self.film.time).wrapping_add(1);
        if world.tick() != next {
            return Err(invalid(format!("the film's next tick is {next}, but the world's is {}", world.tick())));
        }
        self.film.record_at(self.film.time.saturating_add(1), &props.scene, |body| !props.is_stand_in(body));
        if !self.film.is_cut() {
            self.poses.step(world, &Vec::from_iter(events.into_iter().map(|event| *event.borrow())));
        }
        Ok(())
    }

    /// The page, as HTML.
    pub fn page(mut self) -> String {
        let track = self.poses.take();
        self.soccer.extend(&mut self.film.page, &track.events, &track.keyframes);
        Page { soccer: Some(self.soccer), ..self.film.into_page() }.html()
    }
}
