//! Keys as DER and as PEM.

use pem::{EncodeConfig, LineEnding, Pem};
use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{AnyRef, Decode, Encode};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfo, SubjectPublicKeyInfoRef};
use sec1::{EcParameters, EcPrivateKey};
use serde::Deserialize;
use x509_cert::Certificate;

use crate::error::{Error, Result};
use crate::key::{Key, KeyKind};

const EC: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");

/// Several times what the largest RSA key takes with a chain of certificates.
const INPUT_BYTES: usize = 65_536;

/// That of the curve for EC keys, and that of the algorithm for the others.
static IDENTIFIERS: [(KeyKind, ObjectIdentifier); 6] = [
    (KeyKind::Rsa, pkcs1::ALGORITHM_OID),
    (KeyKind::P256, ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7")),
    (KeyKind::P384, ObjectIdentifier::new_unwrap("1.3.132.0.34")),
    (KeyKind::P521, ObjectIdentifier::new_unwrap("1.3.132.0.35")),
    (KeyKind::Ed25519, ObjectIdentifier::new_unwrap("1.3.101.112")),
    (KeyKind::X25519, ObjectIdentifier::new_unwrap("1.3.101.110")),
];

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Spki,
    Pkcs8,
    /// An RSA key, public or private.
    Pkcs1,
    /// A private EC key.
    Sec1,
}

impl Key {
    pub fn from_der(format: Format, der: &[u8]) -> Result<Self> {
        check_length(der)?;
        match format {
            Format::Spki => {
                let info = SubjectPublicKeyInfoRef::from_der(der)?;
                Self::from_public(kind_of(&info.algorithm)?, info.subject_public_key.raw_bytes())
            }
            Format::Pkcs8 => {
                let info = PrivateKeyInfo::from_der(der)?;
                match kind_of(&info.algorithm)? {
                    KeyKind::Rsa => Self::from_private(KeyKind::Rsa, info.private_key),
                    kind @ (KeyKind::Ed25519 | KeyKind::X25519) => {
                        Self::from_private(kind, OctetStringRef::from_der(info.private_key)?.as_bytes())
                    }
                    kind => Self::from_private(kind, EcPrivateKey::from_der(info.private_key)?.private_key),
                }
            }
            Format::Pkcs1 if pkcs1::RsaPublicKey::from_der(der).is_ok() => Self::from_public(KeyKind::Rsa, der),
            Format::Pkcs1 => Self::from_private(KeyKind::Rsa, der),
            Format::Sec1 => {
                let key = EcPrivateKey::from_der(der)?;
                let curve = key.parameters.and_then(EcParameters::named_curve);
                Self::from_private(kind_named(curve.ok_or_else(unnamed_curve)?)?, key.private_key)
            }
        }
    }

    /// The private key in the text, or else its first public key or certificate. A certificate is not verified.
    pub fn from_pem(text: &[u8]) -> Result<Self> {
        check_length(text)?;
        let damaged = || match text.windows(2).any(|pair| pair == br"\n") {
            true => Error::data(r"the PEM text has the two characters \n where its line breaks should be"),
            false => Error::data("the key is not PEM text, or it is damaged"),
        };
        let mut sections = pem::parse_many(text).map_err(|_| damaged())?;
        sections.sort_by_key(|section| !section.tag().ends_with("PRIVATE KEY"));
        let section = sections.iter().find(|section| !section.tag().ends_with("PARAMETERS")).ok_or_else(damaged)?;
        let der = section.contents();
        if section.tag().starts_with("ENCRYPTED") || section.headers().get("DEK-Info").is_some() {
            return Err(Error::not_supported(
                "a key with a passphrase is not supported: decrypt it with `openssl pkey`",
            ));
        }
        match section.tag() {
            "PUBLIC KEY" => Self::from_der(Format::Spki, der),
            "PRIVATE KEY" => Self::from_der(Format::Pkcs8, der),
            "RSA PUBLIC KEY" | "RSA PRIVATE KEY" => Self::from_der(Format::Pkcs1, der),
            "EC PRIVATE KEY" => Self::from_der(Format::Sec1, der),
            "CERTIFICATE" => {
                let spki = Certificate::from_der(der)?.tbs_certificate.subject_public_key_info;
                Self::from_der(Format::Spki, &spki.to_der()?)
            }
            _ => Err(Error::not_supported("PEM is supported for SPKI, PKCS #8, PKCS #1, SEC1 and certificates")),
        }
    }

    pub fn to_der(&self, format: Format) -> Result<Vec<u8>> {
        let identifier =
            IDENTIFIERS.iter().find(|(kind, _)| *kind == self.kind).map_or(&EC, |(_, identifier)| identifier);
        let algorithm = match self.kind {
            KeyKind::Rsa => pkcs1::ALGORITHM_ID,
            KeyKind::Ed25519 | KeyKind::X25519 => AlgorithmIdentifierRef { oid: *identifier, parameters: None },
            _ => AlgorithmIdentifierRef { oid: EC, parameters: Some(AnyRef::from(identifier)) },
        };
        let sec1 = |parameters| -> Result<_> {
            Ok(EcPrivateKey { private_key: self.private()?, parameters, public_key: Some(&self.public) }.to_der()?)
        };
        match format {
            Format::Spki => {
                let subject_public_key = BitStringRef::from_bytes(&self.public)?;
                Ok(SubjectPublicKeyInfoRef { algorithm, subject_public_key }.to_der()?)
            }
            Format::Pkcs8 => {
                let private = match self.kind {
                    KeyKind::Rsa => self.private()?.to_vec(),
                    KeyKind::Ed25519 | KeyKind::X25519 => OctetStringRef::new(self.private()?)?.to_der()?,
                    _ => sec1(None)?,
                };
                Ok(PrivateKeyInfo::new(algorithm, &private).to_der()?)
            }
            Format::Pkcs1 if self.kind == KeyKind::Rsa => Ok(self.private.as_ref().unwrap_or(&self.public).clone()),
            Format::Sec1 if algorithm.oid == EC => sec1(Some(EcParameters::NamedCurve(*identifier))),
            Format::Pkcs1 | Format::Sec1 => Err(Error::operation("pkcs1 is only for RSA keys, and sec1 for EC keys")),
        }
    }

    pub fn to_pem(&self, format: Format) -> Result<String> {
        let label = match format {
            Format::Spki => "PUBLIC KEY",
            Format::Pkcs8 => "PRIVATE KEY",
            Format::Pkcs1 if self.private.is_some() => "RSA PRIVATE KEY",
            Format::Pkcs1 => "RSA PUBLIC KEY",
            Format::Sec1 => "EC PRIVATE KEY",
        };
        let layout = EncodeConfig::new().set_line_ending(LineEnding::LF);
        Ok(pem::encode_config(&Pem::new(label, self.to_der(format)?), layout))
    }
}

fn check_length(input: &[u8]) -> Result<()> {
    match input.len() {
        ..=INPUT_BYTES => Ok(()),
        _ => Err(Error::not_supported(format!("a key's DER or PEM is limited to {INPUT_BYTES} bytes"))),
    }
}

fn kind_of(algorithm: &AlgorithmIdentifierRef) -> Result<KeyKind> {
    kind_named(if algorithm.oid == EC {
        algorithm.parameters_oid().map_err(|_| unnamed_curve())?
    } else {
        algorithm.oid
    })
}

fn kind_named(identifier: ObjectIdentifier) -> Result<KeyKind> {
    let known = IDENTIFIERS.iter().find(|(_, known)| *known == identifier);
    known.map(|(kind, _)| *kind).ok_or_else(|| {
        let supported = "RSA, P-256, P-384, P-521, Ed25519 and X25519";
        Error::not_supported(format!("keys of the type {identifier} are not supported, only {supported}"))
    })
}

fn unnamed_curve() -> Error {
    Error::not_supported("an EC key that does not name its curve is not supported")
}
