//! A public key, or a pair. One that exists has been checked.

use std::ops::RangeInclusive;

use aws_lc_rs::encoding::{AsBigEndian, AsDer, EcPrivateKeyBin};
use aws_lc_rs::signature::{self, Ed25519KeyPair, KeyPair, ParsedPublicKey};
use aws_lc_rs::{agreement, rand, rsa};
use pkcs8::der::{Decode, Encode};
use pkcs8::{PrivateKeyInfo, SubjectPublicKeyInfoRef};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const RSA_BITS: RangeInclusive<usize> = 2048..=8192;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum KeyKind {
    #[serde(rename = "RSA")]
    Rsa,
    #[serde(rename = "P-256")]
    P256,
    #[serde(rename = "P-384")]
    P384,
    #[serde(rename = "P-521")]
    P521,
    Ed25519,
    X25519,
}

impl KeyKind {
    /// The bytes of a private key or of one coordinate, on a curve.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::P384 => 48,
            Self::P521 => 66,
            _ => 32,
        }
    }

    fn agreement(self) -> Result<&'static agreement::Algorithm> {
        match self {
            Self::P256 => Ok(&agreement::ECDH_P256),
            Self::P384 => Ok(&agreement::ECDH_P384),
            Self::P521 => Ok(&agreement::ECDH_P521),
            Self::X25519 => Ok(&agreement::X25519),
            Self::Rsa | Self::Ed25519 => Err(Error::operation("only EC and X25519 keys can agree on a secret")),
        }
    }
}

pub struct Key {
    pub(crate) kind: KeyKind,
    /// PKCS #1 for RSA, or else the uncompressed point.
    pub(crate) public: Vec<u8>,
    /// PKCS #1 for RSA, or else the scalar or the seed.
    pub(crate) private: Option<Vec<u8>>,
}

impl Key {
    pub fn from_public(kind: KeyKind, public: &[u8]) -> Result<Self> {
        let public = match kind {
            KeyKind::Rsa => {
                check_rsa_size(pkcs1::RsaPublicKey::from_der(public)?.modulus.as_bytes())?;
                rsa::PublicKey::from_der(public)?.as_ref().to_vec()
            }
            KeyKind::P256 => uncompressed(&signature::ECDSA_P256_SHA256_FIXED, public)?,
            KeyKind::P384 => uncompressed(&signature::ECDSA_P384_SHA384_FIXED, public)?,
            KeyKind::P521 => uncompressed(&signature::ECDSA_P521_SHA512_FIXED, public)?,
            KeyKind::Ed25519 | KeyKind::X25519 if public.len() == kind.width() => public.to_vec(),
            KeyKind::Ed25519 | KeyKind::X25519 => return Err(Error::data(format!("an {kind:?} key has 32 bytes"))),
        };
        Ok(Self { kind, public, private: None })
    }

    pub(crate) fn from_private(kind: KeyKind, private: &[u8]) -> Result<Self> {
        let public = match kind {
            KeyKind::Rsa => {
                let numbers = pkcs1::RsaPrivateKey::from_der(private)?;
                check_rsa_size(numbers.modulus.as_bytes())?;
                rsa::KeyPair::from_der(private)?;
                numbers.public_key().to_der()?
            }
            KeyKind::Ed25519 if private.len() != kind.width() => {
                return Err(Error::data("an Ed25519 key has 32 bytes"));
            }
            KeyKind::Ed25519 => Ed25519KeyPair::from_seed_unchecked(private)?.public_key().as_ref().to_vec(),
            _ => {
                let key = agreement::PrivateKey::from_private_key(kind.agreement()?, private)?;
                key.compute_public_key()?.as_ref().to_vec()
            }
        };
        Ok(Self { kind, public, private: Some(private.to_vec()) })
    }

    /// Only RSA reads `bits`.
    pub fn generate(kind: KeyKind, bits: u32) -> Result<Self> {
        match kind {
            KeyKind::Rsa => {
                let size = match bits {
                    2048 => rsa::KeySize::Rsa2048,
                    3072 => rsa::KeySize::Rsa3072,
                    4096 => rsa::KeySize::Rsa4096,
                    _ => return Err(Error::not_supported("a new RSA key can have 2048, 3072 or 4096 bits")),
                };
                let pkcs8 = rsa::KeyPair::generate(size)?.as_der()?;
                Self::from_private(kind, PrivateKeyInfo::from_der(pkcs8.as_ref())?.private_key)
            }
            KeyKind::Ed25519 | KeyKind::X25519 => {
                let mut seed = [0; 32];
                rand::fill(&mut seed)?;
                Self::from_private(kind, &seed)
            }
            KeyKind::P256 | KeyKind::P384 | KeyKind::P521 => {
                let scalar: EcPrivateKeyBin = agreement::PrivateKey::generate(kind.agreement()?)?.as_be_bytes()?;
                Self::from_private(kind, scalar.as_ref())
            }
        }
    }

    /// The secret that this private key shares with the owner of `peer`.
    pub fn agree(&self, peer: &Self) -> Result<Vec<u8>> {
        let algorithm = self.kind.agreement()?;
        let refused = Error::operation("the two keys cannot agree on a secret");
        if peer.kind != self.kind {
            return Err(refused);
        }
        let own = agreement::PrivateKey::from_private_key(algorithm, self.private()?)?;
        let peer = agreement::UnparsedPublicKey::new(algorithm, &peer.public);
        agreement::agree(&own, peer, refused, |secret| Ok(secret.to_vec()))
    }

    pub(crate) fn private(&self) -> Result<&[u8]> {
        self.private.as_deref().ok_or_else(|| Error::operation("this needs a private key"))
    }
}

fn check_rsa_size(modulus: &[u8]) -> Result<()> {
    let bits = modulus.len() * 8 - modulus.first().map_or(0, |byte| byte.leading_zeros() as usize);
    if RSA_BITS.contains(&bits) {
        return Ok(());
    }
    let (least, most) = RSA_BITS.into_inner();
    Err(Error::not_supported(format!("RSA keys of {least} to {most} bits are supported, and this one has {bits}")))
}

fn uncompressed(curve: &'static signature::EcdsaVerificationAlgorithm, point: &[u8]) -> Result<Vec<u8>> {
    let spki = ParsedPublicKey::new(curve, point)?.as_der()?;
    Ok(SubjectPublicKeyInfoRef::from_der(spki.as_ref())?.subject_public_key.raw_bytes().to_vec())
}
