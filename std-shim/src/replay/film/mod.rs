//! Recording rigid bodies for the page. A film is only for looking at: it holds no state, and is not stored.

mod level;
mod looks;
mod paths;
mod soccer;
#[cfg(test)]
mod tests;

use std::io::{Read, Seek};

use lockball_core::Simulation;
use lockball_core::rigid::{BodyId, Scene, Terrain};

pub(super) use self::level::Level;
pub(super) use self::paths::Paths;
pub use self::soccer::MatchFilm;
use super::error::ReplayError;
use super::labels::Labels;
use super::page::{MOST_SECONDS, Page, cut_note};
use super::reader::Replay;

/// Records the shapes and poses of a [`Scene`], and makes a page that plays them in 3D, with nothing else to load.
///
/// ```
/// use lockball::math::{Scalar, Vec3};
/// use lockball::replay::Film;
/// use lockball::rigid::{BodyDef, Scene, Settings, Shape, Terrain};
///
/// let level = [Terrain::floor()];
/// let mut scene: Scene = Scene::new(Settings::new(60)?);
/// scene.add(BodyDef::dynamic(Shape::sphere(Scalar::from_int(50))).at(Vec3::from_ints(0, 0, 300)))?;
/// let mut film = Film::new(&level, &scene);
/// for _ in 0..120 {
///     scene.step(&level);
///     film.record(&scene);
/// }
/// let html = film.page();
/// # Ok::<(), lockball::rigid::SceneError>(())
/// ```
///
/// A page holds two hours, or three million poses. A body takes 60 to 119 of them for each second in which it moves,
/// or one a tick at a lower rate. A longer film is cut there, and its page says so.
pub struct Film {
    /// All but the bodies. Its duration is that of the ticks which were kept.
    page: Page,
    paths: Paths,
    /// Ticks since the start, with those that were cut.
    time: u32,
}

impl Film {
    /// Starts a film at `scene`, as tick 0.
    pub fn new<const N: usize, const CONTACTS: usize>(level: &[Terrain<'_>], scene: &Scene<N, CONTACTS>) -> Self {
        let page = Page { tick_rate: scene.tick_rate(), level: Some(Level::new(level)), ..Page::default() };
        Self::starting(page, scene, |_| true)
    }

    /// Films a replay of your own game, by simulating it again. `scene_of` finds the scene in a state.
    ///
    /// The film has the replay's title and ticks, and tells what the replay lacks.
    pub fn of_replay<S: Simulation, const N: usize, const CONTACTS: usize>(
        replay: &mut Replay<impl Read + Seek>,
        simulation: &S,
        level: &[Terrain<'_>],
        scene_of: impl Fn(&S::State) -> &Scene<N, CONTACTS>,
    ) -> Result<Self, ReplayError> {
        let first_tick = replay.first_tick();
        let start = replay.seek(simulation, first_tick)?;
        // The gaps are those of the ticks that can be simulated, which may be fewer than the replay holds.
        let page = Page { level: Some(Level::new(level)), gaps: Vec::new(), ..replay.blank_page() };
        let mut film = Self::starting(page, scene_of(&start), |_| true);
        let visit =
            |tick: u32, state: &S::State| film.record_at(tick.wrapping_sub(first_tick), scene_of(state), |_| true);
        let mismatch = replay.simulate(simulation, visit)?.mismatch;
        mismatch.map_or(Ok(film), |mismatch| Err(ReplayError::Diverged(mismatch.tick)))
    }

    /// With a title and the name of a machine.
    #[must_use]
    pub fn with_labels(mut self, labels: &Labels) -> Self {
        self.page.labels = labels.clone();
        self
    }

    /// Adds the scene after one more tick. Bodies may have been added, removed or put elsewhere.
    pub fn record<const N: usize, const CONTACTS: usize>(&mut self, scene: &Scene<N, CONTACTS>) {
        self.record_at(self.time.saturating_add(1), scene, |_| true);
    }

    /// The page, as HTML.
    pub fn page(self) -> String {
        self.into_page().html()
    }

    fn starting<const N: usize, const CONTACTS: usize>(
        page: Page,
        scene: &Scene<N, CONTACTS>,
        is_shown: impl Fn(BodyId) -> bool,
    ) -> Self {
        let mut paths = Paths::new(page.tick_rate);
        paths.record(0, scene, is_shown);
        Self { page, paths, time: 0 }
    }

    fn record_at<const N: usize, const CONTACTS: usize>(
        &mut self,
        time: u32,
        scene: &Scene<N, CONTACTS>,
        is_shown: impl Fn(BodyId) -> bool,
    ) {
        if time <= self.time {
            return;
        }
        if !self.is_cut() && !self.paths.is_full() && time <= MOST_SECONDS.saturating_mul(self.page.tick_rate) {
            self.page.gaps.extend((time > self.time + 1).then_some([self.time, time]));
            self.page.duration = time;
            self.paths.record(time, scene, is_shown);
        }
        self.time = time;
    }

    fn is_cut(&self) -> bool {
        self.page.duration < self.time
    }

    fn into_page(mut self) -> Page {
        self.page.notes.extend(self.is_cut().then(|| cut_note(self.page.first_tick.wrapping_add(self.time))));
        self.page.marks.retain(|mark| mark.time <= self.page.duration);
        Page { bodies: Some(self.paths), ..self.page }
    }
}
