//! The body of a response on a direct connection.

use std::future::poll_fn;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Poll, ready};

use bytes::Bytes;
use http::uri::Authority;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use ureq_proto::BodyMode;
use ureq_proto::client::state::RecvBody;
use ureq_proto::client::{Call, RecvBodyResult};

use super::Cause;
use super::idle::Idle;

/// The most that one read takes. It is read onto the stack, so that a connection that waits holds no buffer.
const READ: usize = 32 << 10;
/// The most that may arrive without making sense yet: a response's headers, or a line around its chunks.
const MAX_UNREAD: usize = 512 << 10;
/// `ureq_proto` refuses a longer line before a chunk, though HTTP allows one.
const LONGEST_SIZE_LINE: usize = 20;

pub struct Incoming {
    /// `None` once the body has ended.
    pub(super) open: Option<(Call<RecvBody>, TcpStream)>,
    pub(super) unread: Vec<u8>,
    /// Where the connection goes after the body, if it can be used again.
    pub(super) home: Option<(Arc<Idle>, Authority)>,
}

impl Incoming {
    pub async fn next(&mut self) -> Result<Option<Bytes>, Cause> {
        while let Some((call, stream)) = &mut self.open {
            let piece = decode(call, &mut self.unread)?;
            if has_ended(call) {
                self.end();
                return Ok((!piece.is_empty()).then(|| piece.into()));
            }
            if !piece.is_empty() {
                return Ok(Some(piece.into()));
            }
            if !read_more(stream, &mut self.unread).await? {
                let is_whole = call.body_mode() == BodyMode::CloseDelimited;
                self.open = None;
                return if is_whole { Ok(None) } else { Err("the provider closed it".into()) };
            }
        }
        Ok(None)
    }

    fn end(&mut self) {
        if let (Some((call, stream)), Some((idle, origin))) = (self.open.take(), self.home.take())
            && let Some(RecvBodyResult::Cleanup(call)) = call.proceed()
            && !call.must_close_connection()
            && self.unread.is_empty()
        {
            idle.keep(origin, stream);
        }
    }
}

fn has_ended(call: &Call<RecvBody>) -> bool {
    call.can_proceed() && call.body_mode() != BodyMode::CloseDelimited
}

/// Takes what it can from `unread`. What precedes a fault is given first, and the next call meets the fault.
fn decode(call: &mut Call<RecvBody>, unread: &mut Vec<u8>) -> Result<Vec<u8>, Cause> {
    let (mut rest, mut piece, mut length) = (unread.as_slice(), vec![0; unread.len()], 0);
    while !rest.is_empty() && !has_ended(call) {
        match step(call, rest, &mut piece[length..]) {
            Err(fault) if length == 0 => return Err(fault),
            Err(_) | Ok((0, _)) => break,
            Ok((used, made)) => (rest, length) = (&rest[used..], length + made),
        }
    }
    *unread = rest.to_vec();
    piece.truncate(length);
    Ok(piece)
}

/// Gives how many bytes it used and made. Chunks go in a line at a time, as a read that fails loses what it made.
fn step(call: &mut Call<RecvBody>, input: &[u8], output: &mut [u8]) -> Result<(usize, usize), Cause> {
    let line_end = if call.body_mode() == BodyMode::Chunked { memchr::memchr(b'\n', input) } else { None };
    let Some(line) = line_end.map(|end| &input[..=end]) else { return Ok(call.read(input, output)?) };
    if line.len() > LONGEST_SIZE_LINE && call.is_on_chunk_boundary() {
        call.read(&bare_size_line(line), output)?;
        return Ok((line.len(), 0));
    }
    match call.read(line, output)? {
        (0, _) => Err("a chunk of the response is malformed".into()),
        counts => Ok(counts),
    }
}

/// Without extensions or padding.
fn bare_size_line(line: &[u8]) -> Vec<u8> {
    let mut size = line.split(|byte| *byte == b';').next().unwrap_or_default().trim_ascii();
    while let [b'0', rest @ ..] = size
        && !rest.is_empty()
    {
        size = rest;
    }
    [size, b"\r\n"].concat()
}

/// Adds what arrives next to `unread`. Returns false at the end of the stream.
pub async fn read_more(stream: &mut (impl AsyncRead + Unpin), unread: &mut Vec<u8>) -> Result<bool, Cause> {
    if unread.len() > MAX_UNREAD {
        return Err("the response is not HTTP, or its headers are too long".into());
    }
    poll_fn(|context| {
        let mut space = [MaybeUninit::uninit(); READ];
        let mut space = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut *stream).poll_read(context, &mut space))?;
        unread.extend_from_slice(space.filled());
        Poll::Ready(Ok(!space.filled().is_empty()))
    })
    .await
}
