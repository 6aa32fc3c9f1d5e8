//! The `lockball` command.

fn main() {}
