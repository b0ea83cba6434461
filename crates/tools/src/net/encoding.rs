//! Compressed responses. None is asked for, but some servers, such as object stores, send them anyway.
//!
//! reqwest's `gzip` feature would not do: it ends a body after its first gzip member, with no error.

use std::io::Read;

use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http::header::CONTENT_ENCODING;
use reqwest::Response;
use yao_types::{Error, Result};

use crate::body::{MAX_BYTES, too_large};
use crate::client::read_body;

/// The whole body, decompressed. An encoding that is not known here is left as it is, as the Fetch standard says.
pub(super) async fn read_decoded(response: Response) -> Result<Vec<u8>> {
    let encoding = response.headers().get(CONTENT_ENCODING).map(|value| value.as_bytes().to_ascii_lowercase());
    let body = read_body(response).await?;
    let decode: fn(&[u8]) -> Result<Vec<u8>> = match encoding.as_deref().filter(|_| !body.is_empty()) {
        Some(b"gzip" | b"x-gzip") => |body| read_capped(MultiGzDecoder::new(body)),
        Some(b"deflate") => |body| read_capped(ZlibDecoder::new(body)),
        _ => return Ok(body),
    };
    tokio::task::spawn_blocking(move || decode(&body)).await.map_err(|error| Error::internal(error.to_string()))?
}

fn read_capped(decoder: impl Read) -> Result<Vec<u8>> {
    let mut plain = Vec::new();
    match decoder.take(MAX_BYTES as u64 + 1).read_to_end(&mut plain) {
        Ok(length) if length > MAX_BYTES => Err(too_large("the response")),
        Ok(_) => Ok(plain),
        Err(error) => Err(Error::tool(format!("the response cannot be decompressed: {error}"))),
    }
}
