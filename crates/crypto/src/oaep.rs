//! RSA encryption, with OAEP padding.

use aws_lc_rs::rsa::{
    self, OaepAlgorithm, OaepPrivateDecryptingKey, OaepPublicEncryptingKey, PrivateDecryptingKey, PublicEncryptingKey,
};

use crate::error::{Error, Result};
use crate::formats::Format;
use crate::hash::{Hash, md5_refusal};
use crate::key::Key;

pub fn encrypt(hash: Hash, key: &Key, label: &[u8], data: &[u8]) -> Result<Vec<u8>> {
    let key = OaepPublicEncryptingKey::new(PublicEncryptingKey::from_der(&key.to_der(Format::Spki)?)?)?;
    let (algorithm, mut room) = (algorithm(hash)?, vec![0; key.ciphertext_size()]);
    let most = key.max_plaintext_size(algorithm);
    if data.len() > most {
        return Err(Error::operation(format!("this key and hash can encrypt {most} bytes, not {}", data.len())));
    }
    Ok(key.encrypt(algorithm, data, &mut room, unless_empty(label))?.to_vec())
}

pub fn decrypt(hash: Hash, key: &Key, label: &[u8], data: &[u8]) -> Result<Vec<u8>> {
    let key = OaepPrivateDecryptingKey::new(PrivateDecryptingKey::from_pkcs8(&key.to_der(Format::Pkcs8)?)?)?;
    let mut room = vec![0; key.min_output_size()];
    let plain = key.decrypt(algorithm(hash)?, data, &mut room, unless_empty(label));
    Ok(plain.map_err(|_| Error::undecryptable())?.to_vec())
}

fn algorithm(hash: Hash) -> Result<&'static OaepAlgorithm> {
    match hash {
        Hash::Md5 => Err(md5_refusal()),
        Hash::Sha1 => Ok(&rsa::OAEP_SHA1_MGF1SHA1),
        Hash::Sha256 => Ok(&rsa::OAEP_SHA256_MGF1SHA256),
        Hash::Sha384 => Ok(&rsa::OAEP_SHA384_MGF1SHA384),
        Hash::Sha512 => Ok(&rsa::OAEP_SHA512_MGF1SHA512),
    }
}

fn unless_empty(label: &[u8]) -> Option<&[u8]> {
    (!label.is_empty()).then_some(label)
}
