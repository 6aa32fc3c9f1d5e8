//! Any bytes are refused as a `.cmf` file, or give the triangles that they spell out, which bake or are refused.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::arena::decode_cmf;
use lockball::math::Vec3;
use lockball_fuzz::meshes;

fn encode(triangles: &[[Vec3; 3]]) -> Vec<u8> {
    let count = triangles.len() as u32;
    let coordinates = triangles.iter().flatten().flat_map(|corner| corner.to_array());
    let floats = coordinates.map(|coordinate| ((coordinate.to_f64() / 50.0) as f32).to_bits());
    [count, 3 * count].into_iter().chain(0..3 * count).chain(floats).flat_map(u32::to_le_bytes).collect()
}

fuzz_target!(init: lockball_fuzz::plant("cmf", meshes::samples().map(|mesh| encode(&mesh))), |bytes: &[u8]| {
    let Ok(triangles) = decode_cmf(bytes) else { return };
    assert_eq!(bytes[..4], (triangles.len() as u32).to_le_bytes());
    assert_eq!(decode_cmf(&encode(&triangles)).as_ref(), Ok(&triangles));
    meshes::check_baking(triangles);
});
