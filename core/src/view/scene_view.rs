//! The poses of all bodies in a scene.

use alloc::collections::BTreeMap;

use super::pose::Pose;
use super::pose_view::PoseView;
use crate::rigid::{BodyId, Scene};

/// A [`PoseView`] for each body of a [`Scene`]. Bodies come and go as the scene's do. It needs the `alloc` feature.
#[derive(Clone, Debug)]
pub struct SceneView {
    bodies: BTreeMap<BodyId, PoseView>,
}

impl SceneView {
    /// Starts at `scene`, at rest.
    pub fn new<const N: usize, const CONTACTS: usize>(scene: &Scene<N, CONTACTS>) -> Self {
        let mut view = Self { bodies: BTreeMap::new() };
        view.step(scene);
        view
    }

    /// Takes the scene after one more tick.
    pub fn step<const N: usize, const CONTACTS: usize>(&mut self, scene: &Scene<N, CONTACTS>) {
        self.follow(scene, PoseView::step);
    }

    /// Takes the scene after a rollback. The bodies stay where they are shown, and then glide to where they are.
    pub fn correct<const N: usize, const CONTACTS: usize>(&mut self, scene: &Scene<N, CONTACTS>) {
        self.follow(scene, PoseView::correct);
    }

    /// Each body of the last scene that it took, in that scene's order, as [`PoseView::pose`] gives it.
    pub fn poses(&self, fraction: f32) -> impl Iterator<Item = (BodyId, Pose)> {
        self.bodies.iter().map(move |(&id, view)| (id, view.pose(fraction)))
    }

    fn follow<const N: usize, const CONTACTS: usize>(
        &mut self,
        scene: &Scene<N, CONTACTS>,
        update: fn(&mut PoseView, Pose),
    ) {
        self.bodies.retain(|&id, _| scene.body(id).is_ok());
        for body in scene.bodies() {
            let pose = Pose::new(body.position(), body.orientation());
            let known = self.bodies.entry(body.id()).and_modify(|view| update(view, pose));
            known.or_insert_with(|| PoseView::new(pose, scene.tick_rate()));
        }
    }
}
