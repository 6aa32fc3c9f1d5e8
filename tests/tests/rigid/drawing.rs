//! Reading shapes back, and poses between ticks.

use lockball::math::{Gain, Quat, Scalar, Vec3};
use lockball::rigid::{BodyDef, BodyId, Geometry, Hull, Scene, SceneError, Settings, Shape, Terrain, TerrainOutline};
use lockball::view::{Pose, PoseView, SceneView};

fn along_x(uu: i16) -> Pose {
    Pose::new(Vec3::from_ints(uu, 0, 0), Quat::IDENTITY)
}

#[test]
fn shapes_are_read_back_as_they_were_given_though_the_centre_of_mass_is_elsewhere() {
    let (radius, half_length, half) = (Scalar::from_int(20), Scalar::from_int(30), Vec3::from_ints(10, 20, 30));
    let turn = Quat::from_yaw(Gain::ONE);
    let given = [
        (Shape::sphere(radius), Geometry::Sphere { radius }, Vec3::from_ints(200, 50, 0), Quat::IDENTITY),
        (Shape::cuboid(half), Geometry::Cuboid { half }, Vec3::from_ints(0, -70, 40), turn),
        (Shape::capsule(radius, half_length).sensor(), Geometry::Capsule { radius, half_length }, Vec3::ZERO, turn),
    ];
    let mut scene = Scene::<4>::new(Settings::new(60).unwrap());
    scene.add(BodyDef::fixed(Shape::cuboid(half))).unwrap();
    let shapes = given.map(|(shape, _, position, orientation)| shape.at(position).turned(orientation));
    let body = scene.add(BodyDef::dynamic(shapes).at(Vec3::from_ints(500, 0, 0)).turned(turn)).unwrap();

    let outlines = Vec::from_iter(scene.outlines(body).unwrap());
    assert_eq!(Vec::from_iter(outlines.iter().map(|outline| outline.is_sensor)), [false, false, true]);
    for (outline, (_, geometry, position, orientation)) in outlines.iter().zip(given) {
        assert_eq!(outline.geometry, geometry);
        assert!((outline.position - position).length() < Scalar::lit("0.01"), "{outline:?}");
        assert!(outline.orientation.axes().forward.dot(orientation.axes().forward).to_f64() > 0.9999, "{outline:?}");
    }
    assert_eq!(scene.outlines(BodyId::default()).err(), Some(SceneError::NoSuchBody));
}

#[test]
fn the_triangles_of_a_hull_face_outwards_and_enclose_its_volume() {
    let corners = [(0, 0, 0), (60, 0, 0), (60, 60, 0), (0, 60, 0), (30, 30, 50)];
    let pyramid = Hull::new(&corners.map(|(x, y, z)| Vec3::from_ints(x, y, z))).unwrap();
    let mut scene = Scene::<4>::new(Settings::new(60).unwrap());
    let body = scene.add(BodyDef::dynamic(Shape::hull(&pyramid))).unwrap();
    let outline = scene.outlines(body).unwrap().next().unwrap();
    let Geometry::Hull(faces) = outline.geometry else { panic!("{outline:?}") };
    let float = |point: Vec3| glam::DVec3::from_array(point.to_array().map(Scalar::to_f64));
    let volume: f64 = faces.triangles().map(|[a, b, c]| float(a).dot(float(b).cross(float(c))) / 6.0).sum();
    assert!((volume - 60_000.0).abs() < 1.0, "{volume}");
    assert!((outline.position - Vec3::from_ints(30, 30, 10)).length() < Scalar::lit("0.01"), "{outline:?}");
}

#[test]
fn a_plane_is_read_back() {
    let outline = Terrain::plane(Vec3::from_ints(1, 2, 3), Vec3::from_ints(0, -9, 0)).unwrap().outline();
    let TerrainOutline::Plane { point, normal } = outline else { panic!("{outline:?}") };
    assert_eq!((point, normal.y.to_f64().round()), (Vec3::from_ints(1, 2, 3), -1.0));
}

#[test]
fn the_fastest_body_is_interpolated_at_any_rate_even_while_corrected_and_a_teleport_is_not() {
    for tick_rate in [30, 60, 240] {
        let step = 10_000 / tick_rate;
        let mut view = PoseView::new(along_x(0), tick_rate as u32);
        view.correct(along_x(600));
        view.step(along_x(600 + step));
        let [halfway, end] = [0.5, 1.0].map(|fraction| view.pose(fraction).position[0]);
        assert!(end > f32::from(step) && (halfway - end / 2.0).abs() < 0.01, "{halfway} and {end} at {tick_rate}");

        view.step(along_x(600 + 3 * step));
        assert_eq!(view.pose(0.0), view.pose(1.0));
    }
}

#[test]
fn a_correction_fades_in_the_same_time_at_any_rate() {
    for tick_rate in [30, 60, 120, 240] {
        let mut view = PoseView::new(along_x(100), tick_rate);
        view.correct(along_x(0));
        (0..tick_rate / 10).for_each(|_| view.step(along_x(0)));
        assert!((view.pose(1.0).position[0] - 28.24).abs() < 0.01, "{:?} at {tick_rate}", view.pose(1.0));
    }
}

#[test]
fn bodies_come_and_go_in_a_view_also_through_a_rollback() {
    let moving = |x| {
        let ball = BodyDef::kinematic(Shape::sphere(Scalar::from_int(5)));
        ball.at(Vec3::from_ints(x, 0, 0)).velocity(Vec3::from_ints(600, 0, 0))
    };
    let shown = |view: &SceneView| Vec::from_iter(view.poses(0.5).map(|(id, pose)| (id, pose.position[0].round())));
    let mut scene: Scene = Scene::new(Settings::new(60).unwrap());
    let [stays, goes] = [0, 100].map(|x| scene.add(moving(x)).unwrap());
    let (mut view, mut truth) = (SceneView::new(&scene), scene.clone());

    scene.remove(goes).unwrap();
    let predicted = scene.add(moving(200)).unwrap();
    scene.step(&[]);
    view.step(&scene);
    assert_eq!(shown(&view), [(stays, 5.0), (predicted, 210.0)]);

    truth.set_velocity(stays, Vec3::ZERO).unwrap();
    truth.step(&[]);
    view.correct(&truth);
    assert_eq!(shown(&view), [(stays, 5.0), (goes, 110.0)]);
    (0..60).for_each(|_| view.step(&truth));
    assert_eq!(shown(&view)[0], (stays, 0.0));
}
