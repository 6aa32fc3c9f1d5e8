//! The plain setters of a builder.

/// For each line `name: Type`, a method of that name which replaces the field of that name.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $Type:ty,)*) => {$(
        $(#[$doc])*
        pub fn $field(self, $field: $Type) -> Self {
            Self { $field, ..self }
        }
    )*};
}
pub(super) use setters;
