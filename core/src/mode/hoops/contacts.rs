//! The ball and the hitbox against the Hoops arena. Only the ball feels the net.

use super::sheets::{search_hall, search_net};
use super::surfaces::{CEILING_Z, FLAT_BACK_WALL_Y, SIDE_WALL_X, TUBE_RADIUS, hall, is_clear, net, rim};
use crate::arena::layout::PieceKind;
use crate::arena::{Shape, SphereContacts, folded, mirrored};
use crate::geometry::{ContactPoint, Manifold, OrientedBox, Surface};
use crate::math::proved::{Scalar, Vec3};

/// The sheets are within this of the distance functions, in uu.
const SLACK: Scalar = Scalar::from_int(5);

pub(super) struct HoopsArena;

/// A surface as seen from a point in any quarter.
fn seen_from(point: Vec3, surface: fn(Vec3) -> Surface) -> Surface {
    unfolded(surface(folded(point)), point)
}

fn unfolded(surface: Surface, point: Vec3) -> Surface {
    Surface { normal: mirrored(surface.normal, point), ..surface }
}

fn net_from(point: Vec3) -> Option<Surface> {
    net(folded(point)).map(|net| unfolded(net, point))
}

impl Shape for HoopsArena {
    fn fingerprint(&self) -> u64 {
        u64::from_le_bytes(*b"hoops\0\0\0")
    }

    fn is_clear(&self, point: Vec3, reach: Scalar) -> bool {
        is_clear(folded(point), reach)
    }

    fn nearest(&self, point: Vec3) -> Surface {
        seen_from(point, |point| hall(point).nearer(rim(point)))
    }

    fn collide_ball(&self, contacts: &mut SphereContacts<'_>) {
        let (centre, reach) = (contacts.centre, contacts.reach);
        let is_touched = |surface: &Surface| surface.distance < reach;
        // The broad phase does not know the sheets, so it must decide even where it is skipped.
        if self.is_clear(centre, reach) {
            return;
        }
        // A centre that a pinch has brought within the slack may be behind the triangles, which would let it through.
        let hall = seen_from(centre, hall);
        if hall.distance < SLACK {
            contacts.surfaces.extend([hall]);
        } else if hall.distance < reach + SLACK || centre.z < reach {
            let planes = [
                Surface { distance: SIDE_WALL_X - centre.x.abs(), normal: -Vec3::X },
                Surface { distance: FLAT_BACK_WALL_Y - centre.y.abs(), normal: -Vec3::Y },
                Surface { distance: CEILING_Z - centre.z, normal: -Vec3::Z },
            ];
            contacts.surfaces.extend(planes.into_iter().filter(is_touched).map(|plane| unfolded(plane, centre)));
            contacts.add_sheets(search_hall);
        }
        // The hall's points may have filled the list.
        let add = |contacts: &mut SphereContacts<'_>, surface| contacts.surfaces.push(surface).unwrap_or(());
        if let Some(rim) = Some(seen_from(centre, rim)).filter(is_touched) {
            contacts.with_grip(PieceKind::Rim, |contacts| add(contacts, rim));
        }
        if let Some(net) = net_from(centre).filter(|net| (Scalar::ZERO..reach + SLACK).contains(&net.distance)) {
            contacts.with_grip(PieceKind::Net, |contacts| {
                if net.distance < SLACK {
                    add(contacts, net);
                } else {
                    contacts.add_sheets(search_net);
                }
            });
        }
    }

    fn collide_box(&self, core: &OrientedBox, edge_radius: Scalar, threshold: Scalar) -> Manifold {
        let mut manifold: Manifold = Manifold::new();
        let is_near_rim = seen_from(core.centre, rim).distance < core.half.length() + edge_radius + threshold;
        for corner in core.corners() {
            // The hall is hollow, so a box touches it with a corner first.
            let on_rim = is_near_rim.then(|| nearest_to_rim(core, corner));
            for (point, Surface { distance, normal }) in [(corner, seen_from(corner, hall))].into_iter().chain(on_rim) {
                let (point, separation) = (point - normal.times(edge_radius), distance - edge_radius);
                if separation < threshold {
                    manifold.add(ContactPoint { point, normal, separation }, threshold);
                }
            }
        }
        manifold
    }

    fn confine(&self, point: Vec3) -> Vec3 {
        // Where the rim enters the wall, the way out of one leads into the other.
        [hall, rim, hall].into_iter().fold(point, |point, surface| {
            let Surface { distance, normal } = seen_from(point, surface);
            point - normal.times(distance.min(Scalar::ZERO))
        })
    }

    fn confine_ball(&self, from: Vec3, to: Vec3) -> Vec3 {
        let to = self.confine(to);
        // A pinch must not squeeze a goal through the net.
        let was_outside = net_from(from).is_some_and(|net| !net.distance.is_negative());
        match net_from(to) {
            Some(net) if was_outside && net.distance < Scalar::ONE => {
                self.confine(to + net.normal.times(Scalar::ONE - net.distance))
            }
            _ => to,
        }
    }
}

/// A point of the box that is nearest to the rim, and the rim as seen from there.
///
/// It goes back and forth between the box and the rim's centre line (von Neumann's alternating projections). A face that
/// lies along the rim gives different points from different starts, and so rests on it.
fn nearest_to_rim(core: &OrientedBox, mut point: Vec3) -> (Vec3, Surface) {
    const ROUNDS: u8 = 3;
    for _ in 0..ROUNDS {
        let Surface { distance, normal } = seen_from(point, rim);
        let on_box = core.nearest(point - normal.times(distance + TUBE_RADIUS));
        point = on_box.point;
        if !on_box.separation.is_positive() {
            return (point, Surface { distance: on_box.separation - TUBE_RADIUS, normal: -on_box.normal });
        }
    }
    (point, seen_from(point, rim))
}
