//! The errors that a script is to throw.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Error>;

/// Each is named for its class in JavaScript.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Range(String),
    #[error("{0}")]
    Type(String),
}

impl Error {
    pub fn range(message: impl Display) -> Self {
        Self::Range(message.to_string())
    }

    /// For what the standard has and we do not.
    pub fn unsupported(what: impl Display) -> Self {
        Self::Range(format!("{what} is not supported by yao-agent's Intl"))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::range(error)
    }
}

impl From<icu_provider::DataError> for Error {
    fn from(error: icu_provider::DataError) -> Self {
        Self::range(error)
    }
}
