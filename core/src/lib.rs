//! Car soccer as a fixed-point simulation that gives the same bits on every CPU and compiler.

#![no_std]
#![forbid(unsafe_code)]
