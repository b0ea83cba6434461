//! The work behind `crypto.subtle` and `node:crypto`: functions from bytes to bytes, which keep nothing.
//!
//! None can be interrupted, so each takes a time that is bounded, or in proportion to its data. No error quotes its
//! input, which may be a key.

pub mod aes;
mod bytes;
pub mod derive;
mod error;
mod formats;
mod hash;
mod jwk;
mod key;
pub mod oaep;
mod signature;
#[cfg(test)]
mod tests;

pub use bytes::Base64;
pub use error::{Error, Result};
pub use formats::Format;
pub use hash::Hash;
pub use jwk::Jwk;
pub use key::{Key, KeyKind};
pub use signature::{Salt, Scheme};
