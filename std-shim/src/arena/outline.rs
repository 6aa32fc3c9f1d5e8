//! The standard arena as triangles: one quarter, made by sweeping profiles along walls, then mirrored.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::sweep::{Profile, Triangle, arc, fan, four_quarters, mitre, sweep};

const SIDE_WALL_X: f64 = 4096.0;
const BACK_WALL_Y: f64 = 5120.0;
const CORNER_WALL_X_PLUS_Y: f64 = 8064.0;
const CEILING_Z: f64 = 2048.0;
const FILLET_RADIUS: f64 = 888.0;
const CEILING_RAMP_RADIUS: f64 = 512.0;
const SIDE_RAMP_RADIUS: f64 = 256.0;
const BACK_RAMP_RADIUS: f64 = 160.0;
/// The back wall's ramp shrinks to the goal's radius between these.
const TAPER_X: [f64; 2] = [1344.0, 960.0];
const GOAL_HALF_WIDTH: f64 = 896.0;
const GOAL_HEIGHT: f64 = 640.0;
/// Of every join inside the goal, and of the mouth's upper corners.
const GOAL_JOIN_RADIUS: f64 = 96.0;
const POST_RADIUS: f64 = 13.0;
const GOAL_MOUTH_Y: f64 = BACK_WALL_Y + POST_RADIUS;
const GOAL_FLOOR_LEVEL_TO_Y: f64 = 5355.0;
const GOAL_ROOF_LEVEL_TO_Y: f64 = 5344.0;
const GOAL_BACK_RADIUS: f64 = 240.0;
/// As (y, z).
const GOAL_BACK_CENTRE: DVec2 = dvec2(5760.0, 256.0);
const GOAL_BACK_TOP: DVec2 = dvec2(5853.0, 477.0);

/// An arc of 90° or 45° has 2³ facets.
const ARC_HALVINGS: u32 = 3;
const POST_HALVINGS: u32 = 2;

/// A closed surface whose normals point into the playable space.
pub(super) fn built_in() -> Vec<Triangle> {
    four_quarters(&quarter())
}

/// The part with positive x and y.
fn quarter() -> Vec<Triangle> {
    let walls: Vec<Profile> = wall_stations().iter().map(Station::floor_to_ceiling).collect();
    let (post_foot, rim, goal) = (post_foot(), rim(), goal());
    let above_mouth = above_mouth(&rim);

    let floor_edge = walls.iter().chain(&post_foot[1..]).map(|profile| profile[0]).chain([goal[0][0]]);
    let ceiling_edge = walls.iter().chain(&above_mouth[1..]).filter_map(|profile| profile.last().copied()).rev();
    let goal_side: Vec<DVec3> = goal.iter().filter_map(|profile| profile.last().copied()).rev().collect();
    let caps = [
        fan(DVec3::ZERO, &floor_edge.collect::<Vec<_>>()),
        fan(DVec3::Z * CEILING_Z, &ceiling_edge.collect::<Vec<_>>()),
        fan(goal_side[0], &goal_side[1..]),
    ];
    [walls, post_foot, rim, above_mouth, goal].iter().map(|profiles| sweep(profiles)).chain(caps).flatten().collect()
}

/// A place on the wall, in plan.
struct Station {
    point: DVec2,
    outward: DVec2,
    ramp_radius: f64,
}

impl Station {
    fn on_back_wall(x: f64, ramp_radius: f64) -> Self {
        Self { point: dvec2(x, BACK_WALL_Y), outward: DVec2::Y, ramp_radius }
    }

    /// An arc in the upright plane through the station, which touches the wall at `centre_z`.
    fn ramp(&self, radius: f64, centre_z: f64, from: DVec2, to: DVec2) -> Profile {
        let point =
            |along: DVec2| (self.point + self.outward * radius * (along.x - 1.0)).extend(centre_z + radius * along.y);
        arc(from, to, ARC_HALVINGS).into_iter().map(point).collect()
    }

    fn floor_ramp(&self) -> Profile {
        self.ramp(self.ramp_radius, self.ramp_radius, DVec2::NEG_Y, DVec2::X)
    }

    fn ceiling_ramp(&self) -> Profile {
        self.ramp(CEILING_RAMP_RADIUS, CEILING_Z - CEILING_RAMP_RADIUS, DVec2::X, DVec2::Y)
    }

    fn floor_to_ceiling(&self) -> Profile {
        // A vertex where the post starts to bend leaves no crack beside it.
        let beside_post = self.point.extend(GOAL_HEIGHT - GOAL_JOIN_RADIUS);
        [self.floor_ramp(), vec![beside_post], self.ceiling_ramp()].concat()
    }
}

/// From the middle of the side wall, round the corner, to the post.
fn wall_stations() -> Vec<Station> {
    let diagonal = DVec2::ONE.normalize();
    let side_corner = dvec2(SIDE_WALL_X, CORNER_WALL_X_PLUS_Y - SIDE_WALL_X);
    let back_corner = dvec2(CORNER_WALL_X_PLUS_Y - BACK_WALL_Y, BACK_WALL_Y);
    let taper = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
        let x = TAPER_X[0] + share * (TAPER_X[1] - TAPER_X[0]);
        Station::on_back_wall(x, ease(BACK_RAMP_RADIUS, GOAL_JOIN_RADIUS, share))
    });
    let mut stations =
        vec![Station { point: DVec2::X * SIDE_WALL_X, outward: DVec2::X, ramp_radius: SIDE_RAMP_RADIUS }];
    stations.extend(fillet(side_corner, DVec2::X, diagonal, SIDE_RAMP_RADIUS));
    stations.extend(fillet(back_corner, diagonal, DVec2::Y, BACK_RAMP_RADIUS));
    stations.extend(taper);
    stations.push(Station::on_back_wall(GOAL_HALF_WIDTH + POST_RADIUS, GOAL_JOIN_RADIUS));
    stations
}

/// Rounds the corner between two walls, while the floor ramp eases from the side wall's radius to another.
fn fillet(corner: DVec2, from: DVec2, to: DVec2, last_ramp_radius: f64) -> impl Iterator<Item = Station> {
    let centre = corner - mitre(from, to) * FILLET_RADIUS;
    arc(from, to, ARC_HALVINGS).into_iter().zip(0_u32..).map(move |(outward, step)| {
        let ramp_radius = ease(SIDE_RAMP_RADIUS, last_ramp_radius, f64::from(step) / f64::from(1 << ARC_HALVINGS));
        Station { point: centre + outward * FILLET_RADIUS, outward, ramp_radius }
    })
}

/// The floor ramp, wrapped round the post.
fn post_foot() -> Vec<Profile> {
    let axis = dvec2(GOAL_HALF_WIDTH + POST_RADIUS, GOAL_MOUTH_Y);
    let station = |outward| Station { point: axis - outward * POST_RADIUS, outward, ramp_radius: GOAL_JOIN_RADIUS };
    arc(DVec2::Y, DVec2::X, POST_HALVINGS).into_iter().map(|outward| station(outward).floor_ramp()).collect()
}

/// The post and crossbar. Each profile runs from inside the mouth out to the back wall.
fn rim() -> Vec<Profile> {
    let bend_centre = dvec2(GOAL_HALF_WIDTH, GOAL_HEIGHT) - GOAL_JOIN_RADIUS;
    let bend = arc(DVec2::X, DVec2::Y, ARC_HALVINGS).into_iter().map(|out| (bend_centre + out * GOAL_JOIN_RADIUS, out));
    let foot = (dvec2(GOAL_HALF_WIDTH, GOAL_JOIN_RADIUS), DVec2::X);
    let middle = (dvec2(0.0, GOAL_HEIGHT), DVec2::Y);
    let profile = |(edge, outward): (DVec2, DVec2)| {
        let point = |along: DVec2| {
            let front_view = edge + outward * POST_RADIUS * (1.0 - along.x);
            dvec3(front_view.x, GOAL_MOUTH_Y - POST_RADIUS * along.y, front_view.y)
        };
        arc(DVec2::X, DVec2::Y, POST_HALVINGS).into_iter().map(point).collect()
    };
    [foot].into_iter().chain(bend).chain([middle]).map(profile).collect()
}

/// The back wall from the crossbar up to the ceiling.
fn above_mouth(rim: &[Profile]) -> Vec<Profile> {
    let lower_edge = rim[1..].iter().filter_map(|profile| profile.last().copied());
    lower_edge.map(|start| [vec![start], Station::on_back_wall(start.x, 0.0).ceiling_ramp()].concat()).collect()
}

/// The goal's floor, back and roof. Each profile runs from the middle out to the goal's side.
fn goal() -> Vec<Profile> {
    let back = arc(DVec2::NEG_Y, (GOAL_BACK_TOP - GOAL_BACK_CENTRE).normalize(), ARC_HALVINGS + 1);
    let mut side_view = vec![dvec2(GOAL_MOUTH_Y, 0.0), dvec2(GOAL_FLOOR_LEVEL_TO_Y, 0.0)];
    side_view.extend(back.into_iter().map(|out| GOAL_BACK_CENTRE + out * GOAL_BACK_RADIUS));
    side_view.extend([dvec2(GOAL_ROOF_LEVEL_TO_Y, GOAL_HEIGHT), dvec2(GOAL_MOUTH_Y, GOAL_HEIGHT)]);
    let normals: Vec<DVec2> = side_view.windows(2).map(|edge| (edge[1] - edge[0]).normalize().perp()).collect();

    let profile = |(index, &point): (usize, &DVec2)| {
        let inward = mitre(normals[index.saturating_sub(1)], normals[index.min(normals.len() - 1)]);
        let join = arc(DVec2::Y, DVec2::X, ARC_HALVINGS).into_iter().map(|along| {
            let x = GOAL_HALF_WIDTH - GOAL_JOIN_RADIUS * (1.0 - along.x);
            (point + inward * GOAL_JOIN_RADIUS * (1.0 - along.y)).extend(x).zxy()
        });
        [point.extend(0.0).zxy()].into_iter().chain(join).collect()
    };
    side_view.iter().enumerate().map(profile).collect()
}

fn ease(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}
