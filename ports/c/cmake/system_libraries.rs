//! Needs the same system libraries as lockball does, and builds at once. Most of Windows's functions need no entry,
//! because Rust puts their imports into the static library.

// For `getrandom` 0.2, under `ring`.
#[cfg(all(LOCKBALL_SOCKETS, windows))]
#[link(name = "bcrypt")]
#[link(name = "advapi32")]
unsafe extern "C" {}

// For `rustls-native-certs`, under `wtransport`.
#[cfg(all(LOCKBALL_SOCKETS, target_os = "macos"))]
#[link(name = "Security", kind = "framework")]
#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {}
