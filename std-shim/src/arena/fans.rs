//! Cutting a flat fan of many thin triangles into plump ones that cover the same ground.
//!
//! A fan's triangles all meet at its hub and each reaches far, so no search structure can keep a body from meeting
//! many. Rings are cut off it instead, from the rim inwards, and each leaves half of the spokes. The outline keeps every
//! vertex, so the seams with other triangles stay closed.

use std::collections::{BTreeMap, BTreeSet};

use lockball_core::math::{Scalar, Unit, Vec3};

use super::normal::{cross, direction, normal};

type Triangle = [Vec3; 3];
type Key = [Scalar; 3];

/// A fan with no more triangles than this costs little, and stays as it is.
const MOST_LEFT_ALONE: usize = 64;
/// No more rings are cut once so few triangles are left at the hub.
const FEW: usize = 16;
/// A fan is flat if its rim is this near to one plane, in uu.
const FLAT: Scalar = Scalar::lit("0.05");
/// A fan ends where it bends by more than this sine.
const BEND: Unit = Unit::lit("0.002");

/// The same surface. Triangles that are in no large fan come first, in their order.
pub(super) fn recut(triangles: &[Triangle]) -> Vec<Triangle> {
    let mut corners: BTreeMap<Key, Vec<(usize, usize)>> = BTreeMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        (0..3).for_each(|corner| corners.entry(triangle[corner].to_array()).or_default().push((index, corner)));
    }
    let (mut replaced, mut replacements) = (BTreeSet::new(), Vec::new());
    for (hub, corners) in corners.iter().filter(|(_, corners)| corners.len() > MOST_LEFT_ALONE) {
        let hub = Vec3::from_array(*hub);
        let sectors = corners.iter().filter(|(index, _)| !replaced.contains(index)).filter_map(|&(index, corner)| {
            let [from, to] = [1, 2].map(|next| triangles[index][(corner + next) % 3]);
            Some((from.to_array(), Sector { index, from, to, normal: normal([hub, from, to])? }))
        });
        for fan in fans(sectors.collect()).iter().filter(|fan| fan.len() > MOST_LEFT_ALONE) {
            if let Some(rings) = cut_rings(hub, fan) {
                replaced.extend(fan.iter().map(|sector| sector.index));
                replacements.extend(rings);
            }
        }
    }
    let kept = triangles.iter().enumerate().filter(|(index, _)| !replaced.contains(index));
    kept.map(|(_, &triangle)| triangle).chain(replacements).collect()
}

/// One triangle of a fan, by its edge on the rim.
struct Sector {
    index: usize,
    from: Vec3,
    to: Vec3,
    normal: Vec3<Unit>,
}

impl Sector {
    fn is_level_with(&self, next: &Self) -> bool {
        !(self.normal - next.normal).longer_than(BEND)
    }
}

/// Strings the sectors round one hub into runs that do not bend. Each is listed by where it starts.
fn fans(mut sectors: BTreeMap<Key, Sector>) -> Vec<Vec<Sector>> {
    let is_continued =
        |sector: &&Sector| sectors.get(&sector.to.to_array()).is_some_and(|next| sector.is_level_with(next));
    let continued: BTreeSet<Key> = sectors.values().filter(is_continued).map(|sector| sector.to.to_array()).collect();
    // A fan that goes all the way round has no first sector, so any will do, after those that have.
    let mut starts: Vec<Key> = sectors.keys().copied().collect();
    starts.sort_by_key(|start| continued.contains(start));
    let mut fans = Vec::new();
    for mut at in starts {
        let mut fan: Vec<Sector> = Vec::new();
        while sectors.get(&at).is_some_and(|next| fan.last().is_none_or(|last| last.is_level_with(next))) {
            fan.extend(sectors.remove(&at).inspect(|sector| at = sector.to.to_array()));
        }
        fans.push(fan);
    }
    fans
}

/// The triangles that replace a fan, unless it is not flat.
fn cut_rings(hub: Vec3, fan: &[Sector]) -> Option<Vec<Triangle>> {
    let mut rim: Vec<Vec3> = fan.iter().map(|sector| sector.from).chain([fan.last()?.to]).collect();
    // A thin triangle's own normal is too rough to say which plane that is.
    let area = fan.iter().fold(Vec3::default(), |sum, sector| sum + cross([hub, sector.from, sector.to]));
    let up = direction(area)?;
    if rim.iter().any(|&point| (point - hub).dot(up).abs() > FLAT) {
        return None;
    }
    let is_sound = |triangle: &Triangle| normal(*triangle).is_some_and(|normal| !(normal - up).longer_than(BEND));
    let mut triangles = Vec::new();
    while rim.len() > FEW + 1 {
        let Some((ring, inner_rim)) = cut_ring(hub, &rim, is_sound) else { break };
        triangles.extend(ring);
        rim = inner_rim;
    }
    let is_cut = !triangles.is_empty();
    triangles.extend(rim.windows(2).map(|edge| [hub, edge[0], edge[1]]));
    is_cut.then_some(triangles)
}

/// A ring's triangles and the rim that is left inside it, unless that is hardly shorter.
fn cut_ring(hub: Vec3, rim: &[Vec3], is_sound: impl Fn(&Triangle) -> bool) -> Option<(Vec<Triangle>, Vec<Vec3>)> {
    // The ring is about as wide as its edges are long. The first and last spokes stay whole, for what lies beyond them.
    let last = rim.len() - 1;
    let depth = Unit::from_bits((4 * i64::from(Unit::ONE.to_bits()) / last as i64) as i32);
    let inner = |index: usize| if index == 0 || index == last { rim[index] } else { rim[index].lerp(hub, depth) };
    let with_area = |triangles: &[Triangle]| -> Vec<Triangle> {
        triangles.iter().copied().filter(|[a, b, c]| a != b && b != c && c != a).collect()
    };
    let (mut ring, mut inner_rim, mut at) = (Vec::new(), vec![rim[0]], 0);
    while at < last {
        let (a, b, inner_a) = (rim[at], rim[at + 1], inner(at));
        // The spoke to b ends here, unless the outline turns in too sharply for that.
        let merged = rim.get(at + 2).map(|&c| (c, inner(at + 2))).and_then(|(c, inner_c)| {
            let triangles = with_area(&[[a, b, inner_a], [b, inner_c, inner_a], [b, c, inner_c]]);
            (triangles.iter().all(&is_sound) && is_sound(&[hub, inner_a, inner_c])).then_some(triangles)
        });
        at += if merged.is_some() { 2 } else { 1 };
        ring.extend(merged.unwrap_or_else(|| with_area(&[[a, b, inner_a], [b, inner(at), inner_a]])));
        inner_rim.push(inner(at));
    }
    (4 * inner_rim.len() <= 3 * rim.len() && ring.iter().all(is_sound)).then_some((ring, inner_rim))
}
