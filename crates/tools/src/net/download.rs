//! The body of a response, as it arrives.

use bytes::Bytes;
use reqwest::Response;
use url::Url;
use yao_types::{Error, Result};

use super::encoding::Compression;
use crate::body::{MAX_BYTES, too_large};
use crate::client::network_error;

pub struct Download {
    response: Response,
    compression: Option<Compression>,
    received: usize,
}

impl Download {
    pub(super) fn new(response: Response) -> Result<Self> {
        if response.content_length().is_some_and(|length| length > MAX_BYTES as u64) {
            return Err(failed(response.url(), too_large("the response")));
        }
        Ok(Self { compression: Compression::of(&response), response, received: 0 })
    }

    /// A body that is compressed comes as one piece.
    pub async fn next_piece(&mut self) -> Result<Option<Bytes>> {
        let piece = match self.compression.take() {
            Some(compression) => self.decompressed(compression).await.map(Some),
            None => self.receive().await,
        };
        piece.map_err(|error| failed(self.response.url(), error))
    }

    async fn decompressed(&mut self, compression: Compression) -> Result<Bytes> {
        let mut whole = Vec::new();
        while let Some(piece) = self.receive().await? {
            whole.extend_from_slice(&piece);
        }
        compression.undo(whole).await.map(Bytes::from)
    }

    async fn receive(&mut self) -> Result<Option<Bytes>> {
        let piece = self.response.chunk().await.map_err(network_error)?;
        self.received += piece.as_ref().map_or(0, Bytes::len);
        yao_budget::check_reading(self.received)?;
        if self.received > MAX_BYTES { Err(too_large("the response")) } else { Ok(piece) }
    }
}

/// Names only the origin, because a path or a query may hold a key.
pub(super) fn failed(url: &Url, cause: Error) -> Error {
    Error::tool(format!("the request to {} failed: {cause}", url.origin().ascii_serialization()))
}
