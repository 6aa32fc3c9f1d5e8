//! Any bytes are refused as a baked arena, or are one that can be played in and whose triangles bake again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::Arena;
use lockball_fuzz::meshes;
use xxhash_rust::xxh3::xxh3_64;

/// Puts the checksum right, as someone who crafts a file would. No fuzzer could guess it.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let (header, body) = bytes.split_at_checked(20)?;
    Some([&header[..12], &xxh3_64(body).to_le_bytes(), body].concat())
}

fn valid() -> impl Iterator<Item = Vec<u8>> {
    let baked = meshes::samples().map(|triangles| meshes::bake(triangles).unwrap());
    baked.inspect(|bytes| assert_eq!(sealed(bytes).as_ref(), Some(bytes), "the checksum has moved"))
}

fuzz_target!(init: lockball_fuzz::plant("baked", valid()), |bytes: &[u8]| {
    let is_accepted = Arena::from_baked(bytes).is_ok();
    let Some(sealed) = sealed(bytes) else { return assert!(!is_accepted) };
    assert!(!is_accepted || sealed == bytes);
    let Ok(arena) = Arena::from_baked(&sealed) else { return };
    meshes::play_among_triangles(arena);
    meshes::check_baking(arena.triangles().collect());
});
