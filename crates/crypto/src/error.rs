//! Failures, under the names that Web Crypto gives them.

use aws_lc_rs::error::{KeyRejected, Unspecified};
use pkcs8::der;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "name", content = "message")]
pub enum Error {
    /// What was given as a key is not one.
    #[serde(rename = "DataError")]
    Data(String),
    #[serde(rename = "OperationError")]
    Operation(String),
    /// It may be valid, but it is past a limit, or the library lacks it.
    #[serde(rename = "NotSupportedError")]
    NotSupported(String),
}

impl Error {
    pub fn data(message: impl Into<String>) -> Self {
        Self::Data(message.into())
    }

    pub fn operation(message: impl Into<String>) -> Self {
        Self::Operation(message.into())
    }

    pub fn not_supported(message: impl Into<String>) -> Self {
        Self::NotSupported(message.into())
    }

    /// It does not say which, as that could help someone to guess the plain text.
    pub(crate) fn undecryptable() -> Self {
        Self::operation("cannot decrypt: the key or a parameter is wrong, or the data was changed")
    }
}

impl From<Unspecified> for Error {
    fn from(_: Unspecified) -> Self {
        Self::operation("the operation failed")
    }
}

impl From<KeyRejected> for Error {
    fn from(_: KeyRejected) -> Self {
        Self::data("the key's numbers do not make a valid key")
    }
}

impl From<der::Error> for Error {
    fn from(_: der::Error) -> Self {
        Self::data("the key is damaged, or is not DER of the format that was named")
    }
}
