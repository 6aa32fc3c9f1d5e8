//! Islands: dynamic bodies that contacts and joints connect. They sleep together, and are solved alike.

use super::body::{Body, Motion};
use super::contact::{Contact, Manifold};
use super::joint::Joint;
use super::settings::Constants;
use crate::math::proved::Scalar;

/// An island has up to 2⁴ times the usual substeps.
pub(super) const MOST_DOUBLINGS: u8 = 4;
/// In a tick.
const MOST_SUBSTEPS: u32 = 128;

/// A body's place in a union-find forest. The root's fields are those of the whole island.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    parent: u16,
    is_still: bool,
    lightest: Scalar,
    heaviest: Scalar,
    /// How many times its island's substeps are doubled, if it is dynamic and awake.
    pub(super) doublings: Option<u8>,
}

pub(super) fn wake(bodies: &mut [Body], pair: [u16; 2]) {
    for index in pair {
        bodies.get_mut(usize::from(index)).into_iter().for_each(Body::wake);
    }
}

/// Puts to sleep the islands in which all bodies have been still for half a second, wakes the others, and fills in `nodes`.
pub(super) fn find(
    bodies: &mut [Body],
    contacts: &mut [Contact],
    joints: &mut [Joint],
    settings: &Constants,
    nodes: &mut [Node],
) {
    for joint in &*joints {
        if joint.bodies.iter().any(|&index| bodies.get(usize::from(index)).is_some_and(Body::disturbs)) {
            wake(bodies, joint.bodies);
        }
    }
    for ((node, body), parent) in nodes.iter_mut().zip(&*bodies).zip(0..) {
        let is_still = body.can_sleep && u32::from(body.still_ticks) >= settings.tick_rate / 2;
        *node = Node { parent, is_still, lightest: body.mass, heaviest: body.mass, doublings: None };
    }
    let touching = contacts.iter().filter(|contact| contact.manifold.is_some()).map(|contact| contact.bodies);
    for pair in touching.chain(joints.iter().map(|joint| joint.bodies)) {
        if pair.iter().all(|&index| nodes.get(usize::from(index)).is_some_and(|node| node.lightest.is_positive())) {
            join(nodes, pair);
        }
    }
    let most_doublings = (MOST_SUBSTEPS / settings.substeps()).ilog2() as u8;
    for (body, index) in bodies.iter_mut().zip(0..).filter(|(body, _)| body.is_dynamic()) {
        let island = nodes[root(nodes, index)];
        body.is_asleep = island.is_still;
        if body.is_asleep {
            body.motion = Motion::default();
        } else {
            nodes[usize::from(index)].doublings = Some(island.doublings_needed().min(most_doublings));
        }
    }
    forget_lost_loads(bodies, contacts, joints, nodes);
}

/// An island that needs fewer substeps than before has lost a heavy body. The impulses that bore it would now throw
/// the light ones up, so it starts without any.
fn forget_lost_loads(bodies: &mut [Body], contacts: &mut [Contact], joints: &mut [Joint], nodes: &[Node]) {
    let is_relieved = |(body, node): (&Body, &Node)| node.doublings.is_some_and(|now| now < body.doublings);
    if bodies.iter().zip(nodes).any(is_relieved) {
        let side = |index: u16| bodies.get(usize::from(index)).zip(nodes.get(usize::from(index)));
        let has_one = |pair: [u16; 2]| pair.into_iter().filter_map(side).any(is_relieved);
        let relieved = contacts.iter_mut().filter(|contact| has_one(contact.bodies));
        relieved.filter_map(|contact| contact.manifold.as_mut()).for_each(Manifold::forget_impulses);
        joints.iter_mut().filter(|joint| has_one(joint.bodies)).for_each(|joint| joint.impulses = Default::default());
    }
    for (body, node) in bodies.iter_mut().zip(nodes) {
        body.doublings = node.doublings.unwrap_or(body.doublings);
    }
}

fn root(nodes: &mut [Node], index: u16) -> usize {
    let mut index = usize::from(index);
    while usize::from(nodes[index].parent) != index {
        nodes[index].parent = nodes[usize::from(nodes[index].parent)].parent;
        index = nodes[index].parent.into();
    }
    index
}

fn join(nodes: &mut [Node], [first, second]: [u16; 2]) {
    let (first, second) = (root(nodes, first), root(nodes, second));
    if first != second {
        let (lower, upper) = (first.min(second), first.max(second));
        let (joined, root) = (nodes[upper], &mut nodes[lower]);
        root.is_still &= joined.is_still;
        (root.lightest, root.heaviest) = (root.lightest.min(joined.lightest), root.heaviest.max(joined.heaviest));
        nodes[upper].parent = lower as u16;
    }
}

impl Node {
    /// A light body gives under a heavy one by the ratio of their masses, and by the square of the substep. So each
    /// fourfold ratio beyond 16 halves the substep.
    fn doublings_needed(&self) -> u8 {
        let (lightest, heaviest) = (i64::from(self.lightest.to_bits()), i64::from(self.heaviest.to_bits()));
        (0..MOST_DOUBLINGS).find(|doublings| heaviest <= lightest << (4 + 2 * doublings)).unwrap_or(MOST_DOUBLINGS)
    }
}
