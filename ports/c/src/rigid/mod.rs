//! Rigid bodies for a game of your own.

/// Names a body of a scene. It can be kept in your state, and is never given out again.
pub type LockballBodyId = u32;
/// Names a joint of a scene. It can be kept in your state, and is never given out again.
pub type LockballJointId = u32;
pub(crate) const SCENE_ALIGNMENT: usize = 8;
pub(crate) fn is_scene_size(_: usize) -> bool {
    false
}
pub(crate) struct StoredScene<'a>(pub &'a [u8]);
impl serde::Serialize for StoredScene<'_> {
    fn serialize<S: serde::Serializer>(&self, s: S) -> Result<S::Ok, S::Error> {
        s.serialize_bytes(self.0)
    }
}
pub(crate) fn read_scene<'a>(
    _: &mut [u8],
    _: &mut postcard::Deserializer<'a, postcard::de_flavors::Slice<'a>>,
) -> Option<()> {
    None
}
