//! Bytes on their way to or from a script.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use yao_types::{Error, Result};

const MAX_MB: usize = 16;

/// The most that one response, file or MCP message may hold.
pub(crate) const MAX_BYTES: usize = MAX_MB << 20;

pub(crate) fn too_large(what: &str) -> Error {
    Error::tool(format!("{what} is larger than {MAX_MB} MB"))
}

/// `{"text": …}` or `{"base64": …}`. Nearly every body is UTF-8, and then the script has nothing to decode.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "WireBody")]
pub enum Body {
    Text(String),
    Base64(String),
}

impl Body {
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            Self::Text(text) => Ok(text.into_bytes()),
            Self::Base64(encoded) => {
                BASE64_STANDARD.decode(encoded).map_err(|error| Error::tool(format!("the body is not base64: {error}")))
            }
        }
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes)
            .map_or_else(|binary| Self::Base64(BASE64_STANDARD.encode(binary.as_bytes())), Self::Text)
    }
}
