//! Takes the place of the platform's maths functions, with results that are one step off.
//!
//! Rust leaves their precision to the platform. Two real ones agree on most arguments, so they can take hours to differ in a
//! way that reaches the state. A whole number is left as it is, since every platform gets those right.

use std::hint::black_box;
use std::mem::MaybeUninit;

macro_rules! functions {
    ($float:ty: $($name:ident($($argument:ident),+)),*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),+) -> $float {
            let near = libm::$name($($argument),+);
            match near.to_bits() & 1 {
                _ if near.fract() == 0.0 => near,
                0 => near.next_up(),
                _ => near.next_down(),
            }
        }
    )*};
}

functions!(f32: sinf(x), cosf(x), tanf(x), asinf(x), acosf(x), atanf(x), atan2f(y, x), sinhf(x), coshf(x), tanhf(x));
functions!(f32: expf(x), exp2f(x), logf(x), log2f(x), log10f(x), powf(x, y), cbrtf(x), hypotf(x, y));
functions!(f64: sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(y, x), sinh(x), cosh(x), tanh(x));
functions!(f64: exp(x), exp2(x), log(x), log2(x), log10(x), pow(x, y), cbrt(x), hypot(x, y));

/// LLVM makes one call of a sine and a cosine of the same angle, and must not do so here.
macro_rules! sine_and_cosine {
    ($($name:ident: $float:ty, $sine:ident, $cosine:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(angle: $float, sine: &mut MaybeUninit<$float>, cosine: &mut MaybeUninit<$float>) {
            sine.write($sine(angle));
            cosine.write($cosine(black_box(angle)));
        }
    )*};
}

sine_and_cosine! {
    sincosf: f32, sinf, cosf;
    sincos: f64, sin, cos;
}
