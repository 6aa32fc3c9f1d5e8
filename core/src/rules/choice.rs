//! The rules that are one of a few choices, or a switch.

/// The type of a setting that is written as a word, and stored as that word's place in a list.
pub(super) trait Choice: Copy + 'static {
    const WORDS: &'static [&'static str];
    /// In the order of the words.
    const VALUES: &'static [Self];

    fn place(self) -> i16;
}

impl Choice for bool {
    const WORDS: &'static [&'static str] = &["on", "off"];
    const VALUES: &'static [Self] = &[true, false];

    fn place(self) -> i16 {
        (!self).into()
    }
}

/// Declares enums with a word for each variant. Stored rules go by place, so a new variant goes at the end.
macro_rules! choices {
    ($($(#[$doc:meta])* $Type:ident { $($(#[$variant_doc:meta])* $Variant:ident = $word:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $Type {
            $($(#[$variant_doc])* $Variant,)*
        }

        impl Choice for $Type {
            const WORDS: &'static [&'static str] = &[$($word),*];
            const VALUES: &'static [Self] = &[$(Self::$Variant),*];

            fn place(self) -> i16 {
                self as i16
            }
        }
    )*};
}

choices! {
    /// The game that is played. It decides the ball's shape and steering, the goals, kickoffs and the built-in arena.
    Mode {
        /// Car soccer.
        Soccar = "soccar",
        /// A touched ball flies at the opponents' goal by itself.
        Heatseeker = "heatseeker",
        /// The ball must drop through a hoop.
        Hoops = "hoops",
        /// Car soccer with a puck.
        Snowday = "snowday",
        /// The ball breaks the opponents' floor, and must fall through it.
        Dropshot = "dropshot",
    }

    /// The friction between a car and the ball.
    HitFriction {
        /// In the whole plane of contact.
        Plane = "plane",
        /// Along one tangent, as in the game.
        Game = "game",
    }

    /// Where a hit's direction comes from.
    HitTiming {
        /// The tick that finds the overlap, as in the game.
        Tick = "tick",
        /// The moment of touch.
        Exact = "exact",
    }

    /// From where to where the cones of a bump or a demolition are measured.
    BumpCones {
        /// Between the game's slightly misplaced hitbox centres, as it has them for an attack towards +y.
        Game = "game",
        /// Between the true centres.
        Geometric = "geometric",
        /// Exactly as in the game, where an attack on a tilted car can succeed at one end and fail at the other.
        GameUnfair = "game-unfair",
    }

    /// Whom a supersonic car destroys.
    Demolitions {
        /// Opponents.
        On = "on",
        /// Nobody.
        Off = "off",
        /// Anybody.
        FriendlyFire = "friendly-fire",
    }
}
