//! Keys as JSON Web Keys.

use std::collections::BTreeMap;

use pkcs1::der::{Decode, Encode};
use pkcs1::{RsaPrivateKey, RsaPublicKey, UintRef};
use serde::{Deserialize, Serialize};

use crate::bytes::Base64;
use crate::error::{Error, Result};
use crate::key::{Key, KeyKind};

/// The first byte of an uncompressed point.
const UNCOMPRESSED: u8 = 4;
/// Twice the largest RSA modulus. Checking a key multiplies its numbers.
const NUMBER_BYTES: usize = 2048;

/// The members that make up a key. `kind` stands for `kty` and `crv`.
#[derive(Deserialize, Serialize)]
pub struct Jwk {
    kind: KeyKind,
    #[serde(flatten)]
    numbers: BTreeMap<String, Base64>,
}

impl Jwk {
    fn number(&self, name: &str) -> Result<&[u8]> {
        match self.numbers.get(name) {
            Some(number) if number.len() <= NUMBER_BYTES => Ok(number),
            Some(_) => Err(Error::not_supported(format!("the JWK's {name:?} is longer than {NUMBER_BYTES} bytes"))),
            None => Err(Error::data(format!("the JWK has no {name:?}"))),
        }
    }

    fn integer(&self, name: &str) -> Result<UintRef<'_>> {
        Ok(UintRef::new(self.number(name)?)?)
    }

    /// Some writers leave out the zeros in front.
    fn padded(&self, name: &str) -> Result<Vec<u8>> {
        let number = self.number(name)?;
        let zeros = self.kind.width().checked_sub(number.len());
        let zeros = zeros.ok_or_else(|| Error::data(format!("the JWK's {name:?} is too long for its curve")))?;
        Ok([&vec![0; zeros], number].concat())
    }

    fn public(&self) -> Result<Vec<u8>> {
        Ok(match self.kind {
            KeyKind::Rsa => {
                RsaPublicKey { modulus: self.integer("n")?, public_exponent: self.integer("e")? }.to_der()?
            }
            KeyKind::Ed25519 | KeyKind::X25519 => self.number("x")?.to_vec(),
            _ => [vec![UNCOMPRESSED], self.padded("x")?, self.padded("y")?].concat(),
        })
    }

    fn private(&self) -> Result<Vec<u8>> {
        Ok(match self.kind {
            KeyKind::Rsa => RsaPrivateKey {
                modulus: self.integer("n")?,
                public_exponent: self.integer("e")?,
                private_exponent: self.integer("d")?,
                prime1: self.integer("p")?,
                prime2: self.integer("q")?,
                exponent1: self.integer("dp")?,
                exponent2: self.integer("dq")?,
                coefficient: self.integer("qi")?,
                other_prime_infos: None,
            }
            .to_der()?,
            KeyKind::Ed25519 | KeyKind::X25519 => self.number("d")?.to_vec(),
            _ => self.padded("d")?,
        })
    }

    pub fn to_key(&self) -> Result<Key> {
        if !self.numbers.contains_key("d") {
            return Key::from_public(self.kind, &self.public()?);
        }
        let key = Key::from_private(self.kind, &self.private()?)?;
        let is_a_pair = key.public == self.public()?;
        is_a_pair.then_some(key).ok_or_else(|| Error::data("the JWK's public and private parts do not belong together"))
    }

    pub fn of(Key { kind, public, private }: &Key) -> Result<Self> {
        let mut numbers = Vec::new();
        match kind {
            KeyKind::Rsa => {
                let public = RsaPublicKey::from_der(public)?;
                let mut integers = vec![("n", public.modulus), ("e", public.public_exponent)];
                if let Some(key) = private.as_deref().map(RsaPrivateKey::from_der).transpose()? {
                    integers.extend([("d", key.private_exponent), ("p", key.prime1), ("q", key.prime2)]);
                    integers.extend([("dp", key.exponent1), ("dq", key.exponent2), ("qi", key.coefficient)]);
                }
                numbers.extend(integers.into_iter().map(|(name, integer)| (name, integer.as_bytes())));
            }
            KeyKind::Ed25519 | KeyKind::X25519 => numbers.push(("x", public)),
            _ => numbers.extend(["x", "y"].into_iter().zip(public[1..].chunks(kind.width()))),
        }
        numbers.extend(private.as_deref().filter(|_| *kind != KeyKind::Rsa).map(|private| ("d", private)));
        let numbers = numbers.into_iter().map(|(name, bytes)| (name.to_owned(), Base64(bytes.to_vec())));
        Ok(Self { kind: *kind, numbers: numbers.collect() })
    }
}
