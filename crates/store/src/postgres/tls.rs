//! Which certificates a connection to Postgres accepts.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres_rustls::MakeRustlsConnect;
use yao_types::Result;

use crate::fault::fault;

pub enum Trust {
    /// Encrypts without checking who answers, as libpq does for `prefer` and `require`.
    Anyone,
    System,
    /// The authorities in a PEM file.
    File(String),
}

pub fn connector(trust: Trust) -> Result<MakeRustlsConnect> {
    let failed = |error: rustls::Error| fault(format!("cannot set up TLS: {error}"));
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    let anyone = AnyCertificate(provider.signature_verification_algorithms);
    let builder =
        ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions().map_err(failed)?;
    let builder = match trust {
        Trust::Anyone => builder.dangerous().with_custom_certificate_verifier(Arc::new(anyone)),
        Trust::System => builder.with_platform_verifier().map_err(failed)?,
        Trust::File(path) => builder.with_root_certificates(read_roots(&path)?),
    };
    Ok(MakeRustlsConnect::new(builder.with_no_client_auth()))
}

fn read_roots(path: &str) -> Result<RootCertStore> {
    let certificates = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates.map_err(|error| fault(format!("sslrootcert {path}: {error}")))?);
    if roots.is_empty() { Err(fault(format!("sslrootcert {path} holds no certificate"))) } else { Ok(roots) }
}

#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
