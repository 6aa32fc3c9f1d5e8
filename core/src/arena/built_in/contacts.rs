//! The ball and the hitbox against the built-in arena. They get the points that a mesh of its shape would give.

use super::facets::{search_goal, search_walls};
use super::goal::GOAL_HALF_WIDTH;
use super::walls::BACK_WALL_Y;
use super::{distance, is_clear, nearest_within};
use crate::arena::plane::Plane;
use crate::arena::sheet::{Face, Quarter, Search};
use crate::arena::sphere::SphereContacts;
use crate::geometry::{ContactPoint, Manifold, OrientedBox, Surface, collide_triangle};
use crate::math::proved::{Axes, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// The distance function's rounded frame and widening ramps are within this of the facets, in uu.
const SLACK: Scalar = Scalar::from_int(4);

/// Whether neither the shell nor a plane is within `room`. Near a plane, the shell's distance is no guide.
fn is_far_from_all(point: Vec3, room: Scalar) -> bool {
    let is_off = |plane: Plane| plane.height(point) > room;
    Plane::standard().into_iter().all(is_off) && distance(point) > room
}

/// Adds the parts of the shell that a sphere touches.
pub(in crate::arena) fn collide_sphere(contacts: &mut SphereContacts<'_>) {
    // The broad phase leaves out a little of what runs on behind the planes, so it must decide even where it is skipped.
    if !shortcut(true) && is_clear(contacts.centre, contacts.reach) {
        return;
    }
    let overlaps = contacts.add_sheets(|search| {
        search_walls(search);
        search_goal(search);
    });
    // A centre that was placed or pinched behind the triangles does not feel them, and must still be pushed out.
    if !overlaps && let Some(surface) = nearest_within(contacts.centre, SLACK) {
        contacts.surfaces.push(surface).ok();
    }
}

/// Where a box that is padded by `edge_radius` comes within `threshold` of the shell, unless it is clear of it.
#[inline(never)]
pub(in crate::arena) fn collide_box(
    core: &OrientedBox,
    edge_radius: Scalar,
    threshold: Scalar,
    wants_all_corners: bool,
) -> Option<Manifold> {
    // Corners `n` and `n + 4` are the ends of an upright edge. If its middle is far from everything, so are they.
    let (x, y) = (core.axes.forward.times(core.half.x), core.axes.right.times(core.half.y));
    let room = core.half.z + edge_radius + threshold + SLACK;
    let mut is_clear = [false; 4];
    for (is_clear, offset) in is_clear.iter_mut().zip(&[x + y, y - x, x - y, -x - y]) {
        *is_clear = shortcut(is_far_from_all(core.centre + *offset, room));
    }
    (is_clear != [true; 4] || is_by_the_frame(core))
        .then(|| find_points(core, is_clear, edge_radius, threshold, wants_all_corners))
}

#[inline(never)]
fn find_points(
    core: &OrientedBox,
    is_clear: [bool; 4],
    edge_radius: Scalar,
    threshold: Scalar,
    wants_all_corners: bool,
) -> Manifold {
    let mut manifold: Manifold = Manifold::new();
    for corner in (0..8).filter(|number| !is_clear[usize::from(number % 4)]).map(|number| core.corner(number)) {
        if let Some(Surface { distance, normal }) = nearest_within(corner, edge_radius + threshold)
            && (wants_all_corners || distance < edge_radius + threshold_along(normal, threshold))
        {
            let contact =
                ContactPoint { point: corner - normal.times(edge_radius), normal, separation: distance - edge_radius };
            // As with a triangle, only the deepest corner on each facet counts.
            match manifold.iter_mut().find(|kept| kept.normal == normal && !wants_all_corners) {
                Some(kept) if contact.separation < kept.separation => *kept = contact,
                Some(_) => {}
                None => manifold.add(contact, threshold),
            }
        }
    }
    if is_by_the_frame(core) || !manifold.is_empty() {
        add_triangles(core, edge_radius, threshold, &mut manifold);
    }
    manifold
}

/// The goal's frame is the only part that bulges, and so can touch a box where no corner does.
pub(in crate::arena) fn is_by_the_frame(shape: &OrientedBox) -> bool {
    let span = shape.half.x + shape.half.y + shape.half.z;
    (shape.centre.y.abs() - BACK_WALL_Y).is_within(span) && shape.centre.x.is_within(GOAL_HALF_WIDTH + span)
}

/// Adds a point for each triangle that the box touches, which may be by an edge or a face.
///
/// The goal's inside is hollow and the post's foot is low, so the box's corners are enough there.
#[inline(never)]
fn add_triangles(core: &OrientedBox, edge_radius: Scalar, threshold: Scalar, manifold: &mut Manifold) {
    let radius = core.half.length() + edge_radius + threshold;
    for quarter in Quarter::around(core.centre, radius) {
        let [forward, right, up] = core.axes.to_array().map(|axis| quarter.mirror(axis));
        let shape = OrientedBox { centre: Vec3::ZERO, axes: Axes { forward, right, up }, half: core.half };
        let report = &mut |face: &Face<'_>| {
            let reach = edge_radius + threshold_along(face.surface.normal, threshold);
            if face.surface.distance < shape.extent(face.surface.normal) + reach
                && let Some(triangle) = &face.triangle()
                && let Some((on_triangle, distance)) = collide_triangle(&shape, triangle, reach)
            {
                let (normal, separation) = (quarter.mirror(triangle.normal), distance - edge_radius);
                let point = core.centre + quarter.mirror(on_triangle) + normal.times(separation);
                manifold.add(ContactPoint { point, normal, separation }, threshold);
            }
        };
        let extent = &|normal| shape.extent(normal) + edge_radius + threshold;
        search_walls(&mut Search { centre: quarter.mirror(core.centre), reach: radius, extent: Some(extent), report });
    }
}

/// The game tests only triangles that are within the box's own bounds, so one that is square to the axes has no threshold.
fn threshold_along(normal: Vec3<Unit>, threshold: Scalar) -> Scalar {
    if normal.all(|part| part.abs() < const { Unit::lit("0.999999") }) { threshold } else { Scalar::ZERO }
}
