//! What the targets that read arenas do with the triangles that they get.

use lockball::arena::{BakeError, Mesh};
use lockball::math::{Scalar, Vec3};
use lockball::{Arena, BallState, CarState, Game, Input, Plane, Roster, Rules};

type Triangle = [Vec3; 3];

/// A lone triangle, a ridge and a hollow.
pub fn samples() -> impl Iterator<Item = Vec<Triangle>> {
    let fold = |height| {
        let [a, b, left, right] = [[50, 0, height], [50, 200, height], [0, 100, 100], [200, 100, 100]];
        [[a, b, left], [b, a, right]].map(|corners| corners.map(|[x, y, z]| Vec3::from_ints(x, y, z))).to_vec()
    };
    [fold(100)[..1].to_vec(), fold(200), fold(0)].into_iter()
}

/// One piece, with the standard planes.
pub fn bake(triangles: Vec<Triangle>) -> Result<Vec<u8>, BakeError> {
    lockball::arena::bake(&Mesh { pieces: vec![triangles], planes: Plane::standard().to_vec() })
}

/// Any triangles are refused, or bake to an arena that can be played in, and that bakes again to the same triangles.
pub fn check_baking(triangles: Vec<Triangle>) {
    let Ok(bytes) = bake(triangles) else { return };
    let arena = Arena::from_baked(&bytes).unwrap();
    play_among_triangles(arena);
    let again = bake(arena.triangles().collect()).unwrap();
    assert!(Arena::from_baked(&again).unwrap().triangles().eq(arena.triangles()));
}

/// Throws the ball and two cars at the first few triangles. A heap of triangles has no inside to stay in.
pub fn play_among_triangles(arena: Arena<'_>) {
    // The triangles may shut out the kickoff spots.
    let Ok(game) = Game::new(Rules::default(), arena) else { return };
    let mut world = game.free_play(Roster::teams_of(1));
    for [a, b, c] in arena.triangles().take(3) {
        let between = |from: Vec3, to: Vec3| (from + to) * Scalar::lit("0.5") + Vec3::from_ints(0, 0, 20);
        let velocity = Vec3::from_ints(300, -200, -1000);
        let mut ball = BallState::at(between(between(a, b), c));
        ball.velocity = velocity;
        let _ = game.set_ball(&mut world, ball);
        for (slot, position) in [between(a, b), between(c, c)].into_iter().enumerate() {
            let mut car = CarState::at(position);
            car.velocity = velocity;
            let _ = game.set_car(&mut world, slot, car);
        }
        for _ in 0..4 {
            game.step(&mut world, &[Input { throttle: 127, ..Input::NEUTRAL }]);
        }
    }
}
