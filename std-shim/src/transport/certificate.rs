//! The certificate that a listener shows: its own, which it renews, or one from files, which it reads again.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use tokio::time::sleep;
use wtransport::Identity;
use wtransport::tls::rustls::client::verify_server_name;
use wtransport::tls::rustls::crypto::CryptoProvider;
use wtransport::tls::rustls::pki_types::pem::PemObject;
use wtransport::tls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use wtransport::tls::rustls::server::{ClientHello, ParsedCertificate, ResolvesServerCert};
use wtransport::tls::rustls::sign::CertifiedKey;
use wtransport::tls::rustls::{ServerConfig, version::TLS13};
use wtransport::tls::{WEBTRANSPORT_ALPN, self_signed::time::OffsetDateTime};

use super::lock;
use super::warnings::Warnings;

const DAY: Duration = Duration::from_secs(24 * 3600);
/// How long each of a listener's own is shown. It is valid for a day more at either end, for clocks that are wrong, and
/// those 14 days are the most for which a browser accepts a certificate by its hash.
const TERM: Duration = DAY.saturating_mul(12);
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// One from files is warned of each day once it has less than this left.
const EXPIRY_NOTICE: Duration = DAY.saturating_mul(7);
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct Certificates(Mutex<Held>);

#[derive(Debug)]
enum Held {
    /// A link names the next one too, so that it outlasts a renewal.
    Own {
        present: Own,
        next: Own,
    },
    Files {
        files: Files,
        present: Arc<CertifiedKey>,
        expiry: SystemTime,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Files {
    pub(super) chain: PathBuf,
    pub(super) key: PathBuf,
    /// The name in links, against which clients check it.
    pub(super) host: String,
}

#[derive(Clone, Debug)]
struct Own {
    signed: Arc<CertifiedKey>,
    hash: [u8; 32],
    /// The start of its term.
    start: SystemTime,
}

impl Certificates {
    pub(super) fn own(now: SystemTime) -> io::Result<Self> {
        Ok(Self(Mutex::new(Held::Own { present: Own::new(now)?, next: Own::new(now + TERM)? })))
    }

    pub(super) fn from_files(files: Files) -> io::Result<Self> {
        let (present, expiry) = files.load()?;
        Ok(Self(Mutex::new(Held::Files { files, present, expiry })))
    }

    /// For a link. It names none if an authority vouches for the certificate.
    pub(super) fn hashes(&self) -> Vec<[u8; 32]> {
        if let Held::Own { present, next } = &*lock(&self.0) { vec![present.hash, next.hash] } else { Vec::new() }
    }

    /// When a link that is made now stops working, unless the files are renewed.
    pub(super) fn link_expiry(&self) -> SystemTime {
        match &*lock(&self.0) {
            Held::Own { next, .. } => next.start + TERM,
            Held::Files { expiry, .. } => *expiry,
        }
    }

    pub(super) fn tls_config(self: &Arc<Self>) -> io::Result<ServerConfig> {
        let builder = ServerConfig::builder_with_provider(Arc::new(provider()));
        let builder = builder.with_protocol_versions(&[&TLS13]).map_err(io::Error::other)?;
        let mut config = builder.with_no_client_auth().with_cert_resolver(self.clone());
        config.alpn_protocols = vec![WEBTRANSPORT_ALPN.to_vec()];
        Ok(config)
    }

    /// Connections that have been made are not touched. It goes by the calendar, so a machine may sleep.
    pub(super) async fn keep_fresh(self: Arc<Self>, warnings: Warnings) {
        let (mut failures, mut warned_at) = (0, SystemTime::UNIX_EPOCH);
        loop {
            let (now, certificates) = (SystemTime::now(), Arc::clone(&self));
            let Ok(outcome) = tokio::task::spawn_blocking(move || certificates.refresh(now)).await else { return };
            failures = if outcome.is_ok() { 0 } else { failures + 1 };
            // The first failure may have fallen between the writing of one file and the other.
            if let (Err(error), 2) = (outcome, failures) {
                warnings.push(format!("the old certificate stays in use: {error}"));
            }
            let left = self.link_expiry().duration_since(now).unwrap_or_default();
            if left < EXPIRY_NOTICE && now > warned_at + DAY {
                warned_at = now;
                warnings.push(match left.as_secs().div_ceil(3600) {
                    0 => "the certificate has expired, so nobody can join".into(),
                    hours => format!("the certificate expires within {hours} hours, and then nobody can join"),
                });
            }
            sleep(CHECK_INTERVAL).await;
        }
    }

    fn refresh(&self, now: SystemTime) -> io::Result<()> {
        let (files, old_expiry) = match &mut *lock(&self.0) {
            Held::Own { present, next } => {
                if !(present.start - DAY..next.start).contains(&now) {
                    let is_next = (next.start..next.start + TERM).contains(&now);
                    *present = if is_next { next.clone() } else { Own::new(now)? };
                    *next = Own::new(present.start + TERM)?;
                }
                return Ok(());
            }
            Held::Files { files, expiry, .. } => (files.clone(), *expiry),
        };
        // No handshake waits for the disk.
        let (present, expiry) = files.load()?;
        if expiry < now.min(old_expiry) {
            return Err(io::Error::other(format!("{}: it has expired", files.chain.display())));
        }
        *lock(&self.0) = Held::Files { files, present, expiry };
        Ok(())
    }

    fn present(&self) -> Arc<CertifiedKey> {
        let (Held::Own { present: Own { signed: present, .. }, .. } | Held::Files { present, .. }) = &*lock(&self.0);
        Arc::clone(present)
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.present())
    }
}

impl Own {
    fn new(start: SystemTime) -> io::Result<Self> {
        // The hash in the link is all that clients check, so the name does not matter.
        let named = Identity::self_signed_builder().subject_alt_names(["lockball"]);
        let valid = named.validity_period(OffsetDateTime::from(start - DAY), OffsetDateTime::from(start + TERM + DAY));
        let identity = valid.build().map_err(io::Error::other)?;
        let certificate = &identity.certificate_chain().as_slice()[0];
        let key = PrivateKeyDer::Pkcs8(identity.private_key().secret_der().to_vec().into());
        let signed = CertifiedKey::from_der(vec![certificate.der().to_vec().into()], key, &provider());
        Ok(Self { signed: Arc::new(signed.map_err(io::Error::other)?), hash: *certificate.hash().as_ref(), start })
    }
}

#[allow(deprecated, reason = "it lacks post-quantum keys, but it is the one that wtransport is built with")]
fn provider() -> CryptoProvider {
    wtransport::tls::rustls::crypto::ring::default_provider()
}

impl Files {
    /// The certificate, and the end of its validity.
    fn load(&self) -> io::Result<(Arc<CertifiedKey>, SystemTime)> {
        let Self { chain, key, host } = self;
        let wrong =
            |path: &Path, cause: &dyn std::fmt::Display| io::Error::other(format!("{}: {cause}", path.display()));
        let read = |path| {
            let bytes = crate::files::read(path, MAX_FILE_BYTES).map_err(|cause| wrong(path, &cause))?;
            io::read_to_string(crate::files::as_utf8(&bytes[..])).map_err(|_| wrong(path, &"it is not PEM text"))
        };
        let certificates = CertificateDer::pem_slice_iter(read(chain)?.as_bytes()).collect::<Result<Vec<_>, _>>();
        let certificates = certificates.map_err(|cause| wrong(chain, &cause))?;
        let first = certificates.first().ok_or_else(|| wrong(chain, &"it holds no PEM certificate"))?;
        let (_, parsed) = x509_parser::parse_x509_certificate(first).map_err(|cause| wrong(chain, &cause))?;
        let expiry = parsed.validity().not_after.to_datetime().into();
        let name = host.as_str().try_into().map_err(io::Error::other)?;
        let named = ParsedCertificate::try_from(first).and_then(|parsed| verify_server_name(&parsed, &name));
        named.map_err(|cause| wrong(chain, &cause))?;
        let secret = PrivateKeyDer::from_pem_slice(read(key)?.as_bytes());
        let secret = secret.map_err(|_| wrong(key, &"it holds no PEM private key without a password"))?;
        let signed = CertifiedKey::from_der(certificates, secret, &provider());
        let signed =
            signed.map_err(|cause| wrong(key, &format_args!("it is not the key of {}: {cause}", chain.display())))?;
        Ok((Arc::new(signed), expiry))
    }
}

#[cfg(test)]
mod tests {
    use wtransport::tls::client::ServerHashVerification;
    use wtransport::tls::rustls::client::danger::ServerCertVerifier;
    use wtransport::tls::rustls::pki_types::UnixTime;

    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn accepts(link: &[[u8; 32]], certificates: &Certificates, clock: SystemTime) -> bool {
        let verifier = ServerHashVerification::new(link.iter().map(|&hash| hash.into()));
        let now = UnixTime::since_unix_epoch(clock.duration_since(SystemTime::UNIX_EPOCH).unwrap());
        let (shown, name) = (certificates.present(), "lockball".try_into().unwrap());
        verifier.verify_server_cert(&shown.cert[0], &[], &name, &[], now).is_ok()
    }

    #[test]
    fn a_link_works_until_its_expiry_for_clocks_that_are_hours_wrong() {
        let start = SystemTime::now();
        let certificates = Certificates::own(start).unwrap();
        let mut links = Vec::new();
        for now in (0..24 * 60).step_by(17).map(|hours| start + HOUR * hours) {
            certificates.refresh(now).unwrap();
            assert!(certificates.link_expiry() >= now + TERM);
            links.push((certificates.hashes(), certificates.link_expiry()));
            links.dedup();
            for (link, expiry) in &links {
                let accepted = [now - HOUR * 23, now + HOUR * 23].map(|clock| accepts(link, &certificates, clock));
                assert_eq!(accepted, [now < *expiry; 2]);
            }
        }
        assert_eq!(links.len(), 5);
    }

    #[test]
    fn a_clock_that_jumps_far_gets_a_valid_certificate() {
        let start = SystemTime::now();
        let certificates = Certificates::own(start).unwrap();
        for now in [start + DAY * 400, start] {
            certificates.refresh(now).unwrap();
            assert!(accepts(&certificates.hashes(), &certificates, now));
        }
    }

    #[test]
    fn files_are_read_again_and_a_pair_that_does_not_match_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let [chain, key] = ["chain.pem", "key.pem"].map(|name| folder.path().join(name));
        let [old, new] = [(); 2].map(|()| Identity::self_signed(["localhost"]).unwrap());
        let certificate_of = |identity: &Identity| identity.certificate_chain().as_slice()[0].clone();
        std::fs::write(&chain, format!("\u{feff}{}\r\n", certificate_of(&old).to_pem())).unwrap();
        std::fs::write(&key, old.private_key().to_secret_pem()).unwrap();
        let certificates =
            Certificates::from_files(Files { chain: chain.clone(), key: key.clone(), host: "localhost".into() })
                .unwrap();

        std::fs::write(&chain, certificate_of(&Identity::self_signed(["other.example"]).unwrap()).to_pem()).unwrap();
        assert!(certificates.refresh(SystemTime::now()).unwrap_err().to_string().contains("not valid for name"));
        std::fs::write(&chain, certificate_of(&new).to_pem()).unwrap();
        assert!(certificates.refresh(SystemTime::now()).unwrap_err().to_string().contains("is not the key of"));
        assert_eq!(*certificates.present().cert[0], *certificate_of(&old).der());
        std::fs::write(&key, new.private_key().to_secret_pem()).unwrap();
        certificates.refresh(SystemTime::now()).unwrap();
        assert_eq!(*certificates.present().cert[0], *certificate_of(&new).der());
    }
}
