//! New secrets from a password or from another secret.

use std::num::NonZeroU32;

use aws_lc_rs::{hkdf, pbkdf2};

use crate::error::{Error, Result};
use crate::hash::{Hash, md5_refusal};

/// Iterations, times the hashes that the output is long.
const PBKDF2_WORK: u64 = 2_000_000;
const OUTPUT_BYTES: usize = 8192;
/// Of PBKDF2's salt and HKDF's info, which are hashed again for each part of the output.
const CONTEXT_BYTES: usize = 65_536;

pub fn pbkdf2(hash: Hash, password: &[u8], salt: &[u8], iterations: u32, length: usize) -> Result<Vec<u8>> {
    let algorithm = match hash {
        Hash::Md5 => return Err(md5_refusal()),
        Hash::Sha1 => pbkdf2::PBKDF2_HMAC_SHA1,
        Hash::Sha256 => pbkdf2::PBKDF2_HMAC_SHA256,
        Hash::Sha384 => pbkdf2::PBKDF2_HMAC_SHA384,
        Hash::Sha512 => pbkdf2::PBKDF2_HMAC_SHA512,
    };
    let mut output = room(length, "salt", salt)?;
    let parts = length.div_ceil(hash.sha()?.tag_len()) as u64;
    if u64::from(iterations) * parts > PBKDF2_WORK {
        let most = PBKDF2_WORK / parts;
        return Err(Error::not_supported(format!(
            "PBKDF2 is limited to {most} iterations for {length} bytes of output"
        )));
    }
    let iterations =
        NonZeroU32::new(iterations).ok_or_else(|| Error::operation("PBKDF2 needs at least 1 iteration"))?;
    if length > 0 {
        pbkdf2::derive(algorithm, iterations, salt, password, &mut output);
    }
    Ok(output)
}

pub fn hkdf(hash: Hash, secret: &[u8], salt: &[u8], info: &[u8], length: usize) -> Result<Vec<u8>> {
    struct Length(usize);
    impl hkdf::KeyType for Length {
        fn len(&self) -> usize {
            self.0
        }
    }

    let algorithm = match hash {
        Hash::Md5 => return Err(md5_refusal()),
        Hash::Sha1 => hkdf::HKDF_SHA1_FOR_LEGACY_USE_ONLY,
        Hash::Sha256 => hkdf::HKDF_SHA256,
        Hash::Sha384 => hkdf::HKDF_SHA384,
        Hash::Sha512 => hkdf::HKDF_SHA512,
    };
    let mut output = room(length, "info", info)?;
    let (extracted, info) = (hkdf::Salt::new(algorithm, salt).extract(secret), [info]);
    let expanded = extracted.expand(&info, Length(length));
    expanded.map_err(|_| Error::operation("HKDF gives at most 255 times the length of its hash"))?.fill(&mut output)?;
    Ok(output)
}

fn room(length: usize, context_name: &str, context: &[u8]) -> Result<Vec<u8>> {
    if length > OUTPUT_BYTES {
        return Err(Error::not_supported(format!("at most {OUTPUT_BYTES} bytes can be derived at once")));
    }
    if context.len() > CONTEXT_BYTES {
        return Err(Error::not_supported(format!("the {context_name} is limited to {CONTEXT_BYTES} bytes")));
    }
    Ok(vec![0; length])
}
