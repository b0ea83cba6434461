//! Signing and verifying with RSA, ECDSA and Ed25519.

use aws_lc_rs::digest::{self, Digest};
use aws_lc_rs::rsa::{self, KeySize, RsaParameters, RsaPssSaltLength, RsaSignaturePadding};
use aws_lc_rs::signature::{
    self, EcdsaKeyPair, EcdsaSigningAlgorithm, Ed25519KeyPair, RsaSignatureEncoding, VerificationAlgorithm,
};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::hash::Hash;
use crate::key::{Key, KeyKind};

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Scheme {
    Pkcs1 {
        hash: Hash,
    },
    Pss {
        hash: Hash,
        salt: Salt,
    },
    /// Without `der`, the two numbers stand side by side.
    Ecdsa {
        hash: Hash,
        der: bool,
    },
    Ed25519,
}

/// The length of a PSS salt.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Salt {
    Digest,
    /// The longest to sign, and whichever fits to verify.
    Any,
    #[serde(untagged)]
    Bytes(u16),
}

impl Salt {
    fn length(self) -> RsaPssSaltLength {
        match self {
            Self::Digest => RsaPssSaltLength::Digest,
            Self::Any => RsaPssSaltLength::Max,
            Self::Bytes(bytes) => RsaPssSaltLength::Custom(bytes),
        }
    }
}

impl Scheme {
    pub fn sign(self, key: &Key, data: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::Pkcs1 { hash } => sign_rsa(key, RsaSignaturePadding::PKCS1, Salt::Digest, &hash.sha_digest(data)?),
            Self::Pss { hash, salt } => sign_rsa(key, RsaSignaturePadding::PSS, salt, &hash.sha_digest(data)?),
            Self::Ecdsa { hash, der } => {
                let (algorithm, digest) = ecdsa(key.kind, der, &hash.sha_digest(data)?)?;
                let pair = EcdsaKeyPair::from_private_key_and_public_key(algorithm, key.private()?, &key.public)?;
                Ok(pair.sign_digest(&digest)?.as_ref().to_vec())
            }
            Self::Ed25519 => {
                let pair = Ed25519KeyPair::from_seed_and_public_key(key.private()?, &key.public)?;
                Ok(pair.try_sign(data)?.as_ref().to_vec())
            }
        }
    }

    pub fn verify(self, key: &Key, data: &[u8], signature: &[u8]) -> Result<bool> {
        let holds = |algorithm: &dyn VerificationAlgorithm, digest: &Digest| {
            algorithm.verify_digest_sig(&key.public, digest, signature).is_ok()
        };
        Ok(match self {
            Self::Pkcs1 { hash: hash @ Hash::Sha1 } => {
                holds(&signature::RSA_PKCS1_2048_8192_SHA1_FOR_LEGACY_USE_ONLY, &hash.sha_digest(data)?)
            }
            Self::Pkcs1 { hash } => {
                let digest = hash.sha_digest(data)?;
                holds(rsa_parameters(RsaSignaturePadding::PKCS1, &digest)?, &digest)
            }
            Self::Pss { hash, salt } => {
                let digest = hash.sha_digest(data)?;
                let pss = rsa_parameters(RsaSignaturePadding::PSS, &digest)?;
                let holds_with = |salt: Salt| holds(&pss.copy_with_pss_salt_length(salt.length()), &digest);
                // The library must be told the length, so each is tried, and the usual two first.
                let all = (0..RsaParameters::public_modulus_len(&key.public)? as u16 / 8).map(Salt::Bytes);
                match salt {
                    Salt::Any => [Salt::Digest, Salt::Any].into_iter().chain(all).any(holds_with),
                    exact => holds_with(exact),
                }
            }
            Self::Ecdsa { hash, der } => {
                let (algorithm, digest) = ecdsa(key.kind, der, &hash.sha_digest(data)?)?;
                holds(&**algorithm, &digest)
            }
            Self::Ed25519 => signature::ED25519.verify_sig(&key.public, data, signature).is_ok(),
        })
    }
}

fn sign_rsa(key: &Key, padding: RsaSignaturePadding, salt: Salt, digest: &Digest) -> Result<Vec<u8>> {
    let encoding = RsaSignatureEncoding::get(padding, digest.algorithm()).ok_or_else(sha1_refusal)?;
    let pair = rsa::KeyPair::from_der(key.private()?)?;
    let mut signature = vec![0; pair.public_modulus_len()];
    let signed = pair.sign_digest(&encoding.copy_with_pss_salt_length(salt.length()), digest, &mut signature);
    signed.map_err(|_| Error::operation("cannot sign: the salt is too long for the key"))?;
    Ok(signature)
}

fn rsa_parameters(padding: RsaSignaturePadding, digest: &Digest) -> Result<&'static RsaParameters> {
    RsaParameters::get(padding, digest.algorithm(), KeySize::Rsa2048).ok_or_else(sha1_refusal)
}

fn sha1_refusal() -> Error {
    Error::not_supported("RSA with SHA-1 is supported only to verify a PKCS #1 v1.5 signature")
}

/// The library pairs each curve with one hash. ECDSA reads a digest as a number, cut to the curve's size, so any other
/// is brought to that hash's length.
fn ecdsa(kind: KeyKind, der: bool, digest: &Digest) -> Result<(&'static EcdsaSigningAlgorithm, Digest)> {
    use signature as s;
    let (hash, fixed, asn1) = match kind {
        KeyKind::P256 => (&digest::SHA256, &s::ECDSA_P256_SHA256_FIXED_SIGNING, &s::ECDSA_P256_SHA256_ASN1_SIGNING),
        KeyKind::P384 => (&digest::SHA384, &s::ECDSA_P384_SHA384_FIXED_SIGNING, &s::ECDSA_P384_SHA384_ASN1_SIGNING),
        KeyKind::P521 => (&digest::SHA512, &s::ECDSA_P521_SHA512_FIXED_SIGNING, &s::ECDSA_P521_SHA512_ASN1_SIGNING),
        _ => return Err(Error::operation("ECDSA needs an EC key")),
    };
    let mut number = vec![0; hash.output_len().saturating_sub(digest.as_ref().len())];
    number.extend(digest.as_ref().iter().take(hash.output_len()));
    Ok((if der { asn1 } else { fixed }, Digest::import_less_safe(&number, hash)?))
}
