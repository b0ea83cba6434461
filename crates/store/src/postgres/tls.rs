//! Which certificates a connection to Postgres accepts, and which it shows.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::version::{TLS12, TLS13};
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme, SupportedProtocolVersion,
};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres_rustls::MakeRustlsConnect;
use yao_types::Result;

use super::options::Options;
use crate::fault::fault;

/// A path names a PEM file of authorities.
pub enum Trust<'a> {
    /// Encrypts without checking who answers, as libpq does for `prefer` and `require`.
    Anyone,
    /// Whoever has a certificate from one of them, for any host.
    Authority(&'a str),
    AuthorityAndName(&'a str),
    /// The system's authorities, and the host's name.
    System,
}

pub fn connector(trust: Trust, options: &Options) -> Result<MakeRustlsConnect> {
    let failed = |error: rustls::Error| fault(format!("cannot set up TLS: {error}"));
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    let algorithms = provider.signature_verification_algorithms;
    let verifier = |roots| Arc::new(Verifier { roots, algorithms });
    let builder = ClientConfig::builder_with_provider(provider.into());
    let builder = builder.with_protocol_versions(&versions(options)?).map_err(failed)?;
    let builder = match trust {
        Trust::Anyone => builder.dangerous().with_custom_certificate_verifier(verifier(None)),
        Trust::Authority(path) => {
            builder.dangerous().with_custom_certificate_verifier(verifier(Some(Roots::read(path, false)?)))
        }
        Trust::AuthorityAndName(path) => {
            builder.dangerous().with_custom_certificate_verifier(verifier(Some(Roots::read(path, true)?)))
        }
        Trust::System => builder.with_platform_verifier().map_err(failed)?,
    };
    let mut config = match own_certificate(options)? {
        Some((chain, key)) => builder
            .with_client_auth_cert(chain, key)
            .map_err(|error| fault(format!("sslcert and sslkey cannot be used together: {error}")))?,
        None => builder.with_no_client_auth(),
    };
    config.enable_sni = match options.get("sslsni") {
        None | Some("1") => true,
        Some("0") => false,
        Some(_) => return Err(fault("sslsni is 0 or 1")),
    };
    if options.get("sslnegotiation") == Some("direct") {
        config.alpn_protocols = vec![b"postgresql".into()];
    }
    Ok(MakeRustlsConnect::new(config))
}

fn versions(options: &Options) -> Result<Vec<&'static SupportedProtocolVersion>> {
    const NAMES: [&str; 4] = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];
    let bound = |name: &str, default: usize| match options.get(name) {
        None => Ok(default),
        Some(given) => (NAMES.iter().position(|known| known.eq_ignore_ascii_case(given)))
            .ok_or_else(|| fault(format!("{name} is TLSv1.2 or TLSv1.3, not `{given}`"))),
    };
    let allowed = bound("ssl_min_protocol_version", 0)?..=bound("ssl_max_protocol_version", 3)?;
    let spoken = [(3, &TLS13), (2, &TLS12)].into_iter().filter(|(minor, _)| allowed.contains(minor));
    let versions: Vec<_> = spoken.map(|(_, version)| version).collect();
    if versions.is_empty() {
        return Err(fault("ssl_min_protocol_version and ssl_max_protocol_version allow neither TLSv1.2 nor TLSv1.3"));
    }
    Ok(versions)
}

fn own_certificate(options: &Options) -> Result<Option<(Vec<CertificateDer<'static>>, PrivateKeyDer<'static>)>> {
    match options.get("sslcertmode") {
        None | Some("allow") => {}
        Some("disable") => return Ok(None),
        Some(_) => return Err(fault("sslcertmode is allow or disable")),
    }
    let (certificate, key) = match (options.get("sslcert"), options.get("sslkey")) {
        (None, None) => return Ok(None),
        (None, Some(_)) => return Err(fault("sslkey needs sslcert")),
        (Some(certificate), key) => (certificate, key.unwrap_or(certificate)),
    };
    let chain = certificates("sslcert", certificate)?;
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| match error {
        pem::Error::Io(cause) => fault(format!("sslkey {key}: {cause}")),
        // The parser's own words may quote a line of the key.
        _ => fault(format!("sslkey {key} holds no key in PEM, or an encrypted one; sslpassword is not supported")),
    })?;
    Ok(Some((chain, key)))
}

fn certificates(option: &str, path: &str) -> Result<Vec<CertificateDer<'static>>> {
    match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => Err(fault(format!("{option} {path} holds no certificate"))),
        read => read.map_err(|error| fault(format!("{option} {path}: {error}"))),
    }
}

/// The certificates of `sslrootcert`.
#[derive(Debug)]
struct Roots {
    listed: Vec<CertificateDer<'static>>,
    store: RootCertStore,
    checks_name: bool,
}

impl Roots {
    fn read(path: &str, checks_name: bool) -> Result<Self> {
        let (listed, mut store) = (certificates("sslrootcert", path)?, RootCertStore::empty());
        store.add_parsable_certificates(listed.clone());
        if store.is_empty() {
            return Err(fault(format!("sslrootcert {path} holds no certificate")));
        }
        Ok(Self { listed, store, checks_name })
    }
}

/// With no `roots` it takes any certificate.
#[derive(Debug)]
struct Verifier {
    roots: Option<Roots>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        host: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(certificate)?;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &roots.store, intermediates, now, self.algorithms.all)
        {
            // `openssl req -x509` marks a certificate as an authority, which rustls, having checked its dates, refuses
            // from a server. libpq takes it if it is the very one that the user trusts.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(_)))
                if roots.listed.contains(certificate) => {}
            outcome => outcome?,
        }
        if roots.checks_name {
            verify_server_name(&parsed, host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    #[ignore = "needs the certificates of scripts/with-postgres"]
    fn an_authority_may_be_the_server_if_it_is_trusted_and_in_date() {
        let server = std::env::var("POSTGRES_CERTIFICATE").expect("run this under scripts/with-postgres");
        let authority = server.replace("server.crt", "authority.crt");
        let shown = certificates("", &authority).unwrap().remove(0);
        let takes = |trusted: &str, host: &str, days: u64| {
            let algorithms = rustls::crypto::aws_lc_rs::default_provider().signature_verification_algorithms;
            let verifier = Verifier { roots: Some(Roots::read(trusted, true).unwrap()), algorithms };
            let now = UnixTime::since_unix_epoch(Duration::from_secs(UnixTime::now().as_secs() + days * 86_400));
            verifier.verify_server_cert(&shown, &[], &host.try_into().unwrap(), &[], now).is_ok()
        };
        assert!(takes(&authority, "127.0.0.1", 0));
        assert!(!takes(&authority, "localhost", 0));
        assert!(!takes(&authority, "127.0.0.1", 30));
        assert!(!takes(&server, "127.0.0.1", 0));
    }
}
