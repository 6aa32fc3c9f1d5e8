//! Making connections, and making them again when they break.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OnceCell;
use tokio::time::{sleep, timeout};

use super::connection::Connection;
use super::connections::{CLOSE_TIMEOUT, Connections};
use super::link::Link;
use super::{relay, web_transport};
use crate::net::SERVER;

pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const REDIAL_PAUSE: Duration = Duration::from_secs(1);
/// Time for the sockets' thread to tell the others that the connections are closed.
const CLOSE_GRACE: Duration = Duration::from_millis(10);

/// Dials either kind of link. Its copies share one place at the relay.
#[derive(Clone, Default)]
pub struct Dialler(Arc<OnceCell<relay::Endpoint>>);

impl Dialler {
    pub(super) async fn dial(&self, link: &Link, patience: Duration) -> io::Result<Connection> {
        if link.relay().is_some() {
            self.at_relay(link).await?.dial(link, patience).await
        } else {
            web_transport::dial(link, patience).await
        }
    }

    /// Connects to a server, and again whenever that breaks, for as long as the runtime lasts. It is the session that
    /// gives up.
    pub async fn connect(&self, link: &Link, connections: &Connections) -> io::Result<()> {
        let first = connections.attach(SERVER, self.dial(link, ANSWER_TIMEOUT).await?);
        let (dialler, link, connections) = (self.clone(), link.clone(), connections.clone());
        tokio::spawn(async move {
            first.await;
            loop {
                match dialler.dial(&link, ANSWER_TIMEOUT).await {
                    Ok(connection) => connections.attach(SERVER, connection).await,
                    Err(error) => *connections.dial_error() = Some(error),
                }
                sleep(REDIAL_PAUSE).await;
            }
        });
        Ok(())
    }

    pub(super) async fn at_relay(&self, link: &Link) -> io::Result<&relay::Endpoint> {
        self.0.get_or_try_init(|| relay::Endpoint::bind(link)).await
    }

    pub(crate) fn is_online(&self) -> bool {
        self.0.get().is_none_or(relay::Endpoint::is_online)
    }

    /// Call it once the connections are closed.
    pub(crate) async fn close(&self) {
        if let Some(endpoint) = self.0.get() {
            timeout(CLOSE_TIMEOUT, endpoint.close()).await.ok();
        }
        sleep(CLOSE_GRACE).await;
    }
}
