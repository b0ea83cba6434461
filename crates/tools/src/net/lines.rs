//! A response that is read line by line, as it arrives.

use bytes::BytesMut;
use encoding_rs::{Encoding, UTF_8};
use tokio_util::codec::{AnyDelimiterCodec, Decoder};
use yao_types::Result;

use super::FetchHead;
use super::download::Download;

pub struct FetchStream {
    pub status: u16,
    download: Download,
    /// For a charset other than UTF-8. It comes before the splitter, since in UTF-16 a line feed is two bytes.
    transcoder: Option<encoding_rs::Decoder>,
    splitter: AnyDelimiterCodec,
    unread: BytesMut,
}

impl FetchStream {
    pub(super) fn new(head: &FetchHead, download: Download) -> Self {
        let splitter = AnyDelimiterCodec::new(b"\n".to_vec(), Vec::new());
        let transcoder = declared_charset(head).filter(|charset| *charset != UTF_8).map(Encoding::new_decoder);
        Self { status: head.status, download, transcoder, splitter, unread: BytesMut::new() }
    }

    /// The next line, without its ending.
    pub async fn next_line(&mut self) -> Result<Option<String>> {
        let line = loop {
            if let Ok(Some(line)) = self.splitter.decode(&mut self.unread) {
                break Some(line);
            }
            if !self.receive().await? {
                break self.splitter.decode_eof(&mut self.unread).ok().flatten();
            }
        };
        Ok(line.map(|line| String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line)).into()))
    }

    /// False at the end of the response.
    async fn receive(&mut self) -> Result<bool> {
        let Some(chunk) = self.download.next_piece().await? else {
            if let Some(mut transcoder) = self.transcoder.take() {
                self.unread.extend_from_slice(transcode(&mut transcoder, &[], true).as_bytes());
            }
            return Ok(false);
        };
        match &mut self.transcoder {
            Some(transcoder) => self.unread.extend_from_slice(transcode(transcoder, &chunk, false).as_bytes()),
            None => self.unread.extend_from_slice(&chunk),
        }
        Ok(true)
    }
}

fn declared_charset(head: &FetchHead) -> Option<&'static Encoding> {
    let (_, content_type) = head.headers.iter().find(|(name, _)| name == "content-type")?;
    let mut parameters = content_type.split(';').filter_map(|parameter| parameter.split_once('='));
    let (_, label) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"))?;
    Encoding::for_label_no_replacement(label.trim().trim_matches(['"', '\'']).as_bytes())
}

fn transcode(transcoder: &mut encoding_rs::Decoder, bytes: &[u8], is_last: bool) -> String {
    let mut text = String::with_capacity(transcoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
    // With that much room it takes all of the bytes.
    let _ = transcoder.decode_to_string(bytes, &mut text, is_last);
    text
}
