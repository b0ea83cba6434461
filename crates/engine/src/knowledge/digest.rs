//! What names a file's text, a passage, and the variant of an index.

use sha2::{Digest, Sha256};

const DIGEST_BYTES: usize = 16;

pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let hasher = parts.into_iter().fold(Sha256::new(), |hasher, part| hasher.chain_update(part).chain_update([0]));
    hex::encode(&hasher.finalize()[..DIGEST_BYTES])
}
