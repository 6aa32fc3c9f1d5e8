//! Setting a struct's fields by name, from any format that serde reads. Scenarios, Python and JavaScript all do so.

use serde::Deserializer;

/// A struct whose fields can be set one at a time. `#[macro_rules_derive(derive_patch!)]` implements it.
pub trait Patch {
    /// The names of its fields.
    const FIELDS: &[&str];

    /// Reads the field of this name from `value`, as `Deserialize` would. On an error nothing changes.
    fn set_field<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error>;
}

/// Implements [`Patch`] for a struct.
#[doc(hidden)]
#[macro_export]
macro_rules! derive_patch {
    ($(#[$_outer:meta])* $_vis:vis struct $Struct:ident {
        $($(#[$($attribute:tt)*])* $_field_vis:vis $field:ident: $Type:ty,)*
    }) => {
        impl $crate::Patch for $Struct {
            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            fn set_field<'de, D: serde::Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
                match name {
                    $(stringify!($field) => {
                        // The field alone, so that its own serde attributes apply.
                        #[derive(serde::Deserialize)]
                        #[serde(transparent)]
                        struct Field($(#[$($attribute)*])* $Type);
                        self.$field = <Field as serde::Deserialize>::deserialize(value)?.0;
                    })*
                    _ => return Err(serde::de::Error::custom("there is no such field")),
                }
                Ok(())
            }
        }
    };
}
