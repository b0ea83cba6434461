//! AES in its modes GCM, CBC, CTR and KW.

use aes_gcm::aead::consts::U16;
use aes_gcm::aes::{Aes128, Aes192, Aes256};
use aes_gcm::{AeadInOut, AesGcm, KeyInit};
use aws_lc_rs::aead;
use aws_lc_rs::cipher::{
    self, DecryptingKey, DecryptionContext, EncryptingKey, EncryptionContext, PaddedBlockDecryptingKey,
    PaddedBlockEncryptingKey, UnboundCipherKey,
};
use aws_lc_rs::constant_time::verify_slices_are_equal;
use aws_lc_rs::error::Unspecified;
use aws_lc_rs::key_wrap::{self, AesKek, KeyWrap};
use serde::Deserialize;

use crate::bytes::Base64;
use crate::error::{Error, Result};

const BLOCK: usize = 16;

#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Mode {
    /// The tag follows the ciphertext.
    Gcm {
        iv: Base64,
        additional_data: Base64,
        tag_bytes: usize,
    },
    Cbc {
        iv: Base64,
        padded: bool,
    },
    /// Only the last `counter_bits` of the counter count up. The data begins `offset` bytes into the stream.
    Ctr {
        counter: Base64,
        counter_bits: u32,
        offset: usize,
    },
    Kw,
}

pub fn encrypt(mode: &Mode, key: &[u8], data: &[u8]) -> Result<Vec<u8>> {
    let mut text = data.to_vec();
    match mode {
        Mode::Gcm { iv, additional_data, tag_bytes } => {
            let tag = gcm(key, iv, additional_data, &mut text)?;
            text.extend(shortened(&tag, *tag_bytes)?);
        }
        Mode::Cbc { iv, padded } => {
            let (key, iv) = (block_key(key)?, EncryptionContext::Iv128(block(iv, "iv")?.into()));
            match padded {
                true => PaddedBlockEncryptingKey::cbc_pkcs7(key)?.less_safe_encrypt(&mut text, iv)?,
                false => EncryptingKey::cbc(key)?.less_safe_encrypt(whole_blocks(&mut text)?, iv)?,
            };
        }
        Mode::Ctr { counter, counter_bits, offset } => return ctr(key, counter, *counter_bits, *offset, data),
        Mode::Kw => {
            text.extend([0; 8]);
            let wrapped = wrapping_key(key)?.wrap(data, &mut text);
            wrapped.map_err(|_| Error::operation("AES-KW wraps only a multiple of 8 bytes, and at least 16"))?;
        }
    }
    Ok(text)
}

pub fn decrypt(mode: &Mode, key: &[u8], data: &[u8]) -> Result<Vec<u8>> {
    let mut text = data.to_vec();
    let length = match mode {
        // The library checks only whole tags. GCM undoes itself, and a second pass gives the tag to compare.
        Mode::Gcm { iv, additional_data, tag_bytes } => {
            let given = text.split_off(data.len().checked_sub(*tag_bytes).ok_or_else(Error::undecryptable)?);
            gcm(key, iv, additional_data, &mut text)?;
            let tag = gcm(key, iv, additional_data, &mut text.clone())?;
            verify_slices_are_equal(shortened(&tag, *tag_bytes)?, &given).map(|()| text.len())
        }
        Mode::Cbc { iv, padded } => {
            let (key, iv) = (block_key(key)?, DecryptionContext::Iv128(block(iv, "iv")?.into()));
            let blocks = whole_blocks(&mut text)?;
            match padded {
                true if blocks.is_empty() => Err(Unspecified),
                true => PaddedBlockDecryptingKey::cbc_pkcs7(key)?.decrypt(blocks, iv).map(|plain| plain.len()),
                false => DecryptingKey::cbc(key)?.decrypt(blocks, iv).map(|plain| plain.len()),
            }
        }
        Mode::Ctr { .. } => return encrypt(mode, key, data),
        Mode::Kw if data.len() < 24 => Err(Unspecified),
        Mode::Kw => wrapping_key(key)?.unwrap(data, &mut text).map(|plain| plain.len()),
    };
    text.truncate(length.map_err(|_| Error::undecryptable())?);
    Ok(text)
}

/// Encrypts in place, and gives the tag.
fn gcm(key: &[u8], iv: &[u8], additional_data: &[u8], text: &mut [u8]) -> Result<Vec<u8>> {
    let algorithm = by_size(key, [&aead::AES_128_GCM, &aead::AES_192_GCM, &aead::AES_256_GCM])?;
    match iv.len() {
        12 => {
            let key = aead::LessSafeKey::new(aead::UnboundKey::new(algorithm, key)?);
            let iv = aead::Nonce::try_assume_unique_for_key(iv)?;
            Ok(key.seal_in_place_separate_tag(iv, aead::Aad::from(additional_data), text)?.as_ref().to_vec())
        }
        // Much Node code has an iv of this length, which aws-lc-rs does not take.
        16 => {
            type WithLongIv<Aes> = AesGcm<Aes, U16>;
            let seals = [seal::<WithLongIv<Aes128>>, seal::<WithLongIv<Aes192>>, seal::<WithLongIv<Aes256>>];
            Ok(by_size(key, seals)?(key, iv, additional_data, text).ok_or(Unspecified)?)
        }
        0 => Err(Error::operation("the iv is empty")),
        other => Err(Error::not_supported(format!("AES-GCM supports an iv of 12 or 16 bytes, not {other}"))),
    }
}

fn seal<C: KeyInit + AeadInOut>(key: &[u8], iv: &[u8], additional_data: &[u8], text: &mut [u8]) -> Option<Vec<u8>> {
    let tag = C::new_from_slice(key).ok()?.encrypt_inout_detached(iv.try_into().ok()?, additional_data, text.into());
    Some(tag.ok()?.to_vec())
}

fn shortened(tag: &[u8], bytes: usize) -> Result<&[u8]> {
    let allowed = tag.get(..bytes).filter(|_| matches!(bytes, 4 | 8 | 12..));
    allowed.ok_or_else(|| Error::operation("an AES-GCM tag has 32, 64, 96, 104, 112, 120 or 128 bits"))
}

fn ctr(key: &[u8], counter: &[u8], counter_bits: u32, offset: usize, data: &[u8]) -> Result<Vec<u8>> {
    if !(1..=128).contains(&counter_bits) {
        return Err(Error::operation("an AES-CTR counter has a length of 1 to 128 bits"));
    }
    let (key, counter) = (EncryptingKey::ctr(block_key(key)?)?, u128::from_be_bytes(block(counter, "counter")?));
    let highest = u128::MAX >> (128 - counter_bits);
    if (offset.saturating_add(data.len()).saturating_sub(1) / BLOCK) as u128 > highest {
        return Err(Error::operation("the data is so long that the AES-CTR counter would repeat"));
    }
    let first = counter.wrapping_add((offset / BLOCK) as u128) & highest;
    let mut text = [&[0; BLOCK][..offset % BLOCK], data].concat();
    // The library would carry into the fixed bits, so it starts afresh where the count wraps.
    let until_wrap = (highest - first).saturating_add(1).saturating_mul(BLOCK as u128).min(text.len() as u128);
    let (before, after) = text.split_at_mut(until_wrap as usize);
    for (part, count) in [(before, first), (after, 0)] {
        key.less_safe_encrypt(part, EncryptionContext::Iv128((counter & !highest | count).to_be_bytes().into()))?;
    }
    text.drain(..offset % BLOCK);
    Ok(text)
}

fn by_size<T>(key: &[u8], [small, medium, large]: [T; 3]) -> Result<T> {
    match key.len() {
        16 => Ok(small),
        24 => Ok(medium),
        32 => Ok(large),
        _ => Err(Error::data("an AES key has 128, 192 or 256 bits")),
    }
}

fn block_key(key: &[u8]) -> Result<UnboundCipherKey> {
    Ok(UnboundCipherKey::new(by_size(key, [&cipher::AES_128, &cipher::AES_192, &cipher::AES_256])?, key)?)
}

fn wrapping_key(key: &[u8]) -> Result<AesKek> {
    let cipher = by_size(key, [Some(&key_wrap::AES_128), None, Some(&key_wrap::AES_256)])?;
    Ok(AesKek::new(cipher.ok_or_else(|| Error::not_supported("AES-KW supports keys of 128 and 256 bits"))?, key)?)
}

fn block(bytes: &[u8], name: &str) -> Result<[u8; BLOCK]> {
    bytes.try_into().map_err(|_| Error::operation(format!("the {name} must have {BLOCK} bytes, not {}", bytes.len())))
}

fn whole_blocks(text: &mut [u8]) -> Result<&mut [u8]> {
    let whole = text.len().is_multiple_of(BLOCK).then_some(text);
    whole.ok_or_else(|| Error::operation(format!("the data's length is not a multiple of {BLOCK} bytes")))
}
