//! How the caller describes a struct. `header/macros.h` has the macros that fill these in.

/// Bytes for a field's name, with its zero byte.
pub const LOCKBALL_NAME_SIZE: usize = 48;

/// What a field holds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LockballFieldType {
    /// A signed integer of 1, 2, 4 or 8 bytes.
    Signed = 1,
    /// An unsigned one.
    Unsigned = 2,
    /// An unsigned integer whose bits are buttons. In an input no press of one is lost, where a number counts as a stick.
    Buttons = 3,
    /// False or true. In an input it is a button.
    Bool = 4,
    /// A `LockballScalar`.
    Scalar = 5,
    /// A `LockballGain`.
    Gain = 6,
    /// A `LockballUnit`.
    Unit = 7,
    /// A `LockballVector`.
    Vector = 8,
    /// A `LockballDirection`.
    Direction = 9,
    /// A `LockballQuaternion`.
    Quaternion = 10,
    /// A `LockballRandom`.
    Random = 11,
    /// A scene of rigid bodies. Only a state can hold one.
    Scene = 12,
    /// A struct of your own, with its `fields`.
    Struct = 13,
    /// It is refused, since machines compute floats differently.
    Float = 14,
    /// It is refused, since an address means nothing to another machine.
    Pointer = 15,
}

/// One member of a struct. Write it with LOCKBALL_FIELD, or one of the macros beside that.
#[repr(C)]
pub struct LockballField {
    /// What a desync calls it.
    pub name: [core::ffi::c_char; LOCKBALL_NAME_SIZE],
    /// A `LockballFieldType`.
    pub kind: u32,
    /// From the start of its struct, in bytes.
    pub offset: usize,
    /// The bytes of one item.
    pub size: usize,
    /// The length of an array, or 0 for a single item.
    pub count: usize,
    /// The second length of an array of arrays, or 0.
    pub columns: usize,
    /// The members of a struct, in order.
    pub fields: *const LockballField,
    /// How many there are.
    pub field_count: usize,
}

/// A state's struct or an input's. Write it with LOCKBALL_LAYOUT.
#[repr(C)]
pub struct LockballLayout {
    /// Its `sizeof`.
    pub bytes: usize,
    /// All of its members, in order.
    pub fields: *const LockballField,
    /// How many there are.
    pub field_count: usize,
}

impl LockballFieldType {
    pub(super) fn from_number(number: u32) -> Option<Self> {
        use LockballFieldType::*;
        let numbers = [Signed, Unsigned, Buttons, Bool, Scalar, Gain, Unit];
        let others = [Vector, Direction, Quaternion, Random, Scene, Struct, Float, Pointer];
        numbers.into_iter().chain(others).find(|&kind| kind as u32 == number)
    }
}
