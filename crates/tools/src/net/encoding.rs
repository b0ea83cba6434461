//! Compressed responses. None is asked for, but some servers, such as object stores, send them anyway.
//!
//! reqwest's `gzip` feature would not do: it ends a body after its first gzip member, with no error.

use std::io::Read;

use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http::header::CONTENT_ENCODING;
use reqwest::Response;
use yao_types::{Error, Result};

use crate::body::{MAX_BYTES, too_large};

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Deflate,
}

impl Compression {
    /// An encoding that is not known here is left as it is, as the Fetch standard says.
    pub fn of(response: &Response) -> Option<Self> {
        match &*response.headers().get(CONTENT_ENCODING)?.as_bytes().to_ascii_lowercase() {
            b"gzip" | b"x-gzip" => Some(Self::Gzip),
            b"deflate" => Some(Self::Deflate),
            _ => None,
        }
    }

    pub async fn undo(self, body: Vec<u8>) -> Result<Vec<u8>> {
        let decode = move || match self {
            _ if body.is_empty() => Ok(body),
            Self::Gzip => read_capped(MultiGzDecoder::new(&*body)),
            Self::Deflate => read_capped(ZlibDecoder::new(&*body)),
        };
        tokio::task::spawn_blocking(decode).await.map_err(|error| Error::internal(error.to_string()))?
    }
}

fn read_capped(decoder: impl Read) -> Result<Vec<u8>> {
    let mut plain = Vec::new();
    match decoder.take(MAX_BYTES as u64 + 1).read_to_end(&mut plain) {
        Ok(length) if length > MAX_BYTES => Err(too_large("the response")),
        Ok(_) => Ok(plain),
        Err(error) => Err(Error::tool(format!("the response cannot be decompressed: {error}"))),
    }
}
