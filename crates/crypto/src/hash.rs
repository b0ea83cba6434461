//! Hashes and HMAC.

use ::hmac::{KeyInit, Mac, SimpleHmac};
use aws_lc_rs::digest::{self, Digest};
use aws_lc_rs::hmac;
use md5::{Digest as _, Md5};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hash {
    Md5,
    Sha1,
    Sha256,
    Sha384,
    Sha512,
}

impl Hash {
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
    }

    pub fn digest(self, data: &[u8]) -> Vec<u8> {
        self.sha_digest(data).map_or_else(|_| Md5::digest(data).to_vec(), |digest| digest.as_ref().to_vec())
    }

    pub fn hmac(self, key: &[u8], data: &[u8]) -> Result<Vec<u8>> {
        if let Ok(sha) = self.sha() {
            return Ok(hmac::sign(&hmac::Key::new(sha, key), data).as_ref().to_vec());
        }
        let mac = SimpleHmac::<Md5>::new_from_slice(key).map_err(|_| Error::data("the key does not fit HMAC"))?;
        Ok(mac.chain_update(data).finalize().into_bytes().to_vec())
    }

    pub(crate) fn sha_digest(self, data: &[u8]) -> Result<Digest> {
        Ok(digest::digest(self.sha()?.digest_algorithm(), data))
    }

    pub(crate) fn sha(self) -> Result<hmac::Algorithm> {
        match self {
            Self::Md5 => Err(md5_refusal()),
            Self::Sha1 => Ok(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY),
            Self::Sha256 => Ok(hmac::HMAC_SHA256),
            Self::Sha384 => Ok(hmac::HMAC_SHA384),
            Self::Sha512 => Ok(hmac::HMAC_SHA512),
        }
    }
}

pub fn md5_refusal() -> Error {
    Error::not_supported("MD5 is supported only for hashes and HMAC")
}
