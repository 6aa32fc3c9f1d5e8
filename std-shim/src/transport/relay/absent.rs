//! Takes the place of this folder in a build without the `relay` feature, where a relay is an error.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::connection::Connection;
use super::gate::Gate;
use super::link::Link;
use super::warnings::Warnings;

#[derive(Clone)]
pub(super) enum Endpoint {}

impl Endpoint {
    pub(super) async fn bind(_: &Link) -> io::Result<Self> {
        Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "a relay needs a lockball that was built with `--features relay`",
        ))
    }

    pub(super) fn public_key(&self) -> [u8; 32] {
        match *self {}
    }

    pub(super) fn is_online(&self) -> bool {
        match *self {}
    }

    pub(super) async fn dial(&self, _: &Link, _: Duration) -> io::Result<Connection> {
        match *self {}
    }

    pub(super) async fn accept(self, _: Arc<Gate>, _: Warnings) {}

    pub(super) async fn close(&self) {}
}
