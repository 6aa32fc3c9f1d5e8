//! Casts and `clearance`, against a brute-force search in floats.

use glam::{DQuat, DVec2, DVec3};
use lockball::arena::{Mesh, bake, surface};
use lockball::conformance::RandomPlay;
use lockball::math::{Fixed, Format, Random, Scalar, Vec3};
use lockball::{Arena, BallState, Cast, Collider, Game, Plane, Roster, Rules, SnapshotError, World};
use lockball_tests::soak::baked_field;

const SMALL_ARENA: &[u8] = include_bytes!("../../../core/src/conformance/pinned/small.arena");

fn float<F: Format>(vector: Vec3<Fixed<F>>) -> DVec3 {
    DVec3::from_array(vector.map(Fixed::to_f64).to_array())
}

fn fixed(vector: DVec3) -> Vec3 {
    Vec3::from_array(vector.to_array()).map(|part| Scalar::from_f64(part).unwrap())
}

/// Each component is from −1 to 1.
fn spread(random: &mut Random) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| f64::from(random.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0))
}

fn distance_to_triangle(triangle: [DVec3; 3], point: DVec3) -> f64 {
    let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalize();
    let edges = [0, 1, 2].map(|index| (point - triangle[index], triangle[(index + 1) % 3] - triangle[index]));
    if edges.iter().all(|(offset, side)| normal.cross(*side).dot(*offset) >= 0.0) {
        return normal.dot(point - triangle[0]).abs();
    }
    let to_edge = |(offset, side): (DVec3, DVec3)| {
        offset.distance(side * (offset.dot(side) / side.length_squared()).clamp(0.0, 1.0))
    };
    edges.map(to_edge).into_iter().fold(f64::MAX, f64::min)
}

/// For the standard puck, in its own axes.
fn distance_to_puck(point: DVec3) -> f64 {
    let steps = [0, 32].into_iter().flat_map(|half| [1, 4, 7, 11, 15, 18, 21, 25, 28, 30].map(|step| half + step));
    let corner =
        |step: i32| DVec2::from_angle((f64::from(step) * 5.625).to_radians()) * [113.25, 114.91][step as usize % 2];
    let corners: Vec<DVec2> = steps.map(corner).collect();
    let sides = || (0..20).map(|index| (point.truncate() - corners[index], corners[(index + 1) % 20] - corners[index]));
    let to_side = |(offset, side): (DVec2, DVec2)| {
        offset.distance(side * (offset.dot(side) / side.length_squared()).clamp(0.0, 1.0))
    };
    let is_within = sides().all(|(offset, side)| side.perp_dot(offset) >= 0.0);
    let aside = sides().map(to_side).fold(f64::MAX, f64::min) * if is_within { -1.0 } else { 1.0 };
    let outside = DVec2::new(aside, point.z.abs() - 29.25);
    outside.max(DVec2::ZERO).length() + outside.max_element().min(0.0) - 2.0
}

/// Every collider of a world, with nothing but its distance from a point.
struct Oracle<'a> {
    game: &'a Game<'a>,
    world: &'a World,
    triangles: &'a [[DVec3; 3]],
}

impl Oracle<'_> {
    fn colliders(&self) -> impl Iterator<Item = Collider> + '_ {
        let cars = (0..).zip(self.world.cars()).filter(|(_, car)| !car.is_demolished());
        [Collider::Arena, Collider::Ball].into_iter().chain(cars.map(|(slot, _)| Collider::Car(slot)))
    }

    fn distance(&self, collider: Collider, point: DVec3) -> f64 {
        match collider {
            // The built-in arena is defined by its distance.
            Collider::Arena if self.triangles.is_empty() => self.game.arena().clearance(fixed(point)).to_f64(),
            Collider::Arena => {
                let planes =
                    self.game.arena().planes().map(|plane| float(plane.normal()).dot(point) - plane.offset().to_f64());
                self.triangles
                    .iter()
                    .map(|&triangle| distance_to_triangle(triangle, point))
                    .chain(planes)
                    .fold(f64::MAX, f64::min)
            }
            Collider::Car(slot) => {
                let car = self.world.cars()[usize::from(slot)];
                let (preset, turn) = (
                    self.game.rules().preset(car.preset()),
                    DQuat::from_array(car.orientation().to_array().map(Fixed::to_f64)),
                );
                let local =
                    turn.normalize().inverse() * (point - float(car.position())) - float(preset.hitbox_centre());
                let outside = local.abs() - float(preset.hitbox_size()) / 2.0;
                outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0)
            }
            _ => {
                let (apart, radius) =
                    (point - float(self.world.ball().position()), self.game.rules().ball_radius().to_f64());
                let Some(turn) = self.world.puck_orientation() else { return apart.length() - radius };
                let local = DQuat::from_array(turn.to_array().map(Fixed::to_f64)).normalize().inverse() * apart;
                distance_to_puck(local * 116.91 / radius) * radius / 116.91
            }
        }
    }

    fn nearest(&self, point: DVec3) -> f64 {
        self.colliders().map(|collider| self.distance(collider, point)).fold(f64::MAX, f64::min)
    }

    /// Whether a sphere that moves from one point to another ever comes within `gap` of something.
    fn comes_within(&self, gap: f64, radius: f64, (from, to): (DVec3, DVec3)) -> bool {
        let mut travelled = 0.0;
        while travelled < from.distance(to) {
            let room = self.nearest(from.move_towards(to, travelled)) - radius - gap;
            if room < 0.0 {
                return true;
            }
            travelled += (0.9 * room).max(0.001);
        }
        false
    }
}

/// Casts from anywhere, every second one towards a body. Returns the counts of misses and of each kind of hit.
fn check_casts(arena: Arena<'_>, seeds: std::ops::Range<u64>, tolerance: f64) -> [u32; 4] {
    let (triangles, mut counts): (Vec<_>, _) =
        (arena.triangles().map(|triangle| triangle.map(float)).collect(), [0; 4]);
    for seed in seeds {
        let (case, mut random) = (seed.to_le_bytes(), Random::new(seed));
        let mut play = RandomPlay::in_arena(&case, arena).unwrap();
        play.run(100);
        let (game, world) = (play.game(), play.world());
        let oracle = Oracle { game, world, triangles: &triangles };
        for index in 0..40 {
            let body = float(world.cars().get(index % 10).map_or(world.ball().position(), |car| car.position()));
            let anywhere = spread(&mut random) * DVec3::new(4096.0, 6000.0, 1024.0) + 1024.0 * DVec3::Z;
            let origin = if index % 4 == 0 { body + 400.0 * spread(&mut random) } else { anywhere };
            let goal = DVec3::new(0.0, 5120.0, 320.0) + DVec3::new(1100.0, 0.0, 420.0) * spread(&mut random);
            let aim = [body + 80.0 * spread(&mut random), goal, origin + spread(&mut random)][index % 3];
            let (radius, length) =
                ([0.0, 0.0, 0.5, 20.0, 91.25, 300.0][random.below(6) as usize], f64::from(random.below(14_000)));
            if arena.clearance(fixed(origin)).is_negative() || oracle.nearest(origin) < radius + 1.0 {
                continue;
            }
            let (direction, scalar) = (fixed(aim - origin), |value| Scalar::from_f64(value).unwrap());
            let cast = Cast::ray(fixed(origin), direction, scalar(length)).with_radius(scalar(radius));
            let hit = game.cast(world, cast).unwrap();
            let end = origin + float(direction).normalize() * hit.map_or(length, |hit| hit.distance.to_f64());

            // A ray gets no nearer to a triangle than 0, so its way must be free until just before the end.
            let (gap, free) = if radius > 0.0 || arena.is_built_in() {
                (-tolerance, end)
            } else {
                (0.002, end.move_towards(origin, 0.5))
            };
            assert!(
                !oracle.comes_within(gap, radius, (origin, free)),
                "seed {seed}: {cast:?} passed something for {hit:?}"
            );
            let Some(hit) = hit else {
                counts[0] += 1;
                continue;
            };
            let (point, normal) = (float(hit.point), float(hit.normal));
            let distance = |point| oracle.distance(hit.collider, point);
            assert!((distance(end) - radius).abs() < 0.03, "seed {seed}: {cast:?} does not touch at {hit:?}");
            assert!(point.distance(end - normal * radius) < 0.01 && hit.distance.to_f64() <= length);
            // Where facets meet, the built-in arena's distance only approaches that to its surface.
            assert!(
                distance(point).abs() < 0.03 + 0.1 * tolerance * radius,
                "seed {seed}: {hit:?} is not on the surface"
            );
            assert!(distance(end + normal * 0.1) > distance(end) + 0.05, "seed {seed}: {hit:?} has a wrong normal");
            counts[match hit.collider {
                Collider::Arena => 1,
                Collider::Ball => 2,
                _ => 3,
            }] += 1;
        }
    }
    counts
}

#[test]
fn casts_agree_with_a_brute_force_search_in_the_built_in_arena() {
    let counts = check_casts(Arena::built_in(), 0..100, 0.25);
    assert!(counts.iter().all(|&count| count >= 50), "{counts:?}");
}

#[test]
fn casts_agree_with_a_brute_force_search_on_a_mesh() {
    let counts = check_casts(Arena::from_baked(SMALL_ARENA).unwrap(), 100..130, 0.02);
    assert!(counts.iter().all(|&count| count >= 15), "{counts:?}");
}

#[test]
fn a_cast_passes_through_what_it_ignores_and_what_it_starts_in() {
    let game = Game::standard();
    let mut world = game.free_play(Roster::teams_of(1));
    let car = world.cars()[0].position();
    game.set_ball(&mut world, BallState::at(car + Vec3::from_ints(0, 0, 300))).unwrap();
    let down = |height| Cast::ray(car + Vec3::from_ints(0, 0, height), -Vec3::<Scalar>::Z, Scalar::MAX);
    let met = |cast| game.cast(&world, cast).unwrap().map(|hit| hit.collider);
    assert_eq!(
        [600, 300, 20].map(|height| met(down(height))),
        [Collider::Ball, Collider::Car(0), Collider::Arena].map(Some)
    );
    assert_eq!(met(down(600).ignoring(Collider::Ball)), Some(Collider::Car(0)));
    assert_eq!(met(down(600).ignoring(Collider::Ball).ignoring_cars().ignoring(Collider::Arena)), None);

    let refused = |cast| game.cast(&world, cast).unwrap_err().field();
    assert_eq!([down(9000), down(0).with_radius(Scalar::from_int(1001))].map(refused), ["origin", "radius"]);
    assert_eq!(
        [Cast::ray(car, Vec3::<Scalar>::ZERO, Scalar::ONE), Cast::ray(car, car, -Scalar::ONE)].map(refused),
        ["direction", "length"]
    );
}

#[test]
fn no_cast_in_range_overflows() {
    let (mut random, roster) = (Random::new(1), Roster::teams_of(4));
    for arena in [Arena::built_in(), Arena::from_baked(SMALL_ARENA).unwrap()] {
        let game = Game::new(Rules::default(), arena).unwrap();
        let world = game.free_play(roster.clone());
        for _ in 0..3000 {
            let mut pick = |values: &[Scalar]| values[random.below(values.len() as u32) as usize];
            let origin =
                Vec3::from_array([(); 3].map(|()| pick(&[-8192, -4096, 0, 17, 896, 5120, 8192].map(Scalar::from_int))));
            let direction =
                Vec3::from_array([(); 3].map(|()| pick(&[i32::MIN, -1, 0, 1, 65536, i32::MAX].map(Scalar::from_bits))));
            let (length, radius) =
                (pick(&[Scalar::ZERO, Scalar::MAX, Scalar::MAX]), pick(&[0, 1, 1000 << 16].map(Scalar::from_bits)));
            let outcome = game.cast(&world, Cast::ray(origin, direction, length).with_radius(radius));
            assert_eq!(outcome.is_err(), direction == Vec3::ZERO);
            assert!(outcome.ok().flatten().is_none_or(|hit| (Scalar::ZERO..=length).contains(&hit.distance)));
        }
    }
}

#[test]
fn clearance_on_a_mesh_is_the_distance_to_it_and_negative_outside() {
    let (baked, mut random, mut outside) = (baked_field(), Random::new(2), 0);
    let arena = Arena::from_baked(&baked).unwrap();
    let triangles: Vec<_> = arena.triangles().map(|triangle| triangle.map(float)).collect();
    for _ in 0..200 {
        let point = spread(&mut random) * DVec3::new(5000.0, 8000.0, 1400.0) + 1024.0 * DVec3::Z;
        let nearest = triangles.iter().map(|&triangle| distance_to_triangle(triangle, point)).fold(f64::MAX, f64::min);
        let (found, side) =
            (arena.clearance(fixed(point)).to_f64(), Arena::built_in().clearance(fixed(point)).to_f64().signum());
        assert!(nearest < 10.0 || (found - side * nearest).abs() < 0.05, "{found} for {} at {point}", side * nearest);
        outside += u32::from(found < -128.0);
    }
    assert!(outside > 50);
}

#[test]
fn restore_refuses_a_body_that_play_cannot_have_brought_outside() {
    let walls = |keep: fn(&[Vec3; 3]) -> bool| {
        let pieces = vec![surface(Arena::built_in()).into_iter().filter(keep).collect()];
        bake(&Mesh { pieces, planes: vec![Plane::Floor] }).unwrap()
    };
    let closed = walls(|triangle| triangle.iter().any(|vertex| vertex.z > Scalar::ONE));
    let roofless = walls(|triangle| triangle.iter().all(|vertex| vertex.z < Scalar::from_int(1900)));
    let open_ground = walls(|triangle| triangle.iter().all(|vertex| vertex.z < Scalar::ONE));
    let [closed, roofless, open_ground] = [&closed, &roofless, &open_ground]
        .map(|baked| Game::new(Rules::default(), Arena::from_baked(baked).unwrap()).unwrap());

    let beyond_the_wall = Vec3::from_ints(2000, 7000, 300);
    let inside = open_ground.free_play(Roster::teams_of(1));
    let (mut lost_ball, mut lost_car) = (inside.clone(), inside.clone());
    open_ground.set_ball(&mut lost_ball, BallState::at(beyond_the_wall)).unwrap();
    open_ground.set_car(&mut lost_car, 1, lockball::CarState::at(beyond_the_wall)).unwrap();
    for game in [Game::standard(), closed] {
        assert!(game.restore(&inside.snapshot()).is_ok());
        assert!(
            matches!(game.restore(&lost_ball.snapshot()), Err(SnapshotError::Ball(error)) if error.field() == "position")
        );
        assert!(matches!(game.restore(&lost_car.snapshot()), Err(SnapshotError::Car(1, _))));
    }
    assert_eq!(roofless.restore(&lost_ball.snapshot()), Ok(lost_ball), "it may have flown over the wall");
}
