//! The game's six hitbox types, as measured by RocketSim's authors.

use super::Preset;
use super::preset::Dimensions;
use crate::math::{Curve, Gain, Scalar};

type Point = (Scalar, Gain);

macro_rules! points {
    ($($input:literal => $output:literal),*) => {
        [$((Scalar::lit(concat!($input)), Gain::lit(concat!($output)))),*]
    };
}

const THROTTLE: [Point; 3] = points![0 => 1, 1400 => 0.1, 1410 => 0];
const SIDE_GRIP: [Point; 2] = points![0 => 1, 1 => 0.2];

/// Gripping, and in a powerslide.
type Steering = ([Point; 6], [Point; 2]);
const USUAL: Steering = (
    points![0 => 0.53356, 500 => 0.31930, 1000 => 0.18203, 1500 => 0.10570, 1750 => 0.08507, 3000 => 0.03454],
    points![0 => 0.39235, 2500 => 0.12610],
);
const PLANK: Steering = (
    points![0 => 0.529582, 500 => 0.317619, 1000 => 0.181425, 1500 => 0.105480, 1750 => 0.084926, 3000 => 0.034519],
    points![0 => 0.389930, 2500 => 0.125785],
);

/// The columns are in the order of `Preset::SETTINGS`.
macro_rules! dimensions {
    ($($column:literal)*) => {
        dimensions!([$($column)*] as
            hitbox_length hitbox_width hitbox_height hitbox_centre_x hitbox_centre_z
            front_axle_x front_wheel_y front_wheel_radius front_rest_length
            rear_axle_x rear_wheel_y rear_wheel_radius rear_rest_length)
    };
    ([$($column:literal)*] as $($field:ident)*) => {
        Dimensions { $($field: Scalar::lit(concat!($column)).proved()),* }
    };
}

#[rustfmt::skip]
static PRESETS: [(&str, &Steering, Dimensions); 6] = [
    ("octane", &USUAL, Dimensions::DEFAULT),
    //                                hitbox size           centre         front x, y, radius, rest  rear x, y, radius, rest
    ("dominus",  &USUAL, dimensions!(130.427 85.780 33.800   9.000 15.750  50.30 31.10 12.0 33.950  -34.75 33.00 13.5 35.350)),
    ("plank",    &PLANK, dimensions!(131.320 87.170 31.894   9.009 12.094  49.97 27.80 12.5 32.424  -35.43 20.28 17.0 32.924)),
    ("breakout", &USUAL, dimensions!(133.992 83.021 32.800  12.500 11.750  51.50 26.67 13.5 31.200  -35.75 35.00 15.0 32.666)),
    ("hybrid",   &USUAL, dimensions!(129.519 84.688 36.659  13.876 20.755  51.25 25.90 12.5 39.255  -34.00 29.50 15.0 40.055)),
    ("merc",     &USUAL, dimensions!(123.220 79.210 44.159  11.376 21.505  51.25 25.90 15.0 42.505  -33.75 29.50 15.0 42.105)),
];

/// In the order of the constants of `PresetId`.
pub(super) fn all() -> impl Iterator<Item = Preset> {
    PRESETS.iter().map(|&(name, &(steer, slide_steer), values)| Preset {
        name: name.try_into().unwrap_or_default(),
        values,
        curves: [
            Curve::through(THROTTLE),
            Curve::through(steer),
            Curve::through(slide_steer),
            Curve::through(SIDE_GRIP),
        ],
    })
}
