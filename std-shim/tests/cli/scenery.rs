//! What the pages are told of an arena. How they draw it is tested in a browser, from ports/web.

use lockball::arena::Scenery;
use lockball::{Arena, Rules};

use crate::arena::baked;
use crate::modelling::{ROOM, face, prism};
use crate::run::Scratch;

/// How many triangles of an `.obj` are drawn as obstacles, and how many as rims.
fn solids(obj: &str) -> [usize; 2] {
    let scratch = Scratch::new();
    scratch.write("it.obj", obj);
    let bytes = baked(&scratch, "it.obj");
    let scenery = serde_json::to_value(Scenery::new(&Rules::default(), Arena::from_baked(&bytes).unwrap())).unwrap();
    ["obstacles", "rims"].map(|part| scenery[part].as_array().unwrap().len() / 9)
}

#[test]
fn no_wall_of_an_exported_arena_is_an_obstacle() {
    for mode in ["soccar", "hoops", "dropshot"] {
        let [obstacles, rims] = solids(&Scratch::new().output(&format!("arena export --rule mode={mode}")));
        assert_eq!((obstacles, rims > 0), (0, mode == "hoops"), "{mode}");
    }
}

#[test]
fn each_face_of_a_crate_is_an_obstacle() {
    let outline = [[1000, 0], [1600, 0], [1600, 600], [1000, 600]];
    assert_eq!([solids(ROOM), solids(&format!("{ROOM}{}", prism(&outline, [0, 500])))], [[0, 0], [10, 0]]);
}

#[test]
fn a_sheet_that_overlaps_the_floor_is_none_but_one_well_above_it_is() {
    let sheet = |z| format!("{ROOM}{}", face(&[[1000, 0, z], [1600, 0, z], [1600, 600, z]]));
    assert_eq!([solids(&sheet(30)), solids(&sheet(300))], [[0, 0], [1, 0]]);
}

#[test]
fn a_ramp_that_runs_through_an_obstacle_is_none() {
    let outline = [[-4096, 1000], [-3000, 1000], [-3000, 2500], [-4096, 2500]];
    let underside = face(&[[-4096, 1000, 0], [-4096, 2500, 0], [-3000, 2500, 0], [-3000, 1000, 0]]);
    let [obstacles, _] = solids(&(Scratch::new().output("arena export") + &prism(&outline, [0, 900]) + &underside));
    assert_eq!(obstacles, 12);
}
