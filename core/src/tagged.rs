//! A second way to serialise an enum, for scripts and tables. The first is stored in replays, so it cannot change.

/// Gives an enum the method `tagged`.
macro_rules! derive_tagged {
    ($(#[$_outer:meta])* pub enum $Enum:ident {
        $($(#[$_doc:meta])* $Variant:ident $({ $($field:ident: $Type:ty),* $(,)? })?,)*
    }) => {
        impl $Enum {
            /// Serialises flat, as `{"kind": "goal", "team": …}` in place of `{"goal": {"team": …}}`.
            #[doc(hidden)]
            pub fn tagged(self) -> impl serde::Serialize {
                #[derive(serde::Serialize)]
                #[serde(tag = "kind", rename_all = "kebab-case")]
                enum Tagged {
                    $($Variant $({ $($field: $Type),* })?,)*
                }
                match self {
                    $(Self::$Variant $({ $($field),* })? => Tagged::$Variant $({ $($field),* })?,)*
                }
            }
        }
    };
}
pub(crate) use derive_tagged;
