//! A response that is read line by line, as it arrives.

use bytes::BytesMut;
use reqwest::Response;
use tokio_util::codec::{AnyDelimiterCodec, Decoder};
use yao_types::Result;

use super::failed;
use crate::body::{MAX_BYTES, too_large};
use crate::client::network_error;

pub struct FetchStream {
    pub status: u16,
    response: Response,
    splitter: AnyDelimiterCodec,
    unread: BytesMut,
    received: usize,
}

impl FetchStream {
    pub(super) fn new(response: Response) -> Self {
        let splitter = AnyDelimiterCodec::new(b"\n".to_vec(), Vec::new());
        Self { status: response.status().as_u16(), response, splitter, unread: BytesMut::new(), received: 0 }
    }

    /// The next line, without its ending.
    pub async fn next_line(&mut self) -> Result<Option<String>> {
        let line = loop {
            if let Ok(Some(line)) = self.splitter.decode(&mut self.unread) {
                break Some(line);
            }
            if !self.receive().await.map_err(|error| failed(self.response.url(), error))? {
                break self.splitter.decode_eof(&mut self.unread).ok().flatten();
            }
        };
        Ok(line.map(|line| String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line)).into()))
    }

    /// False at the end of the response.
    async fn receive(&mut self) -> Result<bool> {
        let Some(chunk) = self.response.chunk().await.map_err(network_error)? else { return Ok(false) };
        self.received += chunk.len();
        if self.received > MAX_BYTES {
            return Err(too_large("the response"));
        }
        self.unread.extend_from_slice(&chunk);
        Ok(true)
    }
}
