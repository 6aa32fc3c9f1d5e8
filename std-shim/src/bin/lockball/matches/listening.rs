//! The options that say where a command listens.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use lockball::transport::{Binding, Transport};

use super::live::POLL_INTERVAL;

#[derive(clap::Args)]
pub(super) struct ListenArgs {
    /// The UDP address to listen on, such as 0.0.0.0:4433 [default: a free port on loopback]
    #[arg(long, value_name = "IP:PORT")]
    pub(super) listen: Option<SocketAddr>,
    /// The name or address by which others reach this machine, for the link [default: the one listened on]
    #[arg(long, value_name = "NAME")]
    host: Option<String>,
    /// Be reached through this iroh-relay, from behind any router, in place of a port. Browsers cannot join
    #[arg(long, value_name = "URL", conflicts_with_all = ["listen", "host"])]
    relay: Option<String>,
}

impl ListenArgs {
    pub(super) fn port(&self) -> Binding {
        Binding::port(self.address())
    }

    pub(super) fn binding(&self) -> anyhow::Result<Binding> {
        if let Some(url) = &self.relay {
            return Binding::relay(url).context("--relay");
        }
        ensure!(
            self.host.is_some() || !self.address().ip().is_unspecified(),
            "nobody can connect to {}: add --host with the name or address by which others reach this machine",
            self.address().ip()
        );
        self.named(self.port())
    }

    pub(super) fn named(&self, binding: Binding) -> anyhow::Result<Binding> {
        let Some(host) = &self.host else { return Ok(binding) };
        binding.host(host).with_context(|| format!("--host {host}"))
    }

    /// For the outcome of listening.
    pub(super) fn explain<T>(&self, outcome: io::Result<T>) -> anyhow::Result<T> {
        outcome
            .with_context(|| format!("cannot listen on {}", self.relay.clone().unwrap_or(self.address().to_string())))
    }

    fn address(&self) -> SocketAddr {
        self.listen.unwrap_or(([127, 0, 0, 1], 0).into())
    }
}

#[derive(clap::Args)]
pub(super) struct CertificateArgs {
    /// The certificate chain that an authority has signed for --host. It is read again when it changes [default: one of
    /// the server's own, which it renews]
    #[arg(long, value_name = "FILE.pem", requires_all = ["certificate_key", "host"], conflicts_with = "relay")]
    certificate: Option<PathBuf>,
    /// Its private key
    #[arg(long, value_name = "FILE.pem", requires = "certificate")]
    certificate_key: Option<PathBuf>,
}

impl CertificateArgs {
    pub(super) fn apply(&self, binding: Binding) -> Binding {
        let (Some(chain), Some(key)) = (&self.certificate, &self.certificate_key) else { return binding };
        binding.certificate(chain, key)
    }
}

/// A link through a relay is of no use before the relay has answered.
pub(super) fn wait_until_online(transport: &Transport) -> anyhow::Result<()> {
    while !transport.is_online() {
        if let Some(warning) = transport.take_warning() {
            bail!(warning);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}
