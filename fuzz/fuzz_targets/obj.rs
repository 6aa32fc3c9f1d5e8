//! Any bytes are refused as an `.obj` file, or give triangles that can be written out and read back exactly.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::arena::{decode_obj, encode_obj};
use lockball_fuzz::meshes;

fuzz_target!(init: lockball_fuzz::plant("obj", meshes::samples().map(|mesh| encode_obj(&mesh))), |bytes: &[u8]| {
    let Ok(pieces) = decode_obj(bytes) else { return };
    let triangles = pieces.concat();
    assert_eq!(decode_obj(encode_obj(&triangles).as_bytes()), Ok(vec![triangles]));
});
